/* Moves the eye of a frame. Programs split the camera between the two matrices as they please, so the eye and its axes
 * are worked out from the projection matrix alone. */
#ifndef VIEWER_POSE_H
#define VIEWER_POSE_H

#include <math.h>

#include "inspect/list.h"

enum { MATRIX_ONE = 4096 };

typedef struct camera_pose {
    double yaw, pitch;         /* in radians, round the pivot */
    double right, up, forward; /* in units of the pivot's distance */
    double zoom;
    double pivot_depth, tilt; /* from the two functions below */
} camera_pose;

/* A depth in the middle of the scene. The camera turns round the point at that depth in the middle of the screen. */
double camera_pivot_depth(const inspect_list *list);

/* How far the program's camera looks down, in radians, if most objects agree on which way is up; otherwise 0. The
 * free camera turns round that vertical, so the horizon stays level. */
double camera_tilt(const inspect_list *list);

/* The 12 parameters of a MTX_MULT_4x3 that gives `projection` the pose, all but its zoom. */
void camera_motion(int32_t *matrix, const int32_t *projection, const camera_pose *pose);

/* The 16 elements of a projection with the pose, before they are rounded. */
void move_projection(double *moved, const int32_t *projection, const camera_pose *pose);

static inline int32_t nearest_element(double value) { return (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, round(value))); }

static inline bool has_perspective(const int32_t *projection)
{
    return projection[3] || projection[7] || projection[11];
}

static inline const int32_t *projection_of(const inspect_list *list, inspect_index state)
{
    return list->states.at[state].engine.projection;
}

/* If any of it has perspective, the rest is a flat overlay or backdrop, which stays where it is. */
bool scene_has_perspective(const inspect_list *list);

static inline bool is_overlay(const inspect_list *list, inspect_index state, bool scene_perspective)
{
    return has_perspective(projection_of(list, state)) != scene_perspective;
}

#endif
