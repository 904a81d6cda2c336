/* What the core learns from its libretro front end: ds3d's options, its folders, and where messages go. */
#ifndef DESMUME_SETTINGS_H
#define DESMUME_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rows for DeSmuME's table of options. The first value of each is its default. */
/* clang-format off */
#define DS3D_CORE_OPTIONS                                                                                              \
    {"ds3d_engine", "3D engine (restart); ds3d|desmume"},                                                              \
    {"ds3d_timing", "3D cycle timing; enable|disable"},                                                                \
    {"ds3d_threads", "3D render threads; 1|2|3|4|6|8"},                                                                \
    {"ds3d_widescreen", "Widescreen (restart); off|16:10|16:9|21:9"},                                                  \
    {"ds3d_vertical_scale", "Vertical scale, for widescreen patches (restart); same|1|2|3|4|5|6|7|8"},                 \
    {"ds3d_filter", "Texture filtering (needs a higher resolution); disable|enable"},                                  \
    {"ds3d_outline", "Outline thickness (needs a higher resolution); native|1|2|3|4|5|6|7|8"},                         \
    {"ds3d_texture_pack", "Texture pack (needs a higher resolution); disable|enable"},                                 \
    {"ds3d_draw_overload", "Show what an overloaded console would not draw (an estimate); disable|enable"},            \
    {"ds3d_compositor", "Compositor at 256x192, for comparison (restart); ds3d|desmume"},                              \
    {"ds3d_record", "Record the next frames of 3D; off|1|10|60|600|3600"},                                             \
    {"ds3d_record_memory", "Recordings keep the game's memory and addresses; enable|disable"},                         \
    {"ds3d_clock", "Date and time; system|fixed"}
/* clang-format on */

typedef struct core_settings {
    bool uses_ds3d, composes, timed, filters, uses_pack, draws_overload, fixed_clock, records_memory;
    unsigned threads, frames_to_record;
    unsigned scale_y, extra_columns, outline; /* as in ds3d_config, where 0 is the default */
} core_settings;

/* The first reading. It also sends report()'s messages to the front end, and ignores a recording that was left on. */
core_settings settings_start(void);
core_settings settings_read(void);

/* Sets `ds3d_record` back to off, if the front end allows that, so that choosing a number again records again. */
void settings_take_back_recording(core_settings *settings);

/* Whether the front end will throw the next frame's picture away, as run-ahead does. */
bool settings_hide_frame(void);

/* Whether the front end wants a state for netplay, whose bytes must not depend on a player's video settings. */
bool settings_state_is_shared(void);

/* Names the paths below after this ROM; null forgets it. The caller frees those. */
void settings_name_game(const char *path);
char *settings_pack_folder(void);
char *settings_trace_path(unsigned number);

#ifdef __cplusplus
}
#endif

#endif
