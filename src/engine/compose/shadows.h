/* The enlarged shadows of captured VRAM: which of a line's pixels have one, the enlarged rows that those make, and the
 * bookkeeping when a capture or the guest writes.
 *
 * A pixel shows its origin's shadow only if the host has drawn the very colour that the origin holds. So whatever else
 * the host knows of, such as another sprite in front or two banks at one address, wins. */
#ifndef DS3DI_COMPOSE_SHADOWS_H
#define DS3DI_COMPOSE_SHADOWS_H

#include "registers.h"

void ds3d_drop_capture(ds3d_compositor *compositor, unsigned bank, uint32_t offset, uint32_t size)
{
    if (bank >= 4 || !(compositor->captured_banks >> bank & 1) || offset >= DS3D_BANK_SIZE || size == 0)
        return;

    const uint32_t end = size < DS3D_BANK_SIZE - offset ? offset + size : DS3D_BANK_SIZE;
    memset(compositor->captured + (size_t)bank * DS3DI_BANK_PIXELS + offset / 2, 0, (end + 1) / 2 - offset / 2);
}

/* A bank's marks mean nothing until its bit is set, so that dropping them all costs nothing. */
static void ds3di_open_bank(ds3d_compositor *self, uint32_t bank)
{
    if (!(self->captured_banks >> bank & 1))
        memset(self->captured + (size_t)bank * DS3DI_BANK_PIXELS, 0, DS3DI_BANK_PIXELS);
    self->captured_banks |= 1U << bank;
}

/* Comes before a capture's rows are written. A narrow one fills half a bank row, and a state holds the whole. */
static void ds3di_open_shadow(ds3d_compositor *self, const ds3di_capture *capture)
{
    ds3di_open_bank(self, capture->origin / DS3DI_BANK_PIXELS);
    if (capture->width < DS3D_WIDTH && !ds3di_row_is_captured(self, capture->origin / DS3D_WIDTH))
        memset(ds3di_shadow_row(self, capture->origin, 0), 0, ds3di_shadow_pixels(self) * sizeof *self->shadows);
}

/* Comes after them, since they may read the shadow that they replace. */
static void ds3di_close_shadow(ds3d_compositor *self, const ds3di_capture *capture)
{
    memset(self->captured + capture->origin, 1, capture->width);
    self->has_sides[capture->origin / DS3D_WIDTH] = capture->width == DS3D_WIDTH;
}

/* ---- Finding runs ---- */

/* The origin of a bitmap's pixel, if it has a shadow. */
DS3DI_INLINE uint32_t ds3di_shadowed_origin(const ds3d_compositor *self, const ds3di_bitmap *bitmap, uint32_t x,
                                            uint32_t y)
{
    if (!bitmap->wraps && (x >= bitmap->width || y >= bitmap->height))
        return DS3DI_NO_ORIGIN;

    const uint32_t address = bitmap->address + (y & (bitmap->height - 1)) * bitmap->pitch + (x & (bitmap->width - 1));
    const uint32_t slot = bitmap->slots[address / DS3DI_BANK_PIXELS % 4], origin = slot + address % DS3DI_BANK_PIXELS;
    return slot != DS3DI_NO_ORIGIN && self->captured[origin] ? origin : DS3DI_NO_ORIGIN;
}

/* Whether the host's pixel at x can be the one at `origin`. A transparent one counts too, since part of its shadow may
 * not be. Of a sprite's attributes, the priority must agree, and that it has a weight. */
DS3DI_INLINE bool ds3di_shows_origin(const ds3di_line_source *source, size_t x, uint32_t attributes, uint32_t stored)
{
    const uint32_t drawn = source->native[x], its = source->attributes[x];

    if (source->shadowed[x] || !((drawn | stored) & 0x8000))
        return !source->shadowed[x];
    return drawn == stored && (!attributes || ((its ^ attributes) % 4 == 0 && its >= DS3D_OBJ_ALPHA));
}

