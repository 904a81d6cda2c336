/* ds3d_bus: ds3d's geometry engine as the ARM9's bus sees it, which is the least glue for an emulator. MIT licence.
 *
 * It builds on ds3d_record.h, and is compiled with it: include it in the source file that defines DS3D_IMPLEMENTATION,
 * or in another that defines DS3D_RECORD_IMPLEMENTATION.
 *
 *     size_t size = ds3d_bus_size(&config, DS3D_LONGEST_DMA);
 *     ds3d_bus *bus = ds3d_bus_init(malloc(size), size, &config, DS3D_LONGEST_DMA);
 *
 *     signals = ds3d_bus_write(bus, now, address, width, value);         for each write, even during a stall
 *     wake_at = ds3d_bus_deadline(bus, DS3D_IRQ | DS3D_STALL);           when to call ds3d_bus_run
 *     signals = ds3d_bus_vblank(bus, now);                               at line 192
 *     ds3d_bus_begin_frame(bus, renderer, &vram);                        at line 215; then ds3d_render_rows
 *
 * It adds three things to the calls of ds3d.h:
 *   - A clock. Each call takes `now`, the host's time in bus cycles (33.51 MHz), and first runs the engine up to it.
 *     A time before the last one counts as the last one.
 *   - No lost writes. Those that arrive during a stall wait, in order, and reach the engine at the cycles at which a
 *     console's stalled CPU would have made them. So a host can finish its DMA or its block of compiled code first.
 *   - Recording, with one switch.
 *
 * Like the engine it has no globals, allocation, I/O or threads, and one thread at a time may use it. */
#ifndef DS3D_BUS_H
#define DS3D_BUS_H

#include "ds3d_record.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It points into itself, so it cannot be moved. */
typedef struct ds3d_bus ds3d_bus;

/* The most words that one DMA transfers. */
#define DS3D_LONGEST_DMA 0x200000

#define DS3D_NO_DEADLINE UINT64_MAX

/* Added to the signals that a write returns, if it found no room to wait and was lost. */
typedef enum ds3d_bus_signal { DS3D_OVERRUN = 8 } ds3d_bus_signal;

/* The bytes that a bus needs, with its engine and with room for `room` writes to wait: 1 to 4 * DS3D_LONGEST_DMA.
 * A place takes 6 bytes, which are not touched until so many writes wait. Returns 0 if either argument is refused. */
DS3D_API size_t ds3d_bus_size(const ds3d_config *config, uint32_t room);

/* Builds a bus and its engine, in the reset state at time 0. Returns `memory`, or null if that is null, too small or
 * not aligned to 8 bytes, or an argument is refused. */
DS3D_API ds3d_bus *ds3d_bus_init(void *memory, size_t size, const ds3d_config *config, uint32_t room);

/* Resets the engine, drops the writes that wait and sets the clock. A recording goes on. Returns the signals. */
DS3D_API unsigned ds3d_bus_reset(ds3d_bus *bus, uint64_t now);

/* The engine, for ds3d_signals, ds3d_get_frame, ds3d_inspect and the other calls that change nothing. */
DS3D_API const ds3d_geometry *ds3d_bus_geometry(const ds3d_bus *bus);

/* Borrows a debugger's hook for all later calls; null removes it. */
DS3D_API void ds3d_bus_observe(ds3d_bus *bus, const ds3d_observer *observer);

/* Whether an address is one of the engine's registers. POWCNT1 is not, since the host has other bits of it. */
static inline int ds3d_bus_decodes(uint32_t address)
{
    return address - 0x04000320 < 0x384 || address - 0x04000060 < 4;
}

/* As ds3d_read. */
DS3D_API uint32_t ds3d_bus_read(ds3d_bus *bus, uint64_t now, uint32_t address, unsigned width);

/* As ds3d_write, ds3d_write_fifo and ds3d_set_power, but they take every word, stall or no stall. They return the
 * signals, with DS3D_OVERRUN if more than `room` writes had to wait; the last of those are then lost. */
