/* ds3d texture list: prints the textures and palettes of a container, a trace or raw data. */
#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/catalog/pairing.h"
#include "texture/files/trace_source.h"

static int name_width(const catalog *from)
{
    size_t width = strlen("TEXTURE");

    for (size_t k = 0; k < from->textures.count; k++)
        width = MAX(width, strlen(from->textures.at[k].name));
    for (size_t k = 0; k < from->palettes.count; k++)
        width = MAX(width, strlen(from->palettes.at[k].name));
    return (int)width;
}

static void print_palettes_of(const catalog *from, const stored_texture *tex)
{
    for (size_t k = 0; k < tex->palettes.count && !from->is_raw; k++)
        printf("%s%s", from->palettes.at[tex->palettes.at[k]].name, k + 1 < tex->palettes.count ? ", " : " ");
    printf("(%s)", pairing_texts[tex->pairing]);
}

/* The first texture before this one that has some of its texels. */
static const stored_texture *earlier_sharer(const catalog *from, const stored_texture *tex)
{
    const stored_texture *found = NULL;

    for (const stored_texture *other = tex;
         other > from->textures.at && nitro_file_of(&other[-1]) == nitro_file_of(tex); other--)
        if (locations_overlap(&tex->where[TEXELS], &other[-1].where[TEXELS]))
            found = other - 1;
    return found;
}

static void print_heading(int width, const char *last)
{
    printf("%-*s  FORMAT  SIZE       COLOURS  %s\n", width, "TEXTURE", last);
}

static void print_desc(const stored_texture *tex, int width)
{
    char size[24];

    snprintf(size, sizeof size, "%ux%u", tex->desc.width, tex->desc.height);
    printf("%-*s  %-6s  %-9s  %7zu  ", width, tex->name, name_of_format(tex->desc.format), size, tex->colors_needed);
}

static bool print_drawn(void *count, const catalog *one, const drawn_texture *drawn)
{
    const int width = (int)strlen(one->textures.at->name);

    progress_clear();
    if (++*(size_t *)count == 1)
        print_heading(width, "USE");
    print_desc(one->textures.at, width);
    printf("first drawn in frame %" PRIu64 ", at 0x%05" PRIX32, drawn->frame, drawn->address);
    if (drawn->desc.format != FORMAT_DIRECT)
        printf(" with palette 0x%05" PRIX32, drawn->palette_address);
    printf("%s\n", drawn->desc.zero_transparent ? "; entry 0 transparent" : "");
    return true;
}

static void print_texture(const catalog *from, const stored_texture *tex, int width)
{
    const stored_texture *sharer = earlier_sharer(from, tex);

    print_desc(tex, width);
    print_palettes_of(from, tex);
    if (tex->desc.zero_transparent)
        printf("; entry 0 transparent");
    if (tex->picture_width != tex->desc.width || tex->picture_height != tex->desc.height)
        printf("; picture %ux%u", tex->picture_width, tex->picture_height);
    if (sharer)
        printf("; shares texels with %s", sharer->name);
    putchar('\n');
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the wrappers */
static void print_members(const buffer *in)
{
    if (in && in->parent)
        print_members(in->parent);
    if (in && in->wrapping == WRAP_NARC)
        printf("  member %u", in->member);
}

static void print_catalog(const catalog *from)
{
    const int width = name_width(from);

    print_heading(width, "PALETTE");
    for (size_t k = 0; k < from->textures.count; k++)
        print_texture(from, &from->textures.at[k], width);
    if (from->is_raw || from->palettes.count == 0)
        return;
    printf("\n%-*s   ROOM\n", width, "PALETTE");
    ARRAY_EACH (const stored_palette, palette, from->palettes) {
        printf("%-*s  %5zu", width, palette->name, palette->where.size / 2);
        print_members(palette->where.extents.count ? palette->where.extents.at[0].buffer : NULL);
        putchar('\n');
    }
}

int command_texture_list(int argc, const char **argv)
{
    const command_syntax syntax = {
        "ds3d texture list", "FILE", "Shows the textures and palettes in a container, a trace or raw data.", 1, 1,
        source_options};
    const char **operands = options_parse(&syntax, argc, argv);
    texture_source source;
    size_t count = 0;
    const bool good = open_source_operand(&source, operands[0], MODEL_HARDWARE) &&
                      (!source.trace || visit_drawn_textures(&source, print_drawn, &count));

    if (good && source.catalog.textures.count + source.catalog.palettes.count > 0)
        print_catalog(&source.catalog);
    source_close(&source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
