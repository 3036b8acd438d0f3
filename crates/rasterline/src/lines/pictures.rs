//! Adding small pictures to a larger one in software, since the hardware cannot add sprites to each
//! other.

/// Sums stop here, which leaves each byte's top bit free to catch the next overflow.
#[cfg(not(target_os = "none"))]
const MAX_LEVEL: u32 = 0x7F;

/// A row of 32 pixels.
type PictureRow = [u32; 8];
/// A row of 256 pixels.
type CanvasRow = [u32; 64];

/// Adds three pictures that are 32 px wide to a canvas that is 256 px wide, with their left edges on
/// its pixel `left`. Every pixel is a byte, the leftmost in a word's low bits, and sums stop at 127.
///
/// A picture's pixels go up to 85 and the canvas's up to 127. Larger ones carry into their
/// neighbours. To add fewer than three pictures, pass a blank one.
///
/// # Panics
/// If `left` is above 224, or a picture has fewer rows than the canvas.
///
/// ```
/// use rasterline::lines::add_pictures;
///
/// let (mut canvas, glow, blank) = ([[0; 64]; 2], [[0x50_30_10_00; 8]; 2], [[0; 8]; 2]);
/// add_pictures(&mut canvas, 4, [&glow, &glow, &blank]);
/// assert_eq!(canvas[1][..2], [0, 0x7F_60_20_00]);
/// ```
#[track_caller]
pub fn add_pictures(canvas: &mut [[u32; 64]], left: usize, pictures: [&[[u32; 8]]; 3]) {
    let ([a, b, c], rows) = (pictures, canvas.len());
    assert!(
        left <= size_of::<CanvasRow>() - size_of::<PictureRow>(),
        "the pictures must lie within the canvas"
    );
    assert!(
        a.len() >= rows && b.len() >= rows && c.len() >= rows,
        "each picture needs as many rows as the canvas"
    );
    #[cfg(target_os = "none")]
    if rows > 0 {
        let to = canvas.as_flattened_mut()[left / 4..].as_mut_ptr();
        // SAFETY: it reads `rows` rows of each picture, and writes 8 words on each row of the
        // canvas. It touches a ninth only if `left` is no multiple of 4, and is therefore below
        // the limit asserted above.
        unsafe {
            rasterline_add_pictures(to, a.as_ptr(), b.as_ptr(), c.as_ptr(), left % 4 * 8, rows)
        };
    }
    #[cfg(not(target_os = "none"))]
    for (y, row) in canvas.iter_mut().enumerate() {
        for x in 0..size_of::<PictureRow>() {
            let (word, shift) = (&mut row[(left + x) / 4], (left + x) % 4 * 8);
            let added = pictures.map(|picture| picture[y][x / 4] >> (x % 4 * 8) & 0xFF);
            let sum = added.iter().sum::<u32>() + (*word >> shift & 0xFF);
            *word = *word & !(0xFF << shift) | sum.min(MAX_LEVEL) << shift;
        }
    }
}

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_add_pictures(
        to: *mut u32,
        a: *const PictureRow,
        b: *const PictureRow,
        c: *const PictureRow,
        shift: usize,
        rows: usize,
    );
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("pictures.s"));
