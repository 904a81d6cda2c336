/* The five kernels of scalar.h as vector code, with the same arguments and the same results. They are 128 bits wide
 * on every back end. kernels.h compiles them, and this folder's other files call them through DS3DI_DISPATCH.
 *
 * The immediate of shuffle_epi32 has two bits for each lane of the result, lowest first, which name its source. So
 * 0x00, 0x55, 0xAA and 0xFF put lane 0, 1, 2 or 3 in every lane. mul_epi32 multiplies lanes 0 and 2, to 64 bits
 * each. */
#include "../simd/layer.h"
#include "scalar.h"

/* ---- Matrices: a lane for each column ---- */

/* 64-bit products use the even lanes, so rows and sums keep their even and their odd columns apart. */
typedef struct {
    QUAD even, odd;
} ds3di_simd(row);

/* Loading again from one element further on puts the odd columns in the even lanes. That reads one element past the
 * row, which kernels.h shows to be there. */
DS3DI_INLINE ds3di_simd(row) ds3di_simd(load_row)(const int32_t *elements)
{
    const ds3di_simd(row) row = {QLOAD(elements), QLOAD(elements + 1)};
    return row;
}

DS3DI_INLINE ds3di_simd(row) ds3di_simd(row_times)(ds3di_simd(row) row, QUAD factor)
{
    const ds3di_simd(row) sum = {Q(mul_epi32)(row.even, factor), Q(mul_epi32)(row.odd, factor)};
    return sum;
}

DS3DI_INLINE ds3di_simd(row) ds3di_simd(add_row)(ds3di_simd(row) sum, ds3di_simd(row) row, QUAD factor)
{
    const ds3di_simd(row) term = ds3di_simd(row_times)(row, factor);
    sum.even = Q(add_epi64)(sum.even, term.even);
    sum.odd = Q(add_epi64)(sum.odd, term.odd);
    return sum;
}

/* The first three rows of a matrix, each times its factor. */
DS3DI_INLINE ds3di_simd(row) ds3di_simd(three_rows)(const int32_t *at, QUAD x, QUAD y, QUAD z)
{
    const ds3di_simd(row) first = ds3di_simd(row_times)(ds3di_simd(load_row)(at), x);
    return ds3di_simd(add_row)(ds3di_simd(add_row)(first, ds3di_simd(load_row)(at + 4), y),
                               ds3di_simd(load_row)(at + 8), z);
}

/* (int32_t)(sum >> 12) for each column. The shifts put bits 12 to 43 in the low half of an even sum and in the high
 * half of an odd one, and the blend interleaves them. */
DS3DI_INLINE QUAD ds3di_simd(narrow_row)(ds3di_simd(row) sum)
{
    return Q(blend_epi16)(Q(srli_epi64)(sum.even, 12), Q(slli_epi64)(sum.odd, 20), 0xCC);
}

/* The rows (a[0], a[1], a[2], 0) and (a[0], a[1], a[2], a[3]) times a matrix. */
DS3DI_INLINE QUAD ds3di_simd(product_of_3)(const int32_t *a, const int32_t *at)
{
    return ds3di_simd(narrow_row)(
        ds3di_simd(three_rows)(at, Q(set1_epi32)(a[0]), Q(set1_epi32)(a[1]), Q(set1_epi32)(a[2])));
}

