@ The detour that `crash.rs` gives `__aeabi_memclr`. r0 and r1 are that routine's arguments.

.section .iwram.rasterline.crash, "ax", %progbits
.arm
.balign 4

.Lcrash_detour:
    mov     r3, #0x04000000
    ldrh    r2, [r3]
    eor     r2, r2, #0x400              @ DISPCNT on the crash screen: BG2 alone,
    cmp     r2, #3                      @ in mode 3
    mov     r2, #0
    bne     __aeabi_memset
    ldr     pc, 1f
1:  .word   .Lcrash_flatten

.section .text.rasterline.crash, "ax", %progbits
.balign 4

.Lcrash_flatten:
    mov     r12, #0x100
    str     r12, [r3, #0x20]            @ BG2's matrix
    mov     r12, #0x100 << 16
    str     r12, [r3, #0x24]
    str     r2, [r3, #0x28]             @ its origin
    str     r2, [r3, #0x2C]
    strh    r2, [r3, #0x4C]             @ MOSAIC
    strh    r2, [r3, #0x50]             @ BLDCNT
    ldr     pc, 1f
1:  .word   __aeabi_memset

.global rasterline_detour
rasterline_detour:
    .word   __aeabi_memclr, .Lcrash_detour, __aeabi_memset
