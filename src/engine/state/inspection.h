/* The state that no register shows, as the public structs ds3d_inspection and ds3d_context and as a list of entries.
 * The host takes it out for a debugger, and brings it in from another emulator's engine. What comes in is cut to the
 * ranges that commands can give, on which the kernels and the save states rely. */
#ifndef DS3DI_STATE_INSPECTION_H
#define DS3DI_STATE_INSPECTION_H

#include "../base/sized.h"
#include "../fifo/decoder.h"
#include "../fifo/queue.h"
#include "../geometry/lighting.h"
#include "../geometry/matrices.h"
#include "../geometry/polygons.h"
#include "../geometry/vertices.h"

/* ---- ds3d_inspection ---- */

static void ds3di_inspect_matrices(const ds3di_matrices *matrices, ds3d_inspection *out)
{
    out->matrix_mode = matrices->mode;
    memcpy(out->projection, matrices->current[DS3DI_MTX_PROJECTION].at, sizeof out->projection);
    memcpy(out->position, matrices->current[DS3DI_MTX_POSITION].at, sizeof out->position);
    memcpy(out->vector, matrices->current[DS3DI_MTX_VECTOR].at, sizeof out->vector);
    memcpy(out->texture, matrices->current[DS3DI_MTX_TEXTURE].at, sizeof out->texture);
    for (size_t i = 0; i < 16; i++)
        out->clip[i] = ds3di_clip_element(matrices, i);
}

static void ds3di_inspect_lighting(const ds3di_lighting *lighting, ds3d_inspection *out)
{
    for (int light = 0; light < 4; light++) {
        for (int c = 0; c < 3; c++)
            out->lights[light].direction[c] = (int16_t)lighting->direction[light][c];
        out->lights[light].color = (uint16_t)lighting->color[light];
    }
    out->diffuse = (uint16_t)lighting->diffuse;
    out->ambient = (uint16_t)lighting->ambient;
    out->specular = (uint16_t)lighting->specular;
    out->emission = (uint16_t)lighting->emission;
    out->uses_shininess = lighting->uses_shininess;
    memcpy(out->shininess, lighting->shininess, sizeof out->shininess);
}

void ds3d_inspect(const ds3d_geometry *geometry, ds3d_inspection *out)
{
    ds3d_inspection whole;
    memset(&whole, 0, sizeof whole);
    ds3di_inspect_matrices(&geometry->matrices, &whole);
    ds3di_inspect_lighting(&geometry->lighting, &whole);
    whole.polygon_attr = geometry->attributes;
    whole.teximage_param = geometry->teximage_param;
    whole.pltt_base = geometry->pltt_base;
    whole.primitive = geometry->assembly.primitive;
    whole.viewport_left = (uint16_t)geometry->viewport.left;
    whole.viewport_top = (uint16_t)geometry->viewport.top;
    whole.viewport_width = (uint16_t)geometry->viewport.width;
    whole.viewport_height = (uint16_t)geometry->viewport.height;
    ds3di_write_sized(out, &whole, sizeof whole);
}

static void ds3di_restore_matrices(ds3di_matrices *matrices, const ds3d_inspection *in)
{
    matrices->mode = in->matrix_mode & 3;
    memcpy(matrices->current[DS3DI_MTX_PROJECTION].at, in->projection, sizeof in->projection);
    memcpy(matrices->current[DS3DI_MTX_POSITION].at, in->position, sizeof in->position);
    memcpy(matrices->current[DS3DI_MTX_VECTOR].at, in->vector, sizeof in->vector);
    memcpy(matrices->current[DS3DI_MTX_TEXTURE].at, in->texture, sizeof in->texture);
    ds3di_outdate_clip(matrices);
    ds3di_note_texture_matrix(matrices);
}

