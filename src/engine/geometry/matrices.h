/* The matrix commands and the three stacks (geometry.md, Matrices). commands.h passes in their codes and parameters.
 * The current matrices come out, and the clip matrix when vertices.h asks for it. */
#ifndef DS3DI_GEOMETRY_MATRICES_H
#define DS3DI_GEOMETRY_MATRICES_H

#include "kernels.h"
#include "lighting.h"

DS3DI_INLINE void ds3di_outdate_clip(ds3di_matrices *matrices)
{
    matrices->clip_stale = true;
    matrices->is_plain = false;
}

static void ds3di_reset_matrices(ds3di_matrices *matrices)
{
    for (int i = 0; i < 4; i++)
        matrices->current[i] = ds3di_identity;
    ds3di_outdate_clip(matrices);
}

/* The clip matrix is formed when a vertex needs it, since matrix commands come several at a time. */
DS3DI_INLINE void ds3di_form_clip_matrix(ds3d_geometry *gx)
{
    ds3di_matrices *matrices = &gx->matrices;
    if (matrices->clip_stale)
        DS3DI_DISPATCH(gx->backend, matrices->is_split = ds3di_form_clip, matrices);
    matrices->clip_stale = false;
}

/* The back end whose transform can take the clip matrix, once that is formed. */
DS3DI_INLINE uint32_t ds3di_transforming_backend(const ds3d_geometry *gx)
{
    return gx->matrices.is_split ? gx->backend : (uint32_t)DS3D_BACKEND_SCALAR;
}

/* One element of the clip matrix, stale or not, for readers, which cannot change the engine. */
static int32_t ds3di_clip_element(const ds3di_matrices *matrices, size_t index)
{
    return ds3di_row_product(&matrices->current[DS3DI_MTX_POSITION].at[index / 4 * 4],
                             &matrices->current[DS3DI_MTX_PROJECTION], index % 4);
}

/* The texture coordinate modes, by the command that the texture matrix applies to. */
enum { DS3DI_TEXGEN_NONE, DS3DI_TEXGEN_TEXCOORD, DS3DI_TEXGEN_NORMAL, DS3DI_TEXGEN_VERTEX };

DS3DI_INLINE void ds3di_set_texgen(ds3di_matrices *matrices, uint32_t mode)
{
    matrices->given_texgen = (uint8_t)mode;
    matrices->texgen =
        (uint8_t)(mode == DS3DI_TEXGEN_TEXCOORD && !matrices->moves_texcoords ? (uint32_t)DS3DI_TEXGEN_NONE : mode);
    if (DS3DI_UNLIKELY(mode == DS3DI_TEXGEN_VERTEX))
        matrices->is_plain = false;
}

/* TEXCOORD reads only the first two columns, and leaves (s, t) alone if those are the identity's. */
static void ds3di_note_texture_matrix(ds3di_matrices *matrices)
{
    const int32_t *at = matrices->current[DS3DI_MTX_TEXTURE].at;
    matrices->moves_texcoords =
        (at[0] ^ DS3DI_ONE) | at[1] | at[4] | (at[5] ^ DS3DI_ONE) | at[8] | at[9] | at[12] | at[13];
    ds3di_set_texgen(matrices, matrices->given_texgen);
}

DS3DI_INLINE void ds3di_note_matrix_change(ds3di_matrices *matrices)
{
    if (DS3DI_LIKELY(matrices->mode != DS3DI_MTX_TEXTURE))
        ds3di_outdate_clip(matrices);
    else
        ds3di_note_texture_matrix(matrices);
}

static void ds3di_load_matrix(ds3di_matrices *matrices, const int32_t *elements)
{
    memcpy(matrices->current[matrices->mode].at, elements, sizeof(ds3di_matrix));
    if (matrices->mode == DS3DI_MTX_VECTOR)
        memcpy(matrices->current[DS3DI_MTX_POSITION].at, elements, sizeof(ds3di_matrix));
    ds3di_note_matrix_change(matrices);
}

static void ds3di_load_4x3(ds3di_matrices *matrices, const int32_t *a)
{
    const int32_t elements[16] = {a[0], a[1], a[2], 0, a[3], a[4],  a[5],  0,
                                  a[6], a[7], a[8], 0, a[9], a[10], a[11], DS3DI_ONE};
    ds3di_load_matrix(matrices, elements);
}

