/* Turns a frame's polygons into glTF meshes, and holds gltf_export. Consecutive polygons under the same matrices make a
 * mesh, and consecutive ones of those with the same material make a primitive. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "gltf.h"
#include "materials.h"
#include "states/stand_in.h"

enum { POINTS = 0, LINES = 1, TRIANGLES = 4, FLOAT = 5126, ARRAY_BUFFER = 34962 };

/* As it lies in the buffer. */
typedef struct corner {
    float position[3], color[3], texcoord[2];
} corner;

enum { COLOR_OFFSET = 12, TEXCOORD_OFFSET = 24, CORNER_BYTES = 32 };

typedef struct primitive {
    int mode, material;
    bool textured;
    size_t start, count; /* its offset in the buffer, and how many corners it has */
    float low[3], high[3];
} primitive;

typedef struct exporter {
    const inspect_frame *frame;
    gltf_document document;
    json_t *nodes;      /* of the scene */
    json_t *primitives; /* of the open mesh, or null */
    const ds3d_inspection *mesh_state;
    primitive open;
    bool has_camera;
} exporter;

static const ds3d_inspection *state_at(const exporter *self, inspect_index index)
{
    return &self->frame->list->states.at[index].engine;
}

/* ---- Primitives, meshes and the camera ---- */

static json_t *accessor(const primitive *open, int view, int offset, const char *type)
{
    return json_pack("{s:i,s:i,s:i,s:I,s:s}", "bufferView", view, "byteOffset", offset, "componentType", FLOAT, "count",
                     (json_int_t)open->count, "type", type);
}

static json_t *vector(const float v[3]) { return json_pack("[f,f,f]", (double)v[0], (double)v[1], (double)v[2]); }

static void close_primitive(exporter *self)
{
    gltf_document *document = &self->document;
    const primitive *open = &self->open;

    if (open->count == 0)
        return;

    const int view =
        gltf_add(document, "bufferViews",
                 json_pack("{s:i,s:I,s:I,s:i,s:i}", "buffer", 0, "byteOffset", (json_int_t)open->start, "byteLength",
                           (json_int_t)open->count * CORNER_BYTES, "byteStride", CORNER_BYTES, "target", ARRAY_BUFFER));
    json_t *positions = accessor(open, view, 0, "VEC3"), *attributes = json_object();
    gltf_set(document, positions, "min", vector(open->low));
    gltf_set(document, positions, "max", vector(open->high));
    gltf_set(document, attributes, "POSITION", json_integer(gltf_add(document, "accessors", positions)));
    gltf_set(document, attributes, "COLOR_0",
             json_integer(gltf_add(document, "accessors", accessor(open, view, COLOR_OFFSET, "VEC3"))));
    if (open->textured)
        gltf_set(document, attributes, "TEXCOORD_0",
                 json_integer(gltf_add(document, "accessors", accessor(open, view, TEXCOORD_OFFSET, "VEC2"))));
    gltf_append(document, self->primitives,
                json_pack("{s:o,s:i,s:i}", "attributes", attributes, "material", open->material, "mode", open->mode));
    self->open.count = 0;
}

static void add_node(exporter *self, const char *name, const char *kind, int index)
{
    const int node = gltf_add(&self->document, "nodes", json_pack("{s:s,s:i}", "name", name, kind, index));
    gltf_append(&self->document, self->nodes, json_integer(node));
}

/* Only a plain perspective projection is a glTF camera. */
static void add_camera(exporter *self, const int32_t m[16])
{
    const double z_near = m[10] == -(int64_t)m[11] ? 0 : m[14] / ((double)m[10] + m[11]);

    if (self->has_camera || m[0] <= 0 || m[5] <= 0 || m[11] >= 0 || z_near <= 0 ||
        (m[1] | m[2] | m[3] | m[4] | m[6] | m[7] | m[8] | m[9] | m[12] | m[13] | m[15]) != 0)
        return;
    self->has_camera = true;
    add_node(self, "camera", "camera",
             gltf_add(&self->document, "cameras",
                      json_pack("{s:s,s:{s:f,s:f,s:f}}", "type", "perspective", "perspective", "yfov",
                                2 * atan(-(double)m[11] / m[5]), "aspectRatio", (double)m[5] / m[0], "znear", z_near)));
}

