/* Finds where in a trace each command and each register's value came from.
 *
 * The engine reports a command when it runs, which can be many records after it was written. So writes are unpacked
 * here too, and wait until the engine reports the same words. */
#ifndef INSPECT_LOCATOR_H
#define INSPECT_LOCATOR_H

#include "trace/cpu.h"
#include "unpacker.h"

enum {
    INSPECT_RING_SIZE = 512, /* more than the engine's queue and parameter buffer hold */
    INSPECT_REGISTER_BYTES = 2 + 0x3C0 - 0x330
};

typedef struct inspect_ring {
    inspect_entry entries[INSPECT_RING_SIZE];
    uint32_t head, tail;
} inspect_ring;

static inline inspect_entry *inspect_ring_at(inspect_ring *ring, uint32_t place)
{
    return &ring->entries[place % INSPECT_RING_SIZE];
}

/* For each byte of the rendering registers, the write that set it last. */
typedef struct inspect_register_places {
    inspect_place bytes[INSPECT_REGISTER_BYTES];
} inspect_register_places;

typedef struct inspect_locator {
    inspect_ring single, multiple; /* entries that run by themselves, and those that share the parameter buffer */
    inspect_unpacker open;
    uint32_t power;            /* POWCNT1 */
    uint32_t foreign_words;    /* GXFIFO words that finish a command word which a saved state left open */
    uint32_t foreign_commands; /* commands yet to run that began in a saved state */
    inspect_register_places registers;
} inspect_locator;

/* As the engine is after a reset. */
void inspect_locator_reset(inspect_locator *locator);

/* Whether the geometry engine has power, without which it ignores writes. */
static inline bool inspect_locator_has_power(const inspect_locator *locator) { return locator->power & 8; }

/* Notes a write. The entries that it makes wait for inspect_locator_take. */
void inspect_locator_write(inspect_locator *locator, const trace_store *store);

/* The two halves of that: noting a write, whose entries go to `take`, and keeping an entry. */
void inspect_locator_route(inspect_locator *locator, const trace_store *store, inspect_entry_taker *take, void *user);
void inspect_locator_add(inspect_locator *locator, inspect_entry entry);

/* Returns the name of the command that the engine has just run, and sets the offset of each parameter. */
inspect_offset inspect_locator_take(inspect_locator *locator, const ds3d_event *command, inspect_offset *parameters);

/* The write that set a register, or an entry of a table, if one write set all its bytes. */
inspect_place inspect_register_place(const inspect_register_places *places, const gx_register *which, unsigned entry);

#endif
