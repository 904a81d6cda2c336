/* Replays a trace and judges each frame by its expectation records. */
#ifndef TRACE_CHECK_H
#define TRACE_CHECK_H

#include "expect.h"
#include "player.h"
#include "reader.h"

typedef struct trace_verdict {
    uint64_t frame;                  /* from 0 */
    char name[TRACE_MESSAGE_SIZE];   /* safe to print; may be empty */
    char pixels[TRACE_MESSAGE_SIZE]; /* what is wrong with the picture, or empty */
    char read[TRACE_MESSAGE_SIZE];   /* the first READ or SIGS that was wrong, or empty */
    uint64_t wrong_reads;
    bool has_expectation;
} trace_verdict;

/* Either function may be null. */
typedef struct trace_listener {
    void (*judged)(void *user, const trace_verdict *verdict);
    void (*wrong_picture)(void *user, uint64_t frame, const trace_record *expectation, const uint32_t *pixels);
    void *user;
} trace_listener;

typedef struct trace_tally {
    uint64_t passed, failed;
    uint64_t unchecked; /* of the passed frames, those with no expectation at all */
} trace_tally;

/* Nothing could have failed: there was no frame, or no expectation. */
static inline bool trace_tally_is_empty(trace_tally tally) { return !tally.failed && tally.passed == tally.unchecked; }

/* Goes on to the trace's end or the reader's error. A frame counts once all of its records have been read. */
trace_tally trace_check(trace_reader *reader, trace_player *player, const trace_listener *listener);

static inline bool trace_verdict_failed(const trace_verdict *verdict) { return verdict->pixels[0] || verdict->read[0]; }

/* Makes a NAME's text safe to print: it is cut between two characters, and control codes (C0, DEL and C1) and bytes
 * that are not UTF-8 become question marks. */
void trace_clean_name(char *out, size_t capacity, const uint8_t *text, size_t size);

/* Prints a line for each thing that is wrong with a frame. */
void trace_print_verdict(FILE *out, const char *path, const trace_verdict *verdict);

#endif
