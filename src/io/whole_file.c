#include "whole_file.h"

#include <sys/stat.h>

#include "base/report.h"

static bool read_rest(FILE *file, const char *path, size_t limit, blob *out)
{
    struct stat status;
    const bool has_size = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    const uint64_t size = has_size ? (uint64_t)status.st_size : 0;

    for (size_t room = (size_t)size + 1; size <= limit && out->size <= limit; room = MIN(2 * room + 4096, limit + 1)) {
        out->data = resize(out->data, room);
        out->size += fread(out->data + out->size, 1, room - out->size, file);
        if (out->size < room)
            return !ferror(file) || report_errno(path);
    }
    return report("%s: it is larger than the limit of %zu KiB", path, limit >> 10);
}

bool read_whole_stream(FILE *file, const char *path, size_t limit, blob *out)
{
    *out = (blob){NULL, 0};
    if (read_rest(file, path, limit, out))
        return true;
    free(out->data);
    *out = (blob){NULL, 0};
    return false;
}

bool read_whole_file(const char *path, size_t limit, blob *out)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");

    *out = (blob){NULL, 0};
    if (!file)
        return report_errno(path);

    const bool good = read_whole_stream(file, path, limit, out);
    if (file != stdin)
        fclose(file);
    return good;
}
