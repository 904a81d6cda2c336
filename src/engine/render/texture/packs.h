/* Texture packs: decides when to hash a texture and ask the host for a picture in its place, and what it shows in the
 * meantime (docs/texture-packs.md). ../setup/materials.h calls ds3di_find_replacement. */
#ifndef DS3DI_RENDER_TEXTURE_PACKS_H
#define DS3DI_RENDER_TEXTURE_PACKS_H

#include "levels.h"
#include "originals.h"
#include "surveys.h"

enum {
    DS3DI_SETTLING_FRAMES = 6, /* a palette that stays this long has settled; slow fades step less often than frames */
    DS3DI_CYCLE_BUDGET = 64 * 1024,  /* texels a frame, for views whose last colours had a picture of their own */
    DS3DI_CHANGE_BUDGET = 64 * 1024, /* for views that had settled, and whose new colours are a fade */
    DS3DI_OTHER_BUDGET = 16 * 1024,
    DS3DI_LONG_WAIT = 64, /* frames, after which an image that is larger than that budget may borrow from later ones */
    DS3DI_PROBES = 16
};

/* A key's place in a table of 2^bits. A new key takes a free place near its hash, or else the one there that has gone
 * unused longest, and gets a `used_at` of 0. */
static size_t ds3di_find_place(ds3di_pack_key *keys, int bits, uint32_t param, uint32_t palette)
{
    const size_t home = ds3di_hash_words(param, palette, bits);
    const ds3di_pack_key key = {param, palette, 0};
    size_t oldest = home;

    for (size_t probe = 0; probe < DS3DI_PROBES && keys[oldest].param; probe++) {
        const size_t at = (home + probe) & ((1U << bits) - 1);
        if (keys[at].param == param && keys[at].palette == palette)
            return at;
        oldest = keys[at].used_at < keys[oldest].used_at ? at : oldest;
    }
    keys[oldest] = key;
    return oldest;
}

static ds3di_survey *ds3di_find_survey(ds3di_packs *packs, ds3di_vram_copy *vram, uint32_t param)
{
    const size_t place = ds3di_find_place(packs->survey_keys, DS3DI_SURVEY_BITS, param, 0);

    ds3di_update_survey(&packs->surveys[place], vram, param, packs->survey_keys[place].used_at == 0);
    packs->survey_keys[place].used_at = vram->now;
    return &packs->surveys[place];
}

static void ds3di_renew_budget(ds3di_hash_budget *budget, uint64_t now)
{
    if (budget->frame != now) {
        budget->frame = now;
        budget->for_changes = DS3DI_CHANGE_BUDGET;
        budget->for_cycles = DS3DI_CYCLE_BUDGET;
        budget->for_others = ds3di_min(budget->for_others, 0) + DS3DI_OTHER_BUDGET;
        budget->turn = budget->next_turn;
        budget->next_turn = 0;
    }
}

/* Whether a settled view's change of colour is hashed before it is tried as a fade. The frame's first always is. */
static bool ds3di_can_afford_change(ds3di_hash_budget *budget, int32_t texels, uint64_t now)
{
    ds3di_renew_budget(budget, now);
    if (budget->for_changes <= 0)
        return false;
    budget->for_changes -= texels;
    return true;
}

/* Whether a view whose palette keeps changing may be hashed in this frame, which is then charged for it. */
static bool ds3di_can_afford_hash(ds3di_hash_budget *budget, const ds3di_view *view, int32_t texels, uint64_t now)
{
    ds3di_renew_budget(budget, now);
    if (view->was_found && !view->replacement.faded && texels <= budget->for_cycles) {
        budget->for_cycles -= texels;
        return true;
    }
    if (texels > DS3DI_OTHER_BUDGET && now - view->asked_at < DS3DI_LONG_WAIT)
        return false;
    if (budget->for_others <= 0 && (!budget->next_turn || view->asked_at < budget->next_turn))
        budget->next_turn = view->asked_at;
    if (budget->for_others <= 0 || (budget->turn && view->asked_at > budget->turn))
        return false;
    budget->for_others -= texels;
    return true;
}

