@ The simple loops, each in a section of its own so that a game links only those that it uses. Each
@ defines the macro `rasterline_step` for one cell, and `rasterline_pass` wraps that in a loop. On
@ entry r0 points to the cells and r1 is their count. r2 points to four arguments, which are loaded
@ into r4-r7, and r3 is `Cells::base`. The numbers on the right are cycles, with everything in
@ IWRAM. The loop adds 1 for each cell.

.macro rasterline_pass name
.pushsection .iwram.rasterline.\name, "ax", %progbits
.arm
.balign 4
.global rasterline_\name
.type rasterline_\name, %function
rasterline_\name:
    push    {{r4-r7}}
    ldm     r2, {{r4-r7}}
    b       2f
1:
.rept 4
    rasterline_step
.endr
2:  subs    r1, r1, #4
    bhs     1b
    adds    r1, r1, #4
3:  popeq   {{r4-r7}}
    bxeq    lr
    rasterline_step
    subs    r1, r1, #1
    b       3b
.size rasterline_\name, . - rasterline_\name
.popsection
.purgem rasterline_step
.endm

@ r4: the value. r5: the step. r6: their bits of fraction.
.macro rasterline_step
    add     r2, r3, r4, asr r6          @ 2
    strh    r2, [r0], #2                @ 2
    add     r4, r4, r5                  @ 1
.endm
rasterline_pass ramp

@ r4: the entries.
.macro rasterline_step
    ldrh    r2, [r4], #2                @ 3
    add     r2, r2, r3                  @ 1
    strh    r2, [r0], #2                @ 2
.endm
rasterline_pass copy

@ r4: the indices. r5: the table. r6: its last index.
.macro rasterline_step
    ldrsh   r2, [r4], #2                @ 3
    cmp     r2, r6                      @ 1
    bichi   r2, r6, r2, asr #31         @ 1  0 below the table, and the last index above it
    add     r2, r2, r2                  @ 1
    ldrh    r2, [r5, r2]                @ 3
    add     r2, r2, r3                  @ 1
    strh    r2, [r0], #2                @ 2
.endm
rasterline_pass look_up

@ r4, r5: one side and its step. r6, r7: the other's. r3: the screen's width.
.macro rasterline_step
    mov     r2, r4, asr #16             @ 1
    cmp     r2, r3                      @ 1
    bichi   r2, r3, r2, asr #31         @ 1  0 left of the screen, and its width right of it
    mov     r12, r6, asr #16            @ 1
    cmp     r12, r3                     @ 1
    bichi   r12, r3, r12, asr #31       @ 1
    cmp     r2, r12                     @ 1
    orrlt   r2, r12, r2, lsl #8         @ 1
    orrgt   r2, r2, r12, lsl #8         @ 1
    moveq   r2, #0                      @ 1
    strh    r2, [r0], #2                @ 2
    add     r4, r4, r5                  @ 1
    add     r6, r6, r7                  @ 1
.endm
rasterline_pass between

@ r4: the offsets.
.macro rasterline_step
    ldrh    r2, [r4], #2                @ 3
    ldrh    r12, [r0]                   @ 3
    add     r2, r2, r12                 @ 1
    strh    r2, [r0], #2                @ 2
.endm
rasterline_pass add

@ r4: the values. r5: the factor. r6: a half.
.macro rasterline_step
    ldrsh   r2, [r4], #2                @ 3
    mla     r12, r5, r2, r6             @ 3, or 4 for a value past 255
    add     r2, r3, r12, asr #16        @ 1
    strh    r2, [r0], #2                @ 2
.endm
rasterline_pass scale

@ r4: the lowest value, and r5: the highest, both in the top half.
.macro rasterline_step
    ldrh    r2, [r0]                    @ 3
    sub     r2, r2, r3                  @ 1
    cmp     r4, r2, lsl #16             @ 1
    movgt   r2, r4, asr #16             @ 1
    cmp     r5, r2, lsl #16             @ 1
    movlt   r2, r5, asr #16             @ 1
    add     r2, r2, r3                  @ 1
    strh    r2, [r0], #2                @ 2
.endm
rasterline_pass clamp

@ r4: the upper layer's weight, and r5: its step, both with 16 bits of fraction.
.macro rasterline_step
    mov     r2, r4, asr #16             @ 1
    sub     r2, r2, r2, lsl #8          @ 1
    add     r2, r2, #16 << 8            @ 1
    strh    r2, [r0], #2                @ 2
    add     r4, r4, r5                  @ 1
.endm
rasterline_pass cross_fade

@ A step is every other cell.
.macro rasterline_step
    ldrh    r2, [r0]                    @ 3
    rsb     r2, r2, r3, lsl #1          @ 1
    strh    r2, [r0], #4                @ 2
.endm
rasterline_pass alternate

.purgem rasterline_pass
