#include "edit.h"

static bool *find_unedited(const texture *self, const rgba *picture, color_model model)
{
    rgba *looks = texture_decode(self, model);
    bool *same = NEW(bool, texel_count(self->shape));

    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        same[texel] = same_look(looks[texel], picture[texel]);
    free(looks);
    return same;
}

size_t count_unedited(const texture *self, const rgba *picture, color_model model)
{
    bool *same = find_unedited(self, picture, model);
    size_t count = 0;

    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        count += same[texel];
    free(same);
    return count;
}

static void release_edited_blocks(texture_shape shape, bool *kept)
{
    for (size_t block = 0; block < texel_count(shape) / 16; block++) {
        bool whole = true;
        for (unsigned place = 0; place < 16; place++)
            whole &= kept[texel_of(shape, block, place)];
        for (unsigned place = 0; place < 16; place++)
            kept[texel_of(shape, block, place)] = whole;
    }
}

/* The first entry that shows a colour, or the palette's length. */
static size_t find_entry(const texture *self, size_t first, unsigned color)
{
    while (first < palette_colors(self) && palette_color(self, first) != color)
        first++;
    return first;
}

/* If all texels of an entry have gone to one new colour, the entry follows and the texels stay, so that the texture's
 * other palettes still fit. */
static void recolor_entries(texture *self, const edit_job *job, bool *kept)
{
    const unsigned mask = formats[self->shape.format].colors - 1;
    const rgba *wanted[256] = {NULL};
    bool mixed[256] = {false}, recolored[256] = {false};

    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const unsigned value = texel_value(self, texel), alpha = value_look(self, job->options.model, value).alpha;
        const rgba *look = &job->picture[texel], **first = &wanted[value & mask];
        if (alpha == 0)
            continue;
        *first = *first ? *first : look;
        mixed[value & mask] |= kept[texel] || look->alpha != alpha || memcmp(look->channel, (*first)->channel, 3) != 0;
    }
    for (size_t entry = 0; entry < palette_colors(self); entry++) {
        float look[3];
        if (!wanted[entry] || mixed[entry] || job->locked[entry])
            continue;
        look_to_floats(*wanted[entry], look);
        const unsigned color = nearest_color(job->options.model, look);
        recolored[entry] = color == palette_color(self, entry) ||
                           find_entry(self, self->shape.hides_zero, color) == palette_colors(self);
        if (recolored[entry])
            set_palette_color(self, entry, color);
    }
    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const unsigned value = texel_value(self, texel);
        kept[texel] |= recolored[value & mask] && value_look(self, job->options.model, value).alpha > 0;
    }
}

/* Entry 0 is about to turn transparent, so the kept texels that show it need another. */
static bool vacate_zero(texture *self, const bool *kept, bool *locked)
{
    size_t home = find_entry(self, 1, palette_color(self, 0));

    for (size_t entry = 1; home == palette_colors(self) && entry < home; entry++)
        home = locked[entry] ? home : entry;
    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        if (!kept[texel] || texel_value(self, texel) != 0)
            continue;
        if (home == palette_colors(self))
            return false;
        set_palette_color(self, home, palette_color(self, 0));
        set_texel_value(self, texel, (unsigned)home);
        locked[home] = true;
    }
    return true;
}

static bool allow_holes(texture *self, const edit_job *job, const encode_job *encoding, bool *locked, failure *why)
{
    if (!can_hide_zero(self->shape.format) || self->shape.hides_zero || !has_holes(encoding, texel_count(self->shape)))
        return true;
    if (!job->may_hide_zero)
        return fail_with(why, "the picture has transparent pixels, but the texture is drawn with every colour opaque");
    if (!vacate_zero(self, encoding->kept, locked))
        return fail_with(why, "the picture has transparent pixels, and the palette has no entry to spare for them; "
                              "--afresh chooses all its colours again");
    self->shape.hides_zero = true;
    return true;
}

/* The palette as it is gets the first try. */
static void encode_edits(texture *self, encode_job job)
{
    texture other = texture_copy(self);
    bool *all = NEW(bool, palette_colors(self));

    texture_encode(&other, &job);
    memset(all, true, palette_colors(self) * sizeof *all);
    job.locked = all;
    texture_encode(self, &job);
    if (measure_error(&other, job.picture, job.options.model).mean_square <
        measure_error(self, job.picture, job.options.model).mean_square) {
        const texture worse = *self;
        *self = other;
        other = worse;
    }
    texture_free(&other);
    free(all);
}

static bool edit_texels(texture *self, const edit_job *job, const bool *kept, failure *why)
{
    bool *locked = NEW(bool, formats[self->shape.format].colors);
    encode_job encoding = {job->picture, job->options, kept, locked};

    memcpy(locked, job->locked, palette_colors(self) * sizeof *locked);
    mark_used_colors(self, kept, locked);

    const bool good = allow_holes(self, job, &encoding, locked, why) &&
                      (palette_colors(self) >= least_colors(self->shape) ||
                       fail_with(why, "its palette has no room for a visible colour"));
    if (!memchr(locked, true, palette_colors(self)))
        encoding.locked = NULL;
    if (good)
        encode_edits(self, encoding);
    free(locked);
    return good;
}

bool texture_edit(texture *self, const edit_job *job, failure *why)
{
    const size_t count = texel_count(self->shape);
    bool *kept = job->afresh ? NEW(bool, count) : find_unedited(self, job->picture, job->options.model);

    if (self->shape.format == FORMAT_4X4)
        release_edited_blocks(self->shape, kept);
    else if (is_indexed(self->shape.format) && !job->afresh)
        recolor_entries(self, job, kept);

    const bool good = !memchr(kept, false, count) || edit_texels(self, job, kept, why);
    free(kept);
    return good;
}
