/* Passes the engine's events and the trace's records to each check, and counts what they see once for each frame
 * (linter.h). */
#include "linter.h"

#include <string.h>

#include "inspect/load.h"

enum { TEXTURES_ON = 1, GXSTAT_STACK_ERROR = 1 << 15, GXSTAT_BUSY = 1 << 27, POLYGON_COUNT_BITS = 0xFFF };

/* What a polygon has when no command in the trace accounts for it. */
static const lint_origin no_origin = {.texture.code = GX_TEXIMAGE_PARAM, .palette.code = GX_PLTT_BASE};

/* ---- The engine's events ---- */

static void follow_command(linter *self, const ds3d_event *event)
{
    inspect_offset parameters[GX_MAX_PARAMETERS];
    const lint_command command = {inspect_locator_take(&self->locator, event, parameters), event->command};
    const uint32_t word = event->parameter_count ? event->parameters[0] : 0;

    lint_assembly_follow(&self->assembly, command, word, &self->building->seen);
    if (gx_is_vertex(command.code))
        self->latest.vertex = command;
    else if (gx_moves_matrix(command.code))
        lint_stacks_follow(&self->stacks, command, word, event->flags & DS3D_EVENT_STACK_ERROR, &self->building->seen);
    else if (command.code == GX_TEXIMAGE_PARAM)
        self->latest.texture = command;
    else if (command.code == GX_PLTT_BASE)
        self->latest.palette = command;
    else if (command.code == GX_SWAP_BUFFERS)
        self->swap_waits = true;
}

/* A list's losses all go to the RAM that filled first. RAM_COUNT counts the polygon that has just been lost too. */
static void note_lost_polygon(linter *self, const ds3d_geometry *geometry)
{
    lint_sightings *seen = &self->building->seen;
    const bool lacks_polygons = seen->at[LINT_POLYGON_RAM][0].amount ||
                                (!seen->at[LINT_VERTEX_RAM][0].amount &&
                                 (ds3d_read(geometry, GX_RAM_COUNT, 4) & POLYGON_COUNT_BITS) > DS3D_MAX_POLYGONS);

    lint_note(seen, lacks_polygons ? LINT_POLYGON_RAM : LINT_VERTEX_RAM, 0, self->latest.vertex, 0, 0);
}

static void notify(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    linter *self = user;

    if (event->kind == DS3D_EVENT_COMMAND) {
        follow_command(self, event);
    } else if (event->kind == DS3D_EVENT_POLYGON_STORED) {
        self->building->origins[event->polygon->number] = self->latest;
        lint_assembly_finish_polygon(&self->assembly, event->polygon);
    } else if (event->kind == DS3D_EVENT_POLYGON_DROPPED) {
        lint_assembly_finish_polygon(&self->assembly, NULL);
        if (event->reason == DS3D_DROP_RAM_FULL)
            note_lost_polygon(self, geometry);
    }
}

static void note_write(void *user, const trace_store *store)
{
    linter *self = user;
    const uint32_t byte = trace_access_address(store->access) - GX_GXSTAT;

    if (byte < 2 && byte + trace_access_width(store->access) >= 2 && store->value << 8 * byte & GXSTAT_STACK_ERROR &&
        inspect_locator_has_power(&self->locator))
        lint_stacks_acknowledge(&self->stacks);
    inspect_locator_write(&self->locator, store);
}

/* ---- Lists ---- */

/* Empties a list. If no frame has shown it, its faults are kept for the next frame. */
static void retire(linter *self, lint_list *list, bool is_counted)
{
    for (size_t kind = 0; kind < LINT_KINDS && !is_counted; kind++) {
        for (size_t subject = 0; subject < LINT_SUBJECTS; subject++) {
            lint_sighting *kept = &self->unseen.at[kind][subject];
            if (!kept->amount)
                *kept = list->seen.at[kind][subject];
            kept->is_unseen = true;
        }
    }
    memset(&list->seen, 0, sizeof list->seen);
}

/* Comes before the engine's own vertical blank, in which the next list's commands start to run. */
static void latch(linter *self)
{
    lint_list *ended = self->building;

    if (!self->swap_waits || !inspect_locator_has_power(&self->locator))
        return;
    retire(self, self->shown, self->shown_is_counted);
    self->building = self->shown;
    self->shown = ended;
    self->swap_waits = self->shown_is_counted = false;
}

static void forget_past(linter *self)
{
    retire(self, self->shown, self->shown_is_counted);
    retire(self, self->building, false);
    for (size_t i = 0; i < DS3D_MAX_POLYGONS; i++)
        self->shown->origins[i] = self->building->origins[i] = no_origin;
    self->latest = no_origin;
    self->shown_is_counted = false;
    self->assembly = (lint_assembly){0};
    lint_stacks_start(&self->stacks, self->player->geometry);
    self->swap_waits = inspect_locator_restart(&self->locator, self->player->geometry).swap_waits;
}

/* ---- Frames ---- */

