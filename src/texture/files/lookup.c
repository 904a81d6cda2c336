/* The rules for names in docs/textures.md, Several palettes and Palette files; see lookup.h. */
#include "lookup.h"

#include <ctype.h>
#include <strings.h>

#include "base/path.h"
#include "base/report.h"
#include "io/trace_output.h"
#include "png_export.h"
#include "texture/catalog/names.h"

const char *why_not_found(const sought_texture *one)
{
    return one->outcome == FOUND_NOWHERE
               ? "was not found: the game makes it as it runs, or keeps it in a form of its own"
           : one->outcome == FOUND_TOO_OFTEN ? "cannot be placed: bytes like its own are in too many places"
           : one->places > 1                 ? "is in several containers; 'ds3d texture list' gives their names"
                                             : "is a part of a container's texture; 'ds3d texture list' says where";
}

const stored_texture *source_find_drawn(const texture_source *self, const char *name, failure *why)
{
    const sought_texture *one = drawn_search_find(&self->drawn, name);
    uint64_t hash;

    if (one && one->texture_number < SIZE_MAX && (one->outcome == FOUND_RAW || one->places == 1))
        return &self->catalog.textures.at[one->texture_number];
    if (one)
        fail_with(why, "%s %s", name, why_not_found(one));
    else if (self->is_rom && read_hash(name, &hash))
        fail_with(why, "it has no texture '%s'; give --with and a trace that draws it", name);
    return NULL;
}

const stored_texture *source_find(const texture_source *self, const char *name)
{
    failure why;
    const stored_texture *found = catalog_find(&self->catalog, name, &why);

    found = found ? found : source_find_drawn(self, name, &why);
    if (!found)
        report("%s: %s", self->paths[TEXELS], why.cause);
    return found;
}

const stored_palette *source_find_palette(const texture_source *self, const stored_texture *tex, const char *name)
{
    const stored_palette *found = find_palette(&self->catalog, tex, name);

    if (found && palette_holds(found, tex))
        return found;
    if (tex->desc.format == FORMAT_DIRECT)
        report("%s: texture %s is in direct colour, and takes no palette", self->paths[TEXELS], tex->name);
    else if (found)
        report("%s: palette %s has %zu colours, and texture %s needs %zu", self->paths[TEXELS], found->name,
               found->where.size / 2, tex->name, tex->colors_needed);
    else
        report("%s: there is no palette '%s' for texture %s; 'ds3d texture list' gives the names", self->paths[TEXELS],
               name, tex->name);
    return NULL;
}

/* ---- By a picture's file name ---- */

/* The palette that follows a plus sign in the picture's name, as in "mon+shiny.png" or "mon+shiny (2).png"; or null. */
static const stored_palette *palette_in_name(const texture_source *source, const char *picture_path,
                                             const stored_texture *tex)
{
    const stored_palette *found = NULL;

    for (const char *plus = strchr(path_file_name(picture_path), '+'); plus && !found; plus = strchr(plus + 1, '+')) {
        for (size_t p = tex->first_palette; p < tex->end_palette; p++) {
            const stored_palette *palette = &source->catalog.palettes.at[p];
            const size_t length = strlen(palette->name);
            if (length > (found ? strlen(found->name) : 0) && strncasecmp(plus + 1, palette->name, length) == 0 &&
                !isalnum((uint8_t)plus[1 + length]))
                found = palette;
        }
    }
    return found;
}

const stored_palette *find_exported_palette(const texture_source *source, const char *picture_path,
                                            const replace_job *job)
{
    const char *comment = job->picture->comment, *name = path_file_name(picture_path);
    const size_t length = strlen(job->target->name);

    if (strncmp(comment, PALETTE_COMMENT, strlen(PALETTE_COMMENT)) == 0) {
        const stored_palette *said = find_palette(&source->catalog, job->target, comment + strlen(PALETTE_COMMENT));
        return said && palette_holds(said, job->target) ? said : NULL;
    }
    return strncasecmp(name, job->target->name, length) == 0 && strcasecmp(name + length, ".png") == 0
               ? usual_palette(&source->catalog, job->target)
               : NULL;
}

bool find_replace_target(const texture_source *source, char *texture_name, const char *palette_name,
                         const char *picture_path, replace_job *job)
{
    const catalog *in = &source->catalog;
    char *plus = strrchr(texture_name, '+');

    if (plus && !catalog_find(in, texture_name, &(failure){""})) {
        *plus++ = '\0';
        if (path_has_suffix(plus, ".png"))
            plus[strlen(plus) - strlen(".png")] = '\0';
        palette_name = palette_name ? palette_name : plus;
    }
    job->target = source_find(source, texture_name);
    if (!job->target)
        return false;

    const stored_palette *named =
        job->target->desc.format == FORMAT_DIRECT ? NULL : palette_in_name(source, picture_path, job->target);
    palette_name = palette_name ? palette_name : named ? named->name : NULL;
    job->palette = palette_name ? source_find_palette(source, job->target, palette_name) : NULL;
    return job->palette || !palette_name;
}

/* ---- A palette alone ---- */

/* Returns how many palettes have the name. */
static size_t find_by_own_name(const catalog *in, const char *name, const stored_palette **found)
{
    size_t count = 0;

    for (size_t p = 0; p < in->palettes.count && name[0]; p++)
        if (strcmp(in->palettes.at[p].name, name) == 0 && count++ == 0)
            *found = &in->palettes.at[p];
    return count;
}

bool find_named_palette(const texture_source *source, const char *name, const stored_palette **found)
{
    const size_t count = find_by_own_name(&source->catalog, name, found), length = strcspn(name, "+");

    if (count > 1)
        return report("%s: several palettes are called '%s'; say which, as TEXTURE+%s", source->paths[TEXELS], name,
                      name);
    if (count == 1)
        return true;

    char *texture_name = format_text("%.*s", (int)length, name);
    const stored_texture *tex = catalog_find(&source->catalog, texture_name, &(failure){""});
    free(texture_name);
    if (tex && name[length])
        return (*found = source_find_palette(source, tex, name + length + 1)) != NULL;
    *found = tex ? usual_palette(&source->catalog, tex) : NULL;
    return *found || report("%s: '%s' is no palette, nor a texture that has one; 'ds3d texture list' gives "
                            "the names",
                            source->paths[TEXELS], name);
}