DS3D_API unsigned ds3d_bus_write(ds3d_bus *bus, uint64_t now, uint32_t address, unsigned width, uint32_t value);
DS3D_API unsigned ds3d_bus_write_fifo(ds3d_bus *bus, uint64_t now, const uint32_t *words, size_t count);
DS3D_API unsigned ds3d_bus_set_power(ds3d_bus *bus, uint64_t now, uint32_t powcnt1);

/* Only lets the time pass. How often it is called changes nothing. Returns the signals. */
DS3D_API unsigned ds3d_bus_run(ds3d_bus *bus, uint64_t now);

/* The earliest time at which one of `signals` may change; DS3D_NO_DEADLINE if time alone will change none. */
DS3D_API uint64_t ds3d_bus_deadline(const ds3d_bus *bus, unsigned signals);

/* The start of line 192. Returns the signals. */
DS3D_API unsigned ds3d_bus_vblank(ds3d_bus *bus, uint64_t now);

/* Gives the renderer the latched frame (the wide one, if the configuration has extra columns) and texture memory.
 * Returns the result of ds3d_begin_frame. */
DS3D_API unsigned ds3d_bus_begin_frame(ds3d_bus *bus, ds3d_renderer *renderer, const ds3d_vram *vram);

/* Texture memory has changed in mid-frame, for the console's rows from `row` on. As ds3d_update_vram. */
DS3D_API unsigned ds3d_bus_update_vram(ds3d_bus *bus, ds3d_renderer *renderer, const ds3d_vram *vram, unsigned row);

/* Optional, once all rows are finished: a recording keeps the picture as the frame's expected result, for `ds3d check`.
 * An enlarged picture is not kept. */
DS3D_API void ds3d_bus_end_frame(ds3d_bus *bus, const ds3d_renderer *renderer);

/* As ds3d_save, with the writes that wait. With a null `out` it returns an upper bound for the present moment, which
 * is ds3d_save's and 8 bytes, and 8 more for each write that waits. */
DS3D_API size_t ds3d_bus_save(ds3d_bus *bus, uint64_t now, void *out, size_t size);

/* The same for ds3d_save_wide. */
DS3D_API size_t ds3d_bus_save_wide(ds3d_bus *bus, uint64_t now, void *out, size_t size);

/* As ds3d_load, whose states it also takes, and sets the clock. A state in which more than `room` writes wait counts
 * as damaged. Afterwards, look at the signals and the deadline again, and begin the frame again. */
DS3D_API unsigned ds3d_bus_load(ds3d_bus *bus, uint64_t now, const void *in, size_t size);

/* Ends any recording, and starts one from this moment on unless `output` is null. Returns 0 if a write of the one that
 * ended has failed, or `output` is refused. */
DS3D_API int ds3d_bus_record(ds3d_bus *bus, const ds3d_record_output *output);

#ifdef __cplusplus
}
#endif

#endif

#if defined(DS3DI_RECORD_IMPLEMENTED) && !defined(DS3DI_BUS_IMPLEMENTED)
#define DS3DI_BUS_IMPLEMENTED

/* A write that waits is its value and an *access*: the width in bytes times 0x1000, plus the address less 0x04000000.
 */
enum {
    DS3DI_BUS_IO_BASE = 0x04000000,
    DS3DI_BUS_GXFIFO = 0x4400,
    DS3DI_BUS_PORTS_END = 0x45CC,
    DS3DI_BUS_POWCNT1 = 0x2304
};

/* The engine, the recorder and the two rings come after it in its block. Writes wait only while the engine stalls. */
struct ds3d_bus {
    ds3d_config config;
    ds3d_geometry *geometry;
    const ds3d_observer *observer;
    ds3d_recorder *recorder; /* null unless a recording runs */
    void *recorder_memory;
    uint64_t clock; /* the time up to which the engine has run */
    unsigned signals;

    uint32_t *values; /* two rings of `room` places, in which `waiting` are in use from `first` on */
    uint16_t *accesses;
    uint32_t room, first, waiting;
    uint32_t waiting_registers; /* how many of those go to neither GXFIFO nor a port */
};

