/* Any bytes as a trace. The reader refuses it with a cause, or yields records that are written back as they were.
 * Those are then checked or inspected as the command would, or opened as the page would. */
#include <string.h>

#include "fuzz.h"
#include "inspect/inspector.h"
#include "trace/check.h"
#include "trace/writer.h"
#include "viewer/wasm/packet.h"

enum { MOST_FRAMES = 4 };

/* Returns whether it is a trace, whole or cut short, that is quick to replay. */
static bool read_and_rewrite(const uint8_t *data, size_t size)
{
    trace_memory memory = {data, size};
    trace_reader reader;
    trace_record record;
    size_t frames = 0, copy_size = 0;
    char *copy = NULL;
    FILE *out = open_memstream(&copy, &copy_size);

    trace_reader_init(&reader, trace_memory_source(&memory));
    trace_write_header(out);
    while (trace_read(&reader, &record)) {
        trace_write(out, &record);
        REQUIRE(fflush(out) == 0 && copy_size == reader.offset && copy_size <= size);
        /* The tag of an optional record may lose unprintable bytes, and the padding may be anything. */
        REQUIRE(memcmp(copy + record.offset + 4, data + record.offset + 4,
                       4 + 4 * record.word_count + record.byte_count) == 0);
        frames += record.kind == TRACE_VBLK || record.kind == TRACE_DRAW;
    }
    REQUIRE(reader.offset <= size && (!trace_reader_is_sound(&reader) || reader.offset == size));
    require_printable(reader.error);
    trace_reader_free(&reader);
    fclose(out);
    free(copy);
    return !trace_reader_failed(&reader) && frames <= MOST_FRAMES;
}

/* Other targets are for the renderer. */
static void render_one_row(void *user, ds3d_renderer *renderer, unsigned height)
{
    (void)user;
    ds3d_render_rows(renderer, 0, height / 2, 1);
}

static void judged(void *user, const trace_verdict *verdict)
{
    (void)user;
    for (const char *c = verdict->name; *c; c++)
        REQUIRE((unsigned char)*c >= ' ' && *c != 0x7F);
}

static void check(trace_reader *reader, trace_player *player)
{
    player->scheduler.render = render_one_row;
    const trace_tally tally = trace_check(reader, player, &(trace_listener){.judged = judged});
    REQUIRE(player->frames == 0 || trace_reader_failed(reader) || tally.passed + tally.failed == player->frames);
}

static void inspect(trace_reader *reader, trace_player *player)
{
    static inspect_frame frame;
    inspector *seen = inspector_new(player);
    trace_record record;

    REQUIRE(seen);
    while (trace_read(reader, &record)) {
        inspector_apply(seen, &record);
        if (!trace_ends_frame(&record) || inspector_failure(seen))
            continue;
        inspector_get_frame(seen, &frame);
        for (size_t i = 0; i < frame.drawn.polygon_count; i++)
            REQUIRE(frame.sent[i] == INSPECT_NONE || frame.sent[i] < frame.list->polygons.count);
    }
    inspector_free(seen);
}

/* Seeks the last frame and then the first, and saves the trace, which must be the one that was opened. */
static void open_in_page(const uint8_t *data, size_t size)
{
    static timeline played;
    uint8_t *bytes = malloc(size);
    overlay_reader reader = {0};
    byte_array out = {0};

    REQUIRE(bytes);
    if (timeline_open(&played, memcpy(bytes, data, size), size)) {
        played.scout.spacing = 0;
        while (scout_progress(&played.scout) < 1)
            REQUIRE(scout_step(&played.scout, 0));
        for (int is_first = 0; is_first < 2; is_first++) {
            const uint32_t frame = is_first ? 0 : played.frame_count - 1;
            timeline_reach(&played, frame);
            REQUIRE(packet_pack(&played, &out));

            const frame_packet *packet = packet_unpack(out.at);
            REQUIRE(packet->failure[0] || packet->frame.number == frame);
        }
        out.count = 0;
        timeline_start_export(&played, &reader);
        REQUIRE(timeline_export(&played, &reader, &out) && memcmp(out.at, data, out.count) == 0);
    }
    overlay_reader_free(&reader);
    free(out.at);
    timeline_close(&played);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!read_and_rewrite(data, size))
        return 0;
    if (size / 4 % 4 == 3) {
        open_in_page(data, size);
        return 0;
    }

    trace_memory memory = {data, size};
    trace_reader reader;
    trace_player *player = trace_player_new(NULL);

    REQUIRE(player);
    trace_reader_init(&reader, trace_memory_source(&memory));
    reader.looks_ahead = true;
    (size % 8 ? inspect : check)(&reader, player); /* one or the other, since a new player is what takes the time */
    trace_reader_free(&reader);
    trace_player_free(player);
    return 0;
}
