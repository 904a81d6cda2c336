/* GXFIFO and the command ports (registers.md, The queue).
 *
 * Any entry can go through the queue. While the engine is `immediate` and nobody observes it, most need not: they run
 * as they arrive, and the commands of a burst run straight from the caller's buffer. */

DS3DI_NOINLINE unsigned ds3di_queue_entry(ds3d_geometry *gx, uint32_t code, uint32_t word,
                                          const ds3d_observer *observer)
{
    ds3di_add_entry(&gx->queue, code, word);
    if (gx->clock.free_at <= gx->clock.now)
        ds3di_catch_up(gx, observer);
    return ds3di_update_signals(gx);
}

/* ---- Word by word. Each step returns the signals, so that it can end in a jump to the next. ---- */

DS3DI_NOINLINE unsigned ds3di_run_at_once(ds3d_geometry *gx, uint32_t code, uint32_t word)
{
    ds3di_run_entry(gx, code, &word, false, NULL, gx->backend);
    return gx->signals;
}

DS3DI_NOINLINE unsigned ds3di_run_any_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z)
{
    ds3di_add_any_vertex(gx, xy, z);
    return --gx->assembly.missing ? gx->signals : ds3di_finish_polygon(gx, NULL, gx->backend);
}

DS3DI_INLINE unsigned ds3di_run_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z, uint32_t backend)
{
    if (ds3di_vertex_is_unusual(gx))
        return ds3di_run_any_vertex(gx, xy, z & 0xFFFF);
    ds3di_add_vertex(gx, xy, z & 0xFFFF, backend);
    return --gx->assembly.missing ? gx->signals : ds3di_finish_polygon(gx, NULL, backend);
}

/* Kept apart, so that the shorter paths need save no registers. */
DS3DI_NOINLINE unsigned ds3di_run_normal(ds3d_geometry *gx, uint32_t word)
{
    ds3di_set_normal(gx, word);
    return gx->signals;
}

DS3DI_NOINLINE unsigned ds3di_run_texcoord(ds3d_geometry *gx, uint32_t word)
{
    ds3di_set_texcoord(gx, word);
    return gx->signals;
}

/* For an engine that is `immediate` and unobserved. */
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
            return ds3di_run_at_once(gx, code, word);
        queue->parameter_count = 0;
        DS3DI_DISPATCH(gx->backend, return ds3di_vertex, gx, queue->parameters[0], word);
    } else if (code == DS3DI_TEXCOORD) {
        if (gx->matrices.moves_texcoords)
            return ds3di_run_texcoord(gx, word);
        ds3di_set_texcoord(gx, word);
    } else if (code == DS3DI_COLOR) {
        ds3di_execute(gx, DS3DI_COLOR, &word, gx->backend);
    } else if (code == DS3DI_NORMAL) {
        return ds3di_run_normal(gx, word);
    } else if (!ds3di_may_bypass_queue(code)) {
        return ds3di_queue_entry(gx, code, word, NULL);
    } else if (count + 1 < ds3di_parameter_counts[code]) {
        queue->parameters[count] = word;
        queue->parameter_count = count + 1;
    } else {
        return ds3di_run_at_once(gx, code, word);
    }
    return gx->signals;
}

/* `bypass` says that the engine is known to be `immediate` and unobserved. */
DS3DI_INLINE unsigned ds3di_make_entry(ds3d_geometry *gx, uint32_t code, uint32_t word, const ds3d_observer *observer,
                                       bool bypass)
{
    if (bypass || (gx->immediate && !observer))
        return ds3di_bypass_queue(gx, code, word);
    return ds3di_queue_entry(gx, code, word, observer);
}

/* Works through the codes of a command word up to the first that has parameters. */
DS3DI_NOINLINE unsigned ds3di_open_codes(ds3d_geometry *gx, uint32_t codes, const ds3d_observer *observer)
{
    for (; codes && !ds3di_parameter_counts[codes & 0xFF]; codes >>= 8)
        if (codes & 0xFF)
            ds3di_make_entry(gx, codes & 0xFF, 0, observer, false);
    gx->queue.packed_codes = codes;
    gx->queue.packed_left = ds3di_parameter_counts[codes & 0xFF];
    return gx->signals;
}

/* A last parameter, after which comes a code that takes none. */
DS3DI_NOINLINE unsigned ds3di_make_entries(ds3d_geometry *gx, uint32_t codes, uint32_t word,
                                           const ds3d_observer *observer)
{
    ds3di_make_entry(gx, codes & 0xFF, word, observer, false);
    return ds3di_open_codes(gx, codes >> 8, observer);
}

DS3DI_INLINE unsigned ds3di_write_packed(ds3d_geometry *gx, uint32_t word, const ds3d_observer *observer, bool bypass)
{
    ds3di_queue *queue = &gx->queue;
    const uint32_t codes = queue->packed_codes;
    if (!codes) {
        queue->packed_codes = word;
        queue->packed_left = ds3di_parameter_counts[word & 0xFF];
        if (queue->packed_left)
            return gx->signals;
        return word ? ds3di_open_codes(gx, word, observer) : ds3di_queue_entry(gx, DS3DI_NOP, 0, observer);
    }
    if (--queue->packed_left == 0) {
        queue->packed_codes = codes >> 8;
        queue->packed_left = ds3di_parameter_counts[codes >> 8 & 0xFF];
        if (!queue->packed_left && queue->packed_codes)
            return ds3di_make_entries(gx, codes, word, observer);
    }
    return ds3di_make_entry(gx, codes & 0xFF, word, observer, bypass);
}

