/* What docs/texture-packs.md promises of fades, of when the pack is asked, and of levels. A renderer for each back end
 * lives through each test, and after every frame they must agree. */
#include <stdlib.h>
#include <string.h>

#include "canvas.h"
#include "support/choices.h"

enum { MOST_BACKENDS = 5, MOST_PICTURES = 1024, SCALE = 2, TILE = 4, TILES_ACROSS = DS3D_WIDTH / TILE, SETTLING = 6 };
enum { HIDES_ZERO = 1 << 29 };

typedef struct screen {
    void *memory;
    ds3d_renderer *renderer;
    unsigned questions; /* that its pack has been asked */
} screen;

static struct {
    canvas *c;
    ds3d_vram vram;
    screen screens[MOST_BACKENDS];
    unsigned screen_count, picture_count;
    uint64_t hashes[MOST_PICTURES];
    uint8_t pictures[MOST_PICTURES][4]; /* each is one pixel */
} rig;

static void find_picture(void *user, uint64_t hash, ds3d_picture *picture)
{
    ((screen *)user)->questions++;
    for (unsigned k = 0; k < rig.picture_count; k++)
        if (rig.hashes[k] == hash)
            *picture = (ds3d_picture){rig.pictures[k], 1, 1};
}

static int free_screens(void **state)
{
    (void)state;
    for (unsigned k = 0; k < rig.screen_count; k++)
        free(rig.screens[k].memory);
    memset(&rig, 0, sizeof rig);
    return 0;
}

/* Texture memory is noise, and so are the palettes. */
static void start_with(uint32_t flags)
{
    choices from = choices_from_seed(7);

    free_screens(NULL);
    rig.c = canvas_start(DISP_TEXTURES, SCALE);
    rig.c->config.flags |= flags;
    choose_bytes(&from, rig.c->texture, sizeof rig.c->texture);
    choose_bytes(&from, rig.c->palette, sizeof rig.c->palette);
    for (size_t slot = 0; slot < 8; slot++) {
        rig.vram.texture[slot % 4] = rig.c->texture + slot % 4 * DS3D_TEXTURE_SLOT_SIZE;
        rig.vram.palette[slot] = rig.c->palette + slot * DS3D_PALETTE_SLOT_SIZE;
    }
    for (; (rig.c->config.backend = ds3d_usable_backend(rig.screen_count)) != 0; rig.screen_count++) {
        screen *each = &rig.screens[rig.screen_count];
        const size_t size = ds3d_renderer_size(&rig.c->config);
        each->memory = malloc(size);
        each->renderer = ds3d_renderer_init(each->memory, size, &rig.c->config);
        assert_non_null(each->renderer);
        ds3d_set_vram(each->renderer, &rig.vram);
        ds3d_set_texture_pack(each->renderer, &(ds3d_texture_pack){find_picture, each});
    }
}

static void start(void) { start_with(0); }

/* A square texture with a side of 8 << size_log2, on the next small tile of the screen. */
static ds3d_polygon *add_tile(uint32_t format, uint32_t size_log2, uint32_t address, unsigned pltt_base)
{
    const int number = (int)rig.c->frame.polygon_count, x = number % TILES_ACROSS * TILE,
              y = number / TILES_ACROSS * TILE;
    ds3d_polygon *tile = canvas_add_box(rig.c, (const int[]){x, y, x + TILE, y + TILE}, 0, WHITE, SOLID);

    tile->texture = texture_image(format, size_log2, size_log2) | address / 8;
    tile->palette = (uint16_t)pltt_base;
    return tile;
}

/* Puts a picture of this six-bit colour in the pack, for a tile's texture as it is now. */
static void add_picture(const ds3d_polygon *tile, uint32_t color)
{
    rig.hashes[rig.picture_count] = ds3d_hash_texture(&rig.vram, tile->texture, tile->palette);
    for (int k = 0; k < 4; k++)
        rig.pictures[rig.picture_count][k] = k == 3 ? 255 : (uint8_t)(4 * (color >> 8 * k & 63));
    rig.picture_count++;
}

