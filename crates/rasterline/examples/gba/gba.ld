/* The symbols and sections that the gba crate's start-up code expects. A game on that crate has
   such a script already; Rasterline needs only its `.iwram.*` and `.ewram.*` sections. */
ENTRY(__start)

MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 32M
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K
}

SECTIONS {
    .text   : { KEEP(*(.text.gba_rom_header)) *(.text .text.*) . = ALIGN(4); } > rom
    .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > rom
    .iwram  : { *(.iwram .iwram.* .data .data.*) . = ALIGN(4); } > iwram AT > rom
    .ewram  : { *(.ewram .ewram.*) . = ALIGN(4); } > ewram AT > rom
    .bss (NOLOAD) : { *(.bss .bss.*) . = ALIGN(4); } > iwram
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

__iwram_start = ADDR(.iwram);
__iwram_position_in_rom = LOADADDR(.iwram);
__iwram_word_copy_count = SIZEOF(.iwram) / 4;
__ewram_start = ADDR(.ewram);
__ewram_position_in_rom = LOADADDR(.ewram);
__ewram_word_copy_count = SIZEOF(.ewram) / 4;
__bss_start = ADDR(.bss);
__bss_word_clear_count = SIZEOF(.bss) / 4;
