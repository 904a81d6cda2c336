/* Prints an inspected frame on standard output as text, for `ds3d inspect`. */
#ifndef PRINT_FRAME_H
#define PRINT_FRAME_H

#include "inspect/describe.h"

void inspect_print_text(const inspect_frame *frame, const inspect_request *request);

#endif
