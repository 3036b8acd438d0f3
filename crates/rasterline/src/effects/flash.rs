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

/// The flashes of one lane of a rhythm game, of which up to three show at a time.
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
    /// Each flash's counter, the newest first. A counter of 0 means no flash.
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
    /// A flash's opacity, which falls from 1 at a counter of 45 or more to 0 at a counter of 0.
    pub const fn opacity(self, counter: u8) -> Num<i32, 14> {
        let counter = if counter < FRESH { counter } else { FRESH };
        let left = ((counter as i32) << 14) / FRESH as i32;
        Num::from_raw(match self {
            // `left` has 14 bits of fraction, so read as an angle it goes up to a quarter turn.
            Self::Cosine => (1 << 14) - cos(Num::from_raw(left)).to_raw(),
            Self::Linear => left,
        })
    }

    /// A flash's size, which grows from 1 to 2 as it fades: 2 − opacity.
    pub const fn scale(self, counter: u8) -> Num<i32, 14> {
        Num::from_raw((2 << 14) - self.opacity(counter).to_raw())
    }
}
