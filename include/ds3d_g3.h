/* ds3d_g3: builds Nintendo DS command lists with the calls of the SDK's G3 family and of libnds. MIT licence.
 *
 *     uint32_t words[256];
 *     ds3d_g3 g3;
 *
 *     ds3d_g3_init(&g3, words, 256);
 *     ds3d_g3_viewport(&g3, 0, 0, 255, 191);
 *     ds3d_g3_polygon_attr(&g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, 0, 31, 0);
 *     ds3d_g3_begin(&g3, DS3D_G3_TRIANGLES);
 *     ds3d_g3_color(&g3, DS3D_G3_RGB(31, 16, 0));
 *     ds3d_g3_vertex(&g3, DS3D_G3_FX(-0.5), DS3D_G3_FX(-0.5), 0);
 *     ds3d_g3_vertex(&g3, DS3D_G3_FX(0.5), DS3D_G3_FX(-0.5), 0);
 *     ds3d_g3_vertex(&g3, 0, DS3D_G3_FX(0.5), 0);
 *     ds3d_g3_end(&g3);
 *     ds3d_g3_swap_buffers(&g3, 0);
 *     ds3d_write_fifo(geometry, words, ds3d_g3_finish(&g3), NULL, NULL);
 *
 * The words are packed commands for GXFIFO, so a console takes them too. The header stands alone, needs no
 * implementation macro, and has no I/O, allocation or floating point: a list is the same bits everywhere.
 *
 * Coordinates and matrix elements have 12 fraction bits, and matrices go row by row. An angle counts 65,536 to the
 * turn. Any argument is safe: a value that is too wide for its field wraps, and a division by zero gives 0. */
#ifndef DS3D_G3_H
#define DS3D_G3_H

#include <stddef.h>
#include <stdint.h>

#define DS3D_G3_ONE 4096

/* For constants, which the compiler converts: DS3D_G3_FX(1.5), DS3D_G3_DEGREES(60). */
#define DS3D_G3_FX(value) ((int32_t)((value)*4096.0 + ((value) < 0 ? -0.5 : 0.5)))
#define DS3D_G3_DEGREES(whole) ((int32_t)((int64_t)(whole)*65536 / 360))

/* Channels are 0 to 31. */
#define DS3D_G3_RGB(red, green, blue) ((uint16_t)(((red)&31) | ((green)&31) << 5 | ((blue)&31) << 10))

typedef enum ds3d_g3_matrix_kind {
    DS3D_G3_PROJECTION,
    DS3D_G3_POSITION,
    DS3D_G3_POSITION_VECTOR,
    DS3D_G3_TEXTURE
} ds3d_g3_matrix_kind;
typedef enum ds3d_g3_primitive {
    DS3D_G3_TRIANGLES,
    DS3D_G3_QUADS,
    DS3D_G3_TRIANGLE_STRIP,
    DS3D_G3_QUAD_STRIP
} ds3d_g3_primitive;

/* For ds3d_g3_polygon_attr: modes, culling and flags. */
typedef enum ds3d_g3_polygon_mode {
    DS3D_G3_MODULATE,
    DS3D_G3_DECAL,
    DS3D_G3_TOON,
    DS3D_G3_SHADOW
} ds3d_g3_polygon_mode;
typedef enum ds3d_g3_culling {
    DS3D_G3_CULL_ALL,
    DS3D_G3_CULL_FRONT,
    DS3D_G3_CULL_BACK,
    DS3D_G3_CULL_NONE
} ds3d_g3_culling;
typedef enum ds3d_g3_polygon_flag {
    DS3D_G3_WRITE_DEPTH = 1 << 11, /* of translucent pixels */
    DS3D_G3_CLIP_FAR = 1 << 12,
    DS3D_G3_KEEP_DOTS = 1 << 13,
    DS3D_G3_DEPTH_EQUAL = 1 << 14,
    DS3D_G3_FOG = 1 << 15
} ds3d_g3_polygon_flag;

