/* Reads the header, the tables of files, names and overlays, and the ARM9's parameters; see rom.h. */
#include "rom.h"

#include <inttypes.h>

#include "base/minmax.h"

enum { FIRST_DIRECTORY_ID = 0xF000, IS_DIRECTORY = 0x80, ARM9_FOOTER_SIZE = 12, SIGNATURE_SIZE = 0x88 };

/* The ARM9's parameters lie in its plain start, and end with these two words. */
enum { PACKED_END_BEFORE_MARKS = 8 };
#define ARM9_MARK 0xDEC00621U
#define ARM9_MARK_REVERSED 0x2106C0DEU

/* zlib has no CRC-16. */
unsigned rom_header_crc(blob file)
{
    unsigned crc = 0xFFFF;

    for (size_t at = 0; at < ROM_CRC_AT; at++) {
        crc ^= file.data[at];
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xA001 : 0);
    }
    return crc;
}

bool is_rom(blob file) { return file.size >= ROM_LEAST_SIZE && rom_header_crc(file) == u16_at(file, ROM_CRC_AT); }

void rom_free(rom_image *self)
{
    free(self->parts.at);
    free(self->directories);
    *self = (rom_image){0};
}

/* ---- Labels ---- */

/* Puts the name at an entry before `*start`, with all but printable ASCII as %XX. Returns whether there was room. */
static bool prepend_name(blob rom, size_t entry, const char *limit, char **start)
{
    for (size_t k = rom.data[entry] % IS_DIRECTORY; k > 0; k--) {
        const uint8_t c = rom.data[entry + k];
        char text[4];
        const int length = snprintf(text, sizeof text, c < ' ' || c > '~' || c == '%' || c == '/' ? "%%%02X" : "%c", c);
        if (*start - limit <= length)
            return false;
        *start -= length;
        memcpy(*start, text, (size_t)length);
    }
    return true;
}

static part_label path_of(const rom_image *self, const rom_part *file)
{
    part_label out = {""};
    char *start = out.text + sizeof out.text - 1;
    rom_directory step = {file->name_at, file->directory};
    bool fits;

    while ((fits = prepend_name(self->bytes, step.name_at, out.text + 3, &start)) && step.parent != 0) {
        *--start = '/';
        step = self->directories[step.parent];
    }
    if (!fits)
        start = memset(start - 3, '.', 3);
    memmove(out.text, start, strlen(start) + 1);
    return out;
}

part_label rom_label(const rom_image *self, const rom_part *part)
{
    const size_t arm9_overlays = u32_at(self->bytes, ROM_OVERLAYS_AT);
    part_label out;

    if (part->name_at)
        return path_of(self, part);
    if (part->overlay_at)
        snprintf(out.text, sizeof out.text, "%soverlay %" PRIu32,
                 part->overlay_at - arm9_overlays < u32_at(self->bytes, ROM_OVERLAYS_AT + 4) ? "" : "ARM7 ",
                 u32_at(self->bytes, part->overlay_at));
    else if (part->kind == PART_FILE)
        snprintf(out.text, sizeof out.text, "file %zu", (size_t)(part - self->parts.at));
    else if (part->kind == PART_GAP)
        snprintf(out.text, sizeof out.text, "unlisted data from 0x%zX", part->at);
    else
        snprintf(out.text, sizeof out.text, "%s", part->title);
    return out;
}

/* ---- Tables ---- */

/* An empty part may lie anywhere: some homebrew has an empty table of files past its end. */
static bool check_range(blob rom, size_t at, size_t size, const char *what, failure *why)
{
    return size == 0 || blob_holds(rom, at, size) ||
           fail_with(why, "truncated or damaged ROM: %s ends at offset %" PRIu64 ", and the ROM has %zu bytes", what,
                     (uint64_t)at + size, rom.size);
}

static bool add_part(rom_image *self, rom_part part, failure *why)
{
    if (part.size > 0)
        ARRAY_APPEND(self->parts, part);
    return check_range(self->bytes, part.at, part.size, part.title, why);
}

