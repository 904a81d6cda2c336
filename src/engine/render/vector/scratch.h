/* The vector renderer's data. docs/architecture.md describes the stages that pass it along. */

/* A band draws strips of rows into a ring that is small enough to stay in the processor's cache. */
enum { DS3DI_RING_ROWS = 32 };

/* ---- Stored pixels: a word in each of three planes, for each of the two layers ---- */

/* The depth word is depth * 128 + the bits below. Comparing whole words settles ties as the hardware does: a new pixel
 * is tested with its low six bits set, and with DS3DI_DEPTH_BACK if it faces back. */
enum {
    DS3DI_DEPTH_SHIFT = 7,
    DS3DI_DEPTH_BACK = 64,
    DS3DI_DEPTH_EDGE = 32,
    DS3DI_DEPTH_DETAIL = 31, /* an edge pixel's coverage with anti-aliasing, and its side without */

    /* Chosen so that a closing part's side is 31 minus an opening part's, as its coverage is. */
    DS3DI_DETAIL_LEFT = 0,
    DS3DI_DETAIL_TOP = 1,
    DS3DI_DETAIL_BOTTOM = 30,
    DS3DI_DETAIL_RIGHT = 31
};

/* What makes edge pixels of the pair (opening, closing) of details. */
#define DS3DI_PART_FLIPS 0x003F0020U

/* The colour word is the output pixel, with the opaque ID and the fog bit in its spare bits. */
#define DS3DI_COLOR_ID 0xE00040C0U
#define DS3DI_COLOR_FOG 0x00008000U

/* The ID's top three bits, which choose the edge colour, are the word's top three. */
DS3DI_INLINE uint32_t ds3di_stamp(uint32_t id, bool fog)
{
    return id >> 3 << 29 | (id & 4) << 12 | (id & 3) << 6 | (fog ? DS3DI_COLOR_FOG : 0);
}

DS3DI_INLINE uint32_t ds3di_stamped_id(uint32_t word) { return word >> 29 << 3 | (word >> 12 & 4) | (word >> 6 & 3); }

/* The ID word is the translucent ID + 64 * the strip's serial number. Any other serial number means none, so the
 * plane is never cleared, and opaque pixels can ignore it until the strip's first merge. */
typedef struct {
    uint32_t *depth, *color, *id;
} ds3di_layer;

/* Columns on either side of a row: a vector may overrun into them, and edge marking finds the screen's border there. */
enum { DS3DI_MARGIN = 8 };

/* The finishing passes take up to 32 pixels at a time. */
DS3DI_INLINE size_t ds3di_padded_width(size_t width) { return (width + 31) / 32 * 32; }

enum { DS3DI_STENCIL_UPPER = 1, DS3DI_STENCIL_LOWER = 2 };

/* ---- How a polygon is drawn ---- */

/* A material's shader. A span adds what it knows of its own interpolation. */
enum {
    DS3DI_TEXTURED = 1, /* the colour modulates a cached texel */
    DS3DI_TOON = 2,     /* the colour comes from the toon table */
    DS3DI_GENERAL = 4,  /* decals, highlights, uncached textures: the two bits above say nothing */
    DS3DI_MATERIAL_SHADER = 7,
    DS3DI_FLAT = 8,   /* the span has one vertex colour */
    DS3DI_LEVEL = 16, /* it has one w, so f needs no division */
    DS3DI_SLOW = 32,  /* it needs the slower interpolator, which suits any span */
    DS3DI_WHITE = 64  /* its one colour is opaque white, so modulation leaves the texel as it is */
};

enum {
    DS3DI_WRITER_OPAQUE,      /* every alpha is 0 or 31 */
    DS3DI_WRITER_TRANSLUCENT, /* no alpha is 31 */
    DS3DI_WRITER_MIXED,       /* any alpha */
    DS3DI_WRITER_SPECIAL,     /* shadows, and the "equal" depth test */
    DS3DI_WRITER_MASK
};

enum {
    DS3DI_TRAIT_SHADER = 7,
    DS3DI_TRAIT_ALL_EDGES = 8,
    DS3DI_TRAIT_WIREFRAME = 16,
    DS3DI_TRAIT_CLOSING = 32, /* a wireframe is listed twice: for its closing parts, and for the rest */
    DS3DI_TRAIT_BACK = DS3DI_DEPTH_BACK,
    DS3DI_TRAIT_TEXTURED = 128,
    DS3DI_TRAIT_VARYING = 256,   /* more than depth in Z mode has to be interpolated */
    DS3DI_TRAIT_ALPHA_SHIFT = 11 /* five bits: the polygon's alpha, 31 for a wireframe */
};

/* ---- Rows and spans ---- */

enum {
    DS3DI_BATCH_ROWS = 200,
    DS3DI_BATCH_ROOM = DS3DI_BATCH_ROWS + 64 /* listing a polygon writes a strip's worth of rows past its end */
};

