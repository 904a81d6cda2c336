/* Filters the linter's findings, and lays them out. inspect/lint has their wording. */
#include "findings.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/report.h"

enum { TEXT_COLUMNS = 96 };

static const char *severity(lint_kind kind) { return lint_kinds[kind].is_error ? "error" : "warning"; }

/* Null for a polygon that came with a saved state. */
static const char *command_name(lint_command command)
{
    return command.code ? gx_command_layout(command.code)->name : NULL;
}

void lint_gather(lint_outcome *outcome, const linter *judge, const bool ignores[LINT_KINDS])
{
    const size_t found = lint_list_findings(judge, outcome->results);

    for (size_t i = 0; i < found; i++) {
        const lint_result result = outcome->results[i];
        if (ignores[result.kind])
            continue;
        outcome->results[outcome->count++] = result;
        outcome->errors += lint_kinds[result.kind].is_error;
    }
    outcome->ignored = found - outcome->count;
    outcome->frames = judge->player->frames;
}

/* ---- Text ---- */

static void print_count(uint64_t count, const char *noun)
{
    printf("%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_paragraph(const char *text)
{
    while (*text) {
        size_t length = strlen(text);
        if (length > TEXT_COLUMNS)
            for (length = TEXT_COLUMNS; length > 1 && text[length] != ' ';)
                length--;
        printf("    %.*s\n", (int)length, text);
        text += length + (text[length] == ' ');
    }
}

static void print_location(const lint_sighting *seen)
{
    const char *name = command_name(seen->command);

    printf("%sframe %" PRIu64 ", ", seen->is_unseen ? "before " : "", seen->frame);
    if (seen->command.offset)
        printf("%s @%" PRIu64, name, seen->command.offset);
    else
        printf("%s @-", name ? name : "command");
}

static void print_recurrence(const lint_finding *finding, const char *unit)
{
    if (finding->frames == 1)
        fputs("    In this frame only, with ", stdout);
    else
        printf("    In %" PRIu64 " frames from %" PRIu64 " to %" PRIu64 "; the worst is frame %" PRIu64 ", with ",
               finding->frames, finding->first_frame, finding->last_frame, finding->worst.frame);
    print_count(finding->worst.amount, unit);
    puts(".\n");
}

void lint_print_text(const lint_outcome *outcome, const char *trace_name)
{
    for (const lint_result *result = outcome->results; result < outcome->results + outcome->count; result++) {
        const lint_words words = lint_explain(result);

        printf("%s: ", trace_name);
        print_location(&result->finding->example);
        printf(": %s [%s]\n", severity(result->kind), lint_kinds[result->kind].name);
        print_paragraph(words.message);
        print_paragraph(words.advice);
        print_recurrence(result->finding, lint_kinds[result->kind].unit);
    }
    print_count(outcome->errors, "error");
    fputs(" and ", stdout);
    print_count(outcome->count - outcome->errors, "warning");
    fputs(" in ", stdout);
    print_count(outcome->frames, "frame");
    if (outcome->ignored)
        printf("; %zu ignored", outcome->ignored);
    putchar('\n');
}

/* ---- JSON ---- */

static json_t *result_json(const lint_result *result)
{
    const lint_finding *finding = result->finding;
    const lint_sighting *seen = &finding->example;
    const lint_words words = lint_explain(result);

    /* clang-format off */
    return json_pack("{ss ss sI sb so ss? sI ss ss sI sI sI s{sI sI}}",
                     "kind", lint_kinds[result->kind].name,
                     "severity", severity(result->kind),
                     "frame", (json_int_t)seen->frame,
                     "before_frame", seen->is_unseen,
                     "command", seen->command.offset ? json_integer((json_int_t)seen->command.offset) : json_null(),
                     "command_name", command_name(seen->command),
                     "amount", (json_int_t)seen->amount,
                     "message", words.message,
                     "advice", words.advice,
                     "frames", (json_int_t)finding->frames,
                     "first_frame", (json_int_t)finding->first_frame,
                     "last_frame", (json_int_t)finding->last_frame,
                     "worst", "frame", (json_int_t)finding->worst.frame, "amount", (json_int_t)finding->worst.amount);
    /* clang-format on */
}

bool lint_print_json(const lint_outcome *outcome)
{
    json_t *findings = json_array();
    bool failed = false;

    for (size_t i = 0; i < outcome->count; i++)
        failed |= json_array_append_new(findings, result_json(&outcome->results[i])) != 0;

    json_t *root = json_pack("{sI sI sI sI so}", "frames", (json_int_t)outcome->frames, "errors",
                             (json_int_t)outcome->errors, "warnings", (json_int_t)(outcome->count - outcome->errors),
                             "ignored", (json_int_t)outcome->ignored, "findings", findings);
    failed |= !root;
    if (!failed) {
        json_dumpf(root, stdout, JSON_COMPACT);
        putchar('\n');
    }
    json_decref(root);
    return !failed || report("out of memory");
}
