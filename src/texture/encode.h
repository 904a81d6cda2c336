/* From a picture to a texture. The same input gives the same bytes on every machine. */
#ifndef TEXTURE_ENCODE_H
#define TEXTURE_ENCODE_H

#include "texture.h"

enum { MIN_EFFORT = 1, DEFAULT_EFFORT = 3, MAX_EFFORT = 5, MAX_4X4_COLORS = 32768 };

typedef struct encode_options {
    color_model model;
    unsigned effort;
    bool dither;
    void (*progress)(unsigned round, unsigned rounds); /* may be null */
} encode_options;

typedef struct encode_job {
    const rgba *picture;
    encode_options options;
    const bool *kept;   /* texels to leave as they are, in 4x4 whole blocks of them; null for none */
    const bool *locked; /* palette entries that may be used but not changed; null for a new palette */
} encode_job;

static inline bool job_keeps(const encode_job *job, size_t texel) { return job->kept && job->kept[texel]; }
static inline bool job_locks(const encode_job *job, size_t entry) { return job->locked && job->locked[entry]; }

/* The shortest palette that can show anything. */
static inline size_t least_colors(texture_shape shape)
{
    return shape.format == FORMAT_DIRECT ? 0 : shape.format == FORMAT_4X4 || shape.hides_zero ? 2 : 1;
}

/* Fills in a texture that has its shape and a palette of at least least_colors(). */
void texture_encode(texture *self, const encode_job *job);

/* Gives one texel of a 4x4 block the nearest of the block's codes that show no entry from `reach` on. */
void store_nearest_code(texture *self, color_model model, size_t texel, rgba look, size_t reach);

/* For each alpha of a picture, the alpha bits of the nearest texel value, or just 1 for visible and 0 for not. */
void list_alpha_steps(const texture *self, uint8_t steps[256]);

/* Marks the texels that look as they do in the picture, in an array for the caller to free. */
bool *find_unedited(const texture *self, const rgba *picture, color_model model);

/* Whether a texel that is not kept has an alpha below ALPHA_CUT. */
bool has_holes(const encode_job *job, size_t count);

typedef struct texture_error {
    double mean_square; /* of R, G and B over the visible texels, weighted by the picture's alpha */
    unsigned worst;     /* the largest difference in one of those channels */
    unsigned worst_alpha;
} texture_error;

texture_error measure_error(const texture *self, const rgba *picture, color_model model);

#endif
