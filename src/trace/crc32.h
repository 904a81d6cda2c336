/* zlib's CRC-32, for builds that have only libc. */
#ifndef TRACE_CRC32_H
#define TRACE_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The CRC of `count` words as little-endian bytes. The first call fills a table, and must not race with another. */
uint32_t trace_crc32(const uint32_t *words, size_t count);

#endif
