/* The renderer's copy of texture memory, and its cache of decoded textures. The code in ../texture keeps both up to
 * date while a frame is planned, and the back ends only read them. */
#ifndef DS3DI_RENDER_COMMON_TEXTURE_MEMORY_H
#define DS3DI_RENDER_COMMON_TEXTURE_MEMORY_H

#include "texel.h"

/* The copy holds the texture space and then the palette space, and is refreshed page by page. */
enum {
    DS3DI_PAGE_BYTES = 256,
    DS3DI_VRAM_BYTES = DS3DI_TEXTURE_BYTES + DS3DI_PALETTE_BYTES,
    DS3DI_PAGES = DS3DI_VRAM_BYTES / DS3DI_PAGE_BYTES
};

/* Times are values of `now`, which counts the calls that have read the host's memory. */
typedef struct {
    uint8_t bytes[DS3DI_VRAM_BYTES + 64]; /* a gather reads a whole word at any address */
    uint64_t changed_at[DS3DI_PAGES];     /* when each page was last found to differ */
    uint8_t dirty[DS3DI_PAGES];           /* the host's bytes may differ from the copy's */
    ds3d_vram host, own;                  /* the host's slots, and slots that point into `bytes` */
    uint64_t now;
    uint64_t dirty_at, last_change; /* the latest time at which any page was dirty, and at which any differed */
} ds3di_vram_copy;

/* The cache holds texels in DS3D_FORMAT_6665. */
enum {
    DS3DI_CACHE_TEXELS = 416 * 1024,
    DS3DI_LARGEST_CACHED = 256 * 1024 /* decoding more could cost more than drawing with it */
};

#define DS3DI_UNCACHED UINT32_MAX

/* One texture with one palette. */
typedef struct {
    uint32_t param;         /* TEXIMAGE_PARAM, with only the bits that the image depends on; 0 in a free entry */
    uint32_t palette;       /* a byte address */
    uint32_t palette_bytes; /* how far its texels reach into the palette */
    uint32_t first_texel;   /* an index into ds3d_renderer.decoded, or DS3DI_UNCACHED */
    uint64_t checked_at;    /* when its memory was last compared; 0 if never */
    bool stale;             /* that has changed since the image was last decoded */
} ds3di_cache_entry;

typedef struct {
    ds3di_cache_entry *entries; /* a hash table with linear probing, with room for two frames' textures */
    int entry_bits;             /* the logarithm of its size */
    uint32_t entry_count, texel_count;
    uint32_t texels_in_use; /* by the present frame */
    bool overflowed;        /* an image has found no room since the cache was emptied */
} ds3di_cache;

#endif
