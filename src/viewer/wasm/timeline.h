/* A trace in memory that can be edited, and inspected at any frame. It lives in the page's worker.
 *
 * A frame depends on all that came before it. The scout gets to shortly before it, and an inspector watches the rest.
 */
#ifndef VIEWER_TIMELINE_H
#define VIEWER_TIMELINE_H

#include "guest_index.h"
#include "scout.h"
#include "uploads.h"

/* Texture memory as the rows above `end` saw it. */
typedef struct frame_part {
    unsigned end;
    uint8_t *memory; /* texture memory, and then palette memory */
} frame_part;

typedef struct timeline {
    uint8_t *bytes;
    trace_memory trace; /* the whole frames of those, which are never changed */
    uint32_t frame_count;
    trace_memory note, mesh; /* the payloads of those records, in a trace made from an emulator's state */
    offset_list states;      /* of the STAT records */
    guest_index guest;
    upload_history uploads;

    overlay edits;
    scout scout;

    /* Of the frame that was reached last. */
    overlay_reader reader;
    trace_player *player;
    inspector *inspector;
    bool can_go_on;                   /* no edit has come since */
    bool is_exact;                    /* and it does not rest on the scout's estimates */
    inspect_offset fetch;             /* the record that gave it to the renderer */
    inspect_offset latch, last_latch; /* the last blank by then, and by its end; 0 if a state has come since */
    frame_part parts[DS3D_HEIGHT];
    unsigned part_count; /* 1, unless texture memory changed during the frame */

    char error[256];
    char ending[256]; /* where and why the trace is cut short, or empty */
} timeline;

/* Takes over `bytes`, which come from malloc. Returns false, with `error` set, for a trace that cannot be shown. */
bool timeline_open(timeline *self, uint8_t *bytes, size_t size);
void timeline_close(timeline *self);

/* Takes over the overlay's arrays, which come from malloc. */
void timeline_set_edits(timeline *self, overlay edits);

/* For a frame that the scout can approach. On a failure it sets `error`. */
void timeline_reach(timeline *self, uint32_t frame);

/* Starts a reader for the function below. */
void timeline_start_export(const timeline *self, overlay_reader *reader);

/* Appends some megabytes of the edited trace, without the expected results that follow the first edit; or at the end,
 * nothing. Returns false if memory is short. */
bool timeline_export(const timeline *self, overlay_reader *reader, byte_array *out);

#endif
