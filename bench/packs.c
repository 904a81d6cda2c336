/* packs/SCENE/PACK/BACKEND: what a palette fade adds to a frame at 2x with a texture pack. Two renderers take turns
 * with one scene of 768 small quads: one has a still palette, and the other fades it to black. `ratio` is for the whole
 * fade. `first_ratio` is for its first step alone, which hashes every texture, as any isolated change does. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "io/clock.h"
#include "least.h"
#include "suites.h"
#include "textures.h"

enum { TILES = 768, SCALE = 2, PICTURE_SIDE = 128, STEPS = 31, USED_PALETTE_BYTES = 0x18000 };

typedef struct scene {
    const char *name;
    uint32_t format, size_log2; /* a side is 8 << size_log2 */
    uint32_t count;             /* of textures, each with a palette of its own */
    uint32_t image_bytes;       /* 0 if they share one image */
} scene;

static const scene scenes[] = {
    {"pal16-4", FORMAT_PAL16, 3, 4, 2048},       {"pal16-256", FORMAT_PAL16, 3, 256, 2048},
    {"pal256-128", FORMAT_PAL256, 3, 128, 4096}, {"4x4-4", FORMAT_4X4, 4, 4, 4096},
    {"4x4-64", FORMAT_4X4, 4, 64, 4096},         {"atlas256-16", FORMAT_PAL16, 5, 16, 0},
    {"atlas512-16", FORMAT_PAL16, 6, 16, 0},
};

typedef struct pack_kind {
    const char *name;
    bool replaces;
    uint32_t flags;
} pack_kind;

static const pack_kind kinds[] = {
    {"empty", false, 0},
    {"replacing", true, 0},
    {"empty-filtered", false, DS3D_FILTER_TEXTURES | DS3D_PACK_LEVELS},
    {"replacing-filtered", true, DS3D_FILTER_TEXTURES | DS3D_PACK_LEVELS},
};

typedef struct pack_case {
    const scene *scene;
    const pack_kind *kind;
    unsigned backend;
} pack_case;

typedef struct screen {
    trace_player *player;
    bool answers; /* its pack has a picture for every texture that it is asked about */
    least_times times;
} screen;

static void find_picture(void *user, uint64_t hash, ds3d_picture *picture)
{
    static uint8_t rgba[PICTURE_SIDE * PICTURE_SIDE * 4 * 2]; /* with its levels */

    (void)hash;
    if (!rgba[0])
        memset(rgba, 0xC0, sizeof rgba);
    if (((const screen *)user)->answers)
        *picture = (ds3d_picture){rgba, PICTURE_SIDE, PICTURE_SIDE};
}

static ds3d_frame build_frame(const scene *of)
{
    static ds3d_polygon polygons[TILES];
    static ds3d_vertex vertices[4 * TILES];

    for (uint32_t k = 0; k < TILES; k++) {
        const uint32_t number = k % of->count, x = k % 24 * 10, y = k / 24 % 16 * 11;
        uint32_t address = number * of->image_bytes;
        if (of->format == FORMAT_4X4 && address >= DS3D_TEXTURE_SLOT_SIZE)
            address += DS3D_TEXTURE_SLOT_SIZE; /* past the descriptors */
        polygons[k] = (ds3d_polygon){.attributes = 31 << 16,
                                     .texture = address / 8 | TEXTURE_REPEAT |
                                                texture_image(of->format, of->size_log2, of->size_log2),
                                     .palette = (uint16_t)(number * (of->format == FORMAT_PAL256 ? 32 : 2)),
                                     .first_vertex = (uint16_t)(4 * k),
                                     .vertex_count = 4};
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t right = corner >= 2, low = corner == 1 || corner == 2;
            vertices[4 * k + corner] = (ds3d_vertex){(uint16_t)((x + 11 * right) << DS3D_SUBPIXEL_BITS),
                                                     (uint16_t)((y + 12 * low) << DS3D_SUBPIXEL_BITS),
                                                     0x800000 - 256 * k,
                                                     (uint16_t)(0x9000 + 300 * corner),
                                                     0x7FFF,
                                                     (int16_t)(256 * right),
                                                     (int16_t)(256 * low)};
        }
    }
    return (ds3d_frame){.size = sizeof(ds3d_frame),
                        .polygon_count = TILES,
                        .vertex_count = 4 * TILES,
                        .polygons = polygons,
                        .vertices = vertices,
                        .registers = {.disp3dcnt = DISP_TEXTURES, .clear_depth = 0x7FFF}};
}

