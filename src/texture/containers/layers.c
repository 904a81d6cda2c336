/* Recognises wrappers by their contents, and goes into each; see layers.h. */
#include "layers.h"

#include "base/minmax.h"
#include "narc.h"
#include "nitro.h"
#include "packing.h"

enum {
    FIRST_LITERAL_AT = 5,      /* in LZ and run-length data, after the header and a byte of flags */
    LONGEST_BLIND_HEADER = 256 /* how far into unknown data every word is tried as the start of packed data */
};

static bool is_nitro(blob file) { return blob_starts_with(file, "BTX0") || blob_starts_with(file, "BMD0"); }
static bool is_plain_container(blob file) { return is_nitro(file) || blob_starts_with(file, "NARC"); }

static bool has_signature(blob file)
{
    return is_plain_container(file) && u16_at(file, FILE_MARK_AT) == (is_nitro(file) ? 0xFEFF : 0xFFFE);
}

/* Unpacks only the four bytes of a tag. */
static bool is_packed_container(blob file)
{
    blob start = {NULL, 0};
    failure ignored;
    const bool is = looks_packed(file) && unpack_any(file, 4, &start, &ignored) && is_plain_container(start);

    free(start.data);
    return is;
}

bool is_container(blob file) { return is_plain_container(file) || is_packed_container(file); }

/* The offset of the first signature that starts from `from` on, or the size. Every one has the byte 0xFE. */
static size_t find_signature(blob all, size_t from)
{
    for (size_t at = from + 4; at < all.size; at++) {
        const uint8_t *mark = memchr(all.data + at, 0xFE, all.size - at);
        if (!mark)
            break;
        at = (size_t)(mark - all.data);

        const size_t start = mark[-1] == 0xFF ? at - 5 : at - 4;
        if (start >= from && start < at && has_signature(blob_from(all, start)))
            return start;
    }
    return all.size;
}

/* The offset of the first container from `from` on, or the size. LZ and run-length packing leave its signature
 * legible. Huffman packing does not, so near the start each word is tried. */
static size_t find_container(blob all, size_t from)
{
    for (size_t at = (from + 3) / 4 * 4; at < MIN(all.size, from + LONGEST_BLIND_HEADER); at += 4) {
        const blob before = blob_part(all, 0, at);
        if (has_signature(blob_from(all, at)))
            break;
        if (is_packed_container(blob_from(all, at)) && find_signature(before, from) == at)
            return at;
    }

    const size_t found = find_signature(all, from);
    const bool is_packed = found < all.size && found >= from + FIRST_LITERAL_AT &&
                           is_packed_container(blob_from(all, found - FIRST_LITERAL_AT));
    return is_packed ? found - FIRST_LITERAL_AT : found;
}

bool spend(layer_visitor *visitor, size_t size)
{
    visitor->is_exhausted |= size > visitor->budget;
    visitor->budget -= MIN(size, visitor->budget);
    return !visitor->is_exhausted;
}

static bool give(buffer *in, size_t from, size_t to, stretch_kind kind, const layer_visitor *visitor)
{
    if (from >= to)
        return true;
    if (blob_is_padding(blob_part(in->contents, from, to - from)))
        kind = STRETCH_FRAME;
    return visitor->stretch(visitor->user, (extent){in, from, to - from}, kind);
}

static bool give_damaged(buffer *in, const char *cause, const layer_visitor *visitor)
{
    return visitor->damage(visitor->user, in, cause) && give(in, 0, in->contents.size, STRETCH_UNKNOWN, visitor);
}

static buffer part_of(buffer *parent, wrapping how, size_t at, size_t size)
{
    return (buffer){blob_part(parent->contents, at, size), .parent = parent, .wrapping = how, .at = at,
                    .stored_size = size};
}

/* NOLINTBEGIN(misc-no-recursion): MOST_WRAPPERS bounds it */

static bool walk(buffer *in, unsigned depth, layer_visitor *visitor);

static bool walk_members(buffer *in, unsigned depth, layer_visitor *visitor)
{
    narc archive;
    failure why;

    if (!narc_open(&archive, in->contents, &why))
        return give_damaged(in, why.cause, visitor);

    bool good = give(in, 0, archive.members, STRETCH_FRAME, visitor);
    for (unsigned number = 0; good && number < archive.count; number++) {
        const blob bytes = narc_member(&archive, number);
        buffer member = part_of(in, WRAP_NARC, (size_t)(bytes.data - in->contents.data), bytes.size);
        member.member = number;
        good = spend(visitor, bytes.size) && walk(&member, depth + 1, visitor);
    }

    const narc_gaps gaps = narc_find_gaps(&archive);
    ARRAY_EACH (const blob, gap, gaps) {
        const size_t at = (size_t)(gap->data - in->contents.data);
        good = good && give(in, at, at + gap->size, gap->size < 4 ? STRETCH_FRAME : STRETCH_UNKNOWN, visitor);
    }
    free(gaps.at);
    return good;
}

