/* Converts an emulator's save state with the command's own code. page/states.js is the other side. */
#include <errno.h>
#include <zlib.h>

#include "states/convert.h"
#include "viewer.h"

/* Gives the length of a zlib stream's contents, or -1 if it is damaged or they need more room. */
int32_t IMPORT(inflate)(uint8_t *out, size_t room, const uint8_t *packed, size_t size);

/* zlib is not built for WebAssembly, and this is all that states/ calls of it. */
int uncompress(Bytef *dest, uLongf *destLen, const Bytef *source, uLong sourceLen)
{
    const int32_t length = page_inflate(dest, *destLen, source, sourceLen);

    if (length < 0)
        return Z_DATA_ERROR;
    *destLen = (uLongf)length;
    return Z_OK;
}

bool EXPORT(is_state)(uint32_t first_word)
{
    return state_has_magic((blob){(uint8_t *)&first_word, sizeof first_word});
}

/* Frees the state. Gives the address and the size of its trace, which comes from malloc, or the cause of a failure. */
void EXPORT(convert_state)(uint8_t *bytes, size_t size)
{
    blob trace = {NULL, 0};
    failure why;

    /* A memory stream of wasi-libc drops what it has no room for, and sets no error but errno. */
    errno = 0;
    const bool converted =
        state_convert((blob){bytes, size}, &trace, &why) && (errno != ENOMEM || fail_for_memory(&why));

    free(bytes);
    if (!converted) {
        free(trace.data);
        put_text(page, NULL, why.cause);
        return;
    }
    put_memory(trace.data, trace.size);
}