/* Adds the table whose offset and size are in a field of the header. */
static bool add_table(rom_image *self, size_t field, const char *title, failure *why)
{
    return add_part(
        self, (rom_part){PART_TABLE, u32_at(self->bytes, field), u32_at(self->bytes, field + 4), .title = title}, why);
}

/* The files' ranges are checked later, when they have names for the message. */
static bool read_files(rom_image *self, failure *why)
{
    const size_t table = u32_at(self->bytes, ROM_FILES_AT), size = u32_at(self->bytes, ROM_FILES_AT + 4);

    if (size / 8 > MOST_FILES)
        return fail_with(why, "damaged ROM: it lists %zu files, and the limit is %d", size / 8, MOST_FILES);
    if (!check_range(self->bytes, table, size, "the table of files", why))
        return false;
    for (self->file_count = 0; self->file_count < size / 8; self->file_count++) {
        const size_t entry = table + 8 * self->file_count;
        const size_t start = u32_at(self->bytes, entry), end = u32_at(self->bytes, entry + 4);
        if (end < start)
            return fail_with(why, "damaged ROM: file %zu ends before it starts", self->file_count);
        ARRAY_APPEND(self->parts, (rom_part){PART_FILE, .at = end > start ? start : 0, .size = end - start});
    }
    return add_table(self, ROM_FILES_AT, "the table of files", why);
}

static bool check_files(const rom_image *self, failure *why)
{
    for (size_t number = 0; number < self->file_count; number++) {
        const rom_part *file = &self->parts.at[number];
        if (!blob_holds(self->bytes, file->at, file->size))
            return check_range(self->bytes, file->at, file->size, rom_label(self, file).text, why);
    }
    return true;
}

/* The directories that have been reached, in that order. */
typedef struct directory_queue {
    uint16_t numbers[MOST_DIRECTORIES];
    size_t count;
} directory_queue;

/* No file or directory may be named twice, which rules out cycles and bounds the work. */
static bool read_directory(rom_image *self, blob table, unsigned number, directory_queue *queue, failure *why)
{
    const size_t table_at = (size_t)(table.data - self->bytes.data);
    size_t at = u32_at(table, 8 * number), file = u16_at(table, 8 * number + 4);

    while (blob_holds(table, 8 * number, 8) && at < table.size) {
        const unsigned head = table.data[at], length = head % IS_DIRECTORY;
        const size_t size = 1 + length + (head & IS_DIRECTORY ? 2 : 0);
        if (head == 0)
            return true;
        if (length == 0 || !blob_holds(table, at, size))
            break;
        if (head & IS_DIRECTORY) {
            const unsigned child = u16_at(table, at + 1 + length) - FIRST_DIRECTORY_ID;
            if (child == 0 || child >= MOST_DIRECTORIES || self->directories[child].name_at)
                return fail_with(why, "damaged ROM: directory %u holds one that is named twice or is none", number);
            self->directories[child] = (rom_directory){table_at + at, number};
            queue->numbers[queue->count++] = (uint16_t)child;
        } else {
            if (file >= self->file_count || self->parts.at[file].name_at)
                return fail_with(why, "damaged ROM: directory %u names file %zu, which %s", number, file,
                                 file < self->file_count ? "has a name already" : "is not in the table of files");
            self->parts.at[file].name_at = table_at + at;
            self->parts.at[file++].directory = number;
        }
        at += size;
    }
    return fail_with(why, "damaged ROM: directory %u does not fit in the table of names", number);
}

static bool read_names(rom_image *self, failure *why)
{
    const size_t at = u32_at(self->bytes, ROM_NAMES_AT), size = u32_at(self->bytes, ROM_NAMES_AT + 4);
    directory_queue queue = {.count = 1};

    if (self->file_count == 0 && !blob_holds(self->bytes, at, size))
        return true; /* a trimmed ROM has lost nothing with it */
    if (!add_table(self, ROM_NAMES_AT, "the table of names", why))
        return false;
    self->directories = ALLOCATE(rom_directory, MOST_DIRECTORIES);
    for (size_t k = 0; k < queue.count && size > 0 && self->file_count > 0; k++)
        if (!read_directory(self, blob_part(self->bytes, at, size), queue.numbers[k], &queue, why))
            return false;
    return true;
}

