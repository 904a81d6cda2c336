#include "recolor.h"

#include "encode.h"

enum { FITTING_ROUNDS = 12 };

/* ---- Indexed formats ---- */

/* What has become of the visible texels of each entry. */
typedef struct entry_fates {
    const rgba *look[256]; /* the first one's, or null if there is none */
    bool parted[256];      /* they differ from each other, or in alpha from what they were */
    bool any_kept[256];
    bool has_appeared; /* an invisible texel is visible now */
} entry_fates;

static entry_fates follow_entries(const texture *self, const rgba *picture, color_model model, const bool *kept)
{
    const unsigned mask = formats[self->shape.format].colors - 1;
    entry_fates fates = {.has_appeared = false};

    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const unsigned value = texel_value(self, texel), alpha = value_look(self, model, value).alpha;
        const rgba *look = &picture[texel], **first = &fates.look[value & mask];
        fates.has_appeared |= alpha == 0 && !kept[texel];
        if (alpha == 0)
            continue;
        *first = *first ? *first : look;
        fates.parted[value & mask] |= look->alpha != alpha || !same_color(*look, **first);
        fates.any_kept[value & mask] |= kept[texel];
    }
    return fates;
}

void recolor_entries(texture *self, const rgba *picture, color_model model, const bool *locked, bool *kept)
{
    const unsigned mask = formats[self->shape.format].colors - 1;
    const entry_fates fates = follow_entries(self, picture, model, kept);
    bool recolored[256] = {false};

    for (size_t entry = 0; entry < palette_colors(self); entry++) {
        if (!fates.look[entry] || fates.parted[entry] || fates.any_kept[entry] || locked[entry])
            continue;
        const unsigned color = nearest_to_look(model, *fates.look[entry]);
        recolored[entry] = color == palette_color(self, entry) ||
                           find_entry(self, self->shape.hides_zero, color) == palette_colors(self);
        if (recolored[entry])
            set_palette_color(self, entry, color);
    }
    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const unsigned value = texel_value(self, texel);
        kept[texel] |= recolored[value & mask] && value_look(self, model, value).alpha > 0;
    }
}

/* An edit that only gives texels the colour of others that stay, as rubbing a word out does, is painting. */
static bool recolor_indexed(texture *self, const rgba *picture, color_model model, const bool *kept)
{
    const entry_fates fates = follow_entries(self, picture, model, kept);
    bool has_new_color = false;

    for (size_t entry = 0; entry < palette_colors(self); entry++) {
        bool is_new = fates.look[entry] != NULL;
        if (fates.parted[entry] || fates.has_appeared)
            return false;
        for (size_t other = 0; is_new && other < palette_colors(self); other++)
            is_new = !fates.any_kept[other] || !same_color(*fates.look[other], *fates.look[entry]);
        has_new_color |= is_new;
    }
    for (size_t entry = 0; has_new_color && entry < palette_colors(self); entry++)
        if (fates.look[entry] && !fates.any_kept[entry])
            set_palette_color(self, entry, nearest_to_look(model, *fates.look[entry]));
    return has_new_color;
}

/* ---- The 4x4 format ---- */

/* Adds a texel's error, in each channel, for each value that the channel could have in one entry that it shows. */
static void add_errors(const texture *self, color_model model, size_t texel, size_t entry, rgba wanted,
                       uint64_t errors[3][32])
{
    const unsigned index = u16_at(self->pieces[INDICES], 2 * block_of(self->shape, texel));
    const size_t first = 2 * (size_t)(index & 0x3FFF);
    uint16_t colors[4];

    for (size_t k = 0; k < 4; k++)
        colors[k] = palette_color(self, first + k);
    for (unsigned value = 0; value < 32; value++) {
        colors[entry - first] = (uint16_t)(0x421 * value);
        const rgba look = code_look(model, colors, index >> 14, texel_value(self, texel));
        for (int c = 0; c < 3; c++) {
            const int difference = look.channel[c] - wanted.channel[c];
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
static bool fit_entries(texture *self, const rgba *picture, color_model model, const bool *locked, size_t parity,
                        bool mixes)
{
    uint64_t(*errors)[3][32] = new_array(palette_colors(self) / 2 + 1, sizeof *errors);
    bool changed = false;

    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        size_t first = 0;
        const size_t count = shown_entries(self, texel, &first), entry = first + (count == 2 ? parity : 0);
        if (count > 0 && (count == 1 || mixes) && entry % 2 == parity && entry < palette_colors(self) && !locked[entry])
            add_errors(self, model, texel, entry, picture[texel], errors[entry / 2]);
    }
    for (size_t entry = parity; entry < palette_colors(self); entry += 2) {
        const unsigned color = best_color(errors[entry / 2], palette_color(self, entry));
        changed |= color != palette_color(self, entry);
        set_palette_color(self, entry, color);
    }
    free(errors);
    return changed;
}

static void fit_palette(texture *self, const rgba *picture, color_model model, const bool *locked)
{
    bool changed = true;

    for (unsigned round = 0; round < FITTING_ROUNDS && (changed || round < 2); round++) {
        changed = fit_entries(self, picture, model, locked, 0, round > 0);
        changed |= fit_entries(self, picture, model, locked, 1, round > 0);
    }
}

/* Locks the entries of kept texels that no longer look as they did. Returns whether there are any. */
static bool lock_disturbed(const texture *self, const rgba *picture, color_model model, const bool *kept, bool *locked)
{
    bool *disturbed = find_unedited(self, picture, model);

    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        disturbed[texel] = kept[texel] && !disturbed[texel];

    const bool any = mark_used_colors(self, disturbed, locked) > 0;
    free(disturbed);
    return any;
}

/* Mixed colours follow a change of palette only roughly, so it is enough if that explains nine tenths of the edit. */
static bool recolor_blocks(texture *self, const rgba *picture, color_model model, const bool *kept)
{
    const texture_error before = measure_error(self, picture, model);
    bool *locked = NEW(bool, formats[FORMAT_4X4].colors), explains = before.worst_alpha < ALPHA_CUT, is_done = false;

    for (unsigned attempt = 0; explains && !is_done; attempt++) {
        texture fitted = texture_copy(self);
        if (attempt == 2)
            mark_used_colors(self, kept, locked);
        fit_palette(&fitted, picture, model, locked);
        explains = 10 * measure_error(&fitted, picture, model).mean_square <= before.mean_square;
        is_done = explains && !lock_disturbed(&fitted, picture, model, kept, locked);
        if (is_done)
            memcpy(self->pieces[PALETTE].data, fitted.pieces[PALETTE].data, self->pieces[PALETTE].size);
        texture_free(&fitted);
    }
    free(locked);
    return explains;
}

bool recolor_whole(texture *self, const rgba *picture, color_model model, const bool *kept)
{
    return (self->shape.format == FORMAT_4X4 ? recolor_blocks : recolor_indexed)(self, picture, model, kept);
}
