/* Clusters a block's texels, and fits pairs to texels by least squares; see block.h. */
#include "block.h"

const uint8_t code_roles[4][4] = {
    {ROLE_FIRST, ROLE_SECOND, ROLE_FIRST, ROLE_FIRST},
    {ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_4, ROLE_MIX_4},
    {ROLE_FIRST, ROLE_SECOND, ROLE_FIRST, ROLE_SECOND},
    {ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_3, ROLE_MIX_5},
};

/* How many eighths of a pair's second entry each role has. */
static const uint8_t role_eighths[ROLE_COUNT] = {0, 8, 0, 8, 4, 3, 5};

/* Which of a block's one or two pairs a code takes its colour from. */
static size_t pair_of_code(unsigned mode, unsigned code) { return mode_mixes(mode) ? 0 : code / 2; }

/* ---- Clusters ---- */

/* A block's visible texels, each with its nearest cluster and its error against that. */
typedef struct texel_list {
    float rgb[16][3], weights[16], errors[16];
    unsigned clusters[16], count;
} texel_list;

static void offer_cluster(texel_list *texels, const float centroid[3], unsigned cluster)
{
    for (unsigned i = 0; i < texels->count; i++) {
        const float error = error_between(texels->rgb[i], centroid);
        if (cluster == 0 || error < texels->errors[i]) {
            texels->errors[i] = error;
            texels->clusters[i] = cluster;
        }
    }
}

static void recentre_clusters(block *self, const texel_list *texels, unsigned count)
{
    float sums[CLUSTERS][3] = {{0}};

    memset(self->cluster_weights, 0, sizeof self->cluster_weights);
    for (unsigned i = 0; i < texels->count; i++) {
        self->cluster_weights[texels->clusters[i]] += texels->weights[i];
        for (int c = 0; c < 3; c++)
            sums[texels->clusters[i]][c] += texels->weights[i] * texels->rgb[i][c];
    }
    for (unsigned k = 0; k < count; k++)
        for (int c = 0; c < 3 && self->cluster_weights[k] > 0; c++)
            self->centroids[k][c] = sums[k][c] / self->cluster_weights[k];
}

static float lightness(const float rgb[3]) { return rgb[0] + 2 * rgb[1] + rgb[2]; }

static void sort_clusters(block *self, unsigned count)
{
    for (unsigned k = 1; k < count; k++) {
        for (unsigned j = k; j > 0 && lightness(self->centroids[j]) < lightness(self->centroids[j - 1]); j--) {
            const float weight = self->cluster_weights[j];
            float centroid[3];
            memcpy(centroid, self->centroids[j], sizeof centroid);
            memcpy(self->centroids[j], self->centroids[j - 1], sizeof centroid);
            memcpy(self->centroids[j - 1], centroid, sizeof centroid);
            self->cluster_weights[j] = self->cluster_weights[j - 1];
            self->cluster_weights[j - 1] = weight;
        }
    }
}

/* Each cluster starts at the texel that is farthest from those before it, and k-means does the rest. */
static void find_clusters(block *self, texel_list *texels, unsigned count)
{
    offer_cluster(texels, texels->rgb[0], 0);
    for (unsigned k = 0; k < count; k++) {
        unsigned farthest = 0;
        for (unsigned i = 1; i < texels->count; i++)
            farthest = texels->errors[i] > texels->errors[farthest] ? i : farthest;
        memcpy(self->centroids[k], texels->rgb[farthest], sizeof self->centroids[k]);
        offer_cluster(texels, self->centroids[k], k);
    }
    recentre_clusters(self, texels, count);
    for (unsigned k = 0; k < count; k++)
        offer_cluster(texels, self->centroids[k], k);
    recentre_clusters(self, texels, count);
    for (unsigned i = 0; i < texels->count; i++)
        self->cluster_error += texels->weights[i] * error_between(texels->rgb[i], self->centroids[texels->clusters[i]]);
    sort_clusters(self, count);
}

