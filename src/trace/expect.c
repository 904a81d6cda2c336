/* Compares pixels by the rule of each kind of expectation, and words the first difference. */
#include "expect.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "crc32.h"

/* The capture unit keeps the top five bits of each colour channel. */
enum { CAPTURED_BITS = 0x003E3E3E, WHITE = 0x1F3F3F3F, CAPTURE_DRAWN = 0x8000 };

static bool is_black(uint32_t pixel) { return (pixel & CAPTURED_BITS) == 0; }

static uint32_t from_rgb555(uint32_t color)
{
    return (color & 0x1F) << 1 | (color & 0x3E0) << 4 | (color & 0x7C00) << 7;
}

/* Each of these rules returns the pixel itself if it is right, and otherwise one that would be. */
static uint32_t as_black(uint32_t pixel) { return pixel & ~(uint32_t)CAPTURED_BITS; }
static uint32_t as_drawn(uint32_t pixel) { return is_black(pixel) ? WHITE : pixel; }

static uint32_t as_captured(uint32_t pixel, uint32_t captured, uint32_t mask)
{
    if (!(captured & CAPTURE_DRAWN))
        return as_black(pixel);
    if (!is_black(pixel) && ((pixel ^ from_rgb555(captured)) & from_rgb555(mask)) == 0)
        return pixel;
    return as_drawn((pixel & 0xFF000000) | from_rgb555(captured));
}

typedef struct span {
    size_t y, first, last;
    bool drawn;
} span;

static span span_at(const uint8_t *item) { return (span){item[0], item[2], item[3], item[1] != 0}; }

static uint32_t as_spanned(uint32_t pixel, size_t x, span row)
{
    if (row.drawn && (x == row.first || x == row.last) && row.first > row.last)
        return is_black(pixel) ? WHITE : as_black(pixel); /* no row has its ends in this order */
    if (!row.drawn || x < row.first || x > row.last)
        return as_black(pixel);
    return x == row.first || x == row.last ? as_drawn(pixel) : pixel;
}

static bool all_black(const uint32_t *pixels, size_t count)
{
    uint32_t any = 0;
    for (size_t x = 0; x < count; x++)
        any |= pixels[x];
    return is_black(any);
}

/* as_spanned for a whole row at once: the slope captures have fourteen million rows. */
static bool span_holds(const uint32_t *pixels, span row)
{
    pixels += row.y * DS3D_WIDTH;
    if (!row.drawn)
        return all_black(pixels, DS3D_WIDTH);
    return !is_black(pixels[row.first]) && !is_black(pixels[row.last]) && all_black(pixels, row.first) &&
           all_black(pixels + row.last + 1, DS3D_WIDTH - 1 - row.last);
}

typedef struct differences {
    size_t count, first;
    uint32_t first_expected;
    uint32_t *picture; /* may be null */
} differences;

static void compare(differences *found, size_t at, uint32_t actual, uint32_t expected)
{
    if (actual == expected)
        return;
    if (found->count++ == 0) {
        found->first = at;
        found->first_expected = expected;
    }
    if (found->picture)
        found->picture[at] = expected;
}

static void compare_spans(differences *found, const trace_record *record, const uint32_t *pixels)
{
    for (size_t i = 0; i < record->byte_count; i += 4) {
        const span row = span_at(record->bytes + i);
        if (span_holds(pixels, row))
            continue;
        for (size_t x = 0, at = row.y * DS3D_WIDTH; x < DS3D_WIDTH; x++, at++)
            compare(found, at, pixels[at], as_spanned(pixels[at], x, row));
    }
}

static void compare_picture(differences *found, const trace_record *record, const uint32_t *pixels)
{
    if (record->kind == TRACE_SPAN)
        compare_spans(found, record, pixels);
    else if (record->kind == TRACE_CAPT)
        for (size_t at = 0; at < TRACE_PIXELS; at++)
            compare(found, at, pixels[at],
                    as_captured(pixels[at], trace_u16(record->bytes + 2 * at), record->words[0]));
    else if (memcmp(pixels, record->words, TRACE_PIXELS * sizeof *pixels) != 0)
        for (size_t at = 0; at < TRACE_PIXELS; at++)
            compare(found, at, pixels[at], record->words[at]);
}

typedef struct pixel_text {
    char text[32];
} pixel_text;

static pixel_text describe(uint32_t pixel)
{
    pixel_text out;
    snprintf(out.text, sizeof out.text, "rgba(%d, %d, %d, %d)", (int)(pixel & 255), (int)(pixel >> 8 & 255),
             (int)(pixel >> 16 & 255), (int)(pixel >> 24));
    return out;
}

static pixel_text describe_expected(const trace_record *record, uint32_t pixel)
{
    if (record->kind != TRACE_PIXL && is_black(pixel))
        return (pixel_text){"black"};
    return record->kind == TRACE_SPAN ? (pixel_text){"not black"} : describe(pixel);
}

static bool crc_holds(uint32_t expected, const uint32_t *pixels, char *message)
{
    const uint32_t crc = trace_crc32(pixels, TRACE_PIXELS);

    if (crc != expected)
        snprintf(message, TRACE_MESSAGE_SIZE, "the CRC is %08" PRIX32 ", expected %08" PRIX32, crc, expected);
    return crc == expected;
}

bool trace_frame_meets(const trace_record *expectation, const uint32_t *pixels, char message[TRACE_MESSAGE_SIZE])
{
    differences found = {0};

    if (expectation->kind == TRACE_FCRC)
        return crc_holds(expectation->words[0], pixels, message);
    compare_picture(&found, expectation, pixels);
    if (found.count == 0)
        return true;

    const pixel_text actual = describe(pixels[found.first]);
    const pixel_text expected = describe_expected(expectation, found.first_expected);
    snprintf(message, TRACE_MESSAGE_SIZE, "%d %s; the first, at (%d, %d), is %s, expected %s", (int)found.count,
             found.count == 1 ? "pixel differs" : "pixels differ", (int)(found.first % DS3D_WIDTH),
             (int)(found.first / DS3D_WIDTH), actual.text, expected.text);
    return false;
}

bool trace_expected_picture(const trace_record *expectation, const uint32_t *pixels, uint32_t *expected)
{
    differences found = {.picture = expected};

    if (expectation->kind == TRACE_FCRC)
        return false;
    memcpy(expected, pixels, TRACE_PIXELS * sizeof *pixels);
    compare_picture(&found, expectation, pixels);
    return true;
}
