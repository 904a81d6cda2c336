/* ds3d_record: writes what a host does to ds3d as a .gxtrace, which replays to the same pixels. MIT licence.
 *
 * A host that uses ds3d_bus.h only calls ds3d_bus_record, which makes all the calls below. They are for one that
 * drives the engine itself. Include this file where DS3D_IMPLEMENTATION is defined, or define
 * DS3D_RECORD_IMPLEMENTATION in another source file.
 *
 *     ds3d_record_output output = {.size = sizeof output, .write = write_to_file, .user = file};
 *     size_t size = ds3d_recorder_size(&output);
 *     recorder = ds3d_record_start(malloc(size), size, gx, &config, &output);        at any moment of a game
 *
 *     ds3d_write(gx, address, width, value, NULL);
 *     ds3d_record_write(recorder, address, width, value);                            and so on, beside each call
 *
 *     ds3d_record_stop(recorder);
 *
 * Every call does nothing with a null recorder, so a host leaves them in place. Make them on one thread at a time, in
 * the order in which the engine and the renderer got theirs. There are no globals, allocation or I/O. */
#ifndef DS3D_RECORD_H
#define DS3D_RECORD_H

#include "ds3d.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Plain data with no pointer into itself. */
typedef struct ds3d_recorder ds3d_recorder;

/* Bits of ds3d_record_output.flags. */
typedef enum ds3d_record_flag {
    DS3D_RECORD_PIXELS = 1 /* ds3d_record_picture stores all 196,608 bytes, and not only their CRC */
} ds3d_record_flag;

typedef struct ds3d_record_output {
    uint32_t size;
    uint32_t flags;
    /* Gets the trace's next bytes, which are always whole records, and returns 0 if it could not keep them. After
     * that it is not called again. */
    int (*write)(void *user, const void *bytes, size_t count);
    void *user;
    /* Frames that begin before this many vertical blanks have passed are left out, but their commands are kept. A list
     * is sent frames before it is shown, so this gives the trace's first frame all the commands behind it. */
    uint32_t lead_in;
} ds3d_record_output;

/* The bytes that a recorder needs, or 0 if `output` is null, has no function or has an unknown flag. */
DS3D_API size_t ds3d_recorder_size(const ds3d_record_output *output);

/* Starts a trace from the engine's present state. `config` is the one that the engine was built with. Returns
 * `memory`, or null if that is null, too small or not aligned to 8 bytes, or `output` is refused. */
DS3D_API ds3d_recorder *ds3d_record_start(void *memory, size_t size, const ds3d_geometry *geometry,
                                          const ds3d_config *config, const ds3d_record_output *output);

/* Ends the trace; later calls record nothing. Returns 0 if any write has failed, or there is no recorder. */
DS3D_API int ds3d_record_stop(ds3d_recorder *recorder);

/* Beside ds3d_write, ds3d_write_fifo (with the number of words taken), ds3d_run, ds3d_set_power and ds3d_vblank. */
DS3D_API void ds3d_record_write(ds3d_recorder *recorder, uint32_t address, unsigned width, uint32_t value);
DS3D_API void ds3d_record_write_fifo(ds3d_recorder *recorder, const uint32_t *words, size_t taken);
DS3D_API void ds3d_record_run(ds3d_recorder *recorder, uint32_t cycles);
DS3D_API void ds3d_record_set_power(ds3d_recorder *recorder, uint32_t powcnt1);
DS3D_API void ds3d_record_vblank(ds3d_recorder *recorder);

/* After the host has loaded, reset or overwritten the engine. */
DS3D_API void ds3d_record_state(ds3d_recorder *recorder, const ds3d_geometry *geometry);

/* Beside ds3d_get_frame and ds3d_begin_frame: each call makes one frame of the trace. It finds the changes to texture
 * memory by itself, so remapping and dirty ranges need no call. */
DS3D_API void ds3d_record_begin_frame(ds3d_recorder *recorder, const ds3d_vram *vram);

/* Beside ds3d_update_vram: the console's rows above `row` were rendered before it, and the rest come after it. */
DS3D_API void ds3d_record_update_vram(ds3d_recorder *recorder, const ds3d_vram *vram, unsigned row);

