/* The struct behind the public ds3d_compositor. Only the shadows and the looks last from one line to the next. */
#ifndef DS3DI_COMPOSE_TYPES_H
#define DS3DI_COMPOSE_TYPES_H

#include "../base/bytes.h"
#include "pixels.h"

/* A *native line* has the screen's 256 pixels, then one that stands for all of the extra columns on the left, one for
 * those on the right, and padding up to a multiple of sixteen. */
enum { DS3DI_LEFT_SIDE = DS3D_WIDTH, DS3DI_RIGHT_SIDE, DS3DI_LINE_LENGTH = DS3D_WIDTH + 16 };

/* An *origin* numbers a pixel of VRAM banks A to D, from 0. Each 256 of them are a *bank row*. */
enum { DS3DI_BANK_PIXELS = DS3D_BANK_SIZE / 2, DS3DI_ORIGINS = 4 * DS3DI_BANK_PIXELS, DS3DI_BANK_ROWS = 1024 };
#define DS3DI_NO_ORIGIN UINT32_MAX

/* Direct-colour pixels in VRAM, and how they lie on this line. */
typedef struct {
    uint32_t slots[4]; /* the origin at which each 128 KiB of its address space starts, or DS3DI_NO_ORIGIN */
    uint32_t address, pitch, width, height; /* in pixels */
    bool wraps;
    uint8_t attributes;  /* a sprite's */
    int32_t first, end;  /* the screen's columns that it can reach */
    ds3d_affine mapping; /* with x and y for the screen's column 0 */
} ds3di_bitmap;

/* Columns of a line that show a shadow. */
typedef struct {
    int32_t first, end;
    uint32_t origin;            /* of the first */
    const ds3di_bitmap *turned; /* null if the rest follow within a bank row, upright and at their own size */
} ds3di_shadow_run;

/* A line of RGB555 pixels from the host, some of which may have a shadow. */
typedef struct {
    uint16_t native[DS3DI_LINE_LENGTH];
    uint8_t attributes[DS3DI_LINE_LENGTH + 16]; /* as a sprite's */
    uint8_t shadowed[DS3D_WIDTH];               /* 1 where a run lies */
    size_t run_count;
    ds3di_shadow_run runs[DS3D_WIDTH];
    uint32_t native_pixels[DS3DI_LINE_LENGTH], native_tags[DS3DI_LINE_LENGTH];

    /* Rows of the compositor's width. */
    uint16_t *halfwords;
    uint32_t *pixels, *tags;
} ds3di_line_source;

/* Those are the five layers, and these. */
enum { DS3DI_BACKDROP = DS3D_LAYERS, DS3DI_FROM_BANK, DS3DI_FROM_FIFO, DS3DI_LINE_SOURCES };

/* What the lines of a frame have shown of the 2D layers, with a bit for each (sides.h). */
typedef struct {
    uint8_t patterned; /* a line had two colours, or was transparent in part */
    uint8_t holed;     /* a line had a transparent pixel */
} ds3di_looks;

struct ds3d_compositor {
    uint32_t backend, scale, scale_y, extra_columns;
    size_t width;
    bool enlarged, five_bits;

    /* If it is enlarged. A bank row's shadow is scale_y rows of the compositor's width. */
    uint16_t *shadows;
    uint8_t *captured;               /* by origin: 1 if its shadow is valid */
    bool has_sides[DS3DI_BANK_ROWS]; /* its last capture filled the extra columns too */
    uint32_t captured_banks;         /* a bit for each that may have a valid shadow */

    ds3di_looks looks[2][2][2]; /* by engine and screen: of this frame so far, and of the last */

    /* The line that is being composed. */
    ds3di_line_source sources[DS3DI_LINE_SOURCES];
    ds3di_bitmap bitmaps[128 + 3];
    size_t bitmap_count;
    uint8_t window[DS3DI_LINE_LENGTH + 16];
    ds3di_effects effects;
    ds3di_line_source *fine[DS3DI_MOST_FINE_LAYERS];
    size_t fine_count;
    uint32_t native_top[DS3DI_LINE_LENGTH], native_under[DS3DI_LINE_LENGTH], native_mixed[DS3DI_LINE_LENGTH];
    uint32_t *top, *under, *mixed, *blended; /* rows of the compositor's width */
};

/* The enlarged column at which a native one starts. */
DS3DI_INLINE size_t ds3di_enlarged_column(const ds3d_compositor *self, size_t x)
{
    return (self->extra_columns + x) * self->scale;
}

DS3DI_INLINE size_t ds3di_shadow_pixels(const ds3d_compositor *self) { return self->width * self->scale_y; }

/* Row `row` of the shadow of the bank row that holds `origin`. */
DS3DI_INLINE uint16_t *ds3di_shadow_row(const ds3d_compositor *self, uint32_t origin, size_t row)
{
    return self->shadows + origin / DS3D_WIDTH * ds3di_shadow_pixels(self) + row * self->width;
}

/* Where that pixel's own shadow starts in the row. */
DS3DI_INLINE uint16_t *ds3di_shadow_block(const ds3d_compositor *self, uint32_t origin, size_t row)
{
    return ds3di_shadow_row(self, origin, row) + ds3di_enlarged_column(self, origin % DS3D_WIDTH);
}

DS3DI_INLINE uint64_t ds3di_four_times(uint16_t halfword) { return halfword * UINT64_C(0x0001000100010001); }

DS3DI_INLINE bool ds3di_all_are(const uint8_t *bytes, size_t count, uint8_t value)
{
    return bytes[0] == value && ds3di_same_bytes(bytes, bytes + 1, count - 1);
}

DS3DI_INLINE bool ds3di_row_is_captured(const ds3d_compositor *self, uint32_t bank_row)
{
    return self->captured_banks >> bank_row / 256 & 1 &&
           !ds3di_all_are(self->captured + (size_t)bank_row * DS3D_WIDTH, DS3D_WIDTH, 0);
}

#endif
