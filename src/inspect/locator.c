/* Keeps the place of each write, and of each entry until the engine has used it (locator.h). */
#include "locator.h"

#include <stddef.h>

enum { TABLES_END = 0x040003C0, NO_REGISTER = -1 };
enum { POWER_RENDERING = 4, POWER_BOTH = 12 };

void inspect_locator_reset(inspect_locator *locator) { *locator = (inspect_locator){.power = POWER_BOTH}; }

ds3d_context inspect_locator_restart(inspect_locator *locator, const ds3d_geometry *geometry)
{
    ds3d_context context = {.size = sizeof context};

    ds3d_get_context(geometry, &context);
    *locator = (inspect_locator){.decoder = {context.open_codes, context.open_words, 0}, .power = context.powcnt1};
    inspect_locator_align(locator, geometry);
    return context;
}

static void set_length(inspect_ring *ring, uint32_t length)
{
    while (ring->tail - ring->head < length)
        *inspect_ring_at(ring, --ring->head) = (inspect_entry){0};
    ring->head = ring->tail - length;
}

uint32_t inspect_locator_align(inspect_locator *locator, const ds3d_geometry *geometry)
{
    ds3d_context context = {.size = sizeof context};
    ds3d_entry queued[DS3D_MAX_ENTRIES];
    const uint32_t count = (uint32_t)ds3d_get_queue(geometry, queued, DS3D_MAX_ENTRIES);
    uint32_t singles = 0;

    ds3d_get_context(geometry, &context);
    for (uint32_t i = 0; i < count; i++)
        singles += gx_parameter_count(queued[i].code) < 2;
    set_length(&locator->single, singles);
    set_length(&locator->multiple, context.parameter_count + count - singles);
    return context.parameter_count + count;
}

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
    if (address - GX_DISP3DCNT < 2)
        return (int)(address - GX_DISP3DCNT);
    return address >= GX_EDGE_COLOR && address < TABLES_END ? 2 + (int)(address - GX_EDGE_COLOR) : NO_REGISTER;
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
    else if (address < GX_GXFIFO && (locator->power & POWER_RENDERING || address - GX_DISP3DCNT < 4))
        set_register(locator, address, width, place);
    if (width != 4 || address < GX_GXFIFO || address >= gx_port(GX_CODES) || !inspect_locator_has_power(locator))
        return;
    if (address >= gx_port(GX_MTX_MODE))
        take(user, (inspect_entry){place, (address - GX_GXFIFO) / 4, store->value});
    else
        inspect_locator_decode(locator, store->value, store->offset, take, user);
}

void inspect_locator_route(inspect_locator *locator, const trace_store *store, inspect_entry_taker *take, void *user)
{
    route(locator, store, take, user);
}

void inspect_locator_write(inspect_locator *locator, const trace_store *store)
{
    route(locator, store, keep_entry, locator);
}

/* The place of a register's first byte, or null unless all its bytes have the same write, or none. */
static const inspect_place *common_place(const inspect_register_places *places, const gx_register *which,
                                         unsigned entry)
{
    const inspect_place *bytes = &places->bytes[register_byte(which->address + entry * which->size)];

    for (unsigned i = 1; i < which->size; i++)
        if (bytes[i].name != bytes[0].name)
            return NULL;
    return bytes;
}

inspect_place inspect_register_place(const inspect_register_places *places, const gx_register *which, unsigned entry)
{
    const inspect_place *place = common_place(places, which, entry);
    return place ? *place : (inspect_place){0};
}

bool inspect_register_is_unwritten(const inspect_register_places *places, const gx_register *which, unsigned entry)
{
    const inspect_place *place = common_place(places, which, entry);
    return place && !place->name;
}

inspect_offset inspect_locator_take(inspect_locator *locator, const ds3d_event *command, inspect_offset *parameters)
{
    inspect_ring *ring = command->parameter_count > 1 ? &locator->multiple : &locator->single;
    const bool is_kept = ring->tail - ring->head >= command->entry_count;
    const inspect_offset name = is_kept ? inspect_ring_at(ring, ring->head)->place.name : 0;

    for (uint32_t i = 0; i < command->parameter_count; i++)
        parameters[i] = name ? inspect_ring_at(ring, ring->head + i)->place.value : 0;
    ring->head = is_kept ? ring->head + command->entry_count : ring->tail;
    return name;
}
