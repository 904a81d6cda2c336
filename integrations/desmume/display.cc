/* Renders the 3D layer, and joins DeSmuME's 2D engines, which stay at the console's size, to ds3d_compose.h.
 * docs/embedding.md walks through this file. */
#include "display.h"

#include <cstdlib>

#include "FIFO.h"
#include "GPU.h"
#include "MMU.h"
#include "NDSSystem.h"
#include "base/memory.h"
#include "base/report.h"
#include "ds3d_hooks.h"
#include "libretro/extension.h"
#include "origins.h"
#include "recording.h"
#include "screen.h"

/* The size of a screen and its scale, as DeSmuME's libretro side has them. */
extern unsigned GPU_LR_FRAMEBUFFER_NATIVE_WIDTH, GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT, scale;

bool ds3d_composes;

static ds3d_bus *bus;
static ds3d_config size;
static core_screen screen;
static ds3d_compositor *compositor;
static void *compositor_memory;
static bool draws_overload;

/* The frame that the 2D engines are drawing. */
static struct {
    bool unseen, captured, rendered;
    unsigned kind;        /* for retro_ds3d_last_frame */
    uint16_t *screens[2]; /* where the front end wants the upper and the lower one; null if nowhere */
    size_t pitch;         /* in pixels */
} frame;

/* ---- The 3D layer ---- */

static ds3d_vram mapped_vram()
{
    ds3d_vram vram = {};

    for (int slot = 0; slot < 4; slot++)
        vram.texture[slot] = MMU.texInfo.textureSlotAddr[slot];
    for (int slot = 0; slot < 6; slot++)
        vram.palette[slot] = MMU.texInfo.texPalSlot[slot];
    return vram;
}

/* WRAMCNT lies between the VRAMCNT of banks G and H. */
static unsigned begin_frame(const ds3d_vram *vram)
{
    const uint8_t *io = MMU.ARM9_REG + 0x240;
    const uint8_t vramcnt[] = {io[0], io[1], io[2], io[3], io[4], io[5], io[6], io[8], io[9]};

    origins_before_frame();
    const unsigned result = ds3d_bus_begin_frame(bus, screen.renderer, vram);
    if (ds3d_keeps_origins)
        origins_after_frame(bus, vramcnt, MMU.MAIN_MEM);
    return result;
}

/* A capture and a recording need the console's own picture as well as an enlarged one. */
static void render_layer()
{
    const ds3d_vram vram = mapped_vram();
    ds3d_frame latched = {sizeof latched};

    frame.rendered = true;
    if (begin_frame(&vram) == DS3D_FRAME_CHANGED)
        screen_render(&screen, screen.renderer);
    if (screen.exact != screen.renderer && (frame.captured || recording_runs())) {
        ds3d_get_frame(ds3d_bus_geometry(bus), &latched);
        ds3d_set_vram(screen.exact, &vram);
        if (ds3d_begin_frame(screen.exact, &latched) == DS3D_FRAME_CHANGED)
            screen_render(&screen, screen.exact);
    }
    /* A replay draws every row whole, so the CRC of a damaged picture would fail its check. */
    if (!draws_overload)
        ds3d_bus_end_frame(bus, screen.exact);
}

/* The layer is drawn within the frame that shows it, so it follows from a state alone, and only if something uses it.
 * A frame that is captured is never skipped, since the game can read the result and later frames show it. */
static void start_frame()
{
    ds3d_frame latched = {sizeof latched};

    ds3d_get_frame(ds3d_bus_geometry(bus), &latched);
    const bool has_rear_bitmap = latched.registers.disp3dcnt >> 14 & 1;
    frame.kind = latched.polygon_count > 0 || has_rear_bitmap ? DS3D_CORE_DREW_3D : DS3D_CORE_DREW_NO_3D;
    frame.captured = GPU->GetEngineMain()->dispCapCnt.val >> 31;
    frame.rendered = false;
    if (frame.captured || recording_runs())
        render_layer();
}

