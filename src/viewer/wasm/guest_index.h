/* Finds what the guest's records say of one frame of a trace in memory, without reading the trace from its start. */
#ifndef VIEWER_GUEST_INDEX_H
#define VIEWER_GUEST_INDEX_H

#include "inspect/list.h"
#include "offsets.h"
#include "trace/reader.h"

/* All zero is a new one. */
typedef struct guest_index {
    offset_list origins, mappings; /* of the `orig` and `vmap` records */
    bool is_blanked;               /* `ds3d view` has taken main RAM out */
} guest_index;

/* Takes each record of a trace once, in order. Returns false if memory is short. */
bool guest_index_note(guest_index *self, const trace_record *record);
void guest_index_free(guest_index *self);

/* Both of these replace `out`, which is all zero or a guest already, and return false if memory is short. `trace` is
 * the unedited one, and `end` is where the frame ends in it. */

/* Gives the mapping of VRAM, `has_origins`, and the writes of a list's commands and of the registers. Offsets outside
 * the trace are passed over. Of what `out` points to, only `writes` is left. */
bool guest_index_fill(const guest_index *self, trace_memory trace, inspect_offset end, const inspect_list *list,
                      const inspect_register_places *registers, trace_guest *out);

/* Gives what a cheat code needs: main RAM, its writers, and all the latest writes. It reads all up to `end`. */
bool guest_read_whole(trace_memory trace, inspect_offset end, trace_guest *out);

#endif
