@ rasterline_add_pictures(canvas: r0, pictures: r1-r3, shift and rows: on the stack).
@ pictures.rs has the same loop in Rust.
@
@ r4-r7   four words of sums            r10  the pixels that were shifted out of the last word
@ r8-r9   scratch                       r11  0x80808080
@ lr      32 less the shift             r12  the shift, and above it the count of half rows left
@
@ The numbers on the right are cycles, with the pictures in ROM and the canvas in IWRAM.
    .pushsection .iwram.rasterline.add_pictures, "ax", %progbits
    .arm
    .balign 4

    @ Brings every byte that has passed 127 back to 127.
    .macro rasterline_saturate word, spare
    and     \spare, \word, r11
    sub     \spare, \spare, \spare, lsr #7
    orr     \word, \word, \spare
    bic     \word, \word, r11
    .endm

    @ Adds the next two words of a picture to two sums.
    .macro rasterline_gather picture, first, second
    ldmia   \picture!, {{r8, r9}}               @ 12
    add     \first, \first, r8                  @ 1
    add     \second, \second, r9                @ 1
    .endm

    @ Shifts a sum into place, and leaves in it the canvas's word with the sum added.
    .macro rasterline_deposit sum, canvas
    add     \canvas, \canvas, r10                 @ 1
    rasterline_saturate \sum, r10               @ 4
    mov     r10, \sum, lsr lr                   @ 2
    add     \sum, \canvas, \sum, lsl r12         @ 2
    rasterline_saturate \sum, \canvas            @ 4
    .endm

    .global rasterline_add_pictures
    .type rasterline_add_pictures, %function
rasterline_add_pictures:
    push    {{r4-r11, lr}}
    ldr     r12, [sp, #36]
    ldr     r4, [sp, #40]
    rsb     lr, r12, #32
    add     r12, r12, r4, lsl #9                @ A shift reads only its register's low byte.
    ldr     r11, =0x80808080
    mov     r10, #0
1:  ldmia   r1!, {{r4-r7}}                      @ 20
    rasterline_gather r2, r4, r5
    rasterline_gather r2, r6, r7
    rasterline_gather r3, r4, r5
    rasterline_gather r3, r6, r7
    ldmia   r0, {{r8, r9}}                      @ 4
    rasterline_deposit r4, r8
    rasterline_deposit r5, r9
    stmia   r0!, {{r4, r5}}                     @ 3
    ldmia   r0, {{r8, r9}}                      @ 4
    rasterline_deposit r6, r8
    rasterline_deposit r7, r9
    stmia   r0!, {{r6, r7}}                     @ 3
    sub     r12, r12, #0x100
    tst     r12, #0x100
    bne     1b
    cmp     r10, #0                             @ The row's ninth word, if anything reaches it.
    beq     2f
    ldr     r4, [r0]
    add     r4, r4, r10
    rasterline_saturate r4, r8
    str     r4, [r0]
    mov     r10, #0
2:  add     r0, r0, #256 - 32
    cmp     r12, #0x100
    bhs     1b
    pop     {{r4-r11, lr}}
    bx      lr
    .pool
    .size rasterline_add_pictures, . - rasterline_add_pictures
    .popsection
