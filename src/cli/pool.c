/* Each band starts with an equal share of the rows and works down it a step at a time. One that runs out takes the
 * lower half of the largest share left. So the load evens out, while bands mostly go on where they stopped, which is
 * cheapest; and a frame never waits for a thread that has yet to wake. */
#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "report.h"

enum { STEP_ROWS = 8 };

/* Waking a thread can take as long as a small frame, so an idle one polls for this long before it sleeps. */
static const double poll_seconds = 0.002;

typedef struct band {
    band_pool *pool;
    pthread_t thread;
    unsigned next, end; /* its share of the rows that nobody has begun */
} band;

struct band_pool {
    pthread_mutex_t lock; /* guards the shares, `renderer`, and changes of `job` */
    pthread_cond_t new_job;
    atomic_uint job, unfinished_rows;
    atomic_bool closing;
    ds3d_renderer *renderer;
    unsigned count;
    band bands[DS3D_MAX_BANDS];
};

static unsigned rows_left(const band *share) { return share->end - share->next; }

static void take_from_largest(band_pool *pool, band *thief)
{
    band *largest = pool->bands;

    for (unsigned i = 1; i < pool->count; i++)
        if (rows_left(&pool->bands[i]) > rows_left(largest))
            largest = &pool->bands[i];

    const unsigned end = largest->end;
    largest->end = largest->next + rows_left(largest) / (2 * STEP_ROWS) * STEP_ROWS;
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
    const unsigned first = self->next, count = rows_left(self) < STEP_ROWS ? rows_left(self) : STEP_ROWS;
    self->next += count;
    pthread_mutex_unlock(&pool->lock);

    if (count == 0)
        return false;
    ds3d_render_rows(renderer, (unsigned)(self - pool->bands), first, count);
    atomic_fetch_sub(&pool->unfinished_rows, count);
    return true;
}

static unsigned await_job(band_pool *pool, unsigned last)
{
    const double deadline = clock_seconds() + poll_seconds;

    while (atomic_load(&pool->job) == last && clock_seconds() < deadline)
        sched_yield();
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

static void post_job(band_pool *pool, ds3d_renderer *renderer, unsigned height)
{
    pthread_mutex_lock(&pool->lock);
    pool->renderer = renderer;
    for (unsigned i = 0; i < pool->count; i++) {
        pool->bands[i].next = height * i / pool->count;
        pool->bands[i].end = height * (i + 1) / pool->count;
    }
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
    while (atomic_load(&pool->unfinished_rows) > 0)
        sched_yield();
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
        pool->bands[i].pool = pool;
    pool->count = 1;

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
