/* The bus: ds3d_read and ds3d_write, for every register at every width (registers.md, Register map). The host passes
 * in an address and a value. Writes to GXFIFO and the command ports go on to ports.h, and the rest are dealt with
 * here. */
#ifndef DS3DI_FIFO_REGISTERS_H
#define DS3DI_FIFO_REGISTERS_H

#include "../geometry/matrices.h"
#include "../render/load/meter.h"
#include "ports.h"
#include "queue.h"
#include "timing.h"

enum { DS3DI_IO_BASE = 0x04000000 };

enum {
    DS3DI_REG_DISP3DCNT = 0x060,
    DS3DI_REG_RDLINES_COUNT = 0x320,
    DS3DI_REG_EDGE_COLOR = 0x330,
    DS3DI_REG_ALPHA_TEST_REF = 0x340,
    DS3DI_REG_CLEAR_COLOR = 0x350,
    DS3DI_REG_CLEAR_DEPTH = 0x354,
    DS3DI_REG_FOG_COLOR = 0x358,
    DS3DI_REG_FOG_OFFSET = 0x35C,
    DS3DI_REG_FOG_TABLE = 0x360,
    DS3DI_REG_TOON_TABLE = 0x380,
    DS3DI_REG_TOON_TABLE_END = 0x3C0,
    DS3DI_REG_GXFIFO = 0x400,
    DS3DI_REG_PORTS = 0x440,
    DS3DI_REG_PORTS_END = 0x5CC,
    DS3DI_REG_GXSTAT = 0x600,
    DS3DI_REG_RAM_COUNT = 0x604,
    DS3DI_REG_DISP_1DOT_DEPTH = 0x610,
    DS3DI_REG_POS_RESULT = 0x620,
    DS3DI_REG_VEC_RESULT = 0x630,
    DS3DI_REG_VEC_RESULT_END = 0x638,
    DS3DI_REG_CLIPMTX_RESULT = 0x640,
    DS3DI_REG_VECMTX_RESULT = 0x680,
    DS3DI_REG_VECMTX_RESULT_END = 0x6A4
};

/* Bits of DISP3DCNT and of GXSTAT. */
enum {
    DS3DI_DISP3DCNT_ALPHA_TEST = 1 << 2,
    DS3DI_DISP3DCNT_UNDERFLOW = 1 << 12,
    DS3DI_DISP3DCNT_OVERFLOW = 1 << 13,
    DS3DI_DISP3DCNT_SETTINGS = 0x4FFF
};
enum { DS3DI_GXSTAT_STACK_ERROR = 1 << 15 };

/* The bits that the rendering registers have. */
enum { DS3DI_CLEAR_COLOR_BITS = 0x3F1FFFFF, DS3DI_FOG_COLOR_BITS = 0x1F7FFF };

static void ds3di_reset_registers(ds3d_registers *registers)
{
    memset(registers, 0, sizeof *registers);
    registers->clear_color = 0x3F000000;
    registers->clear_depth = 0x7FFF;
}

/* first <= offset && offset < end. */
DS3DI_INLINE bool ds3di_in_range(uint32_t offset, uint32_t first, uint32_t end) { return offset - first < end - first; }

/* The bits of its word that an access covers; none if its width or alignment does not work. */
static uint32_t ds3di_access_mask(uint32_t address, unsigned width)
{
    if ((width != 1 && width != 2 && width != 4) || address & (width - 1))
        return 0;
    return UINT32_MAX >> (32 - 8 * width) << 8 * (address & 3);
}

/* ---- Reading ---- */

/* Bit 0: a test is busy. 1: the box is in view. 8-12 and 13: the position and projection stacks' pointers. 14: a
 * push or pop is busy. 15: stack error. 16-24: the FIFO's level. 25: under half full. 26: empty. 27: busy. 30-31:
 * the interrupt's condition. */
static uint32_t ds3di_read_gxstat(const ds3d_geometry *gx)
{
    const ds3di_queue *queue = &gx->queue;
    const uint32_t level = (uint32_t)ds3di_min((int32_t)ds3di_backlog(queue), DS3DI_FIFO_SIZE);
    const bool stack_busy = ds3di_push_or_pop_waits(queue) || gx->clock.stack_free_at > gx->clock.now;
    const bool busy = gx->ram.swap_waits || ds3di_queue_length(queue) || ds3di_clock_is_busy(&gx->clock);
    return (uint32_t)queue->test_busy | (uint32_t)gx->box_result << 1 | (gx->matrices.position_pointer & 31) << 8 |
           gx->matrices.projection_pointer << 13 | (uint32_t)stack_busy << 14 |
           (uint32_t)gx->matrices.stack_error << 15 | level << 16 | (uint32_t)(level < DS3DI_FIFO_HALF) << 25 |
           (uint32_t)(level == 0) << 26 | (uint32_t)busy << 27 | queue->irq_condition << 30;
}

