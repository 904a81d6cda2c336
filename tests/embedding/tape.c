#include "tape.h"

#include "support/test.h"

static int append(void *user, const void *bytes, size_t count)
{
    tape *self = user;

    self->calls++;
    if (self->full)
        return 0;
    assert_true(byte_array_add(&self->bytes, bytes, count));
    return 1;
}

/* Its `size` is left 0, which must count as whole. */
ds3d_record_output output_to(tape *self) { return (ds3d_record_output){.write = append, .user = self}; }

trace_tally replay(const tape *self, const ds3d_config *config, uint8_t *state)
{
    trace_memory memory = {self->bytes.at, self->bytes.count};
    trace_player *player = trace_player_new(config);
    trace_reader reader;

    trace_reader_init(&reader, trace_memory_source(&memory));
    const trace_tally tally = trace_check(&reader, player, &(trace_listener){0});
    assert_string_equal(reader.error, "");
    if (state)
        ds3d_save(player->geometry, state, ds3d_save(NULL, NULL, 0));
    trace_reader_free(&reader);
    trace_player_free(player);
    return tally;
}
