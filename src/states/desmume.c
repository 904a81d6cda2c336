/* Checks the header, unpacks and finds the chunks, and reads memory and the registers. The polygons are for
 * desmume_list.c, or for core_chunk.c if ds3d's core saved the state. */
#include "desmume.h"

#include <zlib.h>

#include "core_chunk.h"
#include "desmume_list.h"

enum { HEADER_BYTES = 32, FORMAT = 12 };
enum { CHUNK_MEMORY = 4, CHUNK_3D_REGISTERS = 90, CHUNK_3D_LISTS = 91, CHUNK_CORE = 0x64337364 };

/* Offsets in the field 9REG, which count from 0x04000000. WRAMCNT lies between VRAMCNT of banks G and H. */
enum { IO_START = 0x04000000, IO_BYTES = 0x400, VRAMCNT_A = 0x240, VRAMCNT_H = 0x248, BANK_H = 7 };

/* The chunks that matter. One that is absent has null data. */
typedef struct chunks {
    blob memory, registers, lists, core;
} chunks;

/* ---- Chunks and fields ---- */

/* Each is a number, a size and its bytes. A number of all ones ends them. */
static bool find_chunks(blob body, chunks *found, failure *why)
{
    *found = (chunks){.core = {NULL, 0}};
    for (size_t at = 0; u32_at(body, at) != UINT32_MAX;) {
        const blob chunk = blob_slice(body, at + 8, u32_at(body, at + 4));
        if (!chunk.data)
            return fail_with(why, "the DeSmuME state is damaged: the chunk at byte %zu runs past its end",
                             HEADER_BYTES + at);
        switch (u32_at(body, at)) {
        case CHUNK_MEMORY: found->memory = chunk; break;
        case CHUNK_3D_REGISTERS: found->registers = chunk; break;
        case CHUNK_3D_LISTS: found->lists = chunk; break;
        case CHUNK_CORE: found->core = chunk; break;
        default: break;
        }
        at += 8 + chunk.size;
    }
    return true;
}

/* A chunk that is a run of fields, each a name, the size and number of its elements, and their bytes. */
typedef struct table {
    blob chunk;
    const char *missing; /* the name of a field that was asked for, and is absent or too short */
} table;

/* The first `size` bytes of the first field of a name. If there are none, the blob is empty, and reads as zero. */
static blob field(table *self, const char *name, size_t size)
{
    static uint8_t nothing;
    const blob chunk = self->chunk;

    for (size_t at = 0; chunk.data && blob_holds(chunk, at, 12);) {
        const uint64_t length = (uint64_t)u32_at(chunk, at + 4) * u32_at(chunk, at + 8);
        if (length > chunk.size - at - 12)
            break;
        if (memcmp(chunk.data + at, name, 4) == 0 && length >= size)
            return blob_part(chunk, at + 12, size);
        at += 12 + (size_t)length;
    }
    self->missing = name;
    return (blob){&nothing, 0};
}

static uint32_t word(table *self, const char *name) { return u32_at(field(self, name, 4), 0); }

static bool is_whole(const table *self, unsigned number, failure *why)
{
    return !self->missing || fail_with(why,
                                       "the DeSmuME state is damaged, or of an unknown version: it lacks the field "
                                       "%s of chunk %u",
                                       self->missing, number);
}

/* ---- Contents ---- */

static bool read_memory(blob chunk, state_memory *memory, blob *io, failure *why)
{
    table fields = {chunk, NULL};

    memory->main_ram = field(&fields, "WRAM", GUEST_RAM_BYTES).data;
    memory->vram = field(&fields, "LCDM", STATE_VRAM_BYTES).data;
    *io = field(&fields, "9REG", IO_BYTES);
    for (size_t bank = 0; bank < GUEST_BANKS; bank++)
        memory->vramcnt[bank] = u8_at(*io, bank < BANK_H ? VRAMCNT_A + bank : VRAMCNT_H + bank - BANK_H);
    return is_whole(&fields, CHUNK_MEMORY, why);
}

