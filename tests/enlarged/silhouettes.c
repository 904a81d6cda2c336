/* silhouettes HOLES VANISHED STRAYS TRACE...: an enlarged picture covers what the console's picture covers.
 *
 * Frames of each trace are drawn as solid silhouettes on a clear rear plane, at native size and enlarged. The native
 * pixels that break each of three rules are counted, and the first three arguments are the most that a frame may have.
 *
 *   holes     Where the console covers a pixel and all eight around it, the pixel's whole block is covered.
 *   vanished  Where the console draws something, something shows within a pixel.
 *   strays    Nothing shows further than two pixels from what the console covers. Its fill rules and anti-aliasing
 *             lose parts of thin polygons, so every polygon's edges count as covered. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/recording.h"
#include "trace/player.h"

enum { FRAMES_PER_TRACE = 12 };
enum rule { HOLES, VANISHED, STRAYS, RULES };

/* A silhouette's alpha is SOLID or more, and less only where anti-aliasing lets the rear plane through. */
enum { HALF = 16, SOLID = 30 };

static const char *const rule_names[RULES] = {"holes", "vanished", "strays"};
static const unsigned scales[] = {1, 2, 3, 4};
enum { SCALES = sizeof scales / sizeof *scales };

/* An alpha, 0 to 31, for each native pixel. */
typedef struct alpha_map {
    uint8_t at[DS3D_HEIGHT][DS3D_WIDTH];
} alpha_map;

/* A picture, as the least and the greatest alpha in each native pixel's block. */
typedef struct silhouette {
    alpha_map least, most;
} silhouette;

/* The pixels that break a rule in one picture, and the first of them. */
typedef struct offence {
    unsigned count, scale;
    size_t frame;
    int x, y;
} offence;

/* ---- Drawing silhouettes ---- */

/* Every texel is opaque white in the direct format. */
static void map_white_textures(ds3d_renderer *renderer)
{
    static uint8_t slot[128 * 1024];
    const ds3d_vram vram = {.texture = {slot, slot, slot, slot}};

    memset(slot, 0xFF, sizeof slot);
    ds3d_set_vram(renderer, &vram);
}

/* Keeps what the fill rules go by: whether it is wireframe, translucent or opaque. A textured polygon stays so, since
 * an enlarger may place 2D art differently from a plain fill. */
static ds3d_polygon solid_polygon(ds3d_polygon polygon)
{
    const uint32_t mode = 3U << 4, depth_equal = 1U << 14, alpha = 31U << 16, format = 7U << 26;

    if ((polygon.attributes & mode) == mode) /* a shadow volume */
        polygon.flags |= DS3D_POLYGON_HIDDEN;
    if ((polygon.attributes & alpha) != 0 && (polygon.attributes & alpha) != alpha)
        polygon.attributes = (polygon.attributes & ~alpha) | (uint32_t)SOLID << 16;
    polygon.attributes &= ~(mode | depth_equal);
    if (polygon.texture & format)
        polygon.texture |= format; /* direct */
    return polygon;
}

/* The latched frame, changed so that alpha says only what is covered. It lasts until the next call. */
static ds3d_frame solid_frame(const ds3d_geometry *geometry)
{
    enum { ALPHA_TEST = 1 << 2, FOG = 1 << 7, REAR_BITMAP = 1 << 14, BEFORE_REAR_PLANE = 0xFFF000 };
    static ds3d_polygon polygons[DS3D_MAX_POLYGONS];
    static ds3d_vertex vertices[DS3D_MAX_VERTICES];
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(geometry, &frame);
    for (unsigned k = 0; k < frame.polygon_count; k++)
        polygons[k] = solid_polygon(frame.polygons[k]);
    for (unsigned k = 0; k < frame.vertex_count; k++) {
        vertices[k] = frame.vertices[k];
        if (vertices[k].depth > BEFORE_REAR_PLANE)
            vertices[k].depth = BEFORE_REAR_PLANE;
    }
    frame.polygons = polygons;
    frame.vertices = vertices;
    frame.registers.disp3dcnt &= (uint16_t) ~(ALPHA_TEST | FOG | REAR_BITMAP);
    frame.registers.clear_color = 63U << 24; /* black, with alpha 0 and ID 63 */
    frame.registers.clear_depth = 0x7FFF;
    return frame;
}

