/* The textures that a trace draws with, each traced back to the uploads that brought its bytes. */
#include <inttypes.h>
#include <search.h>
#include <stdio.h>

#include "catalog.h"
#include "trace/player.h"
#include "trace/reader.h"

enum {
    MEMORY_BYTES = TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES,
    SLOT = DS3D_TEXTURE_SLOT_SIZE,
    IMAGE_BITS = 0x3FF0FFFF /* of TEXIMAGE_PARAM: all but repeating, mirroring and the coordinates' source */
};

/* A set of numbers. */
typedef struct number_set {
    void *tree;
} number_set;

typedef struct scan {
    catalog *found;
    part *trace, *reset_memory;
    trace_player *player;
    uint32_t *origins;    /* for each byte of texture and then palette memory, its offset in the trace, or 0 */
    number_set looked_at; /* registers, since the last upload */
    number_set listed, named;
} scan;

static int compare_numbers(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Returns whether it is new. */
static bool set_add(number_set *set, uint64_t number)
{
    if (tfind(&number, &set->tree, compare_numbers))
        return false;
    tsearch(copy_of(&number, sizeof number), &set->tree, compare_numbers);
    return true;
}

static void set_clear(number_set *set)
{
    while (set->tree) {
        void *number = *(void **)set->tree;
        tdelete(number, &set->tree, compare_numbers);
        free(number);
    }
}

static void note_upload(scan *self, const trace_record *record)
{
    uint32_t *origins = self->origins + (record->kind == TRACE_PALM ? TRACE_TEXTURE_BYTES : 0) + record->words[0];

    for (size_t i = 0; i < record->byte_count; i++)
        origins[i] = (uint32_t)(record->offset + 12 + i);
    set_clear(&self->looked_at);
}

/* Adds memory from an address on, which wraps within the space that starts at `base` (textures.md, Memory). */
static void add_memory(const scan *self, site *to, size_t base, size_t address, size_t size)
{
    const size_t space = base ? TRACE_PALETTE_BYTES : TRACE_TEXTURE_BYTES;

    for (size_t done = 0, count; done < size; done += count) {
        const size_t at = base + (address + done) % space, most = MIN(size - done, base + space - at);
        const uint32_t *origins = self->origins + at;
        for (count = 1; count < most && origins[count] == (origins[0] ? origins[0] + count : 0);)
            count++;
        site_add(to, origins[0] ? self->trace : self->reset_memory, origins[0] ? origins[0] : at, count);
    }
}

/* A 4x4 block's index lies in slot 1, where codes themselves read as 0 (textures.md, Format 5). */
static void add_blocks(const scan *self, stored_texture *to, size_t address)
{
    for (size_t left = piece_size(to->shape, TEXELS), size; left > 0; left -= size, address += size) {
        const size_t slot = address / SLOT % 4;
        size = MIN(left, SLOT - address % SLOT);
        if (slot == 1)
            site_add(&to->places[TEXELS], NULL, 0, size);
        else
            add_memory(self, &to->places[TEXELS], 0, address, size);
        add_memory(self, &to->places[INDICES], 0, SLOT + (slot / 2 * SLOT + address % SLOT) / 2, size / 2);
    }
}

static uint64_t mix(uint64_t print, uint64_t number)
{
    print = (print ^ number) * UINT64_C(0xD6E8FEB86659FD93);
    return print ^ print >> 32;
}

static uint64_t mix_site(const scan *self, uint64_t print, const site *place)
{
    for (size_t k = 0; k < place->count; k++)
        print =
            mix(mix(print, 2 * place->extents[k].at + (place->extents[k].part == self->trace)), place->extents[k].size);
    return print;
}

/* A trace does not say how long a palette is, so it counts only as far as the texture uses it. */
static void list_texture(scan *self, stored_texture added, site palette, uint64_t hash)
{
    snprintf(added.name, sizeof added.name, "%016" PRIx64, hash);
    added.is_repeat = !set_add(&self->named, hash);

    stored_texture *of = catalog_add_texture(self->found, added);
    const size_t needed = MAX(of->colors_needed, 1);
    site_shorten(&palette, 2 * (added.shape.format == FORMAT_4X4 ? (needed + 1) / 2 * 2 : needed));
    if (added.shape.format != FORMAT_DIRECT)
        catalog_add_own_palette(self->found, of, palette, PAIRED_BY_TRACE);
}

static void look_at(scan *self, uint32_t param, uint32_t base, uint64_t frame)
{
    stored_texture added = {.shape = shape_of_param(param), .first_frame = frame};
    const size_t address = 8 * (size_t)(param & 0xFFFF), step = added.shape.format == FORMAT_PAL4 ? 8 : 16;
    site palette = {0};

    if (added.shape.format == FORMAT_NONE || !set_add(&self->looked_at, (uint64_t)base << 32 | (param & IMAGE_BITS)))
        return;
    if (added.shape.format == FORMAT_4X4)
        add_blocks(self, &added, address);
    else
        add_memory(self, &added.places[TEXELS], 0, address, piece_size(added.shape, TEXELS));
    add_memory(self, &palette, TRACE_TEXTURE_BYTES, step * (base & 0x1FFF), piece_size(added.shape, PALETTE));

    uint64_t print = mix_site(self, mix(1, param & IMAGE_BITS), &palette);
    for (piece p = TEXELS; p <= INDICES; p++)
        print = mix_site(self, print, &added.places[p]);
    if (set_add(&self->listed, print)) {
        list_texture(self, added, palette, ds3d_hash_texture(&self->player->vram, param, base));
    } else {
        free(added.places[TEXELS].extents);
        free(added.places[INDICES].extents);
        free(palette.extents);
    }
}

static void look_at_frame(scan *self, uint64_t number)
{
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(self->player->geometry, &frame);
    for (uint32_t k = 0; k < frame.polygon_count; k++)
        look_at(self, frame.polygons[k].texture, frame.polygons[k].palette, number);
}

static void play(scan *self, trace_reader *reader)
{
    trace_record record;

    while (trace_read(reader, &record)) {
        const uint64_t frame = self->player->frames;
        trace_player_apply(self->player, &record);
        if (record.kind == TRACE_TEXM || record.kind == TRACE_PALM)
            note_upload(self, &record);
        else if (trace_ends_frame(&record) || record.kind == TRACE_DRAW)
            look_at_frame(self, frame);
    }
}

bool scan_trace(catalog *found, part *in, failure *why)
{
    trace_memory memory = {in->contents.data, in->contents.size};
    scan self = {.found = found, .trace = in, .player = trace_player_new(NULL)};
    trace_reader reader;

    if (!self.player)
        return fail_with(why, "out of memory");
    found->is_trace = true;
    self.reset_memory =
        catalog_add_part(found, (blob){NEW(uint8_t, MEMORY_BYTES), MEMORY_BYTES}, in, WRAP_RESET_MEMORY);
    self.origins = NEW(uint32_t, MEMORY_BYTES);
    trace_reader_init(&reader, trace_memory_source(&memory));
    play(&self, &reader);

    const bool good = !trace_reader_failed(&reader) || fail_with(why, "offset %" PRIu64 "%s: %s", reader.offset,
                                                                 in->parent ? " (uncompressed)" : "", reader.error);
    trace_reader_free(&reader);
    trace_player_free(self.player);
    set_clear(&self.looked_at);
    set_clear(&self.listed);
    set_clear(&self.named);
    free(self.origins);
    return good;
}
