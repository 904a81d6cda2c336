/* One write to GXFIFO or to a command's port (registers.md, The queue). The word goes in, from registers.h or
 * bursts.h. A port's word is an entry as it stands, and GXFIFO's goes through the decoder. Each entry then goes to
 * ds3di_make_entry, and the signals come out.
 *
 * `way` is a constant, which says what is known of the engine. */
#ifndef DS3DI_FIFO_PORTS_H
#define DS3DI_FIFO_PORTS_H

#include "bypass.h"
#include "decoder.h"
#include "scheduler.h"

/* The first two have no observer, and the engine is or is not `immediate`. */
typedef enum { DS3DI_BYPASSING, DS3DI_QUEUEING, DS3DI_ANY_WAY } ds3di_way;

DS3DI_INLINE unsigned ds3di_make_entry(ds3d_geometry *gx, uint32_t code, uint32_t word, const ds3d_observer *observer,
                                       ds3di_way way)
{
    if (way == DS3DI_BYPASSING || (way == DS3DI_ANY_WAY && gx->immediate && !observer))
        return ds3di_bypass_queue(gx, code, word);
    if (way == DS3DI_QUEUEING && DS3DI_LIKELY(ds3di_is_ordinary(code)))
        return ds3di_queue_ordinary(gx, code, word);
    return ds3di_queue_entry(gx, code, word, observer);
}

/* Makes the entries of the bare codes that the decoder has reached. */
DS3DI_NOINLINE unsigned ds3di_make_bare_entries(ds3d_geometry *gx, const ds3d_observer *observer)
{
    while (ds3di_at_bare_code(&gx->queue.decoder)) {
        const ds3di_decoded step = ds3di_decode(&gx->queue.decoder, NULL, 0);
        if (step.entries)
            ds3di_make_entry(gx, step.code, 0, observer, DS3DI_ANY_WAY);
    }
    return gx->signals;
}

/* For a last parameter that a bare code follows. It is kept apart, so that any other write ends in one jump. */
DS3DI_NOINLINE unsigned ds3di_make_entries(ds3d_geometry *gx, uint32_t code, uint32_t word,
                                           const ds3d_observer *observer)
{
    ds3di_make_entry(gx, code, word, observer, DS3DI_ANY_WAY);
    return ds3di_make_bare_entries(gx, observer);
}

DS3DI_INLINE unsigned ds3di_write_gxfifo(ds3d_geometry *gx, uint32_t word, const ds3d_observer *observer, ds3di_way way)
{
    ds3di_decoder *decoder = &gx->queue.decoder;

    if (!decoder->codes) { /* a command word */
        const ds3di_decoded step = ds3di_decode(decoder, &word, 1);
        if (decoder->words_left)
            return gx->signals;
        return step.entries ? ds3di_queue_entry(gx, step.code, 0, observer) : ds3di_make_bare_entries(gx, observer);
    }

    const uint32_t code = ds3di_decode(decoder, &word, 1).code; /* a parameter */
    if (ds3di_at_bare_code(decoder))
        return ds3di_make_entries(gx, code, word, observer);
    return ds3di_make_entry(gx, code, word, observer, way);
}

#endif
