/* Picks the packing by the first byte; see packing.h. */
#include "packing.h"

#include "base/minmax.h"
#include "huffman.h"
#include "lz.h"
#include "run_length.h"

static bool is_huffman(blob stored) { return stored.data[0] == HUFFMAN_4 || stored.data[0] == HUFFMAN_8; }

bool looks_packed(blob stored)
{
    return lz_form_of(stored) != LZ_NONE ||
           (u32_at(stored, 0) >> 8 > 0 && (is_huffman(stored) || stored.data[0] == RUN_LENGTH));
}

size_t unpack_any(blob stored, size_t most, blob *out, failure *why)
{
    if (lz_form_of(stored) != LZ_NONE || !looks_packed(stored))
        return lz_unpack(stored, most, out, why);

    const size_t size = MIN(u32_at(stored, 0) >> 8, most);
    *out = (blob){reallocate(NULL, size), 0};

    const size_t used = (is_huffman(stored) ? huffman_unpack : run_length_unpack)(stored, size, out, why);
    if (used == 0) {
        free(out->data);
        out->data = NULL;
    }
    return used;
}

blob unpack_again(blob stored)
{
    blob plain;

    unpack_any(stored, PACKED_MAX_SIZE, &plain, &(failure){""});
    return plain;
}

blob pack_like(blob old, blob plain)
{
    if (lz_form_of(old) != LZ_NONE)
        return lz_pack(plain, lz_form_of(old));
    return is_huffman(old) ? huffman_pack(plain, old.data[0]) : run_length_pack(plain);
}
