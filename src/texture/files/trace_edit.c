#include "trace_edit.h"

#include "trace/writer.h"

#define NOWHERE (UINT64_MAX / 2) /* the origin of bytes that read as 0 whatever is uploaded */

/* Bytes of the catalog that have origins in a row. */
typedef struct upload_run {
    uint64_t origin;
    extent bytes;
} upload_run;

void trace_edit_free(trace_edit *self)
{
    free(self->runs);
    set_clear(&self->claimed);
}

/* The origins of a piece's first bytes, up to `most`. Each run's offset is within the piece, and its part is `in`. */
static void add_runs(upload_run **runs, size_t *count, const drawn_texture *drawn, piece which, part *in, size_t most)
{
    const site *place = &drawn->places[which];

    for (size_t k = 0, done = 0; k < place->count && done < most; done += place->extents[k++].size) {
        const extent from = place->extents[k];
        const uint64_t *origins = drawn->origins + from.at;
        for (size_t at = 0, end = MIN(from.size, most - done), size; at < end; at += size) {
            for (size = 1; at + size < end && (!from.part || origins[at + size] == origins[at] + size);)
                size++;
            APPEND(*runs, *count, (upload_run){from.part ? origins[at] : NOWHERE, {in, done + at, size}});
        }
    }
}

/* ---- Gathering ---- */

static const site *piece_site(const catalog *from, const stored_texture *of, piece which)
{
    static const site nowhere;
    return which != PALETTE ? &of->places[which] : of->palette_count ? &usual_palette(from, of)->place : &nowhere;
}

static bool is_stored_as(const catalog *from, const stored_texture *known, const drawn_texture *drawn)
{
    bool same = known->shape.format == drawn->shape.format && known->shape.hides_zero == drawn->shape.hides_zero;

    for (piece p = 0; p < PIECE_COUNT && same; p++) {
        const blob a = site_read(piece_site(from, known, p), CONTENTS), b = site_read(&drawn->places[p], CONTENTS);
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
    for (size_t k = self->versions->texture_count; k-- > 0 && !version;)
        version =
            is_stored_as(self->versions, &self->versions->textures[k], drawn) ? &self->versions->textures[k] : NULL;
    version = version ? version : catalog_add_drawn(self->versions, drawn);
    for (piece p = 0; p < PIECE_COUNT; p++) {
        const site *copy = piece_site(self->versions, version, p);
        if (copy->size > 0)
            add_runs(&self->runs, &self->run_count, drawn, p, copy->extents[0].part, copy->size);
    }
    return true;
}

/* ---- Finding runs by origin ---- */

static int compare_runs(const void *first, const void *second)
{
    const upload_run *a = first, *b = second;
    const uint64_t keys[][2] = {{a->origin, b->origin},
                                {(uintptr_t)a->bytes.part, (uintptr_t)b->bytes.part},
                                {a->bytes.at, b->bytes.at},
                                {a->bytes.size, b->bytes.size}};

    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++)
        if (keys[k][0] != keys[k][1])
            return keys[k][0] < keys[k][1] ? -1 : 1;
    return 0;
}

static void sort_runs(trace_edit *self)
{
    size_t count = 0;

    if (self->is_sorted || !self->runs)
        return;
    qsort(self->runs, self->run_count, sizeof *self->runs, compare_runs);
    for (size_t k = 0; k < self->run_count; k++) {
        if (count == 0 || compare_runs(&self->runs[count - 1], &self->runs[k]) != 0)
            self->runs[count++] = self->runs[k];
        self->longest_run = MAX(self->longest_run, self->runs[k].bytes.size);
    }
    self->run_count = count;
    self->is_sorted = true;
}

/* Goes through what the catalog has of a range of origins. */
typedef struct overlaps {
    const trace_edit *in;
    uint64_t start, end;
    size_t next;
    upload_run found;
} overlaps;

