/* Writes the page with a compressed trace inside it, for `ds3d view`. */
#ifndef VIEWER_WRITE_PAGE_H
#define VIEWER_WRITE_PAGE_H

#include <stdbool.h>

/* Reports its own errors. */
bool viewer_write_page(const char *trace_path, const char *output_path);

#endif