/* As last written. Some are only in the copy of the I/O space, which is wrong for others. */
static ds3d_registers read_registers(table *fields, blob io)
{
    const blob toon_table = field(fields, "GST4", 64);
    ds3d_registers registers = {
        .disp3dcnt = (uint16_t)word(fields, "GCTL"),
        .alpha_test_ref = u8_at(field(fields, "GSAR", 1), 0),
        .clear_color = word(fields, "GSCC"),
        .clear_depth = (uint16_t)(word(fields, "GSCD") >> 9),
        .clrimage_offset = (uint16_t)u16_at(io, GX_CLRIMAGE_OFFSET - IO_START),
        .fog_color = word(fields, "GSFC"),
        .fog_offset = (uint16_t)word(fields, "GSFO"),
    };

    for (size_t i = 0; i < 32; i++) {
        registers.toon_table[i] = (uint16_t)u16_at(toon_table, 2 * i);
        registers.fog_table[i] = u8_at(io, GX_FOG_TABLE - IO_START + i);
    }
    for (size_t i = 0; i < 8; i++)
        registers.edge_color[i] = (uint16_t)u16_at(io, GX_EDGE_COLOR - IO_START + 2 * i);
    return registers;
}

static bool convert_chunks(blob body, state_trace *trace, failure *why)
{
    chunks found;
    blob io;

    if (!find_chunks(body, &found, why) || !read_memory(found.memory, &trace->memory, &io, why))
        return false;
    if (found.core.data)
        return core_chunk_convert(found.core, trace, why);

    table fields = {found.registers, NULL};
    const desmume_engine engine = {
        .registers = read_registers(&fields, io),
        .swap_waits = word(&fields, "GLSB"),
        .latest_swap = word(&fields, "GSPF"),
        .finished_swap = word(&fields, "GSAF"),
        .projection = field(&fields, "GMCU", 64),
        .lists = found.lists,
    };
    return is_whole(&fields, CHUNK_3D_REGISTERS, why) && desmume_list_convert(&engine, trace, why);
}

/* ---- The file ---- */

static bool convert_packed(blob packed, size_t length, state_trace *trace, failure *why)
{
    if (length > STATE_LIMIT)
        return fail_for_size(why);

    const blob body = {malloc(length + 1), length};
    uLongf unpacked = length;
    const int result = body.data ? uncompress(body.data, &unpacked, packed.data, packed.size) : Z_MEM_ERROR;
    const bool converted = result == Z_OK && unpacked == length ? convert_chunks(body, trace, why)
                           : result == Z_MEM_ERROR
                               ? fail_for_memory(why)
                               : fail_with(why, "the DeSmuME state is damaged: its compressed data does not unpack");
    free(body.data);
    return converted;
}

/* The header has the format at 16, the length at 24 and the packed length at 28. Unless the chunks are packed, the
 * length includes the header. */
bool desmume_convert(blob state, state_trace *trace, failure *why)
{
    const uint32_t length = u32_at(state, 24), packed_length = u32_at(state, 28);
    const bool is_packed = packed_length != UINT32_MAX;
    const uint64_t end = is_packed ? (uint64_t)HEADER_BYTES + packed_length : length;

    if (state.size < HEADER_BYTES)
        return fail_with(why, "the DeSmuME state is cut short inside its header");
    if (!blob_starts_with(state, "DeSmuME SState") || end < HEADER_BYTES)
        return fail_with(why, "the DeSmuME state is damaged: its header is wrong");
    if (u32_at(state, 16) != FORMAT)
        return fail_with(why, "the DeSmuME state has format version %lu, and only %d (from DeSmuME 0.9.11 on) is known",
                         (unsigned long)u32_at(state, 16), FORMAT);
    if (end > state.size)
        return fail_with(why, "the DeSmuME state is cut short: it has %zu of its %llu bytes", state.size,
                         (unsigned long long)end);

    const blob body = blob_slice(state, HEADER_BYTES, (size_t)end - HEADER_BYTES);
    return is_packed ? convert_packed(body, length, trace, why) : convert_chunks(body, trace, why);
}
