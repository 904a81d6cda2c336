/* `ds3d lint`: what it has found, and the two forms in which that is printed. */
#ifndef CLI_LINT_H
#define CLI_LINT_H

#include "inspect/lint/wording.h"

typedef struct lint_outcome {
    lint_result results[LINT_MAX_RESULTS]; /* without those that are ignored */
    size_t count, errors, ignored;
    uint64_t frames;
} lint_outcome;

void lint_print_text(const lint_outcome *outcome, const char *trace_name);

/* Returns false, after reporting it, if memory is short. */
bool lint_print_json(const lint_outcome *outcome);

#endif
