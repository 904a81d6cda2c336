/* A patch is a header, a row of actions that each add bytes to the new file, and three CRCs; see bps.h. */
#include "bps.h"

#include <inttypes.h>
#include <zlib.h>

#include "base/minmax.h"

/* Where an action's bytes come from. A copy has a cursor of its own, in the source or in the target. */
typedef enum action { SOURCE_READ, TARGET_READ, SOURCE_COPY, TARGET_COPY } action;

enum { TAG_SIZE = 4, TRAILER_SIZE = 12 };

static uint32_t crc_of(uint32_t so_far, blob bytes)
{
    return bytes.size ? (uint32_t)crc32_z(so_far, bytes.data, bytes.size) : so_far;
}

bool changed_file_read(const changed_file *self, piece_taker *take, void *user)
{
    size_t at = 0;

    ARRAY_EACH (const file_change, change, self->changes) {
        if ((at < change->at && !take(user, blob_part(self->old, at, change->at - at), NULL)) ||
            !take(user, change->bytes, change))
            return false;
        at = change->at + change->bytes.size;
    }
    return at >= self->old.size || take(user, blob_from(self->old, at), NULL);
}

void changed_file_free(changed_file *self)
{
    ARRAY_EACH (const file_change, change, self->changes)
        free(change->bytes.data);
    free(self->changes.at);
    *self = (changed_file){0};
}

/* ---- Making ---- */

/* Shorter matches cost more than their bytes. Moved data is looked up by blocks of SHORTEST_COPY bytes. */
enum { SHORTEST_READ = 4, SHORTEST_COPY = 8 };

typedef struct maker {
    blob source;
    byte_array out;
    size_t unchanged;  /* the length of a SOURCE_READ that is not yet written, since it may go on */
    size_t cursors[2]; /* of SOURCE_COPY and TARGET_COPY */
    uint32_t target_crc;
} maker;

typedef struct match {
    action kind;
    size_t from, length;
} match;

static void put_bytes(maker *self, const void *bytes, size_t size)
{
    if (!byte_array_add(&self->out, bytes, size))
        exit_out_of_memory();
}

/* Seven bits a byte, lowest first. Bit 7 marks the last, and each byte before it stands for 128 more. */
static void put_count(maker *self, uint64_t number)
{
    for (; number >= 0x80; number = (number >> 7) - 1)
        ARRAY_APPEND(self->out, (uint8_t)(number & 0x7F));
    ARRAY_APPEND(self->out, (uint8_t)(number | 0x80));
}

static void put_crc(maker *self, uint32_t crc)
{
    uint8_t bytes[4];

    put_number(bytes, crc, sizeof bytes);
    put_bytes(self, bytes, sizeof bytes);
}

static void flush_unchanged(maker *self)
{
    if (self->unchanged > 0)
        put_count(self, (uint64_t)(self->unchanged - 1) * 4 + SOURCE_READ);
    self->unchanged = 0;
}

static void put_literals(maker *self, blob bytes)
{
    if (bytes.size == 0)
        return;
    flush_unchanged(self);
    put_count(self, (uint64_t)(bytes.size - 1) * 4 + TARGET_READ);
    put_bytes(self, bytes.data, bytes.size);
}

static void put_match(maker *self, match found)
{
    if (found.kind == SOURCE_READ) {
        self->unchanged += found.length;
        return;
    }

    size_t *cursor = &self->cursors[found.kind - SOURCE_COPY];
    flush_unchanged(self);
    put_count(self, (uint64_t)(found.length - 1) * 4 + found.kind);
    put_count(self, found.from < *cursor ? 2 * (uint64_t)(*cursor - found.from) + 1 : 2 * (found.from - *cursor));
    *cursor = found.from + found.length;
}

static size_t agreement(blob wanted, blob in, size_t at)
{
    size_t length = 0;

    while (length < wanted.size && at + length < in.size && wanted.data[length] == in.data[at + length])
        length++;
    return length;
}

