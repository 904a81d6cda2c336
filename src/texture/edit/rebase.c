/* A three-way merge of pictures; see rebase.h. */
#include "rebase.h"

#include "texture/encode/indexed_picture.h"

static bool have_same_bytes(const texture *a, const texture *b)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        if (!blob_equals(a->pieces[p], b->pieces[p]))
            return false;
    return a->desc.zero_transparent == b->desc.zero_transparent;
}

bool is_picture_edited(const picture *from, const texture *old, color_model model)
{
    rgba *decoded = texture_decode(old, model);
    bool is_edited = false;

    for (size_t pixel = 0; pixel < pixel_count(from) && !is_edited; pixel++)
        is_edited = !same_pixel(from->pixels[pixel], decoded[texel_under(from, pixel, old->desc.width)]);
    free(decoded);
    if (is_edited || match_indices(from, old, model) != INDICES_SAME)
        return is_edited;

    texture taken = texture_copy(old);
    is_edited = take_indices(&taken, from, model, palette_colors(old)) && !have_same_bytes(&taken, old);
    texture_free(&taken);
    return is_edited;
}

static bool rebase_indices(picture *self, const texture *old, const texture *now, color_model model)
{
    const unsigned values = 1U << formats[old->desc.format].bits;
    bool has_changed[256] = {false};

    for (unsigned value = 0; value < values; value++) {
        const rgba before = value_to_rgba(old, model, value), after = value_to_rgba(now, model, value);
        has_changed[value] = memcmp(&before, &after, sizeof before) != 0 &&
                             (value >= self->entry_count || same_color(self->entries[value], before));
        for (; has_changed[value] && self->entry_count <= value; self->entry_count++)
            self->entries[self->entry_count] = value_to_rgba(now, model, self->entry_count);
        if (has_changed[value])
            self->entries[value] = after;
    }
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        const size_t texel = texel_under(self, pixel, old->desc.width);
        if (self->indices[pixel] == texel_value(old, texel))
            self->indices[pixel] = (uint8_t)texel_value(now, texel);
        else if (has_changed[self->indices[pixel]])
            return false;
        for (; self->entry_count <= self->indices[pixel]; self->entry_count++)
            self->entries[self->entry_count] = value_to_rgba(now, model, self->entry_count);
        self->pixels[pixel] = self->entries[self->indices[pixel]];
    }
    return true;
}

bool rebase_picture(picture *self, const texture *old, const texture *now, color_model model)
{
    if (have_same_bytes(old, now))
        return true;
    if (match_indices(self, old, model) == INDICES_SAME)
        return rebase_indices(self, old, now, model);

    rgba *before = texture_decode(old, model), *after = texture_decode(now, model);
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++) {
        const size_t texel = texel_under(self, pixel, old->desc.width);
        if (same_pixel(self->pixels[pixel], before[texel]))
            self->pixels[pixel] = after[texel];
    }
    free(self->indices); /* they no longer say what it shows */
    self->indices = NULL;
    free(before);
    free(after);
    return true;
}
