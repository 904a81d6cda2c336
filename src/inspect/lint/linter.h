/* Replays a trace on the geometry engine alone, and finds what would go wrong on a console. Unlike an inspector it
 * keeps no commands, so its memory is fixed.
 *
 *     lint_start(self, player);
 *     while (trace_read(reader, &record))
 *         lint_apply(self, &record);
 *     count = lint_list_findings(self, results); */
#ifndef LINT_LINTER_H
#define LINT_LINTER_H

#include "assembly.h"
#include "inspect/locator.h"
#include "memory.h"
#include "stacks.h"
#include "trace/player.h"

/* The commands behind a stored polygon. */
typedef struct lint_origin {
    lint_command vertex, texture, palette;
} lint_origin;

/* What is known of the commands between two swaps. */
typedef struct lint_list {
    lint_sightings seen;
    lint_origin origins[DS3D_MAX_POLYGONS]; /* by index in polygon RAM */
} lint_list;

typedef struct linter {
    trace_player *player;
    ds3d_observer observer;
    trace_watcher watcher;
    inspect_locator locator;
    lint_stacks stacks;
    lint_assembly assembly;
    lint_memory memory;
    lint_origin latest;

    lint_list lists[2], *building, *shown;
    lint_sightings unseen;  /* of lists that came and went since the last frame */
    lint_sighting overload; /* of the shown list, if it is measured */
    bool swap_waits, shown_is_counted, frame_is_judged;
    lint_finding findings[LINT_KINDS][LINT_SUBJECTS];
} linter;

/* `self` is all zero, and stays where it is. It becomes the observer and the watcher of a player in its reset state. */
void lint_start(linter *self, trace_player *player);

/* In place of trace_player_apply, for every record. */
void lint_apply(linter *self, const trace_record *record);

typedef struct lint_result {
    lint_kind kind;
    unsigned subject;
    const lint_finding *finding;
} lint_result;

enum { LINT_MAX_RESULTS = LINT_KINDS * LINT_SUBJECTS };

/* After the last record: writes the findings in the order of the trace, and returns how many. */
size_t lint_list_findings(const linter *self, lint_result results[LINT_MAX_RESULTS]);

#endif
