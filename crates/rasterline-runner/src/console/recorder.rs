//! Turns the core's events into a [`Frame`].

use std::{ffi::CStr, mem};

use super::Options;
use crate::{
    frame::{Activity, Frame, Level, LineState, Log, LogSource, Write, Writer},
    hardware::{DISPCNT, FORCED_BLANK, FRAME_CYCLES, OAM, VBLANK_CYCLES, VRAM, video_address},
    judge::{self, Deadlines, Holdups, Notes, Pace, Scan, Sight, Stack, Tracker},
    mgba::{Event, Kind, Line, Listener, Trigger},
};

/// A crashed program draws a complaint from mGBA with every instruction.
const COMPLAINTS_A_FRAME: u32 = 16;
/// agb sends a longer message in lines of this size, of which only the last has the message's level.
const PIECE: usize = 256;

#[derive(Clone)]
pub struct Recorder {
    pub options: Options,
    frame: Frame,
    /// When this frame began, in cycles since power-on. Negative for frame 0.
    start: i64,
    /// Events that belong to the next frame. mGBA stops between instructions, a few cycles into it.
    overrun: Vec<Event>,
    tracker: Tracker,
    deadlines: Deadlines,
    sprites: Scan,
    sight: Sight,
    notes: Notes,
    holdups: Holdups,
    pace: Pace,
    /// Until the program sets DISPCNT, the picture is not its own.
    display_is_set: bool,
    complaints: u32,
    /// The program's last lines, while each has been a whole [`PIECE`].
    pieces: Vec<u8>,
    stack: Stack,
    /// The place in this frame's log, and the time, at which the stack overflowed.
    overflow: Option<(usize, u64)>,
    /// After a panic, an overflow would only hide its message.
    has_crashed: bool,
}

impl Recorder {
    pub fn new(options: Options, first_frame_end: u32, stack: Stack) -> Self {
        Self {
            options,
            frame: Frame::default(),
            start: i64::from(first_frame_end) - i64::from(FRAME_CYCLES),
            overrun: Vec::new(),
            tracker: Tracker { cursor: FRAME_CYCLES - first_frame_end, ..Tracker::default() },
            deadlines: Deadlines::default(),
            sprites: Scan::new(),
            sight: Sight::new(),
            notes: Notes::new(),
            holdups: Holdups::default(),
            pace: Pace::default(),
            display_is_set: false,
            complaints: 0,
            pieces: Vec::new(),
            stack,
            overflow: None,
            has_crashed: false,
        }
    }

    /// Numbers its frames on from those of `earlier`.
    pub fn follow(&mut self, earlier: &Self) {
        self.frame.number = earlier.frame.number;
    }

    /// The number of the frame that runs next.
    pub fn frame_number(&self) -> u64 {
        self.frame.number
    }

    pub fn begin_frame(&mut self) {
        self.deadlines = Deadlines::default();
        self.frame.lagged = true;
        self.complaints = 0;
        self.tracker.keep_spans = self.options.spans;
        for event in mem::take(&mut self.overrun) {
            self.event(&event);
        }
    }

    pub fn end_frame(&mut self) -> Frame {
        self.tracker.end_frame(&mut self.frame);
        self.pace.end_frame(&mut self.frame);
        let in_oam = self.sprites.end_frame(&mut self.frame);
        self.sight.end_frame(in_oam, &mut self.frame);
        self.frame.stack_left = self.stack.left();
        // The overflow's message is written now, so that it gives the frame's deepest reach. In the
        // log it goes where the overflow happened, before any errors that it caused.
        if let Some((place, time)) = self.overflow.take()
            && let Some(text) = self.stack.overflow(self.frame.number)
        {
            let log = Log { source: LogSource::Mgba, level: Level::Fatal, time, text };
            self.frame.logs.insert(place, log);
        }
        self.start += i64::from(FRAME_CYCLES);
        let next = Frame { number: self.frame.number + 1, ..Frame::default() };
        mem::replace(&mut self.frame, next)
    }

    /// Cycles from this frame's start to a reading of the core's wrapping clock.
    fn offset(&self, time: u32) -> u32 {
        (time.wrapping_sub(self.start as u32) as i32).max(0) as u32
    }

    fn since_power_on(&self, time: u32) -> u64 {
        (self.start + i64::from(self.offset(time))) as u64
    }

    /// The text of a line that the program logged. A fatal line is joined to the pieces before it.
    fn joined(&mut self, level: Level, line: &[u8]) -> Vec<u8> {
        let mut pieces = mem::take(&mut self.pieces);
        pieces.extend(line);
        match level {
            Level::Fatal => return pieces,
            Level::Info if line.len() == PIECE && pieces.len() < 64 * PIECE => self.pieces = pieces,
            _ => {}
        }
        line.into()
    }

    fn stack_reached(&mut self, event: &Event) {
        self.stack.reach(event.value);
        if !self.has_crashed && self.stack.left().is_some_and(|left| left < 0) {
            self.has_crashed = true;
            self.overflow = Some((self.frame.logs.len(), self.since_power_on(event.time)));
        }
    }