/* A stand-in has a position matrix for each vertex, so its meshes go by texture instead. */
static bool is_same_mesh(const ds3d_inspection *a, const ds3d_inspection *b)
{
    if (memcmp(a->projection, b->projection, sizeof a->projection) != 0)
        return false;
    if (stand_in_is_point(a->position) && stand_in_is_point(b->position))
        return a->teximage_param == b->teximage_param && a->pltt_base == b->pltt_base;
    return memcmp(a->position, b->position, sizeof a->position) == 0;
}

/* A mesh is named after the command that completed its first polygon, or after that polygon's place in a stand-in. */
static void enter_mesh(exporter *self, const inspect_polygon *polygon)
{
    const ds3d_inspection *state = state_at(self, polygon->state), *open = self->mesh_state;
    char name[24];

    if (open && is_same_mesh(open, state))
        return;
    close_primitive(self);
    json_decref(self->primitives);
    self->primitives = json_array();
    self->mesh_state = state;
    if (stand_in_is_point(state->position))
        snprintf(name, sizeof name, "part %u", (unsigned)(polygon - self->frame->list->polygons.at));
    else
        snprintf(name, sizeof name, "@%" PRIu64, self->frame->list->commands.at[polygon->command].offset);
    add_node(self, name, "mesh",
             gltf_add(&self->document, "meshes", json_pack("{s:s,s:O}", "name", name, "primitives", self->primitives)));
    add_camera(self, state->projection);
}

static void enter_primitive(exporter *self, const gltf_surface *surface, int mode)
{
    const int material = gltf_add_material(&self->document, self->frame, surface);

    if (self->open.count > 0 && self->open.material == material && self->open.mode == mode)
        return;
    close_primitive(self);
    self->open = (primitive){.mode = mode, .material = material, .start = self->document.buffer.count};
    self->open.textured = surface->texture.format != 0;
}

static void add_corner(exporter *self, const corner *added)
{
    primitive *open = &self->open;

    for (int i = 0; i < 3; i++) {
        open->low[i] = open->count ? fminf(open->low[i], added->position[i]) : added->position[i];
        open->high[i] = open->count ? fmaxf(open->high[i], added->position[i]) : added->position[i];
    }
    open->count++;
    gltf_add_floats(&self->document, added->position, 3);
    gltf_add_floats(&self->document, added->color, 3);
    gltf_add_floats(&self->document, added->texcoord, 2);
}

/* ---- Polygons ---- */

static corner make_corner(const exporter *self, const gltf_surface *surface, const inspect_vertex *vertex)
{
    const int32_t *m = state_at(self, vertex->state)->position;
    const int16_t *p = vertex->source.position;
    const double w = m[15] != 0 && (m[3] | m[7] | m[11]) == 0 ? m[15] : 4096;
    corner made = {.texcoord = {(float)vertex->source.s / (float)(16 * surface->texture.width),
                                (float)vertex->source.t / (float)(16 * surface->texture.height)}};

    for (int i = 0; i < 3; i++)
        made.position[i] =
            (float)((((double)p[0] * m[i] + (double)p[1] * m[4 + i] + (double)p[2] * m[8 + i]) / 4096 + m[12 + i]) / w);
    gltf_vertex_color(self->frame, surface, vertex->source.color, made.color);
    return made;
}

