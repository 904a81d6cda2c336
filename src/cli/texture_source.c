/* Opens what the textures come from: a container, a trace, or raw data that the options describe. */
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/report.h"
#include "io/output.h"
#include "texture.h"

#define FILE_LIMIT ((size_t)CATALOG_LIMIT_MIB << 20)

static const char **materials_paths;
static const char *format_name, *size_text, *colors_text;
static const char *offset_texts[PIECE_COUNT], *file_texts[PIECE_COUNT];
static int hides_zero, is_packed;

static const char *const offset_options[PIECE_COUNT] = {"--offset", "--index-offset", "--palette-offset"};

static struct poptOption raw_options[] = {
    OPTION_TEXT("format", '\0', &format_name, "F", "a3i5, pal4, pal16, pal256, 4x4, a5i3 or direct"),
    OPTION_TEXT("size", '\0', &size_text, "WxH", "each a power of two from 8 to 1024"),
    OPTION_TEXT("offset", '\0', &offset_texts[TEXELS], "N",
                "where the texels start, such as 4096 or 0x1000 (default: 0)"),
    OPTION_TEXT("palette-offset", '\0', &offset_texts[PALETTE], "N", "where the palette starts"),
    OPTION_TEXT("index-offset", '\0', &offset_texts[INDICES], "N", "where a 4x4 texture's indices start"),
    OPTION_TEXT("palette-file", '\0', &file_texts[PALETTE], "FILE", "the palette's file, if it is another"),
    OPTION_TEXT("index-file", '\0', &file_texts[INDICES], "FILE", "the indices' file, if it is another"),
    OPTION_TEXT("palette-colors", '\0', &colors_text, "N", "how many colours the palette has room for"),
    OPTION_FLAG("transparent", &hides_zero, "palette entry 0 is transparent"),
    OPTION_FLAG("lz", &is_packed, "the file is LZ-packed, and offsets count in what it unpacks to"),
    POPT_TABLEEND,
};

struct poptOption source_options[] = {
    {"materials", '\0', POPT_ARG_ARGV, (void *)&materials_paths, 0,
     "a model that says which palette each texture uses; give it once for each", "FILE"},
    OPTION_TABLE(raw_options, "Raw data:"),
    POPT_TABLEEND,
};

/* It takes the path over. */
static bool add_file(texture_source *self, piece which, char *path)
{
    blob contents;

    self->paths[which] = path;
    if (!read_whole_file(path, FILE_LIMIT, &contents))
        return false;
    self->files[which] = catalog_add_part(&self->catalog, contents, NULL, WRAP_NONE);
    return true;
}

/* ---- Names of files ---- */

static const char *const grit_endings[PIECE_COUNT] = {".img.bin", ".idx.bin", ".pal.bin"};

/* The path with another ending, or null if it lacks the first. */
static char *change_ending(const char *path, const char *from, const char *to)
{
    const size_t length = strlen(path), cut = strlen(from);

    return length >= cut && strcmp(path + length - cut, from) == 0
               ? format_text("%.*s%s", (int)(length - cut), path, to)
               : NULL;
}

char *sibling_path(const char *texels_path, piece which)
{
    char *path = change_ending(texels_path, piece_endings[TEXELS], piece_endings[which]);
    return path ? path : change_ending(texels_path, grit_endings[TEXELS], grit_endings[which]);
}

