@ The second half of the handler: sleep, the start and end of a frame, and the other interrupts.

.set .Lnever, 0x100                     @ a position that never comes
.set .Lstart_position, {START_LINE} - 160

@ Sets Z if DISPSTAT, in r0, still has the VCount setting that we gave it.
.macro rasterline_is_vcount_ours
    ldr     r1, .Lborrowed
    eor     r1, r1, r0
    bic     r1, r1, #0xDF
    movs    r1, r1, lsl #16
.endm

@ ---- Sleep --------------------------------------------------------------------------------------

@ Sleeps until the next VBlank.
.Lsleep:
    mov     r2, #.Lio
    ldrh    r0, [r2, #4]
    bic     r0, r0, #0x10
    strh    r0, [r2, #4]
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    mov     r11, #.Lnever
    b       .Lleave

@ Sleeps until position r11. r9 and sp are kept.
.Lwait:
    bl      .Lset_alarm
    b       .Lwake_if_due

rasterline_export asleep
    rasterline_enter
    mov     r2, #.Lio
@ A line is reached once the HBlank before it has begun. One load gives the flag and the line.
.Lwake_if_due:
    ldr     r0, [r2, #4]
    mov     r1, r0, lsr #16
    subs    r1, r1, #160
    addmi   r1, r1, #228
    tst     r0, #2
    addne   r1, r1, #1
    cmp     r1, r11
    blt     .Lleave
    bl      .Lgive_vcount_back
    orr     r0, r0, #0x10
    strh    r0, [r2, #4]
    mov     r0, #2                      @ an HBlank that has already begun is not the next row's
    strh    r0, [r8, #2]
    cmp     r11, #.Lstart_position
    beq     .Lstart
    subs    r0, r11, #.Lline_0 - 1
    bmi     .Lopen_more
    mov     r9, r0
    b       .Lset_up

@ Wakes at position r11, by VCount if the game is not using it, and else by looking at each HBlank.
@ Leaves r2 at the video registers.
.Lset_alarm:
    mov     r2, #.Lio
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    ldrh    r0, [r2, #4]
    tst     r0, #0x20
    orrne   r1, r0, #0x10
    bne     1f
    subs    r1, r11, #.Lline_0
    addmi   r1, r1, #228
    mov     r1, r1, lsl #8
    orr     r1, r1, #0x28
    str     r0, .Llent
    str     r1, .Lborrowed
    ldrh    r0, [r8]
    orr     r0, r0, #4
    strh    r0, [r8]
1:  strh    r1, [r2, #4]
    bx      lr

@ Takes DISPSTAT in r0, and leaves there what it is to become.
.Lgive_vcount_back:
    rasterline_is_vcount_ours
    mov     r1, #{NOT_BORROWED}
    str     r1, .Lborrowed
    bxne    lr
    ldr     r0, .Llent
    mov     r1, #4
    strh    r1, [r8, #2]
    bx      lr

@ ---- State, as `engine.rs` declares it ----------------------------------------------------------

rasterline_export state
.Lshown:        .word 0
.Lnext:         .word 0
.Ldue:          .word 0
.Lrunning:      .word 0
.Lframes:       .word 0
.Lunmarked:     .word 0
.Lruntime:      .word 0
.Lshields:      .word 0
.Lafter_commit_routine: .word 0
.Lborrowed:     .word {NOT_BORROWED}
.Llent:         .word 0
.Lopened:       .word 0                 @ the columns that VBlank must put back
@ Interrupts are masked while we work, and agb's mixer drops samples if its own waits much over 1,000
@ cycles. So each of these claims, every sixth, waits for the next line.
.Lstretches:    .word 0x41041040
rasterline_export wake_line
.Lwake_line:    .word 0                 @ the position of the stretch that is being opened

@ ---- The start of a frame -----------------------------------------------------------------------

@ Shows the next program, if its picture has been committed. r2 is at the video registers.
.Lstart:
    @ If VBlank came just as the BIOS's wait was about to halt, the game has slept until now. It
    @ must not take this for the start of VBlank, and commit over the frame that we are loading.
    ldrb    r0, [r2, #-8]
    bic     r0, r0, #1
    strb    r0, [r2, #-8]
    ldr     sp, .Ldue
    cmp     sp, #0
    beq     1f
    ldrh    r0, [r2, #0x52]
    cmp     r0, #{MARK}
    bicne   sp, sp, #{ANNOUNCED}
    strne   sp, .Lshown
    ldreq   r0, .Lunmarked
    strheq  r0, [r2, #0x52]
1:  ldr     sp, .Lshown
    cmp     sp, #0
    beq     .Lsleep
    str     sp, .Lrunning
    add     sp, sp, #{ENTRIES}
    mov     r9, #1
    bl      .Lforget_again

@ Copies each claim's entry to IWRAM, and takes its steps. r9 is its bit, and sp is at it.
.Lopen_more:
    str     r11, .Lwake_line
    ldr     r0, .Lrunning
    ldr     r11, .Lto_entries
    sub     r11, r11, r0
    sub     r11, r11, #{ENTRIES} + 16   @ from the end of an entry to its copy
    ldr     r10, .Lopened
1:  ldm     sp!, {{r1-r3, r12}}
    add     r0, sp, r11
    stm     r0, {{r1-r3, r12}}
    tst     r12, #{OPENS}
    orrne   r10, r10, r9
    tst     r12, #{READ}
    ldrhne  r0, [r2]
    strhne  r0, [r3]
    tst     r12, #{FIELD} | {REST} | {AFFINE} | {DRIVEN}
    bne     .Lopen_unusual
2:  tst     r12, #{TOP}
    ldrhne  r0, [r1]
    strhne  r0, [r2]
rasterline_export opened
3:  mov     r9, r9, lsl #1
    ldr     r0, .Lstretches
    tst     r12, #{LAST}
    tsteq   r9, r0
    beq     1b
    str     r10, .Lopened
    tst     r12, #{LAST}
    beq     .Lopen_on_next_line

    @ If the game has DMA0 running, as agb's `HBlankDma` does, the handler writes everything.
    ldr     r10, .Lrunning
    ldm     r10, {{r1, r2, sp}}
    ldrb    r0, [r8, #-0x145]
    tst     r0, #0x80
    bne     1f
    mvn     r1, r1
    mvn     r2, r2
    str     r1, .Lour_streams
    str     r2, .Lour_edges
    ldrb    r9, [r10, #{DMA_ROLE}]
    tst     r9, #{FROM_TOP}
    movne   r0, #{STARTS_BURST}
    blne    .Lsteer_dma
    tst     r9, #{ALONE}
    bne     .Lsleep
1:  mvn     r9, #2                      @ far enough above line 0 to sleep
    b       .Lnothing_to_write

rasterline_export open_later
    sub     sp, sp, #16
    str     r10, .Lopened
.Lopen_on_next_line:
    ldr     r11, .Lwake_line
    cmp     r11, #.Lline_0 - 2
    addlo   r11, r11, #1
    b       .Lwait

@ A driven claim has a routine for this one word before the one that lists it. It gets the entry in
@ r1-r3 and r12, keeps r9-r12, and goes on at `opened`, or at `open_later` to be called again.
.Lopen_unusual:
    tst     r12, #{DRIVEN}
    subne   pc, r3, #4
    tst     r12, #{AFFINE}
    bne     4f
    ldrh    r0, [r3]
    tst     r12, #{REST}
    strhne  r0, [r2]
    bne     2b
    and     r3, r12, #0x7F00
    bic     r0, r0, r3, lsr #8
    and     r3, r12, #0xFF0000
    orr     r0, r0, r3, lsr #16
    mov     r3, r12, lsr #24
    add     r3, r1, r3, lsl #1
    strh    r0, [r3]
    b       2b
4:  tst     r12, #{TOP}
    movne   lr, r2
    ldmne   r1, {{r0-r3}}
    stmne   lr, {{r0-r3}}
    b       3b

@ ---- The end of a frame -------------------------------------------------------------------------

@ Stops DMA0, and puts the game's values back. r12 is kept.
.Lclose:
    ldr     r0, .Lour_streams
    mvns    r0, r0
    mov     r0, #0
    strne   r0, [r8, #-0x148]
    str     r0, .Lrunning
    ldr     r9, .Lopened
    str     r0, .Lopened
    mvn     r0, #0
    str     r0, .Lour_streams
    str     r0, .Lour_edges
    ldr     r11, .Lto_entries
    b       2f
1:  rasterline_take_column r9
    tst     r3, #{AFFINE}
    bne     3f
    @ A palette entry that holds no effect's colour is the game's already.
    ands    r3, r3, #{EFFECT_COLOUR}
    ldrhne  r0, [r1]
    bicsne  r3, r3, r0
    ldrheq  r0, [r2]
    strheq  r0, [r1]
2:  cmp     r9, #0
    bne     1b
    mov     r2, #.Lio
    b       .Lclosed
3:  mov     lr, r1
    add     r0, r0, #160 * 16
    ldm     r0, {{r0-r3}}
    stm     lr, {{r0-r3}}
    b       2b

.Lvblank:
    ldr     r0, .Lframes
    add     r0, r0, #1
    str     r0, .Lframes
    ldr     r9, .Lrunning
    cmp     r9, #0
    bne     .Lclose

@ The game's values are back. Sleep until the next program starts, if there is one.
.Lclosed:
    mov     r11, #.Lnever
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    ldr     r0, [r2, #4]
    mov     sp, r0
    bl      .Lgive_vcount_back
    bic     r0, r0, #0x10
    strh    r0, [r2, #4]
    mov     r3, #0
    @ After a long masked section VBlank may be over, and then this frame goes without effects.
    subs    r0, sp, #160 << 16
    blo     .Lno_start
    cmp     r0, #.Lstart_position << 16
    bhs     .Lno_start
    @ The runtime's commit overwrites this mark, which tells `.Lstart` that it has run.
    ldr     r3, .Lnext
    cmp     r3, #0
    ldrhne  r0, [r2, #0x52]
    strne   r0, .Lunmarked
    movne   r0, #{MARK}
    strhne  r0, [r2, #0x52]
    ldr     r0, .Lshown
    orrs    r0, r0, r3
    movne   r11, #.Lstart_position
    blne    .Lset_alarm
.Lno_start:
    str     r3, .Ldue
    @ Whatever else has come meanwhile goes to the runtime in the same call.
    ldr     r3, [r8]
    and     r0, r3, r3, lsr #16
    bic     r0, r0, #7
    orr     r12, r12, r0
    orr     r3, r3, #2

@ ---- Other interrupts ---------------------------------------------------------------------------

@ Runs the runtime's handlers for the interrupts in r12. r3 is IE.
@
@ While a program runs, it is *shielded*: IME stays on for our interrupts, and IE shuts out all
@ others. Otherwise the handlers run as the runtime would run them, with IME off, so that one which
@ turns it on lets the others in.
.Ldispatch:
    bics    r0, r12, #2
    beq     .Lleave
    strh    r0, [r8, #2]
    ldr     r1, .Lrunning
    ldr     r2, .Lshields
    orrs    r2, r2, r1
    movne   r2, #1
    andne   r1, r3, #4
    orrne   r1, r1, #2
    biceq   r1, r3, r0
    strh    r1, [r8]
    msr     cpsr_c, #.Lirq_mode
    mrs     r1, spsr
    mov     r12, #.Lio
    @ An interrupt can still be taken just after the game has cleared IME.
    ldr     lr, [r12, #0x208]
    str     r2, [r12, #0x208]
    ldrh    r2, [r12, #6]
    push    {{r0-r3, lr}}
    msr     cpsr_c, #.Lsystem_mode
    push    {{r1, lr}}
    ldr     r1, .Lruntime
    mov     lr, pc
    bx      r1
    pop     {{r1, lr}}
    msr     cpsr_c, #.Lirq_mode
    pop     {{r0-r3, lr}}
    msr     spsr_fsxc, r1
    mov     r12, #.Lio
    str     lr, [r12, #0x208]
    ldrh    r1, [r12, #-8]              @ the flags that the BIOS's waits look at
    orr     r1, r1, r0
    strh    r1, [r12, #-8]
    ldr     r1, .Lborrowed
    tst     r1, #0x20
    orrne   r3, r3, #4
    add     r0, r12, #0x200
    strh    r3, [r0]
    ldrh    r1, [r12, #6]
    sub     r0, r1, #160
    cmp     r0, #.Lstart_position + 3
    bhs     .Lreturn_in_picture
.Lreturn:
    @ If HBlank or VBlank has come meanwhile, take it now. After the return, a row would wait for the
    @ BIOS again, and VBlank could come when the BIOS's wait has looked for it and is about to halt.
    ldr     r0, [r12, #0x200]
    and     r0, r0, r0, lsr #16
    tst     r0, #3
    movne   r0, r12
    ldmibne sp, {{r1-r3, r12}}          @ as the BIOS leaves them
    ldrne   pc, [r0, #-4]
    pop     {{r0-r3, r12, lr}}
    subs    pc, lr, #4

@ r2 is the line on which the handlers were called.
.Lreturn_in_picture:
    @ The BIOS's wait would miss a VBlank that came a few cycles after this return, so let it come.
1:  ldr     r0, [r12, #4]
    and     r1, r0, #2                  @ the HBlank flag
    mov     r0, r0, lsr #16
    cmp     r0, #159
    cmpeq   r1, #2
    beq     1b
    @ If handlers with IME off have kept a frame from starting, shield every frame from now on.
    sub     r2, r2, #160
    cmp     r2, #.Lstart_position
    bhs     .Lreturn
    ldr     r0, .Lrunning
    cmp     r0, #0
    ldreq   r0, .Lshown
    ldreq   r1, .Lshields
    orreq   r0, r0, r1
    streq   r0, .Lshields
    b       .Lreturn

.Lnot_hblank:
    ldr     r3, [r8]
    and     r12, r3, r3, lsr #16
    tst     r12, #5
    beq     .Ldispatch
    mov     r2, #.Lio
    tst     r12, #4
    beq     .Lvblank
    ldrh    r0, [r2, #4]
    rasterline_is_vcount_ours
    moveq   r0, #4
    strheq  r0, [r8, #2]
    beq     .Lwake_if_due
    @ It is the game's. If one of its handlers is running, VBlank is off in IE, and this must wait.
    tst     r3, #1
    biceq   r3, r3, #4
    strheq  r3, [r8]
    beq     .Lleave
    tst     r12, #1
    beq     .Ldispatch
    b       .Lvblank

.Lentries:      .space 32 * 16

.type rasterline_handler, %function
.set rasterline_handler, .Lhalfword_row
.size rasterline_handler, . - .Lhalfword_row

@ ---- What does not race the beam, and so stays in the cartridge ---------------------------------

.section .text.rasterline.handler, "ax", %progbits
.balign 4

@ Gives FIQ mode's registers their values for sleep. Interrupts must be off.
.type rasterline_prime, %function
rasterline_export prime
    mrs     r0, cpsr
    msr     cpsr_c, #.Lfiq_mode
    mov     r8, #.Lio
    add     r8, r8, #0x200
    mov     r11, #.Lnever
    msr     cpsr_c, r0
    bx      lr

@ For the cartridge's self-check, which times rows by replacing the `cmp r9, r11` and `beq` that
@ follow each routine's last store. No other program links this.
.section .rodata.rasterline.row_ends, "a", %progbits
.balign 4
rasterline_export row_ends
    .word   .Lhalfword_row + 28, .Laffine_row + 28, .Ldirect_ladder_end + 8, .Lstaged_ladder_end + 4
    .word   .Lrun_over, .Lsink
