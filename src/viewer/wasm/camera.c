/* Finds what is in view from a pose, and sends those polygons to a spare engine (camera.h). */
#include "camera.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "depth_fit.h"

enum { TEXCOORD_SOURCE_SHIFT = 30, ATTR_FAR_PLANE = 1 << 12, ATTR_ONE_DOT = 1 << 13 };
enum { DISP_REAR_BITMAP = 0x4000, FARTHEST_CLEAR_DEPTH = 0x7FFF };

/* ---- What is in view ---- */

/* The scene as it is seen from one pose. */
typedef struct survey {
    const inspect_list *list;
    const camera_pose *pose;
    bool perspective;
    inspect_index state; /* the one whose matrices `clip` is made of */
    double clip[16];
} survey;

/* Adds `by` times a row of a matrix to `sum`. */
static void add_row(double *sum, const double *row, double by)
{
    for (int c = 0; c < 4; c++)
        sum[c] += row[c] * by / MATRIX_ONE;
}

static clip_point locate(survey *self, const inspect_vertex *vertex)
{
    const ds3d_inspection *state = &self->list->states.at[vertex->state].engine;
    clip_point point = {0};

    if (vertex->state != self->state) {
        double moved[16];
        move_projection(moved, state->projection, self->pose);
        memset(self->clip, 0, sizeof self->clip);
        for (size_t i = 0; i < 16; i++)
            add_row(self->clip + i / 4 * 4, moved + i % 4 * 4, state->position[i]);
        self->state = vertex->state;
    }
    for (size_t r = 0; r < 4; r++)
        add_row(point.at, self->clip + 4 * r, r < 3 ? vertex->source.position[r] : MATRIX_ONE);
    return point;
}

/* The extent of the part of the scene that is in view, up to a depth. `distances` may be null. It gets each polygon's
 * distance, which is infinite if it is out of view, and least for an overlay. */
static clip_extent measure_scene(const inspect_list *list, const camera_pose *pose, double deepest, double *distances)
{
    survey self = {list, pose, scene_has_perspective(list), INSPECT_NONE, {0}};
    clip_extent whole = empty_extent();

    for (size_t i = 0; i < list->polygons.count; i++) {
        const inspect_polygon *polygon = &list->polygons.at[i];
        double distance = -HUGE_VAL;
        if (!is_overlay(list, polygon->state, self.perspective)) {
            const bool has_eye = self.perspective || has_perspective(list->states.at[polygon->state].engine.position);
            clip_point corners[4];
            for (size_t k = 0; k < polygon->vertex_count; k++)
                corners[k] = locate(&self, &polygon->vertices[k]);
            distance = extend_by_polygon(&whole, corners, polygon->vertex_count, has_eye, deepest);
        }
        if (distances)
            distances[i] = distance;
    }
    return whole;
}

/* The depths that the scene may take: behind the overlays that the program has in front of it, and before its
 * backdrops. */
static depth_range find_room(const inspect_list *list, depth_range scene)
{
    const bool perspective = scene_has_perspective(list);
    depth_range room = {0, 1};

    ARRAY_EACH (const inspect_polygon, polygon, list->polygons) {
        if (polygon->drop_reason || !is_overlay(list, polygon->state, perspective))
            continue;
        const int32_t *clip = polygon->vertices[0].source.clip;
        const double depth = depth_of(&(clip_point){{0, 0, clip[CLIP_Z], clip[CLIP_W]}});
        if (depth <= scene.nearest && depth < 1 - 2 * DEPTH_MARGIN)
            room.nearest = fmax(room.nearest, depth);
        else if (depth >= scene.farthest)
            room.farthest = fmin(room.farthest, depth);
    }
    return room;
}

static depth_fit fit_scene(const inspect_list *list, const camera_pose *pose, double *distances)
{
    const clip_extent home = measure_scene(list, &(camera_pose){.zoom = 1}, 1, NULL);
    const clip_extent seen = measure_scene(list, pose, HUGE_VAL, distances);

    return fit_depths(&seen, &home, find_room(list, home.depths));
}

/* ---- Sending it again ---- */