DS3DI_INLINE void ds3di_multiply_matrix(ds3d_geometry *gx, uint32_t which, uint32_t code, const int32_t *elements)
{
    ds3di_matrix *matrix = &gx->matrices.current[which];
    DS3DI_DISPATCH(gx->backend, ds3di_multiply, matrix, matrix, code, elements);
}

/* Scaling spares the vector matrix, so that normals keep their length. */
DS3DI_NOINLINE void ds3di_multiply_current(ds3d_geometry *gx, uint32_t code, const int32_t *elements)
{
    const uint32_t mode = gx->matrices.mode;
    if (mode == DS3DI_MTX_VECTOR && code != DS3DI_MTX_SCALE) {
        ds3di_resolve_lighting(gx);
        ds3di_multiply_matrix(gx, DS3DI_MTX_VECTOR, code, elements);
    }
    ds3di_multiply_matrix(gx, mode == DS3DI_MTX_VECTOR ? (uint32_t)DS3DI_MTX_POSITION : mode, code, elements);
    ds3di_note_matrix_change(&gx->matrices);
}

/* ---- Stacks. An error never stops the operation. ---- */

static bool ds3di_saves_matrix(uint32_t code) { return code == DS3DI_MTX_PUSH || code == DS3DI_MTX_STORE; }

DS3DI_INLINE void ds3di_note_stack_use(ds3di_matrices *matrices, bool failed)
{
    matrices->last_use_failed = failed;
    matrices->stack_error |= failed;
}

/* The projection and texture stacks have one slot. A push fails if it is full, and a pop if it is empty. */
static void ds3di_use_single_slot(ds3di_matrices *matrices, uint32_t code, ds3di_matrix *slot, uint32_t *pointer)
{
    const bool moves_pointer = ds3di_is_push_or_pop(code);
    ds3di_note_stack_use(matrices, moves_pointer && *pointer == (code == DS3DI_MTX_PUSH));
    *pointer ^= moves_pointer;
    if (ds3di_saves_matrix(code))
        *slot = matrices->current[matrices->mode];
    else
        ds3di_load_matrix(matrices, slot->at);
}

DS3DI_INLINE void ds3di_use_position_stack(ds3di_matrices *matrices, uint32_t code, uint32_t parameter)
{
    uint32_t level = parameter & 31;
    if (code == DS3DI_MTX_PUSH) {
        level = matrices->position_pointer;
        matrices->position_pointer = (level + 1) & 63;
    } else if (code == DS3DI_MTX_POP) {
        level = matrices->position_pointer = (matrices->position_pointer - parameter) & 63;
    }
    ds3di_note_stack_use(matrices, level >= 31);

    ds3di_matrix *slot = matrices->position_slots[level & 31], *pair = &matrices->current[DS3DI_MTX_POSITION];
    if (ds3di_saves_matrix(code)) {
        memcpy(slot, pair, 2 * sizeof *pair);
    } else {
        memcpy(pair, slot, 2 * sizeof *pair);
        ds3di_note_matrix_change(matrices);
    }
}

/* MTX_PUSH, MTX_POP, MTX_STORE and MTX_RESTORE. */
DS3DI_INLINE void ds3di_use_stack(ds3di_matrices *matrices, uint32_t code, uint32_t parameter)
{
    if (matrices->mode == DS3DI_MTX_PROJECTION)
        ds3di_use_single_slot(matrices, code, &matrices->projection_slot, &matrices->projection_pointer);
    else if (matrices->mode == DS3DI_MTX_TEXTURE)
        ds3di_use_single_slot(matrices, code, &matrices->texture_slot, &matrices->texture_pointer);
    else
        ds3di_use_position_stack(matrices, code, parameter);
}

/* The position stack's pointer stays (registers.md, Geometry registers). */
static void ds3di_acknowledge_stack_error(ds3di_matrices *matrices)
{
    matrices->stack_error = false;
    matrices->projection_pointer = 0;
    matrices->texture_pointer = 0;
}

#endif
