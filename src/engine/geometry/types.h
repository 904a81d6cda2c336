/* The geometry engine's state, unit by unit. Fields marked "derived" follow from the others, and are not saved. */

enum { DS3DI_ONE = 4096 }; /* in matrices and coordinates */

/* ---- Matrices ---- */

typedef struct {
    int32_t at[16]; /* row by row */
} ds3di_matrix;

enum { DS3DI_MTX_PROJECTION, DS3DI_MTX_POSITION, DS3DI_MTX_VECTOR, DS3DI_MTX_TEXTURE }; /* also the matrix modes */

typedef struct {
    ds3di_matrix current[4];
    ds3di_matrix clip; /* derived, and out of date while `clip_stale` */
    ds3di_matrix projection_slot, texture_slot;
    ds3di_matrix position_slots[32][2]; /* position and vector */
    uint32_t mode;
    uint32_t projection_pointer, texture_pointer, position_pointer;
    bool stack_error;
    bool clip_stale;
    bool moves_texcoords; /* derived: the texture matrix is not the identity to TEXCOORD */
} ds3di_matrices;

/* ---- Lighting ---- */

typedef struct {
    int32_t direction[4][4]; /* of each light: x, y, z and a spare */
    int32_t specular_factor[4];
    uint32_t color[4];

    /* Derived by the vector back ends, and out of date while `weights_stale`. By light, then by channel. */
    int32_t diffuse_weight[4][4], specular_weight[4][4];
    int32_t base[4]; /* emission and ambient light, a lane for each channel */

    uint32_t diffuse, ambient, specular, emission;
    uint32_t enabled; /* derived: the lights that the active attributes switch on */
    bool uses_shininess;
    bool weights_stale;

    uint8_t shininess[128];
} ds3di_lighting;

/* ---- Vertices and polygons ---- */

/* A vertex's `outside` has a byte of ones for each of these that it lies beyond. The planes are in clipping order. */
enum {
    DS3DI_PLANE_FAR,
    DS3DI_PLANE_NEAR,
    DS3DI_PLANE_TOP,
    DS3DI_PLANE_BOTTOM,
    DS3DI_PLANE_RIGHT,
    DS3DI_PLANE_LEFT,
    DS3DI_PLANES,
    DS3DI_W_TOO_LARGE = DS3DI_PLANES, /* cutting w to 24 bits changes it */
    DS3DI_W_TOO_SMALL                 /* w < 1 */
};

#define DS3DI_PLANE_MASKS (((uint64_t)1 << 8 * DS3DI_PLANES) - 1)

enum { DS3DI_MAX_W = 0xFFFFFF, DS3DI_PADDED_CORNERS = DS3DI_MAX_POLYGON_VERTICES + 3 };

/* With this bit, a colour is NORMAL's parameter: the lighting has not been worked out yet (lighting.h). */
#define DS3DI_UNLIT 0x80000000U

/* Three signed 16-bit coordinates, packed as VTX_16 gives them. */
typedef struct {
    uint32_t xy, z;
} ds3di_position;

typedef struct {
    int32_t clip[4];
    uint64_t outside;  /* derived */
    uint32_t texcoord; /* s in the low half, t in the high one */
    ds3di_position position;
    uint32_t color;
} ds3di_corner;

enum { DS3DI_TRIANGLES, DS3DI_QUADS, DS3DI_TRIANGLE_STRIP, DS3DI_QUAD_STRIP };

typedef struct {
    uint16_t x, y; /* as in ds3d_vertex */
} ds3di_screen_point;

typedef struct {
    ds3di_corner recent[4]; /* a ring of the last vertices */
    uint32_t submitted;     /* its low two bits are the next place in the ring */
    uint32_t missing;       /* vertices until a polygon is complete */
    uint32_t primitive;
    bool odd;    /* the next polygon is an odd one of a triangle strip */
    bool linked; /* it shares its first two vertices, which were stored at `link` */
    ds3di_screen_point link[2];
} ds3di_assembly;

typedef struct {
    uint32_t left, top, width, height;

    /* Derived, with sub-pixel bits and four times over, for the vector back ends. */
    int32_t half_sizes[2][4];
    uint32_t origins[4]; /* left in the low half, top in the high one */
} ds3di_viewport;

/* How a polygon's vertices get their W and depth. */
typedef struct {
    int w_bits; /* the least multiple of 4 that holds every w */
    bool w_depth;
} ds3di_depth_format;

enum { DS3DI_VERTEX_RAM = 6144, DS3DI_POLYGON_COUNT_BITS = 0xFFF };

