/* What each entry costs, in bus cycles (timing.md). execute.h passes in the code of each entry that a timed engine
 * takes, and the clock moves on: first by the *issue time*, for which the entry waits on earlier ones, and then by
 * the command's *work*. While an entry is being taken, the clock's `free_at` is the present moment. */
#ifndef DS3DI_FIFO_TIMING_H
#define DS3DI_FIFO_TIMING_H

#include "../geometry/vertices.h"

enum { DS3DI_VERTEX_DELAY = 7, DS3DI_LIGHTING_DELAY = 7, DS3DI_SLOT_CYCLES = 9, DS3DI_SWAP_CYCLES = 392 };

/* No entry costs more than a box test whose faces are all cut, and no setup is longer than that of ten crossings. */
enum { DS3DI_LONGEST_ENTRY = 103 + 2 * 293, DS3DI_LONGEST_SETUP = 16 + (8 + 24) * DS3DI_MAX_POLYGON_VERTICES };

/* ---- Issue times. Each function moves `free_at` on by the time. ---- */

DS3DI_INLINE void ds3di_issue_plain(ds3di_clock *clock)
{
    clock->free_at += clock->lighting_delay + 1;
    clock->lighting_delay = 0;
}

/* For the classes that wait for the vertex delay, if more than `threshold` is left of it. */
DS3DI_INLINE void ds3di_issue_after_vertex(ds3di_clock *clock, int threshold)
{
    if (clock->vertex_end - clock->free_at > threshold)
        clock->free_at = clock->vertex_end + 1 - threshold;
    else
        clock->free_at += clock->lighting_delay + 1;
    clock->lighting_delay = 0;
}

enum { DS3DI_COLOR_CLASS = 2, DS3DI_LATE_CLASS = 0 }; /* their thresholds */

/* Ends the vertex delay, the lighting delay and the polygon setup. */
static void ds3di_end_background(ds3di_clock *clock)
{
    clock->vertex_end = clock->setup_end = clock->free_at;
    clock->lighting_delay = 0;
}

/* For the commands that wait until a polygon's setup is over, and `extra` cycles more. */
static void ds3di_issue_drain(ds3di_clock *clock, int extra, int threshold)
{
    const int64_t lighting_delay = clock->lighting_delay;
    if (clock->setup_end > clock->free_at) {
        clock->free_at = clock->setup_end + extra;
        ds3di_end_background(clock);
    } else {
        ds3di_issue_after_vertex(clock, threshold);
        clock->lighting_delay = lighting_delay;
    }
}

/* During a setup a vertex waits for an open slot (timing.md, Polygon setup). Bit 0 of `ahead` is the present one. */
DS3DI_INLINE void ds3di_issue_vertex(ds3di_clock *clock)
{
    clock->lighting_delay = 0;
    if (clock->setup_end <= clock->free_at) {
        clock->free_at++;
        return;
    }

    const uint32_t slot = (uint32_t)(clock->free_at - clock->setup_start) / DS3DI_SLOT_CYCLES;
    const uint32_t ahead = clock->open_slots >> slot % 32; /* a setup that long has none */
    if (ahead & 1) {
        clock->free_at++;
    } else if (ahead) {
        const uint32_t next = slot + (ahead & 2 ? 1 : ahead & 4 ? 2 : 3);
        clock->open_slots ^= 1U << next;
        clock->free_at = clock->setup_start + (int64_t)next * DS3DI_SLOT_CYCLES;
    } else {
        clock->free_at = clock->setup_end + 1;
    }
}

DS3DI_INLINE void ds3di_issue(ds3di_clock *clock, uint32_t code)
{
    switch (code) {
    case DS3DI_VTX_16:
    case DS3DI_VTX_10:
    case DS3DI_VTX_XY:
    case DS3DI_VTX_XZ:
    case DS3DI_VTX_YZ:
    case DS3DI_VTX_DIFF: ds3di_issue_vertex(clock); break;
    case DS3DI_COLOR:
    case DS3DI_DIF_AMB:
    case DS3DI_SPE_EMI:
    case DS3DI_VEC_TEST: ds3di_issue_after_vertex(clock, DS3DI_COLOR_CLASS); break;
    case DS3DI_POLYGON_ATTR:
    case DS3DI_TEXIMAGE_PARAM:
    case DS3DI_PLTT_BASE:
    case DS3DI_END_VTXS:
    case DS3DI_VIEWPORT:
    case DS3DI_LIGHT_COLOR:
    case DS3DI_SHININESS:
    case DS3DI_POS_TEST: ds3di_issue_after_vertex(clock, DS3DI_LATE_CLASS); break;
    case DS3DI_BEGIN_VTXS: ds3di_issue_drain(clock, 1, DS3DI_LATE_CLASS); break;
    case DS3DI_LIGHT_VECTOR: ds3di_issue_drain(clock, 9, DS3DI_COLOR_CLASS); break;
    case DS3DI_BOX_TEST: ds3di_issue_drain(clock, 11, DS3DI_LATE_CLASS); break;
    case DS3DI_SWAP_BUFFERS: ds3di_end_background(clock); break;
    default: ds3di_issue_plain(clock); break;
    }
}

