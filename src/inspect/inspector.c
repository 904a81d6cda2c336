/* Passes the engine's events to the list, the locator and the stopwatch, and hands a list on at each swap
 * (inspector.h). */
#include "inspector.h"

#include <stdlib.h>
#include <string.h>

#include "trace/check.h"

static void notify(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    inspector *self = user;
    inspect_progress *progress = &self->progress;

    if (event->kind == DS3D_EVENT_POLYGON_STORED || event->kind == DS3D_EVENT_POLYGON_DROPPED)
        inspect_list_add_polygon(&self->building, event);
    if (event->kind != DS3D_EVENT_COMMAND)
        return;
    if (progress->read_ahead) {
        inspect_offset unused[GX_MAX_PARAMETERS];
        inspect_locator_take(&progress->locator, event, unused);
        progress->read_ahead -= event->entry_count < progress->read_ahead ? event->entry_count : progress->read_ahead;
    } else {
        inspect_list_add_command(&self->building, event, geometry, &progress->locator);
    }
    inspect_stopwatch_feed(&self->stopwatch, event);
    if (event->command == GX_SWAP_BUFFERS) {
        self->building.cycles = inspect_stopwatch_lap(&self->stopwatch);
        progress->swap_waits = true;
    }
}

/* Writes are noted as the engine gets them, so that the locator holds no more than the engine's queue does. */
static void note_write(void *user, const trace_store *store)
{
    inspector *self = user;

    if (trace_access_address(store->access) == GX_DISP_1DOT_DEPTH && inspect_locator_has_power(&self->progress.locator))
        ds3d_write(self->stopwatch.engine, GX_DISP_1DOT_DEPTH, trace_access_width(store->access), store->value, NULL);
    inspect_locator_write(&self->progress.locator, store);
}

static void attach(inspector *self)
{
    self->player->observer = &self->observer;
    self->player->watcher = &self->watcher;
}

void inspector_detach(inspector *self)
{
    self->player->observer = NULL;
    self->player->watcher = NULL;
}

inspector *inspector_new(trace_player *player)
{
    inspector *self = calloc(1, sizeof *self);

    if (!self || !inspect_stopwatch_reset(&self->stopwatch)) {
        free(self);
        return NULL;
    }
    self->player = player;
    inspect_locator_reset(&self->progress.locator);
    self->observer = (ds3d_observer){notify, self};
    self->watcher = (trace_watcher){note_write, self};
    attach(self);
    inspect_list_reset(&self->shown);
    inspect_list_reset(&self->building);
    return self;
}

void inspector_free(inspector *self)
{
    if (!self)
        return;
    inspector_detach(self);
    inspect_list_free(&self->shown);
    inspect_list_free(&self->building);
    inspect_stopwatch_free(&self->stopwatch);
    inspect_list_free(&self->held.list);
    free(self->held.polygons.at);
    free(self->held.vertices.at);
    free(self);
}

static const inspect_list *frame_list(const inspector *self)
{
    return self->held.is_in_use ? &self->held.list : &self->shown;
}

const char *inspector_failure(const inspector *self) { return frame_list(self)->failure; }

/* ---- Records ---- */

/* Comes before the engine's own vertical blank, in which the next list's commands start to run. */
static void latch(inspector *self)
{
    inspect_progress *progress = &self->progress;

    if (!inspect_locator_has_power(&progress->locator))
        return;
    progress->latched = progress->locator.registers;
    if (!progress->swap_waits)
        return;

    const inspect_list ended = self->building;
    self->building = self->shown;
    self->shown = ended;
    self->shown.ram_vertices = ds3d_read(self->player->geometry, GX_RAM_COUNT, 4) >> 16;
    inspect_list_follow(&self->building, &self->shown);
    progress->shown_frame = self->player->frames;
    progress->swap_waits = false;
}

/* Starts afresh from the state that the player's engine is in. */
static void restart(inspector *self)
{
    const ds3d_geometry *geometry = self->player->geometry;
    inspect_progress *progress = &self->progress;

    inspect_list_reset(&self->shown);
    inspect_list_restart(&self->building, geometry);
    if (!inspect_stopwatch_load(&self->stopwatch, geometry))
        self->shown.failure = self->building.failure = "out of memory";
    progress->swap_waits = inspect_locator_restart(&progress->locator, geometry).swap_waits;
    progress->latched = progress->locator.registers;
    progress->shown_frame = self->player->frames;
    progress->read_ahead = 0;
}

