/* Compares and copies indices; see indexed_picture.h. Here an "index" is a picture's, and a "value" a texel's. In
 * A3I5 and A5I3 both include the alpha step, so several of them have one entry. */
#include "indexed_picture.h"

static unsigned entry_of(const texture *self, unsigned value) { return value % formats[self->desc.format].colors; }

static unsigned value_under(const texture *self, const picture *from, size_t pixel)
{
    return texel_value(self, texel_under(from, pixel, self->desc.width));
}

/* Whether the picture's entry of this number has the colour that a texel value has. */
static bool has_color_of(const picture *from, unsigned index, const texture *old, color_model model, unsigned value)
{
    return index < from->entry_count &&
           nearest_to_rgba(model, from->entries[index]) == palette_color(old, entry_of(old, value));
}

/* ---- Comparing with an old texture ---- */

bool is_recoloring(const picture *from, const texture *old)
{
    struct {
        rgba color;
        size_t lead;
    } votes[256] = {0};
    size_t visible = 0, agreeing = 0;

    /* The Boyer-Moore majority vote finds, for each value, the colour that most of its pixels have, if there is one. */
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel);
        votes[value].color = votes[value].lead ? votes[value].color : from->pixels[pixel];
        votes[value].lead += same_pixel(votes[value].color, from->pixels[pixel]) ? 1 : (size_t)-1;
    }
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel);
        const bool counts = value_to_rgba(old, MODEL_HARDWARE, value).alpha > 0;
        visible += counts;
        agreeing += counts && same_pixel(votes[value].color, from->pixels[pixel]);
    }
    return 4 * agreeing >= 3 * visible;
}

/* For each entry, `stayed` counts the texels that keep their index, and `moved` those whose colour is now at
 * another. */
index_match match_indices(const picture *from, const texture *old, color_model model)
{
    size_t stayed[256] = {0}, moved[256] = {0}, visible = 0, same_index = 0, entries = 0, same_entries = 0;
    bool is_same[256], shown[256] = {false};

    if (!from->indices || !is_indexed(old->desc.format))
        return INDICES_UNUSABLE;
    for (unsigned value = 0; value < 256; value++)
        is_same[value] = has_color_of(from, value, old, model, value);
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel), index = from->indices[pixel];
        const bool is_visible = value_to_rgba(old, model, value).alpha > 0;
        if (index >> formats[old->desc.format].bits)
            return INDICES_UNUSABLE;
        stayed[entry_of(old, value)] += index == value;
        moved[entry_of(old, value)] +=
            index != value && !is_same[value] && has_color_of(from, index, old, model, value);
        visible += is_visible;
        same_index += is_visible && index == value;
        shown[value] = shown[index] = true;
    }
    for (unsigned value = 0; value < 256; value++) {
        if (moved[value] > stayed[value]) /* the editor has reordered the palette */
            return INDICES_UNUSABLE;
        entries += shown[value];
        same_entries += shown[value] && is_same[value];
    }
    if (2 * same_index > visible || 2 * same_entries > entries)
        return INDICES_SAME;
    return is_recoloring(from, old) ? INDICES_UNUSABLE : INDICES_FOREIGN;
}

/* ---- Editing an old texture ---- */

static void mark_shown(const picture *from, bool shown[256])
{
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++)
        shown[from->indices[pixel]] = true;
}

/* The palette's length without the unused black entries with which some editors pad it. A single one counts as real. */
static unsigned unpadded_count(const picture *from, const bool shown[256])
{
    unsigned count = from->entry_count;

    while (count > 0 && !shown[count - 1] && same_color(from->entries[count - 1], (rgba){.alpha = 0}))
        count--;
    return count + 1 == from->entry_count ? from->entry_count : count;
}

/* In the formats with alpha, a picture lists an entry once for each step of alpha. An edit of any of these copies is
 * an edit of the entry, but where texels were painted too, the copies that they show must agree. */
