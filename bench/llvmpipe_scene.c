#include "llvmpipe_scene.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/memory.h"
#include "support/hardware.h"

enum { MOST_CORNERS = 3 * DS3D_MAX_VERTICES, MOST_TEXTURES = 2 * DS3D_MAX_POLYGONS, WRAP_BITS = 15 << 16 };

/* Bits of a draw's state, beside ATTR_SHADOW's two, ATTR_WRITE_DEPTH and ATTR_DEPTH_EQUAL. */
enum { BLENDED = 1, MASK = 2, CUT_OUT = 4 };

typedef struct gl_vertex {
    float position[4], texel[2];
    uint8_t color[4];
} gl_vertex;

typedef struct gl_texture {
    uint64_t hash;
    uint32_t wrap;
    GLuint name;
    bool has_holes;
} gl_texture;

typedef struct gl_draw {
    uint32_t state, polygon;
    GLuint texture;
    GLsizei corners;
} gl_draw;

struct gl_scene {
    ds3d_registers registers;
    GLuint buffer;
    size_t texture_count, draw_count;
    gl_texture textures[MOST_TEXTURES];
    gl_draw draws[DS3D_MAX_POLYGONS];
    gl_vertex corners[MOST_CORNERS];
    uint8_t texels[4 * 1024 * 1024];
};

static int texture_width(uint32_t param) { return 8 << (param >> 20 & 7); }
static int texture_height(uint32_t param) { return 8 << (param >> 23 & 7); }

static GLint wrap_mode(uint32_t param, int axis)
{
    if (!(param >> (16 + axis) & 1))
        return GL_CLAMP_TO_EDGE;
    return param >> (18 + axis) & 1 ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static void upload_texture(gl_scene *scene, gl_texture *texture, const ds3d_polygon *polygon, const ds3d_vram *vram)
{
    const uint32_t param = polygon->texture;
    const size_t size =
        ds3d_decode_texture(vram, param, polygon->palette, DS3D_FORMAT_RGBA8888, scene->texels, sizeof scene->texels);

    for (size_t alpha = 3; alpha < size; alpha += 4)
        texture->has_holes |= scene->texels[alpha] == 0;
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode(param, 0));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap_mode(param, 1));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture_width(param), texture_height(param), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 scene->texels);
}

static const gl_texture *find_texture(gl_scene *scene, const ds3d_polygon *polygon, const ds3d_vram *vram)
{
    const gl_texture wanted = {.hash = ds3d_hash_texture(vram, polygon->texture, polygon->palette),
                               .wrap = polygon->texture & WRAP_BITS};

    for (size_t i = 0; i < scene->texture_count; i++)
        if (scene->textures[i].hash == wanted.hash && scene->textures[i].wrap == wanted.wrap)
            return &scene->textures[i];

    gl_texture *added = &scene->textures[scene->texture_count++];
    *added = wanted;
    upload_texture(scene, added, polygon, vram);
    return added;
}

static void forget_textures(gl_scene *scene)
{
    while (scene->texture_count > 0)
        glDeleteTextures(1, &scene->textures[--scene->texture_count].name);
}

static uint32_t state_of(const ds3d_polygon *polygon)
{
    const uint32_t attributes = polygon->attributes, kept = attributes & (ATTR_SHADOW | ATTR_DEPTH_EQUAL);

    if ((attributes & ATTR_SHADOW) == ATTR_SHADOW && !(attributes & attr_id(63)))
        return kept | BLENDED | MASK;
    return kept |
           (polygon->flags & DS3D_POLYGON_TRANSLUCENT ? BLENDED | (attributes & ATTR_WRITE_DEPTH) : ATTR_WRITE_DEPTH);
}

/* Hashing is slow, so a polygon takes the texture of an earlier one with the same parameters if it can. */
static void bind_draw(gl_scene *scene, gl_draw *draw, const ds3d_frame *frame, const ds3d_vram *vram)
{
    const ds3d_polygon *polygon = &frame->polygons[draw->polygon];

    for (const gl_draw *earlier = scene->draws; earlier < draw; earlier++) {
        const ds3d_polygon *other = &frame->polygons[earlier->polygon];
        if (other->texture == polygon->texture && other->palette == polygon->palette) {
            draw->texture = earlier->texture;
            draw->state |= earlier->state & CUT_OUT;
            return;
        }
    }

    const gl_texture *texture = find_texture(scene, polygon, vram);
    draw->texture = texture->name;
    draw->state |= texture->has_holes ? CUT_OUT : 0;
}

static uint64_t sort_key(const gl_draw *draw)
{
    const uint64_t batch = draw->state & BLENDED ? UINT64_MAX : (uint64_t)draw->state << 32 | draw->texture;
    return batch << 12 | draw->polygon;
}

/* Opaque polygons go together by state. The others follow, in their own order. */
static int compare_draws(const void *a, const void *b)
{
    return (sort_key(a) > sort_key(b)) - (sort_key(a) < sort_key(b));
}

static void set_color(uint8_t *out, uint32_t color, uint32_t alpha)
{
    for (int channel = 0; channel < 3; channel++)
        out[channel] = (uint8_t)((color >> 5 * channel & 31) * 255 / 31);
    out[3] = (uint8_t)(alpha * 255 / 31);
}

