/* From an image's texel data to its survey (../common/replacements.h), and from that and a palette to the colours that
 * it uses and their checksum. Checksums tell what has really changed, at a small part of the cost of the hash. They are
 * only ever compared for equality, so their values may depend on the byte order. packs.h calls all this. */
#ifndef DS3DI_RENDER_TEXTURE_SURVEYS_H
#define DS3DI_RENDER_TEXTURE_SURVEYS_H

#include "cache.h"

/* Adds a multiple of eight bytes to a checksum. */
static uint64_t ds3di_checksum(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 8) {
        uint32_t words[2];
        memcpy(words, (const char *)bytes + at, sizeof words);
        sum = ds3di_hash_step(sum, words[0], words[1]);
    }
    return sum;
}

/* ---- Texel data ---- */

/* A format 5 block's codes and descriptor. */
DS3DI_INLINE void ds3di_read_block(const uint8_t *vram, uint32_t block, uint32_t *codes, uint32_t *descriptor)
{
    const uint32_t at = block % DS3DI_TEXTURE_BYTES;

    *codes = 0;
    if (at / DS3D_TEXTURE_SLOT_SIZE != 1)
        *codes = ds3di_halves(ds3di_slot_halfword(vram, at), ds3di_slot_halfword(vram, at + 2));
    *descriptor = ds3di_slot_halfword(vram, ds3di_descriptor_address(block));
}

static uint64_t ds3di_sum_content(const uint8_t *vram, uint32_t param)
{
    const uint32_t start = ds3di_tex_address(param), end = start + ds3di_image_bytes(param);
    uint64_t sum = ds3di_hash_step(0, param >> 16, 0);

    if (ds3di_tex_format(param) == DS3DI_TEXTURE_4X4)
        for (uint32_t block = start; block < end; block += 4) {
            uint32_t codes, descriptor;
            ds3di_read_block(vram, block, &codes, &descriptor);
            sum = ds3di_hash_step(sum, codes, descriptor);
        }
    else
        for (uint32_t at = start; at < end; at += 8)
            sum = ds3di_checksum(sum, vram + at % DS3DI_TEXTURE_BYTES, 8);
    return sum;
}

/* Repeats the samples until they fill whole groups. */
static void ds3di_close_samples(ds3di_survey *survey)
{
    for (size_t k = 0; survey->entry_count % DS3DI_SAMPLE_GROUP; k++)
        survey->entries[survey->entry_count++] = survey->entries[k];
    survey->sample_count = survey->entry_count;
}

/* Formats 1 to 4 and 6. The hash depends on the colours of transparent texels too, but a fade need not touch those. */
static void ds3di_list_indexed_entries(ds3di_survey *survey, const uint8_t *vram, uint32_t param)
{
    enum { DS3DI_HIDDEN = 1, DS3DI_SEEN = 2 };
    static const uint8_t index_bits[8] = {0, 5, 2, 4, 8, 0, 3, 0};
    const int bits = index_bits[ds3di_tex_format(param)];
    const bool graded = ds3di_graded_alpha(param);
    uint8_t occurs[256] = {0}, uses[256] = {0};

    for (uint32_t at = ds3di_tex_address(param), end = at + ds3di_image_bytes(param); at < end; at++)
        occurs[vram[at % DS3DI_TEXTURE_BYTES]] = 1;
    for (uint32_t byte = 0; byte < 256; byte++)
        for (int low = 0; occurs[byte] && low < (graded ? 1 : 8); low += bits) {
            const uint32_t entry = ds3di_bits(byte, low, bits);
            const bool hidden = graded ? byte == entry : entry == 0 && ds3di_tex_hides_zero(param);
            uses[entry] |= hidden ? DS3DI_HIDDEN : DS3DI_SEEN;
        }

    for (uint32_t entry = 0; entry < 1U << bits; entry++)
        if (uses[entry] & DS3DI_SEEN)
            survey->entries[survey->entry_count++] = (uint16_t)entry;
    ds3di_close_samples(survey);
    for (uint32_t entry = 0; entry < 1U << bits; entry++)
        if (uses[entry] == DS3DI_HIDDEN)
            survey->entries[survey->entry_count++] = (uint16_t)entry;
}

/* A bit for each of a format 5 block's four palette entries that one of its texels shows. */
DS3DI_INLINE uint32_t ds3di_block_entries(uint32_t codes, uint32_t mode)
{
    static const uint8_t of_code[4][4] = {{1, 2, 4, 0}, {1, 2, 3, 0}, {1, 2, 4, 8}, {1, 2, 3, 3}};
    const uint32_t all = 0x55555555, low = codes & all, high = codes >> 1 & all;

    return ((low | high) != all ? of_code[mode][0] : 0U) | (low & ~high ? of_code[mode][1] : 0U) |
           (high & ~low ? of_code[mode][2] : 0U) | (low & high ? of_code[mode][3] : 0U);
}