static bool draw(trace_player *player, const ds3d_frame *frame, silhouette *out)
{
    if (ds3d_begin_frame(player->renderer, frame) == DS3D_FRAME_INVALID)
        return false;
    trace_player_render_rows(player);

    const trace_picture picture = trace_player_picture(player);
    const unsigned scale = picture.width / DS3D_WIDTH;

    memset(&out->least, 31, sizeof out->least);
    memset(&out->most, 0, sizeof out->most);
    for (unsigned y = 0; y < picture.height; y++) {
        const uint32_t *pixel = picture.pixels + (size_t)y * picture.width;
        uint8_t *least = out->least.at[y / scale], *most = out->most.at[y / scale];

        for (unsigned x = 0; x < DS3D_WIDTH; x++) {
            for (unsigned k = 0; k < scale; k++) {
                const uint8_t alpha = *pixel++ >> 24 & 31;
                least[x] = alpha < least[x] ? alpha : least[x];
                most[x] = alpha > most[x] ? alpha : most[x];
            }
        }
    }
    return true;
}

static bool on_screen(int x, int y) { return x >= 0 && x < DS3D_WIDTH && y >= 0 && y < DS3D_HEIGHT; }

/* The straight line between two vertices, on whole pixels. Those on the right and bottom borders move inside. */
static void mark_edge(alpha_map *map, ds3d_vertex from, ds3d_vertex to)
{
    const int x0 = from.x >> DS3D_SUBPIXEL_BITS, across = (to.x >> DS3D_SUBPIXEL_BITS) - x0;
    const int y0 = from.y >> DS3D_SUBPIXEL_BITS, down = (to.y >> DS3D_SUBPIXEL_BITS) - y0;
    const int steps = abs(across) + abs(down) + 1;

    for (int k = 0; k <= steps; k++) {
        int x = x0 + across * k / steps, y = y0 + down * k / steps;

        x -= x == DS3D_WIDTH;
        y -= y == DS3D_HEIGHT;
        if (on_screen(x, y))
            map->at[y][x] = 31;
    }
}

static void mark_edges(alpha_map *map, const ds3d_frame *frame)
{
    for (unsigned k = 0; k < frame->polygon_count; k++) {
        const ds3d_polygon *polygon = &frame->polygons[k];
        const ds3d_vertex *corners = &frame->vertices[polygon->first_vertex];

        if (polygon->flags & DS3D_POLYGON_HIDDEN)
            continue;
        for (unsigned corner = 0; corner < polygon->vertex_count; corner++)
            mark_edge(map, corners[corner], corners[(corner + 1) % polygon->vertex_count]);
    }
}

/* ---- The rules ---- */

/* How many pixels within `radius` of one, itself included, have at least this alpha. */
static int count_near(const alpha_map *map, int x, int y, int radius, unsigned alpha)
{
    int count = 0;

    for (int row = y - radius; row <= y + radius; row++)
        for (int column = x - radius; column <= x + radius; column++)
            count += on_screen(column, row) && map->at[row][column] >= alpha;
    return count;
}

/* `reach` is the console's picture with the polygons' edges. */
static bool breaks(enum rule rule, const alpha_map *native, const alpha_map *reach, const silhouette *enlarged, int x,
                   int y)
{
    const unsigned console = native->at[y][x], least = enlarged->least.at[y][x], most = enlarged->most.at[y][x];

    switch (rule) {
    case HOLES: return console >= SOLID && least < HALF && count_near(native, x, y, 1, SOLID) == 9;
    case VANISHED: return console >= HALF && most == 0 && count_near(&enlarged->most, x, y, 1, 1) == 0;
    default: return console == 0 && most > 0 && count_near(reach, x, y, 2, 1) == 0;
    }
}

