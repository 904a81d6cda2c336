/* The loops over a row's pixels, for every back end, and the macro that calls the compositor's own. */
#ifndef DS3DI_COMPOSE_KERNELS_H
#define DS3DI_COMPOSE_KERNELS_H

#include "../render/vector/kernels.h"
#include "scalar.h"

#define DS3DI_WIDE_KERNELS
#define DS3DI_KERNELS "../compose/kernels.inc.h"
#include "../simd/each_backend.inc.h"

#define DS3DI_FOR_ROW(compositor, function, ...) DS3DI_DISPATCH_WIDE((compositor)->backend, function, __VA_ARGS__)

#endif
