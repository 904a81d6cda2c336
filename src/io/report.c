#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "progress.h"

static void (*message_sink)(const char *message);

void report_to(void (*sink)(const char *message)) { message_sink = sink; }

bool report(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    if (message_sink) {
        char message[1024];
        vsnprintf(message, sizeof message, format, arguments);
        message_sink(message);
    } else {
        progress_clear();
        fputs("ds3d: ", stderr);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
    va_end(arguments);
    return false;
}

bool report_errno(const char *path) { return report("%s: %s", path, strerror(errno)); }

static void *require(void *memory)
{
    if (!memory) {
        report("out of memory");
        exit(STATUS_BAD_INPUT);
    }
    return memory;
}

void *allocate(size_t size) { return require(calloc(1, size ? size : 1)); }
void *reallocate(void *memory, size_t size) { return require(realloc(memory, size ? size : 1)); }

char *format_text(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    const size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = allocate(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}
