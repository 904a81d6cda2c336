/* A burst into an engine that is `immediate` and has no observer, specialised for each back end. The host's words go
 * in, and whole commands are executed straight from that buffer, with no entries made. bursts.h compiles it and
 * calls it. */
#include "../geometry/specialise.h"
#include "decoder.h"
#include "execute.h"

/* Returns the word after the command's parameters. */
DS3DI_INLINE const uint32_t *ds3di_simd(execute_from)(ds3d_geometry *gx, uint32_t code, const uint32_t *words)
{
    ds3di_execute_command(gx, code, words, 0, false, NULL, ds3di_simd(backend));
    return words + ds3di_parameter_counts[code];
}

/* A shortcut past the decoder: executes the leading codes that are among the five commonest, and returns the rest. It
 * needs eight words, the most that four of them take. Tests are predicted better than a jump through a table. */
DS3DI_INLINE uint32_t ds3di_simd(execute_common)(ds3d_geometry *gx, uint32_t codes, const uint32_t **words)
{
    for (;; codes >>= 8) {
        if ((codes & 0xFF) == DS3DI_TEXCOORD) {
            *words = ds3di_simd(execute_from)(gx, DS3DI_TEXCOORD, *words);
            codes >>= 8;
        }
        if ((codes & 0xFF) == DS3DI_VTX_16)
            *words = ds3di_simd(execute_from)(gx, DS3DI_VTX_16, *words);
        else if ((codes & 0xFF) == DS3DI_NORMAL)
            *words = ds3di_simd(execute_from)(gx, DS3DI_NORMAL, *words);
        else if (!codes)
            return 0;
        else if ((codes & 0xFF) == DS3DI_COLOR)
            *words = ds3di_simd(execute_from)(gx, DS3DI_COLOR, *words);
        else if ((codes & 0xFF) == DS3DI_VTX_XY)
            *words = ds3di_simd(execute_from)(gx, DS3DI_VTX_XY, *words);
        else
            return codes;
    }
}

/* Starts at a command word, with the parameter buffer empty. Stops at a command that is cut short or is not ordinary,
 * and returns the next word. A NOP entry does nothing in an untimed engine. */
DS3DI_FLATTEN const uint32_t *ds3di_simd(execute_burst)(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    const uint32_t *const roomy_end = end - words > 8 ? end - 8 : words;

    while (words != end) {
        ds3di_decoder decoder = {0, 0};
        ds3di_decode(&decoder, words++, 1);
        while (decoder.codes) {
            const uint32_t codes =
                DS3DI_LIKELY(words < roomy_end) ? ds3di_simd(execute_common)(gx, decoder.codes, &words) : decoder.codes;
            if (DS3DI_LIKELY(!codes))
                break;
            ds3di_open_codes(&decoder, codes);
            if (decoder.words_left > (size_t)(end - words) || !ds3di_is_ordinary(ds3di_next_code(&decoder))) {
                gx->queue.decoder = decoder;
                return words;
            }

            const uint32_t count = decoder.words_left;
            ds3di_execute_whole(gx, ds3di_decode(&decoder, words, count).code, words);
            words += count;
        }
    }
    return words;
}
