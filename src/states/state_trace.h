/* The trace that a state becomes. An emulator's reader writes the records that bring the engine to the frame, and then
 * state_trace_finish adds what all such traces have: memory, the note and the frame's end. */
#ifndef STATES_STATE_TRACE_H
#define STATES_STATE_TRACE_H

#include <stdio.h>

#include "parsing.h"
#include "trace/guest.h"

enum { STATE_VRAM_BYTES = 0xA4000 };

typedef struct state_memory {
    const uint8_t *main_ram;
    const uint8_t *vram; /* banks A to I, end to end */
    uint8_t vramcnt[GUEST_BANKS];
} state_memory;

typedef struct state_trace {
    FILE *out; /* in memory */
    char note[1024];
    state_memory memory;
    unsigned lacking_textures; /* polygons whose image or palette is in no bank */
} state_trace;

/* Adds a line to what the user is told. */
__attribute__((format(printf, 2, 3))) void state_trace_note(state_trace *self, const char *format, ...);

/* Counts a polygon if its texture is missing. `memory` must be set. */
void state_trace_check_texture(state_trace *self, const ds3d_registers *registers, uint32_t texture, uint32_t palette);

/* The accesses and values that give the rendering registers these contents, as a WRIT record has them. */
enum { STATE_REGISTER_WORDS = 2 * (7 + 8 + 32 + 32) };
void state_register_writes(const ds3d_registers *registers, uint32_t words[STATE_REGISTER_WORDS]);

/* `name` labels the frame. `last` is TRACE_VBLK, or TRACE_DRAW for a list that the renderer has already. */
bool state_trace_finish(state_trace *self, const char *name, trace_kind last, failure *why);

#endif
