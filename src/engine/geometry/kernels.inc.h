/* The kernels of scalar.h as vector code, with the same arguments and the same results. They are 128 bits wide
 * on every back end. kernels.h compiles them, and this folder's other files call them through DS3DI_DISPATCH. */
#include "../simd/layer.h"
#include "scalar.h"

/* ---- Matrices: a lane for each column ---- */

/* A row's sums of 64-bit products. */
typedef struct {
    QUAD first, second;
} ds3di_simd(row);

DS3DI_INLINE ds3di_simd(row) ds3di_simd(row_times)(const int32_t *row, QUAD factor)
{
    const ds3di_simd(row) sum = {QOP(first_wide)(QLOAD(row), factor), QOP(second_wide)(QLOAD(row), factor)};
    return sum;
}

DS3DI_INLINE ds3di_simd(row) ds3di_simd(add_row)(ds3di_simd(row) sum, const int32_t *row, QUAD factor)
{
    const ds3di_simd(row) term = ds3di_simd(row_times)(row, factor);
    sum.first = Q(add_epi64)(sum.first, term.first);
    sum.second = Q(add_epi64)(sum.second, term.second);
    return sum;
}

/* The first three rows of a matrix, each times its factor. */
DS3DI_INLINE ds3di_simd(row) ds3di_simd(three_rows)(const int32_t *at, QUAD x, QUAD y, QUAD z)
{
    return ds3di_simd(add_row)(ds3di_simd(add_row)(ds3di_simd(row_times)(at, x), at + 4, y), at + 8, z);
}

/* (int32_t)(sum >> 12) for each column. */
DS3DI_INLINE QUAD ds3di_simd(narrow_row)(ds3di_simd(row) sum) { return QOP(wide_to_row)(sum.first, sum.second); }

/* The rows (a[0], a[1], a[2], 0) and (a[0], a[1], a[2], a[3]) times a matrix. */
DS3DI_INLINE QUAD ds3di_simd(product_of_3)(const int32_t *a, const int32_t *at)
{
    return ds3di_simd(narrow_row)(ds3di_simd(three_rows)(at, QOP(splat)(a + 0), QOP(splat)(a + 1), QOP(splat)(a + 2)));
}

DS3DI_INLINE QUAD ds3di_simd(product_of_4)(const int32_t *a, const int32_t *at)
{
    const ds3di_simd(row) sum = ds3di_simd(three_rows)(at, QOP(spread)(a, 0), QOP(spread)(a, 1), QOP(spread)(a, 2));
    return ds3di_simd(narrow_row)(ds3di_simd(add_row)(sum, at + 12, QOP(spread)(a, 3)));
}

/* out = operand x matrix. Since (sum + 4096 n) >> 12 = (sum >> 12) + n, the elements that the operand has from the
 * identity need no multiplication. */
static void ds3di_simd(multiply)(ds3di_matrix *out, const ds3di_matrix *matrix, uint32_t code, const int32_t *a)
{
    const int32_t *at = matrix->at;
    QUAD rows[4];
    if (code == DS3DI_MTX_MULT_4X4) {
        DS3DI_UNROLL
        for (size_t r = 0; r < 4; r++)
            rows[r] = ds3di_simd(product_of_4)(a + 4 * r, at);
    } else if (code == DS3DI_MTX_SCALE) {
        DS3DI_UNROLL
        for (size_t r = 0; r < 3; r++)
            rows[r] = ds3di_simd(narrow_row)(ds3di_simd(row_times)(at + 4 * r, QOP(splat)(a + r)));
        rows[3] = QLOAD(at + 12);
    } else {
        DS3DI_UNROLL
        for (size_t r = 0; r < 3; r++)
            rows[r] = code == DS3DI_MTX_TRANS ? QLOAD(at + 4 * r) : ds3di_simd(product_of_3)(a + 3 * r, at);
        rows[3] = QLOAD(at + 12);
        if (code != DS3DI_MTX_MULT_3X3)
            rows[3] = Q(add_epi32)(rows[3], ds3di_simd(product_of_3)(code == DS3DI_MTX_TRANS ? a : a + 9, at));
    }
    DS3DI_UNROLL
    for (size_t r = 0; r < 4; r++)
        QSTORE(out->at + 4 * r, rows[r]);
}

