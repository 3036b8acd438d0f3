//! What the `game` ROM shows, and what a test can have it do.

use core::ops::Range;

/// The lines on which an effect has the backdrop. Its colour there is the line's number.
pub const SKY_LINES: Range<i32> = 10..70;
/// The game's backdrop at first, and the colour that it may set.
pub const WHITE: u16 = 0x7FFF;
pub const BLUE: u16 = 0x7C00;
/// The line of the game's VCount interrupt.
pub const VCOUNT_LINE: u16 = 100;

/// Things that an ordinary agb game does. Those that start something also stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Sets the backdrop to blue, through `gfx`.
    BackdropAtOnce = 1,
    /// The same, through a helper that takes a `&mut GraphicsFrame`.
    BackdropInHelper,
    /// Sets entry 200 to blue in that way.
    OtherColourInHelper,
    HBlankHandler,
    VCountHandler,
    TimerHandler,
    /// Raises the VCount interrupt in DISPSTAT.
    VCount,
    /// The same inside `in_vblank`, in a frame whose work then lasts until line 50.
    VCountInVBlank,
    /// Gives BG0VOFS each line's number, by agb's `HBlankDma`.
    HBlankDma,
    /// Starts a timer whose interrupt comes late in line 159, and a cycle sooner on each frame.
    DriftingTimer,
    /// Shows a black triangle, by a window that it never places.
    UnplacedWindow,
    /// The same, in a window from line 40 to line 80.
    PlacedWindow,
    /// Shows a mosaic band on lines 80 to 87, amid a mosaic of its own.
    Mosaic,
    /// Scrolls the background down as well, and shears a second beside it.
    SecondLayer,
}

impl Deed {
    const ALL: [Self; 14] = [
        Self::BackdropAtOnce,
        Self::BackdropInHelper,
        Self::OtherColourInHelper,
        Self::HBlankHandler,
        Self::VCountHandler,
        Self::TimerHandler,
        Self::VCount,
        Self::VCountInVBlank,
        Self::HBlankDma,
        Self::DriftingTimer,
        Self::UnplacedWindow,
        Self::PlacedWindow,
        Self::Mosaic,
        Self::SecondLayer,
    ];

    /// The word that asks for it to be done on `line`.
    pub fn order(self, line: u16) -> u32 {
        self as u32 | u32::from(line) << 8
    }

    /// What a word asks for.
    pub fn from_order(order: u32) -> Option<(Self, u16)> {
        Some((*Self::ALL.get(usize::from(order as u8).checked_sub(1)?)?, (order >> 8) as u16))
    }
}
