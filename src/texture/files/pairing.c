/* Which palette belongs to a texture. A container does not say, but a model does, and names usually do. */
#include <stdio.h>

#include "catalog.h"

const char *const pairing_texts[PAIRING_COUNT] = {
    [PAIRED_NEEDLESSLY] = "needs none",
    [PAIRED_BY_USER] = "as asked",
    [PAIRED_BY_TRACE] = "as drawn",
    [PAIRED_BY_MATERIAL] = "from the model's materials",
    [PAIRED_BY_SUFFIX] = "the texture's name plus _pl",
    [PAIRED_BY_NAME] = "the texture's name",
    [PAIRED_BY_STEM] = "the texture's name without its number",
    [PAIRED_AS_ONLY] = "the only palette",
    [PAIRED_BY_GUESS] = "a guess",
    [PAIRED_WITH_GREYS] = "none found, so greys",
};

static void pair_by_name(const catalog *self, stored_texture *of, const char *name, pairing how)
{
    for (size_t k = of->first_palette; k < of->end_palette; k++) {
        const stored_palette *palette = &self->palettes[k];
        if (strcmp(palette->stored.text, name) == 0 && palette_holds(palette, of) &&
            !is_paired_with(self, of, palette)) {
            APPEND(of->palettes, of->palette_count, k);
            of->pairing = how;
            return;
        }
    }
}

/* Names recur from model to model in an archive, so only the nearest that knows the texture is heard. */
static void pair_by_materials(const catalog *self, stored_texture *of, size_t part_number)
{
    size_t least = SIZE_MAX;

    for (size_t k = 0; k < self->material_count; k++) {
        const material *said = &self->materials[k];
        const size_t distance = MAX(said->part_number, part_number) - MIN(said->part_number, part_number);
        if (distance > least || strcmp(said->texture.text, of->stored.text) != 0)
            continue;

        const stored_palette *palette = find_palette(self, of, said->palette.text);
        if (!palette || !palette_holds(palette, of))
            continue;
        if (distance < least)
            of->palette_count = 0;
        least = distance;
        pair_by_name(self, of, said->palette.text, PAIRED_BY_MATERIAL);
    }
}

static void pair_by_names(const catalog *self, stored_texture *of)
{
    char name[STORED_NAME_SIZE + 4];

    snprintf(name, sizeof name, "%s_pl", of->stored.text);
    pair_by_name(self, of, name, PAIRED_BY_SUFFIX);
    if (of->palette_count == 0)
        pair_by_name(self, of, of->stored.text, PAIRED_BY_NAME);

    name[strlen(of->stored.text)] = '\0';
    char *dot = strrchr(name, '.');
    if (of->palette_count == 0 && dot && dot[1] && strspn(dot + 1, "0123456789") == strlen(dot + 1)) {
        *dot = '\0';
        pair_by_name(self, of, name, PAIRED_BY_STEM);
    }
}

static size_t common_prefix(const char *a, const char *b)
{
    size_t length = 0;

    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

/* It may use any palette that fits. The likeliest has the right flag and the most letters in common. */
static void guess(const catalog *self, stored_texture *of)
{
    size_t best = 0;

    for (size_t k = of->first_palette; k < of->end_palette; k++) {
        const stored_palette *palette = &self->palettes[k];
        const size_t score = (palette_suits(palette, of) ? STORED_NAME_SIZE + 2 : 1) +
                             common_prefix(palette->stored.text, of->stored.text);
        if (!palette_holds(palette, of))
            continue;
        APPEND(of->palettes, of->palette_count, k);
        if (score > best) {
            best = score;
            memmove(of->palettes + 1, of->palettes, (of->palette_count - 1) * sizeof *of->palettes);
            of->palettes[0] = k;
        }
        of->pairing = of->end_palette - of->first_palette == 1 ? PAIRED_AS_ONLY : PAIRED_BY_GUESS;
    }
}

void pair_palettes(catalog *self)
{
    size_t part_number = 0;

    for (size_t k = 0; k < self->texture_count; k++) {
        stored_texture *of = &self->textures[k];
        while (self->parts[part_number] != of->param.extents[0].part)
            part_number++;
        pair_by_materials(self, of, part_number);
        if (of->palette_count == 0)
            pair_by_names(self, of);
        if (of->palette_count == 0)
            guess(self, of);
    }
}
