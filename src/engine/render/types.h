/* The renderer's data. ds3d_begin_frame writes all of it but the bands and the picture, and rows only read it. */

/* ---- Texture memory ---- */

/* The renderer's copy of both spaces, palettes after textures, is kept up page by page. */
enum {
    DS3DI_PAGE_BYTES = 256,
    DS3DI_VRAM_BYTES = DS3DI_TEXTURE_BYTES + DS3DI_PALETTE_BYTES,
    DS3DI_PAGES = DS3DI_VRAM_BYTES / DS3DI_PAGE_BYTES
};

typedef struct {
    uint8_t bytes[DS3DI_VRAM_BYTES + 64]; /* a gather reads a whole word at any address */
    uint64_t changed_at[DS3DI_PAGES];
    uint8_t suspect[DS3DI_PAGES]; /* the host's bytes may differ */
    ds3d_vram host, own;
    uint64_t now; /* counts the readings of texture memory */
    uint64_t suspected_at, last_change;
} ds3di_vram_copy;

enum {
    DS3DI_CACHE_TEXELS = 416 * 1024,
    DS3DI_LARGEST_CACHED = 256 * 1024, /* decoding more could cost more than drawing with it */
    DS3DI_CACHE_ENTRIES = 4096         /* a power of two, with room for two frames' textures */
};

#define DS3DI_UNCACHED UINT32_MAX

typedef struct {
    uint32_t param;         /* only the bits that the image depends on; 0 in a free entry */
    uint32_t palette;       /* a byte address */
    uint32_t palette_bytes; /* how far its texels reach into the palette */
    uint32_t first_texel;   /* or DS3DI_UNCACHED */
    uint64_t checked_at;
} ds3di_cache_entry;

typedef struct {
    ds3di_cache_entry entries[DS3DI_CACHE_ENTRIES];
    uint32_t entry_count, texel_count;
    uint32_t texels_in_use; /* by the present frame */
    bool overflowed;
} ds3di_cache;

#include "enlarged/types.h"

/* ---- The plan of a frame ---- */

enum { DS3DI_KIND_ORDINARY, DS3DI_KIND_MASK, DS3DI_KIND_SHADOW };

enum {
    DS3DI_IMAGE_PITCH,       /* the pair (1, width) */
    DS3DI_IMAGE_FIRST_TEXEL, /* in the cache; 0 if the image is not there */
    DS3DI_MERGE_ID,          /* these two serve merges: the polygon ID, */
    DS3DI_MERGE_DEPTH_BITS   /* and the bits of the depth word that it replaces */
};

/* What polygons with the same attributes, texture and palette have in common. */
typedef struct {
    uint32_t wrap[4];     /* vector: pairs (s, t) of the least and greatest texel, the mask and the mirror */
    uint32_t words[4];    /* vector: see above */
    uint32_t attr, param; /* with pltt_base, the polygons' own words */
    uint32_t texture;     /* TEXIMAGE_PARAM, or 0 if the polygon is not textured */
    uint32_t palette;     /* a byte address */
    uint32_t traits;      /* vector: DS3DI_TRAIT_ bits */
    uint32_t stamp;       /* vector: its ID and fog bit as a colour word holds them */
    uint16_t pltt_base;
    uint8_t kind;
    uint8_t writer; /* vector */
    bool cached;
    uint8_t unused[3]; /* to 64 bytes */
} ds3di_material;

/* A polygon that can be drawn. Vector code reads it as four words. */
typedef struct {
    uint16_t first_vertex;
    uint8_t vertex_count;
    uint8_t lead; /* the lowest-numbered vertex on the top row */
    uint16_t top, bottom;
    uint16_t material;
    uint16_t traits; /* vector: its material's, and DS3DI_TRAIT_BACK */
    uint32_t stamp;  /* vector: its material's */
} ds3di_shape;

