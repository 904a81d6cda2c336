/* Any texture, at any address, with any slots unmapped. A back end draws a piece of it at one texel to a pixel, which
 * must equal ds3d_decode_texture's image. Large images are fetched texel by texel, and small ones through the cache. */
#include <string.h>

#include "fuzz.h"
#include "rig/engines.h"
#include "rig/screens.h"
#include "support/hardware.h"

enum { ROWS = 4, COLUMNS = 64, SIZE_BITS = 0x3F << 20, TEXTURE_MIRROR = 1 << 18, ALPHA_BITS = 31 << 24 };

typedef struct image {
    uint32_t param, palette;
    int32_t size[2];
    const uint32_t *texels; /* null for format 0 */
} image;

static image choose_image(choices *from)
{
    image chosen = {.param = choose_word(from)};
    const uint32_t largest = one_in(from, 128) ? 7 : 3;
    const uint32_t width = chosen.param >> 20 & largest, height = chosen.param >> 23 & largest;

    chosen.param = (chosen.param & ~(uint32_t)SIZE_BITS) | texture_image(0, width, height);
    chosen.palette = choose_up_to(from, 0xFFFF);
    chosen.size[0] = 8 << width;
    chosen.size[1] = 8 << height;
    return chosen;
}

/* The rest of the input goes, in thirds, where the image starts. */
static void fill(slots *memory, const image *shown, choices *from)
{
    const size_t third = from->size / 3;

    slots_write(memory, DS3D_TEXTURE_SPACE, image_start(shown->param), from->bytes, third);
    slots_write(memory, DS3D_TEXTURE_SPACE, descriptors_start(shown->param), from->bytes + third, third);
    slots_write(memory, DS3D_PALETTE_SPACE, palette_start(shown->param, shown->palette), from->bytes + 2 * third,
                third);
}

static const void *decode(block *out, const ds3d_vram *vram, const image *shown, unsigned format)
{
    const size_t size = ds3d_decode_texture(vram, shown->param, shown->palette, format, NULL, 0);
    const size_t texel_size = format == DS3D_FORMAT_RGB555 ? 2 : 4;
    const bool exists = texture_format(shown->param) != 0 && format <= DS3D_FORMAT_RGB555;

    REQUIRE(size == (exists ? texel_size * (size_t)(shown->size[0] * shown->size[1]) : 0));
    if (exists)
        REQUIRE(ds3d_decode_texture(vram, shown->param, shown->palette, format, block_resize(out, 0), size - 1) ==
                size);
    REQUIRE(ds3d_decode_texture(vram, shown->param, shown->palette, format, block_resize(out, size), size) == size);
    return exists ? out->bytes : NULL;
}

/* Whatever the format, the same texels are visible. The hash ignores what does not change the image. */
static void try_other_forms(const ds3d_vram *vram, const image *shown, unsigned format)
{
    static block out;
    const uint8_t *bytes = decode(&out, vram, shown, format);
    const uint64_t hash = ds3d_hash_texture(vram, shown->param, shown->palette);

    REQUIRE(hash == ds3d_hash_texture(vram, shown->param ^ 0xC00F0000, shown->palette ^ 0x8000));
    REQUIRE(shown->texels || hash == 0);
    for (size_t i = 0; shown->texels && bytes && format == DS3D_FORMAT_RGBA8888 && i < out.size / 4; i++)
        REQUIRE(bytes[4 * i] >> 2 == (shown->texels[i] & 63) && bytes[4 * i + 3] >> 3 == shown->texels[i] >> 24);
}

/* textures.md, Wrapping */
static int32_t wrap(const image *shown, int axis, int32_t at)
{
    const int32_t size = shown->size[axis], inside = at & (size - 1);

    if (!(shown->param >> (16 + axis) & 1))
        return at < 0 ? 0 : at < size ? at : size - 1;
    return shown->param >> axis & TEXTURE_MIRROR && at & size ? size - 1 - inside : inside;
}

/* White over a transparent rear plane leaves each visible texel as it is. */
static void draw(ds3d_renderer *renderer, const image *shown, int32_t s, int32_t t)
{
    static const int32_t corners[4][2] = {{0, 0}, {0, ROWS}, {COLUMNS, ROWS}, {COLUMNS, 0}};
    ds3d_vertex vertices[4];
    const ds3d_polygon quad = {
        .attributes = attr_alpha(31), .texture = shown->param, .palette = (uint16_t)shown->palette, .vertex_count = 4};
    const ds3d_frame frame = {.size = sizeof frame,
                              .polygon_count = 1,
                              .vertex_count = 4,
                              .polygons = &quad,
                              .vertices = vertices,
                              .registers = {.disp3dcnt = DISP_TEXTURES | DISP_BLENDING, .clear_depth = 0x7FFF}};

    for (int i = 0; i < 4; i++)
        vertices[i] = (ds3d_vertex){.x = (uint16_t)(corners[i][0] << DS3D_SUBPIXEL_BITS),
                                    .y = (uint16_t)(corners[i][1] << DS3D_SUBPIXEL_BITS),
                                    .w = 0x1000,
                                    .color = 0x7FFF,
                                    .s = (int16_t)(16 * (s + corners[i][0])),
                                    .t = (int16_t)(16 * (t + corners[i][1]))};
    REQUIRE(ds3d_begin_frame(renderer, &frame) == DS3D_FRAME_CHANGED);
    ds3d_render_rows(renderer, 0, 0, ROWS);
}

static void compare(const ds3d_renderer *renderer, const image *shown, int32_t s, int32_t t)
{
    for (int32_t y = 0; y < ROWS; y++) {
        const uint32_t *row = ds3d_get_row(renderer, (unsigned)y);
        for (int32_t x = 0; x < COLUMNS; x++) {
            const uint32_t texel = shown->texels[wrap(shown, 1, t + y) * shown->size[0] + wrap(shown, 0, s + x)];
            REQUIRE(row[x] == (texel & ALPHA_BITS ? texel : 0));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static slots memory;
    static block renderer_memory, decoded;
    choices from = choices_from_bytes(data, size);
    const ds3d_config config = {.size = sizeof config, .backend = choose_backend(&from)};
    image shown = choose_image(&from);
    const int32_t s = choose_signed(&from, 1900), t = choose_signed(&from, 1900);
    const uint32_t unmapped = choose_up_to(&from, 0xFFFF), other_format = choose_up_to(&from, 15);
    const ds3d_vram *vram = unmapped == 0xFFFF ? NULL : &memory.vram;

    slots_reset(&memory);
    slots_map(&memory, unmapped);
    fill(&memory, &shown, &from);
    shown.texels = decode(&decoded, vram, &shown, DS3D_FORMAT_6665);
    if (other_format <= DS3D_FORMAT_RGB555 + 1 && decoded.size <= 0x10000)
        try_other_forms(vram, &shown, other_format);
    if (!shown.texels)
        return 0;

    ds3d_renderer *renderer = build_renderer(&renderer_memory, &config);
    ds3d_set_vram(renderer, vram);
    draw(renderer, &shown, s, t);
    compare(renderer, &shown, s, t);
    return 0;
}
