/* A libretro front end without a window or sound, for ds3d's core. The core is loaded at run time, and nothing of it is
 * linked. libretro's callbacks carry no context, so a process runs one game at a time. Errors are reported here. */
#ifndef LIBRETRO_FRONTEND_H
#define LIBRETRO_FRONTEND_H

#include "extension.h"
#include "io/png_file.h"
#include "script.h"

typedef struct frontend_game {
    const char *core_path, *rom_path;
    const char *state_path;     /* null to boot */
    const char *const *options; /* "KEY=VALUE", with a null after the last */
} frontend_game;

/* Whether the file is a ROM, which a core hardly checks. */
bool frontend_check_rom(const char *path);

bool frontend_read_script(const char *path, input_script *script);

/* The console's clock is fixed, and the game's save memory starts blank and is thrown away, so every run is the same.
 * Call frontend_stop afterwards, whatever the result. */
bool frontend_start(const frontend_game *game);
void frontend_stop(void);

/* Reads an Action Replay code from a file, and has the core run it in every frame from now on. */
bool frontend_add_cheat(const char *path);

/* Runs a frame, and returns retro_ds3d_last_frame. One that is not shown is quicker, and changes no later frame. */
unsigned frontend_run(pad_state pad, bool shown);

/* Both screens, as last shown. The pixels last until the next frame. */
rgba_image frontend_screens(void);

/* As retro_ds3d_record. */
bool frontend_record(const ds3d_record_output *output);

#endif
