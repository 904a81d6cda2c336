/* Sends each message to standard error, or to the sink that a host program has set. */
#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void (*message_sink)(const char *message);
static void (*line_clearer)(void);

void report_to(void (*sink)(const char *message)) { message_sink = sink; }
void report_clears_line_with(void (*clear)(void)) { line_clearer = clear; }

bool report(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (message_sink) {
        char message[1024];
        vsnprintf(message, sizeof message, format, arguments);
        message_sink(message);
    } else {
        if (line_clearer)
            line_clearer();
        fputs("ds3d: ", stderr);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
    va_end(arguments);
    return false;
}

bool report_errno(const char *path) { return report("%s: %s", path, strerror(errno)); }
