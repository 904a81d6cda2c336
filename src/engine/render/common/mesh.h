/* The *mesh* of an enlarged frame: how its polygons hang together. A frame lists them one by one, but how an edge or a
 * sliver should be drawn depends on what lies beside it. ../enlarged/mesh.h works this out, in the frame's own units.
 */
#ifndef DS3DI_RENDER_COMMON_MESH_H
#define DS3DI_RENDER_COMMON_MESH_H

#include "../../base/frame.h"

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

/* What may be true of a polygon's edge. Edge k runs from its vertex k to the next, and is bit k of a set of edges. */
enum {
    DS3DI_SHARED = 0,    /* another polygon lies on its other side */
    DS3DI_EXACT = 16,    /* and not even a rounding parts their corners */
    DS3DI_SEAMLESS = 32, /* or at most the texels change there, as they do everywhere */
    DS3DI_INNER = 48     /* or the same attributes, and neither is thin: no outline can run there */
};

/* A polygon in the mesh. */
typedef struct {
    uint64_t edges;     /* a set for each of those, shifted by it */
    uint16_t clustered; /* the set of edges that it shares within its cluster */
    uint16_t length;    /* the longer side of its box */
    uint8_t apex;       /* vertices 0, apex - 1 and apex make its largest triangle */
    uint8_t kind;       /* only polygons of one kind share edges */
    bool clockwise, tall;
    bool below_screen; /* so the console does not draw it */
    bool thin;         /* on average, less than a native pixel */
    bool hairline;     /* so thin that it was probably meant as a line */
} ds3di_facet;

DS3DI_INLINE uint32_t ds3di_edges_that_are(const ds3di_facet *facet, int what)
{
    return (uint16_t)(facet->edges >> what);
}

/* An edge of a polygon, running clockwise round it. */
typedef struct {
    uint32_t ends[2];     /* pairs (x, y) */
    uint16_t vertices[2]; /* their indices in the frame */
    uint16_t name;        /* 16 * polygon + k */
    uint16_t earlier;     /* the one before it in its bucket */
} ds3di_mesh_edge;

enum { DS3DI_MOST_EDGES = DS3D_MAX_WIDE_VERTICES, DS3DI_EDGE_BUCKETS = 32768 };

DS3DI_STATIC_ASSERT(native_edges_fit, DS3D_MAX_POLYGONS *DS3DI_MAX_POLYGON_VERTICES <= DS3D_MAX_WIDE_VERTICES);
DS3DI_STATIC_ASSERT(edge_names_fit, 16 * DS3D_MAX_WIDE_POLYGONS <= 0x10000);

/* The first three arrays go by a polygon's index in the frame. */
typedef struct {
    ds3di_facet facets[DS3D_MAX_WIDE_POLYGONS];

    /* A *cluster* is a set of thin polygons and the others that they lie against. The box is in x and y, and the amount
     * is twice the area. */
    ds3di_group clusters[DS3D_MAX_WIDE_POLYGONS];

    /* An *island* is a set of polygons over which one texture runs without a break. The box is in s and t, and the
     * amount counts them. */
    ds3di_group islands[DS3D_MAX_WIDE_POLYGONS];

    ds3di_mesh_edge edges[DS3DI_MOST_EDGES + 1]; /* from 1 on; 0 stands for none */
    uint16_t followers[DS3DI_MOST_EDGES + 1];    /* those that have an earlier one */
    uint16_t buckets[DS3DI_EDGE_BUCKETS];        /* a hash table: the latest edge in each */
    uint32_t bucket_bits;                        /* how much of it this frame uses */
} ds3di_mesh;

#endif
