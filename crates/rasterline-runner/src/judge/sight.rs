//! Decides which of a frame's doubtful writes a player could see.
//!
//! It keeps every change made during the picture. When the frame ends it can therefore go back to
//! any line, and draw it with and without a write. Most frames have no doubtful write, and draw
//! nothing.

use std::{collections::HashMap, mem};

use super::{
    latches::{Divergence, Follower},
    sprites::FIRST_SCAN,
};
use crate::{
    frame::{Frame, Hazard, Write},
    hardware::{
        DISPCNT, FORCED_BLANK, HBLANK_START, LINE_CYCLES, PALETTE, VBLANK_CYCLES, VISIBLE_LINES,
        origin_at, sprite_tiles,
    },
    mgba::Line,
    picture::{self, Latches, Reads, Video},
};

/// A write that mGBA shows on `line`, and that a console may show on only a part of it or none.
#[derive(Clone, Copy)]
pub struct Suspect {
    pub line: u32,
    pub write: Write,
    pub flipped: u16,
}

/// A line that mGBA drew.
#[derive(Clone)]
struct Drawn {
    number: u32,
    /// How many of the frame's changes came before it.
    changes: usize,
    latches: Latches,
    divergences: Vec<Divergence>,
}

#[derive(Clone)]
pub struct Sight {
    follower: Follower,
    /// The hardware as the last line of the picture was drawn.
    video: Video,
    /// The address and flipped bits of each write since the first line was drawn.
    changes: Vec<(u32, u16)>,
    lines: Vec<Drawn>,
    suspects: Vec<Suspect>,
    /// Whether the last frame was of one colour in mGBA, and not on a console.
    last_was_streaked: bool,
}

impl Sight {
    pub fn new() -> Self {
        Self {
            follower: Follower::default(),
            video: Video::new(),
            changes: Vec::new(),
            lines: Vec::new(),
            suspects: Vec::new(),
            last_was_streaked: false,
        }
    }

    /// Takes in a write to a register, the palette or OAM, once it has been given its margin.
    pub fn store(&mut self, write: Write, flipped: u16) {
        self.note_change(write.address, flipped);
        if write.address < PALETTE.start {
            self.follower.store(write, flipped);
        }
        let line = u32::from(write.line);
        let lines = match write.hazard() {
            None => return,
            // A late origin shows in the latches.
            Some(_) if origin_at(write.address).is_some() => return,
            Some(Hazard::SpoilsTop) => 0..2,
            Some(Hazard::Captured) => line + 1..line + 2,
            Some(_) => line..line + 1,
        };
        self.suspects.extend(lines.map(|line| Suspect { line, write, flipped }));
    }

    /// Takes in a write to VRAM. `display` is what DISPCNT holds.
    pub fn store_in_vram(&mut self, write: Write, flipped: u16, display: u16) {
        self.note_change(write.address, flipped);
        if flipped == 0 || write.blank {
            return;
        }
        // A console reads a line's sprite tiles during the line above.
        let is_sprites = sprite_tiles(display).contains(&write.address);
        let first_read = if is_sprites { FIRST_SCAN } else { VBLANK_CYCLES };
        let Some(time) = write.time().checked_sub(first_read) else { return };
        let latest = time / LINE_CYCLES;
        for line in latest.saturating_sub(1)..=latest {
            if write.time() < VBLANK_CYCLES + line * LINE_CYCLES + HBLANK_START {
                let margin = -1 - (time - line * LINE_CYCLES) as i32;
                let write = write.judged(Some(margin), Hazard::Tears);
                self.suspects.push(Suspect { line, write, flipped });
            }
        }
    }

    fn note_change(&mut self, address: u32, flipped: u16) {
        let is_mid_picture = self.lines.last().is_some_and(|line| line.number + 1 < VISIBLE_LINES);
        if is_mid_picture && flipped != 0 {
            self.changes.push((address, flipped));
        }
    }

    /// Takes in a line that mGBA is about to draw. Only a line that `counts` is judged.
    pub fn line(&mut self, line: &Line, counts: bool) {
        let mut divergences = Vec::new();
        let latches = self.follower.line(line, |divergence| divergences.push(divergence));
        if !counts {
            return;
        }
        let (number, changes) = (line.number, self.changes.len());
        self.lines.push(Drawn { number, changes, latches, divergences });
        if number + 1 == VISIBLE_LINES {
            let video = &mut self.video;
            (video.registers, video.palette, video.oam) =
                (*line.registers, *line.palette, *line.oam);
            video.vram.copy_from_slice(line.vram);
        }
    }