/* Optional, once all rows are finished: stores 256 x 192 pixels in DS3D_FORMAT_6665 as the frame's expected result,
 * for `ds3d check`. Ignored if the frame began before the recording did. */
DS3D_API void ds3d_record_picture(ds3d_recorder *recorder, const uint32_t *pixels);

#ifdef __cplusplus
}
#endif

#endif

/* zlib's CRC-32, as FCRC records have it. The trace tools define DS3DI_RECORD_WANTS_CRC to get this part alone. */
#if (defined(DS3D_IMPLEMENTATION) || defined(DS3D_RECORD_IMPLEMENTATION) || defined(DS3DI_RECORD_WANTS_CRC)) &&        \
    !defined(DS3DI_RECORD_HAS_CRC)
#define DS3DI_RECORD_HAS_CRC

/* `remainders[n][byte]` is the remainder of that byte with n zero bytes after it. */
typedef struct ds3di_crc_table {
    uint32_t remainders[8][256];
} ds3di_crc_table;

static void ds3di_crc_fill_table(ds3di_crc_table *table)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 64; bit++)
            table->remainders[bit / 8][byte] = crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
    }
}

/* The remainder of a little-endian word with `zeros` zero bytes after it. */
static inline uint32_t ds3di_crc_remainder(const ds3di_crc_table *table, uint32_t word, int zeros)
{
    return table->remainders[zeros + 3][word & 255] ^ table->remainders[zeros + 2][word >> 8 & 255] ^
           table->remainders[zeros + 1][word >> 16 & 255] ^ table->remainders[zeros][word >> 24];
}

/* Extends a CRC, which starts at 0, by `count` little-endian words. It takes two words at a step ("slicing by 8"). */
static uint32_t ds3di_crc_add(const ds3di_crc_table *table, uint32_t crc, const uint32_t *words, size_t count)
{
    crc = ~crc;
    for (; count >= 2; count -= 2, words += 2)
        crc = ds3di_crc_remainder(table, crc ^ words[0], 4) ^ ds3di_crc_remainder(table, words[1], 0);
    return ~(count ? ds3di_crc_remainder(table, crc ^ words[0], 0) : crc);
}

#endif

#if (defined(DS3D_IMPLEMENTATION) || defined(DS3D_RECORD_IMPLEMENTATION)) && !defined(DS3DI_RECORD_IMPLEMENTED)
#define DS3DI_RECORD_IMPLEMENTED

#include <string.h>

enum {
    DS3DI_RECORD_HEADER_BYTES = 8, /* a tag and a size */
    DS3DI_RECORD_PAGE_BYTES = 512, /* texture memory is compared in these steps */
    DS3DI_RECORD_PIXEL_COUNT = DS3D_WIDTH * DS3D_HEIGHT,
    DS3DI_RECORD_GXFIFO = 0x04000400,
    DS3DI_RECORD_GXFIFO_BYTES = 0x40 /* with its mirrors */
};

/* A frame's end is written as late as it can be, since texture memory may yet change under its lower rows. */
enum { DS3DI_RECORD_NO_FRAME, DS3DI_RECORD_BEGUN, DS3DI_RECORD_PARTLY_DRAWN, DS3DI_RECORD_ENDED };

/* The buffer of records that wait to be written comes straight after it. */
struct ds3d_recorder {
    ds3d_record_output output;
    size_t capacity, used;
    size_t last; /* where the last record in the buffer starts */
    int timed, failed, stopped, frame;
    ds3di_crc_table crc_table;
    uint8_t texture[4][DS3D_TEXTURE_SLOT_SIZE], palette[8][DS3D_PALETTE_SLOT_SIZE]; /* as a replay will have them */
};

/* ---- Records ---- */

static uint8_t *ds3di_record_buffer(ds3d_recorder *recorder) { return (uint8_t *)(recorder + 1); }

