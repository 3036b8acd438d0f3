//! Sets a line of text in one bit a pixel, then colours it into tiles.

use super::{COLUMNS, Ink, art};
use crate::console::Tile;

/// The glyphs after ASCII in `gfx/panel/font.png`.
const SYMBOLS: [char; 14] = ['←', '→', '↑', '↓', '✚', 'Ⓐ', 'Ⓑ', '°', '×', 'π', '▮', '▯', '●', '○'];

/// For each row of eight pixels in one bit each, the same row in four.
static SPREAD: [u32; 256] = {
    let mut rows = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        rows[bits] = rows[bits >> 1] << 4 | ((bits as u32 & 1) * 0xF);
        bits += 1;
    }
    rows
};

/// Eight rows of a font.
#[derive(Clone, Copy)]
pub enum Face {
    Text,
    /// The title font has capitals only, and takes two strips.
    TitleTop,
    TitleBottom,
}

impl Face {
    /// A character's ink, as in a [`Strip`], and its advance. What the font lacks is a `?`.
    #[inline]
    fn glyph(self, character: char) -> ([u32; 2], usize) {
        let (ink, advances, words, half, character): (&[u32], &[u8], _, _, _) = match self {
            Self::Text => (&art::TEXT_INK, &art::TEXT_ADVANCES, 2, 0, character),
            Self::TitleTop | Self::TitleBottom => {
                let half = if matches!(self, Self::TitleTop) { 0 } else { 2 };
                (&art::TITLE_INK, &art::TITLE_ADVANCES, 4, half, character.to_ascii_uppercase())
            }
        };
        let index = glyph_index(character).filter(|&index| index < advances.len());
        let index = index.unwrap_or(usize::from(b'?' - b' '));
        let word = index * words + half;
        ([ink[word], ink[word + 1]], advances[index].into())
    }

    /// The width of `text` in px, with the gap after its last glyph.
    pub fn width(self, text: &str) -> usize {
        text.chars().map(|character| self.glyph(character).1).sum()
    }
}

/// Where a character is in a font's picture.
fn glyph_index(character: char) -> Option<usize> {
    match character {
        ' '..='~' => Some(character as usize - 32),
        _ => SYMBOLS.iter().position(|&symbol| symbol == character).map(|index| 96 + index),
    }
}

/// The colours of each of a tile's rows.
pub struct Style {
    paper: Tile,
    /// Paper exclusive-or ink.
    contrast: Tile,
}

impl Style {
    pub const fn shaded(paper: [Ink; 8], ink: [Ink; 8]) -> Self {
        let mut style = Self { paper: [0; 8], contrast: [0; 8] };
        let mut row = 0;
        while row < 8 {
            style.paper[row] = paper[row].row();
            style.contrast[row] = paper[row].row() ^ ink[row].row();
            row += 1;
        }
        style
    }

    /// Plain paper, and ink that turns to `shade` at the foot of the letters.
    pub const fn new(paper: Ink, ink: Ink, shade: Ink) -> Self {
        Self::shaded([paper; 8], [ink, ink, ink, ink, ink, shade, shade, shade])
    }

    /// Colours one cell of a [`Strip`].
    #[inline]
    pub fn paint(&self, cell: [u32; 2], tile: &mut Tile) {
        if cell[0] | cell[1] == 0 {
            *tile = self.paper;
            return;
        }
        for row in 0..8 {
            let bits = (cell[row / 4] >> (row % 4 * 8)) as u8;
            tile[row] = self.paper[row] ^ SPREAD[usize::from(bits)] & self.contrast[row];
        }
    }
}

/// A line of text, 8 px high and as wide as the screen. Each cell of 8 by 8 px is two words of
/// four rows, with a byte a row and the leftmost pixel lowest.
pub struct Strip(pub [[u32; 2]; COLUMNS + 1]);

impl Strip {
    pub fn new() -> Self {
        Self([[0; 2]; COLUMNS + 1])
    }