/* Like a host, it renders only a frame that has changed. Returns whether it has. */
static bool draw(void)
{
    const size_t bytes = sizeof(uint32_t) * SCALE * DS3D_WIDTH * SCALE * DS3D_HEIGHT;
    bool changed = false;

    for (unsigned k = 0; k < rig.screen_count; k++) {
        const screen *each = &rig.screens[k];
        if (ds3d_begin_frame(each->renderer, &rig.c->frame) != DS3D_FRAME_UNCHANGED) {
            ds3d_render_rows(each->renderer, 0, 0, SCALE * DS3D_HEIGHT);
            changed = true;
        }
        assert_int_equal(each->questions, rig.screens[0].questions);
        if (memcmp(ds3d_get_row(each->renderer, 0), ds3d_get_row(rig.screens[0].renderer, 0), bytes) != 0)
            fail_msg("%s differs from the first back end", ds3d_backend_name(ds3d_renderer_backend(each->renderer)));
    }
    return changed;
}

static void draw_frames(unsigned count)
{
    while (count-- > 0)
        draw();
}

static const uint32_t *tile_row(const ds3d_polygon *tile, unsigned y)
{
    const unsigned number = (unsigned)(tile - rig.c->polygons);
    return ds3d_get_row(rig.screens[0].renderer, number / TILES_ACROSS * TILE * SCALE + y) +
           number % TILES_ACROSS * TILE * SCALE;
}

static uint32_t shown(const ds3d_polygon *tile) { return tile_row(tile, 1)[1]; }

/* A picture has one colour, and a texture of noise has several. */
static bool is_replaced(const ds3d_polygon *tile)
{
    for (unsigned at = 0; at < TILE * SCALE * TILE * SCALE; at++)
        if (tile_row(tile, at / (TILE * SCALE))[at % (TILE * SCALE)] != shown(tile))
            return false;
    return true;
}

/* ---- Fades, as games make them: a five-bit level at step 0 to 32 ---- */

typedef int fade_rule(int level, int channel, int step);

static int limited(int level) { return level < 0 ? 0 : level > 31 ? 31 : level; }
static int scale_to_black(int level, int channel, int step) { return (void)channel, level * (32 - step) / 32; }
static int scale_to_white(int level, int channel, int step) { return (void)channel, level + (31 - level) * step / 32; }
static int subtract(int level, int channel, int step) { return (void)channel, limited(level - step); }
static int add(int level, int channel, int step) { return (void)channel, limited(level + step); }
static int to_red(int level, int channel, int step) { return limited(channel ? level - step : level + step); }
static int to_dusk(int level, int channel, int step)
{
    return (level * (32 - step) + (20 - 7 * channel) * step + 16) / 32;
}

static void fade_colors(uint8_t *to, const uint8_t *from, size_t count, fade_rule *rule, int step)
{
    for (size_t k = 0; k < count; k++) {
        const int color = from[2 * k] | from[2 * k + 1] << 8;
        unsigned faded = 0;
        for (int channel = 0; channel < 3; channel++)
            faded |= (unsigned)rule(color >> 5 * channel & 31, channel, step) << 5 * channel;
        put_halfword(to, 2 * k, faded);
    }
}

/* Pictures' colours are odd, as widened five-bit levels are. */
#define PAINT PIXEL(41, 21, 33, 31)
#define OTHER_PAINT PIXEL(11, 51, 27, 31)

