/* Adds to a catalog, searches it, and loads textures from it; see catalog.h. */
#include "catalog.h"

void catalog_truncate(catalog *self, size_t textures, size_t palettes)
{
    while (self->textures.count > textures) {
        const stored_texture *last = &self->textures.at[--self->textures.count];
        free(last->where[TEXELS].extents.at);
        free(last->where[INDICES].extents.at);
        free(last->param.extents.at);
        free(last->palettes.at);
    }
    while (self->palettes.count > palettes)
        free(self->palettes.at[--self->palettes.count].where.extents.at);
}

void catalog_free(catalog *self)
{
    for (size_t k = 0; k < self->buffers.count; k++) {
        if (!self->buffers.at[k]->is_borrowed)
            free(self->buffers.at[k]->contents.data);
        free(self->buffers.at[k]->marks);
        free(self->buffers.at[k]->label);
        free(self->buffers.at[k]);
    }
    ARRAY_EACH (const skipped_data, one, self->skipped) {
        free(one->place);
        free(one->cause);
    }
    catalog_truncate(self, 0, 0);
    free(self->buffers.at);
    free(self->textures.at);
    free(self->palettes.at);
    free(self->materials.at);
    free(self->other_uses.at);
    free(self->skipped.at);
    *self = (catalog){0};
}

buffer *catalog_add_buffer(catalog *self, blob contents, buffer *parent, wrapping how)
{
    buffer *added = ALLOCATE(buffer, 1);

    *added = (buffer){.contents = contents, .parent = parent, .wrapping = how};
    ARRAY_APPEND(self->buffers, added); /* NOLINT(bugprone-sizeof-expression): its items are pointers */
    return added;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the wrappers */
buffer *catalog_keep(catalog *self, buffer *passing)
{
    if (!passing->parent)
        return passing;
    if (!passing->kept) {
        buffer *parent = catalog_keep(self, passing->parent);
        buffer *kept = catalog_add_buffer(self, (blob){NULL, passing->contents.size}, parent, passing->wrapping);
        kept->at = passing->at;
        kept->stored_size = passing->stored_size;
        kept->unpack = passing->unpack;
        kept->member = passing->member;
        kept->label = passing->label ? format_text("%s", passing->label) : NULL;
        passing->kept = kept;
    }
    return passing->kept;
}

/* ---- Textures and palettes ---- */

/* Textures are in the order of their Nitro files, and those in none come last. */
static unsigned rank_of(const buffer *nitro_file) { return nitro_file ? nitro_file->ordinal : UINT32_MAX; }

texture_range textures_in(const catalog *self, const buffer *nitro_file)
{
    size_t first = 0, end = self->textures.count;

    while (first < end) {
        const size_t middle = (first + end) / 2;
        if (rank_of(nitro_file_of(&self->textures.at[middle])) < rank_of(nitro_file))
            first = middle + 1;
        else
            end = middle;
    }
    while (end < self->textures.count && nitro_file_of(&self->textures.at[end]) == nitro_file)
        end++;
    return (texture_range){end > first ? &self->textures.at[first] : NULL, end - first};
}

static texture read_texels(texture_desc desc, const location *where)
{
    return (texture){desc, {location_read(&where[TEXELS], CONTENTS), location_read(&where[INDICES], CONTENTS)}};
}

bool *read_used_colors(texture_desc desc, const location *where)
{
    texture plain = read_texels(desc, where);
    bool *used = used_colors(&plain);

    texture_free(&plain);
    return used;
}

const location *piece_location(const stored_texture *tex, const stored_palette *palette, piece which)
{
    static const location nowhere;
    return which != PALETTE ? &tex->where[which] : palette ? &palette->where : &nowhere;
}

stored_texture *catalog_add_texture(catalog *self, stored_texture added)
{
    texture plain = read_texels(added.desc, added.where);

    added.colors_needed = mark_used_colors(&plain, NULL, NULL);
    added.pairing = added.desc.format == FORMAT_DIRECT ? PAIRED_NEEDLESSLY : PAIRED_WITH_GREYS;
    /* A side of 0 wraps around, and so counts as too large. */
    if (added.picture_width - 1 >= added.desc.width || added.picture_height - 1 >= added.desc.height) {
        added.picture_width = added.desc.width;
        added.picture_height = added.desc.height;
    }
    texture_free(&plain);
    ARRAY_APPEND(self->textures, added);
    return &self->textures.at[self->textures.count - 1];
}

void catalog_add_own_palette(catalog *self, stored_texture *tex, location where, pairing how)
{
    tex->first_palette = self->palettes.count;
    tex->end_palette = self->palettes.count + 1;
    tex->pairing = how;
    ARRAY_APPEND(tex->palettes, self->palettes.count);
    ARRAY_APPEND(self->palettes,
                 (stored_palette){.where = where, .is_paired = true, .four_colors = tex->desc.format == FORMAT_PAL4});
}

const stored_palette *usual_palette(const catalog *self, const stored_texture *tex)
{
    return tex->palettes.count ? &self->palettes.at[tex->palettes.at[0]] : NULL;
}

const stored_palette *find_palette(const catalog *self, const stored_texture *tex, const char *name)
{
    for (size_t k = tex->first_palette; k < tex->end_palette; k++)
        if (strcmp(self->palettes.at[k].name, name) == 0)
            return &self->palettes.at[k];
    for (size_t k = tex->first_palette; k < tex->end_palette; k++)
        if (strcmp(self->palettes.at[k].stored.text, name) == 0)
            return &self->palettes.at[k];
    return NULL;
}

bool is_paired_with(const catalog *self, const stored_texture *tex, const stored_palette *palette)
{
    for (size_t k = 0; k < tex->palettes.count; k++)
        if (&self->palettes.at[tex->palettes.at[k]] == palette)
            return true;
    return false;
}

/* 0x421 × value has the value in all three channels. */
static void add_greys(texture *self, size_t needed)
{
    const size_t count = is_indexed(self->desc.format) ? formats[self->desc.format].colors : (needed + 2) / 2 * 2;
    const unsigned steps = (unsigned)MIN(count, self->desc.format == FORMAT_4X4 ? 4 : 32);

    self->pieces[PALETTE] = (blob){ALLOCATE(uint8_t, 2 * count), 2 * count};
    for (unsigned entry = 0; entry < count; entry++)
        set_palette_color(self, entry, 0x421 * rescale(entry % steps, steps - 1, 31));
}

texture load_texture(const stored_texture *from, const stored_palette *palette)
{
    texture self = read_texels(from->desc, from->where);

    if (palette)
        self.pieces[PALETTE] = location_read(&palette->where, CONTENTS);
    else
        add_greys(&self, from->colors_needed);
    self.pieces[PALETTE].size = MIN(self.pieces[PALETTE].size, piece_size(self.desc, PALETTE));
    return self;
}