/* Starts a view afresh. It counts as changing if its image has just gained another. */
static void ds3di_start_view(ds3di_packs *packs, ds3di_view *view, uint32_t param, uint64_t content, uint64_t now)
{
    const size_t place = ds3di_find_place(packs->arrival_keys, DS3DI_ARRIVAL_BITS, param, 0);
    const ds3di_arrivals first = {content, now, now, false};
    ds3di_arrivals *arrivals = &packs->arrivals[place];

    if (packs->arrival_keys[place].used_at == 0 || arrivals->content != content)
        *arrivals = first;
    if (arrivals->latest_at != now)
        arrivals->keep_coming =
            arrivals->latest_at != arrivals->first_at && now - arrivals->latest_at < DS3DI_SETTLING_FRAMES;
    packs->arrival_keys[place].used_at = arrivals->latest_at = now;

    memset(view, 0, sizeof *view);
    view->content = content;
    view->asked_at = now;
    view->busy_until = arrivals->keep_coming ? now + DS3DI_SETTLING_FRAMES : 0;
}

/* Whether a view that has no answer yet is to be hashed in this frame. */
static bool ds3di_may_hash(ds3di_packs *packs, const ds3di_view *view, uint32_t param, uint64_t now)
{
    return now >= view->busy_until ||
           ds3di_can_afford_hash(&packs->budget, view, (int32_t)ds3di_texel_count(param), now);
}

/* Notes the pack's answer for a view's present colours. */
static void ds3di_take_answer(ds3di_view *view, ds3d_picture picture)
{
    view->answered = true;
    view->was_found =
        picture.rgba && picture.width - 1 < DS3D_MAX_PICTURE_SIZE && picture.height - 1 < DS3D_MAX_PICTURE_SIZE;
    if (view->was_found) {
        memset(&view->replacement, 0, sizeof view->replacement);
        view->replacement.picture = picture;
    }
}

DS3DI_INLINE bool ds3di_is_exact(const ds3di_view *view) { return view->answered && view->was_found; }

/* The colours that a view uses, which are read only when they are needed. */
typedef struct {
    const ds3di_survey *survey; /* null until then */
    uint64_t sum;
    uint16_t colors[DS3DI_MOST_LISTED];
} ds3di_used_colors;

static void ds3di_need_colors(ds3di_used_colors *used, ds3d_renderer *renderer, const ds3di_cache_entry *entry)
{
    ds3di_packs *packs = &renderer->enlarged->packs;

    if (used->survey)
        return;
    used->survey = ds3di_find_survey(packs, &renderer->vram, entry->param);
    used->sum = ds3di_read_colors(packs->page_sums, &renderer->vram, used->survey, entry->palette, used->colors);
}

static void ds3di_ask_pack(ds3d_renderer *renderer, ds3di_view *view, const ds3di_cache_entry *entry,
                           ds3di_used_colors *used)
{
    ds3di_packs *packs = &renderer->enlarged->packs;
    ds3d_picture picture = {NULL, 0, 0};

    packs->pack.find(packs->pack.user, ds3di_hash_entry(renderer, entry), &picture);
    view->asked_at = renderer->vram.now;
    ds3di_take_answer(view, picture);
    if (view->was_found) {
        ds3di_need_colors(used, renderer, entry);
        view->original =
            ds3di_add_original(&packs->originals, view, used->colors, used->survey->sample_count, renderer->vram.now);
    }
}

/* Brings a view up to date, once in a frame. `changed` may be true for no reason, and for different ones on each back
 * end, so it only says when to compare checksums. */