static bool take_entry(texture *self, const picture *from, color_model model, unsigned entry, const bool shown[256],
                       bool is_painted)
{
    const unsigned step = formats[self->desc.format].colors, old = palette_color(self, entry);
    const unsigned end = MIN(unpadded_count(from, shown), 1U << formats[self->desc.format].bits);
    unsigned color = old;
    bool is_seen = false, is_kept = false;

    for (unsigned index = entry; index < end; index += step) {
        const unsigned copy = nearest_to_rgba(model, from->entries[index]);
        const bool is_visible = shown[index] && value_to_rgba(self, model, index).alpha > 0;
        if (copy != old && is_visible && is_seen && copy != color)
            return false;
        color = copy != old && (is_visible || !is_seen) ? copy : color;
        is_seen |= copy != old && is_visible;
        is_kept |= copy == old && is_visible;
    }
    set_palette_color(self, entry, color);
    return color == old || !is_kept || !is_painted;
}

bool take_indices(texture *self, const picture *from, color_model model, size_t entry_limit)
{
    const format_info *format = &formats[self->desc.format];
    bool shown[256] = {false}, is_painted = false;
    uint8_t steps[256];

    mark_shown(from, shown);
    self->desc.zero_transparent |=
        has_transparency_flag(self->desc.format) && shown[0] && from->entries[0].alpha < ALPHA_CUT;
    list_alpha_steps(self, steps);
    for (unsigned index = 0; index < 256; index++) {
        const unsigned alpha = from->entries[index].alpha;
        const bool is_visible = value_to_rgba(self, model, index).alpha > 0;
        const bool alpha_fits =
            format->alpha_bits ? steps[alpha] == index / format->colors : (alpha >= ALPHA_CUT) == is_visible;
        if (shown[index] && (!alpha_fits || (is_visible && entry_of(self, index) >= entry_limit)))
            return false;
    }
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        is_painted |= from->indices[pixel] != value_under(self, from, pixel);
        set_texel_value(self, texel_under(from, pixel, self->desc.width), from->indices[pixel]);
    }
    for (unsigned entry = 0; entry < palette_colors(self); entry++)
        if (!take_entry(self, from, model, entry, shown, is_painted))
            return false;
    return true;
}

/* ---- A new texture ---- */

/* Fills in each entry's colour. Returns false if an index that the picture shows has no place. */
static bool place_entries(const texture *self, const picture *from, color_model model, uint16_t colors[256])
{
    const format_info *format = &formats[self->desc.format];
    bool shown[256] = {false}, is_taken[256] = {false};

    mark_shown(from, shown);
    for (unsigned index = 0; index < from->entry_count; index++) {
        const unsigned entry = entry_of(self, index), alpha = from->entries[index].alpha;
        const uint16_t color = nearest_to_rgba(model, from->entries[index]);
        const bool is_visible = shown[index] && alpha >= (format->alpha_bits ? 1 : ALPHA_CUT);
        if (shown[index] && !format->alpha_bits &&
            (index != entry || is_visible == (index == 0 && self->desc.zero_transparent)))
            return false;
        if (is_visible && (entry >= palette_colors(self) || (is_taken[entry] && colors[entry] != color)))
            return false;
        colors[entry] = is_visible || index == entry ? color : colors[entry];
        is_taken[entry] |= is_visible;
    }
    return true;
}

bool encode_indices(texture *self, const picture *from, color_model model, bool fixed_palette)
{
    const format_info *format = &formats[self->desc.format];
    uint16_t colors[256] = {0};
    uint8_t steps[256];

    if (!from->indices || !is_indexed(self->desc.format) || !place_entries(self, from, model, colors))
        return false;
    for (size_t pixel = 0; fixed_palette && pixel < pixel_count(from); pixel++) {
        const unsigned entry = entry_of(self, from->indices[pixel]);
        if (from->pixels[pixel].alpha > 0 && colors[entry] != palette_color(self, entry))
            return false;
    }
    for (size_t entry = 0; !fixed_palette && entry < palette_colors(self); entry++)
        set_palette_color(self, entry, colors[entry]);
    list_alpha_steps(self, steps);
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned alpha_step = format->alpha_bits ? steps[from->pixels[pixel].alpha] : 0;
        set_texel_value(self, pixel, entry_of(self, from->indices[pixel]) + alpha_step * format->colors);
    }
    return true;
}
