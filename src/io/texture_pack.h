/* A folder of PNG files, each named by the content hash of the texture that it replaces. */
#ifndef IO_TEXTURE_PACK_H
#define IO_TEXTURE_PACK_H

#include <stdbool.h>

#include "ds3d.h"

typedef struct pack_folder pack_folder;

/* Lists the folder; a picture is read when a frame first needs it, and gets its levels if the renderer's `flags` have
 * DS3D_PACK_LEVELS. Returns null after reporting why. */
pack_folder *pack_folder_open(const char *path, uint32_t flags);
void pack_folder_close(pack_folder *folder);

ds3d_texture_pack pack_folder_hook(pack_folder *folder);

/* Whether a picture could not be read, which has been reported. False for null. */
bool pack_folder_failed(const pack_folder *folder);

#endif
