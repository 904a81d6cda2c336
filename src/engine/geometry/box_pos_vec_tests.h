/* The commands BOX_TEST, POS_TEST and VEC_TEST (geometry.md, Tests). commands.h passes in their parameters, and the
 * results are left for fifo/registers.h to read. */
#ifndef DS3DI_GEOMETRY_BOX_POS_VEC_TESTS_H
#define DS3DI_GEOMETRY_BOX_POS_VEC_TESTS_H

#include "clipping.h"
#include "kernels.h"
#include "matrices.h"
#include "vertices.h"

static void ds3di_transform_position(ds3d_geometry *gx, int32_t *clip, ds3di_position position)
{
    ds3di_form_clip_matrix(gx);
    DS3DI_DISPATCH(ds3di_transforming_backend(gx), ds3di_transform, clip, &gx->matrices, position);
}

/* Bits 0, 1 and 2 of a corner's number say whether it lies at the far end in x, y and z. */
static void ds3di_make_box(ds3d_geometry *gx, ds3di_clip_vertex *box, const uint32_t *parameters)
{
    const uint32_t x = parameters[0], y = parameters[0] >> 16, z = parameters[1];
    const uint32_t width = parameters[1] >> 16, height = parameters[2], depth = parameters[2] >> 16;
    memset(box, 0, 8 * sizeof *box);
    for (uint32_t i = 0; i < 8; i++) {
        const uint32_t xy = ds3di_halves(x + (i & 1 ? width : 0), y + (i & 2 ? height : 0));
        ds3di_transform_position(gx, box[i].clip, ds3di_make_position(xy, z + (i & 4 ? depth : 0)));
    }
}

/* The box is in view if the clipper leaves anything of any face. Each such face takes time (timing.md, Costs), so a
 * timed engine tries them all, while an untimed one stops at the first. */
static void ds3di_test_box(ds3d_geometry *gx, const uint32_t *parameters)
{
    static const uint8_t faces[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 2, 6, 4},
                                        {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}};
    ds3di_clip_vertex box[8];
    ds3di_clipper clipper;
    int thirds = 0; /* of a cycle */

    ds3di_make_box(gx, box, parameters);
    for (int f = 0; f < 6 && (gx->timed || !thirds); f++) {
        const ds3di_clip_vertex *const face[4] = {&box[faces[f][0]], &box[faces[f][1]], &box[faces[f][2]],
                                                  &box[faces[f][3]]};
        const uint32_t outcodes = ds3di_find_outcodes(face, gx->backend);
        if (!ds3di_beyond_any(outcodes))
            thirds += 77;
        else if (!ds3di_drop_unclipped(face, outcodes, 0, gx->attributes) && ds3di_clip(&clipper, face, outcodes, 4, 0))
            thirds += 293;
    }
    gx->box_result = thirds != 0;
    gx->clock.free_at += gx->timed ? thirds / 3 : 0;
}

static void ds3di_test_position(ds3d_geometry *gx, const uint32_t *parameters)
{
    gx->position = ds3di_make_position(parameters[0], parameters[1]);
    ds3di_transform_position(gx, gx->position_result, gx->position);
}

/* Bit 12 spreads upwards when it is set, but a clear one leaves bits 13 to 15 alone. */
static void ds3di_test_vector(ds3d_geometry *gx, uint32_t parameter)
{
    for (int c = 0; c < 3; c++) {
        const uint64_t result = ds3di_direction_product(parameter, &gx->matrices.current[DS3DI_MTX_VECTOR], c) >> 9;
        gx->vector_result[c] = (uint16_t)(result & 0x1000 ? result | 0xF000 : result);
    }
}

DS3DI_NOINLINE void ds3di_apply_test(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters)
{
    if (code == DS3DI_BOX_TEST)
        ds3di_test_box(gx, parameters);
    else if (code == DS3DI_POS_TEST)
        ds3di_test_position(gx, parameters);
    else
        ds3di_test_vector(gx, parameters[0]);
    gx->queue.test_balance -= ds3di_parameter_counts[code];
}

#endif
