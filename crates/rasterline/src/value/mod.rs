//! The typed values that targets take, and their bits in the registers.

mod affine;
mod colour;
mod control;
mod look;
mod setup;
mod special;

pub use affine::{Affine, Matrix};
pub use colour::Colour;
pub use control::{Control, Display, Mode};
pub use look::Look;
pub use setup::{Pane, Setup};
pub use special::{Alpha, Blend, Fade, Layers, Mosaic, Span, Window};

/// A type that a [`Target`](crate::Target) can take. Only this crate implements it.
pub trait Value: Copy + sealed::Halfword {}

impl<T: Copy + sealed::Halfword> Value for T {}

pub(crate) mod sealed {
    /// How a value is stored as a register's 16 bits. The stored *cell* is the value plus a *base*,
    /// which is how a scroll offset is added to the game's own scroll.
    pub trait Halfword {
        /// Whether its registers are the ones that change on most lines, and that DMA carries.
        const IS_STREAMED_MOST: bool = false;

        /// The base to add, given the value that the game itself has put in the register.
        #[inline]
        fn base(_resting: u16) -> u16 {
            0
        }
        /// Corrects any cells that the hardware would misread in this `register`.
        #[inline]
        fn mend(_register: crate::Register, _cells: &mut [u16]) {}
        fn encode(self, base: u16) -> u16;
        fn decode(cell: u16, base: u16) -> Self;
    }
}

/// A scroll offset, in pixels.
impl sealed::Halfword for i32 {
    const IS_STREAMED_MOST: bool = true;

    #[inline]
    fn base(resting: u16) -> u16 {
        resting
    }

    #[inline]
    fn encode(self, resting: u16) -> u16 {
        resting.wrapping_add(self as u16)
    }

    fn decode(bits: u16, resting: u16) -> Self {
        (bits.wrapping_sub(resting) as i16).into()
    }
}

/// Bit 15, which is set in every colour that an effect writes. The back end tells by it whether a
/// palette entry holds an effect's colour or one that the game has just set. The bit does not show
/// by itself, but a console's blending and fading take it as a sixth, lowest bit of green.
pub(crate) const EFFECT_COLOUR: u16 = 0x8000;

impl sealed::Halfword for Colour {
    #[inline]
    fn base(_: u16) -> u16 {
        EFFECT_COLOUR
    }

    #[inline]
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
            #[inline]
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
    const IS_STREAMED_MOST: bool = true;

    #[inline]
    fn mend(register: crate::Register, cells: &mut [u16]) {
        if register >= crate::Register::WIN0V {
            cells.iter_mut().for_each(|cell| *cell = Self(*cell).as_lines().0);
        }
    }

    #[inline]
    fn encode(self, _: u16) -> u16 {
        self.0
    }

    fn decode(bits: u16, _: u16) -> Self {
        Self(bits)
    }
}

/// A switch in bit 0.
impl sealed::Halfword for bool {
    #[inline]
    fn encode(self, _: u16) -> u16 {
        self.into()
    }

    fn decode(bits: u16, _: u16) -> Self {
        bits & 1 != 0
    }
}

impl sealed::Halfword for [Layers; 2] {
    #[inline]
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
