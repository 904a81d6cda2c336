/* What the encoder and its two palette searches take: pixels, options, and what must not change. */
#ifndef TEXTURE_SEARCH_JOB_H
#define TEXTURE_SEARCH_JOB_H

#include "texture/format/texture.h"

enum { MIN_EFFORT = 1, DEFAULT_EFFORT = 3, MAX_EFFORT = 5, MAX_4X4_COLORS = 32768 };

typedef struct encode_options {
    color_model model;
    unsigned effort; /* MIN_EFFORT to MAX_EFFORT */
    bool dither;
    void (*progress)(unsigned round, unsigned rounds); /* may be null */
} encode_options;

typedef struct encode_job {
    const rgba *pixels; /* one for each texel */
    encode_options options;
    const bool *kept;   /* by texel: leave it as it is. In 4x4, only whole blocks. Null for none. */
    const bool *locked; /* by entry: it may be used but not changed. Null for a new palette. */
} encode_job;

static inline bool job_keeps(const encode_job *job, size_t texel) { return job->kept && job->kept[texel]; }
static inline bool job_locks(const encode_job *job, size_t entry) { return job->locked && job->locked[entry]; }

/* How many rounds a search gets at this effort, if it gets `usual` at the default one. */
static inline unsigned rounds_for(unsigned effort, unsigned usual)
{
    static const unsigned eighths[MAX_EFFORT + 1] = {0, 0, 3, 8, 32, 128};
    return usual * eighths[effort] / 8;
}

static inline void report_round(const encode_options *options, unsigned round, unsigned rounds)
{
    if (options->progress)
        options->progress(round, rounds);
}

#endif
