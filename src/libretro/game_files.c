/* Checks a ROM's header, and takes a save state out of its containers. */
#include "game_files.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/memory.h"
#include "base/minmax.h"

#define STATE_LIMIT ((size_t)STATE_LIMIT_MIB << 20)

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

/* ---- States. Each step makes `out`, which is the caller's to free even after a failure. ---- */

static bool refuse_size(failure *why) { return fail_with(why, "it unpacks past the limit of %d MiB", STATE_LIMIT_MIB); }

static bool unpack_zstd(blob in, blob *out, failure *why)
{
    out->data = reallocate(NULL, STATE_LIMIT);
    out->size = ZSTD_decompress(out->data, STATE_LIMIT, in.data, in.size);
    if (ZSTD_getErrorCode(out->size) == ZSTD_error_dstSize_tooSmall)
        return refuse_size(why);
    return !ZSTD_isError(out->size) || fail_with(why, "cannot decompress: %s", ZSTD_getErrorName(out->size));
}

/* "#RZIPv", version 1, "#", a chunk's size in 32 bits and the whole size in 64. Each chunk is its packed size in 32
 * bits and a zlib stream. */
static bool unpack_rzip(blob in, blob *out, failure *why)
{
    const size_t whole = u32_at(in, 12);

    if (whole > STATE_LIMIT || u32_at(in, 16) != 0)
        return refuse_size(why);
    out->data = reallocate(NULL, whole);
    for (size_t at = 20; out->size < whole; at += 4 + u32_at(in, at)) {
        uLongf length = whole - out->size;
        if (!blob_holds(in, at + 4, u32_at(in, at)) ||
            uncompress(out->data + out->size, &length, in.data + at + 4, u32_at(in, at)) != Z_OK)
            return fail_with(why, "RetroArch's compressed data is damaged or cut short");
        out->size += length;
    }
    return true;
}

/* "RASTATE", version 1, then blocks: four characters, a size in 32 bits, and the bytes, padded to a multiple of 8. */
static bool open_container(blob in, blob *out, failure *why)
{
    for (size_t at = 8; blob_holds(in, at + 8, u32_at(in, at + 4));
         at += 8 + ((size_t)u32_at(in, at + 4) + 7) / 8 * 8) {
        if (memcmp(in.data + at, "MEM ", 4) == 0) {
            *out = blob_copy(in.data + at + 8, u32_at(in, at + 4));
            return true;
        }
    }
    return fail_with(why, "RetroArch's container is cut short, or holds no state");
}

bool state_unwrap(blob *state, failure *why)
{
    static const struct {
        const char *magic;
        bool (*open)(blob in, blob *out, failure *why);
    } layers[] = {{"\x28\xB5\x2F\xFD", unpack_zstd}, {"#RZIPv\1#", unpack_rzip}, {"RASTATE\1", open_container}};

    for (size_t k = 0; k < sizeof layers / sizeof *layers; k++) {
        blob inner = {0};
        if (!blob_starts_with(*state, layers[k].magic))
            continue;
        if (!layers[k].open(*state, &inner, why)) {
            free(inner.data);
            return false;
        }
        free(state->data);
        *state = inner;
    }
    return true;
}
