#include <stdio.h>

#include "io/output.h"
#include "io/progress.h"
#include "io/report.h"
#include "texture.h"
#include "texture/replace.h"

/* An error beyond this is more than rounding to the console's colours. */
enum { NOTICEABLE_ERROR = 16 };

typedef struct replace_request {
    texture_source source;
    const char *picture_path, *palette_name, *output_texts[PIECE_COUNT];
    char *outputs[PIECE_COUNT];
    int afresh, keep_palette, shared, separate;
} replace_request;

static bool spares_inputs(const replace_request *request, const char *path)
{
    return !path || (source_spared(&request->source, path) && output_spares(path, request->picture_path));
}

/* A raw texture's other files are written beside the output if its name allows. A palette with nowhere to go stays. */
static bool choose_outputs(replace_request *request)
{
    for (piece p = 0; p < PIECE_COUNT; p++) {
        const char *given = request->output_texts[p];
        if (given && !request->source.files[p])
            return report("%s: the input has no separate file for that piece of the texture", given);
        if (request->source.files[p])
            request->outputs[p] = given ? format_text("%s", given) : sibling_path(request->output_texts[TEXELS], p);
        if (!spares_inputs(request, request->outputs[p]))
            return false;
    }
    if (request->source.files[INDICES] && !request->outputs[INDICES])
        return report("the indices are in a file of their own: give --index-output, or name the output NAME_tex.bin");
    return spares_inputs(request, preview_path());
}

static bool lacks_palette_output(const replace_request *request)
{
    return request->source.files[PALETTE] && !request->outputs[PALETTE];
}

static void describe(const replace_request *request, const replace_job *job, const replace_result *result, FILE *out)
{
    const stored_texture *target = job->target;
    const size_t *changed = result->changed_bytes;

    fprintf(out, "%s: %zu of %zu texels edited", target->name, result->edited_texels, texel_count(target->shape));
    if (result->palette && result->palette->name[0])
        fprintf(out, ", with palette %s", result->palette->name);
    fprintf(out, "%s\n", result->model == MODEL_NOMINAL ? ", in nominal colours" : "");
    fprintf(out, "changed: %zu bytes of texels, %zu of the palette%s\n", changed[TEXELS] + changed[INDICES],
            changed[PALETTE], result->now_hides_zero ? "; entry 0 is now transparent" : "");
    if (result->others[0])
        report("note: also changed, since they share its bytes: %s", result->others);
    if (result->spared_palette && changed[PALETTE] > 0)
        report("note: the palette is shared; only entries that no other texture shows were changed");
    if (target->palette_count > 1 && changed[TEXELS] > 0)
        report("note: the new texels also show with its other palettes; see 'export --all-palettes'");
    if (request->source.catalog.is_trace && request->source.files[TEXELS]->changed)
        report("note: the trace's expected pictures still show the old texture, so 'ds3d check' will differ");
}

static void advise(const replace_request *request, const replace_job *job, const replace_result *result)
{
    if (result->error.worst <= NOTICEABLE_ERROR || request->keep_palette)
        return;
    if (lacks_palette_output(request))
        report("note: the palette was kept as it is; --palette-output lets it change");
    else if (result->spared_palette)
        report("note: the palette lacks some colours, and other textures need its entries; --shared lets them change");
    else if (!job->afresh)
        report("note: the palette lacks some colours; --afresh chooses all again, which may alter unedited texels");
}

static bool save(replace_request *request, const replace_job *job, const replace_result *result)
{
    const bool is_piped = strcmp(request->outputs[TEXELS], "-") == 0;
    output_item items[PIECE_COUNT] = {{0}};
    failure why;

    progress_clear();
    if (!catalog_repack(&request->source.catalog, &why))
        return report("%s: %s", request->source.paths[TEXELS], why.cause);
    if (!write_preview(result->looks, job->target->shape))
        return false;
    for (piece p = 0; p < PIECE_COUNT; p++) {
        const part *file = request->source.files[p];
        if (request->outputs[p])
            items[p] = (output_item){request->outputs[p], file->contents.data, file->contents.size};
    }
    if (!output_save_all(items, PIECE_COUNT))
        return false;
    describe(request, job, result, is_piped ? stderr : stdout);
    if (!is_piped)
        print_error(result->error);
    advise(request, job, result);
    return true;
}

static bool replace(replace_request *request, replace_job *job, const picture *edited)
{
    replace_result result;
    failure why;

    job->picture = edited->pixels;
    job->width = edited->width;
    job->height = edited->height;
    job->knows_model = color_model_is_given();
    job->afresh = request->afresh;
    job->keep_palette = request->keep_palette || lacks_palette_output(request);
    job->change_shared = request->shared;

    const bool good = catalog_replace(&request->source.catalog, job, &result, &why)
                          ? save(request, job, &result)
                          : report("%s: cannot replace %s with %s: %s", request->source.paths[TEXELS],
                                   job->target->name, request->picture_path, why.cause);
    free(result.looks);
    return good;
}

static bool find_target(const replace_request *request, const char *name, replace_job *job)
{
    job->target = source_find(&request->source, name);
    if (!job->target || !request->palette_name)
        return job->target != NULL;
    job->palette = source_find_palette(&request->source, job->target, request->palette_name);
    return job->palette != NULL;
}

static bool separate(replace_request *request, const char *name, replace_job *job)
{
    catalog *from = &request->source.catalog;
    failure why;

    if (!catalog_separate(from, job->target, job->palette ? job->palette : usual_palette(from, job->target), &why))
        return report("%s: --separate: %s", request->source.paths[TEXELS], why.cause);
    return source_rescan(&request->source) && find_target(request, name, job);
}

static bool run(replace_request *request, const char *path, const char *name, picture *edited)
{
    replace_job job = {0};

    if (!request->output_texts[TEXELS])
        return report("give a name for the new file with -o OUT");
    if (!read_encode_options(&job.options) || !source_open(&request->source, path) || !choose_outputs(request))
        return false;
    return find_target(request, name, &job) && (!request->separate || separate(request, name, &job)) &&
           picture_read(request->picture_path, MAX_SIDE, edited) && replace(request, &job, edited);
}

int command_texture_replace(int argc, const char **argv)
{
    static replace_request request;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &request.output_texts[TEXELS], "OUT", "the new file; FILE itself is never changed"),
        OPTION_TEXT("palette", '\0', &request.palette_name, "NAME",
                    "the palette that the picture shows (default: the one that it matches)"),
        OPTION_FLAG("keep-palette", &request.keep_palette, "change no colour of the palette"),
        OPTION_FLAG("afresh", &request.afresh, "encode the whole picture again, with a new palette"),
        OPTION_FLAG("shared", &request.shared, "let textures that share its texels or palette change too"),
        OPTION_FLAG("separate", &request.separate, "give it its own copy of what it shares; the container grows"),
        OPTION_TEXT("palette-output", '\0', &request.output_texts[PALETTE], "OUT", "the new --palette-file"),
        OPTION_TEXT("index-output", '\0', &request.output_texts[INDICES], "OUT", "the new --index-file"),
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
    const bool good = run(&request, operands[0], operands[1], &edited);
    free(edited.pixels);
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(request.outputs[p]);
    source_close(&request.source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
