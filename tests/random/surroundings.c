/* All that a random scene sets up around its polygons: memory, textures, registers, lights and the camera. */
#include <string.h>

#include "builder.h"

enum { NOISE_PERIOD = 1021 }; /* a prime, so that a wrong address bit shows; short, since fuzzers fill memory often */

/* Textures that are wholly opaque or wholly clear take other paths than noise does. */
static void fill_block(builder *self, uint8_t *bytes, size_t size)
{
    static const struct {
        uint8_t keep, set;
    } patterns[] = {{0xFF, 0}, {0xFF, 0}, {0xFF, 0xF9}, {0xFF, 0xD5}, {0xFF, 0x80}, {0x7F, 0}, {0x03, 0}, {0, 0}};
    const uint32_t pattern = choose_up_to(self->from, 7);
    const size_t period = size < NOISE_PERIOD ? size : NOISE_PERIOD;

    choose_bytes(self->from, bytes, period);
    for (size_t i = 0; i < period; i++)
        bytes[i] = (bytes[i] & patterns[pattern].keep) | patterns[pattern].set;
    for (size_t done = period; done < size; done *= 2)
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
}

static void upload(builder *self, trace_kind kind, uint32_t offset, uint32_t size)
{
    const uint32_t limit = kind == TRACE_TEXM ? TRACE_TEXTURE_BYTES : TRACE_PALETTE_BYTES;
    const uint32_t first = offset % limit, end = size < limit - first ? first + size : limit;

    for (uint32_t at = first; at < end; at += UPLOAD_BYTES) {
        const uint32_t count = end - at < UPLOAD_BYTES ? end - at : UPLOAD_BYTES;
        fill_block(self, self->upload, count);
        self->sink(
            self->user,
            &(trace_record){.kind = kind, .words = &at, .word_count = 1, .bytes = self->upload, .byte_count = count});
    }
}

void fill_memory(builder *self)
{
    upload(self, TRACE_TEXM, 0, TRACE_TEXTURE_BYTES);
    upload(self, TRACE_PALM, 0, TRACE_PALETTE_BYTES);
}

/* Aims at what a texture in use depends on, so that a stale cache shows. */
void change_memory(builder *self)
{
    const uint32_t index = choose_up_to(self->from, TEXTURE_COUNT - 1);
    const uint32_t image = image_start(self->textures[index]), descriptors = descriptors_start(self->textures[index]);
    const uint32_t palette = palette_start(self->textures[index], self->palettes[index]);
    const uint32_t skip = choose_up_to(self->from, 1U << choose_up_to(self->from, 13));
    const uint32_t size = 1 + choose_up_to(self->from, 1U << choose_up_to(self->from, 15));

    switch (choose_up_to(self->from, 3)) {
    case 0: upload(self, TRACE_TEXM, image + skip, size); break;
    case 1: upload(self, TRACE_PALM, palette + skip % 512, size); break;
    case 2: upload(self, TRACE_TEXM, descriptors + skip % 512, size); break;
    default: upload(self, TRACE_TEXM, 0x40000 + choose_up_to(self->from, 0x3FFFF), size); /* the rear plane */
    }
}

void choose_texture(builder *self, unsigned index)
{
    const uint32_t format = 1 + choose_up_to(self->from, 6), largest = one_in(self->from, 12) ? 7 : 4;
    const uint32_t width = self->large_textures ? 5 + choose_up_to(self->from, 1) : choose_up_to(self->from, largest);
    const uint32_t height = self->large_textures ? 5 : choose_up_to(self->from, largest);
    const uint32_t near_slot_end = one_in(self->from, 8) ? 0x3FF8 : 0;

    self->textures[index] = texture_image(format, width, height) | near_slot_end | choose_up_to(self->from, 0xFFFF);
    self->palettes[index] = one_in(self->from, 8) ? 0x1FFF : choose_up_to(self->from, 0x1FFF);
}

static void set_table(builder *self, uint32_t address, size_t size)
{
    uint8_t bytes[64];

    choose_bytes(self->from, bytes, size);
    for (uint32_t at = 0; at < size; at += 4)
        send_write(self, address + at, 4, trace_u32(bytes + at));
}

static uint32_t choose_display(choices *from)
{
    const uint32_t usual = one_in(from, 6) ? 0 : DISP_TEXTURES;
    const uint32_t fog_shift = choose_up_to(from, one_in(from, 4) ? 15 : 3);
    const uint32_t rear = one_in(from, 6) ? DISP_REAR_BITMAP : 0;

    return usual | fog_shift << 8 | rear | choose_up_to(from, 0xFF);
}

