#include "rig.h"

#include <stdlib.h>
#include <string.h>

static uint8_t states[2][1 << 21];

ds3d_geometry *new_wide_engine(unsigned backend, uint32_t flags, uint32_t extra_columns)
{
    const ds3d_config config = {
        .size = sizeof config, .backend = backend, .flags = flags, .extra_columns = extra_columns};
    const size_t size = ds3d_geometry_size(&config);
    void *memory = malloc(size);
    if (!memory)
        abort();
    memset(memory, (int)(0xA0 + backend), size); /* nothing may depend on what was there */
    return ds3d_geometry_init(memory, size, &config);
}

ds3d_geometry *new_engine(unsigned backend, uint32_t flags) { return new_wide_engine(backend, flags, 0); }

static bool same_bytes(const ds3d_geometry *a, const ds3d_geometry *b,
                       size_t (*save)(const ds3d_geometry *, void *, size_t))
{
    const size_t size = save(a, states[0], sizeof states[0]);
    return size && size == save(b, states[1], sizeof states[1]) && memcmp(states[0], states[1], size) == 0;
}

bool same_state(const ds3d_geometry *a, const ds3d_geometry *b) { return same_bytes(a, b, ds3d_save); }
bool same_wide_state(const ds3d_geometry *a, const ds3d_geometry *b) { return same_bytes(a, b, ds3d_save_wide); }

static void load_from(ds3d_geometry *to, const ds3d_geometry *from, bool wide)
{
    const size_t size = (wide ? ds3d_save_wide : ds3d_save)(from, states[0], sizeof states[0]);
    assert_int_equal(ds3d_load(to, states[0], size), DS3D_LOADED);
}

ds3d_geometry *reloaded(ds3d_geometry *engine, unsigned backend, uint32_t flags)
{
    ds3d_geometry *fresh = new_engine(backend, flags);
    load_from(fresh, engine, false);
    free(engine);
    return fresh;
}

static int64_t vertex_part(const ds3d_vertex *vertex, int64_t part)
{
    switch (part) {
    case X: return vertex->x >> DS3D_SUBPIXEL_BITS;
    case Y: return vertex->y >> DS3D_SUBPIXEL_BITS;
    case FINE_X: return vertex->x;
    case W: return vertex->w;
    case DEPTH: return vertex->depth;
    case RGB: return vertex->color;
    case S: return vertex->s;
    default: return vertex->t;
    }
}

static int64_t frame_part(const ds3d_geometry *engine, bool wide, int64_t part, int64_t index, int64_t vertex)
{
    ds3d_frame frame = {.size = sizeof frame};
    (wide ? ds3d_get_wide_frame : ds3d_get_frame)(engine, &frame);
    if (part >= CORNERS && index >= frame.polygon_count)
        return INT32_MIN;
    switch (part) {
    case POLYGONS: return frame.polygon_count;
    case FRAME_FLAGS: return frame.flags;
    case FRAME_CLEAR_COLOR: return frame.registers.clear_color;
    case FRAME_CLEAR_DEPTH: return HALVES(frame.registers.clear_depth, frame.registers.clrimage_offset);
    case FRAME_ALPHA_REF: return frame.registers.alpha_test_ref;
    case FRAME_FOG: return frame.registers.fog_table[index];
    case FRAME_TOON: return frame.registers.toon_table[index];
    case EXTRA_COLUMNS: return frame.extra_columns;
    case CORNERS: return frame.polygons[index].vertex_count;
    case FLAGS: return frame.polygons[index].flags;
    case NUMBER: return frame.polygons[index].number;
    default: return vertex_part(&frame.vertices[frame.polygons[index].first_vertex + vertex], part);
    }
}

static void expect(const rule *script, const step *at, int64_t got, int64_t want)
{
    if ((uint32_t)got != (uint32_t)want)
        fail_msg("%s, step %d: got %#x, want %#x", script->name, (int)(at - script->steps), (unsigned)got,
                 (unsigned)want);
}

static void run_step(ds3d_geometry *engine, const rule *script, const step *at, const ds3d_observer *observer)
{
    const int64_t *args = at->args;
    const uint32_t first = (uint32_t)args[0];
    switch (at->op) {
    case OP_COMMAND:
        for (unsigned i = 0; i == 0 || i < parameter_count(first); i++)
            ds3d_write(engine, GXFIFO + 4 * first, 4, i + 1 < COUNT(at->args) ? (uint32_t)args[i + 1] : 0, observer);
        break;
    case OP_WRITE: ds3d_write(engine, first, (unsigned)args[1], (uint32_t)args[2], observer); break;
    case OP_POWER: ds3d_set_power(engine, first); break;
    case OP_TICK: ds3d_run(engine, first, observer); break;
    case OP_VBLANK: ds3d_vblank(engine, observer); break;
    case OP_READ: expect(script, at, ds3d_read(engine, first, (unsigned)args[1]) & args[3], args[2]); break;
    case OP_SIGNALS: expect(script, at, ds3d_signals(engine), first); break;
    case OP_NEXT: expect(script, at, ds3d_next_event(engine), first); break;
    case OP_RELOAD:
    case OP_RELOAD_WIDE: load_from(engine, engine, at->op == OP_RELOAD_WIDE); break;
    case OP_WIDE:
    case OP_FRAME: expect(script, at, frame_part(engine, at->op == OP_WIDE, first, args[1], args[2]), args[3]); break;
    default: break;
    }
}

/* REPEAT makes the steps that follow it run so many times in all. */
static void run_steps(ds3d_geometry *engine, const rule *script, const ds3d_observer *observer, bool reload)
{
    for (const step *at = script->steps; at < script->steps + COUNT(script->steps) && at->op != OP_END; at++) {
        for (int64_t i = 0; at->op == OP_REPEAT && i < (at->args[0] - 1) * at->args[1]; i++)
            run_step(engine, script, at + 1 + i % at->args[1], observer);
        run_step(engine, script, at, observer);
        if (reload)
            load_from(engine, engine, true);
    }
}

void run_rule(ds3d_geometry *engine, const rule *script, const ds3d_observer *observer)
{
    run_steps(engine, script, observer, false);
}

void run_rule_reloading(ds3d_geometry *engine, const rule *script) { run_steps(engine, script, NULL, true); }

void check_rules(const rule *rules, size_t count, uint32_t flags)
{
    for (size_t i = 0; i < count; i++) {
        for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
            ds3d_geometry *plain = new_engine(ds3d_usable_backend(rank), flags);
            ds3d_geometry *restored = new_engine(ds3d_usable_backend(rank), flags);
            run_steps(plain, &rules[i], NULL, false);
            run_steps(restored, &rules[i], NULL, true);
            if (!same_state(plain, restored))
                fail_msg("%s: saving and loading changed the outcome", rules[i].name);
            free(plain);
            free(restored);
        }
    }
}
