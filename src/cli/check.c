/* `ds3d check`: replays traces, and counts the frames that meet their expectations. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "engine_options.h"
#include "io/output.h"
#include "io/progress.h"
#include "replay/difference.h"
#include "replay/replay.h"
#include "trace/check.h"

static const char *diff_folder;

typedef struct check_job {
    replay replay;
    int number;          /* of the trace among the operands, from 1 */
    uint64_t diff_frame; /* the last that had a picture */
    unsigned diff_count; /* how many it had */
    bool diff_failed;
} check_job;

static void on_verdict(void *user, const trace_verdict *verdict)
{
    const check_job *job = user;

    if (trace_verdict_failed(verdict)) {
        progress_clear();
        trace_print_verdict(stdout, input_name(job->replay.input), verdict);
    }
    input_show_progress(job->replay.input, verdict->frame);
}

/* The trace's number keeps two traces of the same name apart, and a count the expectations of one frame. */
static char *difference_path(check_job *job, uint64_t frame)
{
    job->diff_count = frame == job->diff_frame ? job->diff_count + 1 : 1;
    job->diff_frame = frame;

    char *name = input_short_name(job->replay.input);
    char *path = format_text("%s/%d-%s-frame-%" PRIu64 "%s%.0u.png", diff_folder, job->number, name, frame,
                             job->diff_count > 1 ? "-" : "", job->diff_count > 1 ? job->diff_count : 0);

    free(name);
    return path;
}

static void on_wrong_picture(void *user, uint64_t frame, const trace_record *expectation, const uint32_t *pixels)
{
    check_job *job = user;
    uint32_t *expected = allocate(TRACE_PIXELS * sizeof *expected);

    if (!job->diff_failed && trace_expected_picture(expectation, pixels, expected)) {
        char *path = difference_path(job, frame);
        const rgba_image image = draw_difference(expected, pixels);
        job->diff_failed = !png_file_write(path, image);
        free(image.bytes);
        free(path);
    }
    free(expected);
}

/* Returns false, after saying so, if the trace had no expectation at all. Its frames have then not passed. */
static bool add_tally(const trace_input *input, trace_tally tally, trace_tally *total)
{
    if (trace_tally_is_empty(tally))
        return report("%s: nothing to check: the trace has no %s", input_name(input),
                      tally.passed ? "expectations" : "frames");
    if (tally.unchecked > 0)
        report("%s: note: %" PRIu64 " of the frames had no expectation to fail", input_name(input), tally.unchecked);
    total->passed += tally.passed;
    total->failed += tally.failed;
    return true;
}

/* Returns false if the trace could not be read to its end or had nothing to check, or a picture was not written. */
static bool check_trace(const char *path, int number, const ds3d_config *config, trace_tally *total)
{
    check_job job = {.number = number};
    const trace_listener listener = {on_verdict, diff_folder ? on_wrong_picture : NULL, &job};

    if (!replay_open(&job.replay, path, config))
        return false;

    trace_reader *reader = input_reader(job.replay.input);
    const trace_tally tally = trace_check(reader, job.replay.player, &listener);
    const bool sound = trace_reader_is_sound(reader);
    const bool checked = (sound || !trace_tally_is_empty(tally)) && add_tally(job.replay.input, tally, total);
    return replay_close(&job.replay) && sound && checked && !job.diff_failed;
}

int command_check(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("diff", '\0', &diff_folder, "FOLDER",
                    "write a PNG of expected, actual and difference for each wrong frame whose pixels the trace has"),
        ENGINE_OPTIONS,
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d check",
        "TRACE...",
        "Replays traces, and counts the frames that meet their expected pixels and reads.\n"
        "A trace may be plain, Zstandard-compressed, or - for standard input.",
        1,
        ANY_NUMBER,
        options,
    };
    const char **paths = options_parse(&syntax, argc, argv);
    ds3d_config config;
    trace_tally total = {0};
    bool all_read = true;
    const bool makes_folder = diff_folder && access(diff_folder, F_OK) != 0;

    if (!engine_options_configure(&config) || (diff_folder && !output_folder(diff_folder)))
        return STATUS_BAD_INPUT;
    for (int i = 0; paths[i]; i++)
        all_read &= check_trace(paths[i], i + 1, &config, &total);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", total.passed, total.failed);
    if (!all_read && makes_folder)
        rmdir(diff_folder); /* which leaves one that has pictures */
    if (!all_read)
        return STATUS_BAD_INPUT;
    return total.failed ? STATUS_FAILED_CHECK : STATUS_OK;
}
