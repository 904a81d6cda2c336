/* Finds the eye in a projection matrix, and the middle and the vertical of a scene (pose.h). */
#include "pose.h"

#include <stdlib.h>
#include <string.h>

#include "depth_fit.h"
#include "vector.h"

static vector column(const int32_t *matrix, int c) { return (vector){matrix[c], matrix[4 + c], matrix[8 + c]}; }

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

void move_projection(double *moved, const int32_t *projection, const camera_pose *pose)
{
    vector rows[4];

    find_motion(rows, projection, pose);
    for (int i = 0; i < 16; i++) {
        const double element = dot(rows[i / 4], column(projection, i % 4)) + (i >= 12 ? projection[i] : 0);
        moved[i] = element * (i % 4 < 2 ? pose->zoom : 1);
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

bool scene_has_perspective(const inspect_list *list)
{
    for (inspect_index i = 0; i < list->polygons.count; i++)
        if (has_perspective(projection_of(list, list->polygons.at[i].state)))
            return true;
    return false;
}

static int compare_depths(const void *a, const void *b)
{
    const int32_t left = *(const int32_t *)a, right = *(const int32_t *)b;
    return (left > right) - (left < right);
}

enum { MOST_DEPTHS = 4 * DS3D_MAX_POLYGONS };

/* Those of the scene's polygons that were dropped, or of the others. Returns their number. */
static size_t gather_depths(int32_t *depths, const inspect_list *list, bool dropped)
{
    const bool perspective = scene_has_perspective(list);
    size_t count = 0;

    ARRAY_EACH (const inspect_polygon, polygon, list->polygons) {
        if ((polygon->drop_reason != 0) != dropped || is_overlay(list, polygon->state, perspective))
            continue;
        for (size_t k = 0; k < polygon->vertex_count && count < MOST_DEPTHS; k++) {
            const int32_t *clip = polygon->vertices[k].source.clip;
            depths[count++] = perspective ? nearest_element(fabs((double)clip[CLIP_W])) : clip[CLIP_Z];
        }
    }
    return count;
}

double camera_pivot_depth(const inspect_list *list)
{
    static int32_t depths[MOST_DEPTHS];
    size_t count = gather_depths(depths, list, false);

    if (count == 0)
        count = gather_depths(depths, list, true);
    if (count == 0)
        return 0;
    qsort(depths, count, sizeof *depths, compare_depths);

    const size_t below = (count - 1) / 2, above = count / 2;
    return ((double)depths[below] + depths[above]) / 2;
}

/* Whether most objects agree on the direction of one of their axes. If so, `tilt` is the commonest angle by which it
 * leans towards the eye. */
static bool find_lean(double *tilt, const inspect_list *list, size_t axis)
{
    enum { SECTORS = 128 };
    const double agreement = 0.6, half_turn = acos(-1);
    vector sum = {0}, sums[SECTORS + 1] = {{0}}, commonest = {0};
    eye from;
    size_t count = 0;

    ARRAY_EACH (const inspect_polygon, polygon, list->polygons) {
        const ds3d_inspection *state = &list->states.at[polygon->state].engine;
        const vector row = {state->position[4 * axis], state->position[4 * axis + 1], state->position[4 * axis + 2]};
        if (!has_perspective(state->projection) || dot(row, row) == 0 || !find_eye(&from, state->projection, 0))
            continue;

        const vector seen = seen_by(&from, unit(row));
        vector *sector = &sums[lround((atan2(-seen.z, seen.y) / half_turn + 1) * SECTORS / 2)];
        *sector = plus(*sector, seen, 1);
        commonest = dot(*sector, *sector) > dot(commonest, commonest) ? *sector : commonest;
        sum = plus(sum, seen, 1);
        count++;
    }
    *tilt = atan2(-commonest.z, commonest.y);
    return hypot(sum.y, sum.z) > agreement * (double)count;
}

/* Up is y, or else z. A z that points nearly at the eye is more likely the axis on which things spin. */
double camera_tilt(const inspect_list *list)
{
    const double steepest_y = acos(0), steepest_z = 1.3;
    double tilt = 0;

    if (find_lean(&tilt, list, 1))
        return tilt > 0 && tilt < steepest_y ? tilt : 0;
    return find_lean(&tilt, list, 2) && tilt > 0 && tilt < steepest_z ? tilt : 0;
}
