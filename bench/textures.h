/* Texture memory for the benchmarks of single parts. */
#ifndef BENCH_TEXTURES_H
#define BENCH_TEXTURES_H

#include "support/choices.h"
#include "support/hardware.h"
#include "trace/player.h"

static const char *const format_names[] = {"none", "a3i5", "pal4", "pal16", "pal256", "4x4", "a5i3", "direct"};

static inline void fill_with_noise(trace_player *player)
{
    choices from = choices_from_seed(1);

    choose_bytes(&from, player->texture, TRACE_TEXTURE_BYTES);
    choose_bytes(&from, player->palette, TRACE_PALETTE_BYTES);
}

#endif
