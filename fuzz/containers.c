/* A container, in any wrappers, is refused with a cause or gives textures with safe and distinct names. One of them,
 * put back unedited, changes no byte. After an edit, the repacked file opens again and holds the new texels. */
#include <strings.h>

#include "fuzz.h"
#include "texture/containers/container.h"
#include "texture/containers/nitro.h"
#include "texture/containers/repack.h"
#include "texture/replace/identify_palette.h"

enum { MOST_UNPACKED = 1 << 20, MOST_TEXELS = 32 * 32, MOST_COLORS = 64, MOST_COMPARED = 64 };

static bool open_copy(catalog *out, blob file, size_t budget)
{
    failure why = {""};

    *out = (catalog){.budget = budget};
    const bool opened =
        catalog_scan(out, catalog_add_buffer(out, blob_copy(file.data, file.size), NULL, WRAP_NONE), &why);
    REQUIRE(opened || why.cause[0]);
    if (opened)
        catalog_finish(out);
    return opened;
}

static void check_names(const catalog *from)
{
    for (size_t k = 0; k < MIN(from->textures.count, MOST_COMPARED); k++) {
        const char *name = from->textures.at[k].name;
        REQUIRE(name[0] && name[0] != '.' && !strpbrk(name, "/\\:+"));
        for (size_t other = 0; other < k; other++)
            REQUIRE(strcasecmp(name, from->textures.at[other].name) != 0);
    }
}

/* The texture as `export` gives it: in the indexed formats, with its indices if `indexed` is set. */
static picture picture_of(const texture *from, bool indexed)
{
    picture made = {texture_decode(from, MODEL_HARDWARE), from->desc.width, .height = from->desc.height};

    if (!indexed || !is_indexed(from->desc.format))
        return made;
    made.indices = ALLOCATE(uint8_t, pixel_count(&made));
    made.entry_count = 1U << formats[from->desc.format].bits;
    for (unsigned value = 0; value < made.entry_count; value++)
        made.entries[value] = value_to_rgba(from, MODEL_HARDWARE, value);
    for (size_t pixel = 0; pixel < pixel_count(&made); pixel++)
        made.indices[pixel] = (uint8_t)texel_value(from, pixel);
    return made;
}

/* One pixel gets a new look. In an indexed picture it gets another entry, and that entry may get the look. */
static void paint_pixel(picture *self, uint8_t paint)
{
    const rgba color = {{paint, 12, 255}, paint % 3 ? 255 : 0};

    self->pixels[paint % 64] = color;
    if (!self->indices)
        return;
    self->indices[paint % 64] = (uint8_t)(paint % self->entry_count);
    if (paint % 5 < 3)
        self->entries[paint % self->entry_count] = color;
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++)
        self->pixels[pixel] = self->entries[self->indices[pixel]];
}

static void drop_alpha(picture *self)
{
    self->lacks_alpha = true;
    for (size_t pixel = 0; pixel < pixel_count(self); pixel++)
        self->pixels[pixel].alpha = 255;
    for (unsigned entry = 0; entry < self->entry_count; entry++)
        self->entries[entry].alpha = 255;
}

/* Replaces a texture with itself, but for a texel if `paint` is not 0. `form` says how the picture was saved. */
static bool repaint(catalog *in, size_t number, uint8_t paint, uint8_t form)
{
    const stored_texture *target = &in->textures.at[number];
    texture old = load_texture(target, usual_palette(in, target));
    picture edited = picture_of(&old, form & 1);
    replace_job job = {target,
                       form & 4 ? NULL : usual_palette(in, target),
                       &edited,
                       .options = {.effort = MIN_EFFORT},
                       .afresh = paint == 255 && texel_count(old.desc) == 64 && palette_colors(&old) <= MOST_COLORS,
                       .change_shared = paint % 2};
    replace_result result = {0};
    failure why;

    if (old.desc.format == FORMAT_4X4 && palette_colors(&old) > MOST_COLORS)
        paint = 0; /* the search would take most of the fuzzer's time */
    if (paint)
        paint_pixel(&edited, paint);
    if (form & 2)
        drop_alpha(&edited);

    const bool replaced =
        identify_palette(in, &job, (picture_clues){true, NULL}, &why) && catalog_replace(in, &job, &result, &why);
    REQUIRE(replaced || paint);
    free(result.decoded);
    picture_free(&edited);
    texture_free(&old);
    return replaced;
}

/* The repacked file must open, and hold these texels, which this frees. Where areas overlap the dictionaries an edit
 * can damage those, so this is only asked of a container that is laid out as usual. */
static void check_repacking(catalog *from, size_t number, blob texels)
{
    catalog again = {0};
    failure why;

    if (from->textures.at[number].can_grow && catalog_repack(from, &why)) {
        REQUIRE(open_copy(&again, from->buffers.at[0]->contents, 4 * MOST_UNPACKED));
        REQUIRE(again.textures.count == from->textures.count);
        const blob found = location_read(&again.textures.at[number].where[TEXELS], CONTENTS);
        REQUIRE(found.size == texels.size && memcmp(found.data, texels.data, texels.size) == 0);
        free(found.data);
    }
    catalog_free(&again);
    free(texels.data);
}

static void check_separating(blob file, size_t number)
{
    catalog from;
    failure why;

    REQUIRE(open_copy(&from, file, MOST_UNPACKED));

    const stored_texture *target = &from.textures.at[number];
    const blob texels = location_read(&target->where[TEXELS], CONTENTS);
    if (catalog_separate(&from, target, usual_palette(&from, target), &why))
        check_repacking(&from, number, texels);
    else
        free(texels.data);
    catalog_free(&from);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob file = {(uint8_t *)data, size};
    catalog found;

    if (size == 0)
        return 0;
    if (open_copy(&found, file, MOST_UNPACKED) && found.textures.count > 0) {
        const size_t number = data[size - 1] % found.textures.count;
        check_names(&found);
        if (texel_count(found.textures.at[number].desc) <= MOST_TEXELS) {
            repaint(&found, number, 0, data[size - 3]);
            for (size_t k = 0; k < found.buffers.count; k++)
                REQUIRE(!found.buffers.at[k]->changed);
            if (repaint(&found, number, data[size - 2], data[size - 3]))
                check_repacking(&found, number, location_read(&found.textures.at[number].where[TEXELS], CONTENTS));
            check_separating(file, number);
        }
    }
    catalog_free(&found);
    return 0;
}
