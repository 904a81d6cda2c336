/* Finds where in a trace each command and each register's value came from.
 *
 * The engine reports a command when it runs, which can be many records after it was written. So writes are unpacked
 * here as the engine unpacks them (registers.md, The queue), and wait until the engine reports the same words. */
#ifndef INSPECT_LOCATOR_H
#define INSPECT_LOCATOR_H

#include "commands.h"
#include "trace/format.h"

/* A byte offset in the uncompressed trace. The file's header is at 0, which so stands for "not in this trace". */
typedef uint64_t inspect_offset;

/* Where a command or a write stands, which is its name, and where the value of one of its parameters does. */
typedef struct inspect_place {
    inspect_offset name, value;
} inspect_place;

typedef struct inspect_entry {
    inspect_place place;
    uint32_t code, word;
} inspect_entry;

enum {
    INSPECT_RING_SIZE = 512, /* more than the engine's queue and parameter buffer hold */
    INSPECT_REGISTER_BYTES = 2 + 0x3C0 - 0x330
};

typedef struct inspect_ring {
    inspect_entry entries[INSPECT_RING_SIZE];
    uint32_t head, tail;
} inspect_ring;

/* For each byte of the rendering registers, the write that set it last. */
typedef struct inspect_register_places {
    inspect_place bytes[INSPECT_REGISTER_BYTES];
} inspect_register_places;

typedef struct inspect_locator {
    inspect_ring single, multiple; /* entries that run by themselves, and those that share the parameter buffer */
    inspect_offset code_offset;    /* of the lowest byte of `codes` */
    uint32_t codes, words_left;    /* of the open command word */
    uint32_t foreign_words;        /* GXFIFO words that finish a command word which a saved state left open */
    uint32_t foreign_commands;     /* commands yet to run that began in a saved state */
    inspect_register_places registers;
} inspect_locator;

/* Notes a 32-bit write to GXFIFO or a port, whose value is at `place.value`. */
void inspect_locator_write(inspect_locator *locator, uint32_t address, uint32_t value, inspect_place place);

/* Notes a write to a rendering register. Ignores any other. */
void inspect_locator_set_register(inspect_locator *locator, uint32_t address, unsigned width, inspect_place place);

/* Returns the name of the command that the engine has just run, and sets the offset of each parameter. */
inspect_offset inspect_locator_take(inspect_locator *locator, const ds3d_event *command, inspect_offset *parameters);

/* The write that set a register, or an entry of a table, if one write set all its bytes. */
inspect_place inspect_register_place(const inspect_register_places *places, const inspect_register *which,
                                     unsigned entry);

#endif
