/* Reads a command's or a register's values as the text form has them, or as `ds3d inspect` prints them. */
#ifndef TEXT_PASTED_H
#define TEXT_PASTED_H

#include "values.h"

/* Reads all fields, to the end of the line, or for a matrix to the end of its rows. */
bool text_read_parameters(text_scanner *scanner, const gx_layout *layout, text_values *values);

#endif
