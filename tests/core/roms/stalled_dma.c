/* An immediate DMA sends each list behind the swap of the one before, and so into a stall that lasts until the vertical
 * blank. The list has three times as many entries as the engine can hold. */
#include "console.h"

void run(void)
{
    for (unsigned n = 0;; n++) {
        unsigned count;
        const uint32_t *list = pack_tiles(n, &count);

        start_dma(list, count, DMA_AT_ONCE);
        while (dma_runs())
            continue;
        if (n > 0 && IO16(VCOUNT) < 192)
            fail();
    }
}
