/* Makes a cheat code with the command's own code. page/worker.js calls it, and page/cheat.js shows the result. */
#include "hacking/cheat.h"
#include "viewer.h"

/* A state, and the trace inside a page, get advice of their own. */
static bool read_guest(const timeline *source, trace_guest *guest, failure *why)
{
    if (source->guest.origins.count == 0 && source->note.bytes)
        return fail_with(why, "a save state has none of the game's commands; 'ds3d record --state' records them");
    if (source->guest.is_blanked)
        return fail_with(why, "'ds3d view' left the game's main RAM out of this trace, since pages are passed on. "
                              "Drop the recording itself on this page, and edit that");
    if (source->guest.origins.count > 0 && !guest_read_whole(source->trace, source->reader.reader.offset, guest))
        return fail_for_memory(why);
    return cheat_can_use(guest, why);
}

static bool choose(const char *addresses, cheat_choices *chosen, failure *why)
{
    for (; *addresses; addresses += strlen(addresses) + 1)
        if (!cheat_choose(chosen, addresses, why))
            return false;
    return true;
}

static bool is_whole(const frame_packet *packet, failure *why)
{
    return !packet->failure[0] || fail_with(why, "%s", packet->failure);
}

static void put_cheat(const cheat_code *code, const char *refusal)
{
    put_object(page, NULL);
    put_text(page, "refusal", refusal);
    put_array(page, "sentences");
    ARRAY_EACH (const failure, sentence, code->sentences)
        put_text(page, NULL, sentence->cause);
    put_end(page);
    put_text(page, "code", refusal ? "" : (const char *)code->text.at);
    put_end(page);
}

/* Takes the packets of a frame without the edits and with them. The timeline must have reached the former last. Each of
 * the addresses for --at ends in a zero, and an empty one follows. */
void EXPORT(cheat)(uint8_t *original_bytes, uint8_t *edited_bytes, const char *addresses)
{
    frame_packet *original = packet_unpack(original_bytes), *edited = packet_unpack(edited_bytes);
    trace_guest guest = {0};
    cheat_choices chosen = {0};
    cheat_code code = {0};
    failure why;

    original->frame.guest = &guest;
    const bool made = is_whole(original, &why) && is_whole(edited, &why) && read_guest(viewer.timeline, &guest, &why) &&
                      choose(addresses, &chosen, &why) &&
                      cheat_make(&original->frame, &edited->frame, &chosen, &code, &why) &&
                      (byte_array_add(&code.text, "", 1) || fail_for_memory(&why));
    put_cheat(&code, made ? NULL : why.cause);
    cheat_free(&code);
    free(chosen.at);
    guest_free(&guest);
}
