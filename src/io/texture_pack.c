/* Lists a pack's files by hash, and answers the renderer's requests for pictures by binary search. */
#include "texture_pack.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/hash_name.h"
#include "base/memory.h"
#include "base/report.h"
#include "picture_file.h"

typedef struct pack_file {
    uint64_t hash;
    char *path;
    picture loaded;
} pack_file;

struct pack_folder {
    pack_file *files; /* by rising hash */
    size_t count;
    bool with_levels, failed;
};

static int by_hash(const void *a, const void *b)
{
    const uint64_t first = ((const pack_file *)a)->hash, second = ((const pack_file *)b)->hash;
    return (first > second) - (first < second);
}

static int has_texture_name(const struct dirent *entry)
{
    uint64_t hash;
    const char *rest = hash_name_read(entry->d_name, &hash);

    return rest && strcasecmp(rest, ".png") == 0;
}

static bool list_files(pack_folder *folder, const char *path)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, has_texture_name, alphasort);

    if (count < 0)
        return report_errno(path);
    folder->count = (size_t)count;
    folder->files = allocate((folder->count + 1) * sizeof *folder->files);
    for (int k = 0; k < count; k++) {
        hash_name_read(entries[k]->d_name, &folder->files[k].hash);
        folder->files[k].path = format_text("%s/%s", path, entries[k]->d_name);
        free(entries[k]);
    }
    free((void *)entries);
    qsort(folder->files, folder->count, sizeof *folder->files, by_hash);

    for (size_t k = 1; k < folder->count; k++)
        if (folder->files[k].hash == folder->files[k - 1].hash)
            return report("%s and %s: both replace the same texture", folder->files[k - 1].path, folder->files[k].path);
    return count > 0 ||
           report("%s: no picture there is named by a texture's hash, as 'ds3d texture export TRACE' names them", path);
}

pack_folder *pack_folder_open(const char *path, uint32_t flags)
{
    pack_folder *folder = allocate(sizeof *folder);

    folder->with_levels = flags & DS3D_PACK_LEVELS;
    if (list_files(folder, path))
        return folder;
    pack_folder_close(folder);
    return NULL;
}

void pack_folder_close(pack_folder *folder)
{
    if (!folder)
        return;
    for (size_t k = 0; k < folder->count; k++) {
        free(folder->files[k].path);
        picture_free(&folder->files[k].loaded);
    }
    free(folder->files);
    free(folder);
}

static bool load_file(pack_file *file, bool with_levels)
{
    picture *loaded = &file->loaded;

    if (!picture_read(file->path, DS3D_MAX_PICTURE_SIZE, loaded))
        return false;
    if (with_levels) {
        loaded->pixels = reallocate(loaded->pixels, ds3d_add_levels(NULL, loaded->width, loaded->height));
        ds3d_add_levels((uint8_t *)loaded->pixels, loaded->width, loaded->height);
    }
    return true;
}

static void find_picture(void *user, uint64_t hash, ds3d_picture *found)
{
    pack_folder *folder = user;
    const pack_file key = {.hash = hash};
    pack_file *file = bsearch(&key, folder->files, folder->count, sizeof key, by_hash);

    if (!file || folder->failed)
        return;
    folder->failed = !file->loaded.pixels && !load_file(file, folder->with_levels);
    if (!folder->failed)
        *found = (ds3d_picture){(const uint8_t *)file->loaded.pixels, file->loaded.width, file->loaded.height};
}

ds3d_texture_pack pack_folder_hook(pack_folder *folder) { return (ds3d_texture_pack){find_picture, folder}; }

bool pack_folder_failed(const pack_folder *folder) { return folder && folder->failed; }