/* What a row needs to know of the stencil that the rows above leave (rendering.md, 14.4). */
enum {
    DS3DI_ROW_IN_MASK = 1,      /* the last polygon before this row was a mask */
    DS3DI_ROW_ZERO_STENCIL = 2, /* its starting stencil matters, and is zero */
    DS3DI_ROW_INHERITS = 4,     /* its starting stencil matters, and is what the row two above leaves */
    DS3DI_ROW_CLEARS = 8,       /* these three are steps towards the two above */
    DS3DI_ROW_DEPENDENT = 16,
    DS3DI_ROW_MASKED_ABOVE = 32
};

enum { DS3DI_BLOCK_SHAPES = 16 };

typedef struct {
    ds3di_material materials[DS3D_MAX_POLYGONS];
    ds3di_shape shapes[DS3D_MAX_POLYGONS];
    int16_t first_row[DS3D_MAX_POLYGONS], end_row[DS3D_MAX_POLYGONS]; /* where each is active */
    uint16_t polygon[DS3D_MAX_POLYGONS];                              /* its index in the frame */
    int16_t block_rows[DS3D_MAX_POLYGONS / DS3DI_BLOCK_SHAPES]
                      [2];                          /* the same for blocks of them, which sorting keeps close */
    uint16_t material_table[2 * DS3D_MAX_POLYGONS]; /* a hash table of material numbers + 1 */
    uint8_t rows[DS3DI_TALLEST + 2];                /* DS3DI_ROW_ bits */
    uint32_t shape_count, material_count;
    bool has_shadows, has_opaque_shadows;
    bool has_late_rows;            /* with DS3D_DRAW_OVERLOAD */
    uint16_t reached[DS3D_HEIGHT]; /* then as in ds3d_budget */
} ds3di_plan;

/* ---- Bands ---- */

enum { DS3DI_SIDE_NONE, DS3DI_SIDE_LEFT, DS3DI_SIDE_RIGHT, DS3DI_SIDE_TOP, DS3DI_SIDE_BOTTOM };

/* The scalar back end's pixel (rendering.md, 2). */
typedef struct {
    uint32_t color;
    int32_t depth;
    uint8_t opaque_id, translucent_id;
    uint8_t side, coverage;
    bool back, fog;
    bool exists; /* only a lower pixel can be missing */
    uint8_t unused;
} ds3di_pixel;

typedef struct {
    uint32_t x, y;
    ds3d_hit *hits;
    size_t limit, count;
} ds3di_probe;

typedef struct {
    ds3di_pixel *upper, *lower; /* rings of rows */
    uint8_t *stencil;           /* two rows */
    bool in_mask;
    ds3di_probe *probe;
} ds3di_scalar_band;

typedef struct {
    ds3di_vector_band vector;
    ds3di_scalar_band scalar;
    uint16_t active[DS3D_MAX_POLYGONS + 1]; /* the shapes that reach the present strip */
    uint32_t active_count;
    ds3di_segment *segments; /* of one row of an enlarged picture */
    uint32_t *spare_row;     /* for a picture whose rows are not a whole number of vectors */
    int32_t next_row;        /* to finish; -1 if what the ring holds is of no use */
    int32_t drawn_to;        /* the first row that is not drawn yet */
} ds3di_band;

/* The first members' sizes are multiples of 64, which keeps what vector code reads aligned. */
struct ds3d_renderer {
    uint32_t decoded[DS3DI_CACHE_TEXELS]; /* 4T + 3 in each colour byte and 8a + 7 in the alpha byte, for modulation */
    ds3d_vertex vertices[DS3D_MAX_VERTICES + 16]; /* idle lanes read a few past a polygon's own */
    ds3d_polygon polygons[DS3D_MAX_POLYGONS];
    ds3di_vector_tables tables;
    ds3di_plan plan;
    ds3d_frame frame; /* without its pointers */
    ds3di_cache cache;
    ds3di_vram_copy vram;
    ds3d_config config;
    int32_t width, height;
    ds3di_band *bands[DS3D_MAX_BANDS];
    ds3di_enlargement *enlarged; /* null for the console's own picture */
    bool pack_changed;
    uint32_t *picture, *own_picture;     /* where rows go, which is the second unless the host gave a buffer */
    size_t pitch;                        /* of `picture`, in pixels */
    uint32_t *kept_depths;               /* with DS3D_KEEP_PLANES */
    uint16_t *kept_ids;                  /* likewise: the opaque ID, and the translucent one times 256 */
    uint8_t row_rendered[DS3DI_TALLEST]; /* from the present inputs */
};

