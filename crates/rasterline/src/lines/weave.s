@ Weaves two columns into the rows that DMA reads, a word of each row.
@ r0, r1: the columns. r2: the first row's word. r3: see `Weaver::weave`.
@ The numbers on the right are cycles, with the second column in EWRAM: 38 for four lines.

.section .iwram.rasterline.weave, "ax", %progbits
.arm
.balign 4

@ Takes two lines' cells of each column, and stores the two rows.
.macro rasterline_two_rows first, second
    eor     r8, \second, \first, lsr #16    @ 1
    mov     r8, r8, lsl #16                 @ 1
    eor     \first, \first, r8              @ 1
    eor     \second, \second, r8, lsr #16   @ 1
    str     \first, [r3], r12               @ 2
    str     \second, [r3], r12              @ 2
.endm

.global rasterline_weave
.type rasterline_weave, %function
rasterline_weave:
    push    {{r4-r11, lr}}
    mov     r12, r3, lsr #16            @ the bytes from row to row
    and     r10, r3, #0xFF              @ the top line
    mov     r11, r3, lsr #8
    and     r11, r11, #0xFF             @ the line after the last
    mov     r4, #2 * {HEIGHT}
    ldrh    r9, [r0, r4]
    ldrh    r4, [r1, r4]
    orr     r9, r9, r4, lsl #16         @ the resting row
    bic     r4, r10, #3
    add     r0, r0, r4, lsl #1
    add     r1, r1, r4, lsl #1
    mla     r3, r4, r12, r2
    sub     lr, r11, r4
1:  ldm     r0!, {{r4, r5}}             @ 4
    ldm     r1!, {{r6, r7}}             @ 14
    rasterline_two_rows r4, r6
    rasterline_two_rows r5, r7
    subs    lr, lr, #4                  @ 1
    bgt     1b                          @ 3
    @ The rows above and below are filled last, as the loop may have run over into them.
    mla     r3, r11, r12, r2
    bl      2f
    mov     r2, r3
    rsb     r10, r11, #{HEIGHT} + 1
    bl      2f
    pop     {{r4-r11, lr}}
    bx      lr

@ Writes the resting row r10 times from r2 on.
2:
.rept 4
    subs    r10, r10, #1
    strpl   r9, [r2], r12
.endr
    bgt     2b
    bx      lr
.size rasterline_weave, . - rasterline_weave

.purgem rasterline_two_rows
