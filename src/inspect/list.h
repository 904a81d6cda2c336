/* All that the geometry engine did between two swaps: the commands, and the polygons that it stored or dropped. The
 * inspector adds the engine's events to a list, and the text, the JSON and the page read it. */
#ifndef INSPECT_LIST_H
#define INSPECT_LIST_H

#include "base/array.h"
#include "locator.h"

/* An index into one of a list's arrays. */
typedef uint32_t inspect_index;
#define INSPECT_NONE UINT32_MAX

enum {
    INSPECT_MAX_COMMANDS = 1 << 20, /* in one list; the console runs 560,190 at most in a frame */
    INSPECT_MAX_CHAIN = 32          /* the commands of a matrix that are kept from earlier lists */
};

typedef struct inspect_command {
    inspect_offset offset;  /* its name: where its code byte is, or the access word of its first port write */
    inspect_index first;    /* of its parameters, in `words` and `word_offsets` */
    inspect_index previous; /* the command that made the matrix which this one multiplies */
    uint8_t code, parameter_count;
    uint8_t matrix_mode;
} inspect_command;

/* What a command can be the origin of. A matrix's origin is the last of a chain, which `previous` leads back along. */
enum {
    INSPECT_ORIGIN_PROJECTION,
    INSPECT_ORIGIN_POSITION,
    INSPECT_ORIGIN_TEXTURE_MATRIX,
    INSPECT_ORIGIN_ATTRIBUTES, /* the active ones */
    INSPECT_ORIGIN_BEGIN,
    INSPECT_ORIGIN_TEXTURE,
    INSPECT_ORIGIN_PALETTE,
    INSPECT_ORIGIN_VIEWPORT,
    INSPECT_ORIGIN_DIF_AMB,
    INSPECT_ORIGIN_SPE_EMI,
    INSPECT_ORIGIN_LIGHT_VECTOR, /* one for each light */
    INSPECT_ORIGIN_LIGHT_COLOR = INSPECT_ORIGIN_LIGHT_VECTOR + 4,
    INSPECT_STATE_ORIGINS = INSPECT_ORIGIN_LIGHT_COLOR + 4,

    /* These are followed, but are no part of a state. */
    INSPECT_ORIGIN_PENDING_ATTRIBUTES = INSPECT_STATE_ORIGINS,
    INSPECT_ORIGIN_COLOR,
    INSPECT_ORIGIN_TEXCOORD,
    INSPECT_ORIGIN_PROJECTION_SLOT,
    INSPECT_ORIGIN_TEXTURE_SLOT,
    INSPECT_ORIGIN_POSITION_SLOTS,
    INSPECT_ORIGINS = INSPECT_ORIGIN_POSITION_SLOTS + 32
};

/* What was in force at a vertex, and the commands that made it so. */
typedef struct inspect_state {
    ds3d_inspection engine;
    inspect_index origins[INSPECT_STATE_ORIGINS];
} inspect_state;

typedef struct inspect_vertex {
    ds3d_source_vertex source;
    inspect_index state; /* matrices can change between the vertices of a polygon */
    inspect_index command, color_command, texcoord_command;
} inspect_vertex;

typedef struct inspect_polygon {
    inspect_vertex vertices[4]; /* before clipping, in the polygon's order */
    inspect_index command;      /* the vertex command that completed it */
    inspect_index state;        /* at that command */
    uint16_t number;            /* its index in polygon RAM, if it was stored */
    uint8_t vertex_count;
    uint8_t drop_reason; /* a DS3D_DROP_ value, or 0 if it was stored */
    bool is_odd;         /* it is the second, fourth ... of a triangle strip */
} inspect_polygon;

typedef struct inspect_list {
    ARRAY(inspect_command) commands; /* in the order of execution */
    ARRAY(uint32_t) words;
    ARRAY(inspect_offset) word_offsets;
    ARRAY(inspect_state) states;
    ARRAY(inspect_polygon) polygons; /* stored and dropped, in the order sent */
    uint32_t inherited;              /* so many commands come first that ran in earlier lists and were still in force */
    uint32_t ram_vertices;
    uint64_t cycles;

    /* While it is being built: */
    inspect_index origins[INSPECT_ORIGINS];
    inspect_vertex recent[4]; /* the last vertices, oldest first */
    uint8_t matrix_mode, stack_pointer;
    bool state_is_current; /* no command has changed what the last of `states` holds */
    const char *failure;   /* why it is incomplete; null while all is well */
} inspect_list;

/* An empty list with no history. `list` is all zero or a list already, whose memory is used again. */
void inspect_list_reset(inspect_list *list);

/* An empty list whose history is in an engine's saved state. */
void inspect_list_restart(inspect_list *list, const ds3d_geometry *geometry);

/* Makes `next` the list that follows `ended`. */
void inspect_list_follow(inspect_list *next, const inspect_list *ended);

/* Returns false if memory is short. */
bool inspect_list_copy(inspect_list *to, const inspect_list *from);
void inspect_list_free(inspect_list *list);

/* Records an observer's event. Only a vertex needs the engine. */
void inspect_list_add_command(inspect_list *list, const ds3d_event *event, const ds3d_geometry *geometry,
                              inspect_locator *locator);
void inspect_list_add_polygon(inspect_list *list, const ds3d_event *event);

/* Follows MTX_MODE or a command of the stacks, which are the origin of nothing, without keeping it. */
void inspect_list_move_matrix(inspect_list *list, uint32_t code, uint32_t word);

static inline const uint32_t *inspect_parameters(const inspect_list *list, const inspect_command *command)
{
    return command->parameter_count ? list->words.at + command->first : NULL;
}

/* Writes the last commands that built a matrix, oldest first, and returns how many. */
size_t inspect_list_chain(const inspect_list *list, inspect_index last, inspect_index chain[INSPECT_MAX_CHAIN]);

/* A command's name, or 0 for INSPECT_NONE. */
static inline inspect_offset inspect_list_offset(const inspect_list *list, inspect_index command)
{
    return command == INSPECT_NONE ? 0 : list->commands.at[command].offset;
}

#endif