/* ---- Lines ---- */

static ds3d_affine affine_of(const BGxPARMS &running)
{
    return {running.BGxX, running.BGxY, running.BGxPA, running.BGxPB, running.BGxPC, running.BGxPD};
}

static ds3d_line describe_line(const GPUEngineBase *gpu, unsigned y)
{
    const REG_DISPx *registers = gpu->dispx_st;
    const size_t engine = gpu->GetEngineID();
    ds3d_line line = {sizeof line, y, (uint32_t)engine, (uint32_t)gpu->GetDisplayByID()};

    line.dispcnt = registers->dispx_DISPCNT.val;
    line.dispcapcnt = frame.captured ? GPU->GetEngineMain()->dispCapCnt.val | 1U << 31 : 0;
    line.bg0hofs = (uint16_t)gpu->GetHOFS(0);
    line.mosaic = registers->dispx_MISC.MOSAIC;
    line.backdrop = T1ReadWord(MMU.ARM9_VMEM, 1024 * engine);
    line.affine[0] = affine_of(registers->dispx_BG2PARMS);
    line.affine[1] = affine_of(registers->dispx_BG3PARMS);
    line.renderer = screen.renderer;
    line.exact = screen.exact;
    line.oam = MMU.ARM9_OAM + 1024 * engine;
    for (size_t k = 0; k < 4; k++) {
        line.bgcnt[k] = registers->dispx_BGxCNT[k].val;
        line.banks[k] = MMU.ARM9_LCD + k * DS3D_BANK_SIZE;
        line.vramcnt[k] = MMU.ARM9_REG[0x240 + k];
    }
    return line;
}

/* Whether the display mode or the capture takes this line from main memory. */
static bool takes_fifo(const ds3d_line &line)
{
    const bool captures_it = (line.dispcapcnt >> 25 & 1) && (line.dispcapcnt >> 29 & 3);
    return line.engine == 0 && ((line.dispcnt >> 16 & 3) == 3 || captures_it);
}

static void compose_line(GPUEngineBase *gpu, unsigned y)
{
    ds3d_line line = describe_line(gpu, y);
    uint16_t *out = frame.unseen ? nullptr : frame.screens[line.screen];
    drawn_layers drawn;
    uint16_t fifo[DS3D_WIDTH];

    if (!out && !(frame.captured && line.engine == 0) && !size.extra_columns)
        return;
    if (out && line.engine == 0 && gpu->dispCnt().BG0_3D && gpu->dispCnt().BG0_Enable && !frame.rendered)
        render_layer();
    if (takes_fifo(line)) {
        for (unsigned x = 0; x < DS3D_WIDTH; x += 2)
            T1WriteLong((uint8_t *)fifo, 2 * x, DISP_FIFOrecv());
        line.fifo = fifo;
    }
    ds3d_draw_layers(gpu, &line, &drawn);
    ds3d_compose_line(compositor, &line, out ? out + frame.pitch * y * size.scale_y : nullptr,
                      frame.pitch * sizeof *out, DS3D_FORMAT_RGB565);
}

/* For comparison, at the console's size. DeSmuME's compositor reads the layer from two buffers of its own. */
static void leave_line_to_host(unsigned y)
{
    const GPUEngineA *gpu = GPU->GetEngineMain();

    if (!frame.unseen && !frame.rendered)
        render_layer();
    ds3d_copy_row(screen.renderer, y, 0, DS3D_FORMAT_6665, gpu->Get3DFramebufferRGBA6665() + (size_t)y * DS3D_WIDTH);
    ds3d_copy_row(screen.renderer, y, 0, DS3D_FORMAT_RGB555, gpu->Get3DFramebufferRGBA5551() + (size_t)y * DS3D_WIDTH);
    GPU->RenderLine(y, frame.unseen && !frame.captured);
}

