#include "sources.h"

#include <string.h>

enum { LOOK_BACK = 64, MOST_NEIGHBOURS = 8 };

/* A command's parameters, and the trace's writes of the first and the last. Those are null if it has lost them. */
typedef struct parameters {
    const trace_guest *guest;
    const uint32_t *words;
    uint32_t count;
    const guest_write *first, *last;
} parameters;

static bool holds(const trace_guest *guest, int64_t offset, uint32_t value)
{
    return offset >= 0 && offset <= GUEST_RAM_BYTES - 4 && trace_u32(guest->ram + offset) == value;
}

static bool lies_at(const parameters *self, uint32_t offset)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (!holds(self->guest, offset + 4 * i, self->words[i]))
            return false;
    return true;
}

/* How many of the writes before and after the parameters lie round this copy too, as they do in a list that the
 * processor sends word by word. */
static unsigned count_neighbours(const parameters *self, uint32_t offset)
{
    const guest_write *all = self->guest->writes.at;
    unsigned before = 0, after = 0;

    if (!self->first || !self->last)
        return 0;
    while (before < MOST_NEIGHBOURS && self->first - before > all &&
           holds(self->guest, (int64_t)offset - 4 * ((int64_t)before + 1), (self->first - before - 1)->value))
        before++;
    while (after < MOST_NEIGHBOURS && self->last + after + 1 < all + self->guest->writes.count &&
           holds(self->guest, offset + 4 * (self->count + after), self->last[after + 1].value))
        after++;
    return before + after;
}

/* The offset of the constant that an LDR at `offset` loads from beside the code, or -1 for any other instruction. */
static int64_t constant_of(const uint8_t *ram, uint32_t offset, bool thumb)
{
    const uint32_t code = thumb ? trace_u16(ram + offset) : trace_u32(ram + offset);

    if (thumb)
        return (code & 0xF800) == 0x4800 ? (int64_t)((offset + 4) & ~3U) + 4 * (int64_t)(code & 0xFF) : -1;
    if ((code & 0x0F7F0003) != 0x051F0000)
        return -1;
    return (int64_t)offset + 8 + (code >> 23 & 1 ? 1 : -1) * (int64_t)(code & 0xFFF);
}

/* The address of the nearest constant before an instruction that has this value, or 0. */
static uint32_t find_constant(const trace_guest *guest, guest_origin origin, uint32_t value)
{
    const bool thumb = origin.address & 1;
    const uint32_t step = thumb ? 2 : 4, start = guest_ram_offset(origin.address) & ~(step - 1);

    if (origin.sender != GUEST_CPU || !guest_is_ram(origin.address))
        return 0;
    for (uint32_t back = step; back <= LOOK_BACK * step && back <= start; back += step) {
        const int64_t offset = constant_of(guest->ram, start - back, thumb);
        if (holds(guest, offset, value))
            return GUEST_RAM_ADDRESS + (uint32_t)offset;
    }
    return 0;
}

static void settle(word_source *source, const trace_guest *guest, source_kind kind, uint32_t address)
{
    source->address = GUEST_RAM_ADDRESS + guest_ram_offset(address);
    source->writer = guest_writer(guest, guest_ram_offset(address));
    source->kind = source->writer ? SOURCE_REWRITTEN : kind;
}

/* Lists the copies that stay, and settles on the copy that has most neighbours if no other has as many. Of equal ones,
 * those that the game rewrites make it doubtful: it may well send from there. */
static void search_ram(word_source *source, const parameters *self, uint32_t word)
{
    unsigned most = 0;
    size_t equals = 0, staying_equals = 0;
    uint32_t best = 0;

    for (uint32_t offset = 0; offset < GUEST_RAM_BYTES; offset += 4) {
        if (!lies_at(self, offset))
            continue;

        const unsigned neighbours = count_neighbours(self, offset);
        const bool stays = !guest_writer(self->guest, offset + 4 * word), leads = equals == 0 || neighbours > most;
        if (leads) {
            equals = staying_equals = 0;
            most = neighbours;
            best = offset;
        }
        equals += neighbours == most;
        staying_equals += neighbours == most && stays;
        if (stays && leads) {
            memmove(source->copies + 1, source->copies, sizeof source->copies - sizeof *source->copies);
            source->copies[0] = GUEST_RAM_ADDRESS + offset;
        } else if (stays && source->copy_count < SOURCE_MOST_COPIES) {
            source->copies[source->copy_count] = GUEST_RAM_ADDRESS + offset;
        }
        source->copy_count += stays;
    }
    if (equals == 1 || (equals > 1 && staying_equals == 0))
        settle(source, self->guest, SOURCE_COPY, best + 4 * word);
    else
        source->kind = equals ? SOURCE_SEVERAL : SOURCE_NOWHERE;
}

word_source find_word_source(const source_query *query, inspect_index command, size_t word)
{
    const trace_guest *guest = query->guest;
    const inspect_command *sent = &query->list->commands.at[command];
    const inspect_offset *offsets = query->list->word_offsets.at + sent->first;
    const parameters all = {guest, query->list->words.at + sent->first, sent->parameter_count,
                            guest_find_write(guest, offsets[0]),
                            guest_find_write(guest, offsets[sent->parameter_count - 1])};
    word_source source = {.origin = guest_origin_at(guest, offsets[word])};
    const bool is_read_from_ram = source.origin.sender == GUEST_DMA && guest_is_ram(source.origin.address);
    const uint32_t read_at = guest_ram_offset(source.origin.address) & ~3U;

    for (size_t i = 0; i < query->chosen_count; i++) {
        if (lies_at(&all, guest_ram_offset(query->chosen[i]))) {
            settle(&source, guest, SOURCE_CHOSEN, query->chosen[i] + 4 * (uint32_t)word);
            return source;
        }
    }
    if (is_read_from_ram && holds(guest, read_at, all.words[word]) && !guest_writer(guest, read_at)) {
        settle(&source, guest, SOURCE_DMA, read_at);
        return source;
    }

    search_ram(&source, &all, (uint32_t)word);
    if (is_read_from_ram) { /* it has been rewritten, though perhaps only since the writers were recorded */
        settle(&source, guest, SOURCE_REWRITTEN, read_at);
        return source;
    }

    /* Several words in a row say more than one constant does. */
    const uint32_t constant = find_constant(guest, source.origin, all.words[word]);
    if (constant && (all.count == 1 || source.kind == SOURCE_NOWHERE))
        settle(&source, guest, SOURCE_CONSTANT, constant);
    return source;
}
