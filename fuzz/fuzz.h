/* What every fuzz target needs. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                                             \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), abort()))

/* For a message, which must hold nothing of the input that a terminal would act on. */
static inline void require_printable(const char *text)
{
    for (; *text; text++)
        REQUIRE(*text >= ' ' && *text <= '~');
}

/* Takes the result of a comparison from random/compare.h. */
static inline void require_same(const char *difference)
{
    if (difference) {
        fprintf(stderr, "failed: %s\n", difference);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
