/* An `orig` record replaces all that came before it, so the origin of a write follows from the last one before that. */
#include "guest_index.h"

#include "base/minmax.h"
#include "inspect/origins.h"
#include "viewer/page.h"

bool guest_index_note(guest_index *self, const trace_record *record)
{
    if (record->kind != TRACE_OPTIONAL)
        return true;
    self->is_blanked |= strcmp(record->tag, VIEWER_BLANKED_TAG) == 0;
    if (strcmp(record->tag, "orig") == 0)
        return add_offset(&self->origins, record->offset);
    return strcmp(record->tag, "vmap") != 0 || record->byte_count != GUEST_BANKS ||
           add_offset(&self->mappings, record->offset);
}

void guest_index_free(guest_index *self)
{
    free(self->origins.at);
    free(self->mappings.at);
    *self = (guest_index){0};
}

/* ---- The writes of a frame ---- */

static int compare_offsets(const void *first, const void *second)
{
    const inspect_offset a = *(const inspect_offset *)first, b = *(const inspect_offset *)second;
    return (a > b) - (a < b);
}

static bool list_wanted(const inspect_list *list, const inspect_register_places *registers, offset_list *out)
{
    out->at = calloc(list->commands.count + INSPECT_REGISTER_BYTES, sizeof *out->at);
    if (!out->at)
        return false;
    for (inspect_index i = 0; i < list->commands.count; i++)
        out->at[out->count++] = inspect_first_write(list, i);
    for (size_t i = 0; i < INSPECT_REGISTER_BYTES; i++)
        out->at[out->count++] = registers->bytes[i].value;
    qsort(out->at, out->count, sizeof *out->at, compare_offsets);
    return true;
}

/* A reader that can jump, and that copies only the records which have to do with origins. */
typedef struct walker {
    trace_memory trace, unread;
    trace_reader reader;
    inspect_offset next; /* of a record */
    trace_guest last;    /* has the writes of the last record alone */
} walker;

static void step(walker *self)
{
    const uint8_t *header = self->trace.bytes + self->next;
    trace_record record;

    self->last.writes.count = 0;
    self->unread = (trace_memory){header, self->trace.size - (size_t)self->next};
    self->reader.offset = self->next;
    self->next += TRACE_HEADER_BYTES + ((inspect_offset)trace_u32(header + 4) + 3) / 4 * 4;
    if (memcmp(header, "orig", 4) == 0 || memcmp(header, "WRIT", 4) == 0 || memcmp(header, "FIFO", 4) == 0)
        self->last.failed |= !trace_read(&self->reader, &record);
}

/* The offsets must not go back. Returns null for a write with no origin. */
static const guest_write *walk_to(walker *self, const guest_index *index, inspect_offset offset)
{
    const inspect_offset start = last_before(&index->origins, offset);

    if (!start || offset >= self->trace.size)
        return NULL;
    self->next = MAX(self->next, start);
    while (self->next <= offset && !self->last.failed &&
           (self->next == start || self->last.next_run < self->last.runs.count))
        step(self);
    return guest_find_write(&self->last, offset);
}

static bool add_write(trace_guest *out, const guest_write *write)
{
    if (!write || (out->writes.count && out->writes.at[out->writes.count - 1].offset == write->offset))
        return true;
    if (!ARRAY_RESERVE(out->writes, 1))
        return false;
    out->writes.at[out->writes.count++] = *write;
    return true;
}

bool guest_index_fill(const guest_index *self, trace_memory trace, inspect_offset end, const inspect_list *list,
                      const inspect_register_places *registers, trace_guest *out)
{
    const inspect_offset mapping = last_before(&self->mappings, end);

    guest_free(out);
    out->has_mapping = mapping != 0;
    out->has_origins = last_before(&self->origins, end) != 0;
    if (mapping)
        memcpy(out->vramcnt, trace.bytes + mapping + TRACE_HEADER_BYTES, GUEST_BANKS);
    if (!out->has_origins)
        return true;

    offset_list wanted = {0};
    walker walk = {.trace = trace};
    bool good = list_wanted(list, registers, &wanted);

    trace_reader_init(&walk.reader, trace_memory_source(&walk.unread));
    walk.reader.guest = &walk.last;
    for (size_t i = 0; good && i < wanted.count; i++)
        good = add_write(out, walk_to(&walk, self, wanted.at[i])) && !walk.last.failed;
    trace_reader_free(&walk.reader);
    guest_free(&walk.last);
    free(wanted.at);
    return good;
}

/* ---- All of it ---- */

bool guest_read_whole(trace_memory trace, inspect_offset end, trace_guest *out)
{
    trace_reader reader;
    trace_record record;

    guest_free(out);
    out->keeps_all_writes = true;
    trace_reader_init(&reader, trace_memory_source(&trace));
    reader.guest = out;
    while (reader.offset < end && trace_read(&reader, &record))
        continue;
    trace_reader_free(&reader);
    return !trace_reader_failed(&reader);
}
