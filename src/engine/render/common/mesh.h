/* The *mesh* of an enlarged frame: how its polygons hang together. A frame lists them one by one, but how an edge or a
 * sliver should be drawn depends on what lies beside it. ../enlarged/mesh.h works this out, in the frame's own units.
 */
#ifndef DS3DI_RENDER_COMMON_MESH_H
#define DS3DI_RENDER_COMMON_MESH_H

#include "../../base/arithmetic.h"

enum { DS3DI_NATIVE_PIXEL = 1 << DS3D_SUBPIXEL_BITS };

/* A corner that two polygons reach through different matrices can differ by this much. */
enum { DS3DI_ROUNDING = DS3DI_NATIVE_PIXEL / 16 };

/* Polygons that touch, in a union-find forest. The other fields are valid in a root. */
typedef struct {
    int32_t least[2], greatest[2]; /* a box round them all */
    uint32_t amount;               /* a sum over them all, which stops at DS3DI_PLENTY */
    uint32_t parent;
} ds3di_group;

enum { DS3DI_PLENTY = 1 << 30 };

/* A polygon in the mesh. Edge k runs from its vertex k to the next, and is bit k of the sets. */
typedef struct {
    uint16_t shared;    /* another polygon lies on the other side of the same edge */
    uint16_t exact;     /* and not even a rounding parts their corners */
    uint16_t seamless;  /* and has the same colours and texture there */
    uint16_t inner;     /* or has the same attributes, and neither is thin: no outline can run there */
    uint16_t clustered; /* or is in the same cluster */
    uint16_t length;    /* the longer side of its box */
    uint8_t apex;       /* vertices 0, apex - 1 and apex make its largest triangle */
    uint8_t kind;       /* only polygons of one kind share edges */
    bool clockwise, tall;
    bool thin;     /* on average, less than a native pixel */
    bool hairline; /* so thin that it was probably meant as a line */
} ds3di_facet;

enum { DS3DI_EDGE_SLOTS = 32768 };

/* The first three arrays go by a polygon's index in the frame. */
typedef struct {
    ds3di_facet facets[DS3D_MAX_POLYGONS];

    /* A *cluster* is a set of thin polygons and the others that they lie against. The box is in x and y, and the amount
     * is twice the area. */
    ds3di_group clusters[DS3D_MAX_POLYGONS];

    /* An *island* is a set of polygons over which one texture runs without a break. The box is in s and t, and the
     * amount counts them. */
    ds3di_group islands[DS3D_MAX_POLYGONS];

    uint16_t slots[DS3DI_EDGE_SLOTS + 8]; /* a hash table of edges: 16 * polygon + edge + 1, or 0 */
    uint32_t slot_bits;                   /* how much of it this frame uses */
    uint32_t position_mask;               /* the bits of a pair (x, y) that count */
} ds3di_mesh;

#endif
