use std::ops::{BitOr, Sub};

/// A set of buttons. Join them with `|`, and take them away with `-`.
///
/// ```
/// # use rasterline_runner::Keys;
/// assert_eq!((Keys::A | Keys::UP) - Keys::A, Keys::UP);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(u16);

macro_rules! keys {
    ($($name:ident = $bit:literal),*) => {
        impl Keys {
            $(
                #[doc = concat!("The ", stringify!($name), " button.")]
                pub const $name: Self = Self(1 << $bit);
            )*

            /// The button with this name, in any letter case.
            pub(crate) fn named(name: &str) -> Option<Self> {
                let all = [$((stringify!($name), Self::$name)),*];
                all.into_iter().find(|key| key.0.eq_ignore_ascii_case(name)).map(|key| key.1)
            }
        }
    };
}

keys!(A = 0, B = 1, SELECT = 2, START = 3, RIGHT = 4, LEFT = 5, UP = 6, DOWN = 7, R = 8, L = 9);

impl Keys {
    /// No button.
    pub const NONE: Self = Self(0);

    /// The buttons whose bits are set, in KEYINPUT's order. Bits above the tenth are ignored.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x3FF)
    }

    /// A set bit for each button, in KEYINPUT's order.
    pub const fn bits(self) -> u16 {
        self.0
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Keys {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
