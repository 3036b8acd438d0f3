//! The typed values that targets take, and their bits in the registers.

mod affine;
mod colour;
mod control;
mod look;
mod special;

pub use affine::{Affine, Matrix};
pub use colour::Colour;
pub use control::{Control, Display, Mode};
pub use look::Look;
pub use special::{Alpha, Blend, Fade, Layers, Mosaic, Span, Window};

/// A type that a [`Target`](crate::Target) can take. Only this crate implements it.
pub trait Value: Copy + sealed::Halfword {}

impl<T: Copy + sealed::Halfword> Value for T {}

pub(crate) mod sealed {
    /// A cell is a value's bits, added to a base.
    pub trait Halfword {
        /// The base, on a register that holds `resting` outside the claim.
        #[inline(always)]
        fn base(_resting: u16) -> u16 {
            0
        }
        /// Mends the cells that `register` would take to mean something else.
        #[inline(always)]
        fn mend(_register: crate::Register, _cells: &mut [u16]) {}
        fn encode(self, base: u16) -> u16;
        fn decode(cell: u16, base: u16) -> Self;
    }
}

/// A scroll offset, in pixels.
impl sealed::Halfword for i32 {
    #[inline(always)]
    fn base(resting: u16) -> u16 {
        resting
    }

    #[inline(always)]
    fn encode(self, resting: u16) -> u16 {
        resting.wrapping_add(self as u16)
    }

    fn decode(bits: u16, resting: u16) -> Self {
        (bits.wrapping_sub(resting) as i16).into()
    }
}

/// Set in every colour that an effect writes. The picture does not show it, and the back end tells
/// by it whether a palette entry holds an effect's colour or one that the game has just set.
pub(crate) const EFFECT_COLOUR: u16 = 0x8000;

impl sealed::Halfword for Colour {
    #[inline(always)]
    fn base(_: u16) -> u16 {
        EFFECT_COLOUR
    }

    #[inline(always)]
    fn encode(self, base: u16) -> u16 {
        self.0.wrapping_add(base)
    }

    fn decode(cell: u16, _: u16) -> Self {
        Self::from_bits(cell)
    }
}

/// For the types that wrap their register's bits as they are.
macro_rules! plain_halfword {
    ($($name:ident),*) => {$(
        impl sealed::Halfword for $name {
            #[inline(always)]
            fn encode(self, _: u16) -> u16 {
                self.0
            }

            fn decode(bits: u16, _: u16) -> Self {
                Self(bits)
            }
        }
    )*};
}

plain_halfword!(Control, Display, Alpha, Blend, Fade, Mosaic);

impl sealed::Halfword for Span {
    #[inline(always)]
    fn mend(register: crate::Register, cells: &mut [u16]) {
        if register >= crate::Register::WIN0V {
            cells.iter_mut().for_each(|cell| *cell = Self(*cell).as_lines().0);
        }
    }

    #[inline(always)]
    fn encode(self, _: u16) -> u16 {
        self.0
    }

    fn decode(bits: u16, _: u16) -> Self {
        Self(bits)
    }
}

/// A switch in bit 0.
impl sealed::Halfword for bool {
    #[inline(always)]
    fn encode(self, _: u16) -> u16 {
        self.into()
    }

    fn decode(bits: u16, _: u16) -> Self {
        bits & 1 != 0
    }
}

impl sealed::Halfword for [Layers; 2] {
    #[inline(always)]
    fn encode(self, _: u16) -> u16 {
        u16::from_le_bytes([self[0].0, self[1].0])
    }

    fn decode(bits: u16, _: u16) -> Self {
        bits.to_le_bytes().map(Layers)
    }
}

#[inline]
const fn clamp(value: i32, low: i32, high: i32) -> u16 {
    (if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }) as u16
}
