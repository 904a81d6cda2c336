/* Linked with --wrap=main, this runs a program below $STACK_SHIFT more bytes of stack. Windows aligns the stack to 16
 * bytes, so shifts of 16 to 64 give each function every alignment that a vector can meet. */
#include <stdlib.h>

int real_main(int argc, char **argv) __asm__("__real_main");
int shifted_main(int argc, char **argv) __asm__("__wrap_main");

int shifted_main(int argc, char **argv)
{
    const char *shift = getenv("STACK_SHIFT");
    volatile int status[(shift ? strtoul(shift, NULL, 10) : 16) / sizeof(int)];

    status[0] = real_main(argc, argv);
    return status[0];
}
