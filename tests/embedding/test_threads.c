/* The threading rules of docs/embedding.md, on random scenes. CI also runs this under ThreadSanitizer. */
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "random/scene.h"
#include "trace/player.h"

enum { CONSOLES = 2, BANDS = 3, SCENES = 3, FRAMES = 6 };

typedef struct worker {
    pthread_t thread;
    ds3d_renderer *renderer;
    unsigned band, step;
    uint32_t *screen;
} worker;

/* One player begins and renders frames on threads while its engine and texture memory move on, and skips some. The
 * other does everything in turn. */
typedef struct console {
    pthread_t thread;
    choices from;
    trace_player *threaded, *plain;
    ds3d_frame frame;
    pthread_t beginner;
    worker workers[BANDS];
    bool beginning, rendering;
    uint32_t screen[TRACE_PIXELS];
    unsigned compared, wrong, overlapped;
} console;

/* The bands take turns, `step` rows at a time, and each reads its rows out while the others render. */
static void *render_band(void *user)
{
    const worker *self = user;

    for (unsigned first = self->band * self->step; first < DS3D_HEIGHT; first += BANDS * self->step) {
        ds3d_render_rows(self->renderer, self->band, first, self->step);
        for (unsigned y = first; y < first + self->step && y < DS3D_HEIGHT; y++)
            ds3d_copy_row(self->renderer, y, 0, DS3D_FORMAT_6665, self->screen + (size_t)y * DS3D_WIDTH);
    }
    return NULL;
}

static void *begin_frame(void *user)
{
    console *self = user;

    ds3d_begin_frame(self->threaded->renderer, &self->frame);
    for (worker *next = self->workers; next < self->workers + BANDS; next++)
        if (pthread_create(&next->thread, NULL, render_band, next) != 0)
            abort();
    return NULL;
}

static void start_frame(console *self)
{
    const unsigned step = 1 + choose_up_to(&self->from, 63);

    for (unsigned band = 0; band < BANDS; band++)
        self->workers[band] =
            (worker){.renderer = self->threaded->renderer, .band = band, .step = step, .screen = self->screen};
    self->frame = (ds3d_frame){.size = sizeof self->frame};
    ds3d_get_frame(self->threaded->geometry, &self->frame);
    if (pthread_create(&self->beginner, NULL, begin_frame, self) != 0)
        abort();
    self->beginning = self->rendering = true;
}

static void wait_until_begun(console *self)
{
    if (self->beginning)
        pthread_join(self->beginner, NULL);
    self->beginning = false;
}

static void finish_frame(console *self)
{
    if (!self->rendering)
        return;
    wait_until_begun(self);
    for (unsigned band = 0; band < BANDS; band++)
        pthread_join(self->workers[band].thread, NULL);
    self->rendering = false;
    self->compared++;
    self->wrong += memcmp(self->screen, trace_player_picture(self->plain).pixels, sizeof self->screen) != 0;
}

static void take_record(void *user, const trace_record *record)
{
    console *self = user;

    if (record->kind == TRACE_WRIT || record->kind == TRACE_FIFO)
        self->overlapped += self->beginning;
    else
        wait_until_begun(self);
    trace_player_apply(self->threaded, record);
    trace_player_apply(self->plain, record);
    if (!trace_ends_frame(record))
        return;
    finish_frame(self);
    if (!one_in(&self->from, 4))
        start_frame(self);
    trace_player_render(self->plain);
}

static void *run_console(void *user)
{
    const ds3d_config config = {.size = sizeof config, .bands = BANDS, .flags = DS3D_KEEP_PLANES};
    console *self = user;

    for (int scene = 0; scene < SCENES; scene++) {
        self->threaded = trace_player_new(&config);
        self->plain = trace_player_new(NULL);
        random_scene(&self->from, FRAMES, take_record, self);
        finish_frame(self);
        trace_player_free(self->threaded);
        trace_player_free(self->plain);
    }
    return NULL;
}

static void test_two_consoles_render_on_threads_at_once(void **state)
{
    static console consoles[CONSOLES];

    (void)state;
    for (size_t i = 0; i < CONSOLES; i++) {
        consoles[i].from = choices_from_seed(i);
        assert_int_equal(pthread_create(&consoles[i].thread, NULL, run_console, &consoles[i]), 0);
    }
    for (size_t i = 0; i < CONSOLES; i++)
        pthread_join(consoles[i].thread, NULL);
    for (size_t i = 0; i < CONSOLES; i++) {
        assert_in_range(consoles[i].compared, SCENES * FRAMES / 2, SCENES * FRAMES - 1);
        assert_int_equal(consoles[i].wrong, 0);
        assert_true(consoles[i].overlapped > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_two_consoles_render_on_threads_at_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
