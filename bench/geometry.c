/* geometry/PART/BACKEND: command lists that each lean on one part of the geometry engine. Each ends with a swap, and
 * a vertical blank follows. Lighting and clipping cost what they add to `store`. */
#include <stdlib.h>

#include "base/memory.h"
#include "feed.h"
#include "suites.h"
#include "support/choices.h"
#include "support/command_list.h"

enum { POLYGONS = 1200, SIDE = ONE / 32, SOLID = ATTR_FRONT | ATTR_BACK | 31 << 16 };

typedef struct part part;
struct part {
    const char *name, *unit;
    size_t (*build)(command_list *list, const part *self); /* returns how many units it holds */
    uint32_t attributes;
    uint32_t stored; /* polygons that must reach RAM */
    bool clipped;
    feed_style style;
};

typedef struct part_case {
    const part *part;
    unsigned backend;
} part_case;

static size_t build_state_changes(command_list *list, const part *self)
{
    static const uint8_t codes[] = {COLOR, TEXCOORD, TEXIMAGE_PARAM, PLTT_BASE, POLYGON_ATTR};
    choices from = choices_from_seed(1);

    (void)self;
    for (uint32_t i = 0; i < 8000; i++)
        list_add(list, CHOOSE_FROM(&from, codes), i);
    return list->count;
}

/* As a skeleton does; the test makes the engine form the clip matrix. */
static size_t build_matrices(command_list *list, const part *self)
{
    static const uint32_t turn[12] = {4000, 800, 0, (uint32_t)-800, 4000, 0, 0, 0, ONE, 10, 20, 30}, origin[2] = {0};

    (void)self;
    list_add(list, MTX_MODE, MATRIX_POSITION_AND_VECTOR);
    for (int i = 0; i < POLYGONS; i++) {
        list_add(list, MTX_PUSH, 0);
        list_add_words(list, MTX_MULT_4X3, turn);
        list_add_words(list, POS_TEST, origin);
        list_add(list, MTX_POP, 1);
    }
    return POLYGONS;
}

static void add_lights(command_list *list)
{
    list_add(list, DIF_AMB, 0x10845294);
    list_add(list, SPE_EMI, 0x00002108);
    for (uint32_t light = 0; light < 4; light++) {
        list_add(list, LIGHT_VECTOR, light << 30 | three_tens(light & 1 ? 250 : -250, light & 2 ? 250 : -250, -350));
        list_add(list, LIGHT_COLOR, light << 30 | 0x7FFF);
    }
}

static size_t build_triangles(command_list *list, const part *self)
{
    choices from = choices_from_seed(1);

    add_lights(list);
    list_add(list, POLYGON_ATTR, self->attributes);
    list_add(list, BEGIN_VTXS, TRIANGLES);
    for (int i = 0; i < POLYGONS; i++) {
        const int32_t x = self->clipped ? ONE - SIDE / 2 : choose_signed(&from, ONE - SIDE);
        const int32_t y = choose_signed(&from, ONE - SIDE), z = choose_signed(&from, ONE);
        for (int corner = 0; corner < 3; corner++) {
            if (self->attributes & 15)
                list_add(list, NORMAL, choose_word(&from));
            list_add_vertex(list, x + (corner == 1 ? SIDE : 0), y + (corner == 2 ? SIDE : 0), z);
        }
    }
    return POLYGONS;
}

static size_t build_strips(command_list *list, const part *self)
{
    enum { LENGTH = 20 };

    list_add(list, POLYGON_ATTR, self->attributes);
    for (int strip = 0; strip < POLYGONS / LENGTH; strip++) {
        list_add(list, BEGIN_VTXS, TRIANGLE_STRIP);
        for (int i = 0; i < LENGTH + 2; i++)
            list_add_vertex(list, i / 2 * SIDE, (strip + i % 2) * SIDE - ONE, 0);
    }
    return POLYGONS;
}

static const part parts[] = {
    {"fifo-bulk", "word", build_state_changes, .style = FEED_AS_RECORDED},
    {"fifo-words", "word", build_state_changes, .style = FEED_WORDS},
    {"fifo-timed", "word", build_state_changes, .style = FEED_TIMED},
    {"matrices", "product", build_matrices, .stored = 0},
    {"transform-and-cull", "polygon", build_triangles, .attributes = SOLID & ~ATTR_FRONT},
    {"store", "polygon", build_triangles, .attributes = SOLID, .stored = POLYGONS},
    {"store-strips", "polygon", build_strips, .attributes = SOLID, .stored = POLYGONS},
    {"lighting-1", "polygon", build_triangles, .attributes = SOLID | 1, .stored = POLYGONS},
    {"lighting-4", "polygon", build_triangles, .attributes = SOLID | 15, .stored = POLYGONS},
    {"clipping", "polygon", build_triangles, .attributes = SOLID, .stored = POLYGONS, .clipped = true},
};

static void run(bench_state *state, const void *argument)
{
    const part_case *self = argument;
    trace_player *player = bench_player(self->backend, self->part->style == FEED_TIMED ? DS3D_TIMED : 0, 1);
    command_list *list = allocate(sizeof *list);
    ds3d_frame frame = {.size = sizeof frame};

    list_add(list, VIEWPORT, FULL_VIEWPORT);
    const size_t units = self->part->build(list, self->part);
    list_add(list, SWAP_BUFFERS, 0);

    const trace_record records[] = {{.kind = TRACE_FIFO, .words = list->words, .word_count = list->count},
                                    {.kind = TRACE_VBLK}};
    while (bench_keep_running(state))
        feed_frame(player, records, self->part->style);
    bench_report_each(state, self->part->unit, (double)units);
    ds3d_get_frame(player->geometry, &frame);
    bench_require(frame.polygon_count == self->part->stored, "a list stored other polygons than it is meant to");
    free(list);
    trace_player_free(player);
}

void add_geometry_benchmarks(unsigned backend)
{
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        part_case *self = allocate(sizeof *self);
        *self = (part_case){&parts[i], backend};
        bench_add(run, self, "geometry/%s/%s", parts[i].name, ds3d_backend_name(backend));
    }
}
