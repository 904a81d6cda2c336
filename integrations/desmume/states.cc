/* Save states. ds3d's part is a chunk of its own, which comes first so that it can be judged before DeSmuME starts to
 * load, after which there is no way back. docs/core.md has its layout. */
#include <bitset>
#include <cstring>
#include <memory>

#include "adapter.h"
#include "base/report.h"
#include "display.h"
#include "emufile.h"
#include "saves.h"
#include "stock_state.h"

enum { CHUNK_VERSION = 3, STATE_FORMAT = 12, EMULATOR_VERSION = 91100 };

/* How a state starts. The core runs on little-endian machines only. */
struct state_header {
    char magic[16];
    uint32_t format, emulator_version, length, packed_length;
    uint32_t first_chunk, chunk_length;
};

/* The compositor's shadows follow it, and then a state of ds3d_bus. */
struct chunk_header {
    uint32_t version, dma_waits;
    uint64_t now, deadline;
    uint16_t scale, scale_y; /* 0 since version 3 */
    uint32_t shadow_bytes;   /* before that, a bit for each bank that follows in DeSmuME's enlarged form */
};

static size_t shadow_bytes(const chunk_header &header)
{
    const size_t scales = (size_t)header.scale * (header.scale_y ? header.scale_y : header.scale);
    return header.version < 3 ? std::bitset<4>(header.shadow_bytes).count() * DS3D_BANK_SIZE * scales
                              : header.shadow_bytes;
}

static size_t shadow_room()
{
    return display_compositor() && !settings_state_is_shared() ? ds3d_compositor_save(display_compositor(), nullptr, 0)
                                                               : 0;
}

size_t ds3d_extra_state_bytes() { return shadow_room() ? shadow_room() + ds3d_save_wide(nullptr, nullptr, 0) : 0; }

/* A state for netplay has nothing that depends on the screens' size. */
void ds3d_write_chunk(EMUFILE *file)
{
    const size_t room = shadow_room();
    const auto save_bus = room ? ds3d_bus_save_wide : ds3d_bus_save;
    chunk_header header = {CHUNK_VERSION, adapter.dma_waits, adapter_now(), adapter.deadline, 0, 0, 0};
    const size_t size = room + save_bus(adapter.bus, header.now, nullptr, 0);
    const std::unique_ptr<uint8_t[]> bytes(new uint8_t[size]); /* not cleared, since most of it stays unused */

    if (room)
        header.shadow_bytes = (uint32_t)ds3d_compositor_save(display_compositor(), bytes.get(), room);
    file->fwrite(&header, sizeof header);
    file->fwrite(bytes.get(), header.shadow_bytes + save_bus(adapter.bus, header.now, bytes.get() + header.shadow_bytes,
                                                             size - header.shadow_bytes));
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

    if (header->scale > DS3D_MAX_SCALE || header->scale_y > DS3D_MAX_SCALE ||
        shadow_bytes(*header) > size - sizeof *header)
        return damaged;
    const size_t start = sizeof *header + shadow_bytes(*header);
    const unsigned result = ds3d_bus_load(adapter.bus, header->now, chunk + start, size - start);
    if (result != DS3D_LOADED)
        return result == DS3D_STATE_TOO_NEW ? too_new : damaged;
    adapter.dma_waits = header->dma_waits;
    adapter.deadline = header->deadline;
    return nullptr;
}

/* Without them the game goes on all the same, and captures show at the console's size until they are made again. */
static void load_shadows(const chunk_header &header, const uint8_t *bytes)
{
    const bool has_shadows = header.version >= 3 && header.shadow_bytes > 0;

    if (display_resume(has_shadows ? bytes : nullptr, header.shadow_bytes) != DS3D_LOADED)
        report("the state's enlarged captures are damaged, and are left out");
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
    load_shadows(chunk, (const uint8_t *)data + sizeof header + sizeof chunk);
    if (!has_chunk && ds3d_active && loaded) {
        take_over_stock_state(adapter.bus, adapter_now());
        adapter.dma_waits = true;
        adapter.deadline = DS3D_NO_DEADLINE;
    }
    if (ds3d_active)
        adapter_resume();
    return loaded || report("the state does not load: it is damaged");
}
