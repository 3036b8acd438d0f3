@ The handler's routines for blocks of colours. They go by words, each a pair of palette entries.
@
@ In a block's entry, the top half of r0 counts the pairs whose game's colours have been saved. A row
@ with a block has no time to look at its entries, so it stops the game from when they are saved
@ until it is written. The numbers on the right are cycles, and `plan/budget.rs` adds them up.

.section .iwram.rasterline.blocks, "ax", %progbits
.arm
.balign 4

@ ---- A row's step. Its operands are the fetched pairs, the palette, and a way into each loop -----

.Lblock_step:
    ldm     r12!, {{r0, r1, pc}}        @ 7
.rept 5
    ldm     r0!, {{r2, r3, lr}}         @ 5
    stm     r1!, {{r2, r3, lr}}         @ 7
.endr
.Lthrees_end:
    ldr     pc, [r12], #4               @ 5
.rept 2
    ldr     r2, [r0], #4                @ 3
    str     r2, [r1], #4                @ 3
.endr
.Lones_end:
    ldr     pc, [r12], #4               @ 5

@ ---- A scan's visit -----------------------------------------------------------------------------

.global rasterline_visit_block
rasterline_visit_block:
    ldr     r12, [r2, #8]               @ its pairs
    add     r2, r2, #4 * {DRIVEN_HEAD}
    mov     r0, r0, lsr #16
    eor     lr, r1, r1, lsr #8
    tst     lr, #0xFF
    beq     .Lline_block
    @ One block that is being spread writes a chunk in each HBlank. The others wait.
    add     r2, r2, r0, lsl #2
    add     r3, r3, r0, lsl #2
    sub     r1, r12, r0
    tst     r11, #{WRITES_NOW}
    bne     1f
    ldr     lr, =rasterline_state + {CHUNK}
    ldrb    lr, [lr]
    tst     r11, #{HAS_CHUNK}
    movne   lr, #0
    orr     r11, r11, #{HAS_CHUNK}
    cmp     r1, lr
    movhi   r1, lr
1:  add     r0, r0, r1
    strh    r0, [r4, #2]
    cmp     r0, r12
    addlo   r0, r5, #1
    movhs   r0, #0xFF
    b       .Lsave_and_write

.Lline_block:
    cmp     r5, r1, lsr #24
    bhs     2f
    and     r1, r1, #0xFF
    sub     r1, r5, r1
    mul     lr, r12, r1
    add     r2, r2, lr, lsl #2
    mov     r1, r12
    strh    r12, [r4, #2]
    cmp     r0, #0
    movne   r12, #0                     @ its first line has saved the game's colours
    add     r0, r5, #1
    b       .Lsave_and_write
    @ On the line after its last, the row puts the saved colours back.
2:  tst     r11, #{WRITES_NOW}
    moveq   r1, r0
    movne   r1, #0
    ldr     r2, ={games_colours} - 0x05000000
    add     r2, r2, r3
    mov     r12, #0
    mov     r0, #0xFF

@ Writes r1 pairs from r2 to the palette at r3, or has the row do so. Unless r12 is 0, it first saves
@ the game's colours from there. r0 is the next line on which the block needs attention.
.Lsave_and_write:
    ldr     lr, =rasterline_visited
    cmp     r1, #0
    bxeq    lr
    orr     r11, r11, #{HAS_SINGLE} | {STOPS_GAME}
@ The same for one or more pairs. It sets no flags, and returns to lr.
.Lsave_and_write_pairs:
    push    {{r0, r4, r6, r7}}
    mov     r0, r3
    tst     r11, #{WRITES_NOW}
    bne     3f
    and     r0, r11, #0xFC              @ each pair before took 4 cycles or more, and 4 bytes
    adr     r4, .Lfetched_pairs
    add     r0, r0, r4
    mov     r4, #43
    mul     r6, r4, r1
    mov     r6, r6, lsr #7              @ the pairs / 3
    ldr     r4, =.Lblock_step
    str     r4, [r10], #4
    add     r7, r4, #.Lthrees_end - .Lblock_step
    sub     r7, r7, r6, lsl #3
    stm     r10!, {{r0, r3, r7}}
    add     r6, r6, r6, lsl #1
    subs    r6, r1, r6
    addne   r7, r4, #.Lones_end - .Lblock_step
    subne   r7, r7, r6, lsl #3
    strne   r7, [r10], #4
    add     r11, r11, r1, lsl #2
3:  cmp     r12, #0
    ldr     r12, ={games_colours} - 0x05000000
    add     r12, r12, r3
    beq     6f
    b       5f
4:  ldm     r3!, {{r4, r6, r7}}
    stm     r12!, {{r4, r6, r7}}
    ldm     r2!, {{r4, r6, r7}}
    stm     r0!, {{r4, r6, r7}}
5:  subs    r1, r1, #3
    bhs     4b
    adds    r1, r1, #3
7:  beq     8f
    ldr     r4, [r3], #4
    str     r4, [r12], #4
    ldr     r4, [r2], #4
    str     r4, [r0], #4
    subs    r1, r1, #1
    b       7b
6:  ldr     r4, [r2], #4
    str     r4, [r0], #4
    subs    r1, r1, #1
    bne     6b
8:  pop     {{r0, r4, r6, r7}}
    bx      lr

@ ---- Putting the game's colours back ------------------------------------------------------------

@ An entry without the effects' bit is the game's already.
.global rasterline_restore_block
rasterline_restore_block:
    movs    r0, r0, lsr #16
    bxeq    lr
    ldr     r2, ={games_colours} - 0x05000000
    ldr     r12, ={EFFECT_COLOUR} * 0x10001
1:  ldr     r1, [r3]
    bics    r1, r12, r1
    bne     3f
    ldr     r1, [r3, r2]
    str     r1, [r3]
2:  add     r3, r3, #4
    subs    r0, r0, #1
    bne     1b
    bx      lr
3:  cmp     r1, r12
    beq     2b
    tst     r1, #{EFFECT_COLOUR}
    addne   r3, r3, #2
    ldrh    r1, [r3, r2]
    strh    r1, [r3]
    bic     r3, r3, #2
    b       2b

.pool
.Lfetched_pairs: .space {ROOM} + 1
.balign 4

.type rasterline_blocks, %function
.set rasterline_blocks, .Lblock_step
.size rasterline_blocks, . - .Lblock_step

@ ---- Constant blocks ----------------------------------------------------------------------------
@
@ Such a block has a row for every line, and its entries for the whole picture. So it never stops the
@ game, and it streams: after each row, the next line's pairs are fetched without a scan.

.section .iwram.rasterline.constant_blocks, "ax", %progbits
.balign 4
.global rasterline_visit_constant
.type rasterline_visit_constant, %function
rasterline_visit_constant:
    ldr     r12, [r2, #8]               @ its pairs
    add     r2, r2, #4 * {DRIVEN_HEAD}
    and     lr, r1, #0xFF0000           @ the end of its stream
    tst     r11, #{WRITES_NOW}
    beq     1f
    @ The first of these visits saves the game's colours. The next is on its stream's next line.
    strh    r12, [r4, #2]
    cmp     r0, #0x10000
    and     r0, r1, #0xFF00
    mov     r1, r12
    movhs   r12, #0
    mov     r0, r0, lsr #8
    cmp     r0, r5
    addls   r0, r5, #1
    cmp     r0, lr, lsr #16
    movhs   r0, #0xFF
    ldr     lr, =rasterline_visited
    b       2f
1:  mov     r0, lr, lsr #16
    cmp     r5, r0
    movhs   r0, #0xFF
    ldrhs   pc, =rasterline_visited
    @ Only one block can be fetched after a row. With a second, every line is scanned.
    orr     r11, r11, #{HAS_STREAM}
    push    {{r3, r4}}
    ldr     r1, =rasterline_after_row
    ldr     r3, [r1]
    adr     r4, .Lfetch
    cmp     r3, r4
    orreq   r11, r11, #{HAS_SINGLE}
    str     r4, [r1]
    and     r3, r11, #0xFC
    ldr     r1, =.Lfetched_pairs
    add     r3, r3, r1
    mov     r1, r12, lsl #1
    stmdb   r4, {{r1-r3}}
    pop     {{r3, r4}}
    mov     r1, r12
    mov     r12, #0
    ldr     lr, =rasterline_streams_until
2:  push    {{r0}}
    mul     r0, r1, r5
    add     r2, r2, r0, lsl #2
    pop     {{r0}}
    b       .Lsave_and_write_pairs
.pool

@ The colours in a row, line 0's row, and where the step reads them. r9 is 2 x the next line. Up to two
@ pairs too many are copied, for which there is room.
.Lto_fetch:
    .space  12
.Lfetch:
    adr     r0, .Lto_fetch              @ 1
    ldm     r0, {{r0-r2}}               @ 5
    mla     r1, r9, r0, r1              @ 3
1:  ldm     r1!, {{r3, r12, lr}}        @ 20
    stm     r2!, {{r3, r12, lr}}        @ 4
    subs    r0, r0, #6                  @ 1
    bgt     1b                          @ 3
    b       rasterline_leave            @ 3
.size rasterline_visit_constant, . - rasterline_visit_constant
