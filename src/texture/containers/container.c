/* Hands each container that a walk meets to its reader; see container.h. */
#include "container.h"

#include "nitro.h"
#include "texture/catalog/names.h"
#include "texture/catalog/pairing.h"

/* Beyond this many, places are only counted. */
enum { MOST_LISTED = 200000 };

static void note_skipped(catalog *self, extent bytes, const char *cause)
{
    *(cause ? &self->damaged_count : &self->unknown_count) += 1;
    if ((cause || self->lists_unknown) && self->skipped.count < MOST_LISTED)
        ARRAY_APPEND(self->skipped, (skipped_data){format_text("%s", buffer_place(bytes.buffer).text),
                                                   cause ? format_text("%s", cause) : NULL, bytes.at, bytes.size});
}

/* One damaged file must not keep the user from the rest of a ROM, and what is embedded may only look like a
 * container. */
static bool take_damage(void *user, const buffer *in, const char *cause)
{
    container_scan *self = user;
    const place where = buffer_place(in);

    for (const buffer *around = in; around; around = around->parent) {
        if (around->wrapping == WRAP_ROM || around->wrapping == WRAP_EMBEDDED) {
            note_skipped(self->into, (extent){(buffer *)in, 0, in->contents.size}, cause);
            return true;
        }
    }
    return fail_with(self->why, "%s%s%s", where.text, where.text[0] ? ": " : "", cause);
}

/* Textures can overlap, so reading them all can take longer than the file's size suggests. */
static bool pay_for_textures(container_scan *self, size_t first, size_t file_size)
{
    const catalog *into = self->into;
    size_t total = 0;

    for (size_t k = first; k < into->textures.count; k++)
        total += into->textures.at[k].where[TEXELS].size;
    if (MAX(MAX(into->textures.count, into->palettes.count), into->materials.count) > CATALOG_MOST_ENTRIES)
        return fail_with(self->why, "it has more than the limit of %d textures, palettes or materials",
                         CATALOG_MOST_ENTRIES);
    return spend(&self->visitor, total - MIN(total, file_size));
}

/* The catalog's buffer borrows the walk's bytes while it is read. A damaged file leaves nothing in the catalog. */
static bool take_nitro(container_scan *self, buffer *passing)
{
    catalog *into = self->into;
    const catalog before = *into;
    buffer *kept = catalog_keep(into, passing);
    const blob held = kept->contents;
    failure why;

    kept->contents = passing->contents;
    kept->ordinal = ++self->nitro_files;

    const bool is_read = scan_nitro(into, kept, &why);
    kept->contents = held;
    if (!pay_for_textures(self, before.textures.count, held.size))
        return false;
    if (is_read)
        return true;
    catalog_truncate(into, before.textures.count, before.palettes.count);
    into->materials.count = before.materials.count;
    kept->ordinal = 0;
    return take_damage(self, passing, why.cause);
}

static bool take_stretch(void *user, extent bytes, stretch_kind kind)
{
    container_scan *self = user;

    if (kind == STRETCH_NITRO && !take_nitro(self, bytes.buffer))
        return false;
    if (kind == STRETCH_UNKNOWN)
        note_skipped(self->into, bytes, NULL);
    if (kind != STRETCH_FRAME && self->watch)
        self->watch(self->watch_user, self->into, bytes);
    return true;
}

void container_scan_start(container_scan *self, catalog *into, failure *why)
{
    *self = (container_scan){{take_stretch, take_damage, .user = self}, .into = into, .why = why};
}

bool container_scan_file(container_scan *self, buffer *file)
{
    self->visitor.budget = self->into->budget;
    if (file->contents.size == 0)
        return fail_with(self->why, "the file is empty");
    if (walk_layers(file, &self->visitor))
        return true;
    return self->visitor.is_exhausted &&
           fail_with(self->why, "it unpacks to more than the limit of %d MiB", CATALOG_LIMIT_MIB);
}

bool catalog_scan(catalog *self, buffer *file, failure *why)
{
    container_scan scan;

    container_scan_start(&scan, self, why);
    if (!container_scan_file(&scan, file))
        return false;
    if (scan.nitro_files > self->damaged_count || self->textures.count > 0 || is_container(file->contents))
        return true;
    ARRAY_EACH (const skipped_data, one, self->skipped)
        if (one->cause)
            return fail_with(why, "%s: %s", one->place, one->cause);
    return fail_with(why, "not an NSBTX, NSBMD or NARC file, plain or packed, nor a ROM or a trace; "
                          "for raw data, give --format and --size");
}

bool catalog_add_materials(catalog *self, blob file, failure *why)
{
    catalog other = catalog_new();
    const bool read =
        catalog_scan(&other, catalog_add_buffer(&other, blob_copy(file.data, file.size), NULL, WRAP_NONE), why);

    for (size_t k = 0; read && k < other.materials.count; k++) {
        other.materials.at[k].ordinal = 0;
        ARRAY_APPEND(self->materials, other.materials.at[k]);
    }
    catalog_free(&other);
    return read;
}

void catalog_finish(catalog *self)
{
    pair_palettes(self);
    name_textures(self);
}
