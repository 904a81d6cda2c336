/* The geometry engine's modules, each after those that it uses. */

/* What commands compute. */
#include "scalar.h"
#include "lighting.h"
#include "matrices.h"
#include "vertices.h"
#include "clipping.h"
#include "events.h"
#include "polygons.h"
#include "swap.h"
#include "wide.h"
#include "test_commands.h"
#include "commands.h"

/* How and when they arrive. */
#include "queue.h"
#include "timing.h"
#include "scheduler.h"
#include "ports.h"
#include "../load/meter.h"
#include "registers.h"
#include "console.h"
#include "inspection.h"

#include "../state/state.h"
