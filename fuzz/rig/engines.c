#include "engines.h"

#include <string.h>

#include "../fuzz.h"
#include "random/compare.h"
#include "support/hardware.h"

unsigned choose_backend(choices *from)
{
    static unsigned usable[DS3D_BACKEND_AVX512 + 1], count; /* asked once: CPUID is slow in a virtual machine */

    if (count == 0)
        while ((usable[count] = ds3d_usable_backend(count)) != 0)
            count++;
    REQUIRE(count > 0);
    return usable[choose_up_to(from, 2 * count - 2) % count];
}

unsigned choose_extra_columns(choices *from)
{
    const unsigned columns = choose_up_to(from, 2 * DS3D_MAX_EXTRA_COLUMNS + 1);
    return columns <= DS3D_MAX_EXTRA_COLUMNS ? columns : 0;
}

static void digest(witness *self, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        self->digest = (self->digest ^ word) * 0x100000001B3;
    }
}

static void notify(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    const uint32_t summary[] = {event->kind, event->command, event->reason, ds3d_read(geometry, GXSTAT + 4, 4)};

    digest(user, summary, sizeof summary);
    digest(user, event->parameters, event->parameter_count * sizeof *event->parameters);
    digest(user, event->sources, event->source_count * sizeof *event->sources);
    if (event->kind == DS3D_EVENT_POLYGON_STORED) {
        digest(user, event->polygon, sizeof *event->polygon);
        digest(user, event->vertices, event->polygon->vertex_count * sizeof *event->vertices);
    }
}

static void reset_witness(witness *self, bool present)
{
    *self = (witness){.observer = {notify, self}, .hook = present ? &self->observer : NULL};
}

/* Each has other rubbish in its memory, so that reading what was never written shows. */
static ds3d_geometry *build(block *memory, int rubbish, const ds3d_config *config)
{
    const size_t size = ds3d_geometry_size(config);
    ds3d_geometry *geometry = ds3d_geometry_init(block_fill(memory, rubbish, size), size, config);

    REQUIRE(geometry);
    return geometry;
}

void engines_reset(engines *self, choices *from, bool timed, unsigned extra_columns)
{
    ds3d_config *config = &self->config;

    *config = (ds3d_config){.size = sizeof *config, .backend = DS3D_BACKEND_SCALAR, .extra_columns = extra_columns};
    config->flags = timed ? DS3D_TIMED : 0;
    self->plain = build(&self->memory[0], 0, config);
    config->backend = choose_backend(from);
    self->fast = build(&self->memory[1], 0xA5, config);
    self->spare = build(&self->memory[2], 0x7F, config);

    const uint32_t watched = choose_up_to(from, 7);
    reset_witness(&self->plain_witness, watched & 1);
    reset_witness(&self->fast_witness, watched >= 6);
    self->calm = 4096U >> choose_up_to(from, 9);
    self->whims = choices_from_seed(choose_up_to(from, 255));
}

static void save(const ds3d_geometry *geometry, block *state)
{
    const size_t bound = ds3d_save_wide(NULL, NULL, 0),
                 size = ds3d_save_wide(geometry, block_resize(state, bound), bound);

    REQUIRE(size > 0);
    block_resize(state, size);
}

static bool same_states(const engines *self)
{
    const block *states = self->states;
    return states[0].size == states[1].size && memcmp(states[0].bytes, states[1].bytes, states[0].size) == 0;
}

static void disturb(engines *self)
{
    ds3d_geometry *left = self->fast;
    block *state = &self->states[1];

    if (one_in(&self->whims, 8)) {
        memcpy(self->spare, left, self->memory[1].size);
    } else {
        save(left, state);
        if (one_in(&self->whims, 8)) {
            REQUIRE(ds3d_save_wide(left, state->bytes, state->size - 1) == 0);
            REQUIRE(ds3d_save_wide(left, state->bytes, state->size) == state->size);
        }
        REQUIRE(ds3d_load(self->spare, state->bytes, state->size) == DS3D_LOADED);
    }
    self->fast = self->spare;
    self->spare = left;
}

/* After every call, with the signals that it returned. */
static void settle(engines *self, unsigned plain_signals, unsigned fast_signals)
{
    if (one_in(&self->whims, self->calm))
        disturb(self);
    REQUIRE(plain_signals == fast_signals && ds3d_signals(self->fast) == plain_signals);
    REQUIRE(ds3d_next_event(self->plain) == ds3d_next_event(self->fast));
    engines_read(self, GXSTAT, 4);
}

void engines_read(const engines *self, uint32_t address, unsigned width)
{
    REQUIRE(ds3d_read(self->plain, address, width) == ds3d_read(self->fast, address, width));
}

