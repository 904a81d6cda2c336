#include "leftovers.h"

#include "gx/commands.h"

enum { GXSTAT_BUSY = 1 << 27, POWER_ON = 0x0C, MOST_ENTRIES = 324, LONG_ENOUGH = 1 << 20 };

static void count_command(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    inspect_tally *tally = user;

    (void)geometry;
    if (event->kind == DS3D_EVENT_COMMAND)
        *tally = (inspect_tally){tally->commands + 1, event->command};
}

ds3d_observer inspect_tally_observer(inspect_tally *tally) { return (ds3d_observer){count_command, tally}; }

static bool is_busy(const ds3d_geometry *engine) { return ds3d_read(engine, GX_GXSTAT, 4) & GXSTAT_BUSY; }

static void drain(ds3d_geometry *engine, const ds3d_observer *observer)
{
    ds3d_run(engine, LONG_ENOUGH, observer);
    for (int swaps = 0; swaps <= MOST_ENTRIES && is_busy(engine); swaps++) {
        ds3d_vblank(engine, observer);
        ds3d_run(engine, LONG_ENOUGH, observer);
    }
}

/* Writes zeros until they make the command with this code, and returns how many came before the last. */
static uint32_t write_until(ds3d_geometry *engine, uint32_t address, uint32_t code, inspect_tally *ran)
{
    const ds3d_observer observer = inspect_tally_observer(ran);
    uint32_t words = 0;

    for (*ran = (inspect_tally){0}; words <= 4 * GX_MAX_PARAMETERS; words++) {
        ds3d_write(engine, address, 4, 0, &observer);
        drain(engine, &observer);
        if (ran->commands > 0 && ran->last_code == code)
            break;
    }
    return words;
}

inspect_leftovers inspect_find_leftovers(ds3d_geometry *spare)
{
    inspect_leftovers left;
    inspect_tally ran = {0};
    const ds3d_observer observer = inspect_tally_observer(&ran);

    ds3d_set_power(spare, POWER_ON);
    ds3d_run(spare, LONG_ENOUGH, &observer);
    left.swap_waits = ran.commands == 0 && is_busy(spare);
    drain(spare, &observer);
    left.queued = ran.commands;

    /* Only a command word that is all zero makes a NOP. */
    left.packed_words = write_until(spare, GX_GXFIFO, GX_NOP, &ran);
    left.packed_commands = ran.commands - 1;
    return left;
}

void inspect_run_queue(ds3d_geometry *spare, const ds3d_observer *observer)
{
    ds3d_set_power(spare, POWER_ON);
    drain(spare, observer);
}

void inspect_finish_queue(ds3d_geometry *spare)
{
    inspect_tally ran;

    inspect_run_queue(spare, NULL);
    write_until(spare, gx_port(GX_SHININESS), GX_SHININESS, &ran);
}
