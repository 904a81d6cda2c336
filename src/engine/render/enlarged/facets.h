/* From a polygon of an enlarged frame to the outlines that are filled for it. */

DS3DI_INLINE int32_t ds3di_distance(int32_t a, int32_t b) { return a < b ? b - a : a - b; }

/* A frame's coordinate, in fine units. */
DS3DI_INLINE int32_t ds3di_fine(const ds3d_renderer *renderer, uint32_t coordinate)
{
    return (int32_t)(coordinate * renderer->config.scale * (DS3DI_FINE >> DS3D_SUBPIXEL_BITS));
}

DS3DI_INLINE int32_t ds3di_native_pixel(const ds3d_renderer *renderer)
{
    return DS3DI_FINE * (int32_t)renderer->config.scale;
}

/* The first pixel whose centre is at or past a position. A pixel belongs to the polygon that holds its centre, so
 * polygons that share an edge leave no gap and do not overlap. */
DS3DI_INLINE int32_t ds3di_first_pixel(int32_t position) { return ds3di_shr(position + DS3DI_FINE / 2 - 1, 8); }
DS3DI_INLINE int32_t ds3di_pixel_center(int32_t pixel) { return pixel * DS3DI_FINE + DS3DI_FINE / 2; }

static void ds3di_load_corners(const ds3d_renderer *renderer, const ds3di_shape *shape, ds3di_facet *facet)
{
    const int32_t columns = (int32_t)renderer->config.extra_columns - (int32_t)renderer->frame.extra_columns;

    facet->count = shape->vertex_count;
    facet->colors_vary = false;
    for (uint32_t k = 0; k < facet->count; k++) {
        const ds3d_vertex *vertex = &renderer->vertices[shape->first_vertex + k];
        const uint32_t position = renderer->enlarged->positions[shape->first_vertex + k];
        ds3di_point *corner = &facet->corners[k];

        corner->at[0] = ds3di_fine(renderer, position & 0xFFFF) + columns * ds3di_native_pixel(renderer);
        corner->at[1] = ds3di_fine(renderer, position >> 16);
        corner->w = ds3di_max(vertex->w, 1) * 256;
        facet->colors_vary |= vertex->color != renderer->vertices[shape->first_vertex].color;
        corner->z = (int32_t)vertex->depth;
        for (int c = DS3DI_RED; c <= DS3DI_BLUE; c++)
            corner->value[c] = ds3di_vertex_channel(vertex, c) * 65536;
        corner->value[DS3DI_S] = vertex->s * 65536;
        corner->value[DS3DI_T] = vertex->t * 65536;
    }
}

/* The corners with the least and the greatest position along an axis. */
static void ds3di_extremes(const ds3di_facet *facet, int axis, uint32_t *least, uint32_t *greatest)
{
    *least = *greatest = 0;
    for (uint32_t k = 1; k < facet->count; k++) {
        if (facet->corners[k].at[axis] < facet->corners[*least].at[axis])
            *least = k;
        if (facet->corners[k].at[axis] > facet->corners[*greatest].at[axis])
            *greatest = k;
    }
}

/* A polygon's greatest coordinate is usually the first texel of its neighbour in an atlas. The console stops a pixel
 * short of it, and an enlarged polygon stops a hair short. */
static void ds3di_keep_inside_atlas(ds3di_facet *facet)
{
    for (int c = DS3DI_S; c <= DS3DI_T; c++) {
        int32_t least = INT32_MAX, greatest = INT32_MIN;
        for (uint32_t k = 0; k < facet->count; k++) {
            least = ds3di_min(least, facet->corners[k].value[c]);
            greatest = ds3di_max(greatest, facet->corners[k].value[c]);
        }
        for (uint32_t k = 0; least < greatest && k < facet->count; k++)
            facet->corners[k].value[c] -= facet->corners[k].value[c] == greatest ? 256 : 0;
    }
}

/* ---- 2D art ---- */

static void ds3di_find_art_box(ds3di_facet *facet, int32_t pixel)
{
    uint32_t missing = 0 ^ 1 ^ 2 ^ 3; /* what is left of this is a triangle's fourth corner */

    for (int axis = 0; axis < 2; axis++) {
        uint32_t least, greatest;
        ds3di_extremes(facet, axis, &least, &greatest);
        facet->art_origin[axis] = facet->corners[least].at[axis] / pixel;
        facet->art_size[axis] = facet->corners[greatest].at[axis] / pixel - facet->art_origin[axis];
    }
    for (uint32_t k = 0; k < facet->count; k++) {
        const ds3di_point *corner = &facet->corners[k];
        const uint32_t column = corner->at[0] != facet->art_origin[0] * pixel,
                       row = corner->at[1] != facet->art_origin[1] * pixel;
        for (int c = 0; c < DS3DI_VALUES; c++)
            facet->art_values[row][column][c] = corner->value[c] / 65536;
        missing ^= 2 * row + column;
    }
    for (int c = 0; facet->count == 3 && c < DS3DI_VALUES; c++) {
        const uint32_t row = missing / 2, column = missing % 2;
        facet->art_values[row][column][c] = facet->art_values[row][!column][c] + facet->art_values[!row][column][c] -
                                            facet->art_values[!row][!column][c];
    }
}

