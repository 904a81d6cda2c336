/* The passes over a source that is a trace: listing its textures, gathering one to edit, and writing the edited
 * trace. The subcommands and save.c call them. */
#ifndef TEXTURE_FILES_TRACE_SOURCE_H
#define TEXTURE_FILES_TRACE_SOURCE_H

#include "source.h"

/* Calls `visit` for each different texture of the source's trace, with a catalog of that one, until it fails. */
typedef bool drawn_visit(void *user, const catalog *one, const drawn_texture *drawn);
bool visit_drawn_textures(texture_source *self, drawn_visit *visit, void *user);

/* Writes the source's trace with the edits in its catalog. */
bool save_trace(texture_source *self, const char *path);

/* Before source_find: makes sure that the catalog has the texture of this name, ready to be edited if need be. */
bool source_gather(texture_source *self, const char *name, bool to_edit);

#endif