/* For ds3d_g3_tex_image_param: formats, sources of coordinates and flags. */
typedef enum ds3d_g3_texture_format {
    DS3D_G3_NO_TEXTURE,
    DS3D_G3_A3I5,
    DS3D_G3_PAL4,
    DS3D_G3_PAL16,
    DS3D_G3_PAL256,
    DS3D_G3_4X4,
    DS3D_G3_A5I3,
    DS3D_G3_DIRECT
} ds3d_g3_texture_format;
typedef enum ds3d_g3_texgen {
    DS3D_G3_TEXGEN_NONE,
    DS3D_G3_TEXGEN_TEXCOORD,
    DS3D_G3_TEXGEN_NORMAL,
    DS3D_G3_TEXGEN_VERTEX
} ds3d_g3_texgen;
typedef enum ds3d_g3_texture_flag {
    DS3D_G3_REPEAT_S = 1 << 16,
    DS3D_G3_REPEAT_T = 1 << 17,
    DS3D_G3_FLIP_S = 1 << 18, /* needs the repeat flag too */
    DS3D_G3_FLIP_T = 1 << 19,
    DS3D_G3_COLOR0_TRANSPARENT = 1 << 29
} ds3d_g3_texture_flag;

/* For ds3d_g3_swap_buffers. */
typedef enum ds3d_g3_swap_flag { DS3D_G3_MANUAL_SORT = 1, DS3D_G3_W_DEPTH = 2 } ds3d_g3_swap_flag;

/* A list that is being built. Its members are private. */
typedef struct ds3d_g3 {
    uint32_t *words;
    size_t capacity, count;
    size_t command_word; /* the index of the last one */
    unsigned free_codes; /* how many more codes that takes */
} ds3d_g3;

/* ---- Arithmetic ---- */

static inline int32_t ds3di_g3_wrap(uint64_t value)
{
    return (int32_t)((int64_t)(value & 0x7FFFFFFF) - (int64_t)(value & 0x80000000));
}

static inline uint64_t ds3di_g3_magnitude(int64_t value) { return value < 0 ? 0 - (uint64_t)value : (uint64_t)value; }

/* a * b / divisor, rounded to the nearest. */
static inline int32_t ds3di_g3_ratio(int64_t a, int64_t b, int64_t divisor)
{
    const uint64_t product = ds3di_g3_magnitude(a) * ds3di_g3_magnitude(b), by = ds3di_g3_magnitude(divisor);
    const uint64_t quotient = divisor != 0 ? (product + by / 2) / by : 0;

    return ds3di_g3_wrap(((a < 0) ^ (b < 0) ^ (divisor < 0)) ? 0 - quotient : quotient);
}

/* With 30 fraction bits, by Taylor's series over a quarter turn. */
static inline int64_t ds3di_g3_sine(uint32_t angle)
{
    const int64_t one = (int64_t)1 << 30, half_pi = 1686629713;
    const int64_t x = (angle & 0x4000 ? 0x4000 - (angle & 0x3FFF) : angle & 0x3FFF) * half_pi >> 14;
    int64_t series = one;

    for (int64_t power = 13; power > 1; power -= 2)
        series = one - ((x * x >> 30) * series >> 30) / (power * (power - 1));
    return angle & 0x8000 ? -(x * series >> 30) : x * series >> 30;
}

static inline int64_t ds3di_g3_cosine(uint32_t angle) { return ds3di_g3_sine(angle + 0x4000); }

static inline int64_t ds3di_g3_root(int64_t square)
{
    int64_t root = 0;

    for (int64_t bit = (int64_t)1 << 30; bit != 0; bit >>= 1)
        if ((root + bit) * (root + bit) <= square)
            root += bit;
    return root;
}

/* Gives the vector length 1, with 28 fraction bits. Zero stays zero. */
static inline void ds3di_g3_normalise(int64_t v[3])
{
    uint64_t bits = ds3di_g3_magnitude(v[0]) | ds3di_g3_magnitude(v[1]) | ds3di_g3_magnitude(v[2]);
    int64_t up = 1, down = 1, square = 0;

    for (; bits >> 30 != 0; bits >>= 1)
        down *= 2;
    for (; bits != 0 && bits >> 29 == 0; bits <<= 1)
        up *= 2;
    for (int i = 0; i < 3; i++) {
        v[i] = v[i] * up / down;
        square += v[i] * v[i];
    }

    const int64_t length = ds3di_g3_root(square);
    for (int i = 0; i < 3; i++)
        v[i] = ds3di_g3_ratio(v[i], 1 << 28, length);
}