void block_init(block *self, const rgba rgb[16], const uint8_t weights[16], size_t copies)
{
    texel_list texels = {.count = 0};

    *self = (block){.cluster_error = 0};
    for (size_t i = 0; i < 16; i++) {
        if (weights[i] == 0)
            continue;
        rgba_to_floats(rgb[i], texels.rgb[texels.count]);
        texels.weights[texels.count] = (float)(weights[i] * copies) / 255;
        set_point(&self->rows[i / 4], i % 4, texels.rgb[texels.count], texels.weights[texels.count]);
        texels.count++;
    }
    self->has_transparency = texels.count < 16;
    find_clusters(self, &texels, CLUSTERS - self->has_transparency);
    if (self->has_transparency) { /* there are three clusters, and callers expect the lightest in [3] */
        memcpy(self->centroids[3], self->centroids[2], sizeof self->centroids[3]);
        memcpy(self->centroids[2], self->centroids[1], sizeof self->centroids[2]);
        self->cluster_weights[3] = self->cluster_weights[2];
        self->cluster_weights[2] = 0;
    }
}

/* ---- Colours ---- */

void level_table_init(level_table *table, color_model model)
{
    for (unsigned first = 0; first < 32; first++) {
        for (unsigned second = 0; second < 32; second++) {
            float *levels = table->levels[first][second];
            levels[ROLE_FIRST] = (float)plain_level(model, first);
            levels[ROLE_SECOND] = (float)plain_level(model, second);
            for (int role = ROLE_MIX_0; role < ROLE_COUNT; role++)
                levels[role] = (float)mixed_level(model, first, second, role_eighths[role]);
            levels[ROLE_COUNT] = 0;
        }
    }
}

static const float *pair_levels(const level_table *table, const uint16_t pair[2], int channel)
{
    return table->levels[color_channel(pair[0], channel)][color_channel(pair[1], channel)];
}

void block_palette_init(block_palette *self, const level_table *table, const uint16_t *colors, unsigned mode)
{
    for (unsigned code = 0; code < 4; code++) {
        float rgb[3], gradient[3];
        for (int c = 0; c < 3; c++) {
            rgb[c] = pair_levels(table, colors + 2 * pair_of_code(mode, code), c)[code_roles[mode][code]];
            self->low[c] = code == 0 ? rgb[c] : MIN(self->low[c], rgb[c]);
            self->high[c] = code == 0 ? rgb[c] : MAX(self->high[c], rgb[c]);
        }
        error_gradient(rgb, gradient);
        for (int c = 0; c < 3; c++)
            self->factor[code][c] = -2 * gradient[c];
        self->norm[code] = error_of(rgb);
    }
}

void add_to_sums(pair_sums *pairs, const block *self, const block_palette *colors, unsigned mode)
{
    lanes sums[4][4];

    memset(sums, 0, sizeof sums);
    for (const points *row = self->rows; row < self->rows + 4; row++) {
        lanes errors[4], weight = LANES(loadu)(row->weight);
        for (int code = 0; code < 4; code++)
            errors[code] = partial_error(row, colors, code);
        const lanes least = LANES(min)(LANES(min)(errors[0], errors[1]), LANES(min)(errors[2], errors[3]));
        for (int code = 0; code < 4; code++) {
            /* The weight in the lanes where this code is nearest. Subtracting it gives a tie to the lowest code. */
            const lanes taken = LANES(and)(LANES(cmpeq)(errors[code], least), weight);
            weight = LANES(sub)(weight, taken);
            sums[code][3] = LANES(add)(sums[code][3], taken);
            for (int c = 0; c < 3; c++)
                sums[code][c] = LANES(add)(sums[code][c], LANES(mul)(taken, LANES(loadu)(row->rgb[c])));
        }
    }
    for (unsigned code = 0; code < 4; code++)
        for (int c = 0; c < 4; c++)
            pairs[pair_of_code(mode, code)].sums[code_roles[mode][code]][c] += sum_of_lanes(sums[code][c]);
}

/* ---- Fitting a pair ---- */

/* The level that each role should have in one channel, and how much that matters. */
typedef struct targets {
    float levels[8], weights[8];
} targets;

