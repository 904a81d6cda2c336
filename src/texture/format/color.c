/* The arithmetic of the two colour models; see color.h. */
#include "color.h"

/* The console widens a 5-bit value v to the 6-bit 2v + 1, except that 0 stays 0. */
unsigned plain_level(color_model model, unsigned value)
{
    return model == MODEL_NOMINAL ? rescale(value, 31, 255) : rescale(2 * value + (value > 0), 63, 255);
}

/* The console mixes the 5-bit values into 6 bits, and does not add the 1 (docs/hardware/textures.md, Format 5). The
 * nominal model mixes 8-bit levels, and rounds a true mix to 6 bits. */
unsigned mixed_level(color_model model, unsigned first, unsigned second, unsigned eighths)
{
    if (model == MODEL_HARDWARE)
        return rescale((first * (8 - eighths) + second * eighths) / 4, 63, 255);

    const unsigned mixed = (plain_level(model, first) * (8 - eighths) + plain_level(model, second) * eighths + 4) / 8;
    return eighths % 8 == 0 ? mixed : rescale(rescale(mixed, 255, 63), 63, 255);
}

rgba color_to_rgba(color_model model, unsigned color)
{
    rgba pixel = {.alpha = 255};

    for (int c = 0; c < 3; c++)
        pixel.channel[c] = (uint8_t)plain_level(model, color_channel(color, c));
    return pixel;
}

/* It starts below the answer and steps up. Ties go up, so that a nominal level gives its own 5-bit value back under
 * the hardware model too. */
static unsigned nearest_value(color_model model, float level)
{
    unsigned value = (unsigned)CLAMP(level * (31.0f / 255) - 1, 0, 31);

    while (value < 31 && 2 * level >= (float)(plain_level(model, value) + plain_level(model, value + 1)))
        value++;
    return value;
}

uint16_t nearest_color(color_model model, const float rgb[3])
{
    return (uint16_t)(nearest_value(model, rgb[0]) | nearest_value(model, rgb[1]) << 5 |
                      nearest_value(model, rgb[2]) << 10);
}
