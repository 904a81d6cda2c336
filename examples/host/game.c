#include "console.h"

/* GXSTAT's top byte, and its busy bit. */
enum { IRQ_WHEN_FIFO_EMPTY = 2 << 6, GXSTAT_BUSY = 1 << 27 };

/* An empty FIFO leaves four entries in the PIPE, behind the one that is running. None takes 300 cycles. */
enum { PIPE_CYCLES = 5 * 300 };

bool game_can_play(const trace_record *record)
{
    return record->kind != TRACE_STAT && record->kind != TRACE_LTCH && record->kind != TRACE_DRAW;
}

static void sleep_until(console *ds, uint32_t interrupt)
{
    console_write(ds, REG_IF, 4, interrupt);
    ds->state.awaited = interrupt;
}

static void map_banks(console *ds, bool to_3d)
{
    static const uint8_t offsets[BANK_COUNT] = {0, 1, 2, 3, 0, 2, 3}; /* so that they lie end to end */

    for (uint32_t bank = 0; bank < BANK_COUNT; bank++)
        console_write(ds, REG_VRAMCNT + bank, 1,
                      to_3d ? BANK_TO_3D | (uint32_t)offsets[bank] << BANK_OFFSET_SHIFT : BANK_TO_CPU);
}

static void upload_textures(const game *self, console *ds)
{
    map_banks(ds, false);
    for (const trace_record *record = self->frame_start; record < self->next; record++)
        if (record->kind == TRACE_TEXM || record->kind == TRACE_PALM)
            banks_write(&ds->state.vram, record->words[0] + (record->kind == TRACE_PALM ? BANKS_PALETTE_START : 0U),
                        record->bytes, record->byte_count);
    map_banks(ds, true);
}

/* Returns whether the record is finished. A trace's writes outside the engine must not reach the console. */
static bool write_register(game *self, console *ds, const trace_record *record)
{
    if (self->word < record->word_count) {
        const uint32_t access = record->words[self->word], address = trace_access_address(access);

        if (console_is_3d_register(address))
            console_write(ds, address, trace_access_width(access), record->words[self->word + 1]);
        self->word += 2;
    }
    return self->word == record->word_count;
}

static void send(game *self, console *ds)
{
    const trace_record *record = self->next;

    if (record->kind == TRACE_WRIT && !write_register(self, ds, record))
        return;
    if (record->kind == TRACE_FIFO) {
        console_start_dma(ds, record->words, record->word_count);
    } else if (record->kind == TRACE_POWR) {
        console_write(ds, REG_POWCNT1, 2, record->words[0]);
    } else if (record->kind == TRACE_VBLK) {
        console_write(ds, REG_GXSTAT + 3, 1, IRQ_WHEN_FIFO_EMPTY);
        sleep_until(ds, IRQ_GXFIFO);
        self->phase = GAME_FIFO_EMPTY;
    }
    self->next++;
    self->word = 0;
}

void game_step(game *self, console *ds)
{
    switch (self->phase) {
    case GAME_SENDING:
        if (self->next < self->end)
            send(self, ds);
        else
            sleep_until(ds, IRQ_VBLANK);
        break;
    case GAME_FIFO_EMPTY:
        console_write(ds, REG_GXSTAT + 3, 1, 0);
        if (console_read(ds, REG_GXSTAT, 4) & GXSTAT_BUSY)
            ds->state.bus_free_at += PIPE_CYCLES;
        self->phase = GAME_AWAITING_BLANK;
        break;
    case GAME_AWAITING_BLANK:
        sleep_until(ds, IRQ_VBLANK);
        self->phase = GAME_IN_BLANK;
        break;
    case GAME_IN_BLANK:
        upload_textures(self, ds);
        self->frame_start = self->next;
        self->finished_frames++;
        self->phase = GAME_SENDING;
        break;
    }
}
