/* The palette of an indexed texture: k-means over the colours that the console can show, grown a few entries at a
 * time, and then shaken by moving the least useful entries to where they help most. */
#include "searches.h"

enum { MOST_COLORS = 256, TRIALS = 6, SHAKES = 48, CELLS = 1 << 18 };

#define NO_ENTRY_ERROR 1e7f /* more than between any two colours */

/* The picture's colours, merged into cells of half a 5-bit step, and what the palette does for each. */
typedef struct samples {
    size_t count;
    float *look[3], *weight;
    float *least_error; /* to the nearest colour there is */
    float *error, *second_error, *scratch;
    uint32_t *entry;
} samples;

typedef struct palette {
    uint16_t colors[MOST_COLORS];
    bool live[MOST_COLORS];
} palette;

typedef struct search {
    const encode_job *job;
    samples from;
    palette now;
    size_t first, end; /* the entries that can show a colour */
    uint64_t random;
} search;

static size_t cell_of(color_model model, rgba look)
{
    float wanted[3];

    look_to_floats(look, wanted);
    size_t cell = nearest_color(model, wanted);
    const rgba nearest = color_look(model, (unsigned)cell);
    for (int c = 0; c < 3; c++)
        cell = 2 * cell + (look.channel[c] > nearest.channel[c]);
    return cell;
}

static float error_to(color_model model, const float look[3], unsigned color)
{
    float shown[3];

    look_to_floats(color_look(model, color), shown);
    return error_between(look, shown);
}

static void sample_look(const samples *from, size_t i, float look[3])
{
    for (int c = 0; c < 3; c++)
        look[c] = from->look[c][i];
}

static samples new_samples(size_t count)
{
    float *all = NEW(float, 8 * count);
    return (samples){count,           {all, all + count, all + 2 * count},
                     all + 3 * count, all + 4 * count,
                     all + 5 * count, all + 6 * count,
                     all + 7 * count, NEW(uint32_t, count)};
}

static samples gather_samples(const encode_job *job, const uint8_t *weights, size_t texels)
{
    uint32_t *numbers = NEW(uint32_t, CELLS);
    uint64_t(*sums)[4] = new_array(MIN(texels, CELLS), sizeof *sums);
    uint32_t count = 0;

    for (size_t texel = 0; texel < texels; texel++) {
        if (weights[texel] == 0)
            continue;
        uint32_t *number = &numbers[cell_of(job->options.model, job->picture[texel])];
        if (*number == 0)
            *number = ++count;
        for (int c = 0; c < 4; c++)
            sums[*number - 1][c] += (uint64_t)weights[texel] * (c < 3 ? job->picture[texel].channel[c] : 1);
    }

    const samples from = new_samples(count);
    for (size_t i = 0; i < count; i++) {
        float look[3];
        for (int c = 0; c < 3; c++)
            look[c] = from.look[c][i] = (float)((double)sums[i][c] / (double)sums[i][3]);
        from.weight[i] = (float)sums[i][3];
        from.least_error[i] = error_to(job->options.model, look, nearest_color(job->options.model, look));
    }
    free(numbers);
    free(sums);
    return from;
}

/* Puts every sample's error to a colour into the scratch array. */
static void measure(const search *self, unsigned color)
{
    const samples *from = &self->from;
    const float *red = from->look[0], *green = from->look[1], *blue = from->look[2];
    float *restrict errors = from->scratch;
    float shown[3];

    look_to_floats(color_look(self->job->options.model, color), shown);
    for (size_t i = 0; i < from->count; i++)
        errors[i] = error_between((const float[]){red[i], green[i], blue[i]}, shown);
}

static void offer_entry(search *self, size_t entry)
{
    const samples from = self->from;

    measure(self, self->now.colors[entry]);
    for (size_t i = 0; i < from.count; i++) {
        const float offered = from.scratch[i], held = from.error[i], worse = MAX(offered, held);
        const uint32_t taken = offered < held ? UINT32_MAX : 0;
        from.entry[i] = ((uint32_t)entry & taken) | (from.entry[i] & ~taken);
        from.second_error[i] = MIN(worse, from.second_error[i]);
        from.error[i] = MIN(offered, held);
    }
}

/* Gives each sample its nearest entry, and returns the total error. */
static double assign(search *self)
{
    double total = 0;

    for (size_t i = 0; i < self->from.count; i++)
        self->from.error[i] = self->from.second_error[i] = NO_ENTRY_ERROR;
    for (size_t entry = self->first; entry < self->end; entry++)
        if (self->now.live[entry])
            offer_entry(self, entry);
    for (size_t i = 0; i < self->from.count; i++)
        total += (double)self->from.weight[i] * self->from.error[i];
    return total;
}

/* Green and blue are judged together, so the best colour may be a step away from the nearest in each channel. */
static uint16_t best_color(color_model model, const float look[3])
{
    const int nearest = nearest_color(model, look);
    int best = nearest;

    for (int step = 0; step < 9; step++) {
        const int green = (nearest >> 5 & 31) + step / 3 - 1, blue = (nearest >> 10) + step % 3 - 1;
        const int color = (nearest & 31) | CLAMP(green, 0, 31) << 5 | CLAMP(blue, 0, 31) << 10;
        if (error_to(model, look, (unsigned)color) < error_to(model, look, (unsigned)best))
            best = color;
    }
    return (uint16_t)best;
}

static bool is_free(const search *self, size_t entry) { return !job_locks(self->job, entry); }

