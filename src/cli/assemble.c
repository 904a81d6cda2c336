/* `ds3d assemble`: makes a trace from its text form. */
#include <inttypes.h>
#include <string.h>

#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/trace_output.h"
#include "text/assemble.h"

static const char *output_path = "-";

static bool assemble(FILE *text, const char *name)
{
    trace_output output;
    text_error error;

    return trace_output_open(&output, output_path) &&
           trace_output_close(&output, text_assemble(trace_file_source(text), output.stream, &error) ||
                                           report("%s: line %" PRIu64 ": %s", name, error.line, error.cause));
}

static bool assemble_file(const char *path)
{
    if (strcmp(path, "-") == 0)
        return assemble(stdin, "standard input");

    FILE *text = fopen(path, "rb");
    if (!text)
        return report_errno(path);
    const bool assembled = assemble(text, path);
    fclose(text);
    return assembled;
}

int command_assemble(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the trace here (default: standard output)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d assemble", "TEXT", "Makes a trace from text such as 'ds3d text' writes. - is standard input.", 1, 1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];

    return output_spares(output_path, path) && assemble_file(path) ? STATUS_OK : STATUS_BAD_INPUT;
}
