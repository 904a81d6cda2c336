/* The text of `ds3d inspect`. Its lines of commands and registers must stay readable by text/pasted.c. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "frame.h"
#include "inspect/namer.h"
#include "inspect/origins.h"
#include "load_chart.h"

typedef struct printer {
    const inspect_frame *frame;
    const inspect_list *list;
    uint32_t *printed_under; /* for each state, 1 + the polygon under which it was printed, or 0 */
    inspect_namer *namer;
} printer;

static gx_text label(inspect_offset offset)
{
    gx_text out = {"@-"};

    if (offset)
        snprintf(out.text, sizeof out.text, "@%" PRIu64, offset);
    return out;
}

static gx_text label_of(const inspect_list *list, inspect_index command)
{
    return label(inspect_list_offset(list, command));
}

static gx_text rgb555(uint32_t color) { return gx_format_field(gx_command_layout(GX_COLOR)->fields, &color); }

static void print_6665(uint32_t color)
{
    printf("%" PRIu32 ",%" PRIu32 ",%" PRIu32 " alpha %" PRIu32, color & 63, color >> 8 & 63, color >> 16 & 63,
           color >> 24);
}

static void print_tuple(const char *name, const int32_t *values, size_t count, unsigned fraction)
{
    printf("  %s (", name);
    for (size_t i = 0; i < count; i++)
        printf("%s%s", gx_format_fixed(values[i], fraction).text, i + 1 < count ? ", " : ")");
}

static void print_texcoord(int16_t s, int16_t t) { print_tuple("texcoord", (const int32_t[]){s, t}, 2, 4); }

/* A flag shows as its name when it is set. */
static void print_fields(const gx_layout *layout, const uint32_t *parameters)
{
    for (size_t i = 0; i < layout->field_count; i++) {
        const gx_field *field = &layout->fields[i];
        const uint32_t bits = gx_field_bits(field, parameters);

        if (field->type != GX_FIELD_FLAG)
            printf(" %s=%s", field->name, gx_format_field(field, parameters).text);
        else if (bits)
            printf(" %s", field->name);
        if (field->fraction)
            printf(" (0x%0*" PRIX32 ")", (field->bits + 3) / 4, bits);
    }
}

/* As a comment, so that the line can still be pasted into the text form. */
static void end_line(guest_origin origin)
{
    printf("%s%s\n", origin.sender ? "  # by " : "", inspect_origin_phrase(origin).text);
}

static void end_command(const inspect_frame *frame, inspect_index command)
{
    end_line(inspect_command_origin(frame->guest, frame->list, command));
}

static void print_word(const gx_layout *layout, uint32_t word)
{
    printf("%-15s 0x%08" PRIX32 " ", layout->name, word);
    print_fields(layout, &word);
}

static void print_rows(const int32_t *values, size_t count, size_t columns, int indent)
{
    for (size_t i = 0; i < count; i++)
        printf("%*s%11s (0x%08" PRIX32 ")%s", i % columns ? 1 : indent, "", gx_format_fixed(values[i], 12).text,
               (uint32_t)values[i], (i + 1) % columns ? "" : "\n");
}

/* ---- The frame, its registers and its commands ---- */

static void print_share(const char *name, uint64_t used, unsigned limit)
{
    printf("  %-9s %7" PRIu64 " of %6u  %3" PRIu64 "%%\n", name, used, limit, 100 * used / limit);
}

static void print_budget(const inspect_frame *frame)
{
    printf("Frame %" PRIu64 "%s%s\n", frame->number, frame->name[0] ? ": " : "", frame->name);
    if (frame->list_frame != frame->number)
        printf("  No swap: the polygons and commands are those of frame %" PRIu64 ".\n", frame->list_frame);
    print_share("polygons", frame->drawn.polygon_count, DS3D_MAX_POLYGONS);
    if (frame->drawn.polygon_count > 0 && frame->list->ram_vertices == 0) {
        puts("  The list came with a saved state, so its vertices and cycles are unknown.");
        return;
    }
    print_share("vertices", frame->list->ram_vertices, INSPECT_VERTEX_RAM);
    print_share("cycles", frame->list->cycles, INSPECT_FRAME_CYCLES);
}

