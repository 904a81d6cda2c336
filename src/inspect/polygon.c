/* Answers questions about one polygon of a list (polygon.h). */
#include "polygon.h"

#include <string.h>

inspect_surface inspect_polygon_surface(const inspect_list *list, const inspect_polygon *sent,
                                        const ds3d_polygon *drawn)
{
    if (!sent)
        return (inspect_surface){drawn->attributes, drawn->texture, drawn->palette,
                                 INSPECT_NONE,      INSPECT_NONE,   INSPECT_NONE};

    const inspect_state *state = &list->states.at[sent->state];
    return (inspect_surface){
        .attributes = state->engine.polygon_attr,
        .texture = state->engine.teximage_param,
        .palette = state->engine.pltt_base,
        .attributes_command = state->origins[INSPECT_ORIGIN_ATTRIBUTES],
        .texture_command = state->origins[INSPECT_ORIGIN_TEXTURE],
        .palette_command = state->origins[INSPECT_ORIGIN_PALETTE],
    };
}

void inspect_state_matrices(const inspect_state *state, inspect_matrix matrices[INSPECT_MATRICES])
{
    const ds3d_inspection *engine = &state->engine;

    matrices[0] = (inspect_matrix){"projection", engine->projection, &state->origins[INSPECT_ORIGIN_PROJECTION]};
    matrices[1] = (inspect_matrix){"position", engine->position, &state->origins[INSPECT_ORIGIN_POSITION]};
    matrices[2] = (inspect_matrix){"vector", engine->vector, NULL};
    matrices[3] = (inspect_matrix){"texture", engine->texture, &state->origins[INSPECT_ORIGIN_TEXTURE_MATRIX]};
    matrices[4] = (inspect_matrix){"clip", engine->clip, NULL};
}

bool inspect_has_own_matrices(const inspect_list *list, const inspect_polygon *polygon, const inspect_vertex *vertex)
{
    const ds3d_inspection *own = &list->states.at[vertex->state].engine,
                          *last = &list->states.at[polygon->state].engine;
    return memcmp(own->clip, last->clip, sizeof own->clip) != 0;
}

static const struct {
    const char *name, *phrase;
} drops[] = {
    [DS3D_DROP_FACING] = {"facing", "its attributes do not keep the side that faces the camera"},
    [DS3D_DROP_OUTSIDE] = {"outside", "it lies outside the view"},
    [DS3D_DROP_FAR_PLANE] = {"far_plane", "it reaches past the far plane, and far_clip is off"},
    [DS3D_DROP_RAM_FULL] = {"ram_full", "polygon RAM or vertex RAM was full"},
    [DS3D_DROP_ONE_DOT] = {"one_dot", "it is one dot, and lies past DISP_1DOT_DEPTH"},
};

const char *inspect_drop_name(unsigned reason) { return drops[reason].name; }
const char *inspect_drop_phrase(unsigned reason) { return drops[reason].phrase; }