/* A hash table with, for blocks of a change's origin, their offsets in the source plus 1. */
typedef struct block_table {
    size_t *offsets, size;
} block_table;

static size_t *slot_of(const block_table *table, blob bytes)
{
    const uint64_t block = u32_at(bytes, 0) | (uint64_t)u32_at(bytes, 4) << 32;
    return &table->offsets[(block * 0x9E3779B97F4A7C15U >> 32) % table->size];
}

/* The best way to make a change's bytes from `at` on. It has no length if literals are better. */
static match find_match(const maker *self, const file_change *change, const block_table *table, size_t at)
{
    const blob wanted = blob_from(change->bytes, at);
    const size_t moved = *slot_of(table, wanted), same = agreement(wanted, self->source, change->at + at);

    if (same >= MIN(SHORTEST_READ, wanted.size))
        return (match){SOURCE_READ, change->at + at, same};

    const match copy = {SOURCE_COPY, moved - 1, moved ? agreement(wanted, self->source, moved - 1) : 0};
    const match run = {TARGET_COPY, change->at + at - 1, at > 0 ? agreement(wanted, change->bytes, at - 1) : 0};
    return MAX(copy.length, run.length) < SHORTEST_COPY ? (match){0} : copy.length > run.length ? copy : run;
}

static void put_change(maker *self, const file_change *change)
{
    block_table table = {.size = change->origin.size / SHORTEST_COPY + 1};
    size_t done = 0;

    table.offsets = ALLOCATE(size_t, table.size);
    for (size_t block = change->origin.size / SHORTEST_COPY; block-- > 0;) {
        const blob rest = blob_from(change->origin, block * SHORTEST_COPY);
        *slot_of(&table, rest) = (size_t)(rest.data - self->source.data) + 1;
    }
    for (size_t at = 0; at < change->bytes.size;) {
        match found = find_match(self, change, &table, at);
        if (found.length == 0) {
            at++;
            continue;
        }
        for (; found.kind == SOURCE_COPY && at > done && found.from > 0 &&
               change->bytes.data[at - 1] == self->source.data[found.from - 1];
             at--)
            found = (match){SOURCE_COPY, found.from - 1, found.length + 1};
        put_literals(self, blob_part(change->bytes, done, at - done));
        put_match(self, found);
        done = at += found.length;
    }
    put_literals(self, blob_from(change->bytes, done));
    free(table.offsets);
}

static bool put_piece(void *user, blob bytes, const file_change *change)
{
    maker *self = user;

    self->target_crc = crc_of(self->target_crc, bytes);
    if (change)
        put_change(self, change);
    else
        self->unchanged += bytes.size;
    return true;
}

blob bps_make(const changed_file *file)
{
    maker self = {.source = file->old};
    size_t size = file->old.size;

    ARRAY_EACH (const file_change, change, file->changes)
        size = MAX(size, change->at + change->bytes.size);
    put_bytes(&self, "BPS1", TAG_SIZE);
    put_count(&self, file->old.size);
    put_count(&self, size);
    put_count(&self, 0); /* no metadata */
    changed_file_read(file, put_piece, &self);
    flush_unchanged(&self);
    put_crc(&self, crc_of(0, file->old));
    put_crc(&self, self.target_crc);
    put_crc(&self, crc_of(0, (blob){self.out.at, self.out.count}));
    return (blob){self.out.at, self.out.count};
}

/* ---- Applying ---- */

/* Takes a number from the start of `rest`. Fails on one of more than 8 bytes, so that sums cannot overflow. */
static bool take_count(blob *rest, uint64_t *number)
{
    *number = 0;
    for (size_t k = 0; k < MIN(rest->size, 8); k++) {
        *number += (uint64_t)((rest->data[k] & 0x7F) + (k > 0)) << 7 * k;
        if (rest->data[k] & 0x80) {
            *rest = blob_from(*rest, k + 1);
            return true;
        }
    }
    return false;
}

