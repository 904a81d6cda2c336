/* A trace's first texture gets a painted texel, or is refused with a cause. The trace that is then written draws with
 * the edited texture in its place, and still with every other. */
#include "fuzz.h"
#include "texture/replace/replace.h"
#include "texture/traces/trace_edit.h"

enum { MOST_TEXELS = 32 * 32, MOST_COLORS = 64, MOST_VISITS = 16 };

typedef struct hash_list {
    uint64_t hashes[MOST_VISITS];
    size_t count;
} hash_list;

/* Large textures, and many, would take most of the fuzzer's time. */
static bool note_hash(void *user, const drawn_texture *drawn)
{
    hash_list *list = user;

    list->hashes[list->count++] = drawn->hash;
    return list->count < MOST_VISITS && texel_count(drawn->desc) <= MOST_TEXELS;
}

static bool has_hash(const hash_list *list, uint64_t hash)
{
    for (size_t k = 0; k < list->count; k++)
        if (list->hashes[k] == hash)
            return true;
    return false;
}

/* With no `visit`, it writes the edited trace to `out`. */
static bool read_trace(blob trace, bool (*visit)(void *, const drawn_texture *), void *user, FILE *out)
{
    trace_memory memory = {trace.data, trace.size};
    const trace_visitor visitor = {visit, user, NULL, NULL};
    trace_reader reader;

    trace_reader_init(&reader, trace_memory_source(&memory));
    if (out)
        trace_edit_write(user, &reader, out, &visitor);

    const bool good = (out || trace_walk(&reader, &visitor)) && trace_reader_is_sound(&reader);
    trace_reader_free(&reader);
    return good;
}

static bool paint(trace_edit *edit)
{
    const stored_texture *target = edit->versions->textures.at;
    texture old = load_texture(target, usual_palette(edit->versions, target));
    picture edited = {texture_decode(&old, MODEL_HARDWARE), old.desc.width, .height = old.desc.height};
    const replace_job job = {target, usual_palette(edit->versions, target), &edited, .options = {.effort = MIN_EFFORT}};
    replace_result result = {0};
    failure why = {"too many colours"};

    edited.pixels[edit->hash % 64] = (rgba){{255, 12, 255}, 255};
    const bool good = palette_colors(&old) <= MOST_COLORS && catalog_replace(edit->versions, &job, &result, &why) &&
                      trace_edit_fits(edit, &why);
    REQUIRE(good || why.cause[0]);
    free(result.decoded);
    picture_free(&edited);
    texture_free(&old);
    return good;
}

static void check_written(blob trace, trace_edit *edit, const hash_list *before)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&bytes, &size);
    hash_list after = {.count = 0};

    REQUIRE(out && read_trace(trace, NULL, edit, out) && fclose(out) == 0);
    if (read_trace((blob){(uint8_t *)bytes, size}, note_hash, &after, NULL))
        for (size_t k = 0; k < before->count; k++)
            REQUIRE(before->hashes[k] == edit->hash || has_hash(&after, before->hashes[k]));
    else
        REQUIRE(after.count == MOST_VISITS);
    free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob trace = {(uint8_t *)data, size};
    hash_list before = {.count = 0};

    if (!read_trace(trace, note_hash, &before, NULL) || before.count == 0)
        return 0;

    catalog versions = catalog_new();
    trace_edit edit = {.versions = &versions, .hash = before.hashes[0]};
    REQUIRE(read_trace(trace, trace_edit_gather, &edit, NULL) && versions.textures.count > 0);
    REQUIRE(read_trace(trace, trace_edit_find_other_uses, &edit, NULL));
    if (paint(&edit))
        check_written(trace, &edit, &before);
    trace_edit_free(&edit);
    catalog_free(&versions);
    return 0;
}
