/* Vectors in three dimensions, for the free camera. */
#ifndef VIEWER_VECTOR_H
#define VIEWER_VECTOR_H

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

static inline double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vector scaled(vector a, double by) { return (vector){a.x * by, a.y * by, a.z * by}; }
static inline vector plus(vector a, vector b, double by)
{
    return (vector){a.x + b.x * by, a.y + b.y * by, a.z + b.z * by};
}
static inline vector unit(vector a) { return scaled(a, 1 / sqrt(dot(a, a))); }
/* The part of `a` that is perpendicular to a unit vector. */
static inline vector perpendicular(vector a, vector axis) { return plus(a, axis, -dot(a, axis)); }

static inline vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
