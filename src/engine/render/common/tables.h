/* Look-up tables of the vector renderer. Some never change, and ../setup/plan.h fills the others from each frame's
 * registers. */
#ifndef DS3DI_RENDER_COMMON_TABLES_H
#define DS3DI_RENDER_COMMON_TABLES_H

#include "color.h"

enum { DS3DI_IOTA_LENGTH = DS3D_WIDTH + 16 };

typedef struct {
    /* A load at index i gives each lane its position in a span, which is cheaper than adding it up. */
    uint32_t iota[2 * DS3DI_IOTA_LENGTH];    /* 0, 1, 2 ..., and from DS3DI_IOTA_LENGTH on the same as floats */
    uint32_t signed_iota[DS3DI_IOTA_LENGTH]; /* pairs (i, -i) */

    /* Read from index 256 - count on, these tell a span's `count` pixels from the idle lanes after them. */
    uint32_t drawn[DS3D_WIDTH + 16];   /* a mask: set, and then clear */
    uint32_t opacity[DS3D_WIDTH + 16]; /* a bound that only opaque colours exceed, and then one that none does */

    /* By vertex count, the edges met going round a polygon from vertex 0, as in ds3di_rows.edges. They go on repeating,
     * so that a chain can start at any vertex. */
    uint8_t ascending[12][20], descending[12][20];

    /* The same for triangles and quads, by look-up. A row's *code* has bit k set if it is at or below vertex k, and
     * passed[k][DS3D_HEIGHT + row - y] is that bit for a vertex on row y. By vertex count less 3, top vertex, direction
     * (ascending first) and code, `crossed` is the edge that crosses the row. */
    uint8_t passed[4][2 * DS3D_HEIGHT + 64], crossed[2][4][2][16];

    uint32_t toon[32];          /* TOON_TABLE, widened */
    uint32_t toon_colors[64];   /* the colour of an untextured toon or highlight polygon, by its red */
    uint8_t edge_colors[2][16]; /* EDGE_COLOR, widened: the eight low halves, and the eight high halves */
    uint8_t fog[32];            /* FOG_TABLE */
    uint8_t unused[32];         /* to a multiple of 64 bytes */
} ds3di_vector_tables;

/* A chain crosses a row with the first of its edges whose end the row has not passed. */
static void ds3di_fill_crossed(uint8_t *crossed, const uint8_t *edges)
{
    for (uint32_t code = 0; code < 16; code++) {
        uint32_t k = 0;
        while (k < 2 && code >> (edges[k] >> 4) & 1)
            k++;
        crossed[code] = edges[k];
    }
}

static void ds3di_fill_constant_tables(ds3di_vector_tables *tables)
{
    for (uint32_t i = 0; i < DS3DI_IOTA_LENGTH; i++) {
        tables->iota[i] = i;
        const float as_float = (float)i;
        memcpy(&tables->iota[DS3DI_IOTA_LENGTH + i], &as_float, 4);
        tables->signed_iota[i] = i | (0 - i) << 16;
        tables->drawn[i] = i < DS3D_WIDTH ? UINT32_MAX : 0;
        tables->opacity[i] = i < DS3D_WIDTH ? DS3DI_ALPHA - 1 : INT32_MAX;
    }
    for (uint32_t count = 2; count <= 10; count++) {
        for (uint32_t k = 0; k < 20; k++) {
            tables->ascending[count][k] = (uint8_t)(k % count + 16 * ((k + 1) % count));
            tables->descending[count][k] = (uint8_t)((20 * count - k) % count + 16 * ((20 * count - k - 1) % count));
        }
    }
    for (int k = 0; k < 4; k++)
        memset(tables->passed[k] + DS3D_HEIGHT, 1 << k, sizeof tables->passed[k] - DS3D_HEIGHT);
    for (uint32_t count = 3; count <= 4; count++) {
        for (uint32_t top = 0; top < count; top++) {
            ds3di_fill_crossed(tables->crossed[count - 3][top][0], tables->ascending[count] + top);
            ds3di_fill_crossed(tables->crossed[count - 3][top][1], tables->descending[count] + (count - top));
        }
    }
}

#endif
