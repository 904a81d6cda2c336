/* Edits one texture of a trace that is too long to hold. files/trace_source.c reads the trace three times:
 *
 * 1. trace_edit_gather copies each "version" of the texture into a catalog, and notes which uploaded bytes those
 *    came from. Versions decode to the same picture, and so have one hash, but are stored differently.
 * 2. trace_edit_find_other_uses notes there which of these bytes other textures show. The catalog can now be edited.
 * 3. trace_edit_write copies the trace, with the catalog's bytes in their uploads. */
#ifndef TEXTURE_TRACES_TRACE_EDIT_H
#define TEXTURE_TRACES_TRACE_EDIT_H

#include <stdio.h>

#include "base/failure.h"
#include "number_set.h"
#include "trace_walk.h"

/* Bytes of the catalog whose origins are consecutive, from `origin` on. */
typedef struct upload_range {
    uint64_t origin;
    extent bytes;
} upload_range;

typedef ARRAY(upload_range) upload_ranges;

typedef struct trace_edit {
    catalog *versions;
    uint64_t hash;
    upload_ranges ranges;
    size_t longest_range;
    bool is_sorted;
    number_set known_uses; /* hashes of the catalog's other_uses, so that each is added once */
} trace_edit;

/* Functions for a trace_visitor, whose `user` is the trace_edit. */
bool trace_edit_gather(void *self, const drawn_texture *drawn);
bool trace_edit_find_other_uses(void *self, const drawn_texture *drawn);

/* Whether the uploads can hold the edited catalog. A texture can overlap itself, or lie where nothing is stored. */
bool trace_edit_fits(trace_edit *self, failure *why);

/* The caller looks for errors on the reader and on the stream. Of the visitor, only `progress` is called. */
void trace_edit_write(trace_edit *self, trace_reader *reader, FILE *out, const trace_visitor *visitor);

void trace_edit_free(trace_edit *self);

#endif
