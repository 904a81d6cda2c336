#include "console.h"

enum { LINE_CYCLES = 2130, LINE_COUNT = 263, VBLANK_LINE = 192, RENDER_LINE = 215 };
enum { ACCESS_CYCLES = 2, BURST_WORDS = 112 };

/* The engine's interrupt is a level, so acknowledging it has no effect while its condition holds. */
static uint32_t requests(const console *self)
{
    return self->state.requests | (self->gpu.signals & DS3D_IRQ ? IRQ_GXFIFO : 0);
}

uint32_t console_read(console *self, uint32_t address, unsigned width)
{
    self->state.bus_free_at += ACCESS_CYCLES;
    return console_is_3d_register(address) ? gpu3d_read(&self->gpu, self->state.now, address, width) : 0;
}

void console_write(console *self, uint32_t address, unsigned width, uint32_t value)
{
    machine *state = &self->state;

    state->bus_free_at += ACCESS_CYCLES;
    if (console_is_3d_register(address))
        gpu3d_write(&self->gpu, state->now, address, width, value);
    else if (address == REG_POWCNT1)
        gpu3d_set_power(&self->gpu, state->now, value);
    else if (address == REG_IF)
        state->requests &= ~value;
    else if (address == REG_BG0HOFS)
        state->scroll = value;
    else if (address - REG_VRAMCNT < BANK_COUNT)
        state->vram.control[address - REG_VRAMCNT] = (uint8_t)value;
}

void console_start_dma(console *self, const uint32_t *words, size_t count)
{
    self->state.dma.source = words;
    self->state.dma.words_left = count;
}

/* A burst that a stall has cut short goes on afterwards, whatever the DMA request says by then. */
static void step_dma(console *self)
{
    machine *state = &self->state;

    if (state->dma.burst_left == 0) {
        state->dma.burst_left = state->dma.words_left < BURST_WORDS ? state->dma.words_left : BURST_WORDS;
        self->bursts++;
    }

    const size_t taken = gpu3d_write_fifo(&self->gpu, state->now, state->dma.source, state->dma.burst_left);
    state->dma.source += taken;
    state->dma.words_left -= taken;
    state->dma.burst_left -= taken;
    state->bus_free_at += taken;
}

static bool bus_has_work(const console *self)
{
    const machine *state = &self->state;

    if (self->gpu.signals & DS3D_STALL)
        return false;
    if (state->dma.words_left > 0)
        return state->dma.burst_left > 0 || self->gpu.signals & DS3D_DMA;
    return state->awaited == 0 || state->awaited & requests(self);
}

static void step_bus(console *self)
{
    machine *state = &self->state;

    state->bus_free_at = state->now;
    if (state->dma.words_left > 0) {
        step_dma(self);
    } else {
        self->interrupts += state->awaited == IRQ_GXFIFO;
        state->awaited = 0;
        game_step(&state->game, self);
    }
    self->stalls += (self->gpu.signals & DS3D_STALL) != 0;
}

void console_start_rendering(console *self)
{
    const ds3d_vram vram = banks_slots(&self->state.vram);

    gpu3d_start_rendering(&self->gpu, &vram);
}

static void start_line(console *self)
{
    machine *state = &self->state;

    state->line = (state->line + 1) % LINE_COUNT;
    state->next_line_at += LINE_CYCLES;
    if (state->line < DS3D_HEIGHT) {
        gpu3d_read_row(&self->gpu, state->line, state->scroll, self->screen[state->line]);
    } else if (state->line == VBLANK_LINE) {
        gpu3d_vblank(&self->gpu, state->now);
        state->requests |= IRQ_VBLANK;
    } else if (state->line == RENDER_LINE) {
        console_start_rendering(self);
    }
}

/* Time jumps to the next of three events: the start of a line, the engine's deadline, or the next bus access. */
static void run_line(console *self)
{
    machine *state = &self->state;

    for (;;) {
        const uint64_t ready_at = state->bus_free_at > state->now ? state->bus_free_at : state->now;
        const uint64_t bus_at = bus_has_work(self) ? ready_at : NEVER;

        state->now = self->gpu.deadline < bus_at ? self->gpu.deadline : bus_at;
        if (state->now >= state->next_line_at)
            break;
        if (state->now == self->gpu.deadline)
            gpu3d_catch_up(&self->gpu, state->now);
        else
            step_bus(self);
    }
    state->now = state->next_line_at;
    start_line(self);
}

void console_run_to_line(console *self, unsigned line)
{
    do
        run_line(self);
    while (self->state.line != line);
}
