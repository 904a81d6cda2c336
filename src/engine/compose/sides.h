/* Widescreen: what a 2D layer shows in the extra columns, where the guest has drawn nothing.
 *
 *     the layer                                      is taken for                    and goes on as
 *     each line is of one colour, or transparent     a fade, a flash, a gradient     that colour
 *     is patterned, and covers the screen            a picture                       black
 *     is patterned, and has holes                    text, a frame, sprites          nothing
 *
 * It goes on with its own priority and effects. Judging each line alone would give streaks beside a picture's plain
 * lines, so the lines before it count too, back to the start of the last frame. */
#ifndef DS3DI_COMPOSE_SIDES_H
#define DS3DI_COMPOSE_SIDES_H

#include "registers.h"

/* For every line, whether or not it is shown. */
static void ds3di_note_looks(ds3d_compositor *self, const ds3d_line *line)
{
    ds3di_looks *looks = self->looks[line->engine][line->screen];

    if (line->y == 0) {
        looks[1] = looks[0];
        looks[0].patterned = looks[0].holed = 0;
    }
    for (int layer = 0; layer < DS3D_LAYERS; layer++) {
        const uint64_t opaque = ds3di_four_times(0x8000);
        uint64_t any = 0, all = UINT64_MAX, four;

        if (!ds3di_layer_is_on(line, layer) || ds3di_is_3d_layer(line, layer))
            continue;
        for (size_t x = 0; x < DS3D_WIDTH; x += 4) {
            memcpy(&four, line->layers[layer] + x, sizeof four);
            any |= four;
            all &= four;
        }
        if (any & opaque && (any != all || any != ds3di_four_times((uint16_t)any)))
            looks[0].patterned |= (uint8_t)(1 << layer);
        if (~all & opaque)
            looks[0].holed |= (uint8_t)(1 << layer);
    }
}

static void ds3di_continue_layer(ds3d_compositor *self, const ds3d_line *line, int layer)
{
    const ds3di_looks *looks = self->looks[line->engine][line->screen];
    const bool patterned = (looks[0].patterned | looks[1].patterned) >> layer & 1;
    const bool holed = (looks[0].holed | looks[1].holed) >> layer & 1;
    ds3di_line_source *source = &self->sources[layer];

    source->native[DS3DI_LEFT_SIDE] = source->native[DS3DI_RIGHT_SIDE] = (uint16_t)(!patterned ? source->native[0]
                                                                                    : holed    ? 0
                                                                                               : 0x8000);
    source->attributes[DS3DI_LEFT_SIDE] = source->attributes[0];
    source->attributes[DS3DI_RIGHT_SIDE] = source->attributes[DS3D_WIDTH - 1];
}

/* A window that is meant to span the screen often leaves out its first or last column, since its right end is a byte.
 */
static void ds3di_continue_window(uint8_t *window)
{
    window[DS3DI_LEFT_SIDE] = window[1];
    window[DS3DI_RIGHT_SIDE] = window[DS3D_WIDTH - 2];
}

#endif