static const lint_origin *origin_of(const linter *self, const ds3d_polygon *polygon)
{
    return &self->shown->origins[polygon->number % DS3D_MAX_POLYGONS];
}

/* Finding the costliest polygon is slow, so it is done only until the finding has its example. */
static lint_sighting measure_overload(const linter *self, const ds3d_frame *frame)
{
    inspect_load load;
    inspect_cost costliest;

    if (!inspect_may_be_late(frame))
        return (lint_sighting){0};
    inspect_measure_load(&load, frame);

    lint_sighting overload = {.amount = load.late_rows, .details = {load.budget.first_late_row}};
    if (overload.amount && !self->findings[LINT_OVERLOAD][0].example.command.offset &&
        inspect_rank_polygons(frame, &costliest, 1)) {
        overload.command = origin_of(self, &frame->polygons[costliest.polygon])->vertex;
        overload.details[1] = costliest.polygon;
    }
    return overload;
}

static void check_textures(linter *self, const ds3d_frame *frame, lint_sightings *seen)
{
    for (size_t i = 0; i < frame->polygon_count; i++) {
        const ds3d_polygon *polygon = &frame->polygons[i];
        const lint_origin *origin = origin_of(self, polygon);
        if (!(polygon->flags & DS3D_POLYGON_HIDDEN))
            lint_memory_check(&self->memory, self->player->texture, polygon, origin->texture, origin->palette, seen);
    }
}

static void judge_frame(linter *self, uint64_t number)
{
    ds3d_frame frame = {.size = sizeof frame};
    lint_sightings seen = self->shown->seen;

    ds3d_get_frame(self->player->geometry, &frame);
    if (!self->shown_is_counted || !frame.polygon_count) /* switching the power off empties a frame with no swap */
        self->overload = measure_overload(self, &frame);
    seen.at[LINT_OVERLOAD][0] = self->overload;
    if (frame.registers.disp3dcnt & TEXTURES_ON)
        check_textures(self, &frame, &seen);
    for (size_t kind = 0; kind < LINT_KINDS; kind++) {
        for (size_t subject = 0; subject < LINT_SUBJECTS; subject++) {
            lint_count(&self->findings[kind][subject], self->unseen.at[kind][subject], number);
            lint_count(&self->findings[kind][subject], seen.at[kind][subject], number);
        }
    }
    memset(&self->unseen, 0, sizeof self->unseen);
    self->shown_is_counted = true;
}

/* ---- The interface ---- */

void lint_start(linter *self, trace_player *player)
{
    self->player = player;
    self->observer = (ds3d_observer){notify, self};
    self->watcher = (trace_watcher){note_write, self};
    self->building = &self->lists[0];
    self->shown = &self->lists[1];
    player->observer = &self->observer;
    player->watcher = &self->watcher;
    forget_past(self);
}

/* A frame is judged when the renderer would fetch it: at its first DRAW, or at its VBLK. */
void lint_apply(linter *self, const trace_record *record)
{
    const uint64_t number = self->player->frames;

    if (trace_latches(record))
        latch(self);
    trace_player_pass(self->player, record);
    switch (record->kind) {
    case TRACE_STAT: forget_past(self); break;
    case TRACE_POWR: inspect_locator_align(&self->locator, self->player->geometry); break;
    case TRACE_TEXM:
    case TRACE_PALM: lint_memory_upload(&self->memory, record); break;
    case TRACE_TICK:
        if (self->assembly.window && !(ds3d_read(self->player->geometry, GX_GXSTAT, 4) & GXSTAT_BUSY))
            lint_assembly_rest(&self->assembly);
        break;
    case TRACE_VBLK:
    case TRACE_DRAW:
        if (!self->frame_is_judged)
            judge_frame(self, number);
        self->frame_is_judged = !trace_ends_frame(record);
        break;
    default: break;
    }
}

/* A slot that has data later on may have been mapped and blank before, as during a fade from black. */
static bool is_refuted(const linter *self, lint_kind kind, unsigned subject)
{
    return (kind == LINT_UNMAPPED_TEXTURE && self->memory.texture_slots >> subject & 1) ||
           (kind == LINT_UNMAPPED_PALETTE && self->memory.palette_slots >> subject & 1);
}

static bool comes_before(const lint_sighting *a, const lint_sighting *b)
{
    return a->frame != b->frame ? a->frame < b->frame : a->command.offset < b->command.offset;
}

size_t lint_list_findings(const linter *self, lint_result results[LINT_MAX_RESULTS])
{
    size_t count = 0;

    for (lint_kind kind = 0; kind < LINT_KINDS; kind++) {
        for (unsigned subject = 0; subject < LINT_SUBJECTS; subject++) {
            const lint_finding *finding = &self->findings[kind][subject];
            if (!finding->frames || is_refuted(self, kind, subject))
                continue;

            size_t at = count++;
            for (; at > 0 && comes_before(&finding->example, &results[at - 1].finding->example); at--)
                results[at] = results[at - 1];
            results[at] = (lint_result){kind, subject, finding};
        }
    }
    return count;
}
