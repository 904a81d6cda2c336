/* An enlarged picture has a scale above 1, or extra columns. The console's edge rules and interpolator do not stretch
 * that far, so it has its own (docs/enlarging.md). They are plain integer code that every back end shares: it cuts
 * each row of a polygon into segments, within which every value is linear. Shading and all that follows are the same
 * as for the native picture. */

enum {
    DS3DI_WIDEST = 512 * DS3D_MAX_SCALE, /* x has nine bits */
    DS3DI_TALLEST = DS3D_HEIGHT * DS3D_MAX_SCALE,
    DS3DI_FINE = 256 /* positions are in 256ths of an enlarged pixel */
};

enum { DS3DI_RED, DS3DI_GREEN, DS3DI_BLUE, DS3DI_S, DS3DI_T, DS3DI_VALUES };

DS3DI_INLINE uint32_t ds3di_values_color(const uint32_t *values)
{
    return values[DS3DI_RED] >> 19 | values[DS3DI_GREEN] >> 19 << 8 | values[DS3DI_BLUE] >> 19 << 16;
}

/* A vertex, or a point between vertices. */
typedef struct {
    int32_t at[2]; /* x and y */
    int32_t w;     /* with 8 more bits, and never 0 */
    int32_t z;
    int32_t value[DS3DI_VALUES]; /* 9-bit colours and coordinates in sixteenths, with 16 more bits */
} ds3di_point;

enum {
    DS3DI_STYLE_SMOOTH,
    DS3DI_STYLE_ART, /* 2D art: it stands on whole native pixels, and each of them has one colour */
    DS3DI_STYLE_LINE,
    DS3DI_STYLE_WIREFRAME
};

/* The edge that one chain of an outline has reached. Slopes are per fine row, with 24 fraction bits. */
typedef struct {
    uint32_t a, b; /* corners; a is the higher */
    int32_t top, bottom;
    int64_t x_slope, z_slope;
    int32_t breadth;                /* how far it moves in one row, but at least a pixel */
    int32_t inverse_breadth;        /* 2^26 / breadth */
    int32_t first_pixel, end_pixel; /* the columns that it passes through */
} ds3di_side;

/* An outline to fill: a polygon itself, or the stroke that draws a line or one side of a wireframe. */
typedef struct {
    ds3di_point corners[10];
    uint32_t count;
    ds3di_side sides[2];
    int32_t top, bottom;
    bool colors_vary, textured;
    bool stroke;
    bool smooths_edges; /* it draws every pixel that an edge touches, with a coverage */
    bool art;
    int32_t art_origin[2], art_size[2];     /* in native pixels */
    int32_t art_values[2][2][DS3DI_VALUES]; /* at the box's corners, by row and column, with no extra bits */
} ds3di_facet;

enum { DS3DI_SHORTEST_SEGMENT = 16, DS3DI_LONGEST_SEGMENT = DS3D_WIDTH };

/* Pixel i has the values start + step * xs[first_x + i], and the depth z + (z_step * i >> 16). */
typedef struct {
    int64_t z_step;
    int32_t z;
    int32_t x, count;
    uint32_t first_x;
    uint32_t start[DS3DI_VALUES], step[DS3DI_VALUES];
    int32_t opening_end, closing_first;
    int32_t ramp[2], ramp_step[2]; /* the coverage of those two parts, as in a native span */
    bool sided;                    /* the middle is near enough to the outline for edge marking */
} ds3di_segment;

enum { DS3DI_MOST_SEGMENTS = (int)DS3DI_WIDEST / DS3DI_SHORTEST_SEGMENT + 3 };

enum { DS3DI_ANCHORS = 16384, DS3DI_ART_XS = DS3DI_LONGEST_SEGMENT + 16 };

typedef struct {
    uint32_t xs[(int)DS3DI_ART_XS + DS3DI_WIDEST + 16]; /* i, and from DS3DI_ART_XS on i / scale */
    uint32_t columns[DS3DI_WIDEST + 16];                /* each pixel's native column, mod 256 */
    uint32_t reciprocals[DS3DI_LONGEST_SEGMENT + 1];    /* 2^24 / n */
    uint32_t positions[DS3D_MAX_VERTICES];              /* x + 65536 y, after snapping */
    uint32_t anchors[DS3DI_ANCHORS];                    /* a hash set of the positions of 2D art's vertices */
    uint8_t styles[DS3D_MAX_POLYGONS];                  /* by the frame's index */
    ds3d_texture_pack pack;
    ds3d_picture entry_pictures[DS3DI_CACHE_ENTRIES];
    ds3d_picture material_pictures[DS3D_MAX_POLYGONS];
} ds3di_enlargement;

static void ds3di_init_enlargement(ds3di_enlargement *enlarged, const ds3d_config *config)
{
    for (uint32_t i = 0; i < DS3DI_ART_XS; i++)
        enlarged->xs[i] = i;
    for (uint32_t i = 0; i < DS3DI_WIDEST + 16; i++) {
        enlarged->xs[DS3DI_ART_XS + i] = i / config->scale;
        enlarged->columns[i] = (i / config->scale - config->extra_columns) % 256;
    }
    for (uint32_t n = 1; n <= DS3DI_LONGEST_SEGMENT; n++)
        enlarged->reciprocals[n] = (1U << 24) / n;
}