/* The picture's colour must fade as it would in the palette, to within the rounding of five bits and of the fit. */
static void assert_faded(const ds3d_polygon *tile, uint32_t paint, fade_rule *rule, int step)
{
    if (!is_replaced(tile))
        fail_msg("format %u has no picture at step %d", (unsigned)texture_format(tile->texture), step);
    for (int channel = 0; channel < 3; channel++) {
        const int level = rule((int)(paint >> 8 * channel & 63) / 2, channel, step), want = level ? 2 * level + 1 : 0;
        const int got = (int)(shown(tile) >> 8 * channel & 63);
        if (abs(got - want) > (step == 0 || step == 32 ? 0 : 3))
            fail_msg("format %u, step %d, channel %d: got %d, want %d", (unsigned)texture_format(tile->texture), step,
                     channel, got, want);
    }
}

static uint8_t unfaded[8 * DS3D_PALETTE_SLOT_SIZE];

static void keep_palettes(void) { memcpy(unfaded, rig.c->palette, sizeof unfaded); }
static void fade_palettes(fade_rule *rule, int step)
{
    fade_colors(rig.c->palette, unfaded, sizeof unfaded / 2, rule, step);
}

static void test_a_picture_follows_every_kind_of_fade(void **state)
{
    fade_rule *const rules[] = {scale_to_black, scale_to_white, subtract, add, to_red, to_dusk};

    (void)state;
    for (size_t k = 0; k < sizeof rules / sizeof *rules; k++) {
        start();
        for (uint32_t format = FORMAT_A3I5; format <= FORMAT_A5I3; format++)
            add_picture(add_tile(format, 3, 0x2000 * format, 64 * format), PAINT);
        add_picture(add_tile(FORMAT_4X4, 0, 0x40000, 0), PAINT); /* few enough entries to list them all */
        keep_palettes();
        for (int frame = 0; frame <= 64; frame++) { /* out, and in again */
            const int step = frame <= 32 ? frame : 64 - frame;
            fade_palettes(rules[k], step);
            draw();
            for (unsigned tile = 0; tile < rig.c->frame.polygon_count; tile++)
                assert_faded(&rig.c->polygons[tile], PAINT, rules[k], step);
        }
    }
}

static void test_a_fade_can_step_through_palettes_and_move_its_texels(void **state)
{
    (void)state;
    start();
    ds3d_polygon *tile = add_tile(FORMAT_PAL16, 5, 0, 0);
    add_picture(tile, PAINT);
    for (int step = 0; step <= 32; step++) {
        tile->palette = (uint16_t)(2 * step);
        fade_colors(rig.c->palette + 32 * step, rig.c->palette, 16, scale_to_black, step);
        if (step == 16) {
            memcpy(rig.c->texture + 0x10000, rig.c->texture, 0x8000);
            tile->texture += 0x10000 / 8;
        }
        draw();
        assert_faded(tile, PAINT, scale_to_black, step);
    }
    assert_int_equal(rig.screens[0].questions, 4); /* the first two steps at each address */
}

static void test_each_palette_of_an_atlas_keeps_its_own_picture(void **state)
{
    (void)state;
    start();
    const ds3d_polygon *first = add_tile(FORMAT_PAL16, 3, 0, 0), *second = add_tile(FORMAT_PAL16, 3, 0, 2);
    add_picture(first, PAINT);
    add_picture(second, OTHER_PAINT);
    keep_palettes();
    for (int step = 0; step <= 32; step++) {
        fade_palettes(scale_to_black, step);
        draw();
        assert_faded(first, PAINT, scale_to_black, step);
        assert_faded(second, OTHER_PAINT, scale_to_black, step);
    }
}

static void test_a_recoloured_or_redrawn_texture_loses_its_picture(void **state)
{
    (void)state;
    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_A5I3; format++) {
        start();
        const ds3d_polygon *tile = add_tile(format, 3, 0, 0);
        for (size_t block = 0; block < 256; block++) /* format 5 uses the first 18 entries */
            put_halfword(rig.c->texture, DS3D_TEXTURE_SLOT_SIZE + 2 * block, 0x8000 | (unsigned)block % 8);
        put_halfword(rig.c->palette, 2, RED);
        add_picture(tile, PAINT);
        draw();
        assert_int_equal(shown(tile), PAINT);

        put_halfword(rig.c->palette, 2, BLUE);
        draw();
        assert_false(is_replaced(tile));
        put_halfword(rig.c->palette, 2, RED);
        draw();
        assert_int_equal(shown(tile), PAINT);
        rig.c->texture[100] ^= 0x81;
        draw();
        assert_false(is_replaced(tile));
    }
}

