/* A toy console around ds3d_bus.h, as a pattern for an emulator's glue: cc -O2 host.c && ./a.out > host.ppm
 *
 * It has a scheduler, an interrupt flag, a DMA channel and two VRAM banks. A small state machine stands in for the
 * ARM9, and moves a striped panel across the screen. The program plays some frames, saves a state during a stall, and
 * plays the rest twice from it. It prints the last frame as a PPM picture, and a summary on standard error. */
#define DS3D_IMPLEMENTATION
#include "ds3d_bus.h"
#include "ds3d_g3.h"
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_CYCLES = 2130, VBLANK_LINE = 192, RENDER_LINE = 215, FRAME_LINES = 263, DMA_BURST = 112, RAM_WORDS = 4096 };

enum {
    DISP3DCNT = 0x04000060,
    IF = 0x04000214,
    VRAMCNT_A = 0x04000240,
    VRAMCNT_F = 0x04000245,
    POWCNT1 = 0x04000304,
    CLEAR_COLOR = 0x04000350,
    CLEAR_DEPTH = 0x04000354,
    SWAP_BUFFERS = 0x04000540,
    GXSTAT = 0x04000600
};

enum { IRQ_VBLANK = 1, IRQ_GXFIFO = 1 << 21 }; /* bits of IF */
enum { BANK_TO_3D = 0x83 };                    /* VRAMCNT: bank A as texture slot 0, or bank F as palette slot 0 */

/* All of the console but the 3D engine. It has no pointers, so a copy of it is its half of a save state. */
typedef struct machine {
    uint64_t now;   /* in bus cycles */
    uint64_t lines; /* of the display, since the start */
    uint32_t interrupt_flags;
    struct {
        uint32_t next, end; /* the words of `ram` that it has yet to send to GXFIFO */
        bool immediate;     /* otherwise it is in GXFIFO mode, and waits for DS3D_DMA before each burst */
    } dma;
    uint8_t vramcnt_a, vramcnt_f;
    uint8_t bank_a[DS3D_TEXTURE_SLOT_SIZE], bank_f[DS3D_PALETTE_SLOT_SIZE];
    uint32_t ram[RAM_WORDS];
    enum { BOOT, AWAIT_VBLANK, AWAIT_DMA, AWAIT_EMPTY_FIFO } game_step;
    int game_frames;
    unsigned bursts, stalls, fifo_interrupts;
    uint32_t screen[DS3D_HEIGHT][DS3D_WIDTH];
} machine;

typedef struct console {
    machine m;
    ds3d_bus *bus;
    ds3d_renderer *renderer;
    unsigned signals; /* as the bus last returned them */
} console;

/* ---- The glue ---- */

/* Signals are levels. So the interrupt flag is set again after the game clears it, for as long as the level holds. */
static void take_signals(console *ds, unsigned signals)
{
    ds->m.stalls += (signals & ~ds->signals & DS3D_STALL) != 0;
    ds->signals = signals;
    if (signals & DS3D_IRQ)
        ds->m.interrupt_flags |= IRQ_GXFIFO;
}

static uint32_t read_io(console *ds, uint32_t address, unsigned width)
{
    if (ds3d_bus_decodes(address))
        return ds3d_bus_read(ds->bus, ds->m.now, address, width);
    return address == IF ? ds->m.interrupt_flags : 0;
}

static void write_io(console *ds, uint32_t address, unsigned width, uint32_t value)
{
    machine *m = &ds->m;

    if (ds3d_bus_decodes(address)) {
        take_signals(ds, ds3d_bus_write(ds->bus, m->now, address, width, value));
    } else if (address == POWCNT1) {
        take_signals(ds, ds3d_bus_set_power(ds->bus, m->now, value));
    } else if (address == IF) {
        m->interrupt_flags &= ~value;
        take_signals(ds, ds3d_bus_run(ds->bus, m->now));
    } else if (address == VRAMCNT_A) {
        m->vramcnt_a = (uint8_t)value;
    } else if (address == VRAMCNT_F) {
        m->vramcnt_f = (uint8_t)value;
    }
}

/* Returns whether it sent anything. An immediate DMA runs on into a stall, and the bus keeps the words that wait. */
static bool step_dma(console *ds)
{
    machine *m = &ds->m;
    const uint32_t left = m->dma.end - m->dma.next;
    const uint32_t count = m->dma.immediate || left < DMA_BURST ? left : DMA_BURST;

    if (left == 0 || !(m->dma.immediate || ds->signals & DS3D_DMA))
        return false;
    take_signals(ds, ds3d_bus_write_fifo(ds->bus, m->now, m->ram + m->dma.next, count));
    m->dma.next += count;
    m->bursts += !m->dma.immediate;
    return true;
}

