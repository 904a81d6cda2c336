/* Renders the core's 3D frames. */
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

static ds3d_renderer *new_renderer(const ds3d_config *config, void **memory)
{
    const size_t size = ds3d_renderer_size(config);

    *memory = allocate(size);
    return ds3d_renderer_init(*memory, size, config);
}

void screen_open(core_screen *self, const ds3d_config *size, const core_settings *settings)
{
    const ds3d_config exact = {.flags = settings->draws_overload ? DS3D_DRAW_OVERLOAD : 0, .bands = settings->threads};
    const bool scaled = size->scale > 1 || size->scale_y > 1;
    ds3d_config config = *size;

    config.flags = exact.flags | (settings->filters ? DS3D_FILTER_TEXTURES : 0) |
                   (settings->filters && settings->uses_pack ? DS3D_PACK_LEVELS : 0);
    config.bands = settings->threads;
    config.outline = settings->outline;

    screen_close(self);
    self->renderer = new_renderer(&config, &self->memory);
    self->exact = scaled || size->extra_columns ? new_renderer(&exact, &self->exact_memory) : self->renderer;
    self->pool = settings->threads > 1 ? pool_new(settings->threads) : NULL;
    if (settings->uses_pack)
        open_pack(self, scaled, config.flags);
}

void screen_close(core_screen *self)
{
    pool_free(self->pool);
    pack_folder_close(self->pack);
    free(self->memory);
    free(self->exact_memory);
    *self = (core_screen){0};
}

bool screen_is_outdated(const core_settings *before, const core_settings *now)
{
    return now->threads != before->threads || now->uses_pack != before->uses_pack ||
           now->draws_overload != before->draws_overload || now->filters != before->filters ||
           now->outline != before->outline;
}

void screen_render(core_screen *self, ds3d_renderer *renderer)
{
    const unsigned height = ds3d_picture_height(renderer);

    if (self->pool)
        pool_scheduler(self->pool).render(self->pool, renderer, height);
    else
        ds3d_render_rows(renderer, 0, 0, height);
}
