/* `ds3d check` with nothing but libc, for cross builds: runner BACKEND TRACE...
 * The traces are plain, and - is standard input. */
#include <inttypes.h>
#include <string.h>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#endif

#include "trace/check.h"

static void on_verdict(void *path, const trace_verdict *verdict) { trace_print_verdict(stdout, path, verdict); }

static bool check_file(FILE *file, char *path, trace_player *player, trace_tally *total)
{
    const trace_listener listener = {on_verdict, NULL, path};
    trace_reader reader;

    trace_reader_init(&reader, trace_file_source(file));
    const trace_tally tally = trace_check(&reader, player, &listener);
    trace_reader_free(&reader);
    total->passed += tally.passed;
    total->failed += tally.failed;
    if (!trace_reader_is_sound(&reader))
        fprintf(stderr, "%s: offset %" PRIu64 ": %s\n", path, reader.offset, reader.error);
    else if (trace_tally_is_empty(tally))
        fprintf(stderr, "%s: nothing to check\n", path);
    return trace_reader_is_sound(&reader) && !trace_tally_is_empty(tally);
}

static bool check_path(char *path, const ds3d_config *config, trace_tally *total)
{
    trace_player *player = trace_player_new(config);
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");

    if (!file || !player)
        perror(path);
    const bool read = file && player && check_file(file, path, player, total);
    if (file && file != stdin)
        fclose(file);
    trace_player_free(player);
    return read;
}

int main(int argc, char **argv)
{
    const ds3d_config config = {.size = sizeof config, .backend = argc > 2 ? trace_find_backend(argv[1]) : 0};
    trace_tally total = {0};
    bool all_read = true;

    if (config.backend == 0) {
        fputs("usage: runner BACKEND TRACE...\nback ends:", stderr);
        for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++)
            fprintf(stderr, " %s", ds3d_backend_name(ds3d_usable_backend(rank)));
        fputc('\n', stderr);
        return 2;
    }
#if defined(_WIN32)
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    for (int i = 2; i < argc; i++)
        all_read &= check_path(argv[i], &config, &total);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", total.passed, total.failed);
    return all_read ? total.failed != 0 : 2;
}
