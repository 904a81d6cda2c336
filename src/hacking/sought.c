#include "sought.h"

#include <inttypes.h>
#include <zlib.h>

#include "base/hash_name.h"
#include "base/minmax.h"
#include "base/search.h"
#include "inspect/namer.h"
#include "inspect/origins.h"
#include "texture/traces/number_set.h"
#include "texture/traces/trace_walk.h"

/* A loop that sends a list may be unrolled over so many bytes of code. */
enum { LOOP_BYTES = 64 };

typedef struct gathering {
    const inspect_frame *frame;
    sought_list found;
    number_set known; /* checksums of the lists and matrices so far, each with its index plus 1 */
} gathering;

/* ---- Textures ---- */

/* A trace does not say how long a palette is. This takes what the texture shows, but enough to search for. */
static void trim_palette(texture *self)
{
    blob *palette = &self->pieces[PALETTE];
    palette->size = MIN(palette->size, MAX(2 * mark_used_colors(self, NULL, NULL), SEARCH_SHORTEST));
}

static void add_texture(gathering *self, buffer *memory, const ds3d_polygon *polygon, uint64_t hash)
{
    drawn_texture drawn = drawn_texture_locate(memory, polygon->texture, polygon->palette);
    texture read = {.desc = drawn.desc};

    for (piece p = 0; p < PIECE_COUNT; p++)
        read.pieces[p] = location_read(&drawn.where[p], CONTENTS);
    if (drawn.desc.format != FORMAT_DIRECT)
        trim_palette(&read);
    for (piece p = 0; p < PIECE_COUNT; p++) {
        if (read.pieces[p].size == 0) {
            free(read.pieces[p].data);
            continue;
        }

        const uint32_t at = (uint32_t)drawn.where[p].extents.at->at % TRACE_TEXTURE_BYTES;
        sought added = {.kind = (sought_kind)p, read.pieces[p]};
        added.desc = drawn.desc;
        added.vram = guest_locate_vram(self->frame->guest, p == PALETTE ? DS3D_PALETTE_SPACE : DS3D_TEXTURE_SPACE, at);
        hash_name_write(added.name, hash);
        if (p == PALETTE)
            snprintf(added.description, sizeof added.description, "%zu colours", palette_colors(&read));
        else
            snprintf(added.description, sizeof added.description, "%ux%u %s", drawn.desc.width, drawn.desc.height,
                     name_of_format(drawn.desc.format));
        ARRAY_APPEND(self->found, added);
    }
    drawn_texture_free(&drawn);
}

static void add_textures(gathering *self, size_t first, size_t end)
{
    const inspect_frame *frame = self->frame;
    buffer memory = {.contents = {ALLOCATE(uint8_t, VIDEO_BYTES), VIDEO_BYTES}};
    inspect_namer *namer = ALLOCATE(inspect_namer, 1);
    number_set named = {0};

    namer->vram = frame->vram;
    for (size_t slot = 0; slot < TRACE_TEXTURE_BYTES / DS3D_TEXTURE_SLOT_SIZE; slot++)
        memcpy(memory.contents.data + slot * DS3D_TEXTURE_SLOT_SIZE, frame->vram->texture[slot],
               DS3D_TEXTURE_SLOT_SIZE);
    for (size_t slot = 0; slot < TRACE_PALETTE_BYTES / DS3D_PALETTE_SLOT_SIZE; slot++)
        memcpy(memory.contents.data + TRACE_TEXTURE_BYTES + slot * DS3D_PALETTE_SLOT_SIZE, frame->vram->palette[slot],
               DS3D_PALETTE_SLOT_SIZE);
    for (const ds3d_polygon *one = frame->drawn.polygons + first; one < frame->drawn.polygons + end; one++) {
        if (desc_of_param(one->texture).format == FORMAT_NONE)
            continue;

        const uint64_t hash = inspect_hash_texture(namer, one->texture, one->palette);
        if (set_add(&named, hash))
            add_texture(self, &memory, one, hash);
    }
    set_clear(&named);
    free(namer);
    free(memory.contents.data);
}

/* ---- What commands send ---- */

/* Takes the bytes. It leaves out what has been sent before, and what is too short or too blank to tell. */
static void add_sent(gathering *self, sought added, inspect_offset command)
{
    const blob bytes = added.bytes;
    uint64_t *known = set_note(&self->known, (uint64_t)bytes.size << 32 | crc32_z(0, bytes.data, bytes.size));

    if (bytes.size < SEARCH_SHORTEST || blob_is_padding(bytes) ||
        (*known && blob_equals(bytes, self->found.at[*known - 1].bytes))) {
        free(bytes.data);
        return;
    }
    if (command)
        snprintf(added.name, sizeof added.name, "@%" PRIu64, command);
    *known = ARRAY_APPEND(self->found, added) + 1;
}

static blob bytes_of_words(const uint32_t *words, size_t count)
{
    const blob bytes = {ALLOCATE(uint8_t, 4 * count), 4 * count};

    for (size_t i = 0; i < count; i++)
        put_number(bytes.data + 4 * i, words[i], 4);
    return bytes;
}

static void add_matrix(gathering *self, inspect_index index)
{
    const inspect_list *list = self->frame->list;
    const inspect_command *command = &list->commands.at[index];
    static const char *const modes[] = {"projection", "position", "position and vector", "texture"};

    if (command->code < GX_MTX_LOAD_4X4 || command->code > GX_MTX_TRANS)
        return;

    sought added = {SOUGHT_MATRIX, bytes_of_words(inspect_parameters(list, command), command->parameter_count),
                    .origin = inspect_command_origin(self->frame->guest, list, index)};
    snprintf(added.description, sizeof added.description, "%s, %s", gx_command_layout(command->code)->name,
             modes[command->matrix_mode % 4]);
    add_sent(self, added, command->offset);
}

