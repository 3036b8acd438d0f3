//! The rows of a picture that lies on a curved shape, such as a globe.

use super::Rows;

/// The largest step along a row, which is 127 pixels. An ARM instruction can hold this number.
const STEEPEST: u32 = 0x7F00;

/// The state of a [`RowMap`](crate::effects::RowMap)'s loop, which goes down a shape a line at a time.
///
/// A line's angle is `angle + turns × lead`, and picks one of the picture's `rows`. Its step along that
/// row is `widest × narrowing`. The shape gives each line its *lead*, which is how much further along
/// the picture it is than on a flat shape, and its *narrowing*.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Bend {
    /// How far down the shape the line is, out of 2³².
    pub down: u32,
    /// What each line adds to `down`.
    pub step: i32,
    /// The line's angle if the shape were flat. A turn is 2³².
    pub angle: i32,
    /// What each line adds to `angle`.
    pub spin: i32,
    /// The turns from the shape's top to its bottom, with 16 bits of fraction.
    pub turns: i32,
    /// How many rows make a turn, up to 65,536.
    pub rows: u32,
    /// The map pixels for each screen pixel, where nothing is narrowed, with 8 bits of fraction.
    pub widest: i32,
    /// The map's row at the angle 0.
    pub first_row: i32,
    /// From the shape's middle to the middle of the screen's first pixel, in half pixels.
    pub to_left: i32,
    /// The map's column at the shape's middle, with 8 bits of fraction.
    pub column: i32,
}

assert_word_order!(Bend: down, step, angle, spin, turns, rows, widest, first_row, to_left, column);

impl Bend {
    /// Returns the row of a line whose `lead` has 16 bits of fraction, and moves on to the next line.
    #[inline]
    pub fn next_row(&mut self, lead: i32) -> i32 {
        let angle = self.angle.wrapping_add(self.turns.wrapping_mul(lead)) as u32;
        self.down = self.down.wrapping_add_signed(self.step);
        self.angle = self.angle.wrapping_add(self.spin);
        self.first_row.wrapping_add(((angle >> 16).wrapping_mul(self.rows) >> 16) as i32)
    }

    /// The same as an affine layer's transform. `narrowing` has 8 bits of fraction.
    #[inline]
    pub fn next_affine(&mut self, lead: i32, narrowing: i32) -> crate::Affine {
        let step = (narrowing.wrapping_mul(self.widest) as u32 >> 8).min(STEEPEST);
        let left = self.column.wrapping_add(self.to_left.wrapping_mul(step as i32) >> 1);
        crate::Affine::from_row([step, 0, left as u32, (self.next_row(lead) << 8) as u32])
    }
}

impl Rows<'_> {
    /// Gives each line the [`next_affine`](Bend::next_affine) of `bend`: about 45 cycles a line. The
    /// `shape` has a sample for each equal part of the way down it, with the lead in its high half and
    /// the narrowing in its low half.
    #[inline]
    pub fn bend(&mut self, bend: &Bend, shape: &[i32; 1024]) {
        #[cfg(target_os = "none")]
        // SAFETY: it writes `count` rows, of which there are at most 160, and indexes the shape by 10 bits.
        unsafe {
            rasterline_bend(self.rows.as_mut_ptr(), self.rows.len(), bend, shape);
        }
        #[cfg(not(target_os = "none"))]
        {
            let mut bend = *bend;
            self.fill_with(|_| {
                let sample = shape[(bend.down >> 22) as usize];
                bend.next_affine(sample >> 16, sample & 0xFFFF)
            });
        }
    }
}

#[cfg(target_os = "none")]
unsafe extern "C" {
    fn rasterline_bend(rows: *mut [u32; 4], count: usize, bend: &Bend, shape: &[i32; 1024]);
}

#[cfg(target_os = "none")]
core::arch::global_asm!(include_str!("bend.s"), STEEPEST = const STEEPEST);
