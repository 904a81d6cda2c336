/* ds3d texture export: writes a PNG for each chosen texture, and prints which palette it has. */
#include <stdio.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/report.h"
#include "io/output.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/catalog/names.h"
#include "texture/catalog/pairing.h"
#include "texture/files/png_export.h"
#include "texture/files/trace_source.h"

typedef struct export_job {
    texture_source source;
    const char *top_folder, *palette_name;
    char *folder;                /* of the present source */
    const char **paths, **names; /* of the files and of the textures, each with a null after them */
    bool *is_found;              /* for each of those, in a trace */
    int all_palettes, overwrite;
    color_model model;
    size_t skipped_files;
} export_job;

static char *path_in(const char *folder, const char *name)
{
    return format_text("%s%s%s", folder, path_has_suffix(folder, "/") ? "" : "/", name);
}

static bool may_write(const export_job *job, const char *path)
{
    for (const char **input = job->paths; *input; input++) /* only one that is named as a picture can be in the way */
        if (path_has_suffix(*input, ".png") && !output_spares(path, *input))
            return false;
    return output_folder(job->top_folder) && output_folder(job->folder) && output_spares_source(&job->source, path);
}

static json_t *json_of_export(const catalog *from, const stored_texture *tex, const stored_palette *palette,
                              const char *path, bool is_written)
{
    json_t *made = json_of_texture(from, tex);

    json_object_update_new(made, json_pack("{so ss? sb}", "picture", json_path(path), "palette",
                                           palette && palette->name[0] ? palette->name : NULL, "written", is_written));
    return made;
}

