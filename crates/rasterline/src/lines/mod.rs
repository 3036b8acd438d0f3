//! Fast loops over a run of lines, on which the stock effects are built.
//!
//! [`Target::write`](crate::Target::write) gives an effect [`Cells`]: one value to fill in for each
//! of its lines. Their methods are loops that fill or change every cell, and can be run one after
//! another.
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
//! On the GBA each loop is ARM assembly in IWRAM, and is linked only into games that use it. On the
//! host the same loop runs in plain Rust. The cycles that the methods state are for cells and
//! slices in IWRAM: each access to EWRAM takes 2 more, and to the cartridge 3. For anything that
//! these loops cannot do, write your own and run it with [`in_iwram`].
#![allow(unsafe_code)]

/// Fails the build unless a struct has just these fields, in this order, with no padding. The
/// assembly that loads or stores several fields with one instruction relies on that.
macro_rules! assert_word_order {
    ($name:ident: $($field:ident),*) => {
        #[cfg(target_os = "none")]
        const _: () = {
            const fn size_of_field<T>(_: fn(&$name) -> &T) -> usize {
                size_of::<T>()
            }
            let mut offset = 0;
            $(
                assert!(core::mem::offset_of!($name, $field) == offset && offset % 4 == 0);
                offset += size_of_field(|value| &value.$field);
            )*
            assert!(offset == size_of::<$name>());
        };
    };
}

mod bend;
mod cells;
mod colours;
pub(crate) mod iwram;
mod own;
mod passes;
mod pictures;
mod plane;
pub(crate) mod queue;
mod sine;
mod spread;

pub use bend::Bend;
pub use cells::{Cells, Element, Rows};
pub use colours::Rounding;
pub use iwram::is_sparing_iwram;
pub use own::in_iwram;
pub use passes::Ramp;
pub use pictures::add_pictures;
pub use plane::{Camera, Foot, Projection, Sight, sort};
pub use sine::{Sine, quick_sin};
pub(crate) use spread::spread;

/// `dividend / divisor`, by the BIOS. The CPU has no divide instruction, and the BIOS takes a third
/// as long as the routine that `/` calls.
///
/// # Panics
/// Unless `divisor` is above 0.
#[cfg_attr(target_os = "none", instruction_set(arm::t32))]
#[inline]
#[track_caller]
pub fn quotient(dividend: i32, divisor: i32) -> i32 {
    assert!(divisor > 0, "a quotient's divisor must be above 0");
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