static inline void ds3di_g3_unit_cross(int64_t out[3], const int64_t a[3], const int64_t b[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    ds3di_g3_normalise(out);
}

/* All four round to the nearest 4096th. */
static inline int32_t ds3d_g3_mul(int32_t a, int32_t b) { return ds3di_g3_ratio(a, b, DS3D_G3_ONE); }
static inline int32_t ds3d_g3_div(int32_t a, int32_t b) { return ds3di_g3_ratio(a, DS3D_G3_ONE, b); }
static inline int32_t ds3d_g3_sin(int32_t angle) { return ds3di_g3_ratio(ds3di_g3_sine((uint32_t)angle), 1, 1 << 18); }
static inline int32_t ds3d_g3_cos(int32_t angle)
{
    return ds3di_g3_ratio(ds3di_g3_cosine((uint32_t)angle), 1, 1 << 18);
}

/* ---- Lists ---- */

/* Starts an empty list in `words`, which the caller owns. */
static inline void ds3d_g3_init(ds3d_g3 *g3, uint32_t *words, size_t capacity)
{
    g3->words = words;
    g3->capacity = capacity;
    g3->count = g3->command_word = 0;
    g3->free_codes = 0;
}

/* Returns the list's length in words, and starts an empty one in the same memory. A result above the capacity is the
 * room that the list needs: nothing was written past the capacity, and the list must not be sent. */
static inline size_t ds3d_g3_finish(ds3d_g3 *g3)
{
    const size_t count = g3->count;

    ds3d_g3_init(g3, g3->words, g3->capacity);
    return count;
}

static inline void ds3di_g3_word(ds3d_g3 *g3, uint32_t word)
{
    if (g3->count < g3->capacity)
        g3->words[g3->count] = word;
    g3->count++;
}

static inline void ds3di_g3_code(ds3d_g3 *g3, uint32_t code)
{
    if (g3->free_codes == 0) {
        g3->command_word = g3->count;
        g3->free_codes = 4;
        ds3di_g3_word(g3, 0);
    }
    if (g3->command_word < g3->capacity)
        g3->words[g3->command_word] |= code << 8 * (4 - g3->free_codes);
    g3->free_codes--;
}

static inline void ds3di_g3_command(ds3d_g3 *g3, uint32_t code, uint32_t parameter)
{
    ds3di_g3_code(g3, code);
    ds3di_g3_word(g3, parameter);
}

static inline void ds3di_g3_elements(ds3d_g3 *g3, uint32_t code, const int32_t *elements, int count)
{
    ds3di_g3_code(g3, code);
    for (int i = 0; i < count; i++)
        ds3di_g3_word(g3, (uint32_t)elements[i]);
}

static inline uint32_t ds3di_g3_pair(int32_t low, int32_t high)
{
    return ((uint32_t)low & 0xFFFF) | (uint32_t)high << 16;
}

static inline uint32_t ds3di_g3_triple(int32_t x, int32_t y, int32_t z)
{
    return ((uint32_t)x & 0x3FF) | ((uint32_t)y & 0x3FF) << 10 | ((uint32_t)z & 0x3FF) << 20;
}

/* A direction has nine fraction bits and no room for +1, which therefore becomes 511/512. */
static inline int32_t ds3di_g3_component(int32_t value)
{
    const int32_t rounded = ds3di_g3_ratio(value, 1, 8);
    return rounded > 511 ? 511 : rounded < -512 ? -512 : rounded;
}

static inline uint32_t ds3di_g3_direction(int32_t x, int32_t y, int32_t z)
{
    return ds3di_g3_triple(ds3di_g3_component(x), ds3di_g3_component(y), ds3di_g3_component(z));
}

/* ---- Matrices ---- */

static inline void ds3d_g3_matrix_mode(ds3d_g3 *g3, unsigned mode) { ds3di_g3_command(g3, 0x10, mode & 3); }
static inline void ds3d_g3_push(ds3d_g3 *g3) { ds3di_g3_code(g3, 0x11); }
static inline void ds3d_g3_pop(ds3d_g3 *g3, int count) { ds3di_g3_command(g3, 0x12, (uint32_t)count & 63); }
static inline void ds3d_g3_store(ds3d_g3 *g3, unsigned slot) { ds3di_g3_command(g3, 0x13, slot & 31); }
static inline void ds3d_g3_restore(ds3d_g3 *g3, unsigned slot) { ds3di_g3_command(g3, 0x14, slot & 31); }
static inline void ds3d_g3_identity(ds3d_g3 *g3) { ds3di_g3_code(g3, 0x15); }
static inline void ds3d_g3_load44(ds3d_g3 *g3, const int32_t m[16]) { ds3di_g3_elements(g3, 0x16, m, 16); }
static inline void ds3d_g3_load43(ds3d_g3 *g3, const int32_t m[12]) { ds3di_g3_elements(g3, 0x17, m, 12); }
static inline void ds3d_g3_mult44(ds3d_g3 *g3, const int32_t m[16]) { ds3di_g3_elements(g3, 0x18, m, 16); }
static inline void ds3d_g3_mult43(ds3d_g3 *g3, const int32_t m[12]) { ds3di_g3_elements(g3, 0x19, m, 12); }
static inline void ds3d_g3_mult33(ds3d_g3 *g3, const int32_t m[9]) { ds3di_g3_elements(g3, 0x1A, m, 9); }

static inline void ds3d_g3_scale(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    const int32_t factors[3] = {x, y, z};
    ds3di_g3_elements(g3, 0x1B, factors, 3);
}

static inline void ds3d_g3_translate(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    const int32_t offsets[3] = {x, y, z};
    ds3di_g3_elements(g3, 0x1C, offsets, 3);
}

static inline void ds3di_g3_rotate(ds3d_g3 *g3, int from, int towards, int32_t angle)
{
    int32_t m[9] = {DS3D_G3_ONE, 0, 0, 0, DS3D_G3_ONE, 0, 0, 0, DS3D_G3_ONE};

    m[3 * from + from] = m[3 * towards + towards] = ds3d_g3_cos(angle);
    m[3 * from + towards] = ds3d_g3_sin(angle);
    m[3 * towards + from] = -ds3d_g3_sin(angle);
    ds3d_g3_mult33(g3, m);
}

/* Anticlockwise, as seen from the positive end of the axis. */
static inline void ds3d_g3_rotate_x(ds3d_g3 *g3, int32_t angle) { ds3di_g3_rotate(g3, 1, 2, angle); }
static inline void ds3d_g3_rotate_y(ds3d_g3 *g3, int32_t angle) { ds3di_g3_rotate(g3, 2, 0, angle); }
static inline void ds3d_g3_rotate_z(ds3d_g3 *g3, int32_t angle) { ds3di_g3_rotate(g3, 0, 1, angle); }

/* ---- Cameras ----
 *
 * The eye looks along -z, and `z_near` and `z_far` are distances from it. `scale_w` multiplies the whole matrix: the
 * picture stays, but W, and with it the precision of W depth, grows. The _matrix forms only compute. The others
 * select DS3D_G3_PROJECTION, leave it selected, and load their matrix. */

static inline void ds3di_g3_clear44(int32_t m[16])
{
    for (int i = 0; i < 16; i++)
        m[i] = 0;
}

static inline void ds3di_g3_perspective_depth(int32_t m[16], int64_t z_near, int64_t z_far, int32_t scale_w)
{
    m[10] = ds3di_g3_ratio(z_far + z_near, scale_w, z_near - z_far);
    m[11] = ds3di_g3_ratio(scale_w, 1, -1);
    m[14] = ds3di_g3_ratio(z_far * z_near, scale_w, (z_near - z_far) * (DS3D_G3_ONE / 2));
}

static inline void ds3d_g3_frustum_matrix(int32_t m[16], int32_t left, int32_t right, int32_t bottom, int32_t top,
                                          int32_t z_near, int32_t z_far, int32_t scale_w)
{
    const int64_t width = (int64_t)right - left, height = (int64_t)top - bottom;

    ds3di_g3_clear44(m);
    m[0] = ds3di_g3_ratio(2 * (int64_t)z_near, scale_w, width);
    m[5] = ds3di_g3_ratio(2 * (int64_t)z_near, scale_w, height);
    m[8] = ds3di_g3_ratio((int64_t)right + left, scale_w, width);
    m[9] = ds3di_g3_ratio((int64_t)top + bottom, scale_w, height);
    ds3di_g3_perspective_depth(m, z_near, z_far, scale_w);
}

/* `fovy` is the whole angle from the bottom of the picture to its top, and `aspect` is width over height. */
static inline void ds3d_g3_perspective_matrix(int32_t m[16], int32_t fovy, int32_t aspect, int32_t z_near,
                                              int32_t z_far, int32_t scale_w)
{
    const int64_t sine = ds3di_g3_sine((uint32_t)fovy / 2), cosine = ds3di_g3_cosine((uint32_t)fovy / 2);

    ds3di_g3_clear44(m);
    m[0] = ds3di_g3_ratio(cosine, scale_w, sine * aspect / DS3D_G3_ONE);
    m[5] = ds3di_g3_ratio(cosine, scale_w, sine);
    ds3di_g3_perspective_depth(m, z_near, z_far, scale_w);
}

static inline void ds3d_g3_ortho_matrix(int32_t m[16], int32_t left, int32_t right, int32_t bottom, int32_t top,
                                        int32_t z_near, int32_t z_far, int32_t scale_w)
{
    const int64_t low[3] = {left, bottom, -(int64_t)z_near}, high[3] = {right, top, -(int64_t)z_far};

    ds3di_g3_clear44(m);
    for (size_t axis = 0; axis < 3; axis++) {
        m[5 * axis] = ds3di_g3_ratio((int64_t)2 * DS3D_G3_ONE, scale_w, high[axis] - low[axis]);
        m[12 + axis] = ds3di_g3_ratio(high[axis] + low[axis], scale_w, low[axis] - high[axis]);
    }
    m[15] = scale_w;
}

static inline void ds3di_g3_project(ds3d_g3 *g3, const int32_t m[16])
{
    ds3d_g3_matrix_mode(g3, DS3D_G3_PROJECTION);
    ds3d_g3_load44(g3, m);
}

static inline void ds3d_g3_frustum_w(ds3d_g3 *g3, int32_t left, int32_t right, int32_t bottom, int32_t top,
                                     int32_t z_near, int32_t z_far, int32_t scale_w)
{
    int32_t m[16];

    ds3d_g3_frustum_matrix(m, left, right, bottom, top, z_near, z_far, scale_w);
    ds3di_g3_project(g3, m);
}

static inline void ds3d_g3_perspective_w(ds3d_g3 *g3, int32_t fovy, int32_t aspect, int32_t z_near, int32_t z_far,
                                         int32_t scale_w)
{
    int32_t m[16];

    ds3d_g3_perspective_matrix(m, fovy, aspect, z_near, z_far, scale_w);
    ds3di_g3_project(g3, m);
}

static inline void ds3d_g3_ortho_w(ds3d_g3 *g3, int32_t left, int32_t right, int32_t bottom, int32_t top,
                                   int32_t z_near, int32_t z_far, int32_t scale_w)
{
    int32_t m[16];

    ds3d_g3_ortho_matrix(m, left, right, bottom, top, z_near, z_far, scale_w);
    ds3di_g3_project(g3, m);
}

static inline void ds3d_g3_frustum(ds3d_g3 *g3, int32_t left, int32_t right, int32_t bottom, int32_t top,
                                   int32_t z_near, int32_t z_far)
{
    ds3d_g3_frustum_w(g3, left, right, bottom, top, z_near, z_far, DS3D_G3_ONE);
}

static inline void ds3d_g3_perspective(ds3d_g3 *g3, int32_t fovy, int32_t aspect, int32_t z_near, int32_t z_far)
{
    ds3d_g3_perspective_w(g3, fovy, aspect, z_near, z_far, DS3D_G3_ONE);
}

static inline void ds3d_g3_ortho(ds3d_g3 *g3, int32_t left, int32_t right, int32_t bottom, int32_t top, int32_t z_near,
                                 int32_t z_far)
{
    ds3d_g3_ortho_w(g3, left, right, bottom, top, z_near, z_far, DS3D_G3_ONE);
}

/* Selects DS3D_G3_POSITION_VECTOR, leaves it selected, and loads a camera. `up` may have any length. */
static inline void ds3d_g3_look_at(ds3d_g3 *g3, const int32_t eye[3], const int32_t target[3], const int32_t up[3])
{
    const int64_t upwards[3] = {up[0], up[1], up[2]};
    int64_t axes[3][3]; /* to the right, up and backwards */
    int32_t m[12];

    for (int i = 0; i < 3; i++)
        axes[2][i] = (int64_t)eye[i] - target[i];
    ds3di_g3_normalise(axes[2]);
    ds3di_g3_unit_cross(axes[0], upwards, axes[2]);
    ds3di_g3_unit_cross(axes[1], axes[2], axes[0]);
    for (int column = 0; column < 3; column++) {
        int64_t along = 0;
        for (int row = 0; row < 3; row++) {
            m[3 * row + column] = ds3di_g3_ratio(axes[column][row], 1, 1 << 16);
            along += (int64_t)m[3 * row + column] * eye[row];
        }
        m[9 + column] = ds3di_g3_ratio(along, -1, DS3D_G3_ONE);
    }
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
    ds3d_g3_load43(g3, m);
}

/* ---- Polygons ---- */

/* `lights` has a bit for each light, `id` is 0 to 63, and `alpha` is 0 for wireframe, up to 31 for solid. It takes
 * effect at the next ds3d_g3_begin. */
static inline void ds3d_g3_polygon_attr(ds3d_g3 *g3, unsigned lights, unsigned mode, unsigned cull, unsigned id,
                                        unsigned alpha, uint32_t flags)
{
    ds3di_g3_command(g3, 0x29,
                     (lights & 15) | (mode & 3) << 4 | (cull & 3) << 6 | (flags & 0xF800) | (alpha & 31) << 16 |
                         (id & 63) << 24);
}

static inline void ds3d_g3_begin(ds3d_g3 *g3, unsigned primitive) { ds3di_g3_command(g3, 0x40, primitive & 3); }
static inline void ds3d_g3_end(ds3d_g3 *g3) { ds3di_g3_code(g3, 0x41); }
static inline void ds3d_g3_color(ds3d_g3 *g3, uint16_t color) { ds3di_g3_command(g3, 0x20, color & 0x7FFFu); }

/* A vertex's coordinates run from -8 to just under 8. */
static inline void ds3d_g3_vertex(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x23, ds3di_g3_pair(x, y));
    ds3di_g3_word(g3, ds3di_g3_pair(z, 0));
}

