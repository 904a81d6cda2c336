/* BPS patches: makes one from a list of changes, for `ds3d texture`, and applies any, for `ds3d patch`.
 * docs/roms.md has the format. */
#ifndef TEXTURE_ROM_BPS_H
#define TEXTURE_ROM_BPS_H

#include "base/blob.h"
#include "base/failure.h"

/* New bytes at an offset. They are likely to repeat much of `origin`, which is a part of the old file. */
typedef struct file_change {
    size_t at;
    blob bytes, origin;
} file_change;

/* A new file, as the old one with changes. Those are in order and apart, and cover all that lies past the old end. */
typedef struct changed_file {
    blob old;
    ARRAY(file_change) changes;
} changed_file;

/* Gives the new file in order, a piece at a time, until `take` fails. `change` is null for a piece of the old. */
typedef bool piece_taker(void *user, blob bytes, const file_change *change);
bool changed_file_read(const changed_file *self, piece_taker *take, void *user);

/* Frees the changes and their bytes. */
void changed_file_free(changed_file *self);

/* The caller frees the patch. */
blob bps_make(const changed_file *file);

/* Checks the patch, the source and the result against the patch's CRCs. The caller frees the result, if any. */
bool bps_apply(blob patch, blob source, size_t limit, blob *out, failure *why);

#endif
