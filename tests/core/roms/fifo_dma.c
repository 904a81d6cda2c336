/* A DMA in GXFIFO mode sends each list behind the swap of the one before. It must pause until the vertical blank, and
 * never fill the FIFO. */
#include "console.h"

void run(void)
{
    for (unsigned n = 0;; n++) {
        unsigned count;
        const uint32_t *list = pack_tiles(n, &count);

        start_dma(list, count, DMA_WHEN_FIFO_LOW);
        bool met_blank = n == 0;
        while (dma_runs()) {
            met_blank |= IO16(VCOUNT) == 191;
            if (IO32(GXSTAT) & FIFO_FULL)
                fail();
        }
        if (!met_blank)
            fail();
    }
}
