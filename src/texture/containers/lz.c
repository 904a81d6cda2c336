/* The LZ decoder, and an encoder that finds matches by hash chains and then picks the cheapest lengths; see lz.h. */
#include "lz.h"

#include "base/minmax.h"

enum { WINDOW = 4096, SHORTEST = 3, LZ10_LONGEST = 18, HASH_BITS = 15, MOST_PROBES = 512 };

/* LZ11 spends two, three or four bytes on a copy of up to these lengths. */
enum { LZ11_SHORT = 16, LZ11_MEDIUM = 272, LZ11_LONGEST = 65808 };

static size_t tag_size(lz_form form) { return form == LZ_TAGGED ? 4 : 0; }

lz_form lz_form_of(blob packed)
{
    const size_t start = blob_starts_with(packed, "LZ77") ? 4 : 0;
    const uint32_t header = u32_at(packed, start);

    if (header >> 8 == 0)
        return LZ_NONE;
    if ((header & 0xFF) == 0x10)
        return start ? LZ_TAGGED : LZ_10;
    return (header & 0xFF) == 0x11 && !start ? LZ_11 : LZ_NONE;
}

/* A copy is 2 to 4 bytes, big-endian: distance - 1 in the low 12 bits, and above them the length less the least for
 * that size. In LZ11 a top nibble of 0 or 1 means 3 or 4 bytes. Returns false if the data ends within it. */
static bool read_copy(blob packed, lz_form form, size_t *at, lz_copy *out)
{
    const unsigned first = packed.data[*at] >> 4;
    const size_t size = form == LZ_11 && first < 2 ? 3 + first : 2;
    uint32_t digits = 0;

    if (!blob_holds(packed, *at, size))
        return false;
    for (size_t i = 0; i < size; i++)
        digits = digits << 8 | packed.data[(*at)++];

    const uint32_t least = form != LZ_11 ? SHORTEST : size == 2 ? 1 : size == 3 ? LZ11_SHORT + 1 : LZ11_MEDIUM + 1;
    *out = (lz_copy){(digits >> 12 & 0xFFFF) + least, (digits & 0xFFF) + 1};
    return true;
}

/* A copy may overlap what it writes. Each step takes all that is there so far, which doubles it. */
static void repeat_output(uint8_t *to, size_t distance, size_t length, size_t room)
{
    const uint8_t *from = to - distance;

    if (length <= 24 && room >= 24 && distance >= 8) { /* the usual case, in steps of a fixed size */
        for (size_t i = 0; i < 24; i += 8)
            memcpy(to + i, from + i, 8);
        return;
    }
    for (size_t done = 0, step; done < length; done += step) {
        step = MIN(length - done, distance + done);
        memcpy(to + done, from, step);
    }
}

/* Fills `out` up to `size`, and counts the bytes in `out->size` even if it fails. */
static size_t unpack_items(blob packed, lz_form form, size_t size, blob *out, failure *why)
{
    uint8_t *const plain = out->data;
    size_t at = tag_size(form) + 4, done = 0;
    lz_copy next = {0, 0};

    /* `flags` has the group's unused flags from bit 15 down, and then a 1 that marks their end. */
    for (unsigned flags = 0x8000; done < size; flags = flags << 1 & 0xFFFF) {
        if (flags == 0x8000 && at < packed.size)
            flags = (unsigned)packed.data[at++] << 8 | 0x80;
        if (at >= packed.size)
            break;
        if (!(flags & 0x8000)) {
            plain[done++] = packed.data[at++];
            continue;
        }
        if (!read_copy(packed, form, &at, &next) || next.distance > done)
            break;
        repeat_output(plain + done, next.distance, MIN(next.length, size - done), size - done);
        done += MIN(next.length, size - done);
    }
    out->size = done;
    if (done == size)
        return at;
    if (next.distance > done)
        return fail_with(why, "damaged LZ data: a copy near offset %zu starts before the first byte", at);
    return fail_with(why, "truncated: the LZ data ends after %zu of %zu bytes", done, size);
}

size_t lz_unpack(blob packed, size_t most, blob *out, failure *why)
{
    const lz_form form = lz_form_of(packed);
    const size_t size = MIN(u32_at(packed, tag_size(form)) >> 8, most);

    *out = (blob){NULL, 0};
    if (form == LZ_NONE)
        return fail_with(why, "it does not start with an LZ10 or LZ11 header");
    out->data = reallocate(NULL, size);

    const size_t used = unpack_items(packed, form, size, out, why);
    if (used == 0) {
        free(out->data);
        out->data = NULL;
    }
    return used;
}

/* ---- Packing ---- */

static uint32_t match_length(blob plain, size_t at, size_t distance, uint32_t known, uint32_t longest)
{
    while (known < longest && plain.data[at + known] == plain.data[at + known - distance])
        known++;
    return known;
}

