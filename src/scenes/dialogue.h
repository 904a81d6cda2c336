/* A dialogue box of two lines, drawn as games draw one: a textured quad under an orthographic projection. */
#ifndef SCENES_DIALOGUE_H
#define SCENES_DIALOGUE_H

#include "scene.h"

/* The font has the capital letters, '!' and '.'. What does not fit is cut off. */
void upload_dialogue(const scene_host *host, const char *first_line, const char *second_line);

/* It replaces the projection and position matrices. */
void draw_dialogue(ds3d_g3 *g3);

#endif
