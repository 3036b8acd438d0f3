@ The interrupt handler, and the steps that a schedule is made of. ARM state, in IWRAM.
@
@ A schedule is threaded code: each step is two operands and the address of the routine that takes
@ them, and some steps are followed by more operands. `program.rs` writes them.
@
@ The handler runs in FIQ mode, which the GBA has no other use for, so that its state stays in that
@ mode's own registers from one line to the next:
@   r8   the address of IE; IF is at +2
@   r9   the next cell to write; or, for a listed row, 2 x its line
@   r10  the register to write; or, for a listed row, the staged values
@   r11  r9's value when the run is over; or, while asleep, the position to wake at
@   sp   the next step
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
.set .Lnot_borrowed, 0xFF00             @ a line that never comes
.set .Lnever, 0x100                     @ a position that never comes

.macro rasterline_export name
.global rasterline_\name
rasterline_\name:
.endm

.macro rasterline_next_step condition=al
    ldm\condition sp!, {{r0, r1, pc}}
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

@ Sets Z if DISPSTAT, in r0, still has the VCount setting that we gave it.
.macro rasterline_is_vcount_ours
    ldr     r1, .Lborrowed
    eor     r1, r1, r0
    bic     r1, r1, #0xDF
    movs    r1, r1, lsl #16
.endm

@ ---- Rows ---------------------------------------------------------------------------------------

rasterline_export halfword_row
    rasterline_enter                    @ 8
    ldrh    r12, [r9], #2               @ 3 from IWRAM, 5 from EWRAM
    strh    r12, [r10]                  @ 2
    cmp     r9, r11                     @ 1
    rasterline_next_step eq             @ 1
    msr     cpsr_c, #.Lirq_mode         @ 1
    ldr     r0, [sp], #20               @ 3  only the BIOS has changed anything: r0 and lr
    ldr     lr, [sp], #4                @ 3
    subs    pc, lr, #4                  @ 3

rasterline_export affine_row
    rasterline_enter                    @ 8
    ldm     r9!, {{r0-r3}}              @ 6 from IWRAM, 26 from EWRAM
    stm     r10, {{r0-r3}}              @ 5
    cmp     r9, r11                     @ 1
    rasterline_next_step eq             @ 1
    rasterline_leave                    @ 12

@ A list has, for each affine layer, `listed_affine`, a column and a register. Then it has a rung
@ of one of the two ladders, and a column and a register for each halfword.
.Llisted_row:
    rasterline_enter                    @ 8
    adr     r12, .Llist                 @ 1
    ldr     pc, [r12], #4               @ 5

rasterline_export listed_affine
    ldm     r12!, {{r0, lr}}            @ 4
    add     r0, r0, r9, lsl #3          @ 1
    ldm     r0, {{r0-r3}}               @ 6 from IWRAM, 26 from EWRAM
    stm     lr, {{r0-r3}}               @ 5
    ldr     pc, [r12], #4               @ 5

.rept 4
    ldm     r12!, {{r0-r3}}             @ 6
    ldrh    r0, [r0, r9]                @ 5
    strh    r0, [r1]                    @ 2
    ldrh    r2, [r2, r9]                @ 5
    strh    r2, [r3]                    @ 2
.endr
rasterline_export direct_ladder_end
    add     r9, r9, #2                  @ 1
    cmp     r9, r11                     @ 1
    rasterline_next_step eq             @ 1
.Lleave:
    rasterline_leave                    @ 12

.rept 8
    ldm     r10!, {{r0-r3}}             @ 6
    strh    r0, [r1]                    @ 2
    strh    r2, [r3]                    @ 2
.endr
rasterline_export staged_ladder_end
    add     r9, r9, #2
    cmp     r9, r11
    rasterline_next_step eq
@ The beam is no longer waiting, so fetch the next line's values. r12 is at the list's halfwords.
.Lstage:
    adr     r10, .Lstaged
    ldr     lr, .Lstaged_bytes
    add     lr, lr, r10