/* ---- Bursts ---- */

/* Returns the word after its parameters. */
DS3DI_INLINE const uint32_t *ds3di_run_in_place(ds3d_geometry *gx, uint32_t code, const uint32_t *words,
                                                uint32_t backend)
{
    ds3di_run_command(gx, code, words, false, NULL, backend);
    return words + ds3di_parameter_counts[code];
}

/* Runs the leading codes of a command word that are among the commonest, and returns the rest. Needs eight words. Tests
 * are predicted better than a jump through a table. */
DS3DI_INLINE uint32_t ds3di_run_common_codes(ds3d_geometry *gx, uint32_t codes, const uint32_t **words,
                                             uint32_t backend)
{
    for (;; codes >>= 8) {
        if ((codes & 0xFF) == DS3DI_TEXCOORD) {
            *words = ds3di_run_in_place(gx, DS3DI_TEXCOORD, *words, backend);
            codes >>= 8;
        }
        if ((codes & 0xFF) == DS3DI_VTX_16)
            *words = ds3di_run_in_place(gx, DS3DI_VTX_16, *words, backend);
        else if ((codes & 0xFF) == DS3DI_NORMAL)
            *words = ds3di_run_in_place(gx, DS3DI_NORMAL, *words, backend);
        else if (!codes)
            return 0;
        else if ((codes & 0xFF) == DS3DI_COLOR)
            *words = ds3di_run_in_place(gx, DS3DI_COLOR, *words, backend);
        else if ((codes & 0xFF) == DS3DI_VTX_XY)
            *words = ds3di_run_in_place(gx, DS3DI_VTX_XY, *words, backend);
        else
            return codes;
    }
}

DS3DI_NOINLINE const uint32_t *ds3di_run_any_in_place(ds3d_geometry *gx, uint32_t code, const uint32_t *words)
{
    return ds3di_run_in_place(gx, code, words, gx->backend);
}

/* Runs whole commands from a command word on, until one is cut short or needs the queue. Returns the next word. */
DS3DI_INLINE const uint32_t *ds3di_run_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end,
                                             uint32_t backend)
{
    const uint32_t *const roomy_end = end - words > 8 ? end - 8 : words;
    while (words != end) {
        for (uint32_t codes = *words++; codes; codes >>= 8) {
            if (DS3DI_LIKELY(words < roomy_end))
                codes = ds3di_run_common_codes(gx, codes, &words, backend);
            if (DS3DI_LIKELY(!codes))
                break;
            if (ds3di_parameter_counts[codes & 0xFF] > end - words || !ds3di_may_bypass_queue(codes & 0xFF)) {
                ds3di_open_codes(gx, codes, NULL);
                return words;
            }
            words = ds3di_run_any_in_place(gx, codes & 0xFF, words);
        }
    }
    return words;
}

static const uint32_t *ds3di_start_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    DS3DI_DISPATCH(gx->backend, return ds3di_burst, gx, words, end);
}

/* The words of a short code, which takes one or two and is nothing to the queue but its entries; otherwise 16. */
DS3DI_INLINE size_t ds3di_short_length(uint32_t code)
{
    /* clang-format off */
    static const uint8_t words_short_of_16[256] = {
        /* 00 */  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0,  0, 0, 0, 0, 0,
        /* 10 */ 15,  0,  0, 15, 15,  0,  0,  0,  0,  0,  0,  0, 0, 0, 0, 0,
        /* 20 */ 15, 15, 15, 14, 15, 15, 15, 15, 15, 15, 15, 15, 0, 0, 0, 0,
        /* 30 */ 15, 15, 15, 15,  0,  0,  0,  0,  0,  0,  0,  0, 0, 0, 0, 0,
        /* 40 */ 15
    };
    /* clang-format on */
    return 16U - words_short_of_16[code];
}

DS3DI_INLINE void ds3di_put_code_twice(ds3di_queue *queue, size_t at, uint32_t code)
{
    const uint32_t twice = code * 0x10001;
    memcpy(&queue->codes[at], &twice, sizeof twice);
}