/* The rows of several polygons, one after another. An edge is its two vertex numbers, a + 16 b. */
typedef struct {
    uint8_t edges[2][DS3DI_BATCH_ROOM]; /* of the left and the right chain */
    uint8_t y[DS3DI_BATCH_ROOM];
    uint8_t polygon[DS3DI_BATCH_ROOM];    /* counted within the batch */
    uint32_t shapes[DS3DI_BATCH_ROWS][4]; /* copies of the polygons' ds3di_shape */
    uint32_t count, polygon_count;
    uint32_t traits; /* those that any of the polygons has */
} ds3di_rows;

/* The same rows, with what each needs of its polygon. */
typedef struct {
    uint32_t vertices[2][2][DS3DI_BATCH_ROWS]; /* byte offsets of a and b, for each chain */
    uint32_t y[DS3DI_BATCH_ROWS];
    uint32_t top_bottom[DS3DI_BATCH_ROWS], material_traits[DS3DI_BATCH_ROWS], stamp[DS3DI_BATCH_ROWS];
} ds3di_row_lanes;

enum { DS3DI_VERTEX_XY, DS3DI_VERTEX_DEPTH, DS3DI_VERTEX_W_COLOR, DS3DI_VERTEX_S_T }; /* a ds3d_vertex as words */

/* The values at both ends of each row's edge, for one chain at a time, and the row's place i of h between them. */
typedef struct {
    uint32_t i[DS3DI_BATCH_ROWS], h[DS3DI_BATCH_ROWS], inverse_h[DS3DI_BATCH_ROWS]; /* the last is a float */
    uint32_t w0[DS3DI_BATCH_ROWS], w1[DS3DI_BATCH_ROWS], z0[DS3DI_BATCH_ROWS], z1[DS3DI_BATCH_ROWS];
    uint32_t colors[DS3DI_BATCH_ROWS], s[DS3DI_BATCH_ROWS], t[DS3DI_BATCH_ROWS]; /* pairs (a's, b's) */
} ds3di_edge_ends;

/* Where one chain crosses each row of a batch. */
typedef struct {
    uint32_t x[DS3DI_BATCH_ROWS];        /* the run's outermost pixel, on this chain's side */
    uint32_t run[DS3DI_BATCH_ROWS];      /* its length less one */
    uint32_t vertical[DS3DI_BATCH_ROWS]; /* a mask */
    uint32_t ramp[DS3DI_BATCH_ROWS];     /* the pair (start, step) of an opening part's detail, in 32nds */
    uint32_t a[DS3DI_BATCH_ROWS], b[DS3DI_BATCH_ROWS]; /* the vertices' whole positions */
    uint32_t w[DS3DI_BATCH_ROWS], z[DS3DI_BATCH_ROWS];
    uint32_t rb[DS3DI_BATCH_ROWS], g[DS3DI_BATCH_ROWS], st[DS3DI_BATCH_ROWS];
} ds3di_crossings;

enum { DS3DI_RB, DS3DI_GA, DS3DI_ST }; /* attributes, as pairs: (red, blue), (green, alpha) and (s, t) */

/* All that the pixel stages need of each row's span. Positions count from its first pixel, drawn or not. */
typedef struct {
    uint32_t first[DS3DI_BATCH_ROWS], count[DS3DI_BATCH_ROWS];           /* the drawn positions */
    uint32_t inner_first[DS3DI_BATCH_ROWS], inner_end[DS3DI_BATCH_ROWS]; /* whole vectors of them with no side */
    uint32_t pixel[DS3DI_BATCH_ROWS]; /* where the first drawn one lies in the planes */
    uint32_t material[DS3DI_BATCH_ROWS], shader[DS3DI_BATCH_ROWS];
    uint32_t place[DS3DI_BATCH_ROWS]; /* where the first drawn position lies in the shaded pixels */

    /* f = i * dividend / (divisor + i * divisor_step), or on a level span i * level_step / 65536 */
    uint32_t level_step[DS3DI_BATCH_ROWS];
    uint32_t dividend[DS3DI_BATCH_ROWS], float_dividend[DS3DI_BATCH_ROWS];
    uint32_t divisor[DS3DI_BATCH_ROWS], divisor_step[DS3DI_BATCH_ROWS];

    uint32_t start[3][DS3DI_BATCH_ROWS], step[3][DS3DI_BATCH_ROWS];
    uint32_t fraction[3][DS3DI_BATCH_ROWS];   /* the slower interpolator's steps have 16 more bits */
    uint32_t linear_length[DS3DI_BATCH_ROWS]; /* n if the span is linear, otherwise 0 */

    /* depth word = base + whole * x + (fraction * x >> 16 << 7), with x = f in W mode and i in Z mode (14.3) */
    uint32_t z_base[DS3DI_BATCH_ROWS], z_whole[DS3DI_BATCH_ROWS], z_fraction[DS3DI_BATCH_ROWS];

    /* Pairs (opening part, closing part). */
    uint32_t bounds[DS3DI_BATCH_ROWS], ramps[DS3DI_BATCH_ROWS], ramp_steps[DS3DI_BATCH_ROWS];
    uint32_t flips[DS3DI_BATCH_ROWS]; /* what turns a ramp's value, and the middle's bits, into the part's bits */
} ds3di_spans;