static void ds3di_list_compressed_entries(ds3di_survey *survey, const uint8_t *vram, uint32_t param)
{
    uint32_t used[DS3DI_LONGEST_PALETTE / 64 + 1] = {0}; /* a bit for each entry */
    int32_t least = INT32_MAX, greatest = -1;            /* words of it */
    uint32_t count = 0, passed = 0;

    for (uint32_t block = ds3di_tex_address(param), end = block + ds3di_image_bytes(param); block < end; block += 4) {
        uint32_t codes, descriptor;
        ds3di_read_block(vram, block, &codes, &descriptor);
        uint32_t entry = 2 * ds3di_bits(descriptor, 0, 14);
        for (uint32_t shown = ds3di_block_entries(codes, descriptor >> 14); shown; shown >>= 1, entry++) {
            count += shown & ~used[entry / 32] >> entry % 32 & 1;
            used[entry / 32] |= (shown & 1) << entry % 32;
            least = ds3di_min(least, (int32_t)entry / 32);
            greatest = ds3di_max(greatest, (int32_t)entry / 32);
        }
    }

    for (int32_t word = least; word <= greatest; word++)
        for (uint32_t bits = used[word], entry = 32 * (uint32_t)word; bits; bits >>= 1, entry++) {
            if (!(bits & 1))
                continue;
            if (passed * DS3DI_MOST_SAMPLES >= survey->entry_count * count)
                survey->entries[survey->entry_count++] = (uint16_t)entry;
            passed++;
            if (count > DS3DI_MOST_SAMPLES) {
                survey->range_first = survey->entries[0];
                survey->range_count = (uint16_t)(entry + 1 - survey->range_first);
            }
        }
    ds3di_close_samples(survey);
}

/* Brings a survey up to date with the copy of texture memory, in which its image has been refreshed. */
static void ds3di_update_survey(ds3di_survey *survey, ds3di_vram_copy *vram, uint32_t param, bool is_new)
{
    const uint64_t since = survey->checked_at;

    survey->checked_at = vram->now;
    if (!is_new && (since == vram->now || !ds3di_refresh_texel_data(vram, param, since)))
        return;
    const uint64_t content = ds3di_sum_content(vram->bytes, param);
    if (!is_new && content == survey->content)
        return;

    survey->content = content;
    survey->sample_count = survey->entry_count = survey->range_first = survey->range_count = 0;
    if (ds3di_tex_format(param) == DS3DI_TEXTURE_4X4)
        ds3di_list_compressed_entries(survey, vram->bytes, param);
    else if (ds3di_tex_format(param) != DS3DI_TEXTURE_DIRECT)
        ds3di_list_indexed_entries(survey, vram->bytes, param);
}

/* ---- Colours ---- */

/* A checksum of a range of the palette space. Whole pages are summed once for all the images that reach them. */
static uint64_t ds3di_sum_palette_range(ds3di_page_sum *page_sums, const ds3di_vram_copy *vram, uint32_t address,
                                        uint32_t size)
{
    const uint8_t *space = vram->bytes + DS3DI_TEXTURE_BYTES;
    uint64_t total = 0;

    for (uint32_t piece; size > 0; address += piece, size -= piece) {
        const uint32_t at = address % DS3DI_PALETTE_BYTES, room = DS3DI_PAGE_BYTES - at % DS3DI_PAGE_BYTES;
        ds3di_page_sum *page = &page_sums[at / DS3DI_PAGE_BYTES];

        piece = size < room ? size : room;
        if (piece < DS3DI_PAGE_BYTES) {
            uint8_t padded[DS3DI_PAGE_BYTES] = {0};
            memcpy(padded, space + at, piece);
            total += ds3di_checksum(ds3di_hash_step(0, at, 1), padded, piece);
            continue;
        }
        if (page->made_at <= vram->changed_at[(DS3DI_TEXTURE_BYTES + at) / DS3DI_PAGE_BYTES] &&
            page->made_at != vram->now) {
            page->sum = ds3di_checksum(ds3di_hash_step(0, at, 1), space + at, DS3DI_PAGE_BYTES);
            page->made_at = vram->now;
        }
        total += page->sum;
    }
    return total;
}

/* Reads the colours of a survey's entries, in RGB555, and returns a checksum of all the colours that it uses. */
static uint64_t ds3di_read_colors(ds3di_page_sum *page_sums, const ds3di_vram_copy *vram, const ds3di_survey *survey,
                                  uint32_t palette, uint16_t colors[DS3DI_MOST_LISTED])
{
    const uint8_t *space = vram->bytes + DS3DI_TEXTURE_BYTES;
    size_t k = 0;

    for (; k < survey->entry_count; k++) {
        const uint8_t *color = space + (palette + 2U * survey->entries[k]) % DS3DI_PALETTE_BYTES;
        colors[k] = (uint16_t)((color[0] | color[1] << 8) & 0x7FFF);
    }
    if (survey->range_count)
        return ds3di_sum_palette_range(page_sums, vram, palette + 2U * survey->range_first, 2U * survey->range_count);
    for (; k % 4; k++)
        colors[k] = 0;
    return ds3di_checksum(0, colors, 2 * k);
}

#endif
