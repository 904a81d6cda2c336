/* rendering/PART/BACKEND: host-made frames of rectangles that each lean on one part of the renderer. Every figure
 * includes `empty`, and the finishing passes cost what they add to `finish-none`. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "suites.h"
#include "textures.h"

enum { LAYERS = 4, SOLID = 31 << 16, HALF_CLEAR = 15 << 16, TEXTURE_64 = 3 << 20 | 3 << 23 | TEXTURE_REPEAT };
enum { PAL256 = FORMAT_PAL256 << 26 | TEXTURE_64 };

enum {
    GRADIENT = 1,    /* vertex colours differ */
    PERSPECTIVE = 2, /* so do their W */
    W_DEPTH = 4,
    NEAR_FIRST = 8, /* all layers but the first are hidden */
    ONE_DEPTH = 16,
    MASKS = 32,     /* every other layer is a mask behind the rear plane */
    ONE_LAYER = 64, /* so that the polygons weigh little beside the finishing passes */
    SLIVERS = 128   /* each tile is only a pixel wide */
};

/* LAYERS layers of tiles, each nearer than the last, cover the screen. */
typedef struct part {
    const char *name;
    unsigned width, height; /* of a tile; 0 for none */
    unsigned traits;
    uint32_t attributes, texture, display;
} part;

typedef struct part_case {
    part part;
    unsigned backend;
    bool uploads; /* the texture changes in every frame */
} part_case;

typedef struct host_frame {
    ds3d_frame frame;
    ds3d_polygon polygons[DS3D_MAX_POLYGONS];
    ds3d_vertex vertices[4 * DS3D_MAX_POLYGONS];
} host_frame;

static const part whole_parts[] = {
    {.name = "empty"},
    {"rear-bitmap", .display = DISP_REAR_BITMAP},
    {"edges-short", 16, 6, SLIVERS | GRADIENT | PERSPECTIVE, SOLID, PAL256, 0},
    {"edges-long", 16, 192, SLIVERS | GRADIENT | PERSPECTIVE, SOLID, PAL256, 0},
    {"finish-none", 16, 16, ONE_LAYER, SOLID | ATTR_FOG, 0, 0},
    {"finish-fog", 16, 16, ONE_LAYER, SOLID | ATTR_FOG, 0, DISP_FOG},
    {"finish-edge-marking", 16, 16, ONE_LAYER, SOLID | ATTR_FOG, 0, DISP_EDGE_MARKING},
    {"finish-antialiasing", 16, 16, ONE_LAYER, SOLID | ATTR_FOG, 0, DISP_ANTIALIASING},
    {"finish-all", 16, 16, ONE_LAYER, SOLID | ATTR_FOG, 0, DISP_FOG | DISP_EDGE_MARKING | DISP_ANTIALIASING},
};

/* Each is run with short and with long spans. */
static const part span_parts[] = {
    {"flat", 0, 0, 0, SOLID, 0, 0},
    {"gradient", 0, 0, GRADIENT | PERSPECTIVE, SOLID, 0, 0},
    {"hidden", 0, 0, GRADIENT | PERSPECTIVE | NEAR_FIRST, SOLID, PAL256, 0},
    {"sprite", 0, 0, 0, SOLID, PAL256, 0},
    {"textured", 0, 0, GRADIENT | PERSPECTIVE, SOLID, PAL256, 0},
    {"antialiased", 0, 0, GRADIENT | PERSPECTIVE, SOLID, PAL256, DISP_ANTIALIASING},
    {"w-depth", 0, 0, GRADIENT | PERSPECTIVE | W_DEPTH, SOLID, PAL256, 0},
    {"depth-equal", 0, 0, GRADIENT | PERSPECTIVE | ONE_DEPTH, SOLID | ATTR_DEPTH_EQUAL, PAL256, 0},
    {"cut-out", 0, 0, GRADIENT | PERSPECTIVE, SOLID, FORMAT_DIRECT << 26 | TEXTURE_64, 0},
    {"translucent", 0, 0, GRADIENT | PERSPECTIVE, HALF_CLEAR, PAL256, 0},
    {"decal", 0, 0, GRADIENT | PERSPECTIVE, SOLID | ATTR_DECAL, FORMAT_A5I3 << 26 | TEXTURE_64, 0},
    {"toon", 0, 0, GRADIENT | PERSPECTIVE, SOLID | ATTR_TOON, PAL256, 0},
    {"highlight", 0, 0, GRADIENT | PERSPECTIVE, SOLID | ATTR_TOON, PAL256, DISP_HIGHLIGHT},
    {"shadow", 0, 0, PERSPECTIVE | MASKS, HALF_CLEAR | ATTR_SHADOW, 0, 0},
    {"wireframe", 0, 0, GRADIENT | PERSPECTIVE, 0, 0, 0},
};

enum { REAR_DEPTH = 0x6000 };

static unsigned layer_count(const part *self) { return self->traits & ONE_LAYER || self->width == 0 ? 1 : LAYERS; }

static bool is_mask(const part *self, unsigned layer) { return self->traits & MASKS && layer % 2 == 0; }

static uint32_t depth_of(const part *self, unsigned layer, unsigned corner)
{
    if (self->traits & ONE_DEPTH)
        return 512 * REAR_DEPTH + 511;
    if (is_mask(self, layer))
        return 512 * (REAR_DEPTH + 16) + corner;
    return 0x100000 * (self->traits & NEAR_FIRST ? 1 + layer : LAYERS - layer) + 0x1000 * corner;
}

