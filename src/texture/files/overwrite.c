/* Compares an old file with what would replace it; see overwrite.h. */
#include "overwrite.h"

#include <sys/stat.h>

#include "io/whole_file.h"

bool can_overwrite(const char *path, blob contents, size_t largest, bool (*is_untouched)(blob old))
{
    struct stat status;
    blob old = {NULL, 0};

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;

    const bool can = (uint64_t)status.st_size <= largest && read_whole_file(path, largest, &old) &&
                     ((is_untouched && is_untouched(old)) ||
                      (old.size == contents.size && memcmp(old.data, contents.data, old.size) == 0));
    free(old.data);
    return can;
}
