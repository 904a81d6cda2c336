/* Save states. ds3d's part is a chunk of its own, which comes first so that it can be judged before DeSmuME starts to
 * load, after which there is no way back. docs/core.md has its layout. */
#include <cstring>
#include <vector>

#include "GPU.h"
#include "MMU.h"
#include "adapter.h"
#include "emufile.h"
#include "io/report.h"
#include "saves.h"
#include "stock_state.h"

enum { CHUNK_VERSION = 1, STATE_FORMAT = 12, EMULATOR_VERSION = 91100 };
enum { CAPTURE_BANKS = 4, BANK_BYTES = 0x20000 };

/* How a state starts. The core runs on little-endian machines only. */
struct state_header {
    char magic[16];
    uint32_t format, emulator_version, length, packed_length;
    uint32_t first_chunk, chunk_length;
};

/* A state of ds3d_bus follows it. */
struct chunk_header {
    uint32_t version, dma_waits;
    uint64_t now, deadline;
};

void ds3d_write_chunk(EMUFILE *file)
{
    const chunk_header header = {CHUNK_VERSION, adapter.dma_waits, adapter_now(), adapter.deadline};
    std::vector<uint8_t> state(ds3d_bus_save(adapter.bus, header.now, nullptr, 0));

    file->fwrite(&header, sizeof header);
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

static const char *load_chunk(const uint8_t *bytes, size_t size)
{
    chunk_header header;

    if (size < sizeof header)
        return "its 3D state is damaged";
    memcpy(&header, bytes, sizeof header);

    const unsigned result = header.version > CHUNK_VERSION
                                ? (unsigned)DS3D_STATE_TOO_NEW
                                : ds3d_bus_load(adapter.bus, header.now, bytes + sizeof header, size - sizeof header);
    if (result != DS3D_LOADED)
        return result == DS3D_STATE_TOO_NEW ? "a later version of ds3d saved it" : "its 3D state is damaged";
    adapter.dma_waits = header.dma_waits;
    adapter.deadline = header.deadline;
    return nullptr;
}

/* A state lacks DeSmuME's enlarged copies of captured pictures. A copy is still right if the load leaves its bank as it
 * was, which is how run-ahead finds the bank that is on screen. */
static bool load_keeping_captures(const void *data, size_t size)
{
    VRAM3DUsageProperties &usage = GPU->GetVRAM3DUsageProperties();
    std::vector<uint8_t> before[CAPTURE_BANKS];

    for (size_t bank = 0; bank < CAPTURE_BANKS; bank++)
        if (ds3d_active && usage.isBlockUsed[bank])
            before[bank].assign(MMU.ARM9_LCD + bank * BANK_BYTES, MMU.ARM9_LCD + (bank + 1) * BANK_BYTES);

    EMUFILE_MEMORY file(const_cast<void *>(data), (s32)size);
    adapter.loading = true;
    const bool loaded = savestate_load(&file);
    adapter.loading = false;

    for (size_t bank = 0; bank < CAPTURE_BANKS; bank++)
        usage.isBlockUsed[bank] =
            !before[bank].empty() && memcmp(before[bank].data(), MMU.ARM9_LCD + bank * BANK_BYTES, BANK_BYTES) == 0;
    return loaded;
}

bool ds3d_load_state(const void *data, size_t size)
{
    state_header header = {};

    memcpy(&header, data, size < sizeof header ? size : sizeof header);
    const bool has_chunk = header.first_chunk == DS3D_STATE_CHUNK;
    const char *refusal = check_header(header, size);
    if (!refusal && has_chunk)
        refusal = load_chunk((const uint8_t *)data + sizeof header, header.chunk_length);
    if (refusal)
        return report("the state does not load: %s", refusal);

    const bool loaded = load_keeping_captures(data, header.length);
    if (ds3d_active && loaded && !has_chunk) {
        take_over_stock_state(adapter.bus, adapter_now());
        adapter.dma_waits = true;
        adapter.deadline = DS3D_NO_DEADLINE;
    }
    if (ds3d_active)
        adapter_resume();
    return loaded || report("the state does not load: it is damaged");
}
