/* Questions about a polygon of a list, which the text, the JSON and the page all ask. */
#ifndef INSPECT_POLYGON_H
#define INSPECT_POLYGON_H

#include "list.h"

/* A polygon's POLYGON_ATTR, TEXIMAGE_PARAM and PLTT_BASE, and the commands that set them. */
typedef struct inspect_surface {
    uint32_t attributes, texture, palette;
    inspect_index attributes_command, texture_command, palette_command;
} inspect_surface;

/* `sent` is null for a polygon that came with a saved state, and `drawn` may be null for any other. */
inspect_surface inspect_polygon_surface(const inspect_list *list, const inspect_polygon *sent,
                                        const ds3d_polygon *drawn);

typedef struct inspect_matrix {
    const char *name;
    const int32_t *values;
    const inspect_index *origin; /* null for those whose commands are not followed */
} inspect_matrix;

enum { INSPECT_MATRICES = 5 };

void inspect_state_matrices(const inspect_state *state, inspect_matrix matrices[INSPECT_MATRICES]);

/* Whether a vertex was transformed otherwise than the polygon's last, as in a skinned mesh. */
bool inspect_has_own_matrices(const inspect_list *list, const inspect_polygon *polygon, const inspect_vertex *vertex);

/* A DS3D_DROP_ value as a word, such as "far_plane", and as a phrase. */
const char *inspect_drop_name(unsigned reason);
const char *inspect_drop_phrase(unsigned reason);

#endif
