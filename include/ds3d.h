/* ds3d: the Nintendo DS 3D engine, geometry and rendering, in one header. MIT licence.
 *
 * Define DS3D_IMPLEMENTATION before including this file in one C or C++ source file. No compiler flags are needed.
 *
 *     ds3d_geometry *gx = ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);
 *     void *memory = malloc(ds3d_renderer_size(NULL));   free this, and gx, at the end
 *     ds3d_renderer *re = ds3d_renderer_init(memory, ds3d_renderer_size(NULL), NULL);
 *
 *     ds3d_write(gx, address, width, value, NULL);       for each write to 0x04000060 or 0x04000320-0x040006A3
 *
 *     ds3d_frame frame = {sizeof frame};
 *     ds3d_vblank(gx, NULL);                             at line 192
 *     ds3d_get_frame(gx, &frame);
 *     ds3d_set_vram(re, &vram);                          at line 215
 *     ds3d_begin_frame(re, &frame);
 *     ds3d_render_rows(re, 0, 0, DS3D_HEIGHT);
 *     const uint32_t *pixels = ds3d_get_row(re, y);
 *
 * The geometry engine holds all that the CPU can observe. The renderer reads a frame and texture memory, and keeps
 * nothing that affects the next frame. Neither has globals, allocation, I/O, threads or locks.
 *
 * A struct that starts with `size` can grow in later versions. Start it from zero, as `ds3d_config config = {.scale =
 * 4}` does. A `size` of 0 means the struct as the implementation's header has it. Set it to the struct's sizeof if the
 * two may be of different versions: the library touches nothing past that, and takes missing fields as zero.
 *
 * Enums name the groups of constants. Parameters and fields are plain integers, whose size no compiler flag changes.
 *
 * Options, to define beside DS3D_IMPLEMENTATION:
 *     DS3D_NO_SIMDE       leave out the `simde` back end, even if SIMDe is on the include path
 *     DS3D_NO_X86         leave out the `sse4.1`, `avx2` and `avx512` back ends
 *     DS3D_BUILD_SHARED   export the public functions from a shared library or DLL */
#ifndef DS3D_H
#define DS3D_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* DS3D_API stands before every function of this header and of its companions. A host may define it itself. */
#if defined(DS3D_API)
#elif defined(_WIN32) && defined(DS3D_BUILD_SHARED)
#define DS3D_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(DS3D_BUILD_SHARED)
#define DS3D_API __attribute__((visibility("default")))
#else
#define DS3D_API
#endif

#define DS3D_VERSION "0.1.0"
#define DS3D_VERSION_MAJOR 0
#define DS3D_VERSION_MINOR 1
#define DS3D_VERSION_PATCH 0

/* A version as one number that grows with each release, for `#if DS3D_VERSION_NUMBER >= DS3D_MAKE_VERSION(0, 1, 0)`. */
#define DS3D_MAKE_VERSION(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))
#define DS3D_VERSION_NUMBER DS3D_MAKE_VERSION(DS3D_VERSION_MAJOR, DS3D_VERSION_MINOR, DS3D_VERSION_PATCH)

/* The implementation's DS3D_VERSION_NUMBER. A shared library's can differ from that of the host's header. */
DS3D_API uint32_t ds3d_version(void);

#define DS3D_WIDTH 256
#define DS3D_HEIGHT 192
#define DS3D_MAX_POLYGONS 2048
#define DS3D_MAX_BANDS 64
#define DS3D_MAX_SCALE 8
#define DS3D_MAX_EXTRA_COLUMNS 127

/* ---- Back ends and configuration ---- */

/* Every back end gives the same bits. */
typedef enum ds3d_backend {
    DS3D_BACKEND_BEST,   /* the fastest that is usable */
    DS3D_BACKEND_SCALAR, /* plain C, always there */
    DS3D_BACKEND_SIMDE,  /* 128 bits through SIMDe: NEON, WebAssembly SIMD, SSE2 */
    DS3D_BACKEND_SSE41,
    DS3D_BACKEND_AVX2,
    DS3D_BACKEND_AVX512
} ds3d_backend;

/* The back ends that this build can use on this processor, fastest first: the one at `rank`, or 0 past the last. */
DS3D_API unsigned ds3d_usable_backend(unsigned rank);