static uint32_t ds3di_read_result(const ds3d_geometry *gx, uint32_t offset)
{
    if (ds3di_in_range(offset, DS3DI_REG_POS_RESULT, DS3DI_REG_VEC_RESULT))
        return (uint32_t)gx->position_result[(offset - DS3DI_REG_POS_RESULT) / 4];
    if (ds3di_in_range(offset, DS3DI_REG_VEC_RESULT, DS3DI_REG_VEC_RESULT_END)) {
        const uint16_t *pair = &gx->vector_result[(offset - DS3DI_REG_VEC_RESULT) / 2];
        return ds3di_halves(pair[0], pair[1]);
    }
    if (ds3di_in_range(offset, DS3DI_REG_CLIPMTX_RESULT, DS3DI_REG_VECMTX_RESULT))
        return (uint32_t)ds3di_clip_element(&gx->matrices, (offset - DS3DI_REG_CLIPMTX_RESULT) / 4);
    if (ds3di_in_range(offset, DS3DI_REG_VECMTX_RESULT, DS3DI_REG_VECMTX_RESULT_END)) {
        const uint32_t index = (offset - DS3DI_REG_VECMTX_RESULT) / 4;
        return (uint32_t)gx->matrices.current[DS3DI_MTX_VECTOR].at[index / 3 * 4 + index % 3];
    }
    return 0;
}

static uint32_t ds3di_read_word(const ds3d_geometry *gx, uint32_t offset)
{
    switch (offset) {
    case DS3DI_REG_DISP3DCNT:
        return gx->written.disp3dcnt | (uint32_t)gx->meter.underflowed * DS3DI_DISP3DCNT_UNDERFLOW |
               (uint32_t)gx->ram.overflowed * DS3DI_DISP3DCNT_OVERFLOW;
    case DS3DI_REG_RDLINES_COUNT: return ds3di_read_rdlines(&gx->meter, gx->backend);
    case DS3DI_REG_GXSTAT: return ds3di_read_gxstat(gx);
    case DS3DI_REG_RAM_COUNT:
        return ds3di_halves((gx->ram.filling.polygon_count + gx->ram.unstored) & DS3DI_POLYGON_COUNT_BITS,
                            gx->ram.ram_vertices);
    default: return ds3di_read_result(gx, offset);
    }
}

uint32_t ds3d_read(const ds3d_geometry *geometry, uint32_t address, unsigned width)
{
    return (ds3di_read_word(geometry, (address & ~3U) - DS3DI_IO_BASE) & ds3di_access_mask(address, width)) >>
           8 * (address & 3);
}

/* ---- Writing. `value` and `mask` are shifted to their bytes of the word at `offset`. ---- */

static uint32_t ds3di_merge_bits(uint32_t old, uint32_t value, uint32_t mask) { return (old & ~mask) | (value & mask); }

static void ds3di_merge_halfword(uint16_t *halfword, uint32_t value, uint32_t mask)
{
    *halfword = (uint16_t)ds3di_merge_bits(*halfword, value, mask);
}

static void ds3di_merge_colors(uint16_t *pair, uint32_t value, uint32_t mask)
{
    ds3di_merge_halfword(&pair[0], value, mask & 0x7FFF);
    ds3di_merge_halfword(&pair[1], value >> 16, mask >> 16 & 0x7FFF);
}

static void ds3di_write_table(ds3d_registers *registers, uint32_t offset, uint32_t value, uint32_t mask)
{
    if (ds3di_in_range(offset, DS3DI_REG_EDGE_COLOR, DS3DI_REG_ALPHA_TEST_REF)) {
        ds3di_merge_colors(&registers->edge_color[(offset - DS3DI_REG_EDGE_COLOR) / 2], value, mask);
    } else if (ds3di_in_range(offset, DS3DI_REG_TOON_TABLE, DS3DI_REG_TOON_TABLE_END)) {
        ds3di_merge_colors(&registers->toon_table[(offset - DS3DI_REG_TOON_TABLE) / 2], value, mask);
    } else if (ds3di_in_range(offset, DS3DI_REG_FOG_TABLE, DS3DI_REG_TOON_TABLE)) {
        uint8_t *densities = &registers->fog_table[offset - DS3DI_REG_FOG_TABLE];
        for (int i = 0; i < 4; i++)
            densities[i] = (uint8_t)ds3di_merge_bits(densities[i], value >> 8 * i, mask >> 8 * i & 0x7F);
    }
}

static void ds3di_write_rendering(ds3d_registers *registers, uint32_t offset, uint32_t value, uint32_t mask)
{
    switch (offset) {
    case DS3DI_REG_ALPHA_TEST_REF: ds3di_merge_halfword(&registers->alpha_test_ref, value, mask & 31); break;
    case DS3DI_REG_CLEAR_COLOR:
        registers->clear_color = ds3di_merge_bits(registers->clear_color, value, mask & DS3DI_CLEAR_COLOR_BITS);
        break;
    case DS3DI_REG_CLEAR_DEPTH:
        ds3di_merge_halfword(&registers->clear_depth, value, mask & 0x7FFF);
        ds3di_merge_halfword(&registers->clrimage_offset, value >> 16, mask >> 16);
        break;
    case DS3DI_REG_FOG_COLOR:
        registers->fog_color = ds3di_merge_bits(registers->fog_color, value, mask & DS3DI_FOG_COLOR_BITS);
        break;
    case DS3DI_REG_FOG_OFFSET: ds3di_merge_halfword(&registers->fog_offset, value, mask & 0x7FFF); break;
    default: ds3di_write_table(registers, offset, value, mask); break;
    }
}

