/* Finds the commands that come at a bad moment in the making of a polygon: those that hang a console if the polygon is
 * unfinished, and texture changes that follow it so closely that they may reach back to it. The engine does neither,
 * since the exact conditions are not known. */
#ifndef LINT_ASSEMBLY_H
#define LINT_ASSEMBLY_H

#include "ds3d.h"
#include "findings.h"

/* All zero is the start, and is right after a saved state too: a vertex that completes no polygon leaves one open. */
typedef struct lint_assembly {
    uint32_t loose_vertices;   /* since the last polygon or BEGIN_VTXS */
    uint32_t window;           /* cycles for which the last polygon may still take a change */
    uint32_t texture, palette; /* that polygon's */
    lint_command change; /* one that came in time, which counts once a vertex follows; its code is 0 if none did */
} lint_assembly;

void lint_assembly_follow(lint_assembly *assembly, lint_command command, uint32_t word, lint_sightings *seen);

/* `stored` is null for a polygon that was dropped. */
void lint_assembly_finish_polygon(lint_assembly *assembly, const ds3d_polygon *stored);

/* In a timed trace, the engine has been idle, so it is done with the last polygon. */
static inline void lint_assembly_rest(lint_assembly *assembly) { assembly->window = 0; }

#endif
