/* See texture_json.h. */
#include "texture_json.h"

#include <math.h>

#include "texture/catalog/pairing.h"

enum { MOST_OPEN = 4 };

static int as_json;
static FILE *stream; /* null unless an object is being printed */
static char closers[MOST_OPEN];
static size_t depth;
static bool follows_item;

struct poptOption json_options[] = {OPTION_FLAG("json", &as_json, "print one JSON object"), POPT_TABLEEND};

bool wants_json(void) { return as_json; }

static void start_item(const char *key)
{
    fprintf(stream, key ? "%s\"%s\":" : "%s", follows_item ? "," : "", key);
    follows_item = true;
}

void json_start(FILE *out)
{
    stream = as_json ? out : NULL;
    json_open(NULL, "{}");
}

void json_open(const char *key, const char *brackets)
{
    if (!stream)
        return;
    start_item(key);
    fputc(brackets[0], stream);
    closers[depth++] = brackets[1];
    follows_item = false;
}

void json_put(const char *key, json_t *value)
{
    if (stream) {
        char *text = require_allocated(json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6)));
        start_item(key);
        fputs(text, stream);
        free(text);
    }
    json_decref(value);
}

void json_close(void)
{
    if (stream)
        fputc(closers[--depth], stream);
    follows_item = stream != NULL;
}

void json_finish(void)
{
    while (depth > 0)
        json_close();
    if (stream)
        fputc('\n', stream);
}

json_t *json_path(const char *path)
{
    json_t *value = json_string(path);
    char *escaped = allocate(3 * strlen(path) + 1), *end = escaped;

    for (const uint8_t *c = (const uint8_t *)path; !value && *c; c++)
        end += snprintf(end, 4, *c < 0x80 ? "%c" : "%%%02X", *c);
    value = value ? value : json_string(escaped);
    free(escaped);
    return value;
}

json_t *json_of_texture(const catalog *from, const stored_texture *tex)
{
    json_t *palettes = json_array();

    ARRAY_EACH (const size_t, number, tex->palettes)
        if (from->palettes.at[*number].name[0])
            json_array_append_new(palettes, json_string(from->palettes.at[*number].name));
    /* clang-format off */
    return json_pack("{ss ss si si si si sI sb so ss ss}",
                     "name", tex->name,
                     "format", name_of_format(tex->desc.format),
                     "width", (int)tex->desc.width,
                     "height", (int)tex->desc.height,
                     "picture_width", (int)tex->picture_width,
                     "picture_height", (int)tex->picture_height,
                     "colors", (json_int_t)tex->colors_needed,
                     "zero_transparent", tex->desc.zero_transparent,
                     "palettes", palettes,
                     "pairing", pairing_texts[tex->pairing],
                     "place", buffer_place(buffer_of(tex)).text);
    /* clang-format on */
}

json_t *json_of_error(texture_error error)
{
    return json_pack("{so si si}", "psnr",
                     error.worst ? json_real(10 * log10(255 * 255 / error.mean_square)) : json_null(), "worst",
                     (int)error.worst, "worst_alpha", (int)error.worst_alpha);
}