/* ---- Work ---- */

static int ds3di_matrix_work(uint32_t code, uint32_t mode)
{
    /* Totals, from MTX_PUSH on, for modes 0 and 1, mode 2 and mode 3. */
    static const uint8_t totals[12][3] = {
        {17, 17, 17}, {36, 36, 18}, {17, 17, 17}, {36, 36, 18}, /* PUSH, POP, STORE, RESTORE */
        {19, 19, 1},  {34, 34, 26}, {30, 30, 19},               /* IDENTITY, LOAD_4x4, LOAD_4x3 */
        {35, 65, 33}, {35, 65, 33}, {35, 65, 33},               /* MULT_4x4, MULT_4x3, MULT_3x3 */
        {35, 35, 33}, {35, 65, 33},                             /* SCALE, TRANS */
    };
    return totals[code - DS3DI_MTX_PUSH][mode ? mode - 1 : 0] - ds3di_max(ds3di_parameter_counts[code], 1);
}

DS3DI_INLINE int ds3di_rare_work(uint32_t code, uint32_t matrix_mode)
{
    switch (code) {
    case DS3DI_LIGHT_COLOR: return 1;
    case DS3DI_DIF_AMB:
    case DS3DI_SPE_EMI: return 3;
    case DS3DI_VEC_TEST: return 4;
    case DS3DI_LIGHT_VECTOR:
    case DS3DI_POS_TEST: return 5;
    case DS3DI_BOX_TEST: return 100; /* and what ds3di_test_box adds */
    default: return code >= DS3DI_MTX_PUSH && code <= DS3DI_MTX_TRANS ? ds3di_matrix_work(code, matrix_mode) : 0;
    }
}

enum { DS3DI_VERTEX_WORK = 3 };

/* Moves `free_at` past the work of a command that is about to be executed. */
DS3DI_INLINE void ds3di_spend_work(ds3d_geometry *gx, uint32_t code)
{
    static const uint8_t normal_work[16] = {1, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4}; /* by the lights on */
    ds3di_clock *clock = &gx->clock;

    if (ds3di_is_vertex(code)) {
        clock->vertex_end = clock->free_at + DS3DI_VERTEX_DELAY;
        clock->free_at += DS3DI_VERTEX_WORK;
    } else if (code == DS3DI_NORMAL) {
        clock->lighting_delay = DS3DI_LIGHTING_DELAY;
        clock->free_at += normal_work[gx->lighting.enabled];
    } else if (code != DS3DI_TEXCOORD && code != DS3DI_COLOR) {
        clock->free_at += ds3di_rare_work(code, gx->matrices.mode);
        if (ds3di_is_push_or_pop(code))
            clock->stack_free_at = clock->free_at;
    }
}

/* The setup of the polygon that the last vertex completed. It started before that vertex's work. */
DS3DI_INLINE void ds3di_start_setup(ds3d_geometry *gx, bool stored)
{
    const ds3di_polygon_ram *ram = &gx->ram;
    const bool strip = ds3di_is_strip(gx->assembly.primitive);
    ds3di_clock *clock = &gx->clock;
    int length = 8;

    clock->open_slots = 0;
    if (DS3DI_UNLIKELY(clock->crossings)) {
        length += stored ? 8 + 8 * ram->filling_polygons[ram->filling.polygon_count - 1].vertex_count +
                               24 * (int)clock->crossings
                         : 0;
        clock->crossings = 0;
    } else if (stored && ram->filling_polygons[ram->filling.polygon_count - 1].vertex_count == 4) {
        length = 35;
        clock->open_slots = strip ? 0xC : 0xE;
    } else if (stored) {
        length = 26;
        clock->open_slots = strip ? 0x0 : 0x6;
    }
    clock->setup_start = clock->free_at - DS3DI_VERTEX_WORK;
    clock->setup_end = clock->setup_start + length;
}

/* ---- Between entries ---- */

/* Brings an engine with nothing to take up to the present. Only such idle cycles run the lighting delay down. */
DS3DI_INLINE void ds3di_idle_until_now(ds3di_clock *clock)
{
    const int64_t idle = clock->now - clock->free_at;
    clock->lighting_delay = idle < clock->lighting_delay ? clock->lighting_delay - idle : 0;
    clock->free_at = clock->now;
}

static bool ds3di_clock_is_busy(const ds3di_clock *clock)
{
    return clock->free_at > clock->now || clock->vertex_end > clock->now || clock->setup_end > clock->now ||
           clock->lighting_delay;
}

#endif
