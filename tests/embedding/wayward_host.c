#include "wayward_host.h"

#include <stdlib.h>

#include "random/scene.h"
#include "support/hardware.h"
#include "trace/player.h"

enum { FRAMES = 8, BOTH_POWER_BITS = 12 };

typedef struct host {
    choices from;
    trace_player *parts; /* the engine, the renderer and the banks */
    ds3d_vram vram;
    const ds3d_record_output *output;
    ds3d_recorder *recorder;
    uint8_t *state;
    size_t state_size;
    bool frame_due, frame_recorded;
    unsigned next_row, blanks, pictures;
} host;

static void start_recording(host *self)
{
    const size_t size = ds3d_recorder_size(self->output);

    self->recorder = ds3d_record_start(malloc(size), size, self->parts->geometry, &self->parts->config, self->output);
}

static void run(host *self, uint32_t cycles)
{
    ds3d_run(self->parts->geometry, cycles, NULL);
    ds3d_record_run(self->recorder, cycles);
}

static void write_register(host *self, uint32_t address, unsigned width, uint32_t value)
{
    ds3d_write(self->parts->geometry, address, width, value, NULL);
    ds3d_record_write(self->recorder, address, width, value);
}

static void set_power(host *self, uint32_t powcnt1)
{
    ds3d_set_power(self->parts->geometry, powcnt1);
    ds3d_record_set_power(self->recorder, powcnt1);
}

static void begin_frame(host *self)
{
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(self->parts->geometry, &frame);
    ds3d_set_vram(self->parts->renderer, &self->vram);
    ds3d_begin_frame(self->parts->renderer, &frame);
    ds3d_record_begin_frame(self->recorder, &self->vram);
    self->frame_due = false;
    self->frame_recorded = self->recorder != NULL;
    self->next_row = 0;
}

static void draw(host *self, unsigned count)
{
    if (self->frame_due)
        begin_frame(self);
    if (self->next_row >= DS3D_HEIGHT)
        return;
    ds3d_render_rows(self->parts->renderer, 0, self->next_row, count);
    self->next_row += count;
    if (self->next_row >= DS3D_HEIGHT) {
        ds3d_record_picture(self->recorder, ds3d_get_row(self->parts->renderer, 0));
        self->pictures += self->frame_recorded;
    }
}

static void remap(host *self)
{
    const ds3d_vram *banks = &self->parts->vram;
    const uint32_t slot = choose_up_to(&self->from, 3);

    self->vram = *banks;
    self->vram.texture[slot] = one_in(&self->from, 3) ? NULL : banks->texture[1];
    self->vram.palette[slot / 2] = one_in(&self->from, 3) ? NULL : banks->palette[2];
    ds3d_set_vram(self->parts->renderer, &self->vram);
    ds3d_update_vram(self->parts->renderer);
    ds3d_record_update_vram(self->recorder, &self->vram, self->next_row);
}

static void save_or_load(host *self)
{
    if (self->state_size == 0) {
        self->state_size = ds3d_save(self->parts->geometry, self->state, ds3d_save(NULL, NULL, 0));
        return;
    }
    if (ds3d_load(self->parts->geometry, self->state, self->state_size) != DS3D_LOADED)
        abort();
    ds3d_record_state(self->recorder, self->parts->geometry);
    self->state_size = 0;
    self->frame_due = true;
    self->next_row = DS3D_HEIGHT;
}

static void take_a_liberty(host *self)
{
    choices *from = &self->from;

    if (!self->recorder && self->blanks > 0 && one_in(from, 25))
        start_recording(self);
    if (one_in(from, 6))
        draw(self, choose_up_to(from, 60));
    if (one_in(from, 12))
        remap(self);
    if (one_in(from, 150))
        save_or_load(self);
    if (one_in(from, 150)) {
        set_power(self, choose_word(from));
        write_register(self, CLEAR_COLOR, 4, choose_word(from));
        set_power(self, BOTH_POWER_BITS);
    }
    if (one_in(from, 20)) {
        const uint32_t address = one_in(from, 2) ? FOG_COLOR + choose_up_to(from, 3) : 0x10000000 | CLEAR_COLOR;
        const unsigned width = choose_up_to(from, 5);
        write_register(self, address, width, choose_word(from));
    }
    run(self, one_in(from, 30) ? UINT32_MAX : choose_up_to(from, 40));
}

static void vblank(host *self)
{
    if (!one_in(&self->from, 6))
        draw(self, DS3D_HEIGHT);
    if (!self->recorder && self->blanks == FRAMES / 2)
        start_recording(self);
    run(self, 20000);
    ds3d_vblank(self->parts->geometry, NULL);
    ds3d_record_vblank(self->recorder);
    self->frame_due = true;
    self->next_row = DS3D_HEIGHT;
    self->blanks++;
}

static void write_fifo(host *self, const uint32_t *words, size_t count)
{
    while (count > 0) {
        const size_t burst = 1 + choose_up_to(&self->from, 111);
        size_t taken;

        ds3d_write_fifo(self->parts->geometry, words, burst < count ? burst : count, &taken, NULL);
        ds3d_record_write_fifo(self->recorder, words, taken);
        words += taken;
        count -= taken;
        take_a_liberty(self);
        if (taken == 0 && ds3d_next_event(self->parts->geometry) == DS3D_NEVER)
            vblank(self);
    }
}

static void take_record(void *user, const trace_record *record)
{
    host *self = user;

    if (record->kind == TRACE_FIFO)
        write_fifo(self, record->words, record->word_count);
    else if (record->kind == TRACE_VBLK)
        vblank(self);
    else if (record->kind == TRACE_TEXM || record->kind == TRACE_PALM)
        trace_player_apply(self->parts, record);
    for (size_t i = 0; record->kind == TRACE_WRIT && i < record->word_count; i += 2)
        write_register(self, trace_access_address(record->words[i]), trace_access_width(record->words[i]),
                       record->words[i + 1]);
    if (one_in(&self->from, 4))
        take_a_liberty(self);
}

unsigned record_wayward_host(uint64_t seed, const ds3d_record_output *output)
{
    const ds3d_config config = {.size = sizeof config, .flags = seed % 2 ? DS3D_TIMED : 0};
    host self = {.from = choices_from_seed(~seed), .parts = trace_player_new(&config), .output = output};
    choices scene = choices_from_seed(seed);

    self.vram = self.parts->vram;
    self.state = malloc(ds3d_save(NULL, NULL, 0));
    self.next_row = DS3D_HEIGHT;
    random_scene(&scene, FRAMES, take_record, &self);
    draw(&self, DS3D_HEIGHT);

    const bool recorded = ds3d_record_stop(self.recorder);
    free(self.recorder);
    free(self.state);
    trace_player_free(self.parts);
    return recorded ? self.pictures : 0;
}
