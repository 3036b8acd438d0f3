@ The handler, part 2: what it does with a frame's claims.
@
@ At the start of a frame each claim is copied to an *entry* in IWRAM, of four words:
@   r0  the line on which it next needs attention, its flags << 8, and the game's value << 16
@   r1  its `Lines`: the start, the start and the end of its stream, and the end, a byte each
@   r2  the address of line 0's cell, or of a driven claim's words
@   r3  the address of its register
@ A hold has its value in r2, and in r1's low byte the line on which it needs attention after its first.
@ The flags say AFFINE and DRIVEN at once only in the entry that ends the list.

.set .Lcolour, {COLOUR} << 8
.set .Laffine, {AFFINE} << 8
.set .Ldriven, {DRIVEN} << 8
.set .Lhold, {FIELD} << 8                @ every field is a hold
.set .Lcontinued, {CONTINUED} << 8
.set .Lend_of_entries, .Laffine | .Ldriven

@ What a scan has found, in r11. The low byte counts the cycles of the row's affine layers and blocks.
.set .Lhas_single, {HAS_SINGLE}
.set .Lhas_stream, {HAS_STREAM}
.set .Lstops_game, {STOPS_GAME}
.set .Lwrites_now, {WRITES_NOW}

@ ---- Scanning the entries -----------------------------------------------------------------------
@
@ A scan of 16 writes takes most of the line that there is for it, so each path here is kept short.

@ Keeps the colour at r3 if it is the game's, and lists it for the row to look again.
.macro rasterline_look
    ldrh    r0, [r3]
    subs    r0, r0, #{EFFECT_COLOUR}
    ldrlo   r1, .Lto_games_colours
    strhlo  r0, [r3, r1]
    tst     r11, #.Lwrites_now
    streq   r3, [r9], #8
.endm

@ Visits each entry that needs attention on line r5. Its write is added to the row at r7, r9 and r10,
@ or made at once if r11 says so. Returns in r4 the last line that has the same row, and notes the
@ next line that needs a scan.
.Lscan:
    push    {{lr}}
    mov     r6, #160                    @ the nearest line on which an entry needs attention
    adr     r4, .Lentries - 16
    b       .Lnext_entry
@ A driven claim's routine comes back here, with the line for its entry in r0.
rasterline_export visited
    strb    r0, [r4]
@ One that streams comes back here, with the line after its stream.
rasterline_export streams_until
1:  cmp     r0, r6                      @ 1
    movlo   r6, r0                      @ 1
