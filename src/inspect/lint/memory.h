/* Finds textures and palettes in memory that a console would not have mapped.
 *
 * A trace has contents but no mapping, and a recording leaves out what is zero. So a blank image proves nothing. But
 * banks are mapped to whole slots, so a slot to which the whole trace uploads nothing very likely has no bank. */
#ifndef LINT_MEMORY_H
#define LINT_MEMORY_H

#include "findings.h"
#include "trace/format.h"

enum { LINT_KNOWN_IMAGES = 256 };

/* The palette slots that an image was found to read. */
typedef struct lint_image {
    uint64_t version;
    uint32_t texture, palette, slots;
} lint_image;

/* All zero is the start. */
typedef struct lint_memory {
    uint32_t texture_slots, palette_slots; /* a bit for each that has had an upload */
    uint64_t version;                      /* of texture memory */
    lint_image images[LINT_KNOWN_IMAGES];
} lint_memory;

/* Follows a TEXM or PALM record. */
void lint_memory_upload(lint_memory *memory, const trace_record *record);

/* Judges a polygon that is drawn with textures on. `texels` is all of texture memory. */
void lint_memory_check(lint_memory *memory, const uint8_t *texels, const ds3d_polygon *polygon,
                       lint_command texture_command, lint_command palette_command, lint_sightings *seen);

#endif
