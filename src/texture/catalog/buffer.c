/* Reaches the contents of buffers, and gathers and scatters the bytes of a location; see buffer.h. */
#include "buffer.h"

#include <stdio.h>

#include "base/minmax.h"

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the wrappers */
blob buffer_view(buffer *self)
{
    if (self->contents.data || !self->parent)
        return self->contents;

    const blob stored = blob_part(buffer_view(self->parent), self->at, self->stored_size);
    if (self->unpack)
        self->contents = self->unpack(stored);
    return self->unpack ? self->contents : stored;
}

blob buffer_hold(buffer *self)
{
    const blob view = buffer_view(self);

    if (!self->contents.data)
        self->contents = blob_copy(view.data, view.size);
    return self->contents;
}

static bool is_within(const buffer *inner, const buffer *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

void buffer_leave(buffer *self, const buffer *next)
{
    for (; self && self->parent && !is_within(next, self); self = self->parent) {
        if (!self->changed) {
            free(self->contents.data);
            self->contents.data = NULL;
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the wrappers */
place buffer_place(const buffer *self)
{
    place out = self->parent ? buffer_place(self->parent) : (place){""};
    const size_t length = strlen(out.text), room = sizeof out.text - length;
    const char *comma = length ? ", " : "";

    if (self->wrapping == WRAP_ROM)
        snprintf(out.text + length, room, "%s%s", self->label, self->unpack ? ", unpacked" : "");
    else if (self->wrapping == WRAP_NARC)
        snprintf(out.text + length, room, "%smember %u", comma, self->member);
    else if (self->wrapping == WRAP_EMBEDDED)
        snprintf(out.text + length, room, "%sat 0x%zX", comma, self->at);
    else if (self->wrapping == WRAP_PACKED)
        snprintf(out.text + length, room, "%sunpacked", comma);
    return out;
}

/* ---- Locations ---- */

static bool ends_at(extent range, const buffer *in, size_t at)
{
    return range.buffer == in && range.at + range.size == at;
}

void location_add(location *self, buffer *in, size_t at, size_t size)
{
    const size_t count = self->extents.count;

    if (count > 0 && ends_at(self->extents.at[count - 1], in, at))
        self->extents.at[count - 1].size += size;
    else if (size > 0)
        ARRAY_APPEND(self->extents, (extent){in, at, size});
    self->size += size;
}

bool locations_overlap(const location *a, const location *b)
{
    for (size_t i = 0; i < a->extents.count; i++) {
        for (size_t k = 0; k < b->extents.count; k++) {
            const extent one = a->extents.at[i], other = b->extents.at[k];
            if (one.buffer == other.buffer && MAX(one.at, other.at) < MIN(one.at + one.size, other.at + other.size))
                return true;
        }
    }
    return false;
}

static const uint8_t *layer_of(buffer *in, buffer_layer which)
{
    return !in ? NULL : which == MARKS ? in->marks : buffer_view(in).data;
}

blob location_read(const location *self, buffer_layer which)
{
    blob out = {ALLOCATE(uint8_t, self->size), 0};

    for (size_t k = 0; k < self->extents.count; k++) {
        const extent range = self->extents.at[k];
        const uint8_t *from = layer_of(range.buffer, which);
        if (from)
            memcpy(out.data + out.size, from + range.at, range.size);
        out.size += range.size;
    }
    return out;
}

void location_write(const location *self, buffer_layer which, blob from)
{
    for (size_t k = 0, done = 0; k < self->extents.count && done < from.size; done += self->extents.at[k++].size) {
        const extent range = self->extents.at[k];
        const size_t size = MIN(range.size, from.size - done);
        if (range.buffer && which == MARKS && !range.buffer->marks)
            range.buffer->marks = ALLOCATE(uint8_t, range.buffer->contents.size);

        const uint8_t *old = layer_of(range.buffer, which);
        if (old && memcmp(old + range.at, from.data + done, size) != 0) {
            uint8_t *to = which == MARKS ? range.buffer->marks : buffer_hold(range.buffer).data;
            memcpy(to + range.at, from.data + done, size);
            range.buffer->changed |= which == CONTENTS;
        }
    }
}
