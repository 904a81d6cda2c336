/* Reads a record's header and payload, and checks them against its layout and against the records before it. */
#include "reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Records an error, unless there is one already. Returns false. */
#if defined(__GNUC__)
__attribute__((format(printf, 3, 4)))
#endif
static bool
refuse(trace_reader *reader, uint64_t offset, const char *format, ...)
{
    if (trace_reader_is_sound(reader)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(reader->error, sizeof reader->error, format, arguments);
        va_end(arguments);
        reader->offset = offset;
    }
    return false;
}

/* For the part at `offset`, which the end of the bytes has cut. `where` says what that is. Returns false. */
static bool end_early(trace_reader *reader, uint64_t offset, const char *where)
{
    if (trace_reader_is_sound(reader))
        reader->cut_short = reader->frames > 0;
    return refuse(reader, offset, "truncated: %s", where);
}

static size_t take(trace_reader *reader, void *out, size_t size)
{
    const char *failure = NULL;
    const size_t count = reader->source.read(reader->source.user, out, size, &failure);

    reader->offset += count;
    if (failure == trace_source_truncated)
        end_early(reader, reader->offset, failure);
    else if (failure)
        refuse(reader, reader->offset, "%s", failure);
    return count;
}

static bool read_file_header(trace_reader *reader)
{
    uint8_t header[TRACE_HEADER_BYTES];
    const size_t count = take(reader, header, sizeof header);

    if (count == 0)
        return refuse(reader, 0, "not a trace: the file is empty");
    if (memcmp(header, "GXTR", count < 4 ? count : 4) != 0)
        return refuse(reader, 0, "not a trace: it does not start with GXTR");
    if (count < sizeof header)
        return end_early(reader, 0, "the file ends inside its header");

    const uint32_t version = trace_u32(header + 4);
    if (version > TRACE_VERSION)
        return refuse(reader, 4, "version %" PRIu32 " is newer than this program, which reads version %d", version,
                      TRACE_VERSION);
    return version > 0 || refuse(reader, 4, "there is no version 0");
}

/* The tag is kept for messages, so only its printable characters are. */
static bool identify(trace_reader *reader, trace_record *record, const uint8_t *tag)
{
    for (int i = 0; i < 4; i++)
        record->tag[i] = (char)(tag[i] >= ' ' && tag[i] <= '~' ? tag[i] : '?');
    for (record->kind = TRACE_WRIT; record->kind < TRACE_OPTIONAL; record->kind++)
        if (memcmp(tag, trace_layouts[record->kind].tag, 4) == 0)
            return true;
    return (tag[0] >= 'a' && tag[0] <= 'z') ||
           refuse(reader, record->offset, "unknown record '%s': the trace is damaged, or newer than this program",
                  record->tag);
}

static bool check_size(trace_reader *reader, const trace_record *record, uint32_t size)
{
    const trace_layout *layout = &trace_layouts[record->kind];

    if (layout->item == 0 ? size != layout->fixed : size < layout->fixed)
        return refuse(reader, record->offset, "%s record has %" PRIu32 " bytes, but needs %s%" PRIu32, record->tag,
                      size, layout->item ? "at least " : "", layout->fixed);
    if (layout->item != 0 && (size - layout->fixed) % layout->item != 0)
        return refuse(reader, record->offset, "%s record has %" PRIu32 " bytes, which is not a multiple of %" PRIu32,
                      record->tag, size, layout->item);
    if (size > (uint32_t)TRACE_MAX_RECORD_MIB << 20)
        return refuse(reader, record->offset, "%s record has %" PRIu32 " bytes, past the limit of %d MiB", record->tag,
                      size, TRACE_MAX_RECORD_MIB);
    return true;
}

static bool check_place(trace_reader *reader, const trace_record *record)
{
    if (record->kind == TRACE_CLCK && record->offset != TRACE_HEADER_BYTES)
        return refuse(reader, record->offset, "CLCK is not the first record");
    if (record->kind == TRACE_TICK && !reader->timed)
        return refuse(reader, record->offset, "TICK record in an untimed trace");
    if (trace_layouts[record->kind].judges_frame && reader->frames == 0)
        return refuse(reader, record->offset, "%s record before the first frame", record->tag);
    if (trace_layouts[record->kind].judges_frame && reader->inside_frame)
        return refuse(reader, record->offset, "%s record inside a frame that is partly drawn", record->tag);
    return true;
}

