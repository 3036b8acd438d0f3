//! Draws a frame as a picture: lines down, cycles across.

use std::{ops::Range, path::Path};

use font8x8::legacy::BASIC_LEGACY;
use rasterline_runner::{
    Activity, Error, FRAME_LINES, Frame, HBLANK_START, LINE_CYCLES, Screen, Write, write_png,
};

type Colour = [u8; 3];

const PAPER: Colour = [16, 18, 26];
const INK: Colour = [200, 204, 216];
const DRAWING: Colour = [28, 32, 44];
const BLANK: Colour = [46, 52, 70];
const PROGRAM: Colour = [52, 110, 184];
const INTERRUPT: Colour = [232, 160, 48];
const DMA: Colour = [176, 104, 224];
const WRITE: Colour = [136, 255, 160];
const LATE: Colour = [255, 48, 64];

/// The height of a line in pixels. A cycle is one pixel wide.
const ROW: usize = 4;
const LEFT: usize = 48;
const TOP: usize = 60;
const WIDTH: usize = LEFT + LINE_CYCLES as usize + 24;
const HEIGHT: usize = TOP + FRAME_LINES as usize * ROW + 16;

/// Saves a frame that was run with its writes and spans recorded.
pub fn save(frame: &Frame, path: &Path) -> Result<(), Error> {
    let mut canvas = Canvas(vec![PAPER; WIDTH * HEIGHT]);
    let hblank = HBLANK_START as usize;
    for line in 0..FRAME_LINES as u8 {
        canvas.cycles(line, 0..LINE_CYCLES as usize, BLANK);
        if usize::from(line) < Screen::HEIGHT {
            canvas.cycles(line, 0..hblank, DRAWING);
        }
        if line % 16 == 0 {
            canvas.text(8, row_top(line) - 2, &format!("{line:3} -"), INK);
        }
    }
    for span in &frame.spans {
        let colour = match span.activity {
            Activity::Program => PROGRAM,
            Activity::Interrupt => INTERRUPT,
            Activity::Dma(_) => DMA,
            _ => continue,
        };
        canvas.cycles(span.line, span.cycle.into()..(span.cycle + span.cycles).into(), colour);
    }
    // The edges of the picture, which the spans may have covered.
    canvas.fill(LEFT + hblank - 1..LEFT + hblank, row_top(0)..row_top(159) + ROW, INK);
    canvas.fill(LEFT..LEFT + hblank, row_top(0) - 1..row_top(0), INK);
    for write in &frame.writes {
        let cycle = usize::from(write.cycle);
        canvas.cycles(write.line, cycle..cycle + 1, WRITE);
    }
    for write in faults(frame) {
        let cycle = usize::from(write.cycle);
        canvas.cycles(write.line, cycle..cycle + 3, LATE);
    }
    canvas.headings(frame);
    write_png(path, WIDTH, &canvas.0)
}

/// The late writes that a player could see.
fn faults(frame: &Frame) -> impl Iterator<Item = &Write> {
    frame.late_writes.iter().filter(|write| !write.is_harmless())
}

/// A frame starts with VBlank, so line 160 is at the top.
fn row_top(line: u8) -> usize {
    let lines = FRAME_LINES as usize;
    TOP + (usize::from(line) + lines - Screen::HEIGHT) % lines * ROW
}

struct Canvas(Vec<Colour>);

impl Canvas {
    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, colour: Colour) {
        for y in rows {
            self.0[y * WIDTH..][columns.clone()].fill(colour);
        }
    }

    fn cycles(&mut self, line: u8, cycles: Range<usize>, colour: Colour) {
        let top = row_top(line);
        self.fill(LEFT + cycles.start..LEFT + cycles.end, top..top + ROW - 1, colour);
    }

    fn text(&mut self, left: usize, top: usize, text: &str, colour: Colour) {
        for (left, letter) in (left..).step_by(8).zip(text.bytes()) {
            for (y, bits) in (top..).zip(BASIC_LEGACY[usize::from(letter)]) {
                for x in (0..8).filter(|x| bits >> x & 1 != 0) {
                    self.0[y * WIDTH + left + x] = colour;
                }
            }
        }
    }

    fn headings(&mut self, frame: &Frame) {
        let title = format!(
            "frame {}: CPU {} cycles, DMA {}, {} late writes{}",
            frame.number,
            frame.cpu_cycles,
            frame.dma_cycles,
            faults(frame).count(),
            if frame.lagged { ", lagged" } else { "" },
        );
        self.text(LEFT, 8, &title, INK);

        let legend = [
            ("program", PROGRAM),
            ("interrupt", INTERRUPT),
            ("DMA", DMA),
            ("write", WRITE),
            ("late write", LATE),
            ("halted, drawing", DRAWING),
            ("halted, blank", BLANK),
        ];
        let mut left = LEFT;
        for (name, colour) in legend {
            self.fill(left..left + 12, 23..33, colour);
            self.text(left + 18, 24, name, INK);
            left += 8 * name.len() + 42;
        }

        self.text(8, TOP - 16, "line", INK);
        let ticks = [(0, "cycle 0"), (240, "240"), (480, "480"), (720, "720"), (960, "960")];
        for (cycle, label) in ticks.into_iter().chain([(HBLANK_START as usize, "1007: HBlank")]) {
            self.fill(LEFT + cycle..LEFT + cycle + 1, TOP - 16..TOP - 2, INK);
            self.text(LEFT + cycle + 4, TOP - 16, label, INK);
        }
    }
}
