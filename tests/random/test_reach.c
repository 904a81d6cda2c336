/* Agreement on random scenes means something only if they reach every feature. This holds them to that. */
#include "support/test.h"

#include "rivals.h"
#include "scene.h"
#include "support/hardware.h"

enum { SEEDS = 40, FRAMES = 5, PROBES = 40, MOST_HITS = 64 };

/* Sets of bits. All but `drops` and `outcomes` are of polygons that wrote a pixel. */
static struct {
    uint32_t drops, outcomes, lower_outcomes, formats, modes, alphas, depth_tests, depth_modes, vertex_counts, display;
} seen;

static void on_event(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    (void)user;
    (void)geometry;
    if (event->kind == DS3D_EVENT_POLYGON_DROPPED)
        seen.drops |= 1U << event->reason;
}

static void note_hit(const ds3d_frame *frame, const ds3d_hit *hit)
{
    const ds3d_polygon *polygon = &frame->polygons[hit->polygon];

    *(hit->lower ? &seen.lower_outcomes : &seen.outcomes) |= 1U << hit->outcome;
    if (hit->outcome != DS3D_HIT_OPAQUE && hit->outcome != DS3D_HIT_TRANSLUCENT)
        return;
    seen.formats |= 1U << (frame->registers.disp3dcnt & DISP_TEXTURES ? texture_format(polygon->texture) : 0);
    seen.modes |= 1U << (polygon->attributes & ATTR_SHADOW) / ATTR_DECAL;
    seen.alphas |= 1U << (polygon->attributes & attr_alpha(31)) / attr_alpha(1);
    seen.depth_tests |= polygon->attributes & ATTR_DEPTH_EQUAL ? 2 : 1;
    seen.depth_modes |= frame->flags & DS3D_FRAME_W_DEPTH ? 2 : 1;
    seen.vertex_counts |= 1U << polygon->vertex_count;
    seen.display |= frame->registers.disp3dcnt;
}

/* At vertices, since edges are where the lower pixels are. */
static void probe_frame(trace_player *player)
{
    ds3d_frame frame = {.size = sizeof frame};
    ds3d_hit hits[MOST_HITS];

    ds3d_get_frame(player->geometry, &frame);
    trace_player_begin_frame(player);
    for (uint32_t i = 0; i < frame.vertex_count; i += 1 + frame.vertex_count / PROBES) {
        const unsigned x = frame.vertices[i].x >> DS3D_SUBPIXEL_BITS, y = frame.vertices[i].y >> DS3D_SUBPIXEL_BITS;
        const size_t count = ds3d_probe_pixel(player->renderer, x % DS3D_WIDTH, y % DS3D_HEIGHT, hits, MOST_HITS);
        for (size_t hit = 0; hit < count && hit < MOST_HITS; hit++)
            note_hit(&frame, &hits[hit]);
    }
}

static void take_record(void *user, const trace_record *record)
{
    trace_player_apply(user, record);
    if (trace_ends_frame(record))
        probe_frame(user);
}

static void require_bits(const char *what, uint32_t found, uint32_t wanted)
{
    if (wanted & ~found)
        fail_msg("%s: never reached the bits 0x%X", what, (unsigned)(wanted & ~found));
}

static void test_scenes_reach_every_feature(void **state)
{
    const ds3d_observer observer = {on_event, NULL};

    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        choices from = choices_from_seed(seed);
        trace_player *player = trace_player_new(NULL);
        player->observer = &observer;
        random_scene(&from, FRAMES, take_record, player);
        trace_player_free(player);
    }
    require_bits("reasons to drop a polygon", seen.drops, (2U << DS3D_DROP_ONE_DOT) - (1U << DS3D_DROP_FACING));
    require_bits("outcomes", seen.outcomes, (2U << DS3D_HIT_MASKED) - 1);
    require_bits("outcomes on lower pixels", seen.lower_outcomes, 1U << DS3D_HIT_OPAQUE | 1U << DS3D_HIT_TRANSLUCENT);
    require_bits("texture formats", seen.formats, 0xFF);
    require_bits("polygon modes", seen.modes, 0xF);
    require_bits("alphas", seen.alphas, UINT32_MAX);
    require_bits("depth tests", seen.depth_tests, 3);
    require_bits("depth modes", seen.depth_modes, 3);
    require_bits("vertex counts", seen.vertex_counts, 0x1F8);
    require_bits("DISP3DCNT", seen.display, 0xFFF | DISP_REAR_BITMAP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_scenes_reach_every_feature)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
