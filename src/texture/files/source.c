/* Tells the kinds of source apart, finds the files that go with one, and reads them; see source.h. */
#include "source.h"

#include <unistd.h>

#include "base/path.h"
#include "base/report.h"
#include "io/input.h"
#include "io/output.h"
#include "io/whole_file.h"
#include "texture/containers/layers.h"
#include "texture/containers/lz.h"
#include "texture/containers/nitro.h"
#include "texture/containers/packing.h"

/* Reads the file of a piece. The source owns `path` from then on. */
static bool add_file(texture_source *self, piece which, char *path)
{
    blob contents;

    self->paths[which] = path;
    if (!read_whole_file(path, FILE_LIMIT, &contents))
        return false;
    self->files[which] = catalog_add_buffer(&self->catalog, contents, NULL, WRAP_NONE);
    return true;
}

/* ---- Names of files ---- */

const char *const piece_endings[PIECE_COUNT] = {"_tex.bin", "_idx.bin", "_pal.bin"};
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

/* Returns the path if there is such a file, and otherwise frees it. */
static char *if_present(char *path)
{
    if (path && access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

char *file_beside(const char *path, const char *ending, const char *other_ending)
{
    return if_present(change_ending(path, ending, other_ending));
}

static char *raw_name(const char *path)
{
    const char *name = strcmp(path, "-") == 0 ? "texture" : path_file_name(path);
    const char *dot = strrchr(name, '.');
    char *stem = change_ending(name, piece_endings[TEXELS], "");

    stem = stem ? stem : change_ending(name, grit_endings[TEXELS], "");
    return stem ? stem : format_text("%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* ---- Raw data ---- */

/* Gives the buffer in which a piece's offset counts. With --lz the texels' file must be packed, but tools often
 * leave a palette plain beside it. */
static bool unpack_file(texture_source *self, piece which, buffer **unpacked)
{
    buffer *file = self->files[which];
    blob plain = {NULL, 0};
    failure why;
    const size_t used = self->spec.is_packed ? lz_unpack(file->contents, LZ_MAX_SIZE, &plain, &why) : 0;
    const bool is_whole = used > 0 && file->contents.size - used < 32; /* padding may follow */

    *unpacked = is_whole ? catalog_add_buffer(&self->catalog, plain, file, WRAP_PACKED) : file;
    if (is_whole) {
        (*unpacked)->stored_size = used;
        (*unpacked)->unpack = unpack_again;
    } else {
        free(plain.data);
    }
    if (is_whole || !self->spec.is_packed || which != TEXELS)
        return true;
    return report("%s: %s", self->paths[which], used ? "other data follows the LZ data" : why.cause);
}

/* With an offset, the file is raw data. Otherwise a raw or NCLR file is edited where it lies, and any other kind is
 * written anew from its colours. */
static bool read_own_palette(texture_source *self, raw_layout *layout)
{
    buffer *in = layout->buffers[PALETTE];
    palette_file found = {.kind = KIND_RAW};
    failure why;

    if (self->spec.has_offset[PALETTE]) {
        layout->palette_file_size = layout->offsets[PALETTE] == 0 ? in->contents.size : 0;
        return true;
    }

    const bool good = palette_file_read(in->contents, self->paths[PALETTE], self->spec.model, &found, &why) ||
                      report("%s: %s", self->paths[PALETTE], why.cause);

    self->palette_kind = found.kind;
    layout->offsets[PALETTE] = found.colors_at;
    layout->palette_file_size = found.colors.size;
    if (found.kind == KIND_RAW || found.kind == KIND_NCLR)
        free(found.colors.data);
    else
        self->files[PALETTE] = layout->buffers[PALETTE] =
            catalog_add_buffer(&self->catalog, found.colors, NULL, WRAP_NONE);
    return good;
}

/* Sets a piece's buffer: the file given for it; or the texels', if it has an offset; or a file named like the
 * texels'. */
static bool locate_piece(texture_source *self, piece which, raw_layout *layout)
{
    if (which == TEXELS)
        return unpack_file(self, which, &layout->buffers[which]);
    if (piece_size(layout->desc, which) == 0)
        return true;

    char *path = self->spec.files[which]        ? format_text("%s", self->spec.files[which])
                 : self->spec.has_offset[which] ? NULL
                                                : if_present(sibling_path(self->paths[TEXELS], which));
    if (path && strcmp(path, self->paths[TEXELS]) != 0)
        return add_file(self, which, path) && unpack_file(self, which, &layout->buffers[which]) &&
               (which != PALETTE || read_own_palette(self, layout));
    layout->buffers[which] = path || self->spec.has_offset[which] ? layout->buffers[TEXELS] : NULL;
    free(path);
    return layout->buffers[which] || which == PALETTE ||
           report("%s: a 4x4 texture needs its indices too: give --index-offset or --index-file", self->paths[TEXELS]);
}

static bool open_raw(texture_source *self)
{
    raw_layout layout = self->spec.raw;
    failure why;

    for (piece p = 0; p < PIECE_COUNT; p++)
        if (!locate_piece(self, p, &layout))
            return false;

    char *name = raw_name(self->paths[TEXELS]);
    const bool good = catalog_add_raw(&self->catalog, &layout, name, &why);
    free(name);
    return good || report("%s: %s", self->paths[TEXELS], why.cause);
}

/* ---- Containers, ROMs and traces ---- */

bool source_separate(texture_source *self, const stored_texture *tex, const stored_palette *palette)
{
    failure why;

    return catalog_separate(&self->catalog, tex, palette, &why) ||
           report("%s: --separate: %s", self->paths[TEXELS], why.cause);
}

void source_turn_to(texture_source *self, const stored_texture *tex)
{
    const stored_palette *palette = self->present ? usual_palette(&self->catalog, self->present) : NULL;

    if (self->present)
        buffer_leave(buffer_of(self->present), buffer_of(tex));
    if (palette && palette->where.size > 0) /* a raw texture's can lie elsewhere */
        buffer_leave(palette->where.extents.at[0].buffer, buffer_of(tex));
    self->present = tex;
}

uint32_t peek_magic(FILE *file)
{
    uint8_t bytes[4] = {0};

    for (size_t count = fread(bytes, 1, sizeof bytes, file); count > 0;)
        ungetc(bytes[--count], file); /* C promises this for one byte, and every C library in use for four */
    return trace_u32(bytes);
}

static bool starts_as_trace(FILE *file)
{
    const uint32_t magic = peek_magic(file);
    uint8_t first_bytes[4];

    put_number(first_bytes, magic, sizeof first_bytes);
    return magic == trace_u32((const uint8_t *)"GXTR") || is_zstd_magic(magic) ||
           input_is_state((blob){first_bytes, sizeof first_bytes});
}

/* A ROM stays mapped. Any other file is edited in memory. One that is named as a ROM and is nothing else is taken for
 * a damaged ROM, so that the message says what is wrong with it. */
static bool take_contents(texture_source *self, const char *path)
{
    mapped_file *file = &self->rom.file;
    blob contents = file->bytes;
    failure why;

    self->is_rom = !self->spec.is_raw && !is_container(contents) && (is_rom(contents) || path_has_suffix(path, ".nds"));
    if (!self->is_rom && file->is_mapped) {
        contents = blob_copy(contents.data, contents.size);
        unmap_whole_file(file);
    } else if (!self->is_rom) {
        file->bytes = (blob){NULL, 0};
    }
    self->files[TEXELS] = catalog_add_buffer(&self->catalog, contents, NULL, WRAP_NONE);
    self->files[TEXELS]->is_borrowed = self->is_rom;
    return !self->is_rom || rom_parse(&self->rom.image, contents, &why) || report("%s: %s", path, why.cause);
}

bool source_open(texture_source *self, const char *path, const source_spec *spec)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");

    *self = (texture_source){.spec = *spec, .catalog = catalog_new()};
    if (!file)
        return report_errno(path);
    self->paths[TEXELS] = format_text("%s", path);
    if (!spec->is_raw && starts_as_trace(file)) {
        self->trace = file;
        self->catalog.is_trace = true;
        return !spec->with_paths || report("%s: --with looks for a trace's textures in a ROM, not in a trace", path);
    }

    const bool is_read = map_whole_stream(file, path, FILE_LIMIT, &self->rom.file);
    if (file != stdin)
        fclose(file);
    return is_read && take_contents(self, path) && (spec->is_raw ? open_raw(self) : source_scan(self));
}

void source_close(texture_source *self)
{
    if (self->trace && self->trace != stdin)
        fclose(self->trace);
    trace_edit_free(&self->edit);
    drawn_search_free(&self->drawn);
    catalog_free(&self->catalog);
    rom_file_close(&self->rom);
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(self->paths[p]);
}

static bool spares_all(const char *output, const char **paths)
{
    for (const char **path = paths; path && *path; path++)
        if (!output_spares(output, *path))
            return false;
    return true;
}

bool output_spares_source(const texture_source *self, const char *output)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        if (self->paths[p] && !output_spares(output, self->paths[p]))
            return false;
    return spares_all(output, self->spec.materials_paths) && spares_all(output, self->spec.with_paths);
}

bool read_palette_file(const char *path, color_model model, palette_file *out)
{
    blob file;
    failure why;

    *out = (palette_file){.kind = KIND_RAW};
    const bool good = read_whole_file(path, MOST_PALETTE_FILE_BYTES, &file) &&
                      (palette_file_read(file, path, model, out, &why) || report("%s: %s", path, why.cause));
    free(file.data);
    return good;
}