/* "scalar", "simde", "sse4.1", "avx2" or "avx512"; null for any other number. */
DS3D_API const char *ds3d_backend_name(unsigned backend);

/* Bits of ds3d_config.flags. */
typedef enum ds3d_config_flag {
    DS3D_TIMED = 1,            /* geometry: commands take time, which ds3d_run lets pass */
    DS3D_REPORTS_DIRTY = 2,    /* renderer: the host calls ds3d_mark_dirty for every change to texture memory */
    DS3D_KEEP_PLANES = 4,      /* renderer: keep depths and IDs for ds3d_copy_plane */
    DS3D_WHOLE_PIXELS = 8,     /* renderer: when enlarging, leave vertices on the console's whole pixels */
    DS3D_DRAW_OVERLOAD = 16,   /* renderer: leave out what ds3d_measure_frame finds too late; not in a wide frame */
    DS3D_FILTER_TEXTURES = 32, /* renderer: when enlarging, blend between texels */
    DS3D_PACK_LEVELS = 64 /* renderer: each picture of a texture pack is followed by its levels (ds3d_add_levels) */
} ds3d_config_flag;

/* One configuration can serve both halves. Null or all zero means untimed, exact, one band and the best back end. */
typedef struct ds3d_config {
    uint32_t size;
    uint32_t backend; /* a DS3D_BACKEND_ value */
    uint32_t flags;
    uint32_t bands;         /* how many threads may render at once, up to DS3D_MAX_BANDS */
    uint32_t extra_columns; /* widescreen: native columns to add on each side, up to DS3D_MAX_EXTRA_COLUMNS */
    uint32_t scale;   /* renderer: 1 to DS3D_MAX_SCALE. Only scale 1 with no extra columns is the console's picture. */
    uint32_t scale_y; /* renderer: the scale downwards, if it differs; `scale` is then that across */
    uint32_t outline; /* renderer: an enlarged outline's thickness in pixels, to DS3D_MAX_SCALE; 0 for a native pixel */
} ds3d_config;

/* Why a configuration is refused, as a constant sentence for the user; null if it is accepted. */
DS3D_API const char *ds3d_config_error(const ds3d_config *config);

/* ---- Frames: what the geometry engine makes and the renderer draws ---- */

/* Screen positions have this many fraction bits. The console has none: it draws at x >> 7, y >> 7. */
#define DS3D_SUBPIXEL_BITS 7

typedef struct ds3d_vertex {
    uint16_t x, y;  /* from the top left corner, with DS3D_SUBPIXEL_BITS */
    uint32_t depth; /* 24 bits */
    uint16_t w;     /* normalised to 16 bits within the polygon */
    uint16_t color; /* RGB555, red lowest */
    int16_t s, t;   /* in sixteenths of a texel */
} ds3d_vertex;

/* Bits of ds3d_polygon.flags. */
typedef enum ds3d_polygon_flag {
    DS3D_POLYGON_BACK = 1,        /* back-facing */
    DS3D_POLYGON_TRANSLUCENT = 2, /* sorted with the translucent group; the renderer does not look at this */
    DS3D_POLYGON_HIDDEN = 4       /* takes room in polygon RAM but is not drawn: a vertex has w = 0 or y > 192 */
} ds3d_polygon_flag;

typedef struct ds3d_polygon {
    uint32_t attributes;   /* POLYGON_ATTR */
    uint32_t texture;      /* TEXIMAGE_PARAM */
    uint16_t palette;      /* PLTT_BASE */
    uint16_t first_vertex; /* its vertices are consecutive in ds3d_frame.vertices, in the clipper's order */
    uint8_t vertex_count;  /* 2 to 10 */
    uint8_t flags;
    uint16_t number; /* its place in polygon RAM, which is the order of submission */
} ds3d_polygon;

/* The rendering registers, as the hardware lays them out. Bits that the hardware lacks are ignored. */
typedef struct ds3d_registers {
    uint32_t clear_color;
    uint32_t fog_color;
    uint16_t disp3dcnt;
    uint16_t alpha_test_ref;
    uint16_t clear_depth;
    uint16_t clrimage_offset;
    uint16_t fog_offset;
    uint16_t reserved; /* zero */
    uint16_t edge_color[8];
    uint16_t toon_table[32];
    uint8_t fog_table[32];
} ds3d_registers;

/* Each polygon has vertices of its own, since W and depth belong to the polygon. So a list can need two more for
 * each polygon than the 6,144 of vertex RAM. */
