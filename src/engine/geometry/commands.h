/* What each command does: the entrance to this folder. fifo/execute.h passes in a code with all its parameters, and
 * ds3di_apply_command changes the engine's state through the file for that kind of command. Nothing here knows how
 * or when the command arrived. */
#ifndef DS3DI_GEOMETRY_COMMANDS_H
#define DS3DI_GEOMETRY_COMMANDS_H

#include "box_pos_vec_tests.h"
#include "lighting.h"
#include "matrices.h"
#include "polygons.h"
#include "vertices.h"

static void ds3di_stop_for_swap(ds3d_geometry *gx, uint32_t parameter)
{
    gx->ram.swap_waits = true;
    gx->ram.swap_parameter = parameter & 3;
    gx->immediate = false;
}

/* The commands that come once per object or less. */
DS3DI_NOINLINE void ds3di_apply_rare_command(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters)
{
    const int32_t *elements = (const int32_t *)parameters;
    if (code >= DS3DI_MTX_POP && code <= DS3DI_SHININESS && code != DS3DI_MTX_STORE)
        ds3di_resolve_lighting(gx); /* these can change the vector matrix or a light */
    switch (code) {
    case DS3DI_MTX_MODE: gx->matrices.mode = parameters[0] & 3; break;
    case DS3DI_MTX_PUSH: ds3di_use_stack(&gx->matrices, code, 0); break;
    case DS3DI_MTX_POP:
    case DS3DI_MTX_STORE:
    case DS3DI_MTX_RESTORE: ds3di_use_stack(&gx->matrices, code, parameters[0]); break;
    case DS3DI_MTX_IDENTITY: ds3di_load_matrix(&gx->matrices, ds3di_identity.at); break;
    case DS3DI_MTX_LOAD_4X4: ds3di_load_matrix(&gx->matrices, elements); break;
    case DS3DI_MTX_LOAD_4X3: ds3di_load_4x3(&gx->matrices, elements); break;
    case DS3DI_DIF_AMB: ds3di_set_diffuse_ambient(gx, parameters[0]); break;
    case DS3DI_SPE_EMI: ds3di_set_specular_emission(&gx->lighting, parameters[0]); break;
    case DS3DI_LIGHT_VECTOR: ds3di_set_light_vector(gx, parameters[0]); break;
    case DS3DI_LIGHT_COLOR: ds3di_set_light_color(&gx->lighting, parameters[0]); break;
    case DS3DI_SHININESS: ds3di_set_shininess(&gx->lighting, parameters); break;
    case DS3DI_SWAP_BUFFERS: ds3di_stop_for_swap(gx, parameters[0]); break;
    case DS3DI_VIEWPORT: ds3di_set_viewport(&gx->viewport, parameters[0]); break;
    case DS3DI_BOX_TEST:
    case DS3DI_POS_TEST:
    case DS3DI_VEC_TEST: ds3di_apply_test(gx, code, parameters); break;
    default: break;
    }
}

/* Returns true if the command completes a polygon: the caller must then go on to ds3di_finish_polygon. */
DS3DI_INLINE bool ds3di_apply_command(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters, uint32_t backend)
{
    if (ds3di_is_vertex(code))
        return ds3di_submit_vertex(gx, ds3di_next_position(gx->position, code, parameters), backend);
    switch (code) {
    case DS3DI_COLOR: gx->color = ds3di_bits(parameters[0], 0, 15); break;
    case DS3DI_NORMAL: ds3di_set_normal(gx, parameters[0]); break;
    case DS3DI_TEXCOORD: ds3di_set_texcoord(gx, parameters[0]); break;
    case DS3DI_POLYGON_ATTR: gx->pending_attributes = parameters[0]; break;
    case DS3DI_TEXIMAGE_PARAM: ds3di_set_texture(gx, parameters[0]); break;
    case DS3DI_PLTT_BASE: gx->pltt_base = ds3di_bits(parameters[0], 0, 13); break;
    case DS3DI_BEGIN_VTXS: ds3di_begin_vertices(gx, parameters[0]); break;
    case DS3DI_END_VTXS: return false;
    case DS3DI_MTX_MULT_4X4:
    case DS3DI_MTX_MULT_4X3:
    case DS3DI_MTX_MULT_3X3:
    case DS3DI_MTX_SCALE:
    case DS3DI_MTX_TRANS: ds3di_multiply_current(gx, code, (const int32_t *)parameters); break;
    default: ds3di_apply_rare_command(gx, code, parameters); break;
    }
    return false;
}

#endif
