/* Makes a trace's writes as a CPU would that waits through a stall (docs/trace-format.md, Stalls). */
#ifndef TRACE_CPU_H
#define TRACE_CPU_H

#include "format.h"

enum {
    TRACE_MAX_WAITING = 1 << 20,
    TRACE_POWER_ACCESS = 0 /* stands for POWCNT1, since no real access has a width of 0 */
};

/* One write of a WRIT, FIFO or POWR record. */
typedef struct trace_store {
    uint32_t access, value;
    uint64_t offset; /* of the value, in the uncompressed trace */
} trace_store;

/* Hears of each write just before the engine does, which can be frames after its record. */
typedef struct trace_watcher {
    void (*notify)(void *user, const trace_store *store);
    void *user;
} trace_watcher;

/* What the writes go to. The observer and the watcher may be null. */
typedef struct trace_target {
    ds3d_geometry *geometry;
    const ds3d_observer *observer;
    const trace_watcher *watcher;
} trace_target;

/* The writes that wait for a vertical blank: a ring, whose capacity is a power of two. All zero is an empty one. */
typedef struct trace_cpu {
    trace_store *ring;
    size_t capacity, first, waiting;
} trace_cpu;

/* Makes the writes of a WRIT, FIFO or POWR record, or keeps them. Returns null, or why some could not be kept. */
const char *trace_cpu_write(trace_cpu *cpu, const trace_target *target, const trace_record *record);

/* After a vertical blank: makes the writes that wait, until the next swap stalls them. */
void trace_cpu_resume(trace_cpu *cpu, const trace_target *target);

/* The waiting writes in order, from 0. */
static inline const trace_store *trace_cpu_waiting(const trace_cpu *cpu, size_t index)
{
    return &cpu->ring[(cpu->first + index) & (cpu->capacity - 1)];
}

/* Returns false if memory is short. */
bool trace_cpu_copy(trace_cpu *to, const trace_cpu *from);
void trace_cpu_free(trace_cpu *cpu);

#endif
