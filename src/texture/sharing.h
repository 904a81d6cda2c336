/* Which bytes of a file other textures and palettes need, and which of them an edit has changed. */
#ifndef TEXTURE_SHARING_H
#define TEXTURE_SHARING_H

#include "files/catalog.h"

/* Marks on the bytes of a file. */
enum { NEEDED = 1, CHANGED = 2 };

/* A texture that is being edited, and the palette that it is edited through, which may be null. */
typedef struct edit_target {
    const catalog *in;
    const stored_texture *texture;
    const stored_palette *palette;
} edit_target;

typedef struct changed_others {
    char names[200];    /* empty if there are none */
    bool are_separable; /* catalog_separate would have spared some */
} changed_others;

/* Whether this is a second name for the edited palette's bytes. */
bool is_alias(const edit_target *target, const stored_palette *palette);

/* Whether the texture may be drawn with this palette too, which is stored apart from the edited one. */
bool is_other_palette(const edit_target *target, const stored_palette *palette);

/* Marks the palette entries that the other textures show, or may, as NEEDED. */
void mark_needs_of_others(const edit_target *target);

/* Writes the bytes in which `edited` differs from `old`, and marks them CHANGED. Returns how many were not yet. */
size_t store_changes(const site *place, blob old, blob edited);

changed_others list_changed_others(const edit_target *target);

#endif
