/* The geometry engine's vector code, 128 bits wide in every tier. scalar.h states what each kernel computes. */

/* ---- Matrices: a lane for each column ---- */

/* 64-bit sums of products, for the even and the odd columns. */
typedef struct {
    QUAD even, odd;
} TIER(ds3di_row_sum);

DS3DI_INLINE TIER(ds3di_row_sum) TIER(ds3di_row_times)(QUAD row, int32_t factor)
{
    const QUAD factors = Q(set1_epi32)(factor);
    const TIER(ds3di_row_sum) sum = {Q(mul_epi32)(row, factors), Q(mul_epi32)(Q(srli_epi64)(row, 32), factors)};
    return sum;
}

DS3DI_INLINE TIER(ds3di_row_sum) TIER(ds3di_add_row)(TIER(ds3di_row_sum) sum, QUAD row, int32_t factor)
{
    const TIER(ds3di_row_sum) term = TIER(ds3di_row_times)(row, factor);
    sum.even = Q(add_epi64)(sum.even, term.even);
    sum.odd = Q(add_epi64)(sum.odd, term.odd);
    return sum;
}

DS3DI_INLINE TIER(ds3di_row_sum) TIER(ds3di_three_rows)(const QUAD *rows, int32_t x, int32_t y, int32_t z)
{
    return TIER(ds3di_add_row)(TIER(ds3di_add_row)(TIER(ds3di_row_times)(rows[0], x), rows[1], y), rows[2], z);
}

/* Bits 12 to 43 of each sum. */
DS3DI_INLINE QUAD TIER(ds3di_narrow_row)(TIER(ds3di_row_sum) sum)
{
    return Q(blend_epi16)(Q(srli_epi64)(sum.even, 12), Q(slli_epi64)(sum.odd, 20), 0xCC);
}

/* A factor of 1.0 passes through the shift whole, so the operand's identity elements need no multiplication. */
static void TIER(ds3di_multiply)(ds3di_matrix *matrix, const ds3di_operand *operand)
{
    const QUAD rows[4] = {QLOAD(matrix->at), QLOAD(matrix->at + 4), QLOAD(matrix->at + 8), QLOAD(matrix->at + 12)};
    const int32_t *a = operand->elements;
    const int columns = operand->columns, end = operand->first_row + operand->rows;

    for (int r = operand->first_row; r < end; r++, a += columns) {
        const TIER(ds3di_row_sum) sum = TIER(ds3di_three_rows)(rows, a[0], a[1], a[2]);
        QUAD row;
        if (columns == 4)
            row = TIER(ds3di_narrow_row)(TIER(ds3di_add_row)(sum, rows[3], a[3]));
        else if (r == 3)
            row = Q(add_epi32)(TIER(ds3di_narrow_row)(sum), rows[3]);
        else
            row = TIER(ds3di_narrow_row)(sum);
        QSTORE(&matrix->at[4 * (size_t)r], row);
    }
}

DS3DI_INLINE QUAD TIER(ds3di_two_columns)(const int32_t *top, QUAD x, QUAD y, QUAD z)
{
    const QUAD sum = Q(add_epi64)(Q(mul_epi32)(QLOAD(top), x), Q(mul_epi32)(QLOAD(top + 4), y));
    return Q(add_epi64)(sum, Q(mul_epi32)(QLOAD(top + 8), z));
}

