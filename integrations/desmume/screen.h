/* The core's renderers, with their threads and the texture pack. */
#ifndef DESMUME_SCREEN_H
#define DESMUME_SCREEN_H

#include "ds3d.h"
#include "settings.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All zero while it is closed. */
typedef struct core_screen {
    ds3d_renderer *renderer;
    ds3d_renderer *exact; /* the same one, unless that is enlarged */
    void *memory, *exact_memory;
    struct band_pool *pool; /* null with one thread */
    struct pack_folder *pack;
} core_screen;

/* Closes it first. The size is the one that the core started with, whatever the settings say now. Threads or a pack
 * that cannot be had are reported, and done without. */
void screen_open(core_screen *self, const ds3d_config *size, const core_settings *settings);
void screen_close(core_screen *self);

/* Whether it must be opened again when the settings change. */
bool screen_is_outdated(const core_settings *before, const core_settings *now);

/* All rows of the frame that one of its renderers has begun. */
void screen_render(core_screen *self, ds3d_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
