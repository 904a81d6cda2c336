/* Brings the state of DeSmuME's own 3D engine into ds3d. */
#ifndef DESMUME_STOCK_STATE_H
#define DESMUME_STOCK_STATE_H

#include "ds3d_bus.h"

/* For the moment after DeSmuME has loaded a state that has no chunk of ds3d's. Leaves DeSmuME's engine reset. */
void take_over_stock_state(ds3d_bus *bus, uint64_t now);

#endif
