//! What DMA0 carries: one run of adjacent registers.
//!
//! It takes the column that streams most lines, if that is cheaper than the handler. The register
//! that shares its word joins it if that streams many lines too, and so does one such pair beside
//! them. Only a register that cannot be read will do: the game's value of any other is not known in
//! advance, and the game may change it. A constant block of colours will do too, as it has its entries
//! on every line.

use super::budget::FREE_FOR_DMA;
use crate::{
    ALL_LINES, LineTable, Register,
    lines::iwram::Weaver,
    table::{AFFINE_SLOTS, Claim, Kind, Lines, Place, VISIBLE, flag},
};

const AFFINE_WORDS: u8 = 4;
/// A neighbour joins the burst if it streams so many lines.
const MANY_LINES: u8 = 32;
/// The handler starts an affine layer's burst if that spares so many rows.
const LATE_START: usize = 20;
/// A burst pays once it carries so many cells for each cycle for which it stops the CPU on a line.
/// That covers its 160 transfers, and filling in the lines that no claim has.
const BREAK_EVEN: i32 = 16;
/// A pair of columns must carry so many more, as it has to be woven. Two pairs were measured to need four
/// times as many.
const WEAVING: i32 = 80;
/// A constant block's burst pays once the block streams so many lines.
const BLOCK_LINES: u8 = 64;

/// The registers that DMA0 writes in each HBlank, and the columns that it reads.
#[repr(C)]
pub(crate) struct Burst {
    /// How many columns it has: 1, 2 or 4. With none, there is no burst.
    pub(crate) registers: u8,
    /// The words that it writes in each HBlank, or 0 if it writes one halfword.
    pub(crate) words: u8,
    /// Whether it carries all that the frame claims, and agb's commit rewrites all of that.
    pub(crate) is_whole_frame: bool,
    /// The line from which it runs. Only an affine layer's rows are worth a start below line 0.
    pub(crate) top: u8,
    pub(crate) first: Register,
    /// The lines on which several columns are complete. They rest on all others.
    pub(crate) lines: Lines,
    /// One column is read where it is. Several are woven into rows first.
    pub(crate) places: [Place; Weaver::COLUMNS],
}

impl Burst {
    pub(super) const NONE: Self = Self {
        registers: 0,
        words: 0,
        top: 0,
        is_whole_frame: false,
        first: Register::DISPCNT,
        lines: Lines::streaming(0..0),
        places: [Place::FIRST; _],
    };

    pub(super) fn carries(&self, claim: &Claim) -> bool {
        claim.register.0.wrapping_sub(self.first.0) < self.registers.into()
    }

    /// How long it stops the CPU on each line. EWRAM takes 2 cycles more for a halfword.
    #[inline]
    pub(super) fn cycles(&self) -> i32 {
        let halfwords = (2 * i32::from(self.words)).max(1);
        let is_slow = self.registers == 1 && !self.places[0].is_in_iwram();
        2 + halfwords.max(2) + if is_slow { halfwords * 5 / 2 } else { 0 }
    }

    /// Takes a constant block, if the handler has no other row to write. Such a burst can fill most of
    /// an HBlank, and any other write would have to wait for it.
    #[inline(never)]
    pub(super) fn choose_block(&mut self, table: &LineTable) {
        let mut with_rows = table.claims().iter().filter(|claim| {
            claim.lines != Lines::held(ALL_LINES) && !claim.lines.is_empty()
                || claim.kind() == Kind::Multiplexer
        });
        if let (Some(block), None) = (with_rows.next(), with_rows.next())
            && block.kind() == Kind::ConstantBlock
            && block.lines.streamed_count() >= BLOCK_LINES
        {
            let (words, places) = (block.words() as u8, [block.place.after_head(); _]);
            *self = Self { registers: 1, words, first: block.register, places, ..Self::NONE };
        }
    }

