/* Marks the bytes that others need, has edit/edit.h edit a copy of the texture, stores the bytes that differ, and
 * checks whom that changed. See replace.h. */
#include "replace.h"

#include "texture/edit/restore_alpha.h"

/* One stored copy of the target, before and after. A trace can store one picture in several ways. */
typedef struct version {
    const stored_texture *stored;
    const stored_palette *palette;
    texture before, after;
    edit_result edit;
} version;

static version load_version(const stored_texture *stored, const stored_palette *palette)
{
    const texture before = load_texture(stored, palette);
    return (version){stored, palette, before, texture_copy(&before), {0}};
}

/* ---- What an edit may do ---- */

/* The texels must stay within every palette that they are known to be drawn with. */
static size_t entry_limit_of(const catalog *self, const version *one)
{
    size_t entry_limit = palette_colors(&one->before);

    for (size_t p = 0; p < one->stored->palettes.count && one->stored->pairing != PAIRED_BY_GUESS; p++)
        entry_limit = MIN(entry_limit, self->palettes.at[one->stored->palettes.at[p]].where.size / 2);
    return entry_limit;
}

/* Returns whether others need any. Nothing says what else uses the palette of raw data, so there every entry that the
 * texture does not show may be another's. */
static bool lock_needed_colors(const version *self, bool *locked)
{
    const blob marks = location_read(piece_location(self->stored, self->palette, PALETTE), MARKS);
    bool *used = used_colors(&self->before), any = false;

    for (size_t i = 0; i < MIN(marks.size, self->before.pieces[PALETTE].size); i++) {
        const bool is_needed = marks.data[i] & NEEDED || (self->palette->has_unknown_users && !used[i / 2]);
        locked[i / 2] |= is_needed;
        any |= is_needed;
    }
    free(used);
    free(marks.data);
    return any;
}

static entry_status status_of_entry(blob colors, blob marks, size_t entry)
{
    if (!blob_holds(colors, 2 * entry, 2))
        return ENTRY_UNAVAILABLE;
    if (((u16_at(colors, 2 * entry) ^ u16_at(colors, 0)) & 0x7FFF) == 0)
        return ENTRY_EQUALS_ZERO;
    return marks.data[2 * entry] & NEEDED ? ENTRY_UNAVAILABLE : ENTRY_FREE;
}

/* Fills in what an edit_job says of the texture's other palettes. */
static void survey_other_palettes(const edit_target *target, edit_job *edit)
{
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        const stored_palette *other = &target->in->palettes.at[p];
        edit->has_other_palettes |= is_alias(target, other);
        if (!is_other_palette(target, other))
            continue;

        const blob colors = location_read(&other->where, CONTENTS), marks = location_read(&other->where, MARKS);
        for (size_t entry = 0; entry < 256; entry++)
            edit->entry_statuses[entry] =
                (uint8_t)MAX(edit->entry_statuses[entry], status_of_entry(colors, marks, entry));
        edit->has_other_palettes = edit->preserves_other_palettes = true;
        free(colors.data);
        free(marks.data);
    }
}

static bool edit_version(const catalog *self, const replace_job *job, version *one, const rgba *whole,
                         replace_result *result, failure *why)
{
    bool *locked = ALLOCATE(bool, palette_colors(&one->before));
    edit_job edit = {.source = job->picture, .pixels = whole, .options = job->options, .afresh = job->afresh};

    edit.rule = one->palette && !one->palette->is_fixed ? job->rule : PALETTE_KEPT;
    memset(locked, edit.rule != PALETTE_FREE, palette_colors(&one->before) * sizeof *locked);
    if (!job->change_shared)
        result->kept_shared_entries |= lock_needed_colors(one, locked);
    edit.locked = locked;
    edit.entry_limit = entry_limit_of(self, one);
    edit.may_set_transparency = one->stored->param.size > 0;
    survey_other_palettes(&(edit_target){self, one->stored, one->palette}, &edit);
    edit.preserves_other_palettes &= !job->change_shared;
    result->has_other_palettes |= edit.has_other_palettes;

    const bool good = texture_edit(&one->after, &edit, &one->edit, why);
    result->kept_block_colors |= one->edit.kept_block_colors;
    free(locked);
    return good;
}

/* ---- Storing it ---- */

/* The texels that left entry 0 need its colour in their new entry under the other palettes too. */
static void copy_zero_in_other_palettes(const edit_target *target, size_t new_entry)
{
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        const stored_palette *other = &target->in->palettes.at[p];
        if (!is_other_palette(target, other))
            continue;

        texture old = load_texture(target->texture, other), edited = texture_copy(&old);
        set_palette_color(&edited, new_entry, palette_color(&old, 0));
        store_changes(&other->where, old.pieces[PALETTE], edited.pieces[PALETTE]);
        texture_free(&old);
        texture_free(&edited);
    }
}

static void store_version(const catalog *in, const version *self, replace_result *result)
{
    if (self->edit.zero_moved_to)
        copy_zero_in_other_palettes(&(edit_target){in, self->stored, self->palette}, self->edit.zero_moved_to);
    for (piece p = 0; p < PIECE_COUNT; p++)
        result->changed_bytes[p] += store_changes(piece_location(self->stored, self->palette, p),
                                                  self->before.pieces[p], self->after.pieces[p]);
    if (self->after.desc.zero_transparent != self->before.desc.zero_transparent) {
        const blob param = location_read(&self->stored->param, CONTENTS);
        put_number(param.data, u32_at(param, 0) | PARAM_ZERO_TRANSPARENT, 4);
        location_write(&self->stored->param, CONTENTS, param);
        free(param.data);
        result->made_zero_transparent = true;
    }
}

