/* Turns an edit of a frame into an Action Replay code, for the command and the page. The frame goes in before and after
 * the edit, and the code comes out, with where each word lies in main RAM or why no code can hold it. Nothing here
 * exits when memory is short. */
#ifndef HACKING_CHEAT_H
#define HACKING_CHEAT_H

#include "base/failure.h"
#include "inspect/inspector.h"

/* Each can take a search of all RAM. */
enum { CHEAT_MOST_WORDS = 1024 };

/* Addresses at which, says the user, a command's parameters start. */
typedef ARRAY(uint32_t) cheat_choices;

/* Adds one from its hexadecimal text. */
bool cheat_choose(cheat_choices *chosen, const char *text, failure *why);

/* Fails unless the guest has origins and main RAM. It must also have kept all writes. */
bool cheat_can_use(const trace_guest *guest, failure *why);

typedef struct cheat_code {
    ARRAY(failure) sentences;
    byte_array text; /* its lines; empty unless a code can hold every word */
} cheat_code;

/* `original` has such a guest, and `out` is all zero. Fails for an edit that is more than new values for commands. */
bool cheat_make(const inspect_frame *original, const inspect_frame *edited, const cheat_choices *chosen,
                cheat_code *out, failure *why);
void cheat_free(cheat_code *code);

#endif
