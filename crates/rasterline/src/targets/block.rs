//! A run of palette entries, as one target.

use core::ops::Range;

use super::Target;
use crate::{
    Colour, HEIGHT, LineTable, Register,
    lines::quotient,
    table::{Kind, Lines, Routines, Stamp, VISIBLE},
    value::EFFECT_COLOUR,
};

/// Any run of the 512 palette entries, the sprites' from 256 on, changed by one claim.
///
/// Its entries are its own for the whole frame, whatever its lines. The game's colours come back in
/// VBlank, so the game can fade or cycle them as usual; it may set them on any line.
/// It goes by pairs of entries: a first entry that is odd, or a last that is even, is a claim of its
/// own.
///
/// ```
/// use rasterline::{Colour, ColourBlock, LineTable};
///
/// static UNDERWATER: [Colour; 96] = [Colour::hex(0x10_48_90); 96];
///
/// let (mut frame, water) = (LineTable::new(), ColourBlock::new(16..112));
/// water.from_line(&mut frame, 100, &UNDERWATER);
/// assert!(frame.check_anywhere().is_ok());
/// assert_eq!(water.spread(&frame), 3); // By line 102 every entry has changed.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ColourBlock {
    start: u16,
    end: u16,
}

impl ColourBlock {
    /// The most entries that can [differ on every line](Self::drive), with nothing else there.
    pub const WIDEST: usize = 32;

    /// The block of these entries.
    ///
    /// # Panics
    /// Unless they are within `0..512`.
    #[track_caller]
    pub const fn new(entries: Range<usize>) -> Self {
        assert!(entries.start <= entries.end && entries.end <= 512, "the palette has 512 entries");
        Self { start: entries.start as u16, end: entries.end as u16 }
    }

    /// Its places among the 512 palette entries.
    #[cfg(feature = "agb")]
    pub(crate) fn entries(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }

    fn len(self) -> usize {
        (self.end - self.start).into()
    }

    /// The first entry that is in a pair, as an index of the block's colours, and the pairs.
    fn pairs(self) -> (usize, usize) {
        let first = usize::from(self.start & 1).min(self.len());
        (first, (self.len() - first) / 2)
    }

    /// The first register that is in a pair.
    pub(crate) fn register(self) -> Register {
        Register::PALETTE.plus(self.start.next_multiple_of(2))
    }

    /// The entries that are in no pair: each one's index and target.
    fn odd_ends(self) -> impl Iterator<Item = (usize, Target<Colour>)> {
        let (first, pairs) = self.pairs();
        (0..first).chain(first + 2 * pairs..self.len()).map(move |index| {
            (index, Target::new(Register::PALETTE.plus(self.start + index as u16), 0))
        })
    }

