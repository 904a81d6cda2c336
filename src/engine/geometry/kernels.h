/* Compiles the kernels for every back end, and checks the layouts that the vector ones rely on. A file that calls a
 * kernel includes this one. */
#ifndef DS3DI_GEOMETRY_KERNELS_H
#define DS3DI_GEOMETRY_KERNELS_H

#include "../simd/layer.h"
#include "scalar.h"

/* project stores a vertex as one vector of four words. */
DS3DI_STATIC_ASSERT(vertex_is_one_quad, sizeof(ds3d_vertex) == 16 && offsetof(ds3d_vertex, y) == 2 &&
                                            offsetof(ds3d_vertex, depth) == 4 && offsetof(ds3d_vertex, w) == 8 &&
                                            offsetof(ds3d_vertex, color) == 10 && offsetof(ds3d_vertex, s) == 12);

#define DS3DI_KERNELS "../geometry/kernels.inc.h"
#include "../simd/each_backend.inc.h"

#endif
