/* Works out new palette entries from a recoloured picture; see recolor.h. In the indexed formats they are read off
 * the pixels. In 4x4, where texels mix entries, they are fitted. */
#include "recolor.h"

#include "texture/encode/encode.h"

enum { FITTING_ROUNDS = 12 };

/* ---- Indexed formats ---- */

/* What has become of the visible texels of each entry. */
typedef struct entry_changes {
    const rgba *pixel[256]; /* the first one's new pixel, or null if there is none */
    bool diverged[256];     /* they differ from each other, or in alpha from what they were */
    bool any_kept[256];
    bool has_appeared; /* an invisible texel is visible now */
} entry_changes;

static entry_changes follow_entries(const texture *self, const rgba *pixels, color_model model, const bool *kept)
{
    const unsigned mask = formats[self->desc.format].colors - 1;
    entry_changes changes = {.has_appeared = false};

    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        const unsigned value = texel_value(self, texel), alpha = value_to_rgba(self, model, value).alpha;
        const rgba *pixel = &pixels[texel], **first = &changes.pixel[value & mask];
        changes.has_appeared |= alpha == 0 && !kept[texel];
        if (alpha == 0)
            continue;
        *first = *first ? *first : pixel;
        changes.diverged[value & mask] |= pixel->alpha != alpha || !same_color(*pixel, **first);
        changes.any_kept[value & mask] |= kept[texel];
    }
    return changes;
}

void recolor_entries(texture *self, const rgba *pixels, color_model model, const bool *locked, bool *kept)
{
    const unsigned mask = formats[self->desc.format].colors - 1;
    const entry_changes changes = follow_entries(self, pixels, model, kept);
    bool recolored[256] = {false};

    for (size_t entry = 0; entry < palette_colors(self); entry++) {
        if (!changes.pixel[entry] || changes.diverged[entry] || changes.any_kept[entry] || locked[entry])
            continue;
        const unsigned color = nearest_to_rgba(model, *changes.pixel[entry]);
        recolored[entry] = color == palette_color(self, entry) ||
                           find_entry(self, self->desc.zero_transparent, color) == palette_colors(self);
        if (recolored[entry])
            set_palette_color(self, entry, color);
    }
    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        const unsigned value = texel_value(self, texel);
        kept[texel] |= recolored[value & mask] && value_to_rgba(self, model, value).alpha > 0;
    }
}

/* An edit that brings no new colour, such as rubbing a word out with the background, is painting and not
 * recolouring. */
static bool recolor_indexed(texture *self, const rgba *pixels, color_model model, const bool *kept)
{
    const entry_changes changes = follow_entries(self, pixels, model, kept);
    bool has_new_color = false;

    for (size_t entry = 0; entry < palette_colors(self); entry++) {
        bool is_new = changes.pixel[entry] != NULL;
        if (changes.diverged[entry] || changes.has_appeared)
            return false;
        for (size_t other = 0; is_new && other < palette_colors(self); other++)
            is_new = !changes.any_kept[other] || !same_color(*changes.pixel[other], *changes.pixel[entry]);
        has_new_color |= is_new;
    }
    for (size_t entry = 0; has_new_color && entry < palette_colors(self); entry++)
        if (changes.pixel[entry] && !changes.any_kept[entry])
            set_palette_color(self, entry, nearest_to_rgba(model, *changes.pixel[entry]));
    return has_new_color;
}

/* ---- The 4x4 format ---- */

/* Adds a texel's error, in each channel, for each value that the channel could have in one entry that it shows. */
static void add_errors(const texture *self, color_model model, size_t texel, size_t entry, rgba wanted,
                       uint64_t errors[3][32])
{
    const block_index index = block_index_at(self, texel);
    uint16_t colors[4];

    read_block_colors(self, index, colors);
    /* 0x421 × value has the value in all three channels, which are independent. */
    for (unsigned value = 0; value < 32; value++) {
        colors[entry - index.first_entry] = (uint16_t)(0x421 * value);
        const rgba pixel = code_to_rgba(model, colors, index.mode, texel_value(self, texel));
        for (int c = 0; c < 3; c++) {
            const int difference = pixel.channel[c] - wanted.channel[c];
            errors[c][value] += (uint64_t)(difference * difference);
        }
    }
}

