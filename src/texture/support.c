#include "support.h"

#include <stdarg.h>
#include <stdio.h>

void *require_memory(void *memory)
{
    if (!memory) {
        fputs("ds3d: out of memory\n", stderr);
        exit(2);
    }
    return memory;
}

void *resize(void *memory, size_t size) { return require_memory(realloc(memory, MAX(size, 1))); }
void *new_array(size_t count, size_t item_size) { return require_memory(calloc(MAX(count, 1), item_size)); }

void *copy_of(const void *memory, size_t size)
{
    void *copy = resize(NULL, size);
    return size ? memcpy(copy, memory, size) : copy;
}

/* The room doubles whenever the count reaches a power of two, so it need not be stored. */
void *make_room(void *array, size_t count, size_t item_size)
{
    return count & (count - 1) ? array : resize(array, MAX(2 * count, 1) * item_size);
}

bool fail_with(failure *why, const char *format, ...)
{
    failure next;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(next.cause, sizeof next.cause, format, arguments);
    va_end(arguments);
    *why = next;
    return false;
}
