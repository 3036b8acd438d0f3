//! Writes a schedule as the threaded code that `handler.s` runs.

use super::registers::{address, dma, raise};
use crate::{
    LineTable,
    plan::{Cell, Handler, Op, Rows, SCHEDULE_WORDS, members},
    table::{MAX_CLAIMS, Place, RESTING_ROW, VISIBLE},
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
/// The bytes in a row of each kind of column.
const NARROW: u32 = 2;
const AFFINE: u32 = 16;

/// The address of the schedule's second part, and then its steps.
pub(super) struct Program([u32; SCHEDULE_WORDS]);

impl Program {
    pub(super) const EMPTY: Self = Self([0; SCHEDULE_WORDS]);

    #[inline(always)]
    pub(super) fn address(&self) -> u32 {
        self.0.as_ptr().expose_provenance() as u32
    }

    /// Whether `address` is one of this program's steps.
    #[inline(always)]
    pub(super) fn holds(&self, address: u32) -> bool {
        address.wrapping_sub(self.address()) < size_of::<Self>() as u32
    }
}

/// Turns a schedule's steps into a program's words.
#[repr(C)]
pub(super) struct Assembler<'a> {
    program: &'a mut Program,
    length: usize,
    /// A bit for each affine column.
    affine: u32,
    /// The address of each column's first row, and of its register.
    columns: [[u32; 2]; MAX_CLAIMS],
}

impl<'a> Assembler<'a> {
    #[inline(always)]
    pub(super) fn new(program: &'a mut Program) -> Self {
        Self { program, length: 0, affine: 0, columns: [[0; 2]; MAX_CLAIMS] }
    }

    pub(super) fn append(&mut self, table: &LineTable, op: &Op) {
        let expected_length = self.length + op.words();
        match *op {
            Op::Begin => return self.begin(table),
            Op::Wait(line) => {
                let position = if line < VISIBLE { line + 68 } else { line - VISIBLE };
                let dispstat = (line as u32) << 8 | u32::from(raise::VCOUNT | raise::VBLANK);
                self.step(label!(rasterline_step_wait), position as u32, dispstat);
            }
            Op::Read { cell, mask } => {
                let [to, from] = self.addresses(cell);
                if mask == u16::MAX {
                    self.step(label!(rasterline_step_copy), from, to);
                } else {
                    self.push([from, to, label!(rasterline_step_merge), mask.into()]);
                }
            }
            Op::Write(cell) => {
                let [from, to] = self.addresses(cell);
                if self.row_bytes(cell.column) == AFFINE {
                    self.step(label!(rasterline_step_copy_affine), from, to);
                } else {
                    self.step(label!(rasterline_step_copy), from, to);
                }
            }
            Op::Rows(rows) => self.rows(rows),
            Op::Spread { column, ref lines } => {
                let [first, _] = self.addresses(Cell { column, row: lines.start });
                let [resting, _] = self.addresses(Cell { column, row: RESTING_ROW });
                self.dma(resting, first, dma::ENABLE | dma::FIXED_SOURCE | lines.len() as u32);
            }
            Op::StartBurst(burst) => {
                let (rows, halfwords) = (first_row(table, burst.place), burst.halfwords() as u32);
                let count = if burst.first.is_affine() { dma::WORDS | 4 } else { halfwords };
                let control = dma::ENABLE | dma::AT_HBLANK | dma::REPEAT | dma::RELOAD_DESTINATION;
                self.dma(
                    rows + 2 * halfwords,
                    address(burst.first).as_usize() as u32,
                    control | count,
                );
            }
            Op::Sleep => {
                self.step(label!(rasterline_step_sleep), 0, 0);
                self.program.0[0] = self.program.address() + 4 * self.length as u32;
            }
            // The addresses are not used, but an emulator may complain of one that is not valid.
            Op::StopBurst => self.dma(self.program.address(), self.program.address(), 0),
            Op::End => self.step(label!(rasterline_step_end), 0, 0),
        }
        debug_assert_eq!(self.length, expected_length);
    }

