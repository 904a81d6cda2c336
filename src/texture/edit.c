#include "edit.h"

#include "indices.h"
#include "recolor.h"

rgba *complete_picture(const picture *from, const texture *old, color_model model)
{
    rgba *whole = texture_decode(old, model);

    for (size_t y = 0; y < from->height; y++)
        memcpy(whole + y * old->shape.width, from->pixels + y * from->width, from->width * sizeof *whole);
    return whole;
}

/* ---- By index ---- */

/* Puts back the entries that must stay. Returns false if the picture cannot do without its colours for them. */
static bool settle_entries(texture *edited, const texture *old, const edit_job *job, kinship kin)
{
    bool *was_used = used_colors(old), *is_used = used_colors(edited), good = true;

    for (size_t entry = 0; entry < palette_colors(old) && good; entry++) {
        /* An editor that cuts a palette down to the entries in use appends new colours wherever it then ends. */
        const bool by_chance =
            kin == KIN_FOREIGN || (!was_used[entry] && job->source->entry_count < palette_colors(old));
        const bool must_stay = job->rule == PALETTE_KEPT || (by_chance && job->locked[entry]);
        if (!must_stay || palette_color(edited, entry) == palette_color(old, entry))
            continue;
        good = !is_used[entry];
        set_palette_color(edited, entry, palette_color(old, entry));
    }
    free(was_used);
    free(is_used);
    return good;
}

/* Returns false, and changes nothing, if the picture must go by colour. */
static bool edit_by_index(texture *self, const edit_job *job)
{
    kinship kin = picture_kinship(job->source, self, job->options.model);

    if (job->afresh && job->source->indices && can_hide_zero(self->shape.format))
        kin = job->source->entry_count <= formats[self->shape.format].colors ? KIN_FOREIGN : kin;
    if (kin == KIN_BY_COLOR)
        return false;

    texture edited = texture_copy(self);
    const bool good =
        take_indices(&edited, job->source, job->options.model, job->reach) &&
        (job->may_hide_zero || edited.shape.hides_zero == self->shape.hides_zero) &&
        (pixel_count(job->source) == texel_count(self->shape) || edited.shape.hides_zero == self->shape.hides_zero) &&
        settle_entries(&edited, self, job, kin);
    texture_free(good ? self : &edited);
    if (good)
        *self = edited;
    return good;
}

/* ---- By colour ---- */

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

/* Under another palette, a block's unedited texels keep their look only if the block keeps its entries. So the edited
 * ones choose among those, and then count as kept. Returns whether there is such a block. */
static bool paint_within_blocks(texture *self, const edit_job *job, bool *kept)
{
    bool any = false;

    for (size_t block = 0; block < texel_count(self->shape) / 16; block++) {
        unsigned unedited = 0;
        for (unsigned place = 0; place < 16; place++)
            unedited += kept[texel_of(self->shape, block, place)];
        for (unsigned place = 0; place < 16 && unedited > 0; place++) {
            const size_t texel = texel_of(self->shape, block, place);
            if (!kept[texel])
                store_nearest_code(self, job->options.model, texel, job->picture[texel], job->reach);
            any |= !kept[texel];
            kept[texel] = true;
        }
    }
    return any;
}

/* An entry that has entry 0's colour, or may get it, in this palette and, if `everywhere`, in the others; or 0. */
static unsigned find_home(const texture *self, const edit_job *job, const bool *shown, const bool *locked,
                          bool everywhere)
{
    unsigned spare = 0;

    for (unsigned entry = 1; entry < palette_colors(self); entry++) {
        if (everywhere && job->vacancies[entry] > (shown[entry] ? VACANCY_TWIN : VACANCY_FREE))
            continue;
        if (palette_color(self, entry) == palette_color(self, 0))
            return entry;
        spare = spare || locked[entry] ? spare : entry;
    }
    return spare;
}

