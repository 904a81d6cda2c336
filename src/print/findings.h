/* Prints the linter's findings on standard output, as text or as JSON, for `ds3d lint`. */
#ifndef PRINT_FINDINGS_H
#define PRINT_FINDINGS_H

#include "inspect/lint/wording.h"

typedef struct lint_outcome {
    lint_result results[LINT_MAX_RESULTS]; /* without those that are ignored */
    size_t count, errors, ignored;
    uint64_t frames;
} lint_outcome;

/* Fills an outcome that is all zero, from a linter that has seen the whole trace. */
void lint_gather(lint_outcome *outcome, const linter *judge, const bool ignores[LINT_KINDS]);

void lint_print_text(const lint_outcome *outcome, const char *trace_name);

/* Returns false, after reporting it, if memory is short. */
bool lint_print_json(const lint_outcome *outcome);

#endif
