/* The cache of textures. For each that a frame uses, it refreshes the memory that the image depends on (textures.md,
 * 7), and decodes the image again if that has changed. ../setup/materials.h calls ds3di_use_texture, and then
 * ds3di_decode_if_stale unless a pack's picture shows instead. */
#ifndef DS3DI_RENDER_TEXTURE_CACHE_H
#define DS3DI_RENDER_TEXTURE_CACHE_H

#include "../../base/backends.h"
#include "../vector/kernels.h"
#include "vram.h"

/* Repeat, mirror and the coordinate mode do not change the image. */
#define DS3DI_IMAGE_BITS 0x3FF0FFFFU

/* The most bytes of palette that a format 5 image can reach. */
enum { DS3DI_LONGEST_PALETTE = 4 * 0x3FFF + 8 };

static uint32_t ds3di_image_bytes(uint32_t param)
{
    static const uint8_t texel_bits[8] = {0, 8, 2, 4, 8, 2, 8, 16};
    return ds3di_texel_count(param) / 8 * texel_bits[ds3di_tex_format(param)];
}

/* Refreshes a format 5 image's descriptors, and returns whether they have changed after the time `since`. Their
 * range breaks wherever the image enters another slot. */
static bool ds3di_refresh_descriptors(ds3di_vram_copy *vram, uint32_t param, uint64_t since)
{
    const uint32_t end = ds3di_tex_address(param) + ds3di_image_bytes(param);
    bool changed = false;

    for (uint32_t block = ds3di_tex_address(param); block < end;) {
        const uint32_t slot_end = (block / DS3D_TEXTURE_SLOT_SIZE + 1) * DS3D_TEXTURE_SLOT_SIZE;
        const uint32_t size = (slot_end < end ? slot_end : end) - block;
        changed |= ds3di_refresh_vram(vram, DS3D_TEXTURE_SPACE, ds3di_descriptor_address(block), size / 2, since);
        block += size;
    }
    return changed;
}

/* How many bytes of palette an image can use. Scanning the descriptors keeps a format 5 image from going stale
 * whenever any palette changes. Only images that are decoded anyway are scanned, which bounds the work that a frame
 * can cause. */
static uint32_t ds3di_palette_reach(const ds3di_vram_copy *vram, const ds3di_cache_entry *entry)
{
    static const uint16_t palette_bytes[8] = {0, 64, 8, 32, 512, 0, 16, 0};
    uint32_t greatest = 0;

    if (ds3di_tex_format(entry->param) != DS3DI_TEXTURE_4X4)
        return palette_bytes[ds3di_tex_format(entry->param)];
    if (entry->first_texel == DS3DI_UNCACHED)
        return DS3DI_LONGEST_PALETTE;
    for (uint32_t offset = 0, end = ds3di_image_bytes(entry->param); offset < end; offset += 4) {
        const uint32_t address = ds3di_descriptor_address(ds3di_tex_address(entry->param) + offset);
        const uint32_t first = ds3di_bits(ds3di_slot_halfword(vram->bytes, address), 0, 14);
        greatest = first > greatest ? first : greatest;
    }
    return 4 * greatest + 8;
}

/* The scalar back end reads every texel from memory, so that the cache is tested against it. */
static void ds3di_decode_run_scalar(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                    uint32_t count, const uint32_t *texels)
{
    (void)vram, (void)param, (void)palette, (void)first, (void)count, (void)texels;
}

/* ds3d_hash_texture of an entry whose memory is up to date. */
static uint64_t ds3di_hash_entry(const ds3d_renderer *renderer, const ds3di_cache_entry *entry)
{
    enum { DS3DI_PIECE = 4 * 1024 }; /* four rows of the widest image */
    const uint32_t count = ds3di_texel_count(entry->param), piece = count < DS3DI_PIECE ? count : (uint32_t)DS3DI_PIECE;
    uint64_t hash = ds3di_start_hash(entry->param);
    uint32_t texels[DS3DI_PIECE];

    if (renderer->config.backend == DS3D_BACKEND_SCALAR)
        return ds3di_hash_image(&renderer->vram.own, entry->param, entry->palette);
    memset(texels, 0, sizeof *texels * piece); /* for gcc, which sees a way to the scalar back end below */
    for (uint32_t first = 0; first < count; first += piece) {
        DS3DI_DISPATCH_WIDE(renderer->config.backend, ds3di_decode_run, renderer->vram.bytes, entry->param,
                            entry->palette, first, piece, texels);
        hash = ds3di_hash_texels(hash, texels, piece);
    }
    return ds3di_finish_hash(hash);
}

