/* `ds3d view`: writes a web page that holds a trace, or one that waits for a file. */
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/output.h"
#include "viewer/page.h"
#include "viewer/write_page.h"

static const char *output_path;

static bool can_view(const char *path)
{
    if (!output_path)
        return report("view: the page needs a name: -o FILE.html\nTry 'ds3d view --help'.");
    if (!viewer_page_head[0])
        return report(
            "view: this ds3d was built without the WebAssembly toolchain; docs/viewer.md says what to install");
    return !path || output_spares(output_path, path);
}

int command_view(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the page here"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d view",
        "[TRACE]",
        "Writes one web page in which the trace can be played, inspected and edited.\n"
        "The page needs no server or network. A save state of melonDS or DeSmuME opens too.\n"
        "With no TRACE, the page opens what is dropped on it, and can be hosted anywhere.",
        0,
        1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];

    return can_view(path) && viewer_write_page(path, output_path) ? STATUS_OK : STATUS_BAD_INPUT;
}
