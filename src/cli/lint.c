/* `ds3d lint`: tells what would go wrong on a console. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/progress.h"
#include "print/findings.h"
#include "replay/replay.h"

static const char **ignore_texts;
static int as_json, allows_warnings;

static bool refuse_kind(const char *name, size_t length)
{
    char *names = format_text("%s", lint_kinds[0].name);

    for (size_t kind = 1; kind < LINT_KINDS; kind++) {
        char *longer = format_text("%s, %s", names, lint_kinds[kind].name);
        free(names);
        names = longer;
    }
    report("--ignore: '%.*s' is not a kind of finding; the kinds are %s", (int)length, name, names);
    free(names);
    return false;
}

static bool parse_kinds(const char *text, bool ignores[LINT_KINDS])
{
    do {
        text += strspn(text, " ");

        const size_t length = strcspn(text, ",");
        size_t kind = 0;
        while (kind < LINT_KINDS &&
               (strlen(lint_kinds[kind].name) != length || strncmp(lint_kinds[kind].name, text, length) != 0))
            kind++;
        if (kind == LINT_KINDS)
            return refuse_kind(text, length);
        ignores[kind] = true;
        text += length;
    } while (*text++);
    return true;
}

/* Reports any failure but a malformed trace. */
static bool play(const replay *played, linter *judge)
{
    trace_reader *reader = input_reader(played->input);
    trace_record record;

    lint_start(judge, played->player);
    while (trace_read(reader, &record)) {
        lint_apply(judge, &record);
        if (trace_ends_frame(&record))
            input_show_progress(played->input, played->player->frames);
    }
    progress_clear();
    return !trace_reader_failed(reader) && (played->player->frames > 0 || replay_lacks_frame(played, 0));
}

static int judge_trace(const replay *played, const bool ignores[LINT_KINDS])
{
    static linter judge;
    lint_outcome outcome = {0};

    if (!play(played, &judge))
        return STATUS_BAD_INPUT;
    lint_gather(&outcome, &judge, ignores);
    if (!as_json)
        lint_print_text(&outcome, input_name(played->input));
    else if (!lint_print_json(&outcome))
        return STATUS_BAD_INPUT;
    return (allows_warnings ? outcome.errors : outcome.count) ? STATUS_FAILED_CHECK : STATUS_OK;
}

int command_lint(int argc, const char **argv)
{
    struct poptOption options[] = {
        {"ignore", '\0', POPT_ARG_ARGV, (void *)&ignore_texts, 0,
         "leave out these kinds of finding, named as in their brackets; it may be repeated", "KIND,..."},
        OPTION_FLAG("allow-warnings", &allows_warnings, "print warnings, but exit with 1 only for errors"),
        OPTION_FLAG("json", &as_json, "print one JSON object"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d lint",
        "TRACE",
        "Tells what would go wrong on a console: an overloaded renderer, full polygon or vertex RAM, matrix stack\n"
        "errors, unfinished polygons, texture changes that reach back, and textures or palettes in unmapped memory.\n"
        "The exit status is 1 if it finds anything. @N names a command, as in 'ds3d inspect'.",
        1,
        1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];
    const ds3d_config config = {.size = sizeof config, .bands = 1};
    bool ignores[LINT_KINDS] = {false};
    replay played;

    for (const char **text = ignore_texts; text && *text; text++)
        if (!parse_kinds(*text, ignores))
            return STATUS_BAD_INPUT;
    if (!replay_open(&played, path, &config))
        return STATUS_BAD_INPUT;

    const int status = judge_trace(&played, ignores);
    return replay_close(&played) ? status : STATUS_BAD_INPUT;
}