static ds3d_vertex make_vertex(const part *self, unsigned left, unsigned top, unsigned layer, unsigned corner)
{
    static const uint16_t colors[] = {0x001F, 0x03E0, 0x7C00, 0x7FFF};
    const unsigned width = self->traits & SLIVERS ? 1 : self->width;
    const unsigned x = left + (corner >= 2 ? width : 0), y = top + (corner == 1 || corner == 2 ? self->height : 0);
    const bool perspective = self->traits & PERSPECTIVE;

    return (ds3d_vertex){
        .x = (uint16_t)(x << DS3D_SUBPIXEL_BITS),
        .y = (uint16_t)(y << DS3D_SUBPIXEL_BITS),
        .depth = depth_of(self, layer, corner),
        .w = (uint16_t)(0x4000 + (perspective ? 0x0A31 * corner : 0)),
        .color = colors[self->traits & GRADIENT ? corner : 3],
        .s = (int16_t)(perspective ? 23 * x + 9 * y : 16 * x),
        .t = (int16_t)(perspective ? 19 * y + 7 * x : 16 * y),
    };
}

static void add_tile(host_frame *made, const part *self, unsigned left, unsigned top, unsigned layer)
{
    const uint32_t number = made->frame.polygon_count++;
    const uint32_t id = is_mask(self, layer) ? 0 : 1 + 8 * layer + number % 7;

    made->polygons[number] = (ds3d_polygon){
        .attributes = self->attributes | attr_id(id),
        .texture = self->texture,
        .first_vertex = (uint16_t)made->frame.vertex_count,
        .vertex_count = 4,
        .number = (uint16_t)number,
    };
    for (unsigned corner = 0; corner < 4; corner++)
        made->vertices[made->frame.vertex_count++] = make_vertex(self, left, top, layer, corner);
}

static host_frame *make_frame(const part *self)
{
    host_frame *made = allocate(sizeof *made);
    ds3d_registers *registers = &made->frame.registers;

    made->frame = (ds3d_frame){.size = sizeof made->frame, .polygons = made->polygons, .vertices = made->vertices};
    made->frame.flags = self->traits & W_DEPTH ? DS3D_FRAME_W_DEPTH : 0;
    registers->disp3dcnt = (uint16_t)(self->display | DISP_TEXTURES | DISP_BLENDING);
    registers->clear_color = SOLID;
    registers->clear_depth = REAR_DEPTH;
    for (unsigned i = 0; i < 32; i++) {
        registers->fog_table[i] = (uint8_t)(4 * i);
        registers->toon_table[i] = (uint16_t)(0x421 * i);
    }
    for (unsigned layer = 0; layer < layer_count(self) && self->width > 0; layer++)
        for (unsigned top = 0; top < DS3D_HEIGHT; top += self->height)
            for (unsigned left = 0; left < DS3D_WIDTH; left += self->width)
                add_tile(made, self, left, top, layer);
    return made;
}

static void report_units(bench_state *state, const part *self, uint32_t polygons)
{
    if (self->traits & SLIVERS)
        bench_report_each(state, "polygon", polygons);
    else
        bench_report_each(state, "pixel", layer_count(self) * TRACE_PIXELS);
    if (polygons)
        bench_report_each(state, "span", (double)polygons * self->height);
}

static void run(bench_state *state, const void *argument)
{
    const part_case *self = argument;
    trace_player *player = bench_player(self->backend, 0, 1);
    host_frame *made = make_frame(&self->part);

    fill_with_noise(player);
    while (bench_keep_running(state)) {
        player->texture[0] ^= self->uploads;
        bench_require(ds3d_begin_frame(player->renderer, &made->frame) != DS3D_FRAME_INVALID, "a frame was refused");
        trace_player_render_rows(player);
    }
    report_units(state, &self->part, made->frame.polygon_count);
    free(made);
    trace_player_free(player);
}

static part_case *new_case(part from, unsigned backend)
{
    part_case *self = allocate(sizeof *self);

    *self = (part_case){from, backend, false};
    return self;
}

static void add_spans(const part *from, unsigned backend, unsigned width)
{
    part_case *self = new_case(*from, backend);

    self->part.width = width;
    self->part.height = 48;
    bench_add(run, self, "rendering/span-%s/width:%u/%s", from->name, width, ds3d_backend_name(backend));
}

/* A texture that stays, one that must be decoded in every frame, and one too large for any cache. */
static void add_texels(uint32_t format, unsigned backend)
{
    static const struct {
        const char *name;
        uint32_t size;
    } kinds[] = {{"fetch", 4}, {"upload", 4}, {"fetch-large", 7}};

    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const uint32_t texture = texture_image(format, kinds[i].size, kinds[i].size) | TEXTURE_REPEAT;
        part_case *self = new_case((part){NULL, 128, 48, PERSPECTIVE, SOLID, texture, 0}, backend);
        self->uploads = i == 1;
        bench_add(run, self, "rendering/texel-%s/%s/%s", kinds[i].name, format_names[format],
                  ds3d_backend_name(backend));
    }
}

void add_rendering_benchmarks(unsigned backend)
{
    for (size_t i = 0; i < sizeof whole_parts / sizeof *whole_parts; i++)
        bench_add(run, new_case(whole_parts[i], backend), "rendering/%s/%s", whole_parts[i].name,
                  ds3d_backend_name(backend));
    for (size_t i = 0; i < sizeof span_parts / sizeof *span_parts; i++) {
        add_spans(&span_parts[i], backend, 4);
        add_spans(&span_parts[i], backend, 128);
    }
    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_DIRECT; format++)
        add_texels(format, backend);
}
