/* Tries every way of giving a block's colours codes, and for each all 32 × 32 values of a channel; see exact_mix.h. */
#include "exact_mix.h"

typedef struct exact_colors {
    float levels[CLUSTERS][3];
    unsigned count;
} exact_colors;

static bool is_mixed_level(color_model model, unsigned level)
{
    return level == rescale(rescale(level, 255, 63), 63, 255) || level == plain_level(model, rescale(level, 255, 31));
}

/* Returns false unless the block has at most four colours, all with levels that a mix can have. */
static bool list_exact_colors(const block *self, color_model model, exact_colors *out)
{
    for (size_t k = 0; k < CLUSTERS; k++) {
        for (int c = 0; c < 3 && self->cluster_weights[k] > 0; c++) {
            const unsigned level = (unsigned)(2 * self->centroids[k][c] + 1) / 2;
            if (!is_mixed_level(model, level))
                return false;
            out->levels[out->count][c] = (float)level;
        }
        out->count += self->cluster_weights[k] > 0;
    }
    return self->cluster_error < 1;
}

static bool solve_channel(const exact_colors *wanted, const level_table *table, const unsigned *roles, int channel,
                          uint16_t pair[2])
{
    for (unsigned values = 0; values < 32 * 32; values++) {
        const float *levels = table->levels[values / 32][values % 32];
        unsigned k = 0;
        while (k < wanted->count && levels[roles[k]] == wanted->levels[k][channel])
            k++;
        if (k == wanted->count) {
            pair[0] |= (uint16_t)(values / 32 << 5 * channel);
            pair[1] |= (uint16_t)(values % 32 << 5 * channel);
            return true;
        }
    }
    return false;
}

/* `codes` has two bits for each colour, the first lowest. Returns false if two colours have one code, if one has the
 * transparent code, or if no pair gives them. */
static bool solve_codes(const exact_colors *wanted, const level_table *table, unsigned mode, unsigned codes,
                        uint16_t pair[2])
{
    unsigned roles[CLUSTERS], taken = mode_colors(mode) == 3 ? 1 << 3 : 0;

    for (unsigned k = 0; k < wanted->count; k++, codes /= 4) {
        if (taken & 1U << codes % 4)
            return false;
        taken |= 1U << codes % 4;
        roles[k] = code_roles[mode][codes % 4];
    }
    pair[0] = pair[1] = 0;
    return solve_channel(wanted, table, roles, 1, pair) && solve_channel(wanted, table, roles, 0, pair) &&
           solve_channel(wanted, table, roles, 2, pair);
}

bool find_exact_mix(const block *self, const level_table *table, color_model model, uint16_t pair[2], unsigned *mode)
{
    exact_colors wanted = {.count = 0};

    if (!list_exact_colors(self, model, &wanted))
        return false;
    for (*mode = 1; *mode <= (self->has_transparency ? 1 : 3); *mode += 2)
        for (unsigned codes = 0; codes < 1U << 2 * wanted.count; codes++)
            if (solve_codes(&wanted, table, *mode, codes, pair))
                return true;
    return false;
}
