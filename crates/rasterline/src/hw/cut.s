@ `plan::cut`, which is most of what a moving line costs. See that for the method.
@ r0: the claims. r1: their count. r2: the runs. Returns in r0 and r1 what `plan::cut` does.

.section .iwram.rasterline.cut, "ax", %progbits
.arm
.balign 4

.global rasterline_cut
.type rasterline_cut, %function
rasterline_cut:
    push    {{r4-r11, lr}}
    mov     r6, #0
    mov     r7, #0
    mov     r8, #0                      @ the columns that are streamed
    mov     r9, #0                      @ and how many
.rept 4
    push    {{r6-r9}}
.endr
    mov     r10, sp                     @ each column's counts, a halfword
    mvn     r3, #0
    push    {{r3}}                      @ the edges rise from sp to this one, which is on no line
    b       2f

@ From the last claim, since effects are mostly shown from the top down.
1:  add     r6, r0, r1, lsl #4
    ldm     r6, {{r4, r5}}              @ its key and its lines
    ldrb    r6, [r6, #{COLUMN}]
    mov     r7, r6, lsl #16
    and     r3, r5, #0xFF000000
    add     r3, r3, #{STREAMED} - {CLAIMED}
    bl      .Linsert_edge
    tst     r4, #{FIELD}
    mov     r4, r5, lsl #24             @ its start
    mov     r3, r4
    addne   r3, r3, r1, lsl #8
    addne   r3, r3, #1 << 8
    add     r3, r3, #{STREAMED} + {CLAIMED}
    bl      .Linsert_edge
    mov     r3, r5, lsl #8
    and     r3, r3, #0xFF000000         @ the end of its varying lines
    mov     r5, r5, lsl #16
    and     r5, r5, #0xFF000000         @ and their start
    add     r12, r5, #1 << 24
    cmp     r12, r3
    bhs     2f
    cmp     r5, r4                      @ streamed from its start, unless that is line 0
    movne   r4, r12
    cmp     r4, #0
    moveq   r4, r12
    bl      .Linsert_edge
    add     r3, r4, #2 * {STREAMED}
    bl      .Linsert_edge
    mov     r3, #1
    tst     r8, r3, lsl r6
    addeq   r9, r9, #1
    orr     r8, r8, r3, lsl r6
2:  subs    r1, r1, #1
    bpl     1b

    @ r4-r7 are the run. lr is r9, and in its top half the columns with an edge on this line.
    mov     r5, #0
    pop     {{r12}}
3:  mov     r6, #0
    mov     r7, #0
    bic     lr, r9, #0xFF0000
4:  mov     r3, r12
    cmn     r3, #1
    beq     6f
    pop     {{r12}}
    and     r0, r3, #0x1F0000
    add     r4, r10, r0, lsr #15
    ldrh    r1, [r4]
    and     r11, r3, #0xFF
    add     r1, r1, r11
    sub     r1, r1, #{STREAMED}
    strh    r1, [r4]
    eor     r11, r3, r12
    cmp     r11, #1 << 16
    blo     4b
    add     lr, lr, #1 << 16
    mov     r0, r0, lsr #16
    mov     r4, #1
    bic     r5, r5, r4, lsl r0
    movs    r1, r1, lsl #16
    orreq   r7, r7, r4, lsl r0
    beq     5f
    cmp     r1, #{STREAMED} << 16
    orrhs   r5, r5, r4, lsl r0
    bhs     5f
    ands    r1, r3, #0xFF00
    rsbne   r0, r4, r1, lsr #8          @ the field's own number
    tst     r3, #{CLAIMED}
    orrne   r6, r6, r4, lsl r0
5:  cmp     r11, #1 << 24
    blo     4b
    movs    r4, r3, lsr #24
    beq     3b
    stm     r2!, {{r4-r7}}
    cmp     lr, r9
    movhi   r9, lr
    b       3b

6:  mov     r4, #160 | {LAST_RUN}
    mov     r5, #0
    stm     r2, {{r4-r7}}
    mov     r0, r8
    add     r1, r9, r9, lsr #16
    and     r1, r1, #0xFF
    add     sp, r10, #2 * 32
    pop     {{r4-r11, lr}}
    bx      lr

@ r3: the edge, but for its column, which is in r7. Changes r11 and r12.
.Linsert_edge:
    cmp     r3, #160 << 24
    bxhs    lr
    orr     r3, r3, r7
    mov     r12, sp
    sub     sp, sp, #4
1:  ldr     r11, [r12], #4
    cmp     r11, r3
    strlo   r11, [r12, #-8]
    blo     1b
    str     r3, [r12, #-8]
    bx      lr
.size rasterline_cut, . - rasterline_cut
