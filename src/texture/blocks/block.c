#include "block.h"

const uint8_t code_roles[4][4] = {
    {ROLE_FIRST, ROLE_SECOND, ROLE_FIRST, ROLE_FIRST},
    {ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_4, ROLE_MIX_4},
    {ROLE_FIRST, ROLE_SECOND, ROLE_FIRST, ROLE_SECOND},
    {ROLE_MIX_0, ROLE_MIX_8, ROLE_MIX_3, ROLE_MIX_5},
};

/* The share of a pair's second entry. */
static const uint8_t role_eighths[ROLE_COUNT] = {0, 8, 0, 8, 4, 3, 5};

static size_t pair_of_code(unsigned mode, unsigned code) { return mode_mixes(mode) ? 0 : code / 2; }

/* ---- Clusters ---- */

typedef struct texel_list {
    float looks[16][3], weights[16], errors[16];
    unsigned clusters[16], count;
} texel_list;

static void offer_cluster(texel_list *texels, const float middle[3], unsigned cluster)
{
    for (unsigned i = 0; i < texels->count; i++) {
        const float error = error_between(texels->looks[i], middle);
        if (cluster == 0 || error < texels->errors[i]) {
            texels->errors[i] = error;
            texels->clusters[i] = cluster;
        }
    }
}

static void recentre_clusters(block *self, const texel_list *texels, unsigned count)
{
    float sums[CLUSTERS][3] = {{0}};

    memset(self->masses, 0, sizeof self->masses);
    for (unsigned i = 0; i < texels->count; i++) {
        self->masses[texels->clusters[i]] += texels->weights[i];
        for (int c = 0; c < 3; c++)
            sums[texels->clusters[i]][c] += texels->weights[i] * texels->looks[i][c];
    }
    for (unsigned k = 0; k < count; k++)
        for (int c = 0; c < 3 && self->masses[k] > 0; c++)
            self->middles[k][c] = sums[k][c] / self->masses[k];
}

static float lightness(const float look[3]) { return look[0] + 2 * look[1] + look[2]; }

static void sort_clusters(block *self, unsigned count)
{
    for (unsigned k = 1; k < count; k++) {
        for (unsigned j = k; j > 0 && lightness(self->middles[j]) < lightness(self->middles[j - 1]); j--) {
            const float mass = self->masses[j];
            float middle[3];
            memcpy(middle, self->middles[j], sizeof middle);
            memcpy(self->middles[j], self->middles[j - 1], sizeof middle);
            memcpy(self->middles[j - 1], middle, sizeof middle);
            self->masses[j] = self->masses[j - 1];
            self->masses[j - 1] = mass;
        }
    }
}

/* Each cluster starts at the texel that is farthest from those before it, and k-means does the rest. */
static void find_clusters(block *self, texel_list *texels, unsigned count)
{
    offer_cluster(texels, texels->looks[0], 0);
    for (unsigned k = 0; k < count; k++) {
        unsigned farthest = 0;
        for (unsigned i = 1; i < texels->count; i++)
            farthest = texels->errors[i] > texels->errors[farthest] ? i : farthest;
        memcpy(self->middles[k], texels->looks[farthest], sizeof self->middles[k]);
        offer_cluster(texels, self->middles[k], k);
    }
    recentre_clusters(self, texels, count);
    for (unsigned k = 0; k < count; k++)
        offer_cluster(texels, self->middles[k], k);
    recentre_clusters(self, texels, count);
    for (unsigned i = 0; i < texels->count; i++)
        self->spread += texels->weights[i] * error_between(texels->looks[i], self->middles[texels->clusters[i]]);
    sort_clusters(self, count);
}

