#include "describe.h"

#include "load.h"
#include "origins.h"

void put_offset(const inspect_sink *to, const char *key, inspect_offset offset)
{
    if (offset)
        put_integer(to, key, (int64_t)offset);
    else
        put_null(to, key);
}

void put_index(const inspect_sink *to, const char *key, inspect_index index)
{
    if (index != INSPECT_NONE)
        put_integer(to, key, index);
    else
        put_null(to, key);
}

static void put_command(const inspect_sink *to, const char *key, const inspect_list *list, inspect_index index)
{
    put_offset(to, key, inspect_list_offset(list, index));
}

static void put_hex(const inspect_sink *to, const char *key, uint32_t word)
{
    put_text(to, key, inspect_address_phrase(word).text);
}

static void put_channels(const inspect_sink *to, const char *key, uint32_t color, unsigned count, unsigned bits)
{
    put_array(to, key);
    for (unsigned i = 0; i < count; i++)
        put_integer(to, NULL, color >> i * bits & ((1U << bits) - 1));
    put_end(to);
}

static void put_rgb555(const inspect_sink *to, const char *key, uint32_t color) { put_channels(to, key, color, 3, 5); }
void put_6665(const inspect_sink *to, const char *key, uint32_t color) { put_channels(to, key, color, 4, 8); }

static void put_vector(const inspect_sink *to, const char *key, const int32_t *values, size_t count, unsigned fraction)
{
    put_array(to, key);
    for (size_t i = 0; i < count; i++)
        put_fixed(to, NULL, values[i], fraction);
    put_end(to);
}

static void put_triple(const inspect_sink *to, const char *key, const int16_t *values, unsigned fraction)
{
    put_vector(to, key, (const int32_t[]){values[0], values[1], values[2]}, 3, fraction);
}

static void put_texcoord(const inspect_sink *to, int16_t s, int16_t t)
{
    put_vector(to, "texcoord", (const int32_t[]){s, t}, 2, 4);
}

static void put_fields(const inspect_sink *to, const gx_layout *layout, const uint32_t *parameters)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const gx_field *field = &layout->fields[i];
        const uint32_t bits = gx_field_bits(field, parameters);

        if (field->type == GX_FIELD_FLAG)
            put_boolean(to, field->name, bits);
        else if (field->type == GX_FIELD_COLOR)
            put_rgb555(to, field->name, bits);
        else if (field->type != GX_FIELD_CHOICE)
            put_fixed(to, field->name, gx_field_value(field, parameters), field->fraction);
        else if (gx_field_is_size(field))
            put_integer(to, field->name, 8 << bits);
        else
            put_text(to, field->name, field->labels[bits]);
    }
}

/* ---- The frame and its commands ---- */

static void put_share(const inspect_sink *to, const char *key, uint64_t used, uint32_t limit)
{
    put_object(to, key);
    put_integer(to, "used", (int64_t)used);
    put_integer(to, "limit", limit);
    put_end(to);
}

void describe_frame(const inspect_sink *to, const inspect_frame *frame)
{
    put_integer(to, "frame", (int64_t)frame->number);
    put_text(to, "name", frame->name[0] ? frame->name : NULL);
    put_integer(to, "list_frame", (int64_t)frame->list_frame);
    put_text(to, "depth_mode", frame->drawn.flags & DS3D_FRAME_W_DEPTH ? "w" : "z");
    put_object(to, "budget");
    put_share(to, "polygons", frame->drawn.polygon_count, DS3D_MAX_POLYGONS);
    put_share(to, "vertices", frame->list->ram_vertices, INSPECT_VERTEX_RAM);
    put_share(to, "cycles", frame->list->cycles, INSPECT_FRAME_CYCLES);
    put_end(to);
}

void describe_command(const inspect_sink *to, const inspect_list *list, inspect_index index)
{
    const inspect_command *command = &list->commands.at[index];
    const gx_layout *layout = gx_command_layout(command->code);
    const uint32_t *parameters = inspect_parameters(list, command);

    put_offset(to, "offset", command->offset);
    put_text(to, "name", layout->name);
    put_integer(to, "code", command->code);
    if (gx_changes_matrix(command->code))
        put_text(to, "matrix_mode", gx_matrix_mode_name(command->matrix_mode));
    put_array(to, "parameters");
    for (size_t i = 0; i < command->parameter_count; i++)
        put_hex(to, NULL, parameters[i]);
    put_end(to);
    put_object(to, "fields");
    put_fields(to, layout, parameters);
    put_end(to);
}

