//! Names for the registers and palette entries that a line table can change.

use core::fmt;

/// A video register, palette entry or halfword of OAM, as an [`Error`](crate::Error) or a
/// [`Column`](crate::Column) names it. It prints under the name that GBATEK gives it.
///
/// ```
/// use rasterline::{Layer, Target};
///
/// assert_eq!(Layer::new(1, (0, 0)).scroll_x().register().to_string(), "BG1HOFS");
/// assert_eq!(Target::sprite_colour(20).register().to_string(), "sprite colour 20");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register(
    /// Counted in halfwords: the video registers from 0, the palette from 0x200, OAM from 0x600,
    /// and from 0x400 the part of OAM that follows the runtime's own sprites.
    pub(crate) u16,
);

impl Register {
    pub(crate) const DISPCNT: Self = Self(0x00);
    pub(crate) const GREENSWP: Self = Self(0x01);
    pub(crate) const BG0CNT: Self = Self(0x04);
    pub(crate) const BG0HOFS: Self = Self(0x08);
    pub(crate) const BG2PA: Self = Self(0x10);
    pub(crate) const BG3PA: Self = Self(0x18);
    pub(crate) const WIN0H: Self = Self(0x20);
    pub(crate) const WIN0V: Self = Self(0x22);
    pub(crate) const WININ: Self = Self(0x24);
    pub(crate) const WINOUT: Self = Self(0x25);
    pub(crate) const MOSAIC: Self = Self(0x26);
    pub(crate) const BLDCNT: Self = Self(0x28);
    pub(crate) const BLDALPHA: Self = Self(0x29);
    pub(crate) const BLDY: Self = Self(0x2A);
    pub(crate) const PALETTE: Self = Self(0x200);
    pub(crate) const FOLLOWING_OAM: Self = Self(0x400);
    pub(crate) const OAM: Self = Self(0x600);

    pub(crate) const fn plus(self, halfwords: u16) -> Self {
        Self(self.0 + halfwords)
    }

    /// An affine layer's matrix and origin count as one register, eight halfwords wide.
    pub(crate) const fn is_affine(self) -> bool {
        matches!(self, Self::BG2PA | Self::BG3PA)
    }

    pub(crate) const fn is_scroll(self) -> bool {
        self.0 >= Self::BG0HOFS.0 && self.0 < Self::BG2PA.0
    }

    pub(crate) const fn is_window_edge(self) -> bool {
        self.0 >= Self::WIN0H.0 && self.0 < Self::WININ.0
    }

    pub(crate) const fn is_colour(self) -> bool {
        self.0 >> 9 == Self::PALETTE.0 >> 9
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let from = |first: Self| usize::from(self.0 - first.0);
        match *self {
            Self::DISPCNT => f.write_str("DISPCNT"),
            Self::GREENSWP => f.write_str("GREENSWP"),
            Self(0x04..0x08) => write!(f, "BG{}CNT", from(Self::BG0CNT)),
            Self(0x08..0x10) => {
                let axis = if self.0 & 1 == 0 { "H" } else { "V" };
                write!(f, "BG{}{axis}OFS", from(Self::BG0HOFS) / 2)
            }
            Self::BG2PA => f.write_str("BG2 affine"),
            Self::BG3PA => f.write_str("BG3 affine"),
            Self(0x20..0x22) => write!(f, "WIN{}H", from(Self::WIN0H)),
            Self(0x22..0x24) => write!(f, "WIN{}V", from(Self::WIN0V)),
            Self::WININ => f.write_str("WININ"),
            Self::WINOUT => f.write_str("WINOUT"),
            Self::MOSAIC => f.write_str("MOSAIC"),
            Self::BLDCNT => f.write_str("BLDCNT"),
            Self::BLDALPHA => f.write_str("BLDALPHA"),
            Self::BLDY => f.write_str("BLDY"),
            Self(0x600..) => match (from(Self::OAM) / 4, from(Self::OAM) % 4) {
                (entry, 3) => {
                    write!(f, "sprite matrix {} P{}", entry / 4, ["A", "B", "C", "D"][entry % 4])
                }
                (entry, attribute) => write!(f, "sprite {entry} attribute {attribute}"),
            },
            Self(0x400..) => {
                let halfword = from(Self::FOLLOWING_OAM);
                write!(f, "the frame's sprite {} attribute {}", halfword / 4, halfword % 4)
            }
            Self(0x300..) => write!(f, "sprite colour {}", from(Self::PALETTE) - 256),
            _ => write!(f, "background colour {}", from(Self::PALETTE)),
        }
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
