/* What a linter has found. A fault is one finding however often it recurs: it is known by its kind and its `subject`,
 * and not by its command, whose offset differs in every frame. */
#ifndef LINT_FINDINGS_H
#define LINT_FINDINGS_H

#include "inspect/locator.h"

/* With what `subject` and `details` hold for each. */
typedef enum lint_kind {
    LINT_OVERLOAD,           /* none; the first late row, the costliest polygon */
    LINT_POLYGON_RAM,        /* none */
    LINT_VERTEX_RAM,         /* none */
    LINT_STACK_OVERFLOW,     /* a LINT_STACK_ value */
    LINT_STACK_UNDERFLOW,    /* likewise */
    LINT_UNFINISHED_POLYGON, /* a LINT_BY_ value; the vertices that the polygon has */
    LINT_TEXTURE_CHANGE,     /* a LINT_BY_ value */
    LINT_UNMAPPED_TEXTURE,   /* the slot; the image's address, and 1 if the slot is that of its 4x4 descriptors */
    LINT_UNMAPPED_PALETTE,   /* the slot; the palette's address */
    LINT_PALETTE_RANGE,      /* none; the palette's address */
    LINT_KINDS
} lint_kind;

enum { LINT_STACK_PROJECTION, LINT_STACK_POSITION, LINT_STACK_TEXTURE, LINT_STACK_SLOT_31 };

/* The subjects of a fault that several commands can make. */
enum { LINT_BY_SWAP, LINT_BY_BOX_TEST, LINT_BY_BEGIN };
enum { LINT_BY_TEXTURE, LINT_BY_PALETTE };

enum { LINT_SUBJECTS = 8 };

typedef struct lint_command {
    inspect_offset offset; /* 0 if it ran before a saved state, or was queued in one */
    uint32_t code;
} lint_command;

/* A fault within one list or frame. */
typedef struct lint_sighting {
    uint64_t amount; /* late rows, polygons or commands; 0 if there is no sighting */
    uint64_t frame;
    lint_command command; /* the first at fault */
    uint32_t details[2];
    bool is_unseen; /* no frame shows its list, and `frame` is the next one */
} lint_sighting;

typedef struct lint_finding {
    lint_sighting example; /* the first; or, if `ds3d inspect` cannot show its command, the first that it can */
    lint_sighting worst;   /* the first with the greatest amount */
    uint64_t first_frame, last_frame, frames;
} lint_finding;

typedef struct lint_sightings {
    lint_sighting at[LINT_KINDS][LINT_SUBJECTS];
} lint_sightings;

/* Counts one more time that a fault occurs, and keeps the command and details of the first. */
void lint_note(lint_sightings *seen, lint_kind kind, unsigned subject, lint_command command, uint32_t detail,
               uint32_t other_detail);

/* Adds a sighting, which may be empty, to its finding. Frames come in order. */
void lint_count(lint_finding *finding, lint_sighting sighting, uint64_t frame);

#endif