static void test_unrelated_palettes_get_no_picture(void **state)
{
    (void)state;
    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_A5I3; format++) {
        start();
        for (unsigned k = 0; k < 250; k++)
            add_tile(format, 3, 0, 32 * k);
        add_picture(&rig.c->polygons[0], PAINT);
        draw_frames(2);
        for (unsigned k = 0; k < 250; k++)
            assert_int_equal(is_replaced(&rig.c->polygons[k]), k == 0);
    }
}

static void test_only_entries_that_show_must_fade(void **state)
{
    (void)state;
    start();
    ds3d_polygon *tile = add_tile(FORMAT_PAL256, 3, 0, 0);
    tile->texture |= HIDES_ZERO;
    for (size_t at = 0; at < 64 * 64; at++)
        rig.c->texture[at] %= 100;
    put_halfword(rig.c->palette, 0, RED | BLUE);
    add_picture(tile, PAINT);
    draw();

    put_halfword(rig.c->palette, 2 * 100, GREEN);
    draw();
    assert_int_equal(rig.screens[0].questions, 1);
    fade_colors(rig.c->palette + 2, rig.c->palette + 2, 99, scale_to_black, 16);
    draw();
    assert_faded(tile, PAINT, scale_to_black, 16);
}

static void test_an_isolated_change_is_asked_about_at_once(void **state)
{
    (void)state;
    start();
    const ds3d_polygon *tile = add_tile(FORMAT_PAL16, 6, 0, 0);
    keep_palettes();
    add_picture(tile, PAINT);
    draw();
    fade_palettes(scale_to_black, 8);
    add_picture(tile, OTHER_PAINT);
    draw();
    assert_int_equal(shown(tile), OTHER_PAINT);
}

/* Of many large textures, those that can show a fade wait their turn, and the others do not. */
static void test_a_great_change_is_spread_over_frames_if_it_is_a_fade(void **state)
{
    enum { TEXTURES = 4 };

    (void)state;
    for (unsigned fades = 0; fades < 2; fades++) {
        start();
        keep_palettes();
        for (uint32_t k = 0; k < TEXTURES; k++)
            add_picture(add_tile(FORMAT_PAL16, 5, k * 0x8000, 0), PAINT);
        draw();
        if (fades)
            fade_palettes(scale_to_black, 8);
        else
            memcpy(rig.c->palette, unfaded + 0x100, 32);
        for (unsigned k = 0; k < TEXTURES; k++)
            add_picture(&rig.c->polygons[k], OTHER_PAINT);
        draw();
        assert_int_equal(rig.screens[0].questions, TEXTURES + (fades ? 1 : TEXTURES));
        if (fades) {
            assert_faded(&rig.c->polygons[TEXTURES - 1], PAINT, scale_to_black, 8);
            draw_frames(6);
        }
        for (unsigned k = 0; k < TEXTURES; k++)
            assert_int_equal(shown(&rig.c->polygons[k]), OTHER_PAINT);
    }
}

