/* Keeps an edit from changing other textures unnoticed, since containers store equal bytes once. Before the edit it
 * marks the bytes that others need, and afterwards it names those whose bytes have changed. replace.c calls it. */
#ifndef TEXTURE_REPLACE_SHARED_BYTES_H
#define TEXTURE_REPLACE_SHARED_BYTES_H

#include "texture/catalog/catalog.h"

/* Flags in a buffer's layer of MARKS. A SETTLED byte was changed by an earlier edit. */
enum { NEEDED = 1, CHANGED = 2, SETTLED = 4 };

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
size_t store_changes(const location *where, blob old, blob edited);

/* Names the other textures that show a CHANGED byte, and the second names of a palette that has one. */
changed_others list_changed_others(const edit_target *target);

/* Readies the marks for another edit. Returns false if this one has changed a byte that an earlier one had. */
bool settle_edit(const edit_target *target);

/* An edit_target and catalog_separate need a texture. For an edit of a container's palette alone, this one without
 * texels stands in. It borrows the palette's location, so it is not to be freed. */
stored_texture palette_stand_in(const catalog *in, const stored_palette *palette);

#endif
