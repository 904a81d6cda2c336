/* What a trace's optional records tell of the console round the 3D engine: where each write came from, how VRAM was
 * mapped, and main RAM (docs/trace-format.md, The guest's records). A reader that has a trace_guest gives it every
 * record. The other half of this file makes those records. */
#ifndef TRACE_GUEST_H
#define TRACE_GUEST_H

#include "base/array.h"
#include "format.h"

enum {
    GUEST_RAM_ADDRESS = 0x02000000,
    GUEST_RAM_BYTES = 4 << 20,
    GUEST_BANKS = 9,
    GUEST_KEPT_WRITES = 1 << 20, /* at least so many of the latest */
    GUEST_OTHER_WRITER = 1       /* in the place of an instruction: a DMA, or the ARM7 */
};

typedef enum guest_sender { GUEST_UNKNOWN, GUEST_CPU, GUEST_DMA } guest_sender;

/* An instruction's address, with bit 0 set if it is a Thumb one; or the address from which a DMA read. */
typedef struct guest_origin {
    guest_sender sender;
    uint32_t address;
} guest_origin;

typedef struct guest_write {
    uint64_t offset; /* of its value, in the trace */
    guest_origin origin;
    uint32_t value;
    bool is_packed; /* it went to GXFIFO */
} guest_write;

/* All zero is a new one. */
typedef struct trace_guest {
    bool keeps_all_writes; /* the caller may set this; otherwise it keeps those that have an origin */
    bool has_origins, has_mapping, failed;
    uint8_t vramcnt[GUEST_BANKS];
    uint8_t *ram, *writers; /* GUEST_RAM_BYTES each, or null if the trace has none */
    ARRAY(guest_write) writes;

    /* The runs of the last `orig` record, from `next_run` on, which are for writes that have yet to come. */
    byte_array runs;
    size_t next_run;
} trace_guest;

/* Sets `failed` if memory is short. A record of the wrong size is passed over, as an unknown one is. */
void guest_note(trace_guest *self, const trace_record *record);
void guest_free(trace_guest *self);

/* Whether it is one of the four records. */
bool guest_takes(const trace_record *record);

/* These take a null guest, which knows nothing. `offset` lies in a write's value, or in its access before that. */
const guest_write *guest_find_write(const trace_guest *self, uint64_t offset);
guest_origin guest_origin_at(const trace_guest *self, uint64_t offset);

/* Main RAM repeats up to 0x03000000. */
static inline bool guest_is_ram(uint32_t address) { return address >> 24 == GUEST_RAM_ADDRESS >> 24; }
static inline uint32_t guest_ram_offset(uint32_t address) { return address % GUEST_RAM_BYTES; }

/* What last wrote the word at an offset in RAM, within the frames before RAM was recorded: an instruction,
 * GUEST_OTHER_WRITER, or 0 for nothing. */
uint32_t guest_writer(const trace_guest *self, uint32_t offset);

/* The bank, 'A' to 'G', that holds a byte of texture or palette memory, and the byte's address while that bank is
 * mapped to the processor. The bank is 0 if none is known. */
typedef struct guest_vram_place {
    char bank;
    uint32_t address;
} guest_vram_place;

guest_vram_place guest_locate_vram(const trace_guest *self, unsigned space, uint32_t offset);

/* The same by the GUEST_BANKS values of VRAMCNT: in the first bank that has the byte, or in one alone. */
guest_vram_place guest_locate_in_banks(const uint8_t *vramcnt, unsigned space, uint32_t offset);
guest_vram_place guest_locate_in_bank(const uint8_t *vramcnt, unsigned bank, unsigned space, uint32_t offset);

/* ---- Making the records. These append whole records, and return false if memory is short. ---- */

typedef guest_origin guest_origin_source(void *user, uint64_t offset, uint32_t value);

/* Appends to an `orig` record's payload the runs for a WRIT or FIFO record. `source` is asked for each write in turn.
 */
bool guest_add_runs(byte_array *runs, const trace_record *record, guest_origin_source *source, void *user);

bool guest_add_record(byte_array *out, const char *tag, const uint8_t *payload, size_t size);

/* `mram` or `wrot` records for what differs from `before`, which is null for zeros. */
bool guest_add_changes(byte_array *out, const char *tag, const uint8_t *now, const uint8_t *before);

/* The next stretch of whole blocks of 256 bytes that differs from `before`, at `*start` or later. Returns its length.
 */
size_t trace_next_change(const uint8_t *now, const uint8_t *before, size_t size, size_t *start);

#endif
