/* Finds the polygons on screen in their drawing order, and gives each its own copy of its vertices. A wrong count or
 * index is damage. Any other value is cut to the bits that the console has. */
#include "melonds_list.h"

#include "base/minmax.h"
#include "melonds_indices.h"

enum { VIEWPORT_AT = 7051 }; /* left, bottom row, right, top row, width, height */
enum { PIXEL = 1 << DS3D_SUBPIXEL_BITS, MELONDS_FINE_BITS = 4, TRANSLUCENT_KEY = 0x10000 };

static bool refuse(failure *why, const char *what, uint32_t value)
{
    return fail_with(why, "the melonDS state is damaged: %s is %lu", what, (unsigned long)value);
}

/* ---- Vertices and polygons ---- */

/* Where a vertex lies along x (0) or y (1), in 128ths of a pixel. Version 9 has only whole pixels, so this projects it
 * again, with the last viewport. */
static int64_t fine_position(const melonds_ram *ram, blob vertex, size_t axis)
{
    if (vertex.size > VERTEX_FINE)
        return (int64_t)s32_at(vertex, VERTEX_FINE + 4 * axis) * (PIXEL >> MELONDS_FINE_BITS);

    const int64_t w = s32_at(vertex, VERTEX_CLIP + 12), along = s32_at(vertex, VERTEX_CLIP + 4 * axis);
    const int64_t start = u32_at(ram->section, VIEWPORT_AT + 12 * axis) & 0xFF;
    const int64_t size = u32_at(ram->section, VIEWPORT_AT + 16 + 4 * axis) & 0x1FF;
    return w <= 0 ? 0 : (axis == 0 ? w + along : w - along) * size * PIXEL / (2 * w) + start * PIXEL;
}

/* The fine position is only trusted within the whole pixel. */
static uint16_t screen_position(const melonds_ram *ram, blob vertex, size_t axis)
{
    const int64_t whole = (int64_t)(u32_at(vertex, VERTEX_SCREEN + 4 * axis) & (axis == 0 ? 0x1FF : 0xFF)) * PIXEL;
    const int64_t fine = fine_position(ram, vertex, axis);

    return (uint16_t)CLAMP(fine, whole, whole + PIXEL - 1);
}

/* A channel c is stored as 16 c + 15. */
static uint16_t read_color(blob vertex)
{
    uint32_t color = 0;

    for (size_t channel = 0; channel < 3; channel++)
        color |= (uint32_t)CLAMP(s32_at(vertex, VERTEX_COLOR + 4 * channel) / 16, 0, 31) << 5 * channel;
    return (uint16_t)color;
}

/* Returns whether the vertex hides its polygon. */
static bool add_vertex(const melonds_ram *ram, blob polygon, size_t corner, blob vertex, shown_list *list)
{
    const size_t index = list->vertex_count++;

    list->vertices[index] = (ds3d_vertex){
        .x = screen_position(ram, vertex, 0),
        .y = screen_position(ram, vertex, 1),
        .depth = (uint32_t)CLAMP(s32_at(polygon, POLYGON_DEPTHS + 4 * corner), 0, 0xFFFFFF),
        .w = (uint16_t)u16_at(polygon, POLYGON_WS + 4 * corner),
        .color = read_color(vertex),
        .s = (int16_t)u16_at(vertex, VERTEX_TEXCOORD),
        .t = (int16_t)u16_at(vertex, VERTEX_TEXCOORD + 2),
    };
    for (size_t axis = 0; axis < 4; axis++)
        list->clip[index][axis] = s32_at(vertex, VERTEX_CLIP + 4 * axis);
    return list->clip[index][3] == 0 || list->vertices[index].y / PIXEL > DS3D_HEIGHT;
}

