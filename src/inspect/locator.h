/* Finds where in a trace each command and each register's value came from. The trace's writes go in, with their
 * offsets, and later the engine's events. The offsets of each command come out. The inspector and the linter call
 * it.
 *
 * The engine reports a command when it executes it, which can be many records after it was written. So the offsets
 * of the entries wait here, in the order of the engine's queue. */
#ifndef INSPECT_LOCATOR_H
#define INSPECT_LOCATOR_H

#include "gx/commands.h"
#include "trace/cpu.h"

/* A byte offset in the uncompressed trace. The file's header is at 0, which so stands for "not in this trace". */
typedef uint64_t inspect_offset;

/* A *place* in the trace: the offset of a command or a write, which is its *name*, and that of a value that it has. */
typedef struct inspect_place {
    inspect_offset name, value;
} inspect_place;

typedef struct inspect_entry {
    inspect_place place;
    uint32_t code, word;
} inspect_entry;

typedef void inspect_entry_taker(void *user, inspect_entry entry);

enum {
    INSPECT_RING_SIZE = 512,                   /* more than the engine's queue and parameter buffer hold */
    INSPECT_REGISTER_BYTES = 2 + 0x3C0 - 0x330 /* DISP3DCNT, and all from EDGE_COLOR to the end of TOON_TABLE */
};

typedef struct inspect_ring {
    inspect_entry entries[INSPECT_RING_SIZE];
    uint32_t head, tail; /* they count up, and wrap */
} inspect_ring;

static inline inspect_entry *inspect_ring_at(inspect_ring *ring, uint32_t index)
{
    return &ring->entries[index % INSPECT_RING_SIZE];
}

/* For each byte of the rendering registers, the write that set it last. */
typedef struct inspect_register_places {
    inspect_place bytes[INSPECT_REGISTER_BYTES];
} inspect_register_places;

typedef struct inspect_locator {
    inspect_ring single, multiple; /* entries that are whole commands, and those that share the parameter buffer */
    ds3d_decoder decoder;
    inspect_offset command_word; /* the one that the decoder has open */
    uint32_t power;              /* POWCNT1 */
    inspect_register_places registers;
} inspect_locator;

/* As the engine is after a reset. */
void inspect_locator_reset(inspect_locator *locator);

/* As an engine is that has just loaded a state, none of whose entries has a place. Returns that engine's context. */
ds3d_context inspect_locator_restart(inspect_locator *locator, const ds3d_geometry *geometry);

/* Makes the rings as long as the engine's queue and parameter buffer, by dropping the oldest entries or putting unknown
 * ones before them. It is for when the engine has gone on with no observer, as in ds3d_set_power. Returns how many
 * entries that makes. */
uint32_t inspect_locator_align(inspect_locator *locator, const ds3d_geometry *geometry);

/* Whether the geometry engine has power, without which it ignores writes. */
static inline bool inspect_locator_has_power(const inspect_locator *locator) { return locator->power & 8; }

/* Notes a write. The entries that it makes wait for inspect_locator_take. */
void inspect_locator_write(inspect_locator *locator, const trace_store *store);

/* The two halves of that: noting a write, whose entries go to `take`, and keeping an entry. */
void inspect_locator_route(inspect_locator *locator, const trace_store *store, inspect_entry_taker *take, void *user);
void inspect_locator_add(inspect_locator *locator, inspect_entry entry);

/* Decodes a word of GXFIFO, which lies at `offset`. It is inline, so that `take` can be too. */
static inline void inspect_locator_decode(inspect_locator *locator, uint32_t word, inspect_offset offset,
                                          inspect_entry_taker *take, void *user)
{
    ds3d_entry entries[4];

    if (!locator->decoder.open_codes)
        locator->command_word = offset;

    const unsigned count = ds3d_decode_word(&locator->decoder, word, entries);
    for (unsigned i = 0; i < count; i++) {
        const inspect_offset name = locator->command_word ? locator->command_word + entries[i].byte : 0;
        take(user, (inspect_entry){{name, offset}, entries[i].code, entries[i].word});
    }
}

/* Returns the name of the command that the engine has just executed, and sets the offset of each parameter. All are 0
 * for a command that began in a saved state. */
inspect_offset inspect_locator_take(inspect_locator *locator, const ds3d_event *command, inspect_offset *parameters);

/* The write that set a register, or an entry of a table, if one write set all its bytes. */
inspect_place inspect_register_place(const inspect_register_places *places, const gx_register *which, unsigned entry);

/* Whether no write has set any of them, since the reset or the last saved state. */
bool inspect_register_is_unwritten(const inspect_register_places *places, const gx_register *which, unsigned entry);

#endif