static unsigned best_color(uint64_t errors[3][32], unsigned old)
{
    unsigned color = 0;

    for (int c = 0; c < 3; c++) {
        unsigned best = color_channel(old, c);
        for (unsigned value = 0; value < 32; value++)
            best = errors[c][value] < errors[c][best] ? value : best;
        color |= best << 5 * c;
    }
    return color;
}

/* A texel mixes an even entry with an odd one at most, so all of one kind can be fitted at once while the others
 * stand still. Without `mixes`, only texels that show a single entry count. Returns whether an entry changed. */
static bool fit_entries(texture *self, const rgba *pixels, color_model model, const bool *locked, size_t parity,
                        bool mixes)
{
    uint64_t(*errors)[3][32] = allocate_items(palette_colors(self) / 2 + 1, sizeof *errors);
    bool changed = false;

    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        size_t first = 0;
        const size_t count = shown_entries(self, texel, &first), entry = first + (count == 2 ? parity : 0);
        if (count > 0 && (count == 1 || mixes) && entry % 2 == parity && entry < palette_colors(self) && !locked[entry])
            add_errors(self, model, texel, entry, pixels[texel], errors[entry / 2]);
    }
    for (size_t entry = parity; entry < palette_colors(self); entry += 2) {
        const unsigned color = best_color(errors[entry / 2], palette_color(self, entry));
        changed |= color != palette_color(self, entry);
        set_palette_color(self, entry, color);
    }
    free(errors);
    return changed;
}

static void fit_palette(texture *self, const rgba *pixels, color_model model, const bool *locked)
{
    bool changed = true;

    for (unsigned round = 0; round < FITTING_ROUNDS && (changed || round < 2); round++) {
        changed = fit_entries(self, pixels, model, locked, 0, round > 0);
        changed |= fit_entries(self, pixels, model, locked, 1, round > 0);
    }
}

/* Locks the entries of kept texels that no longer decode to their pixels. Returns whether there are any. */
static bool lock_disturbed(const texture *self, const rgba *pixels, color_model model, const bool *kept, bool *locked)
{
    bool *disturbed = find_unedited(self, pixels, model);

    for (size_t texel = 0; texel < texel_count(self->desc); texel++)
        disturbed[texel] = kept[texel] && !disturbed[texel];

    const bool any = mark_used_colors(self, disturbed, locked) > 0;
    free(disturbed);
    return any;
}

/* Mixed colours follow a change of palette only roughly, so it is enough if that explains nine tenths of the error.
 * A fit that disturbs kept texels is tried again with their entries locked, and then with those of all kept texels. */
static bool recolor_blocks(texture *self, const rgba *pixels, color_model model, const bool *kept)
{
    const texture_error before = measure_error(self, pixels, model);
    bool *locked = ALLOCATE(bool, formats[FORMAT_4X4].colors), explains = before.worst_alpha < ALPHA_CUT,
         is_done = false;

    for (unsigned attempt = 0; explains && !is_done; attempt++) {
        texture fitted = texture_copy(self);
        if (attempt == 2)
            mark_used_colors(self, kept, locked);
        fit_palette(&fitted, pixels, model, locked);
        explains = 10 * measure_error(&fitted, pixels, model).mean_square <= before.mean_square;
        is_done = explains && !lock_disturbed(&fitted, pixels, model, kept, locked);
        if (is_done)
            memcpy(self->pieces[PALETTE].data, fitted.pieces[PALETTE].data, self->pieces[PALETTE].size);
        texture_free(&fitted);
    }
    free(locked);
    return explains;
}

bool recolor_whole(texture *self, const rgba *pixels, color_model model, const bool *kept)
{
    return (self->desc.format == FORMAT_4X4 ? recolor_blocks : recolor_indexed)(self, pixels, model, kept);
}
