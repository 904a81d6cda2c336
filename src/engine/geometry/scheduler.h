/* Takes entries from the queue: as they fall due in a timed engine, and at once in an untimed one. */

DS3DI_INLINE bool ds3di_is_stopped(const ds3d_geometry *gx) { return gx->ram.swap_waits || !gx->geometry_power; }

DS3DI_INLINE void ds3di_run_command(ds3d_geometry *gx, uint32_t code, const uint32_t *parameters, bool timed,
                                    const ds3d_observer *observer, uint32_t backend)
{
    if (timed)
        ds3di_spend_work(gx, code);
    const bool completes_polygon = ds3di_execute(gx, code, parameters, backend);
    if (DS3DI_UNLIKELY(observer))
        ds3di_report_command(gx, observer, code, parameters);
    if (completes_polygon) {
        const uint32_t polygon_count = gx->ram.filling.polygon_count;
        ds3di_finish_polygon(gx, observer, backend);
        if (timed)
            ds3di_start_setup(gx, gx->ram.filling.polygon_count != polygon_count);
    }
}

DS3DI_INLINE void ds3di_run_entry(ds3d_geometry *gx, uint32_t code, const uint32_t *word, bool timed,
                                  const ds3d_observer *observer, uint32_t backend)
{
    if (timed) {
        if (ds3di_parameter_counts[code] > 1 && gx->queue.parameter_count)
            gx->clock.free_at++;
        else
            ds3di_issue(&gx->clock, code);
    }

    const uint32_t *parameters = ds3di_collect(&gx->queue, code, word);
    if (parameters)
        ds3di_run_command(gx, code, parameters, timed, observer, backend);
}

/* The codes from SWAP_BUFFERS on include all that stop the engine or count towards the test balance. */
DS3DI_INLINE bool ds3di_may_bypass_queue(uint32_t code) { return code < DS3DI_SWAP_BUFFERS; }

DS3DI_NOINLINE void ds3di_run_any_entry(ds3d_geometry *gx, uint64_t place, const ds3d_observer *observer)
{
    ds3di_run_entry(gx, ds3di_code_at(&gx->queue, place), &gx->queue.words[place % DS3DI_RING_SIZE], gx->timed,
                    observer, gx->backend);
}

/* The same for a timed engine that nobody observes, with straight code for what comes between primitives. */
DS3DI_NOINLINE void ds3di_run_timed_entry(ds3d_geometry *gx, size_t at)
{
    const uint32_t *word = &gx->queue.words[at];
    switch (gx->queue.codes[at]) {
    case DS3DI_BEGIN_VTXS: ds3di_run_entry(gx, DS3DI_BEGIN_VTXS, word, true, NULL, gx->backend); break;
    case DS3DI_END_VTXS: ds3di_run_entry(gx, DS3DI_END_VTXS, word, true, NULL, gx->backend); break;
    case DS3DI_POLYGON_ATTR: ds3di_run_entry(gx, DS3DI_POLYGON_ATTR, word, true, NULL, gx->backend); break;
    case DS3DI_TEXIMAGE_PARAM: ds3di_run_entry(gx, DS3DI_TEXIMAGE_PARAM, word, true, NULL, gx->backend); break;
    case DS3DI_PLTT_BASE: ds3di_run_entry(gx, DS3DI_PLTT_BASE, word, true, NULL, gx->backend); break;
    case DS3DI_VTX_XY: ds3di_run_entry(gx, DS3DI_VTX_XY, word, true, NULL, gx->backend); break;
    default: ds3di_run_any_entry(gx, at, NULL); break;
    }
}

/* Takes what is due of a VTX_16, whose first entry an earlier slice of time may have taken. Returns how many entries
 * that was. */
DS3DI_INLINE uint32_t ds3di_take_vtx_16(ds3d_geometry *gx, size_t at, int64_t now, uint32_t backend)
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
    ds3di_run_command(gx, DS3DI_VTX_16, parameters, true, NULL, backend);
    return taken;
}

