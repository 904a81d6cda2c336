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

typedef struct placed_member {
    size_t start, end; /* from the members' area on */
    unsigned number;
    const blob *contents; /* the new ones, or null */
} placed_member;

static int compare_places(const void *first, const void *second)
{
    const placed_member *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (a->end > b->end) - (a->end < b->end);
}

/* The members in the order of their places, for the caller to free. */
static placed_member *sort_members(const narc *self, const narc_change *changes, size_t count)
{
    placed_member *all = ALLOCATE(placed_member, self->count);

    for (unsigned number = 0; number < self->count; number++)
        all[number] = (placed_member){member_start(self, number), member_end(self, number), number, NULL};
    for (size_t k = 0; k < count; k++)
        all[changes[k].number].contents = &changes[k].contents;
    qsort(all, self->count, sizeof *all, compare_places);
    return all;
}

narc_gaps narc_find_gaps(const narc *self)
{
    const blob area = blob_from(self->file, self->members);
    placed_member *all = sort_members(self, NULL, 0);
    narc_gaps gaps = {0};

    for (size_t k = 0, end = 0; k <= self->count; k++) {
        const size_t next = k < self->count ? all[k].start : area.size;
        if (next > end)
            ARRAY_APPEND(gaps, blob_part(area, end, next - end));
        end = k < self->count ? MAX(end, all[k].end) : end;
    }
    free(all);
    return gaps;
}

/* ---- Replacing ---- */

static bool check_sharing(const placed_member *all, size_t count, failure *why)
{
    for (const placed_member *one = all + 1, *furthest = all; one < all + count; one++) {
        if (one->start < MIN(one->end, furthest->end) && (one->contents || furthest->contents))
            return fail_with(why, "NARC members %u and %u share their bytes, so neither can change alone",
                             MIN(one->number, furthest->number), MAX(one->number, furthest->number));
        furthest = one->end > furthest->end ? one : furthest;
    }
    return true;
}

/* A member may fill the padding up to the next. Other bytes there are kept, beyond those that align it. */
static size_t room_end(const narc *self, const placed_member *one, const placed_member *last)
{
    const placed_member *next = one + 1;
    const size_t area = MIN(u32_at(self->file, self->members - 4) - BLOCK_HEAD, self->file.size - self->members);

    while (next <= last && next->start < one->end) /* an empty one within it */
        next++;

    const size_t limit = MAX(next <= last ? next->start : area, one->end);
    const bool is_free = blob_is_padding(blob_part(self->file, self->members + one->end, limit - one->end));
    return is_free ? limit : MIN((one->end + 3) / 4 * 4, limit);
}

static void append(blob *out, blob bytes)
{
    memcpy(out->data + out->size, bytes.data, bytes.size);
    out->size += bytes.size;
}

/* `out` has the room. Each member that outgrows its own pushes the rest by a multiple of 4. */
static void write_members(const narc *self, const placed_member *all, blob *out)
{
    size_t done = self->members, growth = 0;

    append(out, blob_part(self->file, 0, done));
    for (const placed_member *one = all; one < all + self->count; one++) {
        const size_t start = one->start + growth, size = one->contents ? one->contents->size : one->end - one->start;
        put_number(out->data + self->table + 8 * (size_t)one->number, start, 4);
        put_number(out->data + self->table + 8 * (size_t)one->number + 4, start + size, 4);
        if (!one->contents)
            continue;

        const size_t room = room_end(self, one, all + self->count - 1) - one->start;
        append(out, blob_part(self->file, done, self->members + one->start - done));
        append(out, *one->contents);
        done = self->members + (size > room ? one->start + room : MAX(one->start + size, one->end));
        while (out->size < done + growth || (out->size - done) % 4 != 0)
            out->data[out->size++] = 0xFF;
        growth = out->size - done;
    }
    append(out, blob_from(self->file, done));
    add_to_u32(*out, FILE_SIZE_AT, growth);
    add_to_u32(*out, self->members - 4, growth);
}

bool narc_replace(const narc *self, const narc_change *changes, size_t count, blob *out, failure *why)
{
    placed_member *all = sort_members(self, changes, count);
    size_t most = self->file.size;

    for (size_t k = 0; k < count; k++)
        most += changes[k].contents.size + 3;

    const bool good = check_sharing(all, self->count, why);
    *out = (blob){good ? reallocate(NULL, most) : NULL, 0};
    if (good)
        write_members(self, all, out);
    free(all);
    return good;
}
