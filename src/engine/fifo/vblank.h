/* The two things that stop and start the engine from outside: ds3d_set_power and ds3d_vblank, which the host calls.
 * A vertical blank latches the rendering registers and completes a waiting swap. Both then let the queue go on, and
 * return the signals. */
#ifndef DS3DI_FIFO_VBLANK_H
#define DS3DI_FIFO_VBLANK_H

#include "../geometry/frame.h"
#include "../geometry/swap.h"
#include "../geometry/wide_list.h"
#include "../render/load/meter.h"
#include "registers.h"
#include "scheduler.h"

unsigned ds3d_set_power(ds3d_geometry *geometry, uint32_t powcnt1)
{
    geometry->rendering_power = ds3di_bits(powcnt1, 2, 1);
    geometry->geometry_power = ds3di_bits(powcnt1, 3, 1);
    if (!geometry->rendering_power) {
        ds3di_empty_list(&geometry->ram.shown, false);
        geometry->meter.knows_list = false;
        if (geometry->extra_columns)
            ds3di_empty_list(&ds3di_wide_ram(geometry)->shown, false);
        ds3di_reset_registers(&geometry->latched);
    }
    return ds3di_resume(geometry, NULL);
}

unsigned ds3d_vblank(ds3d_geometry *geometry, const ds3d_observer *observer)
{
    if (geometry->rendering_power) {
        ds3d_frame shown;
        memset(&shown, 0, sizeof shown);
        ds3d_get_frame(geometry, &shown);
        ds3di_end_rendering(&geometry->meter, &shown, geometry->backend);
    }
    if (!geometry->geometry_power)
        return geometry->signals;
    if (geometry->rendering_power) {
        geometry->latched = geometry->written;
        if (!(geometry->latched.disp3dcnt & DS3DI_DISP3DCNT_ALPHA_TEST))
            geometry->latched.alpha_test_ref = 0;
    }
    if (geometry->ram.swap_waits) {
        if (geometry->extra_columns)
            ds3di_swap_wide(geometry);
        ds3di_complete_swap(&geometry->ram, geometry->rendering_power);
        if (geometry->rendering_power)
            ds3di_note_new_list(&geometry->meter);
        if (geometry->timed)
            geometry->clock.free_at = geometry->clock.now + DS3DI_SWAP_CYCLES;
    }
    return ds3di_resume(geometry, observer);
}

#endif
