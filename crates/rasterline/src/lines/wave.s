@ r0: the oscillator. r1: the cells. r2: their count.
@ The numbers on the right are cycles: 176 for sixteen lines.

.section .iwram.rasterline.wave, "ax", %progbits
.arm
.balign 4

@ The next line's cell, in the top half of a register.
.macro rasterline_sample to
    adds    r4, r4, r5                  @ 1
    and     r0, r12, r4, lsr #21        @ 1
    ldrh    r0, [r3, r0]                @ 3
    rsbmi   r0, r0, #0                  @ 1  the second half of a turn mirrors the first
    mla     \to, r0, r6, r7             @ 3, or 4 from an amplitude of 64 pixels
.endm

.macro rasterline_pair to
    rasterline_sample \to               @ 9
    rasterline_sample r10               @ 9
    and     r10, r10, r11               @ 1
    orr     \to, r10, \to, lsr #16      @ 1
.endm

.global rasterline_wave
.type rasterline_wave, %function
rasterline_wave:
    push    {{r4-r11}}
    ldm     r0, {{r4-r7}}
    sub     r4, r4, r5
    ldr     r3, ={sines}
    ldr     r12, =0x3FE                 @ the mask of a byte offset into the table
    ldr     r11, =0xFFFF0000
    tst     r1, #2
    bne     3f
1:  subs    r2, r2, #16
    blo     2f
4:
.rept 4
    rasterline_pair r8                  @ 20
    rasterline_pair r9                  @ 20
    stm     r1!, {{r8, r9}}             @ 3
.endr
    subs    r2, r2, #16                  @ 1
    bhs     4b                          @ 3
2:  add     r2, r2, #16
@ A single cell: the first, if it is not on a word, or one of the last fifteen.
3:  subs    r2, r2, #1
    poplo   {{r4-r11}}
    bxlo    lr
    rasterline_sample r8
    mov     r8, r8, lsr #16
    strh    r8, [r1], #2
    b       1b
.pool
.size rasterline_wave, . - rasterline_wave

.purgem rasterline_sample
.purgem rasterline_pair