/* ---- Reaching the engine. The recorder hears of each call, so a trace has the writes as a stalled CPU makes them. */

static void ds3di_bus_send(ds3d_bus *bus, uint32_t access, uint32_t value)
{
    const uint32_t address = DS3DI_BUS_IO_BASE + (access & 0xFFF);

    if (access == DS3DI_BUS_POWCNT1) {
        bus->signals = ds3d_set_power(bus->geometry, value);
        ds3d_record_set_power(bus->recorder, value);
        return;
    }
    bus->signals = ds3d_write(bus->geometry, address, access >> 12, value, bus->observer);
    if (bus->recorder)
        ds3d_record_write(bus->recorder, address, access >> 12, value);
}

/* Returns how many words the engine took before it stalled. */
static size_t ds3di_bus_send_burst(ds3d_bus *bus, const uint32_t *words, size_t count)
{
    size_t taken;

    bus->signals = ds3d_write_fifo(bus->geometry, words, count, &taken, bus->observer);
    ds3d_record_write_fifo(bus->recorder, words, taken);
    return taken;
}

/* The cycles from the bus's clock to a later time. A full queue takes far fewer than 2^32, so more equal that many. */
static inline uint32_t ds3di_bus_cycles_to(const ds3d_bus *bus, uint64_t now)
{
    return now - bus->clock < UINT32_MAX ? (uint32_t)(now - bus->clock) : UINT32_MAX;
}

static void ds3di_bus_spend(ds3d_bus *bus, uint64_t now)
{
    const uint32_t cycles = ds3di_bus_cycles_to(bus, now);

    bus->signals = ds3d_run(bus->geometry, cycles, bus->observer);
    bus->clock = now;
    if (bus->recorder)
        ds3d_record_run(bus->recorder, cycles);
}

/* The same, but it stops early if `signal` changes. */
static void ds3di_bus_spend_until(ds3d_bus *bus, unsigned signal, uint64_t now)
{
    const unsigned before = bus->signals;
    uint32_t spent;

    bus->signals = ds3d_run_until(bus->geometry, signal, ds3di_bus_cycles_to(bus, now), &spent, bus->observer);
    bus->clock = (bus->signals ^ before) & signal ? bus->clock + spent : now;
    ds3d_record_run(bus->recorder, spent);
}

/* ---- Writes that wait ---- */

static uint32_t ds3di_bus_is_register(uint32_t access)
{
    return access < DS3DI_BUS_GXFIFO || access >= DS3DI_BUS_PORTS_END || access % 4 != 0;
}

/* Returns DS3D_OVERRUN if there is no room, and otherwise 0. */
static unsigned ds3di_bus_keep(ds3d_bus *bus, uint32_t access, uint32_t value)
{
    if (bus->waiting == bus->room)
        return DS3D_OVERRUN;

    const uint32_t place = (bus->first + bus->waiting++) % bus->room;
    bus->accesses[place] = (uint16_t)access;
    bus->values[place] = value;
    bus->waiting_registers += ds3di_bus_is_register(access);
    return 0;
}

/* How many words for GXFIFO lie side by side at the front of the ring, up to about what the FIFO can take. */
static uint32_t ds3di_bus_burst_length(const ds3d_bus *bus)
{
    uint32_t length = 0;

    while (length < bus->waiting && length < 128 && bus->first + length < bus->room &&
           bus->accesses[bus->first + length] == DS3DI_BUS_GXFIFO)
        length++;
    return length;
}

/* Sends what waits, until the engine stalls again. */
static void ds3di_bus_release(ds3d_bus *bus)
{
    while (bus->waiting > 0 && !(bus->signals & DS3D_STALL)) {
        uint32_t sent = (uint32_t)ds3di_bus_send_burst(bus, bus->values + bus->first, ds3di_bus_burst_length(bus));
        if (sent == 0) {
            ds3di_bus_send(bus, bus->accesses[bus->first], bus->values[bus->first]);
            bus->waiting_registers -= ds3di_bus_is_register(bus->accesses[bus->first]);
            sent = 1;
        }
        bus->waiting -= sent;
        bus->first = bus->waiting ? (bus->first + sent) % bus->room : 0;
    }
}

