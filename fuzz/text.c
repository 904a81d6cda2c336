/* The input is a text, or else a trace. Whichever is accepted must survive a trip through the other form. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "text/assemble.h"
#include "text/printer.h"
#include "trace/reader.h"
#include "trace/writer.h"

typedef struct buffer {
    char *bytes;
    size_t size;
} buffer;

static bool assemble(const void *text, size_t size, buffer *trace)
{
    trace_memory memory = {text, size};
    FILE *out = open_memstream(&trace->bytes, &trace->size);
    text_error error;

    const bool accepted = text_assemble(trace_memory_source(&memory), out, &error);
    fclose(out);
    REQUIRE(accepted || (error.line > 0 && error.cause[0]));
    return accepted;
}

/* Also copies the records, since a trace's padding need not be the zeros that they are written with. */
static bool print(const void *trace, size_t size, buffer *text, buffer *copy)
{
    trace_memory memory = {trace, size};
    FILE *text_out = open_memstream(&text->bytes, &text->size), *copy_out = open_memstream(&copy->bytes, &copy->size);
    text_printer *printer = text_printer_new(text_out, size % 8 == 0);
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&memory));
    trace_write_header(copy_out);
    while (trace_read(&reader, &record)) {
        REQUIRE(text_print(printer, &record));
        trace_write(copy_out, &record);
    }
    text_printer_free(printer);
    trace_reader_free(&reader);
    fclose(text_out);
    fclose(copy_out);
    return trace_reader_is_sound(&reader);
}

static bool survives(const void *trace, size_t size)
{
    buffer text, copy, again = {0};
    const bool is_trace = print(trace, size, &text, &copy);

    if (is_trace) {
        REQUIRE(assemble(text.bytes, text.size, &again));
        REQUIRE(again.size == copy.size && memcmp(again.bytes, copy.bytes, copy.size) == 0);
    }
    free(text.bytes);
    free(copy.bytes);
    free(again.bytes);
    return is_trace;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    buffer trace;

    if (assemble(data, size, &trace))
        REQUIRE(survives(trace.bytes, trace.size));
    else
        survives(data, size);
    free(trace.bytes);
    return 0;
}
