use std::{fmt, ops::RangeInclusive};

use crate::{Frame, Level, Log, Rom, SpriteOverflow, Write, Writer};

/// Examples kept of each kind of fault, so that a long run takes no more memory than a short one.
const EXAMPLES: usize = 20;

/// The beam audit over many frames. Its `Display` is a report that names the first faults.
#[derive(Clone)]
#[non_exhaustive]
pub struct Audit {
    rom: Rom,
    /// Frames added.
    pub frames: u64,
    /// Of those, the ones that [lagged](Frame::lagged). They do not fail the audit.
    pub lag_frames: u64,
    /// The smallest [`Frame::margin`].
    pub margin: Option<i32>,
    /// The fewest and the most [lines written](Frame::lines_written) in a frame.
    pub lines_written: Option<RangeInclusive<usize>>,
    /// The writes that were late.
    pub late_writes: Faults<Write>,
    /// The lines that had too many sprites.
    pub sprite_overflows: Faults<SpriteOverflow>,
    /// The [errors](Frame::errors) logged.
    pub errors: Faults<Log>,
    /// The first panic or crash, and its frame.
    pub crash: Option<(u64, Log)>,
}

/// A count of one kind of fault, with the first 20 of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Faults<T> {
    /// How many there were.
    pub count: u64,
    /// The first, each with the number of its frame.
    pub first: Vec<(u64, T)>,
}

impl<T: Clone> Faults<T> {
    fn new() -> Self {
        Self { count: 0, first: Vec::new() }
    }

    fn add<'a>(&mut self, frame: u64, faults: impl IntoIterator<Item = &'a T>)
    where
        T: 'a,
    {
        for fault in faults {
            self.count += 1;
            if self.first.len() < EXAMPLES {
                self.first.push((frame, fault.clone()));
            }
        }
    }

    fn list(&self, f: &mut fmt::Formatter, describe: impl Fn(&T) -> String) -> fmt::Result {
        for (frame, fault) in &self.first {
            writeln!(f, "frame {frame}, {}", describe(fault))?;
        }
        match self.count - self.first.len() as u64 {
            0 => Ok(()),
            more => writeln!(f, "and {more} more"),
        }
    }
}

impl Audit {
    /// An audit of no frames yet. `rom` supplies the names of functions.
    pub fn new(rom: &Rom) -> Self {
        Self {
            rom: rom.clone(),
            frames: 0,
            lag_frames: 0,
            margin: None,
            lines_written: None,
            late_writes: Faults::new(),
            sprite_overflows: Faults::new(),
            errors: Faults::new(),
            crash: None,
        }
    }

    /// Adds one frame.
    pub fn add(&mut self, frame: &Frame) {
        self.frames += 1;
        self.lag_frames += u64::from(frame.lagged);
        self.margin = self.margin.into_iter().chain(frame.margin).min();
        let lines = frame.lines_written.len();
        let (fewest, most) =
            self.lines_written.take().map_or((lines, lines), |so_far| so_far.into_inner());
        self.lines_written = Some(fewest.min(lines)..=most.max(lines));
        self.late_writes.add(frame.number, &frame.late_writes);
        self.sprite_overflows.add(frame.number, &frame.sprite_overflows);
        self.errors.add(frame.number, frame.errors());
        if self.crash.is_none() {
            let fatal = frame.errors().find(|log| log.level == Level::Fatal);
            self.crash = fatal.map(|log| (frame.number, log.clone()));
        }
    }

    /// Whether every write was on time, every sprite was drawn, and the program did not crash.
    pub fn on_time(&self) -> bool {
        self.late_writes.count == 0 && self.sprite_overflows.count == 0 && self.crash.is_none()
    }

    /// Whether all was [on time](Self::on_time), and mGBA had no complaint either.
    pub fn passed(&self) -> bool {
        self.on_time() && self.errors.count == 0
    }

    /// The name of the function that made `write`, given an ELF file.
    pub fn function(&self, write: &Write) -> Option<&str> {
        let Writer::Cpu(address) = write.writer else { return None };
        self.rom.name_at(address)
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.late_writes.list(f, |write| match self.function(write) {
            Some(function) => format!("{write} in {function}"),
            None => write.to_string(),
        })?;
        self.sprite_overflows.list(f, ToString::to_string)?;
        self.errors.list(f, ToString::to_string)?;
        if let Some((frame, log)) = &self.crash {
            writeln!(f, "crashed in frame {frame}: {log}")?;
        }
        writeln!(f, "frames:           {} ({} lagged)", self.frames, self.lag_frames)?;
        writeln!(f, "late writes:      {}", self.late_writes.count)?;
        writeln!(f, "sprite overflows: {}", self.sprite_overflows.count)?;
        writeln!(f, "errors logged:    {}", self.errors.count)?;
        if let Some(lines) = &self.lines_written {
            writeln!(f, "lines written:    {} to {} a frame", lines.start(), lines.end())?;
        }
        match self.margin {
            Some(margin) => write!(f, "smallest margin:  {margin} cycles"),
            None => write!(f, "smallest margin:  none, as no write had a deadline"),
        }
    }
}
