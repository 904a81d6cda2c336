/* The core's two screens: the 3D layer of each frame, and each line on its way through the compositor. */
#ifndef DESMUME_DISPLAY_H
#define DESMUME_DISPLAY_H

#include "ds3d_bus.h"
#include "ds3d_compose.h"
#include "settings.h"

/* Before DeSmuME makes its 2D engines: takes the screens' size from the options, and leaves DeSmuME the console's. */
void display_choose_size(const core_settings *settings);

/* The scales and extra columns, as a configuration's. */
ds3d_config display_size();

/* The engine whose frames it shows. */
void display_use_bus(ds3d_bus *shown);

/* For a game, and again when the settings change. Captures keep their shadows until it is closed. */
void display_open(const core_settings *settings);
void display_close();

/* After a reset or a load, with what ds3d_compositor_save wrote, or null. Returns a ds3d_load_result. */
unsigned display_resume(const void *shadows, size_t size);

const ds3d_compositor *display_compositor();

#endif
