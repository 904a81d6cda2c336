/* The geometry engine's state, unit by unit: the struct behind the public ds3d_geometry. This folder's files change
 * it as commands say, fifo/ as writes arrive and time passes, and state/ copies it out and in.
 *
 * Fields marked "derived" follow from the others, and are not saved. A *pair* is a word of two 16-bit halves,
 * written (low, high). */
#ifndef DS3DI_GEOMETRY_TYPES_H
#define DS3DI_GEOMETRY_TYPES_H

#include "../base/frame.h"
#include "../render/load/types.h"
#include "codes.h"

enum { DS3DI_ONE = 4096 }; /* 1.0 in matrices and coordinates, which have 12 fraction bits */

/* ---- Matrices ---- */

typedef struct {
    int32_t at[16]; /* row by row, with 12 fraction bits */
} ds3di_matrix;

enum { DS3DI_MTX_PROJECTION, DS3DI_MTX_POSITION, DS3DI_MTX_VECTOR, DS3DI_MTX_TEXTURE }; /* also the matrix modes */

/* The clip matrix's first three rows, with each element m split into m >> 12 and m & 4095. Both parts fit in 16 bits
 * if m is from -2^27 to 2^27 - 1, and then a position needs no wider products. kernels.inc.h gives the layout. */
typedef struct {
    int32_t wholes[2][4], fractions[2][4];
} ds3di_split_matrix;

typedef struct {
    bool clip_stale;
    bool is_plain;        /* derived: vertices are known to need only ds3di_add_vertex. False is always safe. */
    bool is_split;        /* derived: `split` holds the clip matrix, which is not too large for that */
    bool moves_texcoords; /* derived: the texture matrix is not the identity to TEXCOORD */
    uint8_t texgen;       /* derived: TEXIMAGE_PARAM's mode, but NONE for TEXCOORD unless `moves_texcoords` */
    uint8_t given_texgen; /* derived: that mode as it is */
    bool stack_error;     /* GXSTAT bit 15 */
    bool last_use_failed; /* for the observer, and not saved: the last command of a stack set `stack_error` */
    uint32_t mode;
    uint32_t projection_pointer, texture_pointer; /* 0 or 1 */
    uint32_t position_pointer;                    /* 0 to 63 */
    uint32_t unused[2];                           /* so that no row crosses a cache line */

    ds3di_matrix clip;        /* derived: position x projection; out of date while `clip_stale`, */
    ds3di_split_matrix split; /* as this is */
    ds3di_matrix current[4];  /* by DS3DI_MTX_ value */
    ds3di_matrix projection_slot, texture_slot;
    ds3di_matrix position_slots[32][2]; /* position and vector */
} ds3di_matrices;

/* ---- Lighting ---- */

typedef struct {
    int32_t direction[4][4];    /* towards each light: x, y, z and a spare; 11 bits, of which 9 are fraction */
    int32_t specular_factor[4]; /* geometry.md's R, from -2^18 to 2^18 */
    uint32_t color[4];          /* RGB555 */

    /* Derived by the vector back ends, and out of date while `weights_stale`. By light, then by channel. */
    int32_t diffuse_weight[4][4], specular_weight[4][4]; /* material x light colour, 5 bits each */
    int32_t base[4]; /* by channel: emission x 2^14, plus ambient x light colour x 512 for each light */

    uint32_t diffuse, ambient, specular, emission; /* RGB555 */
    uint32_t enabled; /* derived: a bit for each light that the active attributes switch on */
    bool uses_shininess;
    bool weights_stale;

    uint8_t shininess[128];
} ds3di_lighting;

/* ---- Vertices and polygons ---- */

/* An *outcode* says which of these limits a vertex lies beyond, with bit 4 k for limit k. So one word holds the
 * *outcodes* of a polygon, with that of vertex i shifted left by i. The planes are in clipping order. */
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

/* The bits of an outcode, and those that stand for the six planes. */
enum { DS3DI_OUTCODE_BITS = 0x11111111, DS3DI_PLANE_MASKS = 0x111111 };

/* Projection reads vertices in groups of four, so a polygon's list is padded with up to three repeats. */
enum { DS3DI_MAX_W = 0xFFFFFF, DS3DI_PADDED_VERTICES = DS3DI_MAX_POLYGON_VERTICES + 3 };

/* With this bit, a colour is NORMAL's parameter: the lighting has not been worked out yet (lighting.h). */
#define DS3DI_UNLIT 0x80000000U

/* Three signed 16-bit coordinates with 12 fraction bits, as VTX_16's two words give them: x in bits 0-15, y in 16-31
 * and z in 32-47. The bits above mean nothing. */
typedef uint64_t ds3di_position;

