@ The handler, part 3: following the beam through a frame, and the other interrupts.
@
@ Lines are numbered from -68, where VBlank starts, to 159. A line is *reached* once the HBlank
@ before it has begun. `next_line` is the line for which something has to be done, and the time to do
@ it is when the line before has been reached.

.set .Lstart_line, {START_LINE} - 228 + 1

@ Leaves in \line the line that has been reached, from DISPSTAT and VCOUNT in r0.
.macro rasterline_line_reached line
    mov     \line, r0, lsr #16
    cmp     \line, #160
    subhs   \line, \line, #228
    tst     r0, #2
    addne   \line, \line, #1
.endm

@ ---- The next step ------------------------------------------------------------------------------

@ Between rows, the vector points here.
rasterline_export asleep
    msr     cpsr_c, #.Lfiq_mode
    ldr     r3, [r8]
    ands    r0, r3, r3, lsr #16
    beq     1f
    ands    r1, r0, #2
    beq     .Lnot_hblank
    strh    r1, [r8, #2]
    ldr     r0, [r8, #-0x1FC]
    rasterline_line_reached r9
    ldr     r11, .Lstate + {NEXT_LINE}
    sub     r11, r11, #1
    cmp     r9, r11
    blt     .Lleave
@ No interrupt is waiting when the game calls the vector itself. HBlank is off in IE during a job.
1:  tst     r3, #2
    bne     .Lstep
    b       .Lleave

@ A row has missed its HBlank, and so may others.
.Llate:
    mvn     r0, #0x7F
    str     r0, .Lstate + {NEXT_LINE}
    str     r0, .Lstate + {SAME_UNTIL}
@ Does whatever is due, and sleeps if nothing is.
.Lstep:
    bl      .Lset_alarm
    mov     r1, #2                      @ an HBlank that has begun already is not the next row's
    strh    r1, [r8, #2]
    mov     r0, #0
    strb    r0, .Lstate + {GAME_IS_STOPPED}
    ldr     r0, [r8, #-0x1FC]
    rasterline_line_reached r9
    strhne  r1, [r8, #2]                @ nor is one that began just now
    add     r9, r9, #1
    ldr     r11, .Lstate + {NEXT_LINE}
    cmp     r9, r11
    adr     r0, rasterline_asleep
    blt     .Luse_routine
    @ Rows can be taken up late if no claim has begun or ended. Heavy rows would never catch up otherwise.
    ldrgt   r1, .Lstate + {SAME_UNTIL}
    cmpgt   r9, r1
    ldrble  r1, .Lstate + {IS_RUNNING}
    cmple   r1, #1
    beq     .Lset_up
    add     r1, r11, #68                @ before the start of the frame there is only sound to mix
    cmp     r1, #.Lstart_line + 68
    bhs     .Lcatch_up
    mov     r0, #1
    strb    r0, .Lstate + {MIX_IS_DUE}
    bl      .Lawait_start
    b       .Lstep

@ In a frame that the game has not just committed, the vector points here, and the routine is in
@ `.Lroutine`. agb's own commit may then come at any moment, and no row must follow it.
.Lwatch:
    ldr     r0, .Lstate + {MARKED}      @ 3
    ldr     r0, [r0]                    @ 3
    tst     r0, #{MARK}                 @ 1
    ldrne   pc, .Lroutine               @ 5
    msr     cpsr_c, #.Lfiq_mode
.Lcatch_up:
    ldr     r2, .Lto_load_line
    mov     r0, #0
    ldr     r3, [r8]
@ Runs the job at r2 with the video interrupts shut out, and the others free to come.
.Lserve_between_rows:
    adr     r1, rasterline_asleep
    str     r1, [r8, #-0x204]
    bic     r1, r3, #7
    b       .Lserve

@ Asks for an interrupt in time for `next_line`. That is VCount's, unless the line is near or the game
@ uses VCount itself: then it is every HBlank's. Changes r0 to r3 and r12.
.Lset_alarm:
    mov     r2, #.Lio
    ldr     r0, [r2, #4]
    rasterline_line_reached r1
    bic     r0, r0, #0xFF0000
    bic     r3, r0, #0xDF
    ldr     r12, .Lstate + {ALARM}
    cmp     r3, r12
    biceq   r0, r0, #0x20               @ the last alarm is taken back
    moveq   r3, #4
    strbeq  r3, [r2, #0x202]
    bic     r0, r0, #0x17
    orr     r0, r0, #8
    ldr     r12, .Lstate + {NEXT_LINE}
    ldrb    r3, .Lstate + {LEAD}
    sub     r12, r12, r3
    mov     r3, #{NO_ALARM}
    cmp     r12, #160
    bge     2f
    sub     r1, r12, r1
    tst     r0, #0x20
    movne   r1, #0
    cmp     r1, #1
    orrle   r0, r0, #0x10
    ble     2f
    movs    r3, r12, lsl #8
    addmi   r3, r3, #228 << 8
    orr     r3, r3, #0x20
    orr     r0, r3, #8
2:  strh    r0, [r2, #4]
    str     r0, .Lstate + {DISPSTAT}
    str     r3, .Lstate + {ALARM}
    bx      lr

@ Makes the start of the frame the next thing to do, if there may be anything to show.
.Lawait_start:
    ldr     r0, .Lstate + {SHOWN}
    ldr     r1, .Lstate + {DUE}
    orrs    r0, r0, r1
    movne   r0, #.Lstart_line
    moveq   r0, #.Lnever
    str     r0, .Lstate + {NEXT_LINE}
    bx      lr

@ ---- Jobs ---------------------------------------------------------------------------------------
@
@ What takes long is a *job*. It is a function that runs in system mode with interrupts on, so that
@ rows and the mixer's interrupt can break into it. It is a `Job` of `state.rs`.

.Lother_interrupt:
    ldr     r3, [r8]
    and     r0, r3, r3, lsr #16
.Lnot_hblank:
    tst     r0, #5
    bne     .Lvblank_or_vcount
.Lfor_runtime:
    bics    r0, r0, #2
    beq     .Lfinish
    ldr     r2, .Lstate + {RUNTIME}
.Lserve_among_rows:
    and     r1, r3, #6
@ Runs the job at r2 for the interrupts in r0. IE is r1 during it, and r3 afterwards.
.Lserve:
    ldr     r12, .Lstate + {LEFT_PENDING}
    bic     r12, r0, r12
    strh    r12, [r8, #2]
    strh    r1, [r8]
    @ IME may be off: an interrupt can still be taken just after the game has cleared it.
    ldr     r1, [r8, #8]
    orr     r3, r1, r3, lsl #16
    mov     r1, #1
    str     r1, [r8, #8]
    msr     cpsr_c, #.Lirq_mode
    mrs     r1, spsr
    msr     cpsr_c, #.Lsystem_mode
    push    {{r0, r1, r3, lr}}
    mov     r1, r3, lsr #16
    mov     r12, r2
    add     r2, sp, #10
    mov     lr, pc
    bx      r12
    mov     r2, r0
    pop     {{r0, r1, r3, lr}}
    msr     cpsr_c, #.Lirq_mode
    msr     spsr_fsxc, r1
    msr     cpsr_c, #.Lfiq_mode
    strh    r3, [r8, #8]
    mov     r3, r3, lsr #16
    strh    r3, [r8]
    ldr     r1, [r8, #-0x208]           @ the flags that the BIOS's waits look at
    orr     r1, r1, r0
    str     r1, [r8, #-0x208]
    cmp     r2, #0
    bne     .Lstep
    @ The BIOS's wait would miss a VBlank that came a few cycles after the return, so let it come.
1:  ldr     r0, [r8, #-0x1FC]
    and     r1, r0, #2                  @ the HBlank flag
    mov     r0, r0, lsr #16
    cmp     r0, #159
    cmpeq   r1, #2
    beq     1b
    @ If HBlank or VBlank has come meanwhile, take it now and save the BIOS's way out and in.
    ldr     r0, [r8]
    and     r0, r0, r0, lsr #16
    tst     r0, #3
    beq     .Lfinish
    msr     cpsr_c, #.Lirq_mode
    ldmib   sp, {{r1-r3, r12}}          @ as the BIOS leaves them
    mov     r0, #.Lio
    ldr     pc, [r0, #-4]

@ Points the vector at the routine in r0.
.Luse_routine:
    str     r0, .Lroutine
    ldrb    r1, .Lstate + {IS_WATCHING}
    cmp     r1, #0
    ldrne   r0, .Lto_watch
    str     r0, [r8, #-0x204]           @ through IWRAM's last mirror
@ Returns, but first does any chores if the return would be to the game's own code.
.Lfinish:
    ldr     r0, .Lstate + {CHORES}
    cmp     r0, #0
    beq     .Lleave
    ldr     r0, .Lstate + {BLOCKERS}
    ldr     r3, [r8]
    mvn     r1, r3
    and     r1, r1, #1                  @ VBlank is off in IE during a job
    orrs    r1, r1, r0
    tsteq   r3, #2 << 16                @ a row that is waiting comes first
    bne     .Lleave
    ldr     r2, .Lto_chores
    b       .Lserve_among_rows

.Lvblank_or_vcount:
    tst     r0, #1
    movne   r0, #1
    orrne   r3, r3, #7                  @ whatever the game has done to IE
    adrne   r2, .Lend_frame
    bne     .Lserve_between_rows
    ldr     r1, [r8, #-0x1FC]
    bic     r1, r1, #0xDF
    ldr     r2, .Lstate + {ALARM}
    eor     r1, r1, r2
    movs    r1, r1, lsl #16
    beq     .Lstep
    @ The VCount interrupt is the game's. During a job, it has to wait.
    tst     r3, #1
    bne     .Lfor_runtime
    bic     r3, r3, #4
    strh    r3, [r8]
    b       .Lleave

@ The end of `.Lload_line`. It gives every claimed register the value for the line that has been reached.
.Lhas_entries:
    bl      .Lread_line
    mov     r6, #0
    movs    r7, r5
    blne    .Lrestore
    mov     r11, #.Lwrites_now
    cmp     r5, #160
    bllo    .Lscan
.Lline_loaded:
    mov     r0, #1
    pop     {{r4-r11, pc}}

@ Leaves in r5 the line that has been reached, or 0 in VBlank.
.Lread_line:
    mov     r0, #.Lio
    ldr     r0, [r0, #4]
    rasterline_line_reached r5
    bic     r5, r5, r5, asr #31
    bx      lr

@ A commit takes the mark away, and then the effects that were shown belong to a picture that has
@ gone. Changes r4 to r7.
.Lnotice_commit:
    ldr     r0, .Lstate + {MARKED}
    ldr     r0, [r0]
    tst     r0, #{MARK}
    bxne    lr
    ldr     pc, .Lto_follow_commit

@ VBlank's job: it stops DMA0, puts the game's values back, and runs the runtime's handlers.
.Lend_frame:
    push    {{r1, r2, r4-r7, lr}}
    ldr     r0, .Lstate + {FRAMES}
    add     r0, r0, #1
    str     r0, .Lstate + {FRAMES}
    mov     r2, #.Lio
    ldrb    r0, .Lstate + {DMA_REGISTERS}
    cmp     r0, #0
    mov     r6, #0
    strne   r6, [r2, #0xB8]
    bl      .Lnotice_commit
    ldrb    r0, .Lstate + {IS_RUNNING}
    cmp     r0, #0
    beq     1f
    bl      .Lread_line
    mov     r6, #0
    mov     r7, #.Lnever
    bl      .Lrestore
1:  mov     r0, #0
    str     r0, .Lstate + {THIS_FRAME}
    strb    r0, .Lstate + {GAME_IS_STOPPED}
    mov     r0, #1
    strb    r0, .Lstate + {LEAD}
    @ A game that is waiting will commit in this VBlank, if the BIOS has taken its flag and so has begun.
    ldrb    r0, .Lstate + {WAITING}
    mov     r1, #.Lio
    ldrb    r1, [r1, #-8]
    bic     r1, r0, r1
    strb    r1, .Lstate + {COMMITTING}
    cmp     r0, #0
    ldrne   r0, .Lstate + {ANNOUNCED}
    strne   r0, .Lstate + {DUE}
    blne    .Lset_mark
    bl      .Lawait_start
    ldr     r0, .Lstate + {MIX_LINE}
    cmp     r0, #0
    strne   r0, .Lstate + {NEXT_LINE}
    bl      .Lset_alarm
    pop     {{r1, r2, r4-r7, lr}}
    mov     r0, #1
    ldr     r3, .Lstate + {RUNTIME}
    bx      r3

.Lset_mark:
    ldr     r0, .Lstate + {MARKED}
    ldrh    r1, [r0]
    orr     r1, r1, #{MARK}
    strh    r1, [r0]
    bx      lr

.Lroutine:      .word 0
.Lto_watch:     .word .Lwatch
.Lto_chores:    .word {chores}
.Lto_follow_commit: .word .Lfollow_commit
.Lto_load_line: .word .Lload_line
rasterline_export state
.Lstate:        .space {STATE_SIZE}
                .space 4 * 10           @ FIQ mode's stack
.Lstack_top:

.global rasterline_handler
.type rasterline_handler, %function
.set rasterline_handler, .Lkeep_games_colour
.size rasterline_handler, . - .Lkeep_games_colour

@ ---- What does not race the beam, and so stays in the cartridge ---------------------------------

.section .text.rasterline.handler, "ax", %progbits
.balign 4

@ The job that starts a frame, or brings a handler that was late up to the beam.
.Lload_line:
    push    {{r4-r11, lr}}
    mov     lr, pc
    ldr     pc, =.Lnotice_commit
    ldr     r3, =.Lstate
    mov     r0, #.Lnever
    str     r0, [r3, #{NEXT_LINE}]
    ldrb    r0, [r3, #{IS_RUNNING}]
    cmp     r0, #0
    ldrne   pc, =.Lhas_entries
    ldr     r9, [r3, #{SHOWN}]
    cmp     r9, #0
    ldreq   pc, =.Lline_loaded
    @ If VBlank came just as the BIOS's wait was about to halt, the game has slept until now. It must
    @ not take this for the start of VBlank, and commit in the middle of the picture.
    ldrb    r0, [r3, #{COMMITTING}]
    mov     r2, #.Lio
    ldrb    r1, [r2, #-8]
    bic     r1, r1, r0
    strb    r1, [r2, #-8]
    ldrb    r0, [r9, #{PLAN_LEAD}]
    strb    r0, [r3, #{LEAD}]
    ldrb    r0, [r9, #{PLAN_CHUNK}]
    strb    r0, [r3, #{CHUNK}]
    mov     r0, #1
    strb    r0, [r3, #{IS_RUNNING}]
    ldrb    r0, [r3, #{IS_FRESH}]
    eor     r0, r0, #1
    strb    r0, [r3, #{IS_WATCHING}]
    ldr     r4, =.Lentries
    ldr     r5, ={POOL}
    add     r5, r9, r5
    ldrb    r6, [r9, #{CLAIM_COUNT}]
    ldrh    r7, [r3, #{DMA_FIRST}]
    ldrb    r8, [r3, #{DMA_REGISTERS}]
    add     r10, r9, #{CLAIMS}
    ldr     pc, =.Lopen

@ The commit has written its own values to most registers, so only the others are put back. If it was
@ the game's announced commit, its effects are shown from now on. After any other there are none.
.Lfollow_commit:
    push    {{lr}}
    mov     r6, #{OUTLIVES_COMMIT} << 8
    mov     r7, #.Lnever
    mov     lr, pc
    ldr     pc, =.Lrestore
    ldr     r0, =.Lentries
    mov     r1, #.Lend_of_entries
    str     r1, [r0]
    ldr     r0, =.Lstate
    strb    r1, [r0, #{IS_RUNNING}]
    strb    r1, [r0, #{IS_WATCHING}]
    ldr     r1, [r0, #{DUE}]
    str     r1, [r0, #{SHOWN}]
    pop     {{lr}}
    cmp     r1, #0
    bxeq    lr
    ldr     pc, =.Lset_mark

@ Calls the vector as an interrupt would, so that the handler looks at what the game has changed.
.type rasterline_nudge, %function
rasterline_export nudge
    mrs     r0, cpsr
    msr     cpsr_c, #.Lirq_mode
    msr     spsr_fsxc, r0
    adr     lr, 1f + 4
    push    {{r0-r3, r12, lr}}
    mov     r0, #.Lio
    ldr     pc, [r0, #-4]
1:  bx      lr

@ Gives FIQ mode's registers their values. Interrupts must be off.
.type rasterline_prime, %function
rasterline_export prime
    mrs     r0, cpsr
    msr     cpsr_c, #.Lfiq_mode
    ldr     r8, =.Lio + 0x200
    ldr     sp, =.Lstack_top
    msr     cpsr_c, r0
    bx      lr
.pool

@ For the cartridge's self-check, which times rows by replacing the `beq .Lstep` that follows each
@ routine's last store. No other program links this.
.section .rodata.rasterline.row_ends, "a", %progbits
.balign 4
rasterline_export row_ends
    .word   .Lhalfword_written, .Laffine_written, .Llist_written, .Lstep
