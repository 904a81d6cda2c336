/* What the loops over a row's pixels take, in scalar.h and kernels.inc.h alike.
 *
 * A row has colours in DS3D_FORMAT_6665. A pixel's *tag* says where its layer lies and what effects it takes part in,
 * in the bits that the colour leaves free. A colour and its tag make an *entry*, and the entry in front is the greater
 * number. So the two that an effect needs, *top* and *under*, are the two greatest, in whatever order the layers come.
 */
#ifndef DS3DI_COMPOSE_PIXELS_H
#define DS3DI_COMPOSE_PIXELS_H

#include "../../../include/ds3d_compose.h"
#include "../render/common/color.h"

#define DS3DI_TAG_BLENDS 0x00000040U     /* with a second target under it */
#define DS3DI_TAG_FADES 0x00000080U      /* by BLDY, unless it blends */
#define DS3DI_TAG_SECOND 0x00004000U     /* a second target */
#define DS3DI_TAG_OWN_WEIGHT 0x00008000U /* it blends by the weight below, and not by BLDALPHA */
#define DS3DI_TAG_WEIGHT 0x07C00000U     /* in 32nds, less 1 */

/* Above those: the layer's order within a priority, 1 to 6, and then 3 less the priority. A window that hides a pixel
 * makes its tag 0, which puts it behind the backdrop. */
enum { DS3DI_WEIGHT_SHIFT = 22, DS3DI_ORDER_SHIFT = 27, DS3DI_PRIORITY_SHIFT = 30 };

#define DS3DI_WINDOW_EFFECTS 0x20U
#define DS3DI_FIVE_BITS 0x003E3E3EU

/* How one layer's pixels get their tags. */
typedef struct {
    uint32_t window_bit; /* 0 for the backdrop, which every window shows */
    uint32_t always;
    uint32_t with_effects; /* where the window allows them */
} ds3di_tag_rule;

typedef struct {
    const uint32_t *pixels, *tags;
    uint32_t alpha_weight; /* DS3DI_TAG_WEIGHT if a pixel's alpha is its weight, as in the 3D layer; otherwise 0 */
} ds3di_tagged_row;

/* The layers that can have more detail than the console's pixels: 3D, BG2, BG3 and the sprites. */
enum { DS3DI_MOST_FINE_LAYERS = 4 };

/* All of a row's layers: those, and the two foremost entries of the rest. */
typedef struct {
    const uint32_t *top, *under;
    ds3di_tagged_row fine[DS3DI_MOST_FINE_LAYERS];
    size_t fine_count;
} ds3di_layer_stack;

/* Every effect is (a * first + b * second + bias) / 32 in each channel, up to 63. */
typedef struct {
    uint32_t first, second, bias;
} ds3di_weights;

/* A brightness effect blends with white or black. */
typedef struct {
    ds3di_weights weights;
    uint32_t color;
} ds3di_brightness;

typedef struct {
    bool any;      /* whether a pixel of the line can blend or fade */
    uint32_t kept; /* the bits of a colour that count: DS3DI_RGB or DS3DI_FIVE_BITS */
    ds3di_weights blend;
    ds3di_brightness fade;
} ds3di_effects;

/* How finished colours reach the host. */
typedef struct {
    unsigned format;
    uint32_t kept;
    ds3di_brightness master;
} ds3di_display;

/* The size of a screen's pixel, or 0 if there is no such format. */
static size_t ds3di_screen_bytes(unsigned format)
{
    return format == DS3D_FORMAT_RGB555 || format == DS3D_FORMAT_RGB565 ? 2 : format <= DS3D_FORMAT_XRGB8888 ? 4 : 0;
}

#endif
