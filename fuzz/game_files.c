/* The input is given as a ROM and as a save state. Each is refused with a cause, or else: a ROM's programs lie inside
 * it, and a state is within the limit. */
#include "libretro/game_files.h"
#include "base/minmax.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    blob file = blob_copy(data, size);
    failure rom_why = {""}, state_why = {""};

    if (rom_check((blob){file.data, MIN(size, ROM_HEADER_BYTES)}, size, &rom_why))
        REQUIRE(blob_holds(file, u32_at(file, 0x20), u32_at(file, 0x2C)) &&
                blob_holds(file, u32_at(file, 0x30), u32_at(file, 0x3C)));
    else
        REQUIRE(rom_why.cause[0]);
    REQUIRE(state_unwrap(&file, &state_why) ? file.size <= (size_t)STATE_LIMIT_MIB << 20 : state_why.cause[0] != 0);
    free(file.data);
    return 0;
}
