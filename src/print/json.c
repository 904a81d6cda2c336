/* A sink that has jansson write what is put into it. As one tree, a frame would take ten times the memory of its text.
 * So the outer levels are printed as they come, and only one command or polygon at a time is a jansson value. */
#include "json.h"

#include <jansson.h>
#include <stdio.h>

#include "base/array.h"
#include "base/report.h"

enum { OUTER_LEVELS = 2, INNER_LEVELS = 10 };

typedef struct json_printer {
    size_t depth;               /* how many objects and arrays are open */
    char closing[OUTER_LEVELS]; /* the bracket that ends each of the outer ones */
    json_t *inner[INNER_LEVELS];
    bool needs_comma, failed;
    byte_array text;
} json_printer;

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

static int collect(const char *piece, size_t size, void *text) { return byte_array_add(text, piece, size) ? 0 : -1; }

/* It frees the value. json_dumpf would call fwrite for every token. */
static void print_value(json_printer *self, json_t *value)
{
    self->text.count = 0;
    if (json_dump_callback(value, collect, &self->text, JSON_COMPACT | JSON_ENCODE_ANY) == 0)
        fwrite(self->text.at, 1, self->text.count, stdout);
    else
        self->failed = true;
    json_decref(value);
}

static void start_outer_member(json_printer *self, const char *key)
{
    if (self->needs_comma)
        putchar(',');
    self->needs_comma = true;
    if (key) {
        print_value(self, json_string(key));
        putchar(':');
    }
}

static void open_outer(json_printer *self, const char *brackets)
{
    putchar(brackets[0]);
    self->closing[self->depth++] = brackets[1];
    self->needs_comma = false;
}

static void close_level(json_printer *self)
{
    self->needs_comma = true;
    if (--self->depth < OUTER_LEVELS)
        putchar(self->closing[self->depth]);
    else if (self->depth == OUTER_LEVELS)
        print_value(self, self->inner[0]);
}

static void put_json(void *user, inspect_value_kind kind, const char *key, double number, const char *text)
{
    json_printer *self = user;
    const bool opens = kind == INSPECT_VALUE_OBJECT || kind == INSPECT_VALUE_ARRAY;

    if (self->failed)
        return;
    if (kind == INSPECT_VALUE_END) {
        close_level(self);
        return;
    }
    if (self->depth <= OUTER_LEVELS)
        start_outer_member(self, key);
    if (opens && self->depth < OUTER_LEVELS) {
        open_outer(self, kind == INSPECT_VALUE_OBJECT ? "{}" : "[]");
        return;
    }

    json_t *value = new_value(kind, number, text);
    if (self->depth > OUTER_LEVELS) {
        json_t *parent = self->inner[self->depth - OUTER_LEVELS - 1];
        self->failed = key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value);
    } else if (!opens) {
        print_value(self, value);
    }
    if (opens)
        self->inner[self->depth++ - OUTER_LEVELS] = value;
}

bool print_json(void (*describe)(const inspect_sink *to, const void *subject), const void *subject)
{
    json_printer printer = {0};
    const inspect_sink sink = {put_json, &printer};

    put_object(&sink, NULL);
    describe(&sink, subject);
    put_end(&sink);
    putchar('\n');
    if (printer.depth > OUTER_LEVELS)
        json_decref(printer.inner[0]);
    free(printer.text.at);
    return !printer.failed || report("out of memory");
}
