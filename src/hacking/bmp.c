#include "bmp.h"

enum { ROWS_AT = 10, INFO_SIZE_AT = 14, WIDTH_AT = 18, HEIGHT_AT = 22, PLANES_AT = 26, BITS_AT = 28, PACKING_AT = 30 };
enum { LEAST_HEADER = 54, MOST_HEADER = 14 + 124 + 4 * 256 };

/* A positive height means that the bottom row comes first. */
static bool parse(bmp *self, blob file)
{
    const uint32_t rows_at = u32_at(file, ROWS_AT), height = u32_at(file, HEIGHT_AT);
    const bool is_top_first = height >> 31;

    self->width = u32_at(file, WIDTH_AT);
    self->height = is_top_first ? 0U - height : height;
    self->bits = u16_at(file, BITS_AT);
    if (!blob_starts_with(file, "BM") || rows_at < LEAST_HEADER || rows_at > MOST_HEADER ||
        u32_at(file, INFO_SIZE_AT) < 40 || u16_at(file, PLANES_AT) != 1 || u32_at(file, PACKING_AT) != 0 ||
        (self->bits != 4 && self->bits != 8) || self->width - 1 >= MAX_SIDE || self->height - 1 >= MAX_SIDE)
        return false;

    const size_t stride = (size_t)(self->width * self->bits + 31) / 32 * 4;
    self->size = rows_at + stride * self->height;
    if (self->size > file.size)
        return false;
    self->top_row = file.data + (is_top_first ? rows_at : self->size - stride);
    self->stride = is_top_first ? (ptrdiff_t)stride : -(ptrdiff_t)stride;
    return true;
}

bool bmp_next(bmp *self, blob bytes)
{
    for (size_t from = self->at + self->size; from < bytes.size; from = self->at + 1) {
        const uint8_t *start = memchr(bytes.data + from, 'B', bytes.size - from);

        if (!start)
            break;
        self->at = (size_t)(start - bytes.data);
        if (parse(self, blob_from(bytes, self->at)))
            return true;
    }
    return false;
}

static bool is_least_side(unsigned side, unsigned length)
{
    return length <= side && (side == MIN_SIDE || length > side / 2);
}

bool bmp_makes(const bmp *self, const texture *made)
{
    if (!has_transparency_flag(made->desc.format) || !is_least_side(made->desc.width, self->width) ||
        !is_least_side(made->desc.height, self->height))
        return false;
    for (size_t y = 0; y < self->height; y++) {
        const uint8_t *row = self->top_row + (ptrdiff_t)y * self->stride;

        for (size_t x = 0; x < self->width; x++) {
            const unsigned entry = self->bits == 8 ? row[x] : (unsigned)row[x / 2] >> (x % 2 ? 0 : 4) & 15;
            if (entry != texel_value(made, y * made->desc.width + x))
                return false;
        }
    }
    return true;
}
