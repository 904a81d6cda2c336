/* Renders a frame's rows on several threads, one band each. The calling thread is one of them. */
#ifndef IO_POOL_H
#define IO_POOL_H

#include "trace/player.h"

typedef struct band_pool band_pool;

/* Starts `threads` - 1 threads, up to DS3D_MAX_BANDS in all. Returns null, after reporting why, if it cannot. */
band_pool *pool_new(unsigned threads);
void pool_free(band_pool *pool);

/* For a player whose renderer has at least as many bands as the pool has threads. */
trace_scheduler pool_scheduler(band_pool *pool);

#endif