/* Also splits it. Adding 2^27 to an element that can be split leaves bits 28 and up clear. */
static bool ds3di_simd(form_clip)(ds3di_matrices *matrices)
{
    const QUAD zero = Q(setzero_si128)();
    QUAD rows[4], wholes[3], fractions[3], spread = zero;

    DS3DI_UNROLL
    for (size_t r = 0; r < 4; r++)
        rows[r] = ds3di_simd(product_of_4)(matrices->current[DS3DI_MTX_POSITION].at + 4 * r,
                                           matrices->current[DS3DI_MTX_PROJECTION].at);
    DS3DI_UNROLL
    for (size_t r = 0; r < 4; r++)
        QSTORE(matrices->clip.at + 4 * r, rows[r]);
    DS3DI_UNROLL
    for (size_t r = 0; r < 3; r++) {
        wholes[r] = Q(srai_epi32)(rows[r], 12);
        fractions[r] = Q(and_si128)(rows[r], Q(set1_epi32)(DS3DI_ONE - 1));
        spread = Q(or_si128)(spread, Q(add_epi32)(rows[r], Q(set1_epi32)(1 << 27)));
    }
    QSTORE(matrices->split.wholes[0], QOP(two_rows)(wholes[0], wholes[1]));
    QSTORE(matrices->split.wholes[1], QOP(two_rows)(wholes[2], zero));
    QSTORE(matrices->split.fractions[0], QOP(two_rows)(fractions[0], fractions[1]));
    QSTORE(matrices->split.fractions[1], QOP(two_rows)(fractions[2], zero));

    return QOP(all_equal)(Q(srli_epi32)(spread, 28), zero);
}

/* Since (4096 a + b) >> 12 = a + (b >> 12), only the fractions' products are shifted. Their sum is below 2^29. */
static inline void ds3di_simd(transform)(int32_t *clip, const ds3di_matrices *matrices, ds3di_position position)
{
    const ds3di_split_matrix *split = &matrices->split;
    const QUAD fraction =
        QOP(short_rows)(Q(setzero_si128)(), QLOAD(split->fractions[0]), QLOAD(split->fractions[1]), position);
    const QUAD whole =
        QOP(short_rows)(QLOAD(matrices->clip.at + 12), QLOAD(split->wholes[0]), QLOAD(split->wholes[1]), position);
    QSTORE(clip, Q(add_epi32)(whole, Q(srai_epi32)(fraction, 12)));
}

/* ---- Outcodes ---- */

/* x, y, z and w, with a lane for each vertex. */
DS3DI_INLINE void ds3di_simd(load_coordinates)(QUAD *clip, const ds3di_clip_vertex *const *vertices)
{
    DS3DI_UNROLL
    for (size_t i = 0; i < 4; i++)
        clip[i] = QLOAD(vertices[i]->clip);
    QOP(transpose)(clip);
}

/* Most polygons lie inside, which is quicker to show: as unsigned numbers, max(|x|, |y|, |z|, 1, w) can equal min(w,
 * DS3DI_MAX_W) only if both are w. */
static inline uint32_t ds3di_simd(classify)(const ds3di_clip_vertex *const *vertices)
{
    QUAD clip[4];
    ds3di_simd(load_coordinates)(clip, vertices);

    const QUAD x = clip[0], y = clip[1], z = clip[2], w = clip[3];
    const QUAD one = Q(set1_epi32)(1), most = Q(set1_epi32)(DS3DI_MAX_W);
    const QUAD reach = Q(max_epu32)(Q(max_epu32)(Q(abs_epi32)(x), Q(abs_epi32)(y)),
                                    Q(max_epu32)(Q(abs_epi32)(z), Q(max_epu32)(w, one)));
    if (DS3DI_LIKELY(QOP(all_equal)(reach, Q(min_epu32)(w, most))))
        return 0;

    const QUAD minus_w = Q(sub_epi32)(Q(setzero_si128)(), w);
    const uint32_t first = QOP(mask_bits)(Q(cmpgt_epi32)(z, w), Q(cmpgt_epi32)(minus_w, z), Q(cmpgt_epi32)(y, w),
                                          Q(cmpgt_epi32)(minus_w, y));
    const uint32_t second = QOP(mask_bits)(Q(cmpgt_epi32)(x, w), Q(cmpgt_epi32)(minus_w, x), Q(cmpgt_epi32)(w, most),
                                           Q(cmpgt_epi32)(one, w));
    return ds3di_halves(first, second);
}

