/* Save states. ds3d's part is a chunk of its own, which comes first so that it can be judged before DeSmuME starts to
 * load, after which there is no way back. docs/core.md has its layout. */
#include <bitset>
#include <cstring>
#include <vector>

#include "GPU.h"
#include "adapter.h"
#include "base/report.h"
#include "emufile.h"
#include "saves.h"
#include "stock_state.h"

enum { CHUNK_VERSION = 2, STATE_FORMAT = 12, EMULATOR_VERSION = 91100 };
enum { CAPTURE_BANKS = 4, BANK_BYTES = 0x20000 };

extern unsigned scale;

/* How a state starts. The core runs on little-endian machines only. */
struct state_header {
    char magic[16];
    uint32_t format, emulator_version, length, packed_length;
    uint32_t first_chunk, chunk_length;
};

/* The enlarged copies of the banks in `captured_banks` follow it, and then a state of ds3d_bus. DeSmuME keeps such a
 * copy of each picture that it captures, but leaves it out of its own chunks. */
struct chunk_header {
    uint32_t version, dma_waits;
    uint64_t now, deadline;
    uint16_t scale, scale_y; /* the second is 0 if they are equal, as they always are in version 1 */
    uint32_t captured_banks;
};

/* A chunk's header with no captures. Unless the scales differ it is of version 1, so that earlier cores load it. */
static chunk_header present_header()
{
    const uint16_t scale_y = adapter_scale_y() == scale ? 0 : adapter_scale_y();

    return {
        scale_y ? CHUNK_VERSION : 1U, adapter.dma_waits, adapter_now(), adapter.deadline, (uint16_t)scale, scale_y, 0};
}

static size_t enlarged_bank_bytes(const chunk_header &header)
{
    return (size_t)BANK_BYTES * header.scale * (header.scale_y ? header.scale_y : header.scale);
}

static bool is_enlarged() { return scale > 1 || adapter_scale_y() > 1; }

static uint8_t *enlarged_bank(size_t bank)
{
    return (uint8_t *)GPU->GetCustomVRAMBuffer() + bank * enlarged_bank_bytes(present_header());
}

size_t ds3d_extra_state_bytes()
{
    return ds3d_active && is_enlarged() ? CAPTURE_BANKS * enlarged_bank_bytes(present_header()) : 0;
}

void ds3d_write_chunk(EMUFILE *file)
{
    chunk_header header = present_header();
    std::vector<uint8_t> state(ds3d_bus_save(adapter.bus, header.now, nullptr, 0));

    for (size_t bank = 0; bank < CAPTURE_BANKS && is_enlarged(); bank++)
        header.captured_banks |= GPU->GetVRAM3DUsageProperties().isBlockUsed[bank] << bank;
    file->fwrite(&header, sizeof header);
    for (size_t bank = 0; bank < CAPTURE_BANKS; bank++)
        if (header.captured_banks >> bank & 1)
            file->fwrite(enlarged_bank(bank), enlarged_bank_bytes(header));
    file->fwrite(state.data(), ds3d_bus_save(adapter.bus, header.now, state.data(), state.size()));
}

/* Returns why DeSmuME must not be given this state, or null. */
static const char *check_header(const state_header &header, size_t size)
{
    if (memcmp(header.magic, "DeSmuME SState\0", sizeof header.magic) != 0)
        return "it is not one of DeSmuME's";
    if (header.format != STATE_FORMAT || header.emulator_version != EMULATOR_VERSION || header.packed_length != ~0U)
        return "another DeSmuME made it, and only states of its libretro core 0.9.11 load";
    if (header.length > size || header.length < sizeof header || header.chunk_length > header.length - sizeof header)
        return "it is cut short";
    if (header.first_chunk == DS3D_STATE_CHUNK && !ds3d_active)
        return "it was saved with the ds3d engine: choose that one, and restart";
    return nullptr;
}

/* Loads the bus, all or nothing. Returns why not, or null. */
static const char *load_bus(const uint8_t *chunk, size_t size, chunk_header *header)
{
    static const char damaged[] = "its 3D state is damaged", too_new[] = "a later version of ds3d saved it";

    if (size < sizeof *header)
        return damaged;
    memcpy(header, chunk, sizeof *header);
    if (header->version > CHUNK_VERSION)
        return too_new;

    const size_t banks = std::bitset<CAPTURE_BANKS>(header->captured_banks).count();
    const size_t start = sizeof *header + banks * enlarged_bank_bytes(*header);
    if (header->scale > DS3D_MAX_SCALE || header->scale_y > DS3D_MAX_SCALE || start > size)
        return damaged;
    const unsigned result = ds3d_bus_load(adapter.bus, header->now, chunk + start, size - start);
    if (result != DS3D_LOADED)
        return result == DS3D_STATE_TOO_NEW ? too_new : damaged;
    adapter.dma_waits = header->dma_waits;
    adapter.deadline = header->deadline;
    return nullptr;
}

/* At another scale, captured pictures show at the console's size until they are captured again. */
static void load_captures(const chunk_header &header, const uint8_t *bytes)
{
    if (header.scale != scale || header.scale_y != present_header().scale_y)
        return;
    for (size_t bank = 0; bank < CAPTURE_BANKS; bank++) {
        if (header.captured_banks >> bank & 1) {
            memcpy(enlarged_bank(bank), bytes, enlarged_bank_bytes(header));
            bytes += enlarged_bank_bytes(header);
            GPU->GetVRAM3DUsageProperties().isBlockUsed[bank] = true;
        }
    }
}

static bool load_host(const void *data, size_t size)
{
    EMUFILE_MEMORY file(const_cast<void *>(data), (s32)size);

    adapter.loading = true;
    const bool loaded = savestate_load(&file);
    adapter.loading = false;
    return loaded;
}

bool ds3d_load_state(const void *data, size_t size)
{
    state_header header = {};
    chunk_header chunk = {};

    memcpy(&header, data, size < sizeof header ? size : sizeof header);
    const bool has_chunk = header.first_chunk == DS3D_STATE_CHUNK;
    const char *refusal = check_header(header, size);
    if (!refusal && has_chunk)
        refusal = load_bus((const uint8_t *)data + sizeof header, header.chunk_length, &chunk);
    if (refusal)
        return report("the state does not load: %s", refusal);

    const bool loaded = load_host(data, header.length);
    if (has_chunk) {
        load_captures(chunk, (const uint8_t *)data + sizeof header + sizeof chunk);
    } else if (ds3d_active && loaded) {
        take_over_stock_state(adapter.bus, adapter_now());
        adapter.dma_waits = true;
        adapter.deadline = DS3D_NO_DEADLINE;
    }
    if (ds3d_active)
        adapter_resume();
    return loaded || report("the state does not load: it is damaged");
}