/* In one word: the coordinates are rounded to 64ths. */
static inline void ds3d_g3_vertex10(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x24, ds3di_g3_direction(x / 8, y / 8, z / 8));
}

/* These keep the third coordinate of the previous vertex. */
static inline void ds3d_g3_vertex_xy(ds3d_g3 *g3, int32_t x, int32_t y)
{
    ds3di_g3_command(g3, 0x25, ds3di_g3_pair(x, y));
}
static inline void ds3d_g3_vertex_xz(ds3d_g3 *g3, int32_t x, int32_t z)
{
    ds3di_g3_command(g3, 0x26, ds3di_g3_pair(x, z));
}
static inline void ds3d_g3_vertex_yz(ds3d_g3 *g3, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x27, ds3di_g3_pair(y, z));
}

/* A step from the previous vertex, of -512 to 511 4096ths on each axis. */
static inline void ds3d_g3_vertex_diff(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x28, ds3di_g3_triple(x, y, z));
}

/* ---- Lights and materials. Directions have length DS3D_G3_ONE. ---- */

static inline void ds3d_g3_normal(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x21, ds3di_g3_direction(x, y, z));
}

/* The way that the light travels, which the vector matrix of this moment turns. */
static inline void ds3d_g3_light_vector(ds3d_g3 *g3, unsigned light, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x32, ds3di_g3_direction(x, y, z) | (uint32_t)light << 30);
}