/* Entry 0 is about to turn transparent, so the kept texels that show it need another. */
static bool vacate_zero(texture *self, const edit_job *job, const bool *kept, bool *locked, edit_result *result,
                        failure *why)
{
    bool shown[256] = {false};

    mark_used_colors(self, kept, shown);
    if (!shown[0])
        return true;

    const unsigned here = find_home(self, job, shown, locked, false);
    result->zero_moved_to = find_home(self, job, shown, locked, true);
    if (!here)
        return fail_with(why, "the picture has transparent pixels, and the palette has no entry to spare for them; "
                              "--afresh chooses all its colours again");
    if (!result->zero_moved_to && job->spares_other_palettes)
        return fail_with(why, "the picture has transparent pixels, and its other palettes have no entry to spare for "
                              "them; --shared lets its look under those change");

    const unsigned home = result->zero_moved_to ? result->zero_moved_to : here;
    set_palette_color(self, home, palette_color(self, 0));
    locked[home] = true;
    for (size_t texel = 0; texel < texel_count(self->shape); texel++)
        if (kept[texel] && texel_value(self, texel) == 0)
            set_texel_value(self, texel, home);
    return true;
}

static bool allow_holes(texture *self, const edit_job *job, const encode_job *encoding, bool *locked,
                        edit_result *result, failure *why)
{
    if (!can_hide_zero(self->shape.format) || self->shape.hides_zero || !has_holes(encoding, texel_count(self->shape)))
        return true;
    if (!job->may_hide_zero)
        return fail_with(why, "the picture has transparent pixels, but the texture is drawn with every colour opaque");
    self->shape.hides_zero = vacate_zero(self, job, encoding->kept, locked, result, why);
    return self->shape.hides_zero;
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

static bool edit_texels(texture *self, const edit_job *job, const bool *kept, edit_result *result, failure *why)
{
    bool *locked = NEW(bool, formats[self->shape.format].colors);
    encode_job encoding = {job->picture, job->options, kept, locked};

    memcpy(locked, job->locked, palette_colors(self) * sizeof *locked);
    mark_used_colors(self, kept, locked);

    const bool good = allow_holes(self, job, &encoding, locked, result, why) &&
                      (palette_colors(self) >= least_colors(self->shape) ||
                       fail_with(why, "its palette has no room for a visible colour"));
    if (!memchr(locked, true, palette_colors(self)))
        encoding.locked = NULL;
    if (good)
        encode_edits(self, encoding);
    free(locked);
    return good;
}

static bool edit_by_color(texture *self, const edit_job *job, edit_result *result, failure *why)
{
    const size_t count = texel_count(self->shape);
    const color_model model = job->options.model;
    bool *kept = job->afresh ? NEW(bool, count) : find_unedited(self, job->picture, model);

    if (job->has_other_palettes && job->rule != PALETTE_KEPT && !job->afresh && memchr(kept, false, count) &&
        recolor_whole(self, job->picture, model, kept))
        memset(kept, true, count);
    else if (self->shape.format == FORMAT_4X4 && job->spares_other_palettes)
        result->spared_blocks = paint_within_blocks(self, job, kept);
    else if (self->shape.format == FORMAT_4X4)
        release_edited_blocks(self->shape, kept);
    else if (is_indexed(self->shape.format) && !job->afresh)
        recolor_entries(self, job->picture, model, job->locked, kept);

    const bool good = !memchr(kept, false, count) || edit_texels(self, job, kept, result, why);
    free(kept);
    return good;
}

bool texture_edit(texture *self, const edit_job *job, edit_result *result, failure *why)
{
    texture edited = texture_copy(self);
    bool good = edit_by_index(&edited, job);

    *result = (edit_result){0};
    if (!good) {
        edited.pieces[PALETTE].size = 2 * job->reach;
        good = edit_by_color(&edited, job, result, why);
    }
    if (good && job->rule == PALETTE_UNSAVED &&
        memcmp(edited.pieces[PALETTE].data, self->pieces[PALETTE].data, edited.pieces[PALETTE].size) != 0)
        good = fail_with(why, "the picture's palette was edited, and the palette's file has no output; give "
                              "--palette-output, or --keep-palette");
    self->shape = edited.shape;
    for (piece p = 0; p < PIECE_COUNT; p++)
        memcpy(self->pieces[p].data, edited.pieces[p].data, edited.pieces[p].size);
    texture_free(&edited);
    return good;
}
