/* The handler of the FIFO interrupt sends each list in pieces, behind the swap of the one before. The interrupt must
 * come only while the FIFO is less than half full. */
#include "console.h"

enum { IME = 0x04000208, IE = 0x04000210, IF = 0x04000214, IRQ_HANDLER = 0x00803FFC };
enum { IRQ_GXFIFO = 1 << 21, IRQ_WHEN_LOW = 1 << 30, PIECE = 100 };

static const uint32_t *volatile next;
static volatile unsigned words_left;

static void on_interrupt(void)
{
    if (!(IO32(IF) & IRQ_GXFIFO) || !(IO32(GXSTAT) & FIFO_LOW))
        fail();
    for (unsigned i = 0; i < PIECE && words_left > 0; i++, words_left--)
        IO32(GXFIFO) = *next++;
    if (words_left == 0)
        IO32(GXSTAT) = 0;
    IO32(IF) = IRQ_GXFIFO;
}

void run(void)
{
    IO32(IRQ_HANDLER) = (uint32_t)(uintptr_t)on_interrupt;
    IO32(IE) = IRQ_GXFIFO;
    IO32(IME) = 1;
    for (unsigned n = 0;; n++) {
        unsigned count;

        next = pack_tiles(n, &count);
        words_left = count;
        IO32(GXSTAT) = IRQ_WHEN_LOW;
        while (words_left > 0)
            continue;
    }
}