static bool read_overlays(rom_image *self, size_t field, failure *why)
{
    const size_t table = u32_at(self->bytes, field), size = u32_at(self->bytes, field + 4);

    if (!add_table(self, field, "a table of overlays", why))
        return false;
    for (size_t entry = table; size - (entry - table) >= OVERLAY_ENTRY_SIZE; entry += OVERLAY_ENTRY_SIZE) {
        const size_t number = u32_at(self->bytes, entry + 0x18);
        if (number >= self->file_count || self->parts.at[number].overlay_at)
            return fail_with(why, "damaged ROM: overlay %" PRIu32 " is in file %zu, which %s",
                             u32_at(self->bytes, entry), number,
                             number < self->file_count ? "holds another" : "is not in the table of files");

        rom_part *file = &self->parts.at[number];
        file->overlay_at = entry;
        file->address = u32_at(self->bytes, entry + 4);
        file->is_packed = u32_at(self->bytes, entry + OVERLAY_PACKING_AT) & OVERLAY_IS_PACKED;
    }
    return true;
}

/* ---- Programs and the rest ---- */

static rom_part program_at(blob rom, size_t field, const char *title)
{
    return (rom_part){PART_PROGRAM, u32_at(rom, field), u32_at(rom, field + PROGRAM_SIZE_AT), .title = title,
                      .address = u32_at(rom, field + PROGRAM_ADDRESS_AT)};
}

/* If the packed data ends before the program does, the rest becomes a gap. */
static bool add_arm9(rom_image *self, failure *why)
{
    rom_part arm9 = program_at(self->bytes, ROM_ARM9_AT, "ARM9");
    const rom_part footer = {PART_ARM9_FOOTER, arm9.at + arm9.size, ARM9_FOOTER_SIZE, .title = "the ARM9's footer"};

    if (!check_range(self->bytes, arm9.at, arm9.size, arm9.title, why))
        return false;
    arm9.kind = PART_ARM9;
    for (size_t at = PACKED_END_BEFORE_MARKS; at + 8 <= MIN(arm9.size, ARM9_PLAIN_START) && !self->packed_end_at;
         at += 4)
        if (u32_at(self->bytes, arm9.at + at) == ARM9_MARK &&
            u32_at(self->bytes, arm9.at + at + 4) == ARM9_MARK_REVERSED &&
            u32_at(self->bytes, arm9.at + at - PACKED_END_BEFORE_MARKS) != 0)
            self->packed_end_at = at - PACKED_END_BEFORE_MARKS;
    if (self->packed_end_at) {
        const uint32_t size = u32_at(self->bytes, arm9.at + self->packed_end_at) - arm9.address;
        arm9.is_packed = true;
        arm9.size = size > 0 ? MIN(size, arm9.size) : arm9.size;
    }
    add_part(self, arm9, why);
    if (blob_holds(self->bytes, footer.at, footer.size) && u32_at(self->bytes, footer.at) == ARM9_MARK)
        add_part(self, footer, why);
    return true;
}

/* Adds what of a part the file has, for those that a trimmed ROM runs without. */
static void add_if_there(rom_image *self, rom_part part)
{
    if (part.at < self->bytes.size && part.size > 0) {
        part.size = MIN(part.size, self->bytes.size - part.at);
        ARRAY_APPEND(self->parts, part);
    }
}

