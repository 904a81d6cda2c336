/* Reads the trace once, to check it and compress it, and writes it as Base64 between the page's two halves. */
#include "write_page.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/memory.h"
#include "base/minmax.h"
#include "base/report.h"
#include "io/input.h"
#include "io/output.h"
#include "page.h"

/* The page holds the whole trace in 32-bit memory; page/files.js has the same limit. */
enum { MAX_TRACE_MIB = 1024, COMPRESSION_LEVEL = 7 };

/* Compresses all that a reader takes from its source, so that the page has the same bytes at the same offsets. */
typedef struct packer {
    trace_source source;
    ZSTD_CCtx *zstd;
    byte_array packed;
    uint64_t plain_size;

    /* The record that is passing. The file's own header counts as one with no payload. */
    uint8_t header[TRACE_HEADER_BYTES];
    size_t header_size;
    uint64_t payload_left;
    bool is_blanked;
} packer;

static bool pack(packer *self, const void *bytes, size_t size, ZSTD_EndDirective directive)
{
    ZSTD_inBuffer input = {bytes, size, 0};
    size_t left;

    do {
        ARRAY_REQUIRE(self->packed, ZSTD_CStreamOutSize());
        ZSTD_outBuffer output = {self->packed.at, self->packed.capacity, self->packed.count};
        left = ZSTD_compressStream2(self->zstd, &output, &input, directive);
        self->packed.count = output.pos;
    } while (!ZSTD_isError(left) && (directive == ZSTD_e_end ? left > 0 : input.pos < size));
    return !ZSTD_isError(left);
}

static bool pack_header(packer *self)
{
    const bool is_record = memcmp(self->header, "GXTR", 4) != 0;

    self->payload_left = is_record ? ((uint64_t)trace_u32(self->header + 4) + 3) / 4 * 4 : 0;
    self->is_blanked = memcmp(self->header, "mram", 4) == 0;
    self->header_size = 0;
    if (self->is_blanked)
        memcpy(self->header, VIEWER_BLANKED_TAG, 4);
    return pack(self, self->header, sizeof self->header, ZSTD_e_continue);
}

/* Pages are passed on, and main RAM has the game's code and the player's name. Its records become others of zeros. */
static bool pack_without_ram(packer *self, const uint8_t *bytes, size_t count)
{
    static const uint8_t zeros[4096];
    bool good = true;

    for (size_t size; good && count > 0; bytes += size, count -= size) {
        if (self->payload_left > 0) {
            size = (size_t)MIN(self->payload_left, self->is_blanked ? MIN(count, sizeof zeros) : count);
            self->payload_left -= size;
            good = pack(self, self->is_blanked ? zeros : bytes, size, ZSTD_e_continue);
        } else {
            size = MIN(count, sizeof self->header - self->header_size);
            memcpy(self->header + self->header_size, bytes, size);
            self->header_size += size;
            good = self->header_size < sizeof self->header || pack_header(self);
        }
    }
    return good;
}

static size_t read_and_pack(void *user, void *out, size_t size, const char **failure)
{
    packer *self = user;
    const size_t count = self->source.read(self->source.user, out, size, failure);

    self->plain_size += count;
    if (self->plain_size > (uint64_t)MAX_TRACE_MIB << 20)
        *failure = "the trace is past the page's limit of 1 GiB; 'ds3d cut' makes a shorter one";
    else if (!pack_without_ram(self, out, count))
        *failure = "out of memory";
    return count;
}

static bool pack_trace(packer *self, trace_input *input)
{
    trace_reader *reader = input_reader(input);
    trace_record record;
    uint64_t frames = 0;

    self->source = reader->source;
    reader->source = (trace_source){read_and_pack, self};
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_checksumFlag, 1);
    while (trace_read(reader, &record))
        if (trace_ends_frame(&record))
            input_show_progress(input, frames++);
    if (trace_reader_failed(reader))
        return false;
    if (frames == 0)
        return report("%s: the trace has no frames", input_name(input));
    return pack(self, self->header, self->header_size, ZSTD_e_end) || report("out of memory");
}

/* Writes bytes into a script element as Base64, in which nothing can be taken for markup. */
static void write_element(FILE *out, const char *id, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    fprintf(out, "<script id=\"%s\" type=\"text/plain\">", id);
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
    fputs("</script>\n", out);
}

static bool write_page(const char *output_path, const char *name, const byte_array *packed)
{
    output_file file;

    if (!output_open(&file, output_path))
        return false;
    fputs((const char *)viewer_page_head, file.stream);
    if (packed) {
        write_element(file.stream, "trace-name", (const uint8_t *)name, strlen(name));
        write_element(file.stream, "trace", packed->at, packed->count);
    }
    fputs((const char *)viewer_page_tail, file.stream);
    return output_close(&file, true);
}

bool viewer_write_page(const char *trace_path, const char *output_path)
{
    if (!trace_path)
        return write_page(output_path, NULL, NULL);

    trace_input *input = input_open(trace_path);
    if (!input)
        return false;

    packer packing = {.zstd = ZSTD_createCCtx()};
    char *name = input_short_name(input);
    const bool packed = packing.zstd ? pack_trace(&packing, input) : report("out of memory");
    const bool written = input_close(input) && packed && write_page(output_path, name, &packing.packed);
    free(name);
    free(packing.packed.at);
    ZSTD_freeCCtx(packing.zstd);
    return written;
}
