@ The interrupt handler's rows, and how it sets each run of them up. ARM state, in IWRAM.
@ `frame.s` follows it, with the start and end of a frame and the other interrupts.
@
@ The handler runs in FIQ mode, which the GBA has no other use for, so that its state stays in that
@ mode's own registers from one line to the next:
@   r8   the address of IE; IF is at +2
@   r9   the next cell to write; or, for a listed row, 2 x its line
@   r10  the register to write; or, for a listed row, its halfwords
@   r11  r9's value when the run is over; or, while asleep, the position to wake at
@   sp   the plan's next run
@   r12, lr  scratch, as are r0-r3, which the BIOS has saved
@
@ A position counts lines from the start of VBlank, so that a frame's positions only rise.
@ The numbers on the right are cycles; `plan/budget.rs` adds them up.

.section .iwram.rasterline.handler, "ax", %progbits
.arm
.balign 4

.set .Lio, 0x04000000
.set .Lfiq_mode, 0xD1
.set .Lirq_mode, 0x92
.set .Lsystem_mode, 0x1F                @ with interrupts on
.set .Lno_line, 0xFF
.set .Lline_0, 68                       @ as a position

.macro rasterline_export name
.global rasterline_\name
rasterline_\name:
.endm

@ Each routine that the vector can point at starts so.
.macro rasterline_enter
    msr     cpsr_c, #.Lfiq_mode         @ 1
    ldrh    r12, [r8, #2]               @ 3
    ands    r12, r12, #2                @ 1
    beq     .Lnot_hblank                @ 1
    strh    r12, [r8, #2]               @ 2
.endm

@ Does the BIOS's own return, which saves the jump to it.
.macro rasterline_leave
    msr     cpsr_c, #.Lirq_mode         @ 1
    pop     {{r0-r3, r12, lr}}          @ 8
    subs    pc, lr, #4                  @ 3
.endm

@ Takes the lowest column out of a set, which is shifted down past it, and loads its entry into
@ r0-r3. r11 is at the entry of the set's bit 0.
.macro rasterline_take_column set
9:  add     r11, r11, #16
    movs    \set, \set, lsr #1
    bcc     9b
    ldmdb   r11, {{r0-r3}}
.endm

@ Lists the entry in r0-r3. If it is a palette entry that holds no effect's colour, the game has
@ set it since it was last looked at, and that is now its resting value.
.macro rasterline_list_halfword
    stmdb   r10!, {{r0, r1}}
    ands    r3, r3, #{EFFECT_COLOUR}
    ldrhne  r0, [r1]
    bicsne  r3, r3, r0
    strhne  r0, [r2]
.endm

@ ---- Rows ---------------------------------------------------------------------------------------

.Lhalfword_row:
    rasterline_enter                    @ 8
    ldrh    r12, [r9], #2               @ 3 from IWRAM, 5 from EWRAM
    strh    r12, [r10]                  @ 2
    cmp     r9, r11                     @ 1
    beq     .Lrun_over                  @ 1
    msr     cpsr_c, #.Lirq_mode         @ 1
    ldr     r0, [sp], #20               @ 3  only the BIOS has changed anything: r0 and lr
    ldr     lr, [sp], #4                @ 3
    subs    pc, lr, #4                  @ 3

.Laffine_row:
    rasterline_enter                    @ 8
    ldm     r9!, {{r0-r3}}              @ 6 from IWRAM, 26 from EWRAM
    stm     r10, {{r0-r3}}              @ 5
    cmp     r9, r11                     @ 1
    beq     .Lrun_over                  @ 1
    rasterline_leave                    @ 12

@ The header has a routine and its operands for each wide column, and then a rung of one of the two
@ ladders. The list has a column and a register for each halfword.
.Llisted_row:
    rasterline_enter                    @ 8
    adr     r12, .Lheader               @ 1
    ldr     pc, [r12], #4               @ 5

.Llisted_affine:
    ldm     r12!, {{r0, lr}}            @ 4
    add     r0, r0, r9, lsl #3          @ 1
    ldm     r0, {{r0-r3}}               @ 6 from IWRAM, 26 from EWRAM
    stm     lr, {{r0-r3}}               @ 5
    ldr     pc, [r12], #4               @ 5

.rept 7
    ldm     r10!, {{r0, r1}}            @ 4
    ldrh    r0, [r0, r9]                @ 5
    strh    r0, [r1]                    @ 2
.endr
.Ldirect_ladder_end:
    ldr     r10, .Lfirst                @ 3
    add     r9, r9, #2                  @ 1
    cmp     r9, r11                     @ 1
    beq     .Lrun_over                  @ 1
.Lleave:
    rasterline_leave                    @ 12

.rept 8
    ldm     r10!, {{r0-r3}}             @ 6
    strh    r0, [r1]                    @ 2
    strh    r2, [r3]                    @ 2
.endr
.Lstaged_ladder_end:
    add     r9, r9, #2
    cmp     r9, r11
    beq     .Lrun_over
@ The beam is no longer waiting, so fetch the next line's values.
.Lstage:
    ldr     r12, .Lfirst
    adr     r10, .Lstaged
    adr     lr, .Llist_end
1:  ldm     r12!, {{r0-r3}}             @ 6
    ldrh    r0, [r0, r9]                @ 5
    ldrh    r2, [r2, r9]                @ 5
    stm     r10!, {{r0-r3}}             @ 5
    cmp     r12, lr                     @ 1
    bne     1b                          @ 3
    adr     r10, .Lstaged
    b       .Lleave

@ The ends of `.Lset_up` that name a row's routine, which `adr` could not reach from there.
.Lone_halfword:
    ldm     r12, {{r0, r10}}
.Lhalfwords_from_r0:
    add     r9, r0, r9
    add     r11, r0, r11
    adr     r0, .Lhalfword_row
    str     r0, [r8, #-0x204]
    b       .Lleave

.Lone_wide:
    ldm     r1, {{r1-r3}}
    adr     lr, .Llisted_affine
    cmp     r1, lr
    bne     .Lseveral
    add     r9, r2, r9, lsl #3
    add     r11, r2, r11, lsl #3
    mov     r10, r3
    adr     r0, .Laffine_row
    str     r0, [r8, #-0x204]
    b       .Lleave

rasterline_export list_affine
    adr     r2, .Llisted_affine
    str     r2, [r10], #4
    stm     r10!, {{r0, r1}}
    ldr     r0, .Lroom
    sub     r0, r0, r3, lsr #24
    str     r0, .Lroom
    b       rasterline_next_wide

@ A wide column takes 22 cycles or more for three words of it, or 23 for five.
.Lheader:       .space 4 * (3 * 5 + 1)
.Lstaged:       .space 16 * 8
@ It grows downward: the streamed columns, and before them a line's single writes.
                .space 16 * 8
.Llist_end:
.Lfirst:        .word 0                 @ where the list starts
.Lfirst_stream: .word 0                 @ where its streamed columns start
.Llisted:       .word 0                 @ which those are
.Lstreamed:     .word 0                 @ the run's streamed columns, wide ones too
.Lwide:         .word 0                 @ these three are what this line has still to list
.Lheld:         .word 0
.Lrested:       .word 0
rasterline_export room
.Lroom:         .word 0                 @ the cycles left for this line's halfwords
rasterline_export until
.Luntil:        .word 0                 @ the next line that needs setting up
@ Columns whose routines have asked to be called for a line that is no edge of theirs, and the first
@ such line. All are called for it.
rasterline_export again
.Lagain:        .word 0
.Lagain_on:     .word .Lno_line
.Lour_streams:  .word -1                @ these two are the columns that DMA0 leaves to us
.Lour_edges:    .word -1

@ ---- Runs ---------------------------------------------------------------------------------------

.Lrun_over:
    ldr     r9, .Luntil
@ Sets the handler up for line r9. The HBlank before it has not begun, and the one before that has.
.Lset_up:
    cmp     r9, #160
    bhs     .Lsleep
    ldr     r10, .Lrunning
    ldrb    r11, [sp]
    cmp     r11, r9
    ldrhi   r1, .Lstreamed
    movhi   r2, #0
    movhi   r3, #0
    bhi     1f
    ldm     sp!, {{r0-r3}}
    tst     r0, #{STARTS_BURST} | {ENDS_BURST}
    blne    .Lsteer_dma
    ldr     r0, .Lour_streams
    and     r1, r1, r0
    str     r1, .Lstreamed
    ldr     r0, .Lour_edges
    and     r3, r3, r0
    and     r2, r2, r0
    bic     r2, r2, r1
    ldrb    r11, [sp]
1:  ldr     r0, .Lagain_on
    cmp     r0, r11
    movlo   r11, r0
    cmp     r0, r9
    blls    .Lcall_again
    orrs    r0, r2, r3
    addne   r11, r9, #1
    orrs    r0, r0, r1
    beq     .Lnothing_to_write
    str     r11, .Luntil
    ldrb    r12, [r10, #{ROOM}]
    ldr     lr, [r10, #{WIDE}]
    and     r0, r0, lr
    bic     r2, r2, lr
    bic     r3, r3, lr
    adr     r11, .Lwide
    stm     r11, {{r0, r2, r3, r12}}
    bic     r12, r1, lr
    mov     r9, r9, lsl #1

    @ Streams that start are added to the list. If any has stopped, the others are listed again.
    ldr     r10, .Lfirst_stream
    ldr     r2, .Llisted
    str     r12, .Llisted
    and     r3, r2, r12
    cmp     r3, r2
    bne     .Llist_again
.Llist_new:
    bics    r12, r12, r2
    blne    .Llist_columns
    str     r10, .Lfirst_stream
    ldr     r12, .Lheld
    cmp     r12, #0
    blne    .Llist_columns
    ldr     r12, .Lrested
    cmp     r12, #0
    beq     4f
    bl      .Lskip_columns
3:  rasterline_take_column r12
    sub     r0, r2, r9                  @ the row adds its line to every address
    rasterline_list_halfword
    cmp     r12, #0
    bne     3b
4:  str     r10, .Lfirst

@ A wide column's routine gets its entry in r0-r3, and 2 x the line in r9. It adds to the header at
@ r10, takes its cycles from `room`, may bring `until` nearer or ask to be called `again`, and comes
@ back with r9, r11 and r12.
    ldr     r12, .Lwide
    ldr     r11, .Lto_entries
    adr     r10, .Lheader
rasterline_export next_wide
    cmp     r12, #0
    bne     .Llist_wide

    ldr     r11, .Luntil
    mov     r11, r11, lsl #1
    ldr     r12, .Lfirst
    adr     r0, .Llist_end
    sub     r0, r0, r12                 @ 8 x the halfwords
    adr     r1, .Lheader
    subs    r2, r10, r1
    cmpeq   r0, #8
    beq     .Lone_halfword
    cmp     r0, #0
    cmpeq   r2, #12
    beq     .Lone_wide
.Lseveral:
    ldr     lr, .Lto_listed_row
    str     lr, [r8, #-0x204]           @ the vector, through IWRAM's last mirror
    add     r1, r0, r0, lsr #1          @ the bytes of the direct ladder's rungs
    sub     r2, r1, r0, lsr #3          @ and their cycles
    ldr     r3, .Lroom
    cmp     r2, r3
    add     r2, lr, #.Ldirect_ladder_end - .Llisted_row
    suble   r2, r2, r1
    strle   r2, [r10]
    movle   r10, r12
    ble     .Lleave
    @ Halfwords are staged in pairs, so the first of an odd number comes twice.
    tst     r0, #8
    ldmne   r12, {{r2, r3}}
    stmdbne r12!, {{r2, r3}}
    strne   r12, .Lfirst
    addne   r1, r1, #12
    add     r2, lr, #.Lstaged_ladder_end - .Llisted_row
    sub     r2, r2, r1, lsr #1
    str     r2, [r10]
    b       .Lstage

.Llist_again:
    ldr     r11, .Lto_entries
    adr     r10, .Llist_end
1:  movs    r3, r3, lsr #1
    ldmcs   r11, {{r0, r1}}
    stmdbcs r10!, {{r0, r1}}
    add     r11, r11, #16
    bne     1b
    b       .Llist_new

.Llist_columns:
    mov     r0, lr
    bl      .Lskip_columns
    mov     lr, r0
1:  rasterline_take_column r12
    rasterline_list_halfword
    cmp     r12, #0
    bne     1b
    bx      lr

@ Starts on the set in r12, which is not empty, by sixes while they are.
.Lskip_columns:
    ldr     r11, .Lto_entries
1:  tst     r12, #0x3F
    bxne    lr
    mov     r12, r12, lsr #6
    add     r11, r11, #6 * 16
    b       1b

.Llist_wide:
    rasterline_take_column r12
    bx      r2

.Lcall_again:
    ldr     r0, .Lagain
    orr     r2, r2, r0
.Lforget_again:
    mov     r0, #0
    mov     r12, #.Lno_line
    str     r0, .Lagain
    str     r12, .Lagain_on
    bx      lr

@ Starts DMA0, or sends its bursts where they do nothing: it may only be stopped in VBlank. r0 is
@ a run's head, and r10 the program. Changes r0, r11 and r12.
.Lsteer_dma:
    ldr     r12, .Lour_streams
    cmn     r12, #1
    bxeq    lr
    tst     r0, #{STARTS_BURST}
    adreq   r0, .Lsink
    streq   r0, [r8, #-0x14C]
    bxeq    lr
    add     r0, r10, #{DMA}
    ldm     r0, {{r0, r11, r12}}
    str     r0, [r8, #-0x150]
    str     r11, [r8, #-0x14C]
    str     r12, [r8, #-0x148]
    bx      lr

.Lsink:         .space 2 * {WIDEST_BURST}
.Lto_listed_row: .word .Llisted_row
.Lto_entries:   .word .Lentries

@ Line r9 has no write. Finds the next run that needs us, and sleeps until just before it.
.Lnothing_to_write:
    adr     r0, .Llist_end
    str     r0, .Lfirst_stream
    mov     r0, #0
    str     r0, .Llisted
    str     r0, .Lstreamed
    adr     r11, .Lour_streams
    ldm     r11, {{r11, r12}}
1:  ldm     sp!, {{r0-r3}}
    orr     r2, r2, r3
    tst     r2, r12
    tsteq   r1, r11
    bicseq  r1, r0, #0xFF
    beq     1b
    sub     sp, sp, #16
    and     r0, r0, #0xFF
    ldr     r1, .Lagain_on
    cmp     r1, r0
    movlo   r0, r1
    cmp     r0, #160
    bhs     .Lsleep
    sub     r11, r0, r9
    cmp     r11, #2
    ldrbgt  r1, [r10, #{LEAD}]
    subgt   r11, r0, r1
    addgt   r11, r11, #.Lline_0
    bgt     .Lwait
    @ For a line or two, rows that write nowhere cost less than an alarm.
    str     r0, .Luntil
    mov     r11, r11, lsl #1
    mov     r9, #0
    adr     r0, .Lsink
    mov     r10, r0
    b       .Lhalfwords_from_r0
