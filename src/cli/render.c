/* `ds3d render`: draws a trace's frames as PNG files or raw pixels. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "engine_options.h"
#include "io/output.h"
#include "io/texture_pack.h"
#include "replay/replay.h"
#include "trace/writer.h"

static const char *output_path, *frame_text, *scale_text, *columns_text, *outline_text, *pack_path;
static int raw, opaque, show_time, whole_pixels, filters, draws_overload;

/* An output name with %d or %04d in it, which stands for the frame's number. */
typedef struct series_name {
    int prefix_length, digits;
    const char *suffix; /* null if the name is not that of a series */
} series_name;

typedef struct render_job {
    replay replay;
    const char *trace_path;
    uint64_t frame; /* of --frame */
    series_name series;
    output_file raw_file;
    pack_folder *pack;
} render_job;

/* Only %01d to %09d count, and a %d that ends a word. So my%20dump, %d0%9f from a URL and 100%done are plain names. */
static series_name parse_series(const char *name)
{
    for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 1, '%')) {
        if (mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9' && mark[3] == 'd')
            return (series_name){(int)(mark - name), mark[2] - '0', mark + 4};
        if (mark[1] == 'd' && !isalnum((unsigned char)mark[2]))
            return (series_name){(int)(mark - name), 0, mark + 2};
    }
    return (series_name){0};
}

static char *picture_path(const render_job *job)
{
    if (!job->series.suffix)
        return format_text("%s", output_path);
    return format_text("%.*s%0*" PRIu64 "%s", job->series.prefix_length, output_path, job->series.digits,
                       job->replay.player->frames - 1, job->series.suffix);
}

static bool write_png(const render_job *job)
{
    const rgba_image image = replay_image(&job->replay);
    char *path = picture_path(job);

    for (size_t at = 0; opaque && at < (size_t)image.width * image.height; at++)
        image.bytes[4 * at + 3] = 255;
    const bool written = output_spares(path, job->trace_path) && png_file_write(path, image);
    free(path);
    free(image.bytes);
    return written;
}

static bool write_raw(render_job *job)
{
    const trace_picture picture = trace_player_picture(job->replay.player);

    return trace_write_words(job->raw_file.stream, picture.pixels, (size_t)picture.width * picture.height) ||
           report_errno(job->raw_file.path);
}

static bool write_frame(render_job *job)
{
    return !pack_folder_failed(job->pack) && (raw ? write_raw(job) : write_png(job));
}

static bool reached_end(const render_job *job) { return !trace_reader_failed(input_reader(job->replay.input)); }

static bool render_all(render_job *job)
{
    while (replay_next_frame(&job->replay)) {
        replay_render(&job->replay);
        if (output_path && !write_frame(job))
            return false;
    }
    return reached_end(job) && (raw || job->replay.player->frames > 0 || replay_lacks_frame(&job->replay, 0));
}

/* Begins the frame that has just ended. Only --time needs its rows. */
static void pass_frame(render_job *job)
{
    if (show_time)
        replay_render(&job->replay);
    else
        trace_player_begin_frame(job->replay.player);
}

/* A pack follows a palette fade from what earlier frames showed, so with one the renderer must see those too. */
static bool render_chosen(render_job *job)
{
    while ((show_time || job->pack) && job->replay.player->frames < job->frame && replay_next_frame(&job->replay))
        pass_frame(job);
    if (!replay_seek(&job->replay, job->frame) || !input_finish(job->replay.input))
        return false;
    replay_render(&job->replay);
    return !output_path || write_frame(job);
}

/* Which frame is the last shows only afterwards, so each is begun, which copies its textures. */
static bool render_last(render_job *job)
{
    trace_player *player = job->replay.player;

    while (replay_next_frame(&job->replay))
        pass_frame(job);
    if (!reached_end(job) || player->frames == 0)
        return replay_lacks_frame(&job->replay, 0);
    trace_player_render_rows(player);
    return write_frame(job);
}

static bool render_frames(render_job *job)
{
    if (frame_text)
        return render_chosen(job);
    return raw || job->series.suffix || !output_path ? render_all(job) : render_last(job);
}

static bool render_to_output(render_job *job)
{
    if (!raw)
        return render_frames(job);
    return output_spares(output_path, job->trace_path) && output_open(&job->raw_file, output_path) &&
           output_close(&job->raw_file, render_frames(job));
}

static void print_time(const replay *done)
{
    const trace_player *player = done->player;

    if (player->frames > 0)
        report("back end %s, %" PRIu32 " thread%s: %.3f ms per frame over %" PRIu64 " frame%s",
               ds3d_backend_name(ds3d_renderer_backend(player->renderer)), player->config.bands,
               player->config.bands == 1 ? "" : "s", 1e3 * done->seconds / (double)player->frames, player->frames,
               player->frames == 1 ? "" : "s");
}

static bool plan_job(render_job *job)
{
    if (raw && !output_path)
        output_path = "-";
    if (!output_path && !show_time)
        return report("render: nothing to do without -o FILE.png, --raw or --time\nTry 'ds3d render --help'.");
    if (raw && opaque)
        return report("--opaque: it is for PNG files, and does not go with --raw");
    if (output_path && !raw)
        job->series = parse_series(output_path);
    return options_number("--frame", frame_text, 0, UINT32_MAX, &job->frame);
}