static void fade_palettes(uint8_t *to, const uint8_t *from, unsigned step)
{
    for (size_t at = 0; at < USED_PALETTE_BYTES; at += 2) {
        const unsigned color = from[at] | from[at + 1] << 8;
        unsigned faded = 0;
        for (int low = 0; low < 15; low += 5)
            faded |= (color >> low & 31) * (STEPS - step) / STEPS << low;
        to[at] = (uint8_t)faded;
        to[at + 1] = (uint8_t)(faded >> 8);
    }
}

static double seconds_to_draw(const screen *self, const ds3d_frame *frame)
{
    const double start = clock_thread_seconds();

    bench_require(ds3d_begin_frame(self->player->renderer, frame) != DS3D_FRAME_INVALID, "the frame is invalid");
    ds3d_render_rows(self->player->renderer, 0, 0, SCALE * DS3D_HEIGHT);
    return clock_thread_seconds() - start;
}

static double fade_against_still(bench_state *state, void *argument)
{
    const pack_case *self = argument;
    const ds3d_frame frame = build_frame(self->scene);
    const ds3d_config config = {
        .size = sizeof config, .flags = self->kind->flags, .backend = self->backend, .scale = SCALE};
    screen screens[2], *still = &screens[0], *fading = &screens[1];

    for (screen *each = screens; each < screens + 2; each++) {
        *each = (screen){trace_player_new(&config), false, least_times_new(STEPS)};
        bench_require(each->player != NULL, "out of memory");
        fill_with_noise(each->player);
        ds3d_set_vram(each->player->renderer, &each->player->vram);
    }
    for (unsigned pass = 0; pass < settings.passes; pass++) {
        fade_palettes(fading->player->palette, still->player->palette, 0);
        for (screen *each = screens; each < screens + 2; each++) {
            ds3d_set_texture_pack(each->player->renderer, &(ds3d_texture_pack){find_picture, each});
            each->answers = self->kind->replaces;
            seconds_to_draw(each, &frame);
            each->answers = false; /* the pack knows none of the fade's steps */
        }
        for (unsigned step = 1; step <= STEPS; step++) {
            fade_palettes(fading->player->palette, still->player->palette, step);
            for (screen *each = screens; each < screens + 2; each++)
                least_times_add(&each->times, step - 1, seconds_to_draw(each, &frame));
        }
    }

    const double fade = least_times_mean(&fading->times), plain = least_times_mean(&still->times);
    bench_report(state, "still_us", 1e6 * plain);
    bench_report(state, "first_ratio", fading->times.seconds[0] / plain);
    bench_report(state, "ratio", fade / plain);
    for (screen *each = screens; each < screens + 2; each++) {
        trace_player_free(each->player);
        free(each->times.seconds);
    }
    return fade;
}

/* The scalar back end would take minutes, and has no cache to fill. */
void add_pack_benchmarks(unsigned backend)
{
    if (backend == DS3D_BACKEND_SCALAR)
        return;
    for (size_t s = 0; s < sizeof scenes / sizeof *scenes; s++)
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++) {
            const pack_case one = {&scenes[s], &kinds[k], backend};
            bench_add_self_timed(fade_against_still, allocate_copy(&one, sizeof one), "packs/%s/%s/%s", one.scene->name,
                                 one.kind->name, ds3d_backend_name(backend));
        }
}