/* A timed engine's busiest loop. Nine entries in ten have one of four codes, and a constant folds the cost and the
 * command into straight code. It leaves the test bit alone, so no test may be about. It stops short of the last entry
 * and of the ring's end, so that the next entry always lies beside this one. */
DS3DI_INLINE void ds3di_take_common_entries(ds3d_geometry *gx, uint32_t backend)
{
    ds3di_queue *queue = &gx->queue;
    const int64_t now = gx->clock.now;
    const size_t first = queue->head % DS3DI_RING_SIZE;
    const size_t last = (size_t)ds3di_min((int32_t)(first + ds3di_queue_length(queue)), DS3DI_RING_SIZE) - 1;
    size_t at = first;

    while (at < last && gx->clock.free_at <= now) {
        const uint32_t code = queue->codes[at];
        if (code == DS3DI_VTX_16 && DS3DI_LIKELY(queue->parameter_count < 2)) {
            at += ds3di_take_vtx_16(gx, at, now, backend);
        } else if (code == DS3DI_TEXCOORD) {
            ds3di_run_entry(gx, DS3DI_TEXCOORD, &queue->words[at++], true, NULL, backend);
        } else if (code == DS3DI_NORMAL) {
            ds3di_run_entry(gx, DS3DI_NORMAL, &queue->words[at++], true, NULL, backend);
        } else if (code == DS3DI_COLOR) {
            ds3di_run_entry(gx, DS3DI_COLOR, &queue->words[at++], true, NULL, backend);
        } else if (queue->parameter_count && queue->parameter_count + 1 < ds3di_parameter_counts[code]) {
            queue->parameters[queue->parameter_count++] = queue->words[at++];
            gx->clock.free_at++;
        } else if (ds3di_may_bypass_queue(code)) {
            ds3di_run_timed_entry(gx, at++);
        } else {
            break;
        }
    }
    queue->head += at - first;
}

DS3DI_INLINE bool ds3di_may_take_common(const ds3di_queue *queue)
{
    return ds3di_queue_length(queue) > 1 && !queue->test_busy && !queue->held_tests;
}

/* Takes every entry that is due. An untimed engine's clock stays at 0, so there all of them are. */
DS3DI_NOINLINE void ds3di_catch_up(ds3d_geometry *gx, const ds3d_observer *observer)
{
    ds3di_queue *queue = &gx->queue;
    ds3di_clock *clock = &gx->clock;
    const bool timed_and_unobserved = gx->timed && !observer;
    if (ds3di_is_stopped(gx))
        return;

    while (clock->free_at <= clock->now) {
        if (DS3DI_UNLIKELY(queue->head == queue->tail)) {
            ds3di_idle_until_now(clock);
            ds3di_settle_test_bit(queue);
            return;
        }
        if (timed_and_unobserved && ds3di_may_take_common(queue)) {
            DS3DI_DISPATCH(gx->backend, ds3di_take_common, gx);
            if (clock->free_at > clock->now || queue->head == queue->tail)
                continue;
        }
        ds3di_run_any_entry(gx, ds3di_take_entry(queue), observer);
        if (gx->ram.swap_waits) {
            clock->now = clock->free_at; /* the clock stands still until the swap completes */
            return;
        }
    }
}

DS3DI_INLINE unsigned ds3di_update_signals(ds3d_geometry *gx) { return gx->signals = ds3di_queue_signals(&gx->queue); }

/* After anything that may have started or stopped the engine. Returns the signals. */
static unsigned ds3di_resume(ds3d_geometry *gx, const ds3d_observer *observer)
{
    ds3di_catch_up(gx, observer);
    gx->immediate = !gx->timed && !ds3di_is_stopped(gx);
    return ds3di_update_signals(gx);
}

/* For a timed engine that nobody observes. The common entries are usually all that falls due. */
DS3DI_INLINE unsigned ds3di_wake_unobserved(ds3d_geometry *gx, uint32_t backend)
{
    if (DS3DI_LIKELY(ds3di_may_take_common(&gx->queue)))
        ds3di_take_common_entries(gx, backend);
    if (DS3DI_UNLIKELY(gx->clock.free_at <= gx->clock.now))
        ds3di_catch_up(gx, NULL);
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
