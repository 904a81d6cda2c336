/* Looks for what a frame is made of (sought.h) in main RAM or in a ROM, all in one pass. */
#ifndef HACKING_FINDING_H
#define HACKING_FINDING_H

#include "sought.h"
#include "texture/rom/walk.h"

enum { FINDING_MOST_PLACES = 8 };

typedef struct found_place {
    char *within;     /* such as "data/town.narc, member 3, unpacked"; null in RAM */
    size_t offset;    /* in that */
    size_t size;      /* of the bytes that match, or of the bitmap */
    int64_t in_rom;   /* the offset in the ROM, if it has the bytes as they are; otherwise -1 */
    uint32_t address; /* in RAM, or where a program or an overlay is loaded; otherwise 0 */
    uint32_t writer;  /* in RAM: what keeps writing some of the bytes, as guest_writer gives it */
} found_place;

/* What is there, the best first. A game need not upload all of a texture, and may change the end of a list. */
typedef enum found_form {
    FOUND_WHOLE,
    FOUND_AS_BMP,
    FOUND_START, /* the first quarter, or more */
    FOUND_FORMS
} found_form;

/* Where one thing lies, in the best form that is anywhere. */
typedef struct finding {
    ARRAY(found_place) places; /* the first FINDING_MOST_PLACES */
    uint64_t count;            /* of all */
    found_form form;
} finding;

/* Both give one finding for each that is sought. The second gives null, and the cause, for a ROM past the limits. It
 * calls `damage` with `user` as a rom_visitor is called. */
finding *find_in_ram(const sought_list *wanted, const trace_guest *guest);
finding *find_in_rom(const sought_list *wanted, const rom_image *rom,
                     void (*damage)(void *user, const char *where, const char *cause), void *user, failure *why);

/* Takes null too. */
void findings_free(finding *all, size_t count);

#endif
