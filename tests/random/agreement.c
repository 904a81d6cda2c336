/* Every back end, band count and flag must give the scalar engine's results on seeded random scenes. It needs only
 * libc, so that cross builds run it too.
 *
 *     agreement FIRST COUNT             tries COUNT seeds from FIRST on
 *     agreement FIRST COUNT enlarged    the same at each scale in turn, with any other settings, and texture packs
 *     agreement SEED                    writes that scene as a trace that expects the scalar engine's pixels */
#include <stdlib.h>
#include <string.h>

#include "rivals.h"
#include "scene.h"
#include "trace/writer.h"

enum { FRAMES = 5 };

static void enlarge(rivals *engines, unsigned long seed)
{
    const uint32_t scale = 1 + (uint32_t)(seed % DS3D_MAX_SCALE);

    engines->common.scale = scale;
    if (scale == 1 || one_in(&engines->splits, 2))
        engines->common.extra_columns = 1 + choose_up_to(&engines->splits, DS3D_MAX_EXTRA_COLUMNS - 1);
    engines->common.flags = one_in(&engines->splits, 3) ? DS3D_WHOLE_PIXELS : 0;
    engines->common.flags |= one_in(&engines->splits, 2) ? DS3D_FILTER_TEXTURES : 0;
    engines->common.flags |= one_in(&engines->splits, 2) ? DS3D_PACK_LEVELS : 0;
    engines->common.scale_y = one_in(&engines->splits, 3) ? choose_up_to(&engines->splits, DS3D_MAX_SCALE) : 0;
    engines->common.outline = one_in(&engines->splits, 3) ? choose_up_to(&engines->splits, DS3D_MAX_SCALE) : 0;
    engines->pack = choose_up_to(&engines->splits, 2);
}

static bool agrees(unsigned long seed, bool enlarged)
{
    static const unsigned band_counts[] = {2, 3, 4, 7, DS3D_MAX_BANDS};
    choices from = choices_from_seed(seed);
    rivals engines = {.splits = choices_from_seed(~seed)};

    if (enlarged)
        enlarge(&engines, seed);
    rivals_add(&engines, DS3D_BACKEND_SCALAR, 1, DS3D_KEEP_PLANES);
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++) {
        const unsigned backend = ds3d_usable_backend(rank), bands = CHOOSE_FROM(&engines.splits, band_counts);
        if (backend != DS3D_BACKEND_SCALAR)
            rivals_add(&engines, backend, 1, 0);
        rivals_add(&engines, backend, bands, choose_word(&engines.splits) & (DS3D_REPORTS_DIRTY | DS3D_KEEP_PLANES));
    }
    random_scene(&from, engines.common.scale > 3 ? 1 : FRAMES, rivals_apply, &engines);
    rivals_free(&engines);
    if (engines.disagreement[0])
        printf("seed %lu: %s\n", seed, engines.disagreement);
    return !engines.disagreement[0];
}

static void write_record(void *user, const trace_record *record)
{
    const rivals *scalar = user;

    trace_write(stdout, record);
    rivals_apply(user, record);
    if (record->kind == TRACE_VBLK) {
        const uint32_t *pixels = trace_player_picture(scalar->players[0]).pixels;
        trace_write(stdout, &(trace_record){.kind = TRACE_PIXL, .words = pixels, .word_count = TRACE_PIXELS});
    }
}

static int write_scene(unsigned long seed)
{
    choices from = choices_from_seed(seed);
    rivals scalar = {0};

    rivals_add(&scalar, DS3D_BACKEND_SCALAR, 1, 0);
    trace_write_header(stdout);
    random_scene(&from, FRAMES, write_record, &scalar);
    rivals_free(&scalar);
    return fflush(stdout) != 0 || ferror(stdout) ? 2 : 0;
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return write_scene(strtoul(argv[1], NULL, 10));

    const bool enlarged = argc == 4 && strcmp(argv[3], "enlarged") == 0;
    const unsigned long count = argc == 3 || enlarged ? strtoul(argv[2], NULL, 10) : 0;
    unsigned long failed = 0;
    if (count == 0) {
        fputs("usage: agreement FIRST COUNT [enlarged]\n       agreement SEED > FILE.gxtrace\n", stderr);
        return 2;
    }
    for (unsigned long i = 0; i < count; i++)
        failed += !agrees(strtoul(argv[1], NULL, 10) + i, enlarged);
    printf("%lu passed, %lu failed\n", count - failed, failed);
    return failed != 0;
}
