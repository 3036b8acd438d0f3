//! Puts a frame's steps in order.

use super::{
    Burst, Cell, Op, SCHEDULE_WORDS, START_LINE,
    rows::{Columns, members},
};
use crate::{
    Error, ErrorKind,
    table::{RESTING_ROW, VISIBLE},
};

const LAST_LINE: usize = 227;
/// Interrupts are masked while steps run, and agb's mixer drops samples if its own waits much
/// over 1,000 cycles. So the steps before line 0 take about this long on a line, and then wait
/// for the next.
const CYCLES_AT_A_STRETCH: usize = 400;
const CYCLES_A_STEP: usize = 30;

struct Writer<'a> {
    emit: &'a mut dyn FnMut(&Op),
    words: usize,
    /// The line of VBlank that the steps have reached, and the cycles spent on it.
    line: usize,
    cycles: usize,
}

impl Writer<'_> {
    #[inline(always)]
    fn push(&mut self, op: Op) {
        self.words += op.words();
        (self.emit)(&op);
    }

    #[inline(always)]
    fn push_in_vblank(&mut self, op: Op, cycles: usize) {
        if self.cycles > 0 && self.cycles + cycles > CYCLES_AT_A_STRETCH && self.line < LAST_LINE {
            (self.line, self.cycles) = (self.line + 1, 0);
            self.push(Op::Wait(self.line));
        }
        self.cycles += cycles;
        self.push(op);
    }
}

/// Hands `emit` each step, or fails at the first line that does not fit. Every claim is on time
/// on line 0, which is loaded in VBlank.
pub(super) fn lay_out(
    columns: &Columns,
    burst: Option<Burst>,
    emit: &mut dyn FnMut(&Op),
) -> Result<(), Error> {
    let table = columns.table;
    let mut out = Writer { emit, words: 0, line: START_LINE, cycles: 0 };
    out.push(Op::Begin);
    let at_top = columns.at(0).claimed;

    for claim in table.claims() {
        if let Some(field) = claim.shape.part().field_mask() {
            let cell = Cell { column: claim.column.into(), row: claim.shape.lines().start };
            out.push_in_vblank(Op::Read { cell, mask: !field }, CYCLES_A_STEP);
        }
    }
    for column in members(columns.all) {
        let register = columns.first(column).shape.register();
        let resting = Cell { column, row: RESTING_ROW };
        if register.is_readable() {
            out.push_in_vblank(Op::Read { cell: resting, mask: u16::MAX }, CYCLES_A_STEP);
        }
        if at_top & 1 << column != 0 {
            out.push_in_vblank(Op::Write(Cell { column, row: 0 }), CYCLES_A_STEP);
        } else if !register.is_readable() && !register.is_set_by_runtime() {
            out.push_in_vblank(Op::Write(resting), CYCLES_A_STEP);
        }
    }

    let (mut by_dma, mut burst_cycles) = (0, 0);
    if let Some(burst) = burst {
        by_dma = burst.set;
        // Nobody knows a readable register's resting value until it has been read.
        if burst.reads_in_place() && burst.first.is_readable() {
            for lines in table.gaps(burst.first) {
                let cycles = CYCLES_A_STEP + 6 * lines.len();
                out.push_in_vblank(Op::Spread { column: by_dma.ilog2() as usize, lines }, cycles);
            }
        }
        burst_cycles = burst.cycles();
        out.push(Op::StartBurst(burst));
    }

    let ending_words = 3 * (columns.all.count_ones() as usize + 2) + Op::StopBurst.words();
    let mut next_line = VISIBLE;
    columns.for_each_run(0, by_dma, burst_cycles, &mut |rows| {
        let op = Op::Rows(rows);
        if out.words + 3 + op.words() + ending_words > SCHEDULE_WORDS {
            return Err(columns.blame(ErrorKind::TableFull, rows.last_column(), rows.lines.start));
        }
        if rows.lines.start != next_line {
            out.push(Op::Wait(rows.lines.start - 1));
        }
        out.push(op);
        next_line = rows.lines.end;
        Ok(())
    })?;
    out.push(Op::Sleep);

    if burst.is_some() {
        out.push(Op::StopBurst);
    }
    // The last burst has already written the resting row of a column that it reads in place.
    let restored = if burst.is_some_and(|burst| burst.reads_in_place()) { by_dma } else { 0 };
    for column in members(columns.all & !restored) {
        out.push(Op::Write(Cell { column, row: RESTING_ROW }));
    }
    out.push(Op::End);
    Ok(())
}