static void TIER(ds3di_transform)(ds3di_corner *corner, const ds3di_matrix *clip, uint32_t xy, uint32_t z)
{
    /* Products use the even lanes, so a load one element further on gives the odd columns. */
    const int32_t *at = clip->at;
    const QUAD pair = Q(cvtepi16_epi32)(Q(cvtsi32_si128)(ds3di_s32(xy)));
    const QUAD xs = Q(shuffle_epi32)(pair, 0x00), ys = Q(shuffle_epi32)(pair, 0x55),
               zs = Q(set1_epi32)(ds3di_half(z, 0));
    const TIER(ds3di_row_sum)
        sum = {TIER(ds3di_two_columns)(at, xs, ys, zs), TIER(ds3di_two_columns)(at + 1, xs, ys, zs)};
    const QUAD point = Q(add_epi32)(TIER(ds3di_narrow_row)(sum), QLOAD(at + 12));

    const QUAD w = Q(shuffle_epi32)(point, 0xFF);
    const QUAD high = Q(blend_epi16)(w, Q(set1_epi32)(DS3DI_MAX_W), 0xC0);
    const QUAD low = Q(sub_epi32)(Q(setr_epi32)(0, 0, 0, 1), Q(and_si128)(w, Q(setr_epi32)(-1, -1, -1, 0)));
    const QUAD beyond = Q(blend_epi16)(Q(cmpgt_epi32)(point, high), Q(cmpgt_epi32)(low, point), 0xAA);
    const QUAD in_plane_order = Q(setr_epi8)(8, 10, 4, 6, 0, 2, 12, 14, 0, 0, 0, 0, 0, 0, 0, 0);
    const QUAD outside = Q(shuffle_epi8)(beyond, in_plane_order);

    QSTORE(corner->clip, point);
    memcpy(&corner->outside, &outside, sizeof corner->outside);
}

/* ---- Lighting: weights with a lane for each light, and normals with a lane for each vertex ---- */

/* Adds up the lanes of each argument, into the first three lanes of the result. */
DS3DI_INLINE QUAD TIER(ds3di_sum_lights)(QUAD red, QUAD green, QUAD blue)
{
    const QUAD red_green = Q(add_epi32)(Q(unpacklo_epi32)(red, green), Q(unpackhi_epi32)(red, green));
    const QUAD blues = Q(add_epi32)(blue, Q(shuffle_epi32)(blue, 0xB1));
    return Q(add_epi32)(Q(unpacklo_epi64)(red_green, blues), Q(unpackhi_epi64)(red_green, blues));
}

DS3DI_INLINE QUAD TIER(ds3di_weigh)(QUAD light, uint32_t material, int channel)
{
    return Q(mullo_epi16)(light, Q(set1_epi32)((int)ds3di_rgb555_channel(material, channel)));
}

/* Multiplies out all that does not depend on the normal. */
DS3DI_NOINLINE void TIER(ds3di_weigh_lights)(ds3di_lighting *lighting)
{
    const QUAD light_bits = Q(setr_epi32)(1, 2, 4, 8);
    const QUAD on = Q(cmpeq_epi32)(Q(and_si128)(Q(set1_epi32)((int)lighting->enabled), light_bits), light_bits);
    QUAD colors = Q(and_si128)(QLOAD(lighting->color), on), ambient[3];
    int32_t emission[4] = {0};

    for (int c = 0; c < 3; c++, colors = Q(srli_epi32)(colors, 5)) {
        const QUAD light = Q(and_si128)(colors, Q(set1_epi32)(31));
        const QUAD specular = TIER(ds3di_weigh)(light, lighting->specular, c);
        QSTORE(lighting->diffuse_weight[c], TIER(ds3di_weigh)(light, lighting->diffuse, c));
        QSTORE(lighting->specular_weight[c], specular);

        ambient[c] = Q(slli_epi32)(TIER(ds3di_weigh)(light, lighting->ambient, c), 9);
        emission[c] = (int32_t)ds3di_rgb555_channel(lighting->emission, c) << 14;
    }
    QSTORE(lighting->base, Q(add_epi32)(TIER(ds3di_sum_lights)(ambient[0], ambient[1], ambient[2]), QLOAD(emission)));

    lighting->weights_stale = false;
}

DS3DI_INLINE QUAD TIER(ds3di_s11)(QUAD value) { return Q(srai_epi32)(Q(slli_epi32)(value, 21), 21); }

DS3DI_INLINE QUAD TIER(ds3di_times)(QUAD values, int32_t factor)
{
    return Q(mullo_epi32)(values, Q(set1_epi32)(factor));
}

/* Only bits 12 to 22 of the sum count, so 32-bit products are enough. */
DS3DI_INLINE QUAD TIER(ds3di_turn_normals)(const QUAD *given, const int32_t *column)
{
    const QUAD sum = Q(add_epi32)(TIER(ds3di_times)(given[0], column[0]), TIER(ds3di_times)(given[1], column[4]));
    return Q(srai_epi32)(Q(slli_epi32)(Q(add_epi32)(sum, TIER(ds3di_times)(given[2], column[8])), 9), 21);
}

