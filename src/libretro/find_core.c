/* Looks for the core beside the command, in RetroArch's folder, and then where it would be installed. */
#include "find_core.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/report.h"

#define CORE_FILE "ds3d_libretro.so"

/* Null where the system does not tell. */
static char *own_folder(void)
{
    char *path = realpath("/proc/self/exe", NULL);

    if (path)
        *strrchr(path, '/') = '\0';
    return path;
}

static char *retroarch_folder(void)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");

    if (config && *config)
        return format_text("%s/retroarch/cores", config);
    return home ? format_text("%s/.config/retroarch/cores", home) : NULL;
}

/* Never the current folder, where a download could have put a file of this name. */
char *find_core(void)
{
    char *own = own_folder(), *retroarch = retroarch_folder(), *tried = format_text("%s", ""), *found = NULL;
    const char *const folders[] = {own, retroarch, INSTALLED_CORES, SYSTEM_CORES};

    for (size_t i = 0; i < sizeof folders / sizeof *folders && !found; i++) {
        if (!folders[i])
            continue;
        char *path = format_text("%s/" CORE_FILE, folders[i]), *longer = format_text("%s\n  %s", tried, folders[i]);
        free(tried);
        tried = longer;
        if (access(path, F_OK) == 0)
            found = path;
        else
            free(path);
    }
    if (!found)
        report("there is no emulator core: " CORE_FILE " is in none of%s\n"
               "Build it with scripts/core in ds3d's source folder, or name it with --core.",
               tried);
    free(own);
    free(retroarch);
    free(tried);
    return found;
}
