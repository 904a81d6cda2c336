/* The data of an *enlarged* picture: one with a scale above 1, or with extra columns. The console's edge rules and
 * interpolator do not stretch that far, so ../enlarged has its own (docs/enlarging.md), in plain integer code that
 * every back end shares:
 *
 *     polygon -> fill polygons -> edge walkers, row by row -> segments -> the back end's shading and writing
 *
 * A *segment* is a piece of a row that is short enough for every value in it to be linear. */
#ifndef DS3DI_RENDER_COMMON_ENLARGED_H
#define DS3DI_RENDER_COMMON_ENLARGED_H

#include "../../base/frame.h"
#include "replacements.h"

enum {
    DS3DI_WIDEST = 512 * DS3D_MAX_SCALE, /* x has nine bits */
    DS3DI_TALLEST = DS3D_HEIGHT * DS3D_MAX_SCALE,
    DS3DI_FINE = 256 /* *fine* units, in which positions are held: 256ths of an enlarged pixel */
};

/* The values that are interpolated besides depth. */
enum { DS3DI_RED, DS3DI_GREEN, DS3DI_BLUE, DS3DI_S, DS3DI_T, DS3DI_VALUES };

/* The six-bit colour of those values, without alpha. */
DS3DI_INLINE uint32_t ds3di_values_color(const uint32_t *values)
{
    return values[DS3DI_RED] >> 19 | values[DS3DI_GREEN] >> 19 << 8 | values[DS3DI_BLUE] >> 19 << 16;
}

/* A vertex, or a point between vertices. */
typedef struct {
    int32_t at[2]; /* x and y, in fine units */
    int32_t w;     /* with 8 fraction bits, and never 0 */
    int32_t z;
    int32_t value[DS3DI_VALUES]; /* nine-bit colours and coordinates in sixteenths of a texel, with 16 fraction bits */
} ds3di_point;

/* A polygon's *style* says which rule draws it. */
enum {
    DS3DI_STYLE_SMOOTH,
    DS3DI_STYLE_SPRITE, /* it stands on whole native pixels, and each of them has one colour */
    DS3DI_STYLE_LINE,   /* it has no area, and is drawn one native pixel thick */
    DS3DI_STYLE_WIREFRAME
};

/* Follows one chain of a fill polygon downwards, and describes the edge that it has reached. */
typedef struct {
    uint32_t a, b;                  /* indices of its points; a is the higher */
    int32_t top, bottom;            /* their y */
    int64_t x_slope, z_slope;       /* for each fine unit of y, with 24 fraction bits */
    int32_t breadth;                /* how far x moves in one row, in fine units, but at least a pixel */
    int32_t inverse_breadth;        /* 2^26 / breadth */
    int32_t first_pixel, end_pixel; /* the columns that it passes through */
} ds3di_edge_walker;

/* An outline to fill: a polygon itself, or the thin quad that draws a line or one edge of a wireframe. */
typedef struct {
    ds3di_point points[DS3DI_MAX_POLYGON_VERTICES];
    uint32_t count;
    ds3di_edge_walker walkers[2];
    int32_t top, bottom; /* in fine units */
    bool colors_vary, textured;
    bool is_line;       /* it is such a thin quad */
    bool smooths_edges; /* for anti-aliasing, it draws every pixel that an edge touches, with a coverage */
    bool is_sprite;     /* it takes its values from the fields below, and not from its points */
    int32_t sprite_origin[2], sprite_size[2];  /* x and y, in native pixels */
    int32_t sprite_values[2][2][DS3DI_VALUES]; /* at the box's corners, by row and column, with no fraction bits */
} ds3di_fill_polygon;

enum { DS3DI_SHORTEST_SEGMENT = 16, DS3DI_LONGEST_SEGMENT = DS3D_WIDTH };

/* Pixel i of a segment has the values start + step * xs[first_x + i], and the depth z + (z_step * i >> 16). */
typedef struct {
    int64_t z_step;
    int32_t z;
    int32_t x, count;                                 /* its first column, and its length */
    uint32_t first_x;                                 /* an index into ds3di_enlargement.xs */
    uint32_t start[DS3DI_VALUES], step[DS3DI_VALUES]; /* in the units of a point's values */
    int32_t opening_end, closing_first;               /* its parts, as in a native span */
    int32_t ramp[2], ramp_step[2]; /* the coverage of the opening and the closing part, with 5 fraction bits */
    bool has_side;                 /* the middle is near enough to the outline for edge marking */
} ds3di_segment;

enum { DS3DI_MOST_SEGMENTS = (int)DS3DI_WIDEST / DS3DI_SHORTEST_SEGMENT + 3 };

enum { DS3DI_SPRITE_VERTICES = 16384, DS3DI_SPRITE_XS = DS3DI_LONGEST_SEGMENT + 16 };

/* What only an enlarged renderer has. */
typedef struct {
    uint32_t xs[(int)DS3DI_SPRITE_XS + DS3DI_WIDEST + 16]; /* multipliers: i, and from DS3DI_SPRITE_XS on i / scale */
    uint32_t columns[DS3DI_WIDEST + 16];                   /* each pixel's native column, mod 256 */
    uint32_t reciprocals[DS3DI_LONGEST_SEGMENT + 1];       /* 2^24 / n */
    uint32_t positions[DS3D_MAX_VERTICES]; /* each vertex's x + 65536 y, in the frame's units, after snapping */
    uint32_t sprite_vertices[DS3DI_SPRITE_VERTICES]; /* a hash set of the sprites' positions before snapping */
    uint8_t styles[DS3D_MAX_POLYGONS];               /* by index in the frame */
    ds3di_packs packs;
} ds3di_enlargement;

static void ds3di_init_enlargement(ds3di_enlargement *enlarged, const ds3d_config *config)
{
    for (uint32_t i = 0; i < DS3DI_SPRITE_XS; i++)
        enlarged->xs[i] = i;
    for (uint32_t i = 0; i < DS3DI_WIDEST + 16; i++) {
        enlarged->xs[DS3DI_SPRITE_XS + i] = i / config->scale;
        enlarged->columns[i] = (i / config->scale - config->extra_columns) % 256;
    }
    for (uint32_t n = 1; n <= DS3DI_LONGEST_SEGMENT; n++)
        enlarged->reciprocals[n] = (1U << 24) / n;
}

#endif
