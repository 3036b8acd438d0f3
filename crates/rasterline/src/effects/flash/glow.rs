//! A flash's picture at every step of its life, built ahead.

use super::{DECAY, Easing, FRESH, ROWS, STEPS};

/// 32 pixels of a byte each.
pub(super) type GlowRow = [u32; 8];

/// The side of a glow at its largest, in pixels.
pub(super) const SIDE: usize = 32;
/// The brightness level at which a pixel of the strip has exactly the tint's colour. It is twice a
/// colour channel's maximum of 31.
pub(super) const TINT_LEVEL: i32 = 62;
/// The level of a shape's brightest pixel. It is low enough that three flashes add up within a
/// byte.
const PEAK: f64 = TINT_LEVEL as f64 * 4.0 / 3.0;

/// The 23 pictures of a flash, as it grows from 16 to 32 px and fades.
///
/// It takes 12 KiB, so make it a `static`: it is then built at compile time and stays in ROM.
///
/// ```
/// use rasterline::effects::{Easing, Glow};
///
/// /// A horizontal streak: only the two rows nearest the bar are lit.
/// static STREAK: Glow = {
///     let mut shape = [[0; 32]; 16];
///     (shape[14], shape[15]) = ([128; 32], [255; 32]);
///     Glow::new(&shape, Easing::Cosine)
/// };
/// ```
#[derive(Clone, Debug)]
pub struct Glow {
    steps: [[GlowRow; ROWS]; STEPS],
    /// How many rows at the top of each step are dark.
    dark_rows: [u8; STEPS],
}

impl Glow {
    /// Scales and fades a shape for each step.
    ///
    /// `shape` is the top half of the glow at 32 px, row by row; the bottom half is its mirror
    /// image. A value of 255 adds 4/3 of the [tint](super::Strip::palette), so that the heart of a
    /// fresh flash is close to white.
    pub const fn new(shape: &[[u8; SIDE]; ROWS], easing: Easing) -> Self {
        let mut glow = Self { steps: [[[0; _]; ROWS]; STEPS], dark_rows: [ROWS as u8; STEPS] };
        let mut step = 0;
        while step < STEPS {
            let counter = FRESH - DECAY * step as u8;
            let gain = easing.opacity(counter).to_raw() as f64 / 16384.0 * PEAK / 255.0;
            let zoom = 2.0 * 16384.0 / easing.scale(counter).to_raw() as f64;
            // Pixels further from the centre than this see none of the shape.
            let margin = (16.0 - 16.5 / zoom + 0.5) as usize;
            let mut y = ROWS;
            while y > margin {
                y -= 1;
                let (below, weight) = source(y, zoom);
                let upper = if below == 0 { &[0; SIDE] } else { &shape[below - 1] };
                let lower = &shape[if below < ROWS { below } else { ROWS - 1 }];
                let mut x = margin;
                while x < SIDE - margin {
                    let (right, across) = source(x, zoom);
                    let value = blend(upper, right, across) * (1.0 - weight)
                        + blend(lower, right, across) * weight;
                    let level = (value * gain + 0.5) as u32;
                    if level > 0 {
                        glow.steps[step][y][x / 4] |= level << (x % 4 * 8);
                        glow.dark_rows[step] = y as u8;
                    }
                    x += 1;
                }
            }
            step += 1;
        }
        glow
    }

    /// The picture for a counter of 1 to 45, and how many rows at its top are dark.
    pub(super) fn step(&self, counter: u8) -> (&[GlowRow; ROWS], usize) {
        let step = usize::from((FRESH - counter) / DECAY);
        (&self.steps[step], self.dark_rows[step].into())
    }
}

/// Maps a pixel of the scaled picture back to the shape, where it falls between two pixels. Returns
/// the index of the second of those, and its weight.
const fn source(pixel: usize, zoom: f64) -> (usize, f64) {
    let place = (pixel as f64 - 15.5) * zoom + 16.5;
    (place as usize, place - place as usize as f64)
}

/// Interpolates between a row's pixels `right - 1` and `right`. Pixels beyond the row are dark.
const fn blend(row: &[u8; SIDE], right: usize, weight: f64) -> f64 {
    let before = if right > 0 && right <= SIDE { row[right - 1] } else { 0 };
    let after = if right < SIDE { row[right] } else { 0 };
    before as f64 * (1.0 - weight) + after as f64 * weight
}
