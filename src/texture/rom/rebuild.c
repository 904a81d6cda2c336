/* Packs each changed part, finds it a place, and corrects the tables and the header; see rebuild.h. */
#include "rebuild.h"

#include "base/minmax.h"
#include "texture/containers/blz.h"

enum {
    FILE_ALIGNMENT = 0x200,
    ROM_ALIGNMENT = 0x400,
    RETAIL_HEADER_SIZE = 0x4000,
    RETAIL_FIRST_FILE = 0x8000, /* such a card cannot read files from below */
    DSI_BOUNDARY_UNIT = 0x80000,
    SMALLEST_CHIP = 128 << 10
};

typedef struct moving_file {
    const rom_part *part;
    blob stored;
} moving_file;

typedef struct builder {
    const rom_image *rom;
    changed_file *out;
    uint8_t header[ROM_LEAST_SIZE];
    ARRAY(moving_file) moving;
    size_t end;          /* of the furthest part that has grown or moved */
    bool touches_shared; /* a changed table has bytes in common with another part */
} builder;

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }
static blob old_bytes(const builder *self, const rom_part *part)
{
    return blob_part(self->rom->bytes, part->at, part->size);
}

/* The result owns the bytes from then on. */
static void put_bytes(builder *self, size_t at, blob bytes, blob origin)
{
    ARRAY_APPEND(self->out->changes, (file_change){at, bytes, origin});
}

static void put_padding(builder *self, size_t from, size_t to)
{
    if (from < to)
        put_bytes(self, from, (blob){memset(allocate(to - from), self->rom->padding, to - from), to - from},
                  (blob){NULL, 0});
}

/* The first part of a kind that is no file and has this offset in it; any of that kind if the offset is SIZE_MAX. */
static const rom_part *find_part(const rom_image *rom, part_kind kind, size_t offset)
{
    for (size_t k = rom->file_count; k < rom->parts.count && rom->parts.at[k].kind != PART_GAP; k++) {
        const rom_part *part = &rom->parts.at[k];
        if (part->kind == kind && (offset == SIZE_MAX || offset - part->at < part->size))
            return part;
    }
    return NULL;
}

/* Sets a word of a table. */
static void put_word(builder *self, size_t at, size_t value)
{
    const rom_part *table = find_part(self->rom, PART_TABLE, at);

    if (!table || u32_at(self->rom->bytes, at) == value)
        return;

    const blob word = {allocate(4), 4};
    put_number(word.data, value, 4);
    put_bytes(self, at, word, (blob){NULL, 0});
    self->touches_shared |= table->is_shared;
}

static void list_file(builder *self, const rom_part *file, size_t at, size_t size)
{
    const size_t entry = u32_at(self->rom->bytes, ROM_FILES_AT) + 8 * (size_t)(file - self->rom->parts.at);

    put_word(self, entry, at);
    put_word(self, entry + 4, at + size);
}

/* What is left of the old part becomes padding, which it can grow into again, and in which no stale texture shows. */
static void put_in_place(builder *self, const rom_part *part, size_t old_size, blob stored)
{
    put_bytes(self, part->at, stored, old_bytes(self, part));
    put_padding(self, part->at + stored.size, part->at + old_size);
    if (stored.size > old_size)
        self->end = MAX(self->end, part->at + stored.size);
}

static void place_file(builder *self, const rom_part *file, blob stored)
{
    const bool is_last = file->at + file->room == self->rom->bytes.size;

    if (!file->is_shared && (stored.size <= file->room || is_last)) {
        put_in_place(self, file, file->size, stored);
        list_file(self, file, file->at, stored.size);
        return;
    }
    if (!file->is_shared)
        put_padding(self, file->at, file->at + file->size);
    ARRAY_APPEND(self->moving, (moving_file){file, stored});
}

/* The ARM9 cannot move, since it starts with the secure area. Its footer follows it, unless data lies between. */
static bool place_packed_arm9(builder *self, const rom_part *arm9, blob stored, bool is_packed, failure *why)
{
    const rom_part *footer = find_part(self->rom, PART_ARM9_FOOTER, arm9->at + arm9->size);
    const bool has_tail = arm9->size != u32_at(self->rom->bytes, ROM_ARM9_AT + PROGRAM_SIZE_AT);
    const size_t extra = footer ? footer->size : 0;
    const size_t room = has_tail ? arm9->size : footer ? arm9->size + MAX(footer->room, extra) - extra : arm9->room;

    if (stored.size > room || (footer && footer->is_shared)) {
        free(stored.data);
        return fail_with(why, "it packs to %zu bytes, has room for %zu, and cannot move", stored.size, room);
    }
    put_number(stored.data + self->rom->packed_end_at, is_packed ? arm9->address + stored.size : 0, 4);
    if (!has_tail)
        put_number(self->header + ROM_ARM9_AT + PROGRAM_SIZE_AT, stored.size, 4);
    stored.data = reallocate(stored.data, stored.size + extra);
    memcpy(stored.data + stored.size, self->rom->bytes.data + arm9->at + arm9->size, extra);
    put_in_place(self, arm9, arm9->size + extra, (blob){stored.data, stored.size + extra});
    return true;
}

