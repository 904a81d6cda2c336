/* All that hooks.patch makes DeSmuME call. adapter.cc, display.cc and states.cc define it. */
#ifndef DESMUME_DS3D_HOOKS_H
#define DESMUME_DS3D_HOOKS_H

#include "ds3d_bus.h"
#include "ds3d_compose.h"
#include "settings.h"

class EMUFILE;
class GPUEngineBase;

/* Whether ds3d is the 3D engine. If not, no hook changes anything. */
extern bool ds3d_active;

/* Whether ds3d also composes the screens, straight into the front end's buffer. */
extern bool ds3d_composes;

/* ---- The bus (MMU.cpp) ---- */

static inline bool ds3d_owns(uint32_t address) { return ds3d_bus_decodes(address) && ds3d_active; }

uint32_t ds3d_on_read(uint32_t address, unsigned width);
void ds3d_on_write(uint32_t address, unsigned width, uint32_t value);
void ds3d_on_power(uint32_t powcnt1);

/* Whether a channel in GXFIFO mode may start a burst. If not, the channel is triggered as soon as it may. */
bool ds3d_on_dma_request();

/* Sends a DMA's words to GXFIFO in one call. Returns false, and sends none, unless they lie in main RAM. */
bool ds3d_on_dma_burst(uint32_t source, uint32_t count);

/* The address from which a DMA has read the value that it is writing, and 0 at other times. */
extern uint32_t ds3d_dma_source;

/* A write by either processor or a DMA, to an address as DeSmuME has mapped it: VRAM lies bank after bank from there.
 */
void ds3d_on_bank_write(uint32_t offset, unsigned width);
static inline void ds3d_on_mapped_write(uint32_t address, unsigned width)
{
    if (address - 0x06000000 < 4 * DS3D_BANK_SIZE)
        ds3d_on_bank_write(address - 0x06000000, width);
}

/* ---- Time (NDSSystem.cpp) ---- */

/* The bit of nds.freezeBus that stops the ARM9 during a stall. The ARM7 runs on. */
enum { DS3D_FREEZES_ARM9 = 1 << 8 };

void ds3d_on_deadline();
void ds3d_on_vblank();

/* In the place of DeSmuME's own drawing of a line. */
void ds3d_on_line(unsigned y);

/* ---- The 2D layers (GPU.cpp, through host_layers.h) ---- */

struct drawn_layers {
    uint16_t pixels[DS3D_LAYERS][DS3D_WIDTH];
    uint8_t obj_attributes[DS3D_WIDTH], window[DS3D_WIDTH];
};

/* Draws the line's layers and windows into `drawn`, points `line` at them, and gives it the registers of the effects.
 */
void ds3d_draw_layers(GPUEngineBase *gpu, ds3d_line *line, drawn_layers *drawn);

/* ---- The libretro interface (libretro.cpp, rtc.cpp) ---- */

void ds3d_on_init();
void ds3d_after_init(); /* once DeSmuME has made its 2D engines */
void ds3d_on_deinit();
void ds3d_on_options();
void ds3d_on_game(const char *path); /* null when it is unloaded */
void ds3d_on_reset();

/* Touches a pixel of the lower screen as it is shown. Returns false, and touches nothing, in the extra columns. */
bool ds3d_touch(unsigned x, unsigned y);

/* Around each frame. The first gets the frame skipper's verdict and the screens' places, which are null for one that
 * the layout leaves out. It returns whether nobody will see the frame. */
bool ds3d_before_frame(bool skipped, uint16_t *upper, uint16_t *lower, size_t pitch);
void ds3d_after_frame();

/* The seconds that the console's clock has run since it was set, or -1 if it shows the system's time. */
int64_t ds3d_fixed_clock();

/* ---- States (saves.cpp) ---- */

/* The first chunk of a state that ds3d was the engine for: "ds3d". */
enum { DS3D_STATE_CHUNK = 0x64337364 };

void ds3d_write_chunk(EMUFILE *file);

/* What a state can need beyond the room that DeSmuME asks for. */
size_t ds3d_extra_state_bytes();

/* In the place of DeSmuME's own retro_unserialize. */
bool ds3d_load_state(const void *data, size_t size);

#endif