static inline void ds3d_g3_light_color(ds3d_g3 *g3, unsigned light, uint16_t color)
{
    ds3di_g3_command(g3, 0x33, (color & 0x7FFFu) | (uint32_t)light << 30);
}

static inline uint32_t ds3di_g3_material(uint16_t first, uint16_t second, int flag)
{
    return ds3di_g3_pair((first & 0x7FFF) | (flag ? 0x8000 : 0), second & 0x7FFF);
}

/* With `set_color`, the diffuse colour also becomes the vertex colour. */
static inline void ds3d_g3_diffuse_ambient(ds3d_g3 *g3, uint16_t diffuse, uint16_t ambient, int set_color)
{
    ds3di_g3_command(g3, 0x30, ds3di_g3_material(diffuse, ambient, set_color));
}

static inline void ds3d_g3_specular_emission(ds3d_g3 *g3, uint16_t specular, uint16_t emission, int use_shininess)
{
    ds3di_g3_command(g3, 0x31, ds3di_g3_material(specular, emission, use_shininess));
}

static inline void ds3d_g3_shininess(ds3d_g3 *g3, const uint8_t table[128])
{
    ds3di_g3_code(g3, 0x34);
    for (int i = 0; i < 128; i += 4)
        ds3di_g3_word(g3, ds3di_g3_pair(table[i] | table[i + 1] << 8, table[i + 2] | table[i + 3] << 8));
}

