/* Maps the bytes of a texture to the uploads that they came from, and patches those; see trace_edit.h. */
#include "trace_edit.h"

#include "trace/writer.h"

#define NOWHERE (UINT64_MAX / 2) /* the origin of bytes that read as 0 whatever is uploaded */

void trace_edit_free(trace_edit *self)
{
    free(self->ranges.at);
    set_clear(&self->known_uses);
}

/* Lists the origins of a piece's first bytes, up to `most`. Each range's offset is within the piece, and its buffer
 * is `in`. */
static void add_ranges(upload_ranges *ranges, const drawn_texture *drawn, piece which, buffer *in, size_t most)
{
    const location *where = &drawn->where[which];

    for (size_t k = 0, done = 0; k < where->extents.count && done < most; done += where->extents.at[k++].size) {
        const extent from = where->extents.at[k];
        const uint64_t *origins = drawn->origins + from.at;
        for (size_t at = 0, end = MIN(from.size, most - done), size; at < end; at += size) {
            for (size = 1; at + size < end && (!from.buffer || origins[at + size] == origins[at] + size);)
                size++;
            ARRAY_APPEND(*ranges, (upload_range){from.buffer ? origins[at] : NOWHERE, {in, done + at, size}});
        }
    }
}

/* ---- Gathering ---- */

static bool is_stored_as(const catalog *from, const stored_texture *known, const drawn_texture *drawn)
{
    bool same =
        known->desc.format == drawn->desc.format && known->desc.zero_transparent == drawn->desc.zero_transparent;

    for (piece p = 0; p < PIECE_COUNT && same; p++) {
        const blob a = location_read(piece_location(known, usual_palette(from, known), p), CONTENTS);
        const blob b = location_read(&drawn->where[p], CONTENTS);
        same = a.size <= b.size && memcmp(a.data, b.data, a.size) == 0;
        free(a.data);
        free(b.data);
    }
    return same;
}

bool trace_edit_gather(void *user, const drawn_texture *drawn)
{
    trace_edit *self = user;
    const stored_texture *version = NULL;

    if (drawn->hash != self->hash)
        return true;
    for (size_t k = self->versions->textures.count; k-- > 0 && !version;)
        version = is_stored_as(self->versions, &self->versions->textures.at[k], drawn) ? &self->versions->textures.at[k]
                                                                                       : NULL;
    version = version ? version : catalog_add_drawn(self->versions, drawn);
    for (piece p = 0; p < PIECE_COUNT; p++) {
        const location *copy = piece_location(version, usual_palette(self->versions, version), p);
        if (copy->size > 0)
            add_ranges(&self->ranges, drawn, p, copy->extents.at[0].buffer, copy->size);
    }
    return true;
}

/* ---- Finding ranges by origin ---- */

static int compare_ranges(const void *first, const void *second)
{
    const upload_range *a = first, *b = second;
    const uint64_t keys[][2] = {{a->origin, b->origin},
                                {(uintptr_t)a->bytes.buffer, (uintptr_t)b->bytes.buffer},
                                {a->bytes.at, b->bytes.at},
                                {a->bytes.size, b->bytes.size}};

    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
        if (keys[k][0] != keys[k][1])
            return keys[k][0] < keys[k][1] ? -1 : 1;
    return 0;
}

/* Sorts by origin, once, and drops repeats. */
static void sort_ranges(trace_edit *self)
{
    size_t count = 0;

    if (self->is_sorted || !self->ranges.at)
        return;
    qsort(self->ranges.at, self->ranges.count, sizeof *self->ranges.at, compare_ranges);
    for (size_t k = 0; k < self->ranges.count; k++) {
        if (count == 0 || compare_ranges(&self->ranges.at[count - 1], &self->ranges.at[k]) != 0)
            self->ranges.at[count++] = self->ranges.at[k];
        self->longest_range = MAX(self->longest_range, self->ranges.at[k].bytes.size);
    }
    self->ranges.count = count;
    self->is_sorted = true;
}

/* An iterator over the catalog's bytes whose origins lie from `start` up to `end`. next_overlap sets `found`. */
typedef struct overlaps {
    const trace_edit *in;
    uint64_t start, end;
    size_t next;
    upload_range found;
} overlaps;

static overlaps find_overlaps(trace_edit *self, uint64_t start, size_t size)
{
    size_t low = 0;

    sort_ranges(self);
    for (size_t high = self->ranges.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (self->ranges.at[middle].origin + self->longest_range <= start)
            low = middle + 1;
        else
            high = middle;
    }
    return (overlaps){.in = self, .start = start, .end = start + size, .next = low};
}

static bool next_overlap(overlaps *self)
{
    while (self->next < self->in->ranges.count && self->in->ranges.at[self->next].origin < self->end) {
        const upload_range range = self->in->ranges.at[self->next++];
        const uint64_t start = MAX(range.origin, self->start), end = MIN(range.origin + range.bytes.size, self->end);
        if (start < end) {
            self->found =
                (upload_range){start, {range.bytes.buffer, range.bytes.at + (start - range.origin), end - start}};
            return true;
        }
    }
    return false;
}

static const uint8_t *bytes_of(extent bytes) { return bytes.buffer->contents.data + bytes.at; }

/* ---- What other textures show ---- */