DS3DI_INLINE QUAD ds3di_simd(product_of_4)(const int32_t *a, const int32_t *at)
{
    const QUAD all = QLOAD(a);
    const ds3di_simd(row) sum = ds3di_simd(three_rows)(at, Q(shuffle_epi32)(all, 0x00), Q(shuffle_epi32)(all, 0x55),
                                                       Q(shuffle_epi32)(all, 0xAA));
    return ds3di_simd(narrow_row)(ds3di_simd(add_row)(sum, ds3di_simd(load_row)(at + 12), Q(shuffle_epi32)(all, 0xFF)));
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
            rows[r] =
                ds3di_simd(narrow_row)(ds3di_simd(row_times)(ds3di_simd(load_row)(at + 4 * r), Q(set1_epi32)(a[r])));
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

static inline void ds3di_simd(transform)(ds3di_clip_vertex *vertex, const ds3di_matrix *clip, uint32_t xy, uint32_t z)
{
    const QUAD pair = Q(cvtepi16_epi32)(Q(cvtsi32_si128)(ds3di_s32(xy)));
    const ds3di_simd(row) sum = ds3di_simd(three_rows)(clip->at, Q(shuffle_epi32)(pair, 0x00),
                                                       Q(shuffle_epi32)(pair, 0x55), Q(set1_epi32)(ds3di_half(z, 0)));
    const QUAD point = Q(add_epi32)(ds3di_simd(narrow_row)(sum), QLOAD(clip->at + 12));

    /* ds3di_find_outcode, with high = (w, w, w, DS3DI_MAX_W) and low = (-w, -w, -w, 1). Each lane of `beyond` is the
     * pair of masks (point > high, point < low), and the shuffle takes one byte of each, for z, y, x and w. */
    const QUAD high = Q(blend_epi16)(Q(shuffle_epi32)(point, 0xFF), Q(set1_epi32)(DS3DI_MAX_W), 0xC0);
    const QUAD low = Q(sub_epi32)(Q(setr_epi32)(0, 0, 0, DS3DI_MAX_W + 1), high);
    QSTORE(vertex->clip, point);
    const QUAD beyond = Q(blend_epi16)(Q(cmpgt_epi32)(low, point), Q(cmpgt_epi32)(point, high), 0x55);
    const QUAD in_plane_order = Q(setr_epi8)(8, 10, 4, 6, 0, 2, 12, 14, 0, 0, 0, 0, 0, 0, 0, 0);
    const QUAD outcode = Q(shuffle_epi8)(beyond, in_plane_order);
    memcpy(&vertex->outcode, &outcode, sizeof vertex->outcode);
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
    const QUAD all = QLOAD(values);
    const ds3di_simd(triple)
        spread = {Q(shuffle_epi32)(all, 0x00), Q(shuffle_epi32)(all, 0x55), Q(shuffle_epi32)(all, 0xAA)};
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

/* ds3di_signed(value >> 12, 11) in the low half of each lane. The high half is 0, so madd_epi16 with it is a plain
 * signed product of the low halves. */
DS3DI_INLINE QUAD ds3di_simd(s11)(QUAD value) { return Q(srli_epi32)(Q(srai_epi32)(Q(slli_epi32)(value, 9), 5), 16); }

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
    const QUAD scaled = Q(srai_epi32)(Q(mullo_epi32)(q, Q(set1_epi32)(lighting->specular_factor[light])), 8);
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
    const ds3di_simd(triple)
        shares = {Q(and_si128)(Q(madd_epi16)(by.x, level), mask), Q(and_si128)(Q(madd_epi16)(by.y, level), mask),
                  Q(and_si128)(Q(madd_epi16)(by.z, level), mask)};
    return shares;
}

/* ds3di_add_light, less the ambient light, which is in `base`. `level` is incidence > 0 ? ds3di_signed(incidence,
 * 11) : 0. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(add_light)(ds3di_simd(triple) sums, const ds3di_lighting *lighting,
                                                      size_t light, ds3di_simd(triple) normal)
{
    const ds3di_simd(triple) towards = ds3di_simd(spread_three)(lighting->direction[light]);
    const QUAD x = Q(srai_epi32)(Q(madd_epi16)(towards.x, normal.x), 9);
    const QUAD y = Q(srai_epi32)(Q(madd_epi16)(towards.y, normal.y), 9);
    const QUAD z = Q(srai_epi32)(Q(madd_epi16)(towards.z, normal.z), 9);
    const QUAD incidence = Q(add_epi32)(Q(add_epi32)(x, y), z), lit = Q(cmpgt_epi32)(incidence, Q(setzero_si128)());
    const QUAD level = Q(srai_epi16)(Q(slli_epi16)(Q(and_si128)(incidence, lit), 5), 5);

    sums = ds3di_simd(add_triples)(sums, ds3di_simd(shares)(lighting->diffuse_weight[light], level, 0xFFFFF));
    if (!lighting->specular)
        return sums;
    const QUAD gloss = ds3di_simd(gloss)(lighting, light, incidence, normal.z, lit);
    return ds3di_simd(add_triples)(sums, ds3di_simd(shares)(lighting->specular_weight[light], gloss, -1));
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
    vertices[0].color = (uint32_t)Q(cvtsi128_si32)(colors);
    vertices[1].color = (uint32_t)Q(extract_epi32)(colors, 1);
    vertices[2].color = (uint32_t)Q(extract_epi32)(colors, 2);
    vertices[3].color = (uint32_t)Q(extract_epi32)(colors, 3);
}

DS3DI_NOINLINE void ds3di_simd(light)(ds3di_clip_vertex *vertices, ds3di_lighting *lighting, const ds3di_matrix *vector)
{
    if (DS3DI_UNLIKELY(lighting->weights_stale))
        ds3di_simd(weigh_lights)(lighting);

    const QUAD words = Q(setr_epi32)(ds3di_s32(vertices[0].color), ds3di_s32(vertices[1].color),
                                     ds3di_s32(vertices[2].color), ds3di_s32(vertices[3].color));
    const ds3di_simd(triple) normal = ds3di_simd(turn_normals)(words, vector);
    ds3di_simd(triple) sums = ds3di_simd(spread_three)(lighting->base);
    size_t light = 0;
    for (uint32_t left = lighting->enabled; left; left >>= 1, light++)
        if (left & 1)
            sums = ds3di_simd(add_light)(sums, lighting, light, normal);
    ds3di_simd(set_lit_colors)(vertices, words, sums);
}

/* ---- Facing ---- */

/* With a = p0 - p1 and b = p2 - p1, ds3di_facing_scalar's cross product is, in 64-bit lanes:
 *
 *     n_xy = (ay bw - aw by, aw bx - ax bw)        n_w = (ax by - ay bx, 0)
 *
 * A component fits in 32 bits if adding 2^31 leaves its high half 0. Large polygons, where one does not, go to the
 * scalar code. For the others the result is p1x nx + p1y ny + p1w nw. */
static inline int64_t ds3di_simd(facing)(const int32_t *p0, const int32_t *p1, const int32_t *p2)
{
    const QUAD pivot = QLOAD(p1), a = Q(sub_epi32)(QLOAD(p0), pivot), b = Q(sub_epi32)(QLOAD(p2), pivot);
    const QUAD a_yw = Q(shuffle_epi32)(a, 0x31), a_wx = Q(shuffle_epi32)(a, 0x03);
    const QUAD b_yw = Q(shuffle_epi32)(b, 0x31), b_wx = Q(shuffle_epi32)(b, 0x03);
    const QUAD n_xy = Q(sub_epi64)(Q(mul_epi32)(a_yw, b_wx), Q(mul_epi32)(a_wx, b_yw));
    const QUAD terms = Q(mul_epi32)(Q(shuffle_epi32)(a, 0x10), Q(shuffle_epi32)(b, 0x01));
    const QUAD n_w = Q(sub_epi64)(terms, Q(shuffle_epi32)(terms, 0xEE));

    const QUAD bias = Q(setr_epi32)(INT32_MIN, 0, INT32_MIN, 0);
    const QUAD biased = Q(or_si128)(Q(add_epi64)(n_xy, bias), Q(add_epi64)(n_w, bias));
    const QUAD high_halves = Q(shuffle_epi32)(biased, 0x0D);
    int64_t too_large, facing;
    memcpy(&too_large, &high_halves, sizeof too_large);
    if (DS3DI_UNLIKELY(too_large))
        return ds3di_facing_scalar(p0, p1, p2);

    const QUAD sums = Q(add_epi64)(Q(mul_epi32)(n_xy, Q(shuffle_epi32)(pivot, 0x10)),
                                   Q(mul_epi32)(n_w, Q(shuffle_epi32)(pivot, 0x03)));
    const QUAD sum = Q(add_epi64)(sums, Q(shuffle_epi32)(sums, 0xEE));
    memcpy(&facing, &sum, sizeof facing);
    return facing;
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

DS3DI_INLINE void ds3di_simd(transpose_quads)(QUAD *quads)
{
    const QUAD low01 = Q(unpacklo_epi32)(quads[0], quads[1]), high01 = Q(unpackhi_epi32)(quads[0], quads[1]);
    const QUAD low23 = Q(unpacklo_epi32)(quads[2], quads[3]), high23 = Q(unpackhi_epi32)(quads[2], quads[3]);
    quads[0] = Q(unpacklo_epi64)(low01, low23);
    quads[1] = Q(unpackhi_epi64)(low01, low23);
    quads[2] = Q(unpacklo_epi64)(high01, high23);
    quads[3] = Q(unpackhi_epi64)(high01, high23);
}

/* Needs every outcode to be 0 and the viewport to be at most 256 wide: then nothing wraps before the division.
 * `fields` are the four words of a ds3d_vertex: (x, y), depth, (w, color) and (s, t). */
static inline void ds3di_simd(project)(ds3d_vertex *out, const ds3di_clip_vertex *const *vertices,
                                       const ds3di_viewport *viewport, ds3di_depth_format format)
{
    const ds3di_clip_vertex *a = vertices[0], *b = vertices[1], *c = vertices[2], *d = vertices[3];
    QUAD clip[4] = {QLOAD(a->clip), QLOAD(b->clip), QLOAD(c->clip), QLOAD(d->clip)}, fields[4];
    ds3di_simd(transpose_quads)(clip);

    const QUAD shift = Q(cvtsi32_si128)(24 - format.w_bits);
    const QUAD w = Q(srli_epi32)(Q(sll_epi32)(clip[3], shift), 8);
    const QUAD colors = Q(slli_epi32)(Q(setr_epi32)((int)a->color, (int)b->color, (int)c->color, (int)d->color), 16);
    fields[0] = ds3di_simd(screen_points)(viewport, clip[0], clip[1], clip[3]);
    fields[1] = format.w_depth ? Q(srl_epi32)(Q(slli_epi32)(w, 8), shift) : ds3di_simd(z_depths)(clip[2], clip[3]);
    fields[2] = Q(or_si128)(w, colors);
    fields[3] =
        Q(setr_epi32)(ds3di_s32(a->texcoord), ds3di_s32(b->texcoord), ds3di_s32(c->texcoord), ds3di_s32(d->texcoord));

    ds3di_simd(transpose_quads)(fields);
    QSTORE(out, fields[0]);
    QSTORE(out + 1, fields[1]);
    QSTORE(out + 2, fields[2]);
    QSTORE(out + 3, fields[3]);
}
