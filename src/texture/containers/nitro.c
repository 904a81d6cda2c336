/* Reads a Nitro file's TEX0 and MDL0 blocks into a catalog; see nitro.h. Every offset is checked before it is used. */
#include "nitro.h"

#include "gx/commands.h"
#include "texture/catalog/names.h"

typedef struct dictionary {
    size_t count, entry_size, entries, names; /* the last two are offsets in the block */
} dictionary;

typedef struct area {
    size_t at, size;
} area;

typedef struct tex0 {
    buffer *in;
    size_t start; /* of the block, in the buffer */
    blob block;
    bool is_last;
    area plain, codes, indices, colors;
    dictionary textures, palettes;
} tex0;

static bool read_dictionary(blob block, size_t at, size_t least_entry_size, const char *what, dictionary *out,
                            failure *why)
{
    const size_t list = at + u16_at(block, at + 6);

    *out = (dictionary){u16_at(block, at) >> 8, u16_at(block, list), list + 4, list + u16_at(block, list + 2)};
    if (blob_holds(block, at, 8) &&
        (out->count == 0 ||
         (out->entry_size >= least_entry_size && blob_holds(block, out->entries, out->count * out->entry_size) &&
          blob_holds(block, out->names, out->count * STORED_NAME_SIZE))))
        return true;
    return fail_with(why, "damaged: the dictionary of %s does not fit in its block", what);
}

static size_t entry_at(const dictionary *list, size_t number) { return list->entries + number * list->entry_size; }

static stored_name name_at(blob block, const dictionary *list, size_t number)
{
    stored_name name = {{0}};

    memcpy(name.text, block.data + list->names + number * STORED_NAME_SIZE, STORED_NAME_SIZE);
    return name;
}

/* ---- TEX0 ---- */

static bool read_area(blob block, size_t offset_at, size_t size, const char *what, area *out, failure *why)
{
    *out = (area){u32_at(block, offset_at), size};
    if (size > 0 && (out->at < TEX0_HEADER_SIZE || !blob_holds(block, out->at, size)))
        return fail_with(why, "damaged: the area of %s lies outside the TEX0 block", what);
    return true;
}

static bool read_header(tex0 *self, failure *why)
{
    const blob block = self->block;
    const size_t code_bytes = (size_t)UNIT * u16_at(block, TEX0_CODES_SIZE);

    if (block.size < TEX0_HEADER_SIZE)
        return fail_with(why, "damaged: the TEX0 block is shorter than its header");
    return read_area(block, TEX0_PLAIN_AT, (size_t)UNIT * u16_at(block, TEX0_PLAIN_SIZE), "texels", &self->plain,
                     why) &&
           read_area(block, TEX0_CODES_AT, code_bytes, "4x4 texels", &self->codes, why) &&
           read_area(block, TEX0_INDICES_AT, code_bytes / 2, "4x4 indices", &self->indices, why) &&
           read_area(block, TEX0_COLORS_AT, (size_t)UNIT * u16_at(block, TEX0_COLORS_SIZE), "palettes", &self->colors,
                     why) &&
           read_dictionary(block, u16_at(block, TEX0_TEXTURES_AT), 8, "textures", &self->textures, why) &&
           read_dictionary(block, u16_at(block, TEX0_PALETTES_AT), 4, "palettes", &self->palettes, why);
}

/* Whether the dictionaries and then the areas follow each other, at the end of the file. */
static bool is_in_order(const tex0 *self)
{
    const area areas[] = {self->plain, self->codes, self->indices, self->colors};
    size_t end = MAX(entry_at(&self->textures, self->textures.count), entry_at(&self->palettes, self->palettes.count));

    end = MAX(end, MAX(self->textures.names + STORED_NAME_SIZE * self->textures.count,
                       self->palettes.names + STORED_NAME_SIZE * self->palettes.count));
    for (size_t k = 0; k < sizeof areas / sizeof *areas; k++) {
        if (areas[k].size > 0 && areas[k].at < end)
            return false;
        end = areas[k].size > 0 ? areas[k].at + areas[k].size : end;
    }
    return self->is_last;
}

static size_t palette_start(const tex0 *from, size_t number)
{
    return (size_t)UNIT * u16_at(from->block, entry_at(&from->palettes, number));
}

/* No length is stored: a palette's room runs to the next one, or to the end of the area. */
static bool add_palette(catalog *self, const tex0 *from, size_t number, failure *why)
{
    const size_t start = palette_start(from, number);
    size_t end = from->colors.size;
    stored_palette added = {.stored = name_at(from->block, &from->palettes, number),
                            .entry_at = from->start + entry_at(&from->palettes, number),
                            .four_colors = u16_at(from->block, entry_at(&from->palettes, number) + 2) & 1};

    make_safe_name(added.name, added.stored.text, STORED_NAME_SIZE);
    if (start > end)
        return fail_with(why, "damaged: palette %s lies outside the area of palettes", added.name);
    for (size_t other = 0; other < from->palettes.count; other++)
        if (palette_start(from, other) > start)
            end = MIN(end, palette_start(from, other));
    location_add(&added.where, from->in, from->start + from->colors.at + start, end - start);
    ARRAY_APPEND(self->palettes, added);
    return true;
}