static void print_table(const inspect_frame *frame, const gx_register *which)
{
    printf("%-15s", which->layout.name);
    for (unsigned entry = 0; entry < which->count; entry++) {
        const uint32_t value = inspect_register_value(&frame->drawn.registers, which, entry);
        printf(" %s", gx_format_field(which->layout.fields, &value).text);
    }
}

static void print_registers(const inspect_frame *frame)
{
    printf("\nRendering registers (%s depth)\n", frame->drawn.flags & DS3D_FRAME_W_DEPTH ? "W" : "Z");
    for (const gx_register *which = gx_registers; which < gx_registers + GX_REGISTERS; which++) {
        const inspect_place place = inspect_register_place(frame->registers, which, 0);

        printf("  %-10s ", label(place.name).text);
        if (which->count == 1)
            print_word(&which->layout, inspect_register_value(&frame->drawn.registers, which, 0));
        else
            print_table(frame, which);
        end_line(guest_origin_at(frame->guest, place.value));
    }
}

static void print_command(const inspect_frame *frame, inspect_index index)
{
    const inspect_list *list = frame->list;
    const inspect_command *command = &list->commands.at[index];
    const gx_layout *layout = gx_command_layout(command->code);
    const uint32_t *parameters = inspect_parameters(list, command);
    const bool is_matrix = gx_changes_matrix(command->code), has_rows = is_matrix && layout->parameter_count >= 9;

    printf("  %-10s ", label(command->offset).text);
    if (!layout->name) {
        printf("invalid code 0x%02X\n", command->code);
        return;
    }
    printf("%-*s", parameters || is_matrix ? 15 : 0, layout->name);
    if (is_matrix)
        printf(" [%s]", gx_matrix_mode_name(command->matrix_mode));
    if (layout->parameter_count == 1 && !is_matrix && !layout->fields[layout->field_count - 1].fraction)
        printf(" 0x%08" PRIX32 " ", parameters[0]);
    if (!has_rows)
        print_fields(layout, parameters);
    end_command(frame, index);
    if (has_rows)
        print_rows((const int32_t *)parameters, layout->parameter_count, layout->parameter_count == 16 ? 4 : 3, 12);
}

static void print_commands(const inspect_frame *frame)
{
    const inspect_list *list = frame->list;

    if (list->inherited)
        puts("\nCommands of earlier frames that were still in force");
    for (inspect_index i = 0; i < list->inherited; i++)
        print_command(frame, i);
    printf("\nCommands (%zu)\n", list->commands.count - list->inherited);
    for (inspect_index i = list->inherited; i < list->commands.count; i++)
        print_command(frame, i);
}

/* ---- Polygons ---- */

static void print_bank(const printer *self, const char *what, unsigned space, uint32_t offset)
{
    const guest_vram_place place = guest_locate_vram(self->frame->guest, space, offset);

    if (place.bank)
        printf("  %s in %s", what, inspect_bank_phrase(place).text);
}

static void print_surface(const printer *self, const inspect_surface *surface)
{
    const inspect_list *list = self->list;
    const gx_texture texture = gx_locate_texture(surface->texture, surface->palette);

    printf("  %-10s ", label_of(list, surface->attributes_command).text);
    print_word(gx_command_layout(GX_POLYGON_ATTR), surface->attributes);
    end_command(self->frame, surface->attributes_command);
    printf("  %-10s ", label_of(list, surface->texture_command).text);
    if (texture.format)
        print_word(gx_command_layout(GX_TEXIMAGE_PARAM), surface->texture);
    else
        printf("%-15s 0x%08" PRIX32 "  no texture", "TEXIMAGE_PARAM", surface->texture);
    end_command(self->frame, surface->texture_command);
    if (texture.has_palette) {
        printf("  %-10s %-15s 0x%08" PRIX32 "  palette address 0x%05" PRIX32,
               label_of(list, surface->palette_command).text, "PLTT_BASE", surface->palette, texture.palette_address);
        end_command(self->frame, surface->palette_command);
    }
    if (!texture.format)
        return;
    printf("  %-10s %s", "texture", inspect_name_texture(self->namer, surface->texture, surface->palette).text);
    print_bank(self, "texels", DS3D_TEXTURE_SPACE, texture.address);
    if (texture.has_palette)
        print_bank(self, "palette", DS3D_PALETTE_SPACE, texture.palette_address);
    putchar('\n');
}

