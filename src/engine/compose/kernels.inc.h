/* The functions of scalar.h in vector code, where a lane is a pixel. kernels.h compiles this for each back end.
 *
 * A row has at least 128 pixels, and may end anywhere. Its last vector then goes over some pixels for the second time,
 * so no function here may write to a row that it reads, unless the count is a multiple of sixteen. */
#include "../render/vector/kernels.h"
#include "pixels.h"

/* Where a step of `size` pixels starts. */
DS3DI_INLINE size_t ds3di_simd(within_row)(size_t x, size_t size, size_t count)
{
    return x + size <= count ? x : count - size;
}

static void ds3di_simd(widen_row)(const uint16_t *pixels, size_t count, uint32_t *out)
{
    for (size_t next = 0; next < count; next += LANES) {
        const size_t x = ds3di_simd(within_row)(next, LANES, count);
        const VEC pixel = VHALFWORDS(pixels + x);
        const VEC red = VAND(V(slli_epi32)(pixel, 1), VSPLAT(0x3E)),
                  green = VAND(V(slli_epi32)(pixel, 4), VSPLAT(0x3E00));
        const VEC blue = VAND(V(slli_epi32)(pixel, 7), VSPLAT(0x3E0000));
        const VEC alpha = VAND(V(srai_epi32)(V(slli_epi32)(pixel, 16), 7), VSPLAT(DS3DI_ALPHA));
        VSTORE(out + x, VOR(VOR(red, green), VOR(blue, alpha)));
    }
}

static void ds3di_simd(fill_words)(uint32_t word, size_t count, uint32_t *out)
{
    for (size_t x = 0; x < count; x += LANES)
        VSTORE(out + x, VSPLAT(word));
}

static void ds3di_simd(repeat_words)(const uint32_t *words, size_t count, size_t scale, uint32_t *out)
{
    if (scale == 1) {
        memcpy(out, words, count * sizeof *words);
        return;
    }
    for (size_t x = 0; x < count; x++, out += scale) {
        const QUAD word = Q(set1_epi32)(ds3di_s32(words[x]));
        QSTORE(out, word);
        if (scale > 4)
            QSTORE(out + 4, word);
    }
}

static void ds3di_simd(tag_row)(const ds3di_tag_rule *rule, const uint8_t *attributes, const uint8_t *window,
                                size_t count, uint32_t *tags)
{
    const VEC always = VSPLAT(rule->always), with_effects = VSPLAT(rule->with_effects);
    const uint32_t window_bit = rule->window_bit;
    const VEC in_every_window = VSPLAT(window_bit ? 0 : UINT32_MAX); /* VHAS needs just one bit */

    for (size_t x = 0; x < count; x += LANES) {
        const VEC bits = VBYTES(attributes + x), allowed = VBYTES(window + x);
        const VEC weight = V(min_epi32)(V(srli_epi32)(bits, 3), VSPLAT(16));
        const VEC own = V(sub_epi32)(V(slli_epi32)(weight, DS3DI_WEIGHT_SHIFT + 1),
                                     VSPLAT((1U << DS3DI_WEIGHT_SHIFT) - DS3DI_TAG_OWN_WEIGHT));
        const VEC blends = VAND(V(cmpgt_epi32)(bits, VSPLAT(3)), VSPLAT(DS3DI_TAG_BLENDS));

        VEC tag = VOR(always, V(slli_epi32)(VXOR(bits, VSPLAT(3)), DS3DI_PRIORITY_SHIFT));
        tag = VOR(tag, VAND(V(cmpgt_epi32)(weight, VZERO), own));
        tag = VOR(tag, VAND(VHAS(allowed, DS3DI_WINDOW_EFFECTS), VOR(with_effects, blends)));
        VSTORE(tags + x, VAND(VOR(VHAS(allowed, window_bit), in_every_window), tag));
    }
}

DS3DI_INLINE VEC ds3di_simd(is_transparent)(VEC pixels)
{
    return V(cmpeq_epi32)(VAND(pixels, VSPLAT(DS3DI_ALPHA)), VZERO);
}

DS3DI_INLINE void ds3di_simd(stack_pixels)(const ds3di_tagged_row *row, size_t x, VEC *top, VEC *under)
{
    const VEC pixels = VLOAD(row->pixels + x);
    const VEC weight = VAND(V(srli_epi32)(pixels, 24 - DS3DI_WEIGHT_SHIFT), VSPLAT(row->alpha_weight));
    const VEC entry = VANDNOT(ds3di_simd(is_transparent)(pixels),
                              VOR(VOR(VAND(pixels, VSPLAT(DS3DI_RGB)), weight), VLOAD(row->tags + x)));

    *under = V(max_epu32)(*under, V(min_epu32)(*top, entry));
    *top = V(max_epu32)(*top, entry);
}

