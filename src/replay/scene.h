/* Plays an example scene as trace records, and saves the result, for `ds3d demo`. Errors are reported here. */
#ifndef REPLAY_SCENE_H
#define REPLAY_SCENE_H

#include <stdbool.h>

#include "scenes/scene.h"

/* One frame, as a PNG file. */
bool scene_save_picture(const scene *chosen, uint64_t frame, const char *path);

/* `count` frames from `first` on, each with the CRC of its picture as its expectation. */
bool scene_save_trace(const scene *chosen, uint64_t first, uint64_t count, const char *path);

#endif
