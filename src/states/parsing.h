/* What the readers of states share: their limit, the failure for that, and views into a state's bytes. */
#ifndef STATES_PARSING_H
#define STATES_PARSING_H

#include "base/blob.h"
#include "base/failure.h"

enum { STATE_LIMIT_MIB = 64 /* a state of the core at scale 8 has 44 */ };
#define STATE_LIMIT ((size_t)STATE_LIMIT_MIB << 20)

static inline bool fail_for_size(failure *why)
{
    return fail_with(why, "it unpacks past the limit of %d MiB", STATE_LIMIT_MIB);
}

/* `size` bytes from `at` on, or a blob with null data if they pass the end. */
static inline blob blob_slice(blob all, size_t at, size_t size)
{
    return all.data && blob_holds(all, at, size) ? blob_part(all, at, size) : (blob){NULL, 0};
}

/* As u32_at. */
static inline uint8_t u8_at(blob all, size_t at) { return all.data && at < all.size ? all.data[at] : 0; }
static inline int32_t s32_at(blob all, size_t at) { return (int32_t)u32_at(all, at); }

#endif
