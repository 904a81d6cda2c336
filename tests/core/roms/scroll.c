/* One list, sent once, under a BG0HOFS that changes in each frame. The backdrop shows where the layer is not. */
#include "console.h"

void run(void)
{
    unsigned count;
    const uint32_t *list = pack_tiles(0, &count);

    start_dma(list, count, DMA_WHEN_FIFO_LOW);
    for (unsigned n = 0;; n++) {
        wait_for_line(192);
        IO16(BG0HOFS) = (uint16_t)(n * 37 % 512);
    }
}
