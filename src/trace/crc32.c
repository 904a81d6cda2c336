#include "crc32.h"

/* table[n][byte] is the remainder of that byte with n zero bytes after it. */
static uint32_t table[8][256];

static void fill_table(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 64; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
            table[bit / 8][byte] = crc;
        }
    }
}

static uint32_t fold(uint32_t word, int zeros)
{
    return table[zeros + 3][word & 255] ^ table[zeros + 2][word >> 8 & 255] ^ table[zeros + 1][word >> 16 & 255] ^
           table[zeros][word >> 24];
}

uint32_t trace_crc32(const uint32_t *words, size_t count)
{
    uint32_t crc = UINT32_MAX;

    if (table[0][1] == 0)
        fill_table();
    for (; count >= 2; count -= 2, words += 2)
        crc = fold(crc ^ words[0], 4) ^ fold(words[1], 0);
    return ~(count ? fold(crc ^ words[0], 0) : crc);
}
