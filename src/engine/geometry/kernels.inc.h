/* The geometry engine's vector code, 128 bits wide on every back end. scalar.h states what each kernel computes. */

/* ---- Matrices: a lane for each column ---- */

/* 64-bit products use the even lanes, so rows and sums keep their even and their odd columns apart. */
typedef struct {
    QUAD even, odd;
} ds3di_simd(row);

/* Reads one element past the row, which the engine always has. */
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

/* Bits 12 to 43 of each sum. */
DS3DI_INLINE QUAD ds3di_simd(narrow_row)(ds3di_simd(row) sum)
{
    return Q(blend_epi16)(Q(srli_epi64)(sum.even, 12), Q(slli_epi64)(sum.odd, 20), 0xCC);
}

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

/* A factor of 1.0 passes through the shift whole, so the operand's identity elements need no multiplication. */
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

static inline void ds3di_simd(transform)(ds3di_corner *corner, const ds3di_matrix *clip, uint32_t xy, uint32_t z)
{
    const QUAD pair = Q(cvtepi16_epi32)(Q(cvtsi32_si128)(ds3di_s32(xy)));
    const ds3di_simd(row) sum = ds3di_simd(three_rows)(clip->at, Q(shuffle_epi32)(pair, 0x00),
                                                       Q(shuffle_epi32)(pair, 0x55), Q(set1_epi32)(ds3di_half(z, 0)));
    const QUAD point = Q(add_epi32)(ds3di_simd(narrow_row)(sum), QLOAD(clip->at + 12));

    /* The limits are w and -w, but for w itself they are DS3DI_MAX_W and 1. */
    const QUAD high = Q(blend_epi16)(Q(shuffle_epi32)(point, 0xFF), Q(set1_epi32)(DS3DI_MAX_W), 0xC0);
    const QUAD low = Q(sub_epi32)(Q(setr_epi32)(0, 0, 0, DS3DI_MAX_W + 1), high);
    QSTORE(corner->clip, point);
    const QUAD beyond = Q(blend_epi16)(Q(cmpgt_epi32)(low, point), Q(cmpgt_epi32)(point, high), 0x55);
    const QUAD in_plane_order = Q(setr_epi8)(8, 10, 4, 6, 0, 2, 12, 14, 0, 0, 0, 0, 0, 0, 0, 0);
    const QUAD outside = Q(shuffle_epi8)(beyond, in_plane_order);
    memcpy(&corner->outside, &outside, sizeof corner->outside);
}

/* ---- Lighting: weights with a lane for each channel, and normals with a lane for each vertex ---- */

DS3DI_INLINE QUAD ds3di_simd(channels)(uint32_t color)
{
    const QUAD raised = Q(mullo_epi16)(Q(set1_epi32)((int)color), Q(setr_epi32)(1 << 11, 1 << 6, 1 << 1, 0));
    return Q(srli_epi32)(raised, 11);
}

/* Multiplies out all that does not depend on the normal. */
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

/* One component of the normals times its row of the vector matrix. */
DS3DI_INLINE ds3di_simd(triple) ds3di_simd(turn_component)(QUAD top_aligned, const int32_t *row)
{
    const ds3di_simd(triple) by = ds3di_simd(spread_three)(row);
    const QUAD given = Q(srai_epi32)(top_aligned, 22);
    const ds3di_simd(triple)
        product = {Q(mullo_epi32)(by.x, given), Q(mullo_epi32)(by.y, given), Q(mullo_epi32)(by.z, given)};
    return product;
}

/* Bits 12 to 22, signed, in the low half of each lane. The high half is 0, so madd multiplies by them. */
DS3DI_INLINE QUAD ds3di_simd(s11)(QUAD value) { return Q(srli_epi32)(Q(srai_epi32)(Q(slli_epi32)(value, 9), 5), 16); }

/* Only bits 12 to 22 of the sums count, so 32-bit products are enough. */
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

/* q has 10 bits and the specular factor at most 20, so their product fits. */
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

