/* Any bytes, taken as Huffman, run-length or BLZ data, unpack to their stated size or are refused with a cause. Any
 * bytes also pack, in each of those forms, to something that unpacks to them again. */
#include "texture/containers/packing.h"
#include "fuzz.h"
#include "texture/containers/blz.h"

enum { MOST_UNPACKED = 1 << 16 };

static void round_trip(blob plain, uint8_t type)
{
    const blob packed = pack_like((blob){(uint8_t[]){type, 1, 0, 0}, 4}, plain);
    blob again;
    failure why;

    REQUIRE(packed.data[0] == type && packed.size % 4 == 0);
    REQUIRE(packed.size - unpack_any(packed, PACKED_MAX_SIZE, &again, &why) < 4);
    REQUIRE(blob_equals(again, plain));
    free(packed.data);
    free(again.data);
}

static void round_trip_blz(blob plain, size_t kept)
{
    const blob packed = blz_pack(plain, kept);
    blob again = {NULL, 0};
    failure why;

    if (packed.data) {
        REQUIRE(packed.size < plain.size && packed.size % 4 == 0 && memcmp(packed.data, plain.data, kept) == 0);
        REQUIRE(blz_unpack(packed, &again, &why) && blob_equals(again, plain));
    }
    free(packed.data);
    free(again.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob input = blob_copy(data, size);
    blob plain;
    failure why = {""};
    const size_t used = unpack_any(input, MOST_UNPACKED, &plain, &why);

    REQUIRE(used ? used <= size && plain.data : why.cause[0] && !plain.data);
    free(plain.data);
    why = (failure){""};
    if (blz_unpack(input, &plain, &why))
        REQUIRE(plain.size == size + u32_at(input, size - 4));
    else
        REQUIRE(why.cause[0] && !plain.data);
    free(plain.data);
    if (size > 0) {
        round_trip(input, (const uint8_t[]){0x24, 0x28, 0x30}[data[size - 1] % 3]);
        round_trip_blz(input, data[0] % size);
    }
    free(input.data);
    return 0;
}
