/* ds3d texture import: writes a copy of a file with the edited pictures of a folder in it, and prints what changed. */
#include "base/report.h"
#include "texture.h"
#include "texture/files/import.h"

static void describe(const texture_source *source, const source_outputs *outputs, const import_outcome *outcome)
{
    FILE *out = start_account(outputs);

    ARRAY_EACH (const imported_picture, one, outcome->edited)
        describe_edit(out, source, one->path, &one->job, &one->result);
    json_close();
    json_put("unedited", json_integer((json_int_t)outcome->unedited));
    if (!wants_json())
        fprintf(out, "%zu of %zu pictures edited\n", outcome->edited.count, outcome->edited.count + outcome->unedited);
    finish_account(outputs, source);
}

int command_texture_import(int argc, const char **argv)
{
    static source_outputs outputs;
    struct poptOption options[] = {
        OUTPUT_OPTION(outputs),
        OPTION_TABLE(edit_options, NULL),
        OPTION_TABLE(search_options, NULL),
        OPTION_TABLE(container_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture import",
                                   "FILE DIR -o OUT",
                                   "Puts the edited pictures of a folder back into a ROM or a container.",
                                   2,
                                   2,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);
    texture_source source = {0};
    import_outcome outcome = {0};
    edit_wishes wishes;
    const bool good = require_output(outputs.given[TEXELS]) && read_edit_options(&wishes) &&
                      open_source_operand(&source, operands[0], wishes.job.options.model) &&
                      (!source.trace ||
                       report("%s: a trace takes one picture at a time, with 'ds3d texture replace'", operands[0])) &&
                      outputs_choose(&outputs, &source, operands[1]) &&
                      source_import(&source, operands[1], &wishes, outputs.paths[TEXELS], &outcome) &&
                      outputs_save(&outputs, &source, (blob){NULL, 0});

    if (good)
        describe(&source, &outputs, &outcome);
    import_outcome_free(&outcome);
    outputs_free(&outputs);
    source_close(&source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
