/* The scheduler's loop for a timed engine with no observer, specialised for each back end. It takes ordinary entries
 * from the queue as they fall due, with the same result as ds3di_take_due. scheduler.h compiles it and calls it. */
#include "../geometry/specialise.h"
#include "execute.h"
#include "queue.h"
#include "taking.h"
#include "timing.h"

/* A stretch of the ring that does not wrap. */
typedef struct {
    size_t at, end;
    uint32_t code;    /* of the entry at `at`, or DS3DI_NOT_DUE */
    int64_t taken_at; /* the moment at which the last entry was taken */
} ds3di_simd(stretch);

/* Takes the entry at `at`, whose cost the caller has yet to add, and returns its word. */
DS3DI_INLINE const uint32_t *ds3di_simd(take_word)(ds3d_geometry *gx, ds3di_simd(stretch) * ring)
{
    ring->taken_at = gx->clock.free_at;
    return &gx->queue.words[ring->at++];
}

DS3DI_INLINE void ds3di_simd(look_ahead)(const ds3d_geometry *gx, ds3di_simd(stretch) * ring)
{
    ring->code = ring->at < ring->end && ds3di_is_free(gx) ? gx->queue.codes[ring->at] : (uint32_t)DS3DI_NOT_DUE;
}

/* Takes the next entry if it has this code. A constant code folds the cost and the command into straight code. */
DS3DI_INLINE bool ds3di_simd(take_if)(ds3d_geometry *gx, ds3di_simd(stretch) * ring, uint32_t code)
{
    if (ring->code != code)
        return false;
    ds3di_execute_entry(gx, code, ds3di_simd(take_word)(gx, ring), true, NULL, ds3di_simd(backend));
    ds3di_simd(look_ahead)(gx, ring);
    return true;
}

/* Takes what is due of a VTX_16, whose first entry may have been taken earlier. Returns whether it is whole. */
DS3DI_INLINE bool ds3di_simd(take_vtx_16)(ds3d_geometry *gx, ds3di_simd(stretch) * ring, ds3di_position *position)
{
    ds3di_queue *queue = &gx->queue;
    uint32_t xy;

    if (DS3DI_UNLIKELY(queue->parameter_count)) {
        xy = queue->parameters[0];
        queue->parameter_count = 0;
    } else {
        xy = *ds3di_simd(take_word)(gx, ring);
        ds3di_issue_vertex(&gx->clock);
        ds3di_simd(look_ahead)(gx, ring);
        if (DS3DI_UNLIKELY(ring->code != DS3DI_VTX_16)) {
            queue->parameters[queue->parameter_count++] = xy;
            return false;
        }
    }
    *position = ds3di_make_position(xy, *ds3di_simd(take_word)(gx, ring));
    gx->clock.free_at++;
    return true;
}

/* Takes any other ordinary entry, and the middle ones of its command that follow it. */
DS3DI_INLINE void ds3di_simd(take_rare)(ds3d_geometry *gx, ds3di_simd(stretch) * ring)
{
    const uint32_t code = ring->code;

    do {
        ds3di_execute_timed(gx, code, ds3di_simd(take_word)(gx, ring));
        ds3di_simd(look_ahead)(gx, ring);
    } while (ring->code == code);
}

/* Takes up to `most` entries, which must be there, and stops early at one that is not ordinary or at the ring's end.
 * The first must be due, and no test may be under way. Returns the moment at which it took the last. The tests come
 * in the order of bursts.inc.h. */
DS3DI_INLINE int64_t ds3di_simd(take_ordinary)(ds3d_geometry *gx, uint32_t most)
{
    ds3di_queue *queue = &gx->queue;
    const size_t first = queue->head % DS3DI_RING_SIZE;
    ds3di_simd(stretch)
        ring = {first, (size_t)ds3di_min((int32_t)(first + most), DS3DI_RING_SIZE), queue->codes[first], 0};

    for (;;) {
        ds3di_simd(take_if)(gx, &ring, DS3DI_TEXCOORD);
        if (ds3di_simd(take_if)(gx, &ring, DS3DI_NORMAL) || ds3di_simd(take_if)(gx, &ring, DS3DI_COLOR))
            ds3di_simd(take_if)(gx, &ring, DS3DI_TEXCOORD);

        ds3di_position position;
        if (ring.code == DS3DI_VTX_16 && DS3DI_LIKELY(queue->parameter_count < 2)) {
            if (!ds3di_simd(take_vtx_16)(gx, &ring, &position))
                continue;
        } else if (!ds3di_is_ordinary(ring.code)) {
            break;
        } else if (ds3di_is_vertex(ring.code) && ring.code != DS3DI_VTX_16) {
            position = ds3di_next_position(gx->position, ring.code, ds3di_simd(take_word)(gx, &ring));
            ds3di_issue_vertex(&gx->clock);
        } else {
            ds3di_simd(take_rare)(gx, &ring);
            continue;
        }
        ds3di_spend_work(gx, DS3DI_VTX_16);
        if (ds3di_submit_vertex(gx, position, ds3di_simd(backend)))
            ds3di_start_setup(gx, ds3di_finish_inline(gx, ds3di_simd(backend)));
        ds3di_simd(look_ahead)(gx, &ring);
    }
    queue->head += ring.at - first;
    return ring.taken_at;
}

/* ds3di_take_due, when the first entry is due and comes before `stop`. */
DS3DI_FLATTEN unsigned ds3di_simd(wake)(ds3d_geometry *gx, uint64_t stop)
{
    int64_t taken_at = 0;

    do {
        if (DS3DI_LIKELY(!ds3di_has_tests(&gx->queue)))
            taken_at = ds3di_simd(take_ordinary)(gx, (uint32_t)(stop - gx->queue.head));
        if (DS3DI_LIKELY(!ds3di_takes_more(gx, stop)))
            break;
        taken_at = ds3di_take_any(gx, NULL);
    } while (ds3di_takes_more(gx, stop));
    return ds3di_end_taking(gx, stop, taken_at);
}
