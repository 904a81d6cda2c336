/* Turns a polygon's attributes and texture into a glTF material, with its sampler and its image as PNG. */
#include "materials.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash_name.h"
#include "io/png_file.h"

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648, REPEAT = 10497 };
enum { TEXTURES_ON = 1, HIGHLIGHT = 2 }; /* of DISP3DCNT */
enum { FORMAT_A3I5 = 1, FORMAT_A5I3 = 6, SOLID = 31 };
enum { MOST_BAKES = 16 }; /* of one texture */

static unsigned field(uint32_t code, const char *name, uint32_t word)
{
    return gx_field_bits(gx_find_field(gx_command_layout(code), name), &word);
}

static size_t texel_bytes(const gltf_surface *surface)
{
    return (size_t)4 * surface->texture.width * surface->texture.height;
}

/* As RGBA, for the caller to free. Null fails the document. */
static uint8_t *decode(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    uint8_t *texels = malloc(texel_bytes(surface));

    if (texels)
        ds3d_decode_texture(frame->vram, surface->teximage_param, surface->pltt_base, DS3D_FORMAT_RGBA8888, texels,
                            texel_bytes(surface));
    else
        gltf_fail(document, "out of memory");
    return texels;
}

/* A key under which the document remembers something of a surface's texture. */
static gx_text key_of(const char *what, const gltf_surface *surface, unsigned detail)
{
    gx_text key;

    snprintf(key.text, sizeof key.text, "%s/%" PRIx32 "/%" PRIx32 "/%x", what, surface->teximage_param,
             surface->pltt_base, detail);
    return key;
}

static gx_text image_key(const gltf_surface *surface)
{
    return key_of(surface->alpha_use == GLTF_ALPHA_BAKED ? "baked" : "image", surface, surface->backdrop);
}

/* ---- Decals ---- */

static bool is_solid(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    const gx_text key = key_of("solid", surface, 0);

    if (gltf_recall(document, key.text) >= 0)
        return gltf_recall(document, key.text);

    uint8_t *texels = decode(document, frame, surface);
    bool solid = true;
    for (size_t at = 3; texels && at < texel_bytes(surface); at += 4)
        solid &= texels[at] == 255;
    free(texels);
    return gltf_remember(document, key.text, solid);
}

/* One image for each colour is exact and simple, but a lit model has a colour for each polygon. */
static bool may_bake(gltf_document *document, const gltf_surface *baked)
{
    const gx_text key = key_of("bakes", baked, 0);
    const int count = gltf_recall(document, key.text) < 0 ? 0 : gltf_recall(document, key.text);

    if (gltf_recall(document, image_key(baked).text) >= 0)
        return true;
    return count < MOST_BAKES && gltf_remember(document, key.text, count + 1);
}

static gltf_surface describe_decal(gltf_document *document, const inspect_frame *frame, const inspect_polygon *polygon,
                                   gltf_surface surface)
{
    gltf_surface baked = surface;
    bool has_one_color = true;

    baked.alpha_use = GLTF_ALPHA_BAKED;
    baked.backdrop = polygon->vertices[0].source.color;
    for (size_t i = 1; i < polygon->vertex_count; i++)
        has_one_color &= polygon->vertices[i].source.color == baked.backdrop;
    surface.alpha_use = is_solid(document, frame, &surface) ? GLTF_ALPHA_UNUSED : GLTF_ALPHA_OVERLAID;
    return surface.alpha_use == GLTF_ALPHA_OVERLAID && has_one_color && may_bake(document, &baked) ? baked : surface;
}

static void bake(uint8_t *texels, size_t size, uint16_t backdrop)
{
    for (uint8_t *texel = texels; texel < texels + size; texel += 4) {
        for (int i = 0; i < 3; i++) {
            const unsigned under = ((backdrop >> 5 * i & 31u) * 255 + 15) / 31;
            texel[i] = (uint8_t)((texel[i] * texel[3] + under * (255u - texel[3]) + 127) / 255);
        }
        texel[3] = 255;
    }
}

/* ---- Surfaces, images and materials ---- */

gltf_surface gltf_describe_surface(gltf_document *document, const inspect_frame *frame, const inspect_polygon *polygon)
{
    const ds3d_inspection *state = &frame->list->states.at[polygon->state].engine;
    const uint32_t param = frame->drawn.registers.disp3dcnt & TEXTURES_ON ? state->teximage_param : 0;
    const gltf_surface surface = {
        .mode = field(GX_POLYGON_ATTR, "mode", state->polygon_attr),
        .alpha = field(GX_POLYGON_ATTR, "alpha", state->polygon_attr),
        .front = field(GX_POLYGON_ATTR, "front", state->polygon_attr),
        .back = field(GX_POLYGON_ATTR, "back", state->polygon_attr),
        .teximage_param = param,
        .pltt_base = state->pltt_base,
        .texture = gx_locate_texture(param, state->pltt_base),
    };

    return surface.mode == GLTF_DECAL && surface.texture.format != 0 ? describe_decal(document, frame, polygon, surface)
                                                                     : surface;
}

