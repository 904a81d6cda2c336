/* DeSmuME saves the list that the game is sending, in clip space and before culling and clipping. This writes it as
 * commands (clip_list.h), says how much of it there is, and ends the trace. desmume.c calls it. */
#ifndef STATES_DESMUME_LIST_H
#define STATES_DESMUME_LIST_H

#include "state_trace.h"

enum { DESMUME_MAX_POLYGONS = 32768 };

typedef struct desmume_engine {
    ds3d_registers registers;
    bool swap_waits;                     /* so the list is complete */
    uint32_t latest_swap, finished_swap; /* parameters of SWAP_BUFFERS: the last sent, and the last carried out */
    blob projection;                     /* 16 words */
    blob lists;                          /* chunk 91 */
} desmume_engine;

bool desmume_list_convert(const desmume_engine *engine, state_trace *trace, failure *why);

#endif