static gl_vertex convert_vertex(const ds3d_frame *frame, const ds3d_polygon *polygon, unsigned index)
{
    const ds3d_vertex *in = &frame->vertices[polygon->first_vertex + index];
    const float w = (float)(in->w ? in->w : 1), depth = (float)in->depth;
    const float x = (float)(in->x >> DS3D_SUBPIXEL_BITS), y = (float)(in->y >> DS3D_SUBPIXEL_BITS);
    const float z = frame->flags & DS3D_FRAME_W_DEPTH ? 1 - 512 / (depth + 257) : depth / 0x800000 - 1;
    const uint32_t alpha = polygon->attributes >> 16 & 31;
    gl_vertex out = {
        .position = {(2 * x / DS3D_WIDTH - 1) * w, (2 * y / DS3D_HEIGHT - 1) * w, z * w, w},
        .texel = {(float)in->s / (float)(16 * texture_width(polygon->texture)),
                  (float)in->t / (float)(16 * texture_height(polygon->texture))},
    };

    set_color(out.color, in->color, alpha ? alpha : 31);
    return out;
}

/* Turns each polygon into a fan of triangles, and joins neighbouring draws of equal state. */
static void batch_draws(gl_scene *scene, const ds3d_frame *frame, size_t polygons)
{
    gl_vertex *corner = scene->corners;
    gl_draw *last = NULL;

    scene->draw_count = 0;
    for (size_t i = 0; i < polygons; i++) {
        const gl_draw draw = scene->draws[i];
        const ds3d_polygon *polygon = &frame->polygons[draw.polygon];
        if (!last || last->state != draw.state || last->texture != draw.texture) {
            last = &scene->draws[scene->draw_count++];
            *last = draw;
        }
        for (unsigned third = 2; third < polygon->vertex_count; third++, last->corners += 3) {
            *corner++ = convert_vertex(frame, polygon, 0);
            *corner++ = convert_vertex(frame, polygon, third - 1);
            *corner++ = convert_vertex(frame, polygon, third);
        }
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *corner * (corner - scene->corners), scene->corners,
                 GL_STREAM_DRAW);
}

void gl_scene_prepare(gl_scene *scene, const ds3d_frame *frame, const ds3d_vram *vram)
{
    size_t count = 0;

    if (scene->texture_count + DS3D_MAX_POLYGONS > MOST_TEXTURES)
        forget_textures(scene);
    scene->registers = frame->registers;
    for (uint32_t i = 0; i < frame->polygon_count; i++) {
        if (frame->polygons[i].flags & DS3D_POLYGON_HIDDEN)
            continue;
        gl_draw *draw = &scene->draws[count++];
        *draw = (gl_draw){.state = state_of(&frame->polygons[i]), .polygon = i};
        if (frame->registers.disp3dcnt & DISP_TEXTURES && texture_format(frame->polygons[i].texture) != 0)
            bind_draw(scene, draw, frame, vram);
    }
    qsort(scene->draws, count, sizeof *scene->draws, compare_draws);
    batch_draws(scene, frame, count);
    glFinish();
}

static void enable(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

static void set_state(const gl_scene *scene, uint32_t state)
{
    const GLboolean writes_color = !(state & MASK);

    enable(GL_BLEND, state & BLENDED && scene->registers.disp3dcnt & DISP_BLENDING);
    enable(GL_ALPHA_TEST, state & CUT_OUT || (state & BLENDED && scene->registers.disp3dcnt & DISP_ALPHA_TEST));
    enable(GL_STENCIL_TEST, (state & ATTR_SHADOW) == ATTR_SHADOW);
    glStencilFunc(state & MASK ? GL_ALWAYS : GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, state & MASK ? GL_REPLACE : GL_KEEP, state & MASK ? GL_KEEP : GL_ZERO);
    glColorMask(writes_color, writes_color, writes_color, writes_color);
    glDepthMask((state & ATTR_WRITE_DEPTH) != 0);
    glDepthFunc(state & ATTR_DEPTH_EQUAL ? GL_LEQUAL : GL_LESS);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, state & ATTR_DECAL ? GL_DECAL : GL_MODULATE);
}

static void clear(const gl_scene *scene)
{
    const ds3d_registers *registers = &scene->registers;
    const int threshold = registers->disp3dcnt & DISP_ALPHA_TEST ? registers->alpha_test_ref & 31 : 0;
    uint8_t color[4];

    set_state(scene, ATTR_WRITE_DEPTH);
    set_color(color, registers->clear_color, registers->clear_color >> 16 & 31);
    glClearColor((float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255, (float)color[3] / 255);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glAlphaFunc(GL_GREATER, (float)threshold / 31);
}

void gl_scene_draw(const gl_scene *scene)
{
    GLint first = 0;

    clear(scene);
    for (const gl_draw *draw = scene->draws; draw < scene->draws + scene->draw_count; first += draw++->corners) {
        if (draw == scene->draws || draw->state != draw[-1].state)
            set_state(scene, draw->state);
        enable(GL_TEXTURE_2D, draw->texture != 0);
        glBindTexture(GL_TEXTURE_2D, draw->texture);
        glDrawArrays(GL_TRIANGLES, first, draw->corners);
    }
    glFinish();
}

/* OpenGL takes an offset into the bound buffer as a pointer. */
static const void *field(size_t offset) { return (const void *)offset; } /* NOLINT(performance-no-int-to-ptr) */

gl_scene *gl_scene_new(void)
{
    gl_scene *scene = allocate(sizeof *scene);

    glGenBuffers(1, &scene->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, scene->buffer);
    glVertexPointer(4, GL_FLOAT, sizeof(gl_vertex), field(offsetof(gl_vertex, position)));
    glTexCoordPointer(2, GL_FLOAT, sizeof(gl_vertex), field(offsetof(gl_vertex, texel)));
    glColorPointer(4, GL_UNSIGNED_BYTE, sizeof(gl_vertex), field(offsetof(gl_vertex, color)));
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_DITHER);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    return scene;
}

void gl_scene_free(gl_scene *scene)
{
    forget_textures(scene);
    glDeleteBuffers(1, &scene->buffer);
    free(scene);
}
