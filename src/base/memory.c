/* The allocators that exit when memory is short. */
#include "memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

void exit_out_of_memory(void)
{
    report("out of memory");
    exit(STATUS_BAD_INPUT);
}

void *require_allocated(void *memory)
{
    if (!memory)
        exit_out_of_memory();
    return memory;
}

void *allocate(size_t size) { return allocate_items(size, 1); }

void *allocate_items(size_t count, size_t item_size)
{
    return require_allocated(calloc(count ? count : 1, item_size ? item_size : 1));
}

void *reallocate(void *memory, size_t size) { return require_allocated(realloc(memory, size ? size : 1)); }

void *allocate_copy(const void *memory, size_t size)
{
    void *copy = reallocate(NULL, size);
    return size ? memcpy(copy, memory, size) : copy;
}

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