static void add_matrices_of(gathering *self, const inspect_polygon *polygon)
{
    const inspect_list *list = self->frame->list;
    inspect_index chain[INSPECT_MAX_CHAIN];

    for (size_t corner = 0; corner < polygon->vertex_count; corner++) {
        const inspect_index *origins = list->states.at[polygon->vertices[corner].state].origins;

        for (size_t matrix = INSPECT_ORIGIN_PROJECTION; matrix <= INSPECT_ORIGIN_TEXTURE_MATRIX; matrix++)
            for (size_t i = 0, count = inspect_list_chain(list, origins[matrix], chain); i < count; i++)
                add_matrix(self, chain[i]);
    }
}

static void add_last_projection(gathering *self, const ds3d_geometry *engine)
{
    ds3d_inspection state = {.size = sizeof state};

    ds3d_inspect(engine, &state);
    add_sent(self,
             (sought){.kind = SOUGHT_MATRIX,
                      bytes_of_words((const uint32_t *)state.projection, 16),
                      "projection",
                      "the engine's last"},
             0);
}

/* ---- Display lists ---- */

/* The writes to GXFIFO from `first` to `last`, which hold the commands from `first_command` to `last_command`. */
typedef struct packed_run {
    const guest_write *first, *last;
    inspect_index first_command, last_command;
    size_t vertices;
} packed_run;

/* Whether writes came from one place: from a row of words by DMA, or from one loop. */
static bool is_one_stream(const guest_write *first, const guest_write *last)
{
    for (const guest_write *at = first; at < last; at++) {
        const uint32_t step = at[1].origin.address - at->origin.address;

        if (!at->is_packed || !at[1].is_packed || at->origin.sender != at[1].origin.sender ||
            (at->origin.sender == GUEST_DMA ? step != 4 : step + LOOP_BYTES > 2 * LOOP_BYTES))
            return false;
    }
    return first <= last && last->is_packed;
}

/* Without origins, a list is taken to have only the commands that a model's shapes have. */
static bool belongs_to_shape(uint32_t code)
{
    return code == GX_MTX_RESTORE || code == GX_MTX_SCALE || (code >= GX_COLOR && code <= GX_VTX_DIFF) ||
           code == GX_BEGIN_VTXS;
}

/* `wanted` is a command that the list must have, or INSPECT_NONE. */
static void add_list(gathering *self, const packed_run *run, inspect_index wanted)
{
    if (run->vertices < 3 || (wanted != INSPECT_NONE && (wanted < run->first_command || wanted > run->last_command)))
        return;

    const size_t count = (size_t)(run->last - run->first) + 1;
    sought added = {SOUGHT_LIST, {ALLOCATE(uint8_t, 4 * count), 4 * count}, .origin = run->first->origin};
    for (size_t i = 0; i < count; i++)
        put_number(added.bytes.data + 4 * i, run->first[i].value, 4);
    snprintf(added.description, sizeof added.description, "%zu vertices", run->vertices);
    add_sent(self, added, inspect_list_offset(self->frame->list, run->first_command));
}

static void add_lists(gathering *self, inspect_index wanted)
{
    const inspect_list *list = self->frame->list;
    const trace_guest *guest = self->frame->guest;
    packed_run run = {0};

    for (inspect_index index = list->inherited; index < list->commands.count; index++) {
        const inspect_command *command = &list->commands.at[index];
        if (command->parameter_count == 0)
            continue;

        const inspect_offset *offsets = list->word_offsets.at + command->first;
        const guest_write *code = guest_find_write(guest, command->offset),
                          *first = guest_find_write(guest, offsets[0]),
                          *last = guest_find_write(guest, offsets[command->parameter_count - 1]);
        const bool is_listed = code && first && last && is_one_stream(first, last) &&
                               (first->origin.sender != GUEST_UNKNOWN || belongs_to_shape(command->code));
        if (!is_listed || !run.first || !is_one_stream(run.last, first)) {
            add_list(self, &run, wanted);
            run = (packed_run){0};
        }
        if (!is_listed)
            continue;
        if (!run.first)
            run = (packed_run){code + 1 == first && is_one_stream(code, first) ? code : first, .first_command = index};
        run.last = last;
        run.last_command = index;
        run.vertices += gx_is_vertex(command->code);
    }
    add_list(self, &run, wanted);
}

sought_list sought_in_frame(const inspect_frame *frame, const ds3d_geometry *engine, inspect_index polygon)
{
    const bool is_all = polygon == INSPECT_NONE;
    const inspect_polygon *sent = is_all ? NULL : inspect_frame_polygon(frame, polygon);
    gathering self = {.frame = frame};

    add_textures(&self, is_all ? 0 : polygon, is_all ? frame->drawn.polygon_count : polygon + 1);
    if (is_from_state(frame->guest)) {
        add_last_projection(&self, engine);
    } else if (sent) {
        add_lists(&self, sent->command);
        add_matrices_of(&self, sent);
    } else if (is_all) {
        add_lists(&self, INSPECT_NONE);
        for (inspect_index index = 0; index < frame->list->commands.count; index++)
            add_matrix(&self, index);
    }
    set_clear(&self.known);
    return self.found;
}

void sought_free(sought_list *self)
{
    ARRAY_EACH (sought, one, *self)
        free(one->bytes.data);
    free(self->at);
}
