/* All in one piece at the start of main RAM, zeroed variables included. */
SECTIONS {
    . = 0x02000000;
    .all : { *(.start) *(.text*) *(.rodata*) *(.data*) *(.bss*) . = ALIGN(4); }
    /DISCARD/ : { *(*) }
}
