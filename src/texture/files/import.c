/* Two passes. The first compares each picture with the source as it was, since textures can share bytes, and an edit
 * of one would make another's untouched picture look edited. The second puts the edited ones in. See import.h. */
#include "import.h"

#include <dirent.h>

#include "base/path.h"
#include "base/report.h"
#include "io/output.h"
#include "io/picture_file.h"
#include "io/progress.h"
#include "lookup.h"
#include "png_export.h"
#include "texture/catalog/names.h"
#include "texture/edit/rebase.h"
#include "texture/edit/restore_alpha.h"

typedef struct folder_picture {
    char *path;
    replace_job job;
    bool is_edited;
    texture old; /* of an edited one: the texture before any edit */
} folder_picture;

typedef struct import {
    texture_source *source;
    const edit_wishes *wishes;
    ARRAY(folder_picture) pictures;
} import;

/* ---- Matching names ---- */

typedef struct listed_name {
    const char *name;
    const stored_texture *texture;
} listed_name;

static int compare_names(const void *first, const void *second)
{
    return strcmp(((const listed_name *)first)->name, ((const listed_name *)second)->name);
}

/* The textures in the order of their names, for the caller to free. */
static listed_name *sort_names(const catalog *in)
{
    listed_name *names = ALLOCATE(listed_name, in->textures.count);

    for (size_t k = 0; k < in->textures.count; k++)
        names[k] = (listed_name){in->textures.at[k].name, &in->textures.at[k]};
    qsort(names, in->textures.count, sizeof *names, compare_names);
    return names;
}

/* A file is TEXTURE.png or TEXTURE+PALETTE.png. One of any other name may hold someone's work, and so is refused,
 * unless it is an export that nobody has touched. This owns `path`. */
static bool add_picture(import *self, const listed_name *names, char *path)
{
    const texture_source *source = self->source;
    const char *file_name = path_file_name(path);
    char *name = format_text("%.*s", (int)(strlen(file_name) - strlen(".png")), file_name), *plus = strchr(name, '+');
    folder_picture added = {path, .job = self->wishes->job};
    failure why = {"there is no texture of that name; 'ds3d texture list' gives the names"};
    bool good = true;

    if (plus)
        *plus = '\0';

    const listed_name *found =
        bsearch(&(listed_name){name, NULL}, names, source->catalog.textures.count, sizeof *names, compare_names);
    added.job.target = found ? found->texture : source_find_drawn(source, name, &why);
    if (added.job.target && !found && is_untouched_export(path)) { /* a trace's, which may show a faded palette */
        fail_with(&why, "it is a trace's picture of texture %s", added.job.target->name);
        added.job.target = NULL;
    }
    if (added.job.target && plus)
        good = (added.job.palette = source_find_palette(source, added.job.target, plus + 1)) != NULL;
    if (added.job.target) {
        ARRAY_APPEND(self->pictures, added);
    } else {
        good = is_untouched_export(path);
        report("%s%s: %s%s", good ? "note: " : "", path, good ? "not edited, and left out: " : "", why.cause);
        free(path);
    }
    free(name);
    return good;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static bool list_pictures(import *self, const char *folder, const char *output_path)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    size_t others = 0;
    bool good = true;

    if (count < 0)
        return report_errno(folder);

    listed_name *names = sort_names(&self->source->catalog);
    for (int k = 0; k < count; k++) {
        if (path_has_suffix(entries[k]->d_name, ".png")) {
            char *path = format_text("%s%s%s", folder, path_has_suffix(folder, "/") ? "" : "/", entries[k]->d_name);
            good &= output_spares(output_path, path);
            good &= add_picture(self, names, path);
        } else {
            others++;
        }
        free(entries[k]);
    }
    free((void *)entries);
    free(names);
    if (others > 0)
        report("note: %s: left out %zu %s", folder, others,
               others == 1 ? "entry that is no .png file" : "entries that are no .png files");
    return good && (self->pictures.count > 0 || report("%s: there is no picture of a texture in it", folder));
}

