@ r0: the wave. r1: the cells. r2: their count.
@ The numbers on the right are cycles: 176 for sixteen level lines.

@ The next line's cell, in the top half of a register.
.macro rasterline_sample sloped, to
    adds    r4, r4, r5                  @ 1
    and     r0, r12, r4, lsr #21        @ 1
    ldrh    r0, [r3, r0]                @ 3
    rsbmi   r0, r0, #0                  @ 1  the second half of a turn mirrors the first
    mla     \to, r0, r6, r7             @ 3, or 4 from an amplitude of 64
.if \sloped
    add     r7, r7, lr                  @ 1
.endif
.endm

.macro rasterline_pair sloped, to
    rasterline_sample \sloped, \to      @ 9
    rasterline_sample \sloped, r10      @ 9
    and     r10, r10, r11               @ 1
    orr     \to, r10, \to, lsr #16      @ 1
.endm

.macro rasterline_sine_loop name, sloped, run
.pushsection .iwram.rasterline.\name, "ax", %progbits
.arm
.balign 4
.global rasterline_\name
.type rasterline_\name, %function
rasterline_\name:
.if \sloped
    push    {{r4-r11, lr}}
    ldm     r0, {{r4-r7, lr}}
.else
    push    {{r4-r11}}
    ldm     r0, {{r4-r7}}
.endif
    sub     r4, r4, r5
    ldr     r3, ={sines}
    ldr     r12, =0x3FE                 @ the mask of a byte offset into the table
    ldr     r11, =0xFFFF0000
    tst     r1, #2
    bne     3f
1:  subs    r2, r2, #\run
    blo     2f
4:
.rept \run / 4
    rasterline_pair \sloped, r8         @ 20
    rasterline_pair \sloped, r9         @ 20
    stm     r1!, {{r8, r9}}             @ 3
.endr
    subs    r2, r2, #\run               @ 1
    bhs     4b                          @ 3
2:  add     r2, r2, #\run
@ A single cell: the first, if it is not on a word, or one that is left after the runs.
3:  subs    r2, r2, #1
.if \sloped
    poplo   {{r4-r11, lr}}
.else
    poplo   {{r4-r11}}
.endif
    bxlo    lr
    rasterline_sample \sloped, r8
    mov     r8, r8, lsr #16
    strh    r8, [r1], #2
    cmp     r2, #\run
    blo     3b
    b       1b
.pool
.size rasterline_\name, . - rasterline_\name
.popsection
.endm

rasterline_sine_loop sine, 0, 16
rasterline_sine_loop sloped_sine, 1, 8

.purgem rasterline_sample
.purgem rasterline_pair
.purgem rasterline_sine_loop
