#include "rivals.h"

#include <stdio.h>
#include <stdlib.h>

#include "compare.h"
#include "pack.h"

/* Returns false if the renderer refuses a frame that the geometry engine made. */
static bool render(rivals *self, trace_player *player)
{
    const unsigned result = trace_player_begin_frame(player);

    if (player->config.bands == 1)
        trace_player_render_rows(player);
    else if (result != DS3D_FRAME_UNCHANGED)
        render_in_pieces(player->renderer, player->config.bands, (row_range){0, trace_player_picture(player).height},
                         &self->splits);
    return result != DS3D_FRAME_INVALID;
}

/* Returns what is wrong, which may be `message`, or null. */
static const char *compare(const trace_player *first, const trace_player *other, char *message)
{
    const char *fault = compare_engines(first->geometry, other->geometry);

    for (unsigned y = 0; y < trace_player_picture(first).height && !fault; y++) {
        const char *in_row = compare_row(first->renderer, other->renderer, y);
        if (in_row) {
            snprintf(message, TRACE_MESSAGE_SIZE, "%s in row %u", in_row, y);
            fault = message;
        }
    }
    return fault;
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
    ds3d_config config = self->common;

    config.backend = backend;
    config.bands = bands;
    config.flags |= flags;
    trace_player *player = trace_player_new(&config);

    if (!player || self->count == MOST_RIVALS)
        abort();
    if (self->pack)
        ds3d_set_texture_pack(player->renderer, &(ds3d_texture_pack){find_in_pack, &self->pack});
    self->players[self->count++] = player;
}

void rivals_free(rivals *self)
{
    while (self->count > 0)
        trace_player_free(self->players[--self->count]);
}
