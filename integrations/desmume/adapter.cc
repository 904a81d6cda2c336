/* Joins ds3d to DeSmuME: register accesses, the three signals and time. docs/embedding.md walks through this file. */
#include "adapter.h"

#include <cstdlib>
#include <vector>

#include "MMU.h"
#include "NDSSystem.h"
#include "armcpu.h"
#include "base/memory.h"
#include "base/report.h"
#include "display.h"
#include "libretro/extension.h"
#include "origins.h"
#include "recording.h"
#include "screen.h"

bool ds3d_active;
uint32_t ds3d_dma_source;
adapter_state adapter;

static core_settings settings;

/* ---- Signals and time ---- */

uint64_t adapter_now() { return nds_timer / 2; }

/* DeSmuME raises the interrupt if its own GXSTAT has condition 1 and its own FIFO is low, so those stand in. */
static void pass_on(unsigned signals)
{
    MMU_new.gxstat.fifo_low = true;
    MMU_new.gxstat.gxfifo_irq = signals & DS3D_IRQ ? 1 : 0;
    nds.freezeBus = signals & DS3D_STALL ? nds.freezeBus | DS3D_FREEZES_ARM9 : nds.freezeBus & ~DS3D_FREEZES_ARM9;
    if ((signals ^ adapter.signals) & (DS3D_IRQ | DS3D_STALL))
        NDS_Reschedule();
    if (signals & DS3D_DMA && adapter.dma_waits) {
        adapter.dma_waits = false;
        triggerDma(EDMAMode_GXFifo);
    }
    if (signals & ~adapter.signals & DS3D_OVERRUN)
        report("the game has sent more commands during one stall than the longest DMA holds; some are lost");
    adapter.signals = signals;
}

/* After every call that returns signals. A deadline that turns out too early does no harm, so it is left set. */
static void take_signals(unsigned signals)
{
    if (signals != adapter.signals)
        pass_on(signals);

    const uint64_t deadline =
        ds3d_bus_deadline(adapter.bus, DS3D_IRQ | DS3D_STALL | (adapter.dma_waits ? DS3D_DMA : 0));
    if (deadline < adapter.deadline) {
        adapter.deadline = deadline;
        NDS_RescheduleGXFIFO(0);
        MMU.gfx3dCycles = 2 * deadline;
    }
}

static void catch_up() { take_signals(ds3d_bus_run(adapter.bus, adapter_now())); }

void ds3d_on_deadline()
{
    adapter.deadline = DS3D_NO_DEADLINE;
    catch_up();
}

void ds3d_on_vblank() { take_signals(ds3d_bus_vblank(adapter.bus, adapter_now())); }

/* ---- The bus ---- */

static uint32_t present_instruction() { return NDS_ARM9.instruct_adr | NDS_ARM9.CPSR.bits.T; }

static void note_origin(uint32_t value)
{
    if (ds3d_dma_source)
        origins_note_dma(ds3d_dma_source, &value, 1);
    else
        origins_note_instruction(present_instruction(), value);
}

void ds3d_on_ram_write(uint32_t address, bool by_arm9)
{
    origins_note_ram_write(address, by_arm9 ? present_instruction() : 0);
}

uint32_t ds3d_on_read(uint32_t address, unsigned width)
{
    return ds3d_bus_read(adapter.bus, adapter_now(), address, width);
}

void ds3d_on_write(uint32_t address, unsigned width, uint32_t value)
{
    if (ds3d_keeps_origins)
        note_origin(value);
    take_signals(ds3d_bus_write(adapter.bus, adapter_now(), address, width, value));
}

void ds3d_on_power(uint32_t powcnt1)
{
    if (!ds3d_active || adapter.loading)
        return;
    if (ds3d_keeps_origins)
        note_origin(powcnt1);
    take_signals(ds3d_bus_set_power(adapter.bus, adapter_now(), powcnt1));
}

bool ds3d_on_dma_request()
{
    const unsigned signals = ds3d_bus_run(adapter.bus, adapter_now());

    adapter.dma_waits |= !(signals & DS3D_DMA);
    take_signals(signals);
    return signals & DS3D_DMA;
}

