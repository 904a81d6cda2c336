/* Vertex RAM fills in order, so a polygon has either the next unused vertices, or two of the previous polygon's and
 * then new ones. A *reading* is such a choice that agrees with what the polygon's record derived from its vertices.
 * This follows all readings from polygon to polygon, and the list ends where none is left. */
#include "melonds_indices.h"

#include "base/array.h"
#include "base/minmax.h"

enum { INDEX_DIVISOR = 64 };

/* One step of a Z depth, by which melonDS's rounding can differ from the formula here. */
enum { DEPTH_STEP = 512 };

typedef enum sharing { SHARES_NONE, ODD_TRIANGLE, EVEN_TRIANGLE, NEXT_QUAD } sharing;

/* The corners of the previous polygon with which each kind starts (geometry.md, Sharing with the previous polygon). */
static const uint8_t shared_corners[][2] = {[ODD_TRIANGLE] = {2, 1}, [EVEN_TRIANGLE] = {0, 2}, [NEXT_QUAD] = {3, 2}};

typedef struct reading {
    melonds_entry entry;
    uint32_t corners, next_vertex;
    sharing kind;
    uint32_t previous; /* an index into `all` */
} reading;

/* A polygon has several readings only where vertices coincide, and never more than 256: the saved index leaves 64
 * choices for its last vertex, and each can be reached in four ways. */
typedef struct search {
    const melonds_ram *ram;
    ARRAY(reading) all; /* polygon after polygon, starting with one that stands for the empty list */
    size_t first;       /* the first reading of the polygon in hand */
} search;

/* ---- Whether vertices fit a record (geometry.md, 6. Storing) ---- */

static bool fits_rows(blob polygon, const blob *vertices, uint32_t corners)
{
    const uint32_t top = u32_at(polygon, POLYGON_TOP_CORNER), bottom = u32_at(polygon, POLYGON_BOTTOM_CORNER);
    uint32_t least = DS3D_HEIGHT, greatest = 0;

    for (size_t i = 0; i < corners; i++) {
        least = MIN(least, u32_at(vertices[i], VERTEX_SCREEN + 4));
        greatest = MAX(greatest, u32_at(vertices[i], VERTEX_SCREEN + 4));
    }
    return top < corners && bottom < corners && least == u32_at(polygon, POLYGON_TOP_Y) &&
           greatest == u32_at(polygon, POLYGON_BOTTOM_Y) &&
           (least == DS3D_HEIGHT || u32_at(vertices[top], VERTEX_SCREEN) == u32_at(polygon, POLYGON_TOP_X)) &&
           u32_at(vertices[bottom], VERTEX_SCREEN) == u32_at(polygon, POLYGON_BOTTOM_X);
}

static int64_t w_of(blob vertex) { return u32_at(vertex, VERTEX_CLIP + 12) & 0xFFFFFF; }

static bool fits_ws(blob polygon, const blob *vertices, uint32_t corners)
{
    unsigned bits = 0;

    for (size_t i = 0; i < corners; i++)
        while (w_of(vertices[i]) >> bits)
            bits += 4;
    for (size_t i = 0; i < corners; i++)
        if (w_of(vertices[i]) << 16 >> bits != u32_at(polygon, POLYGON_WS + 4 * i))
            return false;
    return true;
}

static bool fits_z_depths(blob polygon, const blob *vertices, uint32_t corners)
{
    for (size_t i = 0; i < corners; i++) {
        const int64_t z = s32_at(vertices[i], VERTEX_CLIP + 8), w = w_of(vertices[i]);
        if (w == 0 || llabs(z) > w) /* the depth is a special case, or has wrapped */
            continue;
        if (llabs(32767 * (z + w) / (2 * w) * DEPTH_STEP - s32_at(polygon, POLYGON_DEPTHS + 4 * i)) > DEPTH_STEP)
            return false;
    }
    return true;
}

