/* Follows the commands between polygons, and notes those that come at a bad moment (assembly.h). */
#include "assembly.h"

enum {
    /* A guess. All that is known is that the next command is within the window, and that one MTX_SCALE is enough to
     * pass it (Gericom, melonDS issue 1185). This is the least that MTX_SCALE takes. */
    WINDOW_CYCLES = 33,
    DRAWN_TEXTURE_BITS = 0x3FFFFFFF, /* the source of coordinates has done its work by then */
    PALETTE_BITS = 0x1FFF
};

/* Roughly what a command takes, or the whole window for one that waits for the polygon (timing.md, Costs). */
static uint32_t cycles_of(uint32_t code)
{
    switch (code) {
    case GX_MTX_PUSH:
    case GX_MTX_STORE:
    case GX_MTX_IDENTITY: return 17;
    case GX_SHININESS:
    case GX_LIGHT_VECTOR: return WINDOW_CYCLES;
    default: return gx_changes_matrix(code) ? WINDOW_CYCLES : gx_is_vertex(code) ? 9 : 1;
    }
}

static bool would_change_polygon(const lint_assembly *assembly, uint32_t code, uint32_t word)
{
    if (code == GX_PLTT_BASE)
        return (word & PALETTE_BITS) != assembly->palette && gx_locate_texture(assembly->texture, 0).has_palette;
    return code == GX_TEXIMAGE_PARAM && (word ^ assembly->texture) & DRAWN_TEXTURE_BITS &&
           (gx_locate_texture(word, 0).format || gx_locate_texture(assembly->texture, 0).format);
}

/* The loose vertices are forgotten, so that the next such command is not blamed for them again. */
static void end_list(lint_assembly *assembly, unsigned subject, lint_command command, lint_sightings *seen)
{
    if (assembly->loose_vertices)
        lint_note(seen, LINT_UNFINISHED_POLYGON, subject, command, assembly->loose_vertices, 0);
    *assembly = (lint_assembly){0};
}

static void add_vertex(lint_assembly *assembly, lint_sightings *seen)
{
    const lint_command change = assembly->change;

    assembly->loose_vertices++;
    if (!change.code)
        return;
    lint_note(seen, LINT_TEXTURE_CHANGE, change.code == GX_PLTT_BASE ? LINT_BY_PALETTE : LINT_BY_TEXTURE, change, 0, 0);
    assembly->change.code = assembly->window = 0;
}

void lint_assembly_follow(lint_assembly *assembly, lint_command command, uint32_t word, lint_sightings *seen)
{
    if (gx_is_vertex(command.code))
        add_vertex(assembly, seen);
    else if (command.code == GX_BEGIN_VTXS)
        end_list(assembly, LINT_BY_BEGIN, command, seen);
    else if (command.code == GX_BOX_TEST)
        end_list(assembly, LINT_BY_BOX_TEST, command, seen);
    else if (command.code == GX_SWAP_BUFFERS)
        end_list(assembly, LINT_BY_SWAP, command, seen);
    else if (assembly->window && !assembly->change.code && would_change_polygon(assembly, command.code, word))
        assembly->change = command;
    if (assembly->window) {
        const uint32_t cycles = cycles_of(command.code);
        assembly->window -= cycles < assembly->window ? cycles : assembly->window;
    }
}

void lint_assembly_finish_polygon(lint_assembly *assembly, const ds3d_polygon *stored)
{
    *assembly = stored
                    ? (lint_assembly){.window = WINDOW_CYCLES, .texture = stored->texture, .palette = stored->palette}
                    : (lint_assembly){0};
}
