/* What adapter.cc shares with the code that saves and loads it. */
#ifndef DESMUME_ADAPTER_H
#define DESMUME_ADAPTER_H

#include "ds3d_hooks.h"

struct adapter_state {
    ds3d_bus *bus;
    unsigned signals;  /* as DeSmuME has been told them */
    uint64_t deadline; /* for which DeSmuME's sequencer is set, or DS3D_NO_DEADLINE */
    bool dma_waits;    /* a channel in GXFIFO mode has been refused a burst */
    bool loading;      /* DeSmuME writes registers again as it loads, and those writes are not the game's */
};

extern adapter_state adapter;

/* In bus cycles. */
uint64_t adapter_now();

/* After DeSmuME has reset itself or loaded a state, which clears its copy of the signals. */
void adapter_resume();

#endif
