/* Decides whether one list of colours is a fade of another, and finds the gains and biases (../common/replacements.h)
 * that tint a picture likewise. originals.h calls ds3di_fit_fade.
 *
 * A few colours fit many lines, and a picture has colours that its palette lacks. So the simplest explanation is tried
 * first: one line for all three channels, and one unknown before two. The loops work on whole groups of 16-bit
 * numbers, which compilers turn into vector code. */
#ifndef DS3DI_RENDER_TEXTURE_FADES_H
#define DS3DI_RENDER_TEXTURE_FADES_H

#include "../../base/bytes.h"
#include "../common/replacements.h"

/* Errors are in levels of 63. A game rounds each colour to five bits, which alone is worth up to 2. */
enum { DS3DI_CLOSE_FIT = 2, DS3DI_NO_FIT = 4 };

/* In 64ths. A greater gain would make more of a picture's faint colours than a fade does. */
enum { DS3DI_UNIT_GAIN = 64, DS3DI_GREATEST_GAIN = 128 };

/* Six-bit levels before and after, in whole groups. */
typedef struct {
    const int16_t *x, *y;
    size_t count;
} ds3di_levels;

typedef struct {
    int32_t count, x, y, xx, xy; /* sums */
} ds3di_moments;

/* y = (gain * x + bias) / 64, as a replacement has it, and the most by which that misses. */
typedef struct {
    int32_t gain, bias, error;
} ds3di_fade_line;

/* Widens RGB555 colours to all their reds, then their greens, then their blues. */
static void ds3di_split_channels(const uint16_t *colors, size_t count, int16_t *levels)
{
    for (size_t first = 0; first < count; first += DS3DI_SAMPLE_GROUP) {
        int16_t group[3][DS3DI_SAMPLE_GROUP];
        for (size_t k = 0; k < DS3DI_SAMPLE_GROUP; k++) {
            const uint16_t color = colors[first + k];
            const int16_t red = (int16_t)(color << 1 & 62), green = (int16_t)(color >> 4 & 62),
                          blue = (int16_t)(color >> 9 & 62);
            group[0][k] = (int16_t)(red + (red != 0));
            group[1][k] = (int16_t)(green + (green != 0));
            group[2][k] = (int16_t)(blue + (blue != 0));
        }
        for (size_t channel = 0; channel < 3; channel++)
            memcpy(levels + channel * count + first, group[channel], sizeof group[channel]);
    }
}

/* A level at either end says only that the line reaches or passes it. */
DS3DI_INLINE bool ds3di_is_saturated(int16_t level) { return (uint16_t)(level - 1) >= 62; }

DS3DI_INLINE ds3di_moments ds3di_find_moments(const ds3di_levels *levels, bool with_saturated)
{
    const size_t count = levels->count / DS3DI_SAMPLE_GROUP * DS3DI_SAMPLE_GROUP; /* tells the compiler so */
    ds3di_moments sums = {0, 0, 0, 0, 0};

    for (size_t k = 0; k < count; k++) {
        const int16_t weight = (int16_t)(with_saturated || !ds3di_is_saturated(levels->y[k]));
        const int16_t x = (int16_t)(levels->x[k] * weight), y = (int16_t)(levels->y[k] * weight);
        sums.count += weight;
        sums.x += x;
        sums.y += y;
        sums.xx += x * x;
        sums.xy += x * y;
    }
    return sums;
}

/* The most by which a line misses in one group. */
DS3DI_INLINE int32_t ds3di_group_error(const int16_t *x, const int16_t *y, int16_t gain, int16_t bias)
{
    int16_t worst = 0;

    for (size_t k = 0; k < DS3DI_SAMPLE_GROUP; k++) {
        int16_t sum = (int16_t)(x[k] * gain + bias);
        sum = (int16_t)(sum < 0 ? 0 : sum);
        sum = (int16_t)(sum > 64 * 63 ? 64 * 63 : sum);
        const int16_t over = (int16_t)((sum >> 6) - y[k]), under = (int16_t)-over;
        const int16_t miss = (int16_t)(over > under ? over : under);
        worst = (int16_t)(miss > worst ? miss : worst);
    }
    return worst;
}

/* Makes a line the best if it misses by less. `bias` is before rounding to the nearest level. Most wrong lines fail in
 * the first group. */
