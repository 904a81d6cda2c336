/* A frame's polygons as OpenGL draws, in the current context.
 *
 * The picture is only approximate, and each difference spares OpenGL work: its own fill rules and interpolation, a
 * plain rear plane, filled wireframes, and no toon table, polygon IDs, fog, edge marking or anti-aliasing. */
#ifndef BENCH_LLVMPIPE_SCENE_H
#define BENCH_LLVMPIPE_SCENE_H

#include "ds3d.h"

typedef struct gl_scene gl_scene;

gl_scene *gl_scene_new(void);
void gl_scene_free(gl_scene *scene);

/* Uploads the frame's vertices and any new textures, and batches its polygons by state. */
void gl_scene_prepare(gl_scene *scene, const ds3d_frame *frame, const ds3d_vram *vram);

/* Clears, draws, and waits for the pixels. The first row of the buffer is the top of the picture. */
void gl_scene_draw(const gl_scene *scene);

#endif