.Lnext_entry:
    ldrb    r0, [r4, #16]!              @ 3
    cmp     r0, r5                      @ 1
    bhi     1b                          @ 3
    ldm     r4, {{r0-r3}}
    tst     r0, #.Lhold | .Ldriven
    bne     .Lhold_or_driven
    and     r12, r1, #0xFF0000
    cmp     r5, r12, lsr #16
    bhs     .Lbelow_stream
    and     lr, r1, #0xFF00
    cmp     r5, lr, lsr #8
    blo     .Labove_stream
    cmp     r6, r12, lsr #16
    movhi   r6, r12, lsr #16
    orr     r11, r11, #.Lhas_stream
@ The value is in line r5's cell of the column at r2.
.Lwrite:
    tst     r0, #.Laffine
    bne     .Lwrite_affine
    tst     r0, #.Lcolour
    beq     2f
    rasterline_look
2:  add     r0, r2, r5, lsl #1
    ldrh    r0, [r0]
    tst     r11, #.Lwrites_now
    strhne  r0, [r3]
    streq   r2, [r7, #.Lsources - .Lwrites - 8]
    stmdbeq r7!, {{r0, r3}}
    b       .Lnext_entry

.Lwrite_affine:
    tst     r11, #.Lwrites_now
    addne   r2, r2, r5, lsl #4
    ldmne   r2, {{r0-r2, r12}}
    stmne   r3, {{r0-r2, r12}}
    bne     .Lnext_entry
    ldr     r0, .Lto_affine_step
    stm     r10!, {{r0, r2, r3}}
    tst     r2, #0x01000000             @ IWRAM
    addne   r11, r11, #{AFFINE_CYCLES}
    addeq   r11, r11, #{SLOW_AFFINE_CYCLES}
    b       .Lnext_entry

@ Above its stream, a claim has the value of its first line.
.Labove_stream:
    cmp     r12, lr, lsl #8             @ a claim that DMA carries has no stream
    mov     lr, lr, lsr #8
    and     r12, r1, #0xFF
    bne     2f
@ It writes the cell of line r12 once, and then nothing until its end.
.Lhold_until_end:
    tst     r0, #.Lcontinued
    moveq   lr, r1, lsr #24
    movne   lr, #.Lnever
2:  strb    lr, [r4]
    cmp     lr, r6
    movlo   r6, lr
    sub     r12, r12, r5
    add     r2, r2, r12, lsl #1
    orr     r11, r11, #.Lhas_single
    b       .Lwrite

.Lhold_or_driven:
    tst     r0, #.Ldriven
    bne     .Lvisit_driven
    cmp     r5, r1, lsr #24
    bhs     .Lended
    strb    r1, [r4]
    and     r1, r1, #0xFF
    cmp     r1, r6
    movlo   r6, r1
    orr     r11, r11, #.Lhas_single
    tst     r0, #.Lcolour
    beq     4f
    rasterline_look
4:  tst     r11, #.Lwrites_now
    strhne  r2, [r3]
    stmdbeq r7!, {{r2, r3}}
    b       .Lnext_entry

@ Below its stream, a claim keeps the stream's last value. A handler that was late may have missed it.
.Lkeeps_last_value:
    mov     r12, r12, lsr #16
    sub     r12, r12, #1
    tst     r11, #.Lwrites_now
    bne     .Lhold_until_end
    tst     r0, #.Lcontinued
    moveq   r0, r1, lsr #24
    movne   r0, #.Lnever
    b       rasterline_visited

.Lbelow_stream:
    cmp     r5, r1, lsr #24
    blo     .Lkeeps_last_value
@ On the line after a claim, the row puts the game's value back. At once, `.Lrestore` has done so.
.Lended:
    mov     lr, #.Lnever
    strb    lr, [r4]
    tst     r0, #.Lcontinued
    tsteq   r11, #.Lwrites_now
    bne     .Lnext_entry
    orr     r11, r11, #.Lhas_single
    tst     r0, #.Laffine
    bne     3f
    tst     r0, #.Lcolour
    moveq   r0, r0, lsr #16
    beq     4f
    ldr     r1, .Lto_games_colours
    ldrh    r0, [r3]
    subs    r0, r0, #{EFFECT_COLOUR}
    strhlo  r0, [r3, r1]
    ldrhhs  r0, [r3, r1]
    str     r3, [r9], #8
4:  stmdb   r7!, {{r0, r3}}
    b       .Lnext_entry
3:  add     r6, r5, #1                  @ if this row is late, the next step puts the origin right
    and     r3, r3, #0x10               @ BG2's registers or BG3's
    adr     r0, .Lgames_affine
    add     r3, r0, r3
    mov     lr, pc
    ldr     pc, .Lto_games_affine
    sub     r2, r3, r5, lsl #4
    ldr     r3, [r4, #12]
    b       .Lwrite_affine

@ A driven claim's first word is the routine that visits it.
.Lvisit_driven:
    tst     r0, #.Laffine
    ldreq   pc, [r2]
    sub     r4, r6, #1
    str     r4, .Lstate + {SAME_UNTIL}
    tst     r11, #.Lhas_single | .Lwrites_now
    movne   r4, r5
    tstne   r11, #.Lhas_stream
    addne   r6, r5, #1
    cmp     r6, #160
    movhs   r6, #.Lnever
    str     r6, .Lstate + {NEXT_LINE}
    pop     {{pc}}

.Lto_affine_step: .word .Laffine_step
.Lto_games_affine: .word .Lwrite_games_affine
.Lgames_affine: .space 2 * 16
rasterline_export entries
.Lentries:      .word .Lend_of_entries
                .space {MAX_CLAIMS} * 16

@ ---- Putting the game's values back -------------------------------------------------------------

@ Does so for each entry that has all the flags in r6, and that has ended by line r7 and still needs
@ attention by then. r5 is the beam's line. Changes r4.
.Lrestore:
    push    {{lr}}
    ldr     r4, .Lto_entries
1:  ldm     r4!, {{r0-r3}}
    and     r12, r0, #.Lend_of_entries
    cmp     r12, #.Lend_of_entries
    popeq   {{pc}}
    and     lr, r0, #0xFF
    cmp     r12, #.Laffine              @ a late row would have left it some lines behind
    cmpne   r7, lr
    cmphs   r7, r1, lsr #24
    blo     1b
    bics    lr, r6, r0
    bne     1b
    adr     lr, 1b
    cmp     r12, #.Laffine
    ldrhi   pc, [r2, #4]                @ a driven claim's second word
    ldreq   pc, .Lto_rest_affine
    tst     r0, #.Lcolour
    mov     r0, r0, lsr #16
    strheq  r0, [r3]
    beq     1b
    @ An entry without the effects' bit is the game's already.
    ldrh    r0, [r3]
    tst     r0, #{EFFECT_COLOUR}
    ldrne   r0, .Lto_games_colours
    ldrhne  r0, [r3, r0]
    bicne   r0, r0, #{EFFECT_COLOUR}
    strhne  r0, [r3]
    b       1b

@ ---- Making the entries -------------------------------------------------------------------------

@ Copies r6 claims, at least one, from r10 to r4. r5 is the address of their pool, and DMA0 carries
@ r8 registers from r7 on. Changes r4, r6 and r10.
.Lopen:
1:  ldm     r10, {{r0-r3}}
    add     r10, r10, #{CLAIM_SIZE}
    and     r12, r1, #0xFF
    bic     r0, r0, #0xFF
    orr     r0, r0, r12                 @ it first needs attention on its first line
    cmp     r2, #{POOL_END}
    addlo   r2, r2, r5
    tst     r0, #{MERGED} << 8
    bne     .Lskipped
    @ DMA writes every line but line 0. If it is not running yet, the claim at its top starts it.
    mov     r3, r3, lsl #16
    rsb     r12, r7, r3, lsr #16
    cmp     r12, r8
    bhs     2f
    ands    lr, r1, #0xFF
    ldreq   r1, .Lline_0_alone
    orreq   r0, r0, #.Lcontinued
    beq     2f
    ldrb    r12, .Lstate + {DMA_TOP}
    cmp     lr, r12
    orrne   r0, r0, #.Lnever
    eoreq   r0, r0, #.Laffine | .Ldriven
    ldreq   r2, .Lto_dma_routines
    @ From a `Register`, whose top bits say which memory it is in, to its address.
2:  mov     r12, r3, lsr #25
    add     r12, r12, #4
    mov     r3, r3, lsl #7
    mov     r3, r3, lsr #22
    orr     r3, r3, r12, lsl #24
    cmp     r12, #6
    ldreq   pc, .Lto_place_sprite
.Lplaced:
    @ A register that cannot be read may be stale, so it gets the game's value. A commit has
    @ written an affine layer's.
    tst     r0, #.Laffine
    ldrbne  r12, .Lstate + {IS_WATCHING}
    cmpne   r12, #0
    movne   lr, pc
    ldrne   pc, .Lto_rest_affine
    mov     lr, r0, lsr #16
    tst     r0, #.Laffine | .Ldriven
    eorne   r0, r0, lr, lsl #16
    bne     .Lopened
    tst     r0, #{READABLE} << 8
    strheq  lr, [r3]
    beq     3f
    ldrh    r12, [r3]
    eor     r0, r0, lr, lsl #16
    orr     r0, r0, r12, lsl #16
    tst     r0, #.Lcolour
    ldrne   lr, .Lto_games_colours
    orrne   r12, r12, #{EFFECT_COLOUR}
    strhne  r12, [r3, lr]
    tst     r0, #{FIELD} << 8
    ldrne   pc, .Lto_merge_field
3:  eor     r12, r1, r1, lsr #8
    tst     r12, #0xFF00
    bne     .Lopened
    and     r12, r1, #0xFF
    add     r2, r2, r12
    ldrh    r2, [r2, r12]
.Lhas_value:
    orr     r0, r0, #.Lhold
    tst     r0, #.Lcontinued
    orr     r1, r1, #.Lnever
    biceq   r1, r1, #0xFF
    orreq   r1, r1, r1, lsr #24
.Lopened:
    stm     r4!, {{r0-r3}}
.Lskipped:
    subs    r6, r6, #1
    bne     1b
    mov     r0, #.Lend_of_entries
    str     r0, [r4]
    b       .Lhas_entries

.Lto_entries:   .word .Lentries
.Lto_rest_affine: .word .Lrest_affine
.Lto_merge_field: .word .Lmerge_field
.Lto_dma_routines: .word .Ldma_routines
.Lto_place_sprite: .word .Lplace_sprite
.Lline_0_alone: .byte 0, 1, 1, 1

@ ---- What is seldom needed, and so stays in the cartridge ---------------------------------------

.pushsection .text.rasterline.handler, "ax", %progbits
.balign 4

@ Writes at r3 the game's transform as the hardware would have it on line r5, from the column at r2.
.Lwrite_games_affine:
    add     r2, r2, #{RESTING_ROW} * 16
    ldm     r2, {{r0-r2, r12}}
    stm     r3, {{r0, r1}}
    mov     r0, r0, asr #16             @ PB
    mov     r1, r1, asr #16             @ PD
    mla     r0, r5, r0, r2
    mla     r1, r5, r1, r12
    str     r0, [r3, #8]
    str     r1, [r3, #12]
    bx      lr

@ Writes the game's transform to the layer at r3, from the column at r2, for the line that the beam
@ has reached. The hardware goes on from there, so it tries again if the beam has moved meanwhile.
.Lrest_affine:
    cmp     r7, #.Lnever                @ in VBlank
    beq     .Lwrite_games_affine
    push    {{r0-r2, r5, r6, lr}}
    mov     r6, #-1
1:  mov     lr, pc
    ldr     pc, =.Lread_line
    cmp     r5, r6
    popeq   {{r0-r2, r5, r6, pc}}
    mov     r6, r5
    ldr     r2, [sp, #8]
    adr     lr, 1b
    b       .Lwrite_games_affine

@ A field's bits are merged with the game's others, which are in r12. lr is their mask.
.Lmerge_field:
    bic     r12, r12, lr
    and     lr, r1, #0xFF
    mov     lr, lr, lsl #1
    ldrh    r2, [r2, lr]
    orr     r2, r12, r2
    ldr     pc, =.Lhas_value

@ Starts DMA0 on an affine layer's rows, from the line after the one that the beam has reached. That
@ spares the lines above a horizon their rows. If an HBlank begins or ends meanwhile, it starts again.
.Ldma_routines: .word 1f, 3f
1:  mov     r2, #.Lio
    ldr     r12, =.Lstate
    ldr     r12, [r12, #{DMA_SECOND_ROW}]
    str     r3, [r2, #0xB4]
    ldr     r3, ={AFFINE_DMA}
2:  str     r2, [r2, #0xB8]             @ it has no enable bit
    ldr     r0, [r2, #4]
    mov     r1, r0, lsr #16
    add     r1, r12, r1, lsl #4
    tst     r0, #2
    addne   r1, r1, #16
    str     r1, [r2, #0xB0]
    str     r3, [r2, #0xB8]
    ldr     r1, [r2, #4]
    eor     r1, r1, r0
    tst     r1, #2
    bne     2b
    mov     r0, #.Lnever
    ldr     pc, =rasterline_visited
3:  bx      lr

@ An entry of OAM that follows the runtime's sprites. One for which OAM has no room is never written.
.Lplace_sprite:
    ldr     lr, =.Lstate
    ldr     r12, [lr, #{FIRST_FREE_SPRITE}]
    sub     r3, r3, #0x06000000
    add     r3, r3, r12
    ldr     r12, [lr, #{SPRITES_END}]
    cmp     r3, r12
    orrhs   r0, r0, #.Lnever
    ldr     pc, =.Lplaced
.pool
.popsection