static void ds3di_restore_lighting(ds3di_lighting *lighting, const ds3d_inspection *in)
{
    for (int light = 0; light < 4; light++) {
        int32_t *direction = lighting->direction[light];
        for (int c = 0; c < 3; c++)
            direction[c] = ds3di_signed((uint32_t)in->lights[light].direction[c], 11);
        /* A light with no direction is taken for one that was never set, which has no factor. */
        lighting->specular_factor[light] =
            direction[0] | direction[1] | direction[2] ? ds3di_specular_factor(direction[2]) : 0;
        lighting->color[light] = ds3di_bits(in->lights[light].color, 0, 15);
    }
    lighting->diffuse = ds3di_bits(in->diffuse, 0, 15);
    lighting->ambient = ds3di_bits(in->ambient, 0, 15);
    lighting->specular = ds3di_bits(in->specular, 0, 15);
    lighting->emission = ds3di_bits(in->emission, 0, 15);
    lighting->uses_shininess = in->uses_shininess != 0;
    memcpy(lighting->shininess, in->shininess, sizeof lighting->shininess);
    lighting->enabled = ds3di_attr_lights(in->polygon_attr);
    lighting->weights_stale = true;
}

void ds3d_restore(ds3d_geometry *geometry, const ds3d_inspection *in)
{
    ds3d_inspection whole;
    ds3di_read_sized(&whole, sizeof whole, in);
    ds3di_resolve_lighting(geometry); /* vertices that were sent keep the light that they were sent under */
    if ((whole.primitive & 3) != geometry->assembly.primitive)
        ds3di_begin_vertices(geometry, whole.primitive);

    ds3di_restore_matrices(&geometry->matrices, &whole);
    ds3di_restore_lighting(&geometry->lighting, &whole);
    geometry->attributes = whole.polygon_attr;
    ds3di_set_texture(geometry, whole.teximage_param);
    geometry->pltt_base = ds3di_bits(whole.pltt_base, 0, 13);
    geometry->viewport.left = ds3di_bits(whole.viewport_left, 0, 8);
    geometry->viewport.top = ds3di_bits(whole.viewport_top, 0, 8);
    geometry->viewport.width = ds3di_bits(whole.viewport_width, 0, 9);
    geometry->viewport.height = ds3di_bits(whole.viewport_height, 0, 8);
    ds3di_spread_viewport(&geometry->viewport);
}

/* ---- ds3d_context ---- */

static void ds3di_get_stacks(const ds3di_matrices *matrices, ds3d_context *out)
{
    out->projection_pointer = matrices->projection_pointer;
    out->texture_pointer = matrices->texture_pointer;
    out->position_pointer = matrices->position_pointer;
    out->stack_error = matrices->stack_error;
    memcpy(out->projection_stack, &matrices->projection_slot, sizeof(ds3di_matrix));
    memcpy(out->texture_stack, &matrices->texture_slot, sizeof(ds3di_matrix));
    for (int slot = 0; slot < 32; slot++) {
        memcpy(out->position_stack[slot], &matrices->position_slots[slot][0], sizeof(ds3di_matrix));
        memcpy(out->vector_stack[slot], &matrices->position_slots[slot][1], sizeof(ds3di_matrix));
    }
}

void ds3d_get_context(const ds3d_geometry *geometry, ds3d_context *out)
{
    const ds3di_queue *queue = &geometry->queue;
    ds3d_context whole;
    memset(&whole, 0, sizeof whole);
    ds3di_get_stacks(&geometry->matrices, &whole);
    for (int i = 0; i < 2; i++) {
        whole.given_texcoord[i] = (int16_t)ds3di_half(geometry->given_texcoord, i);
        whole.texcoord[i] = (int16_t)ds3di_half(geometry->texcoord, i);
    }
    for (int axis = 0; axis < 3; axis++)
        whole.position[axis] = (int16_t)ds3di_coordinate(geometry->position, axis);
    whole.color = (uint16_t)ds3di_resolved_color(geometry, geometry->color);
    whole.pending_polygon_attr = geometry->pending_attributes;
    whole.open_codes = queue->decoder.codes;
    whole.open_words = queue->decoder.words_left;
    whole.parameter_count = queue->parameter_count;
    memcpy(whole.parameters, queue->parameters, queue->parameter_count * sizeof *whole.parameters);
    memcpy(whole.position_result, geometry->position_result, sizeof whole.position_result);
    memcpy(whole.vector_result, geometry->vector_result, sizeof whole.vector_result);
    whole.box_result = geometry->box_result;
    whole.queue_room = geometry->geometry_power ? ds3di_queue_room(queue) : DS3D_NEVER;
    whole.swap_due = geometry->geometry_power && geometry->ram.swap_waits;
    whole.swap_waits = geometry->ram.swap_waits;
    whole.powcnt1 = (uint32_t)geometry->rendering_power << 2 | (uint32_t)geometry->geometry_power << 3;
    ds3di_write_sized(out, &whole, sizeof whole);
}