/* The DS has only polygons: a line or a point is one whose vertices coincide. Returns how many differ. */
static size_t distinct_corners(const exporter *self, const gltf_surface *surface, const inspect_polygon *polygon,
                               corner corners[4])
{
    size_t count = 0;

    for (size_t i = 0; i < polygon->vertex_count; i++) {
        corners[count] = make_corner(self, surface, &polygon->vertices[i]);
        const float *p = corners[count].position;
        bool repeated = false;
        for (const corner *other = corners; other < corners + count; other++)
            repeated |= other->position[0] == p[0] && other->position[1] == p[1] && other->position[2] == p[2];
        count += !repeated;
    }
    return count;
}

static double minor2(const int32_t m[16], int row, int left, int right)
{
    return (double)m[4 * row + left] * m[4 * row + 4 + right] - (double)m[4 * row + right] * m[4 * row + 4 + left];
}

/* The DS judges facing on the screen. A usual projection has a negative determinant, and any other mirrors. */
static bool mirrors(const int32_t m[16])
{
    return minor2(m, 0, 0, 1) * minor2(m, 2, 2, 3) - minor2(m, 0, 0, 2) * minor2(m, 2, 1, 3) +
               minor2(m, 0, 0, 3) * minor2(m, 2, 1, 2) + minor2(m, 0, 1, 2) * minor2(m, 2, 0, 3) -
               minor2(m, 0, 1, 3) * minor2(m, 2, 0, 2) + minor2(m, 0, 2, 3) * minor2(m, 2, 0, 1) >
           0;
}

static void add_layer(exporter *self, const inspect_polygon *polygon, gltf_surface surface)
{
    const ds3d_inspection *state = state_at(self, polygon->state);
    const bool reversed = !surface.front != mirrors(state->projection);
    corner corners[4];
    const size_t count = distinct_corners(self, &surface, polygon, corners);
    const int mode = count == 1 ? POINTS : count == 2 || surface.alpha == 0 ? LINES : TRIANGLES;

    if (surface.mode == GLTF_SHADOW || (count > 2 && !surface.front && !surface.back))
        return;
    enter_mesh(self, polygon);
    enter_primitive(self, &surface, mode);
    for (size_t i = 0; count <= 2 && i < count; i++)
        add_corner(self, &corners[i]);
    for (size_t i = 0; count > 2 && mode == LINES && i < 2 * count; i++)
        add_corner(self, &corners[(i + 1) / 2 % count]);
    for (size_t i = 1; mode == TRIANGLES && i + 1 < count; i++) {
        add_corner(self, &corners[0]);
        add_corner(self, &corners[i + reversed]);
        add_corner(self, &corners[i + !reversed]);
    }
}

static void add_polygon(exporter *self, const inspect_polygon *polygon)
{
    const gltf_surface surface = gltf_describe_surface(&self->document, self->frame, polygon);

    if (surface.alpha_use == GLTF_ALPHA_OVERLAID) {
        gltf_surface under = surface;
        under.texture.format = 0;
        under.alpha_use = GLTF_ALPHA_UNUSED;
        add_layer(self, polygon, under);
    }
    add_layer(self, polygon, surface);
}

const char *gltf_export(const inspect_frame *frame, FILE *out)
{
    exporter self = {.frame = frame, .nodes = json_array()};
    gltf_document *document = &self.document;

    gltf_document_init(document);
    for (size_t i = 0; i < frame->list->polygons.count && !document->failure; i++)
        add_polygon(&self, &frame->list->polygons.at[i]);
    close_primitive(&self);
    if (!self.mesh_state)
        gltf_fail(document, frame->drawn.polygon_count > frame->list->polygons.count
                                ? "its polygons come from a saved state, which lacks their meshes; try a later frame"
                                : "it has no polygons to export");
    gltf_add(document, "extensionsUsed", json_string("KHR_materials_unlit"));
    gltf_set(document, document->root, "scene",
             json_integer(gltf_add(document, "scenes", json_pack("{s:o}", "nodes", self.nodes))));
    gltf_write(document, out);
    json_decref(self.primitives);
    gltf_document_free(document);
    return document->failure;
}
