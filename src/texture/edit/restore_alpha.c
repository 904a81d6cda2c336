/* Restores alpha by the picture's indices if they are the texture's; else by a key colour; else from the old texels,
 * if no transparent one was painted. See restore_alpha.h. */
#include "restore_alpha.h"

#include "texture/encode/indexed_picture.h"

/* An export gives invisible texels their colours too. Without alpha these show, often as one key colour. */
typedef struct comparison {
    size_t clear, covered; /* texels that are not opaque, and those of them that have another colour now */
    size_t erased;         /* opaque texels that have the key's colour now */
    rgba key;
    bool has_key; /* all that are not opaque are invisible and of one colour, which no other texel has */
} comparison;

static comparison compare(const picture *self, const rgba *decoded, unsigned width)
{
    comparison found = {.has_key = true};

    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        const rgba old = decoded[texel_under(self, pixel, width)];
        if (old.alpha == 255)
            continue;
        found.key = found.clear++ ? found.key : old;
        found.covered += !same_color(old, self->pixels[pixel]);
        found.has_key &= old.alpha == 0 && same_color(old, found.key);
    }
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        const rgba old = decoded[texel_under(self, pixel, width)];
        found.has_key &= old.alpha < 255 || !same_color(old, found.key);
        found.erased += found.key.alpha == 0 && old.alpha == 255 && !same_color(old, found.key) &&
                        same_color(self->pixels[pixel], found.key);
    }
    return found;
}

static bool restore_by_color(picture *self, const rgba *decoded, unsigned width, failure *why)
{
    const comparison found = compare(self, decoded, width);
    const bool by_key = found.has_key && found.covered < found.clear;

    if (found.clear == 0)
        return true;
    if (!by_key && found.covered + found.erased > 0)
        return fail_with(why, "the texture has transparency, and the picture was saved without alpha and does not show "
                              "what is to stay transparent; save it with alpha, or give --opaque");
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        rgba *color = &self->pixels[pixel];
        color->alpha = !by_key                         ? decoded[texel_under(self, pixel, width)].alpha
                       : same_color(*color, found.key) ? 0
                                                       : 255;
    }
    free(self->indices); /* its entries no longer match its pixels */
    self->indices = NULL;
    return true;
}

bool restore_alpha(picture *self, const texture *old, color_model model, failure *why)
{
    if (match_indices(self, old, model) == INDICES_SAME) {
        for (unsigned index = 0; index < MIN(self->entry_count, 1U << formats[old->desc.format].bits); index++)
            self->entries[index].alpha = value_to_rgba(old, model, index).alpha;
        for (size_t pixel = 0; pixel < pixel_count(self); pixel++)
            self->pixels[pixel] = self->entries[self->indices[pixel]];
        return true;
    }

    rgba *decoded = texture_decode(old, model);
    const bool good = restore_by_color(self, decoded, old->desc.width, why);
    free(decoded);
    return good;
}