/* Queues command words of four short codes, while they surely fit. Returns the next word. */
DS3DI_INLINE const uint32_t *ds3di_queue_short_commands(ds3di_queue *queue, const uint32_t *words, const uint32_t *end,
                                                        uint64_t held_from)
{
    const size_t first = queue->tail % DS3DI_RING_SIZE;
    const int32_t limit =
        ds3di_min((int32_t)first + ds3di_s32((uint32_t)(held_from - queue->tail)), DS3DI_RING_SIZE) - 8;
    size_t at = first;
    while (end - words > 8 && (int32_t)at <= limit) {
        const uint32_t codes = *words, a = codes & 0xFF, b = codes >> 8 & 0xFF, c = codes >> 16 & 0xFF, d = codes >> 24;
        const size_t at_b = ds3di_short_length(a), at_c = at_b + ds3di_short_length(b);
        const size_t at_d = at_c + ds3di_short_length(c), length = at_d + ds3di_short_length(d);
        if (length > 8)
            break;
        memcpy(&queue->words[at], words + 1, 8 * sizeof *words); /* spare entries are cheaper than asking how many */
        ds3di_put_code_twice(queue, at, a);
        ds3di_put_code_twice(queue, at + at_b, b);
        ds3di_put_code_twice(queue, at + at_c, c);
        ds3di_put_code_twice(queue, at + at_d, d);
        at += length;
        words += 1 + length;
    }
    queue->tail += at - first;
    return words;
}

/* Queues the commands of one command word, as far as they are whole and fit in the FIFO. Returns the codes left. */
DS3DI_INLINE uint32_t ds3di_queue_commands(ds3di_queue *queue, uint32_t codes, const uint32_t **words,
                                           const uint32_t *end, uint64_t held_from)
{
    const uint32_t *word = *words;
    uint64_t tail = queue->tail;
    for (; codes; codes >>= 8) {
        const uint32_t code = codes & 0xFF, count = ds3di_parameter_counts[code];
        if (DS3DI_UNLIKELY((ptrdiff_t)count > end - word || tail + count >= held_from || !ds3di_may_bypass_queue(code)))
            break;
        if (DS3DI_LIKELY(count <= 2 && end - word >= 2)) {
            ds3di_put_entry(queue, tail, code, word[0]);
            ds3di_put_entry(queue, tail + 1, code, word[1]);
        } else {
            ds3di_put_entry(queue, tail, code, 0);
            for (uint32_t i = 0; i < count; i++)
                ds3di_put_entry(queue, tail + i, code, word[i]);
        }
        tail += count ? count : code != DS3DI_NOP;
        word += count;
        if (ds3di_is_push_or_pop(code))
            queue->stack_end = tail;
    }
    queue->tail = tail;
    *words = word;
    return codes;
}

/* Queues the parameters of the open command word's short codes, where a burst has cut it. Returns the next word. */
DS3DI_INLINE const uint32_t *ds3di_queue_open_codes(ds3di_queue *queue, const uint32_t *words, const uint32_t *end,
                                                    uint64_t held_from)
{
    uint32_t codes = queue->packed_codes, left = queue->packed_left;
    uint64_t tail = queue->tail;

    for (; words != end && tail < held_from && ds3di_short_length(codes & 0xFF) <= 2; tail++) {
        if (left == 1 && codes >> 8 && !ds3di_parameter_counts[codes >> 8 & 0xFF])
            break; /* the next code makes an entry at once */
        ds3di_put_entry(queue, tail, codes & 0xFF, *words++);
        codes = left == 1 ? codes >> 8 : codes;
        left = left == 1 ? ds3di_parameter_counts[codes & 0xFF] : left - 1;
    }
    queue->packed_codes = codes;
    queue->packed_left = left;
    queue->tail = tail;
    return words;
}

/* The same as ds3di_run_burst for an engine that is occupied or stopped, and so takes no entry meanwhile. */
DS3DI_NOINLINE const uint32_t *ds3di_queue_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    ds3di_queue *queue = &gx->queue;
    if (ds3di_queue_length(queue) < DS3DI_PIPE_SIZE)
        queue->pipe_full_at = queue->head;

    const uint64_t held_from = ds3di_held_from(queue);
    words = ds3di_queue_open_codes(queue, words, end, held_from);
    while (!queue->packed_codes && ds3di_queue_length(queue) < DS3DI_FIFO_SIZE) {
        words = ds3di_queue_short_commands(queue, words, end, held_from);
        if (words == end || !*words)
            break;
        uint32_t codes = *words++;
        codes = ds3di_queue_commands(queue, codes, &words, end, held_from);
        if (codes) {
            ds3di_open_codes(gx, codes, NULL);
            words = ds3di_queue_open_codes(queue, words, end, held_from);
        }
    }
    ds3di_update_signals(gx);
    return words;
}

unsigned ds3d_write_fifo(ds3d_geometry *geometry, const uint32_t *words, size_t count, size_t *taken,
                         const ds3d_observer *observer)
{
    const ds3di_queue *queue = &geometry->queue;
    size_t done = 0;
    while (done < count && !(geometry->signals & DS3D_STALL)) {
        const bool takes_none = geometry->ram.swap_waits || geometry->clock.free_at > geometry->clock.now;
        const size_t before = done;
        if (!geometry->geometry_power)
            done = count;
        else if (!queue->packed_codes && geometry->immediate && !observer && !queue->parameter_count)
            done = (size_t)(ds3di_start_burst(geometry, words + done, words + count) - words);
        else if (takes_none)
            done = (size_t)(ds3di_queue_burst(geometry, words + done, words + count) - words);
        if (done == before)
            ds3di_write_packed(geometry, words[done++], observer, false);
    }
    if (taken)
        *taken = done;
    return geometry->signals;
}
