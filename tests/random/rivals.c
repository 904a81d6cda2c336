#include "rivals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/hardware.h"

/* Downwards, as hosts do, or upwards, which no band can take for a continuation. */
static void render_in_pieces(rivals *self, const trace_player *player)
{
    const unsigned height = trace_player_picture(player).height;
    const unsigned longest = 1U << choose_up_to(&self->splits, 7);
    const bool upwards = one_in(&self->splits, 3);
    unsigned band = 0;

    for (unsigned done = 0; done < height;) {
        const unsigned count = 1 + choose_up_to(&self->splits, (longest < height - done ? longest : height - done) - 1);
        if (one_in(&self->splits, 2))
            band = choose_up_to(&self->splits, player->config.bands - 1);
        ds3d_render_rows(player->renderer, band, upwards ? height - done - count : done, count);
        done += count;
    }
}

/* Returns false if the renderer refuses a frame that the geometry engine made. */
static bool render(rivals *self, trace_player *player)
{
    const unsigned result = trace_player_begin_frame(player);

    if (player->config.bands == 1)
        trace_player_render_rows(player);
    else if (result != DS3D_FRAME_UNCHANGED)
        render_in_pieces(self, player);
    return result != DS3D_FRAME_INVALID;
}

static bool same_reads(const ds3d_geometry *one, const ds3d_geometry *other)
{
    for (uint32_t address = GXSTAT; address < REGISTERS_END; address += 4)
        if (ds3d_read(one, address, 4) != ds3d_read(other, address, 4))
            return false;
    return ds3d_read(one, DISP3DCNT, 4) == ds3d_read(other, DISP3DCNT, 4) && ds3d_signals(one) == ds3d_signals(other);
}

static bool same_polygons(const ds3d_geometry *one, const ds3d_geometry *other)
{
    ds3d_frame a = {.size = sizeof a}, b = {.size = sizeof b};

    ds3d_get_frame(one, &a);
    ds3d_get_frame(other, &b);
    return a.flags == b.flags && a.polygon_count == b.polygon_count && a.vertex_count == b.vertex_count &&
           (a.polygon_count == 0 || (memcmp(a.polygons, b.polygons, a.polygon_count * sizeof *a.polygons) == 0 &&
                                     memcmp(a.vertices, b.vertices, a.vertex_count * sizeof *a.vertices) == 0));
}

static bool same_planes(const trace_player *one, const trace_player *other, char *message)
{
    uint32_t a[DS3D_WIDTH], b[DS3D_WIDTH];

    for (unsigned plane = DS3D_PLANE_DEPTH; plane <= DS3D_PLANE_TRANSLUCENT_ID; plane++) {
        for (unsigned y = 0; y < DS3D_HEIGHT; y++) {
            if (ds3d_copy_plane(one->renderer, y, plane, a) && ds3d_copy_plane(other->renderer, y, plane, b) &&
                memcmp(a, b, sizeof a) != 0) {
                snprintf(message, TRACE_MESSAGE_SIZE, "plane %u differs in row %u", plane, y);
                return false;
            }
        }
    }
    return true;
}

/* Returns what is wrong, which may be `message`, or null. */
static const char *compare(const trace_player *first, const trace_player *other, char *message)
{
    const trace_record picture = {.kind = TRACE_PIXL, .words = trace_player_picture(first).pixels};

    if (!same_reads(first->geometry, other->geometry))
        return "the registers differ";
    if (!same_polygons(first->geometry, other->geometry))
        return "the polygons differ";
    if (!trace_frame_meets(&picture, trace_player_picture(other).pixels, message) ||
        !same_planes(first, other, message))
        return message;
    return NULL;
}

static void judge(rivals *self, trace_player *player)
{
    char message[TRACE_MESSAGE_SIZE];
    const char *fault = render(self, player) ? NULL : "the renderer refused the frame";

    if (!fault && player != self->players[0])
        fault = compare(self->players[0], player, message);
    if (fault && !self->disagreement[0])
        snprintf(self->disagreement, sizeof self->disagreement, "frame %u on %s with %u bands and flags %u: %s",
                 (unsigned)player->frames - 1, ds3d_backend_name(ds3d_renderer_backend(player->renderer)),
                 (unsigned)player->config.bands, (unsigned)player->config.flags, fault);
}

void rivals_apply(void *user, const trace_record *record)
{
    rivals *self = user;

    for (size_t i = 0; i < self->count; i++) {
        trace_player_apply(self->players[i], record);
        if (trace_ends_frame(record))
            judge(self, self->players[i]);
    }
}

void rivals_add(rivals *self, unsigned backend, unsigned bands, unsigned flags)
{
    const ds3d_config config = {.size = sizeof config, .backend = backend, .flags = flags, .bands = bands};
    trace_player *player = trace_player_new(&config);

    if (!player || self->count == MOST_RIVALS)
        abort();
    self->players[self->count++] = player;
}

void rivals_free(rivals *self)
{
    while (self->count > 0)
        trace_player_free(self->players[--self->count]);
}
