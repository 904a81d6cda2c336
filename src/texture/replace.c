#include "replace.h"

#include <stdio.h>

#include "edit.h"

/* Marks on the bytes of a file. */
enum { NEEDED = 1, CHANGED = 2 };

/* One stored copy of the target, before and after. A trace has one for each upload. */
typedef struct version {
    const stored_texture *stored;
    const stored_palette *palette;
    texture before, after;
} version;

static bool is_target(const replace_job *job, const stored_texture *other)
{
    return strcmp(other->name, job->target->name) == 0;
}

static bool is_neighbour(const catalog *self, const replace_job *job, const stored_texture *other)
{
    return !is_target(job, other) &&
           (self->is_trace || other->param.extents[0].part == job->target->param.extents[0].part);
}

static const site *place_of(const version *self, piece which)
{
    static const site nowhere;
    return which != PALETTE ? &self->stored->places[which] : self->palette ? &self->palette->place : &nowhere;
}

/* ---- Sharing ---- */

static bool *used_colors(const stored_texture *of)
{
    texture plain = load_texture(of, NULL);
    bool *used = NEW(bool, formats[FORMAT_4X4].colors);

    mark_used_colors(&plain, NULL, used);
    texture_free(&plain);
    return used;
}

static bool is_used(const bool *used, size_t byte)
{
    return !used || (byte / 2 < formats[FORMAT_4X4].colors && used[byte / 2]);
}

/* Both take a palette's bytes only where they are `used`, and all if that is null. */
static void add_marks(const site *place, const bool *used, uint8_t mark)
{
    const blob marks = site_read(place, MARKS);

    for (size_t i = 0; i < marks.size; i++)
        marks.data[i] |= is_used(used, i) ? mark : 0;
    site_write(place, MARKS, marks);
    free(marks.data);
}

static bool has_marks(const site *place, const bool *used, uint8_t mark)
{
    const blob marks = site_read(place, MARKS);
    bool found = false;

    for (size_t i = 0; i < marks.size && !found; i++)
        found = marks.data[i] & mark && is_used(used, i);
    free(marks.data);
    return found;
}

static bool is_spoken_for(const catalog *self, const stored_palette *palette)
{
    for (size_t k = 0; k < self->texture_count; k++)
        if (is_paired_with(self, &self->textures[k], palette))
            return true;
    return false;
}

/* A palette that no texture here is paired with may serve one elsewhere, so all of it is needed. */
static bool is_stray(const catalog *self, const stored_palette *palette, const stored_palette *own)
{
    return palette != own && !is_spoken_for(self, palette);
}

static void mark_needs_of_others(const catalog *self, const replace_job *job, const stored_palette *own)
{
    for (size_t k = 0; k < self->texture_count; k++) {
        const stored_texture *other = &self->textures[k];
        if (!is_neighbour(self, job, other) || other->palette_count == 0)
            continue;

        bool *used = used_colors(other);
        for (size_t p = 0; p < other->palette_count; p++)
            add_marks(&self->palettes[other->palettes[p]].place, used, NEEDED);
        free(used);
    }
    for (size_t p = job->target->first_palette; p < job->target->end_palette; p++)
        if (is_stray(self, &self->palettes[p], own))
            add_marks(&self->palettes[p].place, NULL, NEEDED);
}

static bool has_changed(const catalog *self, const stored_texture *other)
{
    bool changed =
        has_marks(&other->places[TEXELS], NULL, CHANGED) || has_marks(&other->places[INDICES], NULL, CHANGED);

    for (size_t p = 0; p < other->palette_count && !changed; p++) {
        const site *place = &self->palettes[other->palettes[p]].place;
        bool *used = has_marks(place, NULL, CHANGED) ? used_colors(other) : NULL;
        changed = used && has_marks(place, used, CHANGED);
        free(used);
    }
    return changed;
}

static void add_name(replace_result *result, const char *kind, const char *name)
{
    static const char more[] = " and more";
    char *list = result->others;
    const size_t length = strlen(list), room = sizeof result->others - length;

    if (strstr(list, more))
        return;
    if (strlen(kind) + strlen(name) + 2 + sizeof more < room)
        snprintf(list + length, room, "%s%s%s", length ? ", " : "", kind, name);
    else
        memcpy(list + length, more, sizeof more);
}

