//! Follows the state that the hardware carries from line to line, both as a console keeps it and
//! as mGBA does.
//!
//! A console opens and closes a window only as the beam meets an edge, and takes a new affine
//! origin only as a line begins. mGBA works both out from the registers as it draws the line.

use crate::{
    frame::{Hazard, Write},
    hardware::{
        BG2PA, DISPCNT, LINE_CYCLES, LayerKind, VBLANK_CYCLES, WIN0H, WIN0V, beam, layer_kind,
        origin_at,
    },
    mgba::Line,
    picture::{Latches, WindowLatch},
};

#[derive(Clone, Default)]
pub struct Follower {
    windows: [Window; 2],
    /// X and Y of BG2, and then of BG3.
    origins: [[Coordinate; 2]; 2],
}

/// The latches with which a console would draw a line, if one write had been its only trouble.
#[derive(Clone)]
pub struct Divergence {
    pub latches: Latches,
    pub culprit: Write,
}

#[derive(Clone, Default)]
struct Window {
    is_open: bool,
    /// The lines of this frame whose start has been compared with the top and bottom edges.
    lines_seen: u32,
    /// Whether the last line ended inside the window.
    ended_inside: bool,
    /// The last writes that changed WINxV and WINxH, in this frame or an earlier one.
    rows_write: Option<Write>,
    columns_write: Option<Write>,
}

#[derive(Clone, Default)]
struct Coordinate {
    /// Its values for the next line, unless that line restarts it from the register.
    in_mgba: i32,
    on_console: i32,
    mgba_restarts: bool,
    console_restarts: bool,
    /// The bits that late writes have flipped since the last line was drawn, if any came.
    flipped_late: Option<u32>,
    /// The late write that made the two values differ.
    culprit: Option<Write>,
}

impl Follower {
    /// Takes in a write to a video register.
    pub fn store(&mut self, write: Write, flipped: u16) {
        if let Some((layer, axis)) = origin_at(write.address) {
            return self.origins[layer][axis].store(write, flipped);
        }
        let window = &mut self.windows[write.address as usize / 2 % 2];
        match write.address & !2 {
            WIN0V if flipped != 0 => {
                window.meet_edges(write.value ^ flipped, write.time());
                window.rows_write = Some(write);
            }
            WIN0H if flipped != 0 => window.columns_write = Some(write),
            _ => {}
        }
    }

    /// mGBA's latches for the line that it is about to draw. Each way in which a console's differ
    /// goes to `differs`.
    pub fn line(&mut self, line: &Line, mut differs: impl FnMut(Divergence)) -> Latches {
        let (mut in_mgba, mut on_console) = (Latches::default(), Latches::default());
        for (index, window) in self.windows.iter_mut().enumerate() {
            (in_mgba.windows[index], on_console.windows[index]) = window.line(line, index as u32);
        }
        for (layer, axis) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            (in_mgba.origins[layer][axis], on_console.origins[layer][axis]) =
                self.origins[layer][axis].line(line, layer, axis as u32);
        }
        if in_mgba == on_console {
            return in_mgba;
        }

        let mut blame = |culprit: Option<Write>, change: &dyn Fn(&mut Latches)| {
            let mut latches = in_mgba;
            change(&mut latches);
            if let Some(culprit) = culprit.filter(|_| latches != in_mgba) {
                differs(Divergence { latches, culprit });
            }
        };
        for (index, window) in self.windows.iter().enumerate() {
            let WindowLatch { is_open, begins_opposite } = on_console.windows[index];
            let missing = |write: Option<Write>| Some(write?.with_hazard(Hazard::MissesEdge));
            if line.register(DISPCNT) >> (13 + index) & 1 != 0 {
                blame(missing(window.rows_write), &|all| all.windows[index].is_open = is_open);
                blame(missing(window.columns_write), &|all| {
                    all.windows[index].begins_opposite = begins_opposite
                });
            }
        }
        for (layer, [x, y]) in self.origins.iter().enumerate() {
            let culprit =
                if in_mgba.origins[layer][0] == on_console.origins[layer][0] { y } else { x }
                    .culprit;
            if is_transformed(line, layer) {
                blame(culprit, &|all| all.origins[layer] = on_console.origins[layer]);
            }
        }
        in_mgba
    }

    pub fn end_frame(&mut self) {
        self.windows.iter_mut().for_each(|window| window.lines_seen = 0);
    }
}

/// Whether BG2 (`layer` 0) or BG3 is on, and drawn through its matrix.
fn is_transformed(line: &Line, layer: usize) -> bool {
    layer_kind(line.register(DISPCNT), 2 + layer).is_some_and(|kind| kind != LayerKind::Regular)
}

impl Window {
    /// Runs a console's beam on to `time`, with `rows` in WINxV.
    fn meet_edges(&mut self, rows: u16, time: u32) {
        let [top, bottom] = rows.to_be_bytes();
        while self.lines_seen * LINE_CYCLES <= time {
            let (line, _) = beam(self.lines_seen * LINE_CYCLES);
            self.is_open = (self.is_open || line == top) && line != bottom;
            self.lines_seen += 1;
        }
    }

    /// Its latch on this line in mGBA, and on a console.
    fn line(&mut self, line: &Line, index: u32) -> (WindowLatch, WindowLatch) {
        let rows = line.register(WIN0V + 2 * index);
        self.meet_edges(rows, VBLANK_CYCLES + line.number * LINE_CYCLES);
        let ([top, bottom], y) = (rows.to_be_bytes(), line.number as u8);
        let is_open =
            if top > bottom { y < bottom || y >= top } else { (top..bottom).contains(&y) };

        let [left, right] = line.register(WIN0H + 2 * index).to_be_bytes();
        let began_inside = std::mem::replace(&mut self.ended_inside, left > right);
        // Line 0 follows VBlank, in which its own edges were set.
        let begins_opposite = y > 0 && began_inside != self.ended_inside;
        (
            WindowLatch { is_open, begins_opposite: false },
            WindowLatch { is_open: self.is_open, begins_opposite },
        )
    }
}

impl Coordinate {
    fn store(&mut self, write: Write, flipped: u16) {
        self.mgba_restarts = true;
        if write.cycles_late().is_some() {
            *self.flipped_late.get_or_insert(0) ^= u32::from(flipped) << (write.address % 4 * 8);
            self.culprit = Some(write);
        } else {
            self.console_restarts = true;
        }
    }

    /// Its value on this line in mGBA, and on a console.
    fn line(&mut self, line: &Line, layer: usize, axis: u32) -> (i32, i32) {
        let matrix = BG2PA + 16 * layer as u32;
        let [low, high] = [8, 10].map(|half| u32::from(line.register(matrix + half + 4 * axis)));
        // The register has 28 bits, with a sign.
        let value = |flipped: u32| (((high << 16 | low) ^ flipped) << 4) as i32 >> 4;
        let flipped_late = self.flipped_late.take();
        if self.mgba_restarts || line.number == 0 {
            self.in_mgba = value(0);
        }
        if self.console_restarts || line.number == 0 {
            self.on_console = value(flipped_late.unwrap_or(0));
        }
        (self.mgba_restarts, self.console_restarts) = (false, flipped_late.is_some());

        let values = (self.in_mgba, self.on_console);
        if is_transformed(line, layer) {
            let step = i32::from(line.register(matrix + 2 + 4 * axis) as i16);
            (self.in_mgba, self.on_console) = (values.0 + step, values.1 + step);
        }
        values
    }
}
