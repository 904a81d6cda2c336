/* The JSON of `ds3d inspect`: a sink that builds jansson values from what inspect/describe.c puts into it. */
#include <jansson.h>

#include "base/report.h"
#include "frame.h"

enum { DEEPEST = 12 };

typedef struct json_builder {
    json_t *open[DEEPEST]; /* the first is an array that holds the root */
    size_t depth;
    bool failed;
} json_builder;

static json_t *new_value(inspect_value_kind kind, double number, const char *text)
{
    switch (kind) {
    case INSPECT_VALUE_BOOLEAN: return json_boolean(number != 0);
    case INSPECT_VALUE_INTEGER: return json_integer((json_int_t)number);
    case INSPECT_VALUE_REAL: return json_real(number);
    case INSPECT_VALUE_TEXT: return json_string(text);
    case INSPECT_VALUE_OBJECT: return json_object();
    case INSPECT_VALUE_ARRAY: return json_array();
    default: return json_null();
    }
}

static void put_json(void *user, inspect_value_kind kind, const char *key, double number, const char *text)
{
    json_builder *builder = user;

    if (builder->failed)
        return;
    if (kind == INSPECT_VALUE_END) {
        builder->depth--;
        return;
    }

    json_t *parent = builder->open[builder->depth], *value = new_value(kind, number, text);
    builder->failed = key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value);
    if (kind == INSPECT_VALUE_OBJECT || kind == INSPECT_VALUE_ARRAY)
        builder->open[++builder->depth] = value;
}

bool inspect_print_json(const inspect_frame *frame, const inspect_request *request)
{
    json_builder builder = {.open = {json_array()}};
    const inspect_sink sink = {put_json, &builder};

    put_object(&sink, NULL);
    describe_request(&sink, frame, request);
    if (!builder.failed) {
        json_dumpf(json_array_get(builder.open[0], 0), stdout, JSON_COMPACT);
        putchar('\n');
    }
    json_decref(builder.open[0]);
    return !builder.failed || report("out of memory");
}
