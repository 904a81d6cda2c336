/* ds3d_write_fifo: many words for GXFIFO at once, as the host's DMA sends them. The result is that of writing them
 * one by one through ports.h until the engine stalls, and that is what happens unless one of two loops applies. An
 * `immediate` engine executes whole commands from the host's buffer (bursts.inc.h). An engine that is occupied or
 * stopped takes nothing meanwhile, so entries go straight into the ring. */
#ifndef DS3DI_FIFO_BURSTS_H
#define DS3DI_FIFO_BURSTS_H

#include "../geometry/specialise.h"
#include "decoder.h"
#include "execute.h"
#include "ports.h"
#include "queue.h"

#define DS3DI_KERNELS "../fifo/bursts.inc.h"
#include "../geometry/specialise.inc.h"

/* A *short* code is zero, or takes one or two words and is ordinary but not MTX_POP. This is a short code's count of
 * words, and 16 for any other, so that one test of a sum rejects them all. */
#define DS3DI_LONG_4 16, 16, 16, 16
#define DS3DI_LONG_16 DS3DI_LONG_4, DS3DI_LONG_4, DS3DI_LONG_4, DS3DI_LONG_4
/* clang-format off */
static const uint8_t ds3di_short_lengths[256] = {
    /* 00 */ 0, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16,
    /* 10 */ 1, 16, 16,  1,  1, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16,
    /* 20 */ 1,  1,  1,  2,  1,  1,  1,  1,  1,  1,  1,  1, 16, 16, 16, 16,
    /* 30 */ 1,  1,  1,  1, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16,
    /* 40 */ 1, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16,
    /* 50 */ DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16,
    /* B0 */ DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16, DS3DI_LONG_16
};
/* clang-format on */

/* codes[0] = codes[1] = code. */
DS3DI_INLINE void ds3di_put_code_twice(uint16_t *codes, size_t code)
{
    const uint32_t twice = (uint32_t)code * 0x10001;
    memcpy(codes, &twice, sizeof twice);
}

/* A shortcut past the decoder: queues command words of four short codes, while they surely fit before the FIFO's end
 * and the ring's. Returns the next word. It writes eight words and eight codes without asking how many there are.
 * What is spare lies past the tail, or is overwritten by the next code. */
DS3DI_NOINLINE const uint32_t *ds3di_queue_short_commands(ds3di_queue *queue, const uint32_t *words,
                                                          const uint32_t *roomy_end)
{
    const size_t first = queue->tail % DS3DI_RING_SIZE;
    const int32_t limit =
        ds3di_min((int32_t)first + ds3di_s32((uint32_t)(ds3di_held_from(queue) - queue->tail)), DS3DI_RING_SIZE) - 8;
    size_t at = first;

    while (words < roomy_end && (int32_t)at <= limit) {
        const uint32_t codes = *words;
        const size_t a = codes & 0xFF, b = codes >> 8 & 0xFF, c = codes >> 16 & 0xFF, d = codes >> 24;
        const size_t at_b = ds3di_short_lengths[a], at_c = at_b + ds3di_short_lengths[b];
        const size_t at_d = at_c + ds3di_short_lengths[c], length = at_d + ds3di_short_lengths[d];
        if (length == 0 || length > 8) /* a zero word makes a NOP */
            break;

        uint16_t *to = queue->codes + at;
        memcpy(&queue->words[at], words + 1, 8 * sizeof *words);
        ds3di_put_code_twice(to, a);
        ds3di_put_code_twice(to + at_b, b);
        ds3di_put_code_twice(to + at_c, c);
        ds3di_put_code_twice(to + at_d, d);
        at += length;
        words += 1 + length;
    }
    queue->tail += at - first;
    return words;
}

/* Stops where the FIFO is full or a code is not ordinary, and returns the next word. */
DS3DI_NOINLINE const uint32_t *ds3di_queue_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    ds3di_queue *queue = &gx->queue;
    if (ds3di_queue_length(queue) < DS3DI_PIPE_SIZE)
        queue->pipe_full_at = queue->head;

    const uint64_t held_from = ds3di_held_from(queue);
    ds3di_decoder *decoder = &queue->decoder;

    while (words != end) {
        if (!decoder->codes && end - words > 8)
            words = ds3di_queue_short_commands(queue, words, end - 8);

        const uint64_t tail = queue->tail;
        if (words == end || tail + decoder->words_left >= held_from || !ds3di_is_ordinary(ds3di_next_code(decoder)))
            break;

        const size_t wanted = ds3di_words_wanted(decoder), there = (size_t)(end - words);
        const uint32_t count = (uint32_t)(wanted < there ? wanted : there);
        const ds3di_decoded step = ds3di_decode(decoder, words, count);
        ds3di_put_entry(queue, tail, step.code, words[0]); /* cheaper than asking whether there is an entry */
        for (uint32_t i = 1; i < count; i++)
            ds3di_put_entry(queue, tail + i, step.code, words[i]);
        queue->tail = tail + step.entries;
        if (ds3di_is_push_or_pop(step.code))
            queue->stack_end = queue->tail;
        words += count;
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
        const bool takes_none = geometry->ram.swap_waits || !ds3di_is_free(geometry);
        const uint32_t *const first = words + done, *next = first;

        if (!geometry->geometry_power)
            next = words + count;
        else if (!queue->decoder.codes && geometry->immediate && !observer && !queue->parameter_count)
            DS3DI_DISPATCH(geometry->backend, next = ds3di_execute_burst, geometry, first, words + count);
        else if (takes_none)
            next = ds3di_queue_burst(geometry, first, words + count);
        if (next == first)
            ds3di_write_gxfifo(geometry, *next++, observer, DS3DI_ANY_WAY);
        else if (ds3di_at_bare_code(&queue->decoder)) /* a loop may stop at one */
            ds3di_make_bare_entries(geometry, observer);
        done = (size_t)(next - words);
    }
    if (taken)
        *taken = done;
    return geometry->signals;
}

#endif
