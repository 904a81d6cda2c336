#include "locator.h"

#include <string.h>

enum { DISP3DCNT = 0x04000060, FIRST_TABLE = 0x04000330, TABLES_END = 0x040003C0, NO_REGISTER = -1 };

enum { POWER_RENDERING = 4, POWER_BOTH = 12 };

void inspect_locator_reset(inspect_locator *locator) { *locator = (inspect_locator){.power = POWER_BOTH}; }

/* This and `route` are inline, since passing each entry through memory would take longer than the engine does. */
static inline void keep_entry(void *user, inspect_entry entry)
{
    inspect_locator *locator = user;
    inspect_ring *ring = gx_parameter_count(entry.code) > 1 ? &locator->multiple : &locator->single;

    if (ring->tail - ring->head == INSPECT_RING_SIZE)
        ring->head++;
    *inspect_ring_at(ring, ring->tail++) = entry;
}

void inspect_locator_add(inspect_locator *locator, inspect_entry entry) { keep_entry(locator, entry); }

static int register_byte(uint32_t address)
{
    if (address - DISP3DCNT < 2)
        return (int)(address - DISP3DCNT);
    return address >= FIRST_TABLE && address < TABLES_END ? 2 + (int)(address - FIRST_TABLE) : NO_REGISTER;
}

static void set_register(inspect_locator *locator, uint32_t address, unsigned width, inspect_place place)
{
    for (unsigned i = 0; i < width; i++) {
        const int byte = register_byte(address + i);
        if (byte != NO_REGISTER)
            locator->registers.bytes[byte] = (inspect_place){place.name, place.value + i};
    }
}

static inline void route(inspect_locator *locator, const trace_store *store, inspect_entry_taker *take, void *user)
{
    const uint32_t address = trace_access_address(store->access);
    const unsigned width = trace_access_width(store->access);
    const inspect_place place = {store->offset - 4, store->offset}; /* in a WRIT, the access comes before the value */

    if (store->access == TRACE_POWER_ACCESS)
        locator->power = store->value;
    else if (address < GX_GXFIFO && (locator->power & POWER_RENDERING || address - DISP3DCNT < 4))
        set_register(locator, address, width, place);
    if (width != 4 || address < GX_GXFIFO || address >= gx_port(GX_CODES) || !inspect_locator_has_power(locator))
        return;
    if (address >= gx_port(GX_MTX_MODE))
        take(user, (inspect_entry){place, (address - GX_GXFIFO) / 4, store->value});
    else if (locator->foreign_words)
        locator->foreign_words--;
    else
        inspect_unpack(&locator->open, store->value, store->offset, take, user);
}

void inspect_locator_route(inspect_locator *locator, const trace_store *store, inspect_entry_taker *take, void *user)
{
    route(locator, store, take, user);
}

void inspect_locator_write(inspect_locator *locator, const trace_store *store)
{
    route(locator, store, keep_entry, locator);
}

inspect_place inspect_register_place(const inspect_register_places *places, const gx_register *which, unsigned entry)
{
    const inspect_place *bytes = &places->bytes[register_byte(which->address + entry * which->size)];

    for (unsigned i = 1; i < which->size; i++)
        if (bytes[i].name != bytes[0].name)
            return (inspect_place){0};
    return bytes[0];
}

static bool matches(inspect_ring *ring, uint32_t place, const ds3d_event *command)
{
    if (command->parameter_count < 2 && inspect_ring_at(ring, place)->code != command->command)
        return false;
    for (uint32_t i = 0; i < command->parameter_count; i++)
        if (inspect_ring_at(ring, place + i)->word != command->parameters[i])
            return false;
    return true;
}

/* Entries ahead of the match are those that the engine emptied out of its buffer. */
inspect_offset inspect_locator_take(inspect_locator *locator, const ds3d_event *command, inspect_offset *parameters)
{
    inspect_ring *ring = command->parameter_count > 1 ? &locator->multiple : &locator->single;
    const uint32_t entries = command->parameter_count ? command->parameter_count : 1;

    memset(parameters, 0, command->parameter_count * sizeof *parameters);
    if (locator->foreign_commands) {
        locator->foreign_commands--;
        return 0;
    }
    for (uint32_t place = ring->head; ring->tail - place >= entries; place++) {
        if (!matches(ring, place, command))
            continue;
        for (uint32_t i = 0; i < command->parameter_count; i++)
            parameters[i] = inspect_ring_at(ring, place + i)->place.value;
        ring->head = place + entries;
        return inspect_ring_at(ring, place)->place.name;
    }
    return 0;
}
