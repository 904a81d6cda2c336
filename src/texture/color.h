/* How stored colours look on a scale of 0 to 255, and how far apart two looks are. */
#ifndef TEXTURE_COLOR_H
#define TEXTURE_COLOR_H

#include "support.h"

typedef enum color_model {
    MODEL_HARDWARE, /* what the console shows */
    MODEL_NOMINAL,  /* what other texture tools assume: 31 is 255, and 4x4 blocks mix 8-bit values */
    MODEL_COUNT
} color_model;

typedef struct rgba {
    uint8_t channel[3], alpha;
} rgba;

enum { ALPHA_CUT = 128 }; /* formats with one bit of alpha hide what lies below this */

/* Rounds a value from a scale of 0 to `from` onto one of 0 to `to`. */
static inline unsigned rescale(unsigned value, unsigned from, unsigned to)
{
    return (2 * value * to + from) / (2 * from);
}

static inline unsigned color_channel(unsigned color, int channel) { return color >> 5 * channel & 31; }

/* The look of one 5-bit channel of a palette entry or a direct texel. */
unsigned plain_level(color_model model, unsigned value);

/* The look of a channel in the mixing modes of the 4x4 format, with so many eighths of the second colour. */
unsigned mixed_level(color_model model, unsigned first, unsigned second, unsigned eighths);

rgba color_look(color_model model, unsigned color);

/* The RGB555 colour whose channels are nearest. */
uint16_t nearest_color(color_model model, const float look[3]);

/* The encoders minimise 3r² + 5g² - 2gb + 3b² of the differences. That lies between plain RGB error and the eye's
 * weighting, which minds green most and forgives green and blue that err together. */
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

static inline void look_to_floats(rgba look, float out[3])
{
    for (int c = 0; c < 3; c++)
        out[c] = look.channel[c];
}

static inline uint16_t nearest_to_look(color_model model, rgba look)
{
    float floats[3];

    look_to_floats(look, floats);
    return nearest_color(model, floats);
}

static inline bool same_color(rgba a, rgba b) { return memcmp(a.channel, b.channel, 3) == 0; }

/* Invisible texels all look alike. */
static inline bool same_look(rgba a, rgba b) { return a.alpha == b.alpha && (a.alpha == 0 || same_color(a, b)); }

#endif
