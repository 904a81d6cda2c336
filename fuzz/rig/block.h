/* Memory that lasts from one input to the next, since ASan maps each large allocation anew, which is slow. */
#ifndef FUZZ_RIG_BLOCK_H
#define FUZZ_RIG_BLOCK_H

#include <stddef.h>

/* All zero is an empty block. */
typedef struct block {
    char *bytes;
    size_t size, capacity;
} block;

/* Returns `size` bytes of unknown content, past which ASan reports any access. */
void *block_resize(block *self, size_t size);

void *block_fill(block *self, int byte, size_t size);
void *block_copy(block *self, const void *bytes, size_t size);

#endif