static bool add_texture(catalog *self, const tex0 *from, size_t number, failure *why)
{
    /* A TEXIMAGE_PARAM whose address counts from its area; then the picture's width in bits 0-10, and height in
     * 11-21. */
    const size_t entry = entry_at(&from->textures, number);
    const uint32_t param = u32_at(from->block, entry), picture_size = u32_at(from->block, entry + 4);
    stored_texture added = {.stored = name_at(from->block, &from->textures, number),
                            .desc = desc_of_param(param),
                            .picture_width = picture_size & 0x7FF,
                            .picture_height = picture_size >> 11 & 0x7FF,
                            .block_at = from->start,
                            .can_grow = is_in_order(from),
                            .first_palette = self->palettes.count - from->palettes.count,
                            .end_palette = self->palettes.count};
    const area texels = added.desc.format == FORMAT_4X4 ? from->codes : from->plain;
    const size_t start = gx_locate_texture(param, 0).address, size = piece_size(added.desc, TEXELS);

    make_safe_name(added.name, added.stored.text, STORED_NAME_SIZE);
    if (added.desc.format == FORMAT_NONE) /* it has no picture */
        return true;
    if (start + size > texels.size)
        return fail_with(why, "damaged: texture %s runs past the end of the area of texels", added.name);
    location_add(&added.where[TEXELS], from->in, from->start + texels.at + start, size);
    location_add(&added.where[INDICES], from->in, from->start + from->indices.at + start / 2,
                 piece_size(added.desc, INDICES));
    location_add(&added.param, from->in, from->start + entry, 4);
    catalog_add_texture(self, added);
    return true;
}

static bool scan_tex0(catalog *self, tex0 *from, failure *why)
{
    bool good = read_header(from, why);

    for (size_t number = 0; good && number < from->palettes.count; number++)
        good = add_palette(self, from, number, why);
    for (size_t number = 0; good && number < from->textures.count; number++)
        good = add_texture(self, from, number, why);
    return good;
}

/* ---- MDL0 ---- */

/* Reads a model's dictionary of texture names or of palette names. Sets numbers[material] to the number, plus 1, of
 * the name that the material uses. */
static bool read_users(blob block, size_t section, size_t offset_at, dictionary *names, uint8_t numbers[256],
                       failure *why)
{
    if (!read_dictionary(block, section + u16_at(block, offset_at), 4, "a model's textures or palettes", names, why))
        return false;
    for (size_t number = 0; number < names->count; number++) {
        const size_t list = section + u16_at(block, entry_at(names, number));
        const size_t count = block.data[entry_at(names, number) + 2];
        if (!blob_holds(block, list, count))
            return fail_with(why, "damaged: a list of materials lies outside the MDL0 block");
        for (size_t k = 0; k < count; k++)
            numbers[block.data[list + k]] = (uint8_t)(number + 1);
    }
    return true;
}

static bool scan_model(catalog *self, unsigned ordinal, blob block, size_t model, failure *why)
{
    uint8_t textures[256] = {0}, palettes[256] = {0};
    dictionary texture_names, palette_names;

    if (!blob_holds(block, model, 12) || !blob_holds((blob){NULL, block.size - model}, u32_at(block, model + 8), 4))
        return fail_with(why, "damaged: a model or its materials lie outside the MDL0 block");

    const size_t section = model + u32_at(block, model + 8);
    if (!read_users(block, section, section, &texture_names, textures, why) ||
        !read_users(block, section, section + 2, &palette_names, palettes, why))
        return false;
    for (size_t k = 0; k < 256; k++)
        if (textures[k] && palettes[k])
            ARRAY_APPEND(self->materials, (material){name_at(block, &texture_names, textures[k] - 1U),
                                                     name_at(block, &palette_names, palettes[k] - 1U), ordinal, 0});
    return true;
}

static bool scan_mdl0(catalog *self, unsigned ordinal, blob block, failure *why)
{
    dictionary models;
    bool good = read_dictionary(block, 8, 4, "models", &models, why);

    for (size_t number = 0; good && number < models.count; number++)
        good = scan_model(self, ordinal, block, u32_at(block, entry_at(&models, number)), why);
    return good;
}

/* ---- The file ---- */

bool scan_nitro(catalog *self, buffer *in, failure *why)
{
    const blob file = in->contents;
    const size_t table = u16_at(file, FILE_TABLE_AT), count = u16_at(file, FILE_BLOCK_COUNT_AT);
    bool has_textures = false, has_models = false;

    if (file.size < FILE_HEADER_SIZE)
        return fail_with(why, "truncated: it ends within its header");
    if (u32_at(file, FILE_SIZE_AT) > file.size)
        return fail_with(why, "truncated: it has %zu bytes, and its header says %zu", file.size,
                         (size_t)u32_at(file, FILE_SIZE_AT));
    if (u16_at(file, FILE_MARK_AT) != 0xFEFF || !blob_holds(file, table, 4 * count))
        return fail_with(why, "damaged: its header has no byte-order mark or no table of blocks");
    for (size_t number = 0; number < count; number++) {
        const size_t start = u32_at(file, table + 4 * number);
        if (!blob_holds(file, start, 8) || !blob_holds(file, start, u32_at(file, start + BLOCK_SIZE_AT)))
            return fail_with(why, "damaged: block %zu runs past the end of the file", number);

        const blob block = {file.data + start, u32_at(file, start + BLOCK_SIZE_AT)};
        const bool is_tex0 = blob_starts_with(block, "TEX0") && !has_textures;
        const bool is_mdl0 = blob_starts_with(block, "MDL0") && !has_models;
        if ((is_tex0 && !scan_tex0(self,
                                   &(tex0){.in = in,
                                           .start = start,
                                           .block = block,
                                           .is_last = start + block.size == u32_at(file, FILE_SIZE_AT)},
                                   why)) ||
            (is_mdl0 && !scan_mdl0(self, in->ordinal, block, why)))
            return false;
        has_textures |= is_tex0;
        has_models |= is_mdl0;
    }
    if (blob_starts_with(file, "BTX0") ? !has_textures : !has_models)
        return fail_with(why, "damaged: it has no %s block", blob_starts_with(file, "BTX0") ? "TEX0" : "MDL0");
    return true;
}