/* q has 10 bits and the specular factor at most 20, so their product fits. */
DS3DI_INLINE QUAD TIER(ds3di_gloss)(const ds3di_lighting *lighting, int light, QUAD incidence, QUAD normal_z, QUAD lit)
{
    const QUAD sum = TIER(ds3di_s11)(Q(add_epi32)(incidence, normal_z));
    const QUAD q = Q(and_si128)(Q(srli_epi32)(Q(mullo_epi32)(sum, sum), 10), Q(set1_epi32)(1023));
    const QUAD scaled = Q(srai_epi32)(TIER(ds3di_times)(q, lighting->specular_factor[light]), 8);
    const QUAD e = Q(max_epi32)(Q(sub_epi32)(scaled, Q(set1_epi32)(512)), Q(setzero_si128)());
    const QUAD wrapped = Q(max_epi32)(Q(srai_epi32)(Q(slli_epi32)(e, 18), 18), Q(setzero_si128)());
    const QUAD gloss = Q(and_si128)(Q(min_epi32)(wrapped, Q(set1_epi32)(511)), lit);
    if (!lighting->uses_shininess)
        return gloss;

    const uint8_t *table = lighting->shininess;
    const QUAD index = Q(srli_epi32)(gloss, 2);
    const QUAD entries = Q(setr_epi32)(table[Q(cvtsi128_si32)(index)], table[Q(extract_epi32)(index, 1)],
                                       table[Q(extract_epi32)(index, 2)], table[Q(extract_epi32)(index, 3)]);
    return Q(add_epi32)(entries, entries);
}

DS3DI_INLINE QUAD TIER(ds3di_add_diffuse)(QUAD sum, QUAD level, int32_t weight)
{
    return Q(add_epi32)(sum, Q(and_si128)(TIER(ds3di_times)(level, weight), Q(set1_epi32)(0xFFFFF)));
}

DS3DI_INLINE void TIER(ds3di_add_light)(QUAD *sums, const ds3di_lighting *lighting, int light, const QUAD *normal)
{
    const QUAD x = Q(srai_epi32)(TIER(ds3di_times)(normal[0], lighting->direction[0][light]), 9);
    const QUAD y = Q(srai_epi32)(TIER(ds3di_times)(normal[1], lighting->direction[1][light]), 9);
    const QUAD z = Q(srai_epi32)(TIER(ds3di_times)(normal[2], lighting->direction[2][light]), 9);
    const QUAD incidence = Q(add_epi32)(Q(add_epi32)(x, y), z), lit = Q(cmpgt_epi32)(incidence, Q(setzero_si128)());
    const QUAD level = Q(and_si128)(TIER(ds3di_s11)(incidence), lit);

    sums[0] = TIER(ds3di_add_diffuse)(sums[0], level, lighting->diffuse_weight[0][light]);
    sums[1] = TIER(ds3di_add_diffuse)(sums[1], level, lighting->diffuse_weight[1][light]);
    sums[2] = TIER(ds3di_add_diffuse)(sums[2], level, lighting->diffuse_weight[2][light]);
    if (lighting->specular) {
        const QUAD gloss = TIER(ds3di_gloss)(lighting, light, incidence, normal[2], lit);
        sums[0] = Q(add_epi32)(sums[0], TIER(ds3di_times)(gloss, lighting->specular_weight[0][light]));
        sums[1] = Q(add_epi32)(sums[1], TIER(ds3di_times)(gloss, lighting->specular_weight[1][light]));
        sums[2] = Q(add_epi32)(sums[2], TIER(ds3di_times)(gloss, lighting->specular_weight[2][light]));
    }
}

DS3DI_INLINE QUAD TIER(ds3di_lit_channel)(QUAD sum) { return Q(min_epi32)(Q(srli_epi32)(sum, 14), Q(set1_epi32)(31)); }

