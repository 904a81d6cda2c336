/* From coordinates to texels in an enlarged picture, where that takes more than one look-up in the cache: with
 * filtering, from a texture pack, or from a texture that is not cached. A lane is a pixel. segment_shading.inc.h calls
 * these. The plain form is ../scalar/images.h. */
#ifndef DS3DI_VECTOR_IMAGES_INC_H
#define DS3DI_VECTOR_IMAGES_INC_H

#include "../enlarged/images.h"
#include "fractions.inc.h"
#include "sampling.inc.h"

/* ---- Blending ---- */

/* The pairs (red, blue) and (green, alpha), with eight fraction bits. */
typedef struct {
    VEC rb, ga;
} ds3di_simd(fine_texel);

DS3DI_INLINE ds3di_simd(fine_texel) ds3di_simd(refine)(VEC texel)
{
    const ds3di_simd(fine_texel) fine = {V(slli_epi16)(texel, 8), VAND(texel, VSPLAT(0xFF00FF00))};
    return fine;
}

/* `weight` is b's, of 2^15 and in both halves. Unless the constant `cut` is set, neither may be wholly transparent. */
DS3DI_INLINE ds3di_simd(fine_texel)
    ds3di_simd(blend_texels)(ds3di_simd(fine_texel) a, ds3di_simd(fine_texel) b, VEC weight, bool cut)
{
    if (cut) {
        const VEC no_a = V(cmpgt_epi32)(VSPLAT(0x10000), a.ga), no_b = V(cmpgt_epi32)(VSPLAT(0x10000), b.ga);
        a.rb = VSELECT(no_a, b.rb, a.rb);
        a.ga = VSELECT(no_a, ds3di_simd(low_half)(b.ga), a.ga);
        b.rb = VSELECT(no_b, a.rb, b.rb);
        b.ga = VSELECT(no_b, ds3di_simd(low_half)(a.ga), b.ga);
    }
    a.rb = V(add_epi16)(a.rb, V(mulhrs_epi16)(V(sub_epi16)(b.rb, a.rb), weight));
    a.ga = V(add_epi16)(a.ga, V(mulhrs_epi16)(V(sub_epi16)(b.ga, a.ga), weight));
    return a;
}

/* The four texels go down and then across. `weights` is the pair (across, down), of 2^15. */
DS3DI_INLINE ds3di_simd(fine_texel) ds3di_simd(blend_four)(const VEC *texels, VEC weights)
{
    const VEC down = VAND(VHIGH_TWICE(weights), VSPLAT(0x7F007F00));
    return ds3di_simd(blend_texels)(
        ds3di_simd(blend_texels)(ds3di_simd(refine)(texels[0]), ds3di_simd(refine)(texels[1]), down, true),
        ds3di_simd(blend_texels)(ds3di_simd(refine)(texels[2]), ds3di_simd(refine)(texels[3]), down, true),
        VTWICE(weights), true);
}

DS3DI_INLINE VEC ds3di_simd(round_texel)(ds3di_simd(fine_texel) fine)
{
    const VEC half = VSPLAT(0x00800080);
    return VOR(V(srli_epi16)(V(add_epi16)(fine.rb, half), 8), VAND(V(add_epi16)(fine.ga, half), VSPLAT(0xFF00FF00)));
}

/* Makes alpha 0 or 31 by its top bit, except where the mask `graded` is set. */
DS3DI_INLINE VEC ds3di_simd(cut_out)(VEC texel, VEC graded)
{
    return VMIX_BITS(VANDNOT(graded, VSPLAT(DS3DI_ALPHA)), VHAS(texel, 16 << 24), texel);
}

/* ---- From the texel pairs ---- */

/* A texel that is wholly transparent takes the other's colour, as blending would have it. */
DS3DI_INLINE VEC ds3di_simd(paired_texel)(VEC texel, VEC other)
{
    return ds3di_simd(doubled)(VSELECT(V(cmpgt_epi32)(VSPLAT(1 << 24), texel), VAND(other, VSPLAT(DS3DI_RGB)), texel));
}

