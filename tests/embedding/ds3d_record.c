/* The recorder, compiled apart from the engine. */
#define DS3D_RECORD_IMPLEMENTATION
#include "ds3d_record.h"