/* Moves each free entry to the middle of its samples, and drops those that have none. Returns whether any moved. */
static bool recentre(search *self)
{
    double sums[MOST_COLORS][4] = {{0}};
    bool moved = false;

    for (size_t i = 0; i < self->from.count; i++)
        for (int c = 0; c < 4; c++)
            sums[self->from.entry[i]][c] += (double)self->from.weight[i] * (c < 3 ? self->from.look[c][i] : 1);
    for (size_t entry = self->first; entry < self->end; entry++) {
        const double *sum = sums[entry];
        if (!is_free(self, entry) || !(self->now.live[entry] = sum[3] > 0))
            continue;
        const float middle[3] = {(float)(sum[0] / sum[3]), (float)(sum[1] / sum[3]), (float)(sum[2] / sum[3])};
        const uint16_t color = best_color(self->job->options.model, middle);
        moved |= color != self->now.colors[entry];
        self->now.colors[entry] = color;
    }
    return moved;
}

static double settle(search *self, unsigned most_steps)
{
    for (unsigned step = 1; recentre(self) && step < most_steps; step++)
        assign(self);
    return assign(self);
}

static double gain_of(const search *self, unsigned color)
{
    const samples *from = &self->from;
    double gain = 0;

    measure(self, color);
    for (size_t i = 0; i < from->count; i++)
        if (from->scratch[i] < from->error[i])
            gain += (double)from->weight[i] * (from->error[i] - from->scratch[i]);
    return gain;
}

/* Tries the colours of a few badly served samples in an empty entry. Returns false if no colour would help. */
static bool add_entry(search *self, size_t entry)
{
    const samples *from = &self->from;
    uint32_t picked[TRIALS];
    double most = 0;

    for (size_t i = 0; i < from->count; i++)
        from->scratch[i] = from->weight[i] * MAX(from->error[i] - from->least_error[i], 0);
    const size_t count = pick_by_share(from->scratch, from->count, TRIALS, &self->random, picked);
    for (size_t k = 0; k < count; k++) {
        float look[3];
        sample_look(from, picked[k], look);
        const uint16_t color = best_color(self->job->options.model, look);
        const double gain = gain_of(self, color);
        if (gain > most) {
            most = gain;
            self->now.colors[entry] = color;
        }
    }
    self->now.live[entry] = most > 0;
    if (most > 0)
        offer_entry(self, entry);
    return most > 0;
}

static void fill_entries(search *self, size_t most)
{
    for (size_t entry = self->first; entry < self->end && most > 0; entry++)
        if (!self->now.live[entry])
            most = add_entry(self, entry) ? most - 1 : 0;
}

/* The loss is blurred by chance, so that a shake that failed is not simply repeated. */
static void drop_entries(search *self, size_t most)
{
    double losses[MOST_COLORS] = {0};
    ranked order[MOST_COLORS];
    size_t count = 0;

    for (size_t i = 0; i < self->from.count; i++)
        losses[self->from.entry[i]] +=
            (double)self->from.weight[i] * (self->from.second_error[i] - self->from.error[i]);
    for (size_t entry = self->first; entry < self->end; entry++)
        if (self->now.live[entry] && is_free(self, entry))
            order[count++] = (ranked){(float)(losses[entry] * (0.3 + next_random(&self->random))), (uint32_t)entry};
    sort_ranked(order, count);
    for (size_t k = 0; k < MIN(most, count); k++)
        self->now.live[order[k].item] = false;
}

static void optimise(search *self)
{
    const size_t size = self->end - self->first;
    const unsigned shakes = rounds_for(self->job->options.effort, size > 32 ? SHAKES / 3 : SHAKES);

    assign(self);
    for (size_t batch = 1; batch < 2 * size; batch *= 2) {
        fill_entries(self, batch);
        settle(self, 3);
    }
    fill_entries(self, size);

    double least = settle(self, 20);
    palette best = self->now;
    for (unsigned shake = 0; shake < shakes; shake++) {
        note_round(&self->job->options, shake, shakes);
        drop_entries(self, 1 + size / 32);
        assign(self);
        fill_entries(self, size);
        const double total = settle(self, size > 32 ? 2 : 8);
        if (total < least) {
            least = total;
            best = self->now;
        } else {
            self->now = best;
            assign(self);
        }
    }
    settle(self, 20);
}

/* A new palette runs from dark to light, which suits whoever edits it next. */
static void store_sorted(const search *self, texture *out)
{
    ranked order[MOST_COLORS];
    size_t count = 0;

    for (size_t entry = self->first; entry < self->end; entry++) {
        const unsigned color = self->now.colors[entry];
        const unsigned light = 3 * color_channel(color, 0) + 6 * color_channel(color, 1) + color_channel(color, 2);
        if (self->now.live[entry])
            order[count++] = (ranked){(float)light, color};
    }
    sort_ranked(order, count);
    for (size_t k = 0; k < count; k++)
        set_palette_color(out, self->first + k, order[k].item);
}

void search_palette(texture *out, const encode_job *job, const uint8_t *weights)
{
    search self = {.job = job, .first = out->shape.hides_zero};
    bool any_free = false;

    self.end = MIN(palette_colors(out), formats[out->shape.format].colors);
    for (size_t entry = self.first; entry < self.end; entry++) {
        self.now.colors[entry] = palette_color(out, entry);
        self.now.live[entry] = job->locked != NULL;
        any_free |= is_free(&self, entry);
    }
    if (!any_free)
        return;
    self.from = gather_samples(job, weights, texel_count(out->shape));
    optimise(&self);
    if (!job->locked)
        store_sorted(&self, out);
    for (size_t entry = self.first; job->locked && entry < self.end; entry++)
        if (self.now.live[entry])
            set_palette_color(out, entry, self.now.colors[entry]);
    free(self.from.look[0]);
    free(self.from.entry);
}
