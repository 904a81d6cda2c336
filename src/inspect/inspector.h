/* Replays a trace and keeps, for the frame that ended last, how each of its polygons came about. Needs only libc.
 *
 *     inspector *seen = inspector_new(player);
 *     while (player->frames <= wanted && trace_read(reader, &record))
 *         inspector_apply(seen, &record);
 *     inspect_frame frame;
 *     inspector_get_frame(seen, &frame); */
#ifndef INSPECT_INSPECTOR_H
#define INSPECT_INSPECTOR_H

#include "polygon.h"
#include "stopwatch.h"
#include "trace/guest.h"
#include "trace/player.h"

enum { INSPECT_VERTEX_RAM = 6144, INSPECT_NAME_BYTES = 256 };

/* The part of an inspector that is plain data. */
typedef struct inspect_progress {
    inspect_locator locator;
    inspect_register_places latched;
    ds3d_frame fetched;   /* as the renderer took it: a later write to POWCNT1 empties only the next one */
    uint64_t shown_frame; /* the first frame that showed `shown` */
    uint32_t read_ahead;  /* the engine's next entries, whose commands the list has already from fast forward */
    bool swap_waits;
    char name[INSPECT_NAME_BYTES], next_name[INSPECT_NAME_BYTES];
} inspect_progress;

/* A frame that a DRAW has begun keeps its polygons and registers through a later blank or state. So then they are
 * copied. */
typedef struct inspect_held_frame {
    bool is_in_use;
    inspect_progress progress;
    inspect_list list;
    byte_array polygons, vertices;
} inspect_held_frame;

typedef struct inspector {
    trace_player *player;
    inspect_list shown;    /* the list that the renderer has */
    inspect_list building; /* the one that follows it */
    inspect_stopwatch stopwatch;
    inspect_progress progress;
    inspect_held_frame held;
    ds3d_observer observer;
    trace_watcher watcher;
} inspector;

/* Becomes the observer and the watcher of a player in its reset state, which must outlive it. Returns null if memory is
 * short. */
inspector *inspector_new(trace_player *player);
void inspector_free(inspector *self);

/* What has been written to an engine, whether it has run that yet or not. The locator has only an open command. */
typedef struct inspect_past {
    inspect_locator locator;
    inspect_list list;
} inspect_past;

/* Lets the player go on unwatched. */
void inspector_detach(inspector *self);

/* Watches again, and forgets all that it had kept. Lists that begin after the engine's queue are whole again. Returns
 * false if memory is short. */
bool inspector_resume(inspector *self, const inspect_past *past);

/* In place of trace_player_apply, for every record. */
void inspector_apply(inspector *self, const trace_record *record);

/* Why what it has kept is incomplete, or null. */
const char *inspector_failure(const inspector *self);

/* A frame, with what is known of it. It lasts until the next record is applied. */
typedef struct inspect_frame {
    uint64_t number;
    uint64_t list_frame; /* less than `number` if there was no swap, and an earlier frame's polygons are drawn again */
    const char *name;    /* from a NAME record, or empty; printable UTF-8 */
    ds3d_frame drawn;
    const inspect_list *list;
    const inspect_register_places *registers;
    const ds3d_vram *vram;
    const trace_guest *guest; /* null, unless the caller has one to put here */

    /* For each polygon of `drawn`, its index in the list; INSPECT_NONE if it came with a saved state. */
    inspect_index sent[DS3D_MAX_POLYGONS];
} inspect_frame;

void inspector_get_frame(const inspector *self, inspect_frame *frame);

/* The list's record of the polygon at an index in drawing order, or null. */
static inline const inspect_polygon *inspect_frame_polygon(const inspect_frame *frame, size_t index)
{
    return frame->sent[index] == INSPECT_NONE ? NULL : &frame->list->polygons.at[frame->sent[index]];
}

/* The value of a rendering register, or of an entry of a table, as the frame has it. */
uint32_t inspect_register_value(const ds3d_registers *registers, const gx_register *which, unsigned entry);

#endif