static bool advance(trace_reader *reader, const trace_record *record)
{
    reader->timed |= record->kind == TRACE_CLCK;
    reader->frames += trace_ends_frame(record);
    reader->inside_frame = (reader->inside_frame || record->kind == TRACE_DRAW) && !trace_ends_frame(record);
    return true;
}

static bool reserve(trace_reader *reader, size_t size)
{
    if (!reader->payload || size > reader->capacity) {
        free(reader->payload);
        reader->capacity = size | 0xFFFF;
        reader->payload = malloc(reader->capacity);
    }
    return reader->payload != NULL;
}

static bool read_payload(trace_reader *reader, trace_record *record, uint32_t size)
{
    const size_t padded = ((size_t)size + 3) / 4 * 4;
    const int words = trace_layouts[record->kind].words;

    if (!reserve(reader, padded))
        return refuse(reader, record->offset, "out of memory for a record of %" PRIu32 " bytes", size);
    if (take(reader, reader->payload, padded) < padded) {
        char where[64];
        snprintf(where, sizeof where, "the file ends inside a %s record of %" PRIu32 " bytes", record->tag, size);
        return end_early(reader, record->offset, where);
    }

    const size_t word_count = words == TRACE_ALL_WORDS ? size / 4 : (size_t)words;
    uint32_t *payload = reader->payload;
    for (size_t i = 0; i < word_count; i++)
        payload[i] = trace_u32((const uint8_t *)&payload[i]);
    record->words = payload;
    record->word_count = word_count;
    record->bytes = (const uint8_t *)(payload + word_count);
    record->byte_count = size - 4 * word_count;
    return true;
}

/* Not zero unless the width is 1, 2 or 4 and the address a multiple of it. With no branch, a loop of it is vectorised.
 */
static uint32_t access_fault(uint32_t access)
{
    const uint32_t width = trace_access_width(access);
    return (width - 1) & (~3U | width | access);
}

static bool refuse_access(trace_reader *reader, const trace_record *record, size_t index)
{
    const uint32_t address = trace_access_address(record->words[index]);
    const unsigned width = trace_access_width(record->words[index]);
    const uint64_t offset = trace_word_offset(record, index);

    if (access_fault(trace_access(0, width)))
        return refuse(reader, offset, "%s access has width %u, not 1, 2 or 4", record->tag, width);
    return refuse(reader, offset, "%s address 0x%08" PRIX32 " is not a multiple of its width, %u", record->tag, address,
                  width);
}

static inline bool check_accesses(trace_reader *reader, const trace_record *record, size_t stride)
{
    uint32_t faults = 0;

    for (size_t i = 0; i < record->word_count; i += stride)
        faults |= access_fault(record->words[i]);
    for (size_t i = 0; faults && i < record->word_count; i += stride)
        if (access_fault(record->words[i]))
            return refuse_access(reader, record, i);
    return true;
}

static bool check_upload(trace_reader *reader, const trace_record *record, uint32_t limit)
{
    return (uint64_t)record->words[0] + record->byte_count <= limit ||
           refuse(reader, record->offset, "%s record runs past the end of its %" PRIu32 " KiB of memory", record->tag,
                  limit / 1024);
}

static bool check_rows(trace_reader *reader, const trace_record *record)
{
    for (size_t i = 0; i < record->byte_count; i += 4)
        if (record->bytes[i] >= DS3D_HEIGHT)
            return refuse(reader, record->offset + TRACE_HEADER_BYTES + i, "SPAN names row %d, but the last is %d",
                          record->bytes[i], DS3D_HEIGHT - 1);
    return true;
}

static bool check_draw(trace_reader *reader, const trace_record *record)
{
    return record->words[0] <= DS3D_HEIGHT ||
           refuse(reader, record->offset, "DRAW asks for %" PRIu32 " rows, but a frame has %d", record->words[0],
                  DS3D_HEIGHT);
}

