/* Draws a triangle, and prints it as a PPM picture: cc triangle.c && ./a.out > triangle.ppm */
#define DS3D_IMPLEMENTATION
#include "ds3d.h"
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    static const uint32_t list[] = {
        0x00402960, 0xBFFF0000, 0x001F00C0, 0, /* VIEWPORT, POLYGON_ATTR (solid), BEGIN_VTXS (triangles) */
        0x00002520, 0x001F,     0x0C000000,    /* COLOR red, VTX_XY (0, 0.75) */
        0x00002520, 0x03E0,     0xF400F400,    /* green, (-0.75, -0.75) */
        0x00502520, 0x7C00,     0xF4000C00, 0, /* blue, (0.75, -0.75), SWAP_BUFFERS */
    };
    const size_t geometry_size = ds3d_geometry_size(NULL), renderer_size = ds3d_renderer_size(NULL);
    char *memory = geometry_size && renderer_size ? malloc(geometry_size + renderer_size) : NULL;
    if (!memory)
        return 1;
    ds3d_geometry *geometry = ds3d_geometry_init(memory, geometry_size, NULL);
    ds3d_renderer *renderer = ds3d_renderer_init(memory + geometry_size, renderer_size, NULL);
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_write_fifo(geometry, list, sizeof list / sizeof *list, NULL, NULL);
    ds3d_vblank(geometry, NULL);
    ds3d_get_frame(geometry, &frame);
    ds3d_begin_frame(renderer, &frame);
    ds3d_render_rows(renderer, 0, 0, DS3D_HEIGHT);

    const uint32_t *pixels = ds3d_get_row(renderer, 0);
    printf("P3 %d %d 63\n", DS3D_WIDTH, DS3D_HEIGHT);
    for (int i = 0; i < DS3D_WIDTH * DS3D_HEIGHT; i++)
        printf("%u %u %u\n", pixels[i] & 63, pixels[i] >> 8 & 63, pixels[i] >> 16 & 63);
    free(memory);
    return 0;
}