typedef struct sender {
    ds3d_geometry *engine;
    ds3d_observer observer;
    camera_view *view;
    const inspect_list *list;
    const camera_pose *pose;
    bool perspective;
    depth_fit fit;
    inspect_index polygon, loaded_state;
    inspect_index strip_next; /* the polygon that can go on from those sent */
    size_t unstored;          /* for want of RAM */
} sender;

static void note_polygon(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    sender *self = user;

    (void)geometry;
    if (event->kind == DS3D_EVENT_POLYGON_STORED)
        self->view->sent[event->polygon->number] = self->polygon;
    else if (event->kind == DS3D_EVENT_POLYGON_DROPPED && event->reason == DS3D_DROP_RAM_FULL)
        self->unstored++;
    else if (event->kind == DS3D_EVENT_POLYGON_DROPPED)
        self->view->distances.at[self->polygon] = HUGE_VAL;
}

static void send(const sender *self, uint32_t code, uint32_t word)
{
    ds3d_write(self->engine, gx_port(code), 4, word, &self->observer);
}

static uint32_t halves(int16_t low, int16_t high) { return (uint16_t)low | (uint32_t)(uint16_t)high << 16; }

static void load_matrix(const sender *self, uint32_t mode, const int32_t *matrix)
{
    send(self, GX_MTX_MODE, mode);
    for (size_t i = 0; i < 16; i++)
        send(self, GX_MTX_LOAD_4X4, (uint32_t)matrix[i]);
}

static void load_projection(const sender *self, inspect_index state)
{
    double moved[16];
    int32_t matrix[16];

    memcpy(matrix, projection_of(self->list, state), sizeof matrix);
    if (!is_overlay(self->list, state, self->perspective)) {
        move_projection(moved, matrix, self->pose);
        apply_fit(moved, &self->fit);
        for (size_t i = 0; i < 16; i++)
            matrix[i] = nearest_element(moved[i]);
    }
    load_matrix(self, GX_MATRIX_PROJECTION, matrix);
}

static void load_state(sender *self, inspect_index index)
{
    const ds3d_inspection *state = &self->list->states.at[index].engine;
    const uint32_t top = DS3D_HEIGHT - 1U - state->viewport_top, bottom = top + 1 - state->viewport_height;
    const uint32_t right = state->viewport_left + state->viewport_width - 1U;

    load_projection(self, index);
    load_matrix(self, GX_MATRIX_POSITION, state->position);
    if (state->viewport_left || state->viewport_width) /* no parameter gives the reset state */
        send(self, GX_VIEWPORT, state->viewport_left | (bottom & 0xFF) << 8 | (right & 0xFF) << 16 | top << 24);
    send(self, GX_TEXIMAGE_PARAM, state->teximage_param & ((1U << TEXCOORD_SOURCE_SHIFT) - 1));
    send(self, GX_PLTT_BASE, state->pltt_base);
    self->loaded_state = index;
}

static void send_vertex(sender *self, const inspect_vertex *vertex)
{
    const ds3d_source_vertex *source = &vertex->source;

    if (vertex->state != self->loaded_state)
        load_state(self, vertex->state);
    send(self, GX_COLOR, source->color);
    send(self, GX_TEXCOORD, halves(source->s, source->t));
    send(self, GX_VTX_16, halves(source->position[0], source->position[1]));
    send(self, GX_VTX_16, halves(source->position[2], 0));
}

static inspect_index begin_of(const inspect_list *list, const inspect_polygon *polygon)
{
    return list->states.at[polygon->state].origins[INSPECT_ORIGIN_BEGIN];
}

/* Strips stay strips, or the scene could outgrow vertex RAM. What is sent of one can start on an odd polygon,
 * which is then a strip of its own. */
