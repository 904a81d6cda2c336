/* The exports that open, play, edit and save a trace. page/worker.js calls them. */
#include <stdlib.h>

#include "viewer.h"

/* What page/worker.js takes out of the module. */
static byte_array result;

static void put_result(bool is_whole)
{
    if (is_whole)
        put_memory(result.at, result.count);
    else
        put_null(page, NULL);
}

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
        put_integer(page, "size", (int64_t)size);
        put_text(page, "ending", opened->ending);
        put_note(opened->note);
        put_end(page);
    }
}

/* Takes over both arrays. */
void EXPORT(set_edits)(const overlay_patch *patches, size_t patch_count, const overlay_write *writes,
                       size_t write_count)
{
    timeline_set_edits(viewer.timeline, (overlay){patches, writes, patch_count, write_count});
}

/* ---- Seeking: see scout.h ---- */

bool EXPORT(scout_step)(uint32_t frame) { return scout_step(&viewer.timeline->scout, frame); }
double EXPORT(scout_progress)(void) { return scout_progress(&viewer.timeline->scout); }
bool EXPORT(can_approach)(uint32_t frame) { return scout_can_approach(&viewer.timeline->scout, frame); }
bool EXPORT(is_sure_of)(uint32_t frame) { return scout_is_sure_of(&viewer.timeline->scout, frame); }

/* Programs start with empty frames. Gives the first that is not, or 0 if all are, or -1 until the scout knows. */
int32_t EXPORT(first_picture)(void)
{
    const scout *found = &viewer.timeline->scout;
    return found->first_picture != UINT64_MAX ? (int32_t)found->first_picture : found->has_ended ? 0 : -1;
}

/* Gives the frame's packet, or null if memory is short. */
void EXPORT(reach)(uint32_t frame)
{
    timeline_reach(viewer.timeline, frame);
    put_result(packet_pack(viewer.timeline, &result));
}

/* ---- Saving ---- */

static overlay_reader exported;

void EXPORT(start_saving)(void) { timeline_start_export(viewer.timeline, &exported); }

/* Gives the next piece of the edited trace, which is empty at the end; or null if memory is short. */
void EXPORT(save_piece)(void)
{
    result.count = 0;
    put_result(timeline_export(viewer.timeline, &exported, &result));
}