/* A register takes effect at the very cycle at which the stall ends. Commands only have to be there before the FIFO
 * runs dry, so they are sent half a FIFO at a time, which gives the same state for far less work. */
static void ds3di_bus_run_waiting(ds3d_bus *bus, uint64_t now)
{
    while (bus->waiting > 0 && bus->clock < now) {
        ds3di_bus_spend_until(bus, bus->waiting_registers ? DS3D_STALL : DS3D_DMA, now);
        ds3di_bus_release(bus);
    }
}

/* ---- Time and accesses ---- */

static inline void ds3di_bus_catch_up(ds3d_bus *bus, uint64_t now)
{
    if (bus->waiting > 0)
        ds3di_bus_run_waiting(bus, now);
    if (bus->clock < now)
        ds3di_bus_spend(bus, now);
}

static inline unsigned ds3di_bus_submit(ds3d_bus *bus, uint32_t access, uint32_t value)
{
    if (bus->signals & DS3D_STALL)
        return bus->signals | ds3di_bus_keep(bus, access, value);
    ds3di_bus_send(bus, access, value);
    return bus->signals;
}

unsigned ds3d_bus_run(ds3d_bus *bus, uint64_t now)
{
    ds3di_bus_catch_up(bus, now);
    return bus->signals;
}

uint32_t ds3d_bus_read(ds3d_bus *bus, uint64_t now, uint32_t address, unsigned width)
{
    ds3di_bus_catch_up(bus, now);
    return ds3d_read(bus->geometry, address, width);
}

unsigned ds3d_bus_write(ds3d_bus *bus, uint64_t now, uint32_t address, unsigned width, uint32_t value)
{
    ds3di_bus_catch_up(bus, now);
    if (!ds3d_bus_decodes(address) || width > 4)
        return bus->signals;
    return ds3di_bus_submit(bus, width << 12 | (address - DS3DI_BUS_IO_BASE), value);
}

unsigned ds3d_bus_write_fifo(ds3d_bus *bus, uint64_t now, const uint32_t *words, size_t count)
{
    ds3di_bus_catch_up(bus, now);
    for (size_t at = ds3di_bus_send_burst(bus, words, count); at < count; at++)
        if (ds3di_bus_keep(bus, DS3DI_BUS_GXFIFO, words[at]))
            return bus->signals | DS3D_OVERRUN;
    return bus->signals;
}

unsigned ds3d_bus_set_power(ds3d_bus *bus, uint64_t now, uint32_t powcnt1)
{
    ds3di_bus_catch_up(bus, now);
    return ds3di_bus_submit(bus, DS3DI_BUS_POWCNT1, powcnt1);
}

/* Of two words for the queue at least one makes an entry, and an entry takes at least a cycle. The engine's own figure
 * can count one of those entries already, since they leave the FIFO in pairs. */
uint64_t ds3d_bus_deadline(const ds3d_bus *bus, unsigned signals)
{
    const uint32_t cycles = ds3d_next_change(bus->geometry, bus->waiting_registers ? (unsigned)DS3D_STALL : signals);
    const uint32_t behind = bus->waiting_registers || bus->waiting < 2 ? 0 : bus->waiting / 2 - 1;

    if (cycles == DS3D_NEVER || bus->clock >= DS3D_NO_DEADLINE - cycles - behind)
        return DS3D_NO_DEADLINE;
    return bus->clock + cycles + behind;
}

unsigned ds3d_bus_vblank(ds3d_bus *bus, uint64_t now)
{
    ds3di_bus_catch_up(bus, now);
    bus->signals = ds3d_vblank(bus->geometry, bus->observer);
    ds3d_record_vblank(bus->recorder);
    ds3di_bus_release(bus);
    return bus->signals;
}

/* ---- Frames ---- */

