/* Writes the page, with a compressed trace inside it or with none, for `ds3d view`. */
#ifndef VIEWER_WRITE_PAGE_H
#define VIEWER_WRITE_PAGE_H

#include <stdbool.h>

/* Reports its own errors. `trace_path` may be null. */
bool viewer_write_page(const char *trace_path, const char *output_path);

#endif
