/* Any bytes as what a guest does to the geometry engine. The fast paths must equal the plain one. */
#include "fuzz.h"
#include "rig/guest.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static guest program;
    choices from = choices_from_bytes(data, size);

    guest_reset(&program, &from);
    guest_run(&program, &from);
    return 0;
}
