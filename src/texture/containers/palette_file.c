/* Recognises, reads and writes each kind of palette file; see palette_file.h. */
#include "palette_file.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#include "base/path.h"

enum { ACT_COLORS = 256, ACT_SIZE = 3 * ACT_COLORS, ACO_ENTRY = 10, NCLR_HEADERS = 40, RIFF_HEADERS = 24 };

static unsigned big_u16_at(blob all, size_t at) { return (u16_at(all, at) >> 8 | u16_at(all, at) << 8) & 0xFFFF; }

palette_kind palette_kind_of_name(const char *name, palette_kind otherwise)
{
    static const char *const endings[] = {".bin", ".nclr", ".gpl", ".pal", ".act", ".aco"};

    for (palette_kind kind = KIND_RAW; kind <= KIND_ACO; kind++)
        if (path_has_suffix(name, endings[kind]))
            return kind == KIND_JASC && otherwise == KIND_RIFF ? otherwise : kind;
    return otherwise;
}

/* ---- Reading ---- */

typedef ARRAY(rgba) color_list;

static void add_color(color_list *list, unsigned red, unsigned green, unsigned blue)
{
    ARRAY_APPEND(*list, (rgba){{(uint8_t)red, (uint8_t)green, (uint8_t)blue}, 255});
}

/* Other tools widen a 5-bit channel c to anything from 8c to 255c/31. If every level lies in such a range, the
 * palette was made that way, and level / 8 gives its values back. Any other is rounded to the nearest colours. */
static blob narrow_colors(color_list list, color_model model)
{
    const blob colors = {ALLOCATE(uint8_t, 2 * list.count), 2 * list.count};
    bool is_widened = true;

    for (size_t k = 0; k < list.count; k++)
        for (int c = 0; c < 3; c++)
            is_widened &= list.at[k].channel[c] <= plain_level(MODEL_NOMINAL, list.at[k].channel[c] / 8U);
    for (size_t k = 0; k < list.count; k++) {
        const uint8_t *channel = list.at[k].channel;
        const unsigned cut = channel[0] / 8U | channel[1] / 8U << 5 | channel[2] / 8U << 10;
        put_number(colors.data + 2 * k, is_widened ? cut : nearest_to_rgba(model, list.at[k]), 2);
    }
    return colors;
}

/* A UTF-8 or UTF-16 file as a string, without a byte-order mark. A null or anything beyond ASCII becomes 127. */
static char *text_of(blob file)
{
    const bool is_little = u16_at(file, 0) == 0xFEFF, is_big = u16_at(file, 0) == 0xFFFE;
    const size_t step = is_little || is_big ? 2 : 1;
    char *text = ALLOCATE(char, file.size + 1), *end = text;

    for (size_t at = step == 2 ? 2 : blob_starts_with(file, "\xEF\xBB\xBF") ? 3 : 0; at < file.size; at += step) {
        const unsigned letter = is_little ? u16_at(file, at) : is_big ? big_u16_at(file, at) : file.data[at];
        *end++ = (char)(letter - 1 < 127 ? letter : 127);
    }
    return text;
}

/* Reads up to `most` numbers from the start of a line, and returns how many there are. */
static int read_numbers(const char *line, unsigned long *numbers, int most)
{
    for (int count = 0; count < most; count++) {
        char *end;
        line += strspn(line, " \t");
        if (!isdigit((uint8_t)*line))
            return count;
        numbers[count] = strtoul(line, &end, 10);
        if (*end && !isspace((uint8_t)*end))
            return count;
        line = end;
    }
    return most;
}

/* GIMP's has a title, lines such as "Name: four", comments, and colours with names. JASC's has a title, a version, a
 * count, and colours. */
static bool read_lines(const char *text, palette_kind kind, color_list *list, failure *why)
{
    unsigned long stated[2] = {0}, numbers[3];
    size_t heads = 0;

    for (size_t number = 1, length; *text; number++, text += length + (text[length] != '\0')) {
        text += strspn(text, " \t");
        length = strcspn(text, "\r\n");
        const bool is_remark = length == 0 || *text == '#' || *text == '\x1A' ||
                               (kind == KIND_GIMP && isalpha((uint8_t)*text) && memchr(text, ':', length));
        length += text[length] == '\r' && text[length + 1] == '\n';
        if (is_remark || heads++ == 0)
            continue;
        if (kind == KIND_JASC && heads <= 3) {
            if (read_numbers(text, &stated[heads - 2], 1) != 1)
                return fail_with(why, "line %zu: a JASC palette has its version and its length here", number);
            continue;
        }
        if (read_numbers(text, numbers, 3) != 3 || (numbers[0] | numbers[1] | numbers[2]) > 255)
            return fail_with(why, "line %zu: a colour is three whole numbers from 0 to 255", number);
        add_color(list, (unsigned)numbers[0], (unsigned)numbers[1], (unsigned)numbers[2]);
    }
    return kind != KIND_JASC || stated[1] == list->count ||
           fail_with(why, "it says that it has %lu colours, and has %zu", stated[1], list->count);
}

/* 256 colours of three bytes; then, perhaps, how many of them count and which is transparent, in 16 big-endian bits
 * each. */
