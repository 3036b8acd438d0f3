@ Calls a C game's interrupt dispatcher as the BIOS would: in IRQ mode, above the BIOS's own frame.
@
@ r0: the dispatcher. r1: the interrupt to serve. r2: the others that may break in.
@ Returns IE as the dispatcher left it, and in the top half as it was given it.

.pushsection .iwram.rasterline.dispatch, "ax", %progbits
.arm
.balign 4
.global rasterline_dispatch
.type rasterline_dispatch, %function
rasterline_dispatch:
    push    {{r4-r8, lr}}
    mov     r12, r0
    mov     r0, #0x04000000
    add     r4, r0, #0x200
    ldrh    r5, [r4]
    adr     r3, 1f + 4
    msr     cpsr_c, #0x92               @ IRQ mode
    @ A dispatcher may do the BIOS's return itself, so that too is made to lead here.
    mov     r6, sp
    ldr     r7, [sp, #20]
    str     r3, [sp, #20]
    msr     spsr_c, #0x92
    sub     lr, r3, #4
    @ libtonc's acknowledges all that is pending and serves one, so it is shown only one.
    ldrh    r3, [r4, #2]
    bic     r2, r2, r3
    orr     r8, r2, r1
    strh    r8, [r4]
    bx      r12
1:  mov     sp, r6
    str     r7, [sp, #20]
    ldrh    r0, [r4]
    strh    r5, [r4]
    mov     r1, #1
    strh    r1, [r4, #8]                @ IME
    msr     cpsr_c, #0x1F               @ system mode, with interrupts on
    orr     r0, r0, r8, lsl #16
    pop     {{r4-r8, lr}}
    bx      lr
.size rasterline_dispatch, . - rasterline_dispatch
.popsection
