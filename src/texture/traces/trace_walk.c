/* Follows a trace's uploads, and finds the textures in each frame's polygons; see trace_walk.h. A texture is hashed
 * again only if an upload has touched one of its pages. */
#include "trace_walk.h"

#include "gx/commands.h"
#include "number_set.h"
#include "texture/catalog/names.h"
#include "trace/player.h"

enum {
    SLOT = DS3D_TEXTURE_SLOT_SIZE,
    PAGE = 256,
    IMAGE_BITS = 0x3FF0FFFF /* of TEXIMAGE_PARAM: all but repeating, mirroring and the coordinates' source */
};

typedef struct walk {
    const trace_visitor *visitor;
    trace_player *player;
    buffer memory;
    uint64_t *origins;
    uint64_t uploads;                       /* so far, plus 1 */
    uint64_t page_ages[VIDEO_BYTES / PAGE]; /* that count after the last upload to each page */
    number_set visited;                     /* PLTT_BASE << 32 | TEXIMAGE_PARAM, with that count at the last visit */
    number_set named;                       /* the hashes that the visitor has had */
} walk;

static void note_upload(walk *self, const trace_record *record)
{
    const size_t at = (record->kind == TRACE_PALM ? TRACE_TEXTURE_BYTES : 0) + record->words[0];

    memcpy(self->memory.contents.data + at, record->bytes, record->byte_count);
    for (size_t i = 0; i < record->byte_count; i++)
        self->origins[at + i] = upload_origin(record) + i;
    self->uploads++;
    for (size_t page = at / PAGE; page * PAGE < at + record->byte_count; page++)
        self->page_ages[page] = self->uploads;
}

/* Adds memory from an address on, which wraps within the space that starts at `base` (docs/hardware/textures.md,
 * Memory). */
static void add_memory(buffer *memory, location *to, size_t base, size_t address, size_t size)
{
    const size_t space = base ? TRACE_PALETTE_BYTES : TRACE_TEXTURE_BYTES;

    for (size_t done = 0, count; done < size; done += count) {
        const size_t at = (address + done) % space;
        count = MIN(size - done, space - at);
        location_add(to, memory, base + at, count);
    }
}

/* A 4x4 block's index lies in slot 1, where codes themselves read as 0 (docs/hardware/textures.md, Format 5). */
static void add_blocks(buffer *memory, drawn_texture *to)
{
    size_t address = to->address;

    for (size_t left = piece_size(to->desc, TEXELS), size; left > 0; left -= size, address += size) {
        const size_t slot = address / SLOT % 4;
        size = MIN(left, SLOT - address % SLOT);
        if (slot == 1)
            location_add(&to->where[TEXELS], NULL, 0, size);
        else
            add_memory(memory, &to->where[TEXELS], 0, address, size);
        add_memory(memory, &to->where[INDICES], 0, SLOT + (slot / 2 * SLOT + address % SLOT) / 2, size / 2);
    }
}

drawn_texture drawn_texture_locate(buffer *memory, uint32_t param, uint32_t base)
{
    const gx_texture fields = gx_locate_texture(param, base);
    drawn_texture drawn = {
        .desc = desc_of_param(param), .address = fields.address, .palette_address = fields.palette_address};

    if (drawn.desc.format == FORMAT_4X4)
        add_blocks(memory, &drawn);
    else
        add_memory(memory, &drawn.where[TEXELS], 0, drawn.address, piece_size(drawn.desc, TEXELS));
    add_memory(memory, &drawn.where[PALETTE], TRACE_TEXTURE_BYTES, drawn.palette_address,
               piece_size(drawn.desc, PALETTE));
    return drawn;
}

void drawn_texture_free(drawn_texture *self)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(self->where[p].extents.at);
}

static bool has_upload_after(const walk *self, const drawn_texture *drawn, uint64_t age)
{
    for (const location *where = drawn->where; where < drawn->where + PIECE_COUNT; where++)
        ARRAY_EACH (const extent, range, where->extents)
            for (size_t page = range->at / PAGE; range->buffer && page * PAGE < range->at + range->size; page++)
                if (self->page_ages[page] > age)
                    return true;
    return false;
}

