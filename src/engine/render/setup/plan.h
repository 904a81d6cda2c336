/* Makes the plan (../common/plan.h) from the renderer's copy of a frame: each polygon's set-up and material, the
 * rows' stencil flags, and the tables that follow the registers. frames.h calls ds3di_plan_frame, on one thread,
 * before any row is rendered. */
#ifndef DS3DI_RENDER_SETUP_PLAN_H
#define DS3DI_RENDER_SETUP_PLAN_H

#include "../load/budget.h"
#include "../enlarged/shapes.h"
#include "../scalar/fringes.h"
#include "../scalar/pixels.h"
#include "../texture/cache.h"
#include "../texture/vram.h"
#include "../vector/kernels.h"
#include "materials.h"
#include "panorama.h"
#include "stencil.h"

/* 16 y + k for vertex k, so that the least key gives both the top row and the first vertex on it. */
DS3DI_INLINE int32_t ds3di_row_key(const ds3d_vertex *vertices, int32_t k)
{
    return 16 * ds3di_vertex_y(&vertices[k]) + k;
}

DS3DI_INLINE bool ds3di_has_one_color(const ds3d_vertex *vertices, int32_t last)
{
    const uint32_t color = vertices[0].color;
    uint32_t differences =
        (vertices[1].color ^ color) | (vertices[last - 1].color ^ color) | (vertices[last].color ^ color);

    for (int32_t k = 2; k < last - 1; k++)
        differences |= vertices[k].color ^ color;
    return differences == 0;
}

/* Adds a set-up for the frame's polygon `index`, which has these vertices, unless it is not drawn. */
DS3DI_INLINE void ds3di_plan_polygon(ds3d_renderer *renderer, uint32_t index, const ds3d_polygon *polygon,
                                     const ds3d_vertex *vertices)
{
    const int32_t last = polygon->vertex_count - 1;
    ds3di_plan *plan = &renderer->plan;

    /* Taking both ends first spares triangles and quads a loop whose length cannot be predicted. */
    const int32_t keys[4] = {ds3di_row_key(vertices, 0), ds3di_row_key(vertices, 1), ds3di_row_key(vertices, last - 1),
                             ds3di_row_key(vertices, last)};
    int32_t least = ds3di_min(ds3di_min(keys[0], keys[1]), ds3di_min(keys[2], keys[3]));
    int32_t greatest = ds3di_max(ds3di_max(keys[0], keys[1]), ds3di_max(keys[2], keys[3]));
    for (int32_t k = 2; k < last - 1; k++) {
        least = ds3di_min(least, ds3di_row_key(vertices, k));
        greatest = ds3di_max(greatest, ds3di_row_key(vertices, k));
    }

    const int32_t top = least >> 4, bottom = greatest >> 4;
    if (polygon->flags & DS3D_POLYGON_HIDDEN || bottom > DS3D_HEIGHT || top == DS3D_HEIGHT)
        return;

    const uint32_t material = ds3di_find_material(renderer, polygon, ds3di_table_bits(DS3D_MAX_POLYGONS)),
                   number = plan->setup_count++;
    uint32_t traits = plan->materials[material].traits;
    if (!(traits & DS3DI_TRAIT_VARYING))
        traits |= ds3di_has_one_color(vertices, last) ? 0 : (uint32_t)DS3DI_TRAIT_VARYING;

    ds3di_polygon_setup *setup = &plan->setups[number];
    plan->first_row[number] = (int16_t)top;
    plan->end_row[number] = (int16_t)ds3di_max(bottom, top + 1);
    plan->polygon[number] = (uint16_t)index;
    setup->id_fog = plan->materials[material].id_fog;
    setup->first_vertex = polygon->first_vertex;
    setup->top = (uint16_t)top;
    setup->bottom = (uint16_t)bottom;
    setup->material = (uint16_t)material;
    setup->traits = (uint16_t)(traits | (polygon->flags & DS3D_POLYGON_BACK ? (uint32_t)DS3DI_TRAIT_BACK : 0));
    setup->vertex_count = (uint8_t)(last + 1); /* bytes go last: storing one makes a compiler load each pointer again */
    setup->top_vertex = (uint8_t)(least & 15);
}

DS3DI_NOINLINE void ds3di_plan_polygons(ds3d_renderer *renderer)
{
    const ds3d_polygon *polygons = renderer->polygons;
    const ds3d_vertex *vertices = renderer->vertices;

    for (uint32_t index = 0, count = renderer->frame.polygon_count; index < count; index++)
        ds3di_plan_polygon(renderer, index, &polygons[index], &vertices[polygons[index].first_vertex]);
}

/* ds3di_plan_polygon for an enlarged picture, but for its rows. It leaves out the same polygons. */
DS3DI_INLINE void ds3di_plan_shape(ds3d_renderer *renderer, uint32_t index, int table_bits)
{
    ds3d_polygon polygon = renderer->polygons[index];
    ds3di_plan *plan = &renderer->plan;

    if (polygon.flags & DS3D_POLYGON_HIDDEN || renderer->enlarged->mesh.facets[index].below_screen ||
        !ds3di_make_shape(renderer, index, &polygon.attributes))
        return;

    const uint32_t material = ds3di_find_material(renderer, &polygon, table_bits), number = plan->setup_count++;
    const uint32_t traits =
        plan->materials[material].traits |
        ds3di_choose_shape_shader(renderer, &plan->materials[material], renderer->vertices[polygon.first_vertex].color,
                                  &renderer->enlarged->shapes[number]);
    const ds3di_polygon_setup setup = {
        polygon.first_vertex,
        polygon.vertex_count,
        0,
        0,
        0,
        (uint16_t)material,
        (uint16_t)(traits | (polygon.flags & DS3D_POLYGON_BACK ? (uint32_t)DS3DI_TRAIT_BACK : 0)),
        plan->materials[material].id_fog};

    plan->setups[number] = setup;
    plan->polygon[number] = (uint16_t)index;
}

