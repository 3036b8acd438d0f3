//! Counting and grouping faults, in memory that does not grow with the run.

use std::{cmp::Reverse, collections::HashMap, fmt};

use crate::{
    frame::{Hazard, HoldupKind, Log, SpriteOverflow, Write, Writer},
    hardware::{PALETTE, VRAM},
};

/// Examples kept of each kind of fault, and findings listed.
const EXAMPLES: usize = 20;
/// Findings kept of each kind. Beyond this many, a new one replaces one that did not recur.
const FINDINGS: usize = 256;

/// A count of one kind of fault, with the first 20 of them and a [`Finding`] for each cause.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Faults<T> {
    /// How many there were.
    pub count: u64,
    /// The first, each with the number of its frame.
    pub first: Vec<(u64, T)>,
    pub(crate) last_frame: Option<u64>,
    findings: HashMap<Cause, Finding<T>>,
}

/// The faults that have one cause: the late writes of one instruction or DMA channel to one
/// register (or to a palette, VRAM or OAM) with one [holdup](Write::holdup), all sprite overflows, or one complaint.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding<T> {
    /// How many there were.
    pub count: u64,
    /// How many frames had one.
    pub frames: u64,
    /// The first of those frames.
    pub first_frame: u64,
    /// The last.
    pub last_frame: u64,
    /// The latest write or fullest line, with the number of its frame.
    pub worst: (u64, T),
    /// Its first fault's place in the run, which keeps the order the same on every run.
    serial: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    /// The writer, the register or block of memory, the hazard, and what held the write up.
    Write(Writer, u32, Option<Hazard>, Option<(HoldupKind, u32)>),
    Sprites,
    Text(String),
}

pub trait Fault: Clone {
    fn cause(&self) -> Cause;
    fn severity(&self) -> u32;
}

impl Fault for Write {
    fn cause(&self) -> Cause {
        // One copy to a palette, to VRAM or to OAM is one finding.
        let block = match self.address {
            address if address < PALETTE.start => address,
            address if PALETTE.contains(&address) => address & !0x1FF,
            address if VRAM.contains(&address) => VRAM.start,
            address => address & !0x3FF,
        };
        let holdup = self.holdup.map(|holdup| (holdup.kind, holdup.started_at));
        Cause::Write(self.writer, block, self.hazard(), holdup)
    }

    fn severity(&self) -> u32 {
        self.cycles_late().unwrap_or(0)
    }
}

impl Fault for SpriteOverflow {
    fn cause(&self) -> Cause {
        Cause::Sprites
    }

    fn severity(&self) -> u32 {
        self.cycles - self.budget
    }
}

impl Fault for Log {
    fn cause(&self) -> Cause {
        // mGBA puts the address after a colon.
        Cause::Text(self.text.split(':').next().unwrap_or_default().to_owned())
    }

    fn severity(&self) -> u32 {
        self.level as u32
    }
}

impl<T> Faults<T> {
    pub(crate) fn new() -> Self {
        Self { count: 0, first: Vec::new(), last_frame: None, findings: HashMap::new() }
    }

    /// Up to 256 findings. Those that recur in the most frames come first.
    pub fn findings(&self) -> Vec<&Finding<T>> {
        let mut findings = Vec::from_iter(self.findings.values());
        findings.sort_by_key(|found| (Reverse((found.frames, found.count)), found.serial));
        findings
    }

    pub(crate) fn add<'a>(&mut self, frame: u64, faults: impl IntoIterator<Item = &'a T>)
    where
        T: Fault + 'a,
    {
        for fault in faults {
            self.count += 1;
            self.last_frame = Some(frame);
            if self.first.len() < EXAMPLES {
                self.first.push((frame, fault.clone()));
            }
            self.file(frame, fault);
        }
    }

    fn file(&mut self, frame: u64, fault: &T)
    where
        T: Fault,
    {
        let cause = fault.cause();
        if let Some(found) = self.findings.get_mut(&cause) {
            found.count += 1;
            found.frames += u64::from(found.last_frame != frame);
            found.last_frame = frame;
            if fault.severity() > found.worst.1.severity() {
                found.worst = (frame, fault.clone());
            }
            return;
        }
        if self.findings.len() == FINDINGS {
            let stale =
                self.findings.values().filter(|old| old.frames == 1 && old.last_frame < frame);
            let Some(newest) = stale.map(|old| old.serial).max() else { return };
            self.findings.retain(|_, old| old.serial != newest);
        }
        let (first_frame, last_frame, worst) = (frame, frame, (frame, fault.clone()));
        let found =
            Finding { count: 1, frames: 1, first_frame, last_frame, worst, serial: self.count };
        self.findings.insert(cause, found);
    }

    /// The findings worth listing: the frames that each recurs in, and its text.
    pub(crate) fn report(&self, describe: impl Fn(&T) -> String) -> Vec<(u64, String)> {
        let findings = self.findings();
        let listed = &findings[..findings.len().min(EXAMPLES)];
        let text = |found: &Finding<T>| {
            format!("frame {}, {}{}", found.worst.0, describe(&found.worst.1), Extent(found))
        };
        let mut report = Vec::from_iter(listed.iter().map(|found| (found.frames, text(found))));
        let others = self.count - listed.iter().map(|found| found.count).sum::<u64>();
        if let (1.., Some((_, last))) = (others, report.last_mut()) {
            *last += &format!("\nand {others} more, with other causes");
        }
        report
    }
}

/// How often a finding came, as a line to follow its worst fault.
struct Extent<'a, T>(&'a Finding<T>);

impl<T> fmt::Display for Extent<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Finding { count, frames, first_frame: first, last_frame: last, .. } = self.0;
        match (count, frames) {
            (1, _) => Ok(()),
            (_, 1) => write!(f, "\n  the worst of {count}, all in that frame"),
            _ => write!(f, "\n  the worst of {count}, in {frames} frames from {first} to {last}"),
        }
    }
}
