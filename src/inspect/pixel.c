/* Probes a pixel through the renderer, and names the outcomes (pixel.h). */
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

const char *inspect_pass_name(inspect_pass pass)
{
    static const char *const names[] = {NULL, "less", "front_over_back", "equal_test", "under_edge"};
    return names[pass];
}

const char *inspect_explain_pass(const inspect_pixel *pixel, const ds3d_hit *hit)
{
    switch (pixel->passes[hit - pixel->hits]) {
    case INSPECT_PASS_FRONT_OVER_BACK:
        return "an equal depth passes here, since a front-facing polygon goes over a back-facing one";
    case INSPECT_PASS_EQUAL_TEST:
        return pixel->w_depth ? "it has depth_test=equal, which passes a depth within 0xFF"
                              : "it has depth_test=equal, which passes a depth within 0x1FF";
    case INSPECT_PASS_UNDER_EDGE: return "it passed against the depth of the pixel under the edge";
    default: return NULL;
    }
}

static uint32_t attribute(const ds3d_polygon *polygon, const char *name)
{
    return gx_field_bits(gx_find_field(gx_command_layout(GX_POLYGON_ATTR), name), &polygon->attributes);
}

static inspect_pass find_pass(const ds3d_polygon *polygon, const ds3d_hit *hit)
{
    enum { SHADOW = 3 };
    const bool is_mask = attribute(polygon, "mode") == SHADOW && attribute(polygon, "id") == 0;
    const bool is_stopped = hit->outcome == DS3D_HIT_FAILED_DEPTH || hit->outcome == DS3D_HIT_FAILED_STENCIL;

    /* A mask counts as stopped where it passes the test, and so marks nothing. */
    if (is_mask != is_stopped)
        return INSPECT_NO_PASS;
    if (attribute(polygon, "depth_test"))
        return INSPECT_PASS_EQUAL_TEST;
    if (hit->lower)
        return INSPECT_PASS_UNDER_EDGE;
    return hit->depth == hit->stored_depth ? INSPECT_PASS_FRONT_OVER_BACK : INSPECT_PASS_LESS;
}

void inspect_probe(inspect_pixel *pixel, ds3d_renderer *renderer, const ds3d_frame *frame, unsigned x, unsigned y)
{
    pixel->x = x;
    pixel->y = y;
    pixel->color = ds3d_get_row(renderer, y)[x];
    pixel->polygon = INSPECT_NONE;
    pixel->w_depth = frame->flags & DS3D_FRAME_W_DEPTH;
    pixel->hit_count = ds3d_probe_pixel(renderer, x, y, pixel->hits, DS3D_MAX_POLYGONS);
    for (const ds3d_hit *hit = pixel->hits; hit < pixel->hits + pixel->hit_count; hit++) {
        pixel->passes[hit - pixel->hits] = find_pass(&frame->polygons[hit->polygon], hit);
        if (!hit->lower && (hit->outcome == DS3D_HIT_OPAQUE || hit->outcome == DS3D_HIT_TRANSLUCENT))
            pixel->polygon = hit->polygon;
    }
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
        inspect_probe(pixel, player->renderer, &self->progress.fetched, pixel->x, pixel->y);
}
