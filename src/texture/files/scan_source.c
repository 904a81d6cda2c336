/* source_scan of source.h. One walk through the file serves both the containers and the search for drawn textures. */
#include "source.h"

#include "base/report.h"
#include "io/input.h"
#include "io/progress.h"
#include "texture/containers/container.h"
#include "texture/rom/walk.h"

/* More damaged containers than this are counted, and `list --skipped` has them. */
enum { MOST_REPORTED = 20 };

static bool add_materials_from(texture_source *self, const char *path)
{
    blob file = {NULL, 0};
    failure why;
    const bool good = read_whole_file(path, FILE_LIMIT, &file) &&
                      (catalog_add_materials(&self->catalog, file, &why) || report("%s: %s", path, why.cause));

    free(file.data);
    return good;
}

/* A model of the same name beside a texture file is its own. One that was not asked for need not be readable. */
static bool add_materials(texture_source *self)
{
    char *beside = self->spec.materials_paths ? NULL : file_beside(self->paths[TEXELS], ".nsbtx", ".nsbmd");

    if (beside)
        add_materials_from(self, beside);
    free(beside);
    for (const char **path = self->spec.materials_paths; path && *path; path++)
        if (!add_materials_from(self, *path))
            return false;
    return true;
}

typedef struct gathering {
    drawn_search *into;
    trace_input *input;
} gathering;

static bool take_drawn(void *user, const drawn_texture *drawn)
{
    const gathering *self = user;
    failure why;

    return drawn_search_add(self->into, drawn, &why) || report("%s: %s", input_name(self->input), why.cause);
}

static void show_frame(void *input, uint64_t frame) { input_show_progress(input, frame); }

static bool gather_drawn(texture_source *self, const char *path)
{
    gathering state = {&self->drawn, input_open(path)};

    if (!state.input)
        return false;

    const bool good =
        trace_walk(input_reader(state.input), &(trace_visitor){take_drawn, &state, show_frame, state.input});
    progress_clear();
    return input_close(state.input) && good;
}

/* With --with, a file need hold no container. */
static bool walk(texture_source *self, failure *why)
{
    container_scan scan;

    if (!self->is_rom && !self->spec.with_paths)
        return catalog_scan(&self->catalog, self->files[TEXELS], why);
    container_scan_start(&scan, &self->catalog, why);
    scan.watch = drawn_search_watch;
    scan.watch_user = &self->drawn;
    return self->is_rom ? rom_walk_layers(&self->rom.image, self->files[TEXELS], &scan.visitor, why)
                        : container_scan_file(&scan, self->files[TEXELS]);
}

static void report_damage(const texture_source *self)
{
    size_t count = 0;

    ARRAY_EACH (const skipped_data, one, self->catalog.skipped)
        if (one->cause && count++ < MOST_REPORTED)
            report("note: %s: skipped %s: %s", self->paths[TEXELS], one->place, one->cause);
    if (self->catalog.damaged_count > MOST_REPORTED)
        report("note: %s: skipped %zu more that are damaged; 'ds3d texture list --skipped' shows them",
               self->paths[TEXELS], self->catalog.damaged_count - MOST_REPORTED);
}

bool source_scan(texture_source *self)
{
    failure why;

    for (const char **path = self->spec.with_paths; path && *path; path++)
        if (!gather_drawn(self, *path))
            return false;
    self->catalog.lists_unknown = self->spec.lists_unknown;
    if (!walk(self, &why))
        return report("%s: %s", self->paths[TEXELS], why.cause);
    report_damage(self);
    if (!add_materials(self))
        return false;
    catalog_finish(&self->catalog);
    drawn_search_finish(&self->drawn, &self->catalog);
    if (self->catalog.textures.count == 0)
        report("%s: it has no textures%s", self->paths[TEXELS], self->is_rom ? " in containers" : "");
    return true;
}
