/* The rear plane (3) and the finishing passes (10). */

/* Fills a row of the ring, margins included, with the plain rear plane. */
static void TIER(ds3di_clear_row)(const ds3d_registers *registers, const ds3di_vector_band *band, uint32_t ring_row)
{
    const size_t stride = band->stride;
    const VEC depth = VSPLAT(ds3di_rear_depth(registers->clear_depth) << DS3DI_DEPTH_SHIFT);
    const VEC color = VSPLAT(ds3di_register_color(registers->clear_color) |
                             ds3di_stamp(ds3di_clear_id(registers), ds3di_clear_fog(registers)));
    uint32_t *depths = band->upper.depth + ring_row * stride, *colors = band->upper.color + ring_row * stride;

    for (size_t x = 0; x < stride; x += 16) {
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES)
            VSTORE(depths + x + k, depth);
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES)
            VSTORE(colors + x + k, color);
    }
}

static void TIER(ds3di_draw_rear_bitmap)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const size_t row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint8_t *source =
        renderer->vram.bytes + 512 * (((size_t)y / renderer->config.scale + ds3di_rear_scroll(registers, 1)) % 256);
    const VEC id = VSPLAT(ds3di_stamp(ds3di_clear_id(registers), false));

    for (size_t x = 0; x < (size_t)renderer->width; x += LANES) {
        uint32_t columns[LANES];
        VSTORE(columns,
               VAND(V(add_epi32)(VSPLAT(ds3di_rear_scroll(registers, 0)), VLOAD(ds3di_native_columns(renderer) + x)),
                    VSPLAT(255)));
        const VEC color = TIER(ds3di_direct_color)(VGATHER(source + DS3DI_REAR_COLORS, columns, 2));
        const VEC halfword = VGATHER(source + DS3DI_REAR_DEPTHS, columns, 2);
        const VEC depth = V(slli_epi32)(VAND(halfword, VSPLAT(0x7FFF)), 9 + DS3DI_DEPTH_SHIFT);
        VSTORE(band->upper.depth + row + x, VOR(depth, VSPLAT(511 << DS3DI_DEPTH_SHIFT)));
        VSTORE(band->upper.color + row + x, VOR(VOR(color, id), VAND(halfword, VSPLAT(DS3DI_COLOR_FOG))));
    }
    /* The last vector may have overrun into the border. */
    memcpy(band->upper.depth + row + renderer->width, band->upper.depth + row - DS3DI_MARGIN,
           sizeof(uint32_t) * DS3DI_MARGIN);
    memcpy(band->upper.color + row + renderer->width, band->upper.color + row - DS3DI_MARGIN,
           sizeof(uint32_t) * DS3DI_MARGIN);
}

/* ---- Edge marking (10.1) ---- */

DS3DI_INLINE VEC TIER(ds3di_stands_out)(const ds3di_layer *upper, size_t neighbour, VEC own_depth, VEC own_color)
{
    const VEC same_id =
        V(cmpeq_epi32)(VAND(VXOR(VLOAD(upper->color + neighbour), own_color), VSPLAT(DS3DI_COLOR_ID)), VZERO);
    return VANDNOT(same_id, V(cmpgt_epi32)(VLOAD(upper->depth + neighbour), own_depth));
}

DS3DI_INLINE VEC TIER(ds3di_has_side)(const uint32_t *depth_words, uint32_t side)
{
    const VEC low_bits = VAND(VLOAD(depth_words), VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DEPTH_DETAIL));
    return V(cmpeq_epi32)(low_bits, VSPLAT(DS3DI_DEPTH_EDGE | side));
}

/* Where an unmarked edge with the side `own` gives way to the `other` under it. `next` is the pixel beyond it. */
DS3DI_INLINE VEC TIER(ds3di_gives_way)(const ds3di_vector_band *band, size_t at, size_t next, uint32_t own,
                                       uint32_t other)
{
    const VEC adjoins =
        VAND(TIER(ds3di_has_side)(band->upper.depth + at, own), TIER(ds3di_has_side)(band->lower.depth + at, other));
    return VANDNOT(TIER(ds3di_has_side)(band->upper.depth + next, other), adjoins);
}

