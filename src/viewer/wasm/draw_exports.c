/* The exports that draw the frame in view, and look into its pixels. page/engine.js calls them. */
#include <stdlib.h>

#include "viewer.h"

enum { SHOW_COLORS = -1, SHOW_OVERDRAW = -2 }; /* or a DS3D_PLANE_ */

static render_target display; /* at the scale that the user has chosen */
static render_target console; /* at scale 1, for histories and overdraw */
static uint32_t left_out;     /* of what is shown, by the camera */

/* ---- Drawing: one of the two `look` calls comes first ---- */

void EXPORT(look_as_sent)(void)
{
    left_out = 0;
    viewer.shown = viewer.frame.drawn;
    viewer.shown_count = viewer.shown.polygon_count;
    for (size_t i = 0; i < viewer.shown_count; i++)
        viewer.shown_ids[i] = drawn_id(&viewer.frame, i);
}

static const inspect_list *camera_list(void)
{
    return viewer.packet->has_shapes ? &viewer.packet->shapes.list : viewer.frame.list;
}

static int32_t camera_id(inspect_index index)
{
    return viewer.packet->has_shapes && viewer.packet->shapes.is_from_mesh
               ? -1 - stand_in_number(&viewer.packet->shapes, index)
               : (int32_t)index;
}

double EXPORT(pivot_depth)(void) { return camera_pivot_depth(camera_list()); }
double EXPORT(tilt)(void) { return camera_tilt(camera_list()); }

/* Gives the words of a MTX_MULT_4x3 that turns a projection matrix round the middle of the frame, by radians. */
void EXPORT(orbit)(const int32_t *projection, double yaw, double pitch, double depth, double tilt)
{
    const camera_pose pose = {.yaw = yaw, .pitch = pitch, .pivot_depth = depth, .tilt = tilt};
    int32_t matrix[12];

    camera_motion(matrix, projection, &pose);
    put_array(page, NULL);
    for (size_t i = 0; i < 12; i++)
        put_integer(page, NULL, (uint32_t)matrix[i]);
    put_end(page);
}

bool EXPORT(look_from)(double yaw, double pitch, double right, double up, double forward, double zoom, double depth,
                       double tilt)
{
    static ds3d_geometry *engine;
    static camera_view view;
    static inspect_frame seen;

    if (!engine)
        engine = malloc(ds3d_geometry_size(NULL));
    if (!engine || !(viewer.packet->has_shapes || camera_can_move(&viewer.frame)))
        return false;
    seen = viewer.frame;
    seen.list = camera_list();
    if (!camera_look(&view, engine, &seen, &(camera_pose){yaw, pitch, right, up, forward, zoom, depth, tilt}))
        return false;
    left_out = view.left_out;
    viewer.shown = view.frame;
    viewer.shown_count = view.frame.polygon_count;
    for (size_t i = 0; i < viewer.shown_count; i++)
        viewer.shown_ids[i] = camera_id(view.sent[view.frame.polygons[i].number]);
    return true;
}

/* Gives null if memory is short. */
void EXPORT(draw)(unsigned scale, int what, uint32_t limit, bool draws_overload)
{
    const render_target *target = what == SHOW_OVERDRAW ? &console : &display;

    if (!render_target_configure(&display, scale, draws_overload) ||
        !render_target_configure(&console, 1, draws_overload)) {
        put_null(page, NULL);
        return;
    }
    viewer.shown.polygon_count = limit < viewer.shown_count ? limit : viewer.shown_count;
    if (what == SHOW_OVERDRAW)
        render_target_count_overdraw(target, &viewer.shown);
    else
        render_target_draw(target, &viewer.shown, viewer.packet, 0, DS3D_HEIGHT);
    if (what == SHOW_COLORS)
        render_target_take_colors(target);
    else if (what != SHOW_OVERDRAW)
        render_target_take_plane(target, (unsigned)what);

    put_object(page, NULL);
    put_integer(page, "width", target->width);
    put_integer(page, "height", target->height);
    put_integer(page, "address", (int64_t)(uintptr_t)target->values);
    put_integer(page, "polygons", viewer.shown_count);
    put_integer(page, "leftOut", left_out);
    put_end(page);
}

/* ---- A pixel of what was drawn last. Polygons are given by id. ---- */

static inspect_pixel pixel;

static void probe_in(const render_target *target, const ds3d_frame *frame, unsigned x, unsigned y)
{
    render_target_draw(target, frame, viewer.packet, y / target->scale, y / target->scale + 1);
    inspect_probe(&pixel, target->renderer, frame, x, y);
}

void EXPORT(polygon_at)(unsigned x, unsigned y, bool is_enlarged)
{
    probe_in(is_enlarged ? &display : &console, &viewer.shown, x, y);
    if (pixel.polygon == INSPECT_NONE)
        put_null(page, NULL);
    else
        put_integer(page, NULL, viewer.shown_ids[pixel.polygon]);
}

/* The pixel as it would be with no fog, and with only the first so many polygons. */
static void put_without_fog(const char *key, uint32_t polygon_count, unsigned x, unsigned y)
{
    ds3d_frame frame = viewer.shown;
    uint32_t depths[DS3D_WIDTH];

    frame.polygon_count = polygon_count;
    frame.registers.disp3dcnt &= ~(uint32_t)DISP_FOG;
    probe_in(&console, &frame, x, y);
    ds3d_copy_plane(console.renderer, y, DS3D_PLANE_DEPTH, depths);
    put_object(page, key);
    put_integer(page, "depth", depths[x]);
    put_6665(page, "color", pixel.color);
    put_end(page);
}

void EXPORT(probe)(unsigned x, unsigned y)
{
    put_object(page, NULL);
    put_without_fog("rear", 0, x, y);
    if (viewer.shown.registers.disp3dcnt & DISP_FOG)
        put_without_fog("unfogged", viewer.shown.polygon_count, x, y);
    probe_in(&console, &viewer.shown, x, y);
    describe_pixel(page, &pixel);
    put_array(page, "notes");
    for (size_t i = 0; i < pixel.hit_count; i++) {
        put_object(page, NULL);
        put_integer(page, "id", viewer.shown_ids[pixel.hits[i].polygon]);
        put_text(page, "phrase", inspect_outcome_phrase(pixel.hits[i].outcome));
        put_text(page, "explanation", inspect_explain_pass(&pixel, &pixel.hits[i]));
        put_end(page);
    }
    put_end(page);
    put_end(page);
}
