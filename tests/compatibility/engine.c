/* ds3d.h alone, since gpu3d.c compiles the recorder. The back ends are not the subject here, so one is enough. */
#define DS3D_IMPLEMENTATION
#define DS3D_NO_SIMDE
#define DS3D_NO_X86
#include "ds3d.h"