/* ---- Lighting: weights with a lane for each channel, and normals with a lane for each vertex ---- */

/* (red, green, blue, 0) of an RGB555 colour. Each 16-bit product moves a channel to bits 11-15 and loses those above
 * it, so lane c is color >> 5 c & 31. */
DS3DI_INLINE QUAD ds3di_simd(channels)(uint32_t color)
{
    const QUAD raised = Q(mullo_epi16)(Q(set1_epi32)((int)color), Q(setr_epi32)(1 << 11, 1 << 6, 1 << 1, 0));
    return Q(srli_epi32)(raised, 11);
}

/* Works out the derived fields of ds3di_lighting, which are all of ds3di_add_light that does not depend on the
 * normal. */
DS3DI_NOINLINE void ds3di_simd(weigh_lights)(ds3di_lighting *lighting)
{
    const QUAD diffuse = ds3di_simd(channels)(lighting->diffuse), specular = ds3di_simd(channels)(lighting->specular);
    const QUAD ambient = ds3di_simd(channels)(lighting->ambient);
    QUAD base = Q(slli_epi32)(ds3di_simd(channels)(lighting->emission), 5);

    for (int light = 0; lighting->enabled >> light; light++) {
        const QUAD color = ds3di_simd(channels)(ds3di_bits(lighting->enabled, light, 1) * lighting->color[light]);
        QSTORE(lighting->diffuse_weight[light], Q(mullo_epi16)(color, diffuse));
        QSTORE(lighting->specular_weight[light], Q(mullo_epi16)(color, specular));
        base = Q(add_epi32)(base, Q(mullo_epi16)(color, ambient));
    }
    QSTORE(lighting->base, Q(slli_epi32)(base, 9));
    lighting->weights_stale = false;
}

/* Three components or channels. */
typedef struct {
    QUAD x, y, z;
} ds3di_simd(triple);

/* Each of three values in every lane. Reads four. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(spread_three)(const int32_t *values)
{
    const ds3di_simd(triple) spread = {QOP(spread)(values, 0), QOP(spread)(values, 1), QOP(spread)(values, 2)};
    return spread;
}

DS3DI_INLINE ds3di_simd(triple) ds3di_simd(add_triples)(ds3di_simd(triple) a, ds3di_simd(triple) b)
{
    const ds3di_simd(triple) sum = {Q(add_epi32)(a.x, b.x), Q(add_epi32)(a.y, b.y), Q(add_epi32)(a.z, b.z)};
    return sum;
}

/* One component of the normals, which is in bits 22-31 of each lane, times its row of the vector matrix. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(turn_component)(QUAD top_aligned, const int32_t *row)
{
    const ds3di_simd(triple) by = ds3di_simd(spread_three)(row);
    const QUAD given = Q(srai_epi32)(top_aligned, 22);
    const ds3di_simd(triple)
        product = {Q(mullo_epi32)(by.x, given), Q(mullo_epi32)(by.y, given), Q(mullo_epi32)(by.z, given)};
    return product;
}

/* ds3di_signed(value >> 12, 11), as a factor. */
DS3DI_INLINE QUAD ds3di_simd(s11)(QUAD value) { return QOP(short_factor)(Q(srai_epi32)(Q(slli_epi32)(value, 9), 21)); }

