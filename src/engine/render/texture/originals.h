/* Remembers the textures for which the pack has given a picture, and finds the one that a view's colours equal, or are
 * a fade of. Those with the same texel data are on one chain. packs.h calls all this. */
#ifndef DS3DI_RENDER_TEXTURE_ORIGINALS_H
#define DS3DI_RENDER_TEXTURE_ORIGINALS_H

#include "fades.h"

/* A view tries no more originals than this besides its own, which bounds the work that a frame can cause. */
enum { DS3DI_MOST_FITS = 32 };

/* Here an original's *number* is its index + 1, and 0 is none. This is the first with a view's texel data, from
 * `number` on along a chain. */
static uint16_t ds3di_skip_to_original(const ds3di_originals *originals, const ds3di_view *view, uint16_t number)
{
    while (number && originals->at[number - 1].content != view->content)
        number = originals->at[number - 1].next;
    return number;
}

static uint16_t ds3di_first_original(const ds3di_originals *originals, const ds3di_view *view)
{
    return ds3di_skip_to_original(originals, view, originals->chains[view->content % DS3DI_ORIGINAL_CHAINS]);
}

static uint16_t ds3di_next_original(const ds3di_originals *originals, const ds3di_view *view, uint16_t number)
{
    return ds3di_skip_to_original(originals, view, originals->at[number - 1].next);
}

/* The original that a view last showed, unless its place has gone to another texture. */
static uint16_t ds3di_own_original(const ds3di_originals *originals, const ds3di_view *view)
{
    return view->original && originals->at[view->original - 1].content == view->content ? view->original : 0;
}

/* The original with just a view's colours. */
static uint16_t ds3di_equal_original(const ds3di_originals *originals, const ds3di_view *view)
{
    uint16_t number = ds3di_first_original(originals, view);

    while (number && originals->at[number - 1].color_sum != view->color_sum)
        number = ds3di_next_original(originals, view, number);
    return number;
}

/* Makes room by forgetting the original that has gone unused longest, unless this frame or the last has shown it. */
static uint16_t ds3di_free_original(ds3di_originals *originals, uint64_t now)
{
    size_t oldest = 0;

    if (originals->count < DS3DI_ORIGINALS)
        return (uint16_t)++originals->count;
    for (size_t k = 1; k < DS3DI_ORIGINALS; k++)
        oldest = originals->at[k].used_at < originals->at[oldest].used_at ? k : oldest;
    if (originals->at[oldest].used_at + 1 >= now)
        return 0;

    uint16_t *link = &originals->chains[originals->at[oldest].content % DS3DI_ORIGINAL_CHAINS];
    while (*link != oldest + 1)
        link = &originals->at[*link - 1].next;
    *link = originals->at[oldest].next;
    return (uint16_t)(oldest + 1);
}

/* Remembers a view whose picture the pack has just given. Returns its number, or 0 if there is no room. */
static uint16_t ds3di_add_original(ds3di_originals *originals, const ds3di_view *view, const uint16_t *colors,
                                   size_t count, uint64_t now)
{
    const uint16_t number = ds3di_free_original(originals, now);

    if (!number)
        return 0;
    ds3di_original *original = &originals->at[number - 1];
    uint16_t *chain = &originals->chains[view->content % DS3DI_ORIGINAL_CHAINS];
    original->content = view->content;
    original->color_sum = view->color_sum;
    original->used_at = now;
    original->picture = view->replacement.picture;
    memcpy(original->colors, colors, 2 * count);
    original->next = *chain;
    *chain = number;
    originals->additions++;
    return number;
}

/* Gives a view an original's picture if its colours are a fade of that one's, with an error less than `bound`. Returns
 * the lesser of the two. */
static int32_t ds3di_try_original(const ds3di_originals *originals, uint16_t number, ds3di_view *view,
                                  const uint16_t *colors, size_t count, int32_t bound)
{
    const ds3di_original *original = &originals->at[number - 1];
    ds3di_replacement replacement = {original->picture, {0, 0, 0}, {0, 0, 0}, false};
    const int32_t error = ds3di_fit_fade(&replacement, original->colors, colors, count);

    if (error >= bound)
        return bound;
    view->replacement = replacement;
    view->original = number;
    return error;
}

/* Gives a view the tinted picture of an original, if one fits. It stays with the one that it last showed while that
 * fits, since near the end of a fade all of them do. */
static void ds3di_follow_fade(const ds3di_originals *originals, ds3di_view *view, const uint16_t *colors, size_t count)
{
    const uint16_t own = ds3di_own_original(originals, view);
    uint16_t number = ds3di_first_original(originals, view);
    int32_t error = DS3DI_NO_FIT;

    if (own && ds3di_try_original(originals, own, view, colors, count, error) < error)
        return;
    for (int tries = 0; number && tries < DS3DI_MOST_FITS; tries++) {
        if (number != own)
            error = ds3di_try_original(originals, number, view, colors, count, error);
        number = ds3di_next_original(originals, view, number);
    }
}

#endif
