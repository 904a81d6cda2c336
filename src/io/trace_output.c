/* Gives a writer a stdio stream. For a .zst file, that is a custom stream whose writes go through the compressor. */
#define _GNU_SOURCE      /* NOLINT: for fopencookie */
#define _DARWIN_C_SOURCE /* NOLINT: for fwopen, which is its like on macOS */
#include "trace_output.h"

#include <string.h>
#include <strings.h>

#include "base/path.h"
#include "base/report.h"

/* The compressor's work goes straight to the file. */
static bool compress(trace_output *self, const void *bytes, size_t size, ZSTD_EndDirective directive)
{
    char packed[1 << 16];
    ZSTD_inBuffer in = {bytes, size, 0};

    for (size_t unflushed = 1; in.pos < in.size || (directive == ZSTD_e_end && unflushed > 0);) {
        ZSTD_outBuffer out = {packed, sizeof packed, 0};
        unflushed = ZSTD_compressStream2(self->zstd, &out, &in, directive);
        if (ZSTD_isError(unflushed))
            return report("%s: %s", self->file.path, ZSTD_getErrorName(unflushed));
        if (!output_write(&self->file, packed, out.pos))
            return false;
    }
    return true;
}

/* A write to `stream`, which fails by taking nothing. A failure has been reported. */
static ssize_t take_plain(void *user, const char *bytes, size_t size)
{
    trace_output *self = user;

    self->failed = self->failed || !compress(self, bytes, size, ZSTD_e_continue);
    return self->failed ? 0 : (ssize_t)size;
}

#if defined(__APPLE__)
static int take_some(void *self, const char *bytes, int size)
{
    return take_plain(self, bytes, (size_t)size) ? size : -1;
}
static FILE *open_stream(trace_output *self) { return fwopen(self, take_some); }
#else
static FILE *open_stream(trace_output *self)
{
    return fopencookie(self, "w", (cookie_io_functions_t){.write = take_plain});
}
#endif

bool trace_output_open(trace_output *self, const char *path)
{
    *self = (trace_output){0};
    if (!output_open(&self->file, path))
        return false;
    self->stream = self->file.stream;
    if (!path_has_suffix(path, ".zst"))
        return true;

    self->zstd = ZSTD_createCCtx();
    self->stream = self->zstd ? open_stream(self) : NULL;
    if (!self->stream) {
        ZSTD_freeCCtx(self->zstd);
        return output_close(&self->file, report("out of memory"));
    }
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    return true;
}

bool trace_output_write(trace_output *self, const void *bytes, size_t size)
{
    return self->zstd ? fwrite(bytes, 1, size, self->stream) == size : output_write(&self->file, bytes, size);
}

bool trace_output_close(trace_output *self, bool keep)
{
    if (self->zstd) {
        self->failed |= !keep;
        fclose(self->stream);
        keep = !self->failed && compress(self, NULL, 0, ZSTD_e_end);
        ZSTD_freeCCtx(self->zstd);
    }
    return output_close(&self->file, keep);
}
