/* Executes an entry as it arrives, without the queue. ports.h passes entries to ds3di_bypass_queue while the engine
 * is `immediate` and has no observer. The queue is empty then, so the result is that of ds3di_queue_entry. Every
 * function returns the signals, so that it can end in a jump to the next. */
#ifndef DS3DI_FIFO_BYPASS_H
#define DS3DI_FIFO_BYPASS_H

#include "../geometry/specialise.h"
#include "execute.h"
#include "scheduler.h"

#define DS3DI_KERNELS "../fifo/bypass.inc.h"
#include "../geometry/specialise.inc.h"

DS3DI_NOINLINE unsigned ds3di_bypass_any(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    ds3di_execute_entry(gx, code, &word, false, NULL, gx->backend);
    return gx->signals;
}

/* These two are kept apart, so that the shorter paths need save no registers. */
DS3DI_NOINLINE unsigned ds3di_bypass_normal(ds3d_geometry *gx, uint32_t word)
{
    ds3di_set_normal(gx, word);
    return gx->signals;
}

DS3DI_NOINLINE unsigned ds3di_bypass_texcoord(ds3d_geometry *gx, uint32_t word)
{
    ds3di_set_texcoord(gx, word);
    return gx->signals;
}

/* The commonest codes come first, and need no call or only a last jump. */
DS3DI_INLINE unsigned ds3di_bypass_queue(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    ds3di_queue *queue = &gx->queue;
    const uint32_t count = queue->parameter_count;
    if (code == DS3DI_VTX_16) {
        if (count == 0) {
            queue->parameters[0] = word;
            queue->parameter_count = 1;
            return gx->signals;
        }
        if (DS3DI_UNLIKELY(count != 1))
            return ds3di_bypass_any(gx, code, word);
        queue->parameter_count = 0;
        DS3DI_DISPATCH(gx->backend, return ds3di_bypass_vertex, gx, ds3di_make_position(queue->parameters[0], word));
    } else if (code == DS3DI_TEXCOORD) {
        if (gx->matrices.texgen == DS3DI_TEXGEN_TEXCOORD)
            return ds3di_bypass_texcoord(gx, word);
        ds3di_set_texcoord(gx, word);
    } else if (code == DS3DI_COLOR) {
        ds3di_apply_command(gx, DS3DI_COLOR, &word, gx->backend);
    } else if (code == DS3DI_NORMAL) {
        return ds3di_bypass_normal(gx, word);
    } else if (!ds3di_is_ordinary(code)) {
        return ds3di_queue_entry(gx, code, word, NULL);
    } else if (count + 1 < ds3di_parameter_counts[code]) {
        queue->parameters[count] = word;
        queue->parameter_count = count + 1;
    } else {
        return ds3di_bypass_any(gx, code, word);
    }
    return gx->signals;
}

#endif
