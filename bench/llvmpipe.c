/* frames/TRACE/llvmpipe: Mesa's software OpenGL, on one thread, drawing the polygons that ds3d's geometry engine
 * makes. Only clearing and drawing are timed: not geometry, batching, uploads or compiling shaders. */
#include <GL/osmesa.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/clock.h"
#include "feed.h"
#include "least.h"
#include "llvmpipe_scene.h"
#include "suites.h"

typedef struct llvmpipe_case {
    const recording *trace;
    least_times times;
} llvmpipe_case;

static uint8_t pixels[DS3D_HEIGHT][DS3D_WIDTH][4];

/* One context serves the whole run, so that it keeps its compiled shaders. */
static void start_llvmpipe(void)
{
    if (OSMesaGetCurrentContext())
        return;
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1);

    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 0, NULL);
    bench_require(context && OSMesaMakeCurrent(context, pixels, GL_UNSIGNED_BYTE, DS3D_WIDTH, DS3D_HEIGHT) &&
                      strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"),
                  "OSMesa gives no llvmpipe context");
}

/* How far its last picture is from the exact one: the mean difference of a colour channel, out of 255. */
static double picture_error(trace_player *player)
{
    uint8_t row[DS3D_WIDTH][4];
    double sum = 0;

    trace_player_render(player);
    for (unsigned y = 0; y < DS3D_HEIGHT; y++) {
        ds3d_copy_row(player->renderer, y, 0, DS3D_FORMAT_RGBA8888, row);
        for (unsigned i = 0; i < 3 * DS3D_WIDTH; i++)
            sum += abs(row[i / 3][i % 3] - pixels[y][i / 3][i % 3]);
    }
    return sum / (3 * TRACE_PIXELS);
}

static void run_pass(bench_state *state, llvmpipe_case *self)
{
    trace_player *player = bench_player(DS3D_BACKEND_BEST, 0, 1);
    const trace_record *next = self->trace->records;
    gl_scene *scene = gl_scene_new();
    ds3d_frame frame = {.size = sizeof frame};

    for (size_t number = 0; number < self->trace->frame_count; number++) {
        next = feed_frame(player, next, FEED_AS_RECORDED);
        ds3d_get_frame(player->geometry, &frame);
        gl_scene_prepare(scene, &frame, &player->vram);
        if (self->times.seconds[number] == 0)
            gl_scene_draw(scene); /* compiles its shaders */

        const double start = clock_thread_seconds();
        gl_scene_draw(scene);
        least_times_add(&self->times, number, clock_thread_seconds() - start);
    }
    bench_require(glGetError() == GL_NO_ERROR, "OpenGL reported an error");
    bench_report(state, "picture_error", picture_error(player));
    gl_scene_free(scene);
    trace_player_free(player);
}

static double run(bench_state *state, void *argument)
{
    llvmpipe_case *self = argument;

    start_llvmpipe();
    for (unsigned pass = 0; pass < settings.passes; pass++)
        run_pass(state, self);
    bench_report(state, "worst_us", 1e6 * least_times_worst(&self->times));
    return least_times_mean(&self->times);
}

void add_llvmpipe_benchmark(const recording *trace)
{
    llvmpipe_case *self = allocate(sizeof *self);

    *self = (llvmpipe_case){trace, least_times_new(trace->frame_count)};
    bench_add_self_timed(run, self, "frames/%s/llvmpipe", trace->name);
}