static overlaps find_overlaps(trace_edit *self, uint64_t start, size_t size)
{
    size_t low = 0;

    sort_runs(self);
    for (size_t high = self->run_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (self->runs[middle].origin + self->longest_run <= start)
            low = middle + 1;
        else
            high = middle;
    }
    return (overlaps){.in = self, .start = start, .end = start + size, .next = low};
}

static bool next_overlap(overlaps *self)
{
    while (self->next < self->in->run_count && self->in->runs[self->next].origin < self->end) {
        const upload_run run = self->in->runs[self->next++];
        const uint64_t start = MAX(run.origin, self->start), end = MIN(run.origin + run.bytes.size, self->end);
        if (start < end) {
            self->found = (upload_run){start, {run.bytes.part, run.bytes.at + (start - run.origin), end - start}};
            return true;
        }
    }
    return false;
}

static const uint8_t *bytes_of(extent bytes) { return bytes.part->contents.data + bytes.at; }

/* ---- What other textures show ---- */

static uint64_t mix(uint64_t print, uint64_t number)
{
    print = (print ^ number) * UINT64_C(0xD6E8FEB86659FD93);
    return print ^ print >> 32;
}

static void add_claim(trace_edit *self, uint64_t hash, extent bytes)
{
    if (set_add(&self->claimed, mix(mix(mix(hash, (uintptr_t)bytes.part), bytes.at), bytes.size)))
        APPEND(self->versions->claims, self->versions->claim_count, (claim){hash, bytes});
}

static bool *drawn_colors(const drawn_texture *drawn)
{
    texture plain = {drawn->shape,
                     {site_read(&drawn->places[TEXELS], CONTENTS), site_read(&drawn->places[INDICES], CONTENTS)}};
    bool *used = used_colors(&plain);

    texture_free(&plain);
    return used;
}

/* The bytes lie from `offset` on in the other texture's palette. */
static void claim_entries(trace_edit *self, uint64_t hash, extent bytes, size_t offset, const bool *used)
{
    for (size_t at = 0, size; at < bytes.size; at += size) {
        const bool is_used = used[(offset + at) / 2];
        for (size = 1; at + size < bytes.size && used[(offset + at + size) / 2] == is_used;)
            size++;
        if (is_used)
            add_claim(self, hash, (extent){bytes.part, bytes.at + at, size});
    }
}

bool trace_edit_find_claims(void *user, const drawn_texture *drawn)
{
    trace_edit *self = user;
    bool *used = NULL;

    for (piece p = 0; p < PIECE_COUNT && drawn->hash != self->hash; p++) {
        upload_run *runs = NULL;
        size_t count = 0;
        add_runs(&runs, &count, drawn, p, NULL, SIZE_MAX);
        for (size_t k = 0; k < count; k++) {
            overlaps each = find_overlaps(self, runs[k].origin, runs[k].bytes.size);
            while (runs[k].origin != NOWHERE && next_overlap(&each)) {
                if (p == PALETTE)
                    claim_entries(self, drawn->hash, each.found.bytes,
                                  runs[k].bytes.at + (each.found.origin - runs[k].origin),
                                  used = used ? used : drawn_colors(drawn));
                else
                    add_claim(self, drawn->hash, each.found.bytes);
            }
        }
        free(runs);
    }
    free(used);
    return true;
}

/* ---- Writing ---- */

bool trace_edit_fits(trace_edit *self, failure *why)
{
    bool fits = true;

    sort_runs(self);
    for (const upload_run *run = self->runs; fits && run < self->runs + self->run_count; run++) {
        overlaps each = find_overlaps(self, run->origin, run->bytes.size);
        for (size_t i = 0; run->origin == NOWHERE && i < run->bytes.size; i++)
            fits = fits && bytes_of(run->bytes)[i] == 0;
        while (fits && run->bytes.part->changed && run->origin != NOWHERE && next_overlap(&each))
            fits = memcmp(bytes_of(each.found.bytes), bytes_of(run->bytes) + (each.found.origin - run->origin),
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
    const blob memory = {NEW(uint8_t, size), size};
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
