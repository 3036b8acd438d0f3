//! A picture of all the flashes along a rhythm game's bar, the line on which notes are hit.

use super::{
    FlashRing, Glow, ROWS,
    glow::{GlowRow, SIDE, TINT_LEVEL},
};
use crate::{Colour, lines::add_pictures};

/// 256 pixels of a byte each.
type StripRow = [u32; 64];

const WIDTH: usize = size_of::<StripRow>();

/// Stands in for a flash that is not showing.
static DARK: [GlowRow; ROWS] = [[0; _]; ROWS];

/// Flashes summed in software, since sprites cannot add to each other.
///
/// The strip is 256 × 32 px with the bar along its middle. Each pixel is a level from 0 to 127,
/// which is also its entry in the [palette](Self::palette). Shown as a 256-colour background that
/// is blended at full weight, it adds every flash to the picture at once. With agb,
/// `rasterline::agb::StripLayer` does that.
///
/// Make a new one each frame, as a local: its 4 KiB are then on the stack, in fast memory. A
/// game that is short of stack borrows one from `StripLayer::draw`.
///
/// ```
/// use rasterline::effects::{Easing, FlashRing, Glow, Strip};
///
/// static SQUARE: Glow = Glow::new(&[[96; 32]; 16], Easing::Cosine);
/// let (mut one, mut three) = (FlashRing::new(), FlashRing::new());
/// one.hit();
/// (0..3).for_each(|_| three.hit());
///
/// let mut strip = Strip::new();
/// strip.add(40, &one, &SQUARE);
/// strip.add(100, &three, &SQUARE);
/// assert_eq!([40, 70, 100].map(|x| strip.level(x, 16)), [31, 0, 93]);
/// ```
#[derive(Clone, Debug)]
pub struct Strip {
    /// Only the top half is kept, since the bottom half is its mirror image.
    rows: [StripRow; ROWS],
}

impl Strip {
    /// A strip with no flash.
    #[inline(always)]
    pub const fn new() -> Self {
        Self { rows: [[0; _]; ROWS] }
    }

    /// The colours for background palette entries 0 to 127; entry 0 is never shown.
    ///
    /// Level 62 is the tint, and the levels above go on to white. So that they can reach white, a
    /// channel of the tint that is under 16 counts as 16.
    ///
    /// ```
    /// use rasterline::{Colour, effects::Strip};
    ///
    /// const ICE: Colour = Colour::rgb(16, 25, 31);
    /// const PALETTE: [Colour; 128] = Strip::palette(ICE);
    /// assert_eq!([PALETTE[62], PALETTE[127]], [ICE, Colour::WHITE]);
    /// ```
    pub const fn palette(tint: Colour) -> [Colour; 128] {
        const fn at(level: usize, channel: i32) -> i32 {
            let channel = if channel < 16 { 16 } else { channel };
            (level as i32 * channel + TINT_LEVEL / 2) / TINT_LEVEL
        }
        let [red, green, blue] = tint.channels();
        let mut palette = [Colour::BLACK; 128];
        let mut level = 0;
        while level < palette.len() {
            palette[level] = Colour::rgb(at(level, red), at(level, green), at(level, blue));
            level += 1;
        }
        palette
    }

    /// Adds a lane's flashes, centred `centre` px from the strip's left edge.
    ///
    /// # Panics
    /// Unless `centre` is 16 to 240, which keeps the whole glow on the strip.
    #[track_caller]
    pub fn add(&mut self, centre: i32, flashes: &FlashRing, glow: &Glow) {
        assert!((16..=240).contains(&centre), "a lane's centre must be 16 to 240 px along a strip");
        let (mut pictures, mut first_row) = ([&DARK; 3], ROWS);
        for (picture, counter) in pictures.iter_mut().zip(flashes.counters()) {
            let dark_rows;
            (*picture, dark_rows) = glow.step(counter);
            first_row = first_row.min(dark_rows);
        }
        if first_row < ROWS {
            let [a, b, c] = pictures;
            let lit = [&a[first_row..], &b[first_row..], &c[first_row..]];
            add_pictures(&mut self.rows[first_row..], centre as usize - SIDE / 2, lit);
        }
    }

    /// The level of a pixel; 0 off the strip.
    pub fn level(&self, x: i32, y: i32) -> u8 {
        if !(0..WIDTH as i32).contains(&x) || !(0..SIDE as i32).contains(&y) {
            return 0;
        }
        let (x, y) = (x as usize, y as usize);
        self.rows[y.min(SIDE - 1 - y)][x / 4].to_le_bytes()[x % 4]
    }

    /// Writes the two 256-colour tiles, upper and lower, that make the top half of one of the
    /// strip's 32 columns. The bottom half is the same two, flipped.
    ///
    /// Write only to tiles that are not on screen, or the strip tears.
    ///
    /// # Panics
    /// Unless `column` is under 32.
    ///
    /// ```
    /// use rasterline::effects::Strip;
    ///
    /// let (mut upper, mut lower) = ([!0; 16], [!0; 16]);
    /// Strip::new().write_tiles(3, [&mut upper, &mut lower]);
    /// assert_eq!([upper, lower], [[0; 16]; 2]);
    /// ```
    #[inline]
    #[track_caller]
    pub fn write_tiles(&self, column: usize, tiles: [&mut [u32; 16]; 2]) {
        assert!(column < WIDTH / 8, "a strip has 32 columns");
        for (tile, rows) in tiles.into_iter().zip(self.rows.as_chunks::<8>().0) {
            for (line, row) in tile.as_chunks_mut().0.iter_mut().zip(rows) {
                *line = [row[2 * column], row[2 * column + 1]];
            }
        }
    }
}

impl Default for Strip {
    fn default() -> Self {
        Self::new()
    }
}