/* The picture arrives in a frame whose inputs equal the last one's, which must therefore count as changed. */
static void test_a_fade_in_gets_its_picture_once_it_settles(void **state)
{
    (void)state;
    start();
    const ds3d_polygon *tile = add_tile(FORMAT_PAL16, 6, 0, 0);
    keep_palettes();
    add_picture(tile, PAINT);
    for (int step = 32; step >= 0; step -= 4) {
        fade_palettes(scale_to_black, step);
        draw_frames(step ? 2 : 1);
    }
    assert_int_equal(rig.screens[0].questions, 2); /* black, and the first step */
    for (int frame = 1; frame < SETTLING; frame++)
        assert_false(draw());
    assert_false(is_replaced(tile));
    assert_true(draw());
    assert_int_equal(shown(tile), PAINT);
    assert_false(draw());
    assert_int_equal(rig.screens[0].questions, 3);
}

static void cycle_colors(int step)
{
    for (int entry = 0; entry < 16; entry++)
        memcpy(rig.c->palette + 2 * entry, unfaded + 2 * ((entry + step) % 16), 2);
}

/* The textures before it fade meanwhile, and use the frame's budget up. */
static void test_colour_cycling_has_a_picture_for_each_step(void **state)
{
    (void)state;
    start();
    for (uint32_t k = 1; k <= 20; k++)
        add_tile(FORMAT_PAL16, 4, 0x2000 * k, 2 * k);
    const ds3d_polygon *tile = add_tile(FORMAT_PAL16, 4, 0, 0);
    keep_palettes();
    for (int step = 0; step < 8; step++) {
        cycle_colors(step);
        add_picture(tile, PIXEL(step, 1, 2, 31));
    }
    for (int frame = 0; frame < 24; frame++) {
        const unsigned before = rig.screens[0].questions;
        fade_palettes(scale_to_black, frame);
        cycle_colors(frame % 8);
        draw();
        assert_int_equal(shown(tile), PIXEL(frame % 8, 1, 2, 31));
        if (frame >= 2) /* one of the twenty, and the cycle's steps the first time round */
            assert_int_equal(rig.screens[0].questions - before, frame < 8 ? 2 : 1);
    }
}

/* Each palette alternates between colours that are new and those that have a picture, and so never settles. */
static void test_palettes_that_never_settle_take_turns(void **state)
{
    enum { SMALL = 5, FRAMES = 90 };

    (void)state;
    start();
    for (uint32_t k = 0; k <= SMALL; k++)
        add_picture(add_tile(FORMAT_PAL16, k < SMALL ? 4 : 5, 0x2000 * k, 2 * k), PAINT);
    keep_palettes();
    for (unsigned frame = 0; frame <= FRAMES; frame++) {
        memcpy(rig.c->palette, unfaded + (frame < 3 || frame % 2 ? 256 * (frame + 1) : 0), 256);
        if (frame > 3) /* a step that lasts, so that any turn meets it */
            draw_frames(frame % 2 ? 0 : 2);
        draw();
    }
    for (unsigned k = 0; k <= SMALL; k++)
        assert_int_equal(shown(&rig.c->polygons[k]), PAINT);
}

/* More textures than there are surveys or originals, and than the cache holds, so that back ends differ in what they
 * decode. */
static void test_full_tables_lose_fades_but_no_pictures(void **state)
{
    enum { REPLACED = 700, ORIGINALS = 512 };
    unsigned following = 0;

    (void)state;
    start();
    for (uint32_t k = 0; k < DS3D_MAX_POLYGONS; k++) {
        const ds3d_polygon *tile = add_tile(FORMAT_PAL16, 2, 256 * k, 2 * (k % 64));
        if (k < REPLACED)
            add_picture(tile, PAINT);
    }
    keep_palettes();
    draw_frames(2);
    for (unsigned k = 0; k < REPLACED; k++)
        assert_int_equal(shown(&rig.c->polygons[k]), PAINT);
    for (int step = 4; step <= 16; step += 4) {
        fade_palettes(scale_to_black, step);
        draw();
    }
    for (unsigned k = 0; k < REPLACED; k++)
        following += is_replaced(&rig.c->polygons[k]);
    assert_int_equal(following, ORIGINALS);

    fade_palettes(scale_to_black, 0);
    draw_frames(1 + SETTLING);
    for (unsigned k = 0; k < REPLACED; k++)
        assert_int_equal(shown(&rig.c->polygons[k]), PAINT);
}

