/* The list of scenes. */
#include "scene.h"

const scene *const scenes[] = {&scene_points, &scene_cube, &scene_toon, &scene_bone, NULL};
