/* The *plan* of a frame: all that is worked out once for every band, about each polygon and each row.
 * ds3d_begin_frame writes it with the code in ../setup, and the back ends only read it. */
#ifndef DS3DI_RENDER_COMMON_PLAN_H
#define DS3DI_RENDER_COMMON_PLAN_H

#include "enlarged.h"
#include "planes.h"

/* Polygon mode 3 is a shadow mask if the polygon's ID is 0, and a shadow otherwise (rendering.md, 9). */
enum { DS3DI_KIND_ORDINARY, DS3DI_KIND_MASK, DS3DI_KIND_SHADOW };

/* A *shader* is a set of these bits, and chooses the vector loop that finds a span's colours (../vector/shade.inc.h).
 * The material gives the first three, and each span adds what it knows of its own interpolation. */
enum {
    DS3DI_TEXTURED = 1, /* the vertex colour modulates a cached texel */
    DS3DI_TOON = 2,     /* the vertex colour is looked up in the toon table */
    DS3DI_GENERAL = 4,  /* decals, highlights, uncached textures: the two bits above say nothing */
    DS3DI_MATERIAL_SHADER = 7,
    DS3DI_ONE_COLOR = 8,         /* the span has one vertex colour */
    DS3DI_ONE_W = 16,            /* it has one w, so perspective costs nothing */
    DS3DI_SLOW = 32,             /* it needs the slower interpolator, which suits any span */
    DS3DI_WHITE = 64,            /* its one colour is opaque white, so modulation leaves the texel as it is */
    DS3DI_FILTERED = 128,        /* an enlarged picture's: it blends four texels from the texel pairs */
    DS3DI_NO_COLOR = DS3DI_WHITE /* and that of a mask */
};

/* A *writer* is the vector loop that tests a span's pixels and stores them (../vector/write.inc.h). */
enum {
    DS3DI_WRITER_OPAQUE,      /* every alpha is 0 or 31 */
    DS3DI_WRITER_TRANSLUCENT, /* no alpha is 31 */
    DS3DI_WRITER_MIXED,       /* any alpha */
    DS3DI_WRITER_SPECIAL,     /* shadows, and the "equal" depth test */
    DS3DI_WRITER_MASK
};

/* What a writer's loop may take for granted: the console's own picture in Z mode, in W mode or in either, or an
 * enlarged one in Z mode or in either. */
enum { DS3DI_PICTURE_Z, DS3DI_PICTURE_W, DS3DI_PICTURE_ANY, DS3DI_ENLARGED_Z, DS3DI_ENLARGED_ANY };

/* The opaque writer has a *form* for each thing that may be known of a vector's sides. */
enum {
    DS3DI_FORM_ONE_LAYER, /* the frame keeps none */
    DS3DI_FORM_INNER,     /* no pixel has one */
    DS3DI_FORM_LEVEL,     /* neither part's coverage has a step */
    DS3DI_FORM_RAMPING,   /* nothing */
    DS3DI_FORM_MARKED,    /* an enlarged frame keeps them only for edge marking, in one layer */
    DS3DI_FORM_PLAIN      /* no pixel has one, and in an enlarged picture few stored ones have */
};

/* A polygon's *traits*: sixteen bits that tell the vector stages all that they ask about it. */
enum {
    DS3DI_TRAIT_SHADER = 7,    /* the material's shader */
    DS3DI_TRAIT_ALL_EDGES = 8, /* the fill rules are set aside */
    DS3DI_TRAIT_WIREFRAME = 16,
    DS3DI_TRAIT_CLOSING = 32,            /* a wireframe is listed twice, and this copy draws only its closing parts */
    DS3DI_TRAIT_BACK = DS3DI_DEPTH_BACK, /* back-facing, in the bit where the depth word keeps that */
    DS3DI_TRAIT_TEXTURED = 128,
    DS3DI_TRAIT_VARYING = 256,      /* more than depth in Z mode has to be interpolated */
    DS3DI_TRAIT_SHADED = 512,       /* a shape's corners differ in colour */
    DS3DI_TRAIT_PERSPECTIVE = 1024, /* or in w */
    DS3DI_TRAIT_ALPHA_SHIFT = 11    /* the top five bits: the polygon's alpha, 31 for a wireframe */
};

/* Indices of ds3di_material.wrap. Each word is a pair (s, t), in texels. A coordinate is limited to the first two, then
 * masked with the third, and then becomes the lesser of itself and itself XOR the fourth. */
enum { DS3DI_WRAP_LEAST, DS3DI_WRAP_GREATEST, DS3DI_WRAP_MASK, DS3DI_WRAP_MIRROR };