    /// Marks the frame's writes that show. `in_oam` are those that the sprite scan disputes.
    pub fn end_frame(&mut self, in_oam: Vec<Suspect>, frame: &mut Frame) {
        self.suspects.extend(in_oam);
        let mut shown = self.writes_that_show();
        // Start-up code often flashes part of a line while the screen is otherwise blank. Nobody
        // sees that unless it goes on from frame to frame.
        let is_streaked = !shown.is_empty() && self.is_one_colour();
        if !mem::replace(&mut self.last_was_streaked, is_streaked) && is_streaked {
            shown.clear();
        }
        give_verdicts(shown, frame);
        self.follower.end_frame();
        self.changes.clear();
        self.lines.clear();
        self.suspects.clear();
    }

    /// Shows `visit` each line from the last to the first, with the hardware as it was then, for
    /// as long as `visit` returns true. Returns whether it always did.
    fn rewind(&self, mut visit: impl FnMut(&Drawn, &mut Video) -> bool) -> bool {
        let (mut video, mut undone) = (self.video.clone(), self.changes.len());
        self.lines.iter().rev().all(|line| {
            let changes = &self.changes[line.changes..undone];
            changes.iter().for_each(|&(address, flipped)| video.flip(address, flipped));
            undone = line.changes;
            visit(line, &mut video)
        })
    }

    fn writes_that_show(&mut self) -> Vec<Write> {
        let mut shown = Vec::new();
        if self.suspects.is_empty() && self.lines.iter().all(|line| line.divergences.is_empty()) {
            return shown;
        }
        self.suspects.sort_by_key(|suspect| (suspect.line, suspect.write.time()));
        self.rewind(|line, video| {
            let before = |number| self.suspects.partition_point(|suspect| suspect.line < number);
            let suspects = &self.suspects[before(line.number)..before(line.number + 1)];
            line.judge(suspects, video, &mut shown);
            true
        });
        shown
    }

    /// Whether mGBA drew every pixel in one colour, leaving aside lines of forced blank.
    fn is_one_colour(&self) -> bool {
        let (mut colour, mut reads) = (None, Reads::new());
        self.rewind(|line, video| {
            let row = picture::draw(video, &line.latches, line.number as usize, &mut reads);
            video.register(DISPCNT) & FORCED_BLANK != 0 || row == [*colour.get_or_insert(row[0]); _]
        })
    }
}

impl Drawn {
    /// Adds to `shown` the writes that make a difference to this line.
    fn judge(&self, suspects: &[Suspect], video: &mut Video, shown: &mut Vec<Write>) {
        let mut divergences = Vec::from_iter(&self.divergences);
        // One write to a window or an origin can spoil line after line, and one line is proof.
        divergences.retain(|divergence| !shown.contains(&divergence.culprit));
        if suspects.is_empty() && divergences.is_empty() {
            return;
        }
        let (y, mut reads) = (self.number as usize, Reads::new());
        let mut row = picture::draw(video, &self.latches, y, &mut reads);
        for Divergence { latches, culprit } in divergences {
            if picture::draw(video, latches, y, &mut reads) != row {
                shown.push(*culprit);
            }
        }
        for &Suspect { write, flipped, .. } in suspects.iter().rev() {
            video.flip(write.address, flipped);
            if reads.may_depend_on(write.address) {
                let earlier = picture::draw(video, &self.latches, y, &mut reads);
                if mem::replace(&mut row, earlier) != earlier {
                    shown.push(write);
                }
            }
        }
        suspects.iter().for_each(|suspect| video.flip(suspect.write.address, suspect.flipped));
    }
}

/// Marks the late writes that are not among those `shown` as harmless, lists the others, and
/// brings the frame's full lists of writes into line.
fn give_verdicts(shown: Vec<Write>, frame: &mut Frame) {
    if shown.is_empty() && frame.late_writes.is_empty() {
        return;
    }
    let key = |write: &Write| (write.time(), write.address);
    let harmless = frame.late_writes.drain(..).map(Write::harmless);
    let verdicts: HashMap<_, _> = harmless.chain(shown).map(|write| (key(&write), write)).collect();
    for write in frame.writes.iter_mut().chain(&mut frame.vram_writes) {
        *write = *verdicts.get(&key(write)).unwrap_or(write);
    }
    frame.late_writes.extend(verdicts.into_values());
    frame.late_writes.sort_by_key(key);
    let margins = frame.late_writes.iter().filter(|write| !write.is_harmless());
    frame.margin = margins.filter_map(Write::margin).chain(frame.margin).min();
}