void describe_register(const inspect_sink *to, const inspect_frame *frame, const gx_register *which, unsigned entry)
{
    const uint32_t value = inspect_register_value(&frame->drawn.registers, which, entry);
    const inspect_place place = inspect_register_place(frame->registers, which, entry);

    put_offset(to, "command", place.name);
    put_origin(to, guest_origin_at(frame->guest, place.value));
    put_hex(to, "word", value);
    put_fields(to, &which->layout, &value);
}

void describe_pixel(const inspect_sink *to, const inspect_pixel *pixel)
{
    put_integer(to, "x", pixel->x);
    put_integer(to, "y", pixel->y);
    put_6665(to, "color", pixel->color);
    put_index(to, "polygon", pixel->polygon);
    put_array(to, "hits");
    for (const ds3d_hit *hit = pixel->hits; hit < pixel->hits + pixel->hit_count; hit++) {
        put_object(to, NULL);
        put_integer(to, "polygon", hit->polygon);
        put_text(to, "outcome", inspect_outcome_name(hit->outcome));
        put_text(to, "passed_by", inspect_pass_name(pixel->passes[hit - pixel->hits]));
        put_boolean(to, "lower", hit->lower);
        put_integer(to, "depth", hit->depth);
        put_integer(to, "stored_depth", hit->stored_depth);
        put_6665(to, "color", hit->color);
        put_texcoord(to, hit->s, hit->t);
        put_end(to);
    }
    put_end(to);
}

/* ---- The renderer's load ---- */

void describe_load(const inspect_sink *to, const inspect_frame *frame)
{
    inspect_load load;

    inspect_measure_load(&load, &frame->drawn);
    put_integer(to, "rdlines_count", load.budget.rdlines);
    put_integer(to, "line_cycles", INSPECT_LINE_CYCLES);
    put_array(to, "row_cycles");
    for (unsigned y = 0; y < DS3D_HEIGHT; y++)
        put_integer(to, NULL, load.budget.cycles[y]);
    put_end(to);
    put_array(to, "late_rows");
    for (unsigned y = 0; y < DS3D_HEIGHT; y++) {
        if (!inspect_row_is_late(&load, y))
            continue;
        put_object(to, NULL);
        put_integer(to, "row", y);
        put_integer(to, "first_missing", load.budget.reached[y]);
        put_end(to);
    }
    put_end(to);
}

void describe_costliest(const inspect_sink *to, const char *key, const inspect_frame *frame, size_t limit)
{
    inspect_cost costs[DESCRIBE_MOST_COSTS];
    const size_t count =
        inspect_rank_polygons(&frame->drawn, costs, limit < DESCRIBE_MOST_COSTS ? limit : DESCRIBE_MOST_COSTS);

    put_array(to, key);
    for (const inspect_cost *cost = costs; cost < costs + count; cost++) {
        const inspect_polygon *sent = inspect_frame_polygon(frame, cost->polygon);
        put_object(to, NULL);
        put_integer(to, "polygon", cost->polygon);
        put_command(to, "command", frame->list, sent ? sent->command : INSPECT_NONE);
        put_integer(to, "cycles", cost->cycles);
        put_integer(to, "first_row", cost->first_row);
        put_integer(to, "last_row", cost->last_row);
        put_end(to);
    }
    put_end(to);
}

/* ---- Polygons ---- */

static void put_settings(const inspect_sink *to, const inspect_list *list, const inspect_surface *surface,
                         inspect_namer *namer)
{
    const gx_texture texture = gx_locate_texture(surface->texture, surface->palette);

    put_object(to, "attributes");
    put_command(to, "command", list, surface->attributes_command);
    put_hex(to, "word", surface->attributes);
    put_fields(to, gx_command_layout(GX_POLYGON_ATTR), &surface->attributes);
    put_end(to);

    put_object(to, "texture");
    if (namer)
        put_text(to, "name",
                 texture.format ? inspect_name_texture(namer, surface->texture, surface->palette).text : NULL);
    put_command(to, "command", list, surface->texture_command);
    put_hex(to, "word", surface->texture);
    put_fields(to, gx_command_layout(GX_TEXIMAGE_PARAM), &surface->texture);
    put_command(to, "palette_command", list, surface->palette_command);
    put_index(to, "palette_address", texture.has_palette ? texture.palette_address : INSPECT_NONE);
    if (namer && texture.format)
        put_vram_place(to, "bank", "cpu_address", guest_locate_vram(namer->guest, DS3D_TEXTURE_SPACE, texture.address));
    if (namer && texture.has_palette)
        put_vram_place(to, "palette_bank", "palette_cpu_address",
                       guest_locate_vram(namer->guest, DS3D_PALETTE_SPACE, texture.palette_address));
    put_end(to);
}

