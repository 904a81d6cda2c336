/* A burst into an engine that is `immediate` and has no observer, specialised for each back end. The host's words go
 * in, and whole commands are executed straight from that buffer, with no entries made. bursts.h compiles it and
 * calls it. */
#include "../geometry/specialise.h"
#include "decoder.h"
#include "execute.h"

/* Where a burst has got to. It has *room* before `roomy_end`: a command word and eight parameters, the most that four
 * of the commonest codes take. */
typedef struct {
    const uint32_t *words, *roomy_end;
    uint32_t codes; /* as in ds3di_decoder */
} ds3di_simd(burst);

/* Moves past a code with `count` parameters, and on to the next command word if that has room. */
DS3DI_INLINE void ds3di_simd(pass_code)(ds3di_simd(burst) * at, size_t count)
{
    at->words += count;
    at->codes >>= 8;
    if (!at->codes && DS3DI_LIKELY(at->words < at->roomy_end))
        at->codes = *at->words++;
}

/* Executes the next code if it is this one, which takes one word. */
DS3DI_INLINE bool ds3di_simd(execute_if)(ds3d_geometry *gx, ds3di_simd(burst) * at, uint32_t code)
{
    if ((at->codes & 0xFF) != code)
        return false;
    ds3di_execute_command(gx, code, at->words, 0, false, NULL, ds3di_simd(backend));
    ds3di_simd(pass_code)(at, 1);
    return true;
}

/* A shortcut past the decoder, which starts with room: executes vertices, each with the commands that usually come
 * before it. Tests in that order are predicted better than a jump through a table. */
DS3DI_INLINE void ds3di_simd(execute_vertices)(ds3d_geometry *gx, ds3di_simd(burst) * at)
{
    for (;;) {
        ds3di_simd(execute_if)(gx, at, DS3DI_TEXCOORD);
        if (ds3di_simd(execute_if)(gx, at, DS3DI_NORMAL) || ds3di_simd(execute_if)(gx, at, DS3DI_COLOR))
            ds3di_simd(execute_if)(gx, at, DS3DI_TEXCOORD);

        const uint32_t code = at->codes & 0xFF;
        ds3di_position position;
        if (DS3DI_LIKELY(code == DS3DI_VTX_16)) {
            position = ds3di_next_position(0, DS3DI_VTX_16, at->words);
            ds3di_simd(pass_code)(at, 2);
        } else if (ds3di_is_vertex(code)) {
            position = ds3di_next_position(gx->position, code, at->words);
            ds3di_simd(pass_code)(at, 1);
        } else if (code == DS3DI_END_VTXS) {
            ds3di_simd(pass_code)(at, 0);
            continue;
        } else if (ds3di_simd(execute_if)(gx, at, DS3DI_BEGIN_VTXS) ||
                   ds3di_simd(execute_if)(gx, at, DS3DI_POLYGON_ATTR) ||
                   ds3di_simd(execute_if)(gx, at, DS3DI_TEXIMAGE_PARAM) ||
                   ds3di_simd(execute_if)(gx, at, DS3DI_PLTT_BASE)) {
            continue;
        } else {
            return;
        }
        if (ds3di_submit_vertex(gx, position, ds3di_simd(backend)))
            ds3di_finish_inline(gx, ds3di_simd(backend));
    }
}

/* Starts at a command word, with the parameter buffer empty. Stops at a command that is cut short or is not ordinary,
 * and returns the next word. A NOP entry does nothing in an untimed engine. */
DS3DI_FLATTEN const uint32_t *ds3di_simd(execute_burst)(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end)
{
    ds3di_simd(burst) at = {words, end - words > 8 ? end - 8 : words, 0};

    while (at.codes || at.words != end) {
        if (!at.codes)
            at.codes = *at.words++;
        if (DS3DI_LIKELY(at.words < at.roomy_end))
            ds3di_simd(execute_vertices)(gx, &at);

        const uint32_t code = at.codes & 0xFF, *parameters = at.words;
        const size_t count = ds3di_parameter_counts[code];
        if (DS3DI_UNLIKELY(!ds3di_is_ordinary(code)) || DS3DI_UNLIKELY(count > (size_t)(end - parameters))) {
            ds3di_open_codes(&gx->queue.decoder, at.codes);
            return parameters;
        }
        at.words += count;
        at.codes >>= 8;
        ds3di_execute_whole(gx, code, parameters);
    }
    return at.words;
}
