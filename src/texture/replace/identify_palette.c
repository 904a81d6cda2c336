/* Scores each palette against a picture; see identify_palette.h, and docs/textures.md, Several palettes. */
#include "identify_palette.h"

#include "texture/edit/recolor.h"
#include "texture/edit/restore_alpha.h"
#include "texture/encode/indexed_picture.h"

/* The visible pixels that have the colour that their texel, or their index, has under a palette. */
static size_t count_matches(const replace_job *job, const stored_palette *palette, color_model model)
{
    const picture *from = job->picture;
    texture old = load_texture(job->target, palette);
    rgba *decoded = texture_decode(&old, model);
    bool has_stored_color[256] = {false};
    size_t count = 0;

    for (unsigned index = 0; from->indices && is_indexed(old.desc.format) && index < from->entry_count; index++)
        has_stored_color[index] = same_color(from->entries[index], value_to_rgba(&old, model, index));
    for (size_t pixel = 0; pixel < pixel_count(from); pixel++) {
        const rgba color = from->pixels[pixel], stored = decoded[texel_under(from, pixel, old.desc.width)];
        count += color.alpha > 0 && ((same_color(color, stored) && (stored.alpha > 0 || from->lacks_alpha)) ||
                                     (from->indices && has_stored_color[from->indices[pixel]]));
    }
    free(decoded);
    texture_free(&old);
    return count;
}

typedef struct candidate {
    const stored_palette *palette;
    color_model model;
    size_t matches;
} candidate;

/* Scores a palette under the job's colour model, and under another if that matches more, and more than `least`. */
static candidate try_palette(const replace_job *job, const stored_palette *palette, bool knows_model, size_t least)
{
    candidate best = {palette, job->options.model, count_matches(job, palette, job->options.model)};

    for (color_model model = 0; model < MODEL_COUNT && !knows_model; model++) {
        const size_t matches = model == job->options.model ? 0 : count_matches(job, palette, model);
        if (matches > MAX(best.matches, least))
            best = (candidate){palette, model, matches};
    }
    return best;
}

/* A copy of the picture that has the texture's transparency, as far as it has lost that. */
static picture with_alpha(const picture *from, const texture *old, color_model model)
{
    picture copy = *from;
    failure why;

    copy.pixels = allocate_copy(from->pixels, pixel_count(from) * sizeof *from->pixels);
    copy.indices = from->indices ? allocate_copy(from->indices, pixel_count(from)) : NULL;
    if (from->lacks_alpha && !restore_alpha(&copy, old, model, &why)) {
        rgba *decoded = texture_decode(old, model);
        for (size_t pixel = 0; pixel < pixel_count(from); pixel++)
            copy.pixels[pixel].alpha = decoded[texel_under(from, pixel, old->desc.width)].alpha;
        free(decoded);
    }
    return copy;
}

/* Whether the edit is, in the main, one of the palette: then it matters most which palette gets it. */
static bool changes_palette(const replace_job *job)
{
    texture old = load_texture(job->target, job->palette), edited = texture_copy(&old);
    picture restored = with_alpha(job->picture, &old, job->options.model), *from = &restored;
    rgba *whole = complete_picture(from, &old, job->options.model);
    bool *kept = find_unedited(&old, whole, job->options.model);
    const index_match match = match_indices(from, &old, job->options.model);
    size_t edited_texels = 0;

    for (size_t texel = 0; texel < texel_count(old.desc); texel++)
        edited_texels += !kept[texel];
    if (match == INDICES_SAME)
        take_indices(&edited, from, job->options.model, palette_colors(&old));
    else if (edited_texels > 0)
        recolor_whole(&edited, whole, job->options.model, kept);

    const bool changes =
        memcmp(old.pieces[PALETTE].data, edited.pieces[PALETTE].data, old.pieces[PALETTE].size) != 0 ||
        (is_indexed(old.desc.format) && 2 * edited_texels > pixel_count(from) && is_recoloring(from, &old));
    free(kept);
    free(whole);
    picture_free(&restored);
    texture_free(&old);
    texture_free(&edited);
    return changes;
}

static bool check_size(const replace_job *job, failure *why)
{
    const stored_texture *target = job->target;
    const unsigned width = job->picture->width, height = job->picture->height;

    if ((width == target->desc.width && height == target->desc.height) ||
        (width == target->picture_width && height == target->picture_height))
        return true;
    return fail_with(why, "its size is %ux%u, and the picture's is %ux%u", target->desc.width, target->desc.height,
                     width, height);
}

/* A palette or colour model other than the expected one must match a quarter of the picture, which chance would not.
 * A `rival` is a second palette that the colours do not rule out. */
bool identify_palette(const catalog *self, replace_job *job, picture_clues clues, failure *why)
{
    const stored_texture *target = job->target;
    const stored_palette *expected = job->palette ? job->palette : clues.favored, *rival = NULL;
    const bool is_given = job->palette != NULL;
    ARRAY(size_t) matches = {0}; /* for each palette of the container */
    size_t visible = 0;

    if (!check_size(job, why))
        return false;
    for (size_t pixel = 0; pixel < pixel_count(job->picture); pixel++)
        visible += job->picture->pixels[pixel].alpha > 0;

    const size_t least = visible / 4;
    candidate best = try_palette(job, expected ? expected : usual_palette(self, target), clues.knows_model, least);
    const bool is_settled = is_given || (clues.favored && best.matches == visible);
    for (size_t p = target->first_palette; p < target->end_palette && !is_settled; p++) {
        const stored_palette *palette = &self->palettes.at[p];
        const candidate other =
            palette_holds(palette, target) ? try_palette(job, palette, clues.knows_model, least) : (candidate){0};
        ARRAY_APPEND(matches, other.matches);
        best = other.matches > MAX(best.matches, least) ? other : best;
    }
    job->palette = best.palette;
    job->options.model = best.model;
    for (size_t k = 0; k < matches.count && !rival && best.palette != clues.favored; k++) {
        const stored_palette *palette = &self->palettes.at[target->first_palette + k];
        if (is_other_palette(&(edit_target){self, target, best.palette}, palette) &&
            (matches.at[k] >= best.matches || best.matches <= least))
            rival = palette;
    }
    free(matches.at);
    if (!rival || job->afresh || job->rule == PALETTE_KEPT || !changes_palette(job))
        return true;
    return fail_with(why,
                     "the picture is recoloured, and does not show whether from palette %s or %s; say which with "
                     "--palette",
                     best.palette->name, rival->name);
}