#define DS3D_MAX_VERTICES (6144 + 2 * DS3D_MAX_POLYGONS)

/* The limits of a wide frame, which is one with `extra_columns`. Its polygons' `vertex_count` must not add up to more
 * than the second either, which only polygons that share vertices could do. */
#define DS3D_MAX_WIDE_POLYGONS (2 * DS3D_MAX_POLYGONS)
#define DS3D_MAX_WIDE_VERTICES (2 * DS3D_MAX_VERTICES)

/* Bits of ds3d_frame.flags. */
typedef enum ds3d_frame_flag { DS3D_FRAME_W_DEPTH = 1 } ds3d_frame_flag;

/* All that a picture depends on, besides texture memory. A host with its own geometry engine can fill one in. */
typedef struct ds3d_frame {
    uint32_t size;
    uint32_t flags;
    uint32_t polygon_count;       /* up to DS3D_MAX_POLYGONS, or DS3D_MAX_WIDE_POLYGONS */
    uint32_t vertex_count;        /* up to DS3D_MAX_VERTICES, or DS3D_MAX_WIDE_VERTICES */
    const ds3d_polygon *polygons; /* in drawing order */
    const ds3d_vertex *vertices;
    ds3d_registers registers;
    uint32_t extra_columns; /* in a wide frame, x counts from this many columns left of the screen */
} ds3d_frame;

/* The time that a console's renderer needs for a frame. This is an estimate (docs/hardware/timing.md, The renderer). */
typedef struct ds3d_budget {
    uint32_t size;
    uint32_t rdlines;              /* RDLINES_COUNT after this frame: 46 if the renderer keeps its whole lead */
    uint32_t first_late_row;       /* DS3D_HEIGHT if none is late. Otherwise the frame sets DISP3DCNT bit 12. */
    uint32_t cycles[DS3D_HEIGHT];  /* what each row costs; a line of the display lasts 2130 */
    uint16_t reached[DS3D_HEIGHT]; /* a row lacks the polygons from this index on; the frame's count if it is whole */
} ds3d_budget;

/* Works that out from the polygons, without rendering. A frame of one polygon gives that one's cost. Returns 0, and
 * writes nothing, for a frame that is wide or that ds3d_begin_frame would find invalid. */
DS3D_API int ds3d_measure_frame(const ds3d_frame *frame, ds3d_budget *out);

/* ---- The geometry engine ---- */

/* Plain data with no pointers: memcpy can move or copy it, within one build on one machine. */
typedef struct ds3d_geometry ds3d_geometry;

/* Signals. They are levels, and every call that can change them returns them. */
typedef enum ds3d_signal {
    DS3D_IRQ = 1,  /* the condition chosen by GXSTAT bits 30-31 holds */
    DS3D_DMA = 2,  /* the FIFO is less than half full */
    DS3D_STALL = 4 /* a write is held: stop the ARM9 and its DMA */
} ds3d_signal;

#define DS3D_NEVER UINT32_MAX

/* Values of ds3d_event.kind. Later versions may add others. */
typedef enum ds3d_event_kind {
    DS3D_EVENT_COMMAND,
    DS3D_EVENT_POLYGON_STORED,
    DS3D_EVENT_POLYGON_DROPPED
} ds3d_event_kind;

/* Values of ds3d_event.reason. */
typedef enum ds3d_drop_reason {
    DS3D_DROP_FACING = 1,
    DS3D_DROP_OUTSIDE,
    DS3D_DROP_FAR_PLANE,
    DS3D_DROP_RAM_FULL,
    DS3D_DROP_ONE_DOT
} ds3d_drop_reason;

/* Bits of ds3d_event.flags. */
typedef enum ds3d_event_flag {
    DS3D_EVENT_STACK_ERROR = 1, /* COMMAND: it set GXSTAT bit 15, whether or not that was set already */
    DS3D_EVENT_ODD_TRIANGLE =
        2 /* STORED and DROPPED: the second, fourth ... of a strip, whose first two sources swap */
} ds3d_event_flag;

/* A vertex as it was submitted. Coordinates have 12 fraction bits. */
typedef struct ds3d_source_vertex {
    int32_t clip[4];     /* x, y, z and w after the clip matrix */
    int16_t position[3]; /* x, y and z before it */
    uint16_t color;      /* RGB555 */
    int16_t s, t;        /* in sixteenths of a texel */
} ds3d_source_vertex;

