@ The handler's routines for blocks of colours. They go by words, each a pair of palette entries.
@
@ A block's words start with this routine, its pairs, and its lines: the first, the end << 8, and
@ 1 << 16 if it has a row for each. Its entry's flags have its claim's number << 8, and the pairs in
@ a chunk << 16. The numbers on the right are cycles; `plan/budget.rs` adds them up.

.section .iwram.rasterline.blocks, "ax", %progbits
.arm
.balign 4

.set .Lby_line, 1 << 16

@ ---- A row: the staged pairs, the palette and a rung; then another rung for one or two more ------

.Lblock_row:
    ldm     r12!, {{r0, r1, pc}}        @ 7
.rept 5
    ldm     r0!, {{r2, r3, lr}}          @ 5
    stm     r1!, {{r2, r3, lr}}          @ 7
.endr
.Lthrees_end:
    ldr     pc, [r12], #4               @ 5
.rept 2
    ldr     r2, [r0], #4                @ 3
    str     r2, [r1], #4                @ 3
.endr
.Lones_end:
    ldr     pc, [r12], #4               @ 5

@ ---- Before line 0 ------------------------------------------------------------------------------

.Lopen_block:
    adr     r0, .Lregisters
    stm     r0, {{r4-r7, r11, r12}}
    mov     r0, r1
    mov     r1, r2
    mov     r3, r12
    bl      .Lfind_block
    @ VBlank and each commit must now put the colours back.
    ldr     r12, =rasterline_state
    adr     r3, .Lafter_commit
    str     r3, [r12, #{AFTER_COMMIT}]
    ldr     r11, [r12, #{RUNTIME}]
    adr     r3, .Lin_vblank
    cmp     r11, r3
    strne   r11, .Lruntimes_handlers
    strne   r3, [r12, #{RUNTIME}]
    ldr     r12, =rasterline_opened
    tst     r5, #0xFF
    bne     2f
    @ It is on line 0. Load 32 pairs on a line, while there are lines left.
    ldr     r3, =rasterline_wake_line
    ldr     r3, [r3]
    sub     r4, r4, r2
    cmp     r3, #65
    bhs     1f
    cmp     r4, #32
    movhi   r4, #32
    ldrhi   r12, =rasterline_open_later
1:  bl      .Ltake_chunk
    mov     r3, r1
    bl      .Lsave_and_copy
2:  mov     r0, r12
    adr     r1, .Lregisters
    ldm     r1, {{r4-r7, r11, r12}}
    bx      r0

@ ---- Setting a row up ---------------------------------------------------------------------------

    b       .Lopen_block
.global rasterline_list_block
rasterline_list_block:
    adr     r2, .Lregisters
    stm     r2, {{r4-r7, r11, r12}}
    ldr     r11, =rasterline_room
    bl      .Lfind_block
    tst     r5, #.Lby_line
    bne     .Llist_line

    @ One block that is being spread writes in each HBlank. The others wait.
    ldr     r12, .Lspreading_on
    str     r9, .Lspreading_on
    sub     r5, r4, r2
    and     r4, r3, #0xFF0000
    mov     r4, r4, lsr #16
    cmp     r12, r9
    moveq   r4, #0
    cmp     r4, r5
    movhs   r4, r5
    bhs     1f
    ldr     r12, =rasterline_again
    ldr     r3, [r12]
    orr     r3, r3, r6
    mov     r5, r9, lsr #1
    add     r5, r5, #1
    stm     r12, {{r3, r5}}
    cmp     r4, #0
    beq     .Llisted_block
1:  bl      .Ltake_chunk
    b       .Lstage_block

.Llist_line:
    mov     r3, r9, lsr #1
    add     r12, r3, #1
    str     r12, [r11, #4]              @ `until`
    cmp     r2, #0
    movne   r6, #0                      @ its first line has saved the game's colours
    str     r4, [r7, #8]
    and     r2, r5, #0xFF
    sub     r2, r3, r2
    mul     r12, r2, r4
    add     r0, r0, r12, lsl #2
    and     r2, r5, #0xFF00
    cmp     r3, r2, lsr #8
    ldreq   r0, ={saved} - 0x05000000
    addeq   r0, r0, r1

@ Stages r4 pairs from r0 for the entries at r1, and saves those first unless r6 is 0.
.Lstage_block:
    ldr     r12, [r11]
    rsb     r3, r12, #{ROOM}            @ a pair takes 4 cycles or more, so this much is free
    bic     r3, r3, #3
    adr     r2, .Lstaged_pairs
    add     r3, r3, r2
    adr     r2, .Lblock_row
    str     r2, [r10], #4
    str     r3, [r10], #4
    str     r1, [r10], #4
    mov     r2, #43
    mul     r5, r4, r2
    mov     r5, r5, lsr #7              @ the pairs / 3
    adr     r2, .Lthrees_end
    sub     r2, r2, r5, lsl #3
    str     r2, [r10], #4
    add     r5, r5, r5, lsl #1
    sub     r12, r12, r5, lsl #2
    sub     r12, r12, #12
    subs    r5, r4, r5
    adrne   r2, .Lones_end
    subne   r2, r2, r5, lsl #3
    strne   r2, [r10], #4
    addne   r5, r5, r5, lsl #1
    subne   r12, r12, r5, lsl #1
    subne   r12, r12, #5
    str     r12, [r11]
    bl      .Lsave_and_copy
.Llisted_block:
    adr     r1, .Lregisters
    ldm     r1, {{r4-r7, r11, r12}}
    ldr     pc, =rasterline_next_wide

@ From its words in r0, its first entry in r1 and its flags in r3: r0 at its colours, its pairs in
@ r4, its lines in r5, its bit in r6, its record in r7, and the pairs that are done in r2.
.Lfind_block:
    ldmib   r0!, {{r4, r5}}
    add     r0, r0, #4
    and     r2, r3, #0x1F00
    mov     r2, r2, lsr #8
    mov     r6, #1
    mov     r6, r6, lsl r2
    add     r2, r2, r2, lsl #1
    ldr     r7, =.Lrecords
    add     r7, r7, r2, lsl #2
    ldr     r2, .Lopen_blocks
    tst     r2, r6
    ldrne   r2, [r7, #8]
    bxne    lr
    orr     r2, r2, r6
    str     r2, .Lopen_blocks
    mov     r2, #0
    stm     r7, {{r1, r4}}
    str     r2, [r7, #8]
    bx      lr

@ Moves r0 and r1 past the r2 pairs that are done, and counts r4 more.
.Ltake_chunk:
    add     r0, r0, r2, lsl #2
    add     r1, r1, r2, lsl #2
    add     r2, r2, r4
    str     r2, [r7, #8]
    bx      lr

@ Copies r4 pairs from r0 to r3. Unless r6 is 0, it saves as many from the palette at r1 first.
@ Changes r0-r7.
.Lsave_and_copy:
    ldr     r5, ={saved} - 0x05000000
    add     r5, r5, r1
    cmp     r6, #0
    beq     2f
    b       4f
3:  ldm     r1!, {{r2, r6, r7}}
    stm     r5!, {{r2, r6, r7}}
    ldm     r0!, {{r2, r6, r7}}
    stm     r3!, {{r2, r6, r7}}
4:  subs    r4, r4, #3
    bhs     3b
    adds    r4, r4, #3
1:  bxeq    lr
    ldr     r2, [r1], #4
    str     r2, [r5], #4
    ldr     r2, [r0], #4
    str     r2, [r3], #4
    subs    r4, r4, #1
    b       1b
2:  ldr     r2, [r0], #4
    str     r2, [r3], #4
    subs    r4, r4, #1
    bne     2b
    bx      lr

.Lregisters:        .space 6 * 4
.Lspreading_on:     .word 0             @ 2 x the last line that had a chunk
.Lopen_blocks:      .word 0             @ this frame's
.Lclosed_blocks:    .word 0             @ the last frame's, until the commit
.Lruntimes_handlers: .word 0
.Lstaged_pairs:     .space {ROOM} + 1
.balign 4
.pool

@ ---- Putting the game's colours back, in system mode --------------------------------------------

@ Stands in front of the runtime's handlers. r0: the interrupts.
.Lin_vblank:
    tst     r0, #1
    beq     .Lrun_handlers
    push    {{r4, lr}}
    bics    r0, r0, #1
    blne    .Lrun_handlers
    ldr     r0, .Lopen_blocks
    str     r0, .Lclosed_blocks
    mov     r1, #0
    str     r1, .Lopen_blocks
    str     r1, .Lspreading_on
    @ This takes too long to keep the mixer waiting.
    mov     r1, #0x04000000
    ldr     r4, [r1, #0x208]
    mov     r2, #1
    str     r2, [r1, #0x208]
    bl      .Lrestore_blocks
    mov     r1, #0x04000000
    str     r4, [r1, #0x208]
    pop     {{r4, lr}}
    mov     r0, #1
.Lrun_handlers:
    ldr     r1, .Lruntimes_handlers
    bx      r1

@ agb's commit may have written back a copy of the palette that it took during the picture.
.Lafter_commit:
    ldr     r0, .Lopen_blocks
    cmp     r0, #0
    bxne    lr
    ldr     r0, .Lclosed_blocks

@ Puts the saved colour in each entry of the blocks in r0 that holds an effect's.
.Lrestore_blocks:
    push    {{r4-r9}}
    ldr     r4, =.Lrecords - 12
    ldr     r5, ={saved} - 0x05000000 - 4
    ldr     r6, =0x80008000
1:  add     r4, r4, #12
    movs    r0, r0, lsr #1
    bcs     2f
    bne     1b
    pop     {{r4-r9}}
    bx      lr
2:  ldm     r4, {{r1, r2}}
    @ Four pairs at a time, while none or all of their colours are an effect's.
4:  subs    r2, r2, #4
    bmi     5f
    ldm     r1!, {{r3, r7-r9}}
    orr     r12, r3, r7
    orr     r12, r12, r8
    orr     r12, r12, r9
    tst     r12, r6
    beq     4b
    sub     r1, r1, #16
    and     r3, r3, r7
    and     r3, r3, r8
    and     r3, r3, r9
    bics    r3, r6, r3
    addeq   r12, r1, r5
    ldmibeq r12, {{r3, r7-r9}}
    stmeq   r1!, {{r3, r7-r9}}
    beq     4b
5:  add     r2, r2, #4
3:  subs    r2, r2, #1
    bmi     1b
    ldr     r3, [r1], #4
    bics    r12, r6, r3
    ldreq   r3, [r1, r5]
    streq   r3, [r1, #-4]
    beq     3b
    cmp     r12, r6
    beq     3b
    @ The game has set one of the two.
    ldr     r3, [r1, r5]
    tst     r12, #0x8000
    strheq  r3, [r1, #-4]
    movne   r3, r3, lsr #16
    strhne  r3, [r1, #-2]
    b       3b
.pool

.type rasterline_blocks, %function
.set rasterline_blocks, .Lblock_row
.size rasterline_blocks, . - .Lblock_row

@ For each claim that is a block: its first entry, its pairs, and how many of them are done.
.section .ewram.rasterline.block_records, "aw", %progbits
.balign 4
.Lrecords: .space 32 * 12
