#include "sharing.h"

#include <stdio.h>

#include "files/trace_walk.h"

/* A trace's catalog has the target alone, and claims in place of the others. */
static bool is_neighbour(const edit_target *target, const stored_texture *other)
{
    return !target->in->is_trace && other != target->texture &&
           other->param.extents[0].part == target->texture->param.extents[0].part;
}

static bool *stored_colors(const stored_texture *of)
{
    texture plain = load_texture(of, NULL);
    bool *used = used_colors(&plain);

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

size_t store_changes(const site *place, blob old, blob edited)
{
    const blob now = site_read(place, CONTENTS), marks = site_read(place, MARKS);
    size_t count = 0;

    for (size_t i = 0; i < MIN(edited.size, now.size); i++) {
        if (edited.data[i] != old.data[i]) {
            count += !(marks.data[i] & CHANGED);
            marks.data[i] |= CHANGED;
            now.data[i] = edited.data[i];
        }
    }
    site_write(place, CONTENTS, now);
    site_write(place, MARKS, marks);
    free(now.data);
    free(marks.data);
    return count;
}

/* ---- Palettes ---- */

bool is_alias(const edit_target *target, const stored_palette *palette)
{
    return target->palette && palette != target->palette && sites_overlap(&palette->place, &target->palette->place);
}

/* The 4x4 format's palettes are made to measure, so only a model or an equal length says that two are alternatives. */
bool is_other_palette(const edit_target *target, const stored_palette *palette)
{
    const stored_texture *of = target->texture;
    const bool is_paired = is_paired_with(target->in, of, palette);

    if (!target->palette || palette == target->palette || is_alias(target, palette))
        return false;
    if (is_paired && of->pairing != PAIRED_BY_GUESS)
        return true;
    return (is_paired || !palette->is_claimed) && palette_suits(palette, of) &&
           (of->shape.format != FORMAT_4X4 || palette->place.size == target->palette->place.size);
}

/* A palette that no texture here is paired with may serve one elsewhere, and a second name for the edited palette's
 * bytes is a palette that nobody asked to change. All of these is needed. */
static bool is_needed_whole(const edit_target *target, const stored_palette *palette)
{
    return palette != target->palette && (!palette->is_paired || is_alias(target, palette));
}

static site site_of(claim *of) { return (site){&of->bytes, 1, of->bytes.size}; }

void mark_needs_of_others(const edit_target *target)
{
    const catalog *in = target->in;

    for (size_t k = 0; k < in->texture_count; k++) {
        const stored_texture *other = &in->textures[k];
        if (!is_neighbour(target, other) || other->palette_count == 0)
            continue;

        bool *used = stored_colors(other);
        for (size_t p = 0; p < other->palette_count; p++)
            add_marks(&in->palettes[other->palettes[p]].place, used, NEEDED);
        free(used);
    }
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++)
        if (is_needed_whole(target, &in->palettes[p]))
            add_marks(&in->palettes[p].place, NULL, NEEDED);
    for (size_t k = 0; k < in->claim_count; k++) {
        const site place = site_of(&in->claims[k]);
        add_marks(&place, NULL, NEEDED);
    }
}

/* ---- After the edit ---- */

static bool have_texels_changed(const stored_texture *of)
{
    return has_marks(&of->places[TEXELS], NULL, CHANGED) || has_marks(&of->places[INDICES], NULL, CHANGED);
}

static bool have_colors_changed(const catalog *in, const stored_texture *of)
{
    bool changed = false;

    for (size_t p = 0; p < of->palette_count && !changed; p++) {
        const site *place = &in->palettes[of->palettes[p]].place;
        bool *used = has_marks(place, NULL, CHANGED) ? stored_colors(of) : NULL;
        changed = used && has_marks(place, used, CHANGED);
        free(used);
    }
    return changed;
}

static void add_name(changed_others *others, const char *kind, const char *name)
{
    static const char more[] = " and more";
    char *list = others->names;
    const size_t length = strlen(list), room = sizeof others->names - length;

    if (strstr(list, more))
        return;
    if (strlen(kind) + strlen(name) + 2 + sizeof more < room)
        snprintf(list + length, room, "%s%s%s", length ? ", " : "", kind, name);
    else
        memcpy(list + length, more, sizeof more);
}

changed_others list_changed_others(const edit_target *target)
{
    const catalog *in = target->in;
    changed_others others = {.are_separable = false};

    for (const stored_texture *other = in->textures; other < in->textures + in->texture_count; other++) {
        const bool by_texels = is_neighbour(target, other) && have_texels_changed(other);
        others.are_separable |= by_texels;
        if (by_texels || (is_neighbour(target, other) && have_colors_changed(in, other)))
            add_name(&others, "", other->name);
    }
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        if (is_alias(target, &in->palettes[p]) && has_marks(&in->palettes[p].place, NULL, CHANGED)) {
            others.are_separable = true;
            add_name(&others, "palette ", in->palettes[p].name);
        }
    }
    for (size_t k = 0; k < in->claim_count; k++) {
        const site place = site_of(&in->claims[k]);
        char name[NAME_SIZE];
        name_by_hash(name, in->claims[k].hash);
        if (!strstr(others.names, name) && has_marks(&place, NULL, CHANGED))
            add_name(&others, "", name);
    }
    return others;
}