/* Makes the texel pairs of an image that has just been decoded. */
static void ds3di_simd(pair_texels)(const ds3d_renderer *renderer, uint32_t param, uint32_t first_texel)
{
    const size_t width = ds3di_tex_size(param, 0), height = ds3di_tex_size(param, 1);
    const uint32_t *texels = renderer->decoded + first_texel;
    uint32_t *pairs = renderer->enlarged->texel_pairs + 2 * (size_t)ds3di_first_pair(first_texel);

    for (size_t row = 0; row < height; row++, pairs += 2 * (width + 1)) {
        for (size_t column = 0; column < width; column += LANES) {
            const VEC above = VLOAD(texels + row * width + column),
                      below = VLOAD(texels + ((row + 1) & (height - 1)) * width + column);
            const VEC upper = ds3di_simd(paired_texel)(above, below), lower = ds3di_simd(paired_texel)(below, above);
            const VEC rb = VOR(VAND(upper, VSPLAT(0x00FF00FF)), V(slli_epi16)(lower, 8)),
                      ga = VOR(V(srli_epi16)(upper, 8), VAND(lower, VSPLAT(0xFF00FF00)));
            const VEC twos[2] = {V(unpacklo_epi32)(rb, ga), V(unpackhi_epi32)(rb, ga)}; /* two pairs in each QUAD */
            DS3DI_UNROLL
            for (size_t k = 0; k < LANES; k += 2)
                if (k < 8 || k < width)
                    memcpy(pairs + 2 * (column + k), (const char *)&twos[k / 2 % 2] + 16 * (k / 4), 16);
        }
        memcpy(pairs + 2 * width, pairs, 8);
    }
}

/* Where shading leaves a filtered pixel's weights, from its place in the first region of ds3di_shaded. The second is
 * free, since every textured pixel is tinted then. Bit 0 says that the texture has graded alpha. */
enum { ds3di_simd(weights) = DS3DI_UNTINTED };

/* As fetch_texels, for a first region that holds byte offsets into the texel pairs. */
DS3DI_NOINLINE void ds3di_simd(fetch_filtered)(const uint32_t *pairs, uint32_t *shaded, size_t end)
{
    VSTORE(shaded + end, VZERO);
    for (uint32_t *at = shaded; at < shaded + end; at += LANES) {
        const VEC flagged = VALIGNED(at + ds3di_simd(weights)), across = VTWICE(VAND(flagged, VSPLAT(0x7F80)));
        const VEC down = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(VHIGH_TWICE(flagged), 8), VSPLAT(0x00FF00FF)),
                                      VSPLAT(0x00800080)); /* bytes: 128 - w, w */
        VEC words[4];

        VLOAD_RECORDS(words, pairs, at);
        const ds3di_simd(fine_texel) left = {V(maddubs_epi16)(down, words[0]), V(maddubs_epi16)(down, words[1])};
        const ds3di_simd(fine_texel) right = {V(maddubs_epi16)(down, words[2]), V(maddubs_epi16)(down, words[3])};
        if (!VANY(V(cmpgt_epi32)(VSPLAT(31 << 24), V(min_epi32)(left.ga, right.ga))))
            VSTORE(at, ds3di_simd(round_texel)(ds3di_simd(blend_texels)(left, right, across, false)));
        else
            VSTORE(at, ds3di_simd(cut_out)(ds3di_simd(round_texel)(ds3di_simd(blend_texels)(left, right, across, true)),
                                           VHAS(flagged, 1)));
    }
    for (uint32_t *at = shaded; at < shaded + end;
         at += LANES) { /* apart, because one loop would be too long a chain */
        const ds3di_simd(tint) tint = {VALIGNED(at + DS3DI_TINT_RB), VALIGNED(at + DS3DI_TINT_GA)};
        VSTORE(at, ds3di_simd(modulate)(VALIGNED(at), tint));
    }
}

/* ---- From any image ---- */

typedef struct {
    VEC pixels[2], place; /* the weight is the low byte of the place */
} ds3di_simd(taps);

