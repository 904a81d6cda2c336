/* Finds the strips among the polygons, and sends each setting when it changes. */
#include "clip_list.h"

#include "gx/commands.h"

/* TEXIMAGE_PARAM without the coordinates' source: they have been through the texture matrix already. */
enum { TEXTURE_BITS = 0x3FFFFFFF };

void command_words_add(command_words *self, uint32_t code, const uint32_t *parameters)
{
    const size_t count = gx_parameter_count(code);

    if (!ARRAY_RESERVE(self->words, 1 + count)) {
        self->is_incomplete = true;
        return;
    }
    self->words.at[self->words.count] = code;
    memcpy(self->words.at + self->words.count + 1, parameters, count * sizeof *parameters);
    self->words.count += 1 + count;
}

static void send_vertex(command_words *self, const clip_polygon *polygon, size_t corner)
{
    const clip_vertex *vertex = &polygon->vertices[corner];
    uint32_t matrix[16] = {0};

    memcpy(matrix + 12, vertex->clip, sizeof vertex->clip);
    command_words_add(self, GX_MTX_LOAD_4X4, matrix);
    command_words_add_one(self, GX_COLOR, vertex->color);
    command_words_add_one(self, GX_TEXCOORD, vertex->texcoord);
    command_words_add(self, GX_VTX_16, (const uint32_t[]){polygon->label, 0});
}

/* `before` is null for the first polygon. */
static void send_settings(command_words *self, const clip_polygon *polygon, const clip_polygon *before)
{
    if (!before || polygon->viewport != before->viewport)
        command_words_add_one(self, GX_VIEWPORT, polygon->viewport);
    if (!before || polygon->attributes != before->attributes)
        command_words_add_one(self, GX_POLYGON_ATTR, polygon->attributes);
    if (!before || polygon->texture != before->texture)
        command_words_add_one(self, GX_TEXIMAGE_PARAM, polygon->texture & TEXTURE_BITS);
    if (!before || polygon->palette != before->palette)
        command_words_add_one(self, GX_PLTT_BASE, polygon->palette);
}

/* Whether `next` can be polygon number `place` of a strip, after `last` (geometry.md, Sharing with the previous
 * polygon). */
static bool continues_strip(const clip_polygon *last, const clip_polygon *next, size_t place)
{
    const bool is_quad = last->count == 4, is_odd = place % 2;
    const clip_vertex *first = &last->vertices[is_quad ? 3 : is_odd ? 2 : 0];
    const clip_vertex *second = &last->vertices[!is_quad && is_odd ? 1 : 2];

    return memcmp(last, next, offsetof(clip_polygon, label)) == 0 &&
           memcmp(first, &next->vertices[0], sizeof *first) == 0 &&
           memcmp(second, &next->vertices[1], sizeof *second) == 0;
}

/* A strip's quad has its last two vertices sent in reverse. */
static void send_strip(command_words *self, const clip_polygon *polygons, size_t count)
{
    for (size_t k = 0; k < count; k++)
        for (size_t corner = k == 0 ? 0 : 2; corner < polygons->count; corner++)
            send_vertex(self, &polygons[k], count > 1 && polygons->count == 4 && corner >= 2 ? corner ^ 1 : corner);
}

void clip_list_send(command_words *self, const clip_polygon *polygons, size_t count)
{
    command_words_add_one(self, GX_MTX_MODE, GX_MATRIX_POSITION);
    for (size_t first = 0, length; first < count; first += length) {
        const clip_polygon *start = &polygons[first];
        for (length = 1; first + length < count && continues_strip(start + length - 1, start + length, length);)
            length++;
        send_settings(self, start, first > 0 ? start - 1 : NULL);
        command_words_add_one(self, GX_BEGIN_VTXS, (length > 1 ? GX_TRIANGLE_STRIP : GX_TRIANGLES) + start->count - 3);
        send_strip(self, start, length);
    }
}
