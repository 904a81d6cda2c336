/* The other headers come with ds3d.h, and link with it. */
#define DS3D_RECORD_IMPLEMENTATION
#include <ds3d_bus.h>
#include <ds3d_compose.h>
#include <ds3d_g3.h>
#include <ds3d_record.h>