DS3DI_INLINE ds3di_simd(taps) ds3di_simd(find_taps)(const ds3di_image_axis *axis, VEC coordinate)
{
    const VEC half = V(srai_epi32)(
        ds3di_simd(clamp)(V(sub_epi32)(coordinate, VSPLAT(axis->early)), VSPLAT(axis->lowest), VSPLAT(axis->highest)),
        1);
    const VEC size = VSPLAT(axis->size), last = VSPLAT(axis->size - 1);
    ds3di_simd(taps) taps;

    taps.place = ds3di_simd(clamp)(V(sub_epi32)(ds3di_simd(times)(half, VSPLAT(axis->factor)), VSPLAT(axis->late)),
                                   VSPLAT(axis->least), VSPLAT(axis->greatest));
    if (!axis->wraps) {
        const VEC pixel = V(srai_epi32)(taps.place, 8);
        taps.pixels[0] = pixel;
        taps.pixels[1] = VAND(V(cmpgt_epi32)(last, pixel), V(add_epi32)(pixel, VSPLAT(1)));
        return taps;
    }

    const VEC repeat = ds3di_simd(times)(half, VSPLAT(1 << (31 - axis->period_bits)));
    DS3DI_UNROLL
    for (int k = 0; k < 2; k++) {
        const VEC pixel =
            V(sub_epi32)(V(add_epi32)(V(srai_epi32)(taps.place, 8), VSPLAT(k)), V(mullo_epi32)(repeat, size));
        const VEC before = V(srai_epi32)(pixel, 31), after = V(cmpgt_epi32)(pixel, last);
        const VEC within =
            ds3di_simd(clamp)(V(sub_epi32)(V(add_epi32)(pixel, VAND(before, size)), VAND(after, size)), VZERO, last);
        taps.pixels[k] = axis->mirrors
                             ? VSELECT(VHAS(VXOR(repeat, VOR(before, after)), 1), V(sub_epi32)(last, within), within)
                             : within;
    }
    return taps;
}

/* Replaces the numbers of an image's pixels by those pixels, as texels. */
static void ds3di_simd(fetch_image_pixels)(const ds3d_renderer *renderer, const ds3di_material *material,
                                           const ds3di_image *image, uint32_t *numbers, size_t count)
{
    if (!image->rgba) {
        for (size_t k = 0; k < count; k += LANES)
            VSTORE(numbers + k, V(add_epi32)(VLOAD(numbers + k), VFIELD(material->words, DS3DI_IMAGE_FIRST_TEXEL)));
        ds3di_simd(fetch_any_texels)(renderer, material, numbers, count);
        return;
    }

    const uint8_t *pixels = image->rgba;
    const bool graded = ds3di_graded_alpha(material->texture);
    for (size_t k = 0; k < count; k += LANES) {
        const VEC rgba = VGATHER(pixels, numbers + k, 4);
        const VEC alpha = graded ? V(srli_epi32)(rgba, 3) : V(srai_epi32)(rgba, 31);
        VSTORE(numbers + k, VOR(VAND(V(srli_epi32)(rgba, 2), VSPLAT(DS3DI_RGB)), VAND(alpha, VSPLAT(DS3DI_ALPHA))));
    }
}

/* A segment's coordinates, or its texels as two pairs. */
typedef uint32_t ds3di_simd(two_rows)[2][DS3DI_LONGEST_SEGMENT];

static void ds3di_simd(sample_image)(const ds3d_renderer *renderer, const ds3di_material *material,
                                     const ds3di_image *image, ds3di_simd(two_rows) st, uint32_t *texels, size_t count)
{
    const ds3di_image_axis *across = &image->axes[0], *down = &image->axes[1];

    for (size_t k = 0; k < count; k += LANES)
        VSTORE(texels + k, V(add_epi32)(V(mullo_epi32)(ds3di_simd(find_taps)(down, VLOAD(st[1] + k)).pixels[0],
                                                       VSPLAT(across->size)),
                                        ds3di_simd(find_taps)(across, VLOAD(st[0] + k)).pixels[0]));
    ds3di_simd(fetch_image_pixels)(renderer, material, image, texels, count);
}

