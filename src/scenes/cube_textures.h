/* The textures of the cube scene, which are computed so that no picture has to be shipped. */
#ifndef SCENES_CUBE_TEXTURES_H
#define SCENES_CUBE_TEXTURES_H

#include "scene.h"

typedef struct cube_texture {
    uint32_t address, palette;
    unsigned width, height;
} cube_texture;

/* The clouds are A5I3, and the others have a byte of palette index for each texel. */
extern const cube_texture crate, tile, water, clouds;

void upload_cube_textures(const scene_host *host);

#endif
