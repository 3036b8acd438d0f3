//! The hardware's scan of OAM: whether it has time for each line's sprites, and whether it reads
//! what mGBA draws.
//!
//! A console prepares a line's sprites during the line above, entry by entry. mGBA reads all of OAM
//! as the line's own HBlank begins. They can only differ by the writes that fall in between.

mod steady;

use std::ops::RangeInclusive;

use self::steady::History;
use super::sight::Suspect;
use crate::{
    frame::{Frame, Hazard, SpriteOverflow, Write},
    hardware::{
        HBLANK_START, LINE_CYCLES, VBLANK_CYCLES,
        oam::{ENTRIES, Footprint, Look, Oam, SKIP_CYCLES, look, matrix},
    },
    mgba::Line,
};

/// The cycle of a line on which the scan for the next begins.
const SCAN_START: u32 = 40;
/// When the scan for line 0 begins, in cycles from the frame's start.
pub const FIRST_SCAN: u32 = VBLANK_CYCLES - LINE_CYCLES + SCAN_START;
/// Cycles into a scan at which HBlank begins.
const HBLANK: u32 = HBLANK_START - SCAN_START;
/// Cycles by which a read may miss the time that we work out for it. An affine sprite's attributes
/// and matrix take six reads, over 12 cycles.
const SLACK: u32 = 16;

/// A write that changed OAM after the frame's first scan began.
#[derive(Clone, Copy)]
struct Change {
    write: Write,
    /// Cycles since [`FIRST_SCAN`].
    time: u32,
    flipped: u16,
}

impl Change {
    fn halfword(&self) -> usize {
        (self.write.address & 0x3FF) as usize / 2
    }
}

/// An entry, a store that altered its pixels on one line, and how it looked before and after.
type Alteration<'a> = (usize, &'a [Change], Look, Look);

/// A change that a console may not show on a line where mGBA does.
#[derive(Clone)]
struct Dispute {
    change: Change,
    line: u8,
    hazard: Hazard,
}

#[derive(Clone)]
pub struct Scan {
    /// OAM as the last scan began, and the same decoded.
    oam: Oam,
    footprints: [Footprint; ENTRIES],
    /// What a line would need if it crossed every sprite.
    most_cycles: u32,
    /// The changes that a scan not yet judged may have missed, in order.
    changes: Vec<Change>,
    disputes: Vec<Dispute>,
    history: History,
}

impl Scan {
    pub fn new() -> Self {
        let oam = [0; _];
        let footprints = [Footprint::of(&oam, 0); ENTRIES];
        Self {
            oam,
            footprints,
            most_cycles: footprints.iter().map(|sprite| sprite.most_cycles()).sum(),
            changes: Vec::new(),
            disputes: Vec::new(),
            history: History::new(),
        }
    }

    /// Notes a write to OAM that flipped these bits, `time` cycles into the frame.
    pub fn store(&mut self, write: Write, time: u32, flipped: u16) {
        let Some(time) = time.checked_sub(FIRST_SCAN) else { return };
        let change = Change { write, time, flipped };
        let (line, cycle) = ((time / LINE_CYCLES) as u8, time % LINE_CYCLES);
        self.history.add(change.halfword(), flipped, line, cycle >= HBLANK);
        if flipped != 0 {
            self.changes.push(change);
        }
    }

    /// Judges a line that mGBA is about to draw.
    pub fn line(&mut self, line: &Line) -> Option<SpriteOverflow> {
        self.changes.retain(|change| change.time >= line.number * LINE_CYCLES);
        let display = |bit: u32| line.registers[0] >> bit & 1 != 0;
        let (hblank_free, forced_blank, sprites_on) = (display(5), display(7), display(12));
        if forced_blank || !sprites_on {
            return None;
        }
        if !self.changes.is_empty() || self.oam != *line.oam {
            self.rewind(*line.oam);
        }
        let (line, budget) = (line.number as u8, if hblank_free { 954 } else { 1210 });
        if !self.changes.is_empty() {
            self.dispute(line, budget);
        }
        if self.most_cycles <= budget {
            return None;
        }
        let last = self.footprints.iter().rposition(|sprite| sprite.cycles_on(line).is_some())?;
        let cycles = self.cycles_before(last + 1, line);
        (cycles > budget).then_some(SpriteOverflow { line, cycles, budget })
    }

    /// Undoes the changes in `oam`, to find what OAM held as this line's scan began.
    fn rewind(&mut self, mut oam: Oam) {
        self.changes.iter().for_each(|change| oam[change.halfword()] ^= change.flipped);
        for (entry, footprint) in self.footprints.iter_mut().enumerate() {
            if oam[4 * entry..][..2] != self.oam[4 * entry..][..2] {
                self.most_cycles -= footprint.most_cycles();
                *footprint = Footprint::of(&oam, entry);
                self.most_cycles += footprint.most_cycles();
            }
        }
        self.oam = oam;
    }

