/* Takes a line's layers, and gives its mixed rows, exact or enlarged.
 *
 * All but the *fine* layers, which are the 3D one and those that show a shadow, are the same in every row. So they are
 * stacked once, at the console's size, and the two foremost entries of each pixel are enlarged in their place. */
#ifndef DS3DI_COMPOSE_LAYERS_H
#define DS3DI_COMPOSE_LAYERS_H

#include "bitmaps.h"
#include "kernels.h"
#include "sides.h"

/* `pixels` may be null, which is a transparent line. */
static void ds3di_start_source(ds3di_line_source *source, const uint16_t *pixels)
{
    if (pixels)
        memcpy(source->native, pixels, DS3D_WIDTH * sizeof *pixels);
    else
        memset(source->native, 0, DS3D_WIDTH * sizeof *pixels);
    memset(source->shadowed, 0, sizeof source->shadowed);
    source->run_count = 0;
}

/* From a native line to a row of the compositor's width. */
static void ds3di_enlarge_line(const ds3d_compositor *self, const uint32_t *native, uint32_t *out)
{
    const size_t side = ds3di_enlarged_column(self, 0);

    DS3DI_FOR_ROW(self, ds3di_fill_words, native[DS3DI_LEFT_SIDE], side, out);
    DS3DI_FOR_ROW(self, ds3di_repeat_words, native, DS3D_WIDTH, self->scale, out + side);
    DS3DI_FOR_ROW(self, ds3di_fill_words, native[DS3DI_RIGHT_SIDE], side, out + self->width - side);
}

static void ds3di_read_layer(ds3d_compositor *self, const ds3d_line *line, int layer)
{
    ds3di_line_source *source = &self->sources[layer];

    ds3di_start_source(source, line->layers[layer]);
    if (layer == DS3D_OBJ && line->obj_attributes)
        memcpy(source->attributes, line->obj_attributes, DS3D_WIDTH);
    else
        memset(source->attributes, layer == DS3D_OBJ ? 0 : line->bgcnt[layer] & 3, DS3DI_LINE_LENGTH);
    if (layer == DS3D_OBJ)
        ds3di_find_sprites(self, line);
    else if (layer >= DS3D_BG2)
        ds3di_find_background(self, line, layer);
    ds3di_continue_layer(self, line, layer);
}

/* With no window, only the sprites' tags differ along a line. */
static void ds3di_tag_layer(ds3d_compositor *self, const ds3d_line *line, int layer, const ds3di_tag_rule *rule,
                            uint32_t *tags)
{
    const bool varies = line->window || layer == DS3D_OBJ;

    DS3DI_FOR_ROW(self, ds3di_tag_row, rule, self->sources[layer].attributes, self->window,
                  varies ? (size_t)DS3DI_LINE_LENGTH : 16, tags);
    if (!varies)
        DS3DI_FOR_ROW(self, ds3di_fill_words, tags[0], DS3DI_LINE_LENGTH, tags);
}

/* Its colour goes along with its tags, which makes them its entries. */
static void ds3di_start_with_backdrop(ds3d_compositor *self, const ds3d_line *line)
{
    ds3di_tag_rule rule = ds3di_read_tag_rule(line, DS3DI_BACKDROP);

    rule.always |= ds3di_is_blanked(line) ? self->effects.kept : 2 * ds3di_spread(line->backdrop);
    memset(self->sources[DS3DI_BACKDROP].attributes, 3, DS3DI_LINE_LENGTH);
    ds3di_tag_layer(self, line, DS3DI_BACKDROP, &rule, self->native_top);
    memset(self->native_under, 0, sizeof self->native_under);
}

/* Once for a line. */
static void ds3di_stack_layers(ds3d_compositor *self, const ds3d_line *line)
{
    if (line->window)
        memcpy(self->window, line->window, DS3D_WIDTH);
    else
        memset(self->window, 0xFF, DS3D_WIDTH);
    ds3di_continue_window(self->window);
    self->effects = ds3di_read_effects(self, line);
    self->fine_count = 0;
    ds3di_start_with_backdrop(self, line);

    for (int layer = 0; layer < DS3D_LAYERS; layer++) {
        ds3di_line_source *source = &self->sources[layer];
        const ds3di_tagged_row row = {source->native_pixels, source->native_tags, 0};
        const ds3di_tag_rule rule = ds3di_read_tag_rule(line, layer);
        const bool is_3d = ds3di_is_3d_layer(line, layer);

        if (!ds3di_layer_is_on(line, layer))
            continue;
        if (is_3d)
            memset(source->attributes, line->bgcnt[layer] & 3, DS3DI_LINE_LENGTH);
        else
            ds3di_read_layer(self, line, layer);
        ds3di_tag_layer(self, line, layer, &rule, source->native_tags);
        if (is_3d || source->run_count > 0) {
            self->fine[self->fine_count++] = source;
            continue;
        }
        DS3DI_FOR_ROW(self, ds3di_widen_row, source->native, DS3DI_LINE_LENGTH, source->native_pixels);
        DS3DI_FOR_ROW(self, ds3di_stack_row, &row, DS3DI_LINE_LENGTH, self->native_top, self->native_under);
    }
}