static void ds3di_update_view(ds3d_renderer *renderer, ds3di_view *view, const ds3di_cache_entry *entry, bool is_new,
                              bool changed)
{
    ds3di_packs *packs = &renderer->enlarged->packs;
    ds3di_originals *originals = &packs->originals;
    const uint64_t now = renderer->vram.now;
    bool recolored = false;
    ds3di_used_colors used;

    used.survey = NULL;
    if (is_new || changed) {
        ds3di_need_colors(&used, renderer, entry);
        is_new |= view->content != used.survey->content;
        recolored = !is_new && view->color_sum != used.sum;
        if (is_new)
            ds3di_start_view(packs, view, entry->param, used.survey->content, now);
        view->color_sum = used.sum;
        view->answered &= !recolored;
    }

    /* A picture of its own, from an earlier answer or a new one. */
    const bool may_differ = is_new || recolored || view->additions != originals->additions;
    const uint16_t equal = may_differ && !view->answered ? ds3di_equal_original(originals, view) : 0;
    const bool waits = !equal && recolored && now >= view->busy_until &&
                       !ds3di_can_afford_change(&packs->budget, (int32_t)ds3di_texel_count(entry->param), now);
    if (equal) {
        ds3di_take_answer(view, originals->at[equal - 1].picture);
        view->original = equal;
    } else if (!view->answered && !waits && ds3di_may_hash(packs, view, entry->param, now)) {
        ds3di_ask_pack(renderer, view, entry, &used);
    }

    /* Failing that, another's. */
    if (may_differ && !ds3di_is_exact(view)) {
        memset(&view->replacement, 0, sizeof view->replacement);
        if (ds3di_first_original(originals, view)) {
            ds3di_need_colors(&used, renderer, entry);
            ds3di_follow_fade(originals, view, used.colors, used.survey->sample_count);
        }
    }
    if (waits && !view->replacement.picture.rgba)
        ds3di_ask_pack(renderer, view, entry, &used);
    if (ds3di_own_original(originals, view))
        originals->at[view->original - 1].used_at = now;
    view->additions = originals->additions;
    if (recolored)
        view->busy_until = now + DS3DI_SETTLING_FRAMES;
}

static bool ds3di_same_replacement(const ds3di_replacement *a, const ds3di_replacement *b)
{
    return a->picture.rgba == b->picture.rgba && a->picture.width == b->picture.width &&
           a->picture.height == b->picture.height && a->faded == b->faded &&
           ds3di_same_bytes(a->gain, b->gain, sizeof a->gain) && ds3di_same_bytes(a->bias, b->bias, sizeof a->bias);
}

/* Sets the replacement of a material, whose texture has this entry, or null for none. Returns whether there is one. */
static bool ds3di_find_replacement(ds3d_renderer *renderer, size_t material, const ds3di_cache_entry *entry,
                                   bool changed)
{
    ds3di_packs *packs = &renderer->enlarged->packs;

    if (!entry || !packs->pack.find) {
        memset(&packs->replacements[material], 0, sizeof packs->replacements[material]);
        return false;
    }
    const size_t place = ds3di_find_place(packs->view_keys, DS3DI_VIEW_BITS, entry->param, entry->palette);
    const uint64_t used_at = packs->view_keys[place].used_at;
    ds3di_view *view = &packs->views[place];

    /* A picture can arrive in a frame whose inputs are those of the last, and a view that was forgotten can differ. */
    if (used_at != renderer->vram.now) {
        const ds3di_replacement before = view->replacement;
        if (used_at + 1 < renderer->vram.now && ds3di_is_exact(view) && !ds3di_own_original(&packs->originals, view))
            view->answered = false; /* its original was forgotten while it was away, and a fade would need that */
        ds3di_update_view(renderer, view, entry, used_at == 0, changed);
        renderer->pack_changed |= used_at == 0 || !ds3di_same_replacement(&before, &view->replacement);
        packs->view_keys[place].used_at = renderer->vram.now;
    }
    packs->replacements[material] = view->replacement;
    return view->replacement.picture.rgba != NULL;
}

void ds3d_set_texture_pack(ds3d_renderer *renderer, const ds3d_texture_pack *pack)
{
    ds3di_enlargement *enlarged = renderer->enlarged;

    if (!enlarged || renderer->config.scale * renderer->config.scale_y == 1)
        return;
    memset(&enlarged->packs, 0, sizeof enlarged->packs);
    if (pack)
        enlarged->packs.pack = *pack;
    ds3di_empty_cache(&renderer->cache);
    renderer->pack_changed = true;
    ds3di_restart_bands(renderer);
}

#endif