static void add_png(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    const png_image image = {
        .width = surface->texture.width, .height = surface->texture.height, .format = PNG_FORMAT_RGBA};
    uint8_t *texels = decode(document, frame, surface);

    if (!texels) {
        gltf_fail(document, "out of memory");
        return;
    }
    if (surface->alpha_use == GLTF_ALPHA_BAKED)
        bake(texels, texel_bytes(surface), surface->backdrop);

    const blob png = png_encode(image, texels, NULL);
    gltf_add(document, "bufferViews",
             json_pack("{s:i,s:I,s:I}", "buffer", 0, "byteOffset", (json_int_t)document->buffer.count, "byteLength",
                       (json_int_t)png.size));
    gltf_add_bytes(document, png.data, png.size);
    free(texels);
    free(png.data);
}

/* An image is named by its hash, as everywhere else. Hashing reads all of it, so that is remembered too. */
static int add_image(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    const gx_text source = image_key(surface);
    char name[32];

    if (gltf_recall(document, source.text) >= 0)
        return gltf_recall(document, source.text);
    hash_name_write(name, ds3d_hash_texture(frame->vram, surface->teximage_param, surface->pltt_base));
    if (surface->alpha_use == GLTF_ALPHA_BAKED)
        snprintf(name + strlen(name), sizeof name - strlen(name), "-on-%04x", surface->backdrop);
    if (gltf_recall(document, name) < 0) {
        const int view = (int)json_array_size(json_object_get(document->root, "bufferViews"));
        add_png(document, frame, surface);
        gltf_remember(document, name,
                      gltf_add(document, "images",
                               json_pack("{s:s,s:s,s:i}", "name", name, "mimeType", "image/png", "bufferView", view)));
    }
    return gltf_remember(document, source.text, gltf_recall(document, name));
}

static int wrapping(uint32_t param, const char *repeat, const char *flip)
{
    if (!field(GX_TEXIMAGE_PARAM, repeat, param))
        return CLAMP_TO_EDGE;
    return field(GX_TEXIMAGE_PARAM, flip, param) ? MIRRORED_REPEAT : REPEAT;
}

static int add_texture(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    const int sampler = gltf_share(document, "samplers",
                                   json_pack("{s:i,s:i,s:i,s:i}", "magFilter", NEAREST, "minFilter", NEAREST, "wrapS",
                                             wrapping(surface->teximage_param, "repeat_s", "flip_s"), "wrapT",
                                             wrapping(surface->teximage_param, "repeat_t", "flip_t")));

    return gltf_share(document, "textures",
                      json_pack("{s:i,s:i}", "sampler", sampler, "source", add_image(document, frame, surface)));
}

static const char *alpha_mode(const gltf_surface *surface)
{
    const unsigned format = surface->alpha_use == GLTF_ALPHA_SHOWS_THROUGH ? surface->texture.format : 0;

    if (surface->alpha_use == GLTF_ALPHA_OVERLAID) /* which also has it drawn after what it lies on */
        return "BLEND";
    if (surface->alpha == 0)
        return "OPAQUE";
    if (surface->alpha < SOLID || format == FORMAT_A3I5 || format == FORMAT_A5I3)
        return "BLEND";
    return format != 0 ? "MASK" : "OPAQUE";
}

/* The DS has lit the vertices already, so the material is unlit. */
int gltf_add_material(gltf_document *document, const inspect_frame *frame, const gltf_surface *surface)
{
    const double alpha = surface->alpha ? surface->alpha / (double)SOLID : 1;
    json_t *color = json_pack("{s:[i,i,i,f],s:i}", "baseColorFactor", 1, 1, 1, alpha, "metallicFactor", 0);

    if (surface->texture.format != 0)
        gltf_set(document, color, "baseColorTexture",
                 json_pack("{s:i}", "index", add_texture(document, frame, surface)));
    return gltf_share(document, "materials",
                      json_pack("{s:o,s:s,s:b,s:{s:{}}}", "pbrMetallicRoughness", color, "alphaMode",
                                alpha_mode(surface), "doubleSided", surface->front && surface->back, "extensions",
                                "KHR_materials_unlit"));
}

static float linear(unsigned channel)
{
    const double value = (channel < 31 ? channel : 31) / 31.0;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

/* rendering.md, Colour and alpha: done here at each vertex, since glTF cannot do it at each pixel. */
void gltf_vertex_color(const inspect_frame *frame, const gltf_surface *surface, uint16_t color, float out[3])
{
    const ds3d_registers *registers = &frame->drawn.registers;
    const unsigned red = color & 31u;

    for (int i = 0; i < 3; i++) {
        unsigned channel = color >> 5 * i & 31u;
        if (surface->mode == GLTF_TOON)
            channel = (registers->toon_table[red] >> 5 * i & 31u) + (registers->disp3dcnt & HIGHLIGHT ? red : 0);
        else if (surface->mode == GLTF_DECAL && surface->texture.format != 0)
            channel = 31;
        out[i] = linear(channel);
    }
}