    fn store(&mut self, event: &Event, time: u32) {
        let Some(address) = video_address(event.address) else { return };
        let writer = u8::try_from(event.channel).map_or(Writer::Cpu(event.pc), Writer::Dma);
        let blank = event.display & FORCED_BLANK != 0 || !self.display_is_set;
        let write = Write::new(time, address, event.value as u16, writer, blank);
        self.display_is_set |= address == DISPCNT;

        let is_in_handler = self.tracker.cpu == Activity::Interrupt;
        self.pace.video.done_this_frame |= !is_in_handler && event.trigger == Trigger::Now;
        if VRAM.contains(&address) {
            self.sight.store_in_vram(write, event.flipped, event.display);
            return self.frame.vram_writes.extend(self.options.vram.then_some(write));
        }

        let mut write = self.deadlines.judge(write, event.flipped);
        if event.trigger == Trigger::Special && writer == Writer::Dma(3) {
            write = judge::captured(write, event.flipped);
        } else if let Some(late) =
            write.cycles_late().filter(|_| is_in_handler && event.trigger == Trigger::Now)
        {
            write.holdup = self.holdups.explain(self.since_power_on(event.time), late);
        }
        self.sight.store(write, event.flipped);
        self.notes.store(address);
        if OAM.contains(&address) {
            self.sprites.store(write, time, event.flipped);
        }
        let frame = &mut self.frame;
        frame.add_margin(write);
        if write.is_in_hblank() && frame.lines_written.last() != Some(&write.line) {
            frame.lines_written.push(write.line);
        }
        if self.options.writes {
            frame.writes.push(write);
        }
    }
}

impl Listener for Recorder {
    fn event(&mut self, event: &Event) {
        let time = self.offset(event.time);
        // A mark of agb's clock stays in this frame, to keep its order among the log's lines.
        if time >= FRAME_CYCLES && event.kind != Kind::Clock {
            return self.overrun.push(*event);
        }
        let now = self.since_power_on(event.time);
        let (tracker, frame) = (&mut self.tracker, &mut self.frame);
        match event.kind {
            Kind::Store => self.store(event, time),
            Kind::Dma => {
                tracker.advance(time, frame);
                tracker.dma = (event.channel as u8, time.saturating_add_signed(event.value as i32));
                let (cycles, is_first) = ((event.value as i32).max(0) as u32, event.address != 0);
                self.holdups.dma(event.channel as u8, now, cycles, is_first, event.pc);
            }
            Kind::Halt | Kind::Run => {
                tracker.advance(time, frame);
                tracker.cpu = match (event.kind, event.value) {
                    (Kind::Halt, _) => Activity::Halted,
                    (_, 0) => Activity::Program,
                    _ => Activity::Interrupt,
                };
            }
            Kind::Spin => frame.lagged &= time < VBLANK_CYCLES,
            Kind::Sample => frame.audio[event.channel as usize].push(event.value as i8),
            Kind::Step => frame.instructions.push((event.pc, event.value)),
            Kind::Stack => self.stack_reached(event),
            Kind::HeapEnd => self.stack.heap.set_end(event.value),
            Kind::BelowStack => {
                let place = event.address..event.address + u32::from(event.size);
                self.stack.heap.store(place, event.value, event.pc);
            }
            Kind::Mask => self.holdups.mask(now, event.value as u16, event.pc),
            Kind::Interrupt => self.holdups.enter(now, event.value as u16, event.pc),
            Kind::Buttons => self.pace.buttons.done_this_frame = true,
            Kind::Clock => frame.clock_marks.push(now),
        }
    }

    fn line(&mut self, line: &Line) {
        self.sight.line(line, self.display_is_set);
        if self.display_is_set {
            self.notes.line(line, &mut self.frame);
            self.frame.sprite_overflows.extend(self.sprites.line(line));
            self.frame.has_picture |= line.registers[0] & FORCED_BLANK == 0;
        }
        if self.options.lines {
            let Line { registers: &registers, palette: &palette, oam: &oam, origins, .. } = *line;
            self.frame.lines.push(LineState { registers, palette, oam, origins });
        }
    }

    fn log(&mut self, time: u32, level: i32, from_rom: bool, text: &CStr) {
        // mGBA's levels are single bits.
        let level = match level {
            0x01 => Level::Fatal,
            0x02 | 0x40 => Level::Error,
            0x04 => Level::Warning,
            0x08 => Level::Info,
            _ => Level::Debug,
        };
        if !from_rom {
            // That is the clock of agb's test harness, which we provide and mGBA does not know.
            if text.to_bytes().ends_with(b"I/O register: FFF800") {
                return;
            }
            self.complaints += 1;
            let already_fatal = || self.frame.logs.last().is_some_and(|log| log.level == level);
            if self.complaints > COMPLAINTS_A_FRAME && (level != Level::Fatal || already_fatal()) {
                return;
            }
        }
        let text =
            if from_rom { self.joined(level, text.to_bytes()) } else { text.to_bytes().into() };
        let log = Log {
            source: if from_rom { LogSource::Program } else { LogSource::Mgba },
            level,
            time: self.since_power_on(time),
            text: String::from_utf8_lossy(&text).into_owned(),
        };
        self.has_crashed |= log.is_crash();
        self.frame.logs.push(log);
    }
}
