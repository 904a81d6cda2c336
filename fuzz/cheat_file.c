/* The input is a file with an Action Replay code. It is refused with a printable cause that names a line, or else gives
 * whole lines of digits, which read the same again. */

#include "fuzz.h"
#include "libretro/cheat_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob text = blob_copy(data, size);
    byte_array digits = {0}, parted = {0}, again = {0};
    failure why;

    if (cheat_file_parse(text, &digits, &why)) {
        const size_t count = strspn((const char *)digits.at, "0123456789ABCDEF");

        REQUIRE(count + 1 == digits.count && count > 0 && count % 16 == 0 && count / 16 <= CHEAT_MOST_LINES);
        for (size_t at = 0; at < count; at += 8)
            REQUIRE(byte_array_add(&parted, digits.at + at, 8) && byte_array_add(&parted, " ", 1));
        REQUIRE(cheat_file_parse((blob){parted.at, parted.count}, &again, &why));
        REQUIRE(strcmp((const char *)again.at, (const char *)digits.at) == 0);
    } else {
        REQUIRE(strncmp(why.cause, "line ", 5) == 0);
        require_printable(why.cause);
    }
    free(digits.at);
    free(parted.at);
    free(again.at);
    free(text.data);
    return 0;
}
