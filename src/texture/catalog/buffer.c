/* Gathers and scatters the bytes of a location; see buffer.h. */
#include "buffer.h"

#include "base/minmax.h"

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

static uint8_t *layer_of(const buffer *in, buffer_layer which)
{
    return !in ? NULL : which == MARKS ? in->marks : in->contents.data;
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

        uint8_t *to = layer_of(range.buffer, which);
        if (to && memcmp(to + range.at, from.data + done, size) != 0) {
            memcpy(to + range.at, from.data + done, size);
            range.buffer->changed |= which == CONTENTS;
        }
    }
}
