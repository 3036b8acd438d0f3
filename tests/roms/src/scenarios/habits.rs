//! What the `habits` ROM shows, and what a test can have it do.

use core::ops::Range;

/// The line from which a block has the background's entries 16 to 111 and the first sprite palettes.
pub const SURFACE: i32 = 80;
/// The lines on which entries 128 to 143 differ on every line, as a block.
pub const BLOCK_LINES: Range<i32> = 10..30;
/// The lines on which ten single entries from 160 on are streamed, and those on which entry 200 is.
pub const CROWDED_LINES: Range<i32> = 40..50;
pub const SKY_LINES: Range<i32> = 56..104;
/// The scroll of the picture that agb's own commit shows.
pub const MENU_SCROLL: u16 = 77;
/// Counts up as interrupts are masked, and again just before they are let in.
pub const MASK_COUNTER: usize = 255;
/// Counts each time that the game meddles with DMA0, IE or DISPSTAT.
pub const MEDDLING_COUNTER: usize = 254;

/// Things that games do. Each takes a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    /// Sets that background colour to [`colour_for`] it, through `gfx`.
    SetColour = 1,
    /// Loads a new sprite palette of that colour, and shows a sprite with it.
    NewPalette,
    /// Misses so many VBlanks, shows a menu by one commit of agb's, and waits for five frames.
    Menu,
    /// Shows so many of agb's objects from now on, beside two sprites and a multiplexer's crowd.
    Objects,
    /// Draws agb's random numbers, and adds and drops a timer's handler, for so many frames.
    Fidget,
    /// Masks interrupts for so many quarters of a line.
    Mask,
    /// Switches DMA0 off and on again, as agb does when it saves.
    RestartDma,
    /// Clears these bits of IE, and those of DISPSTAT that are 8 higher.
    ClearInterrupts,
    /// Makes agb's own mixer, and does not hand it over.
    UnknownMixer,
}

impl Habit {
    const ALL: [Self; 9] = [
        Self::SetColour,
        Self::NewPalette,
        Self::Menu,
        Self::Objects,
        Self::Fidget,
        Self::Mask,
        Self::RestartDma,
        Self::ClearInterrupts,
        Self::UnknownMixer,
    ];

    /// The word that asks for it to be done on `line`.
    pub fn order(self, line: u8, number: u16) -> u32 {
        self as u32 | u32::from(line) << 8 | u32::from(number) << 16
    }

    /// What a word asks for.
    pub fn from_order(order: u32) -> Option<(Self, u8, u16)> {
        let habit = *Self::ALL.get(usize::from(order as u8).checked_sub(1)?)?;
        Some((habit, (order >> 8) as u8, (order >> 16) as u16))
    }
}

/// The colour that the game gives an entry on a line.
pub fn colour_for(entry: u16, line: u8) -> u16 {
    0x4000 + 32 * u16::from(line) + entry % 32
}
