/* Each item is a flag byte and then one byte to repeat, or a row of literal bytes; see run_length.h. */
#include "run_length.h"

#include "base/minmax.h"

enum { IS_RUN = 0x80, SHORTEST_RUN = 3, LONGEST_RUN = 130, LONGEST_ROW = 128 };

size_t run_length_unpack(blob packed, size_t size, blob *out, failure *why)
{
    size_t at = 4;

    while (out->size < size && at < packed.size) {
        const unsigned flag = packed.data[at++];
        const size_t length = MIN((flag & 0x7F) + (flag & IS_RUN ? SHORTEST_RUN : 1), size - out->size);
        const size_t stored = flag & IS_RUN ? 1 : length;
        if (!blob_holds(packed, at, stored))
            break;
        if (flag & IS_RUN)
            memset(out->data + out->size, packed.data[at], length);
        else
            memcpy(out->data + out->size, packed.data + at, length);
        out->size += length;
        at += stored;
    }
    if (out->size < size)
        return fail_with(why, "truncated: the run-length data ends after %zu of %zu bytes", out->size, size);
    return at;
}

static size_t run_at(blob plain, size_t at)
{
    size_t length = 1;

    while (length < MIN(LONGEST_RUN, plain.size - at) && plain.data[at + length] == plain.data[at])
        length++;
    return length;
}

blob run_length_pack(blob plain)
{
    blob out = {ALLOCATE(uint8_t, plain.size + plain.size / LONGEST_ROW + 12), 4};

    put_number(out.data, plain.size << 8 | RUN_LENGTH, 4);
    for (size_t at = 0, length; at < plain.size; at += length) {
        length = run_at(plain, at);
        if (length >= SHORTEST_RUN) {
            out.data[out.size++] = (uint8_t)(IS_RUN | (length - SHORTEST_RUN));
            out.data[out.size++] = plain.data[at];
            continue;
        }
        while (length < MIN(LONGEST_ROW, plain.size - at) && run_at(plain, at + length) < SHORTEST_RUN)
            length++;
        out.data[out.size++] = (uint8_t)(length - 1);
        memcpy(out.data + out.size, plain.data + at, length);
        out.size += length;
    }
    out.size = (out.size + 3) / 4 * 4;
    return out;
}