static bool add_polygon(const melonds_ram *ram, const melonds_entry *entry, shown_list *list, failure *why)
{
    const blob record = melonds_polygon(ram, entry->polygon);
    const uint32_t corners = u32_at(record, POLYGON_CORNERS);
    ds3d_polygon *polygon = &list->polygons[list->polygon_count++];

    if (corners < 2 || corners > MELONDS_MOST_CORNERS)
        return refuse(why, "a polygon's number of corners", corners);
    if (list->vertex_count + corners > DS3D_MAX_VERTICES)
        return refuse(why, "the number of corners on screen", list->vertex_count + corners);
    list->has_w_depth = u32_at(record, POLYGON_HAS_W_DEPTH);
    *polygon = (ds3d_polygon){
        .attributes = u32_at(record, POLYGON_ATTRIBUTES),
        .texture = u32_at(record, POLYGON_TEXTURE),
        .palette = u32_at(record, POLYGON_PALETTE) & 0x1FFF,
        .first_vertex = (uint16_t)list->vertex_count,
        .vertex_count = (uint8_t)corners,
        .flags = (u32_at(record, POLYGON_IS_FRONT) ? 0 : DS3D_POLYGON_BACK) |
                 (u32_at(record, POLYGON_IS_TRANSLUCENT) ? DS3D_POLYGON_TRANSLUCENT : 0),
        .number = entry->polygon % DS3D_MAX_POLYGONS,
    };
    for (size_t corner = 0; corner < corners; corner++) {
        if (entry->vertices[corner] >= 2 * MELONDS_BANK_VERTICES)
            return refuse(why, "a polygon's index into vertex RAM", entry->vertices[corner]);
        if (add_vertex(ram, record, corner, melonds_vertex(ram, entry->vertices[corner]), list))
            polygon->flags |= DS3D_POLYGON_HIDDEN;
    }
    return true;
}

/* ---- The list ---- */

static bool read_saved_order(const melonds_ram *ram, shown_list *list, failure *why)
{
    const uint32_t count = u32_at(ram->section, ram->layout->shown_count);
    bool is_listed[DS3D_MAX_POLYGONS] = {false};

    if (count > DS3D_MAX_POLYGONS)
        return refuse(why, "the number of polygons on screen", count);
    for (size_t i = 0; i < count; i++) {
        melonds_entry entry = {.polygon = u32_at(ram->section, ram->layout->shown_count + 4 + 4 * i)};
        const size_t number = entry.polygon % DS3D_MAX_POLYGONS;
        if (entry.polygon >= 2 * DS3D_MAX_POLYGONS || number >= count || is_listed[number])
            return refuse(why, "an index of the drawing order", entry.polygon);
        is_listed[number] = true;
        for (size_t corner = 0; corner < MELONDS_MOST_CORNERS; corner++)
            entry.vertices[corner] = u32_at(melonds_polygon(ram, entry.polygon), POLYGON_INDICES + 4 * corner);
        if (!add_polygon(ram, &entry, list, why))
            return false;
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* `entries` are in the order sent. A key has that place in its low half, which makes the sort stable. */
static bool add_sorted(const melonds_ram *ram, const melonds_entry *entries, size_t count, shown_list *list,
                       failure *why)
{
    const bool is_manual = u32_at(ram->section, ram->layout->swap_parameter) & 1;
    uint64_t keys[DS3D_MAX_POLYGONS];

    for (size_t i = 0; i < count; i++) {
        const uint32_t key = u32_at(melonds_polygon(ram, entries[i].polygon), POLYGON_SORT_KEY);
        keys[i] = (uint64_t)(is_manual ? MIN(key, TRANSLUCENT_KEY) : key) << 32 | i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        if (!add_polygon(ram, &entries[(uint32_t)keys[i]], list, why))
            return false;
    return true;
}

static bool rebuild_order(const melonds_ram *ram, uint32_t bank, shown_list *list, failure *why)
{
    size_t count;
    melonds_entry *entries = melonds_rebuild_indices(ram, bank, &count);
    const bool added = entries ? add_sorted(ram, entries, count, list, why) : fail_for_memory(why);

    free(entries);
    return added;
}

bool melonds_read_list(const melonds_ram *ram, shown_list *list, failure *why)
{
    const uint32_t filling = u32_at(ram->section, ram->layout->filling_bank);

    if (filling > 1)
        return refuse(why, "the bank of polygon RAM", filling);
    return ram->layout->shown_count ? read_saved_order(ram, list, why) : rebuild_order(ram, 1 - filling, list, why);
}
