/* A trace in memory that can be edited and played from any frame.
 *
 * A frame depends on all that came before it, so the state is kept at intervals. An edit discards what was kept after
 * the bytes that it changes. */
#ifndef VIEWER_TIMELINE_H
#define VIEWER_TIMELINE_H

#include "inspect/inspector.h"
#include "trace/reader.h"

enum { TIMELINE_CHECKPOINTS = 48 };

typedef struct checkpoint checkpoint;

/* Texture memory as the rows above `end` saw it, in a frame during which it changed. */
typedef struct frame_part {
    unsigned end;
    uint8_t *memory;
    ds3d_vram vram;
} frame_part;

typedef struct timeline {
    uint8_t *bytes;
    size_t size;
    uint32_t frame_count, stride;

    trace_memory unread;
    trace_reader reader;
    trace_player *player;
    inspector *inspector;
    size_t last_patch;
    bool is_stale; /* bytes that have been played have changed since */

    frame_part parts[DS3D_HEIGHT]; /* of the frame that ended last, but for its last part */
    unsigned part_count;

    checkpoint *checkpoints[TIMELINE_CHECKPOINTS + 1]; /* the last is shortly before the frame in view */
    trace_memory note,
        mesh; /* within `bytes`: the payloads of those records, in a trace made from an emulator's state */
    char error[256];
    char ending[256]; /* where and why the trace is cut short, or empty */
} timeline;

/* Takes over `bytes`, which come from malloc. Returns false, with `error` set, for a trace that cannot be shown. */
bool timeline_open(timeline *self, uint8_t *bytes, size_t size);
void timeline_close(timeline *self);

/* Plays at most one frame on the way to `target`, and returns whether that has been reached. On a failure it sets
 * `error` and returns true. */
bool timeline_approach(timeline *self, uint32_t target);

/* Replaces `size` bytes, little-endian. */
void timeline_patch(timeline *self, size_t offset, unsigned size, uint32_t value);

/* Leaves out the expected results that follow an offset, and a frame that is cut short, and copies the rest to `out`.
 * Returns its length, or 0 if memory is short. */
size_t timeline_export(const timeline *self, size_t first_edit, uint8_t *out);

#endif