/* An event and what it points to last until the observer returns. A vertex command's own event comes before that of
 * the polygon which it completes. */
typedef struct ds3d_event {
    uint32_t size;
    uint32_t kind;
    uint32_t command; /* COMMAND: its code */
    uint32_t parameter_count;
    const uint32_t *parameters;
    const ds3d_source_vertex *sources; /* STORED and DROPPED: the 3 or 4 vertices before clipping */
    uint32_t source_count;
    uint32_t reason;             /* DROPPED: why */
    const ds3d_polygon *polygon; /* STORED: the polygon, and its vertices from the first on */
    const ds3d_vertex *vertices;
    uint32_t flags;

    /* COMMAND: the entries that it used up. A command of several words empties the buffer that they all share, so if
     * their entries were mixed this can exceed `parameter_count`. The parameters are the first of those entries. */
    uint32_t entry_count;
    uint8_t source_ages[4]; /* STORED and DROPPED: 1 if that source is the last vertex sent, 2 if the one before, ... */
} ds3d_event;

/* A debugger's hook. It is an argument of each call, may be null, and is never kept. */
typedef struct ds3d_observer {
    void (*notify)(void *user, const ds3d_event *event, const ds3d_geometry *geometry);
    void *user;
} ds3d_observer;

typedef struct ds3d_light {
    int16_t direction[3]; /* towards the light, after the vector matrix; 9 fraction bits */
    uint16_t color;       /* RGB555 */
} ds3d_light;

/* The state that no register shows. Matrices go row by row, with 12 fraction bits. */
typedef struct ds3d_inspection {
    uint32_t size;
    uint32_t matrix_mode;
    int32_t projection[16], position[16], vector[16], texture[16], clip[16];
    ds3d_light lights[4];
    uint16_t diffuse, ambient, specular, emission; /* RGB555 */
    uint32_t uses_shininess;
    uint8_t shininess[128];
    uint32_t polygon_attr; /* the active one */
    uint32_t teximage_param;
    uint32_t pltt_base;
    uint32_t primitive; /* BEGIN_VTXS's parameter */
    uint16_t viewport_left, viewport_top, viewport_width, viewport_height;
} ds3d_inspection;

/* What else a later command or read depends on: the stacks, and what earlier commands have left behind. */
typedef struct ds3d_context {
    uint32_t size;
    uint32_t projection_pointer, texture_pointer; /* 0 or 1 */
    uint32_t position_pointer;                    /* 0 to 63 */
    uint32_t stack_error;                         /* GXSTAT bit 15 */
    int32_t projection_stack[16], texture_stack[16], position_stack[32][16], vector_stack[32][16];
    int16_t position[3];                    /* the last vertex, before any matrix */
    uint16_t color;                         /* RGB555, for the next vertex */
    int16_t given_texcoord[2], texcoord[2]; /* s and t as TEXCOORD gave them, and after the texture matrix */
    uint32_t pending_polygon_attr;          /* which the next BEGIN_VTXS makes active */
    uint32_t open_codes;                    /* the codes of GXFIFO's command word that are to come, next one lowest */
    uint32_t open_words;                    /* the parameters that the lowest of those still takes */
    uint32_t parameter_count;               /* what the engine has taken of a longer command, 0 to 31 words */
    uint32_t parameters[32];
    int32_t position_result[4]; /* of POS_TEST, VEC_TEST and BOX_TEST */
    int16_t vector_result[3];
    uint16_t box_result;

    /* ds3d_set_context ignores these. */
    uint32_t queue_room; /* the entries that can be written before one is lost; DS3D_NEVER while the power is off */
    uint32_t swap_due;   /* 1 if ds3d_vblank would carry out a swap */
    uint32_t swap_waits; /* 1 if SWAP_BUFFERS has stopped the engine, whatever the power */
    uint32_t powcnt1;    /* bits 2 and 3, as ds3d_set_power last gave them */
} ds3d_context;

/* An entry of the command queue. A command takes one for each parameter, or one if it has none. */
typedef struct ds3d_entry {
    uint32_t word; /* the parameter; 0 if the command has none */
    uint16_t code;
    uint16_t byte; /* from ds3d_decode_word: which byte of its command word the code is, 0 to 3 */
} ds3d_entry;

