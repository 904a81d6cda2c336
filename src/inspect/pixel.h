/* A pixel's history: each polygon that reached it, and what became of that. */
#ifndef INSPECT_PIXEL_H
#define INSPECT_PIXEL_H

#include "inspector.h"

/* The rule by which a hit passed the depth test (rendering.md, 7). */
typedef enum inspect_pass {
    INSPECT_NO_PASS,
    INSPECT_PASS_LESS,
    INSPECT_PASS_FRONT_OVER_BACK,
    INSPECT_PASS_EQUAL_TEST,
    INSPECT_PASS_UNDER_EDGE /* by one of the first two, against a depth that the hit does not give */
} inspect_pass;

typedef struct inspect_pixel {
    unsigned x, y;
    uint32_t color;        /* the finished pixel, in DS3D_FORMAT_6665 */
    inspect_index polygon; /* the last that drew it, or INSPECT_NONE */
    size_t hit_count;
    ds3d_hit hits[DS3D_MAX_POLYGONS];
    inspect_pass passes[DS3D_MAX_POLYGONS]; /* of each hit */
    bool w_depth;
} inspect_pixel;

/* Probes the frame that a renderer has begun, whose row `y` must be finished. */
void inspect_probe(inspect_pixel *pixel, ds3d_renderer *renderer, const ds3d_frame *frame, unsigned x, unsigned y);

/* Applies a record and, if that draws row `y` of frame `number`, probes the pixel. Texture memory can change further
 * down the frame, so a probe at the frame's end may see other texels. */
void inspector_apply_probing(inspector *self, const trace_record *record, uint64_t number, inspect_pixel *pixel);

/* A DS3D_HIT_ value as a word, such as "failed_depth", and as a phrase. */
const char *inspect_outcome_name(unsigned outcome);
const char *inspect_outcome_phrase(unsigned outcome);

/* A rule as a word, such as "equal_test"; null for INSPECT_NO_PASS. */
const char *inspect_pass_name(inspect_pass pass);

/* Why one of the pixel's hits passed, if its depths do not show that; otherwise null. */
const char *inspect_explain_pass(const inspect_pixel *pixel, const ds3d_hit *hit);

#endif
