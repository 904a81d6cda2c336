/* Computes the cube scene's textures and palettes. */
#include "cube_textures.h"

#include "shapes.h"

enum { SHADES = 32, MOST_TEXELS = 128 * 64 };

const cube_texture crate = {0x0000, 0x000, 32, 32}, tile = {0x0400, 0x200, 32, 32};
const cube_texture water = {0x0800, 0x400, 64, 64}, clouds = {0x1800, 0x600, 128, 64};

static int32_t hash(int x, int y)
{
    const uint32_t seed = ((uint32_t)x * 73856093u ^ (uint32_t)y * 19349663u) + 2654435769u;
    return (int32_t)((seed ^ seed >> 13) * 1274126177u >> 20);
}

static int32_t ease(int at, int cell) { return (ONE - ds3d_g3_cos(at % cell * (TURN / 2) / cell)) / 2; }

/* Smooth noise from 0 to 1, in cells of `wide` by `high` texels. It tiles with the texture. */
static int32_t noise(const cube_texture *texture, int x, int y, int wide, int high)
{
    const int left = x / wide, right = (x + wide) % (int)texture->width / wide;
    const int top = y / high, bottom = (y + high) % (int)texture->height / high;

    return mix(mix(hash(left, top), hash(right, top), ease(x, wide)),
               mix(hash(left, bottom), hash(right, bottom), ease(x, wide)), ease(y, high));
}

/* The top left quarter of a face: planks, a brace along the diagonal, and a frame with a nail. */
static int crate_texel(int x, int y)
{
    const int grain = noise(&crate, x, y, 16, 1) * 6 / ONE, rim = x < y ? x : y, off_brace = x < y ? y - x : x - y;

    if (x >= 2 && x <= 3 && y >= 2 && y <= 3)
        return 2;
    if (rim < 6)
        return rim == 0 ? 14 : 24 + (x < y ? noise(&crate, y, x, 16, 1) * 6 / ONE : grain);
    if (rim == 6 || off_brace == 5)
        return 4;
    if (off_brace < 5)
        return 21 + noise(&crate, (x + y) / 2, x - y + 8, 16, 1) * 6 / ONE;
    return y % 9 == 4 ? 7 : 13 + grain;
}

/* The top left quarter of a glazed tile with a rosette. */
static int tile_texel(int x, int y)
{
    const int dx = 32 - x, dy = 32 - y;

    if (x < 3 || y < 3)
        return x == 2 || y == 2 ? 2 : 31;
    return 15 + swing((dx * dx + dy * dy) * 60 + (dx < dy ? dx : dy) * 1500, 15);
}

/* Bright ridges where the noise crosses its middle. */
static int water_texel(int x, int y)
{
    const int32_t off_middle = (2 * noise(&water, x, y, 16, 8) + noise(&water, x, y, 8, 4)) / 3 - ONE / 2;
    return clamp(26 - (off_middle < 0 ? -off_middle : off_middle) / 28, 6, 31) + noise(&water, x, y, 4, 4) * 6 / ONE;
}

/* They thin out towards the lid and the horizon, and are shaded underneath. */
static int cloud_texel(int x, int y)
{
    const int32_t density =
        (4 * noise(&clouds, x, y, 32, 8) + 2 * noise(&clouds, x, y, 16, 4) + noise(&clouds, x, y, 4, 4)) / 7;
    const int32_t cover = swing(y * (TURN / 2) / 63, density - FX(0.45));

    return clamp(cover / 28, 0, 31) << 3 |
           clamp((noise(&clouds, x, y, 16, 4) - noise(&clouds, x, y + 2, 16, 4)) / 400 + 2, 0, 7);
}

/* The palette runs through three colours in `count` entries. */
static void upload(const scene_host *host, const cube_texture *texture, int (*texel)(int x, int y), int count,
                   const uint16_t stops[3])
{
    const unsigned size = texture->width * texture->height;
    uint8_t texels[MOST_TEXELS];
    uint16_t palette[SHADES];

    for (unsigned i = 0; i < size; i++)
        texels[i] = (uint8_t)texel((int)(i % texture->width), (int)(i / texture->width));
    for (int i = 0; i < count; i++) {
        const int32_t along = 2 * ONE * i / (count - 1), half = along > ONE;
        palette[i] = mix_colors(stops[half], stops[half + 1], along - half * ONE);
    }
    host->texture(host->user, texture->address, texels, size);
    host->palette(host->user, texture->palette, palette, (size_t)count);
}

void upload_cube_textures(const scene_host *host)
{
    upload(host, &crate, crate_texel, SHADES, (const uint16_t[]){RGB(5, 2, 1), RGB(22, 12, 5), RGB(31, 25, 14)});
    upload(host, &tile, tile_texel, SHADES, (const uint16_t[]){RGB(5, 2, 10), RGB(27, 6, 10), RGB(31, 29, 18)});
    upload(host, &water, water_texel, SHADES, (const uint16_t[]){RGB(6, 17, 26), RGB(13, 24, 30), WHITE});
    upload(host, &clouds, cloud_texel, 8, (const uint16_t[]){WHITE, RGB(31, 30, 29), RGB(29, 27, 28)});
}