static bool read_act(blob file, color_list *list, failure *why)
{
    const unsigned stated = big_u16_at(file, ACT_SIZE);

    if (file.size != ACT_SIZE && file.size != ACT_SIZE + 4)
        return fail_with(why, "a Photoshop colour table has %d or %d bytes", ACT_SIZE, ACT_SIZE + 4);
    for (size_t k = 0; k < (stated - 1 < ACT_COLORS ? stated : ACT_COLORS); k++)
        add_color(list, file.data[3 * k], file.data[3 * k + 1], file.data[3 * k + 2]);
    return true;
}

/* A version and a count; then for each colour its space and four 16-bit values, and in version 2 a name. */
static bool read_aco(blob file, color_list *list, failure *why)
{
    size_t at = 4;

    for (size_t k = 0; k < big_u16_at(file, 2); k++) {
        if (!blob_holds(file, at, ACO_ENTRY))
            return fail_with(why, "truncated: the swatches end within colour %zu", k);
        if (big_u16_at(file, at) != 0)
            return fail_with(why, "swatch %zu is not in RGB; save a colour table (.act) instead", k);
        add_color(list, rescale(big_u16_at(file, at + 2), 65535, 255), rescale(big_u16_at(file, at + 4), 65535, 255),
                  rescale(big_u16_at(file, at + 6), 65535, 255));
        at += ACO_ENTRY + (big_u16_at(file, 0) == 2 ? 4 + 2 * (size_t)big_u16_at(file, at + ACO_ENTRY + 2) : 0);
    }
    return true;
}

static bool read_riff(blob file, color_list *list, failure *why)
{
    const size_t count = u16_at(file, RIFF_HEADERS - 2);

    if (!blob_holds(file, RIFF_HEADERS, 4 * count) || memcmp(file.data + 8, "PAL data", 8) != 0)
        return fail_with(why, "a RIFF file, but not a whole palette");
    for (const uint8_t *color = file.data + RIFF_HEADERS; list->count < count; color += 4)
        add_color(list, color[0], color[1], color[2]);
    return true;
}

/* The block's own size counts, since Nintendo's converter long wrote a wrong one for the colours. */
static bool read_nclr(blob file, palette_file *out, failure *why)
{
    const size_t block = u16_at(file, 12), size = u32_at(file, block + 4), start = 8 + (size_t)u32_at(file, block + 20);

    if (!blob_holds(file, block, MAX(size, 24)) || memcmp(file.data + block, "TTLP", 4) != 0 || start < 24 ||
        start > size)
        return fail_with(why, "damaged: an NCLR file without a whole block of colours");
    out->colors_at = block + start;
    out->colors = blob_copy(file.data + out->colors_at, (size - start) / 2 * 2);
    return true;
}

static bool looks_like_aco(blob file)
{
    const size_t end = 4 + ACO_ENTRY * (size_t)big_u16_at(file, 2);

    return big_u16_at(file, 0) == 1 && end > 4 &&
           (end == file.size || (big_u16_at(file, end) == 2 && u16_at(file, end + 2) == u16_at(file, 2)));
}

/* A raw palette seldom has the unused top bit of a colour set. */
static bool looks_like_act(blob file)
{
    bool has_top_bit = false;

    for (size_t at = 1; (file.size == ACT_SIZE || file.size == ACT_SIZE + 4) && at < file.size; at += 2)
        has_top_bit |= file.data[at] >= 0x80;
    return has_top_bit;
}

static bool looks_like_text(const char *text)
{
    const char *at = text;

    while (isprint((uint8_t)*at) || isspace((uint8_t)*at))
        at++;
    return !*at && at - text >= 7 && strpbrk(text, "\r\n");
}

static palette_kind kind_of_file(blob file, const char *text, const char *name)
{
    const palette_kind named = palette_kind_of_name(name, KIND_RIFF);

    text += strspn(text, " \t\r\n");
    if (strncasecmp(text, "GIMP Palette", 12) == 0)
        return KIND_GIMP;
    if (strncasecmp(text, "JASC-PAL", 8) == 0)
        return KIND_JASC;
    if (blob_starts_with(file, "RLCN") || blob_starts_with(file, "RPCN"))
        return KIND_NCLR;
    if (blob_starts_with(file, "RIFF"))
        return KIND_RIFF;
    if (named == KIND_RAW || named == KIND_ACT || named == KIND_ACO)
        return named;
    return looks_like_aco(file) ? KIND_ACO : looks_like_act(file) ? KIND_ACT : KIND_RAW;
}

static bool read_raw(blob file, const char *text, const char *name, palette_file *out, failure *why)
{
    static const char *const others[] = {"\x89PNG", "GIF8", "ASEF", "BTX0", "BMD0", "NARC", "LZ77", "PK\3\4"};
    bool is_other = file.size % 2 || path_has_suffix(name, ".gpl") || path_has_suffix(name, ".nclr") ||
                    (looks_like_text(text) && !path_has_suffix(name, ".bin"));

    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        is_other |= blob_starts_with(file, others[k]);
    if (is_other)
        return fail_with(why, "not a raw palette, with two bytes of RGB555 for each colour, nor a GIMP, JASC, "
                              "Photoshop, RIFF or unpacked NCLR one");
    out->colors = blob_copy(file.data, file.size);
    return true;
}