DS3DI_INLINE void TIER(ds3di_set_lit_colors)(ds3di_corner *corners, const QUAD *sums)
{
    const QUAD green_blue =
        Q(or_si128)(TIER(ds3di_lit_channel)(sums[1]), Q(slli_epi32)(TIER(ds3di_lit_channel)(sums[2]), 5));
    const QUAD lit = Q(or_si128)(TIER(ds3di_lit_channel)(sums[0]), Q(slli_epi32)(green_blue, 5));
    const QUAD old = Q(setr_epi16)((short)corners[0].color, 0, (short)corners[1].color, 0, (short)corners[2].color, 0,
                                   (short)corners[3].color, 0);
    const QUAD colors = Q(blendv_epi8)(old, lit, Q(srai_epi16)(old, 15));
    corners[0].color = (uint16_t)Q(extract_epi16)(colors, 0);
    corners[1].color = (uint16_t)Q(extract_epi16)(colors, 2);
    corners[2].color = (uint16_t)Q(extract_epi16)(colors, 4);
    corners[3].color = (uint16_t)Q(extract_epi16)(colors, 6);
}

static void TIER(ds3di_light)(ds3di_corner *corners, ds3di_lighting *lighting, const ds3di_matrix *vector)
{
    if (DS3DI_UNLIKELY(lighting->weights_stale))
        TIER(ds3di_weigh_lights)(lighting);

    const QUAD words = Q(setr_epi32)(ds3di_s32(corners[0].normal), ds3di_s32(corners[1].normal),
                                     ds3di_s32(corners[2].normal), ds3di_s32(corners[3].normal));
    const QUAD given[3] = {Q(srai_epi32)(Q(slli_epi32)(words, 22), 22), Q(srai_epi32)(Q(slli_epi32)(words, 12), 22),
                           Q(srai_epi32)(Q(slli_epi32)(words, 2), 22)};
    const QUAD normal[3] = {TIER(ds3di_turn_normals)(given, vector->at),
                            TIER(ds3di_turn_normals)(given, vector->at + 1),
                            TIER(ds3di_turn_normals)(given, vector->at + 2)};
    QUAD sums[3] = {Q(set1_epi32)(lighting->base[0]), Q(set1_epi32)(lighting->base[1]),
                    Q(set1_epi32)(lighting->base[2])};
    for (int light = 0; lighting->enabled >> light; light++)
        if (ds3di_bits(lighting->enabled, light, 1))
            TIER(ds3di_add_light)(sums, lighting, light, normal);
    TIER(ds3di_set_lit_colors)(corners, sums);
}

/* ---- Projection: a lane for each vertex ---- */

/* value * scale / divisor, rounded down, for quotients up to 2^15 and divisors below 2^24. The floats only guess the
 * nearest integer, which even a coarse reciprocal (-Ofast, 32-bit ARM) finds; the remainder settles the result. */
DS3DI_INLINE QUAD TIER(ds3di_scaled_quotient)(QUAD value, QUAD scale, QUAD divisor, QUADF reciprocal)
{
    const QUADF product = Q(mul_ps)(Q(cvtepi32_ps)(value), Q(cvtepi32_ps)(scale));
    const QUAD guess = Q(cvttps_epi32)(Q(add_ps)(Q(mul_ps)(product, reciprocal), Q(set1_ps)(0.5F)));
    const QUAD remainder = Q(sub_epi32)(Q(mullo_epi32)(value, scale), Q(mullo_epi32)(guess, divisor));
    return Q(add_epi32)(guess, Q(srai_epi32)(remainder, 31));
}

DS3DI_INLINE QUADF TIER(ds3di_reciprocal_of)(QUAD value) { return Q(div_ps)(Q(set1_ps)(1.0F), Q(cvtepi32_ps)(value)); }