    fn cycles_before(&self, entry: usize, line: u8) -> u32 {
        let earlier = self.footprints[..entry].iter();
        earlier.map(|sprite| sprite.cycles_on(line).unwrap_or(SKIP_CYCLES)).sum()
    }

    /// The cycles of its scan in which a line may read `entry`. The hardware fetches ahead, while
    /// it draws the sprite before.
    fn reading(&self, entry: usize, line: u8, budget: u32) -> RangeInclusive<u32> {
        let before = self.footprints[..entry].iter().rev().find_map(|other| other.cycles_on(line));
        let turn = self.cycles_before(entry, line);
        let first = turn.saturating_sub(before.unwrap_or(0) + SLACK);
        first.min(budget)..=(turn + SLACK).min(budget + 10)
    }

    /// Plays the changes since `line`'s scan began, and lists those that alter a sprite on it.
    fn alterations<'a>(&self, changes: &'a [Change], line: u8) -> Vec<Alteration<'a>> {
        let (mut oam, mut altered, mut affected) = (self.oam, Vec::new(), Vec::new());
        let is_drawn = |&entry: &usize| self.footprints[entry].cycles_on(line).is_some();
        // The entries that have been on the line so far. A change to a matrix matters only to those.
        let mut drawn = Vec::from_iter((0..ENTRIES).filter(is_drawn));
        // The halves of a word land together.
        let same_store =
            |a: &Change, b: &Change| a.time == b.time && a.halfword() ^ 1 == b.halfword();
        for store in changes.chunk_by(same_store) {
            let halfword = store[store.len() - 1].halfword();
            let own = halfword / 4;
            affected.push((own, look(&oam, own, line)));
            if halfword % 4 == 3 {
                let uses_it =
                    |&&entry: &&usize| entry != own && matrix(&oam, entry) == Some(halfword / 16);
                let users = drawn.iter().filter(uses_it);
                affected.extend(users.map(|&entry| (entry, look(&oam, entry, line))));
            }
            store.iter().for_each(|change| oam[change.halfword()] ^= change.flipped);
            for (entry, before) in affected.drain(..) {
                let after = look(&oam, entry, line);
                if before != after {
                    altered.push((entry, store, before, after));
                }
                if before.is_none() && after.is_some() && !drawn.contains(&entry) {
                    drawn.push(entry);
                }
            }
        }
        altered
    }

    /// Lists the changes that came after `line`'s scan had read their sprite, or while it did.
    fn dispute(&mut self, line: u8, budget: u32) {
        let mut altered = self.alterations(&self.changes, line);
        altered.sort_by_key(|&(entry, ..)| entry);
        let start = u32::from(line) * LINE_CYCLES;
        for stores in altered.chunk_by(|a, b| a.0 == b.0) {
            let reading = self.reading(stores[0].0, line, budget);
            let cycle = |store: &[Change]| store[0].time - start;
            let unread = &stores[stores.partition_point(|each| cycle(each.1) < *reading.start())..];
            let ([(_, first, read, _), ..], [.., (.., drawn)]) = (unread, unread) else { continue };
            if !reading.contains(&cycle(first)) && read == drawn {
                continue;
            }
            for (_, store, ..) in unread {
                let races = reading.contains(&cycle(store));
                let hazard = if races { Hazard::RacesScan } else { Hazard::CutsSprite };
                let on_show = store.iter().filter(|change| !change.write.blank);
                self.disputes.extend(on_show.map(|&change| Dispute { change, line, hazard }));
            }
        }
    }

    /// Lists the late writes in `frame`, and returns each with the lines that it may spoil. This
    /// waits for the frame's end, as only then is it known which writes were part of a series.
    pub fn end_frame(&mut self, frame: &mut Frame) -> Vec<Suspect> {
        let mut suspects = Vec::new();
        for Dispute { change, line, hazard } in self.disputes.drain(..) {
            let cycle = change.time - u32::from(line) * LINE_CYCLES;
            let one_line_lower =
                hazard == Hazard::CutsSprite && (HBLANK..LINE_CYCLES).contains(&cycle);
            if one_line_lower && self.history.is_steady(change.halfword(), line) {
                frame.sprites_lag_a_line = true;
            } else {
                let write = change.write.judged(Some(-1 - cycle as i32), hazard);
                suspects.push(Suspect { line: line.into(), write, flipped: change.flipped });
            }
        }
        // One write can spoil several sprites, and two lines. It is as late as it is for the first.
        suspects.sort_by_key(|each| (each.write.time(), each.write.address, each.line));
        suspects.dedup_by_key(|each| (each.write.time(), each.write.address, each.line));
        let key = |suspect: &Suspect| (suspect.write.time(), suspect.write.address);
        for lines in suspects.chunk_by_mut(|a, b| key(a) == key(b)) {
            let write = lines[0].write;
            lines.iter_mut().for_each(|suspect| suspect.write = write);
            frame.add_margin(write);
        }
        self.changes.clear();
        self.history.clear();
        suspects
    }
}
