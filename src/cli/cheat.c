/* `ds3d cheat`: writes the Action Replay code that makes a running game show an edit of one of its frames. */
#include <stdlib.h>

#include "base/report.h"
#include "commands.h"
#include "hacking/cheat.h"
#include "io/options.h"
#include "io/output.h"
#include "replay/inspection.h"

static const char *frame_text, *output_path = "-";
static const char **address_texts;

static bool parse_addresses(cheat_choices *out)
{
    failure why;

    for (const char **text = address_texts; text && *text; text++)
        if (!cheat_choose(out, *text, &why))
            return report("%s", why.cause);
    return true;
}

static bool tell_and_save(const cheat_code *code)
{
    ARRAY_EACH (const failure, sentence, code->sentences)
        report("%s", sentence->cause);
    return code->text.count > 0 && output_save(output_path, code->text.at, code->text.count);
}

static bool make_code(const inspection *original, const inspection *edited, const cheat_choices *chosen)
{
    cheat_code code = {0};
    failure why;

    if (!cheat_can_use(&original->guest, &why))
        return report("%s: %s", input_name(original->replay.input), why.cause);

    const bool good = cheat_make(&original->frame, &edited->frame, chosen, &code, &why)
                          ? tell_and_save(&code)
                          : report("%s: %s", input_name(edited->replay.input), why.cause);
    cheat_free(&code);
    return good;
}

static bool run(const char **paths)
{
    static inspection original = {.guest.keeps_all_writes = true}, edited;
    cheat_choices chosen = {0};
    uint64_t frame = 0;

    bool good = options_number("--frame", frame_text, 0, UINT32_MAX, &frame) && parse_addresses(&chosen) &&
                output_spares(output_path, paths[0]) && output_spares(output_path, paths[1]) &&
                inspection_open(&original, paths[0], frame, NULL) && inspection_open(&edited, paths[1], frame, NULL) &&
                make_code(&original, &edited, &chosen);
    good = inspection_close(&original) && good;
    good = inspection_close(&edited) && good;
    free(chosen.at);
    return good;
}

int command_cheat(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &frame_text, "N", "the frame that was edited, counting from 0 (default: 0)"),
        {"at", '\0', POPT_ARG_ARGV, (void *)&address_texts, 0, "which of several copies in RAM to change", "ADDRESS"},
        OPTION_TEXT("output", 'o', &output_path, "FILE", "where to write the code (default: standard output)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d cheat",
        "RECORDING EDITED",
        "Writes the Action Replay code that makes the game show an edit of a recorded frame.\n"
        "'ds3d record --cheat' tries it.",
        2,
        2,
        options,
    };

    return run(options_parse(&syntax, argc, argv)) ? STATUS_OK : STATUS_BAD_INPUT;
}