static void ds3di_simd(stack_row)(const ds3di_tagged_row *given, size_t count, uint32_t *tops, uint32_t *unders)
{
    const ds3di_tagged_row row = *given;

    for (size_t x = 0; x < count; x += LANES) {
        VEC top = VLOAD(tops + x), under = VLOAD(unders + x);
        ds3di_simd(stack_pixels)(&row, x, &top, &under);
        VSTORE(tops + x, top);
        VSTORE(unders + x, under);
    }
}

/* A number in both halves of every lane. */
DS3DI_INLINE VEC ds3di_simd(both_halves)(uint32_t number) { return VSPLAT(ds3di_halves(number, number)); }

/* ds3di_weigh_colors, with each weight and the bias in both halves. Red and blue go together, and then green. */
DS3DI_INLINE VEC ds3di_simd(weigh_colors)(VEC a, VEC b, VEC first, VEC second, VEC bias)
{
    const VEC most = VSPLAT(0x003F003F);
    const VEC evens = V(add_epi16)(V(mullo_epi16)(VAND(a, most), first), V(mullo_epi16)(VAND(b, most), second));
    const VEC odds =
        V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(a, 8), first), V(mullo_epi16)(V(srli_epi16)(b, 8), second));

    return VOR(V(min_epi16)(V(srli_epi16)(V(add_epi16)(evens, bias), 5), most),
               V(slli_epi16)(V(min_epi16)(V(srli_epi16)(V(add_epi16)(odds, bias), 5), VSPLAT(0x3F)), 8));
}

/* A pixel with no effect weighs 32 against 0. */
DS3DI_INLINE VEC ds3di_simd(apply_effect)(const ds3di_effects *effects, VEC top, VEC under)
{
    const VEC blends = VAND(VHAS(top, DS3DI_TAG_BLENDS), VHAS(under, DS3DI_TAG_SECOND));
    const VEC fades = VANDNOT(blends, VHAS(top, DS3DI_TAG_FADES)), changes = VOR(blends, fades);
    if (!VANY(changes))
        return top;

    const VEC own = VAND(blends, VHAS(top, DS3DI_TAG_OWN_WEIGHT)), whole = ds3di_simd(both_halves)(32);
    const VEC weight = VTWICE(V(add_epi32)(VAND(V(srli_epi32)(top, DS3DI_WEIGHT_SHIFT), VSPLAT(31)), VSPLAT(1)));
    const ds3di_weights *blend = &effects->blend, *fade = &effects->fade.weights;

    VEC first = VSELECT(fades, ds3di_simd(both_halves)(fade->first), ds3di_simd(both_halves)(blend->first));
    VEC second = VSELECT(fades, ds3di_simd(both_halves)(fade->second), ds3di_simd(both_halves)(blend->second));
    first = VSELECT(own, weight, VSELECT(changes, first, whole));
    second = VSELECT(own, V(sub_epi16)(whole, weight), VAND(changes, second));
    return ds3di_simd(weigh_colors)(
        VAND(top, VOR(VSPLAT(effects->kept), VAND(own, VSPLAT(DS3DI_RGB)))),
        VSELECT(fades, VSPLAT(effects->fade.color), VAND(under, VSPLAT(effects->kept))), first, second,
        VSELECT(fades, ds3di_simd(both_halves)(fade->bias), ds3di_simd(both_halves)(blend->bias)));
}

DS3DI_INLINE void ds3di_simd(mix_pixels)(const ds3di_layer_stack *stack, const ds3di_effects *effects, size_t count,
                                         uint32_t *out, size_t fine_count, bool has_effects)
{
    for (size_t next = 0; next < count; next += LANES) {
        const size_t x = ds3di_simd(within_row)(next, LANES, count);
        VEC top = VLOAD(stack->top + x), under = has_effects ? VLOAD(stack->under + x) : VZERO;

        for (size_t k = 0; k < fine_count; k++)
            ds3di_simd(stack_pixels)(&stack->fine[k], x, &top, &under);
        if (has_effects)
            top = ds3di_simd(apply_effect)(effects, top, under);
        VSTORE(out + x, VOR(VAND(top, VSPLAT(effects->kept)), VSPLAT(DS3DI_ALPHA)));
    }
}

