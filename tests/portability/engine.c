/* Every header that users get, compiled as a host would, in whichever language a portability build tries. */
#define DS3D_IMPLEMENTATION
#include "ds3d.h"
#include "ds3d_bus.h"
#include "ds3d_compose.h"
#include "ds3d_g3.h"
#include "ds3d_record.h"
