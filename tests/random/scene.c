/* The course of a random scene, frame by frame. */
#include <stdlib.h>

#include "builder.h"
#include "scene.h"

/* Any command but a swap, with parameters of any size. */
static void send_wild_command(builder *self)
{
    static const uint8_t codes[] = {
        MTX_MODE,       MTX_PUSH,     MTX_POP,      MTX_STORE,    MTX_RESTORE, MTX_IDENTITY, MTX_LOAD_4X4, MTX_LOAD_4X3,
        MTX_MULT_4X4,   MTX_MULT_4X3, MTX_MULT_3X3, MTX_SCALE,    MTX_TRANS,   NORMAL,       TEXCOORD,     VTX_16,
        TEXIMAGE_PARAM, DIF_AMB,      SPE_EMI,      LIGHT_VECTOR, VIEWPORT,    BOX_TEST,     POS_TEST,     VEC_TEST};
    const unsigned code = CHOOSE_FROM(self->from, codes);
    const uint32_t range = one_in(self->from, 2) ? INT32_MAX : 2 * ONE;
    uint32_t parameters[MOST_PARAMETERS] = {0};

    for (unsigned i = 0; i < parameter_count(code); i++)
        parameters[i] = (uint32_t)choose_signed(self->from, range);
    send_command_words(self, code, parameters);
}

/* A write of any width to any register, which may leave a command half finished. */
static void send_garbage(builder *self)
{
    const unsigned width = 1U << choose_up_to(self->from, 2);
    const uint32_t address = EDGE_COLOR + choose_up_to(self->from, REGISTERS_END - EDGE_COLOR - 1);

    flush_commands(self);
    send_write(self, address & ~(width - 1), width, choose_word(self->from));
}

static void draw_polygons(builder *self)
{
    const bool wild = one_in(self->from, 5);

    if (one_in(self->from, 2))
        set_lights(self);
    set_camera(self);
    for (uint32_t count = 1 + choose_up_to(self->from, 47); count > 0 && !choices_exhausted(self->from); count--) {
        self->uses_ports = one_in(self->from, 6);
        draw_something(self);
        if (wild && one_in(self->from, 3))
            (one_in(self->from, 8) ? send_garbage : send_wild_command)(self);
    }
    send_command(self, SWAP_BUFFERS, choose_up_to(self->from, 3));
    flush_commands(self);
}

/* Some frames change only registers or memory, or nothing. */
static void send_frame(builder *self, bool first)
{
    if (first || one_in(self->from, 2))
        set_registers(self);
    if (one_in(self->from, 2))
        choose_texture(self, choose_up_to(self->from, TEXTURE_COUNT - 1));
    if (first || !one_in(self->from, 4))
        draw_polygons(self);
    for (uint32_t count = choose_up_to(self->from, 2); count > 0; count--)
        change_memory(self);
    if (self->timed)
        send_words(self, TRACE_TICK, (const uint32_t[]){20000}, 1);
    send_words(self, TRACE_VBLK, NULL, 0);
}

void random_scene(choices *from, unsigned frames, record_sink *sink, void *user)
{
    builder *self = calloc(1, sizeof *self);

    if (!self)
        abort();
    self->from = from;
    self->sink = sink;
    self->user = user;
    self->timed = one_in(from, 8);
    if (self->timed)
        send_words(self, TRACE_CLCK, NULL, 0);
    self->large_textures = one_in(from, 8);
    fill_memory(self);
    for (unsigned i = 0; i < TEXTURE_COUNT; i++)
        choose_texture(self, i);
    for (unsigned frame = 0; frame < frames && (frame == 0 || !choices_exhausted(from)); frame++)
        send_frame(self, frame == 0);
    free(self);
}
