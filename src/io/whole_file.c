/* Reads a file or a pipe to its end, or maps a file, up to a limit. */
#include "whole_file.h"

#include <sys/mman.h>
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

bool map_whole_stream(FILE *file, const char *path, size_t limit, mapped_file *out)
{
    struct stat status;
    const bool can_map = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) && ftell(file) == 0 &&
                         (uint64_t)status.st_size <= limit;
    void *bytes = can_map ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0) : MAP_FAILED;

    out->is_mapped = can_map && bytes != MAP_FAILED;
    if (!out->is_mapped)
        return read_whole_stream(file, path, limit, &out->bytes);
    out->bytes = (blob){bytes, (size_t)status.st_size};
    return true;
}

static bool load(const char *path, size_t limit, bool may_map, mapped_file *out)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");

    *out = (mapped_file){{NULL, 0}, false};
    if (!file)
        return report_errno(path);

    const bool good =
        may_map ? map_whole_stream(file, path, limit, out) : read_whole_stream(file, path, limit, &out->bytes);
    if (file != stdin)
        fclose(file);
    return good;
}

bool read_whole_file(const char *path, size_t limit, blob *out)
{
    mapped_file file;
    const bool good = load(path, limit, false, &file);

    *out = file.bytes;
    return good;
}

bool map_whole_file(const char *path, size_t limit, mapped_file *out) { return load(path, limit, true, out); }

void unmap_whole_file(mapped_file *self)
{
    if (self->is_mapped)
        munmap(self->bytes.data, self->bytes.size);
    else
        free(self->bytes.data);
    *self = (mapped_file){{NULL, 0}, false};
}
