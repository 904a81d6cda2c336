/* Pixels in, palette out: k-means over the colours that the console can show. The palette grows a few entries at a
 * time. Then each "retry" drops its least useful entries and adds new ones, and is undone unless the error falls. */
#include "indexed_palette.h"

#include "sampling.h"

enum { MOST_COLORS = 256, TRIALS = 6, RETRIES = 48, CELLS = 1 << 18 };

#define NO_ENTRY_ERROR 1e7f /* more than between any two colours */

/* The pixels, merged into cells of half a 5-bit step in each channel. Each array has an item for each cell in use. */
typedef struct samples {
    size_t count;
    float *rgb[3], *weight;      /* the weighted mean of its pixels, and the sum of their weights */
    float *least_error;          /* to the nearest RGB555 colour, which no palette can beat by much */
    float *error, *second_error; /* to the nearest entry and the next, before weighting */
    float *scratch;
    uint32_t *entry; /* the nearest */
} samples;

typedef struct palette {
    uint16_t colors[MOST_COLORS];
    bool live[MOST_COLORS]; /* the entry has a colour */
} palette;

typedef struct search {
    const encode_job *job;
    samples from;
    palette now;
    size_t first, end; /* the entries that can show a colour */
    uint64_t random;
} search;

/* 18 bits: the nearest colour, and below it a bit for each channel in which the pixel is above that. */
static size_t cell_of(color_model model, rgba rgb)
{
    float wanted[3];

    rgba_to_floats(rgb, wanted);
    size_t cell = nearest_color(model, wanted);
    const rgba nearest = color_to_rgba(model, (unsigned)cell);
    for (int c = 0; c < 3; c++)
        cell = 2 * cell + (rgb.channel[c] > nearest.channel[c]);
    return cell;
}

static float error_to(color_model model, const float rgb[3], unsigned color)
{
    float shown[3];

    rgba_to_floats(color_to_rgba(model, color), shown);
    return error_between(rgb, shown);
}

static void sample_rgb(const samples *from, size_t i, float rgb[3])
{
    for (int c = 0; c < 3; c++)
        rgb[c] = from->rgb[c][i];
}

/* All the floats are one allocation, which starts at rgb[0]. */
static samples new_samples(size_t count)
{
    float *all = ALLOCATE(float, 8 * count);
    return (samples){count,           {all, all + count, all + 2 * count},
                     all + 3 * count, all + 4 * count,
                     all + 5 * count, all + 6 * count,
                     all + 7 * count, ALLOCATE(uint32_t, count)};
}

static samples gather_samples(const encode_job *job, const uint8_t *weights, size_t texels)
{
    uint32_t *numbers = ALLOCATE(uint32_t, CELLS);
    uint64_t(*sums)[4] = allocate_items(MIN(texels, CELLS), sizeof *sums);
    uint32_t count = 0;

    for (size_t texel = 0; texel < texels; texel++) {
        if (weights[texel] == 0)
            continue;
        uint32_t *number = &numbers[cell_of(job->options.model, job->pixels[texel])];
        if (*number == 0)
            *number = ++count;
        for (int c = 0; c < 4; c++)
            sums[*number - 1][c] += (uint64_t)weights[texel] * (c < 3 ? job->pixels[texel].channel[c] : 1);
    }

    const samples from = new_samples(count);
    for (size_t i = 0; i < count; i++) {
        float rgb[3];
        for (int c = 0; c < 3; c++)
            rgb[c] = from.rgb[c][i] = (float)((double)sums[i][c] / (double)sums[i][3]);
        from.weight[i] = (float)sums[i][3];
        from.least_error[i] = error_to(job->options.model, rgb, nearest_color(job->options.model, rgb));
    }
    free(numbers);
    free(sums);
    return from;
}

/* Puts every sample's error to a colour into the scratch array. */
static void measure(const search *self, unsigned color)
{
    const samples *from = &self->from;
    const float *red = from->rgb[0], *green = from->rgb[1], *blue = from->rgb[2];
    float *restrict errors = from->scratch;
    float shown[3];

    rgba_to_floats(color_to_rgba(self->job->options.model, color), shown);
    for (size_t i = 0; i < from->count; i++)
        errors[i] = error_between((const float[]){red[i], green[i], blue[i]}, shown);
}