static void put_chain(const inspect_sink *to, const char *key, const inspect_list *list, inspect_index last)
{
    inspect_index chain[INSPECT_MAX_CHAIN];
    const size_t count = inspect_list_chain(list, last, chain);

    put_array(to, key);
    for (size_t i = 0; i < count; i++)
        put_command(to, NULL, list, chain[i]);
    put_end(to);
}

static void put_matrices(const inspect_sink *to, const inspect_list *list, const inspect_state *state)
{
    inspect_matrix matrices[INSPECT_MATRICES];

    inspect_state_matrices(state, matrices);
    put_object(to, "matrices");
    for (const inspect_matrix *matrix = matrices; matrix < matrices + INSPECT_MATRICES; matrix++) {
        put_object(to, matrix->name);
        put_vector(to, "values", matrix->values, 16, 12);
        if (matrix->origin)
            put_chain(to, "commands", list, *matrix->origin);
        put_end(to);
    }
    put_end(to);
}

static void put_lighting(const inspect_sink *to, const inspect_list *list, const inspect_state *state)
{
    const ds3d_inspection *engine = &state->engine;

    put_array(to, "lights");
    for (unsigned i = 0; i < 4; i++) {
        if (!(engine->polygon_attr >> i & 1))
            continue;
        put_object(to, NULL);
        put_integer(to, "light", i);
        put_triple(to, "direction", engine->lights[i].direction, 9);
        put_rgb555(to, "color", engine->lights[i].color);
        put_command(to, "direction_command", list, state->origins[INSPECT_ORIGIN_LIGHT_VECTOR + i]);
        put_command(to, "color_command", list, state->origins[INSPECT_ORIGIN_LIGHT_COLOR + i]);
        put_end(to);
    }
    put_end(to);

    put_object(to, "material");
    put_rgb555(to, "diffuse", engine->diffuse);
    put_rgb555(to, "ambient", engine->ambient);
    put_rgb555(to, "specular", engine->specular);
    put_rgb555(to, "emission", engine->emission);
    put_boolean(to, "shininess", engine->uses_shininess);
    put_command(to, "dif_amb_command", list, state->origins[INSPECT_ORIGIN_DIF_AMB]);
    put_command(to, "spe_emi_command", list, state->origins[INSPECT_ORIGIN_SPE_EMI]);
    put_end(to);
}

static void put_vertex(const inspect_sink *to, const inspect_list *list, const inspect_polygon *polygon,
                       const inspect_vertex *vertex)
{
    put_object(to, NULL);
    put_command(to, "command", list, vertex->command);
    put_triple(to, "position", vertex->source.position, 12);
    put_vector(to, "clip", vertex->source.clip, 4, 12);
    put_rgb555(to, "color", vertex->source.color);
    put_command(to, "color_command", list, vertex->color_command);
    put_texcoord(to, vertex->source.s, vertex->source.t);
    put_command(to, "texcoord_command", list, vertex->texcoord_command);
    if (inspect_has_own_matrices(list, polygon, vertex))
        put_matrices(to, list, &list->states.at[vertex->state]);
    put_end(to);
}

static void put_sending(const inspect_sink *to, const inspect_list *list, const inspect_polygon *polygon)
{
    const inspect_state *state = &list->states.at[polygon->state];

    put_fields(to, gx_command_layout(GX_BEGIN_VTXS), &state->engine.primitive);
    put_array(to, "vertices");
    for (size_t i = 0; i < polygon->vertex_count; i++)
        put_vertex(to, list, polygon, &polygon->vertices[i]);
    put_end(to);
    put_matrices(to, list, state);
    put_lighting(to, list, state);
}

static void put_screen_vertices(const inspect_sink *to, const ds3d_vertex *vertices, size_t count)
{
    put_array(to, "screen_vertices");
    for (const ds3d_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        put_object(to, NULL);
        put_integer(to, "x", vertex->x >> DS3D_SUBPIXEL_BITS);
        put_integer(to, "y", vertex->y >> DS3D_SUBPIXEL_BITS);
        put_integer(to, "depth", vertex->depth);
        put_integer(to, "w", vertex->w);
        put_rgb555(to, "color", vertex->color);
        put_texcoord(to, vertex->s, vertex->t);
        put_end(to);
    }
    put_end(to);
}