static void add_extras(rom_image *self)
{
    const blob rom = self->bytes;
    const size_t banner = u32_at(rom, ROM_BANNER_AT), used = u32_at(rom, ROM_USED_SIZE_AT);
    const unsigned version = u16_at(rom, banner);
    const size_t banner_size = version == 0x103 ? 0x23C0 : version == 3 ? 0xA40 : version == 2 ? 0x940 : 0x840;
    size_t header_size = CLAMP(u32_at(rom, ROM_HEADER_SIZE_AT), ROM_LEAST_SIZE, 0x4000);

    ARRAY_EACH (const rom_part, part, self->parts)
        if (part->size > 0 && part->at >= ROM_LEAST_SIZE)
            header_size = MIN(header_size, part->at);
    add_if_there(self, (rom_part){PART_TABLE, 0, header_size, .title = "the header"});
    add_if_there(self, (rom_part){PART_TABLE, banner, banner ? banner_size : 0, .title = "the banner"});
    if (u16_at(rom, used) == ('a' | 'c' << 8))
        add_if_there(self, (rom_part){PART_SIGNATURE, used, SIGNATURE_SIZE, .title = "the signature"});
    self->is_for_dsi = rom.data[ROM_UNIT_AT] & 2 && MIN(header_size, rom.size) >= ROM_DSI_USED_SIZE_AT + 4;
    if (self->is_for_dsi) {
        add_if_there(self, program_at(rom, ROM_ARM9I_AT, "ARM9i"));
        add_if_there(self, program_at(rom, ROM_ARM7I_AT, "ARM7i"));
    }
}

/* ---- What lies between ---- */

typedef struct part_start {
    size_t at, number;
} part_start;

static int compare_starts(const void *first, const void *second)
{
    const part_start *a = first, *b = second;
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at) : (a->number > b->number) - (a->number < b->number);
}

/* Adds the gap from the end of a part up to `end`. If it is only padding, the part may grow into it. Otherwise it is
 * in use: homebrew keeps data there. */
static void add_gap(rom_image *self, size_t before, size_t end)
{
    rom_part *part = &self->parts.at[before];
    const size_t at = part->at + part->size;
    const bool is_free = blob_is_padding(blob_part(self->bytes, at, end - at));

    part->room = is_free ? end - part->at : part->size;
    self->used_end = is_free ? at : end;
    if (end > at && is_free)
        self->padding = self->bytes.data[at];
    if (end > at)
        ARRAY_APPEND(self->parts, (rom_part){PART_GAP, at, end - at, .room = end - at});
}

/* Goes through the parts in the order of their offsets. `last` is the one so far that reaches furthest. */
static void survey(rom_image *self)
{
    part_start *starts = ALLOCATE(part_start, self->parts.count);
    size_t count = 0;

    for (size_t number = 0; number < self->parts.count; number++)
        if (self->parts.at[number].size > 0)
            starts[count++] = (part_start){self->parts.at[number].at, number};
    qsort(starts, count, sizeof *starts, compare_starts);

    size_t last = starts[0].number;
    for (size_t k = 1; k < count; k++) {
        rom_part *part = &self->parts.at[starts[k].number];
        const size_t reach = self->parts.at[last].at + self->parts.at[last].size;
        const bool goes_further = part->at + part->size > reach;
        if (part->at < reach)
            part->is_shared = self->parts.at[last].is_shared = true;
        else
            add_gap(self, last, part->at);
        last = goes_further ? starts[k].number : last;
    }
    add_gap(self, last, self->bytes.size);
    free(starts);
}

bool rom_parse(rom_image *self, blob file, failure *why)
{
    *self = (rom_image){.bytes = file, .padding = 0xFF};
    if (file.size < ROM_LEAST_SIZE)
        return fail_with(why, "truncated ROM: it has %zu bytes, and ends within its header", file.size);
    if (!is_rom(file))
        return fail_with(why, "damaged, or not a DS ROM: its header has the checksum 0x%04X, and should have 0x%04X",
                         u16_at(file, ROM_CRC_AT), rom_header_crc(file));
    if (!read_files(self, why) || !add_arm9(self, why) || !add_part(self, program_at(file, ROM_ARM7_AT, "ARM7"), why) ||
        !read_names(self, why) || !read_overlays(self, ROM_OVERLAYS_AT, why) ||
        !read_overlays(self, ROM_OVERLAYS_AT + 8, why) || !check_files(self, why))
        return false;
    add_extras(self);
    survey(self);
    return true;
}