static offence find_offence(enum rule rule, const alpha_map *native, const alpha_map *reach, const silhouette *enlarged)
{
    offence found = {0};

    for (int y = 0; y < DS3D_HEIGHT; y++) {
        for (int x = 0; x < DS3D_WIDTH; x++) {
            if (breaks(rule, native, reach, enlarged, x, y) && found.count++ == 0) {
                found.x = x;
                found.y = y;
            }
        }
    }
    return found;
}

/* Keeps the worst offences so far in `worst`. Returns false if a renderer refuses the frame. */
static bool judge_frame(const trace_player *source, trace_player *const painters[SCALES], offence worst[RULES])
{
    static silhouette native, enlarged;
    static alpha_map reach;
    const ds3d_frame frame = solid_frame(source->geometry);

    if (!draw(painters[0], &frame, &native))
        return false;
    reach = native.most;
    mark_edges(&reach, &frame);
    for (unsigned k = 1; k < SCALES; k++) {
        if (!draw(painters[k], &frame, &enlarged))
            return false;
        for (enum rule rule = HOLES; rule < RULES; rule++) {
            offence found = find_offence(rule, &native.most, &reach, &enlarged);

            found.scale = scales[k];
            found.frame = (size_t)source->frames - 1;
            if (found.count > worst[rule].count)
                worst[rule] = found;
        }
    }
    return true;
}

static bool report(const char *name, const offence worst[RULES], char *const limits[RULES])
{
    bool passed = true;

    printf("%s:", name);
    for (enum rule rule = HOLES; rule < RULES; rule++) {
        const offence found = worst[rule];

        printf("%s %u %s", rule == HOLES ? "" : ",", found.count, rule_names[rule]);
        if (found.count)
            printf(" (frame %zu at %ux, from %d,%d)", found.frame, found.scale, found.x, found.y);
        passed = passed && found.count <= strtoul(limits[rule], NULL, 10);
    }
    puts(passed ? "" : ", which is too many");
    return passed;
}

static bool judge_trace(const recording *trace, trace_player *const painters[SCALES], char *const limits[RULES])
{
    const size_t stride = trace->frame_count / FRAMES_PER_TRACE + 1;
    trace_player *source = trace_player_new(NULL);
    offence worst[RULES] = {{0}};
    bool drawn = source != NULL;

    for (size_t k = 0; drawn && k < trace->record_count; k++) {
        trace_player_pass(source, &trace->records[k]);
        if (trace_ends_frame(&trace->records[k]) && (trace->frame_count - source->frames) % stride == 0)
            drawn = judge_frame(source, painters, worst);
    }
    trace_player_free(source);
    if (!drawn)
        printf("%s: a frame could not be drawn\n", trace->name);
    return drawn && report(trace->name, worst, limits);
}

int main(int argc, char **argv)
{
    trace_player *painters[SCALES]; /* only their renderers are used */
    bool ready = argc > 1 + RULES, passed = true;

    for (unsigned k = 0; k < SCALES; k++) {
        painters[k] = trace_player_new(&(ds3d_config){.size = sizeof(ds3d_config), .scale = scales[k]});
        ready = ready && painters[k];
        if (painters[k])
            map_white_textures(painters[k]->renderer);
    }
    for (int k = 1 + RULES; ready && k < argc; k++) {
        recording *trace = recording_load(argv[k]);
        passed = trace && judge_trace(trace, painters, argv + 1) && passed;
        recording_free(trace);
    }
    for (unsigned k = 0; k < SCALES; k++)
        trace_player_free(painters[k]);
    return !(ready && passed);
}
