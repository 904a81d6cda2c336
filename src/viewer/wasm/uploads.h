/* Texture memory at any offset of a trace in memory. No edit changes it, so it is kept apart from the checkpoints: as
 * a list of the uploads, with a copy of the memory whenever enough of them have gone by. */
#ifndef VIEWER_UPLOADS_H
#define VIEWER_UPLOADS_H

#include "offsets.h"
#include "trace/player.h"
#include "trace/source.h"

typedef struct upload_copy {
    uint8_t *memory;
    size_t upload_count; /* that it includes */
} upload_copy;

/* All zero is a new one. */
typedef struct upload_history {
    offset_list offsets; /* of the TEXM and PALM records */
    ARRAY(upload_copy) copies;
    size_t work; /* what it would take to replay those since the last copy, in bytes */
} upload_history;

/* Takes each record of a trace once, in order. Returns false if memory is short. */
bool upload_history_note(upload_history *self, trace_memory trace, const trace_record *record);

/* Gives a player the texture memory that the records before `offset` leave. */
void upload_history_restore(const upload_history *self, trace_memory trace, uint64_t offset, trace_player *player);

void upload_history_free(upload_history *self);

#endif
