/* Reads and makes the guest's records (guest.h). */
#include "guest.h"

#include <stdlib.h>
#include <string.h>

enum { RUN_BYTES = 12, LONGEST_RUN = 0xFFFFFF, BLOCK_BYTES = 256 };

/* ---- A record's writes ---- */

static size_t write_count(const trace_record *record)
{
    return record->kind == TRACE_FIFO ? record->word_count : record->kind == TRACE_WRIT ? record->word_count / 2 : 0;
}

static size_t value_index(const trace_record *record, size_t write)
{
    return record->kind == TRACE_FIFO ? write : 2 * write + 1;
}

/* A run has this of its values, so that it is not taken for others after an edit. */
static uint32_t check_of(const trace_record *record, size_t first, size_t count)
{
    uint32_t check = 0;

    for (size_t i = first; i < first + count; i++)
        check = 31 * check + record->words[value_index(record, i)];
    return check;
}

static guest_origin origin_within(guest_origin first, size_t index)
{
    return (guest_origin){first.sender, first.address + (first.sender == GUEST_DMA ? 4 * (uint32_t)index : 0)};
}

/* ---- Reading ---- */

static void keep_writes(trace_guest *self, const trace_record *record, size_t first, size_t count, guest_origin origin)
{
    if (origin.sender == GUEST_UNKNOWN && !self->keeps_all_writes)
        return;
    for (size_t i = 0; i < count && !self->failed; i++) {
        const size_t index = value_index(record, first + i);

        if (self->writes.count == (size_t)2 * GUEST_KEPT_WRITES) {
            self->writes.count = GUEST_KEPT_WRITES;
            memcpy(self->writes.at, self->writes.at + GUEST_KEPT_WRITES, GUEST_KEPT_WRITES * sizeof *self->writes.at);
        }
        self->failed = !ARRAY_RESERVE(self->writes, 1);
        if (!self->failed)
            self->writes.at[self->writes.count++] =
                (guest_write){trace_word_offset(record, index), origin_within(origin, i), record->words[index],
                              record->kind == TRACE_FIFO};
    }
}

/* A run that does not fit the writes ends its record, since no later one can be trusted to. */
static void note_writes(trace_guest *self, const trace_record *record)
{
    const size_t total = write_count(record);
    size_t done = 0;

    while (done < total && self->runs.count - self->next_run >= RUN_BYTES) {
        const uint8_t *run = self->runs.at + self->next_run;
        const size_t count = trace_u32(run + 4) & LONGEST_RUN;

        if (run[7] > GUEST_DMA || count > total - done || check_of(record, done, count) != trace_u32(run + 8)) {
            self->next_run = self->runs.count;
            break;
        }
        keep_writes(self, record, done, count, (guest_origin){run[7], trace_u32(run)});
        self->next_run += RUN_BYTES;
        done += count;
    }
    keep_writes(self, record, done, total - done, (guest_origin){GUEST_UNKNOWN, 0});
}

static void note_memory(trace_guest *self, uint8_t **memory, const trace_record *record)
{
    if (record->byte_count < 4 || (uint64_t)trace_u32(record->bytes) + record->byte_count - 4 > GUEST_RAM_BYTES)
        return;
    if (!*memory)
        *memory = calloc(1, GUEST_RAM_BYTES);
    if (*memory)
        memcpy(*memory + trace_u32(record->bytes), record->bytes + 4, record->byte_count - 4);
    else
        self->failed = true;
}

void guest_note(trace_guest *self, const trace_record *record)
{
    if (record->kind != TRACE_OPTIONAL) {
        note_writes(self, record);
    } else if (strcmp(record->tag, "orig") == 0) {
        self->runs.count = self->next_run = 0;
        self->has_origins = true;
        self->failed |= !byte_array_add(&self->runs, record->bytes, record->byte_count);
    } else if (strcmp(record->tag, "vmap") == 0 && record->byte_count == GUEST_BANKS) {
        memcpy(self->vramcnt, record->bytes, GUEST_BANKS);
        self->has_mapping = true;
    } else if (strcmp(record->tag, "mram") == 0) {
        note_memory(self, &self->ram, record);
    } else if (strcmp(record->tag, "wrot") == 0) {
        note_memory(self, &self->writers, record);
    }
}

bool guest_takes(const trace_record *record)
{
    return record->kind == TRACE_OPTIONAL && strstr("orig\nvmap\nmram\nwrot", record->tag);
}

void guest_free(trace_guest *self)
{
    free(self->ram);
    free(self->writers);
    free(self->writes.at);
    free(self->runs.at);
    *self = (trace_guest){0};
}

