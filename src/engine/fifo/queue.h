/* The queue: the PIPE of 4 entries, the FIFO of 256 behind it, and the entries that a stall holds (registers.md, The
 * queue). ports.h and bursts.h add entries, and the scheduler takes them. The signals and GXSTAT's busy bits come
 * out. */
#ifndef DS3DI_FIFO_QUEUE_H
#define DS3DI_FIFO_QUEUE_H

#include "../geometry/types.h"

DS3DI_INLINE uint32_t ds3di_queue_length(const ds3di_queue *queue) { return (uint32_t)(queue->tail - queue->head); }

DS3DI_INLINE uint32_t ds3di_code_at(const ds3di_queue *queue, uint64_t index)
{
    return queue->codes[index % DS3DI_RING_SIZE];
}

/* How many entries the PIPE has while the FIFO is not empty. A refill moves two whenever two are left, so that is
 * four and three in turn: 4 - (head - pipe_full_at) % 2. */
DS3DI_INLINE uint32_t ds3di_pipe_room(const ds3di_queue *queue)
{
    return DS3DI_PIPE_SIZE - (uint32_t)((queue->head ^ queue->pipe_full_at) & 1);
}

/* The entries behind the PIPE: those in the FIFO, and those held. */
DS3DI_INLINE uint32_t ds3di_backlog(const ds3di_queue *queue)
{
    return (uint32_t)ds3di_max((int32_t)ds3di_queue_length(queue) - (int32_t)ds3di_pipe_room(queue), 0);
}

/* The index from which entries are held. */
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
    if (backlog >= DS3DI_FIFO_HALF)
        return backlog > DS3DI_FIFO_SIZE ? DS3D_STALL : 0;

    const bool irq =
        queue->irq_condition == DS3DI_IRQ_WHEN_LOW || (queue->irq_condition == DS3DI_IRQ_WHEN_EMPTY && !backlog);
    return irq ? DS3D_DMA | DS3D_IRQ : DS3D_DMA;
}

DS3DI_INLINE unsigned ds3di_update_signals(ds3d_geometry *gx) { return gx->signals = ds3di_queue_signals(&gx->queue); }

#define DS3DI_NO_SIGNAL UINT64_MAX

/* The value of `head` at which one of `signals` changes, or DS3DI_NO_SIGNAL if taking entries will change none. That is
 * when the backlog falls to some level. Entries leave the FIFO in pairs, and the PIPE is full after each. */
DS3DI_INLINE uint64_t ds3di_head_at_signal(const ds3d_geometry *gx, unsigned signals)
{
    const ds3di_queue *queue = &gx->queue;
    const unsigned to_rise = signals & ~gx->signals;
    uint64_t level = 0;

    if (signals & gx->signals & DS3D_STALL)
        level = DS3DI_FIFO_SIZE;
    else if (to_rise & DS3D_DMA || (to_rise & DS3D_IRQ && queue->irq_condition == DS3DI_IRQ_WHEN_LOW))
        level = DS3DI_FIFO_HALF - 1;
    else if (!(to_rise & DS3D_IRQ && queue->irq_condition == DS3DI_IRQ_WHEN_EMPTY))
        return DS3DI_NO_SIGNAL;

    const uint64_t head = queue->tail - level - DS3DI_PIPE_SIZE;
    return head + ((head ^ queue->pipe_full_at) & 1);
}

/* ---- GXSTAT's stack and test bits (timing.md, Status flags) ---- */

static bool ds3di_push_or_pop_waits(const ds3di_queue *queue)
{
    const uint64_t held_from = ds3di_held_from(queue);
    if (queue->stack_end <= held_from)
        return queue->stack_end > queue->head;
    for (uint64_t index = queue->head; index < held_from; index++)
        if (ds3di_is_push_or_pop(ds3di_code_at(queue, index)))
            return true;
    return false;
}

static void ds3di_test_enters(ds3di_queue *queue)
{
    queue->test_balance++;
    queue->test_busy = true;
}

/* Clears the test bit if no test is left. It is for every moment at which the engine is free. */
DS3DI_INLINE void ds3di_update_test_bit(ds3di_queue *queue)
{
    if (queue->test_balance == 0)
        queue->test_busy = false;
}

/* Moves past the first entry while a test is under way, or is held and may now enter the FIFO. */
DS3DI_NOINLINE void ds3di_advance_past_tests(ds3di_queue *queue)
{
    uint64_t index = ds3di_held_from(queue);
    ds3di_update_test_bit(queue);
    queue->head++;
    for (; index < ds3di_held_from(queue) && index < queue->tail; index++) {
        if (ds3di_is_test(ds3di_code_at(queue, index))) {
            queue->held_tests--;
            ds3di_test_enters(queue);
        }
    }
}

/* ---- Adding and taking ---- */

/* The codes from SWAP_BUFFERS on include all that stop the engine or count towards the test balance. The others are
 * *ordinary*: a loop that handles only those can leave both alone. */
DS3DI_INLINE bool ds3di_is_ordinary(uint32_t code) { return code < DS3DI_SWAP_BUFFERS; }

/* In the place of a code: there is no entry to take at present. It is not ordinary. */
enum { DS3DI_NOT_DUE = 0x100 };

/* Whether taking an ordinary entry can change the test bit. */
DS3DI_INLINE bool ds3di_has_tests(const ds3di_queue *queue) { return queue->test_busy || queue->held_tests; }

/* Takes the first entry. Returns its index, where the entry stays readable until the next one is added. */
DS3DI_INLINE uint64_t ds3di_take_entry(ds3di_queue *queue)
{
    const uint64_t index = queue->head;
    if (DS3DI_UNLIKELY(ds3di_has_tests(queue)))
        ds3di_advance_past_tests(queue);
    else
        queue->head++;
    return index;
}

/* Only writes to the ring. The caller moves `tail`. */
DS3DI_INLINE void ds3di_put_entry(ds3di_queue *queue, uint64_t index, uint32_t code, uint32_t word)
{
    queue->codes[index % DS3DI_RING_SIZE] = (uint16_t)code;
    queue->words[index % DS3DI_RING_SIZE] = word;
}

/* For an entry that has room. */
DS3DI_INLINE void ds3di_append_entry(ds3di_queue *queue, uint32_t code, uint32_t word)
{
    if (ds3di_queue_length(queue) < DS3DI_PIPE_SIZE)
        queue->pipe_full_at = queue->head;
    ds3di_put_entry(queue, queue->tail++, code, word);
    if (ds3di_is_push_or_pop(code))
        queue->stack_end = queue->tail;
}

/* An entry that finds no room, even among the held ones, is lost. */
static void ds3di_add_entry(ds3di_queue *queue, uint32_t code, uint32_t word)
{
    if (ds3di_queue_room(queue) == 0) {
        queue->lost_entries += queue->lost_entries < UINT32_MAX;
        return;
    }
    ds3di_append_entry(queue, code, word);
    if (!ds3di_is_test(code))
        return;
    if (queue->tail > ds3di_held_from(queue))
        queue->held_tests++;
    else
        ds3di_test_enters(queue);
}

#endif