/* Reads the scale that `text` starts with. Returns what follows it, or null if there is none in range. */
static const char *read_scale(const char *text, uint32_t *scale)
{
    char *end;
    const unsigned long value = strtoul(text, &end, 10);

    *scale = (uint32_t)value;
    return isdigit((unsigned char)*text) && value >= 1 && value <= DS3D_MAX_SCALE ? end : NULL;
}

/* N, or the scales across and down with x, X or the multiplication sign between them. */
static bool parse_scale(const char *text, ds3d_config *config)
{
    static const char times[] = "\xC3\x97"; /* in UTF-8 */
    const char *rest = read_scale(text, &config->scale);

    config->scale_y = config->scale;
    if (rest && (*rest == 'x' || *rest == 'X'))
        rest = read_scale(rest + 1, &config->scale_y);
    else if (rest && strncmp(rest, times, strlen(times)) == 0)
        rest = read_scale(rest + strlen(times), &config->scale_y);
    return (rest && !*rest) ||
           report("--scale: '%s' is not a whole number from 1 to %d, or two such as 4x3", text, DS3D_MAX_SCALE);
}

/* Refuses an option that would do nothing. */
static bool check_enlarging(const ds3d_config *config)
{
    if (config->scale > 1 || config->scale_y > 1)
        return true;
    if (pack_path)
        return report("--texture-pack: it needs --scale 2 or more, across or down");
    if (!config->extra_columns && (filters || outline_text))
        return report("%s: it is for an enlarged picture, so it needs --scale 2 or more, or --extra-columns",
                      filters ? "--filter" : "--outline");
    return true;
}

static bool configure(ds3d_config *config)
{
    uint64_t columns = 0, outline = 0;

    if (!engine_options_configure(config) || !parse_scale(scale_text ? scale_text : "1", config) ||
        !options_number("--extra-columns", columns_text, 0, DS3D_MAX_EXTRA_COLUMNS, &columns) ||
        !options_number("--outline", outline_text, 1, DS3D_MAX_SCALE, &outline))
        return false;
    config->extra_columns = (uint32_t)columns;
    config->outline = (uint32_t)outline;
    config->flags |= filters ? DS3D_FILTER_TEXTURES : 0;
    config->flags |= filters && pack_path ? DS3D_PACK_LEVELS : 0;
    config->flags |= whole_pixels ? DS3D_WHOLE_PIXELS : 0;
    config->flags |= draws_overload ? DS3D_DRAW_OVERLOAD : 0;
    if (draws_overload && columns)
        return report("--draw-overload: a console has no wide picture, so it does not go with --extra-columns");
    return check_enlarging(config);
}

static bool use_pack(render_job *job, uint32_t flags)
{
    job->pack = pack_folder_open(pack_path, flags);
    if (!job->pack)
        return false;

    const ds3d_texture_pack hook = pack_folder_hook(job->pack);
    ds3d_set_texture_pack(job->replay.player->renderer, &hook);
    return true;
}

int command_render(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT(
            "output", 'o', &output_path, "FILE",
            "write one frame here, by default the last; or every frame, if the name has %d or %04d for its number"),
        OPTION_TEXT("frame", '\0', &frame_text, "N", "only this frame, counting from 0"),
        OPTION_FLAG("raw", &raw,
                    "write every frame in the trace's pixel format, to standard output unless -o is given"),
        OPTION_FLAG("opaque", &opaque, "make every pixel of a PNG opaque"),
        OPTION_FLAG("time", &show_time, "print the back end and the engine's time per frame"),
        OPTION_FLAG("draw-overload", &draws_overload,
                    "leave out what a console's renderer would have no time for, by an estimate"),
        OPTION_TEXT("scale", '\0', &scale_text, "N|XxY",
                    "draw N times as large, or X times as wide and Y times as tall, each 1 to 8 (default: 1)"),
        OPTION_TEXT("extra-columns", '\0', &columns_text, "N",
                    "widescreen: add N native columns on each side, 0 to 127; 43 gives 16:9"),
        OPTION_FLAG("whole-pixels", &whole_pixels, "when enlarging, keep vertices on the console's whole pixels"),
        OPTION_FLAG("filter", &filters, "when enlarging, blend between texels"),
        OPTION_TEXT("outline", '\0', &outline_text, "N",
                    "when enlarging, mark edges N pixels thick, 1 to 8 (default: one native pixel)"),
        OPTION_TEXT("texture-pack", '\0', &pack_path, "FOLDER",
                    "when enlarging, replace textures by the PNG files there that have their hashes as names"),
        ENGINE_OPTIONS,
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d render",
        "TRACE",
        "Draws a trace's frames as PNG files or raw pixels.\n"
        "The trace may be plain, Zstandard-compressed, or - for standard input.\n"
        "A save state of melonDS or DeSmuME opens as a trace of one frame.",
        1,
        1,
        options,
    };
    render_job job = {.trace_path = options_parse(&syntax, argc, argv)[0]};
    ds3d_config config;

    if (!plan_job(&job) || !configure(&config) || !replay_open(&job.replay, job.trace_path, &config))
        return STATUS_BAD_INPUT;
    job.replay.keeps_time = show_time;

    const bool rendered =
        (!pack_path || use_pack(&job, config.flags)) && render_to_output(&job) && !pack_folder_failed(job.pack);
    if (rendered && show_time)
        print_time(&job.replay);
    pack_folder_close(job.pack);
    return replay_close(&job.replay) && rendered ? STATUS_OK : STATUS_BAD_INPUT;
}
