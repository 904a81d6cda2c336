/* `ds3d text`: writes a trace in its text form. */
#include <unistd.h>

#include "base/report.h"
#include "commands.h"
#include "io/input.h"
#include "io/options.h"
#include "io/output.h"
#include "text/printer.h"

static const char *output_path = "-";
static int no_labels;

static bool print_records(trace_input *input, FILE *out)
{
    text_printer *printer = text_printer_new(out, !no_labels);
    trace_record record;
    uint64_t frames = 0;
    const bool shows_progress = !isatty(fileno(out));
    bool has_memory = printer != NULL;

    while (has_memory && !ferror(out) && trace_read(input_reader(input), &record)) {
        has_memory = text_print(printer, &record);
        if (trace_ends_frame(&record) && shows_progress)
            input_show_progress(input, ++frames);
    }
    text_printer_free(printer);
    return has_memory ? !trace_reader_failed(input_reader(input)) : report("out of memory");
}

/* Text may go to a terminal, which output_open refuses. */
static bool print_to_output(trace_input *input)
{
    output_file file;

    if (output_is_stdout(output_path))
        return print_records(input, stdout);
    return output_open(&file, output_path) && output_close(&file, print_records(input, file.stream));
}

int command_text(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the text here (default: standard output)"),
        OPTION_FLAG("no-labels", &no_labels, "leave out the @ offsets, so that two texts can be compared"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d text",
        "TRACE",
        "Writes a trace as text for editing, a line for each command. 'ds3d assemble' turns it back.\n"
        "A whole trace makes a long text: 'ds3d cut' takes out the frame that you want first.",
        1,
        1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];
    trace_input *input = output_spares(output_path, path) ? input_open(path) : NULL;

    if (!input)
        return STATUS_BAD_INPUT;
    const bool printed = print_to_output(input);
    return input_close(input) && printed ? STATUS_OK : STATUS_BAD_INPUT;
}
