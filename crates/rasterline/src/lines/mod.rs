//! Fast loops over a run of lines, on which the stock effects are built.
//!
//! [`Target::write`](crate::Target::write) hands an effect its claim's [`Cells`]. Their methods are
//! loops that compose: each fills or changes every cell.
//!
//! ```
//! use rasterline::lines::{Cells, Ramp, Sine};
//! use rasterline::{Layer, LineTable, fixnum::num, maths::step_of};
//!
//! let (mut frame, scroll) = (LineTable::new(), Layer::new(0, (0, 0)).scroll_x());
//! let mut lean = [0; 160];
//! Cells::new(0, &mut lean).ramp(Ramp::<8>::new(0, num!(0), num!(0.25)));
//!
//! scroll.write(&mut frame, 0..160, |mut cells| {
//!     cells.sine(Sine::new(num!(8), num!(0), step_of(8)));
//!     cells.alternate();
//!     cells.add(&lean);
//!     cells.clamp(0, 40);
//! });
//! assert_eq!([1, 40, 42, 154].map(|line| scroll.value(&frame, line).unwrap()), [0, 10, 18, 40]);
//! ```
//!
//! Each loop is ARM assembly in IWRAM, linked only into games that use it, and has a plain Rust twin
//! which the host runs. The cycles that they state are for cells and slices in IWRAM. Each access to
//! EWRAM takes 2 more, and to the cartridge 3. What they cannot express goes [`in_iwram`].
#![allow(unsafe_code)]

mod cells;
mod interleave;
pub(crate) mod iwram;
mod own;
mod passes;
mod pictures;
mod plane;
pub(crate) mod queue;
mod sine;
mod spread;

pub use cells::{Cells, Element, Rows};
pub(crate) use interleave::interleave;
pub use own::in_iwram;
pub use passes::Ramp;
pub use pictures::add_pictures;
pub use plane::{Camera, Foot, Projection, Sight, sort};
pub use sine::{Sine, quick_sin};
pub(crate) use spread::spread;

/// `dividend / divisor`. The CPU cannot divide, and the BIOS takes a third of the compiler's time.
///
/// # Panics
/// Unless `divisor` is above 0.
#[cfg_attr(target_os = "none", instruction_set(arm::t32))]
#[inline]
pub fn quotient(dividend: i32, divisor: i32) -> i32 {
    assert!(divisor > 0);
    #[cfg(target_os = "none")]
    {
        let mut quotient = dividend;
        // SAFETY: Div, a BIOS call that changes only these registers.
        unsafe {
            core::arch::asm!("swi 6", inout("r0") quotient, inout("r1") divisor => _, out("r3") _, options(pure, nomem));
        }
        quotient
    }
    #[cfg(not(target_os = "none"))]
    return dividend / divisor;
}
