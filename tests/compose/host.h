/* A host for the compositor's tests: guest memory, a 3D layer that a test fills in, and just enough of a 2D engine to
 * draw direct-colour bitmaps. It shares no code with the compositor. */
#ifndef COMPOSE_HOST_H
#define COMPOSE_HOST_H

#include <stdbool.h>

#include "ds3d_compose.h"

/* Bits of DISPCNT, DISPCAPCNT and BGnCNT, and values of VRAMCNT. */
enum { BG0_IS_3D = 8, SPRITES_256_WIDE = 0x20, SPRITES_1D = 0x40, FORCED_BLANK = 0x80, LAYER_ON = 0x100 };
enum { SHOWS_LAYERS = 1 << 16, SHOWS_BANK = 2 << 16, SHOWS_FIFO = 3 << 16, READ_BANK = 1 << 18 };
enum { WRITE_BANK = 1 << 16, FULL_SIZE = 3 << 20, TAKES_3D = 1 << 24, TAKES_FIFO = 1 << 25 };
enum { SOURCE_B = 1 << 29, BOTH_SOURCES = 2 << 29 };
enum { DIRECT_BITMAP = 0x84, BITMAP_WRAPS = 0x2000, BITMAP_256 = 0x4000 };
enum { TO_LCDC = 0x80, TO_BG_A = 0x81, TO_OBJ_A = 0x82, TO_ENGINE_B = 0x84 };
#define CAPTURES 0x80000000U

typedef struct layer_3d {
    void *memory;
    ds3d_renderer *renderer; /* which draws nothing, and only points at `pixels` */
    uint32_t *pixels;
} layer_3d;

typedef struct host {
    ds3d_config config;
    size_t width;
    void *memory;
    ds3d_compositor *compositor;
    layer_3d shown, exact;

    ds3d_line line; /* it points at what follows */
    uint8_t *banks[4], oam[1024], obj_attributes[DS3D_WIDTH], window[DS3D_WIDTH];
    uint16_t layers[DS3D_LAYERS][DS3D_WIDTH], fifo[DS3D_WIDTH];
    uint32_t *rows; /* the last line's, with no padding */
} host;

/* Memory is zero, all banks are mapped to LCDC, and the engine shows its backdrop. */
host *host_new(ds3d_config config, unsigned flags);
void host_free(host *self);

void host_set_halfword(uint8_t *bytes, size_t index, uint32_t halfword);
uint16_t host_halfword(const uint8_t *bytes, size_t index);

/* Draws the line's direct-colour backgrounds and, if there are any, its bitmap sprites. Other layers stay as they are.
 */
void host_draw_bitmaps(host *self);

/* Composes the line into `rows`, and returns them. */
const uint32_t *host_compose(host *self, unsigned format);

/* Saves the compositor and loads it into a new one. Returns whether that worked. */
bool host_reload(host *self, unsigned flags);

#endif
