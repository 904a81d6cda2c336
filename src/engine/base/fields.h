/* Accessors for the fields of POLYGON_ATTR, TEXIMAGE_PARAM and RGB555 colours, which both the geometry engine and the
 * renderer read. docs/hardware/registers.md has the layouts. */
#ifndef DS3DI_BASE_FIELDS_H
#define DS3DI_BASE_FIELDS_H

#include "arithmetic.h"

/* POLYGON_ATTR */
enum { DS3DI_MODE_MODULATE, DS3DI_MODE_DECAL, DS3DI_MODE_TOON, DS3DI_MODE_SHADOW };
enum { DS3DI_ATTR_DEPTH_EQUAL = 1 << 14 };

DS3DI_INLINE uint32_t ds3di_attr_lights(uint32_t attr) { return ds3di_bits(attr, 0, 4); }
DS3DI_INLINE uint32_t ds3di_attr_mode(uint32_t attr) { return ds3di_bits(attr, 4, 2); }
DS3DI_INLINE bool ds3di_attr_keeps_back(uint32_t attr) { return ds3di_bits(attr, 6, 1); }
DS3DI_INLINE bool ds3di_attr_keeps_front(uint32_t attr) { return ds3di_bits(attr, 7, 1); }
DS3DI_INLINE bool ds3di_attr_writes_depth(uint32_t attr) { return ds3di_bits(attr, 11, 1); }
DS3DI_INLINE bool ds3di_attr_clips_far(uint32_t attr) { return ds3di_bits(attr, 12, 1); }
DS3DI_INLINE bool ds3di_attr_keeps_dots(uint32_t attr) { return ds3di_bits(attr, 13, 1); }
DS3DI_INLINE bool ds3di_attr_depth_equal(uint32_t attr) { return attr & DS3DI_ATTR_DEPTH_EQUAL; }
DS3DI_INLINE bool ds3di_attr_fog(uint32_t attr) { return ds3di_bits(attr, 15, 1); }
DS3DI_INLINE uint32_t ds3di_attr_alpha(uint32_t attr) { return ds3di_bits(attr, 16, 5); } /* 0 is wireframe */
DS3DI_INLINE uint32_t ds3di_attr_id(uint32_t attr) { return ds3di_bits(attr, 24, 6); }

/* TEXIMAGE_PARAM. Axis 0 is s and axis 1 is t. */
enum {
    DS3DI_TEXTURE_NONE,
    DS3DI_TEXTURE_A3I5,
    DS3DI_TEXTURE_PAL4,
    DS3DI_TEXTURE_PAL16,
    DS3DI_TEXTURE_PAL256,
    DS3DI_TEXTURE_4X4,
    DS3DI_TEXTURE_A5I3,
    DS3DI_TEXTURE_DIRECT
};

DS3DI_INLINE uint32_t ds3di_tex_address(uint32_t param) { return 8 * ds3di_bits(param, 0, 16); }
DS3DI_INLINE bool ds3di_tex_repeats(uint32_t param, int axis) { return ds3di_bits(param, 16 + axis, 1); }
DS3DI_INLINE bool ds3di_tex_mirrors(uint32_t param, int axis) { return ds3di_bits(param, 18 + axis, 1); }
DS3DI_INLINE uint32_t ds3di_tex_size_log2(uint32_t param, int axis) { return 3 + ds3di_bits(param, 20 + 3 * axis, 3); }
DS3DI_INLINE uint32_t ds3di_tex_size(uint32_t param, int axis) { return 1U << ds3di_tex_size_log2(param, axis); }
DS3DI_INLINE uint32_t ds3di_tex_format(uint32_t param) { return ds3di_bits(param, 26, 3); }
DS3DI_INLINE bool ds3di_tex_hides_zero(uint32_t param) { return ds3di_bits(param, 29, 1); }
DS3DI_INLINE uint32_t ds3di_tex_coordinate_mode(uint32_t param) { return ds3di_bits(param, 30, 2); }

/* RGB555. Channel 0 is red. */
DS3DI_INLINE uint32_t ds3di_rgb555_channel(uint32_t color, int channel) { return ds3di_bits(color, 5 * channel, 5); }

#endif
