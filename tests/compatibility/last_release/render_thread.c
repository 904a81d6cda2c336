#include "render_thread.h"

/* Fewer rows a call reach the screen sooner, but cost more in all. */
enum { STEP_ROWS = DS3D_HEIGHT / 4 };

static void *run(void *user)
{
    render_thread *self = user;

    pthread_mutex_lock(&self->lock);
    while (!self->stopping) {
        const unsigned first = self->finished_rows;

        if (first == DS3D_HEIGHT) {
            pthread_cond_wait(&self->changed, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        ds3d_render_rows(self->renderer, 0, first, STEP_ROWS);
        pthread_mutex_lock(&self->lock);
        self->finished_rows = first + STEP_ROWS;
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

bool render_thread_start(render_thread *self, ds3d_renderer *renderer)
{
    *self = (render_thread){.renderer = renderer, .finished_rows = DS3D_HEIGHT};
    return pthread_mutex_init(&self->lock, NULL) == 0 && pthread_cond_init(&self->changed, NULL) == 0 &&
           pthread_create(&self->thread, NULL, run, self) == 0;
}

void render_thread_stop(render_thread *self)
{
    pthread_mutex_lock(&self->lock);
    self->stopping = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    pthread_cond_destroy(&self->changed);
    pthread_mutex_destroy(&self->lock);
}

void render_thread_draw(render_thread *self)
{
    pthread_mutex_lock(&self->lock);
    self->finished_rows = 0;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

void render_thread_wait(render_thread *self, unsigned rows)
{
    pthread_mutex_lock(&self->lock);
    while (self->finished_rows < rows)
        pthread_cond_wait(&self->changed, &self->lock);
    pthread_mutex_unlock(&self->lock);
}
