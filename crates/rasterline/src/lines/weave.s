@ Copies a column into one lane of the rows that DMA reads.
@ r0: the column. r1: its words. r2: the first cell to write. r3: the bytes from row to row.
@ The numbers on the right are cycles, with both in EWRAM: 66 for eight cells.

.section .iwram.rasterline.weave, "ax", %progbits
.arm
.balign 4

.macro rasterline_scatter word
    strh    \word, [r2], r3             @ 4
    mov     \word, \word, lsr #16       @ 1
    strh    \word, [r2], r3             @ 4
.endm

.global rasterline_weave
.type rasterline_weave, %function
rasterline_weave:
    push    {{r4-r6}}
    b       2f
1:  ldm     r0!, {{r4-r6, r12}}         @ 26
    rasterline_scatter r4
    rasterline_scatter r5
    rasterline_scatter r6
    rasterline_scatter r12
2:  subs    r1, r1, #4                  @ 1
    bhs     1b                          @ 3
    pop     {{r4-r6}}
    adds    r1, r1, #4
3:  bxeq    lr
    ldr     r12, [r0], #4
    rasterline_scatter r12
    subs    r1, r1, #1
    b       3b
.size rasterline_weave, . - rasterline_weave

.purgem rasterline_scatter
