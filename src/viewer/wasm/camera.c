/* Finds the eye in a projection matrix, moves it, and sends the frame's polygons to a spare engine with the result. */
#include "camera.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TEXCOORD_SOURCE_SHIFT = 30, MATRIX_ONE = 4096 };

/* ---- Vectors ---- */

typedef struct vector {
    double x, y, z;
} vector;

static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static vector scaled(vector a, double by) { return (vector){a.x * by, a.y * by, a.z * by}; }
static vector plus(vector a, vector b, double by) { return (vector){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by}; }
static vector unit(vector a) { return scaled(a, 1 / sqrt(dot(a, a))); }
/* The part of `a` that is perpendicular to a unit vector. */
static vector perpendicular(vector a, vector axis) { return plus(a, axis, -dot(a, axis)); }

static vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static vector column(const int32_t *matrix, int c) { return (vector){matrix[c], matrix[4 + c], matrix[8 + c]}; }
static bool has_perspective(const int32_t *projection) { return projection[3] || projection[7] || projection[11]; }

/* ---- The moved projection ---- */

/* The camera that a projection matrix implies, in the space that it projects from. */
typedef struct eye {
    vector right, up, forward, pivot;
    double reach; /* the pivot's distance, or half the width of an orthographic view */
} eye;

static bool find_eye(eye *found, const int32_t *projection, double pivot_depth)
{
    const int along = has_perspective(projection) ? 3 : 2;
    const vector x = column(projection, 0), y = column(projection, 1), depth = column(projection, along);
    const double volume = dot(x, cross(y, depth));

    if (volume == 0)
        return false;
    found->forward = unit(depth);
    found->right = unit(perpendicular(x, found->forward));
    found->up = unit(perpendicular(perpendicular(y, found->forward), found->right));
    found->reach = along == 3 ? pivot_depth / sqrt(dot(depth, depth)) : projection[15] / sqrt(dot(x, x));

    /* Cramer's rule, for the point whose clip x and y are 0 and whose depth is the pivot's. */
    found->pivot = scaled(cross(y, depth), -(double)projection[12] / volume);
    found->pivot = plus(found->pivot, cross(depth, x), -(double)projection[13] / volume);
    found->pivot = plus(found->pivot, cross(x, y), (pivot_depth - projection[12 + along]) / volume);
    return true;
}

static vector pitched(vector v, double angle)
{
    return (vector){v.x, v.y * cos(angle) + v.z * sin(angle), v.z * cos(angle) - v.y * sin(angle)};
}

static vector yawed(vector v, double angle)
{
    return (vector){v.x * cos(angle) + v.z * sin(angle), v.y, v.z * cos(angle) - v.x * sin(angle)};
}

static vector seen_by(const eye *from, vector v)
{
    return (vector){dot(v, from->right), dot(v, from->up), dot(v, from->forward)};
}

static vector turned(vector v, const eye *from, const camera_pose *pose)
{
    v = pitched(yawed(pitched(seen_by(from, v), -pose->tilt), pose->yaw), pose->tilt + pose->pitch);
    return plus(plus(scaled(from->right, v.x), from->up, v.y), from->forward, v.z);
}

/* The rows of the 4x3 matrix that moves the scene before it is projected. With no eye, it moves nothing. */
static void find_motion(vector rows[4], const int32_t *projection, const camera_pose *pose)
{
    eye from;

    memcpy(rows, (vector[4]){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}, 4 * sizeof *rows);
    if (!find_eye(&from, projection, pose->pivot_depth))
        return;
    rows[3] = scaled(from.pivot, -1);
    for (int r = 0; r < 4; r++)
        rows[r] = turned(rows[r], &from, pose);
    rows[3] = plus(plus(rows[3], from.pivot, 1), from.forward, -pose->forward * from.reach);
    rows[3] = plus(plus(rows[3], from.right, -pose->right * from.reach), from.up, -pose->up * from.reach);
}

static int32_t nearest_element(double value) { return (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, round(value))); }

static void move_projection(int32_t *moved, const int32_t *projection, const camera_pose *pose)
{
    vector rows[4];

    find_motion(rows, projection, pose);
    for (int i = 0; i < 16; i++) {
        const double element = dot(rows[i / 4], column(projection, i % 4)) + (i >= 12 ? projection[i] : 0);
        moved[i] = nearest_element(element * (i % 4 < 2 ? pose->zoom : 1));
    }
}

void camera_motion(int32_t *matrix, const int32_t *projection, const camera_pose *pose)
{
    vector rows[4];

    find_motion(rows, projection, pose);
    for (int r = 0; r < 4; r++) {
        const vector row = scaled(rows[r], MATRIX_ONE);
        *matrix++ = nearest_element(row.x);
        *matrix++ = nearest_element(row.y);
        *matrix++ = nearest_element(row.z);
    }
}

/* ---- The scene ---- */

static const int32_t *projection_of(const inspect_list *list, inspect_index state)
{
    return list->states.at[state].engine.projection;
}

