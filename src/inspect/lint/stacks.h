/* Tells a matrix stack's overflow from its underflow. The linter passes in each command of the stacks, with whether
 * the engine found it an error, and sightings come out.
 *
 * The engine's pointers wrap, so the pop that follows a push too many is an error too, and looks like an underflow.
 * The depths here do not wrap, which puts all the errors of one fault into one finding. */
#ifndef LINT_STACKS_H
#define LINT_STACKS_H

#include "ds3d.h"
#include "findings.h"

typedef struct lint_stacks {
    int64_t depths[3]; /* by LINT_STACK_ value */
    unsigned chosen;   /* by MTX_MODE */
} lint_stacks;

void lint_stacks_start(lint_stacks *stacks, const ds3d_geometry *geometry);

/* Follows a write of 1 to GXSTAT bit 15. */
void lint_stacks_acknowledge(lint_stacks *stacks);

/* Follows one of the commands from MTX_MODE to MTX_RESTORE. */
void lint_stacks_follow(lint_stacks *stacks, lint_command command, uint32_t word, bool is_error, lint_sightings *seen);

#endif
