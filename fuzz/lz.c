/* Any bytes unpack to the size that their header states, or are refused. Any bytes also pack, in each form, to
 * something that unpacks to them again. */
#include "fuzz.h"
#include "texture/containers/lz.h"

enum { MOST_UNPACKED = 1 << 18 };

static void round_trip(blob plain, lz_form form)
{
    const blob packed = lz_pack(plain, form);
    blob again;
    failure why;

    REQUIRE(lz_form_of(packed) == form && packed.size % 4 == 0);
    REQUIRE(packed.size - lz_unpack(packed, LZ_MAX_SIZE, &again, &why) < 4);
    REQUIRE(blob_equals(again, plain));
    free(packed.data);
    free(again.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob input = blob_copy(data, size);
    blob plain;
    failure why = {""};
    const size_t used = lz_unpack(input, MOST_UNPACKED, &plain, &why);

    REQUIRE(used ? used <= size : why.cause[0] && !plain.data);
    if (used)
        round_trip(plain, lz_form_of(input));
    if (size > 0)
        round_trip(input, LZ_10 + data[size - 1] % 3);
    free(plain.data);
    free(input.data);
    return 0;
}
