/* All that hooks.patch makes DeSmuME call. adapter.cc and states.cc define it. */
#ifndef DESMUME_DS3D_HOOKS_H
#define DESMUME_DS3D_HOOKS_H

#include "ds3d_bus.h"
#include "settings.h"

class EMUFILE;

/* Whether ds3d is the 3D engine. If not, no hook changes anything. */
extern bool ds3d_active;

/* ---- The bus (MMU.cpp) ---- */

static inline bool ds3d_owns(uint32_t address) { return ds3d_bus_decodes(address) && ds3d_active; }

uint32_t ds3d_on_read(uint32_t address, unsigned width);
void ds3d_on_write(uint32_t address, unsigned width, uint32_t value);
void ds3d_on_power(uint32_t powcnt1);

/* Whether a channel in GXFIFO mode may start a burst. If not, the channel is triggered as soon as it may. */
bool ds3d_on_dma_request();

/* Sends a DMA's words to GXFIFO in one call. Returns false, and sends none, unless they lie in main RAM. */
bool ds3d_on_dma_burst(uint32_t source, uint32_t count);

/* ---- Time (NDSSystem.cpp) ---- */

/* The bit of nds.freezeBus that stops the ARM9 during a stall. The ARM7 runs on. */
enum { DS3D_FREEZES_ARM9 = 1 << 8 };

void ds3d_on_deadline();
void ds3d_on_vblank();

/* Comes before the 2D engines draw a line, and returns whether they may skip it. */
bool ds3d_on_line(unsigned line);

/* ---- The libretro interface (libretro.cpp, rtc.cpp) ---- */

void ds3d_on_init();
void ds3d_on_deinit();
void ds3d_on_options();
void ds3d_on_game(const char *path); /* null when it is unloaded */
void ds3d_on_reset();

/* Around each frame. The first gets the frame skipper's verdict, and returns whether nobody will see the frame. */
bool ds3d_before_frame(bool skipped);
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
