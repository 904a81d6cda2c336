/* Connects traces/ to real files: compression, progress, and reading a pipe more than once. See trace_source.h. */
#include "trace_source.h"

#include "base/path.h"
#include "base/report.h"
#include "io/input.h"
#include "io/trace_output.h"
#include "lookup.h"
#include "texture/catalog/names.h"

static void show_progress(void *input, uint64_t frame) { input_show_progress(input, frame); }

/* Where the trace is cut short is said once, on the first reading. */
static trace_input *open_reading(texture_source *self, bool is_first)
{
    if (!is_first)
        rewind(self->trace);
    return input_borrow(self->trace, self->paths[TEXELS], !is_first);
}

static bool walk(texture_source *self, bool is_first, bool (*visit)(void *, const drawn_texture *), void *user)
{
    trace_input *input = open_reading(self, is_first);

    if (!input)
        return false;

    const bool good = trace_walk(input_reader(input), &(trace_visitor){visit, user, show_progress, input});
    return input_close(input) && good;
}

/* ---- Listing and exporting ---- */

typedef struct visiting {
    drawn_visit *visit;
    void *user;
    bool any;
} visiting;

static bool visit_if_new(void *user, const drawn_texture *drawn)
{
    visiting *self = user;
    catalog one = catalog_new();

    if (drawn->is_repeat)
        return true;
    self->any = true;
    catalog_add_drawn(&one, drawn);

    const bool good = self->visit(self->user, &one, drawn);
    catalog_free(&one);
    return good;
}

bool visit_drawn_textures(texture_source *self, drawn_visit *visit, void *user)
{
    visiting state = {visit, user, false};
    const bool good = walk(self, true, visit_if_new, &state);

    if (good && !state.any)
        report("%s: it has no textures", self->paths[TEXELS]);
    return good;
}

/* ---- Editing ---- */

static bool copy_stream(FILE *from, const char *from_name, FILE *to, const char *to_name)
{
    char bytes[1 << 16];

    while (!feof(from) && !ferror(from)) {
        const size_t count = fread(bytes, 1, sizeof bytes, from);
        if (fwrite(bytes, 1, count, to) != count)
            return report_errno(to_name);
    }
    return !ferror(from) || report_errno(from_name);
}

/* A pipe can be read only once, so it goes to a temporary file. */
static bool make_rereadable(texture_source *self)
{
    static const char name[] = "a temporary copy of the trace";

    if (ftell(self->trace) == 0)
        return true;

    FILE *copy = tmpfile();
    if (!copy)
        return report_errno(name);

    const bool good = copy_stream(self->trace, self->paths[TEXELS], copy, name) &&
                      (fseek(copy, 0, SEEK_SET) == 0 || report_errno(name));
    if (self->trace != stdin)
        fclose(self->trace);
    self->trace = copy;
    return good;
}

bool source_gather(texture_source *self, const char *name, bool to_edit)
{
    if (!self->trace)
        return true;
    self->edit.versions = &self->catalog;
    if (read_hash(name, &self->edit.hash) &&
        !((!to_edit || make_rereadable(self)) && walk(self, true, trace_edit_gather, &self->edit)))
        return false;
    return source_find(self, name) && (!to_edit || walk(self, false, trace_edit_find_other_uses, &self->edit));
}

/* An unedited trace that stays plain, or compressed, is copied byte for byte. */
static bool can_copy(const texture_source *self, const char *path)
{
    for (size_t k = 0; k < self->catalog.buffers.count; k++)
        if (self->catalog.buffers.at[k]->changed)
            return false;
    return is_zstd_magic(peek_magic(self->trace)) == path_has_suffix(path, ".zst");
}

bool save_trace(texture_source *self, const char *path)
{
    trace_output out;
    output_file copy;

    rewind(self->trace);
    if (can_copy(self, path))
        return output_open(&copy, path) &&
               output_close(&copy, copy_stream(self->trace, self->paths[TEXELS], copy.stream, copy.path));
    if (!trace_output_open(&out, path))
        return false;

    trace_input *input = open_reading(self, false);
    if (input)
        trace_edit_write(&self->edit, input_reader(input), out.stream,
                         &(trace_visitor){.progress = show_progress, .progress_user = input});
    return trace_output_close(&out, input && input_close(input));
}
