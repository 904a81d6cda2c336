/* Accessors for the fields of the rendering registers, as a frame holds them in ds3d_registers (registers.md,
 * Rendering registers). Every stage of every back end reads the registers through these. */
#ifndef DS3DI_RENDER_COMMON_REGISTERS_H
#define DS3DI_RENDER_COMMON_REGISTERS_H

#include "../../base/arithmetic.h"

DS3DI_INLINE bool ds3di_texturing(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 0, 1); }
DS3DI_INLINE bool ds3di_highlight(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 1, 1); }
DS3DI_INLINE bool ds3di_alpha_test(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 2, 1); }
DS3DI_INLINE bool ds3di_blending(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 3, 1); }
DS3DI_INLINE bool ds3di_antialiasing(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 4, 1); }
DS3DI_INLINE bool ds3di_edge_marking(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 5, 1); }
DS3DI_INLINE bool ds3di_fog_alpha_only(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 6, 1); }
DS3DI_INLINE bool ds3di_fogging(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 7, 1); }
DS3DI_INLINE uint32_t ds3di_fog_shift(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 8, 4); }
DS3DI_INLINE bool ds3di_rear_bitmap(const ds3d_registers *r) { return ds3di_bits(r->disp3dcnt, 14, 1); }

DS3DI_INLINE bool ds3di_clear_fog(const ds3d_registers *r) { return ds3di_bits(r->clear_color, 15, 1); }
DS3DI_INLINE uint32_t ds3di_clear_id(const ds3d_registers *r) { return ds3di_bits(r->clear_color, 24, 6); }
DS3DI_INLINE uint32_t ds3di_rear_scroll(const ds3d_registers *r, int axis)
{
    return ds3di_bits(r->clrimage_offset, 8 * axis, 8);
}
DS3DI_INLINE uint32_t ds3di_fog_start(const ds3d_registers *r) { return 512 * ds3di_bits(r->fog_offset, 0, 15); }
DS3DI_INLINE uint32_t ds3di_fog_entry(const ds3d_registers *r, uint32_t k) { return ds3di_bits(r->fog_table[k], 0, 7); }

/* Pixels with this alpha or less are dropped. */
DS3DI_INLINE uint32_t ds3di_alpha_threshold(const ds3d_registers *r)
{
    return ds3di_alpha_test(r) ? ds3di_bits(r->alpha_test_ref, 0, 5) : 0;
}

/* Without either of these, no pixel has a lower one (rendering.md, 14.4). */
DS3DI_INLINE bool ds3di_two_layers(const ds3d_registers *r) { return ds3di_antialiasing(r) || ds3di_edge_marking(r); }

/* The 24-bit depth that CLEAR_DEPTH or a halfword of the depth bitmap stands for. */
DS3DI_INLINE uint32_t ds3di_rear_depth(uint32_t halfword) { return 512 * ds3di_bits(halfword, 0, 15) + 511; }

enum { DS3DI_REAR_COLORS = 0x40000, DS3DI_REAR_DEPTHS = 0x60000 }; /* the bitmaps' addresses in texture memory */

#endif