DS3DI_INLINE ds3di_position ds3di_make_position(uint32_t xy, uint32_t z) { return xy | (uint64_t)z << 32; }
DS3DI_INLINE int32_t ds3di_coordinate(ds3di_position position, int axis)
{
    return ds3di_half((uint32_t)(position >> 16 * axis), 0);
}

/* A clip-space vertex: one that the clip matrix has transformed, and that is not yet projected to the screen. */
typedef struct {
    int32_t clip[4];         /* x, y, z and w, with 12 fraction bits */
    ds3di_position position; /* before the clip matrix, for the observer */
    uint32_t color;          /* RGB555, or DS3DI_UNLIT and a normal */
    uint32_t texcoord;       /* the pair (s, t), in sixteenths of a texel */
} ds3di_clip_vertex;

enum { DS3DI_TRIANGLES, DS3DI_QUADS, DS3DI_TRIANGLE_STRIP, DS3DI_QUAD_STRIP };
enum { DS3DI_ODD_TRIANGLE = DS3DI_QUAD_STRIP + 1 }; /* the second, fourth ... of a strip */

typedef struct {
    uint16_t x, y; /* as in ds3d_vertex */
} ds3di_screen_point;

/* Primitive assembly: the vertices that wait to make a polygon. */
typedef struct {
    ds3di_clip_vertex recent[4]; /* a ring of the last vertices */
    uint32_t submitted;          /* counts vertices; its low two bits are the ring's next index */
    uint32_t missing;            /* vertices until a polygon is complete */
    uint32_t primitive;          /* BEGIN_VTXS's parameter */
    uint32_t shape;              /* the same, or DS3DI_ODD_TRIANGLE if the next polygon is one */
    bool linked;                 /* it shares its first two vertices, which were stored at `link` */
    ds3di_screen_point link[2];
} ds3di_assembly;

typedef struct {
    uint32_t left, top, width, height; /* in pixels: 8, 8, 9 and 8 bits */

    /* Derived, for the vector back ends: with DS3D_SUBPIXEL_BITS, and the same in each of four lanes. */
    int32_t half_sizes[2][4]; /* width / 2, then height / 2 */
    uint32_t origins[4];      /* the pair (left, top) */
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
} ds3di_list_head;

/* Polygon and vertex RAM: the list that commands fill, and the one that the renderer has. */
typedef struct {
    uint32_t bank;           /* the vertex bank being filled; the other belongs to `shown` */
    uint32_t ram_vertices;   /* RAM_COUNT's figure, in which a shared vertex counts once */
    uint32_t unstored;       /* polygons that RAM_COUNT counts besides those of `filling`, mod 4096 */
    bool overflowed;         /* DISP3DCNT bit 13 */
    bool swap_waits;         /* SWAP_BUFFERS has stopped the engine until the vertical blank */
    uint32_t swap_parameter; /* its two bits, while it waits */
    ds3di_list_head filling, shown;
    ds3d_polygon filling_polygons[DS3D_MAX_POLYGONS]; /* in the order sent */
    ds3d_polygon shown_polygons[DS3D_MAX_POLYGONS];   /* in drawing order */
    uint32_t sort_keys[DS3D_MAX_POLYGONS];            /* derived, for `filling`: see ds3di_sort_key */
    uint32_t sort_order[DS3D_MAX_POLYGONS];           /* scratch */
    ds3d_vertex vertices[2][DS3D_MAX_VERTICES + 4];   /* projection writes whole groups of four */
} ds3di_polygon_ram;

/* The same lists for widescreen (wide_list.h). */
typedef struct {
    uint32_t bank;
    ds3di_list_head filling, shown;
    ds3d_polygon filling_polygons[DS3D_MAX_WIDE_POLYGONS], shown_polygons[DS3D_MAX_WIDE_POLYGONS];
    uint32_t sort_keys[DS3D_MAX_WIDE_POLYGONS], sort_order[DS3D_MAX_WIDE_POLYGONS];
    ds3d_vertex vertices[2][DS3D_MAX_WIDE_VERTICES];
} ds3di_wide_lists;

/* Where a list's parts lie, for code that serves both of those. The two macros take a pointer to either. */
typedef struct {
    ds3di_list_head *head;
    ds3d_polygon *polygons;
    ds3d_vertex *vertices;
    uint32_t *sort_keys; /* null in a list that is shown */
} ds3di_list;

DS3DI_INLINE ds3di_list ds3di_make_list(ds3di_list_head *head, ds3d_polygon *polygons, ds3d_vertex *vertices,
                                        uint32_t *sort_keys)
{
    ds3di_list list;
    list.head = head;
    list.polygons = polygons;
    list.vertices = vertices;
    list.sort_keys = sort_keys;
    return list;
}

