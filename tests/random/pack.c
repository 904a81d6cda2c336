#include "pack.h"

#include <stdlib.h>

#include "support/choices.h"

enum { LONGEST = DS3D_MAX_PICTURE_SIZE, PICTURES = 12 };

void find_in_pack(void *user, uint64_t hash, ds3d_picture *picture)
{
    /* The last four are to be ignored. */
    static const uint32_t sizes[PICTURES][2] = {{1, 1},     {2, 3},       {16, 16},         {64, 32},
                                                {255, 257}, {LONGEST, 1}, {1, LONGEST},     {LONGEST - 1, 5},
                                                {0, 4},     {4, 0},       {LONGEST + 1, 1}, {1, LONGEST + 1}};
    static uint8_t *pixels[PICTURES];
    const size_t index = (size_t)((hash + *(const uint32_t *)user) % (PICTURES + 3));

    if (index >= PICTURES)
        return;
    if (!pixels[index]) {
        const size_t size = index < PICTURES - 4 ? (size_t)8 * sizes[index][0] * sizes[index][1] : 1; /* and levels */
        choices from = choices_from_seed(index);
        pixels[index] = malloc(size);
        if (!pixels[index])
            abort();
        choose_bytes(&from, pixels[index], size);
        for (size_t alpha = 3; index % 2 && alpha < size; alpha += 4)
            pixels[index][alpha] = 0xFF;
    }
    *picture = (ds3d_picture){pixels[index], sizes[index][0], sizes[index][1]};
}
