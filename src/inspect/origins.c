#include "origins.h"

#include <inttypes.h>
#include <stdio.h>

inspect_offset inspect_first_write(const inspect_list *list, inspect_index command)
{
    if (command == INSPECT_NONE)
        return 0;

    const inspect_command *sent = &list->commands.at[command];
    return sent->parameter_count ? list->word_offsets.at[sent->first] : sent->offset;
}

guest_origin inspect_command_origin(const trace_guest *guest, const inspect_list *list, inspect_index command)
{
    return guest_origin_at(guest, inspect_first_write(list, command));
}

static bool is_thumb(guest_origin origin) { return origin.sender == GUEST_CPU && origin.address & 1; }

inspect_phrase inspect_address_phrase(uint32_t address)
{
    inspect_phrase out;

    snprintf(out.text, sizeof out.text, "0x%08" PRIX32, address);
    return out;
}

inspect_phrase inspect_origin_phrase(guest_origin origin)
{
    const char *what = origin.sender == GUEST_DMA ? "DMA from"
                       : is_thumb(origin)         ? "the Thumb instruction at"
                                                  : "the instruction at";
    inspect_phrase out = {""};

    if (origin.sender != GUEST_UNKNOWN)
        snprintf(out.text, sizeof out.text, "%s 0x%08" PRIX32, what, origin.address - is_thumb(origin));
    return out;
}

inspect_phrase inspect_writer_phrase(uint32_t writer)
{
    return writer == GUEST_OTHER_WRITER ? (inspect_phrase){"a DMA or the ARM7"}
                                        : inspect_origin_phrase((guest_origin){GUEST_CPU, writer});
}

inspect_phrase inspect_bank_phrase(guest_vram_place place)
{
    inspect_phrase out = {""};

    if (place.bank)
        snprintf(out.text, sizeof out.text, "bank %c at 0x%08" PRIX32, place.bank, place.address);
    return out;
}

void put_origin(const inspect_sink *to, guest_origin origin)
{
    if (origin.sender == GUEST_UNKNOWN)
        return;
    put_object(to, "origin");
    put_text(to, "sender", origin.sender == GUEST_DMA ? "dma" : is_thumb(origin) ? "thumb" : "arm");
    put_text(to, "address", inspect_address_phrase(origin.address - is_thumb(origin)).text);
    put_end(to);
}

void put_vram_place(const inspect_sink *to, const char *bank_key, const char *address_key, guest_vram_place place)
{
    if (!place.bank)
        return;
    put_text(to, bank_key, (const char[]){place.bank, '\0'});
    put_text(to, address_key, inspect_address_phrase(place.address).text);
}