static void print_origin(const inspect_list *list, inspect_index command)
{
    if (command != INSPECT_NONE)
        printf(" %s %s", gx_command_layout(list->commands.at[command].code)->name, label_of(list, command).text);
}

static void print_chain(const inspect_list *list, inspect_index last)
{
    inspect_index chain[INSPECT_MAX_CHAIN];
    const size_t count = inspect_list_chain(list, last, chain);

    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : " from", stdout);
        print_origin(list, chain[i]);
    }
    putchar('\n');
}

static void print_vertices(const inspect_frame *frame, const inspect_polygon *polygon)
{
    const inspect_list *list = frame->list;

    for (const inspect_vertex *vertex = polygon->vertices; vertex < polygon->vertices + polygon->vertex_count;
         vertex++) {
        const ds3d_source_vertex *source = &vertex->source;

        printf("  %-10s vertex %d", label_of(list, vertex->command).text, (int)(vertex - polygon->vertices));
        print_tuple("position", (const int32_t[]){source->position[0], source->position[1], source->position[2]}, 3,
                    12);
        print_tuple("clip", source->clip, 4, 12);
        end_command(frame, vertex->command);
        printf("%23scolor %s", "", rgb555(source->color).text);
        print_origin(list, vertex->color_command);
        print_texcoord(source->s, source->t);
        print_origin(list, vertex->texcoord_command);
        putchar('\n');
        if (inspect_has_own_matrices(list, polygon, vertex)) {
            printf("%23swith another position matrix", "");
            print_chain(list, list->states.at[vertex->state].origins[INSPECT_ORIGIN_POSITION]);
        }
    }
}

static void print_lighting(const inspect_list *list, const inspect_state *state)
{
    const ds3d_inspection *engine = &state->engine;

    for (unsigned i = 0; i < 4; i++) {
        const int16_t *direction = engine->lights[i].direction;
        if (!(engine->polygon_attr >> i & 1))
            continue;
        printf("  light %u", i);
        print_tuple("towards", (const int32_t[]){direction[0], direction[1], direction[2]}, 3, 9);
        print_origin(list, state->origins[INSPECT_ORIGIN_LIGHT_VECTOR + i]);
        printf("  color %s", rgb555(engine->lights[i].color).text);
        print_origin(list, state->origins[INSPECT_ORIGIN_LIGHT_COLOR + i]);
        putchar('\n');
    }
    printf("  material  diffuse %s  ambient %s", rgb555(engine->diffuse).text, rgb555(engine->ambient).text);
    print_origin(list, state->origins[INSPECT_ORIGIN_DIF_AMB]);
    printf("  specular %s  emission %s%s", rgb555(engine->specular).text, rgb555(engine->emission).text,
           engine->uses_shininess ? "  shininess" : "");
    print_origin(list, state->origins[INSPECT_ORIGIN_SPE_EMI]);
    putchar('\n');
}

static void print_state(const inspect_list *list, const inspect_state *state)
{
    static const int32_t identity[16] = {[0] = 4096, [5] = 4096, [10] = 4096, [15] = 4096};
    inspect_matrix matrices[INSPECT_MATRICES];

    inspect_state_matrices(state, matrices);
    for (const inspect_matrix *matrix = matrices; matrix < matrices + INSPECT_MATRICES; matrix++) {
        const bool is_identity = memcmp(matrix->values, identity, sizeof identity) == 0;
        printf("  %s matrix%s", matrix->name, is_identity ? ": the identity" : "");
        print_chain(list, matrix->origin ? *matrix->origin : INSPECT_NONE);
        if (!is_identity)
            print_rows(matrix->values, 16, 4, 4);
    }
    print_lighting(list, state);
}

static void print_screen_vertices(const ds3d_vertex *vertices, unsigned count)
{
    for (const ds3d_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        printf("  %-10s %3d,%-3d  depth 0x%06" PRIX32 "  w %5u  color %s", vertex == vertices ? "on screen" : "",
               vertex->x >> DS3D_SUBPIXEL_BITS, vertex->y >> DS3D_SUBPIXEL_BITS, vertex->depth, vertex->w,
               rgb555(vertex->color).text);
        print_texcoord(vertex->s, vertex->t);
        putchar('\n');
    }
}