/* A larger picture is sampled smoothly. The console shows the whole of the texel at the box's top left corner, so
 * the coordinates move to where that texel begins. */
static void ds3di_align_art_to_texels(ds3di_facet *facet)
{
    for (int c = DS3DI_S; c <= DS3DI_T; c++) {
        const int32_t first = facet->art_values[0][0][c];
        const int32_t shift = (facet->art_values[1][1][c] < first ? 16 : 0) - (int32_t)((uint32_t)first % 16);
        for (uint32_t k = 0; k < facet->count; k++)
            facet->corners[k].value[c] =
                ds3di_clamp(facet->corners[k].value[c] / 65536 + shift, INT16_MIN, INT16_MAX) * 65536;
    }
}

/* ---- Lines ---- */

/* Replaces the outline by a stroke from its corner a to its corner b, one native pixel thick. */
static void ds3di_stroke_between(ds3di_facet *facet, uint32_t a, uint32_t b, int32_t pixel)
{
    ds3di_point from = facet->corners[a], to = facet->corners[b];
    const int32_t lengths[2] = {ds3di_distance(from.at[0], to.at[0]), ds3di_distance(from.at[1], to.at[1])};
    const int along = lengths[1] > lengths[0], across = !along;
    uint32_t least, greatest;

    /* The console draws a line along an axis in the pixels after it, but keeps a wireframe's far side inside. */
    ds3di_extremes(facet, across, &least, &greatest);
    const int32_t limit = facet->corners[greatest].at[across];
    const bool far_side =
        lengths[across] == 0 && from.at[across] == limit && limit - facet->corners[least].at[across] >= pixel;
    const int32_t offset = far_side ? pixel : ds3di_min(lengths[across], pixel) / 2;

    if (lengths[along] < pixel) /* a dot */
        (from.at[along] < to.at[along] ? &to : &from)->at[along] += pixel - lengths[along];
    from.at[across] -= offset;
    to.at[across] -= offset;
    facet->corners[0] = facet->corners[3] = from;
    facet->corners[1] = facet->corners[2] = to;
    facet->corners[2].at[across] += pixel;
    facet->corners[3].at[across] += pixel;
    facet->count = 4;
}

static void ds3di_stroke_line(ds3di_facet *facet, int32_t pixel)
{
    uint32_t least[2], greatest[2];

    for (int axis = 0; axis < 2; axis++)
        ds3di_extremes(facet, axis, &least[axis], &greatest[axis]);
    const int axis = least[0] == greatest[0];
    ds3di_stroke_between(facet, least[axis], greatest[axis], pixel);
}

/* ---- A shape's facets ---- */

DS3DI_INLINE uint32_t ds3di_style_of(const ds3d_renderer *renderer, uint32_t number)
{
    return renderer->enlarged->styles[renderer->plan.polygon[number]];
}

DS3DI_INLINE uint32_t ds3di_facet_count(const ds3d_renderer *renderer, uint32_t number)
{
    return ds3di_style_of(renderer, number) == DS3DI_STYLE_WIREFRAME ? renderer->plan.shapes[number].vertex_count : 1;
}

static void ds3di_make_facet(const ds3d_renderer *renderer, uint32_t number, uint32_t which, ds3di_facet *facet)
{
    const ds3di_shape *shape = &renderer->plan.shapes[number];
    const ds3di_material *material = &renderer->plan.materials[shape->material];
    const uint32_t style = ds3di_style_of(renderer, number);
    const int32_t pixel = ds3di_native_pixel(renderer);
    uint32_t lead, lowest;

    ds3di_load_corners(renderer, shape, facet);
    facet->textured = material->texture != 0;
    facet->stroke = style >= DS3DI_STYLE_LINE;
    facet->art = style == DS3DI_STYLE_ART && !renderer->enlarged->material_pictures[shape->material].rgba;
    facet->smooths_edges = ds3di_antialiasing(&renderer->frame.registers) && material->kind == DS3DI_KIND_ORDINARY &&
                           ds3di_polygon_alpha(material->attr) == 31;
    if (style == DS3DI_STYLE_ART)
        ds3di_find_art_box(facet, pixel);
    if (style == DS3DI_STYLE_ART && !facet->art)
        ds3di_align_art_to_texels(facet);
    if (material->texture)
        ds3di_keep_inside_atlas(facet);
    if (style == DS3DI_STYLE_LINE)
        ds3di_stroke_line(facet, pixel);
    if (style == DS3DI_STYLE_WIREFRAME)
        ds3di_stroke_between(facet, which, (which + 1) % facet->count, pixel);

    ds3di_extremes(facet, 1, &lead, &lowest);
    facet->top = facet->corners[lead].at[1];
    facet->bottom = facet->corners[lowest].at[1];
    for (int chain = 0; chain < 2; chain++) {
        facet->sides[chain].b = lead;
        facet->sides[chain].bottom = facet->top;
    }
}
