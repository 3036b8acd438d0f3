@ A small BIOS of our own, which tests copy out of the ROM that has it. It serves only what an agb
@ game asks for: interrupts, Halt, VBlankIntrWait, Div, and CpuSet as a copy of halfwords.
@
@ Its wait has the flaw of a console's, which mGBA's built-in one lacks: an interrupt that is taken
@ between the look at the flags and the halt goes unseen until the next.

.section .rodata.test_bios, "aR", %progbits
.arm
.balign 4

.global test_bios
.type test_bios, %object
test_bios:
    b       .                           @ reset
    b       .                           @ undefined instruction
    b       .Lbios_call
    b       .                           @ the aborts, and an unused vector
    b       .
    b       .
    b       .Lbios_interrupt

.Lbios_interrupt:
    push    {{r0-r3, r12, lr}}
    mov     r0, #0x04000000
    adr     lr, 1f
    ldr     pc, [r0, #-4]
1:  pop     {{r0-r3, r12, lr}}
    subs    pc, lr, #4

@ A call runs in system mode, with interrupts as its caller had them.
.Lbios_call:
    push    {{r2, r12, lr}}
    mrs     r3, spsr
    push    {{r3}}
    ldrb    r12, [lr, #-2]
    and     r3, r3, #0x80
    orr     r3, r3, #0x1F
    msr     cpsr_c, r3
    mov     r3, #0x04000000
    cmp     r12, #0x05
    beq     .Lbios_wait
    cmp     r12, #0x06
    beq     .Lbios_divide
    cmp     r12, #0x0B
    beq     .Lbios_copy
    cmp     r12, #0x02
    bne     .
    strb    r3, [r3, #0x301]
.Lbios_return:
    msr     cpsr_c, #0x93
    pop     {{r2}}
    msr     spsr_fsxc, r2
    pop     {{r2, r12, lr}}
    movs    pc, lr

@ Leaves r0 / r1 in r0, the remainder in r1, and the quotient's size in r3.
.Lbios_divide:
    ands    r12, r1, #1 << 31
    rsbmi   r1, r1, #0
    eors    r12, r12, r0, asr #32       @ its top bit is the quotient's sign, and its next r0's
    rsbcs   r0, r0, #0
    mov     r2, r1
1:  cmp     r2, r0, lsr #1
    movls   r2, r2, lsl #1
    bls     1b
    mov     r3, #0
2:  cmp     r0, r2
    subhs   r0, r0, r2
    adc     r3, r3, r3
    cmp     r2, r1
    movne   r2, r2, lsr #1
    bne     2b
    movs    r12, r12, lsl #1
    movpl   r1, r0
    rsbmi   r1, r0, #0
    movcc   r0, r3
    rsbcs   r0, r3, #0
    b       .Lbios_return

.Lbios_copy:
    subs    r2, r2, #1
    ldrhge  r3, [r0], #2
    strhge  r3, [r1], #2
    bgt     .Lbios_copy
    b       .Lbios_return

@ The first turn forgets an old VBlank, and each later one looks for a new. A turn takes 22 cycles.
.Lbios_wait:
    mov     r12, #0
    mov     r1, #1
1:  strb    r3, [r3, #0x208]            @ 2  IME off
    ldrh    r2, [r3, #-8]               @ 3
    bic     r0, r2, #1                  @ 1
    strh    r0, [r3, #-8]               @ 2
    strb    r1, [r3, #0x208]            @ 2  IME on: the flaw is from here
    tst     r2, r12                     @ 1
    bne     .Lbios_return               @ 1
    mov     r12, #1                     @ 1
.rept 4
    nop                                 @ 4
.endr
    strb    r3, [r3, #0x301]            @ 2  to here
    b       1b                          @ 3
.size test_bios, . - test_bios