/* The entries of the PIPE and the FIFO, and those that a stall can hold. */
#define DS3D_MAX_ENTRIES (4 + 256 + 64)

/* How far ds3d_decode_word has come. All zero is the start, at which a command word comes next. */
typedef struct ds3d_decoder {
    uint32_t open_codes, open_words; /* as in ds3d_context */
    uint32_t byte;                   /* which byte of its command word the lowest of those codes is */
} ds3d_decoder;

/* The bytes that an engine needs, or 0 if the configuration is refused: ds3d_config_error says why. */
DS3D_API size_t ds3d_geometry_size(const ds3d_config *config);

/* Builds an engine in its reset state, with both power bits on, at `memory`; call it again to reset. Returns
 * `memory`, or null if that is null, too small or not aligned to 8 bytes, or the configuration is refused. */
DS3D_API ds3d_geometry *ds3d_geometry_init(void *memory, size_t size, const ds3d_config *config);

/* Applies bits 2 (rendering) and 3 (geometry) of a write to POWCNT1. Returns the signals. */
DS3D_API unsigned ds3d_set_power(ds3d_geometry *geometry, uint32_t powcnt1);

/* One bus read of 1, 2 or 4 bytes. Any address or width is safe: what does not work reads 0. It changes no state, but
 * the first read of RDLINES_COUNT in a frame, or the first ds3d_save, may work that value out and keep it. */
DS3D_API uint32_t ds3d_read(const ds3d_geometry *geometry, uint32_t address, unsigned width);

/* One bus write of 1, 2 or 4 bytes. Any address or width is safe: what does not work is ignored. A write to a full
 * FIFO is held and raises DS3D_STALL. 64 entries can be held; further ones are lost, which ds3d_lost_entries tells.
 * A host that cannot stop in time loses nothing through ds3d_bus.h. Returns the signals. */
DS3D_API unsigned ds3d_write(ds3d_geometry *geometry, uint32_t address, unsigned width, uint32_t value,
                             const ds3d_observer *observer);

/* Writes up to `count` words to GXFIFO, as a DMA burst does, and takes none while DS3D_STALL is set. `taken`, which
 * may be null, gets the number that it took. Returns the signals. */
DS3D_API unsigned ds3d_write_fifo(ds3d_geometry *geometry, const uint32_t *words, size_t count, size_t *taken,
                                  const ds3d_observer *observer);

/* How many entries the host has lost, since the last reset or load, by writing on through a stall. Anything but 0 means
 * that the picture may be wrong, and that the fault is the host's. */
DS3D_API uint32_t ds3d_lost_entries(const ds3d_geometry *geometry);

/* Lets `cycles` bus cycles (33.51 MHz) pass, running the commands that fall due. Any count is valid, and dividing it
 * among several calls changes nothing. An untimed engine ignores it. Returns the signals. */
DS3D_API unsigned ds3d_run(ds3d_geometry *geometry, uint32_t cycles, const ds3d_observer *observer);

/* As ds3d_run, but stops early, at the very cycle at which one of `signals` changes. So a host that only waits, in a
 * stall or for a DMA request, needs one call. `spent`, which may be null, gets the cycles that have passed: all of
 * `cycles` if none of those signals has changed, as behind a swap. Returns the signals. */
DS3D_API unsigned ds3d_run_until(ds3d_geometry *geometry, unsigned signals, uint32_t cycles, uint32_t *spent,
                                 const ds3d_observer *observer);

/* How many cycles can pass before one of `signals` may change, at least 1; DS3D_NEVER if time alone will change none.
 * A host leaves out those that nothing waits for, such as DS3D_DMA while no channel is in GXFIFO mode. */
DS3D_API uint32_t ds3d_next_change(const ds3d_geometry *geometry, unsigned signals);

/* The same for all three signals. */
DS3D_API uint32_t ds3d_next_event(const ds3d_geometry *geometry);

DS3D_API unsigned ds3d_signals(const ds3d_geometry *geometry);

/* The start of line 192: latches the rendering registers and carries out a waiting swap. Returns the signals. */
DS3D_API unsigned ds3d_vblank(ds3d_geometry *geometry, const ds3d_observer *observer);

/* Describes the frame that the last vertical blank latched. It points into the engine, and nothing that the guest
 * does invalidates it before the next ds3d_vblank. Loading, resetting or moving the engine does. */
