/* Look-up tables of the vector renderer. Some never change, and ../setup/plan.h fills the others from each frame's
 * registers. */
#ifndef DS3DI_RENDER_COMMON_TABLES_H
#define DS3DI_RENDER_COMMON_TABLES_H

#include "color.h"

enum { DS3DI_IOTA_LENGTH = DS3D_WIDTH + 16 };

typedef struct {
    /* A load at index i gives each lane its position in a span, which is cheaper than adding it up. */
    uint32_t iota[DS3DI_IOTA_LENGTH]; /* 0, 1, 2 ... */
    float float_iota[DS3DI_IOTA_LENGTH];
    uint32_t signed_iota[DS3DI_IOTA_LENGTH]; /* pairs (i, -i) */

    /* Read from index 256 - count on, these tell a span's `count` pixels from the idle lanes after them. */
    uint32_t drawn[DS3D_WIDTH + 16];   /* a mask: set, and then clear */
    uint32_t opacity[DS3D_WIDTH + 16]; /* a bound that only opaque colours exceed, and then one that none does */

    /* By vertex count, the edges met going round a polygon from vertex 0, as in ds3di_rows.edges. They go on repeating,
     * so that a chain can start at any vertex. */
    uint8_t ascending[12][20], descending[12][20];

    uint32_t toon[32];          /* TOON_TABLE, widened */
    uint32_t toon_colors[64];   /* the colour of an untextured toon or highlight polygon, by its red */
    uint8_t edge_colors[2][16]; /* EDGE_COLOR, widened: the eight low halves, and the eight high halves */
    uint8_t fog[32];            /* FOG_TABLE */
    uint8_t unused[32];         /* to a multiple of 64 bytes */
} ds3di_vector_tables;

static void ds3di_fill_constant_tables(ds3di_vector_tables *tables)
{
    for (uint32_t i = 0; i < DS3DI_IOTA_LENGTH; i++) {
        tables->iota[i] = i;
        tables->float_iota[i] = (float)i;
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
}

#endif
