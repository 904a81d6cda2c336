/* Reads an Action Replay code as people keep them, for `ds3d record --cheat`. */
#ifndef LIBRETRO_CHEAT_FILE_H
#define LIBRETRO_CHEAT_FILE_H

#include "base/array.h"
#include "base/blob.h"
#include "base/failure.h"

/* DeSmuME has room for no more. */
enum { CHEAT_MOST_LINES = 1024, CHEAT_LIMIT_MIB = 1 };

/* Gives the code's digits in capitals, 16 for each line and with a zero byte after them. The caller frees them, even
 * after a failure. */
bool cheat_file_parse(blob text, byte_array *digits, failure *why);

#endif
