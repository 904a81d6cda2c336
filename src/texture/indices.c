#include "indices.h"

static unsigned entry_of(const texture *self, unsigned value) { return value % formats[self->shape.format].colors; }

static unsigned value_under(const texture *self, const picture *from, size_t pixel)
{
    return texel_value(self, texel_under(from, pixel, self->shape.width));
}

/* Whether the picture's entry of this number has the colour that a texel value has. */
static bool has_color_of(const picture *from, unsigned index, const texture *old, color_model model, unsigned value)
{
    return index < from->entry_count &&
           nearest_to_look(model, from->entries[index]) == palette_color(old, entry_of(old, value));
}

/* ---- Whose indices they are ---- */

bool is_recoloring(const picture *from, const texture *old)
{
    struct {
        rgba look;
        size_t lead;
    } votes[256] = {0};
    size_t visible = 0, agreeing = 0;

    /* Boyer and Moore's vote finds, for each value, the look that most of its texels have, if there is one. */
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel);
        votes[value].look = votes[value].lead ? votes[value].look : from->pixels[pixel];
        votes[value].lead += same_look(votes[value].look, from->pixels[pixel]) ? 1 : (size_t)-1;
    }
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel);
        const bool counts = value_look(old, MODEL_HARDWARE, value).alpha > 0;
        visible += counts;
        agreeing += counts && same_look(votes[value].look, from->pixels[pixel]);
    }
    return 4 * agreeing >= 3 * visible;
}

kinship picture_kinship(const picture *from, const texture *old, color_model model)
{
    size_t stayed[256] = {0}, moved[256] = {0}, visible = 0, same_index = 0, entries = 0, same_entries = 0;
    bool is_same[256], shown[256] = {false};

    if (!from->indices || !is_indexed(old->shape.format))
        return KIN_BY_COLOR;
    for (unsigned value = 0; value < 256; value++)
        is_same[value] = has_color_of(from, value, old, model, value);
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const unsigned value = value_under(old, from, pixel), index = from->indices[pixel];
        const bool is_visible = value_look(old, model, value).alpha > 0;
        if (index >> formats[old->shape.format].bits)
            return KIN_BY_COLOR;
        stayed[entry_of(old, value)] += index == value;
        moved[entry_of(old, value)] +=
            index != value && !is_same[value] && has_color_of(from, index, old, model, value);
        visible += is_visible;
        same_index += is_visible && index == value;
        shown[value] = shown[index] = true;
    }
    for (unsigned value = 0; value < 256; value++) {
        if (moved[value] > stayed[value]) /* the colour has left its entry, and taken its texels along */
            return KIN_BY_COLOR;
        entries += shown[value];
        same_entries += shown[value] && is_same[value];
    }
    if (2 * same_index > visible || 2 * same_entries > entries)
        return KIN_SAME;
    return is_recoloring(from, old) ? KIN_BY_COLOR : KIN_FOREIGN;
}

/* ---- Taking them ---- */

static void mark_shown(const picture *from, bool shown[256])
{
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++)
        shown[from->indices[pixel]] = true;
}

/* Some editors fill a palette up with black. That is no edit. */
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
    const unsigned step = formats[self->shape.format].colors, old = palette_color(self, entry);
    const unsigned end = MIN(unpadded_count(from, shown), 1U << formats[self->shape.format].bits);
    unsigned color = old;
    bool is_seen = false, is_kept = false;

    for (unsigned index = entry; index < end; index += step) {
        const unsigned copy = nearest_to_look(model, from->entries[index]);
        const bool is_visible = shown[index] && value_look(self, model, index).alpha > 0;
        if (copy != old && is_visible && is_seen && copy != color)
            return false;
        color = copy != old && (is_visible || !is_seen) ? copy : color;
        is_seen |= copy != old && is_visible;
        is_kept |= copy == old && is_visible;
    }
    set_palette_color(self, entry, color);
    return color == old || !is_kept || !is_painted;
}

bool take_indices(texture *self, const picture *from, color_model model, size_t reach)
{
    const format_facts *format = &formats[self->shape.format];
    bool shown[256] = {false}, is_painted = false;
    uint8_t steps[256];

    mark_shown(from, shown);
    self->shape.hides_zero |= can_hide_zero(self->shape.format) && shown[0] && from->entries[0].alpha < ALPHA_CUT;
    list_alpha_steps(self, steps);
    for (unsigned index = 0; index < 256; index++) {
        const unsigned alpha = from->entries[index].alpha;
        const bool is_visible = value_look(self, model, index).alpha > 0;
        const bool alpha_fits =
            format->alpha_bits ? steps[alpha] == index / format->colors : (alpha >= ALPHA_CUT) == is_visible;
        if (shown[index] && (!alpha_fits || (is_visible && entry_of(self, index) >= reach)))
            return false;
    }
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        is_painted |= from->indices[pixel] != value_under(self, from, pixel);
        set_texel_value(self, texel_under(from, pixel, self->shape.width), from->indices[pixel]);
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
    const format_facts *format = &formats[self->shape.format];
    bool shown[256] = {false}, is_taken[256] = {false};

    mark_shown(from, shown);
    for (unsigned index = 0; index < from->entry_count; index++) {
        const unsigned entry = entry_of(self, index), alpha = from->entries[index].alpha;
        const uint16_t color = nearest_to_look(model, from->entries[index]);
        const bool is_visible = shown[index] && alpha >= (format->alpha_bits ? 1 : ALPHA_CUT);
        if (shown[index] && !format->alpha_bits &&
            (index != entry || is_visible == (index == 0 && self->shape.hides_zero)))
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
    const format_facts *format = &formats[self->shape.format];
    uint16_t colors[256] = {0};
    uint8_t steps[256];

    if (!from->indices || !is_indexed(self->shape.format) || !place_entries(self, from, model, colors))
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