/* X in the low half of each lane and Y in the high one. Halving both sides of a quotient is clearing their low bits. */
DS3DI_INLINE QUAD TIER(ds3di_screen_points)(const ds3di_viewport *viewport, QUAD x, QUAD y, QUAD w)
{
    const QUAD fields = Q(slli_epi32)(QLOAD(viewport), DS3D_SUBPIXEL_BITS), half_sizes = Q(srli_epi32)(fields, 1);
    const QUAD lost_bit = Q(srli_epi32)(Q(cmpgt_epi32)(w, Q(set1_epi32)(0xFFFF)), 31);
    const QUAD divisor = Q(andnot_si128)(lost_bit, w);
    const QUADF reciprocal = TIER(ds3di_reciprocal_of)(divisor);
    const QUAD across = TIER(ds3di_scaled_quotient)(Q(andnot_si128)(lost_bit, Q(add_epi32)(w, x)),
                                                    Q(shuffle_epi32)(half_sizes, 0xAA), divisor, reciprocal);
    const QUAD down = TIER(ds3di_scaled_quotient)(Q(andnot_si128)(lost_bit, Q(sub_epi32)(w, y)),
                                                  Q(shuffle_epi32)(half_sizes, 0xFF), divisor, reciprocal);
    const QUAD origin = Q(shuffle_epi8)(fields, Q(set1_epi32)(0x05040100));
    const QUAD points = Q(add_epi16)(Q(or_si128)(across, Q(slli_epi32)(down, 16)), origin);
    return Q(and_si128)(points, Q(set1_epi32)(INT32_MAX));
}

DS3DI_INLINE QUAD TIER(ds3di_z_depths)(QUAD z, QUAD w)
{
    const QUAD size =
        TIER(ds3di_scaled_quotient)(Q(abs_epi32)(z), Q(set1_epi32)(16384), w, TIER(ds3di_reciprocal_of)(w));
    const QUAD biased = Q(add_epi32)(Q(sign_epi32)(size, z), Q(set1_epi32)(16383));
    return Q(slli_epi32)(Q(max_epi32)(biased, Q(setzero_si128)()), 9);
}

DS3DI_INLINE void TIER(ds3di_transpose_quads)(QUAD *quads)
{
    const QUAD low01 = Q(unpacklo_epi32)(quads[0], quads[1]), high01 = Q(unpackhi_epi32)(quads[0], quads[1]);
    const QUAD low23 = Q(unpacklo_epi32)(quads[2], quads[3]), high23 = Q(unpackhi_epi32)(quads[2], quads[3]);
    quads[0] = Q(unpacklo_epi64)(low01, low23);
    quads[1] = Q(unpackhi_epi64)(low01, low23);
    quads[2] = Q(unpacklo_epi64)(high01, high23);
    quads[3] = Q(unpackhi_epi64)(high01, high23);
}

/* Needs every `outside` to be 0 and the viewport to be at most 256 wide: then nothing wraps before the division. */
static void TIER(ds3di_project)(ds3d_vertex *out, const ds3di_corner *const *corners, const ds3di_viewport *viewport,
                                ds3di_depth_format format)
{
    const ds3di_corner *a = corners[0], *b = corners[1], *c = corners[2], *d = corners[3];
    QUAD clip[4] = {QLOAD(a->clip), QLOAD(b->clip), QLOAD(c->clip), QLOAD(d->clip)}, fields[4];
    TIER(ds3di_transpose_quads)(clip);

    const QUAD shift = Q(cvtsi32_si128)(24 - format.w_bits);
    const QUAD w = Q(srli_epi32)(Q(sll_epi32)(clip[3], shift), 8);
    const QUAD colors = Q(setr_epi16)(0, (short)a->color, 0, (short)b->color, 0, (short)c->color, 0, (short)d->color);
    fields[0] = TIER(ds3di_screen_points)(viewport, clip[0], clip[1], clip[3]);
    fields[1] = format.w_depth ? Q(srl_epi32)(Q(slli_epi32)(w, 8), shift) : TIER(ds3di_z_depths)(clip[2], clip[3]);
    fields[2] = Q(or_si128)(w, colors);
    fields[3] =
        Q(setr_epi32)(ds3di_s32(a->texcoord), ds3di_s32(b->texcoord), ds3di_s32(c->texcoord), ds3di_s32(d->texcoord));

    TIER(ds3di_transpose_quads)(fields);
    QSTORE(out, fields[0]);
    QSTORE(out + 1, fields[1]);
    QSTORE(out + 2, fields[2]);
    QSTORE(out + 3, fields[3]);
}
