#include "color.h"

unsigned plain_level(color_model model, unsigned value)
{
    return model == MODEL_NOMINAL ? rescale(value, 31, 255) : rescale(2 * value + (value > 0), 63, 255);
}

/* The console mixes the 5-bit values and widens nothing (textures.md, Format 5). */
unsigned mixed_level(color_model model, unsigned first, unsigned second, unsigned eighths)
{
    if (model == MODEL_HARDWARE)
        return rescale((first * (8 - eighths) + second * eighths) / 4, 63, 255);

    const unsigned mixed = (plain_level(model, first) * (8 - eighths) + plain_level(model, second) * eighths + 4) / 8;
    return eighths % 8 == 0 ? mixed : rescale(rescale(mixed, 255, 63), 63, 255);
}

rgba color_look(color_model model, unsigned color)
{
    rgba look = {.alpha = 255};

    for (int c = 0; c < 3; c++)
        look.channel[c] = (uint8_t)plain_level(model, color_channel(color, c));
    return look;
}

/* Ties go up, which takes every nominal look back to its own value under the hardware's model too. */
static unsigned nearest_value(color_model model, float level)
{
    unsigned value = (unsigned)CLAMP(level * (31.0f / 255) - 1, 0, 31);

    while (value < 31 && 2 * level >= (float)(plain_level(model, value) + plain_level(model, value + 1)))
        value++;
    return value;
}

uint16_t nearest_color(color_model model, const float look[3])
{
    return (uint16_t)(nearest_value(model, look[0]) | nearest_value(model, look[1]) << 5 |
                      nearest_value(model, look[2]) << 10);
}
