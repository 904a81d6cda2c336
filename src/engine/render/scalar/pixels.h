/* The scalar back end's rules for one pixel of a span: its depth test, its colour, and how it is stored. It follows
 * sections 7 to 9 of rendering.md. strip.h calls these in that order, and collects what they find in a ds3d_hit. */
#ifndef DS3DI_RENDER_SCALAR_PIXELS_H
#define DS3DI_RENDER_SCALAR_PIXELS_H

#include "../enlarged/images.h"
#include "edges.h"

/* All that drawing a pixel needs to know of its polygon and of the frame. */
typedef struct {
    const ds3d_registers *registers;
    const ds3d_vram *vram;
    const ds3di_images *images;           /* in an enlarged picture: the segment's, */
    const ds3di_replacement *replacement; /* and the texture pack's part in them */
    uint32_t attr, texture, palette;      /* as in ds3di_material */
    uint32_t threshold;                   /* of the alpha test */
    uint8_t id, kind;
    bool back, w_depth, filters;
} ds3di_polygon_state;

/* A screen position's pixels and stencil entry. */
typedef struct {
    ds3di_pixel *upper, *lower;
    uint8_t *stencil;
} ds3di_pixel_stack;

/* ---- The depth test and the target (7, 9.3) ---- */

DS3DI_INLINE bool ds3di_depth_passes(const ds3di_polygon_state *state, int32_t z, int32_t stored, bool stored_back)
{
    if (ds3di_attr_depth_equal(state->attr))
        return (z < stored ? stored - z : z - stored) <= ds3di_equal_margin(state->w_depth);
    return z < stored || (z == stored && stored_back && !state->back);
}

DS3DI_INLINE bool ds3di_passes_against(const ds3di_polygon_state *state, int32_t z, const ds3di_pixel *stored)
{
    return ds3di_depth_passes(state, z, stored->depth, stored->back);
}

/* Whether the upper pixel is an edge with something under it. */
DS3DI_INLINE bool ds3di_shows_lower(const ds3di_pixel_stack *at)
{
    return at->upper->side != DS3DI_SIDE_NONE && at->lower->exists;
}

/* The stored pixel that a new one at depth z goes to, or null if it is dropped. `allowed` is a shadow's stencil
 * entry, and has both bits for other polygons. */
DS3DI_INLINE ds3di_pixel *ds3di_choose_target(const ds3di_polygon_state *state, const ds3di_pixel_stack *at, int32_t z,
                                              unsigned allowed)
{
    if (allowed == DS3DI_STENCIL_LOWER)
        return at->lower->exists && ds3di_depth_passes(state, z, at->lower->depth, at->upper->back) ? at->lower : NULL;
    if (allowed & DS3DI_STENCIL_UPPER && ds3di_passes_against(state, z, at->upper))
        return at->upper;
    if (allowed & DS3DI_STENCIL_LOWER && ds3di_shows_lower(at) && ds3di_passes_against(state, z, at->lower))
        return at->lower;
    return NULL;
}

/* ---- Colour and alpha (8.1) ---- */

/* (a * a_weight + b * b_weight) >> shift in all four channels, two at a time. */
DS3DI_INLINE uint32_t ds3di_mix(uint32_t a, uint32_t a_weight, uint32_t b, uint32_t b_weight, int shift)
{
    const uint32_t even = 0x003F003F;
    const uint32_t red_blue = ((a & even) * a_weight + (b & even) * b_weight) >> shift & even;
    const uint32_t green_alpha = ((a >> 8 & even) * a_weight + (b >> 8 & even) * b_weight) >> shift & even;
    return red_blue | green_alpha << 8;
}

DS3DI_INLINE uint32_t ds3di_modulate_channel(uint32_t texel, uint32_t vertex, int channel, int bits)
{
    return ((ds3di_channel(texel, channel) + 1) * (ds3di_channel(vertex, channel) + 1) - 1) >> bits << 8 * channel;
}

DS3DI_INLINE uint32_t ds3di_modulate(uint32_t texel, uint32_t vertex)
{
    return ds3di_modulate_channel(texel, vertex, 0, 6) | ds3di_modulate_channel(texel, vertex, 1, 6) |
           ds3di_modulate_channel(texel, vertex, 2, 6) | ds3di_modulate_channel(texel, vertex, 3, 5);
}

static uint32_t ds3di_decal(uint32_t texel, uint32_t vertex)
{
    const uint32_t tau = ds3di_alpha(texel);
    const uint32_t color = tau == 0 ? vertex : tau == 31 ? texel : ds3di_mix(texel, tau, vertex, 31 - tau, 5);
    return ds3di_with_alpha(color, ds3di_alpha(vertex));
}