/* Spans are shaded until they fill this many pixels, and then written. */
enum { DS3DI_RUN_PIXELS = 512, DS3DI_RUN_ROOM = DS3DI_RUN_PIXELS + DS3D_WIDTH + 32 };

/* The three stretches of a run's pixels. Those of the first two hold a texel's number until it is fetched. */
enum { DS3DI_TINTED = 0, DS3DI_UNTINTED = DS3DI_RUN_ROOM, DS3DI_FINISHED = 2 * DS3DI_RUN_ROOM };

typedef struct {
    uint32_t color[3 * DS3DI_RUN_ROOM], factor[3 * DS3DI_RUN_ROOM];
    uint32_t rb[DS3DI_RUN_ROOM], ga[DS3DI_RUN_ROOM]; /* the tint */
} ds3di_shaded;

/* Where each stretch has got to. */
typedef struct {
    size_t tinted, untinted, finished;
} ds3di_run;

DS3DI_INLINE ds3di_run ds3di_empty_run(void)
{
    const ds3di_run run = {DS3DI_TINTED, DS3DI_UNTINTED, DS3DI_FINISHED};
    return run;
}

DS3DI_INLINE bool ds3di_run_is_full(const ds3di_run *run)
{
    return run->tinted + run->untinted + run->finished >= (size_t)DS3DI_UNTINTED + DS3DI_FINISHED + DS3DI_RUN_PIXELS;
}

/* The first members are arrays of whole vectors, so that they can be read as aligned. */
typedef struct {
    ds3di_spans spans;
    ds3di_crossings crossings[2];
    ds3di_edge_ends ends;
    ds3di_row_lanes lanes;
    ds3di_shaded shaded;
    ds3di_rows rows;
    ds3di_run run; /* of an enlarged picture, which is shaded segment by segment */
    ds3di_layer upper, lower;
    uint32_t *stencil;
    uint32_t stride;                      /* words from one row of a plane to the next */
    uint32_t serial;                      /* of the present strip, times 64 */
    uint32_t row_serial[DS3DI_RING_ROWS]; /* of the strip that drew each row of the ring */
    uint32_t writer;                      /* of the batch */
    bool merged;                          /* the strip may hold translucent IDs */
} ds3di_vector_band;

enum { DS3DI_RAMP_LENGTH = DS3D_WIDTH + 16 };

/* Look-up tables. The ramps never change; the others follow the frame's registers. */
typedef struct {
    uint32_t ramps[DS3DI_RAMP_LENGTH]; /* 0, 1, 2 ... */
    float float_ramp[DS3DI_RAMP_LENGTH];
    uint32_t signed_ramp[DS3DI_RAMP_LENGTH]; /* pairs (i, -i) */
    uint32_t drawn[DS3D_WIDTH + 16];         /* 256 lanes that are set, and then lanes that are clear */
    uint32_t opacity[DS3D_WIDTH + 16];       /* likewise: what an opaque colour exceeds, and then what none does */
    uint8_t ascending[12][20], descending[12][20]; /* the edges round a polygon of each size, from vertex 0 on */
    uint32_t toon[32], toon_colors[64];
    uint8_t edge_colors[2][16]; /* their low halves, and their high halves */
    uint8_t fog[32];
    uint8_t unused[32]; /* to a multiple of 64 bytes */
} ds3di_vector_tables;

static void ds3di_fill_ramps(ds3di_vector_tables *tables)
{
    for (uint32_t i = 0; i < DS3DI_RAMP_LENGTH; i++) {
        tables->ramps[i] = i;
        tables->float_ramp[i] = (float)i;
        tables->signed_ramp[i] = i | (0 - i) << 16;
        tables->drawn[i] = i < DS3D_WIDTH ? UINT32_MAX : 0;
        tables->opacity[i] = i < DS3D_WIDTH ? DS3DI_ALPHA - 1 : INT32_MAX;
    }
    for (uint32_t count = 2; count <= 10; count++) {
        for (uint32_t k = 0; k < 20; k++) {
            tables->ascending[count][k] = (uint8_t)(k % count + 16 * ((k + 1) % count));
            tables->descending[count][k] = (uint8_t)((20 * count - k) % count + 16 * ((20 * count - k - 1) % count));
        }
    }
}

DS3DI_INLINE size_t ds3di_ring_offset(const ds3di_vector_band *band, uint32_t ring_row)
{
    return (size_t)ring_row * band->stride + DS3DI_MARGIN;
}

/* Serial numbers start again long before they could wrap, and only while the ring holds nothing of use. */
static void ds3di_restart_vector_band(ds3di_vector_band *band)
{
    if (band->serial != 0 && band->serial < 0x80000000U)
        return;
    memset(band->upper.id, 0, sizeof(uint32_t) * DS3DI_RING_ROWS * band->stride);
    memset(band->lower.id, 0, sizeof(uint32_t) * DS3DI_RING_ROWS * band->stride);
    band->serial = 64;
}
