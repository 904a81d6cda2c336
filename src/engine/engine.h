/* The whole implementation, which ds3d.h includes under DS3D_IMPLEMENTATION: the files that define public functions.
 * Each includes what it uses. docs/architecture.md is the guide to this folder. */
#include "base/config.h"
#include "base/fields.h"
#include "base/frame.h"
#include "simd/layer.h"
#include "version.h"

#include "geometry/frame.h"
#include "fifo/bursts.h"
#include "fifo/decoder.h"
#include "fifo/registers.h"
#include "fifo/scheduler.h"
#include "fifo/vblank.h"
#include "state/inspection.h"
#include "state/reset.h"
#include "state/state.h"

#include "render/load/budget.h"
#include "render/bands.h"
#include "render/memory.h"
#include "render/readout.h"
#include "render/setup/frames.h"

#include "simd/restore_names.h"

#if defined(DS3DI_MSVC)
#pragma float_control(pop) /* see base/compiler.h */
#endif