/* Goes into what the start of a buffer has unpacked to, and frees that. */
static bool walk_unpacked(buffer *in, size_t used, blob plain, unsigned depth, layer_visitor *visitor)
{
    buffer inner = {plain, .parent = in, .wrapping = WRAP_PACKED, .stored_size = used, .unpack = unpack_again};
    const bool good = walk(&inner, depth + 1, visitor);

    free(plain.data);
    return good;
}

/* Goes into the container at an offset, and sets `end` to its end. That stays as it is if the container is damaged. */
static bool walk_embedded(buffer *in, size_t at, size_t *end, unsigned depth, layer_visitor *visitor)
{
    const blob rest = blob_from(in->contents, at);
    blob plain = {NULL, 0};
    failure why;
    size_t size = u32_at(rest, FILE_SIZE_AT);

    if (!is_plain_container(rest))
        size = unpack_any(rest, PACKED_MAX_SIZE, &plain, &why);
    else if (size < FILE_HEADER_SIZE || size > rest.size)
        size = fail_with(&why, "truncated: it has %zu bytes, and its header says %zu", rest.size, size);

    /* The padding of packed data is room for it too. */
    const size_t padding = plain.data ? MIN(-size % 4, rest.size - size) : 0;
    buffer inner =
        part_of(in, WRAP_EMBEDDED, at, size + (blob_is_padding(blob_part(rest, size, padding)) ? padding : 0));
    if (!spend(visitor, plain.size) || (size > 0 && !give(in, *end, at, STRETCH_UNKNOWN, visitor))) {
        free(plain.data);
        return false;
    }
    if (size == 0)
        return visitor->damage(visitor->user, &inner, why.cause);
    *end = at + inner.stored_size;
    return plain.data ? walk_unpacked(&inner, size, plain, depth, visitor) : walk(&inner, depth + 1, visitor);
}

static bool walk_unknown(buffer *in, unsigned depth, layer_visitor *visitor)
{
    size_t end = 0;

    for (size_t at = find_container(in->contents, 0); at < in->contents.size;) {
        if (!walk_embedded(in, at, &end, depth, visitor))
            return false;
        at = find_container(in->contents, end > at ? end : at + FIRST_LITERAL_AT + 1);
    }
    return give(in, end, in->contents.size, STRETCH_UNKNOWN, visitor);
}

/* Other data can start as packed data does. So it counts as packed only if it unpacks, with just padding left over. */
static bool walk_packed(buffer *in, unsigned depth, layer_visitor *visitor)
{
    blob plain;
    failure why;
    const size_t used = unpack_any(in->contents, (size_t)MIN(visitor->budget + 1, PACKED_MAX_SIZE), &plain, &why);
    const blob rest = blob_from(in->contents, used);

    if (spend(visitor, plain.size) && used > 0 && (rest.size < 4 || blob_is_padding(rest)))
        return walk_unpacked(in, used, plain, depth, visitor);
    free(plain.data);
    if (visitor->is_exhausted)
        return false;
    if (used == 0 && is_packed_container(in->contents))
        return give_damaged(in, why.cause, visitor);
    return walk_unknown(in, depth, visitor);
}

/* Whether a container has its buffer to itself. If others follow, each is embedded, so that none can push the next. */
static bool is_sole_container(blob file)
{
    const size_t size = u32_at(file, FILE_SIZE_AT);

    return is_plain_container(file) && (!has_signature(file) || size < FILE_HEADER_SIZE || size >= file.size ||
                                        find_container(file, size) == file.size);
}

static bool walk(buffer *in, unsigned depth, layer_visitor *visitor)
{
    const blob all = in->contents;
    const bool is_sole = is_sole_container(all);
    failure why;

    if (is_sole && is_nitro(all)) {
        const size_t stated = u32_at(all, FILE_SIZE_AT),
                     end = stated < FILE_HEADER_SIZE ? all.size : MIN(stated, all.size);
        return give(in, 0, end, STRETCH_NITRO, visitor) && give(in, end, all.size, STRETCH_UNKNOWN, visitor);
    }
    if (depth >= MOST_WRAPPERS) {
        if (!is_container(all) && find_container(all, 0) == all.size)
            return give(in, 0, all.size, STRETCH_UNKNOWN, visitor);
        fail_with(&why, "it is wrapped more than %d deep", MOST_WRAPPERS);
        return give_damaged(in, why.cause, visitor);
    }
    return (is_sole ? walk_members : looks_packed(all) ? walk_packed : walk_unknown)(in, depth, visitor);
}

/* NOLINTEND(misc-no-recursion) */

bool walk_layers(buffer *file, layer_visitor *visitor) { return walk(file, 0, visitor); }
