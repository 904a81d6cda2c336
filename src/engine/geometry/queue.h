/* The PIPE, the FIFO and held entries, and what the CPU sees of them (registers.md, The queue). */

DS3DI_INLINE uint32_t ds3di_queue_length(const ds3di_queue *queue) { return (uint32_t)(queue->tail - queue->head); }

DS3DI_INLINE uint32_t ds3di_code_at(const ds3di_queue *queue, uint64_t place)
{
    return queue->codes[place % DS3DI_RING_SIZE];
}

/* A refill moves two entries whenever two are left. So while the FIFO lasts, the PIPE holds four and three in turn,
 * and its level follows from the number of entries taken. */
DS3DI_INLINE uint32_t ds3di_pipe_room(const ds3di_queue *queue)
{
    return DS3DI_PIPE_SIZE - (uint32_t)((queue->head ^ queue->pipe_full_at) & 1);
}

/* The entries behind the PIPE: those in the FIFO, and those held. */
DS3DI_INLINE uint32_t ds3di_backlog(const ds3di_queue *queue)
{
    return (uint32_t)ds3di_max((int32_t)ds3di_queue_length(queue) - (int32_t)ds3di_pipe_room(queue), 0);
}

/* The place from which entries are held. */
DS3DI_INLINE uint64_t ds3di_held_from(const ds3di_queue *queue)
{
    return queue->head + ds3di_pipe_room(queue) + DS3DI_FIFO_SIZE;
}

/* How many more entries can be queued or held. */
DS3DI_INLINE uint32_t ds3di_queue_room(const ds3di_queue *queue)
{
    const uint32_t used = ds3di_queue_length(queue) + DS3DI_PIPE_SIZE - ds3di_pipe_room(queue);
    return used < DS3DI_QUEUE_SIZE ? DS3DI_QUEUE_SIZE - used : 0;
}

enum { DS3DI_IRQ_WHEN_LOW = 1, DS3DI_IRQ_WHEN_EMPTY = 2, DS3DI_FIFO_HALF = DS3DI_FIFO_SIZE / 2 };

DS3DI_INLINE uint32_t ds3di_queue_signals(const ds3di_queue *queue)
{
    const uint32_t backlog = ds3di_backlog(queue);
    const bool low = backlog < DS3DI_FIFO_HALF;
    const bool irq =
        queue->irq_condition == DS3DI_IRQ_WHEN_LOW ? low : queue->irq_condition == DS3DI_IRQ_WHEN_EMPTY && !backlog;
    return (uint32_t)(irq * DS3D_IRQ | low * DS3D_DMA | (backlog > DS3DI_FIFO_SIZE) * DS3D_STALL);
}

/* How many entries must be taken before one of `signals` changes; 0 if none will. */
static uint32_t ds3di_entries_until_signal(const ds3di_queue *queue, unsigned signals)
{
    const uint32_t backlog = ds3di_backlog(queue), irq_condition = signals & DS3D_IRQ ? queue->irq_condition : 0;
    uint32_t excess = irq_condition == DS3DI_IRQ_WHEN_EMPTY ? backlog : 0;
    if (backlog > DS3DI_FIFO_SIZE && signals & DS3D_STALL)
        excess = backlog - DS3DI_FIFO_SIZE;
    else if (backlog >= DS3DI_FIFO_HALF && (signals & DS3D_DMA || irq_condition == DS3DI_IRQ_WHEN_LOW))
        excess = backlog - DS3DI_FIFO_HALF + 1;
    return excess ? (excess + 1) / 2 * 2 - (DS3DI_PIPE_SIZE - ds3di_pipe_room(queue)) : 0;
}

/* ---- GXSTAT's stack and test bits (timing.md, Status flags) ---- */

static bool ds3di_push_or_pop_waits(const ds3di_queue *queue)
{
    const uint64_t held_from = ds3di_held_from(queue);
    if (queue->stack_end <= held_from)
        return queue->stack_end > queue->head;
    for (uint64_t place = queue->head; place < held_from; place++)
        if (ds3di_is_push_or_pop(ds3di_code_at(queue, place)))
            return true;
    return false;
}

static void ds3di_test_enters(ds3di_queue *queue)
{
    queue->test_balance++;
    queue->test_busy = true;
}

/* For every moment at which the engine is free. */
DS3DI_INLINE void ds3di_settle_test_bit(ds3di_queue *queue)
{
    if (queue->test_balance == 0)
        queue->test_busy = false;
}

/* Moves past the first entry while a test is about, or is held and may now enter. */
DS3DI_NOINLINE void ds3di_advance_past_tests(ds3di_queue *queue)
{
    uint64_t place = ds3di_held_from(queue);
    ds3di_settle_test_bit(queue);
    queue->head++;
    for (; place < ds3di_held_from(queue) && place < queue->tail; place++) {
        if (ds3di_is_test(ds3di_code_at(queue, place))) {
            queue->held_tests--;
            ds3di_test_enters(queue);
        }
    }
}

/* ---- Adding and taking ---- */

/* Returns its place, where the entry stays readable until the next one is added. */
DS3DI_INLINE uint64_t ds3di_take_entry(ds3di_queue *queue)
{
    const uint64_t place = queue->head;
    if (DS3DI_UNLIKELY(queue->test_busy || queue->held_tests))
        ds3di_advance_past_tests(queue);
    else
        queue->head++;
    return place;
}

DS3DI_INLINE void ds3di_put_entry(ds3di_queue *queue, uint64_t place, uint32_t code, uint32_t word)
{
    queue->codes[place % DS3DI_RING_SIZE] = (uint16_t)code;
    queue->words[place % DS3DI_RING_SIZE] = word;
}

/* An entry that finds no room, even among the held ones, is lost. */
DS3DI_INLINE void ds3di_add_entry(ds3di_queue *queue, uint32_t code, uint32_t word)
{
    const uint32_t length = ds3di_queue_length(queue);
    if (length < DS3DI_PIPE_SIZE) {
        queue->pipe_full_at = queue->head;
    } else if (DS3DI_UNLIKELY(ds3di_queue_room(queue) == 0)) {
        queue->lost_entries += queue->lost_entries < UINT32_MAX;
        return;
    }

    ds3di_put_entry(queue, queue->tail++, code, word);
    if (ds3di_is_push_or_pop(code)) {
        queue->stack_end = queue->tail;
    } else if (DS3DI_UNLIKELY(ds3di_is_test(code))) {
        if (queue->tail > ds3di_held_from(queue))
            queue->held_tests++;
        else
            ds3di_test_enters(queue);
    }
}
