/* The GXFIFO decoder (registers.md, Writing to GXFIFO). Words go in, and entries come out: a command code with one
 * word each. The rule of packed commands is ds3di_decode, which knows nothing of where entries go. It is inlined
 * into each caller: ports.h for a single write, the two loops of bursts.h, and ds3d_decode_word for debuggers.
 *
 * A *command word* holds four codes, lowest byte first, and their parameters follow it. A *bare* code is one that
 * takes no parameters. */
#ifndef DS3DI_FIFO_DECODER_H
#define DS3DI_FIFO_DECODER_H

#include "../geometry/types.h"

/* What one step of the decoder did. */
typedef struct {
    uint32_t code;
    uint32_t entries; /* how many it made with that code: one for each word that it used, if it used any */
    uint32_t words;   /* how many it used */
} ds3di_decoded;

DS3DI_INLINE uint32_t ds3di_next_code(const ds3di_decoder *decoder) { return decoder->codes & 0xFF; }

/* The decoder at the start of the lowest of these codes. */
DS3DI_INLINE ds3di_decoder ds3di_decoder_at(uint32_t codes)
{
    const ds3di_decoder decoder = {codes, ds3di_parameter_counts[codes & 0xFF]};
    return decoder;
}

/* Whether the next step needs no word. A write is not over until this is false. */
DS3DI_INLINE bool ds3di_at_bare_code(const ds3di_decoder *decoder) { return !decoder->words_left && decoder->codes; }

/* Takes one step, with `available` words at `words`. There must be at least one, except at a bare code. */
DS3DI_INLINE ds3di_decoded ds3di_decode(ds3di_decoder *decoder, const uint32_t *words, size_t available)
{
    ds3di_decoded step = {ds3di_next_code(decoder), 0, 0};

    if (decoder->words_left) { /* parameters: each makes an entry */
        step.entries = step.words = available < decoder->words_left ? (uint32_t)available : decoder->words_left;
        decoder->words_left -= step.words;
        if (!decoder->words_left)
            *decoder = ds3di_decoder_at(decoder->codes >> 8);
    } else if (decoder->codes) { /* a bare code: it makes one entry, but a zero is skipped */
        step.entries = step.code != DS3DI_NOP;
        *decoder = ds3di_decoder_at(decoder->codes >> 8);
    } else { /* a command word: if it is all zero, it makes one NOP entry */
        step.code = DS3DI_NOP;
        step.entries = *words == 0;
        step.words = 1;
        *decoder = ds3di_decoder_at(*words);
    }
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

unsigned ds3d_decode_word(ds3d_decoder *decoder, uint32_t word, ds3d_entry *entries)
{
    ds3di_decoder open = ds3di_checked_decoder(decoder->open_codes, decoder->open_words);
    uint32_t byte = open.codes ? decoder->byte : 0;
    unsigned count = 0;

    do {
        const uint32_t codes = open.codes;
        const ds3di_decoded step = ds3di_decode(&open, &word, 1);
        const ds3d_entry entry = {step.words ? word : 0, (uint16_t)step.code, (uint16_t)byte};
        if (step.entries)
            entries[count++] = entry;
        byte += codes && codes != open.codes;
    } while (ds3di_at_bare_code(&open));
    decoder->open_codes = open.codes;
    decoder->open_words = open.words_left;
    decoder->byte = byte;
    return count;
}

#endif
