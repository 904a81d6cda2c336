#include <jansson.h>

#include "base/report.h"
#include "inspect.h"
#include "inspect/describe.h"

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

static void put_registers(const inspect_sink *to, const inspect_frame *frame)
{
    put_object(to, "registers");
    for (const gx_register *which = gx_registers; which < gx_registers + GX_REGISTERS; which++) {
        const bool is_table = which->count > 1;
        if (is_table)
            put_array(to, which->layout.name);
        for (unsigned entry = 0; entry < which->count; entry++) {
            put_object(to, is_table ? NULL : which->layout.name);
            describe_register(to, frame, which, entry);
            put_end(to);
        }
        if (is_table)
            put_end(to);
    }
    put_end(to);
}

static void put_commands(const inspect_sink *to, const char *key, const inspect_list *list, inspect_index first,
                         inspect_index end)
{
    put_array(to, key);
    for (inspect_index i = first; i < end; i++) {
        put_object(to, NULL);
        describe_command(to, list, i);
        put_end(to);
    }
    put_end(to);
}

static void put_polygons(const inspect_sink *to, const inspect_frame *frame, inspect_index only, inspect_namer *namer)
{
    put_array(to, "polygons");
    for (inspect_index i = 0; i < frame->drawn.polygon_count; i++) {
        if (only != INSPECT_NONE && i != only)
            continue;
        put_object(to, NULL);
        describe_polygon(to, frame, i, namer);
        put_end(to);
    }
    put_end(to);
}

static void put_dropped(const inspect_sink *to, const inspect_list *list, inspect_namer *namer)
{
    put_array(to, "dropped");
    for (inspect_index i = 0; i < list->polygons.count; i++) {
        if (!list->polygons.at[i].drop_reason)
            continue;
        put_object(to, NULL);
        describe_dropped(to, list, &list->polygons.at[i], namer);
        put_end(to);
    }
    put_end(to);
}

static void put_parts(const inspect_sink *to, const inspect_frame *frame, const inspect_request *request)
{
    const inspect_list *list = frame->list;
    inspect_namer namer = {.vram = frame->vram};

    describe_frame(to, frame);
    if (request->load) {
        put_object(to, "load");
        describe_load(to, frame);
        describe_costliest(to, "costliest", frame, INSPECT_COSTLIEST);
        put_end(to);
    }
    if (request->pixel) {
        put_object(to, "pixel");
        describe_pixel(to, request->pixel);
        put_end(to);
    }
    if (request->registers)
        put_registers(to, frame);
    if (request->commands) {
        put_commands(to, "earlier_commands", list, 0, list->inherited);
        put_commands(to, "commands", list, list->inherited, list->commands.count);
    }
    if (request->polygons || request->pixel || request->polygon != INSPECT_NONE)
        put_polygons(to, frame, request->polygon, &namer);
    if (request->dropped)
        put_dropped(to, list, &namer);
}

bool inspect_print_json(const inspect_frame *frame, const inspect_request *request)
{
    json_builder builder = {.open = {json_array()}};
    const inspect_sink sink = {put_json, &builder};

    put_object(&sink, NULL);
    put_parts(&sink, frame, request);
    if (!builder.failed) {
        json_dumpf(json_array_get(builder.open[0], 0), stdout, JSON_COMPACT);
        putchar('\n');
    }
    json_decref(builder.open[0]);
    return !builder.failed || report("out of memory");
}
