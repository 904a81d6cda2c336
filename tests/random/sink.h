/* Where the scene generator sends its records. */
#ifndef RANDOM_SINK_H
#define RANDOM_SINK_H

#include "trace/format.h"

typedef void record_sink(void *user, const trace_record *record);

#endif