void set_registers(builder *self)
{
    choices *from = self->from;
    const uint32_t nearer = one_in(from, 4) ? choose_up_to(from, 0x7FFF) : 0;

    send_write(self, DISP3DCNT, 2, choose_display(from));
    send_write(self, ALPHA_TEST_REF, 1, choose_up_to(from, one_in(from, 3) ? 31 : 7));
    send_write(self, CLEAR_COLOR, 4, choose_word(from) & 0xC9FFFFFF);
    send_write(self, CLEAR_DEPTH, 4, (0x7FFF - nearer) | choose_up_to(from, 0xFFFF) << 16);
    send_write(self, FOG_COLOR, 4, choose_word(from));
    send_write(self, FOG_OFFSET, 2, choose_up_to(from, one_in(from, 2) ? 0x7FFF : 0xFF));
    send_write(self, DISP_1DOT_DEPTH, 2, one_in(from, 2) ? choose_up_to(from, 15) : 0x7FFF);
    set_table(self, EDGE_COLOR, 16);
    set_table(self, FOG_TABLE, 32);
    set_table(self, TOON_TABLE, 64);
}

/* Elements of up to `spread` either way, around `diagonal` times the identity. */
static void load_matrix(builder *self, unsigned mode, int32_t diagonal, uint32_t spread)
{
    uint32_t matrix[MOST_PARAMETERS] = {0};

    for (int i = 0; i < 12; i++)
        matrix[i] = (uint32_t)(choose_signed(self->from, spread) + (i % 4 == 0 && i < 9 ? diagonal : 0));
    send_command(self, MTX_MODE, mode);
    send_command_words(self, MTX_LOAD_4X3, matrix);
}

void set_lights(builder *self)
{
    uint8_t bytes[4 * MOST_PARAMETERS];
    uint32_t shininess[MOST_PARAMETERS];

    load_matrix(self, MATRIX_POSITION_AND_VECTOR, ONE, one_in(self->from, 4) ? 4 * ONE : ONE / 4);
    for (uint32_t light = 0; light < 4; light++) {
        send_command(self, LIGHT_VECTOR, light << 30 | choose_up_to(self->from, 0x3FFFFFFF));
        send_command(self, LIGHT_COLOR, light << 30 | choose_up_to(self->from, 0x7FFF));
    }
    send_command(self, DIF_AMB, choose_word(self->from) & 0x1CE7FFFF);
    send_command(self, SPE_EMI, choose_word(self->from) & 0x0C63FFFF);
    choose_bytes(self->from, bytes, sizeof bytes);
    for (size_t i = 0; i < MOST_PARAMETERS; i++)
        shininess[i] = trace_u32(bytes + 4 * i);
    send_command_words(self, SHININESS, shininess);
    load_matrix(self, MATRIX_TEXTURE, ONE, 1U << choose_up_to(self->from, 22));
}

void set_flat_camera(builder *self)
{
    send_command(self, VIEWPORT, FULL_VIEWPORT);
    for (unsigned mode = MATRIX_PROJECTION; mode <= MATRIX_POSITION; mode++) {
        send_command(self, MTX_MODE, mode);
        send_command(self, MTX_IDENTITY, 0);
    }
}

/* The view volume is about the cube from -1 to 1, with w = scale * (1 + slope * z) over the whole range of scales. */
void set_camera(builder *self)
{
    static const uint32_t slopes[] = {0, 0, 1, 40, 128, 200, 250}; /* in 256ths */
    const uint32_t power = one_in(self->from, 2) ? 16U << choose_up_to(self->from, 19) : ONE;
    const uint32_t scale = power + (one_in(self->from, 2) ? choose_up_to(self->from, power) : 0);
    const uint32_t slope = (uint32_t)((uint64_t)scale * CHOOSE_FROM(self->from, slopes) / 256);
    const uint32_t projection[MOST_PARAMETERS] = {
        [0] = scale, [5] = scale, [10] = scale, [11] = slope, [14] = slope, [15] = scale};

    set_flat_camera(self);
    if (one_in(self->from, 6))
        send_command(self, VIEWPORT, choose_word(self->from));
    send_command(self, MTX_MODE, MATRIX_PROJECTION);
    send_command_words(self, MTX_LOAD_4X4, projection);
    if (one_in(self->from, 3))
        load_matrix(self, MATRIX_POSITION, ONE, ONE / 2);
}
