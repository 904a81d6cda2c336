/* A ROM, with its header's checksum put right, is refused with a cause, or its walk gives stretches with printable
 * places that lie where they say. After an edit of a texture, which may make its file grow, the new ROM is what its
 * patch gives, opens again, and has every other file as it was. */
#include "fuzz.h"
#include "texture/containers/container.h"
#include "texture/containers/nitro.h"
#include "texture/containers/repack.h"
#include "texture/rom/rebuild.h"
#include "texture/rom/walk.h"
#include "texture/traces/drawn_search.h"

enum { MOST_UNPACKED = 1 << 18 };

static void require_words(const char *text)
{
    REQUIRE(text[0]);
    require_printable(text);
}

static bool check_stretch(void *rom, const rom_stretch *stretch)
{
    const blob all = ((const rom_image *)rom)->bytes;

    require_words(stretch->place.text);
    REQUIRE(!stretch->is_plain ||
            (blob_holds(all, stretch->rom_offset, stretch->bytes.size) &&
             blob_equals(stretch->bytes, blob_part(all, stretch->rom_offset, stretch->bytes.size))));
    return true;
}

/* As --with would, looks for a small texture: one that is made of bytes near the ROM's end. */
static void seek_raw(drawn_search *search, buffer *root, uint8_t choice)
{
    drawn_texture drawn = {.desc = {choice % 2 ? FORMAT_4X4 : FORMAT_PAL16, MIN_SIDE, MIN_SIDE, false}};
    buffer colors = {.contents = {ALLOCATE(uint8_t, piece_size(drawn.desc, PALETTE)), piece_size(drawn.desc, PALETTE)}};
    failure why;

    memcpy(colors.contents.data, root->contents.data + root->contents.size - 64, 32);
    location_add(&drawn.where[TEXELS], root, root->contents.size - choice - 64, piece_size(drawn.desc, TEXELS));
    location_add(&drawn.where[INDICES], root, root->contents.size - 16, piece_size(drawn.desc, INDICES));
    location_add(&drawn.where[PALETTE], &colors, 0, colors.contents.size);
    REQUIRE(drawn_search_add(search, &drawn, &why));
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(drawn.where[p].extents.at);
    free(colors.contents.data);
}

static bool take_piece(void *bytes, blob piece_of_rom, const file_change *change)
{
    (void)change;
    return byte_array_add(bytes, piece_of_rom.data, piece_of_rom.size);
}

static bool is_changed(const buffer *list, size_t number)
{
    while (list && list->member != number)
        list = list->next_changed;
    return list != NULL;
}

static void check_rebuilt(const rom_image *old, const changed_file *file, const buffer *changed)
{
    const blob patch = bps_make(file);
    byte_array made = {0};
    blob patched;
    rom_image again;
    failure why;

    REQUIRE(changed_file_read(file, take_piece, &made));
    REQUIRE(bps_apply(patch, old->bytes, SIZE_MAX, &patched, &why));
    REQUIRE(blob_equals(patched, (blob){made.at, made.count}));
    const bool opens = rom_parse(&again, patched, &why);
    require_same(opens ? NULL : why.cause);
    REQUIRE(again.file_count == old->file_count);
    for (size_t number = 0; number < old->file_count; number++) {
        const rom_part *before = &old->parts.at[number], *after = &again.parts.at[number];
        REQUIRE(is_changed(changed, number) || blob_equals(blob_part(old->bytes, before->at, before->size),
                                                           blob_part(patched, after->at, after->size)));
    }
    rom_free(&again);
    free(patched.data);
    free(made.at);
    free(patch.data);
}

static void edit(catalog *found, const stored_texture *target, uint8_t paint)
{
    failure why;

    if (paint % 2 && !catalog_separate(found, target, usual_palette(found, target), &why))
        return;

    const blob texels = location_read(&target->where[TEXELS], CONTENTS);
    for (size_t at = 0; at < MIN(texels.size, paint); at++)
        texels.data[at] += (uint8_t)(at * at * paint + 1);
    location_write(&target->where[TEXELS], CONTENTS, texels);
    free(texels.data);
}

static void try_edits(const rom_image *rom, const uint8_t choices[4])
{
    catalog found = catalog_new();
    buffer *root = catalog_add_buffer(&found, rom->bytes, NULL, WRAP_NONE);
    drawn_search search = {0};
    container_scan scan;
    rebuilt_rom rebuilt = {0};
    failure why = {""};

    root->is_borrowed = true;
    container_scan_start(&scan, &found, &why);
    scan.visitor.budget = MOST_UNPACKED;
    scan.watch = drawn_search_watch;
    scan.watch_user = &search;
    if (choices[3] % 4 == 0) /* preparing a search takes longer than all the rest */
        seek_raw(&search, root, choices[3] / 4);
    if (rom_walk_layers(rom, root, &scan.visitor, &why)) {
        REQUIRE(rom_walk(rom, &(rom_visitor){check_stretch, .user = (void *)rom}, &why));
        catalog_finish(&found);
        drawn_search_finish(&search, &found);
        for (size_t k = 0; k < 2 && found.textures.count > 0; k++)
            edit(&found, &found.textures.at[choices[k] % found.textures.count], choices[2]);
        if (catalog_repack(&found, &why) && rom_rebuild(rom, root->changed_child, &rebuilt, &why))
            check_rebuilt(rom, &rebuilt.file, root->changed_child);
        else
            require_words(why.cause);
    }
    changed_file_free(&rebuilt.file);
    drawn_search_free(&search);
    catalog_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const blob file = blob_copy(data, size);
    rom_image rom;
    failure why = {""};

    if (size >= ROM_LEAST_SIZE)
        put_number(file.data + ROM_CRC_AT, rom_header_crc(file), 2);
    if (rom_parse(&rom, file, &why))
        try_edits(&rom, data + size - 4);
    else
        require_words(why.cause);
    rom_free(&rom);
    free(file.data);
    return 0;
}