/* If any of it has perspective, the rest is a flat overlay or backdrop, which stays where it is. */
static bool scene_has_perspective(const inspect_list *list)
{
    for (inspect_index i = 0; i < list->polygons.count; i++)
        if (!list->polygons.at[i].drop_reason && has_perspective(projection_of(list, list->polygons.at[i].state)))
            return true;
    return false;
}

static int compare_depths(const void *a, const void *b)
{
    const int32_t left = *(const int32_t *)a, right = *(const int32_t *)b;
    return (left > right) - (left < right);
}

double camera_pivot_depth(const inspect_list *list)
{
    static int32_t depths[4 * DS3D_MAX_POLYGONS];
    const bool perspective = scene_has_perspective(list);
    size_t count = 0;

    for (inspect_index i = 0; i < list->polygons.count; i++) {
        const inspect_polygon *polygon = &list->polygons.at[i];
        if (polygon->drop_reason || has_perspective(projection_of(list, polygon->state)) != perspective)
            continue;
        for (size_t k = 0; k < polygon->vertex_count; k++)
            depths[count++] = polygon->vertices[k].source.clip[perspective ? 3 : 2];
    }
    if (count == 0)
        return 0;
    qsort(depths, count, sizeof *depths, compare_depths);

    const size_t below = (count - 1) / 2, above = count / 2;
    return ((double)depths[below] + depths[above]) / 2;
}

double camera_tilt(const inspect_list *list)
{
    const double agreement = 0.6;
    vector sum = {0};
    eye from;
    size_t count = 0;

    for (inspect_index i = 0; i < list->polygons.count; i++) {
        const ds3d_inspection *state = &list->states.at[list->polygons.at[i].state].engine;
        const vector y_axis = {state->position[4], state->position[5], state->position[6]};
        if (has_perspective(state->projection) && dot(y_axis, y_axis) > 0 && find_eye(&from, state->projection, 0)) {
            sum = plus(sum, seen_by(&from, unit(y_axis)), 1);
            count++;
        }
    }
    return sum.y > 0 && sum.z < 0 && hypot(sum.y, sum.z) > agreement * (double)count ? atan2(-sum.z, sum.y) : 0;
}

/* ---- Sending it again ---- */

typedef struct sender {
    ds3d_geometry *engine;
    ds3d_observer observer;
    camera_view *view;
    const inspect_list *list;
    const camera_pose *pose;
    bool perspective;
    inspect_index polygon, loaded_state;
} sender;

static void note_stored(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    const sender *self = user;

    (void)geometry;
    if (event->kind == DS3D_EVENT_POLYGON_STORED)
        self->view->sent[event->polygon->number] = self->polygon;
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

static void load_state(sender *self, inspect_index index)
{
    const ds3d_inspection *state = &self->list->states.at[index].engine;
    const uint32_t top = DS3D_HEIGHT - 1U - state->viewport_top, bottom = top + 1 - state->viewport_height;
    const uint32_t right = state->viewport_left + state->viewport_width - 1U;
    int32_t moved[16];

    if (has_perspective(state->projection) == self->perspective) {
        move_projection(moved, state->projection, self->pose);
        load_matrix(self, GX_MATRIX_PROJECTION, moved);
    } else {
        load_matrix(self, GX_MATRIX_PROJECTION, state->projection);
    }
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

/* Strips stay strips, or the scene could outgrow vertex RAM. One that began before the swap can start on an odd
 * polygon, which is then a strip of its own. */
static void send_polygon(sender *self, const inspect_polygon *polygon)
{
    const ds3d_inspection *state = &self->list->states.at[polygon->state].engine;
    const bool begins = self->polygon == 0 || (self->polygon == 1 && polygon[-1].is_odd) ||
                        begin_of(self->list, polygon) != begin_of(self->list, polygon - 1);

    if (begins) {
        send(self, GX_POLYGON_ATTR, state->polygon_attr);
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

void camera_look(camera_view *view, ds3d_geometry *engine, const inspect_frame *frame, const camera_pose *pose)
{
    const inspect_list *list = frame->list;
    sender self = {engine, {note_stored, &self}, view, list, pose, scene_has_perspective(list), 0, INSPECT_NONE};

    ds3d_geometry_init(engine, ds3d_geometry_size(NULL), NULL);
    send(&self, GX_SWAP_BUFFERS, frame->drawn.flags & DS3D_FRAME_W_DEPTH ? 2 : 0);
    ds3d_vblank(engine, NULL);
    for (; self.polygon < list->polygons.count; self.polygon++)
        send_polygon(&self, &list->polygons.at[self.polygon]);
    send(&self, GX_SWAP_BUFFERS, swap_parameter(list));
    ds3d_vblank(engine, NULL);
    view->frame = (ds3d_frame){.size = sizeof view->frame};
    ds3d_get_frame(engine, &view->frame);
    view->frame.registers = frame->drawn.registers;
}
