@ rasterline_shade(cells: r0, count: r1, shade: r2). colours.rs has the same in Rust.
@ r3-r5 are the levels of red, green and blue. The lines take turns to add r6-r8 and r9-r11 to them.
@ The numbers on the right are cycles. The loop adds 2 for each cell.
    .pushsection .iwram.rasterline.shade, "ax", %progbits
    .arm
    .balign 4
    .global rasterline_shade
    .type rasterline_shade, %function

.macro rasterline_shade_cell red, green, blue
    and     r2, lr, r4, lsr #{FRACTION} - 5 @ 1
    add     r2, r2, r3, lsr #{FRACTION} @ 1
    mov     r12, r5, lsr #{FRACTION}    @ 1
    add     r2, r2, r12, lsl #10        @ 1
    add     r3, r3, \red                @ 1
    add     r4, r4, \green              @ 1
    add     r5, r5, \blue               @ 1
.endm

rasterline_shade:
    push    {{r4-r11, lr}}
    mov     lr, #63 << 5
    ldm     r2, {{r3-r11}}
1:  rasterline_shade_cell r6, r7, r8
    strh    r2, [r0], #2                @ 2, or 4 in EWRAM
    subs    r1, r1, #2
    rasterline_shade_cell r9, r10, r11
    strhhs  r2, [r0], #2                @ 2, or 4 in EWRAM
    bhi     1b
    pop     {{r4-r11, lr}}
    bx      lr
.purgem rasterline_shade_cell
    .size rasterline_shade, . - rasterline_shade
    .popsection