/* The renderer copies what the frame needs, so the game may remap and overwrite the banks while rows are drawn. */
static void begin_frame(console *ds)
{
    const ds3d_vram vram = {.texture = {ds->m.vramcnt_a == BANK_TO_3D ? ds->m.bank_a : NULL},
                            .palette = {ds->m.vramcnt_f == BANK_TO_3D ? ds->m.bank_f : NULL}};

    ds3d_bus_begin_frame(ds->bus, ds->renderer, &vram);
}

static void start_line(console *ds, unsigned line)
{
    if (line < DS3D_HEIGHT) {
        ds3d_render_rows(ds->renderer, 0, line, 1);
        ds3d_copy_row(ds->renderer, line, 0, DS3D_FORMAT_6665, ds->m.screen[line]); /* for the 2D engine to blend */
    } else if (line == VBLANK_LINE) {
        take_signals(ds, ds3d_bus_vblank(ds->bus, ds->m.now));
        ds->m.interrupt_flags |= IRQ_VBLANK;
    } else if (line == RENDER_LINE) {
        begin_frame(ds);
    }
}

/* ---- Save states ---- */

typedef struct save_state {
    machine m;
    size_t length;
    uint8_t engine[];
} save_state;

/* Returns a state to free, or null if there is no memory. */
static save_state *save(console *ds)
{
    const size_t bound = ds3d_bus_save(ds->bus, ds->m.now, NULL, 0);
    save_state *state = malloc(sizeof *state + bound);

    if (state) {
        state->m = ds->m;
        state->length = ds3d_bus_save(ds->bus, ds->m.now, state->engine, bound);
    }
    return state;
}

/* The engine goes first, since it may refuse the state. The renderer is not saved: it only begins the frame again. */
static bool load(console *ds, const save_state *state)
{
    if (ds3d_bus_load(ds->bus, state->m.now, state->engine, state->length) != DS3D_LOADED)
        return false;
    ds->m = state->m;
    ds->signals = ds3d_bus_run(ds->bus, ds->m.now);
    begin_frame(ds);
    return true;
}

/* ---- The game, in the place of an ARM9 ---- */

/* The texture has 8 x 8 texels of two bits. Its left half has colour 0, which is red, and its right half is blue. */
static void boot(console *ds)
{
    static const uint8_t palette[] = {0x1F, 0x00, 0x00, 0x7C};

    for (int row = 0; row < 8; row++)
        ds->m.bank_a[2 * row + 1] = 0x55;
    memcpy(ds->m.bank_f, palette, sizeof palette);
    write_io(ds, VRAMCNT_A, 1, BANK_TO_3D);
    write_io(ds, VRAMCNT_F, 1, BANK_TO_3D);
    write_io(ds, POWCNT1, 2, 0x000C);         /* both halves of the 3D engine */
    write_io(ds, DISP3DCNT, 2, 0x0001);       /* textures */
    write_io(ds, CLEAR_COLOR, 4, 0x001F03E0); /* solid green */
    write_io(ds, CLEAR_DEPTH, 2, 0x7FFF);
}

/* Builds a list in RAM, and returns its words. The panel has 16 x 16 quads, and moves 8 pixels right in each frame. */
static uint32_t build_list(machine *m)
{
    enum { STEP = DS3D_G3_ONE / 16 };
    ds3d_g3 g3;

    ds3d_g3_init(&g3, m->ram, RAM_WORDS);
    ds3d_g3_viewport(&g3, 0, 0, 255, 191);
    ds3d_g3_matrix_mode(&g3, DS3D_G3_POSITION);
    ds3d_g3_identity(&g3);
    ds3d_g3_translate(&g3, m->game_frames * STEP, 0, 0);
    ds3d_g3_tex_image_param(&g3, DS3D_G3_PAL4, DS3D_G3_TEXGEN_NONE, 8, 8, 0, 0);
    ds3d_g3_polygon_attr(&g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_NONE, 0, 31, 0);
    ds3d_g3_color(&g3, DS3D_G3_RGB(31, 31, 31));
    ds3d_g3_begin(&g3, DS3D_G3_QUADS);
    for (int quad = 0; quad < 16 * 16; quad++) {
        for (int corner = 0; corner < 4; corner++) {
            const int right = corner == 1 || corner == 2, up = corner >= 2;

            ds3d_g3_tex_coord(&g3, right * 8 * DS3D_G3_ONE, up * 8 * DS3D_G3_ONE);
            ds3d_g3_vertex_xy(&g3, (quad % 16 - 8 + right) * STEP, (quad / 16 - 8 + up) * STEP);
        }
    }
    return (uint32_t)ds3d_g3_finish(&g3);
}

static bool take_interrupt(console *ds, uint32_t flag)
{
    if (!(read_io(ds, IF, 4) & flag))
        return false;
    write_io(ds, IF, 4, flag);
    return true;
}

