/* The GXFIFO decoder (registers.md, Writing to GXFIFO). Words go in, and entries come out: a command code with one
 * word each. The rule of packed commands is ds3di_decode, which knows nothing of where entries go. It is inlined
 * into each caller: ports.h for a single write, the two loops of bursts.h, and ds3d_decode_word for debuggers.
 *
 * A *command word* holds four codes, lowest byte first, and their parameters follow it. A *bare* code is one that
 * takes no parameters. */
#ifndef DS3DI_FIFO_DECODER_H
#define DS3DI_FIFO_DECODER_H

#include "../geometry/types.h"

/* What one step of the decoder has made: so many entries with this code. Those of parameters have one word each. */
typedef struct {
    uint32_t code, entries;
} ds3di_decoded;

DS3DI_INLINE uint32_t ds3di_next_code(const ds3di_decoder *decoder) { return decoder->codes & 0xFF; }

/* Goes to the start of the lowest of these codes. */
DS3DI_INLINE void ds3di_open_codes(ds3di_decoder *decoder, uint32_t codes)
{
    decoder->codes = codes;
    decoder->words_left = ds3di_parameter_counts[codes & 0xFF];
}

/* Whether the next step needs no word. A write is not over until this is false. */
DS3DI_INLINE bool ds3di_at_bare_code(const ds3di_decoder *decoder) { return !decoder->words_left && decoder->codes; }

/* The most words that the next step can take. */
DS3DI_INLINE uint32_t ds3di_words_wanted(const ds3di_decoder *decoder)
{
    return decoder->codes ? decoder->words_left : 1;
}

/* Takes one step, with `count` words: from 1 to ds3di_words_wanted, or 0 at a bare code. */
DS3DI_INLINE ds3di_decoded ds3di_decode(ds3di_decoder *decoder, const uint32_t *words, uint32_t count)
{
    ds3di_decoded step = {DS3DI_NOP, 0};

    if (!decoder->codes) { /* A command word makes no entry, except that one of all zeros makes a NOP. */
        step.entries = *words == 0;
        ds3di_open_codes(decoder, *words);
        return step;
    }

    /* Each parameter makes an entry. So does a bare code, except that a zero is skipped. */
    step.code = ds3di_next_code(decoder);
    step.entries = count ? count : step.code != DS3DI_NOP;
    decoder->words_left -= count;
    if (!decoder->words_left)
        ds3di_open_codes(decoder, decoder->codes >> 8);
    return step;
}

/* A decoder from the host's values. Between writes, a command word is open only while its lowest code waits for a
 * parameter. Anything else counts as none. */
DS3DI_INLINE ds3di_decoder ds3di_checked_decoder(uint32_t codes, uint32_t words_left)
{
    const bool open = words_left - 1 < ds3di_parameter_counts[codes & 0xFF];
    const ds3di_decoder decoder = {open ? codes : 0, open ? words_left : 0};
    return decoder;
}

/* One step of ds3d_decode_word, which also follows the code's byte in its command word. Returns the next free entry. */
DS3DI_INLINE ds3d_entry *ds3di_decode_to_entry(ds3di_decoder *open, uint32_t *byte, uint32_t word, uint32_t count,
                                               ds3d_entry *entry)
{
    const bool is_command_word = !open->codes, ends_code = open->words_left == count;
    const ds3di_decoded step = ds3di_decode(open, &word, count);

    if (is_command_word)
        *byte = 0;
    if (step.entries) {
        entry->word = word;
        entry->code = (uint16_t)step.code;
        entry++->byte = (uint16_t)*byte;
    }
    *byte += ends_code;
    return entry;
}

unsigned ds3d_decode_word(ds3d_decoder *decoder, uint32_t word, ds3d_entry *entries)
{
    ds3di_decoder open = ds3di_checked_decoder(decoder->open_codes, decoder->open_words);
    ds3d_entry *next = ds3di_decode_to_entry(&open, &decoder->byte, word, 1, entries);

    while (ds3di_at_bare_code(&open))
        next = ds3di_decode_to_entry(&open, &decoder->byte, 0, 0, next);
    decoder->open_codes = open.codes;
    decoder->open_words = open.words_left;
    return (unsigned)(next - entries);
}

#endif
