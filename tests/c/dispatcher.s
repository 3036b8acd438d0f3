@ A dispatcher with the hardest habits of those in use. It acknowledges all that is pending but serves
@ only one handler, in system mode with IME off, and then does the BIOS's return itself.

.section .iwram, "ax", %progbits
.arm
.global picky_dispatcher
.type picky_dispatcher, %function
picky_dispatcher:
    add     r3, r0, #0x200              @ the BIOS leaves 0x04000000 in r0
    ldr     r1, [r3]
    and     r1, r1, r1, lsr #16
    strh    r1, [r3, #2]
    ldrh    r2, [r0, #-8]
    orr     r2, r2, r1
    strh    r2, [r0, #-8]
    ldr     r2, =picky_handlers - 4
1:  cmp     r1, #0
    beq     2f
    movs    r1, r1, lsr #1
    ldr     r12, [r2, #4]!
    bcc     1b
    cmp     r12, #0
    beq     1b
    strh    r0, [r3, #8]
    msr     cpsr_c, #0x1F
    push    {r3, lr}
    mov     lr, pc
    bx      r12
    pop     {r3, lr}
    msr     cpsr_c, #0x92
    mov     r0, #1
    strh    r0, [r3, #8]
2:  pop     {r0-r3, r12, lr}
    subs    pc, lr, #4
