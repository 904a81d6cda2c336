/* Texture packs: asks the host for a larger picture in place of each texture, by its hash, and keeps the answer with
 * the texture's entry in the cache. ../setup/materials.h calls ds3di_ask_pack. */
#ifndef DS3DI_RENDER_TEXTURE_PACKS_H
#define DS3DI_RENDER_TEXTURE_PACKS_H

#include "cache.h"
#include "image.h"

/* Asks the pack about a texture that is new or has changed. */
static void ds3di_ask_pack(ds3d_renderer *renderer, const ds3di_cache_entry *entry)
{
    const ds3d_texture_pack *pack = &renderer->enlarged->pack;
    const ds3d_picture none = {NULL, 0, 0};
    ds3d_picture picture = none;

    if (pack->find)
        pack->find(pack->user, ds3di_hash_image(&renderer->vram.own, entry->param, entry->palette), &picture);
    const bool usable = picture.width - 1 < DS3D_MAX_PICTURE_SIZE && picture.height - 1 < DS3D_MAX_PICTURE_SIZE;
    renderer->enlarged->entry_pictures[entry - renderer->cache.entries] = usable ? picture : none;
}

void ds3d_set_texture_pack(ds3d_renderer *renderer, const ds3d_texture_pack *pack)
{
    ds3di_enlargement *enlarged = renderer->enlarged;

    if (!enlarged || renderer->config.scale == 1)
        return;
    memset(&enlarged->pack, 0, sizeof enlarged->pack);
    if (pack)
        enlarged->pack = *pack;
    memset(enlarged->material_pictures, 0, sizeof enlarged->material_pictures);
    ds3di_empty_cache(&renderer->cache);
    renderer->pack_changed = true;
    ds3di_restart_bands(renderer);
}

#endif
