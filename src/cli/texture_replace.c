/* ds3d texture replace: writes a copy of a file with a PNG in place of one texture, and prints what changed. */
#include <stdio.h>

#include "base/report.h"
#include "io/picture_file.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/files/lookup.h"
#include "texture/files/png_export.h"
#include "texture/files/save.h"
#include "texture/files/trace_source.h"
#include "texture/replace/identify_palette.h"

/* An error beyond this is more than rounding to the console's colours. */
enum { NOTICEABLE_ERROR = 16 };

typedef struct replace_request {
    texture_source source;
    source_outputs outputs;
    char *texture_name;
    const char *picture_path, *palette_name;
    int afresh, keep_palette, shared, separate, opaque;
} replace_request;

static bool refuse(const replace_request *request, const replace_job *job, const failure *why)
{
    return report("%s: cannot replace %s with %s: %s", request->source.paths[TEXELS], job->target->name,
                  request->picture_path, why->cause);
}

static void describe(const replace_request *request, const replace_job *job, const replace_result *result)
{
    const stored_texture *target = job->target;
    const size_t *changed = result->changed_bytes;
    FILE *out = outputs_summary_stream(&request->outputs);

    fprintf(out, "%s: %zu of %zu texels edited", target->name, result->edited_texels, texel_count(target->desc));
    if (job->palette && job->palette->name[0])
        fprintf(out, ", with palette %s", job->palette->name);
    fprintf(out, "%s\n", job->options.model == MODEL_NOMINAL ? ", in nominal colours" : "");
    fprintf(out, "changed: %zu bytes of texels, %zu of the palette%s\n", changed[TEXELS] + changed[INDICES],
            changed[PALETTE], result->made_zero_transparent ? "; entry 0 is now transparent" : "");
    print_error(out, result->error);
    if (result->others.names[0])
        report("note: also changed, since they share its bytes: %s", result->others.names);
    if (result->kept_shared_entries && changed[PALETTE] > 0 && !request->source.catalog.is_raw)
        report("note: the palette is shared; only entries that no other texture shows were changed");
    if (result->has_other_palettes && changed[TEXELS] > 0)
        report("note: the new texels also show with its other palettes; see 'export --all-palettes'");
    if (request->source.trace && changed[TEXELS] + changed[INDICES] + changed[PALETTE] > 0)
        report("note: the trace's expected pictures still show the old texture, so 'ds3d check' will differ");
}

/* Where the error is large, names the option that would lower it. */
static void advise(const replace_request *request, const replace_job *job, const replace_result *result)
{
    if (result->kept_block_colors && MAX(result->error.worst, result->error.worst_alpha) > NOTICEABLE_ERROR)
        report("note: partly painted 4x4 blocks kept their colours, for its other palettes; --shared lets them change");
    else if (result->error.worst <= NOTICEABLE_ERROR || job->rule == PALETTE_KEPT)
        return;
    else if (job->rule == PALETTE_UNSAVED)
        report("note: the palette was kept as it is; --palette-output lets it change");
    else if (result->kept_shared_entries)
        report("note: the palette lacks some colours, and other textures %s its entries; --shared lets them change",
               request->source.catalog.is_raw ? "may need" : "need");
    else if (!job->afresh)
        report("note: the palette lacks some colours; --afresh chooses all again, which may alter unedited texels");
}

static bool replace(replace_request *request, const replace_job *job)
{
    replace_result result;
    blob preview = {NULL, 0};
    failure why;
    bool good = (catalog_replace(&request->source.catalog, job, &result, &why) &&
                 trace_edit_fits(&request->source.edit, &why)) ||
                refuse(request, job, &why);

    progress_clear();
    if (good && preview_path())
        preview = png_of_pixels(result.decoded, job->target->desc);
    good = good && outputs_save(&request->outputs, &request->source, preview);
    if (good) {
        describe(request, job, &result);
        advise(request, job, &result);
    }
    free(preview.data);
    free(result.decoded);
    return good;
}

static bool run(replace_request *request, const char *path, picture *edited)
{
    texture_source *source = &request->source;
    replace_job job = {.picture = edited, .afresh = request->afresh, .is_opaque = request->opaque};
    failure why;

    if (!require_output(request->outputs.given[TEXELS]) || !read_encode_options(&job.options) ||
        !open_source_operand(source, path, job.options.model) ||
        !outputs_choose(&request->outputs, source, request->picture_path) ||
        !picture_read(request->picture_path, MAX_SIDE, edited) || !source_gather(source, request->texture_name, true) ||
        !find_replace_target(source, request->texture_name, request->palette_name, request->picture_path, &job))
        return false;
    job.change_shared = request->shared;
    job.rule = request->keep_palette                                        ? PALETTE_KEPT
               : source->files[PALETTE] && !request->outputs.paths[PALETTE] ? PALETTE_UNSAVED
                                                                            : PALETTE_FREE;

    const picture_clues clues = {color_model_is_given(), find_exported_palette(source, request->picture_path, &job)};
    if (!identify_palette(&source->catalog, &job, clues, &why))
        return refuse(request, &job, &why);
    if (request->separate) {
        const size_t number = (size_t)(job.target - source->catalog.textures.at);
        if (!source_separate(source, job.target, &job.palette))
            return false;
        job.target = &source->catalog.textures.at[number];
    }
    return replace(request, &job);
}

int command_texture_replace(int argc, const char **argv)
{
    static replace_request request;
    struct poptOption options[] = {
        OUTPUT_OPTIONS(request.outputs),
        OPTION_TEXT("palette", '\0', &request.palette_name, "NAME",
                    "the palette that the picture shows (default: the one in its name, or that it matches)"),
        OPTION_FLAG("keep-palette", &request.keep_palette, "change no colour of the palette"),
        OPTION_FLAG("afresh", &request.afresh, "encode the whole picture again, with a new palette"),
        OPTION_FLAG("shared", &request.shared, "let textures that share its texels or palette change too"),
        OPTION_FLAG("separate", &request.separate, "give it its own copy of what it shares; the container grows"),
        OPTION_FLAG("opaque", &request.opaque, "a picture without alpha is meant to have no transparency"),
        OPTION_TABLE(encoder_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture replace",
                                   "FILE TEXTURE PICTURE -o OUT",
                                   "Puts a PNG in place of one texture of a container, a trace or raw data.",
                                   3,
                                   3,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);
    picture edited = {0};

    request.picture_path = operands[2];
    request.outputs.preview_path = preview_path();
    request.texture_name = format_text("%s", operands[1]);
    const bool good = run(&request, operands[0], &edited);
    picture_free(&edited);
    free(request.texture_name);
    outputs_free(&request.outputs);
    source_close(&request.source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