unsigned ds3d_bus_begin_frame(ds3d_bus *bus, ds3d_renderer *renderer, const ds3d_vram *vram)
{
    ds3d_frame frame;

    memset(&frame, 0, sizeof frame);
    frame.size = sizeof frame;
    if (ds3d_picture_width(renderer) == DS3D_WIDTH)
        ds3d_get_frame(bus->geometry, &frame);
    else
        ds3d_get_wide_frame(bus->geometry, &frame);
    ds3d_record_begin_frame(bus->recorder, vram);
    ds3d_set_vram(renderer, vram);
    return ds3d_begin_frame(renderer, &frame);
}

unsigned ds3d_bus_update_vram(ds3d_bus *bus, ds3d_renderer *renderer, const ds3d_vram *vram, unsigned row)
{
    ds3d_record_update_vram(bus->recorder, vram, row);
    ds3d_set_vram(renderer, vram);
    return ds3d_update_vram(renderer);
}

void ds3d_bus_end_frame(ds3d_bus *bus, const ds3d_renderer *renderer)
{
    const uint32_t *top = ds3d_get_row(renderer, 0);

    if (ds3d_picture_width(renderer) == DS3D_WIDTH && ds3d_picture_height(renderer) == DS3D_HEIGHT)
        ds3di_record_rows(bus->recorder, top, (size_t)(ds3d_get_row(renderer, 1) - top));
}

/* ---- States: the engine's, with one more section, `wait`, of an access and a value for each write that waits ---- */

enum { DS3DI_BUS_STATE_HEADER = 12, DS3DI_BUS_SECTION_HEADER = 8, DS3DI_BUS_ITEM_BYTES = 8 };

static size_t ds3di_bus_save(ds3d_bus *bus, uint64_t now, void *out, size_t size, int wide)
{
    uint8_t *bytes = (uint8_t *)out;

    ds3di_bus_catch_up(bus, now);
    const size_t items = (size_t)bus->waiting * DS3DI_BUS_ITEM_BYTES;
    size_t length = (wide ? ds3d_save_wide : ds3d_save)(bus->geometry, out, size);
    if (!out)
        return length + DS3DI_BUS_SECTION_HEADER + items;
    if (length == 0 || items == 0)
        return length;
    if (size - length < DS3DI_BUS_SECTION_HEADER + items)
        return 0;

    ds3di_record_put(bytes + length, ds3di_record_get((const uint8_t *)"wait"));
    ds3di_record_put(bytes + length + 4, (uint32_t)items);
    length += DS3DI_BUS_SECTION_HEADER;
    for (uint32_t i = 0; i < bus->waiting; i++, length += DS3DI_BUS_ITEM_BYTES) {
        ds3di_record_put(bytes + length, bus->accesses[(bus->first + i) % bus->room]);
        ds3di_record_put(bytes + length + 4, bus->values[(bus->first + i) % bus->room]);
    }
    ds3di_record_put(bytes + 8, (uint32_t)length);
    return length;
}

size_t ds3d_bus_save(ds3d_bus *bus, uint64_t now, void *out, size_t size)
{
    return ds3di_bus_save(bus, now, out, size, 0);
}

size_t ds3d_bus_save_wide(ds3d_bus *bus, uint64_t now, void *out, size_t size)
{
    return ds3di_bus_save(bus, now, out, size, 1);
}

/* Returns the size of the `wait` section, and where it starts; 0 if there is none. ds3d_load judges all the rest. */
static size_t ds3di_bus_find_waiting(const uint8_t *bytes, size_t size, size_t *start)
{
    if (!bytes || size < DS3DI_BUS_STATE_HEADER || ds3di_record_get(bytes + 8) > size)
        return 0;
    for (size_t at = DS3DI_BUS_STATE_HEADER, end = ds3di_record_get(bytes + 8); at + DS3DI_BUS_SECTION_HEADER <= end;) {
        const size_t length = ds3di_record_get(bytes + at + 4);
        *start = at + DS3DI_BUS_SECTION_HEADER;
        if (length > end - *start)
            break;
        if (memcmp(bytes + at, "wait", 4) == 0)
            return length;
        at = *start + length;
    }
    return 0;
}

