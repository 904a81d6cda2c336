/* ds3d_compose: the whole screen, enlarged and wide, from 2D layers of the console's size. MIT licence.
 *
 * Include it in the source file that defines DS3D_IMPLEMENTATION, and wherever it is used.
 *
 *     size_t size = ds3d_compositor_size(&config);                       the renderer's configuration
 *     ds3d_compositor *screens = ds3d_compositor_init(malloc(size), size, &config, 0);
 *
 *     ds3d_compose_line(screens, &line, pixels, pitch, format);          for each line of each 2D engine
 *     ds3d_drop_capture(screens, bank, offset, bytes);                   for each write to VRAM banks A to D
 *
 * The host draws each 2D layer on its own, 256 pixels wide. The compositor does all that follows on the console:
 * priority, windows, blending and brightness with the enlarged 3D layer among them, the display modes, master
 * brightness and display capture (docs/hardware/display.md).
 *
 * A capture goes to the guest's memory exactly as at scale 1. The compositor keeps an enlarged *shadow* of it, and
 * shows that wherever the memory appears: in VRAM display, as a bitmap background, as sprites, or in the next capture.
 *
 * Like the engine it has no globals, allocation, I/O or threads, and one thread at a time may use it. Any value in a
 * register or a pixel is safe, and every back end gives the same bits. */
#ifndef DS3D_COMPOSE_H
#define DS3D_COMPOSE_H

#include "ds3d.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It points into itself, so it cannot be moved. */
typedef struct ds3d_compositor ds3d_compositor;

/* Bits of ds3d_compositor_init's `flags`. */
typedef enum ds3d_compositor_flag {
    DS3D_FIVE_BIT_EFFECTS = 1 /* work in RGB555, as a host like DeSmuME does, and not in the console's six bits */
} ds3d_compositor_flag;

/* The bytes that a compositor needs, or 0 if the configuration is refused. It takes the back end, the scales and the
 * extra columns from that. Most of the bytes are shadows, which are not touched until a game captures. */
DS3D_API size_t ds3d_compositor_size(const ds3d_config *config);

/* Builds a compositor within `memory`, which needs no alignment; call it again to reset. Returns null if that is null
 * or too small, the configuration is refused or a flag is unknown. */
DS3D_API ds3d_compositor *ds3d_compositor_init(void *memory, size_t size, const ds3d_config *config, unsigned flags);

/* Indices of ds3d_line.layers, and bit numbers in a window, as in WININ. */
typedef enum ds3d_layer { DS3D_BG0, DS3D_BG1, DS3D_BG2, DS3D_BG3, DS3D_OBJ, DS3D_LAYERS } ds3d_layer;

/* A byte of ds3d_line.obj_attributes is the sprite's priority, 0 to 3, plus one of these. */
typedef enum ds3d_obj_attribute {
    DS3D_OBJ_SEMITRANSPARENT = 4,
    DS3D_OBJ_ALPHA = 8 /* for a bitmap sprite, times its weight: 2 to 16, which is the alpha in OAM plus 1 */
} ds3d_obj_attribute;

/* Where a rotating or bitmap background is on this line. */
typedef struct ds3d_affine {
    int32_t x, y; /* of column 0: the engine's running copies of BGnX and BGnY */
    int16_t pa, pb, pc, pd;
} ds3d_affine;

#define DS3D_BANK_SIZE 0x20000

/* A line of one 2D engine. Registers are as the guest wrote them. Any pointer may be null, and none is kept. */
typedef struct ds3d_line {
    uint32_t size;
    uint32_t y;      /* 0 to 191 */
    uint32_t engine; /* 0 for A, 1 for B */
    uint32_t screen; /* 0 if it is on the upper one, 1 if on the lower */

    uint32_t dispcnt;
    uint32_t dispcapcnt; /* engine A's, with bit 31 set only during a frame that is being captured */
    uint16_t bgcnt[4];
    uint16_t bg0hofs, mosaic, bldcnt, bldalpha, bldy, master_bright;
    uint16_t backdrop;     /* colour 0 of the engine's palette */
    ds3d_affine affine[2]; /* of BG2 and BG3 */

    /* 256 of each. A pixel is RGB555, with bit 15 set unless it is transparent, after mosaic and before any window or
     * effect. A layer is left out if it is null or DISPCNT switches it off. BG0's is not read while that is the 3D
     * layer. */
    const uint16_t *layers[DS3D_LAYERS];
    const uint8_t *obj_attributes;
    const uint8_t *window; /* the six bits of WININ or WINOUT that apply; null while no window is on */
    const uint16_t *fifo;  /* from main memory, if the display mode or the capture takes that */

    /* The rows of this line must be finished. A renderer of another size counts as null, which is a transparent layer.
     */
    const ds3d_renderer *renderer; /* of the compositor's size */
    const ds3d_renderer *exact;    /* the same frame at scale 1: an enlarged compositor needs it during a capture */

    uint8_t *banks[4]; /* VRAM A to D, of DS3D_BANK_SIZE each. A capture writes here. */
    uint8_t vramcnt[4];
    const uint8_t *oam; /* the engine's 1,024 bytes, to find the sprites that show a capture */
} ds3d_line;

/* Formats of a screen, besides those of ds3d_format. In all of them a screen's pixels are opaque. */
typedef enum ds3d_screen_format {
    DS3D_FORMAT_RGB565 = 3, /* uint16_t, red highest */
    DS3D_FORMAT_XRGB8888    /* uint32_t: 255, red, green and blue, from the highest byte */
} ds3d_screen_format;

/* Makes the line's scale_y rows, `pitch` bytes apart, of (256 + 2 extra_columns) scale pixels each, and captures the
 * line if DISPCAPCNT says so. With null `pixels`, or an unknown format, it does only the latter.
 *
 * A frame that nobody sees may be left out unless it is captured. With extra columns, give those too: what they show of
 * the 2D layers depends on the frame before. */
DS3D_API void ds3d_compose_line(ds3d_compositor *compositor, const ds3d_line *line, void *pixels, size_t pitch,
                                unsigned format);

/* Reports that anything but a capture has written `size` bytes from `offset` on in bank 0 to 3. Just those pixels lose
 * their shadows. What lies outside the bank is ignored. */
DS3D_API void ds3d_drop_capture(ds3d_compositor *compositor, unsigned bank, uint32_t offset, uint32_t size);

/* Writes the shadows, so that rewind and run-ahead change no frame, and returns their length, or 0 if `size` is too
 * small. With a null `out` it returns an upper bound that never changes. Nothing that the guest can see depends on
 * them, so a state for netplay leaves them out. */
DS3D_API size_t ds3d_compositor_save(const ds3d_compositor *compositor, void *out, size_t size);

/* Call it whenever the guest's memory is loaded, and with null if there is nothing to give it. Returns a
 * ds3d_load_result. Unless the bytes are whole and of a compositor of the same size, it is left with no shadows, and
 * captures show at the console's size until they are made again. */
DS3D_API unsigned ds3d_compositor_load(ds3d_compositor *compositor, const void *in, size_t size);

#ifdef __cplusplus
}
#endif

#endif

#if defined(DS3D_IMPLEMENTATION) && !defined(DS3DI_COMPOSE_IMPLEMENTED)
#define DS3DI_COMPOSE_IMPLEMENTED
#include "ds3d.h"

#include "../src/engine/compose/compose.h"
#endif
