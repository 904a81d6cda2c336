/* Shapes and colours that several scenes use. */
#ifndef SCENES_SHAPES_H
#define SCENES_SHAPES_H

#include "scene.h"

/* A box's centre and half its size, or an ellipsoid's centre and radii. */
typedef struct extent {
    int32_t center[3], radius[3];
} extent;

/* Pushes the matrix, and makes the unit cube or sphere fill the extent. The caller pops. */
void push_extent(ds3d_g3 *g3, const extent *where);

/* The box's faces have normals, and texture coordinates from 0 to `texels`. */
void draw_box(ds3d_g3 *g3, const extent *where, int32_t texels);

/* Sends what goes before a vertex of the unit sphere, such as its normal. */
typedef void sphere_shader(ds3d_g3 *g3, const int32_t point[3], const void *user);

/* An ellipsoid of `rings` by 2 * `rings` quads. The shader may be null. */
void draw_sphere(ds3d_g3 *g3, const extent *where, int rings, sphere_shader *shader, const void *user);

/* A rectangle in the plane z = 0, with texture coordinates from 0 to `s` and `t`. */
void draw_sprite(ds3d_g3 *g3, int32_t half_width, int32_t half_height, int32_t s, int32_t t);

/* Fills the screen behind everything else with a gradient. It replaces the projection and position matrices. */
void draw_backdrop(ds3d_g3 *g3, uint16_t top, uint16_t bottom);

/* A white spot of light that fades towards its rim, in A5I3. It uses palette address 0. */
enum { GLOW_SIZE = 32 };
void upload_glow(const scene_host *host, uint32_t address);
void bind_glow(ds3d_g3 *g3, uint32_t address);

void unbind_texture(ds3d_g3 *g3);

uint16_t mix_colors(uint16_t from, uint16_t to, int32_t share);

#endif
