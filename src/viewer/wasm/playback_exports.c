/* The exports that open, play and edit a trace. page/engine.js calls them. */
#include <stdlib.h>

#include "viewer.h"

viewer_state viewer;

void IMPORT(put)(void *user, inspect_value_kind kind, const char *key, double number, const char *text);
const inspect_sink *const page = &(const inspect_sink){page_put, NULL};

void *EXPORT(allocate)(size_t size) { return malloc(size); }
void EXPORT(release)(void *memory) { free(memory); }

static void close_timeline(timeline *closed)
{
    if (closed)
        timeline_close(closed);
    free(closed);
}

static void put_note(trace_memory note)
{
    char text[2048];

    snprintf(text, sizeof text, "%.*s", (int)note.size, note.size ? (const char *)note.bytes : "");
    put_text(page, "note", text);
}

/* Takes over the bytes. If they are no trace, the one that was open stays. */
void EXPORT(open)(uint8_t *bytes, size_t size)
{
    timeline *opened = malloc(sizeof *opened);

    if (!opened) {
        free(bytes);
        put_text(page, NULL, "out of memory");
    } else if (!timeline_open(opened, bytes, size)) {
        put_text(page, NULL, opened->error);
        close_timeline(opened);
    } else {
        close_timeline(viewer.timeline);
        viewer.timeline = opened;
        put_object(page, NULL);
        put_integer(page, "frameCount", opened->frame_count);
        put_text(page, "ending", opened->ending);
        put_note(opened->note);
        put_end(page);
    }
}

/* As timeline_approach. The page must then call fetch_frame before any export that describes the frame. */
bool EXPORT(approach)(uint32_t target) { return timeline_approach(viewer.timeline, target); }

bool EXPORT(has_polygons)(void)
{
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_get_frame(viewer.timeline->player->geometry, &frame);
    return frame.polygon_count > 0;
}

void EXPORT(fetch_frame)(void)
{
    static const inspect_list no_list;
    const timeline *source = viewer.timeline;
    const char *failure = source->error[0] ? source->error : inspector_failure(source->inspector);

    inspector_get_frame(source->inspector, &viewer.frame);
    if (failure) {
        viewer.frame.list = &no_list;
        for (size_t i = 0; i < DS3D_MAX_POLYGONS; i++)
            viewer.frame.sent[i] = INSPECT_NONE;
    }
    viewer.has_shapes = stand_in_make(&viewer.shapes, &viewer.frame, source->player->geometry, source->mesh.bytes,
                                      viewer.frame.number == 0 ? source->mesh.size : 0);

    const inspect_list *list = viewer.frame.list;
    put_object(page, NULL);
    describe_frame(page, &viewer.frame);
    put_object(page, "load");
    describe_load(page, &viewer.frame);
    put_end(page);
    put_text(page, "failure", failure);
    put_integer(page, "command_count", (int64_t)list->commands.count);
    put_array(page, "ids");
    for (size_t i = 0; i < viewer.frame.drawn.polygon_count; i++)
        put_integer(page, NULL, drawn_id(&viewer.frame, i));
    for (inspect_index i = 0; i < list->polygons.count; i++)
        if (list->polygons.at[i].drop_reason)
            put_integer(page, NULL, i);
    put_end(page);
    put_end(page);
}

uint32_t EXPORT(peek)(size_t offset, unsigned size)
{
    uint32_t value = 0;

    while (size-- > 0)
        value = value << 8 | viewer.timeline->bytes[offset + size];
    return value;
}

void EXPORT(patch)(size_t offset, unsigned size, uint32_t value)
{
    timeline_patch(viewer.timeline, offset, size, value);
}

size_t EXPORT(save)(size_t first_edit, uint8_t *out) { return timeline_export(viewer.timeline, first_edit, out); }
