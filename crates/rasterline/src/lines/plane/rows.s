@ rasterline_ground(end: r0, rows: r1, depth: r2, view: r3) writes the rows before r0, from the bottom up.
@ rasterline_ceiling writes those from r0 on, from the top down. rows.rs has the same in Rust.
@ The numbers on the right are cycles, with the rows in IWRAM and WAITCNT at 0x4317.

@ What runs only once stays in the cartridge.
.macro rasterline_side name, store
    .pushsection .text.rasterline.\name, "ax", %progbits
    .arm
    .balign 4
    .global rasterline_\name
    .type rasterline_\name, %function
rasterline_\name:
    push    {{r4-r11, lr}}
    mov     r12, r0
    ldmia   r3, {{r4-r11}}              @ sin, cos, lift, reach, setback, near, x, y
    sub     r1, r2, r1                  @ The depth above the top row.
    cmp     r9, r1
    movlo   r9, r1
    cmp     r9, r2
    movhi   r9, r2                      @ The depth at which chords stop.
    ldr     r3, ={chords}
    add     lr, r3, r2, lsl #3
    add     r2, r3, r9, lsl #3
    sub     r3, r9, r1                  @ How many rows are then left.
    smull   r0, r1, r4, r8
    sub     r10, r10, r1
    smull   r0, r1, r5, r8
    add     r11, r11, r1
    push    {{r2, r3, r9-r11}}

    smull   r8, r0, r5, r6              @ The four factors.
    smull   r8, r1, r4, r6
    smull   r8, r2, r4, r7
    smull   r8, r3, r5, r7
    add     r2, r2, r0, lsl #3
    rsb     r3, r3, r1, lsl #3
    add     r2, r2, #128
    add     r3, r3, #128
    mov     r2, r2, asr #8
    mov     r3, r3, asr #8
    push    {{r0-r3}}

    ldr     r4, [lr, #{chord_start}]    @ The bottom row.
    mov     r0, r0, lsl #12
    mov     r1, r1, lsl #12
    mov     r2, r2, lsl #4
    mov     r3, r3, lsl #4
    smull   r5, r8, r4, r0
    smull   r5, r9, r4, r1
    smull   r5, r6, r4, r2
    smull   r5, r7, r4, r3
    add     r8, r8, #0x8000
    add     r9, r9, #0x8000
    add     r10, r10, r6
    add     r11, r11, r7
    ldr     pc, =.L\name\()_chord
    .pool
    .size rasterline_\name, . - rasterline_\name
    .popsection

    .pushsection .iwram.rasterline.\name, "ax", %progbits
    .balign 4
    .type rasterline_\name\()_rows, %function
rasterline_\name\()_rows:
@ r4-r7 are the slopes of r8-r11: PA, PC and the position of column 128. 13 cycles a row.
    .rept {longest_chord}
    mov     r0, r8, asr #16             @ 1
    mov     r1, r9, asr #16             @ 1
    sub     r2, r10, r0, lsl #7         @ 1
    sub     r3, r11, r1, lsl #7         @ 1
    \store  r12!, {{r0-r3}}             @ 5
    add     r8, r8, r4, asr #8          @ 1
    add     r9, r9, r5, asr #8          @ 1
    add     r10, r10, r6, asr #16       @ 1
    add     r11, r11, r7, asr #16       @ 1
    .endr

@ lr points to this depth's chord. 39 cycles a chord.
.L\name\()_chord:
    ldmia   sp, {{r0-r4}}               @ 7  The factors, and the chord to stop at.
    ldr     r7, [lr, #{chord_run}]      @ 8
    and     r5, r7, #0xFF               @ 1
    sub     lr, lr, r5                  @ 1
    cmp     lr, r4                      @ 1
    blo     .L\name\()_cut                 @ 1
.L\name\()_slopes:
    mov     r7, r7, lsr #16             @ 1
    mul     r4, r0, r7                  @ 3
    add     r0, r5, r5, lsl #3          @ 1  Twice the 36 bytes of each row's code.
    mul     r5, r1, r7                  @ 3
    mul     r6, r2, r7                  @ 3
    mul     r7, r3, r7                  @ 3
    add     r6, r6, #0x8000             @ 1
    add     r7, r7, #0x8000             @ 1
    adr     r1, .L\name\()_chord           @ 1
    sub     pc, r1, r0, lsr #1          @ 3

@ This chord runs past the last: shorten it, perhaps to nothing.
.L\name\()_cut:
    add     r5, r5, lr
    mov     lr, r4
    subs    r5, r5, r4
    bne     .L\name\()_slopes

    pop     {{r4-r7}}
    pop     {{r0, r8-r11}}              @ Rows left, their depth, and the camera's position.
    ldr     lr, =.Lplane_reciprocals - 4
    add     lr, lr, r9, lsl #2
    mov     r9, #0x8000
    b       2f
@ 36 cycles a row.
1:  ldr     r3, [lr], #-4               @ 8
    mla     r0, r4, r3, r9              @ 4
    mla     r1, r5, r3, r9              @ 4
    mul     r2, r6, r3                  @ 3
    mul     r3, r7, r3                  @ 3
    mov     r0, r0, asr #16             @ 1
    mov     r1, r1, asr #16             @ 1
    add     r2, r10, r2, asr #8         @ 1
    add     r3, r11, r3, asr #8         @ 1
    sub     r2, r2, r0, lsl #7          @ 1
    sub     r3, r3, r1, lsl #7          @ 1
    \store  r12!, {{r0-r3}}             @ 5
2:  subs    r8, r8, #1                  @ 1
    bhs     1b                          @ 3
    pop     {{r4-r11, lr}}
    bx      lr

    .pool
    .size rasterline_\name\()_rows, . - rasterline_\name\()_rows
    .popsection
.endm

rasterline_side ground, stmdb
rasterline_side ceiling, stmia
.purgem rasterline_side

@ 1 / d for d from 1, 16.16.
    .pushsection .rodata.rasterline.plane, "a", %progbits
    .balign 4
.Lplane_reciprocals:
    .set    .Lplane_depth, 1
    .rept {near_at_long_reach}
    .word   (0x10000 + .Lplane_depth / 2) / .Lplane_depth
    .set    .Lplane_depth, .Lplane_depth + 1
    .endr
    .popsection