/* Gives an entry to the samples that it is nearest to. So that the loop vectorises, the mask stands for `if (offered
 * < held) from.entry[i] = entry`. */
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
static uint16_t best_color(color_model model, const float rgb[3])
{
    const int nearest = nearest_color(model, rgb);
    int best = nearest;

    for (int step = 0; step < 9; step++) {
        const int green = (nearest >> 5 & 31) + step / 3 - 1, blue = (nearest >> 10) + step % 3 - 1;
        const int color = (nearest & 31) | CLAMP(green, 0, 31) << 5 | CLAMP(blue, 0, 31) << 10;
        if (error_to(model, rgb, (unsigned)color) < error_to(model, rgb, (unsigned)best))
            best = color;
    }
    return (uint16_t)best;
}

static bool is_free(const search *self, size_t entry) { return !job_locks(self->job, entry); }

/* Moves each unlocked entry to the centroid of its samples, and drops those that have none. Returns whether any
 * moved. */
static bool recentre(search *self)
{
    double sums[MOST_COLORS][4] = {{0}};
    bool moved = false;

    for (size_t i = 0; i < self->from.count; i++)
        for (int c = 0; c < 4; c++)
            sums[self->from.entry[i]][c] += (double)self->from.weight[i] * (c < 3 ? self->from.rgb[c][i] : 1);
    for (size_t entry = self->first; entry < self->end; entry++) {
        const double *sum = sums[entry];
        if (!is_free(self, entry) || !(self->now.live[entry] = sum[3] > 0))
            continue;
        const float centroid[3] = {(float)(sum[0] / sum[3]), (float)(sum[1] / sum[3]), (float)(sum[2] / sum[3])};
        const uint16_t color = best_color(self->job->options.model, centroid);
        moved |= color != self->now.colors[entry];
        self->now.colors[entry] = color;
    }
    return moved;
}

/* Returns the total error. */
static double run_kmeans(search *self, unsigned most_steps)
{
    for (unsigned step = 1; recentre(self) && step < most_steps; step++)
        assign(self);
    return assign(self);
}

/* How much the total error would fall if the palette had this colour too. */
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

/* Fills an empty entry with the best colour of a few samples that have a large error. Returns false if none helps. */
static bool add_entry(search *self, size_t entry)
{
    const samples *from = &self->from;
    uint32_t picked[TRIALS];
    double most = 0;

    for (size_t i = 0; i < from->count; i++)
        from->scratch[i] = from->weight[i] * MAX(from->error[i] - from->least_error[i], 0);
    const size_t count = pick_weighted(from->scratch, from->count, TRIALS, &self->random, picked);
    for (size_t k = 0; k < count; k++) {
        float rgb[3];
        sample_rgb(from, picked[k], rgb);
        const uint16_t color = best_color(self->job->options.model, rgb);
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

/* Drops the entries whose loss adds least error. Each loss gets a random factor, so that a retry that failed is not
 * simply repeated. */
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
    const unsigned retries = rounds_for(self->job->options.effort, size > 32 ? RETRIES / 3 : RETRIES);

    assign(self);
    for (size_t batch = 1; batch < 2 * size; batch *= 2) {
        fill_entries(self, batch);
        run_kmeans(self, 3);
    }
    fill_entries(self, size);

    double least = run_kmeans(self, 20);
    palette best = self->now;
    for (unsigned retry = 0; retry < retries; retry++) {
        report_round(&self->job->options, retry, retries);
        drop_entries(self, 1 + size / 32);
        assign(self);
        fill_entries(self, size);
        const double total = run_kmeans(self, size > 32 ? 2 : 8);
        if (total < least) {
            least = total;
            best = self->now;
        } else {
            self->now = best;
            assign(self);
        }
    }
    run_kmeans(self, 20);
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

void search_indexed_palette(texture *out, const encode_job *job, const uint8_t *weights)
{
    search self = {.job = job, .first = out->desc.zero_transparent};
    bool any_free = false;

    self.end = MIN(palette_colors(out), formats[out->desc.format].colors);
    for (size_t entry = self.first; entry < self.end; entry++) {
        self.now.colors[entry] = palette_color(out, entry);
        self.now.live[entry] = job->locked != NULL;
        any_free |= is_free(&self, entry);
    }
    if (!any_free)
        return;
    self.from = gather_samples(job, weights, texel_count(out->desc));
    optimise(&self);
    if (!job->locked)
        store_sorted(&self, out);
    for (size_t entry = self.first; job->locked && entry < self.end; entry++)
        if (self.now.live[entry])
            set_palette_color(out, entry, self.now.colors[entry]);
    free(self.from.rgb[0]);
    free(self.from.entry);
}
