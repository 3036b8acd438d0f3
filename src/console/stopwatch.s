@ The stopwatch's probe. It is copied to IWRAM, and called by the engine's handler after each row.
@ Only r0 and r12 are free, and Z says whether the row was the last of its kind.

.section .rodata.stopwatch, "a", %progbits
.arm
.balign 4

.global stopwatch_probe
stopwatch_probe:
    ldrh    r12, [r8, #-0xF4]           @ timer 3
    ldreq   lr, .Lprobe_next_step       @ what the call replaced
    ldr     r0, .Lprobe_flag
    add     r0, r0, #{CALL_CYCLES}
    subs    r12, r12, r0
    addmi   r12, r12, #{LINE_CYCLES}
    ldr     r0, .Lprobe_latest
    cmp     r12, r0
    strhi   r12, .Lprobe_latest
    cmp     r12, #{DEADLINE}
    ldrhi   r0, .Lprobe_late_rows
    addhi   r0, r0, #1
    strhi   r0, .Lprobe_late_rows
    bx      lr

@ The rest of `Probe`.
.set .Lprobe_next_step, .
.set .Lprobe_flag, . + 4
.set .Lprobe_latest, . + 8
.set .Lprobe_late_rows, . + 12
