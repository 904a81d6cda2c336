/* What `ds3d texture replace` and `import` share: the options of an edit, and the account of one. See texture.h. */
#include "base/report.h"
#include "texture.h"

/* An error beyond this is more than rounding to the console's colours. */
enum { NOTICEABLE_ERROR = 16 };

static int afresh, keep_palette, shared, separate, opaque, all_copies;

struct poptOption edit_options[] = {
    OPTION_FLAG("keep-palette", &keep_palette, "change no colour of the palette"),
    OPTION_FLAG("afresh", &afresh, "encode the whole picture again, with a new palette"),
    OPTION_FLAG("shared", &shared, "let textures that share its texels or palette change too"),
    OPTION_FLAG("separate", &separate, "give it its own copy of what it shares; the container grows"),
    OPTION_FLAG("opaque", &opaque, "a picture without alpha is meant to have no transparency"),
    OPTION_FLAG("all-copies", &all_copies, "change a texture of --with in every place where it was found"),
    POPT_TABLEEND,
};

bool read_edit_options(edit_wishes *wishes)
{
    *wishes = (edit_wishes){
        {.rule = keep_palette ? PALETTE_KEPT : PALETTE_FREE,
         .afresh = afresh,
         .is_opaque = opaque,
         .change_shared = shared},
        color_model_is_given(),
        separate,
        all_copies,
    };
    return read_encode_options(&wishes->job.options);
}

static void print_edit(FILE *out, const replace_job *job, const replace_result *result)
{
    const size_t *changed = result->changed_bytes;

    fprintf(out, "%s: %zu of %zu texels edited", job->target->name, result->edited_texels,
            texel_count(job->target->desc));
    if (job->palette && job->palette->name[0])
        fprintf(out, ", with palette %s", job->palette->name);
    fprintf(out, "%s\n", job->options.model == MODEL_NOMINAL ? ", in nominal colours" : "");
    fprintf(out, "changed: %zu bytes of texels, %zu of the palette%s\n", changed[TEXELS] + changed[INDICES],
            changed[PALETTE], result->made_zero_transparent ? "; entry 0 is now transparent" : "");
    print_error(out, result->error);
    fflush(out);
}

static json_t *json_of_edit(const char *picture_path, const replace_job *job, const replace_result *result)
{
    /* clang-format off */
    return json_pack("{ss so ss? sI sI sI sb ss? so}",
                     "texture", job->target->name,
                     "picture", json_path(picture_path),
                     "palette", job->palette && job->palette->name[0] ? job->palette->name : NULL,
                     "edited_texels", (json_int_t)result->edited_texels,
                     "texel_bytes", (json_int_t)result->changed_bytes[TEXELS] + (json_int_t)result->changed_bytes[INDICES],
                     "palette_bytes", (json_int_t)result->changed_bytes[PALETTE],
                     "made_zero_transparent", result->made_zero_transparent,
                     "also_changed", result->others.names[0] ? result->others.names : NULL,
                     "error", json_of_error(result->error));
    /* clang-format on */
}

/* Where the error is large, names the option that would lower it. */
static void advise(const replace_job *job, const replace_result *result)
{
    if (result->kept_block_colors && MAX(result->error.worst, result->error.worst_alpha) > NOTICEABLE_ERROR)
        report("note: partly painted 4x4 blocks kept their colours, for its other palettes; --shared lets them change");
    else if (result->error.worst <= NOTICEABLE_ERROR || job->rule == PALETTE_KEPT)
        return;
    else if (job->palette && job->palette->is_fixed)
        report("note: the palette was kept as it is, since it is not known where the file has it");
    else if (job->rule == PALETTE_UNSAVED)
        report("note: the palette was kept as it is; --palette-output lets it change");
    else if (job->palette && result->kept_shared_entries)
        report("note: the palette lacks some colours, and other textures %s its entries; --shared lets them change",
               job->palette->has_unknown_users ? "may need" : "need");
    else if (!job->afresh)
        report("note: the palette lacks some colours; --afresh chooses all again, which may alter unedited texels");
}

void describe_edit(FILE *out, const texture_source *source, const char *picture_path, const replace_job *job,
                   const replace_result *result)
{
    const size_t *changed = result->changed_bytes;

    if (wants_json())
        json_put(NULL, json_of_edit(picture_path, job, result));
    else
        print_edit(out, job, result);
    if (result->others.names[0])
        report("note: also changed, since they share its bytes: %s", result->others.names);
    if (result->kept_shared_entries && changed[PALETTE] > 0 && (source->trace || nitro_file_of(job->target)))
        report("note: the palette is shared; only entries that no other texture shows were changed");
    if (result->has_other_palettes && changed[TEXELS] > 0)
        report("note: the new texels also show with its other palettes; see 'export --all-palettes'");
    if (source->trace && changed[TEXELS] + changed[INDICES] + changed[PALETTE] > 0)
        report("note: the trace's expected pictures still show the old texture, so 'ds3d check' will differ");
    advise(job, result);
}

FILE *start_account(const source_outputs *outputs)
{
    FILE *out = outputs_summary_stream(outputs);

    json_start(out);
    json_put("output", json_path(outputs->paths[TEXELS]));
    json_open("edits", "[]");
    return out;
}

void finish_account(const source_outputs *outputs, const texture_source *source)
{
    const saved_rom *saved = &outputs->rom;

    if (source->is_rom && wants_json())
        json_put("rom", json_pack("{sb sI sI sI}", "is_patch", saved->is_patch, "size", (json_int_t)saved->size,
                                  "changed_parts", (json_int_t)saved->changed_parts, "moved_files",
                                  (json_int_t)saved->moved_files));
    else if (source->is_rom)
        fprintf(outputs_summary_stream(outputs), "%s: a %s of %zu bytes; %zu of the ROM's parts changed, %zu moved\n",
                outputs->paths[TEXELS], saved->is_patch ? "BPS patch" : "ROM", saved->size, saved->changed_parts,
                saved->moved_files);
    json_finish();
}