/* Does the next action, which adds to `target` up to `size`. A cursor that moves below 0 wraps around, and is refused
 * as too large. */
static bool take_action(blob *rest, blob source, blob *target, size_t size, uint64_t cursors[2])
{
    uint64_t number, step, from = 0;

    if (!take_count(rest, &number) || number / 4 >= size - target->size)
        return false;

    const action kind = (action)(number % 4);
    const size_t length = (size_t)(number / 4) + 1;
    const blob in = kind == TARGET_READ ? *rest : kind == TARGET_COPY ? *target : source;
    if (kind == SOURCE_READ) {
        from = target->size;
    } else if (kind != TARGET_READ) {
        if (!take_count(rest, &step))
            return false;
        from = step % 2 ? cursors[kind - SOURCE_COPY] - step / 2 : cursors[kind - SOURCE_COPY] + step / 2;
        cursors[kind - SOURCE_COPY] = from + length;
    }
    if (from >= in.size || (kind != TARGET_COPY && length > in.size - from))
        return false;
    if (kind == TARGET_COPY) /* it may overlap what it writes */
        for (size_t i = 0; i < length; i++)
            target->data[target->size + i] = in.data[from + i];
    else
        memcpy(target->data + target->size, in.data + from, length);
    if (kind == TARGET_READ)
        *rest = blob_from(*rest, length);
    target->size += length;
    return true;
}

static bool check_source(blob source, const uint64_t sizes[2], blob trailer, failure *why)
{
    const uint32_t crc = crc_of(0, source);

    if (source.size == sizes[0] && crc == u32_at(trailer, 0))
        return true;
    if (source.size == sizes[1] && crc == u32_at(trailer, 4))
        return fail_with(why, "the ROM has this patch already");
    return fail_with(why,
                     "it is for a ROM of %" PRIu64 " bytes with CRC-32 %08" PRIX32
                     ", and this one has %zu bytes and CRC-32 %08" PRIX32,
                     sizes[0], u32_at(trailer, 0), source.size, crc);
}

bool bps_apply(blob patch, blob source, size_t limit, blob *out, failure *why)
{
    uint64_t sizes[2], metadata, cursors[2] = {0, 0};

    *out = (blob){NULL, 0};
    if (!blob_starts_with(patch, "BPS1"))
        return fail_with(why, "not a BPS patch");
    if (patch.size < TAG_SIZE + TRAILER_SIZE ||
        crc_of(0, blob_part(patch, 0, patch.size - 4)) != u32_at(patch, patch.size - 4))
        return fail_with(why, "truncated or damaged patch: its own checksum is wrong");

    const blob trailer = blob_from(patch, patch.size - TRAILER_SIZE);
    blob rest = blob_part(patch, TAG_SIZE, patch.size - TAG_SIZE - TRAILER_SIZE);
    if (!take_count(&rest, &sizes[0]) || !take_count(&rest, &sizes[1]) || !take_count(&rest, &metadata) ||
        metadata > rest.size)
        return fail_with(why, "damaged patch: its header does not fit in it");
    if (sizes[1] > limit)
        return fail_with(why, "its result would be larger than the limit of %zu MiB", limit >> 20);
    if (!check_source(source, sizes, trailer, why))
        return false;
    out->data = reallocate(NULL, (size_t)sizes[1]);
    for (rest = blob_from(rest, (size_t)metadata); rest.size > 0;) {
        const size_t at = (size_t)(rest.data - patch.data);
        if (!take_action(&rest, source, out, (size_t)sizes[1], cursors))
            return fail_with(why, "damaged patch: the action at offset %zu reaches outside a file", at);
    }
    return (out->size == sizes[1] && crc_of(0, *out) == u32_at(trailer, 4)) ||
           fail_with(why, "damaged patch: the result does not have the size and checksum that it states");
}
