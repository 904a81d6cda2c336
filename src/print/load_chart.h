/* The text of `ds3d inspect --budget`: a chart of the renderer's load, the late rows and the costliest polygons. */
#ifndef PRINT_LOAD_CHART_H
#define PRINT_LOAD_CHART_H

#include "inspect/inspector.h"

void inspect_print_load(const inspect_frame *frame);

#endif
