/* The options that choose how the engine runs, which `render`, `check` and `restamp` share. */
#ifndef CLI_ENGINE_OPTIONS_H
#define CLI_ENGINE_OPTIONS_H

#include "ds3d.h"
#include "io/options.h"

/* --backend, --threads and --report-dirty, as a row of a popt table. */
extern struct poptOption engine_options[];
#define ENGINE_OPTIONS                                                                                                 \
    {                                                                                                                  \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, engine_options, 0, "Engine options:", NULL                                 \
    }

/* The configuration that those options ask for. Reports a bad value. */
bool engine_options_configure(ds3d_config *config);

#endif
