/* See edit_source.h. */
#include "edit_source.h"

#include <inttypes.h>

#include "base/report.h"
#include "lookup.h"
#include "texture/replace/identify_palette.h"

bool refuse_job(const texture_source *self, const char *picture_path, const replace_job *job, const char *cause)
{
    return report("%s: cannot replace %s with %s: %s", self->paths[TEXELS], job->target->name, picture_path, cause);
}

bool source_identify(const texture_source *self, const edit_wishes *wishes, const char *picture_path, replace_job *job)
{
    const picture_clues clues = {wishes->knows_model, find_exported_palette(self, picture_path, job)};
    failure why;

    return identify_palette(&self->catalog, job, clues, &why) || refuse_job(self, picture_path, job, why.cause);
}

bool source_replace(texture_source *self, const edit_wishes *wishes, const char *picture_path, const replace_job *job,
                    replace_result *result)
{
    const sought_texture *raw = nitro_file_of(job->target) ? NULL : drawn_search_find(&self->drawn, job->target->name);
    failure why;

    *result = (replace_result){0};
    if (wishes->separate && !raw && !source_separate(self, job->target, job->palette))
        return false;
    if (!catalog_replace(&self->catalog, job, result, &why) || !trace_edit_fits(&self->edit, &why))
        return refuse_job(self, picture_path, job, why.cause);
    if (!raw || raw->places == 1 || result->changed_bytes[TEXELS] + result->changed_bytes[INDICES] == 0)
        return true;
    if (!wishes->all_copies) {
        fail_with(&why, "its texels are in %" PRIu64 " places; --all-copies changes them all", raw->places);
        return refuse_job(self, picture_path, job, why.cause);
    }
    drawn_search_spread(raw, &self->catalog);
    return true;
}