/* The longest copy at each position. `latest` is by the hash of three bytes, and `earlier` links each position to the
 * one before with its hash. */
static lz_copy *find_copies(blob plain, uint32_t longest, uint32_t nearest)
{
    lz_copy *copies = ALLOCATE(lz_copy, plain.size);
    uint32_t *latest = ALLOCATE(uint32_t, 1 << HASH_BITS), *earlier = ALLOCATE(uint32_t, WINDOW); /* positions + 1 */

    for (size_t at = 0; at + SHORTEST <= plain.size; at++) {
        const uint32_t most = (uint32_t)MIN(longest, plain.size - at);
        const uint32_t hash = (u16_at(plain, at) << 8 | plain.data[at + 2]) * 0x9E3779B1U >> (32 - HASH_BITS);
        lz_copy best = {0, 0};

        if (at > 0 && copies[at - 1].length > SHORTEST) {
            best.distance = copies[at - 1].distance;
            best.length = match_length(plain, at, best.distance, copies[at - 1].length - 1, most);
        }
        for (uint32_t position = latest[hash], probes = 0;
             position && at + 1 - position <= WINDOW && probes < MOST_PROBES &&
             best.length < MIN(most, 2 * LZ11_MEDIUM);
             position = earlier[(position - 1) % WINDOW], probes++) {
            const uint32_t distance = (uint32_t)(at + 1 - position);
            if (distance < nearest || plain.data[at + best.length] != plain.data[at + best.length - distance])
                continue;
            const uint32_t length = match_length(plain, at, distance, 0, most);
            best = length > best.length ? (lz_copy){length, distance} : best;
        }
        copies[at] = best;
        earlier[at % WINDOW] = latest[hash];
        latest[hash] = (uint32_t)at + 1;
    }
    free(latest);
    free(earlier);
    return copies;
}

static unsigned item_size(lz_form form, uint32_t length)
{
    return length == 1 ? 1 : form != LZ_11 || length <= LZ11_SHORT ? 2 : length <= LZ11_MEDIUM ? 3 : 4;
}

/* Shortens each copy to what makes the rest cheapest, so that a repacked file seldom outgrows the original. */
static void choose_lengths(lz_copy *copies, size_t count, lz_form form)
{
    uint32_t *bits = ALLOCATE(uint32_t, count + 1); /* the packed size from each position to the end */

    for (size_t at = count; at-- > 0;) {
        const uint32_t longest = copies[at].length;
        copies[at].length = 1;
        bits[at] = 9 + bits[at + 1];
        for (uint32_t length = longest; length >= SHORTEST;) {
            const uint32_t total = 1 + 8 * item_size(form, length) + bits[at + length];
            if (total < bits[at]) {
                bits[at] = total;
                copies[at].length = length;
            }
            length = length > LZ11_MEDIUM ? LZ11_MEDIUM : MIN(length - 1, LZ10_LONGEST);
        }
    }
    free(bits);
}

static void write_copy(blob *out, lz_form form, lz_copy item)
{
    const unsigned size = item_size(form, item.length);
    const uint32_t head = form != LZ_11 ? item.length - SHORTEST
                          : size == 2   ? item.length - 1
                          : size == 3   ? item.length - (LZ11_SHORT + 1)
                                        : item.length - (LZ11_MEDIUM + 1) + 0x10000;

    for (unsigned i = size; i-- > 0;)
        out->data[out->size++] = (uint8_t)((head << 12 | (item.distance - 1)) >> 8 * i);
}

lz_copy *lz_plan(blob plain, lz_form form, uint32_t nearest)
{
    lz_copy *copies = find_copies(plain, form == LZ_11 ? LZ11_LONGEST : LZ10_LONGEST, nearest);

    choose_lengths(copies, plain.size, form);
    return copies;
}

blob lz_pack(blob plain, lz_form form)
{
    lz_copy *copies = lz_plan(plain, form, 2); /* distance 1 goes wrong in the 16-bit writes to video memory */
    blob out = {ALLOCATE(uint8_t, plain.size + plain.size / 8 + 16), tag_size(form) + 4};
    size_t flags_at = 0;

    memcpy(out.data, "LZ77", tag_size(form));
    put_number(out.data + tag_size(form), plain.size << 8 | (form == LZ_11 ? 0x11 : 0x10), 4);
    for (size_t at = 0, item = 0; at < plain.size; at += copies[at].length, item++) {
        if (item % 8 == 0)
            flags_at = out.size++;
        if (copies[at].length == 1) {
            out.data[out.size++] = plain.data[at];
        } else {
            out.data[flags_at] |= (uint8_t)(0x80 >> item % 8);
            write_copy(&out, form, copies[at]);
        }
    }
    out.size = (out.size + 3) / 4 * 4;
    free(copies);
    return out;
}
