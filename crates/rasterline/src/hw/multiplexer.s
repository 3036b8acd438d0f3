@ The handler's routines for the multiplexer. They add nothing to a row: they copy a page of sprites
@ to OAM at once, during the line before the one that is being set up.
@
@ `targets/multiplexer/ring.rs` lays a page's word out. The numbers on the right are cycles.

.section .iwram.rasterline.multiplexer, "ax", %progbits
.arm
.balign 4

.set .Llast_line_to_wait_on, 65         @ line 225, as a position. The first scan is on line 227.

@ ---- Before line 0: a page on a line, while there are lines left --------------------------------

.Lopen_sprites:
    ldr     r0, =rasterline_state
    ldr     r0, [r0, #{FRAMES}]
    ldr     r2, .Lopened_on
    cmp     r0, r2
    strne   r0, .Lopened_on
    strne   r1, .Lwords
    addne   r1, r1, #4
    strne   r1, .Lnext_page
    ldr     r1, .Lnext_page
    ldr     r2, [r1]
    bleq    .Lcopy_page                 @ not on the first line, which has other claims to open
    tst     r2, #0xFF
    bne     1f
    ldr     r0, =rasterline_wake_line
    ldr     r0, [r0]
    cmp     r0, #.Llast_line_to_wait_on
    bhs     .Lopen_sprites
    ldr     pc, =rasterline_open_later
1:  str     r9, .Lour_bit
    ldr     lr, =rasterline_opened

@ Asks to be called for the line after that of the page in r2.
.Lask_for_page:
    and     r2, r2, #0xFF
    add     r2, r2, #1
    ldr     r3, =rasterline_again
    ldm     r3, {{r0, r1}}
    cmp     r1, r2
    movhi   r1, r2
    ldr     r2, .Lour_bit
    orr     r0, r0, r2
    stm     r3, {{r0, r1}}
    bx      lr

@ ---- Setting a line up. It may be sooner than we asked, for another column's sake ---------------

    b       .Lopen_sprites
.global rasterline_list_sprites
rasterline_list_sprites:
    ldr     r1, .Lnext_page
    ldr     r2, [r1]
    and     r0, r2, #0xFF
    cmp     r0, r9, lsr #1
    bllo    .Lcopy_page
    ldr     lr, =rasterline_next_wide
    b       .Lask_for_page

@ Copies the page in r2, and leaves the next there. An entry's fourth halfword is a matrix's.
.Lcopy_page:
    ldr     r0, .Lwords
    mov     r1, r2, lsr #20
    add     r0, r0, r1, lsl #2
    and     r1, r2, #0x7F00
    mov     r1, r1, lsr #5
    add     r1, r1, #0x07000000
    and     r2, r2, #0xF0000
    add     r2, r2, r2, lsl #1
    add     pc, pc, r2, lsr #14
    nop
.rept {LONGEST_PAGE}
    ldm     r0!, {{r2, r3}}             @ 14
    str     r2, [r1], #4                @ 2
    strh    r3, [r1], #4                @ 2
.endr
    ldr     r1, .Lnext_page
    ldr     r2, [r1, #4]!
    str     r1, .Lnext_page
    bx      lr

.Lwords:        .word 0
.Lnext_page:    .word 0
.Lour_bit:      .word 0
.Lopened_on:    .word 0                 @ the frame that those belong to
.pool

.type rasterline_multiplexer, %function
.set rasterline_multiplexer, .Lopen_sprites
.size rasterline_multiplexer, . - .Lopen_sprites
