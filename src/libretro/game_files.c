/* Checks a ROM's header, and takes a save state out of its containers. */
#include "game_files.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "base/memory.h"
#include "base/minmax.h"
#include "states/retroarch.h"

/* ---- ROMs ---- */

enum { ARM9_AT = 0x20, ARM7_AT = 0x30, MAIN_RAM = 0x02000000, MOST_PROGRAM_BYTES = 16 << 20 };

/* A program has four words: its offset in the file, its entry, its load address and its size. */
static bool is_program(blob header, size_t at)
{
    const uint32_t load_address = u32_at(header, at + 8), size = u32_at(header, at + 12);

    return u32_at(header, at) >= ROM_HEADER_BYTES && load_address - MAIN_RAM < 0x02000000 && size > 0 &&
           size <= MOST_PROGRAM_BYTES;
}

static uint64_t program_end(blob header, size_t at) { return (uint64_t)u32_at(header, at) + u32_at(header, at + 12); }

/* A ROM has no magic number, and home-made ones often lack the header's CRC. */
bool rom_check(blob start, uint64_t file_size, failure *why)
{
    static const char *const others[][2] = {
        {"PK\3\4", "a ZIP archive: unpack it first"},
        {"7z\xBC\xAF", "a 7z archive: unpack it first"},
        {"Rar!", "a RAR archive: unpack it first"},
        {"\x1F\x8B", "gzip-compressed: unpack it first"},
        {"\x28\xB5\x2F\xFD", "Zstandard-compressed"},
        {"GXTR", "a trace already, which the other commands open"},
        {"DeSmuME SState", "a save state: name the ROM, and give this with --state"},
        {"#RZIPv", "a save state: name the ROM, and give this with --state"},
        {"RASTATE", "a save state: name the ROM, and give this with --state"},
        {"MELN", "a save state of melonDS, which the other commands open"},
    };

    if (start.size >= ROM_HEADER_BYTES && is_program(start, ARM9_AT) && is_program(start, ARM7_AT)) {
        const uint64_t end = MAX(program_end(start, ARM9_AT), program_end(start, ARM7_AT));
        return end <= file_size || fail_with(why, "the ROM is cut short: its programs end at byte %llu of %llu",
                                             (unsigned long long)end, (unsigned long long)file_size);
    }
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        if (blob_starts_with(start, others[k][0]))
            return fail_with(why, "not a Nintendo DS ROM, but %s", others[k][1]);
    return fail_with(why, "not a Nintendo DS ROM: %s. Name a .nds file",
                     file_size ? "it has no header that describes an ARM9 and an ARM7 program" : "it is empty");
}

/* ---- States ---- */

/* Replaces `state` by what it unpacks to. */
static bool unpack_zstd(blob *state, failure *why)
{
    uint8_t *plain = reallocate(NULL, STATE_LIMIT);
    const size_t size = ZSTD_decompress(plain, STATE_LIMIT, state->data, state->size);

    if (ZSTD_isError(size)) {
        free(plain);
        return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall
                   ? fail_for_size(why)
                   : fail_with(why, "cannot decompress: %s", ZSTD_getErrorName(size));
    }
    free(state->data);
    *state = (blob){plain, size};
    return true;
}

bool state_unwrap(blob *state, failure *why)
{
    unwrapped_state inner;

    if (blob_starts_with(*state, "\x28\xB5\x2F\xFD") && !unpack_zstd(state, why))
        return false;
    if (!retroarch_has_magic(*state))
        return true;
    if (!retroarch_unwrap(*state, &inner, why))
        return false;

    const blob plain = blob_copy(inner.state.data, inner.state.size);
    free(inner.memory);
    free(state->data);
    *state = plain;
    return true;
}
