/* Gets the clip list, chooses the projections, and rewrites the matrices of each vertex. */
#include "stand_in.h"

#include "base/minmax.h"
#include "clip_list.h"

enum { ONE = 4096, X = 0, Y = 1, Z = 2, W = 3 };

static const int32_t identity[16] = {[0] = ONE, [5] = ONE, [10] = ONE, [15] = ONE};

bool stand_in_is_point(const int32_t position[16])
{
    static const int32_t zeros[12];
    return memcmp(position, zeros, sizeof zeros) == 0;
}

static bool is_clip_list(const inspect_list *list)
{
    ARRAY_EACH (const inspect_state, state, list->states)
        if (!stand_in_is_point(state->engine.position) ||
            memcmp(state->engine.projection, identity, sizeof identity) != 0)
            return false;
    return list->states.at && list->polygons.count > 0;
}

/* A spare engine runs the words, under an inspector. */
static void play_mesh(inspect_list *list, const uint8_t *mesh, size_t size)
{
    trace_player *player = trace_player_new(NULL);
    inspector *seen = player ? inspector_new(player) : NULL;

    for (size_t at = 0; seen && at + 4 <= size && !seen->progress.swap_waits; at += 4) {
        const uint32_t word = trace_u32(mesh + at);
        inspector_apply(seen, &(trace_record){.kind = TRACE_FIFO, .offset = at, .words = &word, .word_count = 1});
    }
    if (seen)
        inspect_list_copy(list, &seen->building);
    else
        list->failure = "out of memory";
    inspector_free(seen);
    trace_player_free(player);
}

static bool names_only_polygons_of(const stand_in *self, const ds3d_frame *drawn)
{
    bool is_drawn[DS3D_MAX_POLYGONS] = {false};

    for (size_t i = 0; i < drawn->polygon_count; i++)
        is_drawn[drawn->polygons[i].number] = true;
    for (inspect_index i = 0; i < self->list.polygons.count; i++)
        if (stand_in_number(self, i) >= DS3D_MAX_POLYGONS || !is_drawn[stand_in_number(self, i)])
            return false;
    return true;
}

/* ---- Projections ---- */

/* How fast a clip coordinate grows with distance. It is the same if a program has put its camera in the matrix too. */
static double gain(const int32_t *projection, int axis)
{
    return hypot(hypot(projection[axis], projection[4 + axis]), projection[8 + axis]);
}

/* The engine's projection of a kind, or else the one on its stack; null if neither is. */
static const int32_t *find_projection(const ds3d_inspection *last, const ds3d_context *context, bool has_perspective)
{
    const int32_t *const candidates[] = {last->projection, context->projection_stack};

    for (size_t i = 0; i < 2; i++) {
        const int32_t *m = candidates[i];
        if (gain(m, X) > 0 && gain(m, Y) > 0 && (has_perspective ? gain(m, W) > 0 : gain(m, W) == 0 && m[15] > 0))
            return m;
    }
    return NULL;
}

static int32_t ratio(double a, double b) { return MAX(clip_round(ONE * a / b), 1); }

/* A plain perspective with no far plane. Without a model, it sees 60 degrees from top to bottom. */
static void make_perspective(int32_t out[16], const int32_t *model, int32_t near)
{
    const double usual = sqrt(3); /* 1 / tan(30 degrees) */

    memset(out, 0, 16 * sizeof *out);
    out[0] = model ? ratio(gain(model, X), gain(model, W)) : ratio(usual * DS3D_HEIGHT, DS3D_WIDTH);
    out[5] = model ? ratio(gain(model, Y), gain(model, W)) : ratio(usual, 1);
    out[10] = out[11] = -ONE;
    out[14] = -2 * near;
}

