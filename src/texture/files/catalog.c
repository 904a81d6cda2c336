#include "catalog.h"

#include "narc.h"

enum { MOST_WRAPPERS = 6 };

void catalog_free(catalog *self)
{
    for (size_t k = 0; k < self->part_count; k++) {
        free(self->parts[k]->contents.data);
        free(self->parts[k]->marks);
        free(self->parts[k]);
    }
    for (size_t k = 0; k < self->texture_count; k++) {
        free(self->textures[k].places[TEXELS].extents);
        free(self->textures[k].places[INDICES].extents);
        free(self->textures[k].param.extents);
        free(self->textures[k].palettes);
    }
    for (size_t k = 0; k < self->palette_count; k++)
        free(self->palettes[k].place.extents);
    free(self->parts);
    free(self->textures);
    free(self->palettes);
    free(self->materials);
    free(self->claims);
    *self = (catalog){0};
}

part *catalog_add_part(catalog *self, blob contents, part *parent, wrapping how)
{
    part *added = NEW(part, 1);

    *added = (part){.contents = contents, .parent = parent, .wrapping = how};
    self->parts = make_room(self->parts, self->part_count, sizeof(part *));
    return self->parts[self->part_count++] = added;
}

/* ---- Recognising files ---- */

static bool is_nitro(blob file) { return blob_starts_with(file, "BTX0") || blob_starts_with(file, "BMD0"); }
static bool is_container(blob file) { return is_nitro(file) || blob_starts_with(file, "NARC"); }

static bool is_packed_container(blob file)
{
    blob start;
    failure ignored;
    const bool is = lz_unpack(file, 4, &start, &ignored) && is_container(start);

    free(start.data);
    return is;
}

static bool spend(catalog *self, size_t size, failure *why)
{
    if (size > self->budget)
        return fail_with(why, "it unpacks to more than the limit of %d MiB", CATALOG_LIMIT_MIB);
    self->budget -= size;
    return true;
}

static bool scan_container(catalog *self, part *in, unsigned depth, failure *why);

