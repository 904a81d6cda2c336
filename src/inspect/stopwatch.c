/* Drives the stopwatch's own timed engine through its command ports (stopwatch.h). */
#include "stopwatch.h"

#include <stdlib.h>

#include "gx/commands.h"

enum { INVALID_CODE_WITH_PORT = 0x1D, GXSTAT_BUSY = 1 << 27, POWER_BOTH = 12 };

/* What an engine has executed. */
typedef struct tally {
    uint32_t commands, last_code;
} tally;

static void count_command(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    tally *executed = user;

    (void)geometry;
    if (event->kind == DS3D_EVENT_COMMAND)
        *executed = (tally){executed->commands + 1, event->command};
}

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

void inspect_stopwatch_free(inspect_stopwatch *watch)
{
    free(watch->engine);
    watch->engine = NULL;
}

/* Executes all that is queued, however many blanks that takes, and drops any command that is half sent. Returns how
 * many commands there were. */
static uint32_t empty_queue(ds3d_geometry *engine)
{
    enum { LONG_ENOUGH = 1 << 20 }; /* cycles, for a full queue */
    tally executed = {0};
    const ds3d_observer observer = {count_command, &executed};
    ds3d_context context = {.size = sizeof context};

    ds3d_set_power(engine, POWER_BOTH);
    ds3d_run(engine, LONG_ENOUGH, &observer);
    for (int swaps = 0; swaps <= DS3D_MAX_ENTRIES && ds3d_read(engine, GX_GXSTAT, 4) & GXSTAT_BUSY; swaps++) {
        ds3d_vblank(engine, &observer);
        ds3d_run(engine, LONG_ENOUGH, &observer);
    }
    ds3d_get_context(engine, &context);
    context.parameter_count = 0;
    ds3d_set_context(engine, &context);
    return executed.commands;
}

bool inspect_stopwatch_load(inspect_stopwatch *watch, const ds3d_geometry *geometry)
{
    const size_t room = ds3d_save(NULL, NULL, 0);
    uint8_t *state = malloc(room);

    if (!state)
        return false;
    ds3d_load(watch->engine, state, ds3d_save(geometry, state, room));
    free(state);
    watch->cycles = 0;
    watch->ahead = empty_queue(watch->engine);
    return true;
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

    uint32_t spent;
    if (ds3d_run_until(watch->engine, DS3D_DMA, UINT32_MAX, &spent, NULL) & DS3D_DMA)
        watch->cycles += spent;
}

/* An engine that stays quiet took the swap as it was written, which only an idle one does. */
uint64_t inspect_stopwatch_lap(inspect_stopwatch *watch)
{
    enum { LONGEST_WAIT = 1024 };
    tally executed = {0};
    const ds3d_observer observer = {count_command, &executed};

    for (uint32_t quiet = 0; executed.last_code != GX_SWAP_BUFFERS && quiet < LONGEST_WAIT;) {
        const uint32_t before = executed.commands;
        run(watch, 1, &observer);
        quiet = executed.commands == before ? quiet + 1 : 0;
    }

    const uint64_t cycles = executed.last_code == GX_SWAP_BUFFERS ? watch->cycles : 0;
    watch->cycles = 0;
    ds3d_vblank(watch->engine, NULL);
    return cycles;
}