void engines_write(engines *self, uint32_t address, unsigned width, uint32_t value)
{
    settle(self, ds3d_write(self->plain, address, width, value, self->plain_witness.hook),
           ds3d_write(self->fast, address, width, value, self->fast_witness.hook));
}

size_t engines_write_fifo(engines *self, const uint32_t *words, size_t count)
{
    const uint32_t *burst = block_copy(&self->burst, words, count * sizeof *words);
    unsigned signals = ds3d_signals(self->plain);
    size_t written = 0, taken = 0, *report = count % 8 ? &taken : NULL;

    while (written < count && !(signals & DS3D_STALL))
        signals = ds3d_write(self->plain, GXFIFO, 4, words[written++], self->plain_witness.hook);
    settle(self, signals, ds3d_write_fifo(self->fast, burst, count, report, self->fast_witness.hook));
    REQUIRE(!report || taken == written);
    return written;
}

/* Lets up to `cycles` pass in ds3d_run_until, and returns how many did. The plain engine checks that a chosen signal
 * changed in the last of them, if any are left, and in no other. */
static uint32_t run_until(engines *self, uint32_t cycles)
{
    const unsigned awaited = choose_up_to(&self->whims, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
    const unsigned before = ds3d_signals(self->plain);
    uint32_t spent;
    const unsigned after = ds3d_run_until(self->fast, awaited, cycles, &spent, self->fast_witness.hook);

    REQUIRE(spent == cycles || (spent < cycles && (after ^ before) & awaited));
    if (spent > 0) {
        REQUIRE(((ds3d_run(self->plain, spent - 1, self->plain_witness.hook) ^ before) & awaited) == 0);
        ds3d_run(self->plain, 1, self->plain_witness.hook);
    }
    REQUIRE(ds3d_signals(self->plain) == after);
    return spent;
}

/* One piece ends before the deadline that ds3d_next_event gives, so it must change no signal. */
void engines_run(engines *self, uint32_t cycles)
{
    const ds3d_observer *hook = self->fast_witness.hook;

    if (one_in(&self->whims, 2))
        cycles -= run_until(self, cycles);

    const uint32_t deadline = ds3d_next_event(self->fast);
    const unsigned before = ds3d_signals(self->fast);
    REQUIRE(deadline > 0);
    const uint32_t quiet = deadline <= cycles ? deadline - 1 : choose_up_to(&self->whims, cycles);
    const uint32_t middle = choose_up_to(&self->whims, cycles - quiet);
    REQUIRE(ds3d_run(self->fast, quiet, hook) == before);
    ds3d_run(self->fast, middle, hook);
    settle(self, ds3d_run(self->plain, cycles, self->plain_witness.hook),
           ds3d_run(self->fast, cycles - quiet - middle, hook));
}

void engines_set_power(engines *self, uint32_t powcnt1)
{
    settle(self, ds3d_set_power(self->plain, powcnt1), ds3d_set_power(self->fast, powcnt1));
}

void engines_vblank(engines *self)
{
    settle(self, ds3d_vblank(self->plain, self->plain_witness.hook), ds3d_vblank(self->fast, self->fast_witness.hook));
    engines_compare(self);
}

unsigned engines_load(engines *self, const void *state, size_t size)
{
    memcpy(self->spare, self->fast, self->memory[1].size);
    const unsigned result = ds3d_load(self->fast, state, size);

    REQUIRE(result == DS3D_LOADED || memcmp(self->spare, self->fast, self->memory[1].size) == 0);
    REQUIRE(ds3d_load(self->plain, state, size) == result);
    engines_compare(self);
    return result;
}

static void compare_wide_frames(const engines *self)
{
    ds3d_frame plain = {.size = sizeof plain}, fast = {.size = sizeof fast};

    ds3d_get_wide_frame(self->plain, &plain);
    ds3d_get_wide_frame(self->fast, &fast);
    REQUIRE(plain.extra_columns == fast.extra_columns);
    require_same(compare_frames(&plain, &fast));
}

void engines_compare(engines *self)
{
    ds3d_inspection plain = {.size = sizeof plain}, fast = {.size = sizeof fast};

    require_same(compare_engines(self->plain, self->fast));
    compare_wide_frames(self);
    ds3d_inspect(self->plain, &plain);
    ds3d_inspect(self->fast, &fast);
    REQUIRE(memcmp(&plain, &fast, sizeof plain) == 0);
    save(self->plain, &self->states[0]);
    save(self->fast, &self->states[1]);
    REQUIRE(same_states(self));
    if (self->plain_witness.hook && self->fast_witness.hook)
        REQUIRE(self->plain_witness.digest == self->fast_witness.digest);
}
