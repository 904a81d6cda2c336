/* Replays a trace's input records: a host with an engine, a renderer and texture memory. */
#ifndef TRACE_PLAYER_H
#define TRACE_PLAYER_H

#include <stdbool.h>

#include "cpu.h"

/* Pixels in DS3D_FORMAT_6665, row after row. */
typedef struct trace_picture {
    const uint32_t *pixels;
    unsigned width, height;
} trace_picture;

/* Renders rows 0 to `height` - 1 of the frame that has begun, and returns when they are finished. */
typedef struct trace_scheduler {
    void (*render)(void *user, ds3d_renderer *renderer, unsigned height);
    void *user;
} trace_scheduler;

/* What DRAW records have done to a frame before its end. */
typedef struct trace_progress {
    bool fetched;
    unsigned rows;
} trace_progress;

typedef struct trace_player {
    ds3d_config config;
    ds3d_geometry *geometry;
    ds3d_renderer *renderer;
    ds3d_vram vram;
    uint64_t frames; /* yielded so far */

    /* The caller may set these at any time. */
    trace_scheduler scheduler;     /* if null, the bands take equal shares in turn, on the calling thread */
    const ds3d_observer *observer; /* may be null */
    const trace_watcher *watcher;  /* may be null */

    trace_cpu cpu;
    void *renderer_memory;
    uint8_t *texture, *palette;
    trace_progress open, ended; /* of the frame that DRAW records are drawing, and of the one that ended last */
} trace_player;

/* The usable back end of this name, or 0. */
unsigned trace_find_backend(const char *name);

/* Returns a player in the reset state, or null if memory is short or the engine refuses `config`, which may be null.
 * With DS3D_REPORTS_DIRTY it reports uploads to the renderer. A CLCK record sets DS3D_TIMED. */
trace_player *trace_player_new(const ds3d_config *config);
void trace_player_free(trace_player *player);

/* Carries out an input record, and ignores any other. A record that ends a frame renders nothing. A DRAW in
 * mid-frame renders its rows at once, since texture memory is about to change. Writes wait through a stall; if too
 * many have to, the record's reader fails. */
void trace_player_apply(trace_player *player, const trace_record *record);

/* The same for a record of a frame that nobody will see: a DRAW in mid-frame does nothing. */
void trace_player_pass(trace_player *player, const trace_record *record);

/* Whether a blank would carry out a swap now. */
bool trace_player_swap_is_due(const trace_player *player);

/* All that later records depend on, but for texture memory. All zero is an empty one. */
typedef struct trace_snapshot {
    ds3d_geometry *geometry;
    size_t geometry_size;
    trace_cpu cpu;
    uint32_t flags;
    uint64_t frames;
    trace_progress open, ended;
} trace_snapshot;

/* Both return false if memory is short. A snapshot serves one player, any number of times. */
bool trace_player_save(const trace_player *player, trace_snapshot *snapshot);
bool trace_player_restore(trace_player *player, const trace_snapshot *snapshot);
void trace_snapshot_free(trace_snapshot *snapshot);

/* Gives the latched frame to the renderer, with texture memory as it stands: so call it straight after the record
 * that ends the frame. Returns the result of ds3d_begin_frame. */
unsigned trace_player_begin_frame(trace_player *player);

/* Renders every row of the frame that has begun, but for those that a DRAW in mid-frame has rendered. */
void trace_player_render_rows(trace_player *player);

/* The two calls above. */
unsigned trace_player_render(trace_player *player);

/* The rows last rendered. This is the one place that knows a picture's size. */
trace_picture trace_player_picture(const trace_player *player);

#endif