static uint32_t ds3di_add_highlight(uint32_t color, uint32_t shade)
{
    uint32_t sum = color & DS3DI_ALPHA;
    for (int c = 0; c < 3; c++)
        sum |= (uint32_t)ds3di_min((int32_t)(ds3di_channel(color, c) + ds3di_channel(shade, c)), 63) << 8 * c;
    return sum;
}

DS3DI_INLINE uint32_t ds3di_sample(const ds3di_polygon_state *state, int32_t s, int32_t t)
{
    return ds3di_texel(state->vram, state->texture, state->palette, ds3di_wrap_coordinate(state->texture, 0, s),
                       ds3di_wrap_coordinate(state->texture, 1, t));
}

/* A pixel's colour and alpha, from its six-bit vertex colour and its texel. */
DS3DI_INLINE uint32_t ds3di_shade(const ds3di_polygon_state *state, uint32_t vertex_color, uint32_t texel)
{
    const uint32_t mode = ds3di_attr_mode(state->attr), red = ds3di_channel(vertex_color, 0);
    const bool highlight = mode == DS3DI_MODE_TOON && ds3di_highlight(state->registers);
    uint32_t color = vertex_color, shade = 0;

    if (mode == DS3DI_MODE_TOON) {
        shade = ds3di_widen(state->registers->toon_table[red / 2]);
        color = highlight ? red * 0x010101 : shade;
    }
    color = ds3di_with_alpha(color, ds3di_attr_alpha(state->attr));
    if (state->texture) {
        const bool modulates = mode == DS3DI_MODE_MODULATE || mode == DS3DI_MODE_TOON;
        color = modulates ? ds3di_modulate(texel, color) : ds3di_decal(texel, color);
    }
    if (highlight)
        color = ds3di_add_highlight(color, shade);
    return ds3di_wireframe(state->attr) ? color | DS3DI_ALPHA : color;
}

/* ---- Writing (8.3, 8.4, 9.2) ---- */

DS3DI_INLINE void ds3di_write_opaque(const ds3di_polygon_state *state, const ds3di_pixel_stack *at, ds3di_pixel *target,
                                     const ds3di_part *part, const ds3d_hit *pixel)
{
    const int32_t coverage = ds3di_min(31, part->ramp >> 5);

    if (part->side != DS3DI_SIDE_NONE && target == at->upper && ds3di_two_layers(state->registers))
        *at->lower = *at->upper;
    target->color = pixel->color;
    target->depth = (int32_t)pixel->depth;
    target->opaque_id = state->id;
    target->translucent_id = DS3D_NO_ID;
    target->side = part->side;
    target->coverage = (uint8_t)(part->inverted ? 31 - coverage : coverage);
    target->back = state->back;
    target->fog = ds3di_attr_fog(state->attr);
}

/* Blends a translucent pixel into a stored one. Returns false if that refuses it. */
DS3DI_INLINE bool ds3di_merge(const ds3di_polygon_state *state, ds3di_pixel *stored, const ds3d_hit *pixel)
{
    const uint32_t alpha = ds3di_alpha(pixel->color), stored_alpha = ds3di_alpha(stored->color);
    uint32_t color = pixel->color;

    if (stored->translucent_id == state->id)
        return false;
    if (state->kind == DS3DI_KIND_SHADOW && stored->translucent_id == DS3D_NO_ID && stored->opaque_id == state->id)
        return false;
    if (ds3di_blending(state->registers) && stored_alpha > 0)
        color = ds3di_mix(color, alpha + 1, stored->color, 31 - alpha, 5);
    stored->color = ds3di_with_alpha(color, alpha > stored_alpha ? alpha : stored_alpha);
    if (ds3di_attr_writes_depth(state->attr))
        stored->depth = (int32_t)pixel->depth;
    stored->translucent_id = state->id;
    stored->back = false;
    stored->fog = stored->fog && ds3di_attr_fog(state->attr);
    return true;
}

/* Marks the stencil where a mask lies behind. Returns a DS3D_HIT_ value. */
static uint32_t ds3di_draw_mask_pixel(const ds3di_polygon_state *state, const ds3di_pixel_stack *at, int32_t z)
{
    uint32_t outcome = DS3D_HIT_FAILED_DEPTH;

    if (ds3di_polygon_alpha(state->attr) <= state->threshold)
        return DS3D_HIT_FAILED_ALPHA;
    if (!ds3di_passes_against(state, z, at->upper)) {
        *at->stencil = DS3DI_STENCIL_UPPER; /* and the lower bit is cleared */
        outcome = DS3D_HIT_MASKED;
    }
    if (ds3di_shows_lower(at) && !ds3di_passes_against(state, z, at->lower)) {
        *at->stencil |= DS3DI_STENCIL_LOWER;
        outcome = DS3D_HIT_MASKED;
    }
    return outcome;
}

#endif
