/* ds3d_save, ds3d_save_wide and ds3d_load, which the host calls. An engine becomes a string of bytes, or the other way:
 * a header, then the tagged sections of sections.h (docs/save-states.md). */
#ifndef DS3DI_STATE_STATE_H
#define DS3DI_STATE_STATE_H

#include "../fifo/scheduler.h"
#include "reset.h"
#include "sections.h"
#include "stream.h"

enum {
    DS3DI_STATE_VERSION = 2,
    DS3DI_STATE_HEADER = 12,  /* "DS3S", the version, the whole length */
    DS3DI_SECTION_HEADER = 8, /* a tag, the length of what follows */
    DS3DI_LIST_BOUND = 16 * (DS3D_MAX_POLYGONS + DS3D_MAX_VERTICES),
    DS3DI_STATE_BOUND = 16384 + 2 * DS3DI_LIST_BOUND, /* the rest is under 9 KB */
    DS3DI_WIDE_STATE_BOUND = DS3DI_STATE_BOUND + 2 * 16 * (DS3D_MAX_WIDE_POLYGONS + DS3D_MAX_WIDE_VERTICES)
};

/* With a null `out`, only measures. The saving pass stores nothing in the engine. */
static size_t ds3di_write_state(const ds3d_geometry *gx, uint8_t *out, int sections)
{
    ds3di_stream stream = {DS3DI_SAVING, out, NULL, DS3DI_STATE_HEADER, DS3DI_WIDE_STATE_BOUND, false};
    for (int section = 0; section < sections; section++) {
        const size_t start = stream.at += DS3DI_SECTION_HEADER;
        ds3di_move_section(&stream, (ds3d_geometry *)gx, section);
        if (out) {
            memcpy(out + start - DS3DI_SECTION_HEADER, ds3di_section_tags[section], 4);
            ds3di_put_state_word(out + start - 4, (uint32_t)(stream.at - start));
        }
    }
    if (out) {
        ds3di_put_state_word(out, ds3di_state_word((const uint8_t *)"DS3S"));
        ds3di_put_state_word(out + 4, DS3DI_STATE_VERSION);
        ds3di_put_state_word(out + 8, (uint32_t)stream.at);
    }
    return stream.at;
}

static size_t ds3di_save(const ds3d_geometry *gx, void *out, size_t size, bool wide)
{
    const size_t bound = wide ? DS3DI_WIDE_STATE_BOUND : DS3DI_STATE_BOUND;
    if (!out)
        return bound;

    const int sections = DS3DI_SECTIONS + (wide && gx->extra_columns);
    if (size < bound && size < ds3di_write_state(gx, NULL, sections))
        return 0;
    return ds3di_write_state(gx, (uint8_t *)out, sections);
}

size_t ds3d_save(const ds3d_geometry *geometry, void *out, size_t size)
{
    return ds3di_save(geometry, out, size, false);
}

size_t ds3d_save_wide(const ds3d_geometry *geometry, void *out, size_t size)
{
    return ds3di_save(geometry, out, size, true);
}

/* The sections come in their fixed order. Optional ones, whose tags start in lower case, may lie anywhere. */
static bool ds3di_read_sections(ds3d_geometry *gx, const uint8_t *in, size_t length, ds3di_pass pass)
{
    const int sections = ds3di_state_word(in + 4) == 1 ? DS3DI_VERSION_1_SECTIONS : DS3DI_SECTIONS;
    int section = 0;
    unsigned wide_lists = 0;

    for (size_t at = DS3DI_STATE_HEADER; at < length;) {
        const uint8_t *tag = in + at;
        at += DS3DI_SECTION_HEADER;
        if (at > length || ds3di_state_word(tag + 4) > length - at)
            return false;

        ds3di_stream stream = {pass, NULL, in, at, at + ds3di_state_word(tag + 4), false};
        at = stream.end;
        if (memcmp(tag, ds3di_section_tags[DS3DI_WIDE_SECTION], 4) == 0)
            wide_lists |= ds3di_move_wide(&stream, gx);
        else if (tag[0] >= 'a' && tag[0] <= 'z')
            continue;
        else if (section < sections && memcmp(tag, ds3di_section_tags[section], 4) == 0)
            ds3di_move_section(&stream, gx, section++);
        else
            return false;
        if (stream.damaged || stream.at != stream.end)
            return false;
    }
    if (pass == DS3DI_LOADING && gx->extra_columns) {
        if (!(wide_lists & DS3DI_HAS_WIDE_FILLING))
            ds3di_seed_wide_list(gx, DS3DI_FILLING(ds3di_wide_ram(gx)), DS3DI_FILLING(&gx->ram));
        if (!(wide_lists & DS3DI_HAS_WIDE_SHOWN))
            ds3di_seed_wide_list(gx, DS3DI_SHOWN(ds3di_wide_ram(gx)), DS3DI_SHOWN(&gx->ram));
    }
    return section == sections;
}

unsigned ds3d_load(ds3d_geometry *geometry, const void *in, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)in;
    if (!in || size < DS3DI_STATE_HEADER || memcmp(in, "DS3S", 4) != 0)
        return DS3D_STATE_DAMAGED;

    const uint32_t version = ds3di_state_word(bytes + 4), length = ds3di_state_word(bytes + 8);
    if (version > DS3DI_STATE_VERSION)
        return DS3D_STATE_TOO_NEW;
    if (version == 0 || length > size || !ds3di_read_sections(geometry, bytes, length, DS3DI_CHECKING))
        return DS3D_STATE_DAMAGED;

    ds3di_reset_geometry(geometry, geometry->backend, geometry->timed, geometry->extra_columns);
    if (version == 1) { /* it was saved by an engine whose renderer never fell behind */
        ds3di_note_new_list(&geometry->meter);
        geometry->meter.rdlines = DS3DI_MOST_RDLINES;
    }
    ds3di_read_sections(geometry, bytes, length, DS3DI_LOADING);
    ds3di_resume(geometry, NULL); /* an untimed engine executes what a timed one had still to take */
    return DS3D_LOADED;
}

#endif
