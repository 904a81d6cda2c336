/* Feeds a trace reader from a file through two buffers, one as stored and one decompressed, and words its errors.
 * A save state is read whole, and the reader gets the trace that states/convert.h makes of it. */
#include "input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/memory.h"
#include "base/minmax.h"
#include "base/path.h"
#include "base/report.h"
#include "progress.h"
#include "states/convert.h"
#include "states/parsing.h"
#include "trace/check.h"

enum { NEAR_CUT_MIB = 16, BUFFER_BYTES = 1 << 17, SHORT_READ_BYTES = 1 << 14 };
enum { MOST_NOTE_LINES = 8, MOST_NOTE_COLUMNS = 256 };

/* Bytes that have been fetched, of which those from `next` on have not been used. */
typedef struct buffer {
    size_t next, size;
    const char *failure; /* what comes after them, unless it is more bytes or the end */
    uint8_t bytes[BUFFER_BYTES];
} buffer;

struct trace_input {
    const char *name;
    FILE *file;
    bool owns_file, is_repeat;
    uint64_t file_size, file_offset; /* the size is 0 if it is unknown */
    trace_reader reader;
    bool skipped_records; /* so the reader has not counted all frames */

    ZSTD_DCtx *zstd; /* null for a plain trace */
    bool inside_zstd_frame;
    char zstd_failure[120];

    blob state_trace;    /* if the file is a save state */
    trace_memory unread; /* of that */
    bool has_told_note;

    buffer stored, unpacked; /* as the file has them, and for a compressed trace as the reader takes them */
};

/* Gets up to `size` more bytes, and returns how many: none only at the end or on a failure. */
typedef size_t supplier(trace_input *input, void *to, size_t size);

static size_t supply_stored(trace_input *input, void *to, size_t size)
{
    const trace_source file = trace_file_source(input->file);
    const size_t count = input->stored.failure ? 0 : file.read(file.user, to, size, &input->stored.failure);

    input->file_offset += count;
    return count;
}

/* Gives a buffer that is used up at most `size` new bytes. Returns whether it has any to use. */
static bool refill(trace_input *input, buffer *self, supplier *supply, size_t size)
{
    if (self->next == self->size) {
        self->next = 0;
        self->size = supply(input, self->bytes, size);
    }
    return self->next < self->size;
}

static bool fetch_stored(trace_input *input) { return refill(input, &input->stored, supply_stored, BUFFER_BYTES); }

static const char *describe_zstd_error(trace_input *input, size_t error)
{
    if (ZSTD_getErrorCode(error) == ZSTD_error_frameParameter_windowTooLarge)
        snprintf(input->zstd_failure, sizeof input->zstd_failure, "its Zstandard window is past the limit of %d MiB",
                 1 << (INPUT_MAX_WINDOW_LOG - 20));
    else
        snprintf(input->zstd_failure, sizeof input->zstd_failure, "cannot decompress: %s", ZSTD_getErrorName(error));
    return input->zstd_failure;
}

static size_t supply_unpacked(trace_input *input, void *to, size_t size)
{
    buffer *stored = &input->stored, *unpacked = &input->unpacked;
    ZSTD_outBuffer out = {to, size, 0};

    while (out.pos == 0 && !unpacked->failure) {
        const bool has_input = fetch_stored(input);
        if (!has_input && (stored->failure || !input->inside_zstd_frame)) {
            unpacked->failure = stored->failure;
            break;
        }

        ZSTD_inBuffer in = {stored->bytes, stored->size, stored->next};
        const size_t result = ZSTD_decompressStream(input->zstd, &out, &in);
        stored->next = in.pos;
        input->inside_zstd_frame = result != 0;
        if (ZSTD_isError(result))
            unpacked->failure = describe_zstd_error(input, result);
        else if (!has_input && out.pos == 0 && input->inside_zstd_frame)
            unpacked->failure = trace_source_truncated;
    }
    return out.pos;
}

