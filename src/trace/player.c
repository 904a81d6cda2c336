/* Applies each input record to the geometry engine or to texture memory, and renders the frames that they yield. */
#include "player.h"

#include <stdlib.h>
#include <string.h>

#include "reader.h"

unsigned trace_find_backend(const char *name)
{
    unsigned rank = 0, backend = ds3d_usable_backend(0);

    while (backend != 0 && strcmp(name, ds3d_backend_name(backend)) != 0)
        backend = ds3d_usable_backend(++rank);
    return backend;
}

static size_t largest_geometry_size(ds3d_config config)
{
    const size_t given = ds3d_geometry_size(&config);

    config.flags |= DS3D_TIMED;
    const size_t timed = ds3d_geometry_size(&config);
    return timed > given ? timed : given;
}

static bool reset_geometry(trace_player *player)
{
    return ds3d_geometry_init(player->geometry, ds3d_geometry_size(&player->config), &player->config) != NULL;
}

static void map_vram(trace_player *player)
{
    for (size_t slot = 0; slot < 4; slot++)
        player->vram.texture[slot] = player->texture + slot * DS3D_TEXTURE_SLOT_SIZE;
    for (size_t slot = 0; slot < 8; slot++)
        player->vram.palette[slot] = player->palette + slot * DS3D_PALETTE_SLOT_SIZE;
    ds3d_set_vram(player->renderer, &player->vram);
}

static bool build(trace_player *player)
{
    const size_t geometry_size = largest_geometry_size(player->config);
    const size_t renderer_size = ds3d_renderer_size(&player->config);

    if (geometry_size == 0 || renderer_size == 0)
        return false;
    player->geometry = malloc(geometry_size);
    player->renderer_memory = malloc(renderer_size);
    player->renderer = ds3d_renderer_init(player->renderer_memory, renderer_size, &player->config);
    player->texture = calloc(1, TRACE_TEXTURE_BYTES);
    player->palette = calloc(1, TRACE_PALETTE_BYTES);
    return reset_geometry(player) && player->renderer && player->texture && player->palette;
}

trace_player *trace_player_new(const ds3d_config *config)
{
    trace_player *player = calloc(1, sizeof *player);

    if (!player)
        return NULL;
    if (config)
        player->config = *config;
    player->config.size = sizeof player->config;
    if (!build(player)) {
        trace_player_free(player);
        return NULL;
    }
    map_vram(player);
    return player;
}

void trace_player_free(trace_player *player)
{
    if (!player)
        return;
    trace_cpu_free(&player->cpu);
    free(player->geometry);
    free(player->renderer_memory);
    free(player->texture);
    free(player->palette);
    free(player);
}

static trace_target target_of(const trace_player *player)
{
    return (trace_target){player->geometry, player->observer, player->watcher};
}

static void make_writes(trace_player *player, const trace_record *record)
{
    const trace_target target = target_of(player);
    const char *failure = trace_cpu_write(&player->cpu, &target, record);

    if (failure && record->reader)
        trace_reader_refuse(record->reader, record, failure);
}

static void blank(trace_player *player)
{
    const trace_target target = target_of(player);

    ds3d_vblank(player->geometry, player->observer);
    trace_cpu_resume(&player->cpu, &target);
}

static void load_state(trace_player *player, const trace_record *record)
{
    ds3d_load(player->geometry, record->bytes, record->byte_count);
    trace_cpu_free(&player->cpu);
}

static void upload(const trace_player *player, unsigned space, uint8_t *memory, const trace_record *record)
{
    memcpy(memory + record->words[0], record->bytes, record->byte_count);
    if (player->config.flags & DS3D_REPORTS_DIRTY)
        ds3d_mark_dirty(player->renderer, space, record->words[0], (uint32_t)record->byte_count);
}

static unsigned read_inputs(const trace_player *player, trace_progress progress)
{
    ds3d_frame frame = {.size = sizeof frame};

    if (progress.fetched)
        return ds3d_update_vram(player->renderer);
    ds3d_get_wide_frame(player->geometry, &frame);
    return ds3d_begin_frame(player->renderer, &frame);
}