/* The copies tell the compiler that the loops' stores change neither. */
static void ds3di_simd(mix_row)(const ds3di_layer_stack *given_stack, const ds3di_effects *given_effects, size_t count,
                                uint32_t *out)
{
    const ds3di_layer_stack stack = *given_stack;
    const ds3di_effects effects = *given_effects;

    if (stack.fine_count != 1)
        ds3di_simd(mix_pixels)(&stack, &effects, count, out, stack.fine_count, effects.any);
    else if (effects.any)
        ds3di_simd(mix_pixels)(&stack, &effects, count, out, 1, true);
    else
        ds3di_simd(mix_pixels)(&stack, &effects, count, out, 1, false);
}

static void ds3di_simd(blend_sources)(const uint32_t *a, const uint32_t *b, const ds3di_weights *weights, size_t count,
                                      uint32_t *out)
{
    const VEC eva = ds3di_simd(both_halves)(weights->first), evb = ds3di_simd(both_halves)(weights->second);
    const VEC bias = ds3di_simd(both_halves)(weights->bias), five_bits = VSPLAT(DS3DI_FIVE_BITS);

    for (size_t next = 0; next < count; next += LANES) {
        const size_t x = ds3di_simd(within_row)(next, LANES, count);
        const VEC one = VLOAD(a + x), other = VLOAD(b + x);
        const VEC first = VANDNOT(ds3di_simd(is_transparent)(one), eva);
        const VEC second = VANDNOT(ds3di_simd(is_transparent)(other), evb);
        const VEC alpha = VANDNOT(V(cmpeq_epi32)(VOR(first, second), VZERO), VSPLAT(DS3DI_ALPHA));
        VSTORE(out + x,
               VOR(ds3di_simd(weigh_colors)(VAND(one, five_bits), VAND(other, five_bits), first, second, bias), alpha));
    }
}

DS3DI_INLINE VEC ds3di_simd(shown_pixels)(const ds3di_display *display, const uint32_t *row, unsigned format)
{
    static const uint8_t blue_first[16] = {2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15};
    const ds3di_weights *weights = &display->master.weights;
    VEC color = VAND(VLOAD(row), VSPLAT(display->kept));

    if (weights->second)
        color = VAND(
            ds3di_simd(weigh_colors)(color, VSPLAT(display->master.color), ds3di_simd(both_halves)(weights->first),
                                     ds3di_simd(both_halves)(weights->second), ds3di_simd(both_halves)(weights->bias)),
            VSPLAT(display->kept));
    color = VOR(color, VAND(V(srli_epi32)(color, 5), VSPLAT(DS3DI_RGB & ~display->kept)));
    if (format == DS3D_FORMAT_RGB565)
        return VOR(VOR(VAND(V(slli_epi32)(color, 10), VSPLAT(0xF800)), VAND(V(srli_epi32)(color, 3), VSPLAT(0x7E0))),
                   V(srli_epi32)(color, 17));

    color = VOR(color, VSPLAT(DS3DI_ALPHA));
    if (format == DS3D_FORMAT_XRGB8888)
        return V(shuffle_epi8)(ds3di_simd(to_rgba8888)(color), VTABLE(blue_first));
    return format == DS3D_FORMAT_RGBA8888 ? ds3di_simd(to_rgba8888)(color)
           : format == DS3D_FORMAT_RGB555 ? ds3di_simd(to_rgb555)(color)
                                          : color;
}

static void ds3di_simd(show_row)(const ds3di_display *given, const uint32_t *row, size_t count, uint8_t *out)
{
    const ds3di_display display = *given;

    if (ds3di_screen_bytes(display.format) == 4) {
        for (size_t next = 0; next < count; next += LANES) {
            const size_t x = ds3di_simd(within_row)(next, LANES, count);
            VSTORE(out + 4 * x, ds3di_simd(shown_pixels)(&display, row + x, display.format));
        }
        return;
    }

    const unsigned format =
        display.format == DS3D_FORMAT_RGB565 ? (unsigned)DS3D_FORMAT_RGB565 : (unsigned)DS3D_FORMAT_RGB555;
    for (size_t next = 0; next < count; next += 2 * LANES) {
        const size_t x = ds3di_simd(within_row)(next, 2 * LANES, count);
        VSTORE(out + 2 * x, VNARROW(ds3di_simd(shown_pixels)(&display, row + x, format),
                                    ds3di_simd(shown_pixels)(&display, row + x + LANES, format)));
    }
}
