/* A texture goes in, and a PNG comes out: indexed where it can be, so that an editor keeps its palette. For `ds3d
 * texture export` and --preview. */
#ifndef TEXTURE_FILES_PNG_EXPORT_H
#define TEXTURE_FILES_PNG_EXPORT_H

#include "texture/format/texture.h"

/* What the comment of an exported PNG starts with, if the name of its palette follows. */
#define PALETTE_COMMENT "ds3d palette "

/* An RGBA PNG, for the caller to free. */
blob png_of_pixels(const rgba *decoded, texture_desc desc);

typedef enum export_outcome { EXPORT_FAILED, EXPORT_WRITTEN, EXPORT_WOULD_OVERWRITE } export_outcome;

/* Indexed if the format is, with each texel's value as its index. `palette_name` may be null. Unless `overwrite` is
 * set, a file that is there stays if it is anything but an export that nobody has edited. */
export_outcome texture_export_png(const char *path, const texture *from, color_model model, const char *palette_name,
                                  bool overwrite);

/* Whether a file is an export that nobody has edited. */
bool is_untouched_export(const char *path);

#endif
