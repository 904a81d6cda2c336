/* The vector renderer, compiled for each vector back end. Start reading here. It gives the same bits as ../scalar,
 * which states the rules plainly. Numbers such as (6.1) in this folder are sections of docs/hardware/rendering.md,
 * whose symbols are kept, and ../../simd/names.h explains V(op), VEC and the other short names.
 *
 * strip.inc.h clears a strip to the rear plane, gathers the rows of its polygons into batches, and takes each batch
 * through stages 1 to 5. ../common/batch.h has the arrays that they pass on, and ../common/planes.h the stored
 * pixels.
 *
 *     stage     file            a lane is   gives
 *     1 list    rows.inc.h      a row       ds3di_rows: each row's left and right edge
 *     2 cross   edges.inc.h     a row       ds3di_crossings: where each edge crosses it, and the values there
 *     3 set up  spans.inc.h     a row       ds3di_spans: the drawn pixels, and each value's start and step
 *     4 shade   shade.inc.h     a pixel     ds3di_shaded: colours, by interpolation, sampling and colors.inc.h
 *     5 write   write.inc.h     a pixel     the planes, by cursor, opaque and merge.inc.h
 *     6 finish  finish.inc.h    a pixel     a row of the picture, by marking and fog.inc.h
 *
 * An enlarged picture has the same stages, and shares most of the last two. enlarged.inc.h lists its rows and drives
 * the rest: crossings.inc.h, segments.inc.h, segment_shading.inc.h with images.inc.h, and segment_writing.inc.h. Its
 * edge marking is outlines.inc.h, and fringes.inc.h makes its edges for the plan. */
#ifndef DS3DI_RENDER_VECTOR_KERNELS_H
#define DS3DI_RENDER_VECTOR_KERNELS_H

#include "../../simd/layer.h"
#include "../common/formats.h"
#include "../enlarged/images.h"
#include "../enlarged/strokes.h"

#define DS3DI_WIDE_KERNELS
#define DS3DI_KERNELS "../render/vector/kernels.inc.h"
#include "../../simd/each_backend.inc.h"

#endif
