/* ds3d texture list: prints the textures and palettes of ROMs, containers, traces or raw data. */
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
    for (size_t k = 0; k < tex->palettes.count && nitro_file_of(tex); k++)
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

static json_t *json_of_drawn(const catalog *one, const drawn_texture *drawn)
{
    json_t *made = json_of_texture(one, one->textures.at);

    json_object_update_new(made, json_pack("{sI si si}", "frame", (json_int_t)drawn->frame, "address",
                                           (int)drawn->address, "palette_address", (int)drawn->palette_address));
    return made;
}

static bool print_drawn(void *count, const catalog *one, const drawn_texture *drawn)
{
    const int width = (int)strlen(one->textures.at->name);

    progress_clear();
    if (wants_json()) {
        json_put(NULL, json_of_drawn(one, drawn));
        return true;
    }
    if (++*(size_t *)count == 1)
        print_heading(width, "USE");
    print_desc(one->textures.at, width);
    printf("first drawn in frame %" PRIu64 ", at 0x%05" PRIX32, drawn->frame, drawn->address);
    if (drawn->desc.format != FORMAT_DIRECT)
        printf(" with palette 0x%05" PRIX32, drawn->palette_address);
    printf("%s\n", drawn->desc.zero_transparent ? "; entry 0 transparent" : "");
    return true;
}

/* Prints where in its file a buffer is, unless it is the whole file, packed or not. */
static void print_place(const char *before, const buffer *in)
{
    const buffer *outer = in;

    while (outer->wrapping == WRAP_PACKED)
        outer = outer->parent;
    if (outer->parent)
        printf("%s%s", before, buffer_place(in).text);
}

static void print_texture(const texture_source *source, const stored_texture *tex, int width)
{
    const catalog *from = &source->catalog;
    const stored_texture *sharer = earlier_sharer(from, tex);

    print_desc(tex, width);
    print_palettes_of(from, tex);
    if (tex->desc.zero_transparent)
        printf("; entry 0 transparent");
    if (tex->picture_width != tex->desc.width || tex->picture_height != tex->desc.height)
        printf("; picture %ux%u", tex->picture_width, tex->picture_height);
    if (sharer)
        printf("; shares texels with %s", sharer->name);
    if (nitro_file_of(tex))
        print_place("; in ", nitro_file_of(tex));
    else if (!from->is_raw)
        printf("; raw in %s", describe_range(source, tex->where[TEXELS].extents.at[0]).text);
    putchar('\n');
}

/* Only the palettes of containers have names, and they come first. */
static void print_catalog(const texture_source *source)
{
    const catalog *from = &source->catalog;
    const int width = name_width(from);

    if (from->textures.count + from->palettes.count > 0)
        print_heading(width, "PALETTE");
    ARRAY_EACH (const stored_texture, tex, from->textures)
        print_texture(source, tex, width);
    for (size_t k = 0; k < from->palettes.count && from->palettes.at[k].name[0]; k++) {
        const stored_palette *palette = &from->palettes.at[k];
        if (k == 0)
            printf("\n%-*s   ROOM\n", width, "PALETTE");
        printf("%-*s  %5zu", width, palette->name, palette->where.size / 2);
        if (palette->where.size > 0)
            print_place("  ", palette->where.extents.at[0].buffer);
        putchar('\n');
    }
}

/* The list of textures is open. */
static void put_catalog(const catalog *from)
{
    ARRAY_EACH (const stored_texture, tex, from->textures)
        json_put(NULL, json_of_texture(from, tex));
    json_close();
    json_open("palettes", "[]");
    ARRAY_EACH (const stored_palette, palette, from->palettes)
        if (palette->name[0])
            json_put(NULL,
                     json_pack("{ss sI ss?}", "name", palette->name, "room", (json_int_t)(palette->where.size / 2),
                               "place",
                               palette->where.size ? buffer_place(palette->where.extents.at[0].buffer).text : NULL));
    json_close();
}

static bool list_file(const char *path)
{
    texture_source source;
    size_t count = 0;
    bool good = open_source_operand(&source, path, MODEL_HARDWARE);

    json_open(NULL, "{}");
    json_put("path", json_path(path));
    if (good) {
        json_open("textures", "[]");
        good = !source.trace || visit_drawn_textures(&source, print_drawn, &count);
        if (wants_json())
            put_catalog(&source.catalog);
        else
            print_catalog(&source);
        report_coverage(&source);
    }
    json_put("ok", json_boolean(good));
    json_close();
    source_close(&source);
    return good;
}

int command_texture_list(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TABLE(skipped_options, NULL),
        OPTION_TABLE(json_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d texture list", "FILE...", "Shows the textures and palettes in ROMs, containers, traces or raw data.", 1,
        ANY_NUMBER,          options};
    const char **paths = options_parse(&syntax, argc, argv);
    bool good = true;

    json_start(stdout);
    json_open("files", "[]");
    for (size_t k = 0; paths[k]; k++) {
        if (paths[1] && !wants_json())
            printf("%s%s:\n", k > 0 ? "\n" : "", paths[k]);
        fflush(stdout);
        good &= list_file(paths[k]);
    }
    json_finish();
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
