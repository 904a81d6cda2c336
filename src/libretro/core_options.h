/* The options that a core declares, and the values that a front end gives them. */
#ifndef LIBRETRO_CORE_OPTIONS_H
#define LIBRETRO_CORE_OPTIONS_H

#include <libretro.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/array.h"

typedef struct core_option {
    const char *key, *choices; /* the core's own text: "one|two|three" */
    char *value;
} core_option;

typedef ARRAY(core_option) core_options;

/* Each starts with its first choice. */
core_options core_options_declare(const struct retro_variable *variables);
void core_options_free(core_options *self);

/* Null for a key that the core has not declared. */
const char *core_options_get(const core_options *self, const char *key);

/* Takes "KEY=VALUE". Reports a key or a value that the core does not offer. */
bool core_options_set(core_options *self, const char *assignment);

#endif
