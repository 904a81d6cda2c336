/* Converts between the console's colours and a picture's pixels, and measures how far apart two pixels are. Every
 * other folder of src/texture uses it.
 *
 * A "colour" is RGB555 as stored: red in bits 0-4, green in 5-9, blue in 10-14. A "level" is one channel of a pixel,
 * from 0 to 255. The colour model decides which level a 5-bit value shows as (docs/textures.md, Colours). */
#ifndef TEXTURE_FORMAT_COLOR_H
#define TEXTURE_FORMAT_COLOR_H

#include "base/blob.h"
#include "base/minmax.h"
#include "base/picture.h"

typedef enum color_model {
    MODEL_HARDWARE, /* what the console shows */
    MODEL_NOMINAL,  /* what other texture tools assume: 31 is 255, and 4x4 blocks mix 8-bit values */
    MODEL_COUNT
} color_model;

enum { ALPHA_CUT = 128 }; /* formats with one bit of alpha hide what lies below this */

/* Rounds a value from a scale of 0 to `from` onto one of 0 to `to`. */
static inline unsigned rescale(unsigned value, unsigned from, unsigned to)
{
    return (2 * value * to + from) / (2 * from);
}

static inline unsigned color_channel(unsigned color, int channel) { return color >> 5 * channel & 31; }

/* The level of a 5-bit channel of a palette entry or a direct texel. */
unsigned plain_level(color_model model, unsigned value);

/* The level of a channel that a 4x4 block mixes from two 5-bit values, with 0 to 8 eighths of the second. */
unsigned mixed_level(color_model model, unsigned first, unsigned second, unsigned eighths);

/* The opaque pixel that a colour shows as. */
rgba color_to_rgba(color_model model, unsigned color);

/* The colour that is nearest in each channel to three levels, which may lie outside 0 to 255. */
uint16_t nearest_color(color_model model, const float rgb[3]);

/* The encoders minimise 3r² + 5g² - 2gb + 3b² of the differences in level. That lies between plain RGB error and the
 * eye's weighting, which is most sensitive to green, and less so where green and blue err together.
 *
 * As a matrix the error is v · Mv. This gives Mv, which is half its gradient. */
static inline void error_gradient(const float v[3], float out[3])
{
    out[0] = 3 * v[0];
    out[1] = 5 * v[1] - v[2];
    out[2] = 3 * v[2] - v[1];
}

static inline float error_of(const float difference[3])
{
    float gradient[3];

    error_gradient(difference, gradient);
    return difference[0] * gradient[0] + difference[1] * gradient[1] + difference[2] * gradient[2];
}

static inline float error_between(const float a[3], const float b[3])
{
    return error_of((const float[]){a[0] - b[0], a[1] - b[1], a[2] - b[2]});
}

static inline void rgba_to_floats(rgba pixel, float out[3])
{
    for (int c = 0; c < 3; c++)
        out[c] = pixel.channel[c];
}

static inline uint16_t nearest_to_rgba(color_model model, rgba pixel)
{
    float floats[3];

    rgba_to_floats(pixel, floats);
    return nearest_color(model, floats);
}

static inline bool same_color(rgba a, rgba b) { return memcmp(a.channel, b.channel, 3) == 0; }

/* Pixels with alpha 0 are equal whatever their colours. */
static inline bool same_pixel(rgba a, rgba b) { return a.alpha == b.alpha && (a.alpha == 0 || same_color(a, b)); }

#endif
