/* Stands in for the ARM9 and its program. It sends a trace's frames the way that a game would: lists by DMA, single
 * writes from the CPU, and textures in the vertical blank. */
#ifndef HOST_GAME_H
#define HOST_GAME_H

#include "trace/format.h"

struct console;

typedef enum game_phase { GAME_SENDING, GAME_FIFO_EMPTY, GAME_AWAITING_BLANK, GAME_IN_BLANK } game_phase;

/* Set `frame_start`, `next` and `end`, and zero the rest. */
typedef struct game {
    const trace_record *frame_start, *next, *end;
    size_t word; /* within a WRIT record */
    game_phase phase;
    uint64_t finished_frames;
} game;

/* Whether a game could do what the record says. None can load a state, or choose when the blank comes. */
bool game_can_play(const trace_record *record);

/* Runs for a few cycles, or goes to sleep. */
void game_step(game *self, struct console *ds);

#endif