static void ds3di_try_line(ds3di_fade_line *best, const ds3di_levels *levels, int32_t gain, int32_t bias)
{
    ds3di_fade_line line = {gain, bias + 32, 0};

    for (size_t first = 0; first < levels->count && line.error < best->error; first += DS3DI_SAMPLE_GROUP)
        line.error = ds3di_max(
            line.error, ds3di_group_error(levels->x + first, levels->y + first, (int16_t)gain, (int16_t)line.bias));
    if (line.error < best->error)
        *best = line;
}

/* A quotient in 64ths, rounded and limited to 0..greatest. With nothing to go by it is 1. */
DS3DI_INLINE int32_t ds3di_gain_of(int64_t dividend, int64_t divisor, int32_t greatest)
{
    if (divisor == 0)
        return DS3DI_UNIT_GAIN;
    const int64_t gain = dividend < 0 ? 0 : (64 * dividend + divisor / 2) / divisor;
    return gain < greatest ? (int32_t)gain : greatest;
}

static void ds3di_try_least_squares(ds3di_fade_line *best, const ds3di_levels *levels, const ds3di_moments *sums)
{
    const int64_t count = sums->count;

    if (count == 0)
        return;
    const int32_t gain = ds3di_gain_of(count * sums->xy - (int64_t)sums->x * sums->y,
                                       count * sums->xx - (int64_t)sums->x * sums->x, DS3DI_GREATEST_GAIN);
    ds3di_try_line(best, levels, gain, (64 * sums->y - gain * sums->x) / sums->count);
}

/* The simplest line that fits closely, or else the one that misses least. Its error is DS3DI_NO_FIT if none will do. */
static ds3di_fade_line ds3di_fit_line(const ds3di_levels *levels)
{
    const ds3di_moments all = ds3di_find_moments(levels, true);
    const int32_t to_white = 63 * (63 * all.count - all.x); /* the sum of 63 (63 - x) */
    ds3di_fade_line best = {0, 0, DS3DI_NO_FIT};
    size_t k = 0;

    /* Scaling towards black, scaling towards white, and adding or subtracting. */
    ds3di_try_line(&best, levels, ds3di_gain_of(all.xy, all.xx, DS3DI_UNIT_GAIN), 0);
    const int32_t gain = ds3di_gain_of(to_white - 63 * all.y + all.xy, to_white - 63 * all.x + all.xx, DS3DI_UNIT_GAIN);
    ds3di_try_line(&best, levels, gain, 63 * (DS3DI_UNIT_GAIN - gain));
    while (k < levels->count && ds3di_is_saturated(levels->y[k]))
        k++;
    if (k < levels->count)
        ds3di_try_line(&best, levels, DS3DI_UNIT_GAIN, 64 * (levels->y[k] - levels->x[k]));

    if (best.error > DS3DI_CLOSE_FIT)
        ds3di_try_least_squares(&best, levels, &all);
    if (best.error > DS3DI_CLOSE_FIT) {
        const ds3di_moments unsaturated = ds3di_find_moments(levels, false);
        ds3di_try_least_squares(&best, levels, &unsaturated);
    }
    return best;
}

/* Sets the fade that takes `count` RGB555 colours, in whole groups, from `before` to `after`. Returns the most by which
 * it misses, or DS3DI_NO_FIT. */
static int32_t ds3di_fit_fade(ds3di_replacement *fade, const uint16_t *before, const uint16_t *after, size_t count)
{
    int16_t x[3 * DS3DI_MOST_SAMPLES], y[3 * DS3DI_MOST_SAMPLES];
    const ds3di_levels all = {x, y, 3 * count};
    int32_t error = 0;

    fade->faded = !ds3di_same_bytes(before, after, 2 * count);
    if (!fade->faded)
        return 0;
    ds3di_split_channels(before, count, x);
    ds3di_split_channels(after, count, y);

    const ds3di_fade_line common = ds3di_fit_line(&all);
    for (size_t channel = 0; channel < 3 && error < DS3DI_NO_FIT; channel++) {
        const ds3di_levels own = {x + channel * count, y + channel * count, count};
        const ds3di_fade_line line = common.error <= DS3DI_CLOSE_FIT ? common : ds3di_fit_line(&own);
        fade->gain[channel] = (int16_t)line.gain;
        fade->bias[channel] = (int16_t)line.bias;
        error = ds3di_max(error, line.error);
    }
    return error;
}

#endif
