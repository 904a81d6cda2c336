#include "frame_choice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "io/options.h"

static bool parse_pixel(const char *text, inspect_pixel *pixel)
{
    const char *comma = strchr(text, ',');
    uint64_t x = 0, y = 0;

    if (!comma)
        return report("--pixel: '%s' is not a column and a row, such as 128,96", text);

    char *column = format_text("%.*s", (int)(comma - text), text);
    const bool parsed = options_number("--pixel's column", column, 0, DS3D_WIDTH - 1, &x) &&
                        options_number("--pixel's row", comma + 1 + strspn(comma + 1, " "), 0, DS3D_HEIGHT - 1, &y);
    free(column);
    pixel->x = (unsigned)x;
    pixel->y = (unsigned)y;
    return parsed;
}

bool frame_choice_open(frame_choice *self, const char *path)
{
    uint64_t number = 0, polygon = INSPECT_NONE;

    if (!options_number("--frame", self->frame_text, 0, UINT32_MAX, &number) ||
        !options_number("--polygon", self->polygon_text, 0, DS3D_MAX_POLYGONS - 1, &polygon) ||
        (self->pixel_text && !parse_pixel(self->pixel_text, &self->pixel)) ||
        !inspection_open(&self->seen, path, number, self->pixel_text ? &self->pixel : NULL))
        return false;

    const uint32_t count = self->seen.frame.drawn.polygon_count;
    self->polygon = (inspect_index)polygon;
    return !self->polygon_text || polygon < count ||
           report("--polygon: there is no polygon %" PRIu64 "; frame %" PRIu64 " has %" PRIu32 ", counting from 0",
                  polygon, number, count);
}
