/* Turns an edit of a frame into an Action Replay code. The frame goes in before and after the edit, and the words of
 * main RAM to change come out, or for each the reason why no code can. */
#ifndef HACKING_CHEAT_H
#define HACKING_CHEAT_H

#include "base/failure.h"
#include "inspect/inspector.h"
#include "sources.h"

/* Each can take a search of all RAM. */
enum { CHEAT_MOST_WORDS = 1024 };

typedef struct cheat_word {
    inspect_index command;
    uint32_t old_value, new_value;
    word_source source;
    size_t unedited; /* the frame's other words that come from the same place, and so change too */
} cheat_word;

typedef ARRAY(cheat_word) cheat_words;

/* `query` is about the original frame. Fails for an edit that is more than new values for its commands. */
bool cheat_plan(const inspect_frame *original, const inspect_frame *edited, const source_query *query, cheat_words *out,
                failure *why);

/* A sentence on where a word comes from, and if no code can hold it, on why not. */
void cheat_explain(const inspect_list *list, const cheat_word *word, failure *sentence);

/* Appends the code's lines, for words that can all be held. Returns false if memory is short. */
bool cheat_write(const cheat_words *words, byte_array *text);

#endif