    /// Writes pieces of text one after another, ending at `right`, and returns where they start.
    pub fn write_before<'a>(
        &mut self,
        right: usize,
        pieces: impl Iterator<Item = &'a str> + Clone,
    ) -> usize {
        let width: usize = pieces.clone().map(|piece| Face::Text.width(piece)).sum();
        let left = right.saturating_sub(width);
        pieces.fold(left, |x, piece| self.write(Face::Text, x, piece));
        left
    }

    /// Writes `text` from `x`, and returns where it ends. What passes the screen's edge is lost.
    pub fn write(&mut self, face: Face, mut x: usize, text: &str) -> usize {
        for character in text.chars() {
            let Some([left, right]) = self.0.get_mut(x / 8..x / 8 + 2) else { break };
            let (ink, advance) = face.glyph(character);
            let shift = x % 8;
            let stays = 0x0101_0101 * (0xFF >> shift);
            for half in 0..2 {
                left[half] |= (ink[half] & stays) << shift;
                right[half] |= (ink[half] & !stays) >> (8 - shift);
            }
            x += advance;
        }
        x
    }
}

/// A number in figures. This is several times faster than `core::fmt`.
pub struct Figures {
    text: [u8; 16],
    start: usize,
}

impl Figures {
    pub fn whole(number: usize) -> Self {
        Self::fixed(number as i32, 0)
    }

    /// A fixed-point number, rounded to two places if it has a fraction.
    pub fn fixed(raw: i32, fraction_bits: u8) -> Self {
        let mut figures = Self { text: [0; 16], start: 16 };
        let mut whole = raw.unsigned_abs() >> fraction_bits;
        if fraction_bits > 0 {
            // The fraction's top 24 bits, times 100, fit a word.
            let fraction = raw.unsigned_abs() << (32 - fraction_bits) >> 8;
            let hundredths = (fraction * 100 + (1 << 23)) >> 24;
            let tenths = figures.prepend_digit(hundredths);
            whole += figures.prepend_digit(tenths);
            figures.prepend(b'.');
        }
        loop {
            whole = figures.prepend_digit(whole);
            if whole == 0 {
                break;
            }
        }
        if raw < 0 {
            figures.prepend(b'-');
        }
        figures
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text[self.start..]).unwrap_or_default()
    }

    /// Takes the last digit of `number`, and returns the rest.
    fn prepend_digit(&mut self, number: u32) -> u32 {
        self.prepend(b'0' + (number % 10) as u8);
        number / 10
    }

    fn prepend(&mut self, character: u8) {
        self.start -= 1;
        self.text[self.start] = character;
    }
}

#[cfg(test)]
mod tests {
    use agb::Gba;

    use super::*;

    #[test_case]
    fn figures_round_to_two_places(_: &mut Gba) {
        let cases = [
            (0, 0, "0"),
            (i32::MIN, 0, "-2147483648"),
            (640, 8, "2.50"),
            (-13, 8, "-0.05"),
            (255, 8, "1.00"),
            (0x9_FFFF, 16, "10.00"),
            (i32::MAX, 1, "1073741823.50"),
        ];
        for (raw, fraction_bits, text) in cases {
            assert_eq!(Figures::fixed(raw, fraction_bits).as_str(), text);
        }
    }

    #[test_case]
    fn a_glyph_is_the_same_at_every_position(_: &mut Gba) {
        let rows_at = |x: usize| -> [u32; 8] {
            let mut strip = Strip::new();
            assert_eq!(strip.write(Face::Text, x, "Ⓐ"), x + 8);
            let byte = |cell: usize, y: usize| strip.0[cell][y / 4] >> (y % 4 * 8) & 0xFF;
            core::array::from_fn(|y| (byte(0, y) | byte(1, y) << 8) >> x)
        };
        assert_ne!(rows_at(0), [0; 8]);
        assert!((1..8).all(|x| rows_at(x) == rows_at(0)));
    }
}
