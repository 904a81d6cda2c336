/* Pairs by materials, then by names, then by a guess; see pairing.h. */
#include "pairing.h"

#include <ctype.h>
#include <stdio.h>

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

static void pair_by_name(const catalog *self, stored_texture *tex, const char *name, pairing how)
{
    for (size_t k = tex->first_palette; k < tex->end_palette; k++) {
        const stored_palette *palette = &self->palettes.at[k];
        if (strcmp(palette->stored.text, name) == 0 && palette_holds(palette, tex) &&
            !is_paired_with(self, tex, palette)) {
            ARRAY_APPEND(tex->palettes, k);
            tex->pairing = how;
            return;
        }
    }
}

/* ---- By materials ---- */

/* A ROM has too many materials to go through for each texture, so they are sorted in this order. */
static int compare_materials(const void *first, const void *second)
{
    const material *a = first, *b = second;
    int order = strcmp(a->texture.text, b->texture.text);

    order = order ? order : strcmp(a->palette.text, b->palette.text);
    order = order ? order : (a->ordinal > b->ordinal) - (a->ordinal < b->ordinal);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* The number of the first material that does not sort before this one. */
static size_t find_material(const catalog *self, const material *key)
{
    size_t first = 0, end = self->materials.count;

    while (first < end) {
        const size_t middle = (first + end) / 2;
        if (compare_materials(&self->materials.at[middle], key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* What the nearest model that pairs a texture with a palette says. */
typedef struct evidence {
    unsigned distance, number; /* in Nitro files, and of its material */
    const stored_palette *palette;
} evidence;

static int compare_evidence(const void *first, const void *second)
{
    const evidence *a = first, *b = second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a->number > b->number) - (a->number < b->number);
}

/* The candidates are a model that the user has given, which counts as near as the texture's own file and sorts first,
 * and the models on either side of that file. The result has no palette if none of them names the pair. */
static evidence find_evidence(const catalog *self, const stored_texture *tex, const stored_palette *palette)
{
    const unsigned own = nitro_file_of(tex)->ordinal;
    const size_t after = find_material(self, &(material){tex->stored, palette->stored, own, 0});
    const size_t candidates[] = {find_material(self, &(material){tex->stored, palette->stored, 0, 0}), after - 1,
                                 after};
    evidence best = {UINT32_MAX, 0, NULL};

    for (size_t k = 0; k < 3; k++) {
        const material *said = candidates[k] < self->materials.count ? &self->materials.at[candidates[k]] : NULL;
        if (!said || strcmp(said->texture.text, tex->stored.text) != 0 ||
            strcmp(said->palette.text, palette->stored.text) != 0)
            continue;

        const evidence one = {said->ordinal ? MAX(said->ordinal, own) - MIN(said->ordinal, own) : 0, said->number,
                              palette};
        best = compare_evidence(&one, &best) < 0 ? one : best;
    }
    return best;
}

/* Names recur from model to model, so only the nearest model that names the texture counts. */
static void pair_by_materials(const catalog *self, stored_texture *tex)
{
    const size_t first = find_material(self, &(material){.texture = tex->stored});
    ARRAY(evidence) found = {0};

    if (first == self->materials.count || strcmp(self->materials.at[first].texture.text, tex->stored.text) != 0)
        return;
    for (size_t k = tex->first_palette; k < tex->end_palette; k++) {
        const evidence one = find_evidence(self, tex, &self->palettes.at[k]);
        if (one.palette && palette_holds(one.palette, tex))
            ARRAY_APPEND(found, one);
    }
    if (found.count > 1)
        qsort(found.at, found.count, sizeof *found.at, compare_evidence);
    for (size_t k = 0; k < found.count && found.at[k].distance == found.at[0].distance; k++)
        if (k == 0 || found.at[k].number != found.at[k - 1].number) /* two palettes can have one name */
            pair_by_name(self, tex, found.at[k].palette->stored.text, PAIRED_BY_MATERIAL);
    free(found.at);
}

/* ---- By names ---- */

static void pair_by_names(const catalog *self, stored_texture *tex)
{
    char name[STORED_NAME_SIZE + 4];

    snprintf(name, sizeof name, "%s_pl", tex->stored.text);
    pair_by_name(self, tex, name, PAIRED_BY_SUFFIX);
    if (tex->palettes.count == 0)
        pair_by_name(self, tex, tex->stored.text, PAIRED_BY_NAME);

    name[strlen(tex->stored.text)] = '\0';
    char *dot = strrchr(name, '.');
    if (tex->palettes.count == 0 && dot && dot[1] && strspn(dot + 1, "0123456789") == strlen(dot + 1)) {
        *dot = '\0';
        pair_by_name(self, tex, name, PAIRED_BY_STEM);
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

/* Dice's coefficient of the names' pairs of adjacent letters, from 0 to 1000. A name's start and end count as
 * letters. */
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

/* The likeliest palette has the flag for the texture's format; failing that, is not surely another texture's; and
 * then has the most similar name. Any other that is long enough is listed after it, unless that is surely another's,
 * the likeliest is not, and its name is no more similar. */
static void guess(const catalog *self, stored_texture *tex)
{
    const stored_palette *first = self->palettes.at + tex->first_palette, *end = self->palettes.at + tex->end_palette;
    const stored_palette *best = NULL;
    unsigned most = 0;

    for (const stored_palette *palette = first; palette < end; palette++) {
        const unsigned score = 1 + 4000U * palette_suits(palette, tex) + 2000U * !palette->is_surely_paired +
                               similarity(palette->stored, tex->stored);
        if (palette_holds(palette, tex) && score > most) {
            most = score;
            best = palette;
        }
    }
    if (!best)
        return;
    tex->pairing = end - first == 1 ? PAIRED_AS_ONLY : PAIRED_BY_GUESS;
    ARRAY_APPEND(tex->palettes, (size_t)(best - self->palettes.at));
    for (const stored_palette *palette = first; palette < end; palette++)
        if (palette != best && palette_holds(palette, tex) &&
            (!palette->is_surely_paired || best->is_surely_paired ||
             similarity(palette->stored, tex->stored) > similarity(best->stored, tex->stored)))
            ARRAY_APPEND(tex->palettes, (size_t)(palette - self->palettes.at));
}

void pair_palettes(catalog *self)
{
    for (size_t k = 0; k < self->materials.count; k++)
        self->materials.at[k].number = (unsigned)k;
    if (self->materials.count > 1)
        qsort(self->materials.at, self->materials.count, sizeof *self->materials.at, compare_materials);
    for (size_t k = 0; k < self->textures.count; k++) {
        stored_texture *tex = &self->textures.at[k];
        pair_by_materials(self, tex);
        if (tex->palettes.count == 0)
            pair_by_names(self, tex);
        for (size_t p = 0; p < tex->palettes.count; p++)
            self->palettes.at[tex->palettes.at[p]].is_surely_paired = true;
    }
    for (size_t k = 0; k < self->textures.count; k++) {
        stored_texture *tex = &self->textures.at[k];
        if (tex->palettes.count == 0 && tex->end_palette > tex->first_palette)
            guess(self, tex);
        for (size_t p = 0; p < tex->palettes.count; p++)
            self->palettes.at[tex->palettes.at[p]].is_paired = true;
    }
}