    fn begin(&mut self, table: &LineTable) {
        self.length = 1;
        for (column, claim) in table.first_claims().enumerate() {
            let register = claim.shape.register();
            self.columns[column] =
                [first_row(table, claim.place), address(register).as_usize() as u32];
            self.affine |= u32::from(register.is_affine()) << column;
        }
    }

    #[inline(always)]
    fn push<const N: usize>(&mut self, words: [u32; N]) {
        let room = self.program.0[self.length..].first_chunk_mut();
        *room.expect("the planner keeps a schedule within its room") = words;
        self.length += N;
    }

    #[inline(never)]
    fn step(&mut self, routine: u32, first: u32, second: u32) {
        self.push([first, second, routine]);
    }

    fn dma(&mut self, source: u32, destination: u32, control: u32) {
        self.push([source, destination, label!(rasterline_step_dma), control]);
    }

    fn row_bytes(&self, column: usize) -> u32 {
        NARROW + (AFFINE - NARROW) * (self.affine >> column & 1)
    }

    /// A cell's address, and its register's.
    fn addresses(&self, Cell { column, row }: Cell) -> [u32; 2] {
        let [first, register] = self.columns[column % MAX_CLAIMS];
        [first + row as u32 * self.row_bytes(column), register]
    }

    fn rows(&mut self, rows: &Rows) {
        let pairs = rows.pairs() as u32;
        let (rung, staged_bytes) = match rows.handler {
            Handler::Halfword => return self.fitted(rows, label!(rasterline_halfword_row)),
            Handler::Affine => return self.fitted(rows, label!(rasterline_affine_row)),
            Handler::Direct => (label!(rasterline_direct_ladder_end) - pairs * DIRECT_RUNG, 0),
            Handler::Staged => {
                (label!(rasterline_staged_ladder_end) - pairs * STAGED_RUNG, 16 * pairs)
            }
        };
        let list_end = label!(rasterline_list) + 4 * rows.list_words() as u32;
        self.step(label!(rasterline_step_listed_rows), list_end, staged_bytes);

        let list_start = self.length;
        for column in members(rows.affine) {
            let [first, register] = self.columns[column];
            self.push([label!(rasterline_listed_affine), first, register]);
        }
        self.push([rung]);
        let halfwords = label!(rasterline_list) + 4 * (self.length - list_start) as u32;
        let room = &mut self.program.0[self.length..][..4 * rows.pairs()];
        list(&self.columns, rows, room.as_chunks_mut().0);
        self.length = list_start + rows.list_words();
        self.push([NARROW * rows.lines.start as u32, NARROW * rows.lines.end as u32, halfwords]);
    }

    fn fitted(&mut self, rows: &Rows, routine: u32) {
        for column in members(rows.affine | rows.narrow) {
            let rests = rows.resting & rows.narrow != 0;
            let [from, to] = self.addresses(Cell {
                column,
                row: if rests { RESTING_ROW } else { rows.lines.start },
            });
            let bytes = self.row_bytes(column) * rows.lines.len() as u32;
            self.push([routine, 0, label!(rasterline_step_rows), from, to, from + bytes]);
        }
    }
}

/// Lists the narrow columns. The handler adds the line to each one's address, and writes them in
/// pairs, so the last of an odd number comes twice.
#[inline(never)] // Alone, the loop keeps its variables in Thumb's few registers.
fn list(columns: &[[u32; 2]; MAX_CLAIMS], rows: &Rows, entries: &mut [[u32; 2]]) {
    let to_resting = NARROW * (RESTING_ROW - rows.lines.start) as u32;
    let (mut narrow, mut last) = (members(rows.narrow), [0; 2]);
    for entry in entries {
        if let Some(column) = narrow.next() {
            last = columns[column];
            last[0] += to_resting * (rows.resting >> column & 1);
        }
        *entry = last;
    }
}

fn first_row(table: &LineTable, place: Place) -> u32 {
    table.store.words(place).as_ptr().expose_provenance() as u32
}