static void ds3di_set_stacks(ds3di_matrices *matrices, const ds3d_context *in)
{
    matrices->projection_pointer = in->projection_pointer & 1;
    matrices->texture_pointer = in->texture_pointer & 1;
    matrices->position_pointer = in->position_pointer & 63;
    matrices->stack_error = in->stack_error != 0;
    memcpy(&matrices->projection_slot, in->projection_stack, sizeof(ds3di_matrix));
    memcpy(&matrices->texture_slot, in->texture_stack, sizeof(ds3di_matrix));
    for (int slot = 0; slot < 32; slot++) {
        memcpy(&matrices->position_slots[slot][0], in->position_stack[slot], sizeof(ds3di_matrix));
        memcpy(&matrices->position_slots[slot][1], in->vector_stack[slot], sizeof(ds3di_matrix));
    }
}

static void ds3di_set_open_commands(ds3di_queue *queue, const ds3d_context *in)
{
    queue->decoder = ds3di_checked_decoder(in->open_codes, in->open_words);
    queue->parameter_count = in->parameter_count % DS3DI_MAX_PARAMETERS;
    memcpy(queue->parameters, in->parameters, sizeof in->parameters);
}

static uint32_t ds3di_pack_pair(const int16_t *pair) { return ds3di_halves((uint16_t)pair[0], (uint16_t)pair[1]); }

void ds3d_set_context(ds3d_geometry *geometry, const ds3d_context *in)
{
    ds3d_context whole;
    ds3di_read_sized(&whole, sizeof whole, in);
    ds3di_resolve_lighting(geometry);
    ds3di_set_stacks(&geometry->matrices, &whole);
    ds3di_set_open_commands(&geometry->queue, &whole);
    geometry->position = ds3di_make_position(ds3di_pack_pair(whole.position), (uint16_t)whole.position[2]);
    geometry->color = ds3di_bits(whole.color, 0, 15);
    geometry->given_texcoord = ds3di_pack_pair(whole.given_texcoord);
    geometry->texcoord = ds3di_pack_pair(whole.texcoord);
    geometry->pending_attributes = whole.pending_polygon_attr;
    memcpy(geometry->position_result, whole.position_result, sizeof whole.position_result);
    memcpy(geometry->vector_result, whole.vector_result, sizeof whole.vector_result);
    geometry->box_result = whole.box_result != 0;
}

/* ---- The queue ---- */

DS3DI_STATIC_ASSERT(public_queue_size, DS3D_MAX_ENTRIES == DS3DI_QUEUE_SIZE);

size_t ds3d_get_queue(const ds3d_geometry *geometry, ds3d_entry *entries, size_t limit)
{
    const ds3di_queue *queue = &geometry->queue;
    const size_t count = ds3di_queue_length(queue);

    for (size_t i = 0; i < count && i < limit; i++) {
        const uint32_t code = ds3di_code_at(queue, queue->head + i);
        const uint32_t word = ds3di_parameter_counts[code] ? queue->words[(queue->head + i) % DS3DI_RING_SIZE] : 0;
        const ds3d_entry entry = {word, (uint16_t)code, 0};
        entries[i] = entry;
    }
    return count;
}

#endif
