/* The core's one recording: to a file, for the option `ds3d_record`, or to a front end's own output. */
#ifndef DESMUME_RECORDING_H
#define DESMUME_RECORDING_H

#include <stdbool.h>

#include "ds3d_bus.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As retro_ds3d_record. */
bool recording_start(ds3d_bus *bus, const ds3d_record_output *output);

/* Records `frames` frames to a new file, and tells the player of its name when it ends. */
void recording_start_file(ds3d_bus *bus, uint32_t frames);

/* Returns whether all of it was written. */
bool recording_stop(ds3d_bus *bus);

/* While it runs, every frame must be drawn, even if nobody sees it. */
bool recording_runs(void);
void recording_end_frame(ds3d_bus *bus);

#ifdef __cplusplus
}
#endif

#endif
