/* The order of work: row by row, and each row's polygons in list order (rendering.md, 2 and 9.1). */

DS3DI_INLINE void ds3di_shade_position(const ds3di_brush *brush, const ds3di_scalar_span *span, int32_t i,
                                       ds3d_hit *pixel)
{
    if (span->segment) {
        ds3di_shade_segment_position(brush, span->segment, i, pixel);
        return;
    }
    const ds3di_values *from = &span->ends[0], *to = &span->ends[1];
    const ds3di_place place = ds3di_place_in_span(i, span->n, from->w, to->w);
    const int32_t red = ds3di_interpolate(&place, from->color[0], to->color[0]) >> 3;
    const int32_t green = ds3di_interpolate(&place, from->color[1], to->color[1]) >> 3;
    const int32_t blue = ds3di_interpolate(&place, from->color[2], to->color[2]) >> 3;
    uint32_t texel = 0;

    if (brush->texture) {
        pixel->s = (int16_t)ds3di_interpolate(&place, from->s, to->s);
        pixel->t = (int16_t)ds3di_interpolate(&place, from->t, to->t);
        texel = ds3di_sample(brush, pixel->s, pixel->t);
    }
    pixel->color = ds3di_shade(brush, (uint32_t)(red | green << 8 | blue << 16), texel);
}

DS3DI_INLINE int32_t ds3di_span_depth(const ds3di_brush *brush, const ds3di_scalar_span *span, int32_t i)
{
    const ds3di_values *from = &span->ends[0], *to = &span->ends[1];
    if (span->segment)
        return ds3di_segment_depth(span->segment, i);
    if (!brush->w_depth)
        return ds3di_z_mode_span_depth(i, span->n, from->z, to->z);
    const ds3di_place place = ds3di_place_in_span(i, span->n, from->w, to->w);
    return ds3di_w_mode_depth(&place, from->z, to->z);
}

/* Draws position i of a span. Returns a DS3D_HIT_ value, and leaves in `pixel` as much as it worked out. */
DS3DI_INLINE uint32_t ds3di_draw_pixel(const ds3di_brush *brush, const ds3di_scalar_span *span, ds3di_part *part,
                                       int32_t i, const ds3di_site *at, ds3d_hit *pixel)
{
    const int32_t z = ds3di_span_depth(brush, span, i);
    const unsigned allowed =
        brush->kind == DS3DI_KIND_SHADOW ? *at->stencil : (unsigned)(DS3DI_STENCIL_UPPER | DS3DI_STENCIL_LOWER);

    pixel->depth = (uint32_t)z;
    if (brush->kind == DS3DI_KIND_MASK)
        return ds3di_draw_mask_pixel(brush, at, z);

    ds3di_pixel *target = ds3di_choose_target(brush, at, z, allowed);
    if (!target)
        return allowed ? DS3D_HIT_FAILED_DEPTH : DS3D_HIT_FAILED_STENCIL;
    pixel->lower = target == at->lower;
    ds3di_shade_position(brush, span, i, pixel);
    if (ds3di_alpha(pixel->color) <= brush->threshold)
        return DS3D_HIT_FAILED_ALPHA;
    if (ds3di_alpha(pixel->color) == 31) {
        ds3di_write_opaque(brush, at, target, part, pixel);
        part->ramp += part->step;
        return DS3D_HIT_OPAQUE;
    }

    /* What lies under an edge is merged into as well, with no depth test, even if the upper pixel refuses. */
    const bool merged = ds3di_merge(brush, target, pixel);
    if (target == at->upper && allowed & DS3DI_STENCIL_LOWER && ds3di_shows_lower(at))
        ds3di_merge(brush, at->lower, pixel);
    return merged ? DS3D_HIT_TRANSLUCENT : DS3D_HIT_FAILED_ID;
}

static ds3di_brush ds3di_make_brush(const ds3d_renderer *renderer, const ds3di_shape *shape)
{
    const ds3di_material *material = &renderer->plan.materials[shape->material];
    const ds3di_brush brush = {&renderer->frame.registers,
                               &renderer->vram.own,
                               renderer->enlarged ? renderer->enlarged->xs : NULL,
                               renderer->enlarged ? &renderer->enlarged->material_pictures[shape->material] : NULL,
                               material->attr,
                               material->texture,
                               material->palette,
                               ds3di_alpha_threshold(&renderer->frame.registers),
                               (uint8_t)ds3di_attr_id(material->attr),
                               material->kind,
                               ds3di_faces_back(shape),
                               ds3di_w_depth(renderer)};
    return brush;
}