/* Whether a row of the picture runs out of time before this shape. Such a mask still counts as one in section 9.1. */
DS3DI_INLINE bool ds3di_is_too_late(const ds3d_renderer *renderer, uint32_t number, int32_t y)
{
    const ds3di_plan *plan = &renderer->plan;
    return plan->has_late_rows && plan->polygon[number] >= plan->reached[(uint32_t)y / renderer->config.scale];
}

/* What the bands have drawn ahead is of no more use. */
static void ds3di_restart_bands(ds3d_renderer *renderer)
{
    for (uint32_t number = 0; number < renderer->config.bands; number++)
        renderer->bands[number]->next_row = -1;
}

/* The console's column, mod 256, for each of the picture's. */
DS3DI_INLINE const uint32_t *ds3di_native_columns(const ds3d_renderer *renderer)
{
    return renderer->enlarged ? renderer->enlarged->columns : renderer->tables.ramps;
}

DS3DI_INLINE bool ds3di_w_depth(const ds3d_renderer *renderer) { return renderer->frame.flags & DS3D_FRAME_W_DEPTH; }
DS3DI_INLINE int32_t ds3di_equal_margin(bool w_depth) { return w_depth ? 255 : 511; } /* of the depth test (7) */
DS3DI_INLINE int32_t ds3di_vertex_x(const ds3d_vertex *vertex) { return vertex->x >> DS3D_SUBPIXEL_BITS; }
DS3DI_INLINE int32_t ds3di_vertex_y(const ds3d_vertex *vertex) { return vertex->y >> DS3D_SUBPIXEL_BITS; }
DS3DI_INLINE bool ds3di_faces_back(const ds3di_shape *shape) { return shape->traits & DS3DI_TRAIT_BACK; }
DS3DI_INLINE bool ds3di_wireframe(uint32_t attr) { return ds3di_attr_alpha(attr) == 0; }
DS3DI_INLINE uint32_t ds3di_polygon_alpha(uint32_t attr) { return ds3di_wireframe(attr) ? 31 : ds3di_attr_alpha(attr); }

/* A vertex colour's channel, in nine bits. */
DS3DI_INLINE int32_t ds3di_vertex_channel(const ds3d_vertex *vertex, int channel)
{
    const int32_t c = (int32_t)ds3di_rgb555_channel(vertex->color, channel);
    return c ? 16 * c + 15 : 0;
}

/* Whether the fill rules are set aside, so that both ends of every span are drawn (rendering.md, 5.2). */
DS3DI_INLINE bool ds3di_draws_all_edges(const ds3d_registers *registers, uint32_t attr)
{
    return ds3di_two_layers(registers) || ds3di_wireframe(attr) ||
           (ds3di_attr_alpha(attr) < 31 && ds3di_blending(registers));
}

/* The vertices that a flat polygon's left and right edges stand on (rendering.md, 4.4). */
static void ds3di_flat_ends(const ds3d_vertex *vertices, uint32_t count, uint32_t *left, uint32_t *right)
{
    const uint32_t candidates[2] = {1, count - 1};
    *left = *right = 0;
    for (int k = 0; k < 2; k++) {
        const int32_t x = ds3di_vertex_x(&vertices[candidates[k]]);
        if (x < ds3di_vertex_x(&vertices[*left]))
            *left = candidates[k];
        if (x > ds3di_vertex_x(&vertices[*right]))
            *right = candidates[k];
    }
}

/* Bits `first` to `end` - 1, as far as they lie in a word. The range must overlap it. */
DS3DI_INLINE uint32_t ds3di_row_bits(int32_t first, int32_t end)
{
    return UINT32_MAX << ds3di_max(first, 0) & UINT32_MAX >> (32 - ds3di_min(end, 32));
}
