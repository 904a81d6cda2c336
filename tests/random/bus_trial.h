/* ds3d_bus against a console's CPU, which stops at a stall and tries its next write again in every cycle. The tests
 * give it seeded choices, and a fuzzer its input. */
#ifndef RANDOM_BUS_TRIAL_H
#define RANDOM_BUS_TRIAL_H

#include "ds3d_bus.h"
#include "support/choices.h"

typedef struct bus_trial_result {
    const char *fault; /* null if the two agreed throughout */
    size_t most_waiting;
} bus_trial_result;

/* Makes up to `steps` random writes, bursts, waits, blanks and reloads on both. It records the bus, unless `output` is
 * null, and leaves the engine's last state in `state`, which has ds3d_save's bound. */
bus_trial_result bus_trial(choices *from, unsigned steps, const ds3d_record_output *output, uint8_t *state);

#endif
