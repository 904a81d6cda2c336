/* ds3d_compositor_save and ds3d_compositor_load: the shadows and the looks as a string of bytes. docs/composing.md has
 * its layout. */
#ifndef DS3DI_COMPOSE_STATE_H
#define DS3DI_COMPOSE_STATE_H

#include "../state/stream.h"
#include "shadows.h"

enum {
    DS3DI_SHADOWS_VERSION = 1,
    DS3DI_LOOKS_AT = 16, /* after "DS3C", the version, the whole length and the size */
    DS3DI_SHADOWS_AT = DS3DI_LOOKS_AT + 16,
    DS3DI_ROW_MARKS_AT = 4, /* after a bank row's number and whether it has sides */
    DS3DI_ROW_PIXELS_AT = DS3DI_ROW_MARKS_AT + DS3D_WIDTH / 8
};

DS3DI_STATIC_ASSERT(saved_looks, sizeof(ds3di_looks[2][2][2]) == DS3DI_SHADOWS_AT - DS3DI_LOOKS_AT);

DS3DI_INLINE uint32_t ds3di_size_word(const ds3d_compositor *self)
{
    return self->scale | self->scale_y << 8 | self->extra_columns << 16;
}

DS3DI_INLINE size_t ds3di_saved_row_bytes(const ds3d_compositor *self)
{
    return DS3DI_ROW_PIXELS_AT + 2 * ds3di_shadow_pixels(self);
}

static void ds3di_save_bank_row(const ds3d_compositor *self, uint32_t bank_row, uint8_t *out)
{
    const uint32_t origin = bank_row * DS3D_WIDTH;

    ds3di_put_state_word(out, ds3di_halves(bank_row, self->has_sides[bank_row]));
    memset(out + DS3DI_ROW_MARKS_AT, 0, DS3D_WIDTH / 8);
    for (uint32_t x = 0; x < DS3D_WIDTH; x++)
        out[DS3DI_ROW_MARKS_AT + x / 8] |= (uint8_t)(self->captured[origin + x] << x % 8);
    ds3di_put_guest_halfwords(out + DS3DI_ROW_PIXELS_AT, ds3di_shadow_row(self, origin, 0), ds3di_shadow_pixels(self));
}

size_t ds3d_compositor_save(const ds3d_compositor *compositor, void *out, size_t size)
{
    const size_t row_bytes = ds3di_saved_row_bytes(compositor);
    uint8_t *bytes = (uint8_t *)out;
    size_t length = DS3DI_SHADOWS_AT;

    if (!out)
        return length + (compositor->enlarged ? DS3DI_BANK_ROWS * row_bytes : 0);
    if (size < length)
        return 0;
    for (uint32_t bank_row = 0; bank_row < DS3DI_BANK_ROWS; bank_row++) {
        if (!ds3di_row_is_captured(compositor, bank_row))
            continue;
        if (size - length < row_bytes)
            return 0;
        ds3di_save_bank_row(compositor, bank_row, bytes + length);
        length += row_bytes;
    }
    ds3di_put_state_word(bytes, ds3di_state_word((const uint8_t *)"DS3C"));
    ds3di_put_state_word(bytes + 4, DS3DI_SHADOWS_VERSION);
    ds3di_put_state_word(bytes + 8, (uint32_t)length);
    ds3di_put_state_word(bytes + 12, ds3di_size_word(compositor));
    memcpy(bytes + DS3DI_LOOKS_AT, compositor->looks, sizeof compositor->looks);
    return length;
}

static bool ds3di_load_bank_row(ds3d_compositor *self, const uint8_t *in)
{
    const uint32_t bank_row = ds3di_state_word(in) & 0xFFFF, has_sides = ds3di_state_word(in) >> 16;
    const uint32_t origin = bank_row * DS3D_WIDTH;

    if (bank_row >= DS3DI_BANK_ROWS || has_sides > 1)
        return false;
    ds3di_open_bank(self, origin / DS3DI_BANK_PIXELS);
    self->has_sides[bank_row] = has_sides;
    for (uint32_t x = 0; x < DS3D_WIDTH; x++)
        self->captured[origin + x] = in[DS3DI_ROW_MARKS_AT + x / 8] >> x % 8 & 1;
    ds3di_get_guest_halfwords(ds3di_shadow_row(self, origin, 0), in + DS3DI_ROW_PIXELS_AT, ds3di_shadow_pixels(self));
    return true;
}

unsigned ds3d_compositor_load(ds3d_compositor *compositor, const void *in, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)in;
    const size_t row_bytes = ds3di_saved_row_bytes(compositor);

    compositor->captured_banks = 0;
    memset(compositor->looks, 0, sizeof compositor->looks);
    if (!in)
        return DS3D_LOADED;
    if (size < DS3DI_SHADOWS_AT || memcmp(in, "DS3C", 4) != 0)
        return DS3D_STATE_DAMAGED;

    const uint32_t version = ds3di_state_word(bytes + 4), length = ds3di_state_word(bytes + 8);
    if (version > DS3DI_SHADOWS_VERSION)
        return DS3D_STATE_TOO_NEW;
    if (version == 0 || length > size || length < DS3DI_SHADOWS_AT)
        return DS3D_STATE_DAMAGED;

    const bool fits = ds3di_state_word(bytes + 12) == ds3di_size_word(compositor);
    for (size_t at = DS3DI_SHADOWS_AT; fits && at < length; at += row_bytes) {
        if (!compositor->enlarged || length - at < row_bytes || !ds3di_load_bank_row(compositor, bytes + at)) {
            compositor->captured_banks = 0;
            return DS3D_STATE_DAMAGED;
        }
    }
    if (compositor->extra_columns)
        memcpy(compositor->looks, bytes + DS3DI_LOOKS_AT, sizeof compositor->looks);
    return DS3D_LOADED;
}

#endif
