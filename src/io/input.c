#include "input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "progress.h"
#include "report.h"

struct trace_input {
    const char *name;
    FILE *file;
    uint64_t file_size, file_offset; /* the size is 0 if it is unknown */
    trace_reader reader;

    ZSTD_DCtx *zstd; /* null for a plain trace */
    bool inside_zstd_frame;
    char zstd_failure[120];

    ZSTD_inBuffer pending; /* the part of `buffer` that has not been used */
    uint8_t buffer[1 << 16];
};

static bool refill(trace_input *input, const char **failure)
{
    if (input->pending.pos < input->pending.size)
        return true;

    const trace_source file = trace_file_source(input->file);
    input->pending =
        (ZSTD_inBuffer){input->buffer, file.read(file.user, input->buffer, sizeof input->buffer, failure), 0};
    input->file_offset += input->pending.size;
    return input->pending.size > 0;
}

static size_t read_plain(void *user, void *out, size_t size, const char **failure)
{
    trace_input *input = user;
    size_t done = 0;

    while (done < size && refill(input, failure)) {
        const size_t held = input->pending.size - input->pending.pos;
        const size_t count = held < size - done ? held : size - done;
        memcpy((uint8_t *)out + done, input->buffer + input->pending.pos, count);
        input->pending.pos += count;
        done += count;
    }
    return done;
}

static const char *describe_zstd_error(trace_input *input, size_t error)
{
    if (ZSTD_getErrorCode(error) == ZSTD_error_frameParameter_windowTooLarge)
        snprintf(input->zstd_failure, sizeof input->zstd_failure, "its Zstandard window is past the limit of %d MiB",
                 1 << (INPUT_MAX_WINDOW_LOG - 20));
    else
        snprintf(input->zstd_failure, sizeof input->zstd_failure, "cannot decompress: %s", ZSTD_getErrorName(error));
    return input->zstd_failure;
}

static size_t read_compressed(void *user, void *out, size_t size, const char **failure)
{
    trace_input *input = user;
    ZSTD_outBuffer output = {out, size, 0};

    while (output.pos < size && !*failure) {
        const bool has_input = refill(input, failure);
        if (!has_input && (*failure || !input->inside_zstd_frame))
            break;

        const size_t before = output.pos;
        const size_t result = ZSTD_decompressStream(input->zstd, &output, &input->pending);
        input->inside_zstd_frame = result != 0;
        if (ZSTD_isError(result))
            *failure = describe_zstd_error(input, result);
        else if (!has_input && output.pos == before && input->inside_zstd_frame)
            *failure = "truncated: the compressed data ends early";
    }
    return output.pos;
}

static bool starts_with_zstd_frame(const trace_input *input)
{
    const uint32_t magic = input->pending.size >= 4 ? trace_u32(input->buffer) : 0;
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

/* Returns the cause of a failure, or null. */
static const char *start_reading(trace_input *input)
{
    const char *failure = NULL;
    struct stat status;

    if (fstat(fileno(input->file), &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = (uint64_t)status.st_size;
    refill(input, &failure);
    if (starts_with_zstd_frame(input)) {
        input->zstd = ZSTD_createDCtx();
        if (!input->zstd)
            return strerror(ENOMEM);
        ZSTD_DCtx_setParameter(input->zstd, ZSTD_d_windowLogMax, INPUT_MAX_WINDOW_LOG);
    }
    trace_reader_init(&input->reader, (trace_source){input->zstd ? read_compressed : read_plain, input});
    return failure;
}

trace_input *input_open(const char *path)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    trace_input *input = allocate(sizeof *input);

    input->name = is_stdin ? "standard input" : path;
    input->file = is_stdin ? stdin : fopen(path, "rb");
    const char *failure = input->file ? start_reading(input) : strerror(errno);
    if (!failure)
        return input;
    report("%s: %s", input->name, failure);
    input_close(input);
    return NULL;
}

bool input_close(trace_input *input)
{
    const bool failed = trace_reader_failed(&input->reader);

    progress_clear();
    if (failed)
        report("%s: offset %" PRIu64 "%s: %s", input->name, input->reader.offset, input->zstd ? " (uncompressed)" : "",
               input->reader.error);
    if (input->file && input->file != stdin)
        fclose(input->file);
    trace_reader_free(&input->reader);
    ZSTD_freeDCtx(input->zstd);
    free(input);
    return !failed;
}

trace_reader *input_reader(trace_input *input) { return &input->reader; }

const char *input_name(const trace_input *input) { return input->name; }

char *input_short_name(const trace_input *input)
{
    const char *slash = strrchr(input->name, '/'), *name = slash ? slash + 1 : input->name;
    const char *suffix = strstr(name, ".gxtrace");

    return format_text("%.*s", (int)(suffix ? (size_t)(suffix - name) : strlen(name)), name);
}

void input_show_progress(const trace_input *input, uint64_t frame)
{
    if (!progress_due())
        return;

    char *name = input_short_name(input);
    const uint64_t used = input->file_offset - (input->pending.size - input->pending.pos);
    if (input->file_size > 0)
        progress_show("%3" PRIu64 "%%  frame %" PRIu64 " of %s", 100 * used / input->file_size, frame, name);
    else
        progress_show("frame %" PRIu64 " of %s", frame, name);
    free(name);
}
