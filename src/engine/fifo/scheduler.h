/* Decides when entries leave the queue: as they fall due in a timed engine, and at once in an untimed one. Cycles go
 * in, from the host's ds3d_run or ds3d_run_until, or a new entry, from ports.h. The entries that are due go to
 * execute.h, and the signals come out. */
#ifndef DS3DI_FIFO_SCHEDULER_H
#define DS3DI_FIFO_SCHEDULER_H

#include "../geometry/specialise.h"
#include "execute.h"
#include "queue.h"
#include "taking.h"
#include "timing.h"

#define DS3DI_KERNELS "../fifo/scheduler.inc.h"
#include "../geometry/specialise.inc.h"

/* Takes all that is due, in any engine. Returns the signals. */
static unsigned ds3di_catch_up(ds3d_geometry *gx, const ds3d_observer *observer)
{
    return gx->geometry_power ? ds3di_take_due(gx, gx->queue.tail, observer) : ds3di_update_signals(gx);
}

/* After anything that may have started or stopped the engine. Returns the signals. */
static unsigned ds3di_resume(ds3d_geometry *gx, const ds3d_observer *observer)
{
    ds3di_catch_up(gx, observer);
    gx->immediate = !gx->timed && !ds3di_is_stopped(gx);
    return gx->signals;
}

/* ---- A new entry. Each function returns the signals, so that it can end in a jump to the next. ---- */

/* The whole rule: adds the entry, which a free engine takes at once. */
DS3DI_NOINLINE unsigned ds3di_queue_entry(ds3d_geometry *gx, uint32_t code, uint32_t word,
                                          const ds3d_observer *observer)
{
    ds3di_add_entry(&gx->queue, code, word);
    return ds3di_catch_up(gx, observer);
}

/* ds3di_queue_ordinary while the queue is no longer than the PIPE, so that no signal changes, or has no room. */
DS3DI_NOINLINE unsigned ds3di_offer_entry(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    ds3di_queue *queue = &gx->queue;

    if (DS3DI_UNLIKELY(gx->ram.swap_waits || ds3di_queue_length(queue) >= DS3DI_PIPE_SIZE))
        return ds3di_queue_entry(gx, code, word, NULL);
    if (!ds3di_is_free(gx))
        ds3di_append_entry(queue, code, word);
    else
        ds3di_execute_timed(gx, code, &word);
    return gx->signals;
}

/* ds3di_queue_entry for an ordinary entry, in an engine that has power, is not `immediate` and has no observer. */
DS3DI_INLINE unsigned ds3di_queue_ordinary(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    const uint32_t length = ds3di_queue_length(&gx->queue);

    if (length < DS3DI_PIPE_SIZE || length >= DS3DI_QUEUE_SIZE - 1)
        return ds3di_offer_entry(gx, code, word);
    ds3di_append_entry(&gx->queue, code, word);
    return ds3di_update_signals(gx);
}

/* ---- Time ---- */

/* For a timed engine whose first entry is due. */
DS3DI_INLINE unsigned ds3di_wake(ds3d_geometry *gx, uint64_t stop, const ds3d_observer *observer)
{
    if (DS3DI_UNLIKELY(observer))
        return ds3di_take_due(gx, stop, observer);
    DS3DI_DISPATCH(gx->backend, return ds3di_wake, gx, stop);
}

unsigned ds3d_run(ds3d_geometry *geometry, uint32_t cycles, const ds3d_observer *observer)
{
    if (!geometry->timed || ds3di_is_stopped(geometry))
        return geometry->signals;
    geometry->clock.now += cycles;
    if (!ds3di_is_free(geometry))
        return geometry->signals;
    if (ds3di_queue_length(&geometry->queue) > 0)
        return ds3di_wake(geometry, geometry->queue.tail, observer);
    ds3di_idle(geometry);
    return geometry->signals;
}

/* Kept apart, so that a host which does not ask for `spent` ends in a jump. */
DS3DI_NOINLINE unsigned ds3di_wake_and_count(ds3d_geometry *gx, uint64_t stop, uint32_t *spent,
                                             const ds3d_observer *observer)
{
    const int64_t limit = gx->clock.now;
    const unsigned signals = ds3di_wake(gx, stop, observer);

    if (gx->queue.head == stop)
        *spent -= (uint32_t)(limit - gx->clock.now);
    return signals;
}

/* It is known beforehand which entry will change a signal, though not when. So the clock is set to the limit, and is
 * put back if that entry is taken. No other is due by then, since each costs at least a cycle. */
unsigned ds3d_run_until(ds3d_geometry *geometry, unsigned signals, uint32_t cycles, uint32_t *spent,
                        const ds3d_observer *observer)
{
    const uint64_t stop = ds3di_head_at_signal(geometry, signals);
    const int64_t limit = geometry->clock.now + cycles;

    if (spent)
        *spent = cycles;
    if (DS3DI_UNLIKELY(stop == DS3DI_NO_SIGNAL || ds3di_is_stopped(geometry) || geometry->clock.free_at > limit))
        return ds3d_run(geometry, cycles, observer);
    geometry->clock.now = limit;
    return spent ? ds3di_wake_and_count(geometry, stop, spent, observer) : ds3di_wake(geometry, stop, observer);
}

/* Every entry costs at least one cycle. Adding up the codes' least costs wakes a host less often, but is no faster. */
uint32_t ds3d_next_change(const ds3d_geometry *geometry, unsigned signals)
{
    const uint64_t stop = ds3di_head_at_signal(geometry, signals);
    if (stop == DS3DI_NO_SIGNAL || ds3di_is_stopped(geometry))
        return DS3D_NEVER;
    return (uint32_t)(geometry->clock.free_at - geometry->clock.now) + (uint32_t)(stop - geometry->queue.head) - 1;
}

uint32_t ds3d_next_event(const ds3d_geometry *geometry)
{
    return ds3d_next_change(geometry, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
}

uint32_t ds3d_lost_entries(const ds3d_geometry *geometry) { return geometry->queue.lost_entries; }

unsigned ds3d_signals(const ds3d_geometry *geometry) { return geometry->signals; }

#endif