/* Without a model, the view is two units high and deep. */
static void make_orthographic(int32_t out[16], const int32_t *model)
{
    memcpy(out, identity, sizeof identity);
    out[0] = model ? ratio(gain(model, X), model[15]) : ratio(DS3D_HEIGHT, DS3D_WIDTH);
    out[5] = model ? ratio(gain(model, Y), model[15]) : ONE;
    out[10] = model ? -ratio(gain(model, Z), model[15]) : -ONE;
}

/* ---- The list ---- */

static bool has_only_w(const inspect_polygon *polygon, int32_t w)
{
    for (size_t i = 0; i < polygon->vertex_count; i++)
        if (polygon->vertices[i].source.clip[W] != w)
            return false;
    return true;
}

static bool has_perspective(const inspect_list *list)
{
    ARRAY_EACH (const inspect_polygon, polygon, list->polygons)
        if (!has_only_w(polygon, polygon->vertices[0].source.clip[W]))
            return true;
    return false;
}

/* A near plane that cuts off nothing which is drawn, and leaves the camera room to come closer. */
static int32_t choose_near(const inspect_list *list)
{
    int32_t least = INT32_MAX, greatest = 0;

    ARRAY_EACH (const inspect_polygon, polygon, list->polygons) {
        for (size_t i = 0; !polygon->drop_reason && i < polygon->vertex_count; i++) {
            const int32_t w = polygon->vertices[i].source.clip[W];
            least = w > 0 ? MIN(least, w) : least;
            greatest = MAX(greatest, w);
        }
    }
    return MAX(MIN(least, greatest / 32), 1);
}

/* `projection` is from one of the two functions above. */
static void unproject(ds3d_inspection *state, const int32_t clip[4], const int32_t projection[16])
{
    const bool is_flat = projection[11] == 0;
    const double scale = is_flat && clip[W] > 0 ? (double)ONE * ONE / clip[W] : ONE;
    int32_t *place = state->position + 12;

    memcpy(state->projection, projection, sizeof state->projection);
    place[X] = clip_round(clip[X] * scale / projection[0]);
    place[Y] = clip_round(clip[Y] * scale / projection[5]);
    place[Z] = clip_round(is_flat ? clip[Z] * scale / projection[10] : -(double)clip[W]);
    place[W] = ONE;
}

/* In a scene with perspective, a polygon whose w are all 1.0 is an overlay. */
static void unproject_list(stand_in *self, const ds3d_geometry *engine)
{
    ds3d_inspection last = {.size = sizeof last};
    ds3d_context context = {.size = sizeof context};
    const bool is_deep = has_perspective(&self->list);
    int32_t deep[16], flat[16];

    ds3d_inspect(engine, &last);
    ds3d_get_context(engine, &context);

    const int32_t *model = find_projection(&last, &context, is_deep);
    self->is_guessed = !model;
    make_perspective(deep, is_deep ? model : NULL, choose_near(&self->list));
    make_orthographic(flat, is_deep ? NULL : model);
    ARRAY_EACH (const inspect_polygon, polygon, self->list.polygons) {
        const int32_t *projection = is_deep && !has_only_w(polygon, ONE) ? deep : flat;
        for (const inspect_vertex *v = polygon->vertices; v < polygon->vertices + polygon->vertex_count; v++)
            unproject(&self->list.states.at[v->state].engine, v->source.clip, projection);
    }
}

bool stand_in_make(stand_in *self, const inspect_frame *frame, const ds3d_geometry *engine, const uint8_t *mesh,
                   size_t mesh_size)
{
    inspect_list_reset(&self->list);
    self->is_from_mesh = mesh_size > 0 && frame->list->polygons.count == 0;
    if (self->is_from_mesh)
        play_mesh(&self->list, mesh, mesh_size);
    else if (is_clip_list(frame->list))
        inspect_list_copy(&self->list, frame->list);
    if (self->list.failure || !is_clip_list(&self->list) ||
        (self->is_from_mesh && !names_only_polygons_of(self, &frame->drawn)))
        return false;
    unproject_list(self, engine);
    return true;
}
