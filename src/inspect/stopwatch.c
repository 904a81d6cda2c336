#include "stopwatch.h"

#include <stdlib.h>
#include <string.h>

#include "gx/commands.h"
#include "leftovers.h"

enum { INVALID_CODE_WITH_PORT = 0x1D };

static const ds3d_config timed = {.size = sizeof timed, .flags = DS3D_TIMED};

bool inspect_stopwatch_reset(inspect_stopwatch *watch)
{
    const size_t size = ds3d_geometry_size(&timed);

    if (!watch->engine)
        watch->engine = malloc(size);
    watch->cycles = 0;
    watch->ahead = 0;
    return ds3d_geometry_init(watch->engine, size, &timed) != NULL;
}

bool inspect_stopwatch_copy(inspect_stopwatch *to, const inspect_stopwatch *from)
{
    if (!to->engine && !inspect_stopwatch_reset(to))
        return false;
    memcpy(to->engine, from->engine, ds3d_geometry_size(&timed));
    to->cycles = from->cycles;
    to->ahead = from->ahead;
    return true;
}

void inspect_stopwatch_free(inspect_stopwatch *watch)
{
    free(watch->engine);
    watch->engine = NULL;
}

void inspect_stopwatch_load(inspect_stopwatch *watch, const uint8_t *state, size_t size, uint32_t queued)
{
    ds3d_load(watch->engine, state, size);
    inspect_finish_queue(watch->engine);
    watch->cycles = 0;
    watch->ahead = queued;
}

static unsigned run(inspect_stopwatch *watch, uint32_t cycles, const ds3d_observer *observer)
{
    watch->cycles += cycles;
    return ds3d_run(watch->engine, cycles, observer);
}

/* Time passes only while the FIFO is more than half full, so the engine is never idle. */
void inspect_stopwatch_feed(inspect_stopwatch *watch, const ds3d_event *command)
{
    const bool has_port = command->command >= GX_MTX_MODE && command->command < GX_CODES;
    const uint32_t port = gx_port(has_port ? command->command : INVALID_CODE_WITH_PORT);
    unsigned signals = 0;

    if (watch->ahead) {
        watch->ahead--;
        return;
    }
    if (command->parameter_count == 0)
        signals = ds3d_write(watch->engine, port, 4, 0, NULL);
    for (uint32_t i = 0; i < command->parameter_count; i++)
        signals = ds3d_write(watch->engine, port, 4, command->parameters[i], NULL);
    if (command->command == GX_SWAP_BUFFERS || !(signals & DS3D_STALL))
        return;
    while (!(signals & DS3D_DMA) && ds3d_next_event(watch->engine) != DS3D_NEVER)
        signals = run(watch, ds3d_next_event(watch->engine), NULL);
}

/* An engine that stays quiet took the swap as it was written, which only an idle one does. */
uint64_t inspect_stopwatch_lap(inspect_stopwatch *watch)
{
    enum { LONGEST_WAIT = 1024 };
    inspect_tally ran = {0};
    const ds3d_observer observer = inspect_tally_observer(&ran);

    for (uint32_t quiet = 0; ran.last_code != GX_SWAP_BUFFERS && quiet < LONGEST_WAIT;) {
        const uint32_t before = ran.commands;
        run(watch, 1, &observer);
        quiet = ran.commands == before ? quiet + 1 : 0;
    }

    const uint64_t cycles = ran.last_code == GX_SWAP_BUFFERS ? watch->cycles : 0;
    watch->cycles = 0;
    ds3d_vblank(watch->engine, NULL);
    return cycles;
}
