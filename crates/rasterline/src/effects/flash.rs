//! A rhythm game's hit flashes: when they show, and how they fade and grow.

mod glow;
mod strip;

pub use glow::Glow;
pub use strip::Strip;

use crate::{fixnum::Num, maths::cos};

/// The rows in the top half of a glow, and of the strip. The bottom half is a mirror image.
const ROWS: usize = 16;
/// A flash's counter on the frame of its hit.
const FRESH: u8 = 45;
/// What a counter loses each frame.
const DECAY: u8 = 2;
/// The frames for which a flash shows.
const STEPS: usize = FRESH.div_ceil(DECAY) as usize;

/// The three flashes of one lane.
///
/// Each has a counter, which starts at 45 and drops by 2 a frame. A flash shows while its counter
/// is above 0, which is for 23 frames.
///
/// ```
/// use rasterline::effects::FlashRing;
///
/// let mut lane = FlashRing::new();
/// lane.hit();
/// lane.advance(5);
/// lane.hit();
/// assert!(lane.counters().eq([45, 35]));
/// lane.advance(18);
/// assert!(lane.counters().eq([9]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FlashRing {
    /// The newest first; 0 where there is no flash.
    counters: [u8; 3],
}

impl FlashRing {
    /// A lane with no flash.
    pub const fn new() -> Self {
        Self { counters: [0; 3] }
    }

    /// Starts a flash. If three are showing, it replaces the oldest.
    pub const fn hit(&mut self) {
        self.counters = [FRESH, self.counters[0], self.counters[1]];
    }

    /// Ages the flashes by the frames that really passed. Call it before that frame's hits.
    pub fn advance(&mut self, frames: u32) {
        let loss = frames.min(STEPS as u32) as u8 * DECAY;
        for counter in &mut self.counters {
            *counter = counter.saturating_sub(loss);
        }
    }

    /// The counters of the flashes that show, the newest first.
    pub fn counters(&self) -> impl Iterator<Item = u8> {
        self.counters.into_iter().take_while(|&counter| counter > 0)
    }
}

/// How a flash fades and grows as its counter falls from 45 to 0.
///
/// ```
/// use rasterline::{effects::Easing, fixnum::num};
///
/// assert_eq!(Easing::Cosine.opacity(45), num!(1));
/// assert_eq!(Easing::Cosine.scale(0), num!(2));
/// assert!(Easing::Cosine.opacity(23) < Easing::Linear.opacity(23));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Easing {
    /// Quickly at first, then lingering: the opacity is 1 − cos θ, where θ is 2 × counter degrees.
    #[default]
    Cosine,
    /// At a steady rate: the opacity is counter ÷ 45.
    Linear,
}

impl Easing {
    /// From 1 at a counter of 45 or more, to 0.
    pub const fn opacity(self, counter: u8) -> Num<i32, 14> {
        let counter = if counter < FRESH { counter } else { FRESH };
        let left = ((counter as i32) << 14) / FRESH as i32;
        Num::from_raw(match self {
            // 1 in 14 bits is a quarter turn in 16.
            Self::Cosine => (1 << 14) - cos(Num::from_raw(left)).to_raw(),
            Self::Linear => left,
        })
    }

    /// 2 less the opacity, so from 1 to 2.
    pub const fn scale(self, counter: u8) -> Num<i32, 14> {
        Num::from_raw((2 << 14) - self.opacity(counter).to_raw())
    }
}
