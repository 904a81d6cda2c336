/* Unwraps a state, and hands it to the reader for its emulator. */
#include "convert.h"

#include "desmume.h"
#include "melonds.h"
#include "retroarch.h"
#include "trace/writer.h"

static bool is_melonds(blob state) { return blob_starts_with(state, "MELN"); }
static bool is_desmume(blob state) { return blob_starts_with(state, "DeSm"); }

bool state_has_magic(blob first_bytes)
{
    return is_melonds(first_bytes) || is_desmume(first_bytes) || retroarch_has_magic(first_bytes);
}

static bool write_trace(blob state, state_trace *trace, failure *why)
{
    trace_write_header(trace->out);
    if (is_melonds(state))
        return melonds_convert(state, trace, why);
    if (is_desmume(state))
        return desmume_convert(state, trace, why);
    return fail_with(why, "it holds no save state of melonDS or DeSmuME");
}

static bool convert_plain(blob state, blob *out, failure *why)
{
    char *bytes = NULL;
    size_t size = 0;
    state_trace trace = {.out = open_memstream(&bytes, &size)};

    if (!trace.out)
        return fail_for_memory(why);

    const bool converted = write_trace(state, &trace, why), lost = ferror(trace.out);
    if (fclose(trace.out) != 0 || lost || !converted) {
        free(bytes);
        return converted && fail_for_memory(why);
    }
    *out = (blob){(uint8_t *)bytes, size};
    return true;
}

bool state_convert(blob file, blob *trace, failure *why)
{
    unwrapped_state plain;

    if (file.size > STATE_LIMIT)
        return fail_with(why, "the save state is past the limit of %d MiB", STATE_LIMIT_MIB);
    if (!retroarch_unwrap(file, &plain, why))
        return false;

    const bool converted = convert_plain(plain.state, trace, why);
    free(plain.memory);
    return converted;
}