/* In each frame the game sends a list by DMA, in each mode by turns, and swaps once the FIFO has run empty. Returns
 * false if it is waiting. */
static bool step_game(console *ds)
{
    machine *m = &ds->m;

    if (m->game_step == BOOT) {
        boot(ds);
        m->game_step = AWAIT_VBLANK;
    } else if (m->game_step == AWAIT_VBLANK && take_interrupt(ds, IRQ_VBLANK)) {
        m->dma.next = 0;
        m->dma.end = build_list(m);
        m->dma.immediate = m->game_frames % 2 == 1;
        m->game_step = AWAIT_DMA;
    } else if (m->game_step == AWAIT_DMA && m->dma.next == m->dma.end) {
        write_io(ds, GXSTAT, 4, 2U << 30); /* interrupt while the FIFO is empty */
        m->game_step = AWAIT_EMPTY_FIFO;
    } else if (m->game_step == AWAIT_EMPTY_FIFO && take_interrupt(ds, IRQ_GXFIFO)) {
        write_io(ds, GXSTAT, 4, 0);
        write_io(ds, IF, 4, IRQ_GXFIFO); /* only now does it stay clear */
        write_io(ds, SWAP_BUFFERS, 4, 0);
        m->fifo_interrupts++;
        m->game_frames++;
        m->game_step = AWAIT_VBLANK;
    } else {
        return false;
    }
    return true;
}

/* ---- The scheduler ---- */

/* A stall stops the ARM9 and its DMA. While neither has work, time jumps to the next change of a signal that matters.
 * Their own steps take no time in this toy. */
static void run_line(console *ds)
{
    machine *m = &ds->m;
    const uint64_t end = m->now + LINE_CYCLES;

    start_line(ds, (unsigned)(m->lines++ % FRAME_LINES));
    while (m->now < end) {
        if (!(ds->signals & DS3D_STALL) && (step_dma(ds) || step_game(ds)))
            continue;

        const unsigned awaited = DS3D_IRQ | DS3D_STALL | (m->dma.next < m->dma.end ? DS3D_DMA : 0);
        const uint64_t deadline = ds3d_bus_deadline(ds->bus, awaited);
        m->now = deadline < end ? deadline : end;
        take_signals(ds, ds3d_bus_run(ds->bus, m->now));
    }
}

static void run_until(console *ds, unsigned frame, unsigned line)
{
    while (ds->m.lines < (uint64_t)frame * FRAME_LINES + line)
        run_line(ds);
}

static void print_summary(const char *title, const machine *m)
{
    fprintf(stderr, "%s: %d lists, %u DMA bursts, %u stalls, %u FIFO interrupts\n", title, m->game_frames, m->bursts,
            m->stalls, m->fifo_interrupts);
}

static bool play(console *ds)
{
    enum { SAVED_FRAME = 3, LAST_FRAME = 6 };

    take_signals(ds, ds3d_bus_set_power(ds->bus, 0, 0)); /* a console starts with the 3D engine off */
    run_until(ds, SAVED_FRAME, VBLANK_LINE + 1);
    print_summary(ds->signals & DS3D_STALL ? "saved in a stall" : "saved", &ds->m);
    save_state *state = save(ds);
    run_until(ds, LAST_FRAME, VBLANK_LINE);
    print_summary("played on", &ds->m);

    const bool loaded = state && load(ds, state);
    free(state);
    if (!loaded)
        return false;
    run_until(ds, LAST_FRAME, VBLANK_LINE);
    print_summary("loaded and played again", &ds->m);
    return true;
}

int main(void)
{
    static console ds;
    const ds3d_config config = {.flags = DS3D_TIMED};
    const size_t bus_size = ds3d_bus_size(&config, DS3D_LONGEST_DMA), renderer_size = ds3d_renderer_size(&config);
    char *memory = bus_size && renderer_size ? malloc(bus_size + renderer_size) : NULL;
    if (!memory)
        return 1;
    ds.bus = ds3d_bus_init(memory, bus_size, &config, DS3D_LONGEST_DMA);
    ds.renderer = ds3d_renderer_init(memory + bus_size, renderer_size, &config);

    const bool played = play(&ds);
    free(memory);
    if (!played)
        return 1;

    printf("P3 %d %d 63\n", DS3D_WIDTH, DS3D_HEIGHT);
    for (int i = 0; i < DS3D_WIDTH * DS3D_HEIGHT; i++) {
        const uint32_t pixel = ds.m.screen[i / DS3D_WIDTH][i % DS3D_WIDTH];
        printf("%u %u %u\n", pixel & 63, pixel >> 8 & 63, pixel >> 16 & 63);
    }
    return 0;
}
