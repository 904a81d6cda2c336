/* The polygons of a random scene. */
#include "builder.h"

enum { PIXEL = 2 * ONE / DS3D_WIDTH };

/* How vertices get their colour and texture coordinates. */
typedef struct style {
    enum { VARYING, CONSTANT, WHITE, LIT } color;
    uint32_t texel_range; /* in sixteenths, either way */
} style;

/* Once in `count` times, some of the bits of `options`. */
static uint32_t sometimes(choices *from, uint32_t count, uint32_t options)
{
    return one_in(from, count) ? choose_word(from) & options : 0;
}

/* There are few IDs, so that equal ones meet. */
static uint32_t choose_attributes(choices *from)
{
    static const uint32_t modes[] = {0, 0, 0, 0, 0, ATTR_DECAL, ATTR_TOON, ATTR_TOON, ATTR_SHADOW};
    uint32_t attributes = ATTR_BACK | ATTR_FRONT | ATTR_CLIP_FAR | CHOOSE_FROM(from, modes);

    attributes |= attr_alpha(one_in(from, 3) ? choose_up_to(from, 30) : 31);
    attributes &= one_in(from, 16) ? ~attr_alpha(31) : UINT32_MAX;
    attributes |= choose_word(from) & (attr_id(9) | ATTR_FOG | ATTR_WRITE_DEPTH | ATTR_KEEP_DOTS | 15);
    attributes ^= sometimes(from, 6, ATTR_BACK | ATTR_FRONT | ATTR_CLIP_FAR | ATTR_DEPTH_EQUAL);
    return attributes ^ sometimes(from, 16, UINT32_MAX);
}

static void set_texture(builder *self)
{
    const uint32_t index = choose_up_to(self->from, TEXTURE_COUNT - 1);
    uint32_t param = one_in(self->from, 4) ? 0 : self->textures[index];

    param |= choose_word(self->from) & (15 << 16 | TEXTURE_ZERO_CLEAR);
    param |= sometimes(self->from, 6, 3U << 30);
    send_command(self, TEXIMAGE_PARAM, param);
    send_command(self, PLTT_BASE, self->palettes[one_in(self->from, 8) ? 0 : index]);
}

static style choose_style(builder *self)
{
    style chosen = {.color = choose_up_to(self->from, LIT)};

    chosen.texel_range = (16U << choose_up_to(self->from, 11)) - 1;
    send_command(self, COLOR, chosen.color == WHITE ? 0x7FFF : choose_up_to(self->from, 0x7FFF));
    return chosen;
}

static void decorate_vertex(builder *self, style with)
{
    const int32_t s = choose_signed(self->from, with.texel_range), t = choose_signed(self->from, with.texel_range);

    send_command(self, TEXCOORD, two_halves(s, t));
    if (with.color == VARYING)
        send_command(self, COLOR, choose_up_to(self->from, 0x7FFF));
    if (with.color == LIT)
        send_command(self, NORMAL, choose_word(self->from));
}

/* Mostly VTX_16. The other forms keep or round some coordinates. */
static void send_vertex_in_any_form(builder *self, point at)
{
    switch (one_in(self->from, 10) ? VTX_10 + choose_up_to(self->from, 4) : VTX_16) {
    case VTX_10: send_command(self, VTX_10, three_tens(at.x / 64, at.y / 64, at.z / 64)); break;
    case VTX_XY: send_command(self, VTX_XY, two_halves(at.x, at.y)); break;
    case VTX_XZ: send_command(self, VTX_XZ, two_halves(at.x, at.z)); break;
    case VTX_YZ: send_command(self, VTX_YZ, two_halves(at.y, at.z)); break;
    case VTX_DIFF: send_command(self, VTX_DIFF, choose_word(self->from)); break;
    default: send_vertex(self, at);
    }
}

static void draw_shape(builder *self, const shape *drawn, uint32_t attributes, int32_t depth_offset)
{
    const style with = choose_style(self);

    set_texture(self);
    send_command(self, POLYGON_ATTR, attributes);
    send_command(self, BEGIN_VTXS, drawn->primitive);
    for (unsigned i = 0; i < drawn->count; i++) {
        const point at = drawn->points[i];
        decorate_vertex(self, with);
        send_vertex_in_any_form(self, (point){at.x, at.y, at.z + depth_offset});
    }
    send_command(self, END_VTXS, 0);
}

static point choose_near(choices *from, point centre, uint32_t reach, uint32_t depth)
{
    centre.x += choose_signed(from, reach);
    centre.y += choose_signed(from, reach);
    centre.z += choose_signed(from, depth);
    return centre;
}

/* Equal coordinates make vertical and flat edges, lines and dots. */
static void share_coordinates(choices *from, point *at, point other)
{
    const uint32_t shared = sometimes(from, 3, 7);

    at->x = shared & 1 ? other.x : at->x;
    at->y = shared & 2 ? other.y : at->y;
    at->z = shared & 4 ? other.z : at->z;
}

/* From under a pixel across to twice the screen, and often on top of the shape before it. */
static void choose_shape(builder *self)
{
    choices *from = self->from;
    shape *next = &self->last;
    const point centre = one_in(from, 3) ? next->points[0] : choose_near(from, (point){0}, ONE * 7 / 8, ONE * 3 / 4);
    const uint32_t reach = (uint32_t)PIXEL / 4 << choose_up_to(from, 10);
    const uint32_t depth = one_in(from, 4) ? 0 : 2 * ONE >> choose_up_to(from, 8);

    next->primitive = choose_up_to(from, QUAD_STRIP);
    next->count = 4 + choose_up_to(from, reach > ONE / 2 ? 2 : MOST_POINTS - 4);
    for (unsigned i = 0; i < next->count; i++) {
        next->points[i] = choose_near(from, centre, reach, depth);
        if (i > 0)
            share_coordinates(from, &next->points[i], next->points[i - 1]);
    }
}