static void send_polygon(sender *self, const inspect_polygon *polygon)
{
    const ds3d_inspection *state = &self->list->states.at[polygon->state].engine;
    const bool begins =
        self->polygon != self->strip_next || begin_of(self->list, polygon) != begin_of(self->list, polygon - 1);

    self->strip_next = begins && polygon->is_odd ? INSPECT_NONE : self->polygon + 1;
    if (begins) {
        const bool is_flat = is_overlay(self->list, polygon->state, self->perspective);
        send(self, GX_POLYGON_ATTR, state->polygon_attr | (is_flat ? 0U : ATTR_FAR_PLANE | ATTR_ONE_DOT));
        send(self, GX_BEGIN_VTXS, state->primitive);
    }
    for (size_t k = begins || state->primitive < GX_TRIANGLE_STRIP ? 0 : 2; k < polygon->vertex_count; k++)
        send_vertex(self, &polygon->vertices[state->primitive == GX_QUAD_STRIP && k >= 2 ? k ^ 1 : k]);
}

static uint32_t swap_parameter(const inspect_list *list)
{
    const inspect_command *last = list->commands.count ? &list->commands.at[list->commands.count - 1] : NULL;
    return last && last->code == GX_SWAP_BUFFERS ? list->words.at[last->first] : 0;
}

bool camera_can_move(const inspect_frame *frame)
{
    size_t stored = 0;

    for (inspect_index i = 0; i < frame->list->polygons.count; i++)
        stored += !frame->list->polygons.at[i].drop_reason;
    return stored == frame->drawn.polygon_count;
}

/* Sends the polygons whose distance is finite, and makes it infinite for those that the engine culls. */
static void send_scene(sender *self, bool has_w_depth)
{
    const inspect_list *list = self->list;

    self->loaded_state = self->strip_next = INSPECT_NONE;
    self->unstored = 0;
    ds3d_geometry_init(self->engine, ds3d_geometry_size(NULL), NULL);
    send(self, GX_SWAP_BUFFERS, has_w_depth ? 2 : 0);
    ds3d_vblank(self->engine, NULL);
    for (self->polygon = 0; self->polygon < list->polygons.count; self->polygon++)
        if (self->view->distances.at[self->polygon] < HUGE_VAL)
            send_polygon(self, &list->polygons.at[self->polygon]);
    send(self, GX_SWAP_BUFFERS, swap_parameter(list));
    ds3d_vblank(self->engine, NULL);
}

static int compare_farthest_first(const void *a, const void *b)
{
    const double *left = *(double *const *)a, *right = *(double *const *)b;
    return *left != *right ? (*left < *right) - (*left > *right) : (left < right) - (left > right);
}

static void leave_out_farthest(camera_view *view, size_t count)
{
    size_t shown = 0;

    ARRAY_EACH (double, distance, view->distances)
        if (*distance < HUGE_VAL)
            view->ranks.at[shown++] = distance;
    qsort((void *)view->ranks.at, shown, sizeof *view->ranks.at, compare_farthest_first);
    for (size_t i = 0; i < count && i < shown; i++, view->left_out++)
        *view->ranks.at[i] = HUGE_VAL;
}

bool camera_look(camera_view *view, ds3d_geometry *engine, const inspect_frame *frame, const camera_pose *pose)
{
    const inspect_list *list = frame->list;
    sender self = {.engine = engine, .observer = {note_polygon, &self}, .view = view, .list = list, .pose = pose};

    view->distances.count = view->left_out = 0;
    if (!ARRAY_RESERVE(view->distances, list->polygons.count) || !ARRAY_RESERVE(view->ranks, list->polygons.count))
        return false;
    view->distances.count = list->polygons.count;
    self.perspective = scene_has_perspective(list);
    self.fit = fit_scene(list, pose, view->distances.at);

    /* Gaps in strips take more vertices, so one cut may not do. Each later one goes deeper, to end soon. */
    for (size_t spare = 0;; spare = 2 * spare + 16) {
        send_scene(&self, frame->drawn.flags & DS3D_FRAME_W_DEPTH);
        if (self.unstored == 0)
            break;
        leave_out_farthest(view, self.unstored + spare);
    }
    view->frame = (ds3d_frame){.size = sizeof view->frame};
    ds3d_get_frame(engine, &view->frame);
    view->frame.registers = frame->drawn.registers;
    view->frame.registers.disp3dcnt &= (uint16_t) ~(DISP_FOG | DISP_REAR_BITMAP);
    view->frame.registers.clear_depth = FARTHEST_CLEAR_DEPTH;
    return true;
}