DS3DI_INLINE bool ds3di_is_upright(const ds3d_affine *mapping)
{
    return mapping->pa == 256 && mapping->pb == 0 && mapping->pc == 0 && mapping->pd == 256 &&
           ((uint32_t)mapping->x | (uint32_t)mapping->y) % 256 == 0;
}

/* Adds the columns that show this bitmap's shadow, and that no earlier bitmap has taken. */
static void ds3di_find_runs(ds3d_compositor *self, const ds3d_line *line, ds3di_line_source *source,
                            const ds3di_bitmap *given)
{
    const ds3di_bitmap bitmap = *given;
    const ds3d_affine *mapping = &bitmap.mapping;
    const bool upright = ds3di_is_upright(mapping);
    ds3di_bitmap *kept = &self->bitmaps[self->bitmap_count++];

    *kept = bitmap;
    for (int32_t x = bitmap.first; x < bitmap.end;) {
        const uint32_t column = (uint32_t)ds3di_shr(mapping->x + mapping->pa * x, 8);
        const uint32_t row = (uint32_t)ds3di_shr(mapping->y + mapping->pc * x, 8);
        const uint32_t origin = ds3di_shadowed_origin(self, &bitmap, column, row);
        if (origin == DS3DI_NO_ORIGIN) {
            x++;
            continue;
        }

        /* Upright pixels go on to the end of the bitmap's row or of the bank row. */
        const uint32_t in_rows = (uint32_t)ds3di_min((int32_t)(bitmap.width - (column & (bitmap.width - 1))),
                                                     (int32_t)(DS3D_WIDTH - origin % DS3D_WIDTH));
        const size_t most = upright ? (size_t)ds3di_min(bitmap.end - x, (int32_t)in_rows) : 1;
        const uint8_t *stored = line->banks[origin / DS3DI_BANK_PIXELS] + 2 * (size_t)(origin % DS3DI_BANK_PIXELS);
        size_t count = 0;
        while (count < most && self->captured[origin + count] &&
               ds3di_shows_origin(source, (size_t)x + count, bitmap.attributes, ds3di_guest_halfword(stored, count)))
            count++;
        if (count == 0) {
            x++;
            continue;
        }

        const ds3di_shadow_run run = {x, x + (int32_t)count, origin, upright ? NULL : kept};
        ds3di_shadow_run *next = &source->runs[source->run_count];
        if (!upright && source->run_count > 0 && next[-1].turned == kept && next[-1].end == x)
            next[-1].end = run.end;
        else
            source->runs[source->run_count++] = run;
        memset(source->shadowed + x, 1, count);
        for (; bitmap.attributes && x < run.end; x++)
            if (!(source->native[x] & 0x8000))
                source->attributes[x] = bitmap.attributes;
        x = run.end;
    }
}

/* ---- Reading them ---- */

/* A run that has a captured row's first or last pixel in its old place brings that side's extra columns with it. */
DS3DI_INLINE bool ds3di_has_sides(const ds3d_compositor *self, const ds3di_shadow_run *run)
{
    return !run->turned && run->origin % DS3D_WIDTH == (uint32_t)run->first &&
           self->has_sides[run->origin / DS3D_WIDTH];
}

/* It goes four at a time, and so writes up to three more. */
DS3DI_INLINE void ds3di_fill_halfwords(uint16_t *out, size_t count, uint16_t halfword)
{
    const uint64_t four = ds3di_four_times(halfword);

    for (size_t i = 0; i < count; i += 4)
        memcpy(out + i, &four, sizeof four);
}

/* Once for a line: the pixels that have no shadow, which are the same in each of its rows. */
static void ds3di_enlarge_unshadowed(const ds3d_compositor *self, const ds3di_line_source *source)
{
    const size_t side = ds3di_enlarged_column(self, 0), scale = self->scale;
    uint16_t *out = source->halfwords;

    ds3di_fill_halfwords(out, side, source->native[DS3DI_LEFT_SIDE]);
    if (!ds3di_all_are(source->shadowed, DS3D_WIDTH, 1))
        for (size_t x = 0; x < DS3D_WIDTH; x++)
            ds3di_fill_halfwords(out + side + x * scale, scale, source->native[x]);
    ds3di_fill_halfwords(out + self->width - side, side, source->native[DS3DI_RIGHT_SIDE]);
}

