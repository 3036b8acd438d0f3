//! The loop of a [`Strip`](crate::effects::Strip): it adds three pictures to a fourth, which has a
//! byte a pixel, and saturates.

/// The rows in half a strip.
pub const ROWS: usize = 16;
/// Sums stop here, which leaves each byte's top bit to catch the next overflow.
pub const MAX_LEVEL: u8 = 0x7F;

/// 32 pixels, each at most 85, so that three rows add without a carry between bytes.
pub type GlowRow = [u32; 8];
/// 256 pixels, each at most [`MAX_LEVEL`].
pub type StripRow = [u32; 64];

/// Adds the pictures' rows from `first_row` down, with their left edge on pixel `left`.
///
/// # Panics
/// If `left` is above 224.
pub fn add_lane(
    strip: &mut [StripRow; ROWS],
    left: usize,
    pictures: [&[GlowRow; ROWS]; 3],
    first_row: usize,
) {
    assert!(left <= size_of::<StripRow>() - size_of::<GlowRow>());
    if first_row >= ROWS {
        return;
    }
    #[cfg(target_os = "none")]
    {
        let [a, b, c] = pictures.map(|picture| picture[first_row..].as_ptr());
        let to = strip[first_row..].as_flattened_mut()[left / 4..].as_mut_ptr();
        // SAFETY: it reads the rows that remain of each picture, and writes 8 words on as many
        // rows of the strip. It touches a ninth only if `left` is no multiple of 4, and is
        // therefore below the limit asserted above.
        unsafe { rasterline_add_lane(to, a, b, c, left % 4 * 8, ROWS - first_row) };
    }
    #[cfg(not(target_os = "none"))]
    for (y, row) in strip.iter_mut().enumerate().skip(first_row) {
        for x in 0..size_of::<GlowRow>() {
            let (word, shift) = (&mut row[(left + x) / 4], (left + x) % 4 * 8);
            let flashes = pictures.map(|picture| picture[y][x / 4] >> (x % 4 * 8) & 0xFF);
            let sum = flashes.iter().sum::<u32>() + (*word >> shift & 0xFF);
            *word = *word & !(0xFF << shift) | sum.min(MAX_LEVEL.into()) << shift;
        }
    }
}

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_add_lane(
        to: *mut u32,
        a: *const GlowRow,
        b: *const GlowRow,
        c: *const GlowRow,
        shift: usize,
        rows: usize,
    );
}

// r0 strip, r1-r3 pictures, r4-r7 sums, r8-r9 scratch, r10 the pixels shifted out of the last word,
// r11 0x80808080, r12 the shift with the count of half rows above it, lr 32 less the shift.
// Cycles are for pictures in ROM and a strip in IWRAM.
#[cfg(target_os = "none")]
core::arch::global_asm!(
    r#"
    .pushsection .iwram.rasterline.add_lane, "ax", %progbits
    .arm
    .balign 4

    @ Brings every byte that has passed 127 back to 127.
    .macro rasterline_saturate word, spare
    and     \spare, \word, r11
    sub     \spare, \spare, \spare, lsr #7
    orr     \word, \word, \spare
    bic     \word, \word, r11
    .endm

    @ Adds the next two words of a picture to two sums.
    .macro rasterline_gather picture, first, second
    ldmia   \picture!, {{r8, r9}}               @ 12
    add     \first, \first, r8                  @ 1
    add     \second, \second, r9                @ 1
    .endm

    @ Shifts a sum into place, and leaves in it the strip's word with the sum added.
    .macro rasterline_deposit sum, strip
    add     \strip, \strip, r10                 @ 1
    rasterline_saturate \sum, r10               @ 4
    mov     r10, \sum, lsr lr                   @ 2
    add     \sum, \strip, \sum, lsl r12         @ 2
    rasterline_saturate \sum, \strip            @ 4
    .endm

    .global rasterline_add_lane
    .type rasterline_add_lane, %function
rasterline_add_lane:
    push    {{r4-r11, lr}}
    ldr     r12, [sp, #36]
    ldr     r4, [sp, #40]
    rsb     lr, r12, #32
    add     r12, r12, r4, lsl #9                @ A shift reads only its register's low byte.
    ldr     r11, =0x80808080
    mov     r10, #0
1:  ldmia   r1!, {{r4-r7}}                      @ 20
    rasterline_gather r2, r4, r5
    rasterline_gather r2, r6, r7
    rasterline_gather r3, r4, r5
    rasterline_gather r3, r6, r7
    ldmia   r0, {{r8, r9}}                      @ 4
    rasterline_deposit r4, r8
    rasterline_deposit r5, r9
    stmia   r0!, {{r4, r5}}                     @ 3
    ldmia   r0, {{r8, r9}}                      @ 4
    rasterline_deposit r6, r8
    rasterline_deposit r7, r9
    stmia   r0!, {{r6, r7}}                     @ 3
    sub     r12, r12, #0x100
    tst     r12, #0x100
    bne     1b
    cmp     r10, #0                             @ The row's ninth word, if anything reaches it.
    beq     2f
    ldr     r4, [r0]
    add     r4, r4, r10
    rasterline_saturate r4, r8
    str     r4, [r0]
    mov     r10, #0
2:  add     r0, r0, #256 - 32
    cmp     r12, #0x100
    bhs     1b
    pop     {{r4-r11, lr}}
    bx      lr
    .pool
    .size rasterline_add_lane, . - rasterline_add_lane
    .popsection
"#
);
