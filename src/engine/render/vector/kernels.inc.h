/* The whole vector renderer for one back end: the five files that the rest of the renderer calls, and all that they
 * include. Removing their guards at the end lets kernels.h compile them again for the next back end. */
#include "finish.inc.h"
#include "formats.inc.h"
#include "fringes.inc.h"
#include "strip.inc.h"
#include "texels.inc.h"

#undef DS3DI_VECTOR_ARITHMETIC_INC_H
#undef DS3DI_VECTOR_COLORS_INC_H
#undef DS3DI_VECTOR_CROSSINGS_INC_H
#undef DS3DI_VECTOR_CURSOR_INC_H
#undef DS3DI_VECTOR_EDGES_INC_H
#undef DS3DI_VECTOR_ENLARGED_INC_H
#undef DS3DI_VECTOR_FINISH_INC_H
#undef DS3DI_VECTOR_FOG_INC_H
#undef DS3DI_VECTOR_FORMATS_INC_H
#undef DS3DI_VECTOR_FRACTIONS_INC_H
#undef DS3DI_VECTOR_FRINGES_INC_H
#undef DS3DI_VECTOR_IMAGES_INC_H
#undef DS3DI_VECTOR_INTERPOLATION_INC_H
#undef DS3DI_VECTOR_MARKING_INC_H
#undef DS3DI_VECTOR_MERGE_INC_H
#undef DS3DI_VECTOR_OPAQUE_INC_H
#undef DS3DI_VECTOR_OUTLINES_INC_H
#undef DS3DI_VECTOR_REAR_PLANE_INC_H
#undef DS3DI_VECTOR_ROWS_INC_H
#undef DS3DI_VECTOR_SAMPLING_INC_H
#undef DS3DI_VECTOR_SEGMENTS_INC_H
#undef DS3DI_VECTOR_SEGMENT_SHADING_INC_H
#undef DS3DI_VECTOR_SEGMENT_WRITING_INC_H
#undef DS3DI_VECTOR_SHADE_INC_H
#undef DS3DI_VECTOR_SPANS_INC_H
#undef DS3DI_VECTOR_STRIP_INC_H
#undef DS3DI_VECTOR_TEXELS_INC_H
#undef DS3DI_VECTOR_WRITE_INC_H
