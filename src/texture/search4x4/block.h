/* The arithmetic of the 4x4 encoder: the error of showing a block with four given colours, and fitting a pair of
 * palette entries to the texels that use it. The other files of this folder call it.
 *
 * Colours in floats are levels from 0 to 255, and error is as in format/color.h. The arithmetic is single IEEE
 * operations in a fixed order, so every machine gets the same results. */
#ifndef TEXTURE_SEARCH4X4_BLOCK_H
#define TEXTURE_SEARCH4X4_BLOCK_H

#include <simde/x86/sse2.h>

#include "texture/format/texture.h"

/* Four floats. LANES(add) is SSE's _mm_add_ps, through SIMDe. */
typedef simde__m128 lanes;

#define LANES(op) simde_mm_##op##_ps

/* Four weighted colours, one in each lane: a row of a block, or one cluster from each of four blocks. */
typedef struct points {
    float rgb[3][4]; /* by channel and lane */
    float norm[4];   /* the error against black */
    float weight[4]; /* 1 for one opaque texel, and 0 for an invisible one */
} points;

enum { CLUSTERS = 4 };

/* A block's 16 texels, and a summary of them in up to four clusters, for first guesses and quick rejection. */
typedef struct block {
    points rows[4];
    float centroids[CLUSTERS][3], cluster_weights[CLUSTERS]; /* from dark to light */
    float cluster_error;                                     /* of the texels against their centroids */
    bool has_transparency;                                   /* so it needs mode 0 or 1 */
} block;

/* The four colours, by code, that a mode makes of some entries. Modes with three repeat the last.
 *
 * The error of a point p against a colour c is (p - c) · M(p - c) = p · Mp - 2 p · Mc + c · Mc. With factor = -2Mc
 * and norm = c · Mc, that is p.norm + p.rgb · factor + norm: three multiplications. */
typedef struct block_palette {
    float factor[4][3], norm[4];
    float low[3], high[3]; /* the colours' bounding box */
} block_palette;

/* A code's "role" is how its colour comes from a pair: the first or second entry as it is, or in ROLE_MIX_n a mix
 * with n eighths of the second. ROLE_MIX_0 differs from ROLE_FIRST, since the console shows a mix a level darker. */
enum { ROLE_FIRST, ROLE_SECOND, ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_4, ROLE_MIX_3, ROLE_MIX_5, ROLE_COUNT };

extern const uint8_t code_roles[4][4]; /* by mode and code */

/* A colour model as a table: the level of a channel, by a pair's two 5-bit values and by role. The eighth role is
 * padding, so that the roles fill two vectors. */
typedef struct level_table {
    float levels[32][32][8];
} level_table;

/* The texels that use a pair, by role: the sums of weight × red, weight × green, weight × blue, and weight. */
typedef struct pair_sums {
    float sums[ROLE_COUNT][4];
} pair_sums;

/* `weights` are from 0 to 255. Equal blocks are searched once, so their number, `copies`, multiplies the weights. */
void block_init(block *self, const rgba rgb[16], const uint8_t weights[16], size_t copies);

void level_table_init(level_table *table, color_model model);
/* `colors` has two entries for a mixing mode, and four for another. */
void block_palette_init(block_palette *self, const level_table *table, const uint16_t *colors, unsigned mode);

/* Adds each texel of a block to the sums for its nearest code: in pairs[0] or, in modes 0 and 2, also pairs[1]. */
void add_to_sums(pair_sums *pairs, const block *self, const block_palette *colors, unsigned mode);

/* Changes a pair's colours to lower the error of the texels in the sums. Returns whether it changed them. */
bool fit_pair(uint16_t pair[2], const pair_sums *texels, const level_table *table);

/* Each point's error against one code's colour, less the point's own norm, which is the same for all codes. */
static inline lanes partial_error(const points *from, const block_palette *colors, int code)
{
    const float *factor = colors->factor[code];
    const lanes red = LANES(mul)(LANES(loadu)(from->rgb[0]), LANES(set1)(factor[0]));
    const lanes green = LANES(mul)(LANES(loadu)(from->rgb[1]), LANES(set1)(factor[1]));
    const lanes blue = LANES(mul)(LANES(loadu)(from->rgb[2]), LANES(set1)(factor[2]));

    return LANES(add)(LANES(add)(red, green), LANES(add)(blue, LANES(set1)(colors->norm[code])));
}

/* The weighted error of each point against its nearest colour. */
static inline lanes points_error(const points *from, const block_palette *colors)
{
    const lanes least = LANES(min)(LANES(min)(partial_error(from, colors, 0), partial_error(from, colors, 1)),
                                   LANES(min)(partial_error(from, colors, 2), partial_error(from, colors, 3)));

    return LANES(mul)(LANES(add)(least, LANES(loadu)(from->norm)), LANES(loadu)(from->weight));
}

static inline float sum_of_lanes(lanes all)
{
    float values[4];

    LANES(storeu)(values, all);
    return (values[0] + values[2]) + (values[1] + values[3]);
}

static inline float block_error(const block *self, const block_palette *colors)
{
    lanes sum = points_error(&self->rows[0], colors);

    for (int row = 1; row < 4; row++)
        sum = LANES(add)(sum, points_error(&self->rows[row], colors));
    return sum_of_lanes(sum);
}

static inline void set_point(points *self, size_t lane, const float rgb[3], float weight)
{
    for (int c = 0; c < 3; c++)
        self->rgb[c][lane] = rgb[c];
    self->norm[lane] = error_of(rgb);
    self->weight[lane] = weight;
}

#endif
