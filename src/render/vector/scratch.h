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
    DS3DI_DEPTH_DETAIL = 31 /* an edge pixel's coverage with anti-aliasing, and its side without */
};

/* Chosen so that a closing part's side is 31 minus an opening part's, as its coverage is. */
enum { DS3DI_DETAIL_LEFT = 0, DS3DI_DETAIL_TOP = 1, DS3DI_DETAIL_BOTTOM = 30, DS3DI_DETAIL_RIGHT = 31 };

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

enum { DS3DI_STENCIL_UPPER = 1, DS3DI_STENCIL_LOWER = 2 };

/* ---- How a polygon is drawn ---- */

enum {
    DS3DI_SHADER_PLAIN,    /* the vertex colour */
    DS3DI_SHADER_MODULATE, /* times a cached texel */
    DS3DI_SHADER_GENERAL,  /* anything else */
    DS3DI_SHADERS
};

/* A span's class is its shader, plus DS3DI_SHADERS if it needs the slower interpolator that suits any span. */
enum { DS3DI_CLASSES = 2 * DS3DI_SHADERS };

enum {
    DS3DI_WRITER_OPAQUE,  /* every alpha is 0 or 31 */
    DS3DI_WRITER_MIXED,   /* any alpha */
    DS3DI_WRITER_SPECIAL, /* shadows, and the "equal" depth test */
    DS3DI_WRITER_MASK
};

enum {
    DS3DI_TRAIT_SHADER = 3,
    DS3DI_TRAIT_ALL_EDGES = 4,
    DS3DI_TRAIT_WIREFRAME = 8,
    DS3DI_TRAIT_BACK = DS3DI_DEPTH_BACK,
    DS3DI_TRAIT_ALPHA_SHIFT = 11 /* five bits: the polygon's alpha, 31 for a wireframe */
};

/* ---- Rows, spans and chunks ---- */

enum {
    DS3DI_BATCH_ROWS = 128,
    DS3DI_BATCH_ROOM = DS3DI_BATCH_ROWS + 48, /* listing a polygon writes up to 32 rows past the batch's end */
    DS3DI_LONG_CHUNK = 16                     /* pixels; a short chunk is one vector */
};

/* The rows of several polygons, one after another. An edge is its two vertex numbers, a + 16 b. */
typedef struct {
    uint8_t edges[2][DS3DI_BATCH_ROOM]; /* of the left and the right chain */
    uint8_t y[DS3DI_BATCH_ROOM];
    uint8_t polygon[DS3DI_BATCH_ROOM];    /* counted within the batch */
    uint32_t shapes[DS3DI_BATCH_ROWS][4]; /* copies of the polygons' ds3di_shape */
    uint32_t count, polygon_count;
    uint32_t unused[2];
} ds3di_rows;

/* The same rows, with what each needs of its polygon. */
typedef struct {
    uint32_t vertices[2][2][DS3DI_BATCH_ROWS]; /* byte offsets of a and b, for each chain */
    uint32_t y[DS3DI_BATCH_ROWS], polygon[DS3DI_BATCH_ROWS];
    uint32_t top_bottom[DS3DI_BATCH_ROWS], material_traits[DS3DI_BATCH_ROWS], stamp[DS3DI_BATCH_ROWS];
} ds3di_row_lanes;

enum { DS3DI_VERTEX_XY, DS3DI_VERTEX_DEPTH, DS3DI_VERTEX_W_COLOR, DS3DI_VERTEX_S_T }; /* a ds3d_vertex as words */

/* Where one chain crosses each row of a batch. */
typedef struct {
    uint32_t x[DS3DI_BATCH_ROWS];    /* the run's outermost pixel, on this chain's side */
    uint32_t run[DS3DI_BATCH_ROWS];  /* its length less one, and DS3DI_RUN_ bits */
    uint32_t ramp[DS3DI_BATCH_ROWS]; /* the pair (start, step) of an opening part's detail, in 32nds */
    uint32_t a[DS3DI_BATCH_ROWS], b[DS3DI_BATCH_ROWS]; /* the vertices' whole positions */
    uint32_t w[DS3DI_BATCH_ROWS], z[DS3DI_BATCH_ROWS];
    uint32_t rb[DS3DI_BATCH_ROWS], g[DS3DI_BATCH_ROWS], st[DS3DI_BATCH_ROWS];
} ds3di_crossings;

#define DS3DI_RUN_LENGTH 0xFFFFU
#define DS3DI_RUN_VERTICAL 0x20000000U
#define DS3DI_RUN_LEFTWARD 0x40000000U
#define DS3DI_RUN_SHALLOW 0x80000000U

