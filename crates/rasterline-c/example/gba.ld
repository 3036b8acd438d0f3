/* A plain linker script. Rasterline needs only the three lines that are marked. */
ENTRY(_start)

MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 32M
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K
}

PHDRS {
    rom PT_LOAD FLAGS(5);
    iwram PT_LOAD FLAGS(5);
}

SECTIONS {
    .text : { KEEP(*(.header)) *(.text*) *(.rodata*) . = ALIGN(16); } > rom :rom
    .iwram : { *(.iwram*) *(.data*) . = ALIGN(4); } > iwram AT > rom :iwram /* Rasterline's handler */
    .bss (NOLOAD) : { *(.bss* COMMON) . = ALIGN(4); } > iwram AT > iwram :NONE /* its variables */
    .sbss (NOLOAD) : { *(.sbss*) } > ewram :NONE /* its tables, which it clears itself */
    /DISCARD/ : { *(.ARM.exidx*) }
}

__iwram_start = ADDR(.iwram);
__iwram_in_rom = LOADADDR(.iwram);
__bss_start = ADDR(.bss);
__bss_end = ADDR(.bss) + SIZEOF(.bss);
