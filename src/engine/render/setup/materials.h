/* From a polygon's POLYGON_ATTR, TEXIMAGE_PARAM and PLTT_BASE to a material in the plan, with its texture ready and
 * its vector loops chosen. That is done once for all the polygons that share them. plan.h calls ds3di_find_material. */
#ifndef DS3DI_RENDER_SETUP_MATERIALS_H
#define DS3DI_RENDER_SETUP_MATERIALS_H

#include "../common/polygon.h"
#include "../enlarged/images.h"
#include "../texture/cache.h"
#include "../texture/packs.h"

/* Fills in `wrap`, for the formula at DS3DI_WRAP_LEAST. A mirrored axis repeats over twice its size, and then 2 *
 * size - 1 - c, which is c XOR that mask, is the lesser in the second half. */
static void ds3di_set_wrapping(ds3di_material *material)
{
    memset(material->wrap, 0, sizeof material->wrap);
    for (int axis = 0; axis < 2; axis++) {
        const uint32_t last = ds3di_tex_size(material->texture, axis) - 1;
        const bool repeats = ds3di_tex_repeats(material->texture, axis);
        const bool mirrors = repeats && ds3di_tex_mirrors(material->texture, axis);
        material->wrap[DS3DI_WRAP_LEAST] |= (repeats ? 0x8000U : 0) << 16 * axis;
        material->wrap[DS3DI_WRAP_GREATEST] |= (repeats ? 0x7FFFU : last) << 16 * axis;
        material->wrap[DS3DI_WRAP_MASK] |= (mirrors ? 2 * last + 1 : last) << 16 * axis;
        material->wrap[DS3DI_WRAP_MIRROR] |= (mirrors ? 2 * last + 1 : 0) << 16 * axis;
    }
}

static uint32_t ds3di_choose_shader(const ds3di_material *material, bool highlight)
{
    const uint32_t mode = ds3di_attr_mode(material->attr);
    const bool modulates = material->cached && !ds3di_wireframe(material->attr);

    if (!material->texture)
        return mode == DS3DI_MODE_TOON ? DS3DI_TOON : 0;
    if (modulates && mode == DS3DI_MODE_MODULATE)
        return DS3DI_TEXTURED;
    if (modulates && mode == DS3DI_MODE_TOON && !highlight)
        return DS3DI_TEXTURED | DS3DI_TOON;
    return DS3DI_GENERAL;
}

/* Whether a shape's texels run into a mirror image of its texture, which the texel pairs do not hold. */
static bool ds3di_reaches_mirror(const ds3di_material *material, const ds3di_shape *shape)
{
    const uint32_t mirror = material->wrap[DS3DI_WRAP_MIRROR];
    const uint32_t mirrored = (mirror & 0xFFFF ? 0xFFFFU : 0) | (mirror >> 16 ? 0xFFFF0000U : 0);
    return ((shape->least | shape->greatest) & mirrored & ~(mirror >> 1 & 0x7FFF7FFF)) != 0;
}

/* In an enlarged picture, each shape has one shader. `color` is that of its first vertex. Returns the traits that only
 * shapes have. */
static uint16_t ds3di_choose_shape_shader(const ds3d_renderer *renderer, const ds3di_material *material, uint32_t color,
                                          ds3di_shape *shape)
{
    uint32_t shader = material->traits & DS3DI_TRAIT_SHADER;

    if (shape->one_color && !(shader & DS3DI_TOON))
        shader |= DS3DI_ONE_COLOR;
    if (shader & DS3DI_TEXTURED && ds3di_filters(renderer))
        shader |= ds3di_reaches_mirror(material, shape) ? DS3DI_GENERAL : DS3DI_FILTERED;
    else if (shader == (DS3DI_TEXTURED | DS3DI_ONE_COLOR) && color == 0x7FFF && ds3di_attr_alpha(material->attr) == 31)
        shader |= DS3DI_WHITE;
    if (shader & DS3DI_TEXTURED && !(shader & DS3DI_TOON) && !shape->perspective)
        shader |= DS3DI_ONE_W;
    if (shader & DS3DI_GENERAL || shape->hollow)
        shader = DS3DI_GENERAL;
    shape->shader = (uint8_t)(material->kind == DS3DI_KIND_MASK ? (uint32_t)DS3DI_NO_COLOR : shader);
    return (uint16_t)((shape->one_color ? 0 : DS3DI_TRAIT_SHADED) | (shape->perspective ? DS3DI_TRAIT_PERSPECTIVE : 0));
}

static uint32_t ds3di_choose_writer(const ds3di_material *material)
{
    if (material->kind == DS3DI_KIND_MASK)
        return DS3DI_WRITER_MASK;
    if (material->kind == DS3DI_KIND_SHADOW || ds3di_attr_depth_equal(material->attr))
        return DS3DI_WRITER_SPECIAL;
    if (ds3di_polygon_alpha(material->attr) < 31)
        return DS3DI_WRITER_TRANSLUCENT;
    return ds3di_graded_alpha(material->texture) ? DS3DI_WRITER_MIXED : DS3DI_WRITER_OPAQUE;
}

