/* The engine's state becomes a STAT record as it is, so the picture is exact. It has the vertices only as they lie on
 * the screen, so their clip coordinates are worked back for the `mesh` record. */
#include "core_chunk.h"

#include "clip_list.h"
#include "shown_list.h"
#include "trace/writer.h"

enum { NEWEST_VERSION = 3, HEADER_BYTES = 32, BANK_BYTES = 0x20000 };

/* The bytes of enlarged captures between the header and the engine's state. Before version 3, the header has two
 * scales and a bit for each bank instead of their number. */
static uint64_t capture_bytes(blob chunk)
{
    const uint64_t scale = u16_at(chunk, 24), scale_y = u16_at(chunk, 26) ? u16_at(chunk, 26) : scale;
    const uint32_t last = u32_at(chunk, 28);

    return u32_at(chunk, 0) >= 3 ? last : (uint64_t)__builtin_popcount(last & 15) * BANK_BYTES * scale * scale_y;
}

/* ---- From the screen back to clip space ---- */

/* A polygon's w are stored times a power of 16 that is not. With W depths, those tell it. With Z depths,
 * z / w = far + slope / w under any one perspective, so one polygon gives that line and the others are fitted to it. */
typedef struct depth_line {
    double far, slope;
} depth_line;

enum { ONE = 4096, LEAST_POWER = -3, GREATEST_POWER = 3 };

/* From -1 at the near plane to 1 at the far one. */
static double z_over_w(const ds3d_vertex *vertex) { return vertex->depth / (32767.0 * 256) - 1; }

/* From the edge over which the depth changes most. The slope is 0 if nothing has perspective. */
static depth_line find_depth_line(const shown_list *list)
{
    depth_line line = {0, 0};
    double widest = 0;

    for (const ds3d_polygon *p = list->polygons; p < list->polygons + list->polygon_count; p++) {
        for (size_t i = 0; i < p->vertex_count; i++) {
            const ds3d_vertex *a = &list->vertices[p->first_vertex + i];
            const ds3d_vertex *b = &list->vertices[p->first_vertex + (i + 1) % p->vertex_count];
            const double rise = z_over_w(b) - z_over_w(a);
            if (a->w == 0 || a->w >= b->w || rise <= widest)
                continue;
            widest = rise;
            line.slope = rise / (1.0 / b->w - 1.0 / a->w);
            line.far = z_over_w(a) - line.slope / a->w;
        }
    }
    return line;
}

/* What to multiply the polygon's w by. One whose w are all 1.0 is taken to be flat, as an overlay is. */
static double find_w_factor(const ds3d_vertex *vertices, size_t count, depth_line line)
{
    double best = 1, least_error = INFINITY;
    bool is_flat = true;

    for (int power = LEAST_POWER; power <= GREATEST_POWER; power++) {
        const double factor = pow(16, power);
        double error = 0;
        for (size_t i = 0; i < count; i++) {
            error += fabs(line.far + line.slope / (fmax(vertices[i].w, 1) * factor) - z_over_w(&vertices[i]));
            is_flat &= vertices[i].w == ONE;
        }
        best = error < least_error ? factor : best;
        least_error = fmin(error, least_error);
    }
    return is_flat || line.slope == 0 ? 1 : best;
}

/* The screen is taken to be the viewport. */
static void find_clip_coordinates(shown_list *list)
{
    const double half_width = DS3D_WIDTH << DS3D_SUBPIXEL_BITS >> 1,
                 half_height = DS3D_HEIGHT << DS3D_SUBPIXEL_BITS >> 1;
    const depth_line line = find_depth_line(list);

    for (const ds3d_polygon *p = list->polygons; p < list->polygons + list->polygon_count; p++) {
        const double factor = find_w_factor(list->vertices + p->first_vertex, p->vertex_count, line);
        for (size_t i = p->first_vertex; i < (size_t)p->first_vertex + p->vertex_count; i++) {
            const ds3d_vertex *vertex = &list->vertices[i];
            const double w = list->has_w_depth ? vertex->depth : vertex->w * factor;
            list->clip[i][0] = clip_round((vertex->x / half_width - 1) * w);
            list->clip[i][1] = clip_round((1 - vertex->y / half_height) * w);
            list->clip[i][2] = list->has_w_depth ? 0 : clip_round(z_over_w(vertex) * w);
            list->clip[i][3] = clip_round(w);
        }
    }
}

/* ---- The chunk ---- */

static void copy_shown(const ds3d_geometry *engine, shown_list *list)
{
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(engine, &frame);
    list->registers = frame.registers;
    list->has_w_depth = frame.flags & DS3D_FRAME_W_DEPTH;
    list->polygon_count = frame.polygon_count;
    list->vertex_count = frame.vertex_count;
    memcpy(list->polygons, frame.polygons, frame.polygon_count * sizeof *frame.polygons);
    memcpy(list->vertices, frame.vertices, frame.vertex_count * sizeof *frame.vertices);
}

static bool convert(blob state, shown_list *list, ds3d_geometry *engine, state_trace *trace, failure *why)
{
    const unsigned result = ds3d_load(engine, state.data, state.size);

    if (result != DS3D_LOADED)
        return fail_with(why, result == DS3D_STATE_TOO_NEW ? "the core of a later version of ds3d saved this state"
                                                           : "the state is damaged: the engine refuses its 3D part");
    copy_shown(engine, list);
    find_clip_coordinates(list);
    trace_write(trace->out, &(trace_record){.kind = TRACE_STAT, .bytes = state.data, .byte_count = state.size});
    state_trace_note(trace,
                     "a state of ds3d's core has the finished polygons on screen, but not the commands that made "
                     "them: 'ds3d record --state' gets those");
    return shown_list_finish(list, trace, "state of ds3d's core, without commands", why);
}

bool core_chunk_convert(blob chunk, state_trace *trace, failure *why)
{
    const uint64_t start = HEADER_BYTES + capture_bytes(chunk);

    if (u32_at(chunk, 0) > NEWEST_VERSION)
        return fail_with(why, "the core of a later version of ds3d saved this state: its chunk has version %lu",
                         (unsigned long)u32_at(chunk, 0));
    if (start > chunk.size)
        return fail_with(why, "the state is damaged: the chunk of ds3d's core is cut short");

    const blob state = blob_slice(chunk, (size_t)start, chunk.size - (size_t)start);
    shown_list *list = calloc(1, sizeof *list);
    ds3d_geometry *engine = state_new_engine();
    const bool converted = list && engine ? convert(state, list, engine, trace, why) : fail_for_memory(why);
    free(list);
    free(engine);
    return converted;
}