/* A DMA reads zeros where the data TCM lies over main RAM. */
bool ds3d_on_dma_burst(uint32_t source, uint32_t count)
{
    const uint32_t offset = source & _MMU_MAIN_MEM_MASK32, bytes = 4 * count;
    const bool meets_tcm = MMU.DTCMRegion < source + bytes && source < MMU.DTCMRegion + sizeof MMU.ARM9_DTCM;

    if (!ds3d_active || source >> 24 != 2 || offset + bytes > _MMU_MAIN_MEM_MASK + 1 || meets_tcm)
        return false;

    const uint32_t *words = (const uint32_t *)(MMU.MAIN_MEM + offset);
    if (ds3d_keeps_origins)
        origins_note_dma(source, words, count);
    take_signals(ds3d_bus_write_fifo(adapter.bus, adapter_now(), words, count));
    return true;
}

/* ---- Life cycle and options ---- */

/* Catching up here, and not only when a state is saved, makes saving change nothing at all. */
void ds3d_after_frame()
{
    if (!ds3d_active)
        return;
    catch_up();
    recording_end_frame(adapter.bus);
}

void adapter_resume()
{
    pass_on(ds3d_bus_run(adapter.bus, adapter_now()));
    catch_up();
}

static ds3d_bus *new_bus()
{
    ds3d_config config = display_size();

    config.flags = settings.timed ? (uint32_t)DS3D_TIMED : 0;
    const size_t size = ds3d_bus_size(&config, DS3D_LONGEST_DMA);
    ds3d_bus *bus = ds3d_bus_init(allocate(size), size, &config, DS3D_LONGEST_DMA);

    display_use_bus(bus);
    return bus;
}

/* Timing belongs to an engine's configuration, and a state loads into any engine. */
static void change_timing()
{
    std::vector<uint8_t> state(ds3d_bus_save_wide(adapter.bus, adapter_now(), nullptr, 0));

    recording_stop(adapter.bus);
    ds3d_bus_save_wide(adapter.bus, adapter_now(), state.data(), state.size());
    free(adapter.bus);
    adapter.bus = new_bus();
    ds3d_bus_load(adapter.bus, adapter_now(), state.data(), state.size());
    catch_up();
}

void ds3d_on_init()
{
    settings = settings_start();
    ds3d_active = settings.uses_ds3d;
    display_choose_size(&settings);
    adapter.bus = ds3d_active ? new_bus() : nullptr;
}

void ds3d_on_deinit()
{
    ds3d_on_game(nullptr);
    free(adapter.bus);
    adapter = adapter_state();
    ds3d_active = false;
}

void ds3d_on_options()
{
    const core_settings before = settings;

    settings = settings_read();
    if (settings.frames_to_record > 0 && !ds3d_active)
        report("recording needs the ds3d engine: choose it, and restart");
    if (!ds3d_active)
        return;
    if (settings.timed != before.timed)
        change_timing();
    if (screen_is_outdated(&before, &settings))
        display_open(&settings);
    if (settings.frames_to_record > 0 && settings.frames_to_record != before.frames_to_record)
        recording_start_file(adapter.bus, settings.frames_to_record);
    settings_take_back_recording(&settings);
}

void ds3d_on_game(const char *path)
{
    if (!ds3d_active)
        return;
    recording_stop(adapter.bus);
    display_close();
    settings_name_game(path);
    if (path) {
        display_open(&settings);
        ds3d_on_reset();
    }
}

void ds3d_on_reset()
{
    if (!ds3d_active)
        return;
    ds3d_bus_reset(adapter.bus, adapter_now());
    adapter.deadline = DS3D_NO_DEADLINE;
    adapter.dma_waits = false;
    display_resume(nullptr, 0);
    adapter_resume();
}

int64_t ds3d_fixed_clock() { return settings.fixed_clock ? (int64_t)(adapter_now() / 33513982) : -1; }

/* ---- For `ds3d record` ---- */

int retro_ds3d_record(const ds3d_record_output *output) { return ds3d_active && recording_start(adapter.bus, output); }
