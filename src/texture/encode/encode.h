/* Pixels in, texture out, in any format; and the error between the two. new_texture.c calls it for a whole picture,
 * and edit/ for the edited texels of one. The same input gives the same bytes on every machine. */
#ifndef TEXTURE_ENCODE_ENCODE_H
#define TEXTURE_ENCODE_ENCODE_H

#include "texture/search/job.h"

/* The shortest palette that can show anything. */
static inline size_t least_colors(texture_desc desc)
{
    return desc.format == FORMAT_DIRECT ? 0 : desc.format == FORMAT_4X4 || desc.zero_transparent ? 2 : 1;
}

/* Chooses the entries that the job does not lock and the texels that it does not keep. The texture must have its
 * `desc`, and a palette of at least least_colors(). */
void texture_encode(texture *self, const encode_job *job);

/* Gives one texel of a 4x4 block the nearest of the block's codes that show no entry from `entry_limit` on. */
void store_nearest_code(texture *self, color_model model, size_t texel, rgba pixel, size_t entry_limit);

/* For each alpha of a pixel, the nearest "step": the alpha bits of a texel value in A3I5 and A5I3, and otherwise 1
 * for visible and 0 for not. */
void list_alpha_steps(const texture *self, uint8_t steps[256]);

/* Marks the texels that decode to their pixels, in an array for the caller to free. */
bool *find_unedited(const texture *self, const rgba *pixels, color_model model);

/* Whether a texel that is not kept has an alpha below ALPHA_CUT. */
bool has_transparency(const encode_job *job, size_t count);

typedef struct texture_error {
    double mean_square; /* of R, G and B over the visible texels, weighted by the picture's alpha */
    unsigned worst;     /* the largest difference in one of those channels */
    unsigned worst_alpha;
} texture_error;

texture_error measure_error(const texture *self, const rgba *pixels, color_model model);

#endif
