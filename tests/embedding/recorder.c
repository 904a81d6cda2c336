/* recorder FIRST_SEED COUNT: writes the wayward host's recordings to standard output, one after another.
 * They hold saved states and the CRC of each frame, so every platform must write the same bytes. It needs only libc. */
#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

#include "wayward_host.h"

static int write_bytes(void *file, const void *bytes, size_t count) { return fwrite(bytes, 1, count, file) == count; }

int main(int argc, char **argv)
{
    const ds3d_record_output output = {.size = sizeof output, .write = write_bytes, .user = stdout};

    if (argc != 3) {
        fputs("usage: recorder FIRST_SEED COUNT\n", stderr);
        return 2;
    }
#if defined(_WIN32)
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    const unsigned long first = strtoul(argv[1], NULL, 10), count = strtoul(argv[2], NULL, 10);
    for (unsigned long seed = first; seed - first < count; seed++)
        record_wayward_host(seed, &output);
    return fflush(stdout) != 0 || ferror(stdout);
}
