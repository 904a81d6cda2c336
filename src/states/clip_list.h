/* Polygons that are known only in clip space, as the GXFIFO words that send them there again.
 *
 * The projection stays the identity. Each vertex has a position matrix of its own, which is zero but for the last row,
 * and that row is its clip coordinates. So they are exact, whatever VTX_16 says. stand_in.h reads such a list. */
#ifndef STATES_CLIP_LIST_H
#define STATES_CLIP_LIST_H

#include <math.h>

#include "base/array.h"

/* It has no padding, so memcmp compares two. */
typedef struct clip_vertex {
    int32_t clip[4];          /* x, y, z and w, with 12 fraction bits */
    uint32_t color, texcoord; /* the parameters of COLOR and TEXCOORD */
} clip_vertex;

typedef struct clip_polygon {
    uint32_t attributes, texture, palette, viewport; /* the parameters of their commands */
    uint32_t count;                                  /* 3 or 4 */
    uint32_t label;                                  /* goes into VTX_16's x, where it has no effect */
    clip_vertex vertices[4];
} clip_polygon;

/* All zero is an empty one; free(words.at) ends one. */
typedef struct command_words {
    ARRAY(uint32_t) words;
    bool is_incomplete; /* memory was short */
} command_words;

/* Adds a command with as many parameters as it takes. */
void command_words_add(command_words *self, uint32_t code, const uint32_t *parameters);

static inline void command_words_add_one(command_words *self, uint32_t code, uint32_t parameter)
{
    command_words_add(self, code, &parameter);
}

/* Adds the polygons, for an engine whose projection is the identity. Those that can form a strip do, or a list that
 * fitted vertex RAM might not again. */
void clip_list_send(command_words *self, const clip_polygon *polygons, size_t count);

/* The nearest number that a coordinate can hold; the least for a NaN. */
static inline int32_t clip_round(double value) { return (int32_t)fmin(fmax(round(value), INT32_MIN), INT32_MAX); }

#endif
