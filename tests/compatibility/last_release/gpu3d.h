/* The glue between the console and ds3d: the part of this example that an emulator author writes. */
#ifndef HOST_GPU3D_H
#define HOST_GPU3D_H

#include "ds3d_record.h"
#include "render_thread.h"

#define NEVER UINT64_MAX

typedef struct gpu3d {
    ds3d_config config;
    ds3d_geometry *geometry;
    ds3d_renderer *renderer;
    void *renderer_memory;
    render_thread thread;
    ds3d_recorder *recorder; /* null unless a recording is running */

    uint64_t clock;    /* the console's time up to which the engine has run */
    uint64_t deadline; /* when the scheduler must call gpu3d_catch_up, or NEVER */
    unsigned signals;  /* DS3D_IRQ, DS3D_DMA and DS3D_STALL */
} gpu3d;

bool gpu3d_init(gpu3d *gpu);
void gpu3d_free(gpu3d *gpu);

/* `now` is the console's time in bus cycles. */
void gpu3d_catch_up(gpu3d *gpu, uint64_t now);
uint32_t gpu3d_read(gpu3d *gpu, uint64_t now, uint32_t address, unsigned width);
void gpu3d_write(gpu3d *gpu, uint64_t now, uint32_t address, unsigned width, uint32_t value);
void gpu3d_set_power(gpu3d *gpu, uint64_t now, uint32_t powcnt1);

/* A DMA burst. Returns how many words were taken before a stall. */
size_t gpu3d_write_fifo(gpu3d *gpu, uint64_t now, const uint32_t *words, size_t count);

/* Line 192, line 215, and each of lines 0 to 191. */
void gpu3d_vblank(gpu3d *gpu, uint64_t now);
void gpu3d_start_rendering(gpu3d *gpu, const ds3d_vram *vram);
void gpu3d_read_row(gpu3d *gpu, unsigned y, uint32_t scroll, uint32_t *out);

/* After a load, start rendering again. */
size_t gpu3d_save(gpu3d *gpu, uint64_t now, void *out, size_t size);
bool gpu3d_load(gpu3d *gpu, uint64_t now, const void *in, size_t size);

#endif
