/* Turns entries into commands and executes them (registers.md, From entries to commands). An entry goes in, from the
 * scheduler or from bypass.h. A timed engine is charged for it, its word joins the parameters, and a command that is
 * then whole goes to geometry/commands.h and to the observer.
 *
 * Callers pass constants for `timed`, `observer` and `backend`, and often for `code`, so that only one case is left
 * of each inline function. */
#ifndef DS3DI_FIFO_EXECUTE_H
#define DS3DI_FIFO_EXECUTE_H

#include "../geometry/commands.h"
#include "../geometry/events.h"
#include "../geometry/finish.h"
#include "queue.h"
#include "timing.h"

/* `entry_count` is for the observer. */
DS3DI_INLINE void ds3di_execute_command(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters,
                                        uint32_t entry_count, bool timed, const ds3d_observer *observer,
                                        uint32_t backend)
{
    if (timed)
        ds3di_spend_work(gx, code);
    const bool completes_polygon = ds3di_apply_command(gx, code, parameters, backend);
    if (DS3DI_UNLIKELY(observer))
        ds3di_report_command(gx, observer, code, parameters, entry_count);
    if (completes_polygon) {
        const uint32_t polygon_count = gx->ram.filling.polygon_count;
        ds3di_finish_polygon(gx, observer, backend);
        if (timed)
            ds3di_start_setup(gx, gx->ram.filling.polygon_count != polygon_count);
    }
}

/* Any whole command, in an untimed engine with no observer. */
DS3DI_NOINLINE void ds3di_execute_whole(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters)
{
    ds3di_execute_command(gx, code, parameters, 0, false, NULL, gx->backend);
}

/* Commands of several words all collect them in one buffer, which the command that is whole first then empties. */
DS3DI_INLINE void ds3di_execute_entry(ds3d_geometry *gx, uint32_t code, const uint32_t *word, bool timed,
                                      const ds3d_observer *observer, uint32_t backend)
{
    ds3di_queue *queue = &gx->queue;
    const uint32_t needed = ds3di_parameter_counts[code];
    const uint32_t *parameters = word;
    uint32_t entry_count = 1;

    if (timed && needed > 1 && queue->parameter_count)
        gx->clock.free_at++;
    else if (timed)
        ds3di_issue(&gx->clock, code);
    if (needed > 1) {
        queue->parameters[queue->parameter_count++] = *word;
        if (queue->parameter_count < needed)
            return;
        parameters = queue->parameters;
        entry_count = queue->parameter_count;
        queue->parameter_count = 0;
    }
    ds3di_execute_command(gx, code, parameters, entry_count, timed, observer, backend);
}

/* The general case: any entry, in any engine. */
DS3DI_NOINLINE void ds3di_execute_any(ds3d_geometry *gx, uint32_t code, const uint32_t *word,
                                      const ds3d_observer *observer)
{
    ds3di_execute_entry(gx, code, word, gx->timed, observer, gx->backend);
}

/* The same for a timed engine with no observer, with straight code for the commonest. */
DS3DI_NOINLINE void ds3di_execute_by_code(ds3d_geometry *gx, uint32_t code, const uint32_t *word)
{
    switch (code) {
    case DS3DI_COLOR: ds3di_execute_entry(gx, DS3DI_COLOR, word, true, NULL, gx->backend); break;
    case DS3DI_NORMAL: ds3di_execute_entry(gx, DS3DI_NORMAL, word, true, NULL, gx->backend); break;
    case DS3DI_TEXCOORD: ds3di_execute_entry(gx, DS3DI_TEXCOORD, word, true, NULL, gx->backend); break;
    case DS3DI_BEGIN_VTXS: ds3di_execute_entry(gx, DS3DI_BEGIN_VTXS, word, true, NULL, gx->backend); break;
    case DS3DI_END_VTXS: ds3di_execute_entry(gx, DS3DI_END_VTXS, word, true, NULL, gx->backend); break;
    case DS3DI_POLYGON_ATTR: ds3di_execute_entry(gx, DS3DI_POLYGON_ATTR, word, true, NULL, gx->backend); break;
    case DS3DI_TEXIMAGE_PARAM: ds3di_execute_entry(gx, DS3DI_TEXIMAGE_PARAM, word, true, NULL, gx->backend); break;
    case DS3DI_PLTT_BASE: ds3di_execute_entry(gx, DS3DI_PLTT_BASE, word, true, NULL, gx->backend); break;
    default: ds3di_execute_any(gx, code, word, NULL); break;
    }
}

/* The same, but with no call for an entry that is neither the first of its command nor the last. */
DS3DI_INLINE void ds3di_execute_timed(ds3d_geometry *gx, uint32_t code, const uint32_t *word)
{
    ds3di_queue *queue = &gx->queue;

    if (queue->parameter_count && queue->parameter_count + 1 < ds3di_parameter_counts[code]) {
        queue->parameters[queue->parameter_count++] = *word;
        gx->clock.free_at++;
    } else {
        ds3di_execute_by_code(gx, code, word);
    }
}

#endif
