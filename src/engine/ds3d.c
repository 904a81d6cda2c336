/* The engine's one translation unit, for the programs of this project. */
#define DS3D_IMPLEMENTATION
#include "ds3d_bus.h"
#include "ds3d_compose.h"
