/* The compositor's whole implementation, which ds3d_compose.h includes after the engine's. Start reading at line.h.
 * Numbers such as (3) in this folder are sections of docs/hardware/display.md. */
#include "line.h"
#include "memory.h"
#include "state.h"

#include "../simd/restore_names.h"
