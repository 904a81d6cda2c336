/* The parts of a frame as trees of values (docs/inspecting.md, JSON). Later versions only add members. */
#ifndef INSPECT_DESCRIBE_H
#define INSPECT_DESCRIBE_H

#include "namer.h"
#include "pixel.h"
#include "sink.h"

/* These put members into an object that the caller has opened. */
void describe_frame(const inspect_sink *to, const inspect_frame *frame);
void describe_command(const inspect_sink *to, const inspect_list *list, inspect_index index);
void describe_register(const inspect_sink *to, const inspect_frame *frame, const gx_register *which, unsigned entry);
void describe_load(const inspect_sink *to, const inspect_frame *frame);
void describe_pixel(const inspect_sink *to, const inspect_pixel *pixel);

/* The polygon at an index in drawing order, and one that was dropped. With no namer, a texture has no `name`. */
void describe_polygon(const inspect_sink *to, const inspect_frame *frame, size_t index, inspect_namer *namer);
void describe_dropped(const inspect_sink *to, const inspect_list *list, const inspect_polygon *polygon,
                      inspect_namer *namer);

/* An array of the polygons that cost the renderer most: up to `limit`, and no more than DESCRIBE_MOST_COSTS. */
enum { DESCRIBE_MOST_COSTS = 100 };
void describe_costliest(const inspect_sink *to, const char *key, const inspect_frame *frame, size_t limit);

enum { INSPECT_COSTLIEST = 10 }; /* how many polygons the load names */

/* The parts of a frame that `ds3d inspect` was asked for. */
typedef struct inspect_request {
    int load, registers, commands, polygons, dropped; /* flags, as popt stores them */
    inspect_index polygon;                            /* the only one that is wanted, or INSPECT_NONE */
    const inspect_pixel *pixel;                       /* or null */
} inspect_request;

/* Puts all those parts, as members. */
void describe_request(const inspect_sink *to, const inspect_frame *frame, const inspect_request *request);

/* A pixel in DS3D_FORMAT_6665, as an array of its four channels. */
void put_6665(const inspect_sink *to, const char *key, uint32_t color);

/* An offset, or null if it is 0; an index, or null if it is INSPECT_NONE. */
void put_offset(const inspect_sink *to, const char *key, inspect_offset offset);
void put_index(const inspect_sink *to, const char *key, inspect_index index);

#endif
