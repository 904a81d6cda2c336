/* Which palette belongs to a texture. A container does not say, but a model does, and names usually do. */
#include <ctype.h>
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

/* ---- Guessing ---- */

/* Without the endings that mark a name as a palette's or a texture's, and in small letters. */
static stored_name core_of(stored_name name)
{
    static const char *const endings[] = {"_pl", "_p", "_pal", "_pltt", "_tex"};
    const size_t length = strlen(name.text);

    for (size_t i = 0; i < length; i++)
        name.text[i] = (char)tolower((uint8_t)name.text[i]);
    for (size_t k = 0; k < sizeof endings / sizeof *endings; k++)
        if (length > strlen(endings[k]) && strcmp(name.text + length - strlen(endings[k]), endings[k]) == 0)
            name.text[length - strlen(endings[k])] = '\0';
    return name;
}

/* From 0 to 1000: the share of the two names that is made of pairs of letters in common, with a name's start and end
 * as letters too. Single letters in common are chance, and count for nothing. */
static unsigned similarity(stored_name first, stored_name second)
{
    char a[STORED_NAME_SIZE + 3], b[STORED_NAME_SIZE + 3];
    const int a_pairs = snprintf(a, sizeof a, "\n%s\n", core_of(first).text) - 1;
    const int b_pairs = snprintf(b, sizeof b, "\n%s\n", core_of(second).text) - 1;
    bool is_matched[STORED_NAME_SIZE + 1] = {false};
    unsigned common = 0;

    for (int i = 0; i < a_pairs; i++) {
        int k = 0;
        while (k < b_pairs && (is_matched[k] || a[i] != b[k] || a[i + 1] != b[k + 1]))
            k++;
        common += k < b_pairs;
        is_matched[MIN(k, b_pairs - 1)] |= k < b_pairs;
    }
    return 2000 * common / (unsigned)(a_pairs + b_pairs);
}

/* The likeliest palette has the flag for the texture's format, is no other texture's by name, and has the most
 * similar name. The texture may use any other that fits too, unless that is another's and its name is less like. */
static void guess(const catalog *self, stored_texture *of)
{
    const stored_palette *first = self->palettes + of->first_palette, *end = self->palettes + of->end_palette;
    const stored_palette *best = NULL;
    unsigned most = 0;

    for (const stored_palette *palette = first; palette < end; palette++) {
        const unsigned score = 1 + 4000U * palette_suits(palette, of) + 2000U * !palette->is_claimed +
                               similarity(palette->stored, of->stored);
        if (palette_holds(palette, of) && score > most) {
            most = score;
            best = palette;
        }
    }
    if (!best)
        return;
    of->pairing = end - first == 1 ? PAIRED_AS_ONLY : PAIRED_BY_GUESS;
    APPEND(of->palettes, of->palette_count, (size_t)(best - self->palettes));
    for (const stored_palette *palette = first; palette < end; palette++)
        if (palette != best && palette_holds(palette, of) &&
            (!palette->is_claimed || best->is_claimed ||
             similarity(palette->stored, of->stored) > similarity(best->stored, of->stored)))
            APPEND(of->palettes, of->palette_count, (size_t)(palette - self->palettes));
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
        for (size_t p = 0; p < of->palette_count; p++)
            self->palettes[of->palettes[p]].is_claimed = true;
    }
    for (size_t k = 0; k < self->texture_count; k++) {
        stored_texture *of = &self->textures[k];
        if (of->palette_count == 0 && of->end_palette > of->first_palette)
            guess(self, of);
        for (size_t p = 0; p < of->palette_count; p++)
            self->palettes[of->palettes[p]].is_paired = true;
    }
}