/* Whether the stored texture is now the edited one. It may not be if its pieces overlap each other. */
static bool reads_back(const version *self)
{
    texture again = load_texture(self->stored, self->palette);
    bool same = true;

    for (piece p = 0; p < PIECE_COUNT; p++)
        same = same && memcmp(again.pieces[p].data, self->after.pieces[p].data, again.pieces[p].size) == 0;
    texture_free(&again);
    return same;
}

static bool replace_versions(const catalog *self, const replace_job *job, version *all, size_t count,
                             replace_result *result, failure *why)
{
    const color_model model = job->options.model;
    rgba *whole = complete_picture(job->picture, &all->before, model);
    bool *unedited = find_unedited(&all->before, whole, model), good = true;

    for (size_t texel = 0; texel < texel_count(all->before.desc); texel++)
        result->edited_texels += !unedited[texel];
    for (size_t k = 0; k < count && good; k++)
        good = edit_version(self, job, &all[k], whole, result, why);
    for (size_t k = 0; k < count && good; k++)
        store_version(self, &all[k], result);
    for (size_t k = 0; k < count && good; k++)
        good = reads_back(&all[k]) || fail_with(why, "its bytes overlap each other, so it cannot hold this picture");
    if (good) {
        result->error = measure_error(&all->after, whole, model);
        result->decoded = texture_decode(&all->after, model);
    }
    free(unedited);
    free(whole);
    return good;
}

static bool refuse_sharing(const replace_job *job, const changed_others *others, failure *why)
{
    return fail_with(why, "it shares the edited bytes with %s; %s--shared lets them change together", others->names,
                     others->are_separable && job->target->can_grow ? "--separate gives it a copy of its own, and "
                                                                    : "");
}

bool catalog_replace(catalog *self, const replace_job *job, replace_result *result, failure *why)
{
    const edit_target target = {self, job->target, job->palette};
    ARRAY(version) versions = {0};

    *result = (replace_result){0};
    mark_needs_of_others(&target);
    ARRAY_APPEND(versions, load_version(job->target, job->palette));
    for (size_t k = 1; self->is_trace && k < self->textures.count; k++)
        ARRAY_APPEND(versions, load_version(&self->textures.at[k], usual_palette(self, &self->textures.at[k])));

    const bool good = (!job->picture->lacks_alpha || job->is_opaque ||
                       restore_alpha(job->picture, &versions.at->before, job->options.model, why)) &&
                      replace_versions(self, job, versions.at, versions.count, result, why);
    for (size_t k = 0; k < versions.count; k++) {
        texture_free(&versions.at[k].before);
        texture_free(&versions.at[k].after);
    }
    free(versions.at);
    if (!good)
        return false;
    result->others = list_changed_others(&target);
    return job->change_shared || !result->others.names[0] || refuse_sharing(job, &result->others, why);
}

/* ---- A palette alone ---- */

/* Leaves each entry's unused top bit alone. Returns how many bytes changed. */
static size_t store_colors(const stored_palette *palette, blob colors)
{
    const blob old = location_read(&palette->where, CONTENTS), edited = blob_copy(old.data, old.size);

    for (size_t at = 0; at < MIN(colors.size, old.size); at += 2)
        put_number(edited.data + at, (u16_at(old, at) & 0x8000) | (u16_at(colors, at) & 0x7FFF), 2);

    const size_t count = store_changes(&palette->where, old, edited);
    free(old.data);
    free(edited.data);
    return count;
}

/* Another way of storing a trace's picture must have the same colour in each entry that it shows. */
static bool fits_every_version(const catalog *self, const stored_palette *palette)
{
    const blob colors = location_read(&palette->where, CONTENTS);
    bool fits = true;

    for (size_t k = 1; self->is_trace && k < self->textures.count && fits; k++) {
        const stored_texture *other = &self->textures.at[k];
        texture loaded = load_texture(other, usual_palette(self, other));
        bool *used = used_colors(&loaded);
        fits = other->desc.format != FORMAT_DIRECT;
        for (size_t entry = 0; entry < palette_colors(&loaded); entry++)
            fits = fits && (!used[entry] || palette_color(&loaded, entry) == (u16_at(colors, 2 * entry) & 0x7FFF));
        free(used);
        texture_free(&loaded);
    }
    free(colors.data);
    return fits;
}

/* Editors fill a palette up to a round length with black, or with white. */
static bool is_padding(blob colors, size_t first)
{
    const unsigned filler = u16_at(colors, 2 * first) ? 0x7FFF : 0;

    while (2 * first < colors.size && u16_at(colors, 2 * first) == filler)
        first++;
    return 2 * first >= colors.size;
}

bool catalog_replace_palette(catalog *self, const replace_job *job, blob colors, replace_result *result, failure *why)
{
    const size_t room = job->palette->where.size / 2;

    *result = (replace_result){0};
    if (job->palette->is_fixed)
        return fail_with(why, "it is not known where the file keeps this palette");
    if (!is_padding(colors, room))
        return fail_with(why, "it has room for %zu colours, and the file has %zu", room, colors.size / 2);
    if (!fits_every_version(self, job->palette))
        return fail_with(why, "the trace stores this picture with several palettes; replace the picture instead");
    result->changed_bytes[PALETTE] = store_colors(job->palette, colors);
    for (size_t k = 1; self->is_trace && k < self->palettes.count; k++)
        result->changed_bytes[PALETTE] += store_colors(&self->palettes.at[k], colors);
    result->others = list_changed_others(&(edit_target){self, job->target, job->palette});
    return job->change_shared || !result->others.are_separable || refuse_sharing(job, &result->others, why);
}
