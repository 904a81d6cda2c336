#include "replace.h"

#include "lost_alpha.h"

/* One stored copy of the target, before and after. A trace can store one picture in several ways. */
typedef struct version {
    const stored_texture *stored;
    const stored_palette *palette;
    texture before, after;
    edit_result edit;
} version;

static const site *place_of(const version *self, piece which)
{
    static const site nowhere;
    return which != PALETTE ? &self->stored->places[which] : self->palette ? &self->palette->place : &nowhere;
}

static version load_version(const stored_texture *stored, const stored_palette *palette)
{
    const texture before = load_texture(stored, palette);
    return (version){stored, palette, before, texture_copy(&before), {0}};
}

/* ---- What an edit may do ---- */

/* The texels must stay within every palette that they are known to be drawn with. */
static size_t reach_of(const catalog *self, const version *of)
{
    size_t reach = palette_colors(&of->before);

    for (size_t p = 0; p < of->stored->palette_count && of->stored->pairing != PAIRED_BY_GUESS; p++)
        reach = MIN(reach, self->palettes[of->stored->palettes[p]].place.size / 2);
    return reach;
}

/* Returns whether others need any. Nothing says what else uses the palette of raw data, so there every entry that the
 * texture does not show may be another's. */
static bool lock_needed_colors(const version *self, bool *locked)
{
    const blob marks = site_read(place_of(self, PALETTE), MARKS);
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

static vacancy vacancy_in(blob colors, blob marks, size_t entry)
{
    if (!blob_holds(colors, 2 * entry, 2))
        return VACANCY_NONE;
    if (((u16_at(colors, 2 * entry) ^ u16_at(colors, 0)) & 0x7FFF) == 0)
        return VACANCY_TWIN;
    return marks.data[2 * entry] & NEEDED ? VACANCY_NONE : VACANCY_FREE;
}

static void survey_other_palettes(const edit_target *target, edit_job *edit)
{
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        const stored_palette *other = &target->in->palettes[p];
        edit->has_other_palettes |= is_alias(target, other);
        if (!is_other_palette(target, other))
            continue;

        const blob colors = site_read(&other->place, CONTENTS), marks = site_read(&other->place, MARKS);
        for (size_t entry = 0; entry < 256; entry++)
            edit->vacancies[entry] = (uint8_t)MAX(edit->vacancies[entry], vacancy_in(colors, marks, entry));
        edit->has_other_palettes = edit->spares_other_palettes = true;
        free(colors.data);
        free(marks.data);
    }
}

static bool edit_version(const catalog *self, const replace_job *job, version *one, const rgba *whole,
                         replace_result *result, failure *why)
{
    bool *locked = NEW(bool, palette_colors(&one->before));
    edit_job edit = {.source = job->picture, .picture = whole, .options = job->options, .afresh = job->afresh};

    edit.rule = one->palette ? job->rule : PALETTE_KEPT;
    memset(locked, edit.rule != PALETTE_FREE, palette_colors(&one->before) * sizeof *locked);
    if (!job->change_shared)
        result->spared_palette |= lock_needed_colors(one, locked);
    edit.locked = locked;
    edit.reach = reach_of(self, one);
    edit.may_hide_zero = one->stored->param.size > 0;
    survey_other_palettes(&(edit_target){self, one->stored, one->palette}, &edit);
    edit.spares_other_palettes &= !job->change_shared;
    result->has_other_palettes |= edit.has_other_palettes;

    const bool good = texture_edit(&one->after, &edit, &one->edit, why);
    result->spared_blocks |= one->edit.spared_blocks;
    free(locked);
    return good;
}

/* ---- Storing it ---- */

/* The texels that left entry 0 need its colour in their new entry under the other palettes too. */
static void copy_zero_in_other_palettes(const edit_target *target, size_t home)
{
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        const stored_palette *other = &target->in->palettes[p];
        if (!is_other_palette(target, other))
            continue;

        texture old = load_texture(target->texture, other), edited = texture_copy(&old);
        set_palette_color(&edited, home, palette_color(&old, 0));
        store_changes(&other->place, old.pieces[PALETTE], edited.pieces[PALETTE]);
        texture_free(&old);
        texture_free(&edited);
    }
}