/* Only an engine can tell, so this tries the state on a spare one. */
static bool check_state(trace_reader *reader, const trace_record *record)
{
    const ds3d_config config = {.size = sizeof config, .flags = reader->timed ? DS3D_TIMED : 0};
    const size_t size = ds3d_geometry_size(&config);
    void *memory = malloc(size);

    if (!memory)
        return refuse(reader, record->offset, "out of memory for a STAT record");
    const unsigned result = ds3d_load(ds3d_geometry_init(memory, size, &config), record->bytes, record->byte_count);
    free(memory);
    return result == DS3D_LOADED || refuse(reader, record->offset, "STAT record holds a state that is %s",
                                           result == DS3D_STATE_TOO_NEW ? "newer than this program" : "damaged");
}

static bool check_payload(trace_reader *reader, const trace_record *record)
{
    switch (record->kind) {
    case TRACE_WRIT: return check_accesses(reader, record, 2);
    case TRACE_READ: return check_accesses(reader, record, 3);
    case TRACE_TEXM: return check_upload(reader, record, TRACE_TEXTURE_BYTES);
    case TRACE_PALM: return check_upload(reader, record, TRACE_PALETTE_BYTES);
    case TRACE_STAT: return check_state(reader, record);
    case TRACE_DRAW: return check_draw(reader, record);
    case TRACE_SPAN: return check_rows(reader, record);
    default: return true;
    }
}

void trace_reader_init(trace_reader *reader, trace_source source) { *reader = (trace_reader){.source = source}; }

void trace_reader_free(trace_reader *reader)
{
    free(reader->payload);
    reader->payload = NULL;
    trace_tape_free(&reader->held);
}

void trace_reader_refuse(trace_reader *reader, const trace_record *record, const char *cause)
{
    refuse(reader, record->offset, "%s", cause);
}

static bool read_record(trace_reader *reader, trace_record *record)
{
    if (reader->offset == 0 && !read_file_header(reader))
        return false;

    uint8_t header[TRACE_HEADER_BYTES];
    *record = (trace_record){.offset = reader->offset, .reader = reader};
    const size_t count = take(reader, header, sizeof header);
    if (count == 0)
        return reader->inside_frame && end_early(reader, record->offset, "the last frame is partly drawn");
    if (count < sizeof header)
        return end_early(reader, record->offset, "the file ends inside a record's tag or size");

    const uint32_t size = trace_u32(header + 4);
    return identify(reader, record, header) && check_size(reader, record, size) && check_place(reader, record) &&
           read_payload(reader, record, size) && check_payload(reader, record) && advance(reader, record);
}

/* `record` is the first DRAW of a frame that it does not end. */
static bool hold_frame(trace_reader *reader, trace_record *record)
{
    trace_tape_clear(&reader->held);
    do {
        if (!trace_tape_add(&reader->held, record))
            return refuse(reader, record->offset, "out of memory for a frame that is drawn in parts");
        if (!reader->inside_frame || reader->held.bytes.count > (size_t)TRACE_MAX_HELD_MIB << 20)
            return true;
    } while (read_record(reader, record));
    return false;
}

static bool next_held(trace_reader *reader, trace_record *record)
{
    if (!trace_tape_next(&reader->held, record))
        return false;
    record->reader = reader;
    return true;
}

static bool next_record(trace_reader *reader, trace_record *record)
{
    if (!trace_reader_is_sound(reader))
        return false;
    if (!reader->looks_ahead)
        return read_record(reader, record);
    if (next_held(reader, record))
        return true;
    if (!reader->inside_frame)
        return read_record(reader, record) &&
               (!reader->inside_frame || (hold_frame(reader, record) && next_held(reader, record)));

    /* The frame was too long to hold. Its first parts are out, so it cannot be left out any more. */
    const bool read = read_record(reader, record);
    reader->cut_short = false;
    return read;
}

bool trace_read(trace_reader *reader, trace_record *record)
{
    if (!next_record(reader, record))
        return false;
    if (record->kind == TRACE_OPTIONAL && reader->onlooker.see)
        reader->onlooker.see(reader->onlooker.user, record);
    if (!reader->guest)
        return true;
    guest_note(reader->guest, record);
    return !reader->guest->failed || refuse(reader, record->offset, "out of memory for the guest's records");
}
