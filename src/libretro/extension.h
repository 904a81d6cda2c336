/* The two functions that ds3d's core exports beside libretro's own. A front end looks them up by name. */
#ifndef LIBRETRO_EXTENSION_H
#define LIBRETRO_EXTENSION_H

#include "ds3d_record.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Between two frames: ends any recording, and starts one unless `output` is null. Returns 0 if ds3d is not the engine,
 * or a write of the recording that ended has failed. */
int retro_ds3d_record(const ds3d_record_output *output);

enum {
    DS3D_CORE_STOPPED, /* no line was drawn: the console has crashed or sleeps, or ds3d is not the engine */
    DS3D_CORE_DREW_NO_3D,
    DS3D_CORE_DREW_3D /* a polygon or a rear bitmap */
};

/* What the last frame was. */
unsigned retro_ds3d_last_frame(void);

#ifdef __cplusplus
}
#endif

#endif
