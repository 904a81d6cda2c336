/* What both instances of the module need: their state, their memory, and the way out for results (viewer.h). */
#include "viewer.h"

#include <stdlib.h>

viewer_state viewer;

void IMPORT(put)(void *user, inspect_value_kind kind, const char *key, double number, const char *text);
const inspect_sink *const page = &(const inspect_sink){page_put, NULL};

void *EXPORT(allocate)(size_t size) { return malloc(size); }
void EXPORT(release)(void *memory) { free(memory); }

void put_memory(const void *bytes, size_t size)
{
    put_object(page, NULL);
    put_integer(page, "address", (int64_t)(uintptr_t)bytes);
    put_integer(page, "size", (int64_t)size);
    put_end(page);
}
