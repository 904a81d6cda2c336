/* RetroArch may put a state in a container, RASTATE, and may compress the result, as RZIP. */
#include "retroarch.h"

#include <zlib.h>

static bool is_compressed(blob file) { return blob_starts_with(file, "#RZI"); }
static bool is_container(blob file) { return blob_starts_with(file, "RAST"); }

bool retroarch_has_magic(blob first_bytes) { return is_compressed(first_bytes) || is_container(first_bytes); }

/* Each wrapping starts with a name, and then its version in a byte. */
static bool check_start(blob file, const char *name, size_t header_bytes, const char *what, failure *why)
{
    if (file.size < header_bytes || !blob_starts_with(file, name))
        return fail_with(why, "RetroArch's %s is damaged or cut short", what);

    const unsigned version = file.data[strlen(name)];
    return version == 1 || fail_with(why, "RetroArch's %s has version %u, and only 1 is known", what, version);
}

/* "#RZIPv", the version, "#", a chunk's size in 32 bits and the whole size in 64. Each chunk is its packed size in 32
 * bits and a zlib stream. */
static bool decompress(unwrapped_state *self, failure *why)
{
    const blob in = self->state;
    const size_t whole = u32_at(in, 12);

    if (!check_start(in, "#RZIPv", 20, "compressed data", why))
        return false;
    if (whole > STATE_LIMIT || u32_at(in, 16) != 0)
        return fail_for_size(why);
    self->memory = malloc(whole + 1);
    if (!self->memory)
        return fail_for_memory(why);

    blob *out = &self->state;
    *out = (blob){self->memory, 0};
    for (size_t at = 20; out->size < whole; at += 4 + u32_at(in, at)) {
        const blob chunk = blob_slice(in, at + 4, u32_at(in, at));
        uLongf length = whole - out->size;
        if (!chunk.data || uncompress(out->data + out->size, &length, chunk.data, chunk.size) != Z_OK)
            return fail_with(why, "RetroArch's compressed data is damaged or cut short");
        out->size += length;
    }
    return true;
}

/* "RASTATE", the version, then blocks: four characters, a size in 32 bits, and the bytes, padded to a multiple of 8. */
static bool open_container(unwrapped_state *self, failure *why)
{
    const blob in = self->state;

    if (!check_start(in, "RASTATE", 8, "container", why))
        return false;
    for (size_t at = 8; blob_holds(in, at + 8, u32_at(in, at + 4));
         at += 8 + ((size_t)u32_at(in, at + 4) + 7) / 8 * 8) {
        if (memcmp(in.data + at, "MEM ", 4) == 0) {
            self->state = blob_slice(in, at + 8, u32_at(in, at + 4));
            return true;
        }
    }
    return fail_with(why, "RetroArch's container is cut short, or holds no state");
}

bool retroarch_unwrap(blob file, unwrapped_state *out, failure *why)
{
    *out = (unwrapped_state){file, NULL};
    if ((!is_compressed(file) || decompress(out, why)) && (!is_container(out->state) || open_container(out, why)))
        return true;
    free(out->memory);
    return false;
}