static void draw_new_shape(builder *self)
{
    choose_shape(self);
    draw_shape(self, &self->last, choose_attributes(self->from), 0);
}

/* A quad with a corner beyond each side of the view, which clipping gives up to ten vertices. At times the viewport
 * wraps round to 511 pixels, for the longest spans that there are. */
static void draw_diamond(builder *self)
{
    static const point corners[] = {
        {0, 3 * ONE / 2, 0}, {-3 * ONE / 2, 0, 0}, {0, -3 * ONE / 2, 0}, {3 * ONE / 2, 0, 0}};
    const uint32_t depth = one_in(self->from, 2) ? 3 * ONE / 2 : ONE / 4;

    self->last = (shape){.primitive = QUADS, .count = 4};
    for (unsigned i = 0; i < 4; i++)
        self->last.points[i] = choose_near(self->from, corners[i], ONE / 3, depth);
    if (one_in(self->from, 3))
        send_command(self, VIEWPORT, 0xBF000002);
    draw_shape(self, &self->last, choose_attributes(self->from), 0);
    set_camera(self);
}

/* Depths that tie, or nearly: the "equal" test, and front faces over back faces. */
static void draw_again(builder *self)
{
    const uint32_t attributes = choose_attributes(self->from);
    const int32_t offset = choose_signed(self->from, 1);
    shape again = self->last;

    if (one_in(self->from, 2)) {
        again.points[0] = self->last.points[2];
        again.points[2] = self->last.points[0];
    }
    draw_shape(self, &again, attributes | sometimes(self->from, 1, ATTR_DEPTH_EQUAL), offset);
}

/* A mask behind the last shape, and a shadow in front of it. */
static void draw_shadow(builder *self)
{
    const uint32_t mask = (choose_attributes(self->from) & ~attr_id(63)) | ATTR_SHADOW;
    const uint32_t shadow = mask | attr_id(1 + choose_up_to(self->from, 8));
    const shape receiver = self->last;

    if (one_in(self->from, 2))
        choose_shape(self);
    draw_shape(self, &self->last, mask, (int32_t)choose_up_to(self->from, ONE / 2));
    draw_shape(self, one_in(self->from, 2) ? &receiver : &self->last, shadow, -ONE / 8);
}

static point at_pixel(int32_t x, int32_t y, int32_t z)
{
    return (point){x * PIXEL - ONE, ONE - (y * 2 * ONE + DS3D_HEIGHT - 1) / DS3D_HEIGHT, z};
}

/* 2D art: tiles that share their edges, mostly at one texel to a pixel. */
static void draw_tiles(builder *self)
{
    static const int32_t steps[] = {16, 16, 16, -16, 8, 32, 17}, corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    choices *from = self->from;
    const int32_t width = 1 + (int32_t)choose_up_to(from, (4U << choose_up_to(from, 6)) - 1);
    const int32_t height = 1 + (int32_t)choose_up_to(from, (3U << choose_up_to(from, 6)) - 1);
    const int32_t left = (int32_t)choose_up_to(from, 255) - 16, top = (int32_t)choose_up_to(from, 191) - 16;
    const int32_t z = choose_signed(from, 8) * (ONE / 8), step = CHOOSE_FROM(from, steps);
    const int32_t s = choose_signed(from, 127) * 8, t = choose_signed(from, 127) * 8;
    const int32_t tiles = 1 + (int32_t)choose_up_to(from, 3);

    set_flat_camera(self);
    set_texture(self);
    choose_style(self);
    send_command(self, POLYGON_ATTR, choose_attributes(from));
    send_command(self, BEGIN_VTXS, QUADS);
    for (int32_t i = 0; i < 4 * tiles; i++) {
        const int32_t x = corners[i % 4][0] * width, y = corners[i % 4][1] * height;
        send_command(self, TEXCOORD, two_halves(s + x * step, t + y * step));
        send_vertex(self, at_pixel(left + i / 4 % 2 * width + x, top + i / 8 * height + y, z));
    }
    set_camera(self);
}

/* Enough small polygons to fill any batch, and at times polygon RAM, vertex RAM or the texture cache. The bulk
 * comes from one choice. */
static void draw_crowd(builder *self)
{
    choices *const outer = self->from;
    const uint32_t count = one_in(outer, 4) ? 6500 : 100 + choose_up_to(outer, 500);
    const style with = choose_style(self);
    choices inner = choices_from_seed(choose_word(outer));
    const bool many_textures = one_in(outer, 2);
    point at = {0};

    set_texture(self);
    send_command(self, POLYGON_ATTR, choose_attributes(outer));
    send_command(self, BEGIN_VTXS, choose_up_to(outer, QUAD_STRIP));
    self->from = &inner;
    for (uint32_t i = 0; i < count; i++) {
        at = choose_near(&inner, (point){at.x * 255 / 256, at.y * 255 / 256, at.z * 7 / 8}, 6 * PIXEL, ONE / 16);
        if (many_textures)
            send_command(self, TEXIMAGE_PARAM, choose_word(&inner) & ~texture_image(0, 6, 6));
        decorate_vertex(self, with);
        send_vertex(self, at);
    }
    self->from = outer;
}

void draw_something(builder *self)
{
    switch (choose_up_to(self->from, 15)) {
    case 8: draw_diamond(self); break;
    case 9:
    case 10: draw_again(self); break;
    case 11:
    case 12: draw_shadow(self); break;
    case 13:
    case 14: draw_tiles(self); break;
    case 15: (one_in(self->from, 6) ? draw_crowd : set_camera)(self); break;
    default: draw_new_shape(self);
    }
}
