/* Where in the guest a command, a register's value or a texture came from, in words and as JSON members. */
#ifndef INSPECT_ORIGINS_H
#define INSPECT_ORIGINS_H

#include "list.h"
#include "sink.h"
#include "trace/guest.h"

/* The offset of a command's first parameter, or of its code if it has none; and the origin of that. */
inspect_offset inspect_first_write(const inspect_list *list, inspect_index command);
guest_origin inspect_command_origin(const trace_guest *guest, const inspect_list *list, inspect_index command);

typedef struct inspect_phrase {
    char text[64];
} inspect_phrase;

/* "the instruction at 0x02001234", "the Thumb instruction at ..." or "DMA from ..."; empty if it is unknown. */
inspect_phrase inspect_origin_phrase(guest_origin origin);

/* The same for a result of guest_writer. */
inspect_phrase inspect_writer_phrase(uint32_t writer);

/* "bank D at 0x0687F000"; empty if no bank is known. */
inspect_phrase inspect_bank_phrase(guest_vram_place place);

/* "0x0687F000" */
inspect_phrase inspect_address_phrase(uint32_t address);

/* These put nothing if there is nothing to tell: the member `origin`, and members for a bank and an address. */
void put_origin(const inspect_sink *to, guest_origin origin);
void put_vram_place(const inspect_sink *to, const char *bank_key, const char *address_key, guest_vram_place place);

#endif