static bool visit_texture(walk *self, uint32_t param, uint32_t base, uint64_t frame)
{
    uint64_t *age = set_note(&self->visited, (uint64_t)base << 32 | (param & IMAGE_BITS));
    bool good = true;

    if (*age == self->uploads || desc_of_param(param).format == FORMAT_NONE)
        return true;

    drawn_texture drawn = drawn_texture_locate(&self->memory, param, base);
    drawn.frame = frame;
    drawn.origins = self->origins;
    if (*age == 0 || has_upload_after(self, &drawn, *age)) {
        drawn.hash = ds3d_hash_texture(&self->player->vram, param, base);
        drawn.is_repeat = !set_add(&self->named, drawn.hash);
        good = self->visitor->texture(self->visitor->user, &drawn);
    }
    *age = self->uploads;
    drawn_texture_free(&drawn);
    return good;
}

static bool visit_frame(walk *self, uint64_t number)
{
    ds3d_frame frame = {.size = sizeof frame};

    if (self->visitor->progress)
        self->visitor->progress(self->visitor->progress_user, number);
    ds3d_get_frame(self->player->geometry, &frame);
    for (uint32_t k = 0; k < frame.polygon_count; k++) {
        const ds3d_polygon *one = &frame.polygons[k];
        const bool is_as_last = k > 0 && one->texture == one[-1].texture && one->palette == one[-1].palette;
        if (!is_as_last && !visit_texture(self, one->texture, one->palette, number))
            return false;
    }
    return true;
}

bool trace_walk(trace_reader *reader, const trace_visitor *visitor)
{
    walk self = {.visitor = visitor, .player = require_allocated(trace_player_new(NULL)), .uploads = 1};
    trace_record record;
    bool good = true;

    self.memory.contents = (blob){ALLOCATE(uint8_t, VIDEO_BYTES), VIDEO_BYTES};
    self.origins = ALLOCATE(uint64_t, VIDEO_BYTES);
    for (size_t at = 0; at < VIDEO_BYTES; at++)
        self.origins[at] = at;
    while (good && trace_read(reader, &record)) {
        const uint64_t frame = self.player->frames;
        trace_player_pass(self.player, &record);
        if (record.kind == TRACE_TEXM || record.kind == TRACE_PALM)
            note_upload(&self, &record);
        else if (trace_ends_frame(&record) || record.kind == TRACE_DRAW)
            good = visit_frame(&self, frame);
    }
    trace_player_free(self.player);
    set_clear(&self.visited);
    set_clear(&self.named);
    free(self.memory.contents.data);
    free(self.origins);
    return good;
}

static location add_copy(catalog *self, const location *where, size_t most)
{
    blob bytes = location_read(where, CONTENTS);
    location copy = {0};

    bytes.size = MIN(bytes.size, most);
    bytes.data = reallocate(bytes.data, bytes.size);
    location_add(&copy, catalog_add_buffer(self, bytes, NULL, WRAP_NONE), 0, bytes.size);
    return copy;
}

size_t drawn_palette_size(texture_desc desc, size_t colors_needed)
{
    const size_t needed = MAX(colors_needed, 1);
    return desc.format == FORMAT_DIRECT ? 0 : 2 * (desc.format == FORMAT_4X4 ? (needed + 1) / 2 * 2 : needed);
}

stored_texture *catalog_add_drawn(catalog *self, const drawn_texture *drawn)
{
    stored_texture added = {.desc = drawn->desc};

    self->is_trace = true;
    name_by_hash(added.name, drawn->hash);
    for (piece p = TEXELS; p <= INDICES; p++)
        added.where[p] = add_copy(self, &drawn->where[p], SIZE_MAX);

    stored_texture *tex = catalog_add_texture(self, added);
    const size_t size = drawn_palette_size(added.desc, tex->colors_needed);
    if (size > 0)
        catalog_add_own_palette(self, tex, add_copy(self, &drawn->where[PALETTE], size), PAIRED_BY_TRACE);
    return tex;
}
