/* Finds the words of main RAM from which a command got its parameters, so that a cheat code can change them.
 *
 * A DMA names them outright. For the processor's writes only the instruction is known, so it looks at the constants
 * that the code before that loads, and then for the same words anywhere in RAM. */
#ifndef HACKING_SOURCES_H
#define HACKING_SOURCES_H

#include "inspect/origins.h"

enum { SOURCE_MOST_COPIES = 6 };

typedef enum source_kind {
    SOURCE_DMA,       /* a DMA reads it there */
    SOURCE_CONSTANT,  /* the code that sends it loads it from there */
    SOURCE_COPY,      /* it is the only copy in RAM, or the only one among the same neighbours */
    SOURCE_CHOSEN,    /* by the user */
    SOURCE_REWRITTEN, /* from here on, no code can hold it: the game writes it there again and again */
    SOURCE_SEVERAL,
    SOURCE_NOWHERE
} source_kind;

typedef struct word_source {
    source_kind kind;
    guest_origin origin; /* of its write to the engine */
    uint32_t address;    /* unless there are several, or it is nowhere */
    uint32_t writer;     /* if it is rewritten */

    /* Where the command's parameters lie in a row and stay, the likeliest first. */
    uint32_t copies[SOURCE_MOST_COPIES];
    size_t copy_count; /* of them all */
} word_source;

typedef struct source_query {
    const trace_guest *guest; /* with main RAM, and all writes */
    const inspect_list *list;
    const uint32_t *chosen; /* addresses at which, says the user, a command's parameters start */
    size_t chosen_count;
} source_query;

/* Of one of a command's parameters. */
word_source find_word_source(const source_query *query, inspect_index command, size_t word);

static inline bool source_can_be_held(const word_source *source) { return source->kind < SOURCE_REWRITTEN; }

#endif