/* ---- Textures ---- */

static inline uint32_t ds3di_g3_size_field(unsigned texels)
{
    uint32_t field = 0;

    while (field < 7 && 8u << field < texels)
        field++;
    return field;
}

/* `width` and `height` are in texels, and round up to a power of two from 8 to 1024. `address` is in bytes from the
 * start of texture memory, and a multiple of 8. */
static inline void ds3d_g3_tex_image_param(ds3d_g3 *g3, unsigned format, unsigned texgen, unsigned width,
                                           unsigned height, uint32_t flags, uint32_t address)
{
    ds3di_g3_command(g3, 0x2A,
                     (address >> 3 & 0xFFFF) | (flags & 0x200F0000) | ds3di_g3_size_field(width) << 20 |
                         ds3di_g3_size_field(height) << 23 | (format & 7) << 26 | (uint32_t)texgen << 30);
}

/* `address` is in bytes from the start of palette memory: a multiple of 8 for DS3D_G3_PAL4, and otherwise of 16. */
static inline void ds3d_g3_palette_base(ds3d_g3 *g3, uint32_t address, unsigned format)
{
    ds3di_g3_command(g3, 0x2B, address >> (format == DS3D_G3_PAL4 ? 3 : 4) & 0x1FFF);
}

/* In texels, with 12 fraction bits like any other coordinate. They are rounded to sixteenths. */
static inline void ds3d_g3_tex_coord(ds3d_g3 *g3, int32_t s, int32_t t)
{
    ds3di_g3_command(g3, 0x22, ds3di_g3_pair(ds3di_g3_ratio(s, 1, 256), ds3di_g3_ratio(t, 1, 256)));
}

