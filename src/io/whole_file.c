/* Reads a file or a pipe to its end, up to a limit. */
#include "whole_file.h"

#include <sys/stat.h>

#include "base/memory.h"
#include "base/minmax.h"
#include "base/report.h"

/* Asks for one byte more than the file is known to have, so that a regular file takes one allocation and one read. */
static bool read_rest(FILE *file, const char *path, size_t limit, byte_array *bytes)
{
    struct stat status;
    const bool has_size = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    const uint64_t size = has_size ? (uint64_t)status.st_size : 0;

    for (size_t more = (size_t)size + 1; size <= limit && bytes->count <= limit; more = 4096) {
        ARRAY_REQUIRE(*bytes, more);
        const size_t end = MIN(bytes->capacity, limit + 1);
        bytes->count += fread(bytes->at + bytes->count, 1, end - bytes->count, file);
        if (bytes->count < end)
            return !ferror(file) || report_errno(path);
    }
    return report("%s: it is larger than the limit of %zu KiB", path, limit >> 10);
}

bool read_whole_stream(FILE *file, const char *path, size_t limit, blob *out)
{
    byte_array bytes = {0};
    const bool good = read_rest(file, path, limit, &bytes);

    if (!good)
        free(bytes.at);
    *out = good ? (blob){bytes.at, bytes.count} : (blob){NULL, 0};
    return good;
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
