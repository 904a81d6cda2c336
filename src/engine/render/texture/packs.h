/* Texture packs: asks the host for a larger picture in place of each texture, by its hash, and keeps the answer with
 * the texture's entry in the cache. ../setup/materials.h calls ds3di_find_replacement. */
#ifndef DS3DI_RENDER_TEXTURE_PACKS_H
#define DS3DI_RENDER_TEXTURE_PACKS_H

#include "cache.h"
#include "image.h"

/* Asks the pack about a texture that is new or has changed. */
static void ds3di_ask_pack(ds3d_renderer *renderer, const ds3di_cache_entry *entry)
{
    const ds3d_texture_pack *pack = &renderer->enlarged->packs.pack;
    const ds3d_picture none = {NULL, 0, 0};
    ds3d_picture picture = none;

    if (pack->find)
        pack->find(pack->user, ds3di_hash_image(&renderer->vram.own, entry->param, entry->palette), &picture);
    const bool usable = picture.width - 1 < DS3D_MAX_PICTURE_SIZE && picture.height - 1 < DS3D_MAX_PICTURE_SIZE;
    renderer->enlarged->packs.entry_pictures[entry - renderer->cache.entries] = usable ? picture : none;
}

/* Sets the replacement of a material, whose texture has this entry, or null for none. Returns whether there is one. */
static bool ds3di_find_replacement(ds3d_renderer *renderer, size_t material, const ds3di_cache_entry *entry,
                                   bool changed)
{
    ds3di_packs *packs = &renderer->enlarged->packs;
    const ds3d_picture none = {NULL, 0, 0};

    if (changed)
        ds3di_ask_pack(renderer, entry);
    packs->replacements[material].picture = entry ? packs->entry_pictures[entry - renderer->cache.entries] : none;
    return packs->replacements[material].picture.rgba != NULL;
}

void ds3d_set_texture_pack(ds3d_renderer *renderer, const ds3d_texture_pack *pack)
{
    ds3di_enlargement *enlarged = renderer->enlarged;

    if (!enlarged || renderer->config.scale * renderer->config.scale_y == 1)
        return;
    memset(&enlarged->packs, 0, sizeof enlarged->packs);
    if (pack)
        enlarged->packs.pack = *pack;
    ds3di_empty_cache(&renderer->cache);
    renderer->pack_changed = true;
    ds3di_restart_bands(renderer);
}

#endif