static void list_changed_others(const catalog *self, const replace_job *job, replace_result *result)
{
    const char *last = "";

    for (size_t k = 0; k < self->texture_count; k++) {
        const stored_texture *other = &self->textures[k];
        const bool listed = other->is_repeat && (strcmp(last, other->name) == 0 || strstr(result->others, other->name));
        if (is_neighbour(self, job, other) && !listed && has_changed(self, other))
            add_name(result, "", last = other->name);
    }
    for (size_t p = job->target->first_palette; p < job->target->end_palette; p++)
        if (is_stray(self, &self->palettes[p], result->palette) && has_marks(&self->palettes[p].place, NULL, CHANGED))
            add_name(result, "palette ", self->palettes[p].name);
}

/* ---- The picture ---- */

/* The picture at the texture's stored size. What lies outside it looks as it did. */
static rgba *complete_picture(const replace_job *job, const texture *old, color_model model)
{
    rgba *picture = texture_decode(old, model);

    for (size_t y = 0; y < job->height; y++)
        memcpy(picture + y * old->shape.width, job->picture + y * job->width, job->width * sizeof *picture);
    return picture;
}

static size_t count_matches(const replace_job *job, const stored_palette *palette, color_model model)
{
    texture old = load_texture(job->target, palette);
    rgba *looks = texture_decode(&old, model);
    size_t count = 0;

    for (size_t y = 0; y < job->height; y++) {
        for (size_t x = 0; x < job->width; x++) {
            const rgba look = job->picture[y * job->width + x];
            count += look.alpha > 0 && same_look(look, looks[y * old.shape.width + x]);
        }
    }
    free(looks);
    texture_free(&old);
    return count;
}

/* Another palette or colour model than the usual must explain much of the picture, which chance would not. */
static void recognise_picture(const catalog *self, const replace_job *job, replace_result *result)
{
    const stored_texture *target = job->target;
    const stored_palette *usual = job->palette ? job->palette : usual_palette(self, target);
    size_t most = count_matches(job, usual, job->options.model), visible = 0;

    result->palette = usual;
    result->model = job->options.model;
    for (size_t texel = 0; texel < (size_t)job->width * job->height; texel++)
        visible += job->picture[texel].alpha > 0;
    most = MAX(most, visible / 4);
    for (size_t p = target->first_palette; p <= target->end_palette; p++) {
        const stored_palette *palette = p == target->first_palette ? usual : &self->palettes[p - 1];
        if (p > target->first_palette && (job->palette || palette == usual || !palette_holds(palette, target)))
            continue;
        for (color_model model = 0; model < MODEL_COUNT && most < visible; model++) {
            const size_t count =
                job->knows_model && model != job->options.model ? 0 : count_matches(job, palette, model);
            if (count > most) {
                most = count;
                result->palette = palette;
                result->model = model;
            }
        }
    }
}

/* ---- Editing ---- */

static bool same_texture(const texture *a, const texture *b)
{
    bool same = a->shape.format == b->shape.format && a->shape.hides_zero == b->shape.hides_zero;

    for (piece p = 0; p < PIECE_COUNT; p++)
        same = same && a->pieces[p].size == b->pieces[p].size &&
               memcmp(a->pieces[p].data, b->pieces[p].data, a->pieces[p].size) == 0;
    return same;
}

/* The texels must stay within every palette that they are known to be drawn with. */
static version load_version(const catalog *self, const stored_texture *stored, const stored_palette *palette)
{
    version loaded = {.stored = stored, .palette = palette, .before = load_texture(stored, palette)};
    blob *colors = &loaded.before.pieces[PALETTE];

    for (size_t p = 0; p < stored->palette_count && stored->pairing != PAIRED_BY_GUESS; p++)
        colors->size = MIN(colors->size, self->palettes[stored->palettes[p]].place.size);
    return loaded;
}

static bool lock_needed_colors(const version *self, bool *locked)
{
    const blob marks = site_read(place_of(self, PALETTE), MARKS);
    bool any = false;

    for (size_t i = 0; i < MIN(marks.size, self->before.pieces[PALETTE].size); i++) {
        locked[i / 2] |= marks.data[i] & NEEDED;
        any |= marks.data[i] & NEEDED;
    }
    free(marks.data);
    return any;
}

