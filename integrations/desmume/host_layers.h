/* Has DeSmuME draw each 2D layer of a line on its own, for ds3d_compose.h. hooks.patch includes this at the end of
 * GPU.cpp, since the templates that draw exist only there, and makes the struct a friend of the engines. */
#ifndef DESMUME_HOST_LAYERS_H
#define DESMUME_HOST_LAYERS_H

#include "ds3d_hooks.h"

struct ds3d_host_layers {
    static void start_line(GPUEngineBase &gpu, unsigned y, unsigned mosaic)
    {
        GPUEngineBase::MosaicLookup &lookup = GPUEngineBase::_mosaicLookup;

        gpu.currLine = y;
        lookup.width = lookup.table[lookup.widthValue = mosaic & 15];
        lookup.height = lookup.table[lookup.heightValue = mosaic >> 4 & 15];
        memset(gpu._sprWin, 0, sizeof gpu._sprWin);
    }

    /* With effects and windows off, DeSmuME stores each opaque pixel as it is, with bit 15 set. */
    template <GPULayerID layer> static void draw_background(GPUEngineBase &gpu, ds3d_line &line, drawn_layers &drawn)
    {
        const int effects = gpu._finalColorBckFuncID;

        if (!gpu._enableLayer[layer])
            return;
        line.layers[layer] = gpu.currDst = drawn.pixels[layer];
        memset(drawn.pixels[layer], 0, sizeof drawn.pixels[layer]);
        gpu._finalColorBckFuncID = 0;
        if (gpu.bgcnt(layer).Mosaic_Enable)
            gpu._ModeRender<layer, true, false>();
        else
            gpu._ModeRender<layer, false, false>();
        gpu._finalColorBckFuncID = effects;
    }

    /* DeSmuME marks an empty pixel by its priority, and a sprite that has no weight of its own by an alpha of 255. */
    static void draw_sprites(GPUEngineBase &gpu, ds3d_line &line, drawn_layers &drawn)
    {
        memset(gpu._sprPrio, 0xFF, sizeof gpu._sprPrio);
        memset(gpu._sprType, 0, sizeof gpu._sprType);
        gpu.SpriteRender(gpu._sprColor, gpu._sprAlpha, gpu._sprType, gpu._sprPrio);
        gpu._MosaicSpriteLine(line.y, gpu._sprColor, gpu._sprAlpha, gpu._sprType, gpu._sprPrio);
        for (unsigned x = 0; x < DS3D_WIDTH; x++) {
            const uint8_t priority = gpu._sprPrio[x], alpha = gpu._sprAlpha[x];
            const uint8_t kind = alpha <= 16 ? (uint8_t)(alpha * DS3D_OBJ_ALPHA) : (uint8_t)DS3D_OBJ_SEMITRANSPARENT;

            drawn.pixels[DS3D_OBJ][x] = (uint16_t)((gpu._sprColor[x] | 0x8000) * (priority < 4));
            drawn.obj_attributes[x] = (uint8_t)((priority & 3) + (gpu._sprType[x] & 1) * kind);
        }
        line.layers[DS3D_OBJ] = drawn.pixels[DS3D_OBJ];
        line.obj_attributes = drawn.obj_attributes;
    }

    static void draw_windows(GPUEngineBase &gpu, ds3d_line &line, drawn_layers &drawn)
    {
        const uint8_t first = gpu._WININ0 | gpu._WININ0_SPECIAL << 5, second = gpu._WININ1 | gpu._WININ1_SPECIAL << 5;
        const uint8_t outside = gpu._WINOUT | gpu._WINOUT_SPECIAL << 5;
        const uint8_t sprites = gpu._WINOBJ_ENABLED ? gpu._WINOBJ | gpu._WINOBJ_SPECIAL << 5 : outside;

        gpu._UpdateWINH<0>();
        gpu._UpdateWINH<1>();
        gpu._SetupWindows<0>();
        gpu._SetupWindows<1>();
        for (unsigned x = 0; x < DS3D_WIDTH; x++)
            drawn.window[x] = gpu._curr_win[0][x]   ? first
                              : gpu._curr_win[1][x] ? second
                              : gpu._sprWin[x]      ? sprites
                                                    : outside;
        line.window = drawn.window;
    }

    static void draw(GPUEngineBase &gpu, ds3d_line &line, drawn_layers &drawn)
    {
        start_line(gpu, line.y, line.mosaic);
        if (gpu._enableLayer[GPULayerID_OBJ])
            draw_sprites(gpu, line, drawn);
        if (line.engine || !gpu.dispCnt().BG0_3D)
            draw_background<GPULayerID_BG0>(gpu, line, drawn);
        draw_background<GPULayerID_BG1>(gpu, line, drawn);
        draw_background<GPULayerID_BG2>(gpu, line, drawn);
        draw_background<GPULayerID_BG3>(gpu, line, drawn);
        if (gpu._WIN0_ENABLED || gpu._WIN1_ENABLED || gpu._WINOBJ_ENABLED)
            draw_windows(gpu, line, drawn);
    }

    /* DeSmuME keeps these apart from its block of registers. */
    static void read_effects(const GPUEngineBase &gpu, ds3d_line &line)
    {
        line.bldcnt = gpu._BLDCNT;
        line.bldalpha = gpu._BLDALPHA_EVA | gpu._BLDALPHA_EVB << 8;
        line.bldy = gpu._BLDY_EVY;
        line.master_bright = gpu.MasterBrightFactor | gpu.MasterBrightMode << 14;
    }
};

void ds3d_draw_layers(GPUEngineBase *gpu, ds3d_line *line, drawn_layers *drawn)
{
    ds3d_host_layers::read_effects(*gpu, *line);
    ds3d_host_layers::draw(*gpu, *line, *drawn);
}

#endif
