/* Unpacks GXFIFO's words into the queue's entries as the engine does (registers.md, The queue), with their places. */
#ifndef INSPECT_UNPACKER_H
#define INSPECT_UNPACKER_H

#include "gx/commands.h"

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

/* The open command word. */
typedef struct inspect_unpacker {
    inspect_offset code_offset; /* of the lowest byte of `codes` */
    uint32_t codes, words_left;
} inspect_unpacker;

typedef void inspect_entry_taker(void *user, inspect_entry entry);

static inline void inspect_pass_code(inspect_unpacker *self)
{
    self->codes >>= 8;
    self->code_offset += self->code_offset != 0;
}

/* It is inline, so that `take` can be too. */
static inline void inspect_unpack(inspect_unpacker *self, uint32_t word, inspect_offset offset,
                                  inspect_entry_taker *take, void *user)
{
    if (self->codes) {
        take(user, (inspect_entry){{self->code_offset, offset}, self->codes & 0xFF, word});
        if (--self->words_left)
            return;
        inspect_pass_code(self);
    } else {
        self->codes = word;
        self->code_offset = offset;
        if (!word)
            take(user, (inspect_entry){{offset, 0}, GX_NOP, 0});
    }
    for (; self->codes && !gx_parameter_count(self->codes & 0xFF); inspect_pass_code(self))
        if (self->codes & 0xFF)
            take(user, (inspect_entry){{self->code_offset, 0}, self->codes & 0xFF, 0});
    self->words_left = gx_parameter_count(self->codes & 0xFF);
}

#endif
