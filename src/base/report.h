/* Exit statuses, and messages on standard error. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { STATUS_OK, STATUS_FAILED_CHECK, STATUS_BAD_INPUT };

/* Prints "ds3d: MESSAGE" on a line of its own. Returns false, for a caller that fails with it. */
__attribute__((format(printf, 1, 2))) bool report(const char *format, ...);

/* Sends later messages to `sink` instead, for code that runs inside another program. */
void report_to(void (*sink)(const char *message));

/* Reports "PATH: CAUSE", with the cause from errno. Returns false. */
bool report_errno(const char *path);

/* Has `clear` called before each message on standard error, to wipe a line of progress. */
void report_clears_line_with(void (*clear)(void));

#ifdef __cplusplus
}
#endif

#endif
