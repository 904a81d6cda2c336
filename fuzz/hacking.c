/* Any bytes as a trace with the guest's records. What `ds3d find` and `ds3d cheat` say of its first frame must be true
 * of its main RAM, and the page's index must give the same origins. The same bytes are also searched for bitmaps. */
#include "fuzz.h"
#include "hacking/bmp.h"
#include "hacking/finding.h"
#include "hacking/sources.h"
#include "viewer/wasm/guest_index.h"

enum { MOST_BYTES_SOUGHT = 1 << 17 };

static void check_bitmaps(blob bytes)
{
    for (bmp found = {0}; bmp_next(&found, bytes);) {
        texture_desc desc = {FORMAT_PAL256, MIN_SIDE, MIN_SIDE, false};

        REQUIRE(blob_holds(bytes, found.at, found.size));
        while (desc.width < found.width)
            desc.width *= 2;
        while (desc.height < found.height)
            desc.height *= 2;

        texture blank = texture_new(desc, 1);
        if (bmp_makes(&found, &blank))
            REQUIRE(found.top_row[0] >> (8 - found.bits) == 0);
        texture_free(&blank);
    }
}

static void check_findings(const sought_list *wanted, const trace_guest *guest)
{
    finding *all = find_in_ram(wanted, guest);

    for (size_t i = 0; i < wanted->count; i++) {
        const blob bytes = wanted->at[i].bytes;

        REQUIRE(all[i].places.count == (all[i].count < FINDING_MOST_PLACES ? all[i].count : FINDING_MOST_PLACES));
        ARRAY_EACH (const found_place, at, all[i].places) {
            REQUIRE(at->offset + at->size <= GUEST_RAM_BYTES && at->address == GUEST_RAM_ADDRESS + at->offset);
            if (all[i].form != FOUND_AS_BMP)
                REQUIRE((at->size == bytes.size) == (all[i].form == FOUND_WHOLE) &&
                        memcmp(guest->ram + at->offset, bytes.data, at->size) == 0);
        }
    }
    findings_free(all, wanted->count);
}

/* Of one command, since that can take a pass over all RAM. */
static void check_source(const inspect_frame *frame, inspect_index index)
{
    const inspect_list *list = frame->list;
    const inspect_command *command = &list->commands.at[index];

    if (command->parameter_count == 0)
        return;

    const word_source source = find_word_source(&(source_query){.guest = frame->guest, list}, index, 0);
    if (source_can_be_held(&source))
        REQUIRE(guest_is_ram(source.address) &&
                trace_u32(frame->guest->ram + guest_ram_offset(source.address)) == list->words.at[command->first]);
}

static void check_frame(const inspect_frame *frame, const ds3d_geometry *engine, size_t choice)
{
    const inspect_index polygon = choice % 2 && frame->drawn.polygon_count > 0 ? 0 : INSPECT_NONE;
    sought_list wanted = sought_in_frame(frame, engine, polygon);
    size_t total = 0;

    ARRAY_EACH (const sought, one, wanted)
        total += one->bytes.size;
    if (frame->guest->ram && total <= MOST_BYTES_SOUGHT && choice % 4 < 2)
        check_findings(&wanted, frame->guest);
    else if (frame->guest->ram && frame->list->commands.count > 0)
        check_source(frame, (inspect_index)(choice / 4 % frame->list->commands.count));
    sought_free(&wanted);
}

static void check_index(const guest_index *index, trace_memory played, const inspect_frame *frame)
{
    trace_guest found = {0};

    REQUIRE(guest_index_fill(index, played, played.size, frame->list, frame->registers, &found));
    for (inspect_index i = 0; i < frame->list->commands.count; i++) {
        const guest_origin origin = inspect_command_origin(&found, frame->list, i);
        const guest_origin expected = inspect_command_origin(frame->guest, frame->list, i);
        REQUIRE(origin.sender == expected.sender && (!origin.sender || origin.address == expected.address));
    }
    guest_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob bytes = blob_copy(data, size);
    trace_memory memory = {data, size};
    trace_guest guest = {.keeps_all_writes = true};
    trace_player *player = require_allocated(trace_player_new(NULL));
    inspector *seen = require_allocated(inspector_new(player));
    guest_index index = {0};
    trace_reader reader;
    trace_record record;
    size_t choice = 0;

    check_bitmaps(bytes);
    for (size_t i = 0; i < size; i++)
        choice += data[i];
    trace_reader_init(&reader, trace_memory_source(&memory));
    reader.guest = &guest;
    while (player->frames == 0 && trace_read(&reader, &record)) {
        REQUIRE(guest_index_note(&index, &record));
        inspector_apply(seen, &record);
    }
    if (player->frames > 0 && !inspector_failure(seen)) {
        inspect_frame frame;

        inspector_get_frame(seen, &frame);
        frame.guest = &guest;
        check_index(&index, (trace_memory){data, (size_t)reader.offset}, &frame);
        check_frame(&frame, player->geometry, choice);
    }
    trace_reader_free(&reader);
    guest_index_free(&index);
    guest_free(&guest);
    inspector_free(seen);
    trace_player_free(player);
    free(bytes.data);
    return 0;
}
