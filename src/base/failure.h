/* The cause of a failure, for code that leaves it to its caller to report one and to name the file. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct failure {
    char cause[400];
} failure;

/* Returns false, for a caller that fails with it. The arguments may include the cause so far. */
__attribute__((format(printf, 2, 3))) static inline bool fail_with(failure *why, const char *format, ...)
{
    failure next;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(next.cause, sizeof next.cause, format, arguments);
    va_end(arguments);
    *why = next;
    return false;
}

static inline bool fail_for_memory(failure *why) { return fail_with(why, "out of memory"); }

#endif
