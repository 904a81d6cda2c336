/* Turns a finding into its name and its sentences (wording.h). */
#include "wording.h"

#include <inttypes.h>
#include <stdio.h>

const lint_kind_info lint_kinds[LINT_KINDS] = {
    [LINT_OVERLOAD] = {"overload", "late row", false},
    [LINT_POLYGON_RAM] = {"polygon-ram", "lost polygon", true},
    [LINT_VERTEX_RAM] = {"vertex-ram", "lost polygon", true},
    [LINT_STACK_OVERFLOW] = {"stack-overflow", "command", true},
    [LINT_STACK_UNDERFLOW] = {"stack-underflow", "command", true},
    [LINT_UNFINISHED_POLYGON] = {"unfinished-polygon", "command", false},
    [LINT_TEXTURE_CHANGE] = {"texture-change", "command", false},
    [LINT_UNMAPPED_TEXTURE] = {"unmapped-texture", "polygon", false},
    [LINT_UNMAPPED_PALETTE] = {"unmapped-palette", "polygon", false},
    [LINT_PALETTE_RANGE] = {"palette-range", "polygon", true},
};

#define SAY(text, ...) snprintf(text, sizeof(text), __VA_ARGS__)

static const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

static void explain_overload(lint_words *words, const lint_sighting *seen)
{
    SAY(words->message,
        "By an estimate, a console's renderer runs out of time at row %" PRIu32
        ", and the polygons that are drawn last "
        "are missing from %" PRIu64 " row%s. This command completes polygon %" PRIu32 ", which costs most.",
        seen->details[0], seen->amount, plural(seen->amount), seen->details[1]);
    SAY(words->advice,
        "Put fewer or narrower polygons on the busy rows; covered and transparent pixels cost as much as others. "
        "'ds3d inspect TRACE --frame %" PRIu64 " --budget' charts the load.",
        seen->frame);
}

static void explain_ram(lint_words *words, const lint_sighting *seen, bool is_polygon_ram)
{
    SAY(words->message, "%s, so %" PRIu64 " polygon%s not drawn, starting with the one that this command completes.",
        is_polygon_ram ? "Polygon RAM is full (2048 polygons)" : "Vertex RAM is full (6144 vertices)", seen->amount,
        seen->amount == 1 ? " is" : "s are");
    SAY(words->advice, "%s",
        is_polygon_ram ? "Cull back faces, use quads for pairs of triangles, or use simpler models in the distance."
                       : "Use strips, whose polygons share vertices, cull back faces, or send fewer polygons.");
}

static void explain_stack(lint_words *words, unsigned stack, bool is_overflow)
{
    static const char *const names[] = {"projection", "position", "texture"};

    if (stack == LINT_STACK_SLOT_31) {
        SAY(words->message, "The position stack ends at slot 30. Slot 31 works, but sets the error flag in GXSTAT.");
        SAY(words->advice, "Use slots 0 to 30.");
    } else if (is_overflow) {
        SAY(words->message,
            "The %s matrix stack overflows: it holds %s. The error flag in GXSTAT is set, and later pops can bring "
            "back "
            "the wrong matrix.",
            names[stack], stack == LINT_STACK_POSITION ? "31 matrices" : "one matrix");
        SAY(words->advice, "Look for an MTX_PUSH with no MTX_POP in the same matrix mode, here or in earlier frames.");
    } else {
        SAY(words->message,
            "More is popped from the %s matrix stack than was pushed. The error flag in GXSTAT is set, and the matrix "
            "becomes whatever the stack's memory holds.",
            names[stack]);
        SAY(words->advice, "Look for an MTX_POP with no MTX_PUSH in the same matrix mode%s.",
            stack == LINT_STACK_POSITION ? ", or with too large a count"
                                         : ". This stack ignores the count: even 0 pops");
    }
}

static void explain_unfinished(lint_words *words, const lint_sighting *seen)
{
    SAY(words->message,
        "This command comes after %" PRIu32 " %s no polygon. That is reported to hang a console's geometry engine, "
        "though not in every case.",
        seen->details[0], seen->details[0] == 1 ? "vertex that completes" : "vertices that complete");
    SAY(words->advice,
        "Send whole polygons: 3 vertices for each triangle and 4 for each quad, at least 3 for a triangle "
        "strip, and an even number from 4 for a quad strip. END_VTXS does not close a polygon.");
}

static void explain_change(lint_words *words, const char *what)
{
    SAY(words->message,
        "The %s changes just after a polygon's last vertex, and more vertices follow in the same list. On a console "
        "that polygon may get the new %s too.",
        what, what);
    SAY(words->advice, "Send BEGIN_VTXS again between the change and the next vertex.");
}

static void explain_texture(lint_words *words, const lint_sighting *seen, unsigned slot)
{
    SAY(words->message,
        "The texture at 0x%05" PRIX32
        " %s texture slot %u, for which the trace has no data at all. If no bank is mapped "
        "there it reads as zero, and the polygon is %s.",
        seen->details[0], seen->details[1] ? "is 4x4-compressed, and has its descriptors in" : "lies in", slot,
        seen->details[1] ? "wrongly coloured" : "invisible or of one colour");
    SAY(words->advice,
        "Map one of VRAM banks A to D to texture slot %u once the upload is done, or correct the address.", slot);
}

static void explain_palette(lint_words *words, const lint_sighting *seen, unsigned slot)
{
    SAY(words->message,
        "The palette at 0x%05" PRIX32
        " is read from palette slot %u, for which the trace has no data at all. If no bank "
        "is mapped there, all its colours are black.",
        seen->details[0], slot);
    SAY(words->advice, "Map VRAM bank %s to palette slot %u once the upload is done, or correct PLTT_BASE.",
        slot < 2   ? "E, F or G"
        : slot < 4 ? "E"
                   : "F or G",
        slot);
}

static void explain_palette_range(lint_words *words, const lint_sighting *seen)
{
    SAY(words->message,
        "The texture reads colours of the palette at 0x%05" PRIX32 " from past the console's 96 KiB of palette memory. "
        "No bank can be mapped there, so they are black.",
        seen->details[0]);
    SAY(words->advice,
        "Keep palettes below 0x18000. PLTT_BASE counts 8 bytes for a 4-colour texture, and 16 for others.");
}

lint_words lint_explain(const lint_result *result)
{
    const lint_sighting *seen = &result->finding->example;
    lint_words words;

    switch (result->kind) {
    case LINT_OVERLOAD: explain_overload(&words, seen); break;
    case LINT_POLYGON_RAM:
    case LINT_VERTEX_RAM: explain_ram(&words, seen, result->kind == LINT_POLYGON_RAM); break;
    case LINT_STACK_OVERFLOW:
    case LINT_STACK_UNDERFLOW: explain_stack(&words, result->subject, result->kind == LINT_STACK_OVERFLOW); break;
    case LINT_UNFINISHED_POLYGON: explain_unfinished(&words, seen); break;
    case LINT_TEXTURE_CHANGE: explain_change(&words, result->subject == LINT_BY_PALETTE ? "palette" : "texture"); break;
    case LINT_UNMAPPED_TEXTURE: explain_texture(&words, seen, result->subject); break;
    case LINT_UNMAPPED_PALETTE: explain_palette(&words, seen, result->subject); break;
    default: explain_palette_range(&words, seen); break;
    }
    return words;
}