/* ---- Frames and tests ---- */

/* Both corners are included, and y counts up from the bottom row: the whole screen is 0, 0, 255, 191. */
static inline void ds3d_g3_viewport(ds3d_g3 *g3, unsigned x1, unsigned y1, unsigned x2, unsigned y2)
{
    ds3di_g3_command(g3, 0x60, (x1 & 255) | (y1 & 255) << 8 | (x2 & 255) << 16 | (uint32_t)y2 << 24);
}

static inline void ds3d_g3_swap_buffers(ds3d_g3 *g3, unsigned flags) { ds3di_g3_command(g3, 0x50, flags & 3); }

static inline void ds3d_g3_box_test(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z, int32_t width, int32_t height,
                                    int32_t depth)
{
    ds3di_g3_command(g3, 0x70, ds3di_g3_pair(x, y));
    ds3di_g3_word(g3, ds3di_g3_pair(z, width));
    ds3di_g3_word(g3, ds3di_g3_pair(height, depth));
}

static inline void ds3d_g3_position_test(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x71, ds3di_g3_pair(x, y));
    ds3di_g3_word(g3, ds3di_g3_pair(z, 0));
}

static inline void ds3d_g3_vector_test(ds3d_g3 *g3, int32_t x, int32_t y, int32_t z)
{
    ds3di_g3_command(g3, 0x72, ds3di_g3_direction(x, y, z));
}

#endif