/* Hashes a number into a key. */
static uint64_t mix(uint64_t key, uint64_t number)
{
    key = (key ^ number) * UINT64_C(0xD6E8FEB86659FD93);
    return key ^ key >> 32;
}

static void add_other_use(trace_edit *self, uint64_t hash, extent bytes)
{
    if (set_add(&self->known_uses, mix(mix(mix(hash, (uintptr_t)bytes.buffer), bytes.at), bytes.size)))
        ARRAY_APPEND(self->versions->other_uses, (other_use){hash, bytes});
}

/* The bytes lie from `offset` on in another texture's palette. Adds those of the entries that it shows. */
static void add_used_entries(trace_edit *self, uint64_t hash, extent bytes, size_t offset, const bool *used)
{
    for (size_t at = 0, size; at < bytes.size; at += size) {
        const bool is_used = used[(offset + at) / 2];
        for (size = 1; at + size < bytes.size && used[(offset + at + size) / 2] == is_used;)
            size++;
        if (is_used)
            add_other_use(self, hash, (extent){bytes.buffer, bytes.at + at, size});
    }
}

bool trace_edit_find_other_uses(void *user, const drawn_texture *drawn)
{
    trace_edit *self = user;
    bool *used = NULL;

    for (piece p = 0; p < PIECE_COUNT && drawn->hash != self->hash; p++) {
        upload_ranges ranges = {0};
        add_ranges(&ranges, drawn, p, NULL, SIZE_MAX);
        for (size_t k = 0; k < ranges.count; k++) {
            overlaps each = find_overlaps(self, ranges.at[k].origin, ranges.at[k].bytes.size);
            while (ranges.at[k].origin != NOWHERE && next_overlap(&each)) {
                if (p == PALETTE)
                    add_used_entries(self, drawn->hash, each.found.bytes,
                                     ranges.at[k].bytes.at + (each.found.origin - ranges.at[k].origin),
                                     used = used ? used : read_used_colors(drawn->desc, drawn->where));
                else
                    add_other_use(self, drawn->hash, each.found.bytes);
            }
        }
        free(ranges.at);
    }
    free(used);
    return true;
}

/* ---- Writing ---- */

bool trace_edit_fits(trace_edit *self, failure *why)
{
    bool fits = true;

    sort_ranges(self);
    for (const upload_range *range = self->ranges.at; fits && range && range < self->ranges.at + self->ranges.count;
         range++) {
        overlaps each = find_overlaps(self, range->origin, range->bytes.size);
        for (size_t i = 0; range->origin == NOWHERE && i < range->bytes.size; i++)
            fits = fits && bytes_of(range->bytes)[i] == 0;
        while (fits && range->bytes.buffer->changed && range->origin != NOWHERE && next_overlap(&each))
            fits = memcmp(bytes_of(each.found.bytes), bytes_of(range->bytes) + (each.found.origin - range->origin),
                          each.found.bytes.size) == 0;
    }
    return fits || fail_with(why, "its bytes overlap each other, so it cannot hold this picture");
}

static void patch(trace_edit *self, uint64_t origin, blob bytes)
{
    for (overlaps each = find_overlaps(self, origin, bytes.size); next_overlap(&each);)
        memcpy(bytes.data + (each.found.origin - origin), bytes_of(each.found.bytes), each.found.bytes.size);
}

/* Memory that the trace had left zero gets an upload, from the first edited word to the last. */
static void write_first_upload(trace_edit *self, trace_kind kind, FILE *out)
{
    const size_t size = kind == TRACE_TEXM ? TRACE_TEXTURE_BYTES : TRACE_PALETTE_BYTES;
    const blob memory = {ALLOCATE(uint8_t, size), size};
    uint32_t start = 0, end = (uint32_t)size;

    patch(self, kind == TRACE_TEXM ? 0 : TRACE_TEXTURE_BYTES, memory);
    while (start < end && u32_at(memory, start) == 0)
        start += 4;
    while (start < end && u32_at(memory, end - 4) == 0)
        end -= 4;
    if (start < end)
        trace_write(out, &(trace_record){.kind = kind,
                                         .words = &start,
                                         .word_count = 1,
                                         .bytes = memory.data + start,
                                         .byte_count = end - start});
    free(memory.data);
}

void trace_edit_write(trace_edit *self, trace_reader *reader, FILE *out, const trace_visitor *visitor)
{
    bool has_begun = false;
    uint64_t frames = 0;

    trace_write_header(out);
    for (trace_record record; !ferror(out) && trace_read(reader, &record);) {
        const bool is_upload = record.kind == TRACE_TEXM || record.kind == TRACE_PALM;
        const blob edited = is_upload ? blob_copy(record.bytes, record.byte_count) : (blob){NULL, 0};
        if (!has_begun && record.kind != TRACE_CLCK) { /* which must come first */
            write_first_upload(self, TRACE_TEXM, out);
            write_first_upload(self, TRACE_PALM, out);
            has_begun = true;
        }
        if (is_upload) {
            patch(self, upload_origin(&record), edited);
            record.bytes = edited.data;
        }
        trace_write(out, &record);
        free(edited.data);
        if (trace_ends_frame(&record) && visitor->progress)
            visitor->progress(visitor->progress_user, frames++);
    }
}