static void print_polygon(const printer *self, inspect_index index)
{
    const ds3d_polygon *drawn = &self->frame->drawn.polygons[index];
    const inspect_polygon *sent = inspect_frame_polygon(self->frame, index);
    const inspect_surface surface = inspect_polygon_surface(self->list, sent, drawn);

    printf("\nPolygon %" PRIu32 ": %s, %s-facing%s, number %u in RAM, %s", index,
           drawn->flags & DS3D_POLYGON_TRANSLUCENT ? "translucent" : "opaque",
           drawn->flags & DS3D_POLYGON_BACK ? "back" : "front", drawn->flags & DS3D_POLYGON_HIDDEN ? ", hidden" : "",
           drawn->number, sent ? "made by" : "from a saved state");
    print_origin(self->list, sent ? sent->command : INSPECT_NONE);
    putchar('\n');
    print_surface(self, &surface);
    if (sent)
        print_vertices(self->frame, sent);
    print_screen_vertices(self->frame->drawn.vertices + drawn->first_vertex, drawn->vertex_count);
    if (!sent)
        return;
    if (self->printed_under[sent->state]) {
        printf("  matrices, lights and material as for polygon %" PRIu32 "\n", self->printed_under[sent->state] - 1);
        return;
    }
    self->printed_under[sent->state] = index + 1;
    print_state(self->list, &self->list->states.at[sent->state]);
}

static void print_dropped(const printer *self)
{
    const inspect_list *list = self->list;
    uint32_t count = 0;

    for (inspect_index i = 0; i < list->polygons.count; i++) {
        const inspect_polygon *polygon = &list->polygons.at[i];
        if (!polygon->drop_reason)
            continue;

        const inspect_surface surface = inspect_polygon_surface(list, polygon, NULL);
        printf("\nDropped polygon %" PRIu32 ", made by", count++);
        print_origin(list, polygon->command);
        printf(": %s (%s)\n", inspect_drop_name(polygon->drop_reason), inspect_drop_phrase(polygon->drop_reason));
        print_surface(self, &surface);
        print_vertices(self->frame, polygon);
    }
    if (count == 0)
        puts("\nNo polygon was dropped.");
}

static void print_pixel(const inspect_pixel *pixel)
{
    printf("\nPixel %u,%u: color ", pixel->x, pixel->y);
    print_6665(pixel->color);
    if (pixel->polygon == INSPECT_NONE)
        puts(", from the rear plane");
    else
        printf(", drawn last by polygon %" PRIu32 "\n", pixel->polygon);
    for (const ds3d_hit *hit = pixel->hits; hit < pixel->hits + pixel->hit_count; hit++) {
        printf("  polygon %-4" PRIu32 " %-26s depth 0x%06" PRIX32 " against 0x%06" PRIX32 "  color ", hit->polygon,
               inspect_outcome_phrase(hit->outcome), hit->depth, hit->stored_depth);
        print_6665(hit->color);
        print_texcoord(hit->s, hit->t);
        puts(hit->lower ? "  (under an edge)" : "");
        if (inspect_explain_pass(pixel, hit))
            printf("%15s%s\n", "", inspect_explain_pass(pixel, hit));
    }
}

void inspect_print_text(const inspect_frame *frame, const inspect_request *request)
{
    inspect_namer namer = {.vram = frame->vram};
    const printer self = {frame, frame->list, allocate((frame->list->states.count + 1) * sizeof(uint32_t)), &namer};
    const inspect_index chosen =
        request->pixel && request->polygon == INSPECT_NONE ? request->pixel->polygon : request->polygon;

    print_budget(frame);
    if (request->load)
        inspect_print_load(frame);
    if (request->pixel)
        print_pixel(request->pixel);
    if (request->registers)
        print_registers(frame);
    if (request->commands)
        print_commands(frame);
    for (inspect_index i = 0; i < frame->drawn.polygon_count; i++)
        if (request->polygons || i == chosen)
            print_polygon(&self, i);
    if (request->dropped)
        print_dropped(&self);
    free(self.printed_under);
}
