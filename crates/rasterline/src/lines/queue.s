@ r0 is at the operands: the entries, the heads, the links, the looks, the tolls, the credit, the
@ first row's y << 24, and the rows. It returns the end of the entries that it wrote.
@ The numbers on the right are cycles, with the queue in IWRAM and in EWRAM: 30 or 35 a sprite.

.section .iwram.rasterline.drain, "ax", %progbits
.arm
.balign 4

.global rasterline_drain
.type rasterline_drain, %function
rasterline_drain:
    push    {{r4-r11, lr}}
    ldm     r0, {{r0-r7}}
    ldr     lr, ={X}
    @ r6 also counts the rows that are done, in its low byte.
1:  tst     r6, #{BAND} - 1
    ldreq   r12, [r4], #4
    ldr     r8, [r1], #4
    movs    r9, r8, lsr #16
    beq     3f
    mov     r10, #0
    str     r10, [r1, #-4]
2:  mov     r8, r8, lsl #22             @ 1
    ldr     r8, [r2, r8, lsr #20]       @ 3 or 8
    add     r10, r3, r8, lsr #23        @ 1
    ldr     r11, [r10]                  @ 3
    orr     r11, r11, r6, lsr #24       @ 1
    subs    r5, r5, r12                 @ 1
    ldr     r10, [r10, #4]              @ 3
    strhcs  r10, [r0, #4]               @ 4
    and     r10, r8, lr                 @ 1
    orr     r11, r11, r10, lsl #2       @ 1
    strcs   r11, [r0], #8               @ 7
    subs    r9, r9, #1                  @ 1
    bne     2b                          @ 3
3:  add     r6, r6, #1 << 24
    add     r6, r6, #1
    subs    r7, r7, #1
    bne     1b
    pop     {{r4-r11, lr}}
    bx      lr
.pool
.size rasterline_drain, . - rasterline_drain
