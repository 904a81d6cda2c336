/* Takes a tree of values, piece by piece. The command builds JSON from it, and the page JavaScript objects. */
#ifndef INSPECT_SINK_H
#define INSPECT_SINK_H

#include <stdbool.h>
#include <stdint.h>

typedef enum inspect_value_kind {
    INSPECT_VALUE_NULL,
    INSPECT_VALUE_BOOLEAN,
    INSPECT_VALUE_INTEGER,
    INSPECT_VALUE_REAL,
    INSPECT_VALUE_TEXT,
    INSPECT_VALUE_OBJECT, /* its members follow, and then an END */
    INSPECT_VALUE_ARRAY,
    INSPECT_VALUE_END
} inspect_value_kind;

typedef struct inspect_sink {
    /* `key` is null in an array and at the top. Neither string is kept. */
    void (*put)(void *user, inspect_value_kind kind, const char *key, double number, const char *text);
    void *user;
} inspect_sink;

static inline void put_mark(const inspect_sink *to, const char *key, inspect_value_kind kind)
{
    to->put(to->user, kind, key, 0, 0);
}

static inline void put_null(const inspect_sink *to, const char *key) { put_mark(to, key, INSPECT_VALUE_NULL); }
static inline void put_object(const inspect_sink *to, const char *key) { put_mark(to, key, INSPECT_VALUE_OBJECT); }
static inline void put_array(const inspect_sink *to, const char *key) { put_mark(to, key, INSPECT_VALUE_ARRAY); }
static inline void put_end(const inspect_sink *to) { put_mark(to, 0, INSPECT_VALUE_END); }

static inline void put_boolean(const inspect_sink *to, const char *key, bool value)
{
    to->put(to->user, INSPECT_VALUE_BOOLEAN, key, value, 0);
}

static inline void put_integer(const inspect_sink *to, const char *key, int64_t value)
{
    to->put(to->user, INSPECT_VALUE_INTEGER, key, (double)value, 0);
}

static inline void put_fixed(const inspect_sink *to, const char *key, int64_t value, unsigned fraction)
{
    to->put(to->user, fraction ? INSPECT_VALUE_REAL : INSPECT_VALUE_INTEGER, key, (double)value / (1 << fraction), 0);
}

static inline void put_text(const inspect_sink *to, const char *key, const char *text)
{
    to->put(to->user, text ? INSPECT_VALUE_TEXT : INSPECT_VALUE_NULL, key, 0, text);
}

#endif
