/* A line of progress on standard error, if that is a terminal and the work takes long enough to need one. */
#ifndef IO_PROGRESS_H
#define IO_PROGRESS_H

#include <stdbool.h>

/* Whether it is time to draw the line again. Cheap enough to ask for every frame. */
bool progress_due(void);

__attribute__((format(printf, 1, 2))) void progress_show(const char *format, ...);

/* Wipes the line. Call it before printing anything else. */
void progress_clear(void);

#endif
