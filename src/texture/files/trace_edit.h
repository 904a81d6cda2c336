/* Edits one texture of a trace that is too long to hold. The trace is read three times:
 *
 * 1. trace_edit_gather copies each different way in which the texture is stored into a catalog, and notes which
 *    uploaded bytes those came from.
 * 2. trace_edit_find_claims notes there which of these bytes other textures show. The catalog can now be edited.
 * 3. trace_edit_write copies the trace, with the catalog's bytes in their uploads. */
#ifndef TEXTURE_FILES_TRACE_EDIT_H
#define TEXTURE_FILES_TRACE_EDIT_H

#include <stdio.h>

#include "number_set.h"
#include "trace_walk.h"

typedef struct trace_edit {
    catalog *versions;
    uint64_t hash;
    struct upload_run *runs;
    size_t run_count, longest_run;
    bool is_sorted;
    number_set claimed;
} trace_edit;

/* Functions for a trace_visitor, whose `user` is the trace_edit. */
bool trace_edit_gather(void *self, const drawn_texture *drawn);
bool trace_edit_find_claims(void *self, const drawn_texture *drawn);

/* Whether the uploads can hold the edited catalog. A texture can overlap itself, or lie where nothing is stored. */
bool trace_edit_fits(trace_edit *self, failure *why);

/* The caller looks for errors on the reader and on the stream. Of the visitor, only `progress` is called. */
void trace_edit_write(trace_edit *self, trace_reader *reader, FILE *out, const trace_visitor *visitor);

void trace_edit_free(trace_edit *self);

#endif