/* `first` and `end` are the console's rows, whatever the picture's size. */
static void render_between(const trace_player *player, unsigned first, unsigned end)
{
    const unsigned scale_y = trace_player_picture(player).height / DS3D_HEIGHT;

    ds3d_render_rows(player->renderer, 0, first * scale_y, (end - first) * scale_y);
}

static void draw_part(trace_player *player, unsigned end)
{
    read_inputs(player, player->open);
    player->open.fetched = true;
    if (end > player->open.rows) {
        render_between(player, player->open.rows, end);
        player->open.rows = end;
    }
}

static void end_frame(trace_player *player)
{
    player->ended = player->open;
    player->open = (trace_progress){0};
    player->frames++;
}

void trace_player_apply(trace_player *player, const trace_record *record)
{
    switch (record->kind) {
    case TRACE_WRIT:
    case TRACE_FIFO:
    case TRACE_POWR: make_writes(player, record); break;
    case TRACE_TEXM: upload(player, DS3D_TEXTURE_SPACE, player->texture, record); break;
    case TRACE_PALM: upload(player, DS3D_PALETTE_SPACE, player->palette, record); break;
    case TRACE_TICK: ds3d_run(player->geometry, record->words[0], player->observer); break;
    case TRACE_STAT: load_state(player, record); break;
    case TRACE_VBLK:
    case TRACE_LTCH: blank(player); break;
    case TRACE_CLCK:
        player->config.flags |= DS3D_TIMED;
        reset_geometry(player);
        break;
    default: break;
    }
    if (trace_ends_frame(record))
        end_frame(player);
    else if (record->kind == TRACE_DRAW)
        draw_part(player, record->words[0]);
}

void trace_player_pass(trace_player *player, const trace_record *record)
{
    if (!trace_draws_part(record))
        trace_player_apply(player, record);
}

bool trace_player_swap_is_due(const trace_player *player)
{
    ds3d_context context = {.size = sizeof context};

    ds3d_get_context(player->geometry, &context);
    return context.swap_due;
}

bool trace_player_save(const trace_player *player, trace_snapshot *snapshot)
{
    if (!snapshot->geometry) {
        snapshot->geometry_size = largest_geometry_size(player->config);
        snapshot->geometry = malloc(snapshot->geometry_size);
    }
    if (!snapshot->geometry)
        return false;
    memcpy(snapshot->geometry, player->geometry, snapshot->geometry_size);
    snapshot->flags = player->config.flags;
    snapshot->frames = player->frames;
    snapshot->open = player->open;
    snapshot->ended = player->ended;
    return trace_cpu_copy(&snapshot->cpu, &player->cpu);
}

bool trace_player_restore(trace_player *player, const trace_snapshot *snapshot)
{
    player->config.flags = snapshot->flags;
    player->frames = snapshot->frames;
    player->open = snapshot->open;
    player->ended = snapshot->ended;
    memcpy(player->geometry, snapshot->geometry, snapshot->geometry_size);
    return trace_cpu_copy(&player->cpu, &snapshot->cpu);
}

void trace_snapshot_free(trace_snapshot *snapshot)
{
    free(snapshot->geometry);
    snapshot->geometry = NULL;
    trace_cpu_free(&snapshot->cpu);
}

unsigned trace_player_begin_frame(trace_player *player) { return read_inputs(player, player->ended); }

void trace_player_render_rows(trace_player *player)
{
    const unsigned height = trace_player_picture(player).height;
    const unsigned bands = player->config.bands ? player->config.bands : 1;

    if (player->ended.rows > 0) {
        render_between(player, player->ended.rows, DS3D_HEIGHT);
        return;
    }
    if (player->scheduler.render) {
        player->scheduler.render(player->scheduler.user, player->renderer, height);
        return;
    }
    for (unsigned band = 0; band < bands; band++) {
        const unsigned first = height * band / bands;
        ds3d_render_rows(player->renderer, band, first, height * (band + 1) / bands - first);
    }
}

unsigned trace_player_render(trace_player *player)
{
    const unsigned result = trace_player_begin_frame(player);

    trace_player_render_rows(player);
    return result;
}

trace_picture trace_player_picture(const trace_player *player)
{
    return (trace_picture){ds3d_get_row(player->renderer, 0), ds3d_picture_width(player->renderer),
                           ds3d_picture_height(player->renderer)};
}
