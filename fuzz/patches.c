/* Any bytes, taken as a BPS patch with the right checksums for itself and its source, are applied or refused with a
 * cause. A patch that is made from any change gives that change when it is applied. */
#include <zlib.h>

#include "base/minmax.h"
#include "fuzz.h"
#include "texture/rom/bps.h"

enum { LARGEST_RESULT = 1 << 16 };

static void apply_any(blob patch)
{
    static uint8_t source[] = {'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'};
    blob result;
    failure why = {""};

    if (patch.size >= 12) {
        put_number(patch.data + patch.size - 12, crc32_z(0, source, sizeof source), 4);
        put_number(patch.data + patch.size - 4, crc32_z(0, patch.data, patch.size - 4), 4);
    }
    REQUIRE(bps_apply(patch, (blob){source, sizeof source}, LARGEST_RESULT, &result, &why) || why.cause[0]);
    free(result.data);
}

/* The first half is the old file, and the second goes over it from some offset on. */
static void round_trip(blob input)
{
    const blob old = blob_part(input, 0, input.size / 2), added = blob_from(input, old.size);
    const size_t at = u16_at(input, 0) % (old.size + 1), size = MAX(old.size, at + added.size);
    const blob patch = bps_make(&(changed_file){old, {&(file_change){at, added, old}, 1, 1}});
    const blob expected = {ALLOCATE(uint8_t, size), size};
    blob result;
    failure why;

    memcpy(expected.data, old.data, old.size);
    memcpy(expected.data + at, added.data, added.size);
    REQUIRE(bps_apply(patch, old, SIZE_MAX, &result, &why) && blob_equals(result, expected));
    free(patch.data);
    free(expected.data);
    free(result.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob input = blob_copy(data, size);

    round_trip(input);
    apply_any(input);
    free(input.data);
    return 0;
}
