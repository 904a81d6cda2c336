#include "locator.h"

#include <string.h>

enum { DISP3DCNT = 0x04000060, FIRST_TABLE = 0x04000330, TABLES_END = 0x040003C0, NO_REGISTER = -1 };

static uint32_t parameter_count(uint32_t code) { return inspect_command_layout(code)->parameter_count; }

static inspect_entry *entry_at(inspect_ring *ring, uint32_t place) { return &ring->entries[place % INSPECT_RING_SIZE]; }

static void add_entry(inspect_locator *locator, uint32_t code, uint32_t word, inspect_place place)
{
    inspect_ring *ring = parameter_count(code) > 1 ? &locator->multiple : &locator->single;

    if (ring->tail - ring->head == INSPECT_RING_SIZE)
        ring->head++;
    *entry_at(ring, ring->tail++) = (inspect_entry){place, code, word};
}

static void pass_code(inspect_locator *locator)
{
    locator->codes >>= 8;
    locator->code_offset++;
}

static void write_packed(inspect_locator *locator, uint32_t word, inspect_offset offset)
{
    if (locator->codes) {
        add_entry(locator, locator->codes & 0xFF, word, (inspect_place){locator->code_offset, offset});
        if (--locator->words_left)
            return;
        pass_code(locator);
    } else {
        locator->codes = word;
        locator->code_offset = offset;
        if (!word)
            add_entry(locator, INSPECT_NOP, 0, (inspect_place){offset, 0});
    }
    for (; locator->codes && !parameter_count(locator->codes & 0xFF); pass_code(locator))
        if (locator->codes & 0xFF)
            add_entry(locator, locator->codes & 0xFF, 0, (inspect_place){locator->code_offset, 0});
    locator->words_left = parameter_count(locator->codes & 0xFF);
}

void inspect_locator_write(inspect_locator *locator, uint32_t address, uint32_t value, inspect_place place)
{
    if (address < INSPECT_GXFIFO || address >= inspect_port(INSPECT_CODES))
        return;
    if (address >= inspect_port(INSPECT_MTX_MODE))
        add_entry(locator, (address - INSPECT_GXFIFO) / 4, value, place);
    else if (locator->foreign_words)
        locator->foreign_words--;
    else
        write_packed(locator, value, place.value);
}

static int register_byte(uint32_t address)
{
    if (address - DISP3DCNT < 2)
        return (int)(address - DISP3DCNT);
    return address >= FIRST_TABLE && address < TABLES_END ? 2 + (int)(address - FIRST_TABLE) : NO_REGISTER;
}

void inspect_locator_set_register(inspect_locator *locator, uint32_t address, unsigned width, inspect_place place)
{
    for (unsigned i = 0; i < width; i++) {
        const int byte = register_byte(address + i);
        if (byte != NO_REGISTER)
            locator->registers.bytes[byte] = (inspect_place){place.name, place.value + i};
    }
}

inspect_place inspect_register_place(const inspect_register_places *places, const inspect_register *which,
                                     unsigned entry)
{
    const inspect_place *bytes = &places->bytes[register_byte(which->address + entry * which->size)];

    for (unsigned i = 1; i < which->size; i++)
        if (bytes[i].name != bytes[0].name)
            return (inspect_place){0};
    return bytes[0];
}

static bool matches(inspect_ring *ring, uint32_t place, const ds3d_event *command)
{
    if (command->parameter_count < 2 && entry_at(ring, place)->code != command->command)
        return false;
    for (uint32_t i = 0; i < command->parameter_count; i++)
        if (entry_at(ring, place + i)->word != command->parameters[i])
            return false;
    return true;
}

/* Entries ahead of the match are those that the engine lost to a full queue, or emptied out of its buffer. */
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
            parameters[i] = entry_at(ring, place + i)->place.value;
        ring->head = place + entries;
        return entry_at(ring, place)->place.name;
    }
    return 0;
}