DS3DI_INLINE ds3di_simd(triple) ds3di_simd(shares)(const int32_t *weights, QUAD level, int32_t kept_bits)
{
    const ds3di_simd(triple) by = ds3di_simd(spread_three)(weights);
    const QUAD mask = Q(set1_epi32)(kept_bits);
    const ds3di_simd(triple)
        shares = {Q(and_si128)(Q(madd_epi16)(by.x, level), mask), Q(and_si128)(Q(madd_epi16)(by.y, level), mask),
                  Q(and_si128)(Q(madd_epi16)(by.z, level), mask)};
    return shares;
}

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

DS3DI_INLINE void ds3di_simd(set_lit_colors)(ds3di_corner *corners, QUAD old, ds3di_simd(triple) sums)
{
    const QUAD green_blue =
        Q(or_si128)(ds3di_simd(lit_channel)(sums.y), Q(slli_epi32)(ds3di_simd(lit_channel)(sums.z), 5));
    const QUAD lit = Q(or_si128)(ds3di_simd(lit_channel)(sums.x), Q(slli_epi32)(green_blue, 5));
    const QUAD colors = Q(max_epi32)(old, Q(and_si128)(lit, Q(srai_epi32)(old, 31))); /* unlit words are negative */
    corners[0].color = (uint32_t)Q(cvtsi128_si32)(colors);
    corners[1].color = (uint32_t)Q(extract_epi32)(colors, 1);
    corners[2].color = (uint32_t)Q(extract_epi32)(colors, 2);
    corners[3].color = (uint32_t)Q(extract_epi32)(colors, 3);
}

DS3DI_NOINLINE void ds3di_simd(light)(ds3di_corner *corners, ds3di_lighting *lighting, const ds3di_matrix *vector)
{
    if (DS3DI_UNLIKELY(lighting->weights_stale))
        ds3di_simd(weigh_lights)(lighting);

    const QUAD words = Q(setr_epi32)(ds3di_s32(corners[0].color), ds3di_s32(corners[1].color),
                                     ds3di_s32(corners[2].color), ds3di_s32(corners[3].color));
    const ds3di_simd(triple) normal = ds3di_simd(turn_normals)(words, vector);
    ds3di_simd(triple) sums = ds3di_simd(spread_three)(lighting->base);
    size_t light = 0;
    for (uint32_t left = lighting->enabled; left; left >>= 1, light++)
        if (left & 1)
            sums = ds3di_simd(add_light)(sums, lighting, light, normal);
    ds3di_simd(set_lit_colors)(corners, words, sums);
}

/* ---- Facing ---- */

static inline int64_t ds3di_simd(facing)(const int32_t *p0, const int32_t *p1, const int32_t *p2)
{
    const QUAD pivot = QLOAD(p1), a = Q(sub_epi32)(QLOAD(p0), pivot), b = Q(sub_epi32)(QLOAD(p2), pivot);
    const QUAD a_yw = Q(shuffle_epi32)(a, 0x31), a_wx = Q(shuffle_epi32)(a, 0x03);
    const QUAD b_yw = Q(shuffle_epi32)(b, 0x31), b_wx = Q(shuffle_epi32)(b, 0x03);
    const QUAD n_xy = Q(sub_epi64)(Q(mul_epi32)(a_yw, b_wx), Q(mul_epi32)(a_wx, b_yw));
    const QUAD terms = Q(mul_epi32)(Q(shuffle_epi32)(a, 0x10), Q(shuffle_epi32)(b, 0x01));
    const QUAD n_w = Q(sub_epi64)(terms, Q(shuffle_epi32)(terms, 0xEE)); /* and 0 */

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
 * nearest integer, which even a coarse reciprocal (32-bit ARM) finds; the remainder settles the result. */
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

/* X in the low half of each lane and Y in the high one. Halving both sides of a quotient is clearing their low bits. */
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

/* Needs every `outside` to be 0 and the viewport to be at most 256 wide: then nothing wraps before the division. */
static inline void ds3di_simd(project)(ds3d_vertex *out, const ds3di_corner *const *corners,
                                       const ds3di_viewport *viewport, ds3di_depth_format format)
{
    const ds3di_corner *a = corners[0], *b = corners[1], *c = corners[2], *d = corners[3];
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

#include "loops.inc.h"
