#include "part.h"

#include "narc.h"

static bool wrap(const part *self, blob old, blob *out, failure *why)
{
    narc archive;

    if (self->wrapping == WRAP_NARC)
        return narc_open(&archive, old, why) && narc_replace(&archive, self->member, self->contents, out, why);
    if (self->contents.size > LZ_MAX_SIZE)
        return fail_with(why, "it has grown past the 16 MiB that LZ data can hold");
    *out = lz_pack(self->contents, lz_form_of(old));
    return true;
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
