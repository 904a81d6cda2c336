/* The ways in which a host can deliver a trace's commands. */
#ifndef BENCH_FEED_H
#define BENCH_FEED_H

#include "trace/player.h"

typedef enum feed_style {
    FEED_AS_RECORDED,
    FEED_WORDS, /* every word of GXFIFO is a bus write of its own */
    FEED_TIMED  /* an untimed trace on a timed engine: DMA bursts on request, and time passes up to each event */
} feed_style;

/* Applies the records from `next` on, through the end of a frame. Returns the record after that. */
const trace_record *feed_frame(trace_player *player, const trace_record *next, feed_style style);

#endif