static void test_a_texture_that_returns_after_many_others_still_fades(void **state)
{
    (void)state;
    start();
    ds3d_polygon *tile = add_tile(FORMAT_PAL16, 0, 0, 0);
    const ds3d_polygon first = *tile;
    add_picture(tile, PAINT);
    draw();
    for (uint32_t k = 1; k < 200; k++)
        add_tile(FORMAT_PAL16, 0, 32 * k, 0);
    for (unsigned round = 0; round < 4; round++) {
        for (unsigned k = 0; k < 200; k++) {
            rig.c->polygons[k].texture += 200 * 32 / 8;
            add_picture(&rig.c->polygons[k], OTHER_PAINT);
        }
        draw_frames(2);
    }
    *tile = first;
    draw();
    keep_palettes();
    fade_palettes(subtract, 5);
    draw();
    assert_faded(tile, PAINT, subtract, 5);
}

/* Renderers hash what their kernels decode, in pieces if it is not cached. Some of these wrap round texture memory, and
 * format 5 passes through slot 1. */
static void test_the_pack_is_asked_by_the_public_hash(void **state)
{
    static const uint32_t sizes[][2] = {{0, 0}, {0, 7}, {7, 0}, {1, 2}, {4, 3}, {7, 6}};
    static const uint32_t addresses[] = {0x1FFF8, 0x3FFC8, 0x7FFF8};

    (void)state;
    start();
    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_DIRECT; format++)
        for (size_t k = 0; k < 3 * sizeof sizes / sizeof *sizes; k++) {
            ds3d_polygon *tile = add_tile(format, 0, addresses[k % 3], k % 2 ? 0x1FFF : 5);
            tile->texture |= texture_image(format, sizes[k / 3][0], sizes[k / 3][1]) | (k % 2 ? HIDES_ZERO : 0);
            add_picture(tile, PAINT);
        }
    draw();
    for (unsigned k = 0; k < rig.c->frame.polygon_count; k++)
        assert_int_equal(shown(&rig.c->polygons[k]), PAINT);
}

/* ---- Filtering ---- */

/* Spreads so many sixteenths of a texel over each side of a box, from `first` on. */
static void map_box(const ds3d_polygon *box, int first, int sixteenths)
{
    for (int k = 0; k < 4; k++) {
        ds3d_vertex *vertex = &rig.c->vertices[box->first_vertex + k];
        vertex->s = (int16_t)(first + (k >= 2) * sixteenths);
        vertex->t = (int16_t)(first + (k == 1 || k == 2) * sixteenths);
    }
}

static void draw_a_change_in(const ds3d_polygon *tile)
{
    uint32_t before[TILE * SCALE];

    memcpy(before, tile_row(tile, 3), sizeof before);
    draw();
    assert_memory_not_equal(tile_row(tile, 3), before, sizeof before);
}

/* The vector back ends filter from a second copy of each cached image. They must agree with the scalar one, which
 * reads texture memory itself. */
