@ The handler's routines for the multiplexer. They add nothing to a row: a scan copies a page of
@ sprites to OAM at once, during the line before the one that it is for.
@
@ The top half of the entry's r0 is the number of the next page. `targets/multiplexer/ring.rs` lays a
@ page's word out. The numbers on the right are cycles.

.section .iwram.rasterline.multiplexer, "ax", %progbits
.arm
.balign 4

.global rasterline_visit_sprites
rasterline_visit_sprites:
    ldr     r2, [r4, #8]
    add     r2, r2, #4 * {DRIVEN_HEAD}
    ldrh    r12, [r4, #2]
    ldr     r1, [r2, r12, lsl #2]
    and     r0, r1, #0xFF
    tst     r11, #{WRITES_NOW}
    addeq   r0, r0, #1
    cmp     r0, r5
    andhi   r0, r1, #0xFF
    addhi   r0, r0, #1
    ldrhi   pc, =rasterline_visited
    add     r12, r12, #1
    strh    r12, [r4, #2]

    mov     r0, r1, lsr #20
    add     r0, r2, r0, lsl #2
    ldr     r3, [r4, #12]
    and     r2, r1, #0x7F00
    add     r3, r3, r2, lsr #5
    mov     r1, r1, lsr #15
    and     r1, r1, #31
    @ The runtime's sprites may have pushed the page's end out of OAM.
    ldr     r2, =rasterline_state + {SPRITES_END}
    ldr     r2, [r2]
    subs    r2, r2, r3
    ble     rasterline_visit_sprites
    cmp     r1, r2, lsr #3
    movhi   r1, r2, lsr #3
    rsb     r1, r1, #{LONGEST_PAGE}
    add     r1, r1, r1, lsl #1
    add     pc, pc, r1, lsl #2
    nop
@ An entry's fourth halfword is a matrix's.
.rept {LONGEST_PAGE}
    ldm     r0!, {{r1, r2}}             @ 14
    str     r1, [r3], #4                @ 2
    strh    r2, [r3], #4                @ 2
.endr
    b       rasterline_visit_sprites

@ The runtime's commit hides the sprites, so there is nothing to put back.
.global rasterline_restore_sprites
rasterline_restore_sprites:
    bx      lr
.pool

.type rasterline_multiplexer, %function
.set rasterline_multiplexer, rasterline_visit_sprites
.size rasterline_multiplexer, . - rasterline_visit_sprites
