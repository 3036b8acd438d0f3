//! Decides what share of the sprites to leave out, on the lines where they are too many.

use crate::lines::{
    queue::{BAND, BANDS, Queue},
    quotient,
};

/// A whole turn of the credit over the golden ratio. Steps of it leave no part of the circle
/// unvisited for long, and so no sprite unseen.
pub(super) const TURN: u32 = 40_503 << 16;

/// How many sprites can be shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    /// So many may start within so many lines.
    pub(super) sprites: u32,
    pub(super) lines: usize,
    /// So many can be written on a line. More on one line weigh on the lines below.
    pub(super) rate: u32,
}

impl Capacity {
    /// The share of each band's sprites, out of 2³², that must go if no run of lines is to be over it.
    pub(super) fn tolls(self, queue: &Queue<[u32]>) -> [u32; BANDS] {
        let mut tolls = [0; _];
        if queue.added() as u32 <= self.sprites {
            return tolls;
        }
        // A band answers for each run that it is in, and for those that its backlog reaches.
        let reach = self.lines.div_ceil(BAND) + 1;
        for (band, &load) in queue.loads(self.lines, self.rate, self.sprites).iter().enumerate() {
            if load > self.sprites {
                let kept = quotient((self.sprites << 16) as i32, load as i32) as u32;
                let toll = ((1 << 16) - kept).saturating_mul(1 << 16);
                for most in &mut tolls[band.saturating_sub(reach)..=band] {
                    *most = toll.max(*most);
                }
            }
        }
        tolls
    }
}
