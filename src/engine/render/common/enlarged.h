/* The data of an *enlarged* picture: one with a scale above 1, or with extra columns. The console's edge rules and
 * interpolator do not stretch that far, so it has its own (docs/enlarging.md), all in integers:
 *
 *     polygons -> the mesh -> shapes               once a frame, by ../enlarged
 *     shapes -> edges and their fringes            once a frame, by each back end
 *     edges -> crossings -> segments -> pixels     row by row, by each back end
 *
 * ../scalar/fringes.h states the second line plainly, and ../scalar/segments.h the third. */
#ifndef DS3DI_RENDER_COMMON_ENLARGED_H
#define DS3DI_RENDER_COMMON_ENLARGED_H

#include "../../base/frame.h"
#include "mesh.h"
#include "replacements.h"

enum {
    DS3DI_WIDEST = 512 * DS3D_MAX_SCALE, /* x has nine bits */
    DS3DI_TALLEST = DS3D_HEIGHT * DS3D_MAX_SCALE,
    DS3DI_FINE = 256,     /* *fine* units, in which positions are held: 256ths of an enlarged pixel */
    DS3DI_WHOLE = 1 << 30 /* the 1 of a *fraction*, which says how far along something a point is */
};

/* The first pixel whose centre is at or past a position. A pixel belongs to the polygon that holds its centre, so
 * polygons that share an edge leave no gap and do not overlap. */
DS3DI_INLINE int32_t ds3di_first_pixel(int32_t position) { return ds3di_shr(position + DS3DI_FINE / 2 - 1, 8); }
DS3DI_INLINE int32_t ds3di_pixel_center(int32_t pixel) { return pixel * DS3DI_FINE + DS3DI_FINE / 2; }

/* ---- Shapes ---- */

/* An edge's two words of *traits*, which decide its fringe. Those that differ between a shape's edges are ten bits
 * apart, so that one shift takes them from sets of edges. */
enum { DS3DI_EDGE_REACH, DS3DI_EDGE_LOOK };
enum {
    DS3DI_REACH_OPEN = 1,         /* no polygon shares it */
    DS3DI_REACH_SEALED = 1 << 10, /* it may meet another but for a rounding */
    DS3DI_REACH_GROWN = 1 << 20,
    DS3DI_REACH_SHARE = 1,         /* nine bits from here: how much of the full overhang an open edge has, in 256ths */
    DS3DI_REACH_GROWTH = 11,       /* seven bits from here: how far it grows, in the frame's units */
    DS3DI_REACH_TALL = 1 << 21,    /* it grows sideways */
    DS3DI_REACH_IN_MODEL = 1 << 22 /* its overhang is the same at any slant */
};
enum {
    DS3DI_LOOK_SMOOTHED = 1,
    DS3DI_LOOK_MARKED = 1 << 10,
    DS3DI_LOOK_ANY_MARKED = 2, /* some edge of its shape is */
    DS3DI_LOOK_ON_GRID = 4,
    DS3DI_LOOK_PERSPECTIVE = 8,
    DS3DI_LOOK_RIGHT = 16, /* it is in the right chain */
    DS3DI_LOOK_LAST = 32   /* and ends its chain */
};

/* An orthographic matrix misses whole pixels by less than this, in the frame's units. */
enum { DS3DI_GRID_TOLERANCE = 8 };

/* An edge runs down from vertex a to vertex b. It is three records of four words, for VLOAD_RECORDS. Values follow the
 * edge itself, but the pixels that are drawn reach to its *fringe*: a copy of it, moved outwards by DS3DI_EDGE_SHIFT.
 */
enum { DS3DI_EDGE_PLACE, DS3DI_EDGE_SHADE, DS3DI_EDGE_REST, DS3DI_EDGE_RECORDS };
enum { DS3DI_EDGE_X, DS3DI_EDGE_DX, DS3DI_EDGE_Y, DS3DI_EDGE_HEIGHT }; /* a, and from there to b; at least 1 high */
enum { DS3DI_EDGE_Z, DS3DI_EDGE_DZ, DS3DI_EDGE_W, DS3DI_EDGE_COLORS }; /* the last two are pairs (a's, b's) */
enum {
    DS3DI_EDGE_S, /* such pairs too */
    DS3DI_EDGE_T,
    DS3DI_EDGE_SHIFT, /* the pair (x, y) */

    /* The pixels that have a side, inwards from the fringe, and their coverage in 1024ths. Bits 0-12: how many. Bits
     * 13-23: the step from one to the next. Bits 24-31, signed: an eighth of the coverage on the fringe. With edge
     * marking it is 0 only if no edge of the shape has a side. */
    DS3DI_EDGE_RAMP
};

