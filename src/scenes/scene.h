/* What the example scenes have in common. Each builds its lists with ds3d_g3.h, and sends its registers and textures to
 * a host, which is replay/scene.c. */
#ifndef SCENES_SCENE_H
#define SCENES_SCENE_H

#include "ds3d_g3.h"
#include "gx/codes.h"

#define FX DS3D_G3_FX
#define RGB DS3D_G3_RGB
#define DEGREES DS3D_G3_DEGREES

enum {
    ONE = DS3D_G3_ONE,
    TURN = 0x10000,
    SCREEN_ASPECT = ONE * 4 / 3,
    WHITE = 0x7FFF,
    SCENE_FRAMES = 120 /* after which every scene repeats */
};

/* Bits of DISP3DCNT. */
enum { TEXTURES_ON = 1, BLENDING_ON = 8, ANTIALIASING_ON = 16 };

typedef struct scene_host {
    void (*write)(void *user, uint32_t address, uint32_t value); /* 32 bits, to a register */
    void (*texture)(void *user, uint32_t address, const uint8_t *bytes, size_t size);
    void (*palette)(void *user, uint32_t address, const uint16_t *colors, size_t count);
    void *user;
} scene_host;

typedef struct scene {
    const char *name, *summary;
    void (*set_up)(const scene_host *host);

    /* A frame's whole list, with its swap. `phase` is an angle that makes one turn in SCENE_FRAMES. */
    void (*draw)(ds3d_g3 *g3, int32_t phase);
} scene;

extern const scene scene_points, scene_cube, scene_toon, scene_bone;

/* All of them, and then a null. */
extern const scene *const scenes[];

/* Swings between -`reach` and `reach` as the angle turns. */
static inline int32_t swing(int32_t angle, int32_t reach) { return ds3d_g3_mul(ds3d_g3_sin(angle), reach); }

static inline int32_t mix(int32_t from, int32_t to, int32_t share) { return from + ds3d_g3_mul(to - from, share); }

static inline int32_t clamp(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

#endif
