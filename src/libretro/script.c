/* Parses a script's lines into presses and releases, sorts those by frame, and sums them into what is held when. */
#include "script.h"

#include <ctype.h>
#include <strings.h>

#include "base/memory.h"

static const char *const button_names[PAD_BUTTONS] = {
    "B", "Y", "SELECT", "START", "UP", "DOWN", "LEFT", "RIGHT", "A", "X", "L", "R", "LID", "", "MIC",
};

/* A line's presses begin at one edge, and end at another in the frame after their last. */
typedef struct edge {
    uint32_t frame;
    int step; /* 1 at the beginning, -1 at the end */
    size_t line;
    pad_state pad;
} edge;

typedef struct parser {
    char *rest; /* of the line */
    size_t line;
    ARRAY(edge) edges;
    failure *why;
} parser;

/* The next word, or null. Spreadsheets part words with commas or semicolons, and quote some. */
static char *next_word(parser *self) { return strtok_r(NULL, " \t\r,;+()\"", &self->rest); }

/* Reads digits, and moves past them. */
static bool take_number(const char **text, uint32_t most, uint32_t *number)
{
    char *end;

    if (!isdigit((unsigned char)**text))
        return false;
    const unsigned long value = strtoul(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value <= most;
}

/* Damaged text could hold a terminal's control codes. */
static bool refuse_word(parser *self, char *word, const char *cause)
{
    for (char *at = word; *at; at++)
        *at = isprint((unsigned char)*at) ? *at : '?';
    return fail_with(self->why, "line %zu: '%.40s' %s", self->line, word, cause);
}

static bool parse_frames(parser *self, char *word, uint32_t *first, uint32_t *last)
{
    const char *at = word;
    bool good = take_number(&at, SCRIPT_LAST_FRAME, first);

    *last = *first;
    if (good && *at == '-') {
        at++;
        good = take_number(&at, SCRIPT_LAST_FRAME, last);
    }
    if (!good || *at)
        return refuse_word(self, word, "is not a frame from 0 to 9999999, nor a range such as 60-63");
    return *first <= *last || refuse_word(self, word, "ends before it starts");
}

static bool parse_coordinate(parser *self, uint32_t most, uint8_t *coordinate)
{
    const char *word = next_word(self);
    uint32_t value;

    if (!word || !take_number(&word, most, &value) || *word)
        return fail_with(self->why, "line %zu: 'touch' needs an x from 0 to 255 and a y from 0 to 191", self->line);
    *coordinate = (uint8_t)value;
    return true;
}

static bool parse_press(parser *self, char *word, pad_state *pad)
{
    for (unsigned button = 0; button < PAD_BUTTONS; button++) {
        if (strcasecmp(word, button_names[button]) == 0) {
            pad->buttons |= (uint16_t)(1U << button);
            return true;
        }
    }
    if (strcasecmp(word, "touch") != 0)
        return refuse_word(self, word,
                           "is none of A B X Y L R UP DOWN LEFT RIGHT START SELECT LID MIC and 'touch X Y'");
    if (pad->touches)
        return fail_with(self->why, "line %zu: the screen takes one touch at a time", self->line);
    pad->touches = true;
    return parse_coordinate(self, 255, &pad->x) && parse_coordinate(self, 191, &pad->y);
}

static bool parse_line(parser *self, char *line)
{
    uint32_t first = 0, last = 0;
    pad_state pad = {0};

    line[strcspn(line, "#")] = '\0';
    self->rest = line;
    char *word = next_word(self);
    if (!word)
        return true;
    if (!parse_frames(self, word, &first, &last))
        return false;
    while ((word = next_word(self)))
        if (!parse_press(self, word, &pad))
            return false;
    if (!pad.buttons && !pad.touches)
        return fail_with(self->why, "line %zu: it names no button and no touch", self->line);
    ARRAY_APPEND(self->edges, (edge){first, 1, self->line, pad});
    ARRAY_APPEND(self->edges, (edge){last + 1, -1, self->line, pad});
    return true;
}

static bool parse_lines(parser *self, char *text)
{
    for (bool more = true; more;) {
        const size_t length = strcspn(text, "\r\n");
        char *next = text + length + (strncmp(text + length, "\r\n", 2) == 0 ? 2 : 1);

        more = text[length] != '\0';
        text[length] = '\0';
        self->line++;
        if (!parse_line(self, text))
            return false;
        text = next;
    }
    return true;
}

/* Within a frame, ends come before beginnings. */
static int by_time(const void *a, const void *b)
{
    const edge *first = a, *second = b;

    if (first->frame != second->frame)
        return first->frame < second->frame ? -1 : 1;
    return first->step != second->step ? first->step : (first->line > second->line) - (first->line < second->line);
}

/* Lines may overlap, so it counts how many hold each button. */
static bool add_up(const parser *self, input_script *out)
{
    int holders[PAD_BUTTONS] = {0}, touchers = 0;
    pad_state pad = {0};

    for (size_t i = 0; i < self->edges.count; i++) {
        const edge *next = &self->edges.at[i];
        pad.buttons = 0;
        for (unsigned button = 0; button < PAD_BUTTONS; button++) {
            holders[button] += next->pad.buttons >> button & 1 ? next->step : 0;
            pad.buttons |= (uint16_t)((holders[button] > 0) << button);
        }
        if (next->pad.touches) {
            if (touchers > 0 && (pad.x != next->pad.x || pad.y != next->pad.y))
                return fail_with(self->why, "line %zu: another line touches elsewhere in frame %u", next->line,
                                 next->frame);
            touchers += next->step;
            pad = (pad_state){pad.buttons, touchers > 0, next->pad.x, next->pad.y};
        }
        if (i + 1 == self->edges.count || next[1].frame != next->frame)
            ARRAY_APPEND(*out, (script_change){next->frame, pad});
    }
    return true;
}

bool script_parse(blob text, input_script *out, failure *why)
{
    const size_t mark = blob_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    parser self = {.why = why};

    *out = (input_script){0};
    if (text.size > 0 && memchr(text.data, 0, text.size))
        return fail_with(why, "line 1: it is not plain text; if it is UTF-16, save it as UTF-8");

    char *copy = allocate(text.size + 1);
    if (text.size > 0)
        memcpy(copy, text.data, text.size);
    bool good = parse_lines(&self, copy + mark);
    if (good && self.edges.count > 0) {
        qsort(self.edges.at, self.edges.count, sizeof *self.edges.at, by_time);
        good = add_up(&self, out);
    }
    free(copy);
    free(self.edges.at);
    return good;
}

pad_state script_at(const input_script *script, uint32_t frame)
{
    size_t low = 0, high = script->count;

    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (script->at[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? script->at[low - 1].pad : (pad_state){0};
}