/* Refreshes all that an image depends on but its palette. Returns whether it has changed after the time `since`. */
static bool ds3di_refresh_texel_data(ds3di_vram_copy *vram, uint32_t param, uint64_t since)
{
    bool changed =
        ds3di_refresh_vram(vram, DS3D_TEXTURE_SPACE, ds3di_tex_address(param), ds3di_image_bytes(param), since);

    if (ds3di_tex_format(param) == DS3DI_TEXTURE_4X4)
        changed |= ds3di_refresh_descriptors(vram, param, since);
    return changed;
}

/* Brings an entry's memory up to date. Returns whether the image is new or has changed. */
static bool ds3di_refresh_texture(ds3di_vram_copy *vram, ds3di_cache_entry *entry)
{
    const uint64_t since = entry->checked_at;
    bool changed = since == 0;

    entry->checked_at = vram->now;
    if (!changed && since >= vram->dirty_at)
        return false;
    changed |= ds3di_refresh_texel_data(vram, entry->param, since);
    if (changed)
        entry->palette_bytes = ds3di_palette_reach(vram, entry);
    changed |= ds3di_refresh_vram(vram, DS3D_PALETTE_SPACE, entry->palette, entry->palette_bytes, since);
    entry->stale |= changed;
    return changed;
}

/* Brings the image of an entry that has room in the cache up to date. Returns whether that took any decoding. */
static bool ds3di_decode_if_stale(ds3d_renderer *renderer, ds3di_cache_entry *entry)
{
    if (!entry->stale)
        return false;
    DS3DI_DISPATCH_WIDE(renderer->config.backend, ds3di_decode_run, renderer->vram.bytes, entry->param, entry->palette,
                        0, ds3di_texel_count(entry->param), renderer->decoded + entry->first_texel);
    entry->stale = false;
    return true;
}

static void ds3di_add_cache_entry(ds3d_renderer *renderer, ds3di_cache_entry *entry, uint32_t param, uint32_t palette)
{
    ds3di_cache *cache = &renderer->cache;
    const uint32_t texels = ds3di_texel_count(param);
    const bool wanted = renderer->config.backend != DS3D_BACKEND_SCALAR && texels <= DS3DI_LARGEST_CACHED;
    const bool fits = texels <= DS3DI_CACHE_TEXELS - cache->texel_count;

    entry->param = param;
    entry->palette = palette;
    entry->first_texel = wanted && fits ? cache->texel_count : DS3DI_UNCACHED;
    cache->texel_count += wanted && fits ? texels : 0;
    cache->overflowed |= wanted && !fits;
    cache->entry_count++;
}

/* Finds or adds a texture's entry, and refreshes it once in each frame. `changed` says whether that found it new or
 * changed. */
static ds3di_cache_entry *ds3di_use_texture(ds3d_renderer *renderer, uint32_t param, uint32_t palette, bool *changed)
{
    ds3di_cache *cache = &renderer->cache;
    uint32_t at = ds3di_hash_words(param &= DS3DI_IMAGE_BITS, palette, cache->entry_bits);

    while (cache->entries[at].param && (cache->entries[at].param != param || cache->entries[at].palette != palette))
        at = ds3di_bits(at + 1, 0, cache->entry_bits);

    ds3di_cache_entry *entry = &cache->entries[at];
    if (!entry->param)
        ds3di_add_cache_entry(renderer, entry, param, palette);
    *changed = false;
    if (entry->checked_at != renderer->vram.now) {
        *changed = ds3di_refresh_texture(&renderer->vram, entry);
        cache->texels_in_use += entry->first_texel == DS3DI_UNCACHED ? 0 : ds3di_texel_count(param);
    }
    return entry;
}

static void ds3di_empty_cache(ds3di_cache *cache)
{
    memset(cache->entries, 0, sizeof *cache->entries << cache->entry_bits);
    cache->entry_count = cache->texel_count = 0;
    cache->overflowed = false;
}

/* Nothing is evicted singly. A full cache is emptied, unless the last frame used most of it: frames that name more
 * than it holds would otherwise decode everything again each time. */
static void ds3di_tidy_cache(ds3di_cache *cache)
{
    const bool mostly_stale = cache->texels_in_use < cache->texel_count / 4 * 3;

    if (cache->entry_count >= (1U << cache->entry_bits) / 2 || (cache->overflowed && mostly_stale))
        ds3di_empty_cache(cache);
    cache->texels_in_use = 0;
}

#endif