/* After the engine has been reset or loaded. */
static void ds3di_bus_restart(ds3d_bus *bus, uint64_t now)
{
    bus->clock = now;
    bus->signals = ds3d_signals(bus->geometry);
    bus->first = bus->waiting = bus->waiting_registers = 0;
    ds3d_record_state(bus->recorder, bus->geometry);
}

unsigned ds3d_bus_load(ds3d_bus *bus, uint64_t now, const void *in, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)in;
    size_t start = 0;
    const size_t items = ds3di_bus_find_waiting(bytes, size, &start);

    if (items % DS3DI_BUS_ITEM_BYTES != 0 || items / DS3DI_BUS_ITEM_BYTES > bus->room)
        return DS3D_STATE_DAMAGED;
    const unsigned result = ds3d_load(bus->geometry, in, size);
    if (result != DS3D_LOADED)
        return result;

    ds3di_bus_restart(bus, now);
    for (size_t at = start; at < start + items; at += DS3DI_BUS_ITEM_BYTES)
        ds3di_bus_keep(bus, ds3di_record_get(bytes + at) & 0xFFFF, ds3di_record_get(bytes + at + 4));
    ds3di_bus_release(bus); /* an untimed engine has run on past a timed one's stall */
    return DS3D_LOADED;
}

/* ---- Life cycle ---- */

static size_t ds3di_bus_aligned(size_t size) { return (size + 63) / 64 * 64; }

size_t ds3d_bus_size(const ds3d_config *config, uint32_t room)
{
    const size_t geometry_size = ds3d_geometry_size(config);

    if (geometry_size == 0 || room == 0 || room > 4 * DS3D_LONGEST_DMA)
        return 0;
    return ds3di_bus_aligned(sizeof(ds3d_bus)) + ds3di_bus_aligned(geometry_size) +
           ds3di_bus_aligned(ds3di_recorder_bytes()) + room * (sizeof(uint32_t) + sizeof(uint16_t));
}

ds3d_bus *ds3d_bus_init(void *memory, size_t size, const ds3d_config *config, uint32_t room)
{
    ds3d_bus *bus = (ds3d_bus *)memory;
    const size_t needed = ds3d_bus_size(config, room);

    if (!memory || (uintptr_t)memory % 8 || needed == 0 || size < needed)
        return NULL;
    memset(bus, 0, sizeof *bus);
    ds3di_record_read_sized(&bus->config, sizeof bus->config, config);
    bus->config.size = sizeof bus->config;

    char *next = (char *)memory + ds3di_bus_aligned(sizeof *bus);
    bus->geometry = (ds3d_geometry *)(void *)next;
    bus->recorder_memory = next += ds3di_bus_aligned(ds3d_geometry_size(config));
    bus->values = (uint32_t *)(void *)(next + ds3di_bus_aligned(ds3di_recorder_bytes()));
    bus->accesses = (uint16_t *)(void *)(bus->values + room);
    bus->room = room;
    ds3d_bus_reset(bus, 0);
    return bus;
}

unsigned ds3d_bus_reset(ds3d_bus *bus, uint64_t now)
{
    ds3d_geometry_init(bus->geometry, ds3d_geometry_size(&bus->config), &bus->config);
    ds3di_bus_restart(bus, now);
    return bus->signals;
}

const ds3d_geometry *ds3d_bus_geometry(const ds3d_bus *bus) { return bus->geometry; }

void ds3d_bus_observe(ds3d_bus *bus, const ds3d_observer *observer) { bus->observer = observer; }

int ds3d_bus_record(ds3d_bus *bus, const ds3d_record_output *output)
{
    const int whole = !bus->recorder || ds3d_record_stop(bus->recorder);

    bus->recorder =
        ds3d_record_start(bus->recorder_memory, ds3di_recorder_bytes(), bus->geometry, &bus->config, output);
    return whole && (bus->recorder || !output);
}

#endif