static bool place_part(builder *self, const rom_part *part, const buffer *in, failure *why)
{
    const size_t old_size = part->size + (in->unpack ? u32_at(old_bytes(self, part), part->size - 4) : 0);

    if ((part->kind != PART_FILE || part->overlay_at) && in->contents.size != old_size)
        return fail_with(why, "it has grown, which only a file that is no overlay can");
    if (part->kind != PART_FILE && part->is_shared)
        return fail_with(why, "another part of the ROM has the same bytes");

    const size_t kept = part->kind == PART_ARM9 ? ARM9_PLAIN_START : 0;
    const blob packed = in->unpack ? blz_pack(in->contents, kept) : (blob){NULL, 0};
    const blob stored = packed.data ? packed : blob_copy(in->contents.data, in->contents.size);
    if (in->unpack && part->kind == PART_ARM9)
        return place_packed_arm9(self, part, stored, packed.data != NULL, why);
    if (in->unpack) {
        const size_t word = part->overlay_at + OVERLAY_PACKING_AT;
        const size_t other_flags = u32_at(self->rom->bytes, word) & ~(2U * OVERLAY_IS_PACKED - 1);
        put_word(self, word, other_flags | (packed.data ? OVERLAY_IS_PACKED | packed.size : 0));
    }
    if (part->kind == PART_FILE)
        place_file(self, part, stored);
    else
        put_in_place(self, part, part->size, stored);
    return true;
}

/* ---- The end of the ROM ---- */

/* Puts bytes after everything else, and pads up to them where the old ROM has nothing. */
static size_t append(builder *self, size_t at, blob bytes, blob origin)
{
    put_padding(self, MAX(self->end, self->rom->bytes.size), at);
    put_bytes(self, at, bytes, origin);
    self->end = at + bytes.size;
    return at;
}

static void move_files(builder *self)
{
    const blob old = self->rom->bytes;
    const size_t dsi_end = self->rom->is_for_dsi ? u32_at(old, ROM_DSI_USED_SIZE_AT) : 0;
    const size_t claimed = MAX(u32_at(old, ROM_USED_SIZE_AT), dsi_end);
    size_t first = MAX(self->rom->used_end, MIN(claimed, old.size));

    if (u32_at(old, ROM_HEADER_SIZE_AT) == RETAIL_HEADER_SIZE)
        first = MAX(first, RETAIL_FIRST_FILE);
    ARRAY_EACH (const moving_file, file, self->moving) {
        const size_t at = round_up(MAX(first, self->end), FILE_ALIGNMENT);
        list_file(self, file->part, append(self, at, file->stored, old_bytes(self, file->part)), file->stored.size);
    }
}

/* Makes the header cover what lies past the old used size. */
static bool extend(builder *self, failure *why)
{
    const blob old = self->rom->bytes;
    const rom_part *signature = find_part(self->rom, PART_SIGNATURE, SIZE_MAX);
    const uint64_t boundary =
        self->rom->is_for_dsi ? (uint64_t)u16_at(old, ROM_DSI_BOUNDARY_AT) * DSI_BOUNDARY_UNIT : 0;

    if (self->end > u32_at(old, ROM_USED_SIZE_AT)) {
        if (boundary > 0 && self->end > boundary)
            return fail_with(why, "a file has outgrown its place, and this DSi title has no room that a DS can read");
        put_number(self->header + ROM_USED_SIZE_AT, signature ? round_up(self->end, 4) : self->end, 4);
        if (signature && self->end >= self->rom->used_end)
            append(self, round_up(self->end, 4), blob_copy(old.data + signature->at, signature->size),
                   old_bytes(self, signature));
        if (self->rom->is_for_dsi && u32_at(old, ROM_DSI_USED_SIZE_AT) != 0)
            put_word(self, ROM_DSI_USED_SIZE_AT, MAX(self->end, u32_at(old, ROM_DSI_USED_SIZE_AT)));
    }
    if (self->end > old.size)
        put_padding(self, self->end, round_up(self->end, ROM_ALIGNMENT));
    while (self->header[ROM_CAPACITY_AT] < 16 && (uint64_t)SMALLEST_CHIP << self->header[ROM_CAPACITY_AT] < self->end)
        self->header[ROM_CAPACITY_AT]++;
    return self->end <= (size_t)ROM_LIMIT_MIB << 20 ||
           fail_with(why, "the new ROM would be larger than the limit of %d MiB", ROM_LIMIT_MIB);
}

static int compare_changes(const void *first, const void *second)
{
    const file_change *a = first, *b = second;
    return (a->at > b->at) - (a->at < b->at);
}

static bool finish(builder *self, failure *why)
{
    const blob header = {self->header, sizeof self->header};

    put_number(header.data + ROM_CRC_AT, rom_header_crc(header), 2);
    for (size_t at = 0; at < header.size; at += 4)
        put_word(self, at, u32_at(header, at));

    const file_change *changes = self->out->changes.at;
    if (self->out->changes.count > 1)
        qsort(self->out->changes.at, self->out->changes.count, sizeof *changes, compare_changes);
    for (size_t k = 1; k < self->out->changes.count; k++)
        self->touches_shared |= changes[k].at < changes[k - 1].at + changes[k - 1].bytes.size;
    return !self->touches_shared ||
           fail_with(why, "damaged ROM: a table that must change has the same bytes as another part");
}

bool rom_rebuild(const rom_image *rom, const buffer *changed, rebuilt_rom *out, failure *why)
{
    builder self = {rom, .out = &out->file};
    bool good = true;

    *out = (rebuilt_rom){.file.old = rom->bytes};
    memcpy(self.header, rom->bytes.data, sizeof self.header);
    for (const buffer *in = changed; in && good; in = in->next_changed, out->changed_parts++)
        good =
            place_part(&self, &rom->parts.at[in->member], in, why) || fail_with(why, "%s: %s", in->label, why->cause);
    move_files(&self);
    out->moved_files = self.moving.count;
    free(self.moving.at);
    return good && extend(&self, why) && finish(&self, why);
}
