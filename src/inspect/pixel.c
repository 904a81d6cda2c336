#include "pixel.h"

static const struct {
    const char *name, *phrase;
} outcomes[] = {
    [DS3D_HIT_OPAQUE] = {"opaque", "passed, drawn opaque"},
    [DS3D_HIT_TRANSLUCENT] = {"translucent", "passed, drawn translucent"},
    [DS3D_HIT_FAILED_DEPTH] = {"failed_depth", "failed the depth test"},
    [DS3D_HIT_FAILED_ALPHA] = {"failed_alpha", "failed the alpha test"},
    [DS3D_HIT_FAILED_ID] = {"failed_id", "failed: same polygon ID"},
    [DS3D_HIT_FAILED_STENCIL] = {"failed_stencil", "failed the stencil test"},
    [DS3D_HIT_MASKED] = {"masked", "marked the stencil"},
};

const char *inspect_outcome_name(unsigned outcome) { return outcomes[outcome].name; }
const char *inspect_outcome_phrase(unsigned outcome) { return outcomes[outcome].phrase; }

void inspect_probe(inspect_pixel *pixel, ds3d_renderer *renderer, unsigned x, unsigned y)
{
    pixel->x = x;
    pixel->y = y;
    pixel->color = ds3d_get_row(renderer, y)[x];
    pixel->polygon = INSPECT_NONE;
    pixel->hit_count = ds3d_probe_pixel(renderer, x, y, pixel->hits, DS3D_MAX_POLYGONS);
    for (const ds3d_hit *hit = pixel->hits; hit < pixel->hits + pixel->hit_count; hit++)
        if (!hit->lower && (hit->outcome == DS3D_HIT_OPAQUE || hit->outcome == DS3D_HIT_TRANSLUCENT))
            pixel->polygon = hit->polygon;
}

void inspector_apply_probing(inspector *self, const trace_record *record, uint64_t number, inspect_pixel *pixel)
{
    trace_player *player = self->player;
    const unsigned row = pixel->y / (trace_player_picture(player).height / DS3D_HEIGHT);
    const bool is_due = player->frames == number && player->open.rows <= row;

    inspector_apply(self, record);
    if (player->frames > number && trace_ends_frame(record))
        trace_player_render(player);
    if (is_due && (player->frames > number || player->open.rows > row))
        inspect_probe(pixel, player->renderer, pixel->x, pixel->y);
}