/* Two shuffles look up a word of eight: one its low half, and the other its high half. */
DS3DI_INLINE VEC TIER(ds3di_edge_colors)(const ds3di_vector_tables *tables, VEC color_word)
{
    const VEC entry = VTWICE(V(srli_epi32)(color_word, 29));
    const VEC bytes = V(add_epi16)(V(mullo_epi16)(entry, VSPLAT(0x02020202)), VSPLAT(0x01000100));
    return V(blend_epi16)(V(shuffle_epi8)(VTABLE(tables->edge_colors[0]), bytes),
                          V(shuffle_epi8)(VTABLE(tables->edge_colors[1]), bytes), 0xAA);
}

/* Changes the row in place, but none of what its neighbours look at. */
static void TIER(ds3di_mark_edges)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y,
                                   const uint16_t *vectors, size_t count)
{
    const uint32_t off_screen = DS3DI_RING_ROWS;
    const int32_t reach = (int32_t)renderer->config.scale; /* one native pixel */
    const size_t row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const size_t above = ds3di_ring_offset(band, y >= reach ? (uint32_t)(y - reach) % DS3DI_RING_ROWS : off_screen);
    const size_t below =
        ds3di_ring_offset(band, y + reach < renderer->height ? (uint32_t)(y + reach) % DS3DI_RING_ROWS : off_screen);
    const bool antialiasing = ds3di_antialiasing(&renderer->frame.registers);
    const ds3di_layer upper = band->upper;

    if (y < reach || y + reach >= renderer->height)
        TIER(ds3di_clear_row)(&renderer->frame.registers, band, off_screen);
    for (size_t k = 0; k < count; k++) {
        const size_t x = (size_t)vectors[k] * LANES, at = row + x;
        const VEC depth = VLOAD(upper.depth + at), own = VOR(depth, VSPLAT((1 << DS3DI_DEPTH_SHIFT) - 1));
        VEC color = VLOAD(upper.color + at);
        const VEC across = VOR(TIER(ds3di_stands_out)(&upper, at - (size_t)reach, own, color),
                               TIER(ds3di_stands_out)(&upper, at + (size_t)reach, own, color));
        const VEC down = VOR(TIER(ds3di_stands_out)(&upper, above + x, own, color),
                             TIER(ds3di_stands_out)(&upper, below + x, own, color));
        const VEC marked = VAND(VOR(across, down), TIER(ds3di_is_edge)(depth));

        if (!antialiasing) {
            const VEC shared = VOR(TIER(ds3di_gives_way)(band, at, below + x, DS3DI_DETAIL_BOTTOM, DS3DI_DETAIL_TOP),
                                   TIER(ds3di_gives_way)(band, at, at + 1, DS3DI_DETAIL_RIGHT, DS3DI_DETAIL_LEFT));
            const VEC change = TIER(ds3di_pixel_of)(VXOR(color, VLOAD(band->lower.color + at)));
            color = VXOR(color, VAND(VANDNOT(marked, shared), change));
            VSTORE(upper.color + at, color);
        }
        const VEC outline = TIER(ds3di_edge_colors)(&renderer->tables, color);
        VSTORE(upper.color + at, VXOR(color, VAND(VAND(marked, VSPLAT(DS3DI_RGB)), VXOR(color, outline))));
        if (antialiasing)
            VSTORE(upper.depth + at,
                   VXOR(depth, VAND(VAND(marked, VSPLAT(DS3DI_DEPTH_DETAIL)), VXOR(depth, VSPLAT(16)))));
    }
}

/* ---- Fog (10.2) ---- */

