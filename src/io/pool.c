/* The renderer sets polygons up again for each call, so a band should get few, large ones. Each band starts with a
 * share of the rows, sized by how fast it got through the last frames, and works down it in long steps. One that runs
 * out takes what another has not begun, so a frame never waits for a thread that has yet to wake. */
#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/report.h"
#include "clock.h"

enum { LONGEST_STEP = 64 };

/* Waking a thread can take as long as a small frame, so one that has a core to itself polls for this long before it
 * gives way. Yielding as it polls would hand the core to any other program for a whole time slice. */
static const double longest_poll = 0.0005;

typedef struct band {
    band_pool *pool;
    pthread_t thread;
    double share;       /* of a frame's rows, from 0 to 1 */
    unsigned next, end; /* those that it has yet to begin */
    unsigned rows;      /* how many it has rendered of this frame, */
    double seconds;     /* and in what time */
} band;

struct band_pool {
    pthread_mutex_t lock; /* guards `next`, `end`, `renderer`, and changes of `job` */
    pthread_cond_t new_job;
    atomic_uint job, unfinished_rows;
    atomic_bool closing;
    ds3d_renderer *renderer;
    double poll_seconds;
    unsigned count;
    band bands[DS3D_MAX_BANDS];
};

static unsigned rows_left(const band *self) { return self->end - self->next; }

/* The rows left make steps of equal length. */
static unsigned step_length(const band *self)
{
    const unsigned steps = (rows_left(self) + LONGEST_STEP - 1) / LONGEST_STEP;
    return steps ? rows_left(self) / steps : 0;
}

static void take_from_largest(band_pool *pool, band *thief)
{
    band *largest = pool->bands;

    for (unsigned i = 1; i < pool->count; i++)
        if (rows_left(&pool->bands[i]) > rows_left(largest))
            largest = &pool->bands[i];

    const unsigned end = largest->end;
    largest->end = largest->next + (rows_left(largest) > LONGEST_STEP ? rows_left(largest) / 2 : 0);
    thief->next = largest->end;
    thief->end = end;
}

/* Returns false if no rows were left to begin. */
static bool render_step(band *self)
{
    band_pool *pool = self->pool;

    pthread_mutex_lock(&pool->lock);
    if (rows_left(self) == 0)
        take_from_largest(pool, self);
    ds3d_renderer *renderer = pool->renderer;
    const unsigned first = self->next, count = step_length(self);
    self->next += count;
    pthread_mutex_unlock(&pool->lock);

    if (count == 0)
        return false;

    const double start = clock_seconds();
    ds3d_render_rows(renderer, (unsigned)(self - pool->bands), first, count);
    self->seconds += clock_seconds() - start;
    self->rows += count;
    atomic_fetch_sub(&pool->unfinished_rows, count);
    return true;
}

static unsigned await_job(band_pool *pool, unsigned last)
{
    const double deadline = clock_seconds() + pool->poll_seconds;

    while (atomic_load(&pool->job) == last && clock_seconds() < deadline)
        continue;
    if (atomic_load(&pool->job) == last) {
        pthread_mutex_lock(&pool->lock);
        while (atomic_load(&pool->job) == last)
            pthread_cond_wait(&pool->new_job, &pool->lock);
        pthread_mutex_unlock(&pool->lock);
    }
    return atomic_load(&pool->job);
}

static void *work(void *user)
{
    band *self = user;

    for (unsigned job = await_job(self->pool, 0); !atomic_load(&self->pool->closing); job = await_job(self->pool, job))
        while (render_step(self))
            continue;
    return NULL;
}

/* Moves the shares part of the way to those with which all bands would have finished together. */
static void rebalance(band_pool *pool)
{
    double total_speed = 0;

    for (band *each = pool->bands; each < pool->bands + pool->count; each++) {
        if (each->seconds <= 0)
            return;
        total_speed += each->rows / each->seconds;
    }
    for (band *each = pool->bands; each < pool->bands + pool->count; each++)
        each->share += (each->rows / each->seconds / total_speed - each->share) / 3;
}

static void deal_rows(band_pool *pool, unsigned height)
{
    double dealt = 0;
    unsigned next = 0;

    for (band *each = pool->bands; each < pool->bands + pool->count; each++) {
        dealt += each->share;
        each->next = next;
        each->end = next = each == &pool->bands[pool->count - 1] ? height : (unsigned)(dealt * height);
        each->rows = 0;
        each->seconds = 0;
    }
}

static void post_job(band_pool *pool, ds3d_renderer *renderer, unsigned height)
{
    pthread_mutex_lock(&pool->lock);
    pool->renderer = renderer;
    deal_rows(pool, height);
    atomic_store(&pool->unfinished_rows, height);
    atomic_fetch_add(&pool->job, 1);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->new_job);
}

static void render(void *user, ds3d_renderer *renderer, unsigned height)
{
    band_pool *pool = user;

    post_job(pool, renderer, height);
    while (render_step(&pool->bands[0]))
        continue;

    const double deadline = clock_seconds() + pool->poll_seconds;
    while (atomic_load(&pool->unfinished_rows) > 0)
        if (clock_seconds() >= deadline)
            sched_yield();
    rebalance(pool);
}

/* Signals stay with the calling thread, which cleans up after them. Returns an errno value. */
static int start_threads(band_pool *pool, unsigned threads)
{
    sigset_t all, before;
    int error = 0;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (pool->count < threads && !error) {
        error = pthread_create(&pool->bands[pool->count].thread, NULL, work, &pool->bands[pool->count]);
        pool->count += !error;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

band_pool *pool_new(unsigned threads)
{
    band_pool *pool = allocate(sizeof *pool);

    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->new_job, NULL);
    for (unsigned i = 0; i < threads; i++)
        pool->bands[i] = (band){.pool = pool, .share = 1.0 / threads};
    pool->count = 1;
    pool->poll_seconds = (long)threads <= sysconf(_SC_NPROCESSORS_ONLN) ? longest_poll : 0;

    const int error = start_threads(pool, threads);
    if (!error)
        return pool;
    report("cannot start %u threads: %s", threads, strerror(error));
    pool_free(pool);
    return NULL;
}

void pool_free(band_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    post_job(pool, NULL, 0);
    for (unsigned i = 1; i < pool->count; i++)
        pthread_join(pool->bands[i].thread, NULL);
    pthread_cond_destroy(&pool->new_job);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

trace_scheduler pool_scheduler(band_pool *pool) { return (trace_scheduler){pool->count > 1 ? render : NULL, pool}; }
