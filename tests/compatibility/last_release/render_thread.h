/* A thread that renders a frame from the top down, while others read the rows that it has finished. */
#ifndef HOST_RENDER_THREAD_H
#define HOST_RENDER_THREAD_H

#include <pthread.h>
#include <stdbool.h>

#include "ds3d.h"

typedef struct render_thread {
    ds3d_renderer *renderer;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    unsigned finished_rows; /* DS3D_HEIGHT while the thread is idle */
    bool stopping;
} render_thread;

bool render_thread_start(render_thread *self, ds3d_renderer *renderer);
void render_thread_stop(render_thread *self);

/* Starts on the frame that has begun. The thread must be idle. */
void render_thread_draw(render_thread *self);

/* Returns once this many rows are finished. */
void render_thread_wait(render_thread *self, unsigned rows);

#endif
