#include "bus_trial.h"

#include <stdlib.h>
#include <string.h>

#include "support/command_list.h"

enum { ROOM = 3000, LONGEST_BURST = 700, POWCNT1 = 0x04000304, ALL_SIGNALS = DS3D_IRQ | DS3D_DMA | DS3D_STALL };

typedef struct bus_write {
    uint32_t address, width, value;
} bus_write;

typedef struct trial {
    choices *from;
    uint64_t now;
    ds3d_bus *bus;
    ds3d_geometry *plain;
    bus_write program[ROOM]; /* the writes that the stalled CPU has yet to make */
    size_t program_length;
    uint8_t *states[2];
    size_t state_room;
    bus_trial_result result;
} trial;

static void require(trial *self, bool condition, const char *otherwise)
{
    if (!condition && !self->result.fault)
        self->result.fault = otherwise;
}

static void run_cpu(trial *self)
{
    size_t done = 0;

    for (; done < self->program_length && !(ds3d_signals(self->plain) & DS3D_STALL); done++) {
        const bus_write *next = &self->program[done];
        if (next->address == POWCNT1)
            ds3d_set_power(self->plain, next->value);
        else
            ds3d_write(self->plain, next->address, next->width, next->value, NULL);
    }
    self->program_length -= done;
    if (done > 0)
        memmove(self->program, self->program + done, self->program_length * sizeof *self->program);
}

/* Returns what the bus should add to the signals. */
static unsigned add_write(trial *self, bus_write next)
{
    if (self->program_length == ROOM)
        return DS3D_OVERRUN;
    self->program[self->program_length++] = next;
    run_cpu(self);
    return 0;
}

static uint32_t choose_code(choices *from)
{
    static const uint8_t codes[] = {0,     MTX_PUSH, MTX_POP,    MTX_IDENTITY, MTX_TRANS, MTX_MULT_3X3, NORMAL,
                                    COLOR, VTX_16,   BEGIN_VTXS, END_VTXS,     POS_TEST,  POLYGON_ATTR, 0xFF};
    return one_in(from, 200) ? SWAP_BUFFERS : CHOOSE_FROM(from, codes);
}

static void write_burst(trial *self)
{
    uint32_t words[LONGEST_BURST], codes = 0;
    const size_t count = choose_up_to(self->from, LONGEST_BURST);
    unsigned overrun = 0;

    for (size_t i = 0; i < count; i++) {
        words[i] = codes = codes << 8 | choose_code(self->from);
        overrun |= add_write(self, (bus_write){GXFIFO, 4, codes});
    }
    require(self, ds3d_bus_write_fifo(self->bus, self->now, words, count) == (ds3d_signals(self->plain) | overrun),
            "a burst returns the wrong signals");
}

static void write_one(trial *self)
{
    static const uint32_t registers[] = {GXSTAT, DISP_1DOT_DEPTH, DISP3DCNT, CLEAR_COLOR, GXFIFO + 2, POWCNT1};
    bus_write next = {GXFIFO + 4 * (choose_code(self->from) & 0x7F), 4, choose_word(self->from)};

    if (one_in(self->from, 4)) {
        next.address = CHOOSE_FROM(self->from, registers);
        next.width = one_in(self->from, 4) ? choose_up_to(self->from, 4) : 4;
        next.value |= next.address == POWCNT1 && !one_in(self->from, 8) ? 8 : 0;
    }
    const unsigned overrun = add_write(self, next);
    const unsigned signals = next.address == POWCNT1
                                 ? ds3d_bus_set_power(self->bus, self->now, next.value)
                                 : ds3d_bus_write(self->bus, self->now, next.address, next.width, next.value);
    require(self, signals == (ds3d_signals(self->plain) | overrun), "a write returns the wrong signals");
}

static void let_time_pass(trial *self)
{
    const unsigned wanted = choose_up_to(self->from, ALL_SIGNALS), before = ds3d_signals(self->plain);
    const uint64_t deadline = ds3d_bus_deadline(self->bus, wanted);

    require(self, deadline > self->now, "a deadline has passed already");
    for (uint32_t cycles = choose_up_to(self->from, one_in(self->from, 3) ? 20000 : 200); cycles > 0; cycles--) {
        ds3d_run(self->plain, 1, NULL);
        run_cpu(self);
        require(self, ++self->now >= deadline || !((ds3d_signals(self->plain) ^ before) & wanted),
                "a signal changes before its deadline");
    }
    require(self, ds3d_bus_run(self->bus, self->now) == ds3d_signals(self->plain), "time gives the wrong signals");
}

static void reload(trial *self)
{
    const size_t length = ds3d_bus_save(self->bus, self->now, self->states[0], self->state_room);

    require(self, length > 0 && length <= ds3d_bus_save(self->bus, self->now, NULL, 0), "a state exceeds its bound");
    require(self, ds3d_bus_save(self->bus, self->now, self->states[1], length - 1) == 0, "a state overflows");
    ds3d_bus_reset(self->bus, 0);
    self->now = choose_word(self->from);
    require(self, ds3d_bus_load(self->bus, self->now, self->states[0], length) == DS3D_LOADED, "a state is refused");
}

static void take_step(trial *self)
{
    const uint32_t kind = choose_up_to(self->from, 15);

    if (kind < 6) {
        let_time_pass(self);
    } else if (kind < 9) {
        write_burst(self);
    } else if (kind < 12) {
        write_one(self);
    } else if (kind < 15) {
        ds3d_vblank(self->plain, NULL);
        run_cpu(self);
        require(self, ds3d_bus_vblank(self->bus, self->now) == ds3d_signals(self->plain), "a blank's signals");
    } else {
        reload(self);
    }

    const size_t length = ds3d_save(self->plain, self->states[0], self->state_room);
    ds3d_save(ds3d_bus_geometry(self->bus), self->states[1], self->state_room);
    require(self, memcmp(self->states[0], self->states[1], length) == 0, "the engines' states differ");
    if (self->program_length > self->result.most_waiting)
        self->result.most_waiting = self->program_length;
}

bus_trial_result bus_trial(choices *from, unsigned steps, const ds3d_record_output *output, uint8_t *state)
{
    const ds3d_config config = {.size = sizeof config, .flags = one_in(from, 4) ? 0 : DS3D_TIMED};
    const size_t bus_size = ds3d_bus_size(&config, ROOM), plain_size = ds3d_geometry_size(&config);
    trial self = {.from = from, .state_room = ds3d_save(NULL, NULL, 0) + 8 + 8 * (size_t)ROOM};

    self.bus = ds3d_bus_init(malloc(bus_size), bus_size, &config, ROOM);
    self.plain = ds3d_geometry_init(malloc(plain_size), plain_size, &config);
    self.states[0] = malloc(self.state_room);
    self.states[1] = malloc(self.state_room);
    require(&self, ds3d_bus_record(self.bus, output), "the recording does not start");
    for (; steps > 0 && !self.result.fault && !choices_exhausted(from); steps--)
        take_step(&self);
    require(&self, ds3d_bus_record(self.bus, NULL), "the recording fails");
    ds3d_save(self.plain, state, ds3d_save(NULL, NULL, 0));

    free(self.states[0]);
    free(self.states[1]);
    free(self.plain);
    free(self.bus);
    return self.result;
}