/* ds3di_lit_color's `normal`, for four parameters of NORMAL. Only bits 12 to 22 of the sums count, so 32-bit
 * products are enough. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(turn_normals)(QUAD words, const ds3di_matrix *vector)
{
    ds3di_simd(triple) sum = ds3di_simd(turn_component)(Q(slli_epi32)(words, 22), vector->at);
    sum = ds3di_simd(add_triples)(sum, ds3di_simd(turn_component)(Q(slli_epi32)(words, 12), vector->at + 4));
    sum = ds3di_simd(add_triples)(sum, ds3di_simd(turn_component)(Q(slli_epi32)(words, 2), vector->at + 8));
    sum.x = ds3di_simd(s11)(sum.x);
    sum.y = ds3di_simd(s11)(sum.y);
    sum.z = ds3di_simd(s11)(sum.z);
    return sum;
}

/* ds3di_gloss_level where the mask `lit` is set and 0 elsewhere, then through the shininess table. For the 11-bit
 * sum s, mulhi_epi16 gives (32 s)^2 >> 16, and four bits further that is s^2 >> 10. q has 10 bits and the specular
 * factor at most 20, so their product fits. A shift left and right by 18 is ds3di_signed(e, 14). */
DS3DI_INLINE QUAD ds3di_simd(gloss)(const ds3di_lighting *lighting, size_t light, QUAD incidence, QUAD normal_z,
                                    QUAD lit)
{
    const QUAD sum = Q(slli_epi16)(Q(add_epi16)(incidence, normal_z), 5); /* its 11 bits, times 32 */
    const QUAD q = Q(and_si128)(Q(srli_epi16)(Q(mulhi_epi16)(sum, sum), 4), Q(set1_epi32)(1023));
    const QUAD scaled = Q(srai_epi32)(Q(mullo_epi32)(q, QOP(splat)(&lighting->specular_factor[light])), 8);
    const QUAD e = Q(max_epi32)(Q(sub_epi32)(scaled, Q(set1_epi32)(512)), Q(setzero_si128)());
    const QUAD wrapped = Q(max_epi32)(Q(srai_epi32)(Q(slli_epi32)(e, 18), 18), Q(setzero_si128)());
    const QUAD gloss = Q(and_si128)(Q(min_epi32)(wrapped, Q(set1_epi32)(511)), lit);
    if (!lighting->uses_shininess)
        return gloss;

    const uint8_t *table = lighting->shininess;
    const QUAD index = Q(srli_epi32)(gloss, 2);
    const QUAD entries = Q(setr_epi32)(table[Q(extract_epi16)(index, 0)], table[Q(extract_epi16)(index, 2)],
                                       table[Q(extract_epi16)(index, 4)], table[Q(extract_epi16)(index, 6)]);
    return Q(add_epi32)(entries, entries);
}

/* weights[c] * level & kept_bits, for each channel. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(shares)(const int32_t *weights, QUAD level, int32_t kept_bits)
{
    const ds3di_simd(triple) by = ds3di_simd(spread_three)(weights);
    const QUAD mask = Q(set1_epi32)(kept_bits);
    const ds3di_simd(triple) shares = {Q(and_si128)(QOP(short_product)(by.x, level), mask),
                                       Q(and_si128)(QOP(short_product)(by.y, level), mask),
                                       Q(and_si128)(QOP(short_product)(by.z, level), mask)};
    return shares;
}

/* ds3di_add_light, less the ambient light, which is in `base`. `level` is incidence > 0 ? ds3di_signed(incidence,
 * 11) : 0. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(add_light)(ds3di_simd(triple) sums, const ds3di_lighting *lighting,
                                                      size_t light, ds3di_simd(triple) normal, bool shines)
{
    const ds3di_simd(triple) towards = ds3di_simd(spread_three)(lighting->direction[light]);
    const QUAD x = Q(srai_epi32)(QOP(short_product)(normal.x, towards.x), 9);
    const QUAD y = Q(srai_epi32)(QOP(short_product)(normal.y, towards.y), 9);
    const QUAD z = Q(srai_epi32)(QOP(short_product)(normal.z, towards.z), 9);
    const QUAD incidence = Q(add_epi32)(Q(add_epi32)(x, y), z), lit = Q(cmpgt_epi32)(incidence, Q(setzero_si128)());
    const QUAD level = Q(and_si128)(Q(srai_epi32)(Q(slli_epi32)(incidence, 21), 21), lit);

    sums = ds3di_simd(add_triples)(sums, ds3di_simd(shares)(lighting->diffuse_weight[light], level, 0xFFFFF));
    if (!shines)
        return sums;
    const QUAD gloss = ds3di_simd(gloss)(lighting, light, incidence, normal.z, lit);
    return ds3di_simd(add_triples)(sums, ds3di_simd(shares)(lighting->specular_weight[light], gloss, -1));
}

/* `shines` is a constant, which says whether the material has a specular colour. */
DS3DI_INLINE ds3di_simd(triple)
    ds3di_simd(add_lights)(const ds3di_lighting *lighting, ds3di_simd(triple) normal, bool shines)
{
    ds3di_simd(triple) sums = ds3di_simd(spread_three)(lighting->base);
    DS3DI_UNROLL
    for (size_t light = 0; light < 4; light++)
        if (lighting->enabled >> light & 1)
            sums = ds3di_simd(add_light)(sums, lighting, light, normal, shines);
    return sums;
}

