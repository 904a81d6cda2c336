/* GXFIFO and the command ports (registers.md, The queue).
 *
 * Any entry can go through the queue. While the engine is `immediate` and nobody observes it, most need not: they run
 * as they arrive, and the commands of a burst run straight from the caller's buffer. */

DS3DI_NOINLINE void ds3di_queue_entry(ds3d_geometry *gx, uint32_t code, uint32_t word, const ds3d_observer *observer)
{
    ds3di_add_entry(&gx->queue, code, word);
    if (gx->clock.free_at <= gx->clock.now)
        ds3di_catch_up(gx, observer);
    ds3di_update_signals(gx);
}

/* The codes from SWAP_BUFFERS on include all that stop the engine or count towards the test balance. */
DS3DI_INLINE bool ds3di_may_bypass_queue(uint32_t code) { return code < DS3DI_SWAP_BUFFERS; }

DS3DI_NOINLINE void ds3di_run_at_once(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    ds3di_run_entry(gx, code, &word, false, NULL);
}

DS3DI_INLINE void ds3di_make_entry(ds3d_geometry *gx, uint32_t code, uint32_t word, const ds3d_observer *observer)
{
    if (gx->immediate && !observer && ds3di_may_bypass_queue(code))
        ds3di_run_at_once(gx, code, word);
    else
        ds3di_queue_entry(gx, code, word, observer);
}

/* Works through the codes of a command word up to the first that has parameters. */
DS3DI_INLINE void ds3di_open_codes(ds3d_geometry *gx, uint32_t codes, const ds3d_observer *observer)
{
    for (; codes && !ds3di_parameter_counts[codes & 0xFF]; codes >>= 8)
        if (codes & 0xFF)
            ds3di_make_entry(gx, codes & 0xFF, 0, observer);
    gx->queue.packed_codes = codes;
    gx->queue.packed_left = ds3di_parameter_counts[codes & 0xFF];
}

DS3DI_INLINE void ds3di_write_packed(ds3d_geometry *gx, uint32_t word, const ds3d_observer *observer)
{
    uint32_t codes = gx->queue.packed_codes;
    if (codes) {
        ds3di_make_entry(gx, codes & 0xFF, word, observer);
        if (--gx->queue.packed_left)
            return;
        codes >>= 8;
    } else {
        codes = word;
        if (!word)
            ds3di_make_entry(gx, DS3DI_NOP, 0, observer);
    }
    ds3di_open_codes(gx, codes, observer);
}

/* Runs whole commands from a command word on, until one is cut short or needs the queue. Returns the next word. */
DS3DI_NOINLINE const uint32_t *ds3di_run_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    while (words != end) {
        for (uint32_t codes = *words++; codes; codes >>= 8) {
            const uint32_t code = codes & 0xFF;
            const ptrdiff_t count = ds3di_parameter_counts[code];
            if (DS3DI_UNLIKELY(count > end - words || !ds3di_may_bypass_queue(code))) {
                ds3di_open_codes(gx, codes, NULL);
                return words;
            }
            if (ds3di_execute(gx, code, words))
                ds3di_finish_polygon(gx, NULL);
            words += count;
        }
    }
    return words;
}

unsigned ds3d_write_fifo(ds3d_geometry *geometry, const uint32_t *words, size_t count, size_t *taken,
                         const ds3d_observer *observer)
{
    const ds3di_queue *queue = &geometry->queue;
    size_t done = 0;
    while (done < count && !(geometry->signals & DS3D_STALL)) {
        if (!geometry->geometry_power)
            done = count;
        else if (geometry->immediate && !observer && !queue->packed_codes && !queue->parameter_count)
            done = (size_t)(ds3di_run_burst(geometry, words + done, words + count) - words);
        else
            ds3di_write_packed(geometry, words[done++], observer);
    }
    if (taken)
        *taken = done;
    return geometry->signals;
}
