/* Runs rules, each a short script of bus accesses and expectations, on every usable back end. */
#ifndef GEOMETRY_RIG_H
#define GEOMETRY_RIG_H

#include <stdbool.h>

#include "ds3d.h"
#include "support/command_list.h"
#include "support/test.h"

enum {
    RAM_COUNT = 0x04000604,
    POS_RESULT = 0x04000620,
    VEC_RESULT = 0x04000630,
    CLIPMTX_RESULT = 0x04000640,
    VECMTX_RESULT = 0x04000680
};

enum { TEST_BUSY = 1, STACK_BUSY = 1 << 14, STACK_ERROR = 1 << 15, FIFO_LEVEL = 0x1FF << 16, BUSY = 1 << 27 };

/* Parts of the latched frame. Positions are in whole pixels. */
enum {
    POLYGONS,
    FRAME_FLAGS,
    FRAME_CLEAR_COLOR,
    FRAME_CLEAR_DEPTH,
    FRAME_ALPHA_REF,
    FRAME_FOG,
    FRAME_TOON,
    EXTRA_COLUMNS
};
enum { CORNERS = 16, FLAGS, NUMBER, X, Y, FINE_X, W, DEPTH, RGB, S, T };

enum {
    OP_END,
    OP_COMMAND,
    OP_WRITE,
    OP_REPEAT,
    OP_POWER,
    OP_TICK,
    OP_VBLANK,
    OP_READ,
    OP_SIGNALS,
    OP_NEXT,
    OP_FRAME,
    OP_WIDE,
    OP_RELOAD,
    OP_RELOAD_WIDE
};

/* Steps. Commands go to their ports, and missing parameters are 0. */
/* clang-format off */
#define DO(...) {OP_COMMAND, {__VA_ARGS__}}
#define WRITE(address, width, value) {OP_WRITE, {address, width, value}}
#define PORT(code, value) WRITE(GXFIFO + 4 * (code), 4, value)
#define PACKED(word) WRITE(GXFIFO, 4, word)
#define REPEAT(times, steps) {OP_REPEAT, {times, steps}}
#define POWER(bits) {OP_POWER, {bits}}
#define TICK(cycles) {OP_TICK, {cycles}}
#define VBLANK {OP_VBLANK, {0}}
#define READS(address, width, want) {OP_READ, {address, width, want, -1}}
#define STATUS(mask, want) {OP_READ, {GXSTAT, 4, want, mask}}
#define SIGNALS(want) {OP_SIGNALS, {want}}
#define NEXT_EVENT(want) {OP_NEXT, {want}}
#define FRAME(part, polygon, vertex, want) {OP_FRAME, {part, polygon, vertex, want}}
#define WIDE(part, polygon, vertex, want) {OP_WIDE, {part, polygon, vertex, want}}
#define RELOAD {OP_RELOAD, {0}}
#define RELOAD_WIDE {OP_RELOAD_WIDE, {0}}
/* clang-format on */

#define HALVES(low, high) (((low)&0xFFFF) | ((high)&0xFFFFLL) << 16)
#define TENS(x, y, z) (((x)&1023) | ((y)&1023) << 10 | ((z)&1023) << 20)
#define RGB555(r, g, b) ((r) | (g) << 5 | (b) << 10)
#define SOLID (ATTR_FRONT | ATTR_BACK | 31 << 16)

#define BEGIN(primitive, attributes)                                                                                   \
    DO(VIEWPORT, FULL_VIEWPORT), DO(POLYGON_ATTR, attributes), DO(BEGIN_VTXS, primitive)
#define VERTEX(x, y, z) DO(VTX_16, HALVES(x, y), (z)&0xFFFF)
#define FRONT_TRIANGLE VERTEX(0, 0, 0), VERTEX(2048, 0, 0), VERTEX(0, 2048, 0)
#define SHOW DO(SWAP_BUFFERS), VBLANK
#define SET_W(w) DO(MTX_LOAD_4X4, ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, w)
#define COUNTS(polygons, vertices) READS(RAM_COUNT, 4, HALVES(polygons, vertices))

typedef struct step {
    int op;
    int64_t args[17];
} step;

typedef struct rule {
    const char *name;
    step steps[44];
} rule;

/* Release it with free. */
ds3d_geometry *new_engine(unsigned backend, uint32_t flags);
ds3d_geometry *new_wide_engine(unsigned backend, uint32_t flags, uint32_t extra_columns);

void run_rule(ds3d_geometry *engine, const rule *script, const ds3d_observer *observer);

/* The same, with ds3d_save_wide and a load after every step. */
void run_rule_reloading(ds3d_geometry *engine, const rule *script);

/* Runs each rule from reset: undisturbed, and again with a save and a load after every step. */
void check_rules(const rule *rules, size_t count, uint32_t flags);

/* By the bytes of ds3d_save, and by those of ds3d_save_wide. */
bool same_state(const ds3d_geometry *a, const ds3d_geometry *b);
bool same_wide_state(const ds3d_geometry *a, const ds3d_geometry *b);

/* Replaces an engine by a new one that has loaded its state. */
ds3d_geometry *reloaded(ds3d_geometry *engine, unsigned backend, uint32_t flags);

#define RULES(test, flags, ...)                                                                                        \
    static void test(void **state)                                                                                     \
    {                                                                                                                  \
        static const rule rules[] = {__VA_ARGS__};                                                                     \
        (void)state;                                                                                                   \
        check_rules(rules, COUNT(rules), flags);                                                                       \
    }

#endif
