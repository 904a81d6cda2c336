#include "compare.h"

#include <string.h>

#include "support/hardware.h"

enum { WIDEST_ROW = DS3D_MAX_SCALE * (DS3D_WIDTH + 2 * DS3D_MAX_EXTRA_COLUMNS) };

const char *compare_frames(const ds3d_frame *one, const ds3d_frame *other)
{
    if (one->flags != other->flags || memcmp(&one->registers, &other->registers, sizeof one->registers) != 0)
        return "the latched registers differ";
    if (one->polygon_count != other->polygon_count || one->vertex_count != other->vertex_count)
        return "the numbers of polygons or vertices differ";
    if (one->polygon_count == 0)
        return NULL;
    if (memcmp(one->polygons, other->polygons, one->polygon_count * sizeof *one->polygons) != 0)
        return "the polygons differ";
    if (memcmp(one->vertices, other->vertices, one->vertex_count * sizeof *one->vertices) != 0)
        return "the vertices differ";
    return NULL;
}

const char *compare_engines(const ds3d_geometry *one, const ds3d_geometry *other)
{
    ds3d_frame a = {.size = sizeof a}, b = {.size = sizeof b};

    for (uint32_t address = GXSTAT; address < REGISTERS_END; address += 4)
        if (ds3d_read(one, address, 4) != ds3d_read(other, address, 4))
            return "the registers differ";
    if (ds3d_read(one, RDLINES_COUNT, 4) != ds3d_read(other, RDLINES_COUNT, 4))
        return "RDLINES_COUNT differs";
    if (ds3d_read(one, DISP3DCNT, 4) != ds3d_read(other, DISP3DCNT, 4) || ds3d_signals(one) != ds3d_signals(other))
        return "DISP3DCNT or the signals differ";
    ds3d_get_frame(one, &a);
    ds3d_get_frame(other, &b);
    return compare_frames(&a, &b);
}

const char *compare_row(const ds3d_renderer *one, const ds3d_renderer *other, unsigned y)
{
    static const char *const faults[] = {"the depths differ", "the opaque IDs differ", "the translucent IDs differ"};
    const size_t width = ds3d_picture_width(one);
    uint32_t a[WIDEST_ROW], b[WIDEST_ROW];

    if (memcmp(ds3d_get_row(one, y), ds3d_get_row(other, y), width * sizeof *a) != 0)
        return "the pixels differ";
    for (unsigned plane = DS3D_PLANE_DEPTH; plane <= DS3D_PLANE_TRANSLUCENT_ID; plane++)
        if (ds3d_copy_plane(other, y, plane, b) && ds3d_copy_plane(one, y, plane, a) &&
            memcmp(a, b, width * sizeof *a) != 0)
            return faults[plane];
    return NULL;
}

void render_in_pieces(ds3d_renderer *renderer, unsigned bands, row_range rows, choices *splits)
{
    const unsigned longest = 1U << choose_up_to(splits, 7), height = rows.end - rows.first;
    const bool upwards = one_in(splits, 3);
    unsigned band = 0;

    for (unsigned done = 0; done < height;) {
        const unsigned count = 1 + choose_up_to(splits, (longest < height - done ? longest : height - done) - 1);
        if (one_in(splits, 2))
            band = choose_up_to(splits, bands - 1);
        ds3d_render_rows(renderer, band, upwards ? rows.end - done - count : rows.first + done, count);
        done += count;
    }
}
