/* Decides when entries leave the queue: as they fall due in a timed engine, and at once in an untimed one. Cycles go
 * in, from the host's ds3d_run, or a new entry, from ports.h. The entries that are due go to execute.h, and the
 * signals come out. */
#ifndef DS3DI_FIFO_SCHEDULER_H
#define DS3DI_FIFO_SCHEDULER_H

#include "../geometry/specialise.h"
#include "execute.h"
#include "queue.h"
#include "timing.h"

#define DS3DI_KERNELS "../fifo/scheduler.inc.h"
#include "../geometry/specialise.inc.h"

DS3DI_INLINE bool ds3di_is_stopped(const ds3d_geometry *gx) { return gx->ram.swap_waits || !gx->geometry_power; }

DS3DI_INLINE void ds3di_catch_up(ds3d_geometry *gx, const ds3d_observer *observer)
{
    if (!ds3di_is_stopped(gx))
        DS3DI_DISPATCH(gx->backend, ds3di_take_due, gx, observer);
}

/* Adds an entry, which a free engine takes at once. Returns the signals. */
DS3DI_NOINLINE unsigned ds3di_queue_entry(ds3d_geometry *gx, uint32_t code, uint32_t word,
                                          const ds3d_observer *observer)
{
    ds3di_add_entry(&gx->queue, code, word);
    if (gx->clock.free_at <= gx->clock.now)
        ds3di_catch_up(gx, observer);
    return ds3di_update_signals(gx);
}

/* After anything that may have started or stopped the engine. Returns the signals. */
static unsigned ds3di_resume(ds3d_geometry *gx, const ds3d_observer *observer)
{
    ds3di_catch_up(gx, observer);
    gx->immediate = !gx->timed && !ds3di_is_stopped(gx);
    return ds3di_update_signals(gx);
}

unsigned ds3d_run(ds3d_geometry *geometry, uint32_t cycles, const ds3d_observer *observer)
{
    if (!geometry->timed || ds3di_is_stopped(geometry))
        return geometry->signals;
    geometry->clock.now += cycles;
    if (geometry->clock.free_at > geometry->clock.now)
        return geometry->signals;
    if (DS3DI_UNLIKELY(observer))
        return ds3di_resume(geometry, observer);
    DS3DI_DISPATCH(geometry->backend, return ds3di_wake, geometry);
}

/* Every entry costs at least one cycle. Adding up the codes' least costs wakes a host less often, but is no faster. */
uint32_t ds3d_next_change(const ds3d_geometry *geometry, unsigned signals)
{
    const uint32_t entries = ds3di_entries_until_signal(&geometry->queue, signals);
    if (!entries || ds3di_is_stopped(geometry))
        return DS3D_NEVER;
    return (uint32_t)(geometry->clock.free_at - geometry->clock.now) + entries - 1;
}

uint32_t ds3d_next_event(const ds3d_geometry *geometry)
{
    return ds3d_next_change(geometry, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
}

uint32_t ds3d_lost_entries(const ds3d_geometry *geometry) { return geometry->queue.lost_entries; }

unsigned ds3d_signals(const ds3d_geometry *geometry) { return geometry->signals; }

#endif