typedef struct {
    VEC start, color, table_low, table_high;
    VEC channels; /* the bytes that fog changes */
    QUAD shift;
} TIER(ds3di_fog);

DS3DI_INLINE TIER(ds3di_fog) TIER(ds3di_make_fog)(const ds3d_renderer *renderer)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const TIER(ds3di_fog) fog = {VSPLAT(ds3di_fog_start(registers) / 4),
                                 VSPLAT(ds3di_register_color(registers->fog_color)),
                                 VTABLE(renderer->tables.fog),
                                 VTABLE(renderer->tables.fog + 16),
                                 VSPLAT(ds3di_fog_alpha_only(registers) ? 0xFF000000 : UINT32_MAX),
                                 Q(cvtsi32_si128)((int)ds3di_fog_shift(registers))};
    return fog;
}

/* v, limited to the stretch in which the density changes. */
DS3DI_INLINE VEC TIER(ds3di_fog_distance)(const TIER(ds3di_fog) * fog, VEC depth_word)
{
    const VEC beyond =
        V(sub_epi32)(V(max_epi32)(V(srli_epi32)(depth_word, DS3DI_DEPTH_SHIFT + 2), fog->start), fog->start);
    return V(max_epi32)(V(min_epu32)(V(sll_epi32)(beyond, fog->shift), VSPLAT(32 << 17)), VSPLAT(1 << 17));
}

/* The density in 256ths, in both halves. */
DS3DI_INLINE VEC TIER(ds3di_fog_weights)(const TIER(ds3di_fog) * fog, VEC v)
{
    /* Entries k - 1 and k, as a pair. A shuffle gives 0 for an index whose top bit is set, and so for entry 32. */
    const VEC k = VTWICE(V(srli_epi32)(v, 17));
    const VEC entries = VOR(V(shuffle_epi8)(fog->table_low, V(add_epi32)(k, VSPLAT(0x8070806F))),
                            V(shuffle_epi8)(fog->table_high, V(add_epi8)(k, VSPLAT(0x80F080EF))));
    const VEC before = TIER(ds3di_low_half)(entries), rise = V(sub_epi32)(V(srli_epi32)(entries, 16), before);
    const VEC density = V(add_epi32)(before, V(srai_epi32)(V(mullo_epi32)(rise, VAND(v, VSPLAT(0x1FFFF))), 17));
    return VTWICE(V(slli_epi32)(V(sub_epi32)(density, V(cmpeq_epi32)(density, VSPLAT(127))), 1));
}

DS3DI_INLINE VEC TIER(ds3di_fogged)(const TIER(ds3di_fog) * fog, VEC weights, VEC color_word)
{
    const VEC pixel = TIER(ds3di_pixel_of)(color_word),
              change = TIER(ds3di_towards)(pixel, fog->color, weights, weights);
    return V(add_epi8)(pixel, VAND(VAND(change, fog->channels), VHAS(color_word, DS3DI_COLOR_FOG)));
}

DS3DI_INLINE void TIER(ds3di_output_sixteen)(const uint32_t *colors, uint32_t *out)
{
    DS3DI_UNROLL
    for (size_t k = 0; k < 16; k += LANES)
        VSTORE(out + k, TIER(ds3di_pixel_of)(VLOAD(colors + k)));
}

DS3DI_INLINE void TIER(ds3di_fog_sixteen)(const TIER(ds3di_fog) * fog, const uint32_t *depths, const uint32_t *colors,
                                          uint32_t *out)
{
    VEC weights[16 / LANES], spread = VZERO;

    DS3DI_UNROLL
    for (size_t k = 0; k < 16 / LANES; k++) {
        weights[k] = TIER(ds3di_fog_distance)(fog, VLOAD(depths + k * LANES));
        spread = VOR(spread, VXOR(weights[k], weights[0]));
    }
    /* Wide stretches have one density: level floors, and all that lies before or beyond the table. */
    const bool even = VALL(V(cmpeq_epi32)(spread, VZERO));
    weights[0] = TIER(ds3di_fog_weights)(fog, weights[0]);
    if (even && VALL(V(cmpeq_epi32)(weights[0], VZERO))) {
        TIER(ds3di_output_sixteen)(colors, out);
        return;
    }
    DS3DI_UNROLL
    for (size_t k = 0; k < 16 / LANES; k++) {
        const VEC weight = even || k == 0 ? weights[0] : TIER(ds3di_fog_weights)(fog, weights[k]);
        VSTORE(out + k * LANES, TIER(ds3di_fogged)(fog, weight, VLOAD(colors + k * LANES)));
    }
}

