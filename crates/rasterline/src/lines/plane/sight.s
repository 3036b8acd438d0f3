@ rasterline_project(feet: r0, points: r1, end: r2, sight: r3) returns the end of the feet that it
@ wrote. `project_in_rust` in sight.rs is the same loop, with names for its values.
    .pushsection .iwram.rasterline.project, "ax", %progbits
    .arm
    .balign 4
    .global rasterline_project
    .type rasterline_project, %function
rasterline_project:
    push    {{r4-r11, lr}}
.Lproject_next:
    cmp     r1, r2
    popeq   {{r4-r11, lr}}
    bxeq    lr
    ldmia   r1!, {{r4, r5}}
    ldmia   r3, {{r6-r12, lr}}          @ window, mask, near corner, sin, cos, ahead
    sub     r4, r4, r6
    sub     r5, r5, r7
    and     r4, r4, r8
    and     r5, r5, r8
    orr     r6, r4, r5
    cmp     r6, #{widest_window}
    bhs     .Lproject_next
    add     r4, r4, r9                  @ East and south of the camera.
    add     r5, r5, r10
    mla     lr, r11, r4, lr
    mul     r6, r12, r5
    sub     lr, lr, r6                  @ Ahead.
    add     r8, r3, #{far}
    ldmia   r8!, {{r6, r7}}             @ far, right
    cmp     lr, r6
    bhi     .Lproject_next
    mla     r7, r12, r4, r7
    mla     r7, r11, r5, r7             @ To the right.
    eor     r4, r7, r7, asr #31
    ldmia   r8, {{r8-r12}}              @ spread, near, slant, drop, horizon
    mov     r6, lr, asr #14
    mul     r5, r8, r6
    mov     lr, lr, asr #6              @ The distance.
    cmp     r5, r4, asr #6
    cmpge   lr, r9
    blt     .Lproject_next

    mov     r4, lr                      @ `divide`.
    mov     r5, #12
1:  cmp     r4, #1 << 16
    movhs   r4, r4, lsr #2
    addhs   r5, r5, #2
    bhs     1b
2:  cmp     r4, #1 << 14
    movlo   r4, r4, lsl #2
    sublo   r5, r5, #2
    blo     2b
    ldr     r6, .Lproject_reciprocals
    mov     r8, r4, lsr #8
    ldr     r6, [r6, r8, lsl #2]
    and     r4, r4, #255
    mov     r8, r6, lsr #16
    mul     r9, r8, r4
    sub     r6, r6, r8, lsl #16
    sub     r6, r6, r9, lsr #8
    mul     r4, r6, r10
    mov     r6, r4, lsr r5              @ The scale.

    mov     r7, r7, asr #8
    mul     r4, r6, r7
    mov     r4, r4, asr #13
    add     r4, r4, #{middle}
    mov     r7, r6, asr #2
    mul     r5, r7, r11
    add     r5, r12, r5, asr #11
    stmia   r0!, {{r4-r6, lr}}
    b       .Lproject_next
.Lproject_reciprocals:
    .word   {reciprocals}
    .size rasterline_project, . - rasterline_project
    .popsection

@ rasterline_sort(keys: r0, end: r1): Shell's sort, with gaps of 5 and 1. It stays in the cartridge.
    .pushsection .text.rasterline.sort, "ax", %progbits
    .thumb
    .balign 2
    .global rasterline_sort
    .type rasterline_sort, %function
    .thumb_func
rasterline_sort:
    push    {{r4-r6}}
    movs    r2, #20                     @ The gap in bytes.
1:  adds    r3, r0, r2
    b       5f
2:  subs    r6, r3, r2                  @ A gap before the hole.
    ldmia   r3!, {{r4}}
3:  ldr     r5, [r6]
    cmp     r5, r4
    bls     4f
    str     r5, [r6, r2]
    subs    r6, r6, r2
    cmp     r6, r0
    bhs     3b
4:  str     r4, [r6, r2]
5:  cmp     r3, r1
    blo     2b
    subs    r2, #16
    bpl     1b
    pop     {{r4-r6}}
    bx      lr
    .size rasterline_sort, . - rasterline_sort
    .popsection