/* The caller fills in the fine layers. For an initialiser, unoptimised clang++ would keep their zeros as a global. */
static ds3di_layer_stack ds3di_start_stack(const ds3d_compositor *self, bool native)
{
    ds3di_layer_stack stack;

    memset(&stack, 0, sizeof stack);
    stack.top = native ? self->native_top : self->top;
    stack.under = native ? self->native_under : self->under;
    stack.fine_count = self->fine_count;
    return stack;
}

/* Once for a line, after that and before its enlarged rows. With no fine layer, it makes the one row that they all are.
 */
static void ds3di_enlarge_layers(ds3d_compositor *self)
{
    if (self->fine_count == 0) {
        const ds3di_layer_stack stack = ds3di_start_stack(self, true);
        DS3DI_FOR_ROW(self, ds3di_mix_row, &stack, &self->effects, DS3DI_LINE_LENGTH, self->native_mixed);
        ds3di_enlarge_line(self, self->native_mixed, self->mixed);
        return;
    }
    ds3di_enlarge_line(self, self->native_top, self->top);
    if (self->effects.any)
        ds3di_enlarge_line(self, self->native_under, self->under);
    for (size_t k = 0; k < self->fine_count; k++) {
        ds3di_enlarge_line(self, self->fine[k]->native_tags, self->fine[k]->tags);
        if (self->fine[k] != &self->sources[DS3D_BG0])
            ds3di_enlarge_unshadowed(self, self->fine[k]);
    }
}

/* Which of a line's rows: one of its enlarged ones, from 0, or this. */
enum { DS3DI_EXACT_ROW = DS3D_MAX_SCALE };

DS3DI_INLINE size_t ds3di_row_width(const ds3d_compositor *self, size_t row)
{
    return row == DS3DI_EXACT_ROW ? (size_t)DS3D_WIDTH : self->width;
}

/* A row of the 3D layer, scrolled. A scroll of 256 hides all of the console's, and so all of a wide one. */
static const uint32_t *ds3di_3d_row(ds3d_compositor *self, const ds3d_line *line, size_t row)
{
    const bool exact = row == DS3DI_EXACT_ROW;
    const ds3d_renderer *renderer = exact && self->enlarged ? line->exact : line->renderer;
    const size_t width = ds3di_row_width(self, row), rows = exact ? 1 : self->scale_y;
    const unsigned y = (unsigned)(line->y * rows + (exact ? 0 : row));
    const uint32_t scroll = ds3di_bits(line->bg0hofs, 0, 9);
    uint32_t *scrolled = self->sources[DS3D_BG0].pixels;

    if (!renderer || ds3d_picture_width(renderer) != width || ds3d_picture_height(renderer) != DS3D_HEIGHT * rows ||
        scroll == DS3D_WIDTH)
        memset(scrolled, 0, width * sizeof *scrolled);
    else if (scroll == 0)
        return ds3d_get_row(renderer, y);
    else
        ds3d_copy_row(renderer, y, scroll, DS3D_FORMAT_6665, scrolled);
    return scrolled;
}

static const uint16_t *ds3di_source_halfwords(const ds3d_compositor *self, const ds3di_line_source *source, size_t row)
{
    if (row == DS3DI_EXACT_ROW)
        return source->native;
    ds3di_read_shadows(self, source, row);
    return source->halfwords;
}

static const uint32_t *ds3di_source_row(const ds3d_compositor *self, const ds3di_line_source *source, size_t row)
{
    const uint16_t *halfwords = ds3di_source_halfwords(self, source, row);

    DS3DI_FOR_ROW(self, ds3di_widen_row, halfwords, ds3di_row_width(self, row), source->pixels);
    return source->pixels;
}

/* A row of all the layers together. */
static const uint32_t *ds3di_mixed_row(ds3d_compositor *self, const ds3d_line *line, size_t row)
{
    const bool exact = row == DS3DI_EXACT_ROW;
    ds3di_layer_stack stack = ds3di_start_stack(self, exact);

    if (!exact && self->fine_count == 0)
        return self->mixed;
    for (size_t k = 0; k < self->fine_count; k++) {
        const ds3di_line_source *source = self->fine[k];
        const bool is_3d = source == &self->sources[DS3D_BG0];

        stack.fine[k].pixels = is_3d ? ds3di_3d_row(self, line, row) : ds3di_source_row(self, source, row);
        stack.fine[k].tags = exact ? source->native_tags : source->tags;
        stack.fine[k].alpha_weight = is_3d ? DS3DI_TAG_WEIGHT : 0;
    }
    DS3DI_FOR_ROW(self, ds3di_mix_row, &stack, &self->effects, ds3di_row_width(self, row), self->mixed);
    return self->mixed;
}

#endif
