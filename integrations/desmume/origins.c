/* The recorder hands over its records in pieces, and writes that wait in a stall reach it late. But it keeps their
 * order. So origins wait in a queue here, and each piece is sent on behind an `orig` record for its writes. */
#include "origins.h"

#include "base/memory.h"
#include "trace/guest.h"

/* Main RAM is kept with the first frame, and then with one in so many. */
enum { RAM_INTERVAL = 30 };

typedef struct queued_write {
    guest_origin origin;
    uint32_t value;
} queued_write;

bool ds3d_keeps_origins;

static struct origins {
    ds3d_record_output output;
    ARRAY(queued_write) queue;
    size_t taken;
    bool out_of_step; /* with the recorder, as after a load, until the next frame */
    bool has_written, failed;
    uint32_t frames;
    byte_array runs, records;
    uint8_t *writers;
    uint8_t *kept_ram, *kept_writers; /* as a replay has them */
} origins;

/* ---- Writes ---- */

void origins_note_instruction(uint32_t address, uint32_t value)
{
    ARRAY_APPEND(origins.queue, (queued_write){{GUEST_CPU, address}, value});
}

void origins_note_dma(uint32_t address, const uint32_t *values, size_t count)
{
    for (uint32_t i = 0; i < count; i++)
        ARRAY_APPEND(origins.queue, (queued_write){{GUEST_DMA, address + 4 * i}, values[i]});
}

void origins_note_ram_write(uint32_t address, uint32_t instruction)
{
    trace_put_u32(origins.writers + (guest_ram_offset(address) & ~3U), instruction ? instruction : GUEST_OTHER_WRITER);
}

static guest_origin take_origin(void *user, uint64_t offset, uint32_t value)
{
    const queued_write *next = origins.taken < origins.queue.count ? &origins.queue.at[origins.taken++] : NULL;

    (void)user, (void)offset;
    origins.out_of_step |= !next || (next->origin.sender != GUEST_UNKNOWN && next->value != value);
    return origins.out_of_step ? (guest_origin){GUEST_UNKNOWN, 0} : next->origin;
}

/* Once the recorder has handed everything over, the queue must hold just the writes that wait in the bus. */
static void fall_in_step(ds3d_bus *bus)
{
    const size_t waiting = (ds3d_bus_save(bus, 0, NULL, 0) - ds3d_save(NULL, NULL, 0)) / 8 - 1;
    const bool fits = !origins.out_of_step && origins.queue.count - origins.taken == waiting;

    ARRAY_REQUIRE(origins.queue, waiting);
    for (size_t i = 0; i < waiting; i++)
        origins.queue.at[i] = fits ? origins.queue.at[origins.taken + i] : (queued_write){{GUEST_UNKNOWN, 0}, 0};
    origins.queue.count = waiting;
    origins.taken = 0;
    origins.out_of_step = false;
}

/* ---- Output ---- */

static void require(bool had_memory)
{
    if (!had_memory)
        exit_out_of_memory();
}

static void pass_on(const uint8_t *bytes, size_t count)
{
    origins.failed = origins.failed || (count > 0 && !origins.output.write(origins.output.user, bytes, count));
}

static void pass_on_records(void)
{
    pass_on(origins.records.at, origins.records.count);
    origins.records.count = 0;
}

/* The recorder's bytes are aligned, and the core runs on little-endian machines only. */
static void add_runs(const uint8_t *header)
{
    const trace_record record = {.kind = memcmp(header, "FIFO", 4) == 0 ? TRACE_FIFO : TRACE_WRIT,
                                 .words = (const uint32_t *)(const void *)(header + TRACE_HEADER_BYTES),
                                 .word_count = trace_u32(header + 4) / 4};

    if (record.kind == TRACE_FIFO || memcmp(header, "WRIT", 4) == 0)
        require(guest_add_runs(&origins.runs, &record, take_origin, NULL));
    else if (memcmp(header, "POWR", 4) == 0)
        take_origin(NULL, 0, record.words[0]);
}

/* The file's header, and CLCK if there is one, must stay first. */
static int write_piece(void *user, const void *piece, size_t count)
{
    const uint8_t *bytes = piece;
    size_t start = 0;

    (void)user;
    while (start < count && (memcmp(bytes + start, "GXTR", 4) == 0 || memcmp(bytes + start, "CLCK", 4) == 0))
        start += TRACE_HEADER_BYTES;
    pass_on(bytes, start);

    origins.runs.count = 0;
    for (size_t at = start; at < count; at += TRACE_HEADER_BYTES + (trace_u32(bytes + at + 4) + 3) / 4 * 4)
        add_runs(bytes + at);
    if (origins.runs.count > 0)
        require(guest_add_record(&origins.records, "orig", origins.runs.at, origins.runs.count));
    pass_on_records();
    pass_on(bytes + start, count - start);
    origins.has_written = true;
    return !origins.failed;
}

/* ---- Frames ---- */

static void add_changes(const char *tag, const uint8_t *now, uint8_t *kept)
{
    require(guest_add_changes(&origins.records, tag, now, kept));
    memcpy(kept, now, GUEST_RAM_BYTES);
}

void origins_before_frame(void) { origins.has_written = false; }

/* The recorder hands everything over when it begins a frame, and leaves out those of the lead-in. */
void origins_after_frame(ds3d_bus *bus, const uint8_t *vramcnt, const uint8_t *ram)
{
    if (!origins.has_written)
        return;
    fall_in_step(bus);
    require(guest_add_record(&origins.records, "vmap", vramcnt, GUEST_BANKS));
    if (origins.frames++ % RAM_INTERVAL == 0) {
        add_changes("mram", ram, origins.kept_ram);
        add_changes("wrot", origins.writers, origins.kept_writers);
        memset(origins.writers, 0, GUEST_RAM_BYTES);
    }
    pass_on_records();
}

ds3d_record_output origins_start(ds3d_bus *bus, const ds3d_record_output *output)
{
    ds3d_record_output ours = *output;

    origins = (struct origins){.output = *output,
                               .writers = allocate(GUEST_RAM_BYTES),
                               .kept_ram = allocate(GUEST_RAM_BYTES),
                               .kept_writers = allocate(GUEST_RAM_BYTES)};
    fall_in_step(bus);
    ds3d_keeps_origins = true;
    ours.write = write_piece;
    return ours;
}

void origins_stop(void)
{
    free(origins.queue.at);
    free(origins.runs.at);
    free(origins.records.at);
    free(origins.writers);
    free(origins.kept_ram);
    free(origins.kept_writers);
    origins = (struct origins){0};
    ds3d_keeps_origins = false;
}
