/* Joins ds3d to DeSmuME: register accesses, the three signals, time, and the 3D layer. docs/embedding.md walks through
 * this file. */
#include "adapter.h"

#include <cstdlib>
#include <vector>

#include "GPU.h"
#include "MMU.h"
#include "NDSSystem.h"
#include "base/memory.h"
#include "base/report.h"
#include "libretro/extension.h"
#include "recording.h"
#include "screen.h"

extern unsigned GPU_LR_FRAMEBUFFER_NATIVE_WIDTH, GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT, scale;

bool ds3d_active;
adapter_state adapter;

static core_settings settings;
static core_screen screen;

/* The frame that the 2D engines are drawing. */
static struct {
    bool unseen, captured;
    unsigned kind; /* for retro_ds3d_last_frame */
} frame;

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

uint32_t ds3d_on_read(uint32_t address, unsigned width)
{
    return ds3d_bus_read(adapter.bus, adapter_now(), address, width);
}

void ds3d_on_write(uint32_t address, unsigned width, uint32_t value)
{
    take_signals(ds3d_bus_write(adapter.bus, adapter_now(), address, width, value));
}

void ds3d_on_power(uint32_t powcnt1)
{
    if (ds3d_active && !adapter.loading)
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
    take_signals(ds3d_bus_write_fifo(adapter.bus, adapter_now(), (const uint32_t *)(MMU.MAIN_MEM + offset), count));
    return true;
}

/* ---- The 3D layer ---- */

unsigned adapter_scale_y() { return GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT / DS3D_HEIGHT; }

static ds3d_vram mapped_vram()
{
    ds3d_vram vram = {};

    for (int slot = 0; slot < 4; slot++)
        vram.texture[slot] = MMU.texInfo.textureSlotAddr[slot];
    for (int slot = 0; slot < 6; slot++)
        vram.palette[slot] = MMU.texInfo.texPalSlot[slot];
    return vram;
}

/* The layer is drawn when line 0 needs it, so it follows from a state alone, and is drawn only if something uses it.
 * A frame that is captured is never skipped, since the game can read the result and later frames show it. */
static void start_frame(const GPUEngineA *engine)
{
    ds3d_frame latched = {sizeof latched};

    ds3d_get_frame(ds3d_bus_geometry(adapter.bus), &latched);
    const bool has_rear_bitmap = latched.registers.disp3dcnt >> 14 & 1;
    frame.kind = latched.polygon_count > 0 || has_rear_bitmap ? DS3D_CORE_DREW_3D : DS3D_CORE_DREW_NO_3D;
    frame.captured = engine->dispCapCnt.val >> 31;
    GPU->UpdateVRAM3DUsageProperties();

    if (recording_runs() || frame.captured || (engine->is3DEnabled && !frame.unseen)) {
        const ds3d_vram vram = mapped_vram();
        if (ds3d_bus_begin_frame(adapter.bus, screen.renderer, &vram) == DS3D_FRAME_CHANGED)
            screen_render(&screen);
        /* A replay draws every row whole, so the CRC of a damaged picture would fail its check. */
        if (!settings.draws_overload)
            ds3d_bus_end_frame(adapter.bus, screen.renderer);
    }
}

/* Display capture reads the layer from a second buffer. With no enlarged layer on screen it takes native pixels. */
static void convert_for_capture(const GPUEngineA *engine, unsigned line)
{
    const size_t width = DS3D_WIDTH * scale, rows = adapter_scale_y(), first_row = line * rows;
    uint16_t *out = engine->Get3DFramebufferRGBA5551() + first_row * width;

    for (unsigned row = 0; row < rows; row++)
        ds3d_copy_row(screen.renderer, first_row + row, 0, DS3D_FORMAT_RGB555, out + row * width);
    if (!engine->isCustomRenderingNeeded)
        for (unsigned x = 0; x < DS3D_WIDTH; x++)
            out[x] = out[x * scale];
}