1:  ldm     r12!, {{r0-r3}}             @ 6
    ldrh    r0, [r0, r9]                @ 5
    ldrh    r2, [r2, r9]                @ 5
    stm     r10!, {{r0-r3}}             @ 5
    cmp     r10, lr                     @ 1
    bne     1b                          @ 3
    adr     r10, .Lstaged
    b       .Lleave

.Lstaged_bytes: .word 0
.Lstaged:       .space 16 * 8
rasterline_export list
.Llist:         .space 36 * 4

@ ---- Steps --------------------------------------------------------------------------------------

@ r0: the routine for each row. Then r9, r10 and r11.
rasterline_export step_rows
    ldm     sp!, {{r9-r11}}
    str     r0, [r8, #-0x204]           @ the vector, through IWRAM's last mirror
    b       .Lleave

@ r0: where the list will end. r1: the bytes to stage, or 0. Then the list, r9, r11 and r12.
rasterline_export step_listed_rows
    str     r1, .Lstaged_bytes
    mov     lr, r0
    movs    r10, r1
    adr     r12, .Llist
1:  ldm     sp!, {{r0-r3}}
    stm     r12!, {{r0-r3}}
    cmp     r12, lr
    bne     1b
    ldm     sp!, {{r9, r11, r12}}
    adr     r0, .Llisted_row
    str     r0, [r8, #-0x204]
    cmp     r10, #0
    bne     .Lstage
    b       .Lleave

@ Copies a halfword from r0 to r1.
rasterline_export step_copy
    ldrh    r0, [r0]
    strh    r0, [r1]
    rasterline_next_step

@ Copies an affine row from r0 to r1.
rasterline_export step_copy_affine
    mov     lr, r1
    ldm     r0, {{r0-r3}}
    stm     lr, {{r0-r3}}
    rasterline_next_step

@ Copies some bits of a halfword from r0 to r1. Then their mask.
rasterline_export step_merge
    ldr     r3, [sp], #4
    ldrh    r0, [r0]
    ldrh    r2, [r1]
    eor     r0, r0, r2
    and     r0, r0, r3
    eor     r0, r0, r2
    strh    r0, [r1]
    rasterline_next_step

@ r0, r1: DMA0's source and destination. Then its count and control.
rasterline_export step_dma
    ldr     r2, [sp], #4
    sub     r3, r8, #0x150
    stm     r3, {{r0-r2}}
    rasterline_next_step

@ Takes the first step of the frame: shows the next schedule, if its picture has been committed.
.Lstep_start:
    mov     r2, #.Lio
    ldr     sp, .Ldue
    cmp     sp, #0
    beq     1f
    ldrh    r0, [r2, #0x52]
    cmp     r0, #{MARK}
    strne   sp, .Lshown
    ldreq   r0, .Lunmarked
    strheq  r0, [r2, #0x52]
1:  ldr     sp, .Lshown
    cmp     sp, #0
    beq     rasterline_step_sleep
    ldr     r0, [sp], #4
    str     r0, .Lending
    rasterline_next_step

@ Sleeps until the next VBlank.
rasterline_export step_sleep
    mov     r2, #.Lio
    ldrh    r0, [r2, #4]
    bic     r0, r0, #0x10
    strh    r0, [r2, #4]
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    mov     r11, #.Lnever
    b       .Lleave

@ r0: the position to wake at. r1: DISPSTAT's bits for a VCount interrupt on that line.
rasterline_export step_wait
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
    rasterline_next_step

@ Wakes at position r0, by VCount (r1) if the game is not using it, and else by looking at each
@ HBlank. Leaves r2 at the video registers.
.Lset_alarm:
    mov     r11, r0
    mov     r2, #.Lio
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    ldrh    r0, [r2, #4]
    tst     r0, #0x20
    orrne   r1, r0, #0x10
    bne     1f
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
    mov     r1, #.Lnot_borrowed
    str     r1, .Lborrowed
    bxne    lr
    ldr     r0, .Llent
    mov     r1, #4
    strh    r1, [r8, #2]
    bx      lr

@ ---- State, as `engine.rs` declares it ----------------------------------------------------------

rasterline_export state
.Lshown:      .word 0
.Lnext:       .word 0
.Ldue:        .word 0
.Lending:     .word 0
.Lframes:     .word 0
.Lunmarked:   .word 0
.Lruntime:    .word 0
.Lborrowed:   .word .Lnot_borrowed
.Llent:       .word 0
.Lstart:      .word 0, 0, .Lstep_start

@ ---- Other interrupts ---------------------------------------------------------------------------

.Lnot_hblank:
    ldr     r3, [r8]
    and     r12, r3, r3, lsr #16
    tst     r12, #5
    bne     .Lvblank_or_vcount

@ Runs the runtime's handlers for the interrupts in r12, with only ours let in meanwhile. r3 is IE.
.Ldispatch:
    bics    r0, r12, #2
    beq     .Lleave
    strh    r0, [r8, #2]
    and     r1, r3, #4
    orr     r1, r1, #2
    strh    r1, [r8]
    msr     cpsr_c, #.Lirq_mode
    mrs     r1, spsr
    push    {{r1, r3}}
    msr     cpsr_c, #.Lsystem_mode
    mov     r2, #.Lio
    ldrh    r1, [r2, #-8]               @ the flags that the BIOS's waits look at
    orr     r1, r1, r0
    strh    r1, [r2, #-8]
    @ An interrupt can still be taken just after the game has cleared IME.
    ldr     r1, [r2, #0x208]
    mov     r3, #1
    str     r3, [r2, #0x208]
    push    {{r1, lr}}
    ldr     r1, .Lruntime
    mov     lr, pc
    bx      r1
    pop     {{r1, lr}}
    mov     r2, #.Lio
    str     r1, [r2, #0x208]
    add     r2, r2, #0x200
    msr     cpsr_c, #.Lirq_mode
    pop     {{r1, r3}}
    msr     spsr_fsxc, r1
    ldr     r1, .Lborrowed
    tst     r1, #0x20
    orrne   r3, r3, #4
    strh    r3, [r2]
    pop     {{r0-r3, r12, lr}}
    subs    pc, lr, #4

.Lvblank_or_vcount:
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

.Lvblank:
    ldr     r0, .Lframes
    add     r0, r0, #1
    str     r0, .Lframes
    ldr     sp, .Lending
    cmp     sp, #0
    rasterline_next_step ne

@ The game's values are back. Sleep until the next schedule starts, if there is one.
rasterline_export step_end
    mov     r2, #.Lio
    mov     r11, #.Lnever
    adr     r0, rasterline_asleep
    str     r0, [r2, #-4]
    ldr     r0, [r2, #4]
    mov     sp, r0
    bl      .Lgive_vcount_back
    bic     r0, r0, #0x10
    strh    r0, [r2, #4]
    mov     r3, #0
    str     r3, .Lending
    @ After a long masked section VBlank may be over, and then this frame goes without effects.
    subs    r0, sp, #160 << 16
    blo     2f
    cmp     r0, #({START_LINE} - 160) << 16
    bhs     2f
    @ The runtime's commit overwrites this mark, which tells the first step that it has run.
    ldr     r3, .Lnext
    cmp     r3, #0
    ldrhne  r0, [r2, #0x52]
    strne   r0, .Lunmarked
    movne   r0, #{MARK}
    strhne  r0, [r2, #0x52]
    ldr     r0, .Lshown
    orrs    r0, r0, r3
    beq     2f
    adr     sp, .Lstart
    mov     r0, #{START_LINE} - 160
    mov     r1, #{START_LINE} << 8
    orr     r1, r1, #0x28
    bl      .Lset_alarm
2:  str     r3, .Ldue
    @ Whatever else has come meanwhile goes to the runtime in the same call.
    ldr     r3, [r8]
    and     r0, r3, r3, lsr #16
    bic     r0, r0, #7
    orr     r12, r12, r0
    orr     r3, r3, #2
    b       .Ldispatch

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

.type rasterline_handler, %function
.set rasterline_handler, rasterline_halfword_row
.size rasterline_handler, . - rasterline_halfword_row

.purgem rasterline_export
.purgem rasterline_next_step
.purgem rasterline_enter
.purgem rasterline_leave
.purgem rasterline_is_vcount_ours