typedef struct {
    uint32_t polygon_count, vertex_count;
    bool w_depth;
    ds3d_polygon polygons[DS3D_MAX_POLYGONS];
} ds3di_polygon_list;

typedef struct {
    uint32_t bank;         /* the vertex bank being filled; the other belongs to `shown` */
    uint32_t ram_vertices; /* RAM_COUNT's figure, in which a shared vertex counts once */
    uint32_t unstored;     /* polygons that RAM_COUNT counts besides those of `filling`, mod 4096 */
    bool overflowed;       /* DISP3DCNT bit 13 */
    bool swap_waits;
    uint32_t swap_parameter;
    ds3di_polygon_list filling;                     /* in the order sent */
    ds3di_polygon_list shown;                       /* in drawing order */
    uint32_t sort_keys[DS3D_MAX_POLYGONS];          /* derived, for `filling`: see ds3di_sort_key */
    uint16_t sort_order[DS3D_MAX_POLYGONS];         /* scratch */
    ds3d_vertex vertices[2][DS3D_MAX_VERTICES + 4]; /* projection writes whole groups of four */
} ds3di_polygon_ram;

/* ---- The command queue and its clock ---- */

enum {
    DS3DI_PIPE_SIZE = 4,
    DS3DI_FIFO_SIZE = 256,
    DS3DI_QUEUE_SIZE = DS3DI_PIPE_SIZE + DS3DI_FIFO_SIZE + 64, /* with the entries that a stall can hold */
    DS3DI_RING_SIZE = 512
};

/* PIPE, FIFO and held entries lie one after another in one ring. Places count up for ever, and never wrap. */
typedef struct {
    uint64_t head, tail;
    uint64_t pipe_full_at; /* a value of `head` at which the PIPE could hold four: see ds3di_pipe_room */
    uint64_t stack_end;    /* derived: one past the last MTX_PUSH or MTX_POP */
    uint32_t held_tests;   /* derived: test entries that a stall holds */
    uint32_t lost_entries; /* for the host, and not saved */
    uint32_t test_balance;
    bool test_busy;
    uint32_t irq_condition;
    uint32_t packed_codes; /* the rest of GXFIFO's open command word, whose lowest code has parameters; or 0 */
    uint32_t packed_left;  /* the words that this code still takes */
    uint32_t parameter_count;
    uint32_t parameters[DS3DI_MAX_PARAMETERS];
    uint32_t words[DS3DI_RING_SIZE]; /* the ring */
    uint16_t codes[DS3DI_RING_SIZE]; /* bytes could alias anything, which costs loads */
} ds3di_queue;

/* Moments on the engine's own clock, so that nothing has to be counted down. All zero in an untimed engine. */
typedef struct {
    int64_t now;
    int64_t free_at;       /* when the next entry can be taken */
    int64_t stack_free_at; /* when the last MTX_PUSH or MTX_POP is over */
    int64_t vertex_end;    /* when the vertex delay reaches 0 */
    int64_t setup_start, setup_end;
    uint32_t open_slots; /* of the polygon setup, a bit each */
    int32_t lighting_delay;
    uint32_t crossings; /* from the clipper to the setup: how many of the polygon's vertices it made */
} ds3di_clock;

/* ---- The whole engine ---- */

struct ds3d_geometry {
    uint32_t backend;
    uint32_t signals; /* derived */
    bool timed;
    bool immediate; /* derived: untimed, powered and not stopped, so that commands can bypass the empty queue */
    bool geometry_power, rendering_power;
    uint32_t extra_columns; /* if there are any, this is part of a ds3di_wide_geometry */
    bool shows_wide;        /* the wide list that is shown is complete */

    ds3di_position position;                  /* the current vertex */
    uint32_t given_texcoord, color, texcoord; /* side by side, gcc would store the two pairs through a vector */
    uint32_t pending_attributes, attributes;
    uint32_t teximage_param, pltt_base;
    uint32_t group_flag; /* derived: DS3D_POLYGON_TRANSLUCENT or 0, for the next polygon */
    uint32_t one_dot_depth;
    ds3di_viewport viewport;

    bool box_result;
    int32_t position_result[4];
    uint16_t vector_result[4]; /* the last is always 0 */

    ds3di_assembly assembly;
    ds3di_clock clock;
    ds3di_lighting lighting;
    ds3di_matrices matrices;
    ds3di_queue queue;
    ds3d_registers written, latched; /* the CPU's copy and the renderer's */
    ds3di_polygon_ram ram;
    ds3di_load_meter meter;
};

typedef struct {
    ds3d_geometry native;
    ds3di_polygon_ram ram;
} ds3di_wide_geometry;
