/* An emulator's save state is refused with a printable cause, or becomes a sound trace of one frame, which the renderer
 * takes, and from which a stand-in can be made.
 *
 * A state has megabytes, of which few matter. So unless the input starts as a state does, it describes one: a size in
 * three bytes, and then runs to write over that many zeros, each an offset in three bytes, a length in one, and bytes.
 */
#include "base/minmax.h"
#include "fuzz.h"
#include "states/convert.h"
#include "states/stand_in.h"
#include "trace/reader.h"

enum { THREE_BYTES = 0xFFFFFF, MOST_BYTES = 8 << 20 };

static blob expand(blob input)
{
    const size_t size = MIN(u32_at(input, 0) & THREE_BYTES, MOST_BYTES);
    const blob state = {allocate(size), size};

    for (size_t at = 3, length; blob_holds(input, at, 4); at += 4 + length) {
        const size_t offset = u32_at(input, at) & THREE_BYTES;
        length = input.data[at + 3];
        if (blob_holds(input, at + 4, length) && blob_holds(state, offset, length))
            memcpy(state.data + offset, input.data + at + 4, length);
    }
    return state;
}

static void look_at_frame(trace_player *player, const inspector *seen, const byte_array *mesh)
{
    static inspect_frame frame;
    stand_in shapes = {0};

    REQUIRE(player->frames == 1 && !inspector_failure(seen));
    REQUIRE(trace_player_begin_frame(player) != DS3D_FRAME_INVALID);
    inspector_get_frame(seen, &frame);
    REQUIRE(stand_in_make(&shapes, &frame, player->geometry, mesh->at, mesh->count) || shapes.list.polygons.count == 0);
    stand_in_free(&shapes);
}

static void play(blob trace)
{
    trace_player *player = require_allocated(trace_player_new(NULL));
    inspector *seen = require_allocated(inspector_new(player));
    trace_memory memory = {trace.data, trace.size};
    byte_array mesh = {0};
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&memory));
    while (trace_read(&reader, &record)) {
        REQUIRE(!stand_in_is_mesh(&record) || byte_array_add(&mesh, record.bytes, record.byte_count));
        inspector_apply(seen, &record);
    }
    REQUIRE(trace_reader_is_sound(&reader));
    look_at_frame(player, seen, &mesh);
    free(mesh.at);
    trace_reader_free(&reader);
    inspector_free(seen);
    trace_player_free(player);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob input = blob_copy(data, size), state = state_has_magic(input) ? blob_copy(data, size) : expand(input);
    blob trace = {NULL, 0};
    failure why = {""};

    if (state_convert(state, &trace, &why))
        play(trace);
    else
        REQUIRE(why.cause[0]);
    require_printable(why.cause);
    free(trace.data);
    free(state.data);
    free(input.data);
    return 0;
}
