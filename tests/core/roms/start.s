@ The ARM9's entry. It puts the data TCM at 0x00800000, switches that and the instruction cache on, gives the interrupt
@ and system modes a stack each, and leaves interrupts allowed.
    .section .start, "ax"
    .global _start
_start:
    ldr r0, =0x0080000A
    mcr p15, 0, r0, c9, c1, 0
    mrc p15, 0, r0, c1, c0, 0
    orr r0, r0, #0x11000
    mcr p15, 0, r0, c1, c0, 0
    msr cpsr_c, #0xD2
    ldr sp, =0x00803F00
    msr cpsr_c, #0x1F
    ldr sp, =0x00803000
    b boot