static void ds3di_simd(filter_image)(const ds3d_renderer *renderer, const ds3di_material *material,
                                     const ds3di_image *image, ds3di_simd(two_rows) st, ds3di_simd(two_rows) fine,
                                     size_t count)
{
    const ds3di_image_axis *across = &image->axes[0], *down = &image->axes[1];
    uint32_t corners[4 * DS3DI_LONGEST_SEGMENT]; /* four vectors for each vector of pixels */
    size_t k = 0;

    for (; k < count; k += LANES) {
        const ds3di_simd(taps) columns = ds3di_simd(find_taps)(across, VLOAD(st[0] + k));
        const ds3di_simd(taps) rows = ds3di_simd(find_taps)(down, VLOAD(st[1] + k));
        DS3DI_UNROLL
        for (size_t c = 0; c < 4; c++)
            VSTORE(corners + 4 * k + c * LANES,
                   V(add_epi32)(V(mullo_epi32)(rows.pixels[c % 2], VSPLAT(across->size)), columns.pixels[c / 2]));
        VSTORE(fine[0] + k, V(srli_epi16)(V(slli_epi16)(VPAIR(columns.place, rows.place), 8), 1));
    }
    ds3di_simd(fetch_image_pixels)(renderer, material, image, corners, 4 * k);
    for (k = 0; k < count; k += LANES) {
        const uint32_t *four = corners + 4 * k;
        const VEC texels[4] = {VLOAD(four), VLOAD(four + LANES), VLOAD(four + 2 * LANES), VLOAD(four + 3 * LANES)};
        const ds3di_simd(fine_texel) blended = ds3di_simd(blend_four)(texels, VLOAD(fine[0] + k));
        VSTORE(fine[0] + k, blended.rb);
        VSTORE(fine[1] + k, blended.ga);
    }
}

DS3DI_INLINE ds3di_simd(fine_texel) ds3di_simd(load_fine_texel)(ds3di_simd(two_rows) fine, size_t k)
{
    const ds3di_simd(fine_texel) texel = {VLOAD(fine[0] + k), VLOAD(fine[1] + k)};
    return texel;
}

DS3DI_NOINLINE void ds3di_simd(filter_images)(const ds3d_renderer *renderer, const ds3di_material *material,
                                              const ds3di_images *images, ds3di_simd(two_rows) st, uint32_t *texels,
                                              size_t count)
{
    ds3di_simd(two_rows) levels[2];

    for (int level = 0; level <= (images->share != 0); level++)
        ds3di_simd(filter_image)(renderer, material, &images->levels[level], st, levels[level], count);
    for (size_t k = 0; k < count; k += LANES) {
        ds3di_simd(fine_texel) fine = ds3di_simd(load_fine_texel)(levels[0], k);
        if (images->share)
            fine = ds3di_simd(blend_texels)(fine, ds3di_simd(load_fine_texel)(levels[1], k),
                                            VSPLAT(images->share * 0x800080), true);
        VSTORE(texels + k,
               ds3di_simd(cut_out)(ds3di_simd(round_texel)(fine), VSPLAT(-(int)ds3di_graded_alpha(material->texture))));
    }
}

/* As ds3di_fade_texel. Alpha has a gain of 64 and no bias. */
static void ds3di_simd(fade_texels)(const ds3di_replacement *replacement, uint32_t *texels, size_t count)
{
    const int16_t *gain = replacement->gain, *bias = replacement->bias;
    const VEC gains[2] = {VSPLAT(ds3di_halves((uint16_t)gain[0], (uint16_t)gain[2])),
                          VSPLAT(ds3di_halves((uint16_t)gain[1], 64))};
    const VEC biases[2] = {VSPLAT(ds3di_halves((uint16_t)bias[0], (uint16_t)bias[2])), VSPLAT((uint16_t)bias[1])};

    for (size_t k = 0; k < count; k += LANES) {
        VEC pairs[2] = {VAND(VLOAD(texels + k), VSPLAT(0x00FF00FF)), V(srli_epi16)(VLOAD(texels + k), 8)};
        DS3DI_UNROLL
        for (int p = 0; p < 2; p++)
            pairs[p] = V(min_epi16)(
                V(max_epi16)(V(srai_epi16)(V(add_epi16)(V(mullo_epi16)(pairs[p], gains[p]), biases[p]), 6), VZERO),
                VSPLAT(0x003F003F));
        VSTORE(texels + k, VOR(pairs[0], V(slli_epi16)(pairs[1], 8)));
    }
}

#endif