static void TIER(ds3di_output_fogged)(const ds3d_renderer *renderer, const uint32_t *depths, const uint32_t *colors,
                                      uint32_t *out)
{
    const TIER(ds3di_fog) fog = TIER(ds3di_make_fog)(renderer);
    const VEC rear_depth = VLOAD(depths - DS3DI_MARGIN), rear_color = VLOAD(colors - DS3DI_MARGIN);
    const VEC rear =
        TIER(ds3di_fogged)(&fog, TIER(ds3di_fog_weights)(&fog, TIER(ds3di_fog_distance)(&fog, rear_depth)), rear_color);

    /* Sixteen pixels at a time can be the bare rear plane, which the margin also holds, or be free of fog. */
    for (size_t x = 0, width = (size_t)renderer->width; x < width; x += 16) {
        VEC differences = VZERO, any_color = VZERO;
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES) {
            differences =
                VOR(differences, VOR(VXOR(VLOAD(depths + x + k), rear_depth), VXOR(VLOAD(colors + x + k), rear_color)));
            any_color = VOR(any_color, VLOAD(colors + x + k));
        }
        if (VALL(V(cmpeq_epi32)(differences, VZERO))) {
            DS3DI_UNROLL
            for (size_t k = 0; k < 16; k += LANES)
                VSTORE(out + x + k, rear);
        } else if (!VANY(VHAS(any_color, DS3DI_COLOR_FOG))) {
            TIER(ds3di_output_sixteen)(colors + x, out + x);
        } else {
            TIER(ds3di_fog_sixteen)(&fog, depths + x, colors + x, out + x);
        }
    }
}

/* ---- Anti-aliasing (10.3) ---- */

DS3DI_INLINE VEC TIER(ds3di_antialias)(VEC upper, VEC lower, VEC depth_word)
{
    /* Coverage 0 leaves the lower pixel, and no edge the upper. */
    const VEC coverage = VAND(VOR(depth_word, V(cmpeq_epi32)(VAND(depth_word, VSPLAT(DS3DI_DEPTH_EDGE)), VZERO)),
                              VSPLAT(DS3DI_DEPTH_DETAIL));
    const VEC bare = V(cmpeq_epi32)(coverage, VZERO);
    const VEC weight = VANDNOT(bare, V(slli_epi32)(V(add_epi32)(coverage, VSPLAT(1)), 3));
    const VEC over_nothing = VANDNOT(bare, V(cmpgt_epi32)(VSPLAT(1 << 24), lower));
    const VEC rgb_weight = V(max_epi32)(weight, VAND(over_nothing, VSPLAT(256)));
    return V(add_epi8)(lower, TIER(ds3di_towards)(lower, upper, VTWICE(rgb_weight), VPAIR(rgb_weight, weight)));
}

