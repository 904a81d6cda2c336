#include "feed.h"

enum { DMA_BURST = 112, FRAME_CYCLES = 560190 };

static void write_words(ds3d_geometry *geometry, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ds3d_write(geometry, GX_GXFIFO, 4, words[i], NULL);
}

static void write_bursts(ds3d_geometry *geometry, const trace_record *record)
{
    for (size_t at = 0, taken = 0; at < record->word_count; at += taken) {
        const size_t left = record->word_count - at;
        if (!(ds3d_signals(geometry) & DS3D_DMA))
            ds3d_run_until(geometry, DS3D_DMA, FRAME_CYCLES, NULL, NULL);
        ds3d_write_fifo(geometry, record->words + at, left < DMA_BURST ? left : DMA_BURST, &taken, NULL);
        if (taken == 0) {
            write_words(geometry, record->words + at, left);
            return;
        }
    }
}

static void write_with_stalls(ds3d_geometry *geometry, const trace_record *record)
{
    for (const uint32_t *write = record->words, *end = write + record->word_count; write < end; write += 2) {
        const unsigned signals =
            ds3d_write(geometry, trace_access_address(write[0]), trace_access_width(write[0]), write[1], NULL);
        if (signals & DS3D_STALL)
            ds3d_run_until(geometry, DS3D_STALL, FRAME_CYCLES, NULL, NULL);
    }
}

static void feed_timed(trace_player *player, const trace_record *record)
{
    if (trace_latches(record))
        ds3d_run(player->geometry, FRAME_CYCLES, NULL);
    if (record->kind == TRACE_FIFO)
        write_bursts(player->geometry, record);
    else if (record->kind == TRACE_WRIT)
        write_with_stalls(player->geometry, record);
    else
        trace_player_apply(player, record);
}

const trace_record *feed_frame(trace_player *player, const trace_record *next, feed_style style)
{
    do {
        if (style == FEED_TIMED)
            feed_timed(player, next);
        else if (style == FEED_WORDS && next->kind == TRACE_FIFO)
            write_words(player->geometry, next->words, next->word_count);
        else
            trace_player_apply(player, next);
    } while (!trace_ends_frame(next++));
    return next;
}