enum { DS3DI_FULL_RAMP = 127 << 24 }; /* one of full coverage, which has no pixels yet */

/* A dot has four edges where its polygon may have two. Idle lanes read and write a few edges past the last. */
enum { DS3DI_SHAPE_EDGES = DS3DI_MOST_EDGES + 2 * DS3D_MAX_WIDE_POLYGONS + 32 };

/* What is drawn for a polygon. Its edges are consecutive, and each of its two chains runs from the top down. */
typedef struct {
    uint16_t first_edge;
    uint8_t edge_count;
    uint8_t chains[2]; /* where the left and the right one start, from first_edge */
    uint8_t shader;    /* see plan.h */
    bool one_color;
    bool perspective;         /* its corners' w is not DS3DI_FLAT_W */
    bool hollow;              /* a wireframe, which shows only near its edges */
    uint32_t least, greatest; /* pairs (s, t): the texels that it may show, before they wrap */
    int32_t density;          /* with a pack's levels: log2 of the texels in a pixel over w cubed, in 256ths */
} ds3di_shape;

/* ---- Segments ---- */

/* A *segment* is a piece of a row that is short enough for a parabola to stand in for perspective. */
enum { DS3DI_SHORTEST_SEGMENT = 16, DS3DI_LONGEST_SEGMENT = DS3D_WIDTH };

/* The fraction bits that values have while a segment is set up. */
enum {
    DS3DI_Z_BITS = 6,
    DS3DI_CURVE_BITS = 8, /* a depth's curve has this many more than its step */
    DS3DI_W_BITS = 11,
    DS3DI_ST_BITS = 12,    /* below the sixteenths of a texel; a pixel's coordinates have four more */
    DS3DI_COLOR_BASE = 224 /* a six-bit channel c is 256 c + this, as the console's nine bits have it */
};

/* Added to a pixel's coordinates, so that rounding does not decide for one whose centre is on a texel's border. */
enum { DS3DI_TEXEL = 1 << 20, DS3DI_TEXEL_NUDGE = DS3DI_TEXEL / 128 };

/* The w of a shape that is drawn without perspective. With it, the formulas give exactly what they would without w. */
enum { DS3DI_FLAT_W = 0x8000 };

/* Perspective changes a coordinate's step by at most this, which is 512 texels. */
enum { DS3DI_MOST_EXCESS = 1 << 25 };

/* Depth goes in a straight line where a curve would overflow, or its rounding could leave depth's range. */
enum { DS3DI_STEEPEST_CURVE = 1 << 21, DS3DI_CURVE_MARGIN = 1024 };

/* Depths that should be equal can differ by this much. */
enum { DS3DI_DEPTH_NOISE = 4 };

/* What only an enlarged renderer has. */
typedef struct {
    ds3di_shape shapes[DS3D_MAX_WIDE_POLYGONS]; /* by number in the plan */
    ds3d_vertex corners[DS3DI_SHAPE_EDGES];     /* each shape's, in its polygon's order, from its first edge on */
    uint32_t edge_corners[DS3DI_SHAPE_EDGES];   /* the pair (a, b) */
    uint32_t edge_traits[2][DS3DI_SHAPE_EDGES];

    /* What a back end makes of those. */
    uint32_t edges[DS3DI_EDGE_RECORDS][DS3DI_SHAPE_EDGES][4];
    uint32_t downs[DS3DI_SHAPE_EDGES];     /* the y of DS3DI_EDGE_SHIFT */
    uint32_t edge_rows[DS3DI_SHAPE_EDGES]; /* the pair (first, end) of the rows that it and its fringe reach */
    int32_t end_rows[DS3DI_SHAPE_EDGES];   /* where the next edge of its chain takes over */

    ds3di_mesh mesh;
    ds3di_packs packs;
    uint32_t *texel_pairs;                        /* with DS3D_FILTER_TEXTURES: see ../enlarged/images.h */
    uint32_t columns[DS3DI_WIDEST + 16];          /* each pixel's native column, mod 256 */
    uint32_t inverses[DS3DI_LONGEST_SEGMENT + 1]; /* by a segment's length n: 1 / max(n - 1, 1), as a fraction */
    uint32_t edge_count;
} ds3di_enlargement;

static void ds3di_init_enlargement(ds3di_enlargement *enlarged, const ds3d_config *config)
{
    for (uint32_t i = 0; i < DS3DI_WIDEST + 16; i++)
        enlarged->columns[i] = (i / config->scale - config->extra_columns) % 256;
    for (int32_t n = 0; n <= DS3DI_LONGEST_SEGMENT; n++)
        enlarged->inverses[n] = (uint32_t)(DS3DI_WHOLE / ds3di_max(n - 1, 1));
}

#endif
