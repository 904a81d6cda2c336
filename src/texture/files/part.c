#include "part.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "narc.h"
#include "trace/format.h"

enum { ZSTD_LEVEL = 12 };

bool is_zstd(blob packed)
{
    const uint32_t magic = u32_at(packed, 0);
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool zstd_unpack(blob packed, size_t limit, blob *out, failure *why)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer input = {packed.data, packed.size, 0};
    ZSTD_outBuffer output = {NULL, 0, 0};
    size_t result = 1;

    while (context && !ZSTD_isError(result) && output.pos <= limit &&
           (input.pos < input.size || (result != 0 && output.pos == output.size))) {
        if (output.pos == output.size) {
            output.size = MIN(2 * output.size + 4096, limit + 1);
            output.dst = resize(output.dst, output.size);
        }
        result = ZSTD_decompressStream(context, &output, &input);
    }
    ZSTD_freeDCtx(context);
    if (result == 0 && output.pos <= limit) {
        *out = (blob){output.dst, output.pos};
        return true;
    }
    free(output.dst);
    if (output.pos > limit)
        return fail_with(why, "it unpacks to more than the limit of %zu MiB", (limit + (1 << 19)) >> 20);
    if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return fail_with(why, "its Zstandard window is past the limit of 128 MiB"); /* libzstd's own default */
    return fail_with(why, "cannot decompress: %s", ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it ends early");
}

static bool zstd_pack(blob plain, blob *out, failure *why)
{
    const size_t room = ZSTD_compressBound(plain.size);

    out->data = resize(NULL, room);
    out->size = ZSTD_compress(out->data, room, plain.data, plain.size, ZSTD_LEVEL);
    return !ZSTD_isError(out->size) || fail_with(why, "cannot compress: %s", ZSTD_getErrorName(out->size));
}

/* Adds a record that uploads the bytes between the outermost ones that are not zero, widened to whole words. */
static void add_upload(blob *out, const char *tag, const uint8_t *memory, size_t end)
{
    size_t start = 0;

    while (start < end && memory[start] == 0)
        start++;
    if (start == end)
        return;
    while (memory[end - 1] == 0)
        end--;
    start -= start % 4;

    const size_t size = (end - start + 3) / 4 * 4;
    memcpy(out->data + out->size, tag, 4);
    put_number(out->data + out->size + 4, 4 + size, 4);
    put_number(out->data + out->size + 8, start, 4);
    memcpy(out->data + out->size + 12, memory + start, size);
    out->size += 12 + size;
}

/* The uploads go first, but for a CLCK record, which must. */
static blob add_reset_memory(blob trace, blob memory)
{
    const size_t head = blob_holds(trace, 8, 8) && memcmp(trace.data + 8, "CLCK", 4) == 0 ? 16 : 8;
    blob out = {NEW(uint8_t, trace.size + memory.size + 24), head};

    memcpy(out.data, trace.data, head);
    add_upload(&out, "TEXM", memory.data, TRACE_TEXTURE_BYTES);
    add_upload(&out, "PALM", memory.data + TRACE_TEXTURE_BYTES, TRACE_PALETTE_BYTES);
    memcpy(out.data + out.size, trace.data + head, trace.size - head);
    out.size += trace.size - head;
    return out;
}

static bool wrap(const part *self, blob old, blob *out, failure *why)
{
    narc archive;

    switch (self->wrapping) {
    case WRAP_ZSTD: return zstd_pack(self->contents, out, why);
    case WRAP_NARC:
        return narc_open(&archive, old, why) && narc_replace(&archive, self->member, self->contents, out, why);
    case WRAP_RESET_MEMORY: *out = add_reset_memory(old, self->contents); return true;
    default:
        if (self->contents.size > LZ_MAX_SIZE)
            return fail_with(why, "it has grown past the 16 MiB that LZ data can hold");
        *out = lz_pack(self->contents, lz_form_of(old));
        return true;
    }
}

bool part_repack(part *self, failure *why)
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

/* ---- Sites ---- */

void site_add(site *self, part *in, size_t at, size_t size)
{
    extent *last = self->count ? &self->extents[self->count - 1] : NULL;

    if (last && last->part == in && last->at + last->size == at)
        last->size += size;
    else if (size > 0)
        APPEND(self->extents, self->count, (extent){in, at, size});
    self->size += size;
}

void site_shorten(site *self, size_t most)
{
    while (self->size > most) {
        extent *last = &self->extents[self->count - 1];
        const size_t cut = MIN(last->size, self->size - most);
        last->size -= cut;
        self->size -= cut;
        self->count -= last->size == 0;
    }
}

bool sites_overlap(const site *a, const site *b)
{
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            const extent one = a->extents[i], other = b->extents[k];
            if (one.part == other.part && MAX(one.at, other.at) < MIN(one.at + one.size, other.at + other.size))
                return true;
        }
    }
    return false;
}

static uint8_t *layer_of(const part *in, layer which)
{
    return !in ? NULL : which == MARKS ? in->marks : in->contents.data;
}

blob site_read(const site *self, layer which)
{
    blob out = {NEW(uint8_t, self->size), 0};

    for (size_t k = 0; k < self->count; k++) {
        const extent run = self->extents[k];
        const uint8_t *from = layer_of(run.part, which);
        if (from)
            memcpy(out.data + out.size, from + run.at, run.size);
        out.size += run.size;
    }
    return out;
}

void site_write(const site *self, layer which, blob from)
{
    for (size_t k = 0, done = 0; k < self->count && done < from.size; done += self->extents[k++].size) {
        const extent run = self->extents[k];
        const size_t size = MIN(run.size, from.size - done);
        if (run.part && which == MARKS && !run.part->marks)
            run.part->marks = NEW(uint8_t, run.part->contents.size);

        uint8_t *to = layer_of(run.part, which);
        if (to && memcmp(to + run.at, from.data + done, size) != 0) {
            memcpy(to + run.at, from.data + done, size);
            run.part->changed |= which == CONTENTS;
        }
    }
}