static void TIER(ds3di_antialias_row)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t row,
                                      const uint16_t *vectors, size_t count, uint32_t *out)
{
    const uint32_t *depths = band->upper.depth + row;
    const uint32_t *lower_depths = band->lower.depth + row, *lower_colors = band->lower.color + row;
    const TIER(ds3di_fog) fog = TIER(ds3di_make_fog)(renderer);
    const bool fogging = ds3di_fogging(&renderer->frame.registers);

    for (size_t k = 0; k < count; k++) {
        const size_t x = (size_t)vectors[k] * LANES;
        const VEC color = VLOAD(lower_colors + x);
        const VEC lower =
            fogging ? TIER(ds3di_fogged)(
                          &fog, TIER(ds3di_fog_weights)(&fog, TIER(ds3di_fog_distance)(&fog, VLOAD(lower_depths + x))),
                          color)
                    : TIER(ds3di_pixel_of)(color);
        VSTORE(out + x, TIER(ds3di_antialias)(VLOAD(out + x), lower, VLOAD(depths + x)));
    }
}

/* ---- A row ---- */

/* Lists the vectors that hold an edge pixel, four at a time and without branches, which would be unpredictable. */
static size_t TIER(ds3di_list_edges)(const uint32_t *depths, size_t width, uint16_t *vectors)
{
    /* For each set of four: its members as halfwords, and how many they are. */
    static const uint64_t members[16] = {0x0,     0x0,         0x1,         0x10000,        0x2,     0x20000,
                                         0x20001, 0x200010000, 0x3,         0x30000,        0x30001, 0x300010000,
                                         0x30002, 0x300020000, 0x300020001, 0x3000200010000};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    size_t count = 0;

    for (size_t first = 0; first * LANES < width; first += 4) {
        const uint32_t *from = depths + first * LANES;
        const VEC edge = VSPLAT(DS3DI_DEPTH_EDGE);
        const uint32_t set = VNONZERO(VAND(VLOAD(from), edge), VAND(VLOAD(from + LANES), edge),
                                      VAND(VLOAD(from + 2 * LANES), edge), VAND(VLOAD(from + 3 * LANES), edge));
        const uint64_t listed = members[set] + first * UINT64_C(0x0001000100010001);
        memcpy(vectors + count, &listed, sizeof listed);
        count += counts[set];
    }
    return count;
}

static void TIER(ds3di_finish_row)(ds3d_renderer *renderer, ds3di_band *whole_band, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_vector_band *band = &whole_band->vector;
    const size_t width = (size_t)renderer->width, row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint32_t *depths = band->upper.depth + row, *colors = band->upper.color + row;
    uint32_t *finished = renderer->picture + (size_t)y * width,
             *out = whole_band->spare_row ? whole_band->spare_row : finished;
    uint16_t vectors[DS3DI_WIDEST / LANES + 4];
    const size_t count = ds3di_two_layers(registers) ? TIER(ds3di_list_edges)(depths, width, vectors) : 0;

    if (ds3di_edge_marking(registers))
        TIER(ds3di_mark_edges)(renderer, band, y, vectors, count);
    if (ds3di_fogging(registers)) {
        TIER(ds3di_output_fogged)(renderer, depths, colors, out);
    } else {
        for (size_t x = 0; x < width; x += 16)
            TIER(ds3di_output_sixteen)(colors + x, out + x);
    }
    if (ds3di_antialiasing(registers))
        TIER(ds3di_antialias_row)(renderer, band, row, vectors, count, out);
    if (out != finished)
        memcpy(finished, out, sizeof *out * width);
}

static void TIER(ds3di_keep_planes)(ds3d_renderer *renderer, const ds3di_band *whole_band, int32_t y)
{
    const ds3di_vector_band *band = &whole_band->vector;
    const size_t width = (size_t)renderer->width, row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint32_t serial = band->row_serial[y % DS3DI_RING_ROWS];

    for (size_t x = 0; x < width; x++) {
        const uint32_t id = band->upper.id[row + x] - serial;
        renderer->kept_depths[(size_t)y * width + x] = band->upper.depth[row + x] >> DS3DI_DEPTH_SHIFT;
        renderer->kept_ids[(size_t)y * width + x] =
            (uint16_t)(ds3di_stamped_id(band->upper.color[row + x]) | (id < 64 ? id : DS3D_NO_ID) << 8);
    }
}