void describe_polygon(const inspect_sink *to, const inspect_frame *frame, size_t index, inspect_namer *namer)
{
    const ds3d_polygon *drawn = &frame->drawn.polygons[index];
    const inspect_polygon *sent = inspect_frame_polygon(frame, index);
    const inspect_surface surface = inspect_polygon_surface(frame->list, sent, drawn);

    put_integer(to, "index", (int64_t)index);
    put_integer(to, "number", drawn->number);
    put_command(to, "command", frame->list, sent ? sent->command : INSPECT_NONE);
    put_text(to, "facing", drawn->flags & DS3D_POLYGON_BACK ? "back" : "front");
    put_boolean(to, "translucent", drawn->flags & DS3D_POLYGON_TRANSLUCENT);
    put_boolean(to, "hidden", drawn->flags & DS3D_POLYGON_HIDDEN);
    put_settings(to, frame->list, &surface, namer);
    put_screen_vertices(to, frame->drawn.vertices + drawn->first_vertex, drawn->vertex_count);
    if (sent)
        put_sending(to, frame->list, sent);
}

void describe_dropped(const inspect_sink *to, const inspect_list *list, const inspect_polygon *polygon,
                      inspect_namer *namer)
{
    const inspect_surface surface = inspect_polygon_surface(list, polygon, NULL);

    put_text(to, "reason", inspect_drop_name(polygon->drop_reason));
    put_command(to, "command", list, polygon->command);
    put_settings(to, list, &surface, namer);
    put_sending(to, list, polygon);
}

/* ---- A whole frame ---- */

static void put_registers(const inspect_sink *to, const inspect_frame *frame)
{
    put_object(to, "registers");
    for (const gx_register *which = gx_registers; which < gx_registers + GX_REGISTERS; which++) {
        const bool is_table = which->count > 1;
        if (is_table)
            put_array(to, which->layout.name);
        for (unsigned entry = 0; entry < which->count; entry++) {
            put_object(to, is_table ? NULL : which->layout.name);
            describe_register(to, frame, which, entry);
            put_end(to);
        }
        if (is_table)
            put_end(to);
    }
    put_end(to);
}

static void put_commands(const inspect_sink *to, const char *key, const inspect_frame *frame, inspect_index first,
                         inspect_index end)
{
    put_array(to, key);
    for (inspect_index i = first; i < end; i++) {
        put_object(to, NULL);
        describe_command(to, frame->list, i);
        put_origin(to, inspect_command_origin(frame->guest, frame->list, i));
        put_end(to);
    }
    put_end(to);
}

static void put_polygons(const inspect_sink *to, const inspect_frame *frame, inspect_index only, inspect_namer *namer)
{
    put_array(to, "polygons");
    for (inspect_index i = 0; i < frame->drawn.polygon_count; i++) {
        if (only != INSPECT_NONE && i != only)
            continue;
        put_object(to, NULL);
        describe_polygon(to, frame, i, namer);
        put_end(to);
    }
    put_end(to);
}

static void put_dropped(const inspect_sink *to, const inspect_list *list, inspect_namer *namer)
{
    put_array(to, "dropped");
    for (inspect_index i = 0; i < list->polygons.count; i++) {
        if (!list->polygons.at[i].drop_reason)
            continue;
        put_object(to, NULL);
        describe_dropped(to, list, &list->polygons.at[i], namer);
        put_end(to);
    }
    put_end(to);
}

void describe_request(const inspect_sink *to, const inspect_frame *frame, const inspect_request *request)
{
    const inspect_list *list = frame->list;
    inspect_namer namer = {.vram = frame->vram, .guest = frame->guest};

    describe_frame(to, frame);
    if (request->load) {
        put_object(to, "load");
        describe_load(to, frame);
        describe_costliest(to, "costliest", frame, INSPECT_COSTLIEST);
        put_end(to);
    }
    if (request->pixel) {
        put_object(to, "pixel");
        describe_pixel(to, request->pixel);
        put_end(to);
    }
    if (request->registers)
        put_registers(to, frame);
    if (request->commands) {
        put_commands(to, "earlier_commands", frame, 0, list->inherited);
        put_commands(to, "commands", frame, list->inherited, (inspect_index)list->commands.count);
    }
    if (request->polygons || request->pixel || request->polygon != INSPECT_NONE)
        put_polygons(to, frame, request->polygon, &namer);
    if (request->dropped)
        put_dropped(to, list, &namer);
}