/* NOLINTNEXTLINE(misc-no-recursion): MOST_WRAPPERS bounds it */
static bool scan_members(catalog *self, part *in, unsigned depth, failure *why)
{
    narc archive;

    if (!narc_open(&archive, in->contents, why))
        return false;
    for (unsigned number = 0; number < archive.count; number++) {
        const blob member = narc_member(&archive, number);
        if (!is_container(member) && !is_packed_container(member))
            continue;
        if (!spend(self, member.size, why))
            return false;

        part *inner = catalog_add_part(self, blob_copy(member.data, member.size), in, WRAP_NARC);
        inner->member = number;
        if (!scan_container(self, inner, depth + 1, why))
            return fail_with(why, "member %u: %s", number, why->cause);
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): likewise */
static bool scan_container(catalog *self, part *in, unsigned depth, failure *why)
{
    blob plain;

    if (is_nitro(in->contents))
        return scan_nitro(self, in, why);
    if (depth >= MOST_WRAPPERS)
        return fail_with(why, "it is wrapped more than %d deep", MOST_WRAPPERS);
    if (blob_starts_with(in->contents, "NARC"))
        return scan_members(self, in, depth, why);
    if (!lz_unpack(in->contents, self->budget + 1, &plain, why))
        return false;

    part *inner = catalog_add_part(self, plain, in, WRAP_LZ);
    return spend(self, plain.size, why) && scan_container(self, inner, depth + 1, why);
}

bool catalog_scan(catalog *self, part *file, failure *why)
{
    if (is_container(file->contents) || is_packed_container(file->contents))
        return scan_container(self, file, 0, why);
    if (file->contents.size == 0)
        return fail_with(why, "the file is empty");
    return fail_with(why, "not an NSBTX, NSBMD or NARC file, plain or LZ-packed, nor a trace; "
                          "for raw data, give --format and --size");
}

bool catalog_borrow_materials(catalog *self, blob file, failure *why)
{
    catalog other = catalog_new();
    const bool read =
        catalog_scan(&other, catalog_add_part(&other, blob_copy(file.data, file.size), NULL, WRAP_NONE), why);

    for (size_t k = 0; read && k < other.material_count; k++) {
        other.materials[k].part_number = 0;
        APPEND(self->materials, self->material_count, other.materials[k]);
    }
    catalog_free(&other);
    return read;
}

void catalog_finish(catalog *self)
{
    pair_palettes(self);
    name_textures(self);
}

bool catalog_repack(catalog *self, failure *why)
{
    for (size_t k = self->part_count; k-- > 0;)
        if (!part_repack(self->parts[k], why))
            return false;
    return true;
}

/* ---- Textures and palettes ---- */

stored_texture *catalog_add_texture(catalog *self, stored_texture added)
{
    texture plain = {added.shape,
                     {site_read(&added.places[TEXELS], CONTENTS), site_read(&added.places[INDICES], CONTENTS)}};

    added.colors_needed = mark_used_colors(&plain, NULL, NULL);
    added.pairing = added.shape.format == FORMAT_DIRECT ? PAIRED_NEEDLESSLY : PAIRED_WITH_GREYS;
    if (added.drawn_width - 1 >= added.shape.width || added.drawn_height - 1 >= added.shape.height) {
        added.drawn_width = added.shape.width;
        added.drawn_height = added.shape.height;
    }
    texture_free(&plain);
    APPEND(self->textures, self->texture_count, added);
    return &self->textures[self->texture_count - 1];
}

void catalog_add_own_palette(catalog *self, stored_texture *of, site place, pairing how)
{
    of->first_palette = self->palette_count;
    of->end_palette = self->palette_count + 1;
    of->pairing = how;
    APPEND(of->palettes, of->palette_count, self->palette_count);
    APPEND(self->palettes, self->palette_count,
           (stored_palette){.place = place, .is_paired = true, .four_colors = of->shape.format == FORMAT_PAL4});
}

const stored_palette *usual_palette(const catalog *self, const stored_texture *of)
{
    return of->palette_count ? &self->palettes[of->palettes[0]] : NULL;
}

const stored_palette *find_palette(const catalog *self, const stored_texture *of, const char *name)
{
    for (size_t k = of->first_palette; k < of->end_palette; k++)
        if (strcmp(self->palettes[k].name, name) == 0)
            return &self->palettes[k];
    for (size_t k = of->first_palette; k < of->end_palette; k++)
        if (strcmp(self->palettes[k].stored.text, name) == 0)
            return &self->palettes[k];
    return NULL;
}

bool is_paired_with(const catalog *self, const stored_texture *of, const stored_palette *palette)
{
    for (size_t k = 0; k < of->palette_count; k++)
        if (&self->palettes[of->palettes[k]] == palette)
            return true;
    return false;
}

static void add_greys(texture *self, size_t needed)
{
    const size_t count = is_indexed(self->shape.format) ? formats[self->shape.format].colors : (needed + 2) / 2 * 2;
    const unsigned steps = (unsigned)MIN(count, self->shape.format == FORMAT_4X4 ? 4 : 32);

    self->pieces[PALETTE] = (blob){NEW(uint8_t, 2 * count), 2 * count};
    for (unsigned entry = 0; entry < count; entry++)
        set_palette_color(self, entry, 0x421 * rescale(entry % steps, steps - 1, 31));
}

texture load_texture(const stored_texture *from, const stored_palette *palette)
{
    texture self = {from->shape,
                    {site_read(&from->places[TEXELS], CONTENTS), site_read(&from->places[INDICES], CONTENTS)}};

    if (palette)
        self.pieces[PALETTE] = site_read(&palette->place, CONTENTS);
    else
        add_greys(&self, from->colors_needed);
    self.pieces[PALETTE].size = MIN(self.pieces[PALETTE].size, piece_size(self.shape, PALETTE));
    return self;
}