DS3D_API void ds3d_get_frame(const ds3d_geometry *geometry, ds3d_frame *frame);

/* The same frame for a wide screen, with the geometry that lies in the configuration's `extra_columns`. A viewport is
 * widened if it lacks at most a column at each side, and fades, bars and plain backdrops are stretched to the wide
 * sides. It has every polygon of the native frame, and up to DS3D_MAX_POLYGONS more: an array for a copy of it needs
 * DS3D_MAX_WIDE_POLYGONS and DS3D_MAX_WIDE_VERTICES. */
DS3D_API void ds3d_get_wide_frame(const ds3d_geometry *geometry, ds3d_frame *frame);

DS3D_API void ds3d_inspect(const ds3d_geometry *geometry, ds3d_inspection *out);
DS3D_API void ds3d_get_context(const ds3d_geometry *geometry, ds3d_context *out);

/* The inverses of those two, which bring in another engine's state. Any value is safe: it is cut to the hardware's
 * bits. `clip` is worked out afresh. Registers, the queue and the lists stay as they are, and so does an unfinished
 * polygon, unless `primitive` changes. Not for use inside an observer. */
DS3D_API void ds3d_restore(ds3d_geometry *geometry, const ds3d_inspection *in);
DS3D_API void ds3d_set_context(ds3d_geometry *geometry, const ds3d_context *in);

/* Lists the entries that wait in the queue, oldest first. Returns how many there are, and writes at most `limit`. */
DS3D_API size_t ds3d_get_queue(const ds3d_geometry *geometry, ds3d_entry *entries, size_t limit);

/* Decodes one word of GXFIFO as an engine does, but needs none. Writes the entries that the word makes, and returns how
 * many: 0 to 4. Any `decoder` is safe: one that no words could lead to counts as the start. */
DS3D_API unsigned ds3d_decode_word(ds3d_decoder *decoder, uint32_t word, ds3d_entry *entries);

/* Writes a state, at any moment but inside an observer, and returns its length, or 0 if `size` is too small. With a
 * null `out` it returns a constant upper bound, and needs no engine. Equal states give equal bytes on every platform,
 * whatever the `extra_columns`, and later versions load them. */
DS3D_API size_t ds3d_save(const ds3d_geometry *geometry, void *out, size_t size);

/* The same with the wide lists too, so that rewind and run-ahead change no wide frame. It has a larger bound. Without
 * `extra_columns` it writes what ds3d_save does. */
DS3D_API size_t ds3d_save_wide(const ds3d_geometry *geometry, void *out, size_t size);

/* Results of ds3d_load. */
typedef enum ds3d_load_result { DS3D_LOADED, DS3D_STATE_DAMAGED, DS3D_STATE_TOO_NEW } ds3d_load_result;

/* Loads a state, all or nothing. Bytes after its end are ignored. The engine keeps its own configuration.
 * Unless the state has wide lists of the same `extra_columns`, its polygons end at the screen's sides in a wide frame.
 * Those that are sent afterwards are widened. */
DS3D_API unsigned ds3d_load(ds3d_geometry *geometry, const void *in, size_t size);

/* ---- Texture memory ---- */

#define DS3D_TEXTURE_SLOT_SIZE 0x20000
#define DS3D_PALETTE_SLOT_SIZE 0x4000

/* The slots as the host has mapped them. A null slot reads as zero. No alignment is needed, and nothing past a
 * slot's end is read. */
typedef struct ds3d_vram {
    const uint8_t *texture[4];
    const uint8_t *palette[8];
} ds3d_vram;

/* Pixel formats. */
typedef enum ds3d_format {
    DS3D_FORMAT_6665,     /* uint32_t: red in bits 0-5, green in 8-13, blue in 16-21, alpha in 24-28 */
    DS3D_FORMAT_RGBA8888, /* four bytes in that order, each channel spread over 0-255 */
    DS3D_FORMAT_RGB555    /* uint16_t, as display capture stores it: bit 15 is set unless alpha is 0 */
} ds3d_format;

/* Decodes the image that a TEXIMAGE_PARAM and a PLTT_BASE name, row by row, and returns its length in bytes. Writes
 * nothing if `out` is null or `size` is less than that. Returns 0 for texture format 0 or an unknown pixel format. */
