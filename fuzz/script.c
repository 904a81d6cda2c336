/* The input is a script of buttons and touches. It is refused with a printable cause that names a line, or else it lets
 * go of everything in the end, and reads the same when each of its changes is written out as a line of its own. */

#include "fuzz.h"
#include "base/memory.h"
#include "libretro/script.h"

static bool same_pad(pad_state a, pad_state b)
{
    return a.buttons == b.buttons && a.touches == b.touches && (!a.touches || (a.x == b.x && a.y == b.y));
}

static blob print(const input_script *script)
{
    static const char *const names[] = {"b", "y", "select", "start", "up",  "down", "left", "right",
                                        "a", "x", "l",      "r",     "lid", "",     "mic"};
    blob text = {reallocate(NULL, 128 * script->count + 1), 0};

    for (size_t i = 0; i + 1 < script->count; i++) {
        const pad_state pad = script->at[i].pad;
        char *start = (char *)text.data + text.size, *at = start;
        if (!pad.buttons && !pad.touches)
            continue;
        at += sprintf(at, "\n%u-%u", script->at[i].frame, script->at[i + 1].frame - 1);
        for (unsigned button = 0; button < PAD_BUTTONS; button++)
            at += pad.buttons >> button & 1 ? sprintf(at, " %s", names[button]) : 0;
        at += pad.touches ? sprintf(at, " touch %d %d", pad.x, pad.y) : 0;
        text.size += (size_t)(at - start);
    }
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    input_script script, again;
    failure why;
    const blob text = blob_copy(data, size);

    if (script_parse(text, &script, &why)) {
        const blob printed = print(&script);
        REQUIRE(same_pad(script_at(&script, SCRIPT_LAST_FRAME + 1), (pad_state){0}));
        REQUIRE(script_parse(printed, &again, &why));
        for (size_t i = 0; i < script.count; i++)
            REQUIRE(same_pad(script_at(&again, script.at[i].frame), script.at[i].pad));
        free(again.at);
        free(printed.data);
    } else {
        REQUIRE(strncmp(why.cause, "line ", 5) == 0);
        require_printable(why.cause);
    }
    free(script.at);
    free(text.data);
    return 0;
}