#define DS3DI_FILLING(ram)                                                                                             \
    ds3di_make_list(&(ram)->filling, (ram)->filling_polygons, (ram)->vertices[(ram)->bank], (ram)->sort_keys)
#define DS3DI_SHOWN(ram) ds3di_make_list(&(ram)->shown, (ram)->shown_polygons, (ram)->vertices[(ram)->bank ^ 1], NULL)

/* ---- The command queue and its clock ---- */

enum {
    DS3DI_PIPE_SIZE = 4,
    DS3DI_FIFO_SIZE = 256,
    DS3DI_QUEUE_SIZE = DS3DI_PIPE_SIZE + DS3DI_FIFO_SIZE + 64, /* with the entries that a stall can hold */
    DS3DI_RING_SIZE = 512
};

/* What is left of GXFIFO's last command word (fifo/decoder.h). */
typedef struct {
    uint32_t codes;      /* a byte for each code that is to come, the next one lowest; 0 if a command word comes next */
    uint32_t words_left; /* the parameters that the lowest code still takes */
} ds3di_decoder;

/* An *entry* is a command code with one word. The entries of the PIPE, those of the FIFO and those that a stall holds
 * lie one after another in one ring. An entry's *index* counts up for ever, and is cut to the ring's size on use. */
typedef struct {
    uint64_t head, tail;    /* the index of the next entry to be taken, and of the next to be added */
    uint64_t pipe_full_at;  /* a value of `head` at which the PIPE could hold four: see ds3di_pipe_room */
    uint64_t stack_end;     /* derived: one past the last MTX_PUSH or MTX_POP */
    uint32_t held_tests;    /* derived: test entries that a stall holds */
    uint32_t lost_entries;  /* for the host, and not saved */
    uint32_t test_balance;  /* test entries that have entered, less those that tests have used; it wraps */
    bool test_busy;         /* GXSTAT bit 0 */
    uint32_t irq_condition; /* GXSTAT bits 30-31 */
    ds3di_decoder decoder;
    uint32_t parameter_count; /* the words in the parameter buffer, which all commands of several words share */
    uint32_t parameters[DS3DI_MAX_PARAMETERS];
    uint32_t words[DS3DI_RING_SIZE]; /* the ring's words */
    uint16_t codes[DS3DI_RING_SIZE]; /* and codes: a store to a byte could alias anything, which costs loads */
} ds3di_queue;

/* Moments in bus cycles on the engine's own clock, so that nothing has to be counted down (timing.md, The model).
 * All zero in an untimed engine. */
typedef struct {
    int64_t now;
    int64_t free_at;                /* when the next entry can be taken */
    int64_t stack_free_at;          /* when the last MTX_PUSH or MTX_POP is over */
    int64_t vertex_end;             /* when the vertex delay reaches 0 */
    int64_t setup_start, setup_end; /* of the last polygon's setup */
    int64_t lighting_delay;         /* timing.md's L, in cycles */
    uint32_t open_slots;            /* bit j: cycles 9j to 9j + 8 of that setup can accept a vertex */
    uint32_t crossings;             /* from the clipper to the setup: how many of the polygon's vertices it made */
} ds3di_clock;

/* ---- The whole engine ---- */

struct ds3d_geometry {
    uint32_t backend; /* a DS3D_BACKEND_ value */
    uint32_t signals; /* derived: DS3D_IRQ, DS3D_DMA and DS3D_STALL */
    bool timed;
    bool immediate; /* derived: untimed, powered and not stopped, so that commands can bypass the empty queue */
    bool geometry_power, rendering_power;
    uint32_t extra_columns; /* if there are any, this is part of a ds3di_wide_geometry */

    ds3di_position position; /* the current vertex */
    uint32_t given_texcoord; /* the pair (s, t), as TEXCOORD gave it */
    uint32_t color;          /* as a vertex's. It parts the two pairs, which gcc would store through a vector. */
    uint32_t one_dot_depth;  /* DISP_1DOT_DEPTH: w / 512. It keeps gcc from loading the two beside it as one. */
    uint32_t texcoord;       /* the pair after the texture matrix */
    uint32_t pending_attributes, attributes; /* POLYGON_ATTR: the last one sent, and the one that BEGIN_VTXS took */
    uint32_t teximage_param, pltt_base;
    uint32_t group_flag; /* derived: DS3D_POLYGON_TRANSLUCENT or 0, for the next polygon */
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

/* An engine with extra columns has a second RAM. */
typedef struct {
    ds3d_geometry native;
    ds3di_wide_lists ram;
} ds3di_wide_geometry;

/* polygons.h copies a ds3di_screen_point over the start of a ds3d_vertex. */
DS3DI_STATIC_ASSERT(vertex_starts_with_point, sizeof(ds3di_screen_point) == offsetof(ds3d_vertex, depth));

#endif