DS3DI_INLINE QUAD ds3di_simd(lit_channel)(QUAD sum) { return Q(min_epi32)(Q(srli_epi32)(sum, 14), Q(set1_epi32)(31)); }

/* color = color & DS3DI_UNLIT ? lit : color. An unlit word is negative, so the maximum is then the lit colour. For
 * any other word it is max(color, 0). */
DS3DI_INLINE void ds3di_simd(set_lit_colors)(ds3di_clip_vertex *vertices, QUAD old, ds3di_simd(triple) sums)
{
    const QUAD green_blue =
        Q(or_si128)(ds3di_simd(lit_channel)(sums.y), Q(slli_epi32)(ds3di_simd(lit_channel)(sums.z), 5));
    const QUAD lit = Q(or_si128)(ds3di_simd(lit_channel)(sums.x), Q(slli_epi32)(green_blue, 5));
    const QUAD colors = Q(max_epi32)(old, Q(and_si128)(lit, Q(srai_epi32)(old, 31)));
    uint32_t each[4];
    QSTORE(each, colors);
    DS3DI_UNROLL
    for (size_t i = 0; i < 4; i++)
        vertices[i].color = each[i];
}

DS3DI_NOINLINE void ds3di_simd(light)(ds3di_clip_vertex *vertices, ds3di_lighting *lighting, const ds3di_matrix *vector)
{
    if (DS3DI_UNLIKELY(lighting->weights_stale))
        ds3di_simd(weigh_lights)(lighting);

    const QUAD words = Q(setr_epi32)(ds3di_s32(vertices[0].color), ds3di_s32(vertices[1].color),
                                     ds3di_s32(vertices[2].color), ds3di_s32(vertices[3].color));
    const ds3di_simd(triple) normal = ds3di_simd(turn_normals)(words, vector);
    ds3di_simd(set_lit_colors)(vertices, words,
                               lighting->specular ? ds3di_simd(add_lights)(lighting, normal, true)
                                                  : ds3di_simd(add_lights)(lighting, normal, false));
}

/* ---- Projection: a lane for each vertex ---- */

/* value * scale / divisor, rounded down, for quotients up to 2^15 and divisors below 2^25. The floats only guess the
 * nearest integer, which even a coarse reciprocal (32-bit ARM) finds. The remainder is small, so wrapping products
 * give it exactly, and the guess is one too high if it is negative. */
DS3DI_INLINE QUAD ds3di_simd(scaled_quotient)(QUAD value, QUAD scale, QUAD divisor, QUADF reciprocal)
{
    const QUADF product = Q(mul_ps)(Q(cvtepi32_ps)(value), Q(cvtepi32_ps)(scale));
    const QUAD guess = Q(cvttps_epi32)(Q(add_ps)(Q(mul_ps)(product, reciprocal), Q(set1_ps)(0.5F)));
    const QUAD remainder = Q(sub_epi32)(Q(mullo_epi32)(value, scale), Q(mullo_epi32)(guess, divisor));
    return Q(add_epi32)(guess, Q(srai_epi32)(remainder, 31));
}

