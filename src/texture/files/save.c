/* Names the output files, repacks the catalog and writes it; see save.h. */
#include "save.h"

#include "base/path.h"
#include "base/report.h"
#include "io/output.h"
#include "texture/containers/repack.h"
#include "texture/rom/rebuild.h"
#include "trace_source.h"

/* A raw texture's other files are written beside the output if its name allows. A palette with no output is not
 * written. */
bool outputs_choose(source_outputs *self, const texture_source *source, const char *other_input)
{
    const char *all[PIECE_COUNT + 1] = {[PIECE_COUNT] = self->preview_path};

    for (piece p = 0; p < PIECE_COUNT; p++) {
        if (self->given[p] && !source->paths[p])
            return report("%s: the input has no separate file for that piece of the texture", self->given[p]);
        if (source->paths[p])
            self->paths[p] = self->given[p] ? format_text("%s", self->given[p]) : sibling_path(self->given[TEXELS], p);
        all[p] = self->paths[p];
    }
    self->rom.is_patch = self->paths[TEXELS] && path_has_suffix(self->paths[TEXELS], ".bps");
    if (self->rom.is_patch && !source->is_rom)
        return report("%s: only the edit of a ROM, opened without --format, is written as a patch",
                      self->given[TEXELS]);
    if (source->paths[INDICES] && !self->paths[INDICES])
        return report("the indices are in a file of their own: give --index-output, or name the output NAME_tex.bin");
    for (size_t k = 0; k <= PIECE_COUNT; k++)
        if (all[k] && !(output_spares_source(source, all[k]) && output_spares(all[k], other_input)))
            return false;
    return output_all_differ(all, PIECE_COUNT + 1);
}

/* A raw or NCLR file was edited in place, and `out` stays empty. Any other is written anew from its colours, as the
 * kind that the output's name asks for, or else as its own. */
static bool convert_palette(const char *path, const texture_source *source, blob *out)
{
    failure why;

    if (source->palette_kind == KIND_RAW || source->palette_kind == KIND_NCLR || !path)
        return true;
    return palette_file_write(palette_kind_of_name(path, source->palette_kind), source->files[PALETTE]->contents,
                              source->spec.model, out, &why) ||
           report("%s: %s", path, why.cause);
}

static bool save_files(const source_outputs *self, texture_source *source, blob preview)
{
    output_item items[PIECE_COUNT + 1] = {[PIECE_COUNT] = {self->preview_path, preview.data, preview.size}};
    blob converted = {NULL, 0};
    failure why;

    if (!catalog_repack(&source->catalog, &why))
        return report("%s: %s", source->paths[TEXELS], why.cause);
    if (!convert_palette(self->paths[PALETTE], source, &converted))
        return false;
    for (piece p = 0; p < PIECE_COUNT; p++) {
        if (!self->paths[p])
            continue;
        const blob contents = p == PALETTE && converted.data ? converted : source->files[p]->contents;
        items[p] = (output_item){self->paths[p], contents.data, contents.size};
    }

    const bool good = output_save_all(items, PIECE_COUNT + 1);
    free(converted.data);
    return good;
}

typedef struct rom_writer {
    output_file file;
    size_t size;
} rom_writer;

static bool write_piece(void *user, blob bytes, const file_change *change)
{
    rom_writer *self = user;

    (void)change;
    self->size += bytes.size;
    return output_write(&self->file, bytes.data, bytes.size);
}

static bool write_rom(const changed_file *rom, const char *path, saved_rom *saved)
{
    const blob patch = saved->is_patch ? bps_make(rom) : (blob){NULL, 0};
    rom_writer writer = {.size = 0};
    const bool good = output_open(&writer.file, path) &&
                      output_close(&writer.file, saved->is_patch ? write_piece(&writer, patch, NULL)
                                                                 : changed_file_read(rom, write_piece, &writer));

    saved->size = writer.size;
    free(patch.data);
    return good;
}

static bool save_rom(source_outputs *self, texture_source *source)
{
    const rom_image *old = &source->rom.image;
    rebuilt_rom rebuilt = {0};
    failure why;
    const bool good = ((catalog_repack(&source->catalog, &why) &&
                        rom_rebuild(old, source->files[TEXELS]->changed_child, &rebuilt, &why)) ||
                       report("%s: %s", source->paths[TEXELS], why.cause)) &&
                      write_rom(&rebuilt.file, self->paths[TEXELS], &self->rom);

    self->rom.changed_parts = rebuilt.changed_parts;
    self->rom.moved_files = rebuilt.moved_files;
    if (good && rebuilt.changed_parts > 0 && old->is_for_dsi)
        report("note: a retail DSi title has signed hashes of its data, which no longer match");
    changed_file_free(&rebuilt.file);
    return good;
}

static bool save_stream(source_outputs *self, texture_source *source)
{
    return source->is_rom ? save_rom(self, source) : save_trace(source, self->paths[TEXELS]);
}

bool outputs_save(source_outputs *self, texture_source *source, blob preview)
{
    output_file file;

    if (!source->trace && !source->is_rom)
        return save_files(self, source, preview);
    if (!self->preview_path)
        return save_stream(self, source);
    return output_open(&file, self->preview_path) &&
           output_close(&file, output_write(&file, preview.data, preview.size) &&
                                   (fflush(file.stream) == 0 || report_errno(file.path)) && save_stream(self, source));
}

FILE *outputs_summary_stream(const source_outputs *self)
{
    bool is_taken = output_is_stdout(self->preview_path);

    for (piece p = 0; p < PIECE_COUNT; p++)
        is_taken |= output_is_stdout(self->paths[p]);
    return is_taken ? stderr : stdout;
}

void outputs_free(source_outputs *self)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(self->paths[p]);
}
