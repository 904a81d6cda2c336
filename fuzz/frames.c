/* A host with a geometry engine of its own: any frame, any configuration, and any arguments to the renderer's calls.
 * A frame is refused exactly when the interface says so, and otherwise every back end draws the same rows. */
#include "fuzz.h"
#include "rig/calls.h"
#include "support/hardware.h"

enum { MOST_FRAMES = 3, MOST_CORNERS = 10, DEEPEST = 0xFFFFFF };

typedef struct draft {
    ds3d_frame frame;
    ds3d_polygon polygons[DS3D_MAX_WIDE_POLYGONS];
    ds3d_vertex vertices[DS3D_MAX_VERTICES];
} draft;

/* Any of its fields may be those of the vertex before it, or near them. */
static ds3d_vertex choose_vertex(choices *from, ds3d_vertex vertex)
{
    const uint32_t fresh = choose_up_to(from, 255);

    vertex.x = (uint16_t)(fresh & 1 ? choose_up_to(from, 0xFFFF) : vertex.x + 32 * (uint32_t)choose_signed(from, 127));
    vertex.y =
        (uint16_t)(fresh & 2 ? choose_up_to(from, fresh & 4 ? 0xFFFF : 193 << DS3D_SUBPIXEL_BITS)
                             : (vertex.y + 32 * (uint32_t)choose_signed(from, 127)) % (194 << DS3D_SUBPIXEL_BITS));
    vertex.y = fresh & 4 && fresh != 0xFF ? vertex.y % (193 << DS3D_SUBPIXEL_BITS) : vertex.y;
    vertex.depth = fresh & 8 ? choose_up_to(from, DEEPEST) : vertex.depth;
    vertex.w = (uint16_t)(fresh & 16 ? choose_up_to(from, 0xFFFF) >> choose_up_to(from, 16) : vertex.w);
    vertex.color = (uint16_t)(fresh & 32 ? choose_up_to(from, 0xFFFF) : vertex.color);
    vertex.s = (int16_t)(fresh & 64 ? (int32_t)choose_up_to(from, 0xFFFF) - 0x8000 : vertex.s);
    vertex.t = (int16_t)(fresh & 128 ? (int32_t)choose_up_to(from, 0xFFFF) - 0x8000 : vertex.t);
    return vertex;
}

static void add_polygon(draft *self, choices *from)
{
    ds3d_frame *frame = &self->frame;
    ds3d_polygon polygon = {.attributes = choose_word(from), .first_vertex = (uint16_t)frame->vertex_count};
    ds3d_vertex vertex = {.x = 0x4000, .y = 0x3000, .w = 0x1000, .color = 0x7FFF};

    polygon.attributes |= one_in(from, 2) ? attr_alpha(31) : 0;
    polygon.texture = choose_word(from);
    polygon.texture &= one_in(from, 16) ? UINT32_MAX : ~texture_image(0, 4, 4); /* large ones are slow to decode */
    polygon.palette = (uint16_t)choose_up_to(from, 0xFFFF);
    polygon.flags = (uint8_t)(one_in(from, 16) ? choose_up_to(from, 255) : choose_up_to(from, 3));
    polygon.vertex_count = (uint8_t)(2 + choose_up_to(from, MOST_CORNERS - 2));
    if (frame->polygon_count == DS3D_MAX_POLYGONS || frame->vertex_count + MOST_CORNERS > DS3D_MAX_VERTICES)
        return;
    for (unsigned i = 0; i < polygon.vertex_count; i++)
        self->vertices[frame->vertex_count++] = vertex = choose_vertex(from, vertex);
    self->polygons[frame->polygon_count++] = polygon;
}

/* Copies of the last polygon, on the same vertices, up to a wide frame's limit. Each may have a small texture of its
 * own. */
static void add_copies(draft *self, choices *from)
{
    ds3d_frame *frame = &self->frame;
    const uint32_t count = 1U << choose_up_to(from, 12), step = choose_up_to(from, 3);

    for (uint32_t i = 0; i < count && frame->polygon_count < DS3D_MAX_WIDE_POLYGONS; i++) {
        ds3d_polygon copy = self->polygons[frame->polygon_count - 1];
        copy.texture = step ? (copy.texture + step) & ~texture_image(0, 7, 7) : copy.texture;
        copy.attributes ^= attr_id(step);
        self->polygons[frame->polygon_count++] = copy;
    }
}

static void choose_registers(ds3d_registers *registers, choices *from)
{
    choose_bytes(from, (uint8_t *)registers, sizeof *registers);
    registers->disp3dcnt = (uint16_t)choose_up_to(from, 0xFFFF);
    registers->alpha_test_ref = (uint16_t)choose_up_to(from, one_in(from, 4) ? 0xFFFF : 3);
    registers->clear_depth = (uint16_t)(one_in(from, 4) ? choose_up_to(from, 0xFFFF) : 0x7FFF);
}

