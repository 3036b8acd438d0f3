@ The compiler's Thumb code has no store of several words, and a branch here costs as much as one.

.macro rasterline_thumb name
.pushsection .text.rasterline.\name, "ax", %progbits
.thumb
.balign 2
.global rasterline_\name
.type rasterline_\name, %function
.thumb_func
rasterline_\name:
.endm

@ r0: the cells. r1: their count. r2: the value.
rasterline_thumb spread
    lsls    r3, r0, #31                 @ The carry is set if the first cell is not on a word.
    bcc     1f
    subs    r1, #1
    blo     7f
    strh    r2, [r0]
    adds    r0, #2
1:  lsls    r3, r2, #16
    orrs    r2, r3
    movs    r3, r2
    subs    r1, #32
    blo     3f
2:
.rept 8
    stm     r0!, {{r2, r3}}
.endr
    subs    r1, #32
    bhs     2b
3:  lsls    r1, r1, #28                 @ The count's low five bits go through the carry.
    bcc     4f
.rept 4
    stm     r0!, {{r2, r3}}
.endr
4:  bpl     5f
    stm     r0!, {{r2, r3}}
    stm     r0!, {{r2, r3}}
5:  lsls    r1, r1, #2
    bcc     6f
    stm     r0!, {{r2, r3}}
6:  bpl     8f
    stm     r0!, {{r2}}
8:  lsls    r1, r1, #2
    bcc     7f
    strh    r2, [r0]
7:  bx      lr
.size rasterline_spread, . - rasterline_spread
.popsection

.macro rasterline_row
    stm     r0!, {{r4-r7}}
    adds    r6, r2
    adds    r7, r3
.endm

@ r0: the rows. r1: their count. r2: the first row.
rasterline_thumb spread_rows
    push    {{r4-r7}}
    ldm     r2!, {{r4-r7}}
    asrs    r2, r4, #16                 @ PB
    asrs    r3, r5, #16                 @ PD
    b       2f
1:
.rept 8
    rasterline_row
.endr
2:  subs    r1, #8
    bhs     1b
    adds    r1, #8
    beq     4f
3:  rasterline_row
    subs    r1, #1
    bne     3b
4:  pop     {{r4-r7}}
    bx      lr
.size rasterline_spread_rows, . - rasterline_spread_rows
.popsection

.purgem rasterline_thumb
.purgem rasterline_row
