/* Exit statuses, and messages on standard error. */
#ifndef IO_REPORT_H
#define IO_REPORT_H

#include <stdbool.h>
#include <stddef.h>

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

/* Zeroed memory. If there is none, the program says so and exits. */
__attribute__((returns_nonnull)) void *allocate(size_t size);

/* Likewise for realloc. */
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t size);

/* A formatted string in memory from allocate(). */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *format_text(const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