bool palette_file_read(blob file, const char *name, color_model model, palette_file *out, failure *why)
{
    char *text = text_of(file);
    color_list list = {0};
    bool good;

    *out = (palette_file){.kind = kind_of_file(file, text, name)};
    switch (out->kind) {
    case KIND_RAW: good = read_raw(file, text, name, out, why); break;
    case KIND_NCLR: good = read_nclr(file, out, why); break;
    case KIND_ACT: good = read_act(file, &list, why); break;
    case KIND_ACO: good = read_aco(file, &list, why); break;
    case KIND_RIFF: good = read_riff(file, &list, why); break;
    default: good = read_lines(text, out->kind, &list, why); break;
    }
    if (good && !out->colors.data)
        out->colors = narrow_colors(list, model);
    free(list.at);
    free(text);
    if (good && out->colors.size / 2 > MOST_PALETTE_COLORS)
        return fail_with(why, "it has more than the limit of %d colours", MOST_PALETTE_COLORS);
    return good && (out->colors.size > 0 || fail_with(why, "it has no colours"));
}

/* ---- Writing ---- */

static void put_bytes(blob *out, const void *bytes, size_t size)
{
    memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

static void put_little(blob *out, size_t value, unsigned size)
{
    put_number(out->data + out->size, value, size);
    out->size += size;
}

static void put_big_u16(blob *out, size_t value)
{
    put_bytes(out, (uint8_t[]){(uint8_t)(value >> 8), (uint8_t)value}, 2);
}

static void put_header(palette_kind kind, size_t count, blob *out)
{
    char text[32];

    if (kind == KIND_GIMP) {
        put_bytes(out, "GIMP Palette\nColumns: 16\n#\n", 27);
    } else if (kind == KIND_JASC) {
        put_bytes(out, text, (size_t)snprintf(text, sizeof text, "JASC-PAL\r\n0100\r\n%zu\r\n", count));
    } else if (kind == KIND_ACO) {
        put_big_u16(out, 1);
        put_big_u16(out, count);
    } else if (kind == KIND_RIFF) {
        put_bytes(out, "RIFF", 4);
        put_little(out, RIFF_HEADERS - 8 + 4 * count, 4);
        put_bytes(out, "PAL data", 8);
        put_little(out, 4 + 4 * count, 4);
        put_little(out, 0x300 | count << 16, 4);
    } else if (kind == KIND_NCLR) {
        put_bytes(out, "RLCN\xFF\xFE\x00\x01", 8);
        put_little(out, NCLR_HEADERS + 2 * count, 4);
        put_bytes(out, "\x10\x00\x01\x00TTLP", 8);
        put_little(out, NCLR_HEADERS - 16 + 2 * count, 4);
        put_little(out, count > 16 ? 4 : 3, 4); /* the format, as in TEXIMAGE_PARAM */
        put_little(out, count > 256, 4);        /* an extended palette */
        put_little(out, 2 * count, 4);
        put_little(out, 16, 4);
    }
}

static void put_color(palette_kind kind, unsigned color, color_model model, blob *out)
{
    const rgba pixel = color_to_rgba(model, color);
    const uint8_t *level = pixel.channel;
    char text[32];

    if (kind == KIND_RAW || kind == KIND_NCLR) {
        put_little(out, color, 2);
    } else if (kind == KIND_ACT || kind == KIND_RIFF) {
        put_bytes(out, (uint8_t[]){level[0], level[1], level[2], 0}, kind == KIND_ACT ? 3 : 4);
    } else if (kind == KIND_ACO) {
        put_bytes(out, (uint8_t[]){0, 0, level[0], level[0], level[1], level[1], level[2], level[2], 0, 0}, ACO_ENTRY);
    } else {
        const int length = snprintf(text, sizeof text, kind == KIND_GIMP ? "%3u %3u %3u\n" : "%u %u %u\r\n", level[0],
                                    level[1], level[2]);
        put_bytes(out, text, (size_t)length);
    }
}

bool palette_file_write(palette_kind kind, blob colors, color_model model, blob *out, failure *why)
{
    const size_t count = colors.size / 2;
    const size_t most = kind == KIND_ACT ? ACT_COLORS : kind == KIND_ACO || kind == KIND_RIFF ? 65535 : SIZE_MAX;

    *out = (blob){NULL, 0};
    if (count > most)
        return fail_with(why, "this kind of file holds %zu colours, and the palette has %zu", most, count);
    out->data = ALLOCATE(uint8_t, ACT_SIZE + 4 + 16 * count);
    put_header(kind, count, out);
    for (size_t entry = 0; entry < count; entry++)
        put_color(kind, u16_at(colors, 2 * entry), model, out);
    if (kind == KIND_ACT) {
        out->size = ACT_SIZE;
        put_big_u16(out, count);
        put_big_u16(out, 0xFFFF); /* no entry is transparent */
    }
    return true;
}
