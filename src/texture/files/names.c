/* Names that are safe as file names on any system, and distinct even where case is not. */
#include <stdio.h>
#include <strings.h>

#include "catalog.h"

/* Windows takes these for devices, whatever follows a dot. */
static bool names_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};

    for (size_t k = 0; k < sizeof devices / sizeof *devices; k++) {
        const size_t length = k < 4 ? 3 : 4;
        if (strncasecmp(name, devices[k], 3) == 0 && strcspn(name, ".") == length &&
            (length == 3 || (name[3] >= '0' && name[3] <= '9')))
            return true;
    }
    return false;
}

static bool is_safe(const char *name, size_t at)
{
    const char c = name[at];

    if (at == 0 && (c == '.' || c == '-' || names_device(name)))
        return false;
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || strchr("_.-@[]", c);
}

void make_safe_name(char *out, const char *name, size_t most)
{
    if (!name[0])
        memcpy(out, "%00", 4);
    for (size_t at = 0; at < most && name[at]; at++)
        out += is_safe(name, at) ? snprintf(out, 2, "%c", name[at]) : snprintf(out, 4, "%%%02X", (uint8_t)name[at]);
}

typedef struct name_entry {
    char *name;
    const part *in;
} name_entry;

static int compare_entries(const void *first, const void *second)
{
    const name_entry *a = first, *b = second;
    const int order = strcasecmp(a->name, b->name);

    return order ? order : (a->name > b->name) - (a->name < b->name);
}

/* The end of the run of names that equal the one at `first`. */
static size_t run_end(const name_entry *entries, size_t first, size_t count)
{
    size_t end = first + 1;

    while (end < count && strcasecmp(entries[first].name, entries[end].name) == 0)
        end++;
    return end;
}

static void prefix_with_members(const name_entry *entry)
{
    for (const part *in = entry->in; in; in = in->parent) {
        char prefix[16];
        const size_t length =
            in->wrapping == WRAP_NARC ? (size_t)snprintf(prefix, sizeof prefix, "%u-", in->member) : 0;
        memmove(entry->name + length, entry->name, strlen(entry->name) + 1);
        memcpy(entry->name, prefix, length);
    }
}

/* A name that several members of an archive use gets the member's number in front. */
static void tell_members_apart(name_entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end; first < count; first = end) {
        end = run_end(entries, first, count);
        for (size_t k = first; k < end && entries[first].in != entries[end - 1].in; k++)
            prefix_with_members(&entries[k]);
    }
}

/* No stored name keeps a tilde, so the numbers cannot clash with one. */
static void number_repeats(name_entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end; first < count; first = end) {
        end = run_end(entries, first, count);
        for (size_t k = first + 1; k < end; k++) {
            const size_t length = strlen(entries[k].name);
            snprintf(entries[k].name + length, NAME_SIZE - length, "~%zu", k - first + 1);
        }
    }
}

void name_textures(catalog *self)
{
    name_entry *entries = NEW(name_entry, MAX(self->texture_count, self->palette_count));

    for (size_t k = 0; k < self->texture_count; k++)
        entries[k] = (name_entry){self->textures[k].name, self->textures[k].param.extents[0].part};
    tell_members_apart(entries, self->texture_count);
    number_repeats(entries, self->texture_count);

    for (size_t k = 0; k < self->texture_count; k++) {
        const stored_texture *of = &self->textures[k];
        if (k > 0 && of->param.extents[0].part == of[-1].param.extents[0].part)
            continue;
        for (size_t p = of->first_palette; p < of->end_palette; p++)
            entries[p - of->first_palette].name = self->palettes[p].name;
        number_repeats(entries, of->end_palette - of->first_palette);
    }
    free(entries);
}

static const stored_texture *find_listed(const catalog *self, const char *name, size_t length)
{
    for (size_t k = 0; self->textures && k < self->texture_count; k++)
        if (strlen(self->textures[k].name) == length && memcmp(self->textures[k].name, name, length) == 0)
            return &self->textures[k];
    return NULL;
}

const stored_texture *catalog_find(const catalog *self, const char *name, failure *why)
{
    const size_t length = strlen(name);
    const stored_texture *found = self->is_raw ? self->textures : find_listed(self, name, length);

    if (!found && length > 4 && strcmp(name + length - 4, ".png") == 0)
        found = find_listed(self, name, length - 4);
    if (found)
        return found;
    for (size_t k = 0; self->textures && k < self->texture_count && !self->is_trace; k++) {
        if (strcmp(self->textures[k].stored.text, name) != 0)
            continue;
        if (found) {
            fail_with(why, "several textures are called '%s'; say which, such as %s or %s", name, found->name,
                      self->textures[k].name);
            return NULL;
        }
        found = &self->textures[k];
    }
    if (!found)
        fail_with(why, "it has no texture '%s'; 'ds3d texture list' gives the names", name);
    return found;
}
