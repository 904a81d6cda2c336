/* The blocks of a picture, and the error of showing one with a given set of colours.
 *
 * The arithmetic is single IEEE operations in a fixed order, so every machine gets the same results. */
#ifndef TEXTURE_BLOCKS_BLOCK_H
#define TEXTURE_BLOCKS_BLOCK_H

#include <simde/x86/sse2.h>

#include "../searches.h"

typedef simde__m128 lanes;

#define LANES(op) simde_mm_##op##_ps

/* Four weighted colours: of a block's row, or one from each of four blocks. */
typedef struct points {
    float look[3][4];
    float norm[4]; /* the error against black */
    float weight[4];
} points;

enum { CLUSTERS = 4 };

typedef struct block {
    points rows[4];
    float middles[CLUSTERS][3], masses[CLUSTERS]; /* its texels in clusters, from dark to light */
    float spread;                                 /* the error that those clusters leave */
    bool has_holes;                               /* so it needs mode 0 or 1 */
} block;

/* The four looks that a mode makes of some entries. The error of a point p against one of them is
 * p.norm + p.look · factor + norm. Modes with three looks repeat the last. */
typedef struct swatch {
    float factor[4][3], norm[4];
    float low[3], high[3]; /* a box around the looks */
} swatch;

/* What a colour of a block is made of: entry 0 or 1 of a pair as it is, or a mix of the two. */
enum { ROLE_FIRST, ROLE_SECOND, ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_4, ROLE_MIX_3, ROLE_MIX_5, ROLE_COUNT };

extern const uint8_t code_roles[4][4]; /* by mode and code */

/* A colour model as a table: the level of a channel, by the values in a pair and by role. */
typedef struct level_table {
    float levels[32][32][8];
} level_table;

/* The texels that a pair of entries shows, by role: their weighted channels, and their weight. */
typedef struct pair_sums {
    float sums[ROLE_COUNT][4];
} pair_sums;

/* `weights` are those of search_blocks. Equal blocks are searched once, with their number in `copies`. */
void block_init(block *self, const rgba looks[16], const uint8_t weights[16], size_t copies);

void level_table_init(level_table *table, color_model model);
void swatch_init(swatch *self, const level_table *table, const uint16_t *colors, unsigned mode);

/* Adds a block's texels to the sums of the one or two pairs that show them. */
void add_to_sums(pair_sums *pairs, const block *self, const swatch *colors, unsigned mode);

/* Moves a pair to where it serves those texels best. Returns whether it moved. */
bool fit_pair(uint16_t pair[2], const pair_sums *texels, const level_table *table);

/* Looks for a pair and a mixing mode that show a block with no error at all. */
bool find_exact_mix(const block *self, const level_table *table, color_model model, uint16_t pair[2], unsigned *mode);

static inline lanes partial_error(const points *from, const swatch *colors, int code)
{
    const float *factor = colors->factor[code];
    const lanes red = LANES(mul)(LANES(loadu)(from->look[0]), LANES(set1)(factor[0]));
    const lanes green = LANES(mul)(LANES(loadu)(from->look[1]), LANES(set1)(factor[1]));
    const lanes blue = LANES(mul)(LANES(loadu)(from->look[2]), LANES(set1)(factor[2]));

    return LANES(add)(LANES(add)(red, green), LANES(add)(blue, LANES(set1)(colors->norm[code])));
}

/* The weighted error of each point against its nearest look. */
static inline lanes points_error(const points *from, const swatch *colors)
{
    const lanes least = LANES(min)(LANES(min)(partial_error(from, colors, 0), partial_error(from, colors, 1)),
                                   LANES(min)(partial_error(from, colors, 2), partial_error(from, colors, 3)));

    return LANES(mul)(LANES(add)(least, LANES(loadu)(from->norm)), LANES(loadu)(from->weight));
}

static inline float block_error(const block *self, const swatch *colors)
{
    lanes sum = points_error(&self->rows[0], colors);
    float columns[4];

    for (int row = 1; row < 4; row++)
        sum = LANES(add)(sum, points_error(&self->rows[row], colors));
    LANES(storeu)(columns, sum);
    return (columns[0] + columns[2]) + (columns[1] + columns[3]);
}

static inline void set_point(points *self, size_t lane, const float look[3], float weight)
{
    for (int c = 0; c < 3; c++)
        self->look[c][lane] = look[c];
    self->norm[lane] = error_of(look);
    self->weight[lane] = weight;
}

#endif