    #[inline]
    #[track_caller]
    pub(crate) fn fill_from(
        self,
        table: &mut LineTable,
        routines: Routines,
        line: i32,
        colours: &[Colour],
    ) {
        let (entries, given) = (self.len(), colours.len());
        assert!(given == entries, "a block of {entries} entries is given {given} colours");
        for (index, entry) in self.odd_ends() {
            entry.hold(table, line..HEIGHT, colours[index]);
        }
        let (first, pairs) = self.pairs();
        if let Some(words) = self.claim(table, routines, line..HEIGHT, false)
            && line < HEIGHT
        {
            pack(words, &colours[first..][..2 * pairs]);
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn fill_lines(
        self,
        table: &mut LineTable,
        routines: Routines,
        lines: Range<i32>,
        mut paint: impl FnMut(i32, &mut [Colour]),
    ) {
        let entries = self.len();
        assert!(
            entries <= Self::WIDEST + 2,
            "at most 32 colours can differ on every line, not {entries}"
        );
        let (first, pairs) = self.pairs();
        let (colours, mut ends) = (
            &mut [Colour::BLACK; Self::WIDEST + 2][..self.len()],
            [[Colour::BLACK; 2]; HEIGHT as usize],
        );
        let mut rows = self
            .claim(table, routines, lines.clone(), true)
            .map(|words| words.chunks_exact_mut(pairs));
        for line in lines.start.max(0)..lines.end.min(HEIGHT) {
            paint(line, colours);
            if let Some(row) = rows.as_mut().and_then(Iterator::next) {
                pack(row, &colours[first..][..2 * pairs]);
            }
            if let (Some(&head), Some(&tail)) = (colours.first(), colours.last()) {
                ends[line as usize] = [head, tail];
            }
        }
        for (index, entry) in self.odd_ends() {
            entry.drive(table, lines.clone(), |line| ends[line as usize][index.min(1)]);
        }
    }

    #[inline]
    #[track_caller]
    pub(crate) fn fill_constant(
        self,
        table: &mut LineTable,
        routines: Routines,
        first_line: i32,
        colours: &'static [Colour],
    ) {
        let (entries, given) = (self.len(), colours.len());
        assert!(
            (self.start | self.end) & 1 == 0 && matches!(entries, 2..=Self::WIDEST),
            "a constant block has 2 to 32 entries, from an even entry to an even end"
        );
        let count = quotient(given as i32, entries as i32);
        assert!(
            count as usize * entries == given,
            "{given} colours are not whole rows of {entries}"
        );
        let Range { start, end } = first_line..first_line.saturating_add(count);
        let own = start.max(0)..end.min(HEIGHT);
        let (lines, rows) = match own.is_empty() {
            true => (Lines::NONE, 0),
            false => (Lines::partly_varying(0..HEIGHT, own.clone()), VISIBLE + 1),
        };
        let (last, mut stamp, pairs) = (table.last_stamp(), Stamp::NONE, entries / 2);
        let claim = (Kind::ConstantBlock, routines);
        if let Some(words) =
            table.claim_driven(claim, (self.register(), pairs), lines, rows * pairs)
            && rows != 0
        {
            let colours = &colours[own.start.abs_diff(start) as usize * entries..];
            let form = (own.start << 16 | own.end << 8) as u32 | pairs as u32;
            stamp = Stamp::new(colours, words, self.register(), form);
            if stamp != last {
                pack_rows(words, pairs, own, colours);
            }
        }
        table.keep(stamp);
    }

    /// Room for its pairs: for each line if it goes `by_line`, and otherwise once.
    #[inline(never)]
    #[track_caller]
    fn claim(
        self,
        table: &mut LineTable,
        routines: Routines,
        lines: Range<i32>,
        by_line: bool,
    ) -> Option<&mut [u32]> {
        let pairs = Some(self.pairs().1).filter(|&pairs| pairs > 0)?;
        let (kind, lines) = match by_line {
            true => (Kind::LineBlock, Lines::all_varying(lines)),
            false => (Kind::SpreadBlock, Lines::held(lines)),
        };
        let rows = if by_line { lines.all().len() } else { 1 };
        table.claim_driven((kind, routines), (self.register(), pairs), lines, rows * pairs)
    }
}

/// Packs rows of so many `pairs` for the `own` lines. Every other row is a copy of the nearest.
#[inline(never)]
fn pack_rows(words: &mut [u32], pairs: usize, own: Range<i32>, colours: &[Colour]) {
    let [start, end] = [own.start, own.end].map(|line| line as usize * pairs);
    pack(&mut words[start..end], &colours[..2 * (end - start)]);
    for word in (0..start).rev() {
        words[word] = words[word + pairs];
    }
    for word in end..words.len() {
        words[word] = words[word - pairs];
    }
}

/// Four colours at a time, as a turn of a Thumb loop costs as much as two.
#[inline(never)]
fn pack(words: &mut [u32], colours: &[Colour]) {
    let pair = |[low, high]: [Colour; 2]| {
        u32::from(low.bits()) | u32::from(high.bits()) << 16 | (u32::from(EFFECT_COLOUR) * 0x1_0001)
    };
    let ((blocks, odd), (pairs, last)) =
        (words.as_chunks_mut(), colours.as_chunks().0.as_chunks::<2>());
    for (block, pairs) in blocks.iter_mut().zip(pairs) {
        *block = pairs.map(pair);
    }
    if let ([word], [last]) = (odd, last) {
        *word = pair(*last);
    }
}
