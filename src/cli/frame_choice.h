/* The options by which `ds3d inspect` and `ds3d find` choose a frame, and a pixel or a polygon in it. */
#ifndef CLI_FRAME_CHOICE_H
#define CLI_FRAME_CHOICE_H

#include "replay/inspection.h"

typedef struct frame_choice {
    const char *frame_text, *pixel_text, *polygon_text; /* the options' values, or null */
    inspection seen;
    inspect_pixel pixel;   /* if one was chosen */
    inspect_index polygon; /* the value of --polygon, or INSPECT_NONE */
} frame_choice;

/* Plays the trace to the frame, and reports any failure. `seen` is to be closed even then. */
bool frame_choice_open(frame_choice *self, const char *path);

#endif
