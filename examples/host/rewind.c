#include "rewind.h"

#include <stdlib.h>

#include "cli/report.h"

/* The render thread may be running: a state holds nothing of the renderer's. */
void history_take(history *self, console *from)
{
    snapshot *taken = &self->ring[self->count++ % REWIND_DEPTH];
    const size_t most = ds3d_save(from->gpu.geometry, NULL, 0);

    if (!taken->geometry)
        taken->geometry = allocate(most);
    taken->size = gpu3d_save(&from->gpu, from->state.now, taken->geometry, most);
    taken->state = from->state;
}

bool history_rewind(history *self, console *to)
{
    const snapshot *oldest = &self->ring[self->count < REWIND_DEPTH ? 0 : self->count % REWIND_DEPTH];

    if (!gpu3d_load(&to->gpu, oldest->state.now, oldest->geometry, oldest->size))
        return false;
    to->state = oldest->state;
    console_start_rendering(to);
    self->count = 0;
    return true;
}

void history_free(history *self)
{
    for (size_t i = 0; i < REWIND_DEPTH; i++)
        free(self->ring[i].geometry);
}