    /// Chooses the burst for a table whose heaviest row has `spare` cycles, and completes its
    /// columns. It has no registers if the handler is cheaper.
    #[inline]
    pub(super) fn choose(&mut self, table: &mut LineTable, spare: i32) {
        let busiest = usize::from(table.totals.busiest);
        let claim = &table.claims[busiest];
        (self.registers, self.top, self.first, self.places[0]) =
            (1, 0, claim.register, claim.place);
        self.words = if claim.is(flag::AFFINE) { AFFINE_WORDS } else { 0 };
        self.is_whole_frame = !claim.is(flag::OUTLIVES_COMMIT);
        // The commonest frame: one effect on every line, which leaves nothing to weigh or to complete.
        if table.totals.on_screen == 1 && claim.lines == Lines::ALL {
            return;
        }
        let (carried, streamed) = (claim.streamed_so_far.into(), i32::from(table.totals.streamed));
        if claim.is(flag::AFFINE) {
            self.choose_affine(table, busiest, spare);
        } else if streamed - carried < MANY_LINES.into() || !self.choose_pairs(table, spare) {
            if !self.is_worthwhile(table, carried, spare) {
                self.registers = 0;
                return;
            }
            self.is_whole_frame &= table.totals.slots == 1;
            table.complete_column(busiest, 0..VISIBLE);
        }
    }

    #[inline]
    fn choose_affine(&mut self, table: &mut LineTable, last: usize, spare: i32) {
        if !self.is_worthwhile(table, table.claims[last].streamed_so_far.into(), spare) {
            self.registers = 0;
            return;
        }
        self.is_whole_frame = usize::from(table.totals.slots) == AFFINE_SLOTS;
        let top = if self.is_whole_frame { 0 } else { table.top_of_column(last) };
        self.top = if top < LATE_START { 0 } else { top as u8 };
        table.complete_column(last, self.top.into()..VISIBLE);
    }

    /// Widens it to the pair of registers that its own is in, and to a pair beside that,
    /// as far as they all stream many lines. Returns false, and changes nothing, if that does not pay.
    #[inline(never)]
    fn choose_pairs(&mut self, table: &mut LineTable, spare: i32) -> bool {
        // The six registers of its pair and the pairs on either side, each with its latest claim.
        let (lowest, mut near, mut busy) = (usize::from(self.first.0 & !1) - 2, [0; 6], 0_u32);
        for (index, claim) in table.claims().iter().enumerate() {
            let at = usize::from(claim.register.0).wrapping_sub(lowest);
            if at < near.len()
                && claim.streamed_so_far >= MANY_LINES
                && !claim.is(flag::READABLE | flag::AFFINE)
            {
                (near[at], busy) = (index, busy | 1 << at);
            }
        }
        let (skipped, registers) = match busy {
            _ if busy & 0b00_11_00 != 0b00_11_00 || table.store.weaver.is_none() => return false,
            _ if busy & 0b11_00_00 == 0b11_00_00 => (2, 4),
            _ if busy & 0b00_00_11 == 0b00_00_11 => (0, 4),
            _ => (2, 2),
        };
        let lasts = &near[skipped..skipped + registers];
        let (mut top, mut bottom, mut carried) = (VISIBLE, 0, 0);
        for &last in lasts {
            let claim = &table.claims[last];
            let lines = if claim.previous == 0 { claim.lines.all() } else { 0..VISIBLE };
            (top, bottom) = (top.min(lines.start), bottom.max(lines.end));
            carried += i32::from(claim.streamed_so_far);
        }
        (self.registers, self.words) = (registers as u8, registers as u8 / 2);
        if !self.is_worthwhile(table, carried, spare) {
            (self.registers, self.words) = (1, 0);
            return false;
        }
        (self.first.0, self.lines) = ((lowest + skipped) as u16, Lines::streaming(top..bottom));
        self.is_whole_frame &= table.totals.slots == self.registers;
        for (place, &last) in self.places.iter_mut().zip(lasts) {
            *place = table.claims[last].place;
            table.complete_column(last, top..bottom);
        }
        true
    }

    /// Whether it fits in `spare` cycles, and is cheaper than the handler for so many `carried` cells.
    /// Unless a line has two other streams, it also saves the handler a row or a row's list, which counts
    /// as two more cells for each register.
    #[inline]
    fn is_worthwhile(&self, table: &LineTable, carried: i32, spare: i32) -> bool {
        let (cycles, crowded) = (self.cycles(), (i32::from(table.totals.streamed) - carried) >> 1);
        let rows = ((carried >> (self.registers / 2)) - crowded).max(0);
        let cost = (BREAK_EVEN * cycles).min(VISIBLE as i32 - 24)
            + WEAVING * i32::from(self.registers / 2).pow(2);
        cycles - FREE_FOR_DMA <= spare && carried + (2 << (self.registers / 2)) * rows >= cost
    }
}
