/* Where the libretro core is, if the user does not say. */
#ifndef LIBRETRO_FIND_CORE_H
#define LIBRETRO_FIND_CORE_H

/* Returns its path, for the caller to free; or null, after reporting where it looked and how to get a core. */
char *find_core(void);

#endif