/* Edits the first version, and with it all later ones that are stored alike. */
static bool edit_versions(version *all, size_t count, const replace_job *job, edit_job edit, replace_result *result,
                          failure *why)
{
    bool *locked = NEW(bool, palette_colors(&all->before));

    memset(locked, job->keep_palette || !all->palette, palette_colors(&all->before) * sizeof *locked);
    for (size_t k = 0; k < count; k++)
        if (same_texture(&all[k].before, &all->before))
            result->spared_palette |= lock_needed_colors(&all[k], locked);
    edit.locked = locked;
    edit.may_hide_zero = all->stored->param.size > 0;
    all->after = texture_copy(&all->before);

    const bool good = texture_edit(&all->after, &edit, why);
    for (size_t k = 1; k < count; k++)
        if (same_texture(&all[k].before, &all->before))
            all[k].after = texture_copy(&all->after);
    free(locked);
    return good;
}

static void store_piece(const version *self, piece which, replace_result *result)
{
    const site *place = place_of(self, which);
    const blob old = self->before.pieces[which], new = self->after.pieces[which];
    const blob now = site_read(place, CONTENTS), marks = site_read(place, MARKS);

    for (size_t i = 0; i < MIN(new.size, now.size); i++) {
        if (new.data[i] != old.data[i]) {
            result->changed_bytes[which] += !(marks.data[i] & CHANGED);
            marks.data[i] |= CHANGED;
            now.data[i] = new.data[i];
        }
    }
    site_write(place, CONTENTS, now);
    site_write(place, MARKS, marks);
    free(now.data);
    free(marks.data);
}

static void store_version(const version *self, replace_result *result)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        store_piece(self, p, result);
    if (self->after.shape.hides_zero != self->before.shape.hides_zero) {
        const blob param = site_read(&self->stored->param, CONTENTS);
        put_number(param.data, u32_at(param, 0) | PARAM_HIDES_ZERO, 4);
        site_write(&self->stored->param, CONTENTS, param);
        free(param.data);
        result->now_hides_zero = true;
    }
}

/* A texture can overlap itself, or lie where no bytes can be written. */
static bool reads_back(const catalog *from, const version *self)
{
    version again = load_version(from, self->stored, self->palette);

    again.before.shape = self->after.shape;
    const bool same = same_texture(&again.before, &self->after);
    texture_free(&again.before);
    return same;
}

static bool replace_versions(const catalog *self, const replace_job *job, version *all, size_t count,
                             replace_result *result, failure *why)
{
    rgba *picture = complete_picture(job, &all->before, result->model);
    edit_job edit = {.picture = picture, .options = job->options, .afresh = job->afresh};
    bool good = true;

    edit.options.model = result->model;
    result->edited_texels = texel_count(all->before.shape) - count_unedited(&all->before, picture, result->model);
    for (size_t k = 0; k < count && good; k++)
        good = all[k].after.shape.format != FORMAT_NONE || edit_versions(all + k, count - k, job, edit, result, why);
    for (size_t k = 0; k < count && good; k++)
        store_version(&all[k], result);
    for (size_t k = 0; k < count && good; k++)
        good =
            reads_back(self, &all[k]) || fail_with(why, "its bytes overlap each other, so it cannot hold this picture");
    if (good) {
        result->error = measure_error(&all->after, picture, result->model);
        result->looks = texture_decode(&all->after, result->model);
    }
    free(picture);
    return good;
}

static bool check_size(const replace_job *job, failure *why)
{
    const stored_texture *target = job->target;
    const texture_shape shape = target->shape;

    if ((job->width == shape.width && job->height == shape.height) ||
        (job->width == target->drawn_width && job->height == target->drawn_height))
        return true;
    return fail_with(why, "its size is %ux%u, and the picture's is %ux%u", shape.width, shape.height, job->width,
                     job->height);
}

bool catalog_replace(catalog *self, const replace_job *job, replace_result *result, failure *why)
{
    version *versions = NULL;
    size_t count = 0;

    *result = (replace_result){0};
    if (!check_size(job, why))
        return false;
    recognise_picture(self, job, result);
    if (!job->change_shared)
        mark_needs_of_others(self, job, result->palette);
    APPEND(versions, count, load_version(self, job->target, result->palette));
    for (const stored_texture *other = job->target + 1; other < self->textures + self->texture_count; other++)
        if (is_target(job, other))
            APPEND(versions, count, load_version(self, other, usual_palette(self, other)));

    const bool good = replace_versions(self, job, versions, count, result, why);
    for (size_t k = 0; k < count; k++) {
        texture_free(&versions[k].before);
        texture_free(&versions[k].after);
    }
    free(versions);
    if (!good)
        return false;
    list_changed_others(self, job, result);
    return job->change_shared || !result->others[0] ||
           fail_with(why, "it shares the edited bytes with %s; %s--shared lets them change together", result->others,
                     self->is_trace ? "" : "--separate gives it a copy of its own, and ");
}
