@ The stopwatch's probe. It is copied to IWRAM, and called by the engine's handler after each row,
@ with the timer's count in r12. Only r0 and r12 are free.

.section .rodata.stopwatch, "a", %progbits
.arm
.balign 4

.global stopwatch_probe
stopwatch_probe:
    ldr     r0, .Lprobe_sink
    cmp     r10, r0                     @ a row that writes nowhere
    beq     1f
    ldr     r0, .Lprobe_flag
    subs    r12, r12, r0
    addmi   r12, r12, #{LINE_CYCLES}
    ldr     r0, .Lprobe_latest
    cmp     r12, r0
    strhi   r12, .Lprobe_latest
    cmp     r12, #{DEADLINE}
    ldrhi   r0, .Lprobe_late_rows
    addhi   r0, r0, #1
    strhi   r0, .Lprobe_late_rows
1:  cmp     r9, r11                     @ what the call replaced
    bxne    lr
    ldr     pc, .Lprobe_run_over

@ The rest of `Probe`.
.set .Lprobe_run_over, .
.set .Lprobe_sink, . + 4
.set .Lprobe_flag, . + 8
.set .Lprobe_latest, . + 12
.set .Lprobe_late_rows, . + 16