/* The sum over the roles of weight × (level - target)². */
static float target_error(const targets *wanted, const float levels[8])
{
    lanes sum = LANES(setzero)();

    for (int half = 0; half < 8; half += 4) {
        const lanes miss = LANES(sub)(LANES(loadu)(levels + half), LANES(loadu)(wanted->levels + half));
        sum = LANES(add)(sum, LANES(mul)(LANES(mul)(miss, miss), LANES(loadu)(wanted->weights + half)));
    }
    return sum_of_lanes(sum);
}

/* The other channels' errors shift the targets, since the measure of error couples green and blue. */
static targets find_targets(const uint16_t pair[2], const pair_sums *texels, const level_table *table, int channel)
{
    targets wanted = {{0}, {0}};
    float unit[3] = {0}, coupling[3];

    unit[channel] = 1;
    error_gradient(unit, coupling);
    for (int role = 0; role < ROLE_COUNT; role++) {
        const float *sums = texels->sums[role];
        float pull = 0;
        if (!(sums[3] > 0))
            continue;
        for (int c = 0; c < 3; c++)
            pull += coupling[c] * (sums[c] - sums[3] * pair_levels(table, pair, c)[role]);
        wanted.levels[role] = pair_levels(table, pair, channel)[role] + pull / (coupling[channel] * sums[3]);
        wanted.weights[role] = sums[3];
    }
    return wanted;
}

/* Solves the 2x2 normal equations for how far each of the pair's 5-bit values should move. A role's level is about a
 * × first + b × second. The damping keeps a value still where no texel determines it. */
static void solve_steps(const targets *wanted, const float levels[8], float steps[2])
{
    float aa = 0, ab = 0, bb = 0, a_miss = 0, b_miss = 0;

    for (int role = 0; role < ROLE_COUNT; role++) {
        const float b = (float)role_eighths[role] / 8, a = 1 - b, weight = wanted->weights[role];
        const float miss = weight * (wanted->levels[role] - levels[role]) * (31.0f / 255);
        aa += weight * a * a;
        ab += weight * a * b;
        bb += weight * b * b;
        a_miss += a * miss;
        b_miss += b * miss;
    }

    const float damping = (aa + bb) / 4096 + 1e-6f, determinant = (aa + damping) * (bb + damping) - ab * ab;
    steps[0] = (a_miss * (bb + damping) - b_miss * ab) / determinant;
    steps[1] = (b_miss * (aa + damping) - a_miss * ab) / determinant;
}

/* Least squares ignores rounding, so the 4 × 4 whole values around its answer are tried with their exact levels. */
static bool fit_channel(uint16_t pair[2], const pair_sums *texels, const level_table *table, int channel)
{
    const targets wanted = find_targets(pair, texels, table, channel);
    const float before = target_error(&wanted, pair_levels(table, pair, channel));
    float least = before, steps[2];
    int start[2], best[2] = {0, 0};

    solve_steps(&wanted, pair_levels(table, pair, channel), steps);
    for (int k = 0; k < 2; k++)
        start[k] = (int)CLAMP((float)color_channel(pair[k], channel) + steps[k] - 1, 0, 28);
    for (int first = start[0]; first < start[0] + 4; first++) {
        for (int second = start[1]; second < start[1] + 4; second++) {
            const float miss = target_error(&wanted, table->levels[first][second]);
            if (miss < least) {
                least = miss;
                best[0] = first;
                best[1] = second;
            }
        }
    }
    for (int k = 0; k < 2 && least < before; k++)
        pair[k] = (uint16_t)((pair[k] & ~(31 << 5 * channel)) | best[k] << 5 * channel);
    return least < before;
}

/* Green is fitted again if blue has moved, since the error couples the two. */
bool fit_pair(uint16_t pair[2], const pair_sums *texels, const level_table *table)
{
    const bool red = fit_channel(pair, texels, table, 0), green = fit_channel(pair, texels, table, 1);
    const bool blue = fit_channel(pair, texels, table, 2);

    if (blue)
        fit_channel(pair, texels, table, 1);
    return red || green || blue;
}
