/* The engine holds 64 entries during a stall, and traces test that. So a write waits only if it would lose an entry,
 * and then until the stall is over. Time ends a stall at once, by passing. Behind a swap only a blank can, so the write
 * and all that follow it are kept until then. */
#include "cpu.h"

#include <stdlib.h>

#include "gx/commands.h"

enum { LEAST_CAPACITY = 1024 };

/* ---- Whether a write fits (registers.md, The queue) ---- */

/* What the queue has room for at least. Asking the engine takes as long as many writes, so it is counted down here. */
typedef struct queue_room {
    bool is_known;
    uint32_t entries;
    ds3d_decoder decoder;
} queue_room;

static bool take_room(queue_room *room, uint32_t address, uint32_t word)
{
    ds3d_entry entries[4];
    const unsigned needed = address >= gx_port(GX_MTX_MODE) ? 1 : ds3d_decode_word(&room->decoder, word, entries);

    room->is_known = needed <= room->entries;
    room->entries -= needed;
    return room->is_known;
}

/* If it does, it takes its room. */
static bool fits(const ds3d_geometry *geometry, queue_room *room, const trace_store *store)
{
    const uint32_t address = trace_access_address(store->access);

    if (trace_access_width(store->access) != 4 || address < GX_GXFIFO || address >= gx_port(GX_CODES)) {
        room->is_known = false;
        return true;
    }
    if (room->is_known && take_room(room, address, store->value))
        return true;

    ds3d_context context = {.size = sizeof context};
    ds3d_get_context(geometry, &context);
    *room = (queue_room){true, context.queue_room, {context.open_codes, context.open_words, 0}};
    return take_room(room, address, store->value);
}

/* ---- Writes that wait ---- */

static bool is_stalled(const trace_target *target) { return ds3d_signals(target->geometry) & DS3D_STALL; }

/* Returns false if only a blank can make room for the write. */
static bool wait_for_room(const trace_target *target, queue_room *room, const trace_store *store)
{
    if (!is_stalled(target)) {
        room->is_known = false;
        return true;
    }
    if (fits(target->geometry, room, store))
        return true;
    ds3d_run_until(target->geometry, DS3D_STALL, UINT32_MAX, NULL, target->observer);
    return fits(target->geometry, room, store);
}

static void send(const trace_target *target, const trace_store *store)
{
    if (target->watcher)
        target->watcher->notify(target->watcher->user, store);
    if (store->access == TRACE_POWER_ACCESS)
        ds3d_set_power(target->geometry, store->value);
    else
        ds3d_write(target->geometry, trace_access_address(store->access), trace_access_width(store->access),
                   store->value, target->observer);
}

/* Gives `to` a ring of its own with the writes of `from`, which may be the same CPU. */
static bool rebuild(trace_cpu *to, const trace_cpu *from, size_t capacity)
{
    const trace_cpu built = {malloc(capacity * sizeof *built.ring), capacity, 0, from->waiting};

    if (!built.ring)
        return false;
    for (size_t i = 0; i < built.waiting; i++)
        built.ring[i] = *trace_cpu_waiting(from, i);
    free(to->ring);
    *to = built;
    return true;
}

static const char *submit(trace_cpu *cpu, const trace_target *target, queue_room *room, const trace_store *store)
{
    if (cpu->waiting == 0 && wait_for_room(target, room, store)) {
        send(target, store);
        return NULL;
    }
    if (cpu->waiting == TRACE_MAX_WAITING)
        return "the writes that wait behind a swap are past the limit of 1,048,576: the trace lacks vertical blanks";
    if (cpu->waiting == cpu->capacity && !rebuild(cpu, cpu, cpu->capacity ? 2 * cpu->capacity : LEAST_CAPACITY))
        return "out of memory for the writes that wait behind a swap";
    cpu->ring[(cpu->first + cpu->waiting++) & (cpu->capacity - 1)] = *store;
    return NULL;
}

void trace_cpu_resume(trace_cpu *cpu, const trace_target *target)
{
    queue_room room = {0};

    for (; cpu->waiting > 0 && wait_for_room(target, &room, &cpu->ring[cpu->first]); cpu->waiting--) {
        send(target, &cpu->ring[cpu->first]);
        cpu->first = (cpu->first + 1) & (cpu->capacity - 1);
    }
}

bool trace_cpu_copy(trace_cpu *to, const trace_cpu *from)
{
    to->waiting = 0;
    return from->waiting == 0 || rebuild(to, from, from->capacity);
}

void trace_cpu_free(trace_cpu *cpu)
{
    free(cpu->ring);
    *cpu = (trace_cpu){0};
}

/* ---- Records ---- */

/* The usual case, up to the first stall. Writes wait only during one. Returns how many of the words it used. */
static size_t write_straight(const trace_target *target, const trace_record *record)
{
    ds3d_geometry *geometry = target->geometry;
    const ds3d_observer *observer = target->observer;
    const uint32_t *next = record->words, *const end = next + record->word_count;

    if (record->kind == TRACE_FIFO) {
        size_t taken;
        ds3d_write_fifo(geometry, next, record->word_count, &taken, observer);
        return taken;
    }
    if (record->kind != TRACE_WRIT)
        return 0;
    for (unsigned signals = ds3d_signals(geometry); next != end && !(signals & DS3D_STALL); next += 2)
        signals = ds3d_write(geometry, trace_access_address(next[0]), trace_access_width(next[0]), next[1], observer);
    return (size_t)(next - record->words);
}

const char *trace_cpu_write(trace_cpu *cpu, const trace_target *target, const trace_record *record)
{
    trace_store store = {.access = record->kind == TRACE_FIFO ? trace_access(GX_GXFIFO, 4) : TRACE_POWER_ACCESS};
    queue_room room = {0};
    const char *failure = NULL;

    for (size_t at = target->watcher ? 0 : write_straight(target, record); at < record->word_count && !failure; at++) {
        if (record->kind == TRACE_WRIT)
            store.access = record->words[at++];
        store.value = record->words[at];
        store.offset = trace_word_offset(record, at);
        failure = submit(cpu, target, &room, &store);
    }
    return failure;
}
