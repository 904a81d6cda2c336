/* The size, palette length and method for a new texture; see new_texture.h. */
#include "new_texture.h"

#include "indexed_picture.h"

enum { PALETTE_STEP = 8 }; /* palettes start every 16 bytes */

unsigned padded_side(unsigned side)
{
    unsigned padded = MIN_SIDE;

    while (padded < side)
        padded *= 2;
    return padded;
}

void pad_picture(picture *self)
{
    picture old = *self;
    const unsigned width = padded_side(old.width), height = padded_side(old.height);

    self->width = width;
    self->height = height;
    self->pixels = ALLOCATE(rgba, pixel_count(self));
    self->indices = old.indices ? ALLOCATE(uint8_t, pixel_count(self)) : NULL;
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        const size_t from = MIN(pixel / width, old.height - 1) * old.width + MIN(pixel % width, old.width - 1);
        self->pixels[pixel] = old.pixels[from];
        if (old.indices)
            self->indices[pixel] = old.indices[from];
    }
    picture_free(&old);
}

size_t default_palette_limit(texture_desc desc)
{
    const int doublings = __builtin_ctz((unsigned)texel_count(desc)) - 10;
    return desc.format == FORMAT_4X4 ? 256 * (size_t)MAX(doublings, 1) : formats[desc.format].colors;
}

void encode_new_texture(texture *self, const picture *from, encode_options options, bool fixed_palette)
{
    if (encode_indices(self, from, options.model, fixed_palette))
        return;

    bool *locked = ALLOCATE(bool, palette_colors(self));
    encode_job job = {.pixels = from->pixels, .options = options};

    memset(locked, true, palette_colors(self) * sizeof *locked);
    job.locked = fixed_palette ? locked : NULL;
    texture_encode(self, &job);
    if (self->desc.format == FORMAT_4X4 && !fixed_palette) {
        const size_t used = MAX(mark_used_colors(self, NULL, NULL), 1);
        self->pieces[PALETTE].size =
            2 * MIN((used + PALETTE_STEP - 1) / PALETTE_STEP * PALETTE_STEP, palette_colors(self));
    }
    free(locked);
}
