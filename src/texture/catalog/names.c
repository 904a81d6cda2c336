/* Escapes names, tells equal ones apart, and finds textures by them; see names.h. */
#include "names.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

#include "base/hash_name.h"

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
    const buffer *in;
} name_entry;

static int compare_entries(const void *first, const void *second)
{
    const name_entry *a = first, *b = second;
    const int order = strcasecmp(a->name, b->name);

    return order ? order : (a->name > b->name) - (a->name < b->name);
}

/* The end of the sorted names that equal the one at `first`. */
static size_t repeats_end(const name_entry *entries, size_t first, size_t count)
{
    size_t end = first + 1;

    while (end < count && strcasecmp(entries[first].name, entries[end].name) == 0)
        end++;
    return end;
}

static void prefix_with_members(const name_entry *entry)
{
    for (const buffer *in = entry->in; in; in = in->parent) {
        char prefix[16];
        const size_t length = in->wrapping == WRAP_NARC || in->wrapping == WRAP_ROM
                                  ? (size_t)snprintf(prefix, sizeof prefix, "%u-", in->member)
                                  : 0;
        memmove(entry->name + length, entry->name, strlen(entry->name) + 1);
        memcpy(entry->name, prefix, length);
    }
}

/* A name that several members of an archive or files of a ROM use gets their numbers in front. */
static void tell_members_apart(name_entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end; first < count; first = end) {
        end = repeats_end(entries, first, count);
        for (size_t k = first; k < end && entries[first].in != entries[end - 1].in; k++)
            prefix_with_members(&entries[k]);
    }
}

/* Appends ~2, ~3 and so on. make_safe_name escapes a tilde, so these cannot clash with a stored name. */
static void number_repeats(name_entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t first = 0, end; first < count; first = end) {
        end = repeats_end(entries, first, count);
        for (size_t k = first + 1; k < end; k++) {
            const size_t length = strlen(entries[k].name);
            snprintf(entries[k].name + length, NAME_SIZE - length, "~%zu", k - first + 1);
        }
    }
}

void name_textures(catalog *self)
{
    name_entry *entries = ALLOCATE(name_entry, MAX(self->textures.count, self->palettes.count));

    for (size_t k = 0; k < self->textures.count; k++)
        entries[k] = (name_entry){self->textures.at[k].name, nitro_file_of(&self->textures.at[k])};
    tell_members_apart(entries, self->textures.count);
    number_repeats(entries, self->textures.count);

    for (size_t k = 0; k < self->textures.count; k++) {
        const stored_texture *tex = &self->textures.at[k];
        if (k > 0 && nitro_file_of(tex) == nitro_file_of(&tex[-1]))
            continue;
        for (size_t p = tex->first_palette; p < tex->end_palette; p++)
            entries[p - tex->first_palette].name = self->palettes.at[p].name;
        number_repeats(entries, tex->end_palette - tex->first_palette);
    }
    free(entries);
}

static const stored_texture *find_listed(const catalog *self, const char *name, size_t length)
{
    for (size_t k = 0; self->textures.at && k < self->textures.count; k++)
        if (strlen(self->textures.at[k].name) == length && memcmp(self->textures.at[k].name, name, length) == 0)
            return &self->textures.at[k];
    return NULL;
}

const stored_texture *catalog_find(const catalog *self, const char *name, failure *why)
{
    const size_t length = strlen(name);
    const stored_texture *found = self->is_raw ? self->textures.at : find_listed(self, name, length);

    if (!found && length > 4 && strcmp(name + length - 4, ".png") == 0)
        found = find_listed(self, name, length - 4);
    if (found)
        return found;
    for (size_t k = 0; self->textures.at && k < self->textures.count && !self->is_trace; k++) {
        if (strcmp(self->textures.at[k].stored.text, name) != 0)
            continue;
        if (found) {
            fail_with(why, "several textures are called '%s'; say which, such as %s or %s", name, found->name,
                      self->textures.at[k].name);
            return NULL;
        }
        found = &self->textures.at[k];
    }
    if (!found)
        fail_with(why, "it has no texture '%s'; 'ds3d texture list' gives the names", name);
    return found;
}

void name_by_hash(char out[NAME_SIZE], uint64_t hash) { hash_name_write(out, hash); }

bool read_hash(const char *name, uint64_t *hash)
{
    const char *rest = hash_name_read(name, hash);
    return rest && (!*rest || strcmp(rest, ".png") == 0);
}