/* Told to skip a line, DeSmuME still keeps its books: it starts the affine layers and the capture at line 0, and ends
 * the capture and empties the display's FIFO at line 191. */
void ds3d_on_line(unsigned y)
{
    if (y == 0)
        start_frame();
    if (!ds3d_composes)
        return leave_line_to_host(y);
    if (y == 0)
        GPU->RenderLine(y, true);
    compose_line(GPU->GetEngineMain(), y);
    compose_line(GPU->GetEngineSub(), y);
    if (y < DS3D_HEIGHT - 1)
        return;
    GPU->RenderLine(y, true);
    /* Only a line that is drawn moves these on, and a state must not tell which were. */
    GPU->GetEngineMain()->refreshAffineStartRegs(-1, -1);
    GPU->GetEngineSub()->refreshAffineStartRegs(-1, -1);
}

void ds3d_on_bank_write(uint32_t offset, unsigned width)
{
    if (compositor)
        ds3d_drop_capture(compositor, offset / DS3D_BANK_SIZE, offset % DS3D_BANK_SIZE, width);
}

/* ---- The front end ---- */

bool ds3d_before_frame(bool skipped, uint16_t *upper, uint16_t *lower, size_t pitch)
{
    if (!ds3d_active)
        return skipped;
    frame.kind = DS3D_CORE_STOPPED;
    frame.screens[0] = upper;
    frame.screens[1] = lower;
    frame.pitch = pitch;
    return frame.unseen = skipped || settings_hide_frame();
}

bool ds3d_touch(unsigned x, unsigned y)
{
    const unsigned column = x / scale - size.extra_columns;

    if (column < DS3D_WIDTH)
        NDS_setTouchPos(column, y * DS3D_HEIGHT / GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT, 1);
    return column < DS3D_WIDTH;
}

unsigned retro_ds3d_last_frame(void) { return frame.kind; }

/* ---- Life cycle ---- */

void display_choose_size(const core_settings *settings)
{
    size = {sizeof size};
    ds3d_composes = false;
    if (!settings->uses_ds3d)
        return;
    size.scale = scale;
    if (ds3d_config_error(&size)) {
        report("ds3d cannot draw at %ux, since %s; it draws at %dx", scale, ds3d_config_error(&size), DS3D_MAX_SCALE);
        size.scale = scale = DS3D_MAX_SCALE;
    }
    size.scale_y = settings->scale_y ? settings->scale_y : scale;
    size.extra_columns = settings->extra_columns;
    ds3d_composes = settings->composes || size.scale > 1 || size.scale_y > 1 || size.extra_columns > 0;
    GPU_LR_FRAMEBUFFER_NATIVE_WIDTH = DS3D_WIDTH;
    GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT = DS3D_HEIGHT;
}

void ds3d_after_init()
{
    GPU_LR_FRAMEBUFFER_NATIVE_WIDTH = (DS3D_WIDTH + 2 * size.extra_columns) * size.scale;
    GPU_LR_FRAMEBUFFER_NATIVE_HEIGHT = DS3D_HEIGHT * size.scale_y;
}

ds3d_config display_size() { return size; }

const ds3d_compositor *display_compositor() { return compositor; }

void display_use_bus(ds3d_bus *shown) { bus = shown; }

void display_open(const core_settings *settings)
{
    const size_t bytes = ds3d_compositor_size(&size);

    draws_overload = settings->draws_overload;
    screen_open(&screen, &size, settings);
    if (compositor)
        return;
    compositor_memory = allocate(bytes);
    compositor = ds3d_compositor_init(compositor_memory, bytes, &size, DS3D_FIVE_BIT_EFFECTS);
}

void display_close()
{
    screen_close(&screen);
    free(compositor_memory);
    compositor_memory = compositor = nullptr;
}

unsigned display_resume(const void *shadows, size_t length)
{
    return compositor ? ds3d_compositor_load(compositor, shadows, length) : (unsigned)DS3D_LOADED;
}