static void store_version(const catalog *in, const version *self, replace_result *result)
{
    if (self->edit.zero_moved_to)
        copy_zero_in_other_palettes(&(edit_target){in, self->stored, self->palette}, self->edit.zero_moved_to);
    for (piece p = 0; p < PIECE_COUNT; p++)
        result->changed_bytes[p] += store_changes(place_of(self, p), self->before.pieces[p], self->after.pieces[p]);
    if (self->after.shape.hides_zero != self->before.shape.hides_zero) {
        const blob param = site_read(&self->stored->param, CONTENTS);
        put_number(param.data, u32_at(param, 0) | PARAM_HIDES_ZERO, 4);
        site_write(&self->stored->param, CONTENTS, param);
        free(param.data);
        result->now_hides_zero = true;
    }
}

/* A texture's pieces can overlap each other. */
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

    for (size_t texel = 0; texel < texel_count(all->before.shape); texel++)
        result->edited_texels += !unedited[texel];
    for (size_t k = 0; k < count && good; k++)
        good = edit_version(self, job, &all[k], whole, result, why);
    for (size_t k = 0; k < count && good; k++)
        store_version(self, &all[k], result);
    for (size_t k = 0; k < count && good; k++)
        good = reads_back(&all[k]) || fail_with(why, "its bytes overlap each other, so it cannot hold this picture");
    if (good) {
        result->error = measure_error(&all->after, whole, model);
        result->looks = texture_decode(&all->after, model);
    }
    free(unedited);
    free(whole);
    return good;
}

static bool refuse_sharing(const catalog *self, const changed_others *others, failure *why)
{
    return fail_with(why, "it shares the edited bytes with %s; %s--shared lets them change together", others->names,
                     others->are_separable && !self->is_trace ? "--separate gives it a copy of its own, and " : "");
}

bool catalog_replace(catalog *self, const replace_job *job, replace_result *result, failure *why)
{
    const edit_target target = {self, job->target, job->palette};
    version *versions = NULL;
    size_t count = 0;

    *result = (replace_result){0};
    mark_needs_of_others(&target);
    APPEND(versions, count, load_version(job->target, job->palette));
    for (size_t k = 1; self->is_trace && k < self->texture_count; k++)
        APPEND(versions, count, load_version(&self->textures[k], usual_palette(self, &self->textures[k])));

    const bool good = (!job->picture->lacks_alpha || job->is_opaque ||
                       restore_alpha(job->picture, &versions->before, job->options.model, why)) &&
                      replace_versions(self, job, versions, count, result, why);
    for (size_t k = 0; k < count; k++) {
        texture_free(&versions[k].before);
        texture_free(&versions[k].after);
    }
    free(versions);
    if (!good)
        return false;
    result->others = list_changed_others(&target);
    return job->change_shared || !result->others.names[0] || refuse_sharing(self, &result->others, why);
}

/* ---- A palette alone ---- */

static size_t store_colors(const stored_palette *palette, blob colors)
{
    const blob old = site_read(&palette->place, CONTENTS), edited = blob_copy(old.data, old.size);

    for (size_t at = 0; at < MIN(colors.size, old.size); at += 2)
        put_number(edited.data + at, (u16_at(old, at) & 0x8000) | (u16_at(colors, at) & 0x7FFF), 2);

    const size_t count = store_changes(&palette->place, old, edited);
    free(old.data);
    free(edited.data);
    return count;
}

/* Another way of storing a trace's picture must have the same colour in each entry that it shows. */
static bool fits_every_version(const catalog *self, const stored_palette *palette)
{
    const blob colors = site_read(&palette->place, CONTENTS);
    bool fits = true;

    for (size_t k = 1; self->is_trace && k < self->texture_count && fits; k++) {
        const stored_texture *other = &self->textures[k];
        texture loaded = load_texture(other, usual_palette(self, other));
        bool *used = used_colors(&loaded);
        fits = other->shape.format != FORMAT_DIRECT;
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
    const size_t room = job->palette->place.size / 2;

    *result = (replace_result){0};
    if (!is_padding(colors, room))
        return fail_with(why, "it has room for %zu colours, and the file has %zu", room, colors.size / 2);
    if (!fits_every_version(self, job->palette))
        return fail_with(why, "the trace stores this picture with several palettes; replace the picture instead");
    result->changed_bytes[PALETTE] = store_colors(job->palette, colors);
    for (size_t k = 1; self->is_trace && k < self->palette_count; k++)
        result->changed_bytes[PALETTE] += store_colors(&self->palettes[k], colors);
    result->others = list_changed_others(&(edit_target){self, job->target, job->palette});
    return job->change_shared || !result->others.are_separable || refuse_sharing(self, &result->others, why);
}