/* No name has a plus sign of its own, so TEXTURE+PALETTE.png cannot be another texture's file. */
static bool export_with(export_job *job, const catalog *from, const stored_texture *tex, const stored_palette *palette,
                        pairing how, bool is_extra)
{
    char *name = format_text("%s%s%s.png", tex->name, is_extra ? "+" : "", is_extra ? palette->name : "");
    char *path = path_in(job->folder, name);
    texture loaded = load_texture(tex, palette);
    const char *unusual = palette && palette != usual_palette(from, tex) ? palette->name : NULL;
    const export_outcome outcome =
        may_write(job, path) ? texture_export_png(path, &loaded, job->model, unusual, job->overwrite) : EXPORT_FAILED;

    progress_clear();
    if (outcome != EXPORT_FAILED && wants_json())
        json_put(NULL, json_of_export(from, tex, palette, path, outcome == EXPORT_WRITTEN));
    if (outcome == EXPORT_WOULD_OVERWRITE) {
        report("%s: not written, since the file that is there has been edited; --overwrite replaces it", path);
        job->skipped_files++;
    } else if (outcome == EXPORT_WRITTEN && !wants_json()) {
        printf("%s: %s, %ux%u", path, name_of_format(tex->desc.format), tex->desc.width, tex->desc.height);
        if (how != PAIRED_NEEDLESSLY)
            printf(", palette %s%s(%s)", palette ? palette->name : "", palette && palette->name[0] ? " " : "",
                   pairing_texts[how]);
        if (!is_extra && how != PAIRED_BY_USER && tex->palettes.count > 1 && !job->all_palettes)
            printf(", and %zu more with --all-palettes", tex->palettes.count - 1);
        putchar('\n');
    }
    texture_free(&loaded);
    free(name);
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

    for (size_t k = 0; good && k < from->textures.count; k++) {
        source_turn_to(&job->source, &from->textures.at[k]);
        good = !chosen[k] || export_texture(job, from, &from->textures.at[k]);
    }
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

/* ---- Several files ---- */

/* An operand after the first is a texture of the first, if that has one of its name, and otherwise a file, if there is
 * one. The first source is open, if it could be. */
static bool sort_operands(export_job *job, const char **operands, bool is_open)
{
    const catalog *first = &job->source.catalog;
    size_t files = 1, names = 0;

    for (const char **operand = operands + 1; *operand; operand++) {
        const stored_texture *found = is_open ? catalog_find(first, *operand, &(failure){""}) : NULL;
        struct stat status;
        uint64_t hash;
        const bool is_texture = first->is_raw && found /* which any name finds */
                                    ? strcmp(*operand, found->name) == 0 || path_has_suffix(*operand, ".png")
                                    : found || read_hash(*operand, &hash);
        if (!is_texture && stat(*operand, &status) == 0 && !S_ISDIR(status.st_mode))
            job->paths[files++] = *operand;
        else
            job->names[names++] = *operand;
    }
    return files == 1 || names == 0 ||
           report("%s: there is no such file, and textures can be named only with one FILE", job->names[0]);
}

/* Several files each get a folder of their own name, with a number if an earlier one has that. The names of a trace's
 * pictures say what they show, so all traces share the top folder. */
static char *folder_for(const export_job *job, size_t number)
{
    const char *name = path_file_name(job->paths[number]);
    size_t earlier = 0;

    if (!job->paths[1] || job->source.trace)
        return format_text("%s", job->top_folder);
    for (size_t k = 0; k < number; k++)
        earlier += strcasecmp(path_file_name(job->paths[k]), name) == 0;

    char *own = earlier ? format_text("%s~%zu", name, earlier + 1) : format_text("%s", name);
    char *folder = path_in(job->top_folder, own);
    free(own);
    return folder;
}

/* Closes the source. */
static bool export_file(export_job *job, size_t number, bool is_open)
{
    bool good = is_open;

    json_open(NULL, "{}");
    json_put("path", json_path(job->paths[number]));
    if (is_open) {
        job->folder = folder_for(job, number);
        json_open("pictures", "[]");
        good = (job->source.trace ? export_drawn : export_stored)(job) && output_folder(job->top_folder);
        json_close();
        if (good && !job->names[0])
            report_coverage(&job->source);
        free(job->folder);
    }
    json_put("ok", json_boolean(good));
    json_close();
    source_close(&job->source);
    return good;
}

static bool export_all(export_job *job, const char **operands)
{
    const bool is_open = open_source_operand(&job->source, operands[0], job->model);

    job->paths[0] = operands[0];
    if (!sort_operands(job, operands, is_open)) {
        source_close(&job->source);
        return false;
    }
    json_start(stdout);
    json_open("files", "[]");

    bool good = export_file(job, 0, is_open);
    for (size_t k = 1; job->paths[k]; k++)
        good &= export_file(job, k, open_source_operand(&job->source, job->paths[k], job->model));
    json_finish();
    return good;
}

int command_texture_export(int argc, const char **argv)
{
    static export_job job;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &job.top_folder, "DIR", "the folder for a TEXTURE.png of each"),
        OPTION_TEXT("palette", '\0', &job.palette_name, "NAME", "use this palette for the textures that can take it"),
        OPTION_FLAG("all-palettes", &job.all_palettes, "also write TEXTURE+PALETTE.png for every palette that fits"),
        OPTION_FLAG("overwrite", &job.overwrite, "replace pictures in the folder even if they have been edited"),
        OPTION_TABLE(model_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture export",
                                   "FILE [TEXTURE... | FILE...] -o DIR",
                                   "Writes the textures of ROMs, containers, traces or raw data as PNG files.",
                                   1,
                                   ANY_NUMBER,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);
    encode_options colors;

    if (!(job.top_folder || report("give a folder for the pictures with -o DIR")) || !read_encode_options(&colors))
        return STATUS_BAD_INPUT;
    job.model = colors.model;
    job.paths = ALLOCATE(const char *, (size_t)argc);
    job.names = ALLOCATE(const char *, (size_t)argc);

    const bool good = export_all(&job, operands);
    free((void *)job.paths);
    free((void *)job.names);
    return good && job.skipped_files == 0 ? STATUS_OK : STATUS_BAD_INPUT;
}
