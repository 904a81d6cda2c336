/* What a player holds during one frame. */
#ifndef LIBRETRO_PAD_H
#define LIBRETRO_PAD_H

#include <stdbool.h>
#include <stdint.h>

/* Numbered as libretro's joypad, on which the core has the lid at L2 and the microphone at L3. */
enum {
    PAD_B,
    PAD_Y,
    PAD_SELECT,
    PAD_START,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_A,
    PAD_X,
    PAD_L,
    PAD_R,
    PAD_LID,
    PAD_MIC = 14,
    PAD_BUTTONS
};

typedef struct pad_state {
    uint16_t buttons; /* a bit for each */
    bool touches;
    uint8_t x, y; /* on the lower screen */
} pad_state;

#endif