bool ds3d_on_line(unsigned line)
{
    const GPUEngineA *engine = GPU->GetEngineMain();

    if (line == 0)
        start_frame(engine);
    if (frame.captured && engine->dispCapCnt.srcA == 1)
        convert_for_capture(engine, line);
    return frame.unseen && !frame.captured;
}

bool ds3d_before_frame(bool skipped)
{
    if (!ds3d_active)
        return skipped;
    frame.kind = DS3D_CORE_STOPPED;
    return frame.unseen = skipped || settings_hide_frame();
}

/* Catching up here, and not only when a state is saved, makes saving change nothing at all. */
void ds3d_after_frame()
{
    if (!ds3d_active)
        return;
    catch_up();
    recording_end_frame(adapter.bus);
}

/* ---- Life cycle and options ---- */

static void point_at_layer()
{
    ds3d_set_output(screen.renderer, (uint32_t *)GPU->GetEngineMain()->Get3DFramebufferRGBA6665(), DS3D_WIDTH * scale);
}

void adapter_resume()
{
    pass_on(ds3d_bus_run(adapter.bus, adapter_now()));
    catch_up();
    point_at_layer();
}

static ds3d_bus *new_bus()
{
    const ds3d_config config = {sizeof config, DS3D_BACKEND_BEST, settings.timed ? (uint32_t)DS3D_TIMED : 0};
    const size_t size = ds3d_bus_size(&config, DS3D_LONGEST_DMA);

    return ds3d_bus_init(allocate(size), size, &config, DS3D_LONGEST_DMA);
}

/* Timing belongs to an engine's configuration, and a state loads into any engine. */
static void change_timing()
{
    std::vector<uint8_t> state(ds3d_bus_save(adapter.bus, adapter_now(), nullptr, 0));

    recording_stop(adapter.bus);
    ds3d_bus_save(adapter.bus, adapter_now(), state.data(), state.size());
    free(adapter.bus);
    adapter.bus = new_bus();
    ds3d_bus_load(adapter.bus, adapter_now(), state.data(), state.size());
    catch_up();
}

void ds3d_on_init()
{
    settings = settings_start();
    ds3d_active = settings.uses_ds3d;

    const ds3d_config wanted = {sizeof wanted, DS3D_BACKEND_BEST, 0, 1, 0, scale};
    if (ds3d_active && ds3d_config_error(&wanted)) {
        report("ds3d cannot draw at %ux, since %s; it draws at %dx", scale, ds3d_config_error(&wanted), DS3D_MAX_SCALE);
        scale = DS3D_MAX_SCALE;
        GPU_LR_FRAMEBUFFER_NATIVE_WIDTH = DS3D_WIDTH * scale;
        GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT = DS3D_HEIGHT * scale;
    }
    if (ds3d_active && settings.scale_y)
        GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT = DS3D_HEIGHT * settings.scale_y;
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
    if (screen_is_outdated(&before, &settings)) {
        screen_open(&screen, scale, adapter_scale_y(), &settings);
        point_at_layer();
    }
    if (settings.frames_to_record > 0 && settings.frames_to_record != before.frames_to_record)
        recording_start_file(adapter.bus, settings.frames_to_record);
    settings_take_back_recording(&settings);
}

void ds3d_on_game(const char *path)
{
    if (!ds3d_active)
        return;
    recording_stop(adapter.bus);
    screen_close(&screen);
    settings_name_game(path);
    if (path) {
        screen_open(&screen, scale, adapter_scale_y(), &settings);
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
    adapter_resume();
}

int64_t ds3d_fixed_clock() { return settings.fixed_clock ? (int64_t)(adapter_now() / 33513982) : -1; }

/* ---- For `ds3d record` ---- */

int retro_ds3d_record(const ds3d_record_output *output) { return ds3d_active && recording_start(adapter.bus, output); }

unsigned retro_ds3d_last_frame(void) { return frame.kind; }