/* Makes the material's texture ready, and notes where it lies. Returns whether a texture pack replaces it. */
static bool ds3di_find_image(ds3d_renderer *renderer, ds3di_material *material)
{
    bool changed = false;
    ds3di_cache_entry *entry =
        material->texture ? ds3di_use_texture(renderer, material->texture, material->palette, &changed) : NULL;
    const bool replaced =
        renderer->enlarged &&
        ds3di_find_replacement(renderer, (size_t)(material - renderer->plan.materials), entry, changed);

    material->cached = entry && !replaced && entry->first_texel != DS3DI_UNCACHED;
    material->words[DS3DI_IMAGE_FIRST_TEXEL] = material->cached ? entry->first_texel : 0;
    if (material->cached && ds3di_decode_if_stale(renderer, entry) && renderer->enlarged && ds3di_filters(renderer))
        DS3DI_DISPATCH_WIDE(renderer->config.backend, ds3di_pair_texels, renderer, material->texture,
                            entry->first_texel);
    return replaced;
}

DS3DI_NOINLINE void ds3di_add_material(ds3d_renderer *renderer, const ds3d_polygon *polygon)
{
    const uint32_t format = ds3di_texturing(&renderer->frame.registers) ? ds3di_tex_format(polygon->texture) : 0;
    const uint32_t attr = polygon->attributes, texture = format == DS3DI_TEXTURE_NONE ? 0 : polygon->texture;
    const uint32_t palette = format == DS3DI_TEXTURE_DIRECT ? 0 : ds3di_palette_address(texture, polygon->palette);
    ds3di_plan *plan = &renderer->plan;
    ds3di_material *material = &plan->materials[plan->material_count++];

    material->attr = attr;
    material->param = polygon->texture;
    material->pltt_base = polygon->palette;
    material->texture = texture;
    material->palette = palette;
    const bool replaced = ds3di_find_image(renderer, material);
    material->words[DS3DI_IMAGE_PITCH] = 1 | ds3di_tex_size(texture, 0) << 16;
    material->words[DS3DI_MERGE_ID] = ds3di_attr_id(attr);
    material->words[DS3DI_MERGE_DEPTH_BITS] =
        DS3DI_DEPTH_BACK | (ds3di_attr_writes_depth(attr) ? UINT32_MAX << DS3DI_DEPTH_SHIFT : 0);
    material->kind = (uint8_t)(ds3di_attr_mode(attr) != DS3DI_MODE_SHADOW ? DS3DI_KIND_ORDINARY
                               : ds3di_attr_id(attr) == 0                 ? DS3DI_KIND_MASK
                                                                          : DS3DI_KIND_SHADOW);
    material->writer = (uint8_t)ds3di_choose_writer(material);
    material->id_fog = ds3di_id_fog_bits(ds3di_attr_id(attr), ds3di_attr_fog(attr));
    material->traits = (replaced ? (uint32_t)DS3DI_GENERAL
                                 : ds3di_choose_shader(material, ds3di_highlight(&renderer->frame.registers))) |
                       ds3di_polygon_alpha(attr) << DS3DI_TRAIT_ALPHA_SHIFT;
    if (ds3di_draws_all_edges(&renderer->frame.registers, attr))
        material->traits |= DS3DI_TRAIT_ALL_EDGES;
    if (ds3di_wireframe(attr))
        material->traits |= DS3DI_TRAIT_WIREFRAME;
    if (texture)
        material->traits |= DS3DI_TRAIT_TEXTURED;
    if (material->traits & DS3DI_TRAIT_SHADER || ds3di_w_depth(renderer))
        material->traits |= DS3DI_TRAIT_VARYING;
    ds3di_set_wrapping(material);

    plan->has_shadows |= material->kind == DS3DI_KIND_SHADOW;
    plan->has_opaque_shadows |= material->kind == DS3DI_KIND_SHADOW && ds3di_polygon_alpha(attr) == 31;
}

/* The index of a polygon's material, which is added if it is new. `table_bits` is the frame's ds3di_table_bits. */
DS3DI_INLINE uint32_t ds3di_find_material(ds3d_renderer *renderer, const ds3d_polygon *polygon, int table_bits)
{
    ds3di_plan *plan = &renderer->plan;
    uint32_t at = ds3di_hash_words(polygon->texture, polygon->attributes + polygon->palette, table_bits);

    for (; plan->material_table[at]; at = ds3di_bits(at + 1, 0, table_bits)) {
        const ds3di_material *known = &plan->materials[plan->material_table[at] - 1];
        if (known->attr == polygon->attributes && known->param == polygon->texture &&
            known->pltt_base == polygon->palette)
            return plan->material_table[at] - 1U;
    }
    ds3di_add_material(renderer, polygon);
    plan->material_table[at] = (uint16_t)plan->material_count;
    return plan->material_count - 1;
}

#endif
