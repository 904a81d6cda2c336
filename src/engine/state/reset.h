/* Builds an engine in its reset state: ds3d_geometry_size and ds3d_geometry_init, which take the host's
 * configuration and memory. Loading a state starts from ds3di_reset_geometry too. */
#ifndef DS3DI_STATE_RESET_H
#define DS3DI_STATE_RESET_H

#include "../base/config.h"
#include "../fifo/registers.h"
#include "../fifo/scheduler.h"
#include "../geometry/matrices.h"
#include "../geometry/swap.h"
#include "../geometry/vertices.h"
#include "../geometry/wide_list.h"
#include "../render/load/meter.h"

static void ds3di_reset_geometry(ds3d_geometry *gx, uint32_t backend, bool timed, uint32_t extra_columns)
{
    memset(gx, 0, offsetof(ds3d_geometry, ram));
    ds3di_reset_ram(&gx->ram);
    ds3di_reset_meter(&gx->meter);
    gx->backend = backend;
    gx->timed = timed;
    gx->extra_columns = extra_columns;
    gx->geometry_power = gx->rendering_power = true;
    gx->one_dot_depth = 0x7FFF;
    gx->lighting.weights_stale = true;
    ds3di_reset_matrices(&gx->matrices);
    ds3di_begin_vertices(gx, DS3DI_TRIANGLES);
    ds3di_reset_registers(&gx->written);
    ds3di_reset_registers(&gx->latched);
    if (extra_columns)
        ds3di_reset_wide(gx);
}

static size_t ds3di_geometry_size(const ds3d_config *config)
{
    return config->extra_columns ? sizeof(ds3di_wide_geometry) : sizeof(ds3d_geometry);
}

size_t ds3d_geometry_size(const ds3d_config *config)
{
    ds3d_config whole;
    return ds3di_read_config(&whole, config) ? ds3di_geometry_size(&whole) : 0;
}

ds3d_geometry *ds3d_geometry_init(void *memory, size_t size, const ds3d_config *config)
{
    ds3d_geometry *gx = (ds3d_geometry *)memory;
    ds3d_config whole;
    if (!memory || (uintptr_t)memory % 8 || !ds3di_read_config(&whole, config) || size < ds3di_geometry_size(&whole))
        return NULL;
    ds3di_reset_geometry(gx, whole.backend, whole.flags & DS3D_TIMED, whole.extra_columns);
    ds3di_resume(gx, NULL);
    return gx;
}

#endif
