@ The handler, part 1: the routines that write a row in HBlank, and the choice between them.
@
@ The interrupt vector points straight at the routine for the coming rows. It runs in FIQ mode, which
@ the GBA has no other use for, so that mode's own registers keep their values from line to line:
@   r8          the address of IE; IF is at +2, IME at +8, and DISPSTAT at -0x1FC
@   r9 to r11   the routine's operands
@   r12, lr     scratch, as are r0 to r3, which the BIOS has saved
@
@ No routine counts rows. Each looks at the beam, so an HBlank that is lost costs only its own line.
@ The numbers on the right are cycles, and `plan/budget.rs` adds them up.

.section .iwram.rasterline.handler, "ax", %progbits
.arm
.balign 16

.set .Lio, 0x04000000
.set .Lfiq_mode, 0xD1
.set .Lirq_mode, 0x92
.set .Lsystem_mode, 0x1F                @ with interrupts on
.set .Lnever, 0xFF                      @ a line that never comes

.macro rasterline_export name
.global rasterline_\name
rasterline_\name:
.endm

@ Starts a row's routine. Any interrupt but HBlank goes elsewhere.
.macro rasterline_enter
    msr     cpsr_c, #.Lfiq_mode         @ 1
    ldrh    r12, [r8, #2]               @ 3
    ands    r12, r12, #2                @ 1
    beq     .Lother_interrupt           @ 1
.endm

@ Starts a row of one register, whose cells are 2^\shift bytes each. r9 is at line 1's cell, r10 is
@ the register, and r11 the line before the last. Leaves the address of the line's cell in r12, and
@ sets Z on the last row.
.macro rasterline_find_cell shift
    rasterline_enter                    @ 6
    strh    r12, [r8, #2]               @ 2
    ldrb    r12, [r8, #-0x1FA]          @ 3  VCOUNT
    cmp     r12, r11                    @ 1
    bhi     .Llate                      @ 1
    add     r12, r9, r12, lsl #\shift   @ 1
.endm

@ ---- Rows of one register -----------------------------------------------------------------------

@ A palette entry that lacks the effects' bit has been set by the game, and that colour is kept.
.Lkeep_games_colour:
    ldr     r12, .Lto_games_colours
    strh    r0, [r10, r12]
    b       .Lhalfword_row
.Lcolour_row:
    msr     cpsr_c, #.Lfiq_mode         @ 1
    ldrh    r0, [r10]                   @ 3
    subs    r0, r0, #{EFFECT_COLOUR}    @ 1
    blo     .Lkeep_games_colour         @ 1
.Lhalfword_row:
    rasterline_find_cell 1              @ 14
    ldrh    r12, [r12]                  @ 3 from IWRAM, 5 from EWRAM
    strh    r12, [r10]                  @ 2
.Lhalfword_written:
    beq     .Lstep                      @ 1
    msr     cpsr_c, #.Lirq_mode         @ 1
    ldr     r0, [sp], #20               @ 3  only the BIOS has changed anything: r0 and lr
    ldr     lr, [sp], #4                @ 3
    subs    pc, lr, #4                  @ 3

.Laffine_row:
    rasterline_find_cell 4              @ 14
    ldm     r12, {{r0-r3}}              @ 6 from IWRAM, 26 from EWRAM
    stm     r10, {{r0-r3}}              @ 5
.Laffine_written:
    beq     .Lstep                      @ 1
@ Does the BIOS's own return, which saves the jump to it.
.Lleave:
rasterline_export leave
    msr     cpsr_c, #.Lirq_mode         @ 1
    pop     {{r0-r3, r12, lr}}          @ 8
    subs    pc, lr, #4                  @ 3

@ ---- Listed rows: any other ---------------------------------------------------------------------

@ The row's `.Lsteps` are a routine's address and its operands for each affine layer and block, then
@ one to look at its colours, and last a way into the writes of its halfwords. Those were fetched
@ during the line before. r9 is 2 x the line, r10 is at the writes, and r11 is 2 x the last line.
.Llisted_row:
    rasterline_enter                    @ 6
    adr     r12, .Lsteps                @ 1
    ldr     pc, [r12], #4               @ 5

.Laffine_step:
    ldm     r12!, {{r0, lr}}            @ 4
    add     r0, r0, r9, lsl #3          @ 1
    ldm     r0, {{r0-r3}}               @ 6 from IWRAM, 26 from EWRAM
    stm     lr, {{r0-r3}}               @ 5
    ldr     pc, [r12], #4               @ 5

@ This and the writes are unrolled, and entered at the count that the row needs.
.Llook_step:
    ldm     r12!, {{r2, pc}}            @ 6
.irp colour, 6, 5, 4, 3, 2, 1, 0
    ldr     r1, .Lcolours + 8 * \colour @ 3
    ldrh    r0, [r1]                    @ 3
    subs    r0, r0, #{EFFECT_COLOUR}    @ 1
    strhlo  r0, [r1, r2]                @ 1
.endr
.Llooks_end:
    ldr     pc, [r12], #4               @ 5

.rept 8
    ldm     r10!, {{r0-r3}}             @ 6
    strh    r0, [r1]                    @ 2
    strh    r2, [r3]                    @ 2
.endr
.Lwrites_done:
    cmp     r9, r11                     @ 1
.Llist_written:
    beq     .Lstep                      @ 1
    mov     r1, #2                      @ 1
    strh    r1, [r8, #2]                @ 2  only now, as the writes had no time to spare
    ldr     r0, [r8, #-0x1FC]           @ 3
    tst     r0, #2                      @ 1
    mov     r0, r0, lsr #16             @ 1
    addne   r0, r0, #1                  @ 1
    cmp     r9, r0, lsl #1              @ 1
    bne     .Llate                      @ 1
    @ The beam is no longer waiting, so fetch the next line's halfwords. r10 is past the last.
    add     r9, r9, #2                  @ 1
    ldr     r1, .Lfirst_write           @ 3
    cmp     r10, r1                     @ 1
1:  ldrhi   r0, [r10, #.Lsources - .Lwrites - 8] @ 3
    ldrhhi  r0, [r0, r9]                @ 5
    strhi   r0, [r10, #-8]!             @ 2
    cmp     r10, r1                     @ 1
    bhi     1b                          @ 3
    bic     r10, r10, #8                @ 1
    ldr     pc, .Lafter_row             @ 5

@ ---- Setting a row up ---------------------------------------------------------------------------

@ Readies the rows from line r9 on. The HBlank before that line has not begun, and the one before it
@ has.
.Lset_up:
    push    {{r4-r7}}
    mov     r5, r9
    adr     r7, .Lwrites_end
    add     r9, r7, #.Lcolours - .Lwrites_end
    adr     r10, .Lsteps
    mov     r11, #0
    adr     r0, .Lleave
    str     r0, .Lafter_row
    bl      .Lscan
    ands    r0, r11, #.Lhas_single | .Lhas_stream
    popeq   {{r4-r7}}
    beq     .Lstep
    adr     r1, .Lwrites_end
    add     r3, r1, #.Lcolours - .Lwrites_end
    sub     r3, r9, r3                  @ 8 x the colours
    sub     r1, r1, r7                  @ 8 x the halfwords
    adr     r2, .Lsteps
    sub     r12, r10, r2                @ the steps' bytes
    add     r12, r12, r1
    cmp     r0, #.Lhas_stream
    bne     .Llist
    cmp     r12, #12
    bhi     .Llist
    @ It is one register: a halfword, for 8 bytes, or an affine layer, for 12.
    ldmibeq r2, {{r9, r10}}
    ldrne   r9, [r7, #.Lsources - .Lwrites]
    ldrne   r10, [r7, #4]
    addeq   r9, r9, #16
    addne   r9, r9, #2
    sub     r11, r4, #1
    adr     r0, .Laffine_row
    beq     .Luse_row
    cmp     r3, #0
    subeq   r0, r0, #.Laffine_row - .Lhalfword_row
    subne   r0, r0, #.Laffine_row - .Lcolour_row
    b       .Luse_row

.Llist:
    add     r1, r1, #8
    mov     r1, r1, lsr #4              @ the pairs of halfwords
    @ A row that has no time to look at its colours stops the game, which then cannot set them.
    add     r0, r1, r3, lsr #3
    and     r2, r11, #0xFF
    mov     r12, #{PAIR}
    mla     r0, r12, r0, r2
    cmp     r0, #{LOOKING_ROOM}
    orrhi   r11, r11, #.Lstops_game
    tst     r11, #.Lstops_game
    ldrbne  r0, .Lstate + {WAITING}
    eorne   r0, r0, #1
    strbne  r0, .Lstate + {GAME_IS_STOPPED}
    movne   r3, #0
    adr     r0, .Llook_step
    ldr     r2, .Lto_games_colours
    add     r12, r0, #.Llooks_end - .Llook_step
    subs    r12, r12, r3, lsl #1
    cmp     r3, #0
    stmne   r10!, {{r0, r2, r12}}
    add     r1, r1, r1, lsl #1
    add     r0, r0, #.Lwrites_done - .Llook_step
    sub     r0, r0, r1, lsl #2
    str     r0, [r10]
    @ An odd number of writes starts with one that goes nowhere.
    str     r7, .Lfirst_write
    bic     r10, r7, #8
    cmp     r10, r7
    strne   r10, [r10, #4]
    mov     r9, r5, lsl #1
    mov     r11, r4, lsl #1
    sub     r0, pc, #. + 8 - .Llisted_row
.Luse_row:
    pop     {{r4-r7}}
    b       .Luse_routine

.Lto_games_colours: .word {games_colours} - 0x05000000
.Lfirst_write:  .word 0
@ Where a listed row goes when it is done. A driven claim that streams points it at its own fetch.
rasterline_export after_row
.Lafter_row:    .word 0
.Lsteps:        .space 4 * (3 * 5 + 3 + 1)
.balign 16
@ A value and a register for each halfword. The list grows downward from its end.
.Lwrites:       .space 16 * 8
.Lwrites_end:
@ Beside each write is the address of its line 0's cell. The words between list the row's colours.
.Lsources:      .space 16 * 8
.set .Lcolours, .Lsources + 4
