/* Finds the texture and the palette that a name on the command line, or a picture's file name, stands for. The
 * subcommands call it, and it reports what it cannot find. */
#ifndef TEXTURE_FILES_LOOKUP_H
#define TEXTURE_FILES_LOOKUP_H

#include "source.h"
#include "texture/replace/replace.h"

/* The texture of that name, or null. */
const stored_texture *source_find(const texture_source *self, const char *name);

/* The texture that --with has found for a hash, or null. Reports nothing, and sets the cause only if it knows more
 * than that there is no such name. */
const stored_texture *source_find_drawn(const texture_source *self, const char *name, failure *why);

/* For a texture of --with that has no one place: the rest of a sentence that starts with its hash. */
const char *why_not_found(const sought_texture *one);

/* The palette of that name, if it has all the colours that the texture needs. */
const stored_palette *source_find_palette(const texture_source *self, const stored_texture *tex, const char *name);

/* Sets the job's target, and its palette if one is named: by `palette_name`, which may be null; by TEXTURE+PALETTE
 * as `texture_name`, which is then cut at the plus sign; or in the picture's file name. */
bool find_replace_target(const texture_source *source, char *texture_name, const char *palette_name,
                         const char *picture_path, replace_job *job);

/* The palette that `export` showed the job's target with, as far as the picture's comment or name says; or null. */
const stored_palette *find_exported_palette(const texture_source *source, const char *picture_path,
                                            const replace_job *job);

/* `name` is a palette's, or a texture's for its usual palette, or TEXTURE+PALETTE. */
bool find_named_palette(const texture_source *source, const char *name, const stored_palette **found);

#endif
