/* Draws a frame for the page, and copies out its colours, one of its planes or its overdraw. */
#include "render_target.h"

#include <stdlib.h>
#include <string.h>

enum {
    DISP_FILL_RULES = 0x38, /* blending, anti-aliasing and edge marking decide which edges are filled */
    ATTR_ALPHA = 0x1F0000,
    ATTR_DEPTH_WRITE = 1 << 11,
    FARTHEST = 0x7FFF,
    MOST_VERTICES = 10
};

bool render_target_configure(render_target *self, unsigned scale, bool draws_overload)
{
    if (self->scale == scale && self->draws_overload == draws_overload)
        return true;

    const uint32_t flags = DS3D_KEEP_PLANES | (draws_overload ? DS3D_DRAW_OVERLOAD : 0);
    const ds3d_config config = {.size = sizeof config, .flags = flags, .scale = scale};
    const size_t size = ds3d_renderer_size(&config);
    render_target next = {.memory = malloc(size), .scale = scale, .draws_overload = draws_overload};

    next.renderer = ds3d_renderer_init(next.memory, size, &config);
    if (next.renderer) {
        next.width = ds3d_picture_width(next.renderer);
        next.height = ds3d_picture_height(next.renderer);
        next.values = malloc(sizeof *next.values * next.width * next.height);
    }
    if (!next.values) {
        free(next.memory);
        return false;
    }
    free(self->memory);
    free(self->values);
    *self = next;
    return true;
}

void render_target_draw(const render_target *self, const ds3d_frame *frame, const frame_packet *source, unsigned first,
                        unsigned end)
{
    for (const frame_part *part = source->parts; part < source->parts + source->part_count && first < end; part++) {
        const ds3d_vram vram = frame_part_vram(part);
        const unsigned stop = part->end < end ? part->end : end;
        if (stop <= first)
            continue;
        ds3d_set_vram(self->renderer, &vram);
        if (ds3d_begin_frame(self->renderer, frame) == DS3D_FRAME_CHANGED)
            ds3d_render_rows(self->renderer, 0, first * self->scale, (stop - first) * self->scale);
        first = stop;
    }
}

void render_target_take_colors(const render_target *self)
{
    for (unsigned y = 0; y < self->height; y++)
        ds3d_copy_row(self->renderer, y, 0, DS3D_FORMAT_RGBA8888, self->values + y * self->width);
}

void render_target_take_plane(const render_target *self, unsigned plane)
{
    for (unsigned y = 0; y < self->height; y++)
        ds3d_copy_plane(self->renderer, y, plane, self->values + y * self->width);
}

/* ---- Overdraw ---- */

typedef struct box {
    unsigned left, top, right, bottom; /* all included */
} box;

static unsigned least(unsigned a, unsigned b) { return a < b ? a : b; }
static unsigned most(unsigned a, unsigned b) { return a > b ? a : b; }

/* An edge can be drawn one pixel to the left of its vertices. */
static box bounds(const ds3d_vertex *vertices, unsigned count)
{
    box all = {UINT32_MAX, UINT32_MAX, 0, 0};

    for (unsigned i = 0; i < count; i++) {
        const unsigned x = vertices[i].x >> DS3D_SUBPIXEL_BITS, y = vertices[i].y >> DS3D_SUBPIXEL_BITS;
        all = (box){least(all.left, x ? x - 1 : 0), least(all.top, y), most(all.right, x + 1), most(all.bottom, y)};
    }
    return (box){all.left, all.top, least(all.right, DS3D_WIDTH - 1), least(all.bottom, DS3D_HEIGHT - 1)};
}

/* Draws it alone, plain and at depth 0, so that the depth plane shows exactly the pixels that it reaches. */
static void count_polygon(const render_target *self, const ds3d_frame *frame, ds3d_polygon polygon)
{
    ds3d_vertex vertices[MOST_VERTICES];
    uint32_t depths[DS3D_WIDTH];
    const ds3d_frame alone = {
        .size = sizeof alone,
        .polygon_count = 1,
        .vertex_count = polygon.vertex_count,
        .polygons = &polygon,
        .vertices = vertices,
        .registers = {.disp3dcnt = frame->registers.disp3dcnt & DISP_FILL_RULES, .clear_depth = FARTHEST},
    };

    for (unsigned i = 0; i < polygon.vertex_count; i++) {
        vertices[i] = frame->vertices[polygon.first_vertex + i];
        vertices[i].depth = 0;
    }
    polygon.first_vertex = 0;
    polygon.attributes = (polygon.attributes & ATTR_ALPHA) | ATTR_DEPTH_WRITE;

    const box area = bounds(vertices, polygon.vertex_count);
    if (area.top > area.bottom)
        return;
    ds3d_begin_frame(self->renderer, &alone);
    ds3d_render_rows(self->renderer, 0, area.top, area.bottom + 1 - area.top);
    for (unsigned y = area.top; y <= area.bottom; y++) {
        ds3d_copy_plane(self->renderer, y, DS3D_PLANE_DEPTH, depths);
        for (unsigned x = area.left; x <= area.right; x++)
            self->values[y * DS3D_WIDTH + x] += depths[x] == 0;
    }
}

void render_target_count_overdraw(const render_target *self, const ds3d_frame *frame)
{
    ds3d_set_vram(self->renderer, NULL);
    memset(self->values, 0, TRACE_PIXELS * sizeof *self->values);
    for (size_t i = 0; i < frame->polygon_count; i++)
        count_polygon(self, frame, frame->polygons[i]);
}