/* Most records are a few bytes long, and go through the buffer. A long payload is put straight into its place. */
static size_t read_some(trace_input *input, buffer *from, uint8_t *out, size_t size)
{
    supplier *supply = input->zstd ? supply_unpacked : supply_stored;

    if (from->next == from->size && size >= SHORT_READ_BYTES)
        return supply(input, out, size);
    refill(input, from, supply, SHORT_READ_BYTES);

    const size_t count = MIN(size, from->size - from->next);
    memcpy(out, from->bytes + from->next, count);
    from->next += count;
    return count;
}

static size_t read_bytes(void *user, void *out, size_t size, const char **cause)
{
    trace_input *input = user;
    buffer *from = input->zstd ? &input->unpacked : &input->stored;
    size_t done = 0;

    for (size_t count = 1; done < size && count > 0; done += count)
        count = read_some(input, from, (uint8_t *)out + done, size - done);
    if (done < size)
        *cause = from->failure;
    return done;
}

bool is_zstd_magic(uint32_t magic)
{
    return magic == ZSTD_MAGICNUMBER || (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

bool input_is_state(blob first_bytes) { return state_has_magic(first_bytes); }

/* ---- Save states ---- */

static bool starts_as_state(trace_input *input)
{
    buffer *first = input->zstd ? &input->unpacked : &input->stored;

    if (input->zstd)
        refill(input, first, supply_unpacked, SHORT_READ_BYTES);
    return input_is_state((blob){first->bytes, first->size});
}

/* Reads the whole file, and makes the trace that stands for it. */
static bool convert_state(trace_input *input, failure *why)
{
    const char *cause = NULL;
    blob file = {reallocate(NULL, STATE_LIMIT + 1), 0}; /* of which only the part that is read takes memory */
    bool converted = false;

    file.size = read_bytes(input, file.data, STATE_LIMIT + 1, &cause);
    if (cause)
        fail_with(why, "%s", cause);
    else
        converted = state_convert(file, &input->state_trace, why);
    free(file.data);
    return converted;
}

/* A trace that was made from a state says what that lacks. Any trace can hold anything, so only one note is shown, and
 * only its first lines. */
static void report_note(void *user, const trace_record *record)
{
    trace_input *input = user;
    char line[MOST_NOTE_COLUMNS];

    if (strcmp(record->tag, "note") != 0 || input->has_told_note)
        return;
    input->has_told_note = true;
    for (size_t at = 0, lines = 0; at < record->byte_count && lines < MOST_NOTE_LINES; lines++) {
        const uint8_t *start = record->bytes + at, *end = memchr(start, '\n', record->byte_count - at);
        const size_t length = end ? (size_t)(end - start) : record->byte_count - at;
        trace_clean_name(line, sizeof line, start, length);
        report("%s: %s", input->name, line);
        at += length + 1;
    }
}

/* From here on the reader gets a plain trace from memory. */
static bool open_state(trace_input *input, failure *why)
{
    if (!convert_state(input, why))
        return false;
    ZSTD_freeDCtx(input->zstd);
    input->zstd = NULL;
    input->unread = (trace_memory){input->state_trace.data, input->state_trace.size};
    input->reader.source = trace_memory_source(&input->unread);
    return true;
}

/* ---- Opening and closing ---- */

static bool start_reading(trace_input *input, failure *why)
{
    struct stat status;

    if (fstat(fileno(input->file), &status) == 0 && S_ISREG(status.st_mode))
        input->file_size = (uint64_t)status.st_size;
    fetch_stored(input);
    if (input->stored.size >= 4 && is_zstd_magic(trace_u32(input->stored.bytes))) {
        input->zstd = ZSTD_createDCtx();
        if (!input->zstd)
            return fail_with(why, "%s", strerror(ENOMEM));
        ZSTD_DCtx_setParameter(input->zstd, ZSTD_d_windowLogMax, INPUT_MAX_WINDOW_LOG);
    }
    trace_reader_init(&input->reader, (trace_source){read_bytes, input});
    input->reader.looks_ahead = true;
    input->reader.onlooker = (trace_onlooker){input->is_repeat ? NULL : report_note, input};
    if (input->stored.failure)
        return fail_with(why, "%s", input->stored.failure);
    return !starts_as_state(input) || open_state(input, why);
}

trace_input *input_borrow(FILE *file, const char *path, bool is_repeat)
{
    trace_input *input = allocate(sizeof *input);
    failure why;

    input->name = strcmp(path, "-") == 0 ? "standard input" : path;
    input->file = file;
    input->is_repeat = is_repeat;
    if (start_reading(input, &why))
        return input;
    report("%s: %s", input->name, why.cause);
    input_close(input);
    return NULL;
}

trace_input *input_open(const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    trace_input *input = file || report_errno(path) ? input_borrow(file, path, false) : NULL;

    if (input)
        input->owns_file = file != stdin;
    else if (file && file != stdin)
        fclose(file);
    return input;
}

static void show_progress(const trace_input *input, const char *doing)
{
    char *name = input_short_name(input);
    const uint64_t used = input->file_offset - (input->stored.size - input->stored.next);

    if (input->file_size > 0)
        progress_show("%3" PRIu64 "%%  %s of %s", 100 * used / input->file_size, doing, name);
    else
        progress_show("%s of %s", doing, name);
    free(name);
}

/* Reads on a little, to tell the user if the trace is cut short soon after. The caller needs none of these records, so
 * a malformed one is no error. */
static void look_for_near_cut(trace_input *input)
{
    trace_reader *reader = &input->reader;
    const uint64_t end = reader->offset + ((uint64_t)NEAR_CUT_MIB << 20);
    trace_record record;

    while (reader->offset < end && trace_read(reader, &record))
        continue;
    if (trace_reader_failed(reader))
        reader->error[0] = '\0';
}

/* A Zstandard frame has its checksum at its end. */
static void unpack_rest(trace_input *input)
{
    trace_reader *reader = &input->reader;
    buffer *unpacked = &input->unpacked;
    trace_record record;

    for (; refill(input, unpacked, supply_unpacked, BUFFER_BYTES); unpacked->next = unpacked->size) {
        reader->offset += unpacked->size - unpacked->next;
        input->skipped_records = true;
        if (progress_due())
            show_progress(input, "verifying the rest");
    }
    reader->inside_frame = false;
    trace_tape_clear(&reader->held);
    trace_read(reader, &record); /* which meets the end, or the failure */
}

bool input_finish(trace_input *input)
{
    if (trace_reader_is_sound(&input->reader) && (input->file_size > 0 || input->zstd))
        look_for_near_cut(input);
    if (trace_reader_is_sound(&input->reader) && input->zstd)
        unpack_rest(input);
    progress_clear();
    return !trace_reader_failed(&input->reader);
}

static void report_ending(const trace_input *input)
{
    const trace_reader *reader = &input->reader;
    char whole[64] = "";

    if (reader->cut_short && !input->skipped_records)
        snprintf(whole, sizeof whole, "; the last whole frame is %" PRIu64, reader->frames - 1);
    report("%s: offset %" PRIu64 "%s: %s%s", input->name, reader->offset, input->zstd ? " (uncompressed)" : "",
           reader->error, whole);
    if (reader->offset == 0 && path_has_suffix(input->name, ".nds"))
        report("a trace or a save state goes here; 'ds3d record' makes a trace from a ROM");
}

bool input_close(trace_input *input)
{
    const bool failed = trace_reader_failed(&input->reader);

    progress_clear();
    if (failed || (!trace_reader_is_sound(&input->reader) && !input->is_repeat))
        report_ending(input);
    if (input->owns_file)
        fclose(input->file);
    trace_reader_free(&input->reader);
    ZSTD_freeDCtx(input->zstd);
    free(input->state_trace.data);
    free(input);
    return !failed;
}

trace_reader *input_reader(trace_input *input) { return &input->reader; }

const char *input_name(const trace_input *input) { return input->name; }

char *input_short_name(const trace_input *input)
{
    const char *name = path_file_name(input->name);
    const char *suffix = strstr(name, ".gxtrace");

    return format_text("%.*s", (int)(suffix ? (size_t)(suffix - name) : strlen(name)), name);
}

void input_show_progress(const trace_input *input, uint64_t frame)
{
    char doing[32];

    if (!progress_due())
        return;
    snprintf(doing, sizeof doing, "frame %" PRIu64, frame);
    show_progress(input, doing);
}
