/* The constants of the text form (docs/editing.md), which printer.c writes and assemble.c reads. Both need only libc.
 */
#ifndef TEXT_FORM_H
#define TEXT_FORM_H

#include <stdint.h>

/* Later releases read every earlier version, so the names in gx/commands.c may be added to but not changed. */
#define TEXT_SIGNATURE "DS3D_TEXT"
enum {
    TEXT_VERSION = 1,
    TEXT_MAX_LINE = 1 << 16,
    TEXT_MAX_HOLD = 128 /* the most parameters that a command word can have */
};

typedef struct text_error {
    uint64_t line; /* from 1 */
    char cause[320];
} text_error;

#endif
