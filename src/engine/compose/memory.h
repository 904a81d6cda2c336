/* Lays a compositor out in the host's block of memory. */
#ifndef DS3DI_COMPOSE_MEMORY_H
#define DS3DI_COMPOSE_MEMORY_H

#include "../render/memory.h"
#include "types.h"

/* A fill may write a little past a row's end. */
static uint32_t *ds3di_take_row(ds3di_arena *arena, size_t width)
{
    return (uint32_t *)ds3di_arena_take(arena, (width + 16) * sizeof(uint32_t));
}

/* Returns null if the arena has no block. The shadows and their marks are written before they are read. */
static ds3d_compositor *ds3di_lay_out_compositor(ds3di_arena *arena, const ds3d_config *config)
{
    const size_t width = (DS3D_WIDTH + 2 * (size_t)config->extra_columns) * config->scale;
    const bool enlarged = width != DS3D_WIDTH || config->scale_y > 1;
    ds3d_compositor *self = (ds3d_compositor *)ds3di_arena_take(arena, sizeof *self);
    uint32_t *rows[4];

    if (self)
        memset(self, 0, sizeof *self);
    for (size_t k = 0; k < DS3DI_LINE_SOURCES; k++) {
        for (size_t i = 0; i < 3; i++)
            rows[i] = ds3di_take_row(arena, width);
        if (self) {
            self->sources[k].halfwords = (uint16_t *)(void *)rows[0];
            self->sources[k].pixels = rows[1];
            self->sources[k].tags = rows[2];
        }
    }
    for (size_t i = 0; i < 4; i++)
        rows[i] = ds3di_take_row(arena, width);

    void *captured = ds3di_arena_take(arena, enlarged ? (size_t)DS3DI_ORIGINS : 0);
    void *shadows =
        ds3di_arena_take(arena, enlarged ? DS3DI_BANK_ROWS * width * config->scale_y * sizeof(uint16_t) : 0);
    if (!self)
        return NULL;
    self->backend = config->backend;
    self->scale = config->scale;
    self->scale_y = config->scale_y;
    self->extra_columns = config->extra_columns;
    self->width = width;
    self->enlarged = enlarged;
    self->shadows = (uint16_t *)shadows;
    self->captured = (uint8_t *)captured;
    self->top = rows[0];
    self->under = rows[1];
    self->mixed = rows[2];
    self->blended = rows[3];
    return self;
}

size_t ds3d_compositor_size(const ds3d_config *config)
{
    ds3d_config checked;
    ds3di_arena arena = {NULL, 0};

    if (!ds3di_read_config(&checked, config))
        return 0;
    ds3di_lay_out_compositor(&arena, &checked);
    return arena.used + DS3DI_CACHE_LINE;
}

ds3d_compositor *ds3d_compositor_init(void *memory, size_t size, const ds3d_config *config, unsigned flags)
{
    ds3d_config checked;
    if (!memory || !ds3di_read_config(&checked, config) || size < ds3d_compositor_size(config) ||
        flags > DS3D_FIVE_BIT_EFFECTS)
        return NULL;

    ds3di_arena arena = {(char *)memory + (0 - (uintptr_t)memory) % DS3DI_CACHE_LINE, 0};
    ds3d_compositor *compositor = ds3di_lay_out_compositor(&arena, &checked);
    compositor->five_bits = flags & DS3D_FIVE_BIT_EFFECTS;
    return compositor;
}

#endif