static void ds3di_write_geometry(ds3d_geometry *gx, uint32_t offset, uint32_t value, uint32_t mask)
{
    if (offset == DS3DI_REG_GXSTAT) {
        if (value & mask & DS3DI_GXSTAT_STACK_ERROR)
            ds3di_acknowledge_stack_error(&gx->matrices);
        if (mask >> 30)
            gx->queue.irq_condition = value >> 30;
    } else if (offset == DS3DI_REG_DISP_1DOT_DEPTH && (mask & 0xFFFF) == 0xFFFF) {
        gx->one_dot_depth = value & 0x7FFF;
    }
}

/* Every write that does not make an entry. */
DS3DI_NOINLINE unsigned ds3di_write_register(ds3d_geometry *gx, uint32_t address, unsigned width, uint32_t given)
{
    const uint32_t offset = (address & ~3U) - DS3DI_IO_BASE;
    const uint32_t mask = ds3di_access_mask(address, width), value = given << 8 * (address & 3);

    if (offset == DS3DI_REG_DISP3DCNT) {
        ds3di_merge_halfword(&gx->written.disp3dcnt, value, mask & DS3DI_DISP3DCNT_SETTINGS);
        if (value & mask & DS3DI_DISP3DCNT_UNDERFLOW)
            gx->meter.underflowed = false;
        if (value & mask & DS3DI_DISP3DCNT_OVERFLOW)
            gx->ram.overflowed = false;
    } else if (offset < DS3DI_REG_GXFIFO) {
        if (gx->rendering_power)
            ds3di_write_rendering(&gx->written, offset, value, mask);
    } else if (gx->geometry_power) {
        ds3di_write_geometry(gx, offset, value, mask);
    }
    return ds3di_update_signals(gx);
}

/* The whole rule for a write. ds3d_write tries its commonest cases first. */
DS3DI_NOINLINE unsigned ds3di_write_anything(ds3d_geometry *gx, uint32_t address, unsigned width, uint32_t value,
                                             const ds3d_observer *observer)
{
    const uint32_t offset = address - DS3DI_IO_BASE;
    if (!ds3di_in_range(offset, DS3DI_REG_GXFIFO, DS3DI_REG_PORTS_END) || width != 4 || offset & 3 ||
        !gx->geometry_power)
        return ds3di_write_register(gx, address, width, value);
    if (offset < DS3DI_REG_PORTS)
        return ds3di_write_gxfifo(gx, value, observer, DS3DI_ANY_WAY);
    return ds3di_make_entry(gx, (offset - DS3DI_REG_GXFIFO) / 4, value, observer, DS3DI_ANY_WAY);
}

/* The code of the port at `offset` from GXFIFO, which is offset / 4. The rotation puts that of a misaligned offset far
 * out of range. */
DS3DI_INLINE uint32_t ds3di_port_code(uint32_t offset) { return offset >> 2 | offset << 30; }

DS3DI_INLINE bool ds3di_is_ordinary_port(uint32_t code)
{
    return ds3di_in_range(code, DS3DI_MTX_MODE, DS3DI_SWAP_BUFFERS);
}

unsigned ds3d_write(ds3d_geometry *geometry, uint32_t address, unsigned width, uint32_t value,
                    const ds3d_observer *observer)
{
    const uint32_t offset = address - DS3DI_IO_BASE - DS3DI_REG_GXFIFO;

    if (DS3DI_UNLIKELY(width != 4) || DS3DI_UNLIKELY(observer))
        return ds3di_write_anything(geometry, address, width, value, observer);
    if (geometry->immediate) {
        if (offset == 4 * DS3DI_VTX_16)
            return ds3di_bypass_queue(geometry, DS3DI_VTX_16, value);
        if (offset == 0)
            return ds3di_write_gxfifo(geometry, value, NULL, DS3DI_BYPASSING);
        if (offset == 4 * DS3DI_TEXCOORD)
            return ds3di_bypass_queue(geometry, DS3DI_TEXCOORD, value);
        if (offset == 4 * DS3DI_COLOR)
            return ds3di_bypass_queue(geometry, DS3DI_COLOR, value);
        if (DS3DI_LIKELY(ds3di_is_ordinary_port(ds3di_port_code(offset))))
            return ds3di_bypass_queue(geometry, ds3di_port_code(offset), value);
    } else if (DS3DI_LIKELY(geometry->geometry_power)) {
        if (ds3di_is_ordinary_port(ds3di_port_code(offset)))
            return ds3di_queue_ordinary(geometry, ds3di_port_code(offset), value);
        if (offset == 0)
            return ds3di_write_gxfifo(geometry, value, NULL, DS3DI_QUEUEING);
    }
    return ds3di_write_anything(geometry, address, 4, value, NULL);
}

#endif
