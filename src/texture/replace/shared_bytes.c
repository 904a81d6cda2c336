/* Sets and tests the marks on bytes; see shared_bytes.h. */
#include "shared_bytes.h"

#include <stdio.h>

#include "texture/catalog/names.h"

/* The textures of the target's Nitro file, with itself. A trace's catalog has other_uses in place of those. */
static texture_range neighbours_of(const edit_target *target)
{
    return target->in->is_trace ? (texture_range){NULL, 0} : textures_in(target->in, nitro_file_of(target->texture));
}

static bool is_used(const bool *used, size_t byte)
{
    return !used || (byte / 2 < formats[FORMAT_4X4].colors && used[byte / 2]);
}

/* Both take a palette's bytes only where they are `used`, and all if that is null. */
static void add_marks(const location *where, const bool *used, uint8_t mark)
{
    const blob marks = location_read(where, MARKS);

    for (size_t i = 0; i < marks.size; i++)
        marks.data[i] |= is_used(used, i) ? mark : 0;
    location_write(where, MARKS, marks);
    free(marks.data);
}

static bool has_marks(const location *where, const bool *used, uint8_t mark)
{
    const blob marks = location_read(where, MARKS);
    bool found = false;

    for (size_t i = 0; i < marks.size && !found; i++)
        found = marks.data[i] & mark && is_used(used, i);
    free(marks.data);
    return found;
}

size_t store_changes(const location *where, blob old, blob edited)
{
    const blob now = location_read(where, CONTENTS), marks = location_read(where, MARKS);
    size_t count = 0;

    for (size_t i = 0; i < MIN(edited.size, now.size); i++) {
        if (edited.data[i] != old.data[i]) {
            count += !(marks.data[i] & CHANGED);
            marks.data[i] |= CHANGED;
            now.data[i] = edited.data[i];
        }
    }
    location_write(where, CONTENTS, now);
    location_write(where, MARKS, marks);
    free(now.data);
    free(marks.data);
    return count;
}

/* ---- Palettes ---- */

bool is_alias(const edit_target *target, const stored_palette *palette)
{
    return target->palette && palette != target->palette && locations_overlap(&palette->where, &target->palette->where);
}

/* A 4x4 palette is made for one texture, so only a model or an equal length says that two are alternatives. */
bool is_other_palette(const edit_target *target, const stored_palette *palette)
{
    const stored_texture *tex = target->texture;
    const bool is_paired = is_paired_with(target->in, tex, palette);

    if (!target->palette || palette == target->palette || is_alias(target, palette))
        return false;
    if (is_paired && tex->pairing != PAIRED_BY_GUESS)
        return true;
    return (is_paired || !palette->is_surely_paired) && palette_suits(palette, tex) &&
           (tex->desc.format != FORMAT_4X4 || palette->where.size == target->palette->where.size);
}

/* Whether every entry of a palette must stay. One that no texture here is paired with may serve one elsewhere, and a
 * second name for the edited palette's bytes is a palette that the user did not ask to change. */
static bool is_needed_whole(const edit_target *target, const stored_palette *palette)
{
    return palette != target->palette && (!palette->is_paired || is_alias(target, palette));
}

static location location_of_use(other_use *use) { return (location){{&use->bytes, 1, 1}, use->bytes.size}; }

void mark_needs_of_others(const edit_target *target)
{
    const catalog *in = target->in;
    const texture_range neighbours = neighbours_of(target);

    ARRAY_EACH (const stored_texture, other, neighbours) {
        if (other == target->texture || other->palettes.count == 0)
            continue;

        bool *used = read_used_colors(other->desc, other->where);
        for (size_t p = 0; p < other->palettes.count; p++)
            add_marks(&in->palettes.at[other->palettes.at[p]].where, used, NEEDED);
        free(used);
    }
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++)
        if (is_needed_whole(target, &in->palettes.at[p]))
            add_marks(&in->palettes.at[p].where, NULL, NEEDED);
    for (size_t k = 0; k < in->other_uses.count; k++) {
        const location where = location_of_use(&in->other_uses.at[k]);
        add_marks(&where, NULL, NEEDED);
    }
}

/* ---- After the edit ---- */

static bool have_texels_changed(const stored_texture *tex)
{
    return has_marks(&tex->where[TEXELS], NULL, CHANGED) || has_marks(&tex->where[INDICES], NULL, CHANGED);
}

static bool have_colors_changed(const catalog *in, const stored_texture *tex)
{
    bool changed = false;

    for (size_t p = 0; p < tex->palettes.count && !changed; p++) {
        const location *where = &in->palettes.at[tex->palettes.at[p]].where;
        bool *used = has_marks(where, NULL, CHANGED) ? read_used_colors(tex->desc, tex->where) : NULL;
        changed = used && has_marks(where, used, CHANGED);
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
    const texture_range neighbours = neighbours_of(target);

    ARRAY_EACH (const stored_texture, other, neighbours) {
        const bool by_texels = other != target->texture && have_texels_changed(other);
        others.are_separable |= by_texels;
        if (by_texels || (other != target->texture && have_colors_changed(in, other)))
            add_name(&others, "", other->name);
    }
    for (size_t p = target->texture->first_palette; p < target->texture->end_palette; p++) {
        if (is_alias(target, &in->palettes.at[p]) && has_marks(&in->palettes.at[p].where, NULL, CHANGED)) {
            others.are_separable = true;
            add_name(&others, "palette ", in->palettes.at[p].name);
        }
    }
    for (size_t k = 0; k < in->other_uses.count; k++) {
        const location where = location_of_use(&in->other_uses.at[k]);
        char name[NAME_SIZE];
        name_by_hash(name, in->other_uses.at[k].hash);
        if (!strstr(others.names, name) && has_marks(&where, NULL, CHANGED))
            add_name(&others, "", name);
    }
    return others;
}

/* Returns whether a byte was both CHANGED and SETTLED. */
static bool settle(const location *where)
{
    const blob marks = location_read(where, MARKS);
    bool clashes = false;

    for (size_t i = 0; i < marks.size; i++) {
        clashes |= marks.data[i] & CHANGED && marks.data[i] & SETTLED;
        marks.data[i] = marks.data[i] & (CHANGED | SETTLED) ? SETTLED : 0;
    }
    location_write(where, MARKS, marks);
    free(marks.data);
    return clashes;
}

bool settle_edit(const edit_target *target)
{
    const texture_range neighbours = neighbours_of(target);
    bool clashes = settle(&target->texture->where[TEXELS]);
    size_t next_palette = 0; /* neighbours have the same palettes, or each has its own */

    clashes |= settle(&target->texture->where[INDICES]);
    ARRAY_EACH (const stored_texture, one, neighbours)
        for (next_palette = MAX(next_palette, one->first_palette); next_palette < one->end_palette; next_palette++)
            clashes |= settle(&target->in->palettes.at[next_palette].where);
    return !clashes;
}

stored_texture palette_stand_in(const catalog *in, const stored_palette *palette)
{
    stored_texture made = {.param = palette->where, .end_palette = in->palettes.count};

    ARRAY_EACH (const stored_texture, real, in->textures) {
        if (real->param.size > 0 && nitro_file_of(real) == palette->where.extents.at[0].buffer) {
            made.block_at = real->block_at;
            made.can_grow = real->can_grow;
        }
    }
    return made;
}