static void ds3di_record_put(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static uint32_t ds3di_record_get(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void ds3di_record_flush(ds3d_recorder *recorder)
{
    if (recorder->used > 0 && !recorder->failed && !recorder->stopped)
        recorder->failed =
            !recorder->output.write(recorder->output.user, ds3di_record_buffer(recorder), recorder->used);
    recorder->used = 0;
}

/* Makes the last record's payload `size` bytes long, and pads it. */
static void ds3di_record_resize(ds3d_recorder *recorder, size_t size)
{
    uint8_t *buffer = ds3di_record_buffer(recorder);

    ds3di_record_put(buffer + recorder->last + 4, (uint32_t)size);
    for (recorder->used = recorder->last + DS3DI_RECORD_HEADER_BYTES + size; recorder->used % 4; recorder->used++)
        buffer[recorder->used] = 0;
}

/* Starts a record, and returns its payload for the caller to fill. */
static uint8_t *ds3di_record_add(ds3d_recorder *recorder, const char *tag, size_t size)
{
    if (recorder->capacity - recorder->used < DS3DI_RECORD_HEADER_BYTES + size)
        ds3di_record_flush(recorder);
    recorder->last = recorder->used;
    memcpy(ds3di_record_buffer(recorder) + recorder->last, tag, 4);
    ds3di_record_resize(recorder, size);
    return ds3di_record_buffer(recorder) + recorder->last + DS3DI_RECORD_HEADER_BYTES;
}

static void ds3di_record_add_word(ds3d_recorder *recorder, const char *tag, uint32_t word)
{
    ds3di_record_put(ds3di_record_add(recorder, tag, 4), word);
}

static int ds3di_record_last_is(ds3d_recorder *recorder, const char *tag)
{
    return recorder->used > 0 && memcmp(ds3di_record_buffer(recorder) + recorder->last, tag, 4) == 0;
}

/* Returns room for an item, at the end of the last record if that is of the same kind. */
static uint8_t *ds3di_record_add_item(ds3d_recorder *recorder, const char *tag, size_t size)
{
    const size_t at = recorder->used;

    if (!ds3di_record_last_is(recorder, tag) || recorder->capacity - at < size)
        return ds3di_record_add(recorder, tag, size);
    ds3di_record_resize(recorder, at - recorder->last - DS3DI_RECORD_HEADER_BYTES + size);
    return ds3di_record_buffer(recorder) + at;
}

/* ---- Frames and texture memory ---- */

static int ds3di_record_in_frame(const ds3d_recorder *recorder)
{
    return recorder->frame == DS3DI_RECORD_BEGUN || recorder->frame == DS3DI_RECORD_PARTLY_DRAWN;
}

static void ds3di_record_draw(ds3d_recorder *recorder, uint32_t rows)
{
    ds3di_record_add_word(recorder, "DRAW", rows);
    recorder->frame = rows == DS3D_HEIGHT ? DS3DI_RECORD_ENDED : DS3DI_RECORD_PARTLY_DRAWN;
}

static void ds3di_record_end_frame(ds3d_recorder *recorder)
{
    if (ds3di_record_in_frame(recorder))
        ds3di_record_draw(recorder, DS3D_HEIGHT);
}

/* The first page from `at` on that has changed, or that has not. A null slot reads as zero. */
static size_t ds3di_record_find_page(const uint8_t *ours, const uint8_t *theirs, size_t at, size_t size, int changed)
{
    static const uint8_t unmapped[DS3DI_RECORD_PAGE_BYTES] = {0};

    while (at < size && (memcmp(ours + at, theirs ? theirs + at : unmapped, sizeof unmapped) != 0) != changed)
        at += sizeof unmapped;
    return at;
}

static void ds3di_record_slot(ds3d_recorder *recorder, const char *tag, uint8_t *ours, const uint8_t *theirs,
                              size_t slot, size_t size)
{
    for (size_t end = 0, at; (at = ds3di_record_find_page(ours, theirs, end, size, 1)) < size;) {
        end = ds3di_record_find_page(ours, theirs, at, size, 0);
        if (theirs)
            memcpy(ours + at, theirs + at, end - at);
        else
            memset(ours + at, 0, end - at);

        uint8_t *payload = ds3di_record_add(recorder, tag, 4 + end - at);
        ds3di_record_put(payload, (uint32_t)(slot * size + at));
        memcpy(payload + 4, ours + at, end - at);
    }
}

static void ds3di_record_vram(ds3d_recorder *recorder, const ds3d_vram *vram)
{
    for (size_t slot = 0; slot < 4; slot++)
        ds3di_record_slot(recorder, "TEXM", recorder->texture[slot], vram ? vram->texture[slot] : NULL, slot,
                          DS3D_TEXTURE_SLOT_SIZE);
    for (size_t slot = 0; slot < 8; slot++)
        ds3di_record_slot(recorder, "PALM", recorder->palette[slot], vram ? vram->palette[slot] : NULL, slot,
                          DS3D_PALETTE_SLOT_SIZE);
}

void ds3d_record_begin_frame(ds3d_recorder *recorder, const ds3d_vram *vram)
{
    if (!recorder || recorder->output.lead_in > 0)
        return;
    ds3di_record_end_frame(recorder);
    ds3di_record_flush(recorder); /* so that a host which crashes has handed over its earlier frames */
    ds3di_record_vram(recorder, vram);
    recorder->frame = DS3DI_RECORD_BEGUN;
}

void ds3d_record_update_vram(ds3d_recorder *recorder, const ds3d_vram *vram, unsigned row)
{
    if (!recorder || !ds3di_record_in_frame(recorder) || row >= DS3D_HEIGHT)
        return;
    ds3di_record_draw(recorder, row);
    ds3di_record_vram(recorder, vram);
}

/* Pixel `at` of a picture whose rows start `pitch` pixels apart. */
static uint32_t ds3di_record_pixel(const uint32_t *pixels, size_t pitch, size_t at)
{
    return pixels[at / DS3D_WIDTH * pitch + at % DS3D_WIDTH];
}

static uint32_t ds3di_record_crc(const ds3di_crc_table *table, const uint32_t *pixels, size_t pitch)
{
    uint32_t crc = 0;

    for (size_t y = 0; y < DS3D_HEIGHT; y++)
        crc = ds3di_crc_add(table, crc, pixels + y * pitch, DS3D_WIDTH);
    return crc;
}

static void ds3di_record_rows(ds3d_recorder *recorder, const uint32_t *pixels, size_t pitch)
{
    if (!recorder || !pixels || recorder->frame == DS3DI_RECORD_NO_FRAME)
        return;
    ds3di_record_end_frame(recorder);
    if (recorder->output.flags & DS3D_RECORD_PIXELS) {
        uint8_t *payload = ds3di_record_add(recorder, "PIXL", sizeof *pixels * DS3DI_RECORD_PIXEL_COUNT);
        for (size_t at = 0; at < DS3DI_RECORD_PIXEL_COUNT; at++)
            ds3di_record_put(payload + 4 * at, ds3di_record_pixel(pixels, pitch, at));
    } else {
        ds3di_record_add_word(recorder, "FCRC", ds3di_record_crc(&recorder->crc_table, pixels, pitch));
    }
}

void ds3d_record_picture(ds3d_recorder *recorder, const uint32_t *pixels)
{
    ds3di_record_rows(recorder, pixels, DS3D_WIDTH);
}

/* ---- The geometry engine ---- */

void ds3d_record_write_fifo(ds3d_recorder *recorder, const uint32_t *words, size_t taken)
{
    for (size_t i = 0; recorder && i < taken; i++)
        ds3di_record_put(ds3di_record_add_item(recorder, "FIFO", 4), words[i]);
}

/* A trace cannot hold an odd width, an unaligned address or a very high one, and the engine ignores them all. */
void ds3d_record_write(ds3d_recorder *recorder, uint32_t address, unsigned width, uint32_t value)
{
    if (!recorder || (width != 1 && width != 2 && width != 4) || address & (0xF0000000U | (width - 1)))
        return;
    if (width == 4 && address - DS3DI_RECORD_GXFIFO < DS3DI_RECORD_GXFIFO_BYTES) {
        ds3d_record_write_fifo(recorder, &value, 1);
    } else {
        uint8_t *item = ds3di_record_add_item(recorder, "WRIT", 8);
        ds3di_record_put(item, (uint32_t)width << 28 | address);
        ds3di_record_put(item + 4, value);
    }
}

/* Joining TICKs changes nothing, and keeps the trace of a host that steps every cycle small. */
void ds3d_record_run(ds3d_recorder *recorder, uint32_t cycles)
{
    if (!recorder || !recorder->timed || cycles == 0)
        return;

    uint8_t *payload = ds3di_record_buffer(recorder) + recorder->last + DS3DI_RECORD_HEADER_BYTES;
    if (ds3di_record_last_is(recorder, "TICK") && ds3di_record_get(payload) <= UINT32_MAX - cycles)
        ds3di_record_put(payload, ds3di_record_get(payload) + cycles);
    else
        ds3di_record_add_word(recorder, "TICK", cycles);
}

/* Switching rendering off empties the frame that is fetched next, so the one in use is fetched before it. */
void ds3d_record_set_power(ds3d_recorder *recorder, uint32_t powcnt1)
{
    if (!recorder)
        return;
    if (recorder->frame == DS3DI_RECORD_BEGUN)
        ds3di_record_draw(recorder, 0);
    ds3di_record_add_word(recorder, "POWR", powcnt1);
}

void ds3d_record_vblank(ds3d_recorder *recorder)
{
    if (!recorder)
        return;
    ds3di_record_end_frame(recorder);
    ds3di_record_add(recorder, "LTCH", 0);
    recorder->output.lead_in -= recorder->output.lead_in > 0;
}

void ds3d_record_state(ds3d_recorder *recorder, const ds3d_geometry *geometry)
{
    if (!recorder)
        return;
    ds3di_record_end_frame(recorder);

    const size_t most = ds3d_save(geometry, NULL, 0);
    ds3di_record_resize(recorder, ds3d_save(geometry, ds3di_record_add(recorder, "STAT", most), most));
}

/* ---- Starting and stopping ---- */

/* Copies a struct that starts with its size, by the rule in ds3d.h. This file can be compiled apart from the engine. */
static void ds3di_record_read_sized(void *whole, size_t whole_size, const void *given)
{
    const uint32_t size = given ? *(const uint32_t *)given : 0;

    memset(whole, 0, whole_size);
    if (given)
        memcpy(whole, given, size != 0 && size < whole_size ? size : whole_size);
}

static int ds3di_record_read_output(ds3d_record_output *whole, const ds3d_record_output *given)
{
    ds3di_record_read_sized(whole, sizeof *whole, given);
    return whole->write && !(whole->flags & ~(uint32_t)DS3D_RECORD_PIXELS);
}

/* Room for the largest record, in whole words. A slot of texture memory is smaller than a picture. */
static size_t ds3di_record_capacity(void)
{
    const size_t state = ds3d_save(NULL, NULL, 0), picture = sizeof(uint32_t) * DS3DI_RECORD_PIXEL_COUNT;

    return DS3DI_RECORD_HEADER_BYTES + ((state > picture ? state : picture) + 3) / 4 * 4;
}

static size_t ds3di_recorder_bytes(void) { return sizeof(ds3d_recorder) + ds3di_record_capacity(); }

size_t ds3d_recorder_size(const ds3d_record_output *output)
{
    ds3d_record_output whole;

    return ds3di_record_read_output(&whole, output) ? ds3di_recorder_bytes() : 0;
}

ds3d_recorder *ds3d_record_start(void *memory, size_t size, const ds3d_geometry *geometry, const ds3d_config *config,
                                 const ds3d_record_output *output)
{
    ds3d_recorder *recorder = (ds3d_recorder *)memory;
    const size_t needed = ds3d_recorder_size(output);
    ds3d_config whole;

    if (!memory || (uintptr_t)memory % 8 || !geometry || needed == 0 || size < needed)
        return NULL;
    memset(recorder, 0, sizeof *recorder);
    ds3di_record_read_output(&recorder->output, output);
    ds3di_crc_fill_table(&recorder->crc_table);
    recorder->capacity = ds3di_record_capacity();
    ds3di_record_read_sized(&whole, sizeof whole, config);
    recorder->timed = (whole.flags & DS3D_TIMED) != 0;

    /* The file's header has the shape of a record's, with the version in the place of the size. */
    ds3di_record_add(recorder, "GXTR", 0);
    ds3di_record_put(ds3di_record_buffer(recorder) + 4, 1);
    if (recorder->timed)
        ds3di_record_add(recorder, "CLCK", 0);
    ds3d_record_state(recorder, geometry);
    return recorder;
}

int ds3d_record_stop(ds3d_recorder *recorder)
{
    if (!recorder)
        return 0;
    ds3di_record_end_frame(recorder);
    ds3di_record_flush(recorder);
    recorder->stopped = 1;
    return !recorder->failed;
}

#endif
