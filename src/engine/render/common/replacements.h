/* What a renderer knows of its texture pack. ../texture/packs.h keeps it up to date while a frame is planned, and the
 * back ends read each material's *replacement*. */
#ifndef DS3DI_RENDER_COMMON_REPLACEMENTS_H
#define DS3DI_RENDER_COMMON_REPLACEMENTS_H

#include "texture_memory.h"

/* A pack's picture for a texture, and the *fade* by which it follows the texture's palette: channel k of a six-bit
 * colour c becomes (c * gain[k] + bias[k]) / 64, rounded down and limited to 0..63. The dividend fits 16 signed bits.
 */
typedef struct {
    ds3d_picture picture; /* `rgba` is null if the texture is not replaced */
    int16_t gain[3], bias[3];
    bool faded; /* otherwise the two arrays mean nothing */
} ds3di_replacement;

/* The pack's tables are apart from the cache of decoded images, whose history differs between back ends. What they
 * hold follows from the contents of memory and the order of frames alone. Times are values of ds3di_vram_copy.now. */
enum {
    DS3DI_SURVEY_BITS = 9, /* these three are the logarithms of a table's size */
    DS3DI_ARRIVAL_BITS = 10,
    DS3DI_VIEW_BITS = 12, /* twice as many as a native frame can have */
    DS3DI_ORIGINALS = 512,
    DS3DI_ORIGINAL_CHAINS = 1024,
    DS3DI_MOST_SAMPLES = 256,
    DS3DI_SAMPLE_GROUP = 16,
    DS3DI_MOST_LISTED = DS3DI_MOST_SAMPLES + 32 /* no format hides more entries than that */
};

/* The key of a place in a table of surveys, arrivals or views. */
typedef struct {
    uint32_t param, palette; /* as in a ds3di_cache_entry; `param` is 0 in a free place */
    uint64_t used_at;
} ds3di_pack_key;

/* A *survey* is what an image's texel data says, whatever its palette. Surveys only save work: no decision
 * depends on which of them are kept. */
typedef struct {
    uint64_t content; /* a checksum of the data, format and size, but not of the address */
    uint64_t checked_at;

    /* The palette entries that it uses. Those that can be seen, the *samples*, come first, and are repeated to fill
     * whole groups. If there are too many to list, the samples are an even choice, and all lie in the range given. */
    uint16_t entries[DS3DI_MOST_LISTED];
    uint16_t sample_count, entry_count;
    uint16_t range_first, range_count; /* 0 if all are listed */
} ds3di_survey;

/* An *original* is a texture for which the pack has given a picture. */
typedef struct {
    uint64_t content, color_sum; /* as in a view */
    uint64_t used_at;
    ds3d_picture picture;
    uint16_t next;                       /* in its chain: an index + 1, or 0 at the end */
    uint16_t colors[DS3DI_MOST_SAMPLES]; /* of its survey's samples, in RGB555 */
} ds3di_original;

typedef struct {
    ds3di_original at[DS3DI_ORIGINALS];
    uint16_t chains[DS3DI_ORIGINAL_CHAINS]; /* by content, newest first: an index + 1, or 0 */
    uint32_t count;
    uint32_t additions; /* ever, modulo 2^32 */
} ds3di_originals;

/* A *view* is an image with a palette address, followed from frame to frame. */
typedef struct {
    ds3di_replacement replacement;
    uint64_t content, color_sum; /* its survey's checksum, and one of the colours that it uses */
    uint64_t busy_until;         /* its palette counts as changing before this time */
    uint64_t asked_at;
    uint32_t additions; /* the originals', when it last looked among them */
    uint16_t original;  /* the last that it showed: an index + 1, or 0 */
    bool answered;      /* the pack's answer for these colours is known */
    bool was_found;     /* the last answer was a picture */
} ds3di_view;

/* When an image gained views. A game can fade by stepping through palette addresses, and each step is a new view. */
typedef struct {
    uint64_t content;
    uint64_t first_at, latest_at;
    bool keep_coming; /* the latest came shortly after another, other than the first */
} ds3di_arrivals;

/* How many more texels this frame may hash for palettes that change. */
typedef struct {
    uint64_t frame;
    int32_t for_changes, for_cycles, for_others;
    uint64_t turn,
        next_turn; /* a view that was asked about later than `turn`, unless 0, gives way to those that waited */
} ds3di_hash_budget;

/* A checksum for each page of the palette space, and when it was made. */
typedef struct {
    uint64_t sum, made_at;
} ds3di_page_sum;

typedef struct {
    ds3d_texture_pack pack;
    ds3di_replacement replacements[DS3D_MAX_WIDE_POLYGONS]; /* by material */
    ds3di_pack_key survey_keys[1 << DS3DI_SURVEY_BITS], arrival_keys[1 << DS3DI_ARRIVAL_BITS],
        view_keys[1 << DS3DI_VIEW_BITS];
    ds3di_survey surveys[1 << DS3DI_SURVEY_BITS];
    ds3di_arrivals arrivals[1 << DS3DI_ARRIVAL_BITS];
    ds3di_view views[1 << DS3DI_VIEW_BITS];
    ds3di_originals originals;
    ds3di_page_sum page_sums[(int)DS3DI_PALETTE_BYTES / DS3DI_PAGE_BYTES];
    ds3di_hash_budget budget;
} ds3di_packs;

DS3DI_INLINE uint32_t ds3di_fade_texel(const ds3di_replacement *replacement, uint32_t texel)
{
    uint32_t faded = texel & DS3DI_ALPHA;

    for (int k = 0; k < 3; k++) {
        const int32_t sum = (int32_t)ds3di_channel(texel, k) * replacement->gain[k] + replacement->bias[k];
        faded |= (uint32_t)ds3di_clamp(ds3di_shr(sum, 6), 0, 63) << 8 * k;
    }
    return faded;
}

#endif
