/* Renders the core's 3D frames, and hands their rows to DeSmuME. */
#include "screen.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "io/pool.h"
#include "io/texture_pack.h"

static void open_pack(core_screen *self, bool enlarged, uint32_t flags)
{
    char *path = settings_pack_folder();

    if (!enlarged)
        report("a texture pack shows only at an internal resolution of 512x384 or more");
    else
        self->pack = pack_folder_open(path, flags);
    if (self->pack) {
        const ds3d_texture_pack hook = pack_folder_hook(self->pack);
        ds3d_set_texture_pack(self->renderer, &hook);
    }
    free(path);
}

void screen_open(core_screen *self, unsigned scale, unsigned scale_y, const core_settings *settings)
{
    const uint32_t flags = (settings->draws_overload ? DS3D_DRAW_OVERLOAD : 0) |
                           (settings->filters ? DS3D_FILTER_TEXTURES : 0) |
                           (settings->filters && settings->uses_pack ? DS3D_PACK_LEVELS : 0);
    const ds3d_config config = {.size = sizeof config,
                                .flags = flags,
                                .bands = settings->threads,
                                .scale = scale,
                                .scale_y = scale_y,
                                .outline = settings->outline};
    const size_t size = ds3d_renderer_size(&config);

    screen_close(self);
    self->memory = allocate(size);
    self->renderer = ds3d_renderer_init(self->memory, size, &config);
    self->pool = settings->threads > 1 ? pool_new(settings->threads) : NULL;
    if (settings->uses_pack)
        open_pack(self, scale > 1 || scale_y > 1, flags);
}

void screen_close(core_screen *self)
{
    pool_free(self->pool);
    pack_folder_close(self->pack);
    free(self->memory);
    *self = (core_screen){0};
}

bool screen_is_outdated(const core_settings *before, const core_settings *now)
{
    return now->threads != before->threads || now->uses_pack != before->uses_pack ||
           now->draws_overload != before->draws_overload || now->filters != before->filters ||
           now->outline != before->outline;
}

void screen_render(core_screen *self)
{
    const unsigned height = ds3d_picture_height(self->renderer);

    if (self->pool)
        pool_scheduler(self->pool).render(self->pool, self->renderer, height);
    else
        ds3d_render_rows(self->renderer, 0, 0, height);
}
