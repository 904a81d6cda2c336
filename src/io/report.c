#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "progress.h"

bool report(const char *format, ...)
{
    va_list arguments;

    progress_clear();
    fputs("ds3d: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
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
