/* What must be known of a ROM and a save state before a core gets them. */
#ifndef LIBRETRO_GAME_FILES_H
#define LIBRETRO_GAME_FILES_H

#include "states/parsing.h"

enum { ROM_HEADER_BYTES = 0x160 };

/* `start` is the file's first ROM_HEADER_BYTES, or all of a shorter one. A core would run any bytes at all. */
bool rom_check(blob start, uint64_t file_size, failure *why);

/* Replaces `state`, which is from malloc, by the core's own bytes: out of Zstandard, RetroArch's compression and
 * RetroArch's container, as far as it is in those. */
bool state_unwrap(blob *state, failure *why);

#endif
