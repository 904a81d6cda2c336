/* The rules for a row's pixels, stated plainly. kernels.inc.h has the same functions in vector code. */
#ifndef DS3DI_COMPOSE_SCALAR_H
#define DS3DI_COMPOSE_SCALAR_H

#include "../render/common/formats.h"
#include "pixels.h"

/* A 2D channel c is 2 c in six bits (1). */
static void ds3di_widen_row_scalar(const uint16_t *pixels, size_t count, uint32_t *out)
{
    for (size_t x = 0; x < count; x++)
        out[x] = 2 * ds3di_spread(pixels[x]) | (pixels[x] & 0x8000 ? DS3DI_ALPHA : 0);
}

/* The vector forms of these two write up to fifteen words more. */
static void ds3di_fill_words_scalar(uint32_t word, size_t count, uint32_t *out)
{
    for (size_t x = 0; x < count; x++)
        out[x] = word;
}

/* Each word `scale` times. */
static void ds3di_repeat_words_scalar(const uint32_t *words, size_t count, size_t scale, uint32_t *out)
{
    for (size_t x = 0; x < count; x++)
        ds3di_fill_words_scalar(words[x], scale, out + x * scale);
}

/* `attributes` are as a sprite's, for any layer. */
static void ds3di_tag_row_scalar(const ds3di_tag_rule *rule, const uint8_t *attributes, const uint8_t *window,
                                 size_t count, uint32_t *tags)
{
    for (size_t x = 0; x < count; x++) {
        const uint32_t priority = attributes[x] & 3U, weight = (uint32_t)ds3di_min(attributes[x] / DS3D_OBJ_ALPHA, 16);
        uint32_t tag = rule->always | (3 - priority) << DS3DI_PRIORITY_SHIFT;

        if (weight)
            tag |= DS3DI_TAG_OWN_WEIGHT | (2 * weight - 1) << DS3DI_WEIGHT_SHIFT;
        if (window[x] & DS3DI_WINDOW_EFFECTS)
            tag |= rule->with_effects | (weight || attributes[x] & DS3D_OBJ_SEMITRANSPARENT ? DS3DI_TAG_BLENDS : 0);
        tags[x] = (window[x] & rule->window_bit) == rule->window_bit ? tag : 0;
    }
}

/* Priority (2). */
DS3DI_INLINE void ds3di_stack_pixel(const ds3di_tagged_row *row, size_t x, uint32_t *top, uint32_t *under)
{
    const uint32_t alpha = ds3di_alpha(row->pixels[x] & DS3DI_ALPHA);
    const uint32_t entry =
        (row->pixels[x] & DS3DI_RGB) | row->tags[x] | (alpha << DS3DI_WEIGHT_SHIFT & row->alpha_weight);

    if (alpha == 0)
        return;
    if (entry > *top) {
        *under = *top;
        *top = entry;
    } else if (entry > *under) {
        *under = entry;
    }
}

static void ds3di_stack_row_scalar(const ds3di_tagged_row *row, size_t count, uint32_t *top, uint32_t *under)
{
    for (size_t x = 0; x < count; x++)
        ds3di_stack_pixel(row, x, &top[x], &under[x]);
}

DS3DI_INLINE uint32_t ds3di_weigh_colors(uint32_t a, uint32_t b, const ds3di_weights *weights)
{
    uint32_t color = 0;

    for (int channel = 0; channel < 3; channel++) {
        const uint32_t sum = ds3di_channel(a, channel) * weights->first + ds3di_channel(b, channel) * weights->second;
        color |= (uint32_t)ds3di_min((int32_t)((sum + weights->bias) / 32), 63) << 8 * channel;
    }
    return color;
}

/* Colour effects (3). */
DS3DI_INLINE uint32_t ds3di_apply_effect(const ds3di_effects *effects, uint32_t top, uint32_t under)
{
    const bool blends = top & DS3DI_TAG_BLENDS && under & DS3DI_TAG_SECOND;

    if (blends && top & DS3DI_TAG_OWN_WEIGHT) {
        const uint32_t weight = ((top & DS3DI_TAG_WEIGHT) >> DS3DI_WEIGHT_SHIFT) + 1;
        const ds3di_weights own = {weight, 32 - weight, effects->blend.bias};
        return ds3di_weigh_colors(top & DS3DI_RGB, under & effects->kept, &own);
    }
    if (blends)
        return ds3di_weigh_colors(top & effects->kept, under & effects->kept, &effects->blend);
    if (top & DS3DI_TAG_FADES)
        return ds3di_weigh_colors(top & effects->kept, effects->fade.color, &effects->fade.weights);
    return top;
}

/* The stack's `under` is read only if the line has any effects. */
static void ds3di_mix_row_scalar(const ds3di_layer_stack *stack, const ds3di_effects *effects, size_t count,
                                 uint32_t *out)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t top = stack->top[x], under = effects->any ? stack->under[x] : 0;

        for (size_t k = 0; k < stack->fine_count; k++)
            ds3di_stack_pixel(&stack->fine[k], x, &top, &under);
        out[x] = (ds3di_apply_effect(effects, top, under) & effects->kept) | DS3DI_ALPHA;
    }
}

/* A capture's two sources (5). The lowest bit of each channel is lost afterwards. */
static void ds3di_blend_sources_scalar(const uint32_t *a, const uint32_t *b, const ds3di_weights *weights, size_t count,
                                       uint32_t *out)
{
    for (size_t x = 0; x < count; x++) {
        const ds3di_weights shown = {a[x] & DS3DI_ALPHA ? weights->first : 0, b[x] & DS3DI_ALPHA ? weights->second : 0,
                                     weights->bias};
        out[x] = ds3di_weigh_colors(a[x] & DS3DI_FIVE_BITS, b[x] & DS3DI_FIVE_BITS, &shown) |
                 (shown.first || shown.second ? DS3DI_ALPHA : 0);
    }
}

/* Master brightness (4), and the host's format. Five bits become six by repeating the highest, so that white is white.
 */
static void ds3di_show_row_scalar(const ds3di_display *display, const uint32_t *row, size_t count, uint8_t *out)
{
    for (size_t x = 0; x < count; x++) {
        uint32_t color = row[x] & display->kept;

        if (display->master.weights.second)
            color = ds3di_weigh_colors(color, display->master.color, &display->master.weights) & display->kept;
        color |= (color >> 5 & DS3DI_RGB & ~display->kept) | DS3DI_ALPHA;

        const uint32_t red = ds3di_channel(color, 0), green = ds3di_channel(color, 1), blue = ds3di_channel(color, 2);
        if (display->format == DS3D_FORMAT_RGB565) {
            const uint16_t halfword = (uint16_t)(red / 2 << 11 | green << 5 | blue / 2);
            memcpy(out + 2 * x, &halfword, sizeof halfword);
        } else if (display->format == DS3D_FORMAT_XRGB8888) {
            const uint32_t turned = red << 16 | green << 8 | blue;
            const uint32_t word = 0xFF000000 | turned << 2 | (turned >> 4 & 0x030303);
            memcpy(out + 4 * x, &word, sizeof word);
        } else {
            ds3di_convert_pixels_scalar(&color, 1, display->format, out + x * ds3di_format_bytes(display->format));
        }
    }
}

#endif
