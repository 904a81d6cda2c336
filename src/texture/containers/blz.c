/* BLZ is LZ10 read from the end, with distances from 3, after a plain start and before a footer; see blz.h. */
#include "blz.h"

#include "base/minmax.h"
#include "lz.h"

/* The footer's first word has the length of the packed part, footer included, in bits 0-23, and the length of the
 * footer with its padding above. The second is how much longer the data becomes. */
enum { FOOTER_SIZE = 8, SHORTEST = 3, NEAREST = 3 };

/* Unpacks a stream into `out` from its end down to `start`. */
static bool unpack_items(blob stream, blob out, size_t start, failure *why)
{
    size_t from = stream.size, to = out.size;

    for (unsigned item = 0, flags = 0; from > 0; item++, flags <<= 1) {
        if (item % 8 == 0)
            flags = stream.data[--from];
        if (from == 0)
            break;

        const size_t stored = flags & 0x80 ? 2 : 1;
        const unsigned digits = stored == 2 && from >= 2 ? u16_at(stream, from - 2) : 0;
        const size_t length = stored == 2 ? (digits >> 12) + SHORTEST : 1, distance = (digits & 0xFFF) + NEAREST;
        if (stored > from || length > to - start || (stored == 2 && distance > out.size - to))
            return fail_with(why, "damaged BLZ data: an item near offset %zu reaches outside it", start + from);
        from -= stored;
        for (const size_t end = to - length; to-- > end;)
            out.data[to] = stored == 2 ? out.data[to + distance] : stream.data[from];
        to++;
    }
    return to == start || fail_with(why, "damaged BLZ data: it gives %zu bytes fewer than its footer says", to - start);
}

bool blz_unpack(blob packed, blob *out, failure *why)
{
    const uint32_t lengths = u32_at(packed, packed.size - 8), growth = u32_at(packed, packed.size - 4);
    const size_t length = lengths & 0xFFFFFF, footer = lengths >> 24;

    *out = (blob){NULL, 0};
    if (packed.size < FOOTER_SIZE || (growth > 0 && (footer < FOOTER_SIZE || footer > length || length > packed.size)))
        return fail_with(why, "damaged BLZ data: its footer does not fit it");
    if ((uint64_t)packed.size + growth > BLZ_MAX_SIZE)
        return fail_with(why, "its BLZ data unpacks to more than the limit of %d MiB", BLZ_MAX_SIZE >> 20);

    const size_t start = growth > 0 ? packed.size - length : packed.size; /* no growth means that it is all plain */
    *out = (blob){reallocate(NULL, packed.size + growth), packed.size + growth};
    memcpy(out->data, packed.data, start);
    if (growth == 0 || unpack_items(blob_part(packed, start, length - footer), *out, start, why))
        return true;
    free(out->data);
    out->data = NULL;
    return false;
}

blob blz_unpack_again(blob packed)
{
    blob plain;

    blz_unpack(packed, &plain, &(failure){""});
    return plain;
}

/* ---- Packing ---- */

static void copy_reversed(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = from[size - 1 - i];
}

/* Packs reversed data, and returns how many of its bytes the stream covers. The console unpacks in place, where the
 * writer must never overtake the reader, so the stream ends where it has gained the most. */
static size_t pack_items(blob reversed, blob *stream)
{
    lz_copy *copies = lz_plan(reversed, LZ_10, NEAREST);
    size_t made = 0, flags_at = 0, covered = 0;

    for (size_t at = 0, item = 0; at < reversed.size; item++) {
        const lz_copy next = copies[at];
        if (item % 8 == 0)
            flags_at = made++;
        if (next.length == 1) {
            stream->data[made++] = reversed.data[at];
        } else {
            stream->data[flags_at] |= (uint8_t)(0x80 >> item % 8);
            stream->data[made++] = (uint8_t)((next.length - SHORTEST) << 4 | (next.distance - NEAREST) >> 8);
            stream->data[made++] = (uint8_t)(next.distance - NEAREST);
        }
        at += next.length;
        if (at + stream->size > covered + made) { /* at - made > covered - stream->size */
            covered = at;
            stream->size = made;
        }
    }
    free(copies);
    return covered;
}

blob blz_pack(blob plain, size_t kept)
{
    const size_t size = plain.size - MIN(kept, plain.size);
    blob reversed = {ALLOCATE(uint8_t, size), size}, stream = {ALLOCATE(uint8_t, size + size / 8 + 1), 0};
    blob out = {NULL, 0};

    copy_reversed(reversed.data, plain.data + plain.size - size, size);

    const size_t start = plain.size - pack_items(reversed, &stream), end = start + stream.size;
    const size_t total = (end + 3) / 4 * 4 + FOOTER_SIZE;
    if (total < plain.size) {
        out = (blob){memset(allocate(total), 0xFF, total), total};
        memcpy(out.data, plain.data, start);
        copy_reversed(out.data + start, stream.data, stream.size);
        put_number(out.data + total - 8, (total - end) << 24 | (total - start), 4);
        put_number(out.data + total - 4, plain.size - total, 4);
    }
    free(reversed.data);
    free(stream.data);
    return out;
}
