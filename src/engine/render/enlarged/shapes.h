/* From a polygon of an enlarged frame to its shape (../common/enlarged.h): its figure's edges with their traits, in a
 * left and a right chain. ../setup/plan.h calls ds3di_make_shape. */
#ifndef DS3DI_RENDER_ENLARGED_SHAPES_H
#define DS3DI_RENDER_ENLARGED_SHAPES_H

#include "coordinates.h"

/* One word of traits for all of a figure's edges: sets of edges where those that differ lie, and those that they share.
 */
typedef struct {
    uint32_t sets, common;
} ds3di_figure_traits;

DS3DI_INLINE uint32_t ds3di_traits_of_edge(ds3di_figure_traits traits, uint32_t k)
{
    return (traits.sets >> k & (DS3DI_REACH_OPEN | DS3DI_REACH_SEALED | DS3DI_REACH_GROWN)) | traits.common;
}

DS3DI_INLINE void ds3di_find_edge_traits(const ds3d_registers *registers, const ds3di_figure *figure, bool perspective,
                                         ds3di_figure_traits *traits)
{
    const ds3di_facet *facet = &figure->facet;
    const bool marking = ds3di_edge_marking(registers), loose = !figure->on_grid & !figure->dot;
    const bool smooths = ds3di_antialiasing(registers) &
                         ((facet->kind == DS3DI_FACET_OPAQUE) | (facet->kind == DS3DI_FACET_WIREFRAME)) & !figure->dot;
    const uint32_t all = (1U << figure->count) - 1, shared = ds3di_edges_that_are(facet, DS3DI_SHARED),
                   growth = (uint32_t)figure->growth;
    const uint32_t grown = all & ~(uint32_t)facet->clustered;
    const uint32_t sealed =
        loose * (all & ~ds3di_edges_that_are(facet, DS3DI_EXACT) & ~((growth > DS3DI_ROUNDING) * grown));
    const uint32_t smoothed = smooths * (all & ~ds3di_edges_that_are(facet, DS3DI_SEAMLESS));
    const uint32_t marked = marking * (all & ~ds3di_edges_that_are(facet, DS3DI_INNER));
    const bool in_model = (figure->least_w != figure->greatest_w) & ((shared & (shared - 1)) != 0);

    /* A line has no overhang. Under anti-aliasing alone the console's outer pixels are faint, and three quarters will
     * do. */
    const uint32_t share =
        (loose & (facet->kind < DS3DI_FACET_SHADOW)) * (DS3DI_NATIVE_PIXEL / 2 - growth) * (4U - (smooths & !marking));

    traits[DS3DI_EDGE_REACH].sets =
        (all & ~shared) * DS3DI_REACH_OPEN | sealed * DS3DI_REACH_SEALED | grown * DS3DI_REACH_GROWN;
    traits[DS3DI_EDGE_REACH].common = share << DS3DI_REACH_SHARE | growth << DS3DI_REACH_GROWTH |
                                      (uint32_t)(facet->tall * DS3DI_REACH_TALL | in_model * DS3DI_REACH_IN_MODEL);
    traits[DS3DI_EDGE_LOOK].sets = smoothed * DS3DI_LOOK_SMOOTHED | marked * DS3DI_LOOK_MARKED;
    traits[DS3DI_EDGE_LOOK].common =
        (uint32_t)((marked != 0) * DS3DI_LOOK_ANY_MARKED | figure->on_grid * DS3DI_LOOK_ON_GRID |
                   perspective * DS3DI_LOOK_PERSPECTIVE);
}

