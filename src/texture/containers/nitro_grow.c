/* catalog_separate of nitro.h: gives a texture its own copy of what it shares, at the end of each area of its TEX0
 * block. Nothing else moves within its area, and a model refers to textures by name alone, so only offsets and sizes
 * need correcting. */
#include "nitro.h"

typedef struct growing_block {
    buffer *in;
    size_t start;
} growing_block;

static size_t units_at(const growing_block *self, size_t field)
{
    return u16_at(self->in->contents, self->start + field);
}

/* Inserts `data` at `position` bytes into an area that has `old_size`, with zeros between, and moves later areas up. */
static void insert(const growing_block *self, size_t offset_field, size_t old_size, size_t position, blob data)
{
    static const size_t offset_fields[] = {TEX0_PLAIN_AT, TEX0_CODES_AT, TEX0_INDICES_AT, TEX0_COLORS_AT};
    blob *file = &self->in->contents;
    const size_t end = u32_at(*file, self->start + offset_field) + old_size, at = self->start + end;
    const size_t padding = position - old_size, growth = padding + data.size;

    for (size_t k = 0; k < sizeof offset_fields / sizeof *offset_fields; k++)
        if (u32_at(*file, self->start + offset_fields[k]) >= end)
            add_to_u32(*file, self->start + offset_fields[k], growth);
    add_to_u32(*file, self->start + BLOCK_SIZE_AT, growth);
    add_to_u32(*file, FILE_SIZE_AT, growth);
    file->data = reallocate(file->data, file->size + growth);
    memmove(file->data + at + growth, file->data + at, file->size - at);
    memset(file->data + at, 0, padding);
    memcpy(file->data + at + padding, data.data, data.size);
    file->size += growth;
    self->in->changed = true;
}

/* Adds data to an area, and points the dictionary entry at offset `entry` to it. A palette starts at an even unit.
 * Returns false if the area would outgrow its 16-bit size. */
static bool append(const growing_block *self, size_t size_field, size_t offset_field, size_t entry, blob data)
{
    const size_t units = units_at(self, size_field),
                 position = size_field == TEX0_COLORS_SIZE ? (units + 1) / 2 * 2 : units;

    if (position + data.size / UNIT > UINT16_MAX)
        return false;
    insert(self, offset_field, UNIT * units, UNIT * position, data);
    put_number(self->in->contents.data + entry, position, 2);
    put_number(self->in->contents.data + self->start + size_field, position + data.size / UNIT, 2);
    return true;
}

static bool append_texels(const growing_block *self, const stored_texture *tex, const texture *copy)
{
    const size_t entry = tex->param.extents.at[0].at, index_bytes = UNIT / 2 * units_at(self, TEX0_CODES_SIZE);

    if (tex->desc.format != FORMAT_4X4)
        return append(self, TEX0_PLAIN_SIZE, TEX0_PLAIN_AT, entry, copy->pieces[TEXELS]);
    insert(self, TEX0_INDICES_AT, index_bytes, index_bytes, copy->pieces[INDICES]);
    return append(self, TEX0_CODES_SIZE, TEX0_CODES_AT, entry, copy->pieces[TEXELS]);
}

static bool has_alias(const catalog *self, const stored_texture *tex, const stored_palette *palette)
{
    for (size_t k = tex->first_palette; k < tex->end_palette; k++)
        if (&self->palettes.at[k] != palette && locations_overlap(&self->palettes.at[k].where, &palette->where))
            return true;
    return false;
}

static bool shares_texels(const catalog *self, const stored_texture *tex)
{
    const texture_range others = textures_in(self, nitro_file_of(tex));

    ARRAY_EACH (const stored_texture, other, others)
        if (other != tex && locations_overlap(&other->where[TEXELS], &tex->where[TEXELS]))
            return true;
    return false;
}

static void swap_locations(location *a, location *b)
{
    const location first = *a;

    *a = *b;
    *b = first;
}

/* Reads the grown file again, and gives its textures and palettes their new locations. */
static bool relocate(catalog *self, buffer *file, failure *why)
{
    const texture_range old = textures_in(self, file);
    catalog fresh = catalog_new();
    bool good = scan_nitro(&fresh, file, why);

    if (good && (old.count == 0 || fresh.textures.count != old.count ||
                 fresh.palettes.count != old.at->end_palette - old.at->first_palette))
        good = fail_with(why, "its TEX0 block is not laid out as usual, so it cannot grow");
    for (size_t k = 0; good && k < old.count; k++)
        for (piece p = TEXELS; p <= INDICES; p++)
            swap_locations(&old.at[k].where[p], &fresh.textures.at[k].where[p]);
    for (size_t k = 0; good && k < fresh.palettes.count; k++)
        swap_locations(&self->palettes.at[old.at->first_palette + k].where, &fresh.palettes.at[k].where);
    catalog_free(&fresh);
    free(file->marks);
    file->marks = NULL;
    return good;
}

bool catalog_separate(catalog *self, const stored_texture *tex, const stored_palette *palette, failure *why)
{
    if (self->is_trace || self->is_raw || !nitro_file_of(tex))
        return fail_with(why, "only a container can make room for a texture's own copy");
    if (!tex->can_grow)
        return fail_with(why, "its TEX0 block is not laid out as usual, so it cannot grow");

    const growing_block block = {nitro_file_of(tex), tex->block_at};
    const size_t old_size = buffer_hold(block.in).size;
    const blob colors = palette ? location_read(&palette->where, CONTENTS) : (blob){NULL, 0};
    texture copy = load_texture(tex, NULL);
    const bool good = (!palette || !has_alias(self, tex, palette) ||
                       append(&block, TEX0_COLORS_SIZE, TEX0_COLORS_AT, palette->entry_at, colors)) &&
                      (!shares_texels(self, tex) || append_texels(&block, tex, &copy));

    texture_free(&copy);
    free(colors.data);
    if (!good)
        return fail_with(why, "the container has no room for a copy: an area holds at most 512 KiB");
    return block.in->contents.size == old_size || relocate(self, block.in, why);
}
