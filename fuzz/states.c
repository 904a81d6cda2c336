/* A guest runs, its state is saved and then damaged, and the guest goes on. A state that is refused must change
 * nothing. One that loads must run safely, save as a state that loads, and behave alike on every back end.
 *
 * Describing a state as edits keeps inputs short, and nearly all of them get past the header. */
#include <string.h>

#include "fuzz.h"
#include "rig/guest.h"
#include "trace/format.h"

enum { STATE_HEADER = 12, STATE_LENGTH_AT = 8, SECTION_HEADER = 8, SECTIONS = 16, MOST_EDITS = 15, MOST_GROWTH = 256 };

/* Its block has room for all that the edits can add. */
typedef struct state {
    uint8_t *bytes;
    size_t size;
} state;

/* The offset of a section's tag: of the one with this number, or else of the last that can be found. */
static size_t find_section(const state *self, unsigned number)
{
    size_t at = STATE_HEADER;

    for (; number > 0; number--) {
        const size_t next = at + SECTION_HEADER + trace_u32(self->bytes + at + 4);
        if (next + SECTION_HEADER > self->size)
            break;
        at = next;
    }
    return at;
}

static void add_to_word(uint8_t *word, uint32_t amount) { trace_put_u32(word, trace_u32(word) + amount); }

static void insert(state *self, size_t at, choices *from, uint32_t count)
{
    const choices given = choices_take(from, count);

    memmove(self->bytes + at + count, self->bytes + at, self->size - at);
    memset(self->bytes + at, 0, count);
    memcpy(self->bytes + at, given.bytes, given.size);
    self->size += count;
    add_to_word(self->bytes + STATE_LENGTH_AT, count);
}

static void add_section(state *self, size_t at, choices *from)
{
    const uint32_t count = choose_up_to(from, 15);

    insert(self, at, from, SECTION_HEADER + count);
    trace_put_u32(self->bytes + at + 4, count);
}

/* Insertions and removals keep the lengths of the section and of the state right. */
static void edit(state *self, choices *from)
{
    const size_t section = find_section(self, choose_up_to(from, SECTIONS - 1)), body = section + SECTION_HEADER;
    const size_t claimed = trace_u32(self->bytes + section + 4);
    const size_t length = claimed < self->size - body ? claimed : self->size - body;
    const size_t at = body + 4 * (choose_up_to(from, 0xFFFF) % (length / 4 + 1));
    const uint32_t kind = choose_up_to(from, 9), amount = choose_up_to(from, 255), span = 4 + 4 * (amount % 16);
    uint8_t *word = self->bytes + at;

    switch (kind) {
    case 0: trace_put_u32(word, amount); break;
    case 1: trace_put_u32(word, choose_word(from)); break;
    case 2: trace_put_u32(word, trace_u32(word) ^ 1U << amount % 32); break;
    case 3: add_to_word(word, amount % 8 - 4); break;
    case 4: word[amount % 4] = (uint8_t)choose_up_to(from, 255); break;
    case 5:
        insert(self, at, from, span);
        add_to_word(self->bytes + section + 4, span);
        break;
    case 6:
        if (at + span <= body + length) {
            memmove(word, word + span, self->size - at - span);
            self->size -= span;
            add_to_word(self->bytes + section + 4, 0 - span);
            add_to_word(self->bytes + STATE_LENGTH_AT, 0 - span);
        }
        break;
    case 7: add_section(self, amount & 1 ? section : self->size, from); break;
    case 8: self->bytes[amount % STATE_HEADER] = (uint8_t)choose_up_to(from, 255); break;
    default: self->bytes[section + amount % SECTION_HEADER] = (uint8_t)choose_up_to(from, 255);
    }
}

/* Returns the result in a block of its exact size. */
static const block *damage(const block *saved, choices *from)
{
    static block room, result;
    state edited = {block_fill(&room, 0, saved->size + (size_t)(MOST_EDITS + 1) * MOST_GROWTH), saved->size};

    memcpy(edited.bytes, saved->bytes, saved->size);
    for (unsigned count = choose_up_to(from, MOST_EDITS); count > 0 && !choices_exhausted(from); count--)
        edit(&edited, from);
    if (one_in(from, 32)) {
        edited.size = choose_up_to(from, 0xFFFF) % edited.size;
        if (one_in(from, 2))
            trace_put_u32(edited.bytes + STATE_LENGTH_AT, (uint32_t)edited.size);
    }
    block_copy(&result, edited.bytes, edited.size);
    return &result;
}

/* With the wide lists, if the guest has any. */
static const block *save(const guest *self)
{
    static block saved;
    const size_t bound = ds3d_save_wide(NULL, NULL, 0);
    const size_t size = ds3d_save_wide(self->engines.plain, block_resize(&saved, bound), bound);

    REQUIRE(size > 0);
    block_resize(&saved, size);
    return &saved;
}

static void go_on(guest *self, choices from)
{
    const block *again = save(self);

    REQUIRE(ds3d_load(self->engines.fast, again->bytes, again->size) == DS3D_LOADED);
    guest_show(self);
    guest_run(self, &from);
    engines_run(&self->engines, 100000);
    engines_vblank(&self->engines);
    guest_show(self);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static guest before, after;
    choices from = choices_from_bytes(data, size);

    guest_reset(&before, &from);
    guest_reset(&after, &from);
    choices edits = choices_take(&from, choose_up_to(&from, 127));
    before.frames_left = 0;
    guest_run(&before, &from);

    const block *damaged = damage(save(&before), &edits);
    REQUIRE(engines_load(&before.engines, NULL, size) == DS3D_STATE_DAMAGED);
    const unsigned result = engines_load(&after.engines, damaged->bytes, damaged->size);
    REQUIRE(engines_load(&before.engines, damaged->bytes, damaged->size) == result);
    if (result != DS3D_LOADED)
        return 0;
    go_on(&after, from);
    if (before.engines.config.extra_columns) { /* only an engine of the same width takes the wide lists */
        before.frames_left = 2;
        go_on(&before, from);
    }
    return 0;
}