void block_init(block *self, const rgba looks[16], const uint8_t weights[16], size_t copies)
{
    texel_list texels = {.count = 0};

    *self = (block){.spread = 0};
    for (size_t i = 0; i < 16; i++) {
        if (weights[i] == 0)
            continue;
        look_to_floats(looks[i], texels.looks[texels.count]);
        texels.weights[texels.count] = (float)(weights[i] * copies) / 255;
        set_point(&self->rows[i / 4], i % 4, texels.looks[texels.count], texels.weights[texels.count]);
        texels.count++;
    }
    self->has_holes = texels.count < 16;
    find_clusters(self, &texels, CLUSTERS - self->has_holes);
    if (self->has_holes) { /* the lightest goes last all the same */
        memcpy(self->middles[3], self->middles[2], sizeof self->middles[3]);
        memcpy(self->middles[2], self->middles[1], sizeof self->middles[2]);
        self->masses[3] = self->masses[2];
        self->masses[2] = 0;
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

void swatch_init(swatch *self, const level_table *table, const uint16_t *colors, unsigned mode)
{
    for (unsigned code = 0; code < 4; code++) {
        float look[3], gradient[3];
        for (int c = 0; c < 3; c++) {
            look[c] = pair_levels(table, colors + 2 * pair_of_code(mode, code), c)[code_roles[mode][code]];
            self->low[c] = code == 0 ? look[c] : MIN(self->low[c], look[c]);
            self->high[c] = code == 0 ? look[c] : MAX(self->high[c], look[c]);
        }
        error_gradient(look, gradient);
        for (int c = 0; c < 3; c++)
            self->factor[code][c] = -2 * gradient[c];
        self->norm[code] = error_of(look);
    }
}

static float sum_of_lanes(lanes all)
{
    float values[4];

    LANES(storeu)(values, all);
    return (values[0] + values[2]) + (values[1] + values[3]);
}

void add_to_sums(pair_sums *pairs, const block *self, const swatch *colors, unsigned mode)
{
    lanes sums[4][4];

    memset(sums, 0, sizeof sums);
    for (const points *row = self->rows; row < self->rows + 4; row++) {
        lanes errors[4], weight = LANES(loadu)(row->weight);
        for (int code = 0; code < 4; code++)
            errors[code] = partial_error(row, colors, code);
        const lanes least = LANES(min)(LANES(min)(errors[0], errors[1]), LANES(min)(errors[2], errors[3]));
        for (int code = 0; code < 4; code++) {
            const lanes taken = LANES(and)(LANES(cmpeq)(errors[code], least), weight);
            weight = LANES(sub)(weight, taken);
            sums[code][3] = LANES(add)(sums[code][3], taken);
            for (int c = 0; c < 3; c++)
                sums[code][c] = LANES(add)(sums[code][c], LANES(mul)(taken, LANES(loadu)(row->look[c])));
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

static float miss_of(const targets *wanted, const float levels[8])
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

/* Least squares for the steps that both values should take. The damping holds still what the texels leave open. */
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

static bool fit_channel(uint16_t pair[2], const pair_sums *texels, const level_table *table, int channel)
{
    const targets wanted = find_targets(pair, texels, table, channel);
    const float before = miss_of(&wanted, pair_levels(table, pair, channel));
    float least = before, steps[2];
    int start[2], best[2] = {0, 0};

    solve_steps(&wanted, pair_levels(table, pair, channel), steps);
    for (int k = 0; k < 2; k++)
        start[k] = (int)CLAMP((float)color_channel(pair[k], channel) + steps[k] - 1, 0, 28);
    for (int first = start[0]; first < start[0] + 4; first++) {
        for (int second = start[1]; second < start[1] + 4; second++) {
            const float miss = miss_of(&wanted, table->levels[first][second]);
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

bool fit_pair(uint16_t pair[2], const pair_sums *texels, const level_table *table)
{
    const bool red = fit_channel(pair, texels, table, 0), green = fit_channel(pair, texels, table, 1);
    const bool blue = fit_channel(pair, texels, table, 2);

    if (blue)
        fit_channel(pair, texels, table, 1);
    return red || green || blue;
}
