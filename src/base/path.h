/* The parts of a path, as text. Nothing here touches a file. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* What follows the last slash, or the whole path. */
static inline const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* In either case. */
static inline bool path_has_suffix(const char *path, const char *suffix)
{
    return strlen(path) >= strlen(suffix) && strcasecmp(path + strlen(path) - strlen(suffix), suffix) == 0;
}

#endif
