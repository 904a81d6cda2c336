#include <stdio.h>

#include "io/output.h"
#include "io/report.h"
#include "texture.h"

typedef struct export_job {
    texture_source source;
    const char *folder, *palette_name;
    int all_palettes;
    color_model model;
} export_job;

/* No name has a plus sign of its own, so TEXTURE+PALETTE.png cannot be another texture's file. */
static bool export_with(const export_job *job, const stored_texture *of, const stored_palette *palette, pairing how,
                        bool is_extra)
{
    const bool has_slash = job->folder[strlen(job->folder) - 1] == '/';
    char *path = format_text("%s%s%s%s%s.png", job->folder, has_slash ? "" : "/", of->name, is_extra ? "+" : "",
                             is_extra ? palette->name : "");
    texture loaded = load_texture(of, palette);
    const bool good = source_spared(&job->source, path) && texture_write_png(path, &loaded, job->model);

    if (good) {
        printf("%s: %s, %ux%u", path, formats[of->shape.format].name, of->shape.width, of->shape.height);
        if (how != PAIRED_NEEDLESSLY)
            printf(", palette %s%s(%s)", palette ? palette->name : "", palette && palette->name[0] ? " " : "",
                   pairing_texts[how]);
        if (!is_extra && how != PAIRED_BY_USER && of->palette_count > 1 && !job->all_palettes)
            printf(", and %zu more with --all-palettes", of->palette_count - 1);
        putchar('\n');
    }
    texture_free(&loaded);
    free(path);
    return good;
}

/* The palette that --palette names, if the texture can take it. */
static const stored_palette *asked_palette(const export_job *job, const stored_texture *of)
{
    const stored_palette *palette =
        job->palette_name ? find_palette(&job->source.catalog, of, job->palette_name) : NULL;
    return palette && palette_holds(palette, of) ? palette : NULL;
}

static bool export_texture(const export_job *job, const stored_texture *of)
{
    const catalog *from = &job->source.catalog;
    const stored_palette *asked = asked_palette(job, of);
    bool good =
        export_with(job, of, asked ? asked : usual_palette(from, of), asked ? PAIRED_BY_USER : of->pairing, false);

    for (size_t k = of->first_palette; good && job->all_palettes && k < of->end_palette; k++) {
        const stored_palette *palette = &from->palettes[k];
        if (palette->name[0] && (palette_suits(palette, of) || is_paired_with(from, of, palette)))
            good = export_with(job, of, palette, PAIRED_BY_USER, true);
    }
    return good;
}

/* Marks the textures that are named, or all if none is. A named one must be able to take the palette asked for. */
static bool choose_textures(const export_job *job, const char **names, bool *chosen)
{
    const catalog *from = &job->source.catalog;
    bool palette_fits = !job->palette_name;

    for (const char **name = names; *name; name++) {
        const stored_texture *found = source_find(&job->source, *name);
        if (!found || (job->palette_name && !source_find_palette(&job->source, found, job->palette_name)))
            return false;
        chosen[found - from->textures] = true;
    }
    for (size_t k = 0; k < from->texture_count; k++) {
        chosen[k] |= !names[0] && !from->textures[k].is_repeat;
        palette_fits = palette_fits || asked_palette(job, &from->textures[k]);
    }
    return palette_fits || report("%s: no texture can take a palette '%s'; 'ds3d texture list' gives the names",
                                  job->source.paths[TEXELS], job->palette_name);
}

static bool export_all(const export_job *job, const char **names)
{
    const catalog *from = &job->source.catalog;
    bool *chosen = NEW(bool, from->texture_count);
    bool good = choose_textures(job, names, chosen) && output_folder(job->folder);

    for (size_t k = 0; good && k < from->texture_count; k++)
        good = !chosen[k] || export_texture(job, &from->textures[k]);
    free(chosen);
    return good;
}

int command_texture_export(int argc, const char **argv)
{
    static export_job job;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &job.folder, "DIR", "the folder for a TEXTURE.png of each"),
        OPTION_TEXT("palette", '\0', &job.palette_name, "NAME", "use this palette for the textures that can take it"),
        OPTION_FLAG("all-palettes", &job.all_palettes, "also write TEXTURE+PALETTE.png for every palette that fits"),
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

    const bool good = source_open(&job.source, operands[0]) && export_all(&job, operands + 1);
    source_close(&job.source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
