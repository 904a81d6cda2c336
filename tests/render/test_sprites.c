/* test_sprites TRACE: the `sprites` scene's quads that have a texel for each pixel are their native pixels enlarged, at
 * every scale. */
#include <stdlib.h>
#include <string.h>

#include "canvas.h"
#include "io/recording.h"
#include "trace/player.h"

static const recording *trace;

static bool is_plain_sprite(const ds3d_vertex *v, unsigned count)
{
    for (unsigned k = 0; k < count; k++) {
        const ds3d_vertex *next = &v[(k + 1) % count];
        const int across = abs(v[k].x / SUB - next->x / SUB), down = abs(v[k].y / SUB - next->y / SUB);
        if ((across && down) || (abs(v[k].s - next->s) + abs(v[k].t - next->t) + 8) / 16 != across + down)
            return false;
    }
    return count == 4;
}

static canvas *draw_plain_sprites(const trace_player *player, unsigned scale)
{
    canvas *c = canvas_start(0, scale);
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(player->geometry, &frame);
    c->frame.registers = frame.registers;
    memcpy(c->texture, player->texture, sizeof c->texture);
    memcpy(c->palette, player->palette, sizeof c->palette);
    for (const ds3d_polygon *each = frame.polygons; each < frame.polygons + frame.polygon_count; each++) {
        if (!is_plain_sprite(frame.vertices + each->first_vertex, each->vertex_count))
            continue;
        ds3d_polygon *copy = canvas_add(c, frame.vertices + each->first_vertex, 4, each->attributes);
        copy->texture = each->texture;
        copy->palette = each->palette;
        copy->flags = each->flags;
    }
    assert_true(c->frame.polygon_count > 900);
    c->fastest_only = scale > 2;
    canvas_draw(c);
    return c;
}

static void test_sprites(void **state)
{
    static uint32_t native[DS3D_HEIGHT][DS3D_WIDTH];
    trace_player *player = trace_player_new(NULL);

    (void)state;
    for (size_t k = 0; k < trace->record_count; k++) {
        trace_player_apply(player, &trace->records[k]);
        if (!trace_ends_frame(&trace->records[k]))
            continue;
        const unsigned scale = 2 + (unsigned)(player->frames % (DS3D_MAX_SCALE - 1));
        memcpy(native, draw_plain_sprites(player, 1)->pixels, sizeof native);
        const canvas *c = draw_plain_sprites(player, scale);
        for (unsigned at = 0; at < c->width * c->height; at++)
            if (c->pixels[at] != native[at / c->width / scale][at % c->width / scale])
                fail_msg("frame %u at scale %u: (%u, %u) differs", (unsigned)player->frames - 1, scale, at % c->width,
                         at / c->width);
    }
    trace_player_free(player);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_sprites)};

    trace = argc == 2 ? recording_load(argv[1]) : NULL;
    return trace ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
