/* Lays out the renderer's load, which inspect/load.c has measured, as text. */
#include "load_chart.h"

#include <inttypes.h>
#include <stdio.h>

#include "inspect/describe.h"
#include "inspect/load.h"

enum { ROWS_PER_BAR = 4, BAR_COLUMNS = 50 };

/* What a line of the chart says of its rows. */
typedef struct bar {
    uint32_t cycles;
    bool is_late;
} bar;

static bar bar_at(const inspect_load *load, unsigned first)
{
    bar out = {0};

    for (unsigned y = first; y < first + ROWS_PER_BAR; y++) {
        out.cycles = load->budget.cycles[y] > out.cycles ? load->budget.cycles[y] : out.cycles;
        out.is_late |= inspect_row_is_late(load, y);
    }
    return out;
}

static uint32_t columns_of(uint32_t cycles, uint32_t full) { return (cycles * BAR_COLUMNS + full - 1) / full; }

/* The mark stands between the cycles that fit in a line of the display and those that do not. */
static void print_bar(bar drawn, uint32_t full)
{
    const uint32_t mark = columns_of(INSPECT_LINE_CYCLES, full), length = columns_of(drawn.cycles, full);

    for (uint32_t column = 0; column < mark; column++)
        putchar(column < length ? '#' : ' ');
    putchar('|');
    for (uint32_t column = mark; column < length; column++)
        putchar('#');
    puts(drawn.is_late ? " late" : "");
}

/* Equal bars share a line. */
static void print_chart(const inspect_load *load)
{
    const uint32_t most = load->budget.cycles[load->busiest_row];

    printf("     rows  cycles  of the busiest row; | marks the %d of a display line\n", INSPECT_LINE_CYCLES);
    for (unsigned first = 0, end; first < DS3D_HEIGHT; first = end) {
        const bar drawn = bar_at(load, first);
        for (end = first + ROWS_PER_BAR; end < DS3D_HEIGHT; end += ROWS_PER_BAR)
            if (bar_at(load, end).cycles != drawn.cycles || bar_at(load, end).is_late != drawn.is_late)
                break;
        printf("  %3u-%-3u %7" PRIu32 "  ", first, end - 1, drawn.cycles);
        print_bar(drawn, most > INSPECT_LINE_CYCLES ? most : INSPECT_LINE_CYCLES);
    }
}

static void print_late_rows(const inspect_load *load)
{
    const char *separator = ": ";

    if (!load->late_rows) {
        puts("  No row would be late.");
        return;
    }
    printf("  %" PRIu32 " row%s would be late, and lack the polygons that are drawn last", load->late_rows,
           load->late_rows == 1 ? "" : "s");
    for (unsigned y = 0; y < DS3D_HEIGHT; y++) {
        const unsigned first = y;
        if (!inspect_row_is_late(load, y))
            continue;
        while (y + 1 < DS3D_HEIGHT && inspect_row_is_late(load, y + 1))
            y++;
        printf("%s%u", separator, first);
        if (y > first)
            printf("-%u", y);
        separator = ", ";
    }
    putchar('\n');
}

static void print_costliest(const inspect_frame *frame, const inspect_load *load)
{
    inspect_cost costs[INSPECT_COSTLIEST];
    const size_t count = inspect_rank_polygons(&frame->drawn, costs, INSPECT_COSTLIEST);

    if (count)
        printf("\nPolygons that cost most, of %" PRIu64 " cycles in all\n", load->cycles);
    for (const inspect_cost *cost = costs; cost < costs + count; cost++) {
        const inspect_polygon *sent = inspect_frame_polygon(frame, cost->polygon);
        const inspect_offset offset = sent ? inspect_list_offset(frame->list, sent->command) : 0;

        printf("  polygon %-4" PRIu32 " %6" PRIu32 " cycles %5.1f%%  rows %3" PRIu32 "-%-3" PRIu32 "  ", cost->polygon,
               cost->cycles, 100.0 * cost->cycles / (double)load->cycles, cost->first_row, cost->last_row);
        if (offset)
            printf("made by %s @%" PRIu64 "\n", gx_command_layout(frame->list->commands.at[sent->command].code)->name,
                   offset);
        else
            puts("from a saved state");
    }
}

void inspect_print_load(const inspect_frame *frame)
{
    inspect_load load;

    inspect_measure_load(&load, &frame->drawn);
    puts("\nThe renderer's load, by an estimate");
    print_chart(&load);
    printf("  RDLINES_COUNT %" PRIu32 " of %d: the fewest finished rows that the renderer has in hand\n",
           load.budget.rdlines, INSPECT_FULL_LEAD);
    print_late_rows(&load);
    print_costliest(frame, &load);
}