DS3D_API size_t ds3d_decode_texture(const ds3d_vram *vram, uint32_t param, uint32_t palette, unsigned format, void *out,
                                    size_t size);

/* A name for that image which depends on its size and decoded texels alone, and never changes between versions.
 * Returns 0 for texture format 0. */
DS3D_API uint64_t ds3d_hash_texture(const ds3d_vram *vram, uint32_t param, uint32_t palette);

/* ---- The renderer ---- */

/* It points into itself, so it cannot be moved.
 *
 * Threads: calls of ds3d_render_rows with different bands and disjoint rows may run at once, and finished rows may
 * be read meanwhile. Every other call needs the renderer to itself. Only ds3d_begin_frame and ds3d_update_vram read
 * the host's memory: they copy what they need, so the host has nothing to keep still while rows render. */
typedef struct ds3d_renderer ds3d_renderer;

/* The bytes that a renderer needs, or 0 if the configuration is refused: ds3d_config_error says why. */
DS3D_API size_t ds3d_renderer_size(const ds3d_config *config);

/* Builds a renderer within `memory`, which needs no alignment. Returns null if that is null or too small, or the
 * configuration is refused. To release it, free `memory`: the result may lie a few bytes further on. */
DS3D_API ds3d_renderer *ds3d_renderer_init(void *memory, size_t size, const ds3d_config *config);

DS3D_API unsigned ds3d_renderer_backend(const ds3d_renderer *renderer);

/* The picture's size: (256 + 2 extra_columns) scale by 192 scale_y. Rows and columns below count in its pixels. */
DS3D_API unsigned ds3d_picture_width(const ds3d_renderer *renderer);
DS3D_API unsigned ds3d_picture_height(const ds3d_renderer *renderer);

#define DS3D_MAX_PICTURE_SIZE 8192

/* Rows of RGBA8888, with no padding, that are stretched over a whole texture. */
typedef struct ds3d_picture {
    const uint8_t *rgba;
    uint32_t width, height; /* 1 to DS3D_MAX_PICTURE_SIZE; a picture of another size is ignored */
} ds3d_picture;

/* Appends a picture's smaller *levels* to its pixels, for DS3D_PACK_LEVELS. Level k is max(width >> k, 1) by
 * max(height >> k, 1), and each follows the one before with no padding, down to 1 by 1. Returns the bytes of them all,
 * the picture's included, which `rgba` must have room for; with null it does only that. A bad size gives 0. */
DS3D_API size_t ds3d_add_levels(uint8_t *rgba, uint32_t width, uint32_t height);

/* `find` gets a texture's ds3d_hash_texture, and fills in `picture` if it has one for it. ds3d_begin_frame and
 * ds3d_update_vram call it when a texture is new or has changed, but not at every step of a palette that keeps
 * changing. A picture follows its palette's fades, tinted. Answers are remembered, and the pixels borrowed, until the
 * pack is replaced. */
typedef struct ds3d_texture_pack {
    void (*find)(void *user, uint64_t hash, ds3d_picture *picture);
    void *user;
} ds3d_texture_pack;

/* Copies `pack`, for the next frame on; null removes it. A renderer at scale 1 ignores it. */
DS3D_API void ds3d_set_texture_pack(ds3d_renderer *renderer, const ds3d_texture_pack *pack);

/* Borrows the slots for later calls of ds3d_begin_frame and ds3d_update_vram. A slot whose pointer changes counts as
 * dirty. Null unmaps them all. */
DS3D_API void ds3d_set_vram(ds3d_renderer *renderer, const ds3d_vram *vram);

typedef enum ds3d_space { DS3D_TEXTURE_SPACE, DS3D_PALETTE_SPACE } ds3d_space;

/* Reports changed bytes, counted from the start of slot 0. Only needed with DS3D_REPORTS_DIRTY; without it, the
 * renderer compares the memory that a frame uses with its own copy. */
DS3D_API void ds3d_mark_dirty(ds3d_renderer *renderer, unsigned space, uint32_t offset, uint32_t size);

/* Results of ds3d_begin_frame and ds3d_update_vram. */
typedef enum ds3d_frame_result {
    DS3D_FRAME_CHANGED,
    DS3D_FRAME_UNCHANGED, /* every row is already rendered from equal inputs, so rendering can be skipped */
    DS3D_FRAME_INVALID    /* the last valid frame stays */
} ds3d_frame_result;