/* Indices of ds3di_material.words. */
enum {
    DS3DI_IMAGE_PITCH,       /* the pair (1, width), by which (column, row) is multiplied */
    DS3DI_IMAGE_FIRST_TEXEL, /* the image's index in ds3d_renderer.decoded; 0 if it is not there */
    DS3DI_MERGE_ID,          /* the polygon ID */
    DS3DI_MERGE_DEPTH_BITS   /* the bits of the depth word that a translucent pixel replaces */
};

/* What polygons with the same POLYGON_ATTR, TEXIMAGE_PARAM and PLTT_BASE have in common. */
typedef struct {
    uint32_t wrap[4], words[4]; /* for VFIELD: see above */
    uint32_t attr, param;       /* with pltt_base, the key: the polygons' own three words */
    uint32_t texture;           /* `param`, or 0 if the polygon is not textured */
    uint32_t palette;           /* a byte address */
    uint32_t traits;            /* DS3DI_TRAIT_ bits */
    uint32_t id_fog;            /* its ID and fog bit, where a colour word keeps them */
    uint16_t pltt_base;
    uint8_t kind;      /* a DS3DI_KIND_ value */
    uint8_t writer;    /* a DS3DI_WRITER_ value */
    bool cached;       /* its texture is in ds3d_renderer.decoded */
    uint8_t unused[3]; /* to 64 bytes */
} ds3di_material;

/* A polygon's *set-up*. Only polygons that can be drawn have one, and their indices in the plan are called numbers. */
typedef struct {
    uint16_t first_vertex;
    uint8_t vertex_count;
    uint8_t top_vertex;   /* the lowest-numbered vertex on the top row, where both chains start */
    uint16_t top, bottom; /* the least and the greatest y of its vertices, in native rows */
    uint16_t material;    /* an index into the plan's materials */
    uint16_t traits;      /* its material's, with DS3DI_TRAIT_BACK and DS3DI_TRAIT_VARYING as they apply */
    uint32_t id_fog;      /* its material's */
} ds3di_polygon_setup;

/* Vector code reads a set-up as these four words. */
enum { DS3DI_SETUP_VERTICES, DS3DI_SETUP_TOP_BOTTOM, DS3DI_SETUP_MATERIAL_TRAITS, DS3DI_SETUP_ID_FOG };

/* What a row needs to know of the stencil that the rows above it leave (rendering.md, 14.4). The last three bits are
 * only steps by which ../setup/stencil.h finds the others. */
enum {
    DS3DI_ROW_IN_MASK = 1,      /* the last polygon before this row was a mask */
    DS3DI_ROW_ZERO_STENCIL = 2, /* its starting stencil matters, and is zero */
    DS3DI_ROW_INHERITS = 4,     /* its starting stencil matters, and is what the row two above leaves */
    DS3DI_ROW_CLEARS = 8,       /* some mask clears its stencil */
    DS3DI_ROW_DEPENDENT = 16,   /* a shadow comes before that */
    DS3DI_ROW_MASKED_ABOVE = 32 /* a higher row of its parity has a mask */
};

/* A strip passes over a block of this many polygons at once if none reaches it. Sorting keeps a block's rows close. */
enum { DS3DI_BLOCK_POLYGONS = 16 };

/* The logarithm of the size of a hash table that so many polygons leave half empty. */
DS3DI_INLINE int ds3di_table_bits(uint32_t polygons) { return polygons > DS3D_MAX_POLYGONS ? 13 : 12; }

/* The arrays have room for as many polygons as the renderer takes (../memory.h). */
typedef struct {
    ds3di_material *materials;
    ds3di_polygon_setup *setups;     /* in drawing order; the next three arrays go with it */
    int16_t *first_row, *end_row;    /* it is active on [first, end) of the picture */
    uint16_t *polygon;               /* its index in the frame */
    int16_t (*block_rows)[2];        /* each block's first and end row */
    uint16_t *material_table;        /* a hash table of material indices + 1, of which a frame uses what it needs */
    uint8_t rows[DS3DI_TALLEST + 2]; /* DS3DI_ROW_ bits */
    uint32_t setup_count, material_count;
    int32_t beside_bitmap; /* pixels at each side that the rear-plane bitmap leaves plain, at the greatest depth */
    bool has_shadows, has_opaque_shadows;
    bool has_late_rows;            /* with DS3D_DRAW_OVERLOAD, a console would run out of time */
    uint16_t reached[DS3D_HEIGHT]; /* then as in ds3d_budget */
} ds3di_plan;

DS3DI_STATIC_ASSERT(material_is_a_cache_line, sizeof(ds3di_material) == 64);
DS3DI_STATIC_ASSERT(setup_is_four_words, sizeof(ds3di_polygon_setup) == 16);

#endif
