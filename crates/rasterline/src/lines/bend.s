@ rasterline_bend(rows: r0, count: r1, bend: r2, shape: r3). bend.rs has the same in Rust.
@ The numbers on the right are cycles, with the rows in IWRAM and the shape in the cartridge.
    .pushsection .iwram.rasterline.bend, "ax", %progbits
    .arm
    .balign 4
    .global rasterline_bend
    .type rasterline_bend, %function
rasterline_bend:
    subs    r1, r1, #1
    bxlo    lr
    push    {{r4-r11, lr}}
    mov     r12, r0
    mov     r4, r3
    ldm     r2!, {{r5-r11, lr}}         @ down, step, angle, spin, turns, rows, widest, first_row
    bic     lr, lr, #0xFF << 24         @ the top byte is shifted out of Y, so it can count the rows
    orr     lr, lr, r1, lsl #24
    ldm     r2, {{r1, r2}}              @ to_left, column
    push    {{r1, r2}}
1:  mov     r0, r5, lsr #22             @ 1
    ldr     r0, [r4, r0, lsl #2]        @ 8
    mov     r1, r0, asr #16             @ 1
    mla     r3, r9, r1, r7              @ 4
    eor     r0, r0, r1, lsl #16         @ 1
    mul     r1, r0, r11                 @ 3
    mov     r3, r3, lsr #16             @ 1
    mul     r0, r3, r10                 @ 2
    add     r3, lr, r0, lsr #16         @ 1
    mov     r3, r3, lsl #8              @ 1
    mov     r0, r1, lsr #8              @ 1
    cmp     r0, #{STEEPEST}             @ 1
    movhi   r0, #{STEEPEST}             @ 1
    ldm     sp, {{r1, r2}}              @ 4
    mul     r1, r0, r1                  @ 2
    add     r2, r2, r1, asr #1          @ 1
    mov     r1, #0                      @ 1
    stm     r12!, {{r0-r3}}             @ 5
    add     r5, r5, r6                  @ 1
    add     r7, r7, r8                  @ 1
    subs    lr, lr, #1 << 24            @ 1
    bhs     1b                          @ 3
    pop     {{r1, r2, r4-r11, lr}}
    bx      lr
    .size rasterline_bend, . - rasterline_bend
    .popsection
