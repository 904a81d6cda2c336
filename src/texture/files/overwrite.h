/* Keeps the exports of pictures and of palettes from replacing a file that someone has worked on. */
#ifndef TEXTURE_FILES_OVERWRITE_H
#define TEXTURE_FILES_OVERWRITE_H

#include "base/blob.h"

/* Whether nothing is lost by writing `contents` to a path: there is no regular file, or it is empty, or it has up to
 * `largest` bytes that equal `contents` or that `is_untouched` accepts. That may be null. */
bool can_overwrite(const char *path, blob contents, size_t largest, bool (*is_untouched)(blob old));

#endif
