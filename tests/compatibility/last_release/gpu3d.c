#include <stdlib.h>

/* An emulator would define DS3D_IMPLEMENTATION here. This project compiles the engine once for all its programs. */
#define DS3D_RECORD_IMPLEMENTATION
#include "gpu3d.h"

bool gpu3d_init(gpu3d *gpu)
{
    const ds3d_config config = {.size = sizeof config, .flags = DS3D_TIMED};
    const size_t geometry_size = ds3d_geometry_size(&config), renderer_size = ds3d_renderer_size(&config);

    *gpu = (gpu3d){.config = config, .renderer_memory = malloc(renderer_size)};
    gpu->geometry = ds3d_geometry_init(malloc(geometry_size), geometry_size, &config);
    gpu->renderer = ds3d_renderer_init(gpu->renderer_memory, renderer_size, &config);
    return gpu->geometry && gpu->renderer && render_thread_start(&gpu->thread, gpu->renderer);
}

void gpu3d_free(gpu3d *gpu)
{
    render_thread_stop(&gpu->thread);
    free(gpu->geometry);
    free(gpu->renderer_memory);
}

static void take_signals(gpu3d *gpu, unsigned signals)
{
    const uint32_t cycles = ds3d_next_event(gpu->geometry);

    gpu->signals = signals;
    gpu->deadline = cycles == DS3D_NEVER ? NEVER : gpu->clock + cycles;
}

/* The vertical blank calls this too, so the difference always fits in 32 bits. */
void gpu3d_catch_up(gpu3d *gpu, uint64_t now)
{
    const uint32_t cycles = (uint32_t)(now - gpu->clock);

    gpu->clock = now;
    take_signals(gpu, ds3d_run(gpu->geometry, cycles, NULL));
    ds3d_record_run(gpu->recorder, cycles);
}

uint32_t gpu3d_read(gpu3d *gpu, uint64_t now, uint32_t address, unsigned width)
{
    gpu3d_catch_up(gpu, now);
    return ds3d_read(gpu->geometry, address, width);
}

void gpu3d_write(gpu3d *gpu, uint64_t now, uint32_t address, unsigned width, uint32_t value)
{
    gpu3d_catch_up(gpu, now);
    take_signals(gpu, ds3d_write(gpu->geometry, address, width, value, NULL));
    ds3d_record_write(gpu->recorder, address, width, value);
}

size_t gpu3d_write_fifo(gpu3d *gpu, uint64_t now, const uint32_t *words, size_t count)
{
    size_t taken;

    gpu3d_catch_up(gpu, now);
    take_signals(gpu, ds3d_write_fifo(gpu->geometry, words, count, &taken, NULL));
    ds3d_record_write_fifo(gpu->recorder, words, taken);
    return taken;
}

void gpu3d_set_power(gpu3d *gpu, uint64_t now, uint32_t powcnt1)
{
    gpu3d_catch_up(gpu, now);
    take_signals(gpu, ds3d_set_power(gpu->geometry, powcnt1));
    ds3d_record_set_power(gpu->recorder, powcnt1);
}

void gpu3d_vblank(gpu3d *gpu, uint64_t now)
{
    gpu3d_catch_up(gpu, now);
    take_signals(gpu, ds3d_vblank(gpu->geometry, NULL));
    ds3d_record_vblank(gpu->recorder);
}

/* The renderer copies the frame and its textures, so the game can go on changing both while the thread draws. */
void gpu3d_start_rendering(gpu3d *gpu, const ds3d_vram *vram)
{
    ds3d_frame frame = {.size = sizeof frame};

    render_thread_wait(&gpu->thread, DS3D_HEIGHT);
    ds3d_get_frame(gpu->geometry, &frame);
    ds3d_set_vram(gpu->renderer, vram);
    if (ds3d_begin_frame(gpu->renderer, &frame) == DS3D_FRAME_CHANGED)
        render_thread_draw(&gpu->thread);
    ds3d_record_begin_frame(gpu->recorder, vram);
}

void gpu3d_read_row(gpu3d *gpu, unsigned y, uint32_t scroll, uint32_t *out)
{
    render_thread_wait(&gpu->thread, y + 1);
    ds3d_copy_row(gpu->renderer, y, scroll, DS3D_FORMAT_6665, out);
    if (y == DS3D_HEIGHT - 1)
        ds3d_record_picture(gpu->recorder, ds3d_get_row(gpu->renderer, 0));
}

size_t gpu3d_save(gpu3d *gpu, uint64_t now, void *out, size_t size)
{
    gpu3d_catch_up(gpu, now);
    return ds3d_save(gpu->geometry, out, size);
}

bool gpu3d_load(gpu3d *gpu, uint64_t now, const void *in, size_t size)
{
    if (ds3d_load(gpu->geometry, in, size) != DS3D_LOADED)
        return false;
    gpu->clock = now;
    take_signals(gpu, ds3d_signals(gpu->geometry));
    ds3d_record_state(gpu->recorder, gpu->geometry);
    return true;
}
