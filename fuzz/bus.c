/* ds3d_bus.h must equal a CPU that stalls. Then it gets a state with any bytes as its waiting writes, and one with any
 * values in what another engine can bring in: both must run safely, and save as a state that loads. */
#include <string.h>

#include "fuzz.h"
#include "random/bus_trial.h"
#include "rig/block.h"
#include "trace/format.h"

enum { ROOM = 16, MOST_ADDED = 8 + 8 * ROOM + 15, STATE_LENGTH_AT = 8 };

static const ds3d_config timed = {.size = sizeof timed, .flags = DS3D_TIMED};

static void bring_in(uint8_t *state, size_t room, choices *from)
{
    static block memory;
    const size_t size = ds3d_geometry_size(&timed);
    ds3d_geometry *geometry = ds3d_geometry_init(block_resize(&memory, size), size, &timed);
    ds3d_inspection inspection;
    ds3d_context context;

    choose_bytes(from, (uint8_t *)&inspection, sizeof inspection);
    choose_bytes(from, (uint8_t *)&context, sizeof context);
    inspection.size = (uint32_t)sizeof inspection - choose_up_to(from, 255);
    context.size = (uint32_t)sizeof context - choose_up_to(from, 255);
    context.open_words = choose_up_to(from, 33);
    REQUIRE(ds3d_load(geometry, state, room) == DS3D_LOADED);
    ds3d_restore(geometry, &inspection);
    ds3d_set_context(geometry, &context);
    ds3d_save(geometry, state, room);
    REQUIRE(ds3d_load(geometry, state, room) == DS3D_LOADED);
}

/* Returns the state's new length. */
static size_t add_waiting(uint8_t *state, choices *from)
{
    const size_t length = trace_u32(state + STATE_LENGTH_AT);
    const uint32_t claimed = one_in(from, 8) ? choose_word(from) : 0;
    const choices items = choices_take(from, choose_up_to(from, MOST_ADDED - 8));

    trace_put_u32(state + length, trace_u32((const uint8_t *)"wait"));
    trace_put_u32(state + length + 4, claimed ? claimed : (uint32_t)items.size);
    memcpy(state + length + 8, items.bytes, items.size);
    trace_put_u32(state + STATE_LENGTH_AT, (uint32_t)(length + 8 + items.size));
    return length + 8 + items.size - (one_in(from, 16) ? choose_up_to(from, 255) : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static block memory, whole, exact;
    const size_t room = ds3d_save(NULL, NULL, 0) + MOST_ADDED, bus_size = ds3d_bus_size(&timed, ROOM);
    uint8_t *state = block_resize(&whole, room);
    ds3d_bus *bus = ds3d_bus_init(block_resize(&memory, bus_size), bus_size, &timed, ROOM);
    choices from = choices_from_bytes(data, size), edits = choices_take(&from, choose_up_to(&from, 255));

    require_same(bus_trial(&from, 100, NULL, state).fault);
    if (one_in(&edits, 2))
        bring_in(state, room, &edits);
    const size_t length = add_waiting(state, &edits);
    if (ds3d_bus_load(bus, 0, block_copy(&exact, state, length), length) != DS3D_LOADED)
        return 0;
    REQUIRE(ds3d_bus_load(bus, 0, state, ds3d_bus_save(bus, 10, state, room)) == DS3D_LOADED);
    ds3d_bus_vblank(bus, 100000);
    REQUIRE(ds3d_bus_deadline(bus, DS3D_IRQ | DS3D_DMA | DS3D_STALL) > 100000);
    ds3d_bus_run(bus, UINT64_MAX);
    return 0;
}
