use std::{cmp::Reverse, collections::BTreeSet, fmt, ops::RangeInclusive};

use super::Faults;
use crate::{
    frame::{Frame, Holdup, Level, Log, Note, SpriteOverflow, Write, Writer},
    program::Rom,
};

/// Faults count as the start-up's in this many frames from power-on.
pub const START_UP: u64 = 120;

/// The beam audit over many frames. Its `Display` is a report that names each cause of a fault,
/// with those that recur first.
#[derive(Clone)]
#[non_exhaustive]
pub struct Audit {
    rom: Rom,
    last_frame: u64,
    /// Frames added.
    pub frames: u64,
    /// Of those, the ones that [lagged](Frame::lagged). They do not fail the audit.
    pub lag_frames: u64,
    /// Those that [had a picture](Frame::has_picture). With none, nothing has been checked.
    pub picture_frames: u64,
    /// Whether [sprites lagged a line](Frame::sprites_lag_a_line) in any.
    pub sprites_lag_a_line: bool,
    /// The [notes](Frame::notes) of them all.
    pub notes: BTreeSet<Note>,
    /// The smallest [`Frame::margin`].
    pub margin: Option<i32>,
    /// The fewest and the most [lines written](Frame::lines_written) in a frame.
    pub lines_written: Option<RangeInclusive<usize>>,
    /// The late writes that spoil a console's picture.
    pub late_writes: Faults<Write>,
    /// The late writes that [no player could see](Write::is_harmless). They do not fail the audit.
    pub harmless_writes: Faults<Write>,
    /// The lines that had too many sprites.
    pub sprite_overflows: Faults<SpriteOverflow>,
    /// The [errors](Frame::errors) logged.
    pub errors: Faults<Log>,
    /// The first panic or crash, and its frame.
    pub crash: Option<(u64, Log)>,
}

impl Audit {
    /// Why a run with no [picture](Self::picture_frames) fails.
    #[doc(hidden)]
    pub const NO_PICTURE: &str = "the program never showed a picture, so nothing was checked: \
        the ROM may be cut short, or need more frames";

    /// An audit of no frames yet. `rom` supplies the names of functions.
    pub fn new(rom: &Rom) -> Self {
        Self {
            rom: rom.clone(),
            last_frame: 0,
            frames: 0,
            lag_frames: 0,
            picture_frames: 0,
            sprites_lag_a_line: false,
            margin: None,
            lines_written: None,
            notes: BTreeSet::new(),
            late_writes: Faults::new(),
            harmless_writes: Faults::new(),
            sprite_overflows: Faults::new(),
            errors: Faults::new(),
            crash: None,
        }
    }

    /// Adds one frame.
    pub fn add(&mut self, frame: &Frame) {
        self.frames += 1;
        self.lag_frames += u64::from(frame.lagged);
        self.last_frame = frame.number;
        self.picture_frames += u64::from(frame.has_picture);
        self.sprites_lag_a_line |= frame.sprites_lag_a_line;
        self.margin = self.margin.into_iter().chain(frame.margin).min();
        let lines = frame.lines_written.len();
        let (fewest, most) =
            self.lines_written.take().map_or((lines, lines), |so_far| so_far.into_inner());
        self.lines_written = Some(fewest.min(lines)..=most.max(lines));
        self.notes.extend(&frame.notes);
        let late = |harmless| {
            frame.late_writes.iter().filter(move |write| write.is_harmless() == harmless)
        };
        self.late_writes.add(frame.number, late(false));
        self.harmless_writes.add(frame.number, late(true));
        self.sprite_overflows.add(frame.number, &frame.sprite_overflows);
        self.errors.add(frame.number, frame.errors());
        match (&mut self.crash, frame.crash()) {
            (None, Some(log)) => self.crash = Some((frame.number, log.clone())),
            // The panic's message comes last.
            (Some((_, first)), Some(log)) if first.level != Level::Fatal => *first = log.clone(),
            _ => {}
        }
    }

    /// Whether every write that shows was on time, every sprite was drawn, and the program did not crash.
    pub fn on_time(&self) -> bool {
        self.late_writes.count == 0 && self.sprite_overflows.count == 0 && self.crash.is_none()
    }

    /// Whether all was [on time](Self::on_time), and mGBA had no complaint either.
    pub fn passed(&self) -> bool {
        self.on_time() && self.errors.count == 0
    }

    /// If every fault came at start-up, the first frame after them. Start-up lasts two seconds, or
    /// half of the run if that is less. mGBA's complaints count as faults if `complaints` is set.
    #[doc(hidden)]
    pub fn clean_from(&self, complaints: bool) -> Option<u64> {
        let errors = self.errors.last_frame.filter(|_| complaints);
        let last = self.late_writes.last_frame.max(self.sprite_overflows.last_frame).max(errors)?;
        (self.crash.is_none() && last < START_UP && 2 * last < self.last_frame).then_some(last + 1)
    }

    /// The name of the function that made `write`, given an ELF file.
    pub fn function(&self, write: &Write) -> Option<&str> {
        let Writer::Cpu(address) = write.writer else { return None };
        self.rom.name_at(address)
    }

    /// The name of the function that started `holdup`, given an ELF file.
    pub fn starter(&self, holdup: &Holdup) -> Option<&str> {
        self.rom.name_at(holdup.started_at)
    }

    /// A write as the report gives it: with its function, and with what held it up.
    pub fn describe(&self, write: &Write) -> String {
        let inside =
            |name: Option<&str>| name.map(|name| format!(" in {name}")).unwrap_or_default();
        let cause =
            write.holdup.map(|it| format!("\n  held up by {it}{}", inside(self.starter(&it))));
        format!("{write}{}{}", inside(self.function(write)), cause.unwrap_or_default())
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The crash comes first, as the other findings may be only the crash screen's own writes.
        if let Some((frame, log)) = &self.crash {
            writeln!(f, "crashed in frame {frame}: {log}")?;
        }
        let mut findings = self.late_writes.report(|write| self.describe(write));
        findings.extend(self.sprite_overflows.report(ToString::to_string));
        findings.extend(self.errors.report(ToString::to_string));
        findings.sort_by_key(|&(frames, _)| Reverse(frames));
        findings.iter().try_for_each(|(_, text)| writeln!(f, "{text}"))?;
        if self.sprites_lag_a_line {
            writeln!(
                f,
                "note: sprites change from line to line; a console shows that one line lower"
            )?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        writeln!(f, "frames:           {} ({} lagged)", self.frames, self.lag_frames)?;
        writeln!(f, "late writes:      {}", self.late_writes.count)?;
        writeln!(f, "harmless writes:  {}", self.harmless_writes.count)?;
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
