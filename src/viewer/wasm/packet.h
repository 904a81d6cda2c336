/* An inspected frame as one block of bytes. The worker packs it, and the page's own instance of the module unpacks it.
 * Both run the same module, so a struct's layout and a constant's address are the same in each. */
#ifndef VIEWER_PACKET_H
#define VIEWER_PACKET_H

#include "states/stand_in.h"
#include "timeline.h"

/* It points into itself, and so must stay at one address. */
typedef struct frame_packet {
    inspect_frame frame;
    inspect_list list;
    inspect_register_places registers;
    trace_guest guest;
    char name[INSPECT_NAME_BYTES];
    char failure[256]; /* why it could not be inspected, or empty */

    stand_in shapes; /* if it comes from an emulator's state */
    bool has_shapes;

    inspect_offset latch, state; /* the blank at which it got its registers, and the last STAT before it; or 0 */
    frame_part parts[DS3D_HEIGHT];
    unsigned part_count;
    ds3d_vram vram; /* of the last part */
} frame_packet;

/* Replaces `out` by the frame that the timeline has reached. Returns false if memory is short. */
bool packet_pack(const timeline *source, byte_array *out);

/* The result lies in those bytes, which come from malloc. */
frame_packet *packet_unpack(uint8_t *bytes);

ds3d_vram frame_part_vram(const frame_part *part);

#endif
