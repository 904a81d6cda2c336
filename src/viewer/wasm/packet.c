/* A packet is its struct, and then each array that the struct points to (packet.h). */
#include "packet.h"

#include <string.h>

enum { ALIGNMENT = 16 };

/* Packs into `out`, or if that is null unpacks from `next`. */
typedef struct mover {
    byte_array *out;
    uint8_t *next;
    bool has_failed;
} mover;

/* Returns where the bytes are afterwards. */
static void *move(mover *self, const void *bytes, size_t size)
{
    static const uint8_t padding[ALIGNMENT];
    uint8_t *const start = self->next;

    if (!self->out) {
        self->next += size + -size % ALIGNMENT;
        return start;
    }
    self->has_failed |=
        !byte_array_add(self->out, bytes, size) || !byte_array_add(self->out, padding, -size % ALIGNMENT);
    return (void *)bytes;
}

#define MOVE_ARRAY(self, array) ((array).at = move(self, (array).at, (array).count * sizeof *(array).at))

static void move_list(mover *self, inspect_list *list)
{
    MOVE_ARRAY(self, list->commands);
    MOVE_ARRAY(self, list->words);
    MOVE_ARRAY(self, list->word_offsets);
    MOVE_ARRAY(self, list->states);
    MOVE_ARRAY(self, list->polygons);
}

static void move_arrays(mover *self, frame_packet *packet)
{
    ds3d_frame *drawn = &packet->frame.drawn;

    drawn->polygons = move(self, drawn->polygons, drawn->polygon_count * sizeof *drawn->polygons);
    drawn->vertices = move(self, drawn->vertices, drawn->vertex_count * sizeof *drawn->vertices);
    move_list(self, &packet->list);
    move_list(self, &packet->shapes.list);
    MOVE_ARRAY(self, packet->guest.writes);
    for (frame_part *part = packet->parts; part < packet->parts + packet->part_count; part++)
        part->memory = move(self, part->memory, TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES);
}

static void take_frame(frame_packet *packet, const timeline *source)
{
    const char *failure = source->error[0] ? source->error : inspector_failure(source->inspector);
    inspect_frame *frame = &packet->frame;

    inspector_get_frame(source->inspector, frame);
    packet->list = failure ? (inspect_list){0} : *frame->list;
    for (size_t i = 0; failure && i < DS3D_MAX_POLYGONS; i++)
        frame->sent[i] = INSPECT_NONE;
    frame->list = &packet->list;
    packet->registers = *frame->registers;
    snprintf(packet->name, sizeof packet->name, "%s", frame->name);
    snprintf(packet->failure, sizeof packet->failure, "%s", failure ? failure : "");
    packet->has_shapes = stand_in_make(&packet->shapes, frame, source->player->geometry, source->mesh.bytes,
                                       frame->number == 0 ? source->mesh.size : 0);
    packet->latch = source->latch;
    packet->state = last_before(&source->states, source->fetch);
    packet->part_count = source->part_count;
    memcpy(packet->parts, source->parts, sizeof packet->parts);
}

bool packet_pack(const timeline *source, byte_array *out)
{
    static frame_packet packet; /* its stand-in and its guest use their memory again */
    mover packer = {.out = out};

    take_frame(&packet, source);
    if (!guest_index_fill(&source->guest, source->trace, source->reader.reader.offset, &packet.list, &packet.registers,
                          &packet.guest))
        return false;
    out->count = 0;
    move(&packer, &packet, sizeof packet);
    move_arrays(&packer, &packet);
    return !packer.has_failed;
}

frame_packet *packet_unpack(uint8_t *bytes)
{
    mover unpacker = {.next = bytes};
    frame_packet *packet = move(&unpacker, NULL, sizeof *packet);

    move_arrays(&unpacker, packet);
    packet->vram = packet->part_count ? frame_part_vram(&packet->parts[packet->part_count - 1]) : (ds3d_vram){0};
    packet->frame.name = packet->name;
    packet->frame.list = &packet->list;
    packet->frame.registers = &packet->registers;
    packet->frame.vram = &packet->vram;
    packet->frame.guest = &packet->guest;
    return packet;
}

ds3d_vram frame_part_vram(const frame_part *part)
{
    ds3d_vram vram = {0};

    for (size_t slot = 0; slot < 4; slot++)
        vram.texture[slot] = part->memory + slot * DS3D_TEXTURE_SLOT_SIZE;
    for (size_t slot = 0; slot < 8; slot++)
        vram.palette[slot] = part->memory + TRACE_TEXTURE_BYTES + slot * DS3D_PALETTE_SLOT_SIZE;
    return vram;
}