/* A later frame may keep the polygons or the registers of the one before. */
static void choose_frame(draft *self, choices *from)
{
    const uint32_t kept = choose_up_to(from, 7);

    if (kept != 5 && kept != 7) {
        choose_registers(&self->frame.registers, from);
        self->frame.flags = choose_up_to(from, 3);
    }
    if (kept >= 6)
        return;
    self->frame.polygon_count = self->frame.vertex_count = 0;
    for (uint32_t count = choose_up_to(from, 15); count > 0 && !choices_exhausted(from); count--)
        add_polygon(self, from);
    if (self->frame.polygon_count > 0 && one_in(from, 32))
        add_copies(self, from);
}

/* Returns whether the frame is still valid. The arrays hold only as much as it had. */
static bool spoil(ds3d_frame *frame, ds3d_polygon *polygons, ds3d_vertex *vertices, choices *from)
{
    ds3d_polygon *polygon = &polygons[choose_up_to(from, frame->polygon_count - 1)];
    ds3d_vertex *vertex = &vertices[choose_up_to(from, frame->vertex_count - 1)];

    switch (choose_up_to(from, 6)) {
    case 0:
        frame->polygon_count =
            (frame->extra_columns ? DS3D_MAX_WIDE_POLYGONS : DS3D_MAX_POLYGONS) + 1 + choose_up_to(from, 255);
        return false;
    case 1:
        frame->vertex_count =
            (frame->extra_columns ? DS3D_MAX_WIDE_VERTICES : DS3D_MAX_VERTICES) + 1 + choose_up_to(from, 255);
        return false;
    case 2: frame->polygons = NULL; return false;
    case 3: frame->vertices = NULL; return false;
    case 4: return (vertex->depth = choose_word(from)) <= DEEPEST;
    case 5: polygon->first_vertex = (uint16_t)choose_up_to(from, one_in(from, 2) ? 0xFFFF : 63); break;
    default: polygon->vertex_count = (uint8_t)choose_up_to(from, one_in(from, 2) ? 255 : 15);
    }
    return polygon->vertex_count >= 2 && polygon->vertex_count <= MOST_CORNERS &&
           (uint32_t)polygon->first_vertex + polygon->vertex_count <= frame->vertex_count;
}

/* Only a renderer that enlarges or widens takes a wide frame, of whatever width. */
static bool widen(ds3d_frame *frame, const ds3d_config *config, choices *from)
{
    frame->extra_columns = one_in(from, 8) ? choose_up_to(from, 255) : config->extra_columns;
    return frame->extra_columns <= (config->scale > 1 || config->extra_columns ? DS3D_MAX_EXTRA_COLUMNS : 0);
}

static bool is_within_limits(const ds3d_frame *frame)
{
    uint32_t corners = 0;

    for (uint32_t i = 0; i < frame->polygon_count; i++)
        corners += frame->polygons[i].vertex_count;
    return frame->extra_columns ? corners <= DS3D_MAX_WIDE_VERTICES : frame->polygon_count <= DS3D_MAX_POLYGONS;
}

static void show(screens *pair, const draft *self, choices *from)
{
    static block polygon_memory, vertex_memory;
    ds3d_frame frame = self->frame;
    ds3d_polygon *polygons = block_copy(&polygon_memory, self->polygons, frame.polygon_count * sizeof *polygons);
    ds3d_vertex *vertices = block_copy(&vertex_memory, self->vertices, frame.vertex_count * sizeof *vertices);

    frame.polygons = polygons;
    frame.vertices = vertices;
    const bool fits = widen(&frame, &pair->config, from);
    const bool valid = frame.polygon_count == 0 || !one_in(from, 8) || spoil(&frame, polygons, vertices, from);
    const unsigned rows = pair->rows;
    pair->rows = frame.polygon_count > 100 ? 1 : rows;
    REQUIRE(screens_show(pair, &frame) == (valid && fits && is_within_limits(&frame)));
    pair->rows = rows;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static screens pair;
    static draft next;
    choices from = choices_from_bytes(data, size);

    screens_reset(&pair, &from, 36);
    next.frame = (ds3d_frame){.size = sizeof next.frame};
    for (int frames = 0; frames < MOST_FRAMES && !choices_exhausted(&from); frames++) {
        choose_frame(&next, &from);
        show(&pair, &next, &from);
        while (one_in(&from, 4))
            make_any_call(&pair, &from);
    }
    return 0;
}
