/* ds3d as the renderer of an emulator that keeps its own geometry engine. It prints a picture in PPM format. */
#define DS3D_IMPLEMENTATION
#include "ds3d.h"
#include <stdio.h>
#include <stdlib.h>

/* A polygon as such an emulator has it at line 215: clipped, projected and sorted. */
typedef struct host_polygon {
    uint32_t attr, teximage_param, pltt_base;
    int faces_back, w_buffered, corner_count;
    struct host_corner {
        int x, y, depth, w, s, t, rgb[3]; /* w is normalised to 16 bits, and colours have 5 */
    } corners[10];
} host_polygon;

static unsigned begin_frame(ds3d_renderer *renderer, const host_polygon *list, uint32_t count,
                            const ds3d_registers *latched, const ds3d_vram *vram)
{
    static ds3d_polygon polygons[DS3D_MAX_POLYGONS];
    static ds3d_vertex vertices[DS3D_MAX_VERTICES];
    ds3d_frame frame = {.size = sizeof frame, .polygons = polygons, .vertices = vertices, .registers = *latched};

    frame.flags = count > 0 && list[0].w_buffered ? DS3D_FRAME_W_DEPTH : 0;
    for (const host_polygon *from = list; from < list + count; from++) {
        polygons[frame.polygon_count++] = (ds3d_polygon){.attributes = from->attr,
                                                         .texture = from->teximage_param,
                                                         .palette = (uint16_t)from->pltt_base,
                                                         .first_vertex = (uint16_t)frame.vertex_count,
                                                         .vertex_count = (uint8_t)from->corner_count,
                                                         .flags = from->faces_back ? DS3D_POLYGON_BACK : 0};
        for (const struct host_corner *c = from->corners; c < from->corners + from->corner_count; c++)
            vertices[frame.vertex_count++] =
                (ds3d_vertex){.x = (uint16_t)(c->x << DS3D_SUBPIXEL_BITS),
                              .y = (uint16_t)(c->y << DS3D_SUBPIXEL_BITS),
                              .depth = (uint32_t)c->depth,
                              .w = (uint16_t)c->w,
                              .color = (uint16_t)(c->rgb[0] | c->rgb[1] << 5 | c->rgb[2] << 10),
                              .s = (int16_t)c->s,
                              .t = (int16_t)c->t};
    }
    ds3d_set_vram(renderer, vram);
    return ds3d_begin_frame(renderer, &frame);
}

int main(void)
{
    static const host_polygon triangle = {.attr = 0x001F00C0,
                                          .corner_count = 3,
                                          .corners = {{.x = 128, .y = 24, .w = 4096, .rgb = {31, 0, 0}},
                                                      {.x = 32, .y = 168, .w = 4096, .rgb = {0, 31, 0}},
                                                      {.x = 224, .y = 168, .w = 4096, .rgb = {0, 0, 31}}}};
    static uint32_t screen[DS3D_WIDTH * DS3D_HEIGHT]; /* the emulator's own 3D layer */
    const size_t size = ds3d_renderer_size(NULL);
    void *memory = size ? malloc(size) : NULL;
    if (!memory)
        return 1;
    ds3d_renderer *renderer = ds3d_renderer_init(memory, size, NULL);

    ds3d_set_output(renderer, screen, DS3D_WIDTH);
    if (begin_frame(renderer, &triangle, 1, &(ds3d_registers){.clear_depth = 0x7FFF}, NULL) == DS3D_FRAME_CHANGED)
        ds3d_render_rows(renderer, 0, 0, DS3D_HEIGHT);

    printf("P3 %d %d 63\n", DS3D_WIDTH, DS3D_HEIGHT);
    for (int i = 0; i < DS3D_WIDTH * DS3D_HEIGHT; i++)
        printf("%u %u %u\n", screen[i] & 63, screen[i] >> 8 & 63, screen[i] >> 16 & 63);
    free(memory);
    return 0;
}
