#include <inttypes.h>
#include <stdio.h>

#include "base/report.h"
#include "io/progress.h"
#include "texture.h"

static int name_width(const catalog *from)
{
    size_t width = strlen("TEXTURE");

    for (size_t k = 0; k < from->texture_count; k++)
        width = MAX(width, strlen(from->textures[k].name));
    for (size_t k = 0; k < from->palette_count; k++)
        width = MAX(width, strlen(from->palettes[k].name));
    return (int)width;
}

static void print_palettes_of(const catalog *from, const stored_texture *of)
{
    for (size_t k = 0; k < of->palette_count && !from->is_raw; k++)
        printf("%s%s", from->palettes[of->palettes[k]].name, k + 1 < of->palette_count ? ", " : " ");
    printf("(%s)", pairing_texts[of->pairing]);
}

/* The first texture before this one that has some of its texels. */
static const stored_texture *earlier_sharer(const catalog *from, const stored_texture *of)
{
    const stored_texture *found = NULL;

    for (const stored_texture *other = of;
         other > from->textures && other[-1].param.extents[0].part == of->param.extents[0].part; other--)
        if (sites_overlap(&of->places[TEXELS], &other[-1].places[TEXELS]))
            found = other - 1;
    return found;
}

static void print_heading(int width, const char *last)
{
    printf("%-*s  FORMAT  SIZE       COLOURS  %s\n", width, "TEXTURE", last);
}

static void print_shape(const stored_texture *of, int width)
{
    char size[24];

    snprintf(size, sizeof size, "%ux%u", of->shape.width, of->shape.height);
    printf("%-*s  %-6s  %-9s  %7zu  ", width, of->name, formats[of->shape.format].name, size, of->colors_needed);
}

static bool print_drawn(void *count, const catalog *one, const drawn_texture *drawn)
{
    const int width = (int)strlen(one->textures->name);

    progress_clear();
    if (++*(size_t *)count == 1)
        print_heading(width, "USE");
    print_shape(one->textures, width);
    printf("first drawn in frame %" PRIu64 ", at 0x%05" PRIX32, drawn->frame, drawn->address);
    if (drawn->shape.format != FORMAT_DIRECT)
        printf(" with palette 0x%05" PRIX32, drawn->palette_address);
    printf("%s\n", drawn->shape.hides_zero ? "; entry 0 transparent" : "");
    return true;
}

static void print_texture(const catalog *from, const stored_texture *of, int width)
{
    const stored_texture *sharer = earlier_sharer(from, of);

    print_shape(of, width);
    print_palettes_of(from, of);
    if (of->shape.hides_zero)
        printf("; entry 0 transparent");
    if (of->drawn_width != of->shape.width || of->drawn_height != of->shape.height)
        printf("; picture %ux%u", of->drawn_width, of->drawn_height);
    if (sharer)
        printf("; shares texels with %s", sharer->name);
    putchar('\n');
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the wrappers */
static void print_members(const part *in)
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
    for (size_t k = 0; k < from->texture_count; k++)
        print_texture(from, &from->textures[k], width);
    if (from->is_raw || from->palette_count == 0)
        return;
    printf("\n%-*s   ROOM\n", width, "PALETTE");
    for (const stored_palette *palette = from->palettes; palette < from->palettes + from->palette_count; palette++) {
        printf("%-*s  %5zu", width, palette->name, palette->place.size / 2);
        print_members(palette->place.count ? palette->place.extents[0].part : NULL);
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
    const bool good =
        source_open(&source, operands[0]) && (!source.trace || visit_drawn_textures(&source, print_drawn, &count));

    if (good && source.catalog.texture_count + source.catalog.palette_count > 0)
        print_catalog(&source.catalog);
    source_close(&source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
