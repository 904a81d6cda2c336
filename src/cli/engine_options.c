/* Turns --backend, --threads and --report-dirty into a ds3d_config. */
#include "engine_options.h"

#include "base/report.h"
#include "trace/player.h"

static const char *backend_text, *threads_text;
static int reports_dirty;

struct poptOption engine_options[] = {
    OPTION_TEXT("backend", '\0', &backend_text, "NAME", "one of those that 'ds3d backends' lists (default: the first)"),
    OPTION_TEXT("threads", '\0', &threads_text, "N", "render on N threads, 1 to 64 (default: 1)"),
    OPTION_FLAG("report-dirty", &reports_dirty,
                "tell the renderer of texture uploads, instead of letting it find them"),
    POPT_TABLEEND,
};

bool engine_options_configure(ds3d_config *config)
{
    uint64_t threads = 1;

    if (!options_number("--threads", threads_text, 1, DS3D_MAX_BANDS, &threads))
        return false;
    *config = (ds3d_config){.size = sizeof *config, .bands = (uint32_t)threads};
    config->flags = reports_dirty ? DS3D_REPORTS_DIRTY : 0;
    config->backend = backend_text ? trace_find_backend(backend_text) : ds3d_usable_backend(0);
    return config->backend != 0 ||
           report("--backend: '%s' is not a back end that runs here; 'ds3d backends' lists those that do",
                  backend_text);
}