/* In the catalog's order each file of a ROM is unpacked once. */
static int compare_pictures(const void *first, const void *second)
{
    const folder_picture *a = first, *b = second;
    const int order = (a->job.target > b->job.target) - (a->job.target < b->job.target);

    return order ? order : strcmp(a->path, b->path);
}

/* ---- The passes ---- */

/* Where transparency cannot be restored, the picture stays without it, and catalog_replace says why. */
static bool restore_if_lost(picture *read, const replace_job *job, const texture *old)
{
    if (read->lacks_alpha && (job->is_opaque || restore_alpha(read, old, job->options.model, &(failure){""})))
        read->lacks_alpha = false;
    return !read->lacks_alpha;
}

static bool compare_picture(const import *self, folder_picture *one)
{
    picture read = {0};

    one->job.picture = &read;

    const bool good =
        picture_read(one->path, MAX_SIDE, &read) && source_identify(self->source, self->wishes, one->path, &one->job);
    if (good) {
        texture old = load_texture(one->job.target, one->job.palette);
        one->is_edited =
            !restore_if_lost(&read, &one->job, &old) || is_picture_edited(&read, &old, one->job.options.model);
        if (one->is_edited)
            one->old = old;
        else
            texture_free(&old);
    }
    one->job.picture = NULL;
    picture_free(&read);
    return good;
}

static bool catch_up(const import *self, const folder_picture *one)
{
    texture now = load_texture(one->job.target, one->job.palette);
    const bool good = !restore_if_lost(one->job.picture, &one->job, &one->old) ||
                      rebase_picture(one->job.picture, &one->old, &now, one->job.options.model);

    texture_free(&now);
    return good || refuse_job(self->source, one->path, &one->job,
                              "it is painted with a palette entry that an earlier picture has changed");
}

static bool put_picture(const import *self, folder_picture *one, import_outcome *out)
{
    catalog *in = &self->source->catalog;
    replace_result result = {0};
    picture read = {0};

    one->job.picture = &read;

    const bool good = picture_read(one->path, MAX_SIDE, &read) && catch_up(self, one) &&
                      source_replace(self->source, self->wishes, one->path, &one->job, &result) &&
                      (settle_edit(&(edit_target){in, one->job.target, one->job.palette}) ||
                       refuse_job(self->source, one->path, &one->job,
                                  "an earlier picture has changed the same bytes in another way"));
    one->job.picture = NULL;
    picture_free(&read);
    free(result.decoded);
    result.decoded = NULL;
    in->textures.at[one->job.target - in->textures.at].desc.zero_transparent |= result.made_zero_transparent;
    if (good)
        ARRAY_APPEND(out->edited, (imported_picture){format_text("%s", one->path), one->job, result});
    return good;
}

static void show_picture(const import *self, const folder_picture *one, const char *work)
{
    if (progress_due())
        progress_show("%3zu%%  %s", 100 * (size_t)(one - self->pictures.at) / self->pictures.count, work);
}

bool source_import(texture_source *source, const char *folder, const edit_wishes *wishes, const char *output_path,
                   import_outcome *out)
{
import self = {source, .wishes = wishes };
    bool good = list_pictures(&self, folder, output_path);

    *out = (import_outcome){0};
    if (self.pictures.count > 1)
        qsort(self.pictures.at, self.pictures.count, sizeof *self.pictures.at, compare_pictures);
    ARRAY_EACH (folder_picture, one, self.pictures) {
        show_picture(&self, one, "comparing pictures");
        source_turn_to(source, one->job.target);
        good &= compare_picture(&self, one);
        out->unedited += !one->is_edited;
    }
    ARRAY_EACH (folder_picture, one, self.pictures) {
        show_picture(&self, one, "putting pictures in");
        if (good && one->is_edited) {
            source_turn_to(source, one->job.target);
            good = put_picture(&self, one, out);
        }
        texture_free(&one->old);
        free(one->path);
    }
    progress_clear();
    free(self.pictures.at);
    return good;
}

void import_outcome_free(import_outcome *self)
{
    ARRAY_EACH (const imported_picture, one, self->edited)
        free(one->path);
    free(self->edited.at);
}