/* Lists both chains, from the top corner to the bottom one: first that along which the corners' numbers rise. */
DS3DI_INLINE void ds3di_list_chains(ds3di_enlargement *enlarged, const ds3di_figure *figure,
                                    const ds3di_figure_traits *traits, ds3di_shape *shape, uint32_t count)
{
    const uint32_t first = enlarged->edge_count;
    const bool clockwise = figure->facet.clockwise;
    const uint32_t right = clockwise * (uint32_t)DS3DI_LOOK_RIGHT;
    uint64_t least = UINT64_MAX, greatest = 0;

    DS3DI_UNROLL
    for (uint32_t k = 0; k < count; k++) {
        const uint64_t key = (uint64_t)ds3di_position_of(&figure->corners[k]) * 16 + k;
        least = key < least ? key : least;
        greatest = key > greatest ? key : greatest;
    }

    const uint32_t top = least % 16, bottom = greatest % 16, rising = bottom - top + (bottom < top ? count : 0);
    DS3DI_UNROLL
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t passed = k - top + (k < top) * count;
        const uint32_t next = ds3di_next_vertex(k, count), rises = 0 - (uint32_t)(passed < rising);
        const size_t at = first + ds3di_mix_bits(rises, passed, rising + count - 1 - passed);

        enlarged->edge_corners[at] = first * 0x10001 + ds3di_mix_bits(rises, k | next << 16, next | k << 16);
        enlarged->edge_traits[DS3DI_EDGE_REACH][at] = ds3di_traits_of_edge(traits[DS3DI_EDGE_REACH], k);
        enlarged->edge_traits[DS3DI_EDGE_LOOK][at] =
            ds3di_traits_of_edge(traits[DS3DI_EDGE_LOOK], k) | (right ^ (~rises & DS3DI_LOOK_RIGHT));
    }
    enlarged->edge_traits[DS3DI_EDGE_LOOK][first + rising - 1] |= DS3DI_LOOK_LAST;
    enlarged->edge_traits[DS3DI_EDGE_LOOK][first + count - 1] |= DS3DI_LOOK_LAST;
    enlarged->edge_count = first + count;
    shape->first_edge = (uint16_t)first;
    shape->edge_count = (uint8_t)count;
    shape->chains[clockwise] = 0;
    shape->chains[!clockwise] = (uint8_t)rising;
}

/* Perspective is left out where it would move nothing by a quarter of a pixel. */
DS3DI_INLINE bool ds3di_needs_perspective(const ds3d_renderer *renderer, const ds3di_figure *figure)
{
    const uint32_t scale = (uint32_t)ds3di_max((int32_t)renderer->config.scale, (int32_t)renderer->config.scale_y);
    return (uint64_t)(figure->greatest_w - figure->least_w) * figure->facet.length * scale >
           (uint64_t)figure->least_w * DS3DI_NATIVE_PIXEL;
}

/* Makes the shape for the plan's next number from the frame's polygon `index`, and changes `attributes` to those to
 * draw it with. Returns false if there is nothing to draw. */
DS3DI_INLINE bool ds3di_make_shape(ds3d_renderer *renderer, uint32_t index, uint32_t *attributes)
{
    ds3di_shape *shape = &renderer->enlarged->shapes[renderer->plan.setup_count];
    const bool textured = ds3di_is_textured(renderer, &renderer->polygons[index]);
    ds3di_figure_traits traits[2];
    ds3di_figure figure;

    ds3di_make_figure(renderer, index, &figure);
    if (!figure.facet.length && !figure.dot)
        return false;
    const bool interpolates = textured | !figure.one_color | ds3di_w_depth(renderer),
               deep = ds3di_needs_perspective(renderer, &figure);
    shape->perspective = interpolates & deep;
    shape->one_color = figure.one_color;
    shape->hollow = figure.facet.kind == DS3DI_FACET_WIREFRAME && !figure.facet.thin;
    shape->least = shape->greatest = 0;
    if (textured)
        ds3di_fit_texture(renderer, index, &figure, shape);
    ds3di_find_edge_traits(&renderer->frame.registers, &figure, shape->perspective, traits);
    DS3DI_WITH_COUNT(figure.count, ds3di_list_chains, renderer->enlarged, &figure, traits, shape);
    *attributes &= ~(figure.lies_above * (uint32_t)DS3DI_ATTR_DEPTH_EQUAL);
    return true;
}

/* Once a back end has made the edges: finds each shape's rows in the picture. */
static void ds3di_find_shape_rows(ds3d_renderer *renderer)
{
    ds3di_plan *plan = &renderer->plan;

    for (uint32_t number = 0; number < plan->setup_count; number++) {
        const ds3di_shape *shape = &renderer->enlarged->shapes[number];
        const uint32_t *rows = renderer->enlarged->edge_rows + shape->first_edge, count = shape->edge_count;
        int32_t first = INT16_MAX, end = 0;

        for (uint32_t k = 0; k < count; k += 2) { /* two at a time, so that triangles and quads take equally long */
            const uint32_t one = rows[k], other = rows[k + (k + 1 < count)];
            first = ds3di_min(first, ds3di_min(ds3di_half(one, 0), ds3di_half(other, 0)));
            end = ds3di_max(end, ds3di_max(ds3di_half(one, 1), ds3di_half(other, 1)));
        }
        first = ds3di_max(first, 0);
        end = ds3di_min(end, renderer->height);
        plan->first_row[number] = (int16_t)(first < end ? first : INT16_MAX);
        plan->end_row[number] = (int16_t)(first < end ? end : 0);
    }
}

#endif
