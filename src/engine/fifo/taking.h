/* The rule by which entries leave the queue: one at a time, whenever the engine is free (timing.md, The model). They go
 * to execute.h. scheduler.h calls this, and scheduler.inc.h is a faster way through the same entries. */
#ifndef DS3DI_FIFO_TAKING_H
#define DS3DI_FIFO_TAKING_H

#include "execute.h"
#include "queue.h"
#include "timing.h"

DS3DI_INLINE bool ds3di_is_stopped(const ds3d_geometry *gx) { return gx->ram.swap_waits || !gx->geometry_power; }

/* An untimed engine's clock stays at 0, so it is always free. Between calls, a free engine is stopped or has no entry.
 */
DS3DI_INLINE bool ds3di_is_free(const ds3d_geometry *gx) { return gx->clock.free_at <= gx->clock.now; }

/* Whether the first entry is due, and its index is not `stop`. */
DS3DI_INLINE bool ds3di_takes_more(const ds3d_geometry *gx, uint64_t stop)
{
    return gx->queue.head != stop && ds3di_is_free(gx) && !gx->ram.swap_waits;
}

/* Takes the first entry, and returns the moment at which that happens. */
DS3DI_NOINLINE int64_t ds3di_take_any(ds3d_geometry *gx, const ds3d_observer *observer)
{
    const int64_t taken_at = gx->clock.free_at;
    const size_t at = ds3di_take_entry(&gx->queue) % DS3DI_RING_SIZE;

    ds3di_execute_any(gx, gx->queue.codes[at], &gx->queue.words[at], observer);
    if (gx->ram.swap_waits)
        gx->clock.now = gx->clock.free_at; /* the clock stands still until the swap completes */
    return taken_at;
}

/* For a free engine with an empty queue. */
DS3DI_INLINE void ds3di_idle(ds3d_geometry *gx)
{
    ds3di_idle_until_now(&gx->clock);
    ds3di_update_test_bit(&gx->queue);
}

/* Ends the taking of the entries that were due, up to index `stop`. If it has got there and that is short of the
 * queue's tail, time goes back to `taken_at`, when the last was taken. Returns the signals. */
DS3DI_INLINE unsigned ds3di_end_taking(ds3d_geometry *gx, uint64_t stop, int64_t taken_at)
{
    if (gx->queue.head == stop) {
        if (stop != gx->queue.tail)
            gx->clock.now = taken_at;
        else if (ds3di_is_free(gx) && !gx->ram.swap_waits)
            ds3di_idle(gx);
    }
    return ds3di_update_signals(gx);
}

/* The whole rule, for an engine that has power. Returns the signals. */
DS3DI_NOINLINE unsigned ds3di_take_due(ds3d_geometry *gx, uint64_t stop, const ds3d_observer *observer)
{
    int64_t taken_at = gx->clock.now;

    while (ds3di_takes_more(gx, stop))
        taken_at = ds3di_take_any(gx, observer);
    return ds3di_end_taking(gx, stop, taken_at);
}

#endif
