/* ds3d texture export: writes a PNG for each chosen texture, and prints which palette it has. */
#include <stdio.h>

#include "base/report.h"
#include "io/output.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/catalog/names.h"
#include "texture/catalog/pairing.h"
#include "texture/files/lookup.h"
#include "texture/files/png_export.h"
#include "texture/files/trace_source.h"

typedef struct export_job {
    texture_source source;
    const char *folder, *palette_name;
    const char **names; /* with a null after them */
    bool *is_found;     /* for each of those, in a trace */
    int all_palettes, overwrite;
    color_model model;
    size_t skipped_files;
} export_job;

/* No name has a plus sign of its own, so TEXTURE+PALETTE.png cannot be another texture's file. */
static bool export_with(export_job *job, const catalog *from, const stored_texture *tex, const stored_palette *palette,
                        pairing how, bool is_extra)
{
    const bool has_slash = job->folder[0] && job->folder[strlen(job->folder) - 1] == '/';
    char *path = format_text("%s%s%s%s%s.png", job->folder, has_slash ? "" : "/", tex->name, is_extra ? "+" : "",
                             is_extra ? palette->name : "");
    texture loaded = load_texture(tex, palette);
    const char *unusual = palette && palette != usual_palette(from, tex) ? palette->name : NULL;
    const export_outcome outcome = output_folder(job->folder) && output_spares_source(&job->source, path)
                                       ? texture_export_png(path, &loaded, job->model, unusual, job->overwrite)
                                       : EXPORT_FAILED;

    progress_clear();
    if (outcome == EXPORT_WOULD_OVERWRITE) {
        report("%s: not written, since the file that is there has been edited; --overwrite replaces it", path);
        job->skipped_files++;
    } else if (outcome == EXPORT_WRITTEN) {
        printf("%s: %s, %ux%u", path, name_of_format(tex->desc.format), tex->desc.width, tex->desc.height);
        if (how != PAIRED_NEEDLESSLY)
            printf(", palette %s%s(%s)", palette ? palette->name : "", palette && palette->name[0] ? " " : "",
                   pairing_texts[how]);
        if (!is_extra && how != PAIRED_BY_USER && tex->palettes.count > 1 && !job->all_palettes)
            printf(", and %zu more with --all-palettes", tex->palettes.count - 1);
        putchar('\n');
    }
    texture_free(&loaded);
    free(path);
    return outcome != EXPORT_FAILED;
}

/* The palette that --palette names, if the texture can take it. */
static const stored_palette *asked_palette(const export_job *job, const stored_texture *tex)
{
    const stored_palette *palette =
        job->palette_name ? find_palette(&job->source.catalog, tex, job->palette_name) : NULL;
    return palette && palette_holds(palette, tex) ? palette : NULL;
}

static bool export_texture(export_job *job, const catalog *from, const stored_texture *tex)
{
    const stored_palette *asked = asked_palette(job, tex);
    bool good = export_with(job, from, tex, asked ? asked : usual_palette(from, tex),
                            asked ? PAIRED_BY_USER : tex->pairing, false);

    for (size_t k = tex->first_palette; good && job->all_palettes && k < tex->end_palette; k++) {
        const stored_palette *palette = &from->palettes.at[k];
        if (palette->name[0] && (palette_suits(palette, tex) || is_paired_with(from, tex, palette)))
            good = export_with(job, from, tex, palette, PAIRED_BY_USER, true);
    }
    return good;
}

/* Marks the textures that are named, or all if none is. A named one must be able to take the palette asked for. */
static bool choose_textures(const export_job *job, bool *chosen)
{
    const catalog *from = &job->source.catalog;
    bool palette_fits = !job->palette_name;

    for (const char **name = job->names; *name; name++) {
        const stored_texture *found = source_find(&job->source, *name);
        if (!found || (job->palette_name && !source_find_palette(&job->source, found, job->palette_name)))
            return false;
        chosen[found - from->textures.at] = true;
    }
    for (size_t k = 0; k < from->textures.count; k++) {
        chosen[k] |= !job->names[0];
        palette_fits = palette_fits || asked_palette(job, &from->textures.at[k]);
    }
    return palette_fits || report("%s: no texture can take a palette '%s'; 'ds3d texture list' gives the names",
                                  job->source.paths[TEXELS], job->palette_name);
}

static bool export_stored(export_job *job)
{
    const catalog *from = &job->source.catalog;
    bool *chosen = ALLOCATE(bool, from->textures.count);
    bool good = choose_textures(job, chosen);

    for (size_t k = 0; good && k < from->textures.count; k++)
        good = !chosen[k] || export_texture(job, from, &from->textures.at[k]);
    free(chosen);
    return good;
}

static bool export_if_chosen(void *user, const catalog *one, const drawn_texture *drawn)
{
    export_job *job = user;
    bool is_chosen = !job->names[0];
    uint64_t hash;

    for (size_t k = 0; job->names[k]; k++)
        if (read_hash(job->names[k], &hash) && hash == drawn->hash)
            is_chosen = job->is_found[k] = true;
    return !is_chosen || export_texture(job, one, one->textures.at);
}

/* A trace's textures are written as it is read. Its catalog stays empty, so source_find reports any name as missing. */
static bool export_drawn(export_job *job)
{
    size_t count = 0;
    uint64_t hash;

    if (job->palette_name)
        return report("%s: a trace's palettes have no names for --palette", job->source.paths[TEXELS]);
    for (; job->names[count]; count++)
        if (!read_hash(job->names[count], &hash))
            return source_find(&job->source, job->names[count]) != NULL;
    job->is_found = ALLOCATE(bool, count);

    bool good = visit_drawn_textures(&job->source, export_if_chosen, job);
    for (size_t k = 0; good && k < count; k++)
        good = job->is_found[k] || source_find(&job->source, job->names[k]);
    free(job->is_found);
    return good;
}

int command_texture_export(int argc, const char **argv)
{
    static export_job job;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &job.folder, "DIR", "the folder for a TEXTURE.png of each"),
        OPTION_TEXT("palette", '\0', &job.palette_name, "NAME", "use this palette for the textures that can take it"),
        OPTION_FLAG("all-palettes", &job.all_palettes, "also write TEXTURE+PALETTE.png for every palette that fits"),
        OPTION_FLAG("overwrite", &job.overwrite, "replace pictures in the folder even if they have been edited"),
        OPTION_TABLE(model_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture export",
                                   "FILE [TEXTURE...] -o DIR",
                                   "Writes the textures of a container, a trace or raw data as PNG files.",
                                   1,
                                   ANY_NUMBER,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);
    encode_options colors;

    if (!(job.folder || report("give a folder for the pictures with -o DIR")) || !read_encode_options(&colors))
        return STATUS_BAD_INPUT;
    job.model = colors.model;
    job.names = operands + 1;

    const bool good = open_source_operand(&job.source, operands[0], job.model) &&
                      (job.source.trace ? export_drawn : export_stored)(&job) && output_folder(job.folder);
    source_close(&job.source);
    return good && job.skipped_files == 0 ? STATUS_OK : STATUS_BAD_INPUT;
}