const guest_write *guest_find_write(const trace_guest *self, uint64_t offset)
{
    size_t low = 0, high = self && offset ? self->writes.count : 0;
    const size_t count = high;

    offset -= offset % 4;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (self->writes.at[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == count)
        return NULL;

    const guest_write *found = &self->writes.at[low];
    return found->offset - offset <= (found->is_packed ? 0 : 4) ? found : NULL;
}

guest_origin guest_origin_at(const trace_guest *self, uint64_t offset)
{
    const guest_write *found = guest_find_write(self, offset);
    return found ? found->origin : (guest_origin){GUEST_UNKNOWN, 0};
}

uint32_t guest_writer(const trace_guest *self, uint32_t offset)
{
    return self->writers ? trace_u32(self->writers + offset - offset % 4) : 0;
}

/* A to D can each be a texture slot. E is the first four palette slots, and F and G are one each (textures.md). */
guest_vram_place guest_locate_in_bank(const uint8_t *vramcnt, unsigned bank, unsigned space, uint32_t offset)
{
    static const uint32_t addresses[] = {0x06800000, 0x06820000, 0x06840000, 0x06860000,
                                         0x06880000, 0x06890000, 0x06894000};
    const bool can_serve = space == DS3D_TEXTURE_SPACE ? bank < 4 : bank >= 4 && bank < 7;
    const uint32_t control = vramcnt[bank], slot = control >> 3 & 3;
    const uint32_t size = bank < 4 ? DS3D_TEXTURE_SLOT_SIZE : (bank == 4 ? 4U : 1U) * DS3D_PALETTE_SLOT_SIZE;
    const uint32_t start = size * (bank < 4 ? slot : bank == 4 ? 0 : slot % 2 + 4 * (slot / 2));

    if (can_serve && (control & (bank < 2 ? 0x83 : 0x87)) == 0x83 && offset - start < size)
        return (guest_vram_place){(char)('A' + bank), addresses[bank] + offset - start};
    return (guest_vram_place){0, 0};
}

guest_vram_place guest_locate_in_banks(const uint8_t *vramcnt, unsigned space, uint32_t offset)
{
    guest_vram_place place = {0, 0};

    for (unsigned bank = 0; bank < GUEST_BANKS && !place.bank; bank++)
        place = guest_locate_in_bank(vramcnt, bank, space, offset);
    return place;
}

guest_vram_place guest_locate_vram(const trace_guest *self, unsigned space, uint32_t offset)
{
    return self ? guest_locate_in_banks(self->vramcnt, space, offset) : (guest_vram_place){0, 0};
}

/* ---- Making ---- */

static bool add_word(byte_array *out, uint32_t word)
{
    uint8_t bytes[4];

    trace_put_u32(bytes, word);
    return byte_array_add(out, bytes, sizeof bytes);
}

static bool add_run(byte_array *runs, const trace_record *record, size_t first, size_t count, guest_origin origin)
{
    return add_word(runs, origin.address) && add_word(runs, (uint32_t)count | (uint32_t)origin.sender << 24) &&
           add_word(runs, check_of(record, first, count));
}

bool guest_add_runs(byte_array *runs, const trace_record *record, guest_origin_source *source, void *user)
{
    const size_t total = write_count(record);
    guest_origin open = {GUEST_UNKNOWN, 0};
    size_t first = 0;

    for (size_t i = 0; i < total; i++) {
        const size_t index = value_index(record, i);
        const guest_origin next = source(user, trace_word_offset(record, index), record->words[index]);
        const guest_origin following = origin_within(open, i - first);

        if (i > 0 && next.sender == following.sender && next.address == following.address && i - first < LONGEST_RUN)
            continue;
        if (i > 0 && !add_run(runs, record, first, i - first, open))
            return false;
        open = next;
        first = i;
    }
    return total == 0 || add_run(runs, record, first, total - first, open);
}

bool guest_add_record(byte_array *out, const char *tag, const uint8_t *payload, size_t size)
{
    return byte_array_add(out, tag, 4) && add_word(out, (uint32_t)size) && byte_array_add(out, payload, size) &&
           byte_array_add(out, "\0\0\0", (4 - size % 4) % 4);
}

static bool has_changed(const uint8_t *now, const uint8_t *before, size_t at)
{
    static const uint8_t zeros[BLOCK_BYTES];
    return memcmp(now + at, before ? before + at : zeros, BLOCK_BYTES) != 0;
}

size_t trace_next_change(const uint8_t *now, const uint8_t *before, size_t size, size_t *start)
{
    while (*start < size && !has_changed(now, before, *start))
        *start += BLOCK_BYTES;

    size_t end = *start;
    while (end < size && has_changed(now, before, end))
        end += BLOCK_BYTES;
    return end - *start;
}

bool guest_add_changes(byte_array *out, const char *tag, const uint8_t *now, const uint8_t *before)
{
    for (size_t at = 0, size; (size = trace_next_change(now, before, GUEST_RAM_BYTES, &at)) > 0; at += size)
        if (!byte_array_add(out, tag, 4) || !add_word(out, (uint32_t)size + 4) || !add_word(out, (uint32_t)at) ||
            !byte_array_add(out, now + at, size))
            return false;
    return true;
}
