/* `ds3d backends`: lists the back ends that run on this machine. */
#include <stdio.h>

#include "base/report.h"
#include "commands.h"
#include "ds3d.h"
#include "io/options.h"

int command_backends(int argc, const char **argv)
{
    struct poptOption options[] = {POPT_TABLEEND};
    const command_syntax syntax = {
        "ds3d backends", "", "Lists the back ends that run on this machine, the default first.", 0, 0, options,
    };

    options_parse(&syntax, argc, argv);
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++)
        puts(ds3d_backend_name(ds3d_usable_backend(rank)));
    return STATUS_OK;
}
