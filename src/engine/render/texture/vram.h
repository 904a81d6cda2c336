/* Keeps the renderer's copy of texture memory equal to the host's, for the ranges that cache.h asks about. Comparing
 * with a copy finds the changes that a host does not report, lets rows render while the host moves on, and gives
 * vector code flat memory that it cannot overrun. */
#ifndef DS3DI_RENDER_TEXTURE_VRAM_H
#define DS3DI_RENDER_TEXTURE_VRAM_H

#include "../../base/bytes.h"
#include "../common/renderer.h"
#include "image.h"

static void ds3di_init_vram(ds3di_vram_copy *vram)
{
    for (size_t slot = 0; slot < 4; slot++)
        vram->own.texture[slot] = vram->bytes + slot * DS3D_TEXTURE_SLOT_SIZE;
    for (size_t slot = 0; slot < 8; slot++)
        vram->own.palette[slot] = vram->bytes + DS3DI_TEXTURE_BYTES + slot * DS3D_PALETTE_SLOT_SIZE;
}

/* Where a DS3D_TEXTURE_SPACE or DS3D_PALETTE_SPACE starts in the copy. */
DS3DI_INLINE uint32_t ds3di_space_start(unsigned space)
{
    return space == DS3D_PALETTE_SPACE ? DS3DI_TEXTURE_BYTES : 0;
}

DS3DI_INLINE uint32_t ds3di_space_bytes(unsigned space)
{
    return space == DS3D_PALETTE_SPACE ? DS3DI_PALETTE_BYTES : DS3DI_TEXTURE_BYTES;
}

/* Notes that a range must be compared before it is used again. What lies outside the space is ignored. */
static void ds3di_mark_pages_dirty(ds3di_vram_copy *vram, unsigned space, uint32_t offset, uint32_t size)
{
    if (offset >= ds3di_space_bytes(space) || size == 0)
        return;
    const uint32_t room = ds3di_space_bytes(space) - offset, start = ds3di_space_start(space) + offset;
    const uint32_t first = start / DS3DI_PAGE_BYTES,
                   last = (start + (size < room ? size : room) - 1) / DS3DI_PAGE_BYTES;
    memset(vram->dirty + first, 1, last + 1 - first);
    vram->dirty_at = vram->now + 1;
}

void ds3d_mark_dirty(ds3d_renderer *renderer, unsigned space, uint32_t offset, uint32_t size)
{
    if (space == DS3D_TEXTURE_SPACE || space == DS3D_PALETTE_SPACE)
        ds3di_mark_pages_dirty(&renderer->vram, space, offset, size);
}

void ds3d_set_vram(ds3d_renderer *renderer, const ds3d_vram *vram)
{
    const ds3d_vram slots = ds3di_slots_or_none(vram);
    ds3di_vram_copy *copy = &renderer->vram;

    for (uint32_t slot = 0; slot < 4; slot++)
        if (slots.texture[slot] != copy->host.texture[slot])
            ds3di_mark_pages_dirty(copy, DS3D_TEXTURE_SPACE, slot * DS3D_TEXTURE_SLOT_SIZE, DS3D_TEXTURE_SLOT_SIZE);
    for (uint32_t slot = 0; slot < 8; slot++)
        if (slots.palette[slot] != copy->host.palette[slot])
            ds3di_mark_pages_dirty(copy, DS3D_PALETTE_SPACE, slot * DS3D_PALETTE_SLOT_SIZE, DS3D_PALETTE_SLOT_SIZE);
    copy->host = slots;
}

/* Moves time on, before a frame's textures are refreshed. If the host reports nothing, any page may have changed. */
static void ds3di_start_reading_vram(ds3di_vram_copy *vram, bool host_reports_dirty)
{
    if (!host_reports_dirty) {
        ds3di_mark_pages_dirty(vram, DS3D_TEXTURE_SPACE, 0, DS3DI_TEXTURE_BYTES);
        ds3di_mark_pages_dirty(vram, DS3D_PALETTE_SPACE, 0, DS3DI_PALETTE_BYTES);
    }
    vram->now++;
}

/* The host's bytes for the page at an address in the copy. */
static const uint8_t *ds3di_host_page(const ds3di_vram_copy *vram, size_t address)
{
    static const uint8_t unmapped[DS3DI_PAGE_BYTES] = {0};
    const bool palette = address >= DS3DI_TEXTURE_BYTES;
    const uint8_t *slot = palette ? vram->host.palette[(address - DS3DI_TEXTURE_BYTES) / DS3D_PALETTE_SLOT_SIZE]
                                  : vram->host.texture[address / DS3D_TEXTURE_SLOT_SIZE];
    return slot ? slot + address % (palette ? DS3D_PALETTE_SLOT_SIZE : DS3D_TEXTURE_SLOT_SIZE) : unmapped;
}

static void ds3di_refresh_page(ds3di_vram_copy *vram, size_t page)
{
    const uint8_t *theirs = ds3di_host_page(vram, page * DS3DI_PAGE_BYTES);
    uint8_t *ours = vram->bytes + page * DS3DI_PAGE_BYTES;

    if (!ds3di_same_bytes(ours, theirs, DS3DI_PAGE_BYTES)) {
        memcpy(ours, theirs, DS3DI_PAGE_BYTES);
        vram->changed_at[page] = vram->last_change = vram->now;
    }
    vram->dirty[page] = 0;
}

/* Brings a range up to date, wrapping within its space. Returns whether it has changed after the time `since`. */
static bool ds3di_refresh_vram(ds3di_vram_copy *vram, unsigned space, uint32_t address, uint32_t size, uint64_t since)
{
    const uint32_t pages = ds3di_space_bytes(space) / DS3DI_PAGE_BYTES, first = address / DS3DI_PAGE_BYTES;
    const uint32_t count = size ? (address + size - 1) / DS3DI_PAGE_BYTES + 1 - first : 0;
    bool changed = false;

    for (uint32_t k = 0; k < count && k < pages; k++) {
        const uint32_t page = ds3di_space_start(space) / DS3DI_PAGE_BYTES + ((first + k) & (pages - 1));
        if (vram->dirty[page])
            ds3di_refresh_page(vram, page);
        changed |= vram->changed_at[page] > since;
    }
    return changed;
}

#endif