/* Checks and copies a frame and the texture memory that it uses. A frame need not be rendered afterwards. It is invalid
 * if a count, index or depth is out of range, or if it is wide and the renderer draws the console's own picture. In
 * extra columns, the rear-plane bitmap repeats only if it has no seam. */
DS3D_API unsigned ds3d_begin_frame(ds3d_renderer *renderer, const ds3d_frame *frame);

/* Reads texture memory again in mid-frame, for the rows that are rendered from now on. */
DS3D_API unsigned ds3d_update_vram(ds3d_renderer *renderer);

/* Finishes `count` rows from `first` on, using the scratch memory of `band`. Any split into calls and bands gives the
 * same pixels, and is cheapest when a band goes on where it stopped. Rows and bands out of range are ignored. */
DS3D_API void ds3d_render_rows(ds3d_renderer *renderer, unsigned band, unsigned first, unsigned count);

/* Draws into the host's `pixels` from now on, in DS3D_FORMAT_6665, with rows that start `pitch` pixels apart; null
 * goes back to the renderer's own. No row then counts as rendered, so call it again after overwriting the buffer.
 * Returns 0, and changes nothing, if `pitch` is less than the picture's width. */
DS3D_API int ds3d_set_output(ds3d_renderer *renderer, uint32_t *pixels, size_t pitch);

/* A finished row in DS3D_FORMAT_6665, or null if there is no such row. The renderer's own rows are contiguous, so row 0
 * is also the whole picture. A row keeps its pixels until it is rendered again. */
DS3D_API const uint32_t *ds3d_get_row(const ds3d_renderer *renderer, unsigned y);

/* Copies a finished row as the 2D engine sees it: scrolled by the low nine bits of BG0HOFS, in a DS3D_FORMAT_. */
DS3D_API void ds3d_copy_row(const ds3d_renderer *renderer, unsigned y, uint32_t scroll, unsigned format, void *out);

typedef enum ds3d_plane { DS3D_PLANE_DEPTH, DS3D_PLANE_OPAQUE_ID, DS3D_PLANE_TRANSLUCENT_ID } ds3d_plane;

#define DS3D_NO_ID 0xFF

/* Copies one value for each pixel of a finished row; DS3D_NO_ID where there is no translucent ID. Returns 0, and
 * writes nothing, without DS3D_KEEP_PLANES or for an unknown row or plane. */
DS3D_API int ds3d_copy_plane(const ds3d_renderer *renderer, unsigned y, unsigned plane, uint32_t *out);

/* Values of ds3d_hit.outcome. */
typedef enum ds3d_hit_outcome {
    DS3D_HIT_OPAQUE,         /* written */
    DS3D_HIT_TRANSLUCENT,    /* merged */
    DS3D_HIT_FAILED_DEPTH,   /* also a mask that lies in front, and so marks nothing */
    DS3D_HIT_FAILED_ALPHA,   /* its alpha is 0 or not above ALPHA_TEST_REF */
    DS3D_HIT_FAILED_ID,      /* a merge was refused because the polygon IDs are equal */
    DS3D_HIT_FAILED_STENCIL, /* a shadow that no mask allows here */
    DS3D_HIT_MASKED          /* a mask that marked the stencil */
} ds3d_hit_outcome;

typedef struct ds3d_hit {
    uint32_t polygon; /* an index into the frame's polygons */
    uint32_t outcome;
    uint32_t lower;        /* 1 if it went to the pixel under an edge, and not to the upper one */
    uint32_t depth;        /* its own */
    uint32_t stored_depth; /* the upper pixel's, before it */
    uint32_t color;        /* its own, in DS3D_FORMAT_6665; 0 for a mask */
    int16_t s, t;
} ds3d_hit;

/* Lists each polygon of the frame that reached a pixel, in drawing order, and what became of it. Returns how many
 * there are, and writes at most `limit`. Changes no finished row. */
DS3D_API size_t ds3d_probe_pixel(ds3d_renderer *renderer, unsigned x, unsigned y, ds3d_hit *hits, size_t limit);

#ifdef __cplusplus
}
#endif

#endif

#if defined(DS3D_IMPLEMENTATION) && !defined(DS3DI_IMPLEMENTED)
#define DS3DI_IMPLEMENTED
#include "../src/engine/engine.h"
#endif
