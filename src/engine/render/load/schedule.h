/* From the rows' costs to the renderer's race with the display: which rows are late, and the least lead, which
 * RDLINES_COUNT reports (timing.md, The renderer). The console renders rows in pairs, into a buffer that the display
 * empties. Times are cycles from the start of line 214. budget.h and meter.h call it. */
#ifndef DS3DI_RENDER_LOAD_SCHEDULE_H
#define DS3DI_RENDER_LOAD_SCHEDULE_H

#include "types.h"

enum {
    DS3DI_LINE_CYCLES = 2130,
    DS3DI_FIRST_LINE_AT = 49 * DS3DI_LINE_CYCLES, /* line 0 starts */
    DS3DI_FIRST_ROW_TAKEN = 104880,               /* the display has taken row 0 out of the buffer */
    DS3DI_SHORTEST_ROW = 500,
    DS3DI_PAIR_CYCLES = 24,
    DS3DI_PAIRS = DS3D_HEIGHT / 2
};

typedef struct {
    uint32_t rdlines;
    uint32_t first_late_pair;     /* or DS3DI_PAIRS */
    uint32_t first_row, end_row;  /* lower costs outside these rows would change neither of the two above */
    int32_t allowed[DS3DI_PAIRS]; /* the most that a row of each pair could cost and not be late */
} ds3di_schedule;

/* How many rows the display has taken out of the buffer by that time. */
DS3DI_INLINE int32_t ds3di_rows_taken(int32_t time)
{
    return time < DS3DI_FIRST_ROW_TAKEN ? 0
                                        : (int32_t)((uint32_t)(time - DS3DI_FIRST_ROW_TAKEN) / DS3DI_LINE_CYCLES) + 1;
}

static void ds3di_find_schedule(const ds3di_row_costs *costs, ds3di_schedule *out)
{
    int32_t time = 0, least = DS3DI_MOST_RDLINES;

    out->first_late_pair = DS3DI_PAIRS;
    out->first_row = out->end_row = 0;
    for (int32_t pair = 0; pair < DS3DI_PAIRS; pair++) {
        const uint32_t *rows = costs->at + (size_t)pair * 2;
        const int32_t cost = ds3di_max(ds3di_max((int32_t)rows[0], (int32_t)rows[1]), DS3DI_SHORTEST_ROW);
        const int32_t deadline = pair ? DS3DI_FIRST_LINE_AT + (2 * pair - 2) * DS3DI_LINE_CYCLES : INT32_MAX;
        const int32_t end = time + 2 * cost + DS3DI_PAIR_CYCLES, entered = ds3di_max(2 * pair - 1, 0);
        const int32_t taken = ds3di_rows_taken(end), left = end >= deadline ? 0 : ds3di_max(entered - taken, 0);

        out->allowed[pair] = ds3di_max(deadline - 1 - time - DS3DI_PAIR_CYCLES, 0) / 2;
        if (end >= deadline && out->first_late_pair == DS3DI_PAIRS)
            out->first_late_pair = (uint32_t)pair;
        if (left < DS3DI_MOST_RDLINES && (end >= deadline || taken > ds3di_rows_taken(time))) {
            least = ds3di_min(least, left);
            out->end_row = 2 * (uint32_t)pair + 2;
        }
        time = ds3di_clamp(deadline, time, end);
        if (left > DS3DI_MOST_RDLINES) { /* the buffer is full: it waits, so earlier rows' costs no longer matter */
            time = DS3DI_FIRST_ROW_TAKEN + (entered - DS3DI_MOST_RDLINES - 1) * DS3DI_LINE_CYCLES;
            out->first_row = out->end_row ? out->first_row : 2 * (uint32_t)pair + 2;
        }
    }
    out->rdlines = (uint32_t)least;
}

#endif
