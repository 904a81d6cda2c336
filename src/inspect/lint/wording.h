/* The names of the kinds of finding, and what each finding tells the program's author. */
#ifndef LINT_WORDING_H
#define LINT_WORDING_H

#include "linter.h"

typedef struct lint_kind_info {
    const char *name;
    const char *unit; /* what a sighting's amount counts, in the singular */
    bool is_error;    /* a console certainly does it; the others rest on an estimate or on unsettled reports */
} lint_kind_info;

extern const lint_kind_info lint_kinds[LINT_KINDS];

typedef struct lint_words {
    char message[320]; /* what happens */
    char advice[320];  /* what to do */
} lint_words;

lint_words lint_explain(const lint_result *result);

#endif
