#include "choices.h"

/* SplitMix64. */
static uint64_t next_random(uint64_t *state)
{
    uint64_t value = *state += 0x9E3779B97F4A7C15;

    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
    value = (value ^ value >> 27) * 0x94D049BB133111EB;
    return value ^ value >> 31;
}

uint32_t choose_up_to(choices *from, uint32_t most)
{
    uint64_t value = from->seeded ? next_random(&from->state) : 0;

    for (uint32_t range = most; range > 0 && from->size > 0; range >>= 8, from->size--)
        value = value << 8 | *from->bytes++;
    return (uint32_t)(value % ((uint64_t)most + 1));
}

void choose_bytes(choices *from, uint8_t *out, size_t size)
{
    uint64_t state = choose_word(from), value = 0;

    for (size_t i = 0; i < size; i++, value >>= 8) {
        if (i % 8 == 0)
            value = next_random(&state);
        out[i] = (uint8_t)value;
    }
}
