#include "guest.h"

#include "support/command_list.h"

enum {
    STEP_PORT,   /* a code, then as many words as it takes, to its port */
    STEP_PACKED, /* the same as a burst */
    STEP_WORDS,  /* a count, then any words, as a burst */
    STEP_WRITE,  /* an access, then a value */
    STEP_READ,   /* an access */
    STEP_WAIT,   /* cycles, in a byte */
    STEP_SLEEP,  /* cycles, in a word */
    STEP_VBLANK,
    STEP_FRAME, /* a swap, time for it, and a vertical blank */
    STEP_POWER,
    STEP_REPEAT, /* the logarithm of a count, then the length of the steps to repeat */
    STEP_STOP,
    STEP_KINDS
};

enum { HEADER_BYTES = 16, MOST_EFFORT = 24000, REGISTERS = 0x04000000 };

void guest_reset(guest *self, choices *from)
{
    choices header = choices_take(from, HEADER_BYTES);
    const bool timed = one_in(&header, 2);
    const unsigned columns = choose_extra_columns(&header);

    engines_reset(&self->engines, &header, timed, columns);
    self->screen_choices = header;
    self->has_screens = false;
    self->frames_left = 2;
    self->effort_left = MOST_EFFORT;
}

void guest_show(guest *self)
{
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(self->engines.fast, &frame);
    if (frame.polygon_count == 0 || self->frames_left == 0)
        return;
    if (!self->has_screens)
        screens_reset(&self->screens, &self->screen_choices, 3);
    self->has_screens = true;
    self->frames_left--;
    screens_show_latched(&self->screens, self->engines.plain);
}

/* Half of the bytes are not codes of commands. Most of those stand for one all the same. */
static unsigned choose_code(choices *from)
{
    static const uint8_t common[] = {VTX_16,   VTX_10,  VTX_XY,   VTX_XZ,       VTX_YZ,     VTX_DIFF,
                                     COLOR,    NORMAL,  TEXCOORD, POLYGON_ATTR, BEGIN_VTXS, MTX_MODE,
                                     MTX_PUSH, MTX_POP, VIEWPORT, BOX_TEST};
    const unsigned byte = choose_up_to(from, 255);

    return byte < 0x80 ? byte : common[byte % sizeof common];
}

static void send_burst(guest *self, choices *from, uint32_t *words, size_t given, size_t count)
{
    for (size_t i = given; i < count; i++)
        words[i] = choose_word(from);
    engines_write_fifo(&self->engines, words, count);
    self->effort_left -= (long)count;
}

static void send_to_port(guest *self, choices *from, unsigned code)
{
    const unsigned count = parameter_count(code);

    for (unsigned i = 0; i < count || i == 0; i++)
        engines_write(&self->engines, GXFIFO + 4 * code, 4, count ? choose_word(from) : 0);
    self->effort_left -= count;
}

/* Two bytes: a width from 0 to 7, a flag for an address anywhere at all, and the offset among the registers. */
static void access_bus(guest *self, choices *from, bool writes)
{
    const uint32_t access = choose_up_to(from, 0xFFFF), width = access >> 13;
    const uint32_t address = access & 0x1000 ? choose_word(from) : REGISTERS + (access & 0x7FF);

    if (writes)
        engines_write(&self->engines, address, width, choose_word(from));
    engines_read(&self->engines, address, width);
}

static void vblank(guest *self)
{
    engines_vblank(&self->engines);
    guest_show(self);
    self->effort_left -= 500;
}

static void end_frame(guest *self, choices *from)
{
    send_to_port(self, from, SWAP_BUFFERS);
    engines_run(&self->engines, 500000);
    vblank(self);
}

static void take_step(guest *self, choices *from, unsigned step)
{
    uint32_t words[256];

    self->effort_left--;
    switch (step) {
    case STEP_PORT: send_to_port(self, from, choose_code(from)); break;
    case STEP_PACKED:
        words[0] = choose_code(from);
        send_burst(self, from, words, 1, 1 + parameter_count(words[0]));
        break;
    case STEP_WORDS: send_burst(self, from, words, 0, choose_up_to(from, 255)); break;
    case STEP_WRITE:
    case STEP_READ: access_bus(self, from, step == STEP_WRITE); break;
    case STEP_WAIT: engines_run(&self->engines, choose_up_to(from, 255)); break;
    case STEP_SLEEP: engines_run(&self->engines, choose_word(from)); break;
    case STEP_VBLANK: vblank(self); break;
    case STEP_FRAME: end_frame(self, from); break;
    case STEP_POWER: engines_set_power(&self->engines, ~choose_up_to(from, 255)); break;
    default: break;
    }
}

/* Noise should mostly be commands, and seldom stop the engine or the run. */
static unsigned choose_step(choices *from)
{
    const unsigned byte = choose_up_to(from, 255);
    return byte < STEP_KINDS ? byte : byte < 128 ? byte % STEP_POWER : byte % STEP_WORDS;
}

/* Fills the FIFO, a matrix stack or polygon RAM from a few bytes. */
static void repeat(guest *self, choices *from)
{
    const unsigned count = 2U << choose_up_to(from, 11);
    const choices steps = choices_take(from, choose_up_to(from, 63));

    for (unsigned i = 0; i < count; i++)
        for (choices again = steps; !choices_exhausted(&again) && self->effort_left > 0;)
            take_step(self, &again, choose_step(&again));
}

void guest_run(guest *self, choices *from)
{
    while (!choices_exhausted(from) && self->effort_left > 0) {
        const unsigned step = choose_step(from);
        if (step == STEP_STOP)
            break;
        if (step == STEP_REPEAT)
            repeat(self, from);
        else
            take_step(self, from, step);
    }
    engines_compare(&self->engines);
}