static void test_filtering_sees_every_change_of_an_image(void **state)
{
    choices from = choices_from_seed(3);

    (void)state;
    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_DIRECT; format++) {
        start_with(DS3D_FILTER_TEXTURES);
        ds3d_polygon *tile = add_tile(format, 0, 0, 0);
        map_box(tile, 5, 50);
        draw();

        choose_bytes(&from, rig.c->texture, 128);
        draw_a_change_in(tile);
        if (format == FORMAT_4X4) {
            choose_bytes(&from, rig.c->texture + DS3D_TEXTURE_SLOT_SIZE, 8);
            draw_a_change_in(tile);
        }
        if (format == FORMAT_DIRECT)
            continue;
        choose_bytes(&from, rig.c->palette, sizeof rig.c->palette);
        draw_a_change_in(tile);

        /* A change while it is not drawn. */
        choose_bytes(&from, rig.c->palette, sizeof rig.c->palette);
        tile->texture += 0x1000 / 8;
        draw_a_change_in(tile);
        tile->texture -= 0x1000 / 8;
        draw_a_change_in(tile);

        /* Into a picture, and out of it. */
        choose_bytes(&from, rig.c->texture, 128);
        add_picture(tile, PAINT);
        draw();
        assert_int_equal(shown(tile), PAINT);
        choose_bytes(&from, rig.c->palette, sizeof rig.c->palette);
        draw_a_change_in(tile);

        /* Another image takes its place in an emptied cache. */
        for (unsigned k = 0; k < rig.screen_count; k++)
            ds3d_set_texture_pack(rig.screens[k].renderer, NULL);
        tile->texture += 0x2000 / 8;
        draw_a_change_in(tile);
    }
}

enum { FINE_SIDE = 256, STRIPE = 64, FAR_SIDE = 13 };

/* Red is a chequerboard of single pixels, and green has four stripes. */
static void find_fine_picture(void *user, uint64_t hash, ds3d_picture *picture)
{
    static uint8_t rgba[2 * FINE_SIDE * FINE_SIDE][4];

    (void)user, (void)hash;
    for (unsigned y = 0; y < FINE_SIDE; y++)
        for (unsigned x = 0; x < FINE_SIDE; x++)
            memcpy(rgba[y * FINE_SIDE + x], (const uint8_t[]){(x + y) % 2 * 255, x / STRIPE % 2 * 255, 0, 255}, 4);
    ds3d_add_levels((uint8_t *)rgba, FINE_SIDE, FINE_SIDE);
    *picture = (ds3d_picture){(const uint8_t *)rgba, FINE_SIDE, FINE_SIDE};
}

/* Slides that picture over a box with a tenth of its size. Returns how far any pixel's red strays from the
 * chequerboard's mean of 31.5, rounded down. */
static uint32_t measure_shimmer(uint32_t flags)
{
    uint32_t worst = 0;

    start_with(flags);
    for (unsigned k = 0; k < rig.screen_count; k++)
        ds3d_set_texture_pack(rig.screens[k].renderer, &(ds3d_texture_pack){find_fine_picture, NULL});
    ds3d_polygon *box = canvas_add_box(rig.c, (const int[]){0, 0, FAR_SIDE, FAR_SIDE}, 0, WHITE, SOLID);
    box->texture = texture_image(FORMAT_PAL16, 3, 3) | TEXTURE_REPEAT;

    for (int slide = 0; slide < 16; slide++) {
        map_box(box, slide, 64 * 16);
        draw();
        for (unsigned y = 0; y < FAR_SIDE * SCALE; y++) {
            const uint32_t *row = ds3d_get_row(rig.screens[0].renderer, y);
            for (unsigned x = 0; x < FAR_SIDE * SCALE; x++) {
                const uint32_t red = row[x] & 63, off = red < 32 ? 31 - red : red - 32;
                worst = off > worst ? off : worst;
            }
            for (unsigned stripe = 0; stripe < 4; stripe++) /* what is large enough to see stays sharp */
                assert_int_equal(row[(2 * stripe + 1) * FAR_SIDE * SCALE / 8] >> 8 & 63, stripe % 2 * 63);
        }
    }
    return worst;
}

static void test_a_minified_picture_does_not_shimmer_with_levels(void **state)
{
    (void)state;
    assert_in_range(measure_shimmer(DS3D_FILTER_TEXTURES), 24, 31);
    assert_int_equal(measure_shimmer(DS3D_FILTER_TEXTURES | DS3D_PACK_LEVELS), 0);
}

/* ---- Levels ---- */

