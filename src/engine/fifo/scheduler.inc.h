/* The scheduler's loops, specialised for each back end. They take the entries that are due from the queue, and pass
 * them to execute.h. scheduler.h compiles them and calls them, for an engine that is not stopped.
 * ds3di_simd(take_due) is the whole rule; the rest is a faster way through the same entries, for a timed engine with
 * no observer. */
#include "../geometry/specialise.h"
#include "execute.h"
#include "queue.h"
#include "timing.h"

/* Takes what is due of a VTX_16, whose first entry an earlier slice of time may have taken. Returns how many entries
 * that was. */
DS3DI_INLINE uint32_t ds3di_simd(take_vtx_16)(ds3d_geometry *gx, size_t at, int64_t now)
{
    ds3di_queue *queue = &gx->queue;
    uint32_t parameters[2] = {queue->words[at], queue->words[at + 1]}, taken = 2;

    if (DS3DI_UNLIKELY(queue->parameter_count)) {
        parameters[1] = parameters[0];
        parameters[0] = queue->parameters[0];
        queue->parameter_count = 0;
        taken = 1;
    } else {
        ds3di_issue(&gx->clock, DS3DI_VTX_16);
        if (DS3DI_UNLIKELY(gx->clock.free_at > now || queue->codes[at + 1] != DS3DI_VTX_16)) {
            queue->parameters[queue->parameter_count++] = parameters[0];
            return 1;
        }
    }
    gx->clock.free_at++;
    ds3di_execute_command(gx, DS3DI_VTX_16, parameters, 2, true, NULL, ds3di_simd(backend));
    return taken;
}

/* Takes ordinary entries while they are due. Nine in ten have one of four codes, and a constant code folds the cost and
 * the command into straight code. It needs ds3di_may_take_ordinary. It stops short of the last entry and of the ring's
 * end, so that the next entry always lies beside this one. */
DS3DI_INLINE void ds3di_simd(take_ordinary)(ds3d_geometry *gx)
{
    ds3di_queue *queue = &gx->queue;
    const int64_t now = gx->clock.now;
    const size_t first = queue->head % DS3DI_RING_SIZE;
    const size_t last = (size_t)ds3di_min((int32_t)(first + ds3di_queue_length(queue)), DS3DI_RING_SIZE) - 1;
    size_t at = first;

    while (at < last && gx->clock.free_at <= now) {
        const uint32_t code = queue->codes[at];
        if (code == DS3DI_VTX_16 && DS3DI_LIKELY(queue->parameter_count < 2)) {
            at += ds3di_simd(take_vtx_16)(gx, at, now);
        } else if (code == DS3DI_TEXCOORD) {
            ds3di_execute_entry(gx, DS3DI_TEXCOORD, &queue->words[at++], true, NULL, ds3di_simd(backend));
        } else if (code == DS3DI_NORMAL) {
            ds3di_execute_entry(gx, DS3DI_NORMAL, &queue->words[at++], true, NULL, ds3di_simd(backend));
        } else if (code == DS3DI_COLOR) {
            ds3di_execute_entry(gx, DS3DI_COLOR, &queue->words[at++], true, NULL, ds3di_simd(backend));
        } else if (queue->parameter_count && queue->parameter_count + 1 < ds3di_parameter_counts[code]) {
            queue->parameters[queue->parameter_count++] = queue->words[at++];
            gx->clock.free_at++;
        } else if (ds3di_is_ordinary(code)) {
            ds3di_execute_timed(gx, at++);
        } else {
            break;
        }
    }
    queue->head += at - first;
}

/* Out of line, so that its caller stays cheap for one entry. */
DS3DI_FLATTEN void ds3di_simd(call_take_ordinary)(ds3d_geometry *gx) { ds3di_simd(take_ordinary)(gx); }

/* Takes every entry that is due. An untimed engine's clock stays at 0, so there all of them are. */
DS3DI_NOINLINE void ds3di_simd(take_due)(ds3d_geometry *gx, const ds3d_observer *observer)
{
    ds3di_queue *queue = &gx->queue;
    ds3di_clock *clock = &gx->clock;

    while (clock->free_at <= clock->now) {
        if (DS3DI_UNLIKELY(queue->head == queue->tail)) {
            ds3di_idle_until_now(clock);
            ds3di_update_test_bit(queue);
            return;
        }
        if (ds3di_may_take_ordinary(queue) && gx->timed && !observer) {
            ds3di_simd(call_take_ordinary)(gx);
            if (clock->free_at > clock->now || queue->head == queue->tail)
                continue;
        }

        const size_t at = ds3di_take_entry(queue) % DS3DI_RING_SIZE;
        if (DS3DI_UNLIKELY(observer))
            ds3di_execute_observed(gx, at, observer);
        else
            ds3di_execute_queued(gx, at);
        if (gx->ram.swap_waits) {
            clock->now = clock->free_at; /* the clock stands still until the swap completes */
            return;
        }
    }
}

/* The same after time has passed, when ordinary entries are usually all that is due. Returns the signals. */
DS3DI_FLATTEN unsigned ds3di_simd(wake)(ds3d_geometry *gx)
{
    if (DS3DI_LIKELY(ds3di_may_take_ordinary(&gx->queue)))
        ds3di_simd(take_ordinary)(gx);
    if (DS3DI_UNLIKELY(gx->clock.free_at <= gx->clock.now))
        ds3di_simd(take_due)(gx, NULL);
    return ds3di_update_signals(gx);
}
