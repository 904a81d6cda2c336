/* Tells where a frame's data was found, for `ds3d find`: as text on standard output, or as a tree of values. */
#ifndef PRINT_FOUND_H
#define PRINT_FOUND_H

#include "hacking/finding.h"
#include "inspect/sink.h"

typedef struct find_result {
    uint64_t frame;
    sought_list wanted;
    finding *in_ram, *in_rom; /* null for what was not searched */
} find_result;

void print_found(const find_result *result);
void describe_found(const inspect_sink *to, const void *result);

#endif
