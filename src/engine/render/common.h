/* The part of the renderer that the vector kernels build on. */
#include "registers.h"
#include "texel.h"
#include "formats.h"
#include "vector/scratch.h"
#include "types.h"
#include "enlarged/facets.h"
#include "enlarged/sides.h"
#include "enlarged/segments.h"