/* One coordinate within a bitmap, with 24 fraction bits, at the middle of an enlarged pixel. The console's own sample
 * is the corner of the screen's pixel at which the coordinate is least, so that a mirrored bitmap stays in place. */
DS3DI_INLINE int64_t ds3di_fine_coordinate(const ds3d_compositor *self, int32_t start, int32_t across, int32_t down,
                                           size_t row)
{
    const int64_t corner = start + ds3di_max(-across, 0) + ds3di_max(-down, 0), half = 1 << 15;
    return 2 * half * corner + half * across / (int64_t)self->scale +
           half * down * (int64_t)(2 * row + 1) / (int64_t)self->scale_y;
}

/* A sample that misses the shadow takes the host's pixel, which leaves no crack between sprites. */
static void ds3di_sample_run(const ds3d_compositor *self, const ds3di_line_source *source, const ds3di_shadow_run *run,
                             size_t row)
{
    const ds3di_bitmap bitmap = *run->turned;
    const ds3d_affine *mapping = &bitmap.mapping;
    const uint64_t scale = self->scale, scale_y = self->scale_y, fraction = 0xFFFFFF;
    const uint64_t x_step = (uint64_t)(65536 * (int64_t)mapping->pa / (int64_t)scale);
    const uint64_t y_step = (uint64_t)(65536 * (int64_t)mapping->pc / (int64_t)scale);
    uint64_t x =
        (uint64_t)ds3di_fine_coordinate(self, mapping->x + mapping->pa * run->first, mapping->pa, mapping->pb, row);
    uint64_t y =
        (uint64_t)ds3di_fine_coordinate(self, mapping->y + mapping->pc * run->first, mapping->pc, mapping->pd, row);
    uint16_t *out = source->halfwords + ds3di_enlarged_column(self, (size_t)run->first);
    const uint16_t *block = NULL; /* the shadow of the last sample's pixel */
    uint64_t last_x = ~x, last_y = 0;

    for (int32_t column = run->first; column < run->end; column++) {
        for (size_t k = 0; k < scale; k++, x += x_step, y += y_step) {
            if (((x ^ last_x) | (y ^ last_y)) > fraction) {
                const uint32_t origin = ds3di_shadowed_origin(self, &bitmap, (uint32_t)(x >> 24), (uint32_t)(y >> 24));
                block = origin == DS3DI_NO_ORIGIN ? NULL : ds3di_shadow_block(self, origin, 0);
                last_x = x;
                last_y = y;
            }
            *out++ = block ? block[((y & fraction) * scale_y >> 24) * self->width + ((x & fraction) * scale >> 24)]
                           : source->native[column];
        }
    }
}

/* Puts one row of the shadows among those pixels. */
static void ds3di_read_shadows(const ds3d_compositor *self, const ds3di_line_source *source, size_t row)
{
    for (const ds3di_shadow_run *run = source->runs; run < source->runs + source->run_count; run++) {
        if (run->turned) {
            ds3di_sample_run(self, source, run, row);
            continue;
        }

        const size_t side = ds3di_has_sides(self, run) ? ds3di_enlarged_column(self, 0) : 0;
        const size_t left = run->first == 0 ? side : 0, right = run->end == DS3D_WIDTH ? side : 0;
        const size_t count = left + (size_t)(run->end - run->first) * self->scale + right;
        memcpy(source->halfwords + ds3di_enlarged_column(self, (size_t)run->first) - left,
               ds3di_shadow_block(self, run->origin, row) - left, count * sizeof *source->halfwords);
    }
}

#endif