static bool fits(const melonds_ram *ram, const reading *tried)
{
    const blob polygon = melonds_polygon(ram, tried->entry.polygon);
    const uint32_t bank = tried->entry.polygon / DS3D_MAX_POLYGONS;
    blob vertices[MELONDS_MOST_CORNERS];

    if (tried->next_vertex > (bank + 1) * MELONDS_BANK_VERTICES)
        return false;
    for (size_t i = 0; i < tried->corners; i++) {
        if (tried->entry.vertices[i] / INDEX_DIVISOR != u32_at(polygon, POLYGON_INDICES + 4 * i))
            return false;
        vertices[i] = melonds_vertex(ram, tried->entry.vertices[i]);
    }
    return fits_rows(polygon, vertices, tried->corners) && fits_ws(polygon, vertices, tried->corners) &&
           (u32_at(polygon, POLYGON_HAS_W_DEPTH) || fits_z_depths(polygon, vertices, tried->corners));
}

/* ---- The search ---- */

static bool is_known(const search *self, const reading *tried)
{
    for (const reading *other = self->all.at + self->first; other < self->all.at + self->all.count; other++)
        if (other->next_vertex == tried->next_vertex && other->kind == tried->kind &&
            other->entry.vertices[0] == tried->entry.vertices[0])
            return true;
    return false;
}

/* A strip's triangles are odd and even in turn. */
static bool can_follow(const reading *last, uint32_t corners, sharing kind)
{
    if (kind == SHARES_NONE)
        return corners >= 3 && corners <= MELONDS_MOST_CORNERS;
    return corners == last->corners && (kind == NEXT_QUAD ? corners == 4 : corners == 3 && kind != last->kind);
}

/* Adds the readings of a polygon that follow from one of the polygon before it. Returns false if memory is short. */
static bool extend(search *self, size_t previous, uint32_t polygon)
{
    const uint32_t corners = u32_at(melonds_polygon(self->ram, polygon), POLYGON_CORNERS);
    const reading last = self->all.at[previous];

    for (sharing kind = SHARES_NONE; kind <= NEXT_QUAD; kind++) {
        reading next = {{.polygon = polygon}, corners, last.next_vertex, kind, (uint32_t)previous};
        if (!can_follow(&last, corners, kind))
            continue;
        for (size_t i = 0; i < corners; i++)
            next.entry.vertices[i] =
                kind != SHARES_NONE && i < 2 ? last.entry.vertices[shared_corners[kind][i]] : next.next_vertex++;
        if (!fits(self->ram, &next) || is_known(self, &next))
            continue;
        if (!ARRAY_RESERVE(self->all, 1))
            return false;
        self->all.at[self->all.count++] = next;
    }
    return true;
}

/* Leaves a reading of the list's last polygon at the end of `all`. */
static bool find_readings(search *self, uint32_t bank, size_t *count)
{
    if (!ARRAY_RESERVE(self->all, 1))
        return false;
    self->all.at[self->all.count++] = (reading){.next_vertex = bank * MELONDS_BANK_VERTICES};
    for (*count = 0; *count < DS3D_MAX_POLYGONS; ++*count) {
        size_t previous = self->first;
        for (self->first = self->all.count; previous < self->first; previous++)
            if (!extend(self, previous, bank * DS3D_MAX_POLYGONS + (uint32_t)*count))
                return false;
        if (self->all.count == self->first)
            break;
    }
    return true;
}

melonds_entry *melonds_rebuild_indices(const melonds_ram *ram, uint32_t bank, size_t *count)
{
    search self = {.ram = ram};
    melonds_entry *entries = find_readings(&self, bank, count) ? calloc(DS3D_MAX_POLYGONS, sizeof *entries) : NULL;

    for (size_t i = entries ? *count : 0, at = self.all.count - 1; i > 0; at = self.all.at[at].previous)
        entries[--i] = self.all.at[at].entry;
    free(self.all.at);
    return entries;
}
