#include "block.h"

#include <sanitizer/asan_interface.h>
#include <string.h>

#include "../fuzz.h"

void *block_resize(block *self, size_t size)
{
    if (!self->bytes || size > self->capacity) {
        free(self->bytes);
        self->size = self->capacity = size + 1;
        self->bytes = malloc(self->capacity);
        REQUIRE(self->bytes);
    }
    if (size > self->size)
        ASAN_UNPOISON_MEMORY_REGION(self->bytes + self->size, size - self->size);
    else
        ASAN_POISON_MEMORY_REGION(self->bytes + size, self->size - size);
    self->size = size;
    return self->bytes;
}

void *block_fill(block *self, int byte, size_t size) { return memset(block_resize(self, size), byte, size); }
void *block_copy(block *self, const void *bytes, size_t size) { return memcpy(block_resize(self, size), bytes, size); }
