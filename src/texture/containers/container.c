/* Recognises containers and wrappers, and hands each to its reader; see container.h. */
#include "container.h"

#include "lz.h"
#include "narc.h"
#include "nitro.h"
#include "texture/catalog/names.h"
#include "texture/catalog/pairing.h"

enum { MOST_WRAPPERS = 6 };

static bool is_nitro(blob file) { return blob_starts_with(file, "BTX0") || blob_starts_with(file, "BMD0"); }
static bool is_container(blob file) { return is_nitro(file) || blob_starts_with(file, "NARC"); }

/* Unpacks only the four bytes of a tag. */
static bool is_packed_container(blob file)
{
    blob start;
    failure ignored;
    const bool is = lz_unpack(file, 4, &start, &ignored) && is_container(start);

    free(start.data);
    return is;
}

/* Counts unpacked bytes against the catalog's limit, since a small file can unpack to any size. */
static bool spend(catalog *self, size_t size, failure *why)
{
    if (size > self->budget)
        return fail_with(why, "it unpacks to more than the limit of %d MiB", CATALOG_LIMIT_MIB);
    self->budget -= size;
    return true;
}

static bool scan_container(catalog *self, buffer *in, unsigned depth, failure *why);

/* NOLINTNEXTLINE(misc-no-recursion): MOST_WRAPPERS bounds it */
static bool scan_members(catalog *self, buffer *in, unsigned depth, failure *why)
{
    narc archive;

    if (!narc_open(&archive, in->contents, why))
        return false;
    for (unsigned number = 0; number < archive.count; number++) {
        const blob member = narc_member(&archive, number);
        if (!is_container(member) && !is_packed_container(member))
            continue;
        if (!spend(self, member.size, why))
            return false;

        buffer *inner = catalog_add_buffer(self, blob_copy(member.data, member.size), in, WRAP_NARC);
        inner->member = number;
        if (!scan_container(self, inner, depth + 1, why))
            return fail_with(why, "member %u: %s", number, why->cause);
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): likewise */
static bool scan_container(catalog *self, buffer *in, unsigned depth, failure *why)
{
    blob plain;

    if (is_nitro(in->contents))
        return scan_nitro(self, in, why);
    if (depth >= MOST_WRAPPERS)
        return fail_with(why, "it is wrapped more than %d deep", MOST_WRAPPERS);
    if (blob_starts_with(in->contents, "NARC"))
        return scan_members(self, in, depth, why);
    if (!lz_unpack(in->contents, self->budget + 1, &plain, why))
        return false;

    buffer *inner = catalog_add_buffer(self, plain, in, WRAP_PACKED);
    return spend(self, plain.size, why) && scan_container(self, inner, depth + 1, why);
}

bool catalog_scan(catalog *self, buffer *file, failure *why)
{
    if (is_container(file->contents) || is_packed_container(file->contents))
        return scan_container(self, file, 0, why);
    if (file->contents.size == 0)
        return fail_with(why, "the file is empty");
    return fail_with(why, "not an NSBTX, NSBMD or NARC file, plain or LZ-packed, nor a trace; "
                          "for raw data, give --format and --size");
}

bool catalog_add_materials(catalog *self, blob file, failure *why)
{
    catalog other = catalog_new();
    const bool read =
        catalog_scan(&other, catalog_add_buffer(&other, blob_copy(file.data, file.size), NULL, WRAP_NONE), why);

    for (size_t k = 0; read && k < other.materials.count; k++) {
        other.materials.at[k].buffer_number = 0;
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

/* Makes the parent's new contents from its `old` ones, in the form in which the buffer was found. */
static bool wrap(const buffer *self, blob old, blob *out, failure *why)
{
    narc archive;

    if (self->wrapping == WRAP_NARC)
        return narc_open(&archive, old, why) && narc_replace(&archive, self->member, self->contents, out, why);
    if (self->contents.size > LZ_MAX_SIZE)
        return fail_with(why, "it has grown past the 16 MiB that LZ data can hold");
    *out = lz_pack(self->contents, lz_form_of(old));
    return true;
}

static bool repack_buffer(buffer *self, failure *why)
{
    blob packed = {NULL, 0};

    if (!self->changed || !self->parent)
        return true;
    if (!wrap(self, self->parent->contents, &packed, why)) {
        free(packed.data);
        return false;
    }
    free(self->parent->contents.data);
    self->parent->contents = packed;
    self->parent->changed = true;
    return true;
}

bool catalog_repack(catalog *self, failure *why)
{
    for (size_t k = self->buffers.count; k-- > 0;)
        if (!repack_buffer(self->buffers.at[k], why))
            return false;
    return true;
}
