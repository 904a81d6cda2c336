/* ds3d texture replace: writes a copy of a file with a PNG in place of one texture, and prints what changed. */
#include <stdio.h>

#include "base/report.h"
#include "io/picture_file.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/files/png_export.h"
#include "texture/files/trace_source.h"

typedef struct replace_request {
    texture_source source;
    source_outputs outputs;
    char *texture_name;
    const char *picture_path, *palette_name;
} replace_request;

static bool replace(replace_request *request, const edit_wishes *wishes, const replace_job *job)
{
    replace_result result;
    blob preview = {NULL, 0};
    bool good = source_replace(&request->source, wishes, request->picture_path, job, &result);

    progress_clear();
    if (good && preview_path())
        preview = png_of_pixels(result.decoded, job->target->desc);
    good = good && outputs_save(&request->outputs, &request->source, preview);
    if (good) {
        describe_edit(start_account(&request->outputs), &request->source, request->picture_path, job, &result);
        json_close();
        finish_account(&request->outputs, &request->source);
    }
    free(preview.data);
    free(result.decoded);
    return good;
}

static bool run(replace_request *request, const char *path, picture *edited)
{
    texture_source *source = &request->source;
    edit_wishes wishes;

    if (!require_output(request->outputs.given[TEXELS]) || !read_edit_options(&wishes) ||
        !open_source_operand(source, path, wishes.job.options.model) ||
        !outputs_choose(&request->outputs, source, request->picture_path) ||
        !picture_read(request->picture_path, MAX_SIDE, edited) || !source_gather(source, request->texture_name, true))
        return false;

    replace_job job = wishes.job;
    job.picture = edited;
    if (job.rule == PALETTE_FREE && source->files[PALETTE] && !request->outputs.paths[PALETTE])
        job.rule = PALETTE_UNSAVED;
    return find_replace_target(source, request->texture_name, request->palette_name, request->picture_path, &job) &&
           source_identify(source, &wishes, request->picture_path, &job) && replace(request, &wishes, &job);
}

int command_texture_replace(int argc, const char **argv)
{
    static replace_request request;
    struct poptOption options[] = {
        OUTPUT_OPTIONS(request.outputs),
        OPTION_TEXT("palette", '\0', &request.palette_name, "NAME",
                    "the palette that the picture shows (default: the one in its name, or that it matches)"),
        OPTION_TABLE(edit_options, NULL),
        OPTION_TABLE(encoder_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture replace",
                                   "FILE TEXTURE PICTURE -o OUT",
                                   "Puts a PNG in place of one texture of a ROM, a container, a trace or raw data.",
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
