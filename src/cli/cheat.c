/* `ds3d cheat`: writes the Action Replay code that makes a running game show an edit of one of its frames. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "hacking/cheat.h"
#include "io/options.h"
#include "io/output.h"
#include "replay/inspection.h"

static const char *frame_text, *output_path = "-";
static const char **address_texts;

typedef ARRAY(uint32_t) address_list;

static bool parse_addresses(address_list *out)
{
    for (const char **text = address_texts; text && *text; text++) {
        char *end;
        const unsigned long long address = strtoull(*text, &end, 16);

        if (*end || address > UINT32_MAX || !guest_is_ram((uint32_t)address) || address % 4)
            return report("--at: '%s' is not the address of a word in main RAM, such as 0x02012340", *text);
        ARRAY_APPEND(*out, (uint32_t)address);
    }
    return true;
}

/* A command's words mostly have one story, so it tells the first, and any that differs in kind. */
static bool explain(const inspect_list *list, const cheat_words *words)
{
    bool can_be_held = true;

    ARRAY_EACH (const cheat_word, word, *words) {
        failure sentence;

        can_be_held &= source_can_be_held(&word->source);
        if (word > words->at && word[-1].command == word->command && word[-1].source.kind == word->source.kind)
            continue;
        cheat_explain(list, word, &sentence);
        report("%s", sentence.cause);
    }
    return can_be_held;
}

static bool make_code(const inspection *original, const inspection *edited, const address_list *chosen)
{
    const source_query query = {&original->guest, original->frame.list, chosen->at, chosen->count};
    const char *name = input_name(original->replay.input);
    cheat_words words = {0};
    byte_array text = {0};
    failure why;

    if (!original->guest.ram || !original->guest.has_origins)
        return report("%s: it does not say where the game's commands come from; record the frame with 'ds3d record'",
                      name);

    const bool good = (cheat_plan(&original->frame, &edited->frame, &query, &words, &why) ||
                       report("%s: %s", input_name(edited->replay.input), why.cause)) &&
                      explain(query.list, &words) && (cheat_write(&words, &text) || report("out of memory")) &&
                      output_save(output_path, text.at, text.count);
    free(words.at);
    free(text.at);
    return good;
}

static bool run(const char **paths)
{
    static inspection original = {.guest.keeps_all_writes = true}, edited;
    address_list chosen = {0};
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
