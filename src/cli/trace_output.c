#include "trace_output.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <zstd.h>

#include "io/report.h"

bool path_has_suffix(const char *path, const char *suffix)
{
    return strlen(path) >= strlen(suffix) && strcasecmp(path + strlen(path) - strlen(suffix), suffix) == 0;
}

bool trace_output_open(trace_output *self, const char *path)
{
    *self = (trace_output){0};
    if (!output_open(&self->file, path))
        return false;
    self->stream = path_has_suffix(path, ".zst") ? open_memstream(&self->plain, &self->plain_size) : self->file.stream;
    return self->stream || output_close(&self->file, report_errno(path));
}

static bool write_compressed(trace_output *self)
{
    const size_t room = ZSTD_compressBound(self->plain_size);
    void *bytes = allocate(room);
    const size_t size = ZSTD_compress(bytes, room, self->plain, self->plain_size, ZSTD_CLEVEL_DEFAULT);
    const bool written = ZSTD_isError(size) ? report("%s: %s", self->file.path, ZSTD_getErrorName(size))
                                            : output_write(&self->file, bytes, size);

    free(bytes);
    return written;
}

bool trace_output_close(trace_output *self, bool keep)
{
    if (self->stream != self->file.stream) {
        const bool whole = !ferror(self->stream);
        const bool closed = fclose(self->stream) == 0;
        keep = keep && ((whole && closed) || report("out of memory")) && write_compressed(self);
        free(self->plain);
    }
    return output_close(&self->file, keep);
}
