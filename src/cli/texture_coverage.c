/* Says what `ds3d texture list` and `export` have not shown: data in no container, and where the textures of --with
 * were found, if anywhere. See texture.h. */
#include <inttypes.h>

#include "base/hash_name.h"
#include "base/report.h"
#include "texture.h"
#include "texture/rom/walk.h"

enum { MOST_PLACES_SHOWN = 4 };

/* Where a range lies: its place, its offset in that, and its offset in a ROM if it is stored plain. */
static rom_stretch locate(const texture_source *source, extent range)
{
    return source->is_rom ? rom_locate(&source->rom.image, range)
                          : (rom_stretch){.place = buffer_place(range.buffer), .offset = range.at};
}

place describe_range(const texture_source *source, extent range)
{
    const rom_stretch found = locate(source, range);
    place out;

    snprintf(out.text, sizeof out.text, "%.360s%s0x%zX%s", found.place.text, found.place.text[0] ? ", at " : "",
             found.is_plain ? found.rom_offset : found.offset, found.is_plain ? " of the ROM" : "");
    return out;
}

static json_t *json_of_range(const texture_source *source, extent range)
{
    const rom_stretch found = locate(source, range);

    return json_pack("{ss sI so}", "place", found.place.text, "offset", (json_int_t)found.offset, "rom_offset",
                     found.is_plain ? json_integer((json_int_t)found.rom_offset) : json_null());
}

static json_t *json_of_sought(const texture_source *source, const sought_texture *one, const char *hash)
{
    static const char *const outcomes[] = {"nowhere", "raw", "container", "too often"};
    const stored_texture *tex =
        one->texture_number < SIZE_MAX ? &source->catalog.textures.at[one->texture_number] : NULL;
    const stored_palette *palette = one->outcome == FOUND_RAW ? usual_palette(&source->catalog, tex) : NULL;
    json_t *places = json_array();

    ARRAY_EACH (const found_piece, hit, one->hits[TEXELS])
        json_array_append_new(places, json_of_range(source, hit->bytes));
    return json_pack("{ss ss ss? sI so so}", "hash", hash, "found", outcomes[one->outcome], "texture",
                     tex ? tex->name : NULL, "count", (json_int_t)one->places, "places", places, "palette",
                     palette && !palette->is_fixed ? json_of_range(source, palette->where.extents.at[0]) : json_null());
}

/* The first few: a container's texture by its name, and any other by its place. */
static failure name_places(const texture_source *source, const sought_texture *one)
{
    failure list = {""};

    for (size_t k = 0; k < MIN(one->hits[TEXELS].count, MOST_PLACES_SHOWN); k++) {
        const extent hit = one->hits[TEXELS].at[k].bytes;
        const stored_texture *tex = texture_at_hit(&source->catalog, one, hit);
        fail_with(&list, "%s%s%s%s", list.cause, k ? "; " : "", tex ? "texture " : "",
                  tex ? tex->name : describe_range(source, hit).text);
    }
    if (one->places > MOST_PLACES_SHOWN)
        fail_with(&list, "%s; and more", list.cause);
    return list;
}

static void report_sought(const texture_source *source, const sought_texture *one, const char *hash)
{
    const char *path = source->paths[TEXELS];
    const stored_palette *palette =
        one->outcome == FOUND_RAW ? usual_palette(&source->catalog, &source->catalog.textures.at[one->texture_number])
                                  : NULL;

    if (one->outcome == FOUND_NOWHERE || one->outcome == FOUND_TOO_OFTEN)
        report("note: %s: %s %s", path, hash, why_not_found(one));
    else if (one->places > 1)
        report("note: %s: %s is in %" PRIu64 " places: %s", path, hash, one->places, name_places(source, one).cause);
    else if (one->outcome == FOUND_IN_CONTAINER)
        report("note: %s: %s is in a container: %s", path, hash, name_places(source, one).cause);
    if (palette && palette->is_fixed)
        report("note: %s: the palette of %s %s, so its colours cannot change", path, hash,
               one->palette_places > 1 ? "is in several places" : "was not found beside it or as raw data");
}

static void cover_drawn(const texture_source *source)
{
    size_t found = 0;

    json_open("drawn", "[]");
    ARRAY_EACH (const sought_texture, one, source->drawn.textures) {
        char hash[HASH_DIGITS + 1];
        hash_name_write(hash, one->hash);
        found += one->texture_number < SIZE_MAX;
        if (wants_json())
            json_put(NULL, json_of_sought(source, one, hash));
        else
            report_sought(source, one, hash);
    }
    json_close();
    if (source->spec.with_paths && !wants_json())
        report("note: %s: found %zu of the %zu textures that are drawn", source->paths[TEXELS], found,
               source->drawn.textures.count);
}

static void cover_skipped(const texture_source *source)
{
    const catalog *in = &source->catalog;
    const size_t unlisted = in->damaged_count + in->unknown_count - in->skipped.count;

    if (in->lists_unknown && in->skipped.count > 0 && !wants_json())
        printf("\n     BYTES  SKIPPED\n");
    json_open("skipped", "[]");
    ARRAY_EACH (const skipped_data, one, in->skipped) {
        if (wants_json())
            json_put(NULL, json_pack("{ss sI sI ss?}", "place", one->place, "offset", (json_int_t)one->at, "size",
                                     (json_int_t)one->size, "damage", one->cause));
        else if (in->lists_unknown)
            printf("%10zu  %s%sfrom 0x%zX: %s\n", one->size, one->place, one->place[0] ? ", " : "", one->at,
                   one->cause ? one->cause : "in no container");
    }
    json_close();
    if (in->lists_unknown && unlisted > 0)
        report("note: %s: %zu more places were skipped than can be listed", source->paths[TEXELS], unlisted);
    else if (unlisted > 0 && !source->spec.with_paths)
        report("note: %s: data in %zu place%s is in no container; 'list --skipped' shows where, and --with TRACE finds "
               "raw textures in it",
               source->paths[TEXELS], unlisted, unlisted == 1 ? "" : "s");
}

void report_coverage(const texture_source *source)
{
    fflush(stdout); /* so that the notes follow the list in a log of both */
    cover_drawn(source);
    cover_skipped(source);
}
