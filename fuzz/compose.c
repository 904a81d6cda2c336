/* The input makes the choices of the compositor's differential trial (tests/compose/trial.h). If its first byte is 255,
 * the rest is a compositor's state instead, which is loaded, shown and saved again. */
#include "compose/host.h"
#include "compose/trial.h"
#include "fuzz.h"

/* The header is given, up to the size, since a mutation would seldom keep it valid. */
static void try_state(const uint8_t *data, size_t size)
{
    host *to = host_new((ds3d_config){.scale = 1, .extra_columns = 1}, 0);
    uint8_t *state = malloc(size + 32);

    REQUIRE(ds3d_compositor_save(to->compositor, state, 32) == 32);
    host_set_halfword(state, 4, (uint32_t)size + 16);
    for (size_t i = 0; i < size; i++)
        state[16 + i] = data[i];
    ds3d_compositor_load(to->compositor, data, size);
    if (ds3d_compositor_load(to->compositor, state, size + 16) != DS3D_LOADED)
        REQUIRE(ds3d_compositor_save(to->compositor, state, size + 32) == 32);
    to->line.dispcnt = SHOWS_BANK;
    host_compose(to, DS3D_FORMAT_RGB555);
    REQUIRE(host_reload(to, 0));
    free(state);
    host_free(to);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    choices from = choices_from_bytes(data, size);
    const unsigned rank = choose_up_to(&from, 255), backend = ds3d_usable_backend(rank % 4);
    unsigned sharp_lines = 0;

    if (rank == 255)
        try_state(from.bytes, from.size);
    else
        require_same(compose_trial(&from, backend, &sharp_lines));
    return 0;
}
