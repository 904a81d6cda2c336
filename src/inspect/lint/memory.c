/* Follows uploads, and checks each drawn polygon's texture and palette against them (memory.h). */
#include "memory.h"

/* The layouts are in textures.md. */
enum { COMPRESSED = 5, DESCRIPTOR_SLOT = 1, SLOTS_WITH_NO_BANK = 0xC0, COMPRESSED_PALETTE_BYTES = 0x10004 };

static const uint8_t texel_bits[8] = {0, 8, 2, 4, 8, 2, 8, 16};
static const uint8_t index_masks[8] = {0, 31, 3, 15, 255, 0, 7, 0};

/* A bit for each slot that some bytes lie in. They wrap round. */
static uint32_t slots_of(uint32_t address, uint32_t size, uint32_t slot_size, uint32_t slot_count)
{
    uint32_t slots = 0;

    for (uint32_t slot = address / slot_size; size && slot <= (address + size - 1) / slot_size; slot++)
        slots |= 1U << slot % slot_count;
    return slots;
}

static uint32_t texture_slots(uint32_t address, uint32_t size)
{
    return slots_of(address, size, DS3D_TEXTURE_SLOT_SIZE, 4);
}

static uint32_t palette_slots(uint32_t address, uint32_t size)
{
    return slots_of(address, size, DS3D_PALETTE_SLOT_SIZE, 8);
}

void lint_memory_upload(lint_memory *memory, const trace_record *record)
{
    if (record->kind == TRACE_PALM) {
        memory->palette_slots |= palette_slots(record->words[0], (uint32_t)record->byte_count);
        return;
    }
    memory->texture_slots |= texture_slots(record->words[0], (uint32_t)record->byte_count);
    memory->version++;
}

/* ---- The part of a palette that an image reads ---- */

static uint32_t image_bytes(const gx_texture *image)
{
    const uint32_t bytes = image->width * image->height * texel_bits[image->format] / 8;
    return bytes < TRACE_TEXTURE_BYTES ? bytes : TRACE_TEXTURE_BYTES;
}

static uint32_t scan_blocks(const gx_texture *image, const uint8_t *texels)
{
    static const uint32_t colors_by_mode[4] = {3, 2, 4, 2};
    uint32_t slots = 0;

    for (uint32_t at = 0; at < image_bytes(image); at += 4) {
        const uint32_t block = (image->address + at) % TRACE_TEXTURE_BYTES;
        const uint32_t table = block < 2 * DS3D_TEXTURE_SLOT_SIZE ? 0x20000 : 0x30000;
        const uint32_t descriptor = trace_u16(texels + table + block % DS3D_TEXTURE_SLOT_SIZE / 2);
        slots |=
            palette_slots(image->palette_address + 4 * (descriptor & 0x3FFF), 2 * colors_by_mode[descriptor >> 14]);
    }
    return slots;
}

static uint32_t scan_indices(const gx_texture *image, const uint8_t *texels)
{
    const uint32_t size = image_bytes(image);
    bool occurs[256] = {false};
    uint32_t slots = 0;

    for (uint32_t at = 0; at < size; at++)
        occurs[texels[(image->address + at) % TRACE_TEXTURE_BYTES]] = true;
    for (uint32_t byte = 0; byte < 256; byte++)
        for (uint32_t low = 0; occurs[byte] && low < 8; low += texel_bits[image->format])
            slots |= palette_slots(image->palette_address + 2 * (byte >> low & index_masks[image->format]), 2);
    return slots;
}

/* The texels are read only if the answer can matter. Otherwise it is all the slots that the format can reach. */
static uint32_t find_palette_slots(lint_memory *memory, const uint8_t *texels, const ds3d_polygon *polygon,
                                   const gx_texture *image)
{
    const bool is_compressed = image->format == COMPRESSED;
    const uint32_t reach = palette_slots(image->palette_address, is_compressed ? COMPRESSED_PALETTE_BYTES
                                                                               : 2U * index_masks[image->format] + 2);
    const bool is_one_slot = !(reach & (reach - 1));

    if (is_one_slot || !(reach & (~memory->palette_slots | SLOTS_WITH_NO_BANK)))
        return reach;

    lint_image *known = &memory->images[(polygon->texture + polygon->palette) * 0x9E3779B1U >> 24];
    if (known->version != memory->version || known->texture != polygon->texture || known->palette != polygon->palette)
        *known = (lint_image){memory->version, polygon->texture, polygon->palette,
                              (is_compressed ? scan_blocks : scan_indices)(image, texels)};
    return known->slots;
}

/* ---- Judging ---- */

static unsigned lowest_slot(uint32_t slots)
{
    unsigned slot = 0;

    while (slot + 1 < LINT_SUBJECTS && !(slots >> slot & 1))
        slot++;
    return slot;
}

/* An image that only runs on into an empty slot is sound: libraries give a height that is no power of two that way. */
void lint_memory_check(lint_memory *memory, const uint8_t *texels, const ds3d_polygon *polygon,
                       lint_command texture_command, lint_command palette_command, lint_sightings *seen)
{
    const gx_texture image = gx_locate_texture(polygon->texture, polygon->palette);

    if (!image.format)
        return;
    if (!(texture_slots(image.address, image_bytes(&image)) & memory->texture_slots))
        lint_note(seen, LINT_UNMAPPED_TEXTURE, image.address / DS3D_TEXTURE_SLOT_SIZE, texture_command, image.address,
                  0);
    else if (image.format == COMPRESSED && !(memory->texture_slots >> DESCRIPTOR_SLOT & 1))
        lint_note(seen, LINT_UNMAPPED_TEXTURE, DESCRIPTOR_SLOT, texture_command, image.address, 1);
    if (!image.has_palette)
        return;

    const uint32_t slots = find_palette_slots(memory, texels, polygon, &image);
    if (slots & SLOTS_WITH_NO_BANK)
        lint_note(seen, LINT_PALETTE_RANGE, 0, palette_command, image.palette_address, 0);
    else if (!(slots & memory->palette_slots))
        lint_note(seen, LINT_UNMAPPED_PALETTE, lowest_slot(slots), palette_command, image.palette_address, 0);
}
