//! What an entry of OAM covers, and what it costs the scan.

use super::Screen;

/// OAM, by halfword.
pub type Oam = [u16; 512];

pub const ENTRIES: usize = 128;
/// What a line pays for an entry that has no pixel on it.
pub const SKIP_CYCLES: u32 = 2;

/// Width and height, by shape and size. The fourth shape is prohibited.
const SIZES: [[(u16, u8); 4]; 3] = [
    [(8, 8), (16, 16), (32, 32), (64, 64)],
    [(16, 8), (32, 8), (32, 16), (64, 32)],
    [(8, 16), (8, 32), (16, 32), (32, 64)],
];

/// The width and height of a sprite with these first two attributes.
pub fn size(first: u16, second: u16) -> Option<(u16, u8)> {
    Some(SIZES.get(usize::from(first >> 14))?[usize::from(second >> 14)])
}

/// Whether a sprite is not hidden, and has mosaic on.
pub fn has_mosaic(oam: &Oam, entry: usize) -> bool {
    oam[4 * entry] & 0x1000 != 0 && Footprint::of(oam, entry).height > 0
}

/// The lines that a sprite is drawn on, and the cycles that it takes from each.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    top: u8,
    /// 0 if it is hidden or beside the screen.
    height: u8,
    cycles: u16,
}

impl Footprint {
    pub fn of(oam: &Oam, entry: usize) -> Self {
        let (first, second) = (oam[4 * entry], oam[4 * entry + 1]);
        let Some((width, height)) = size(first, second) else { return Self::default() };
        // X has nine bits, and from 240 on it counts as negative.
        let x = second & 511;
        let cut = if usize::from(x) < Screen::WIDTH { 0 } else { 512 - x };
        let (height, cycles) = match first >> 8 & 3 {
            // A plain sprite is drawn two pixels at a time.
            0 if cut < width => (height, width - (cut & !1)),
            1 if cut < width => (height, 10 + 2 * (width - cut)),
            3 if cut < 2 * width => (2 * height, 10 + 2 * (2 * width - cut)),
            _ => return Self::default(),
        };
        Self { top: first as u8, height, cycles }
    }

    /// The most that it takes from any line.
    pub fn most_cycles(self) -> u32 {
        SKIP_CYCLES.max(self.cycles.into())
    }

    /// The cycles that it takes from `line`, if it is drawn there.
    pub fn cycles_on(self, line: u8) -> Option<u32> {
        // Y has eight bits, so a sprite low enough comes in at the top.
        (line.wrapping_sub(self.top) < self.height).then_some(self.cycles.into())
    }
}

/// All that decides a sprite's pixels on a line: its attributes and matrix. `None` if it has none.
pub type Look = Option<([u16; 3], [u16; 4])>;

pub fn look(oam: &Oam, entry: usize, line: u8) -> Look {
    Footprint::of(oam, entry).cycles_on(line)?;
    let terms = |matrix: usize| [3, 7, 11, 15].map(|term| oam[16 * matrix + term]);
    let attributes = [0, 1, 2].map(|attribute| oam[4 * entry + attribute]);
    Some((attributes, matrix(oam, entry).map_or([0; 4], terms)))
}

/// The number of an affine sprite's matrix.
pub fn matrix(oam: &Oam, entry: usize) -> Option<usize> {
    (oam[4 * entry] & 0x100 != 0).then_some(usize::from(oam[4 * entry + 1] >> 9 & 31))
}

/// Whether flipping these bits of a halfword changes which lines its sprite spans.
pub fn moves_rows(halfword: usize, flipped: u16) -> bool {
    // The first attribute holds Y, the mode and the shape, and the second holds the size.
    flipped & [0xC3FF, 0xC000, 0, 0][halfword % 4] != 0
}
