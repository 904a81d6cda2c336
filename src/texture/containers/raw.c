/* Checks that raw data fits its files, and decides how long its palette is; see raw.h. */
#include "raw.h"

#include "texture/catalog/names.h"

enum { RAW_NAME_SIZE = (NAME_SIZE - 1) / 3 };

static const char *const piece_names[PIECE_COUNT] = {"texels", "indices", "palette"};

static bool check_room(const raw_layout *layout, piece which, size_t size, failure *why)
{
    const blob file = layout->buffers[which]->contents;

    if (blob_holds(file, layout->offsets[which], size))
        return true;
    return fail_with(why, "%zu bytes of %s at offset %zu run past the end of the data, which has %zu", size,
                     piece_names[which], layout->offsets[which], file.size);
}

/* A palette with a file of its own runs to its end. One amid other data counts only as far as it is used. */
static size_t palette_size(const raw_layout *layout, size_t colors_needed)
{
    if (layout->colors > 0)
        return 2 * layout->colors;
    if (layout->palette_file_size > 0)
        return MIN(layout->palette_file_size / 2 * 2, piece_size(layout->desc, PALETTE));
    return 2 * (layout->desc.format == FORMAT_4X4 ? (colors_needed + 1) / 2 * 2 : colors_needed);
}

static bool add_palette(catalog *self, const raw_layout *layout, stored_texture *tex, failure *why)
{
    const size_t size = palette_size(layout, tex->colors_needed);
    location where = {0};

    if (!check_room(layout, PALETTE, size, why))
        return false;
    if (size / 2 < tex->colors_needed)
        return fail_with(why, "the texels use %zu colours, and the palette has %zu", tex->colors_needed, size / 2);
    location_add(&where, layout->buffers[PALETTE], layout->offsets[PALETTE], size);
    catalog_add_own_palette(self, tex, where, PAIRED_BY_USER);
    self->palettes.at->has_unknown_users = layout->colors == 0;
    return true;
}

bool catalog_add_raw(catalog *self, const raw_layout *layout, const char *name, failure *why)
{
    stored_texture added = {.desc = layout->desc};
    const piece last = layout->desc.format == FORMAT_4X4 ? INDICES : TEXELS;

    for (piece p = TEXELS; p <= last; p++)
        if (!check_room(layout, p, piece_size(layout->desc, p), why))
            return false;
    for (piece p = TEXELS; p <= last; p++)
        location_add(&added.where[p], layout->buffers[p], layout->offsets[p], piece_size(layout->desc, p));
    make_safe_name(added.name, name, RAW_NAME_SIZE);
    self->is_raw = true;

    stored_texture *tex = catalog_add_texture(self, added);
    return layout->desc.format == FORMAT_DIRECT || !layout->buffers[PALETTE] || add_palette(self, layout, tex, why);
}
