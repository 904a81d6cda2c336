/* Defines ds3d_version, by which a host learns which release of the implementation it is linked with. */
#ifndef DS3DI_VERSION_H
#define DS3DI_VERSION_H

#include "base/compiler.h"

uint32_t ds3d_version(void) { return DS3D_VERSION_NUMBER; }

#endif
