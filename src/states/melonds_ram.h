/* Where the GP3D section of a melonDS state has its polygon RAM and vertex RAM, and the fields of their records. */
#ifndef STATES_MELONDS_RAM_H
#define STATES_MELONDS_RAM_H

#include "ds3d.h"
#include "parsing.h"

enum { MELONDS_BANK_VERTICES = 6144, MELONDS_MOST_CORNERS = 10, MELONDS_POLYGON_BYTES = 188 };

/* Offsets in the section, which differ between version 9 and the later ones. */
typedef struct melonds_layout {
    size_t size; /* of the section */
    size_t filling_bank, swap_parameter, vertices, vertex_bytes, polygons, tail;
    size_t shown_count; /* which the drawing order follows; 0 in version 9, which has neither */
} melonds_layout;

typedef struct melonds_ram {
    blob section;
    const melonds_layout *layout;
} melonds_ram;

/* Offsets in a vertex record. The first four are of 32-bit numbers. */
enum { VERTEX_CLIP = 0, VERTEX_SCREEN = 36, VERTEX_COLOR = 44, VERTEX_FINE = 56, VERTEX_TEXCOORD = 28 };

/* Offsets in a polygon record, all of 32-bit numbers. The first three are arrays with an item for each corner. */
enum {
    POLYGON_INDICES = 0,
    POLYGON_DEPTHS = 44,
    POLYGON_WS = 84,
    POLYGON_CORNERS = 40,
    POLYGON_HAS_W_DEPTH = 124,
    POLYGON_ATTRIBUTES = 128,
    POLYGON_TEXTURE = 132,
    POLYGON_PALETTE = 136,
    POLYGON_IS_FRONT = 140,
    POLYGON_IS_TRANSLUCENT = 144,
    POLYGON_TOP_CORNER = 160,
    POLYGON_BOTTOM_CORNER = 164,
    POLYGON_TOP_Y = 168,
    POLYGON_BOTTOM_Y = 172,
    POLYGON_TOP_X = 176,
    POLYGON_BOTTOM_X = 180,
    POLYGON_SORT_KEY = 184
};

/* Indices count through both banks. */
static inline blob melonds_vertex(const melonds_ram *ram, size_t index)
{
    return blob_slice(ram->section, ram->layout->vertices + index * ram->layout->vertex_bytes,
                      ram->layout->vertex_bytes);
}

static inline blob melonds_polygon(const melonds_ram *ram, size_t index)
{
    return blob_slice(ram->section, ram->layout->polygons + index * MELONDS_POLYGON_BYTES, MELONDS_POLYGON_BYTES);
}

/* A polygon of the list on screen. */
typedef struct melonds_entry {
    uint32_t polygon;
    uint32_t vertices[MELONDS_MOST_CORNERS];
} melonds_entry;

#endif
