/* `ds3d inspect`: what was asked for, and the two forms in which it is printed. */
#ifndef CLI_INSPECT_H
#define CLI_INSPECT_H

#include "inspect/pixel.h"

enum { INSPECT_COSTLIEST = 10 }; /* how many polygons the load names */

typedef struct inspect_request {
    int load, registers, commands, polygons, dropped; /* flags, as popt stores them */
    inspect_index polygon;                            /* the only one that is wanted, or INSPECT_NONE */
    const inspect_pixel *pixel;                       /* or null */
} inspect_request;

void inspect_print_text(const inspect_frame *frame, const inspect_request *request);
void inspect_print_load(const inspect_frame *frame);

/* Returns false, after reporting it, if memory is short. */
bool inspect_print_json(const inspect_frame *frame, const inspect_request *request);

#endif
