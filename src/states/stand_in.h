/* The polygons of an emulator's state in three dimensions, for `ds3d gltf` and the page's free camera.
 *
 * A state has them in clip space at best. Its trace sends them there again as a clip list (clip_list.h): in the frame's
 * own commands, or else in a `mesh` record. A *stand-in* is that list with the projection undone, so that each vertex's
 * position matrix moves it to its place before the eye. The projection is not known, and is taken to be the engine's
 * last. A wrong one only stretches the scene along the line of sight. */
#ifndef STATES_STAND_IN_H
#define STATES_STAND_IN_H

#include "inspect/inspector.h"

/* All zero is an empty one. */
typedef struct stand_in {
    inspect_list list;
    bool is_from_mesh; /* otherwise its polygons have the same indices as those of the frame's list */
    bool is_guessed;   /* the engine has no fitting projection, so a usual one was taken */
} stand_in;

static inline bool stand_in_is_mesh(const trace_record *record)
{
    return record->kind == TRACE_OPTIONAL && strcmp(record->tag, "mesh") == 0;
}

/* `mesh` is the payload of the frame's `mesh` record, and has no bytes if there is none. `engine` has played the frame.
 * Returns false if the frame has no clip list, or with `list.failure` set if memory is short. */
bool stand_in_make(stand_in *self, const inspect_frame *frame, const ds3d_geometry *engine, const uint8_t *mesh,
                   size_t mesh_size);

static inline void stand_in_free(stand_in *self) { inspect_list_free(&self->list); }

/* For one from a mesh: the place in polygon RAM of the frame's polygon of which this one is a piece. */
static inline uint16_t stand_in_number(const stand_in *self, inspect_index index)
{
    return (uint16_t)self->list.polygons.at[index].vertices[2].source.position[0];
}

/* Whether a position matrix takes every vertex to one point, as those of a clip list do. */
bool stand_in_is_point(const int32_t position[16]);

#endif
