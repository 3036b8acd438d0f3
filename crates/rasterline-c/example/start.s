@ The cartridge's header, and the way from power-on to main.

.section .header, "ax", %progbits
.arm
.global _start
_start:
    b       1f
    .space  0xB2 - 4                    @ the logo and the title
    .byte   0x96                        @ every cartridge has this
    .space  0xE0 - 0xB3

1:  ldr     r0, =0x04000200
    mov     r1, #0
    strh    r1, [r0, #8]                @ IME
    strh    r1, [r0]                    @ IE
    ldr     r2, =0x4317                 @ fast wait states, with prefetch
    strh    r2, [r0, #4]
    msr     cpsr_c, #0x92               @ IRQ mode
    ldr     sp, =0x03007FA0
    msr     cpsr_c, #0x1F               @ system mode
    ldr     sp, =0x03007F00

    ldr     r0, =__iwram_in_rom
    ldr     r2, =__iwram_start
    ldr     r3, =__bss_start
2:  cmp     r2, r3
    ldrlo   r4, [r0], #4
    strlo   r4, [r2], #4
    blo     2b
    ldr     r3, =__bss_end
3:  cmp     r2, r3
    strlo   r1, [r2], #4
    blo     3b

    ldr     r0, =main
    bx      r0
