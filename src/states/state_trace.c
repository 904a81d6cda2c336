/* Maps the VRAM banks to texture memory, and writes that, main RAM and the note as records. */
#include "state_trace.h"

#include "inspect/inspector.h"
#include "trace/writer.h"

enum { TEXTURES_ON = 1 };

void state_trace_note(state_trace *self, const char *format, ...)
{
    size_t used = strlen(self->note);
    va_list arguments;

    if (used > 0 && used + 1 < sizeof self->note)
        self->note[used++] = '\n';
    va_start(arguments, format);
    vsnprintf(self->note + used, sizeof self->note - used, format, arguments);
    va_end(arguments);
}

void state_register_writes(const ds3d_registers *registers, uint32_t words[STATE_REGISTER_WORDS])
{
    for (const gx_register *which = gx_registers; which < gx_registers + GX_REGISTERS; which++) {
        for (unsigned entry = 0; entry < which->count; entry++) {
            *words++ = trace_access(which->address + entry * which->size, which->size);
            *words++ = inspect_register_value(registers, which, entry);
        }
    }
}

/* ---- VRAM ---- */

/* The processor's address of bank A, which the others follow as they do in a state. */
enum { FIRST_BANK_ADDRESS = 0x06800000 };

void state_trace_check_texture(state_trace *self, const ds3d_registers *registers, uint32_t texture, uint32_t palette)
{
    const gx_texture used = gx_locate_texture(texture, palette);
    const uint8_t *vramcnt = self->memory.vramcnt;

    if (registers->disp3dcnt & TEXTURES_ON && used.format != 0)
        self->lacking_textures +=
            !guest_locate_in_banks(vramcnt, DS3D_TEXTURE_SPACE, used.address).bank ||
            (used.has_palette && !guest_locate_in_banks(vramcnt, DS3D_PALETTE_SPACE, used.palette_address).bank);
}

/* Where banks overlap, the console reads the bitwise or of them. No bank is smaller than a palette slot. */
static bool write_space(const state_trace *self, unsigned space, trace_kind kind, uint32_t size)
{
    uint8_t *mapped = calloc(1, size);

    if (!mapped)
        return false;
    for (unsigned bank = 0; bank < GUEST_BANKS; bank++) {
        for (uint32_t start = 0; start < size; start += DS3D_PALETTE_SLOT_SIZE) {
            const guest_vram_place place = guest_locate_in_bank(self->memory.vramcnt, bank, space, start);
            for (size_t i = 0; place.bank && i < DS3D_PALETTE_SLOT_SIZE; i++)
                mapped[start + i] |= self->memory.vram[place.address - FIRST_BANK_ADDRESS + i];
        }
    }
    trace_write_memory(self->out, (trace_record){.kind = kind}, mapped, size);
    free(mapped);
    return true;
}

/* ---- The end of the trace ---- */

static void write_bytes(FILE *out, trace_record record, const void *bytes, size_t count)
{
    record.bytes = bytes;
    record.byte_count = count;
    trace_write(out, &record);
}

/* The optional records come last, since `ds3d cut` leaves out what precedes the frame's list. */
bool state_trace_finish(state_trace *self, const char *name, trace_kind last, failure *why)
{
    const uint32_t rows = DS3D_HEIGHT;

    if (!write_space(self, DS3D_TEXTURE_SPACE, TRACE_TEXM, TRACE_TEXTURE_BYTES) ||
        !write_space(self, DS3D_PALETTE_SPACE, TRACE_PALM, TRACE_PALETTE_BYTES))
        return fail_for_memory(why);
    if (self->lacking_textures > 0)
        state_trace_note(self,
                         "textures are missing from %u of the polygons: no VRAM bank was mapped there when the "
                         "state was saved",
                         self->lacking_textures);
    write_bytes(self->out, (trace_record){.kind = TRACE_OPTIONAL, .tag = "vmap"}, self->memory.vramcnt, GUEST_BANKS);
    trace_write_memory(self->out, (trace_record){.kind = TRACE_OPTIONAL, .tag = "mram"}, self->memory.main_ram,
                       GUEST_RAM_BYTES);
    write_bytes(self->out, (trace_record){.kind = TRACE_OPTIONAL, .tag = "note"}, self->note, strlen(self->note));
    write_bytes(self->out, (trace_record){.kind = TRACE_NAME}, name, strlen(name));
    trace_write(self->out, &(trace_record){.kind = last, .words = &rows, .word_count = last == TRACE_DRAW});
    return true;
}
