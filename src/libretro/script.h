/* A script of buttons and touches: lines such as "60-63 A" and "330-337 touch 128 140" (docs/core.md). */
#ifndef LIBRETRO_SCRIPT_H
#define LIBRETRO_SCRIPT_H

#include "base/array.h"
#include "base/blob.h"
#include "base/failure.h"
#include "pad.h"

enum { SCRIPT_LAST_FRAME = 9999999 /* about two days of play */, SCRIPT_LIMIT_MIB = 16 };

/* What is held from `frame` until the next change. */
typedef struct script_change {
    uint32_t frame;
    pad_state pad;
} script_change;

/* The changes by rising frame. All zero is a script in which nothing is pressed. The caller frees `at`. */
typedef ARRAY(script_change) input_script;

/* A failure's cause starts with the line's number. */
bool script_parse(blob text, input_script *out, failure *why);

pad_state script_at(const input_script *script, uint32_t frame);

#endif