/* Indices into the quads of ds3di_span. */
enum { DS3DI_Z_BASE, DS3DI_Z_WHOLE, DS3DI_Z_FRACTION, DS3DI_Z_ORIGIN };
enum { DS3DI_F_DIVIDEND, DS3DI_F_DIVIDEND_FLOAT, DS3DI_F_DIVISOR, DS3DI_F_DIVISOR_STEP };
enum { DS3DI_RB, DS3DI_GA, DS3DI_ST, DS3DI_STAMP, DS3DI_END = 3, DS3DI_LINEAR_LENGTH = 3 };
enum { DS3DI_PART_BOUNDS, DS3DI_PART_RAMPS, DS3DI_PART_STEPS, DS3DI_PART_MIDDLE };

/* All that the pixel stages need of a span, as quads of words that they broadcast. */
typedef struct {
    uint32_t depth[4];
    uint32_t factor[4];
    uint32_t start[4];    /* pairs (red, blue), (green, alpha) and (s, t); then the stamp */
    uint32_t step[4];     /* theirs; then the end of the drawn pixels */
    uint32_t fraction[4]; /* the steps' low halves, for the slower interpolator; then n if the span is linear */
    uint32_t parts[4];    /* pairs (opening, closing); then the middle's low depth bits */
    uint32_t pixel;       /* where the span's position 0 lies in the planes */
    uint32_t material;
    uint32_t span_class;
    uint32_t polygon; /* counted within the batch */
} ds3di_span;

/* Which pixels of each span are drawn: [first, gap) and [resume, end) in short chunks, the rest in long ones. */
typedef struct {
    uint32_t first[DS3DI_BATCH_ROWS], gap[DS3DI_BATCH_ROWS];
    uint32_t resume[DS3DI_BATCH_ROWS], end[DS3DI_BATCH_ROWS];
} ds3di_extents;

/* A queue is run when it holds this much, and the span that fills it can add 256 pixels more. */
enum {
    DS3DI_QUEUE_PIXELS = 768,
    DS3DI_QUEUE_ROOM = DS3DI_QUEUE_PIXELS + 256 + 32,
    DS3DI_QUEUE_CHUNKS = DS3DI_QUEUE_ROOM / 4 + 16
};

typedef struct {
    uint16_t position; /* of its first pixel within the span */
    uint16_t span;     /* a byte offset into the batch's spans */
} ds3di_chunk;

/* Chunks of one length, in drawing order. Chunk k keeps its pixels' values from k * length on. */
typedef struct {
    uint32_t depth[DS3DI_QUEUE_ROOM];  /* as tested; INT32_MAX for a pixel that is not drawn */
    uint32_t factor[DS3DI_QUEUE_ROOM]; /* what the attributes' steps are multiplied by */
    uint32_t color[DS3DI_QUEUE_ROOM];  /* first the texel's number, then the shaded colour */
    ds3di_chunk chunks[DS3DI_QUEUE_CHUNKS];
    uint16_t by_class[DS3DI_CLASSES][DS3DI_QUEUE_CHUNKS];
    uint32_t class_count[DS3DI_CLASSES];
    uint32_t count;
    uint32_t unused;
} ds3di_chunk_queue;

enum { DS3DI_SHORT, DS3DI_LONG };

typedef struct {
    ds3di_span spans[2 * DS3DI_BATCH_ROWS + 1]; /* the rows', one that ends the queues, and wireframes' twins */
    ds3di_crossings crossings[2];
    ds3di_row_lanes lanes;
    ds3di_extents extents;
    ds3di_chunk_queue queues[2];
    ds3di_rows rows;
    ds3di_layer upper, lower;
    uint32_t *stencil;
    uint32_t stride;                      /* words from one row of a plane to the next */
    uint32_t serial;                      /* of the present strip, times 64 */
    uint32_t row_serial[DS3DI_RING_ROWS]; /* of the strip that drew each row of the ring */
    uint32_t writer;                      /* of the batch */
    bool merged;                          /* the strip may hold translucent IDs */
} ds3di_vector_band;

/* Look-up tables. The ramps never change; the others follow the frame's registers. */
typedef struct {
    uint32_t ramp[DS3D_WIDTH + 16]; /* 0, 1, 2, ... */
    float float_ramp[DS3D_WIDTH + 16];
    uint32_t toon[32];
    uint32_t edge_colors[8];
    uint8_t fog[32];
} ds3di_vector_tables;

DS3DI_INLINE ds3di_span *ds3di_span_of(ds3di_vector_band *band, ds3di_chunk chunk)
{
    return (ds3di_span *)(void *)((char *)band->spans + chunk.span);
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