static char *if_present(char *path)
{
    if (path && access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

static char *raw_name(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = strcmp(path, "-") == 0 ? "texture" : slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    char *stem = change_ending(name, piece_endings[TEXELS], "");

    stem = stem ? stem : change_ending(name, grit_endings[TEXELS], "");
    return stem ? stem : format_text("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* ---- Raw data ---- */

static bool read_size(texture_shape *shape)
{
    char *end = NULL;

    if (!size_text)
        return report("--size: give the raw texture's size, such as 64x32");

    const unsigned long width = strtoul(size_text, &end, 10);
    const unsigned long height = tolower((uint8_t)*end) == 'x' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || !is_side(width) || !is_side(height))
        return report("--size: '%s' is not WIDTHxHEIGHT with powers of two from %d to %d", size_text, MIN_SIDE,
                      MAX_SIDE);
    shape->width = (unsigned)width;
    shape->height = (unsigned)height;
    return true;
}

/* Hex editors show offsets in hexadecimal. */
static bool read_offset(piece which, size_t *offset)
{
    const char *text = offset_texts[which] ? offset_texts[which] : "0";
    char *end;

    errno = 0;
    *offset = strtoul(text, &end, text[0] == '0' && tolower((uint8_t)text[1]) == 'x' ? 16 : 10);
    if (!isdigit((uint8_t)text[0]) || *end || errno)
        return report("%s: '%s' is not an offset, such as 4096 or 0x1000", offset_options[which], text);
    return true;
}

/* The texels' file must be packed if --lz says so. Tools often leave a palette plain beside it. */
static bool unpack_file(texture_source *self, piece which, part **unpacked)
{
    part *file = self->files[which];
    blob plain = {NULL, 0};
    failure why;
    const size_t used = is_packed ? lz_unpack(file->contents, LZ_MAX_SIZE, &plain, &why) : 0;
    const bool is_whole = used > 0 && file->contents.size - used < 32; /* padding may follow */

    *unpacked = is_whole ? catalog_add_part(&self->catalog, plain, file, WRAP_LZ) : file;
    if (!is_whole)
        free(plain.data);
    if (is_whole || !is_packed || which != TEXELS)
        return true;
    return report("%s: %s", self->paths[which], used ? "other data follows the LZ data" : why.cause);
}

/* With an offset, the file is raw data. Otherwise a raw or NCLR file is edited where it lies, and any other kind is
 * written anew from its colours. */
static bool read_own_palette(texture_source *self, raw_layout *layout)
{
    part *in = layout->parts[PALETTE];
    encode_options options;
    palette_file found = {.kind = KIND_RAW};
    failure why;

    if (offset_texts[PALETTE]) {
        layout->palette_file_size = layout->offsets[PALETTE] == 0 ? in->contents.size : 0;
        return true;
    }

    const bool good = read_encode_options(&options) &&
                      (palette_file_read(in->contents, self->paths[PALETTE], options.model, &found, &why) ||
                       report("%s: %s", self->paths[PALETTE], why.cause));

    self->palette_kind = found.kind;
    layout->offsets[PALETTE] = found.colors_at;
    layout->palette_file_size = found.colors.size;
    if (found.kind == KIND_RAW || found.kind == KIND_NCLR)
        free(found.colors.data);
    else
        self->files[PALETTE] = layout->parts[PALETTE] = catalog_add_part(&self->catalog, found.colors, NULL, WRAP_NONE);
    return good;
}

static bool locate_piece(texture_source *self, piece which, raw_layout *layout)
{
    if (!read_offset(which, &layout->offsets[which]))
        return false;
    if (which == TEXELS)
        return unpack_file(self, which, &layout->parts[which]);
    if (piece_size(layout->shape, which) == 0)
        return true;

    char *path = file_texts[which]     ? format_text("%s", file_texts[which])
                 : offset_texts[which] ? NULL
                                       : if_present(sibling_path(self->paths[TEXELS], which));
    if (path && strcmp(path, self->paths[TEXELS]) != 0)
        return add_file(self, which, path) && unpack_file(self, which, &layout->parts[which]) &&
               (which != PALETTE || read_own_palette(self, layout));
    layout->parts[which] = path || offset_texts[which] ? layout->parts[TEXELS] : NULL;
    free(path);
    return layout->parts[which] || which == PALETTE ||
           report("%s: a 4x4 texture needs its indices too: give --index-offset or --index-file", self->paths[TEXELS]);
}

static bool open_raw(texture_source *self)
{
    raw_layout layout = {.colors = 0};
    uint64_t colors = 0;
    failure why;

    if (!read_format(format_name, &layout.shape.format) || !read_size(&layout.shape) ||
        !options_number("--palette-colors", colors_text, 1, MAX_4X4_COLORS, &colors))
        return false;
    layout.shape.hides_zero = hides_zero && can_hide_zero(layout.shape.format);
    layout.colors = (size_t)colors;
    for (piece p = 0; p < PIECE_COUNT; p++)
        if (!locate_piece(self, p, &layout))
            return false;

    char *name = raw_name(self->paths[TEXELS]);
    const bool good = catalog_add_raw(&self->catalog, &layout, name, &why);
    free(name);
    return good || report("%s: %s", self->paths[TEXELS], why.cause);
}

static bool describes_raw_data(void)
{
    bool any = format_name || size_text || colors_text || hides_zero || is_packed;

    for (piece p = 0; p < PIECE_COUNT; p++)
        any = any || offset_texts[p] || file_texts[p];
    return any;
}

/* ---- Containers and traces ---- */

static bool borrow_from(texture_source *self, const char *path)
{
    blob file = {NULL, 0};
    failure why;
    const bool good = read_whole_file(path, FILE_LIMIT, &file) &&
                      (catalog_borrow_materials(&self->catalog, file, &why) || report("%s: %s", path, why.cause));

    free(file.data);
    return good;
}

/* A model of the same name beside a texture file is its own. One that was not asked for need not be readable. */
static bool borrow_materials(texture_source *self)
{
    char *beside = materials_paths ? NULL : if_present(change_ending(self->paths[TEXELS], ".nsbtx", ".nsbmd"));

    if (beside)
        borrow_from(self, beside);
    free(beside);
    for (const char **path = materials_paths; path && *path; path++)
        if (!borrow_from(self, *path))
            return false;
    return true;
}

static bool scan(texture_source *self)
{
    failure why;

    if (!catalog_scan(&self->catalog, self->files[TEXELS], &why))
        return report("%s: %s", self->paths[TEXELS], why.cause);
    if (!borrow_materials(self))
        return false;
    catalog_finish(&self->catalog);
    if (self->catalog.texture_count == 0)
        report("%s: it has no textures", self->paths[TEXELS]);
    return true;
}

bool source_separate(texture_source *self, const stored_texture *of, const stored_palette **palette)
{
    const size_t number = *palette ? (size_t)(*palette - self->catalog.palettes) : 0;
    failure why;

    if (!catalog_separate(&self->catalog, of, *palette, &why))
        return report("%s: --separate: %s", self->paths[TEXELS], why.cause);
    if (!catalog_repack(&self->catalog, &why))
        return report("%s: %s", self->paths[TEXELS], why.cause);

    const blob contents = blob_copy(self->files[TEXELS]->contents.data, self->files[TEXELS]->contents.size);
    catalog_free(&self->catalog);
    self->catalog = catalog_new();
    self->files[TEXELS] = catalog_add_part(&self->catalog, contents, NULL, WRAP_NONE);
    if (!scan(self))
        return false;
    *palette = *palette ? &self->catalog.palettes[number] : NULL;
    return true;
}

bool source_open(texture_source *self, const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    blob contents;

    *self = (texture_source){.catalog = catalog_new()};
    if (!file)
        return report_errno(path);
    self->paths[TEXELS] = format_text("%s", path);
    if (!describes_raw_data() && starts_as_trace(file)) {
        self->trace = file;
        self->catalog.is_trace = true;
        return true;
    }

    const bool is_read = read_whole_stream(file, path, FILE_LIMIT, &contents);
    if (file != stdin)
        fclose(file);
    self->files[TEXELS] = catalog_add_part(&self->catalog, contents, NULL, WRAP_NONE);
    return is_read && (describes_raw_data() ? open_raw(self) : scan(self));
}

void source_close(texture_source *self)
{
    if (self->trace && self->trace != stdin)
        fclose(self->trace);
    trace_edit_free(&self->edit);
    catalog_free(&self->catalog);
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(self->paths[p]);
}

bool source_spared(const texture_source *self, const char *output)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        if (self->paths[p] && !output_spares(output, self->paths[p]))
            return false;
    for (const char **path = materials_paths; path && *path; path++)
        if (!output_spares(output, *path))
            return false;
    return true;
}

const stored_texture *source_find(const texture_source *self, const char *name)
{
    failure why;
    const stored_texture *found = catalog_find(&self->catalog, name, &why);

    if (!found)
        report("%s: %s", self->paths[TEXELS], why.cause);
    return found;
}

const stored_palette *source_find_palette(const texture_source *self, const stored_texture *of, const char *name)
{
    const stored_palette *found = find_palette(&self->catalog, of, name);

    if (found && palette_holds(found, of))
        return found;
    if (of->shape.format == FORMAT_DIRECT)
        report("%s: texture %s is in direct colour, and takes no palette", self->paths[TEXELS], of->name);
    else if (found)
        report("%s: palette %s has %zu colours, and texture %s needs %zu", self->paths[TEXELS], found->name,
               found->place.size / 2, of->name, of->colors_needed);
    else
        report("%s: there is no palette '%s' for texture %s; 'ds3d texture list' gives the names", self->paths[TEXELS],
               name, of->name);
    return NULL;
}
