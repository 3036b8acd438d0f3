//! Writes a schedule as the threaded code that `handler.s` runs.

use super::registers::{address, dma, raise};
use crate::{
    LineTable,
    plan::{Cell, Handler, Op, Rows, SCHEDULE_WORDS},
    table::VISIBLE,
};

/// The address of a label in `handler.s`.
macro_rules! label {
    ($name:ident) => {{
        unsafe extern "C" {
            static $name: u32;
        }
        (&raw const $name).expose_provenance() as u32
    }};
}
pub(super) use label;

/// The bytes of code that write two halfwords, in each ladder.
const DIRECT_RUNG: u32 = 5 * 4;
const STAGED_RUNG: u32 = 3 * 4;

/// The address of the schedule's second part, and then its steps.
#[repr(C)]
pub(super) struct Program {
    length: usize,
    words: [u32; SCHEDULE_WORDS],
}

impl Program {
    pub(super) const EMPTY: Self = Self { length: 0, words: [0; SCHEDULE_WORDS] };

    #[inline(always)]
    pub(super) fn address(&self) -> u32 {
        self.words.as_ptr().expose_provenance() as u32
    }

    /// Whether `address` is one of this program's steps.
    #[inline(always)]
    pub(super) fn holds(&self, address: u32) -> bool {
        address.wrapping_sub(self.address()) < size_of_val(&self.words) as u32
    }

    #[inline(always)]
    fn push<const N: usize>(&mut self, words: [u32; N]) {
        let at = self.length;
        self.length += N;
        self.words[at..at + N].copy_from_slice(&words);
    }

    #[inline(never)]
    fn step(&mut self, routine: u32, first: u32, second: u32) {
        self.push([first, second, routine]);
    }

    fn dma(&mut self, source: u32, destination: u32, control: u32) {
        self.push([source, destination, label!(rasterline_step_dma), control]);
    }

    pub(super) fn append(&mut self, table: &LineTable, op: Op) {
        let expected_length = self.length + op.words();
        match op {
            Op::Begin => {
                self.length = 1;
                return;
            }
            Op::Wait(line) => {
                let position = if line < VISIBLE { line + 68 } else { line - VISIBLE };
                let dispstat = (line as u32) << 8 | u32::from(raise::VCOUNT | raise::VBLANK);
                self.step(label!(rasterline_step_wait), position as u32, dispstat);
            }
            Op::Read { cell, mask } => {
                let (to, from) = addresses(table, cell);
                if mask == u16::MAX {
                    self.step(label!(rasterline_step_copy), from, to);
                } else {
                    self.push([from, to, label!(rasterline_step_merge), mask.into()]);
                }
            }
            Op::Write(cell) => {
                let (from, to) = addresses(table, cell);
                if cell.register.is_affine() {
                    self.step(label!(rasterline_step_copy_affine), from, to);
                } else {
                    self.step(label!(rasterline_step_copy), from, to);
                }
            }
            Op::Rows(rows) => self.rows(table, rows),
            Op::Spread { resting, lines } => {
                let (first, _) = addresses(table, Cell { row: lines.start, ..resting });
                let control = dma::ENABLE | dma::FIXED_SOURCE | lines.len() as u32;
                self.dma(addresses(table, resting).0, first, control);
            }
            Op::StartBurst(burst) => {
                let cell = Cell { register: burst.first, place: burst.place, row: 0 };
                let ((rows, to), halfwords) = (addresses(table, cell), burst.halfwords() as u32);
                let count = if burst.first.is_affine() { dma::WORDS | 4 } else { halfwords };
                let control = dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION;
                self.dma(rows + 2 * halfwords, to, control | count);
            }
            Op::Sleep => {
                self.step(label!(rasterline_step_sleep), 0, 0);
                self.words[0] = self.address() + 4 * self.length as u32;
            }
            // The addresses are not used, but an emulator may complain of one that is not valid.
            Op::StopBurst => self.dma(self.address(), self.address(), 0),
            Op::End => self.step(label!(rasterline_step_end), 0, 0),
        }
        debug_assert_eq!(self.length, expected_length);
    }

    fn rows(&mut self, table: &LineTable, rows: &Rows) {
        let pairs = rows.pairs() as u32;
        let (rung, staged_bytes) = match rows.handler {
            Handler::Halfword => return self.fitted(table, rows, label!(rasterline_halfword_row)),
            Handler::Affine => return self.fitted(table, rows, label!(rasterline_affine_row)),
            Handler::Direct => (label!(rasterline_direct_ladder_end) - pairs * DIRECT_RUNG, 0),
            Handler::Staged => {
                (label!(rasterline_staged_ladder_end) - pairs * STAGED_RUNG, 16 * pairs)
            }
        };
        let list_end = label!(rasterline_list) + 4 * rows.list_words() as u32;
        self.step(label!(rasterline_step_listed_rows), list_end, staged_bytes);

        // The handler adds the line to each column's address.
        let (start, end) = (rows.lines.start as u32, rows.lines.end as u32);
        let column = |cell: Cell| {
            let (from, to) = addresses(table, cell);
            [from - 2 * start * cell.register.width() as u32, to]
        };
        let list_start = self.length;
        if rows.has_affine() {
            for [from, to] in rows.cells().filter(|cell| cell.register.is_affine()).map(column) {
                self.push([label!(rasterline_listed_affine), from, to]);
            }
        }
        self.push([rung]);
        let halfwords = self.length;
        let mut last = [0; 2];
        for cell in rows.cells().filter(|cell| !cell.register.is_affine()) {
            last = column(cell);
            self.push(last);
        }
        if self.length - halfwords < 4 * rows.pairs() {
            self.push(last);
        }
        self.length = list_start + rows.list_words();
        let halfwords = label!(rasterline_list) + 4 * (halfwords - list_start) as u32;
        self.push([2 * start, 2 * end, halfwords]);
    }

    fn fitted(&mut self, table: &LineTable, rows: &Rows, routine: u32) {
        for cell in rows.cells() {
            let (from, to) = addresses(table, cell);
            let bytes = 2 * cell.register.width() * rows.lines.len();
            self.push([routine, 0, label!(rasterline_step_rows), from, to, from + bytes as u32]);
        }
    }
}

/// A cell's address, and its register's.
fn addresses(table: &LineTable, Cell { register, place, row }: Cell) -> (u32, u32) {
    let column = table.store.words(place).as_ptr().expose_provenance();
    ((column + 2 * row * register.width()) as u32, address(register).as_usize() as u32)
}