static void test_levels_have_the_stated_sizes(void **state)
{
    (void)state;
    assert_int_equal(ds3d_add_levels(NULL, 1, 1), 4);
    assert_int_equal(ds3d_add_levels(NULL, 8, 2), 4 * (16 + 4 + 2 + 1));
    assert_int_equal(ds3d_add_levels(NULL, 5, 7), 4 * (35 + 6 + 1));
    assert_int_equal(ds3d_add_levels(NULL, 8192, 8192), 4 * (((size_t)1 << 28) - 1) / 3);
    assert_int_equal(ds3d_add_levels(NULL, 0, 4), 0);
    assert_int_equal(ds3d_add_levels(NULL, 4, DS3D_MAX_PICTURE_SIZE + 1), 0);
}

static void test_levels_cover_odd_sizes_evenly(void **state)
{
    (void)state;
    for (unsigned upright = 0; upright < 2; upright++) {
        /* Each half of five pixels has two whole ones, and half of the middle one. */
        uint8_t rgba[9][4] = {{250, 0, 0, 255}, {0, 0, 0, 255},   {0, 250, 0, 255},
                              {0, 0, 0, 255},   {0, 0, 250, 255}, [8] = {1, 2, 3, 4}};
        const uint8_t want[4][4] = {{100, 50, 0, 255}, {0, 50, 100, 255}, {50, 50, 50, 255}, {1, 2, 3, 4}};
        assert_int_equal(ds3d_add_levels((uint8_t *)rgba, upright ? 1 : 5, upright ? 5 : 1), 8 * 4);
        assert_memory_equal(rgba[5], want, sizeof want);
    }
}

static void test_levels_give_a_cut_out_no_halo(void **state)
{
    uint8_t rgba[8 + 2 + 1][4] = {{200, 0, 0, 240}, {0, 255, 0, 0}, {0, 40, 0, 0}, {0, 80, 0, 0},
                                  {0, 0, 200, 80},  {0, 255, 0, 0}, {0, 0, 0, 0},  {0, 0, 0, 0}};
    const uint8_t want[3][4] = {{150, 0, 50, 80}, {0, 30, 0, 0}, {150, 0, 50, 40}};

    (void)state;
    ds3d_add_levels((uint8_t *)rgba, 4, 2);
    assert_memory_equal(rgba[8], want, sizeof want);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_picture_follows_every_kind_of_fade),
        cmocka_unit_test(test_a_fade_can_step_through_palettes_and_move_its_texels),
        cmocka_unit_test(test_each_palette_of_an_atlas_keeps_its_own_picture),
        cmocka_unit_test(test_a_recoloured_or_redrawn_texture_loses_its_picture),
        cmocka_unit_test(test_unrelated_palettes_get_no_picture),
        cmocka_unit_test(test_only_entries_that_show_must_fade),
        cmocka_unit_test(test_an_isolated_change_is_asked_about_at_once),
        cmocka_unit_test(test_a_great_change_is_spread_over_frames_if_it_is_a_fade),
        cmocka_unit_test(test_a_fade_in_gets_its_picture_once_it_settles),
        cmocka_unit_test(test_colour_cycling_has_a_picture_for_each_step),
        cmocka_unit_test(test_palettes_that_never_settle_take_turns),
        cmocka_unit_test(test_full_tables_lose_fades_but_no_pictures),
        cmocka_unit_test(test_a_texture_that_returns_after_many_others_still_fades),
        cmocka_unit_test(test_the_pack_is_asked_by_the_public_hash),
        cmocka_unit_test(test_filtering_sees_every_change_of_an_image),
        cmocka_unit_test(test_a_minified_picture_does_not_shimmer_with_levels),
        cmocka_unit_test(test_levels_have_the_stated_sizes),
        cmocka_unit_test(test_levels_cover_odd_sizes_evenly),
        cmocka_unit_test(test_levels_give_a_cut_out_no_halo),
    };
    return cmocka_run_group_tests(tests, NULL, free_screens);
}