DS3DI_NOINLINE void ds3di_plan_shapes(ds3d_renderer *renderer)
{
    const int table_bits = ds3di_table_bits(renderer->frame.polygon_count);

    ds3di_find_mesh(renderer);
    renderer->enlarged->edge_count = 0;
    for (uint32_t index = 0; index < renderer->frame.polygon_count; index++)
        ds3di_plan_shape(renderer, index, table_bits);
    DS3DI_DISPATCH_WIDE(renderer->config.backend, ds3di_make_edges, renderer);
    ds3di_find_shape_rows(renderer);
}

/* Finds the rows that each block of polygons reaches. The last block is filled up with ones that reach none. */
static void ds3di_plan_blocks(ds3di_plan *plan)
{
    for (uint32_t number = plan->setup_count; number % DS3DI_BLOCK_POLYGONS; number++) {
        plan->first_row[number] = INT16_MAX;
        plan->end_row[number] = 0;
    }
    for (size_t block = 0; block * DS3DI_BLOCK_POLYGONS < plan->setup_count; block++) {
        const int16_t *firsts = plan->first_row + block * DS3DI_BLOCK_POLYGONS,
                      *ends = plan->end_row + block * DS3DI_BLOCK_POLYGONS;
        int16_t first = INT16_MAX, end = 0;
        for (size_t k = 0; k < DS3DI_BLOCK_POLYGONS; k++) {
            first = (int16_t)ds3di_min(firsts[k], first);
            end = (int16_t)ds3di_max(ends[k], end);
        }
        plan->block_rows[block][0] = first;
        plan->block_rows[block][1] = end;
    }
}

static void ds3di_fill_register_tables(ds3di_vector_tables *tables, const ds3d_registers *registers)
{
    for (uint32_t k = 0; k < 32; k++) {
        tables->toon[k] = ds3di_widen(registers->toon_table[k]);
        tables->fog[k] = (uint8_t)ds3di_fog_entry(registers, k);
    }
    /* With no texture, a toon polygon's whole colour follows from its red. */
    for (uint32_t red = 0; red < 64; red++) {
        const uint32_t entry = tables->toon[red / 2];
        tables->toon_colors[red] = ds3di_highlight(registers) ? ds3di_add_highlight(red * 0x010101, entry) : entry;
    }
    for (int k = 0; k < 8; k++)
        for (int channel = 0; channel < 4; channel++)
            tables->edge_colors[channel / 2][2 * k + channel % 2] =
                (uint8_t)ds3di_channel(ds3di_widen(registers->edge_color[k]), channel);
}

/* With DS3D_DRAW_OVERLOAD: asks the load model how far through the list each row gets. */
static void ds3di_plan_late_rows(ds3d_renderer *renderer)
{
    ds3d_frame frame = renderer->frame;
    ds3d_budget budget;

    frame.polygons = renderer->polygons;
    frame.vertices = renderer->vertices;
    ds3di_find_budget(&frame, renderer->config.backend, &budget);
    renderer->plan.has_late_rows = budget.first_late_row < DS3D_HEIGHT;
    memcpy(renderer->plan.reached, budget.reached, sizeof budget.reached);
}

static void ds3di_plan_rear_bitmap(ds3d_renderer *renderer)
{
    const int32_t extra_pixels = (int32_t)(renderer->config.extra_columns * renderer->config.scale);

    ds3di_refresh_vram(&renderer->vram, DS3D_TEXTURE_SPACE, DS3DI_REAR_COLORS, 2 * DS3D_TEXTURE_SLOT_SIZE, 0);
    renderer->plan.beside_bitmap = extra_pixels && !ds3di_is_panorama(&renderer->vram) ? extra_pixels : 0;
}

/* Plans the renderer's copy of the frame, reading the texture memory that it uses. */
static void ds3di_plan_frame(ds3d_renderer *renderer)
{
    ds3di_plan *plan = &renderer->plan;

    ds3di_start_reading_vram(&renderer->vram, renderer->config.flags & DS3D_REPORTS_DIRTY);
    ds3di_tidy_cache(&renderer->cache);
    if (ds3di_rear_bitmap(&renderer->frame.registers))
        ds3di_plan_rear_bitmap(renderer);

    memset(plan->material_table, 0, sizeof *plan->material_table << ds3di_table_bits(renderer->frame.polygon_count));
    plan->setup_count = plan->material_count = 0;
    plan->has_shadows = plan->has_opaque_shadows = plan->has_late_rows = false;
    if (renderer->config.flags & DS3D_DRAW_OVERLOAD && !renderer->frame.extra_columns)
        ds3di_plan_late_rows(renderer);
    if (renderer->enlarged)
        ds3di_plan_shapes(renderer);
    else
        ds3di_plan_polygons(renderer);
    ds3di_plan_blocks(plan);
    ds3di_plan_stencil(plan, renderer->height);
    ds3di_fill_register_tables(&renderer->tables, &renderer->frame.registers);
}

#endif
