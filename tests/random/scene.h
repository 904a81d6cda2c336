/* Random scenes as trace records. Most of what they send is well formed and lands on the screen, since garbage alone
 * hardly reaches the rasteriser. The same choices give the same records on every platform. */
#ifndef RANDOM_SCENE_H
#define RANDOM_SCENE_H

#include "sink.h"
#include "support/choices.h"

/* Sends a whole trace of up to `frames` frames, ending early if the choices run out. */
void random_scene(choices *from, unsigned frames, record_sink *sink, void *user);

#endif