DS3DI_INLINE QUADF ds3di_simd(reciprocal_of)(QUAD value)
{
    return ds3di_simd(quad_estimate)(Q(set1_ps)(1.0F), Q(cvtepi32_ps)(value));
}

/* The pair (X, Y) of ds3di_project_vertex. Where w > 0xFFFF the console halves both sides of the quotient, and (n >>
 * 1) / (w >> 1) = (n & ~1) / (w & ~1). The last mask cuts Y to its 15 bits. */
DS3DI_INLINE QUAD ds3di_simd(screen_points)(const ds3di_viewport *viewport, QUAD x, QUAD y, QUAD w)
{
    const QUAD lost_bit = Q(srli_epi32)(Q(cmpgt_epi32)(w, Q(set1_epi32)(0xFFFF)), 31);
    const QUAD divisor = Q(andnot_si128)(lost_bit, w);
    const QUADF reciprocal = ds3di_simd(reciprocal_of)(divisor);
    const QUAD across = ds3di_simd(scaled_quotient)(Q(andnot_si128)(lost_bit, Q(add_epi32)(w, x)),
                                                    QLOAD(viewport->half_sizes[0]), divisor, reciprocal);
    const QUAD down = ds3di_simd(scaled_quotient)(Q(andnot_si128)(lost_bit, Q(sub_epi32)(w, y)),
                                                  QLOAD(viewport->half_sizes[1]), divisor, reciprocal);
    const QUAD points = Q(add_epi16)(Q(or_si128)(across, Q(slli_epi32)(down, 16)), QLOAD(viewport->origins));
    return Q(and_si128)(points, Q(set1_epi32)(INT32_MAX));
}

/* ds3di_z_depth: 512 * (32767 (z + w) / 2w). */
DS3DI_INLINE QUAD ds3di_simd(z_depths)(QUAD z, QUAD w)
{
    const QUAD twice_w = Q(add_epi32)(w, w);
    return Q(slli_epi32)(ds3di_simd(scaled_quotient)(Q(add_epi32)(z, w), Q(set1_epi32)(32767), twice_w,
                                                     ds3di_simd(reciprocal_of)(twice_w)),
                         9);
}

/* Needs every outcode to be 0 and the viewport to be at most 256 wide: then nothing wraps before the division.
 * `fields` are the four words of a ds3d_vertex: (x, y), depth, (w, color) and (s, t). */
static inline void ds3di_simd(project)(ds3d_vertex *out, const ds3di_clip_vertex *const *vertices,
                                       const ds3di_viewport *viewport, ds3di_depth_format format)
{
    const ds3di_clip_vertex *a = vertices[0], *b = vertices[1], *c = vertices[2], *d = vertices[3];
    QUAD clip[4], fields[4];
    ds3di_simd(load_coordinates)(clip, vertices);

    const QUAD shift = Q(cvtsi32_si128)(24 - format.w_bits);
    const QUAD w = Q(srli_epi32)(Q(sll_epi32)(clip[3], shift), 8);
    const QUAD colors = Q(slli_epi32)(Q(setr_epi32)((int)a->color, (int)b->color, (int)c->color, (int)d->color), 16);
    fields[1] = format.w_depth ? Q(srl_epi32)(Q(slli_epi32)(w, 8), shift) : ds3di_simd(z_depths)(clip[2], clip[3]);
    fields[0] = ds3di_simd(screen_points)(viewport, clip[0], clip[1], clip[3]);
    fields[2] = Q(or_si128)(w, colors);
    fields[3] =
        Q(setr_epi32)(ds3di_s32(a->texcoord), ds3di_s32(b->texcoord), ds3di_s32(c->texcoord), ds3di_s32(d->texcoord));

    QOP(transpose)(fields);
    QSTORE(out, fields[0]);
    QSTORE(out + 1, fields[1]);
    QSTORE(out + 2, fields[2]);
    QSTORE(out + 3, fields[3]);
}