/* Draws a pixel as usual, and tells the probe about it. */
DS3DI_NOINLINE void ds3di_probe_position(const ds3di_brush *brush, const ds3di_scalar_span *span, ds3di_part *part,
                                         int32_t i, const ds3di_site *at, ds3di_probe *probe, uint32_t polygon)
{
    ds3d_hit hit;
    memset(&hit, 0, sizeof hit);
    hit.polygon = polygon;
    hit.stored_depth = (uint32_t)at->upper->depth;
    hit.outcome = ds3di_draw_pixel(brush, span, part, i, at, &hit);
    if (brush->kind != DS3DI_KIND_MASK)
        ds3di_shade_position(brush, span, i, &hit);
    if (probe->count < probe->limit)
        probe->hits[probe->count] = hit;
    probe->count++;
}

DS3DI_INLINE void ds3di_draw_span(const ds3d_renderer *renderer, const ds3di_scalar_band *band, uint32_t number,
                                  const ds3di_scalar_span *given, int32_t y, bool enlarged)
{
    /* Copies, so that the compiler need not read them again after each pixel that is written. */
    const ds3di_brush brush = ds3di_make_brush(renderer, &renderer->plan.shapes[number]);
    ds3di_scalar_span span = *given;
    ds3di_pixel *upper = band->upper + ds3di_scalar_row(renderer, y);
    ds3di_pixel *lower = band->lower + ds3di_scalar_row(renderer, y);
    uint8_t *stencil = band->stencil + (size_t)(y % 2) * (size_t)renderer->width;
    const int32_t probed_x = band->probe && band->probe->y == (uint32_t)y ? (int32_t)band->probe->x : -1;

    span.segment = enlarged ? span.segment : NULL;
    for (int p = DS3DI_OPENING; p <= DS3DI_CLOSING; p++) {
        ds3di_part part = span.parts[p];
        const int32_t end = part.drawn ? ds3di_min(part.end, renderer->width - span.x0) : 0;
        for (int32_t i = part.first; i < end; i++) {
            const int32_t x = span.x0 + i;
            const ds3di_site at = {&upper[x], &lower[x], &stencil[x]};
            ds3d_hit pixel = {0, 0, 0, 0, 0, 0, 0, 0};
            if (DS3DI_UNLIKELY(x == probed_x)) {
                const ds3di_brush probed_brush = brush;
                const ds3di_site probed_at = at;
                ds3di_part probed_part = part;
                ds3di_probe_position(&probed_brush, given, &probed_part, i, &probed_at, band->probe,
                                     renderer->plan.polygon[number]);
                part = probed_part;
            } else {
                ds3di_draw_pixel(&brush, &span, &part, i, &at, &pixel);
            }
        }
    }
}

static void ds3di_draw_enlarged_row(const ds3d_renderer *renderer, const ds3di_band *band, uint32_t number, int32_t y)
{
    for (uint32_t which = 0; which < ds3di_facet_count(renderer, number); which++) {
        ds3di_facet facet;
        ds3di_make_facet(renderer, number, which, &facet);
        for (uint32_t k = 0, count = ds3di_cut_row(renderer, &facet, y, band->segments); k < count; k++) {
            ds3di_scalar_span span;
            ds3di_segment_as_span(&span, &band->segments[k]);
            ds3di_draw_span(renderer, &band->scalar, number, &span, y, true);
        }
    }
}

static void ds3di_draw_polygon_row(const ds3d_renderer *renderer, ds3di_band *whole_band, uint32_t number, int32_t y)
{
    ds3di_scalar_band *band = &whole_band->scalar;
    const ds3di_shape *shape = &renderer->plan.shapes[number];
    const bool mask = renderer->plan.materials[shape->material].kind == DS3DI_KIND_MASK;
    ds3di_scalar_span span;

    /* Only the first of a run of masks clears the stencil, and nothing else ever does. */
    if (mask && !band->in_mask)
        memset(band->stencil + (size_t)(y % 2) * (size_t)renderer->width, 0, (size_t)renderer->width);
    band->in_mask = mask;
    if (ds3di_is_too_late(renderer, number, y))
        return;
    if (renderer->enlarged) {
        ds3di_draw_enlarged_row(renderer, whole_band, number, y);
        return;
    }
    ds3di_find_span(&span, renderer, shape, y);
    ds3di_draw_span(renderer, band, number, &span, y, false);
}

/* Makes ready to draw from a row that inherits no stencil. */
static void ds3di_restart_scalar_band(const ds3d_renderer *renderer, ds3di_scalar_band *band, int32_t y)
{
    memset(band->stencil, 0, 2 * (size_t)renderer->width);
    band->in_mask = renderer->plan.rows[y] & DS3DI_ROW_IN_MASK;
}

static void ds3di_draw_strip_scalar(const ds3d_renderer *renderer, ds3di_band *band, int32_t first, int32_t end)
{
    const ds3di_plan *plan = &renderer->plan;

    for (int32_t y = first; y < end; y++) {
        ds3di_clear_scalar_row(renderer, &band->scalar, y);
        for (uint32_t k = 0; k < band->active_count; k++) {
            const uint32_t number = band->active[k];
            if (plan->first_row[number] <= y && y < plan->end_row[number])
                ds3di_draw_polygon_row(renderer, band, number, y);
        }
    }
}
