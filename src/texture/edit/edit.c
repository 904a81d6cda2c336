/* Chooses how to apply an edit: by index, as a change of palette (recolor.h), or by encoding the edited texels with
 * the entries of the others locked. See edit.h. Throughout, `kept` marks the texels that need no encoding. */
#include "edit.h"

#include "recolor.h"
#include "texture/encode/indexed_picture.h"

rgba *complete_picture(const picture *from, const texture *old, color_model model)
{
    rgba *whole = texture_decode(old, model);

    for (size_t y = 0; y < from->height; y++)
        memcpy(whole + y * old->desc.width, from->pixels + y * from->width, from->width * sizeof *whole);
    return whole;
}

/* ---- By index ---- */

/* Puts back the entries that must stay. Returns false if the picture cannot do without its colours for them. */
static bool restore_fixed_entries(texture *edited, const texture *old, const edit_job *job, index_match match)
{
    bool *was_used = used_colors(old), *is_used = used_colors(edited), good = true;

    for (size_t entry = 0; entry < palette_colors(old) && good; entry++) {
        /* An editor that cuts a palette down to the entries in use appends new colours wherever it then ends. */
        const bool by_chance =
            match == INDICES_FOREIGN || (!was_used[entry] && job->source->entry_count < palette_colors(old));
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
    index_match match = match_indices(job->source, self, job->options.model);

    if (job->afresh && job->source->indices && has_transparency_flag(self->desc.format))
        match = job->source->entry_count <= formats[self->desc.format].colors ? INDICES_FOREIGN : match;
    if (match == INDICES_UNUSABLE)
        return false;

    texture edited = texture_copy(self);
    const bool good = take_indices(&edited, job->source, job->options.model, job->entry_limit) &&
                      (job->may_set_transparency || edited.desc.zero_transparent == self->desc.zero_transparent) &&
                      (pixel_count(job->source) == texel_count(self->desc) ||
                       edited.desc.zero_transparent == self->desc.zero_transparent) &&
                      restore_fixed_entries(&edited, self, job, match);
    texture_free(good ? self : &edited);
    if (good)
        *self = edited;
    return good;
}

/* ---- By colour ---- */

/* A 4x4 block is encoded whole, so one edited texel unmarks all sixteen. */
static void release_edited_blocks(texture_desc desc, bool *kept)
{
    for (size_t block = 0; block < texel_count(desc) / 16; block++) {
        bool whole = true;
        for (unsigned position = 0; position < 16; position++)
            whole &= kept[texel_of(desc, block, position)];
        for (unsigned position = 0; position < 16; position++)
            kept[texel_of(desc, block, position)] = whole;
    }
}

/* Under another palette, a block's unedited texels keep their colours only if the block keeps its index. So its
 * edited texels take the nearest of its codes, and then count as kept. Returns whether there is such a block. */
static bool paint_within_blocks(texture *self, const edit_job *job, bool *kept)
{
    bool any = false;

    for (size_t block = 0; block < texel_count(self->desc) / 16; block++) {
        unsigned unedited = 0;
        for (unsigned position = 0; position < 16; position++)
            unedited += kept[texel_of(self->desc, block, position)];
        for (unsigned position = 0; position < 16 && unedited > 0; position++) {
            const size_t texel = texel_of(self->desc, block, position);
            if (!kept[texel])
                store_nearest_code(self, job->options.model, texel, job->pixels[texel], job->entry_limit);
            any |= !kept[texel];
            kept[texel] = true;
        }
    }
    return any;
}

/* An entry that has entry 0's colour, or may get it, in this palette and, if `everywhere`, in the others. Returns 0
 * if there is none. */
static unsigned find_entry_for_zero(const texture *self, const edit_job *job, const bool *shown, const bool *locked,
                                    bool everywhere)
{
    unsigned spare = 0;

    for (unsigned entry = 1; entry < palette_colors(self); entry++) {
        if (everywhere && job->entry_statuses[entry] > (shown[entry] ? ENTRY_EQUALS_ZERO : ENTRY_FREE))
            continue;
        if (palette_color(self, entry) == palette_color(self, 0))
            return entry;
        spare = spare || locked[entry] ? spare : entry;
    }
    return spare;
}

/* Entry 0 is about to turn transparent, so the kept texels that show it need another. */
static bool move_entry_zero(texture *self, const edit_job *job, const bool *kept, bool *locked, edit_result *result,
                            failure *why)
{
    bool shown[256] = {false};

    mark_used_colors(self, kept, shown);
    if (!shown[0])
        return true;

    const unsigned here = find_entry_for_zero(self, job, shown, locked, false);
    result->zero_moved_to = find_entry_for_zero(self, job, shown, locked, true);
    if (!here)
        return fail_with(why, "the picture has transparent pixels, and the palette has no entry to spare for them; "
                              "--afresh chooses all its colours again");
    if (!result->zero_moved_to && job->preserves_other_palettes)
        return fail_with(why, "the picture has transparent pixels, and its other palettes have no entry to spare for "
                              "them; --shared lets its look under those change");

    const unsigned new_entry = result->zero_moved_to ? result->zero_moved_to : here;
    set_palette_color(self, new_entry, palette_color(self, 0));
    locked[new_entry] = true;
    for (size_t texel = 0; texel < texel_count(self->desc); texel++)
        if (kept[texel] && texel_value(self, texel) == 0)
            set_texel_value(self, texel, new_entry);
    return true;
}

static bool allow_transparency(texture *self, const edit_job *job, const encode_job *encoding, bool *locked,
                               edit_result *result, failure *why)
{
    if (!has_transparency_flag(self->desc.format) || self->desc.zero_transparent ||
        !has_transparency(encoding, texel_count(self->desc)))
        return true;
    if (!job->may_set_transparency)
        return fail_with(why, "the picture has transparent pixels, but the texture is drawn with every colour opaque");
    self->desc.zero_transparent = move_entry_zero(self, job, encoding->kept, locked, result, why);
    return self->desc.zero_transparent;
}

/* Encodes twice, with the palette wholly locked and as the job allows. The palette changes only if that is better. */
static void encode_edits(texture *self, encode_job job)
{
    texture other = texture_copy(self);
    bool *all = ALLOCATE(bool, palette_colors(self));

    texture_encode(&other, &job);
    memset(all, true, palette_colors(self) * sizeof *all);
    job.locked = all;
    texture_encode(self, &job);
    if (measure_error(&other, job.pixels, job.options.model).mean_square <
        measure_error(self, job.pixels, job.options.model).mean_square) {
        const texture worse = *self;
        *self = other;
        other = worse;
    }
    texture_free(&other);
    free(all);
}

static bool edit_texels(texture *self, const edit_job *job, const bool *kept, edit_result *result, failure *why)
{
    bool *locked = ALLOCATE(bool, formats[self->desc.format].colors);
    encode_job encoding = {job->pixels, job->options, kept, locked};

    memcpy(locked, job->locked, palette_colors(self) * sizeof *locked);
    mark_used_colors(self, kept, locked);

    const bool good = allow_transparency(self, job, &encoding, locked, result, why) &&
                      (palette_colors(self) >= least_colors(self->desc) ||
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
    const size_t count = texel_count(self->desc);
    const color_model model = job->options.model;
    bool *kept = job->afresh ? ALLOCATE(bool, count) : find_unedited(self, job->pixels, model);

    if (job->has_other_palettes && job->rule != PALETTE_KEPT && !job->afresh && memchr(kept, false, count) &&
        recolor_whole(self, job->pixels, model, kept))
        memset(kept, true, count);
    else if (self->desc.format == FORMAT_4X4 && job->preserves_other_palettes)
        result->kept_block_colors = paint_within_blocks(self, job, kept);
    else if (self->desc.format == FORMAT_4X4)
        release_edited_blocks(self->desc, kept);
    else if (is_indexed(self->desc.format) && !job->afresh)
        recolor_entries(self, job->pixels, model, job->locked, kept);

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
        edited.pieces[PALETTE].size = 2 * job->entry_limit;
        good = edit_by_color(&edited, job, result, why);
    }
    if (good && job->rule == PALETTE_UNSAVED &&
        memcmp(edited.pieces[PALETTE].data, self->pieces[PALETTE].data, edited.pieces[PALETTE].size) != 0)
        good = fail_with(why, "the picture's palette was edited, and the palette's file has no output; give "
                              "--palette-output, or --keep-palette");
    self->desc = edited.desc;
    for (piece p = 0; p < PIECE_COUNT; p++)
        memcpy(self->pieces[p].data, edited.pieces[p].data, edited.pieces[p].size);
    texture_free(&edited);
    return good;
}
