/* Unpacks the ARM9 and the overlays, and hands each part to containers/layers.h; see walk.h. */
#include "walk.h"

#include <inttypes.h>

#include "texture/containers/blz.h"

static bool walk_part(const rom_image *rom, const rom_part *part, buffer *root, layer_visitor *visitor)
{
    part_label label = rom_label(rom, part);
    buffer in = {blob_part(rom->bytes, part->at, part->size),
                 .parent = root,
                 .wrapping = WRAP_ROM,
                 .at = part->at,
                 .stored_size = part->size,
                 .member = (unsigned)(part - rom->parts.at),
                 .label = label.text};
    blob plain = {NULL, 0};
    failure why;

    if (part->kind == PART_TABLE || part->kind == PART_ARM9_FOOTER || part->kind == PART_SIGNATURE)
        return visitor->stretch(visitor->user, (extent){&in, 0, part->size}, STRETCH_FRAME);
    if (part->is_packed && blz_unpack(in.contents, &plain, &why)) {
        in.contents = plain;
        in.unpack = blz_unpack_again;
    } else if (part->is_packed && !visitor->damage(visitor->user, &in, why.cause)) {
        return false;
    }

    const bool good = spend(visitor, part->size + plain.size) && walk_layers(&in, visitor);
    free(plain.data);
    return good;
}

bool rom_walk_layers(const rom_image *rom, buffer *root, layer_visitor *visitor, failure *why)
{
    const uint64_t limit = ROM_BUDGET_FACTOR * (uint64_t)rom->bytes.size + (1 << 30);

    visitor->budget = visitor->budget ? visitor->budget : limit;
    ARRAY_EACH (const rom_part, part, rom->parts)
        if (part->size > 0 && !walk_part(rom, part, root, visitor))
            return visitor->is_exhausted &&
                   fail_with(why, "%s: the ROM unpacks to more than the limit of %" PRIu64 " MiB",
                             rom_label(rom, part).text, limit >> 20);
    return true;
}

/* The place that is named is the innermost that is not merely embedded in another. */
rom_stretch rom_locate(const rom_image *rom, extent range)
{
    rom_stretch out = {.offset = range.at, .is_plain = true};
    const buffer *in = range.buffer;

    if (in->contents.data)
        out.bytes = blob_part(in->contents, range.at, range.size);
    for (; in->wrapping == WRAP_EMBEDDED; in = in->parent)
        out.offset += in->at;
    out.place = buffer_place(in);

    size_t in_part = out.offset;
    for (; in->wrapping != WRAP_ROM; in = in->parent) {
        out.is_plain &= !in->unpack;
        in_part += in->at;
    }

    const rom_part *part = &rom->parts.at[in->member];
    out.address = out.is_plain && part->address ? part->address + (uint32_t)in_part : 0;
    out.is_plain &= !in->unpack;
    out.rom_offset = out.is_plain ? part->at + in_part : 0;
    return out;
}

typedef struct walk_state {
    const rom_image *rom;
    const rom_visitor *visitor;
} walk_state;

static bool pass_stretch(void *user, extent range, stretch_kind kind)
{
    const walk_state *self = user;
    const rom_stretch stretch = rom_locate(self->rom, range);

    (void)kind;
    return self->visitor->stretch(self->visitor->user, &stretch);
}

static bool pass_damage(void *user, const buffer *in, const char *cause)
{
    const rom_visitor *visitor = ((const walk_state *)user)->visitor;

    if (visitor->damage)
        visitor->damage(visitor->user, buffer_place(in).text, cause);
    return true;
}

bool rom_walk(const rom_image *rom, const rom_visitor *visitor, failure *why)
{
    walk_state state = {rom, visitor};
    buffer root = {.contents = rom->bytes};

    *why = (failure){""};
    return rom_walk_layers(rom, &root, &(layer_visitor){pass_stretch, pass_damage, .user = &state}, why);
}
