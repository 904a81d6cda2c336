/* The BTAF table and the GMIF area of a NARC; see narc.h. */
#include "narc.h"

#include "base/minmax.h"

enum { HEADER_SIZE = 16, FILE_SIZE_AT = 8, BLOCK_HEAD = 8 };

static size_t member_start(const narc *self, size_t number) { return u32_at(self->file, self->table + 8 * number); }
static size_t member_end(const narc *self, size_t number) { return u32_at(self->file, self->table + 8 * number + 4); }

/* Steps over a block. */
static bool pass_block(blob file, size_t *at, const char *tag, failure *why)
{
    const size_t size = u32_at(file, *at + 4);

    if (blob_holds(file, *at, BLOCK_HEAD) && (memcmp(file.data + *at, tag, 4) != 0 || size < BLOCK_HEAD))
        return fail_with(why, "damaged NARC: there is no %s block at offset %zu", tag, *at);
    if (!blob_holds(file, *at, MAX(size, BLOCK_HEAD)))
        return fail_with(why, "truncated NARC: its %s block runs past the end of the file", tag);
    *at += size;
    return true;
}

bool narc_open(narc *self, blob file, failure *why)
{
    size_t at = HEADER_SIZE;

    *self = (narc){file, u16_at(file, at + BLOCK_HEAD), at + BLOCK_HEAD + 4, 0};
    if (!pass_block(file, &at, "BTAF", why))
        return false;
    if (self->table + 8 * (size_t)self->count > at)
        return fail_with(why, "damaged NARC: its table is too short for %u members", self->count);
    if (!pass_block(file, &at, "BTNF", why))
        return false;
    self->members = at + BLOCK_HEAD;
    if (!pass_block(file, &at, "GMIF", why))
        return false;
    for (unsigned number = 0; number < self->count; number++)
        if (member_start(self, number) > member_end(self, number) ||
            member_end(self, number) > file.size - self->members)
            return fail_with(why, "damaged NARC: member %u lies outside the file", number);
    return true;
}

blob narc_member(const narc *self, unsigned number)
{
    const size_t start = member_start(self, number);
    return (blob){self->file.data + self->members + start, member_end(self, number) - start};
}

/* Where the next member starts, or the file ends, if that is within the padding after `end`. */
static size_t padded_end(const narc *self, size_t end)
{
    size_t padded = MIN((end + 3) / 4 * 4, self->file.size - self->members);

    for (unsigned other = 0; other < self->count; other++)
        if (member_start(self, other) >= end)
            padded = MIN(padded, member_start(self, other));
    return padded;
}

bool narc_replace(const narc *self, unsigned number, blob contents, blob *out, failure *why)
{
    /* Sizes are unsigned, so a member that shrinks has a `growth` that wraps around, and adding it subtracts. */
    const size_t start = member_start(self, number), end = member_end(self, number);
    const size_t old_room = padded_end(self, end) - start;
    const size_t room = contents.size + (old_room - contents.size) % 4; /* later members keep their alignment */
    const size_t at = self->members + start, rest = self->file.size - at - old_room, growth = room - old_room;

    for (unsigned other = 0; other < self->count; other++)
        if (other != number && MAX(start, member_start(self, other)) < MIN(end, member_end(self, other)))
            return fail_with(why, "NARC members %u and %u share their bytes, so neither can change alone", number,
                             other);
    *out = (blob){ALLOCATE(uint8_t, at + room + rest), at + room + rest};
    memcpy(out->data, self->file.data, at);
    memset(out->data + at, 0xFF, room);
    if (growth == 0)
        memcpy(out->data + at, self->file.data + at, room);
    memcpy(out->data + at, contents.data, contents.size);
    memcpy(out->data + at + room, self->file.data + at + old_room, rest);

    for (size_t other = 0; other < self->count; other++) {
        if (member_start(self, other) >= end) {
            add_to_u32(*out, self->table + 8 * other, growth);
            add_to_u32(*out, self->table + 8 * other + 4, growth);
        } else if (other != number && member_start(self, other) > start) { /* an empty one within it */
            put_number(out->data + self->table + 8 * other, start, 4);
            put_number(out->data + self->table + 8 * other + 4, start, 4);
        }
    }
    put_number(out->data + self->table + 8 * (size_t)number + 4, start + contents.size, 4);
    add_to_u32(*out, FILE_SIZE_AT, growth);
    add_to_u32(*out, self->members - 4, growth);
    return true;
}