bool inspector_resume(inspector *self, const inspect_past *past)
{
    const uint32_t unfinished = past->locator.multiple.tail - past->locator.multiple.head;
    inspect_progress *progress = &self->progress;

    attach(self);
    restart(self);
    self->held.is_in_use = false;
    progress->locator = past->locator;
    progress->read_ahead = inspect_locator_align(&progress->locator, self->player->geometry) - unfinished;
    return !self->building.failure && inspect_list_copy(&self->building, &past->list);
}

static void hold_frame(inspector *self)
{
    inspect_held_frame *held = &self->held;
    ds3d_frame *fetched = &held->progress.fetched;

    held->is_in_use = true;
    held->progress = self->progress;
    held->polygons.count = held->vertices.count = 0;
    inspect_list_copy(&held->list, &self->shown);
    if (!byte_array_add(&held->polygons, fetched->polygons, fetched->polygon_count * sizeof *fetched->polygons) ||
        !byte_array_add(&held->vertices, fetched->vertices, fetched->vertex_count * sizeof *fetched->vertices)) {
        held->list.failure = "out of memory";
        fetched->polygon_count = fetched->vertex_count = 0;
    }
    fetched->polygons = (const ds3d_polygon *)held->polygons.at;
    fetched->vertices = (const ds3d_vertex *)held->vertices.at;
}

void inspector_apply(inspector *self, const trace_record *record)
{
    inspect_progress *progress = &self->progress;
    const bool is_begun = self->player->open.fetched, fetches = record->kind == TRACE_DRAW && !is_begun;
    const bool replaces = trace_latches(record) || record->kind == TRACE_STAT;

    if (!is_begun && (fetches || replaces))
        self->held.is_in_use = false;
    else if (replaces && !self->held.is_in_use)
        hold_frame(self);
    if (trace_latches(record))
        latch(self);
    trace_player_apply(self->player, record);
    if (record->kind == TRACE_STAT)
        restart(self);
    else if (record->kind == TRACE_POWR)
        inspect_locator_align(&progress->locator, self->player->geometry);
    if (fetches || replaces) {
        progress->fetched = (ds3d_frame){.size = sizeof progress->fetched};
        ds3d_get_frame(self->player->geometry, &progress->fetched);
    }
    if (record->kind == TRACE_NAME)
        trace_clean_name(progress->next_name, sizeof progress->next_name, record->bytes, record->byte_count);
    if (trace_ends_frame(record)) {
        memcpy(progress->name, progress->next_name, sizeof progress->name);
        progress->next_name[0] = '\0';
    }
}

/* ---- The frame ---- */

void inspector_get_frame(const inspector *self, inspect_frame *frame)
{
    const inspect_list *list = frame_list(self);
    const inspect_progress *progress = self->held.is_in_use ? &self->held.progress : &self->progress;
    inspect_index by_number[DS3D_MAX_POLYGONS];

    frame->number = self->player->frames - 1;
    frame->list_frame = progress->shown_frame;
    frame->name = self->progress.name;
    frame->drawn = progress->fetched;
    frame->list = list;
    frame->registers = &progress->latched;
    frame->vram = &self->player->vram;
    frame->guest = NULL;

    for (size_t i = 0; i < DS3D_MAX_POLYGONS; i++)
        by_number[i] = INSPECT_NONE;
    for (inspect_index i = 0; i < list->polygons.count; i++)
        if (!list->polygons.at[i].drop_reason)
            by_number[list->polygons.at[i].number] = i;
    for (size_t i = 0; i < frame->drawn.polygon_count; i++)
        frame->sent[i] = by_number[frame->drawn.polygons[i].number];
}

uint32_t inspect_register_value(const ds3d_registers *registers, const gx_register *which, unsigned entry)
{
    switch (which->address) {
    case GX_DISP3DCNT: return registers->disp3dcnt;
    case GX_EDGE_COLOR: return registers->edge_color[entry];
    case GX_ALPHA_TEST_REF: return registers->alpha_test_ref;
    case GX_CLEAR_COLOR: return registers->clear_color;
    case GX_CLEAR_DEPTH: return registers->clear_depth;
    case GX_CLRIMAGE_OFFSET: return registers->clrimage_offset;
    case GX_FOG_COLOR: return registers->fog_color;
    case GX_FOG_OFFSET: return registers->fog_offset;
    case GX_FOG_TABLE: return registers->fog_table[entry];
    default: return registers->toon_table[entry];
    }
}
