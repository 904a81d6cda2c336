/* Plays a plain trace from standard input, with nothing but libc, for bench/builds.py. That compiles it with any
 * revision's engine, player and feed.c, so it keeps to what all of those have.
 *
 *     frames BACKEND timed|untimed SCALE FLAGS time PASSES     prints each frame's least seconds: geometry, rendering
 *     frames BACKEND timed|untimed SCALE FLAGS mark FRAME...   renders those frames between marks; prints checksums
 *
 * A mark is a call of getppid, which arm_blocks.c sees. A frame has four: around geometry, plan and rows. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "feed.h"
#include "trace/reader.h"

typedef struct session {
    ds3d_config config;
    feed_style style;
    trace_reader reader;
    trace_record *records;
    size_t frame_count;
} session;

static void *required(void *memory)
{
    if (!memory) {
        fputs("frames: out of memory, or no such back end\n", stderr);
        exit(2);
    }
    return memory;
}

static const void *copy_of(const void *bytes, size_t size)
{
    return size ? memcpy(required(malloc(size)), bytes, size) : NULL;
}

static void read_records(session *self)
{
    enum { MOST_RECORDS = 1 << 20 };
    trace_record record;

    self->records = required(calloc(MOST_RECORDS, sizeof record));
    trace_reader_init(&self->reader, trace_file_source(stdin));
    for (size_t count = 0; count < MOST_RECORDS && trace_read(&self->reader, &record);) {
        if (!trace_is_input(record.kind))
            continue;
        record.words = copy_of(record.words, 4 * record.word_count);
        record.bytes = copy_of(record.bytes, record.byte_count);
        self->records[count++] = record;
        self->frame_count += trace_ends_frame(&record);
    }
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void keep_least(double *least, double time) { *least = *least == 0 || time < *least ? time : *least; }

static void time_frames(const session *self, long passes)
{
    double(*least)[2] = required(calloc(self->frame_count + 1, sizeof *least));

    for (long pass = 0; pass < passes; pass++) {
        trace_player *player = required(trace_player_new(&self->config));
        const trace_record *next = self->records;
        for (size_t frame = 0; frame < self->frame_count; frame++) {
            const double start = seconds();
            next = feed_frame(player, next, self->style);
            const double middle = seconds();
            trace_player_render(player);
            keep_least(&least[frame][1], seconds() - middle);
            keep_least(&least[frame][0], middle - start);
        }
        trace_player_free(player);
    }
    for (size_t frame = 0; frame < self->frame_count; frame++)
        printf("%.9f %.9f\n", least[frame][0], least[frame][1]);
    free(least);
}

static void mark(bool wanted)
{
#if defined(__wasi__)
    (void)wanted;
#else
    if (wanted)
        getppid();
#endif
}

static uint32_t checksum(trace_picture picture)
{
    uint32_t sum = 0;
    for (size_t k = 0; k < (size_t)picture.width * picture.height; k++)
        sum = (sum ^ picture.pixels[k]) * 0x01000193 + (sum >> 19);
    return sum;
}

/* The frame before each marked one is rendered too, to fill the texture cache. `numbers` ascend, and end in null. */
static void mark_frames(const session *self, char **numbers)
{
    trace_player *player = required(trace_player_new(&self->config));
    const trace_record *next = self->records;

    for (size_t frame = 0; *numbers && frame < self->frame_count; frame++) {
        const size_t wanted = strtoul(*numbers, NULL, 10);
        mark(frame == wanted);
        next = feed_frame(player, next, self->style);
        if (frame + 1 < wanted)
            continue;
        mark(frame == wanted);
        trace_player_begin_frame(player);
        mark(frame == wanted);
        trace_player_render_rows(player);
        mark(frame == wanted);
        if (frame == wanted) {
            printf("%08" PRIx32 "\n", checksum(trace_player_picture(player)));
            numbers++;
        }
    }
    trace_player_free(player);
}

int main(int argc, char **argv)
{
    static session self;

    if (argc < 7) {
        fputs("usage: frames BACKEND timed|untimed SCALE FLAGS time PASSES | mark FRAME...\n", stderr);
        return 2;
    }
    self.style = strcmp(argv[2], "timed") == 0 ? FEED_TIMED : FEED_AS_RECORDED;
    self.config.size = sizeof self.config;
    self.config.scale = (uint32_t)strtoul(argv[3], NULL, 10);
    self.config.flags = (uint32_t)strtoul(argv[4], NULL, 10) | (self.style == FEED_TIMED ? DS3D_TIMED : 0);
    self.config.backend = trace_find_backend(argv[1]);
    if (strcmp(argv[1], "best") == 0)
        fprintf(stderr, "%s\n", ds3d_backend_name(ds3d_usable_backend(0)));
    else
        required(self.config.backend ? &self : NULL);
    read_records(&self);
    if (strcmp(argv[5], "time") == 0)
        time_frames(&self, strtol(argv[6], NULL, 10));
    else
        mark_frames(&self, argv + 6);
    return self.frame_count == 0;
}
