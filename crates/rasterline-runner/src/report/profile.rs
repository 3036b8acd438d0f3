use std::{cmp::Reverse, collections::HashMap, fmt};

use crate::{frame::Frame, hardware::FRAME_CYCLES, program::Rom};

/// How one count of cycles was spread over many frames.
#[derive(Clone)]
pub struct Cycles {
    /// How many frames took each count of cycles. It gives an exact median in fixed memory.
    histogram: Vec<u32>,
    frames: u64,
    worst: u32,
}

impl Cycles {
    fn new() -> Self {
        Self { histogram: vec![0; FRAME_CYCLES as usize + 1], frames: 0, worst: 0 }
    }

    fn add(&mut self, cycles: u32) {
        self.histogram[cycles.min(FRAME_CYCLES) as usize] += 1;
        self.frames += 1;
        self.worst = self.worst.max(cycles);
    }

    /// The middle frame's cycles; of two in the middle, the higher. 0 if there were no frames.
    pub fn median(&self) -> u32 {
        let mut seen = 0;
        let is_middle = |&frames: &u32| {
            seen += u64::from(frames);
            seen > self.frames / 2
        };
        self.histogram.iter().position(is_middle).unwrap_or(0) as u32
    }

    /// The most in any frame.
    pub fn worst(&self) -> u32 {
        self.worst
    }
}

/// Where the cycles went over many frames. Its `Display` is a table.
#[derive(Clone)]
#[non_exhaustive]
pub struct Profile {
    rom: Rom,
    by_address: HashMap<u32, u64>,
    /// Frames added.
    pub frames: u64,
    /// Of those, the ones that [lagged](Frame::lagged).
    pub lag_frames: u64,
    /// The number of the first frame with the highest total.
    pub worst_frame: u64,
    /// CPU and DMA together.
    pub total: Cycles,
    /// The CPU, interrupts included.
    pub cpu: Cycles,
    /// The CPU's time in interrupts.
    pub interrupts: Cycles,
    /// DMA.
    pub dma: Cycles,
    /// The least [`Frame::stack_left`].
    pub stack_left: Option<i32>,
}

impl Profile {
    /// A profile of no frames yet. `rom` supplies the names of functions.
    pub fn new(rom: &Rom) -> Self {
        Self {
            rom: rom.clone(),
            by_address: HashMap::new(),
            frames: 0,
            lag_frames: 0,
            worst_frame: 0,
            total: Cycles::new(),
            cpu: Cycles::new(),
            interrupts: Cycles::new(),
            dma: Cycles::new(),
            stack_left: None,
        }
    }

    /// Adds one frame.
    pub fn add(&mut self, frame: &Frame) {
        if self.frames == 0 || frame.cycles() > self.total.worst {
            self.worst_frame = frame.number;
        }
        self.frames += 1;
        self.lag_frames += u64::from(frame.lagged);
        self.total.add(frame.cycles());
        self.cpu.add(frame.cpu_cycles);
        self.interrupts.add(frame.interrupt_cycles);
        self.dma.add(frame.dma_cycles);
        self.stack_left = self.stack_left.into_iter().chain(frame.stack_left).min();

        // Look a function up once for each run of instructions in it, to save time.
        let mut rest = &frame.instructions[..];
        while let Some(&(address, _)) = rest.first() {
            let function = self.rom.function_at(address);
            let (start, size) = function.map_or((address, 1), |f| (f.address, f.size));
            let inside = |(address, _): &&(u32, u32)| address.wrapping_sub(start) < size;
            let (stay, later) = rest.split_at(1 + rest[1..].iter().take_while(inside).count());
            let cycles: u64 = stay.iter().map(|&(_, cycles)| u64::from(cycles)).sum();
            *self.by_address.entry(start).or_default() += cycles;
            rest = later;
        }
    }

    /// Each function's mean cycles a frame, the costliest first. Inlined code counts for its caller.
    /// It is empty unless the frames were run with [`Options::instructions`](crate::Options).
    pub fn functions(&self) -> Vec<(&str, u64)> {
        let mut by_name = HashMap::<_, u64>::new();
        for (&address, cycles) in &self.by_address {
            *by_name.entry(self.rom.name_at(address).unwrap_or("(unnamed)")).or_default() += cycles;
        }
        let mean = |(name, cycles): (_, u64)| (name, (cycles + self.frames / 2) / self.frames);
        let mut functions: Vec<_> = by_name.into_iter().map(mean).collect();
        functions.sort_by_key(|&(name, cycles)| (Reverse(cycles), name));
        functions
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = |cycles| 100.0 * f64::from(cycles) / f64::from(FRAME_CYCLES);
        writeln!(f, "cycles a frame     median            worst")?;
        let rows = [
            ("CPU", &self.cpu),
            ("  in interrupts", &self.interrupts),
            ("DMA", &self.dma),
            ("total", &self.total),
        ];
        for (name, cycles) in rows {
            write!(f, "{name:16}")?;
            for cycles in [cycles.median(), cycles.worst()] {
                write!(f, "{cycles:9} {:5.1}% ", share(cycles))?;
            }
            writeln!(f)?;
        }
        let Self { frames, lag_frames, worst_frame, .. } = self;
        write!(f, "{frames} frames, {lag_frames} lag frames; the worst is frame {worst_frame}")?;
        let statics = "IWRAM's code, statics and heap";
        match self.stack_left {
            Some(left @ 0..) => write!(f, "\nstack: {left} bytes were left above {statics}"),
            Some(left) => write!(f, "\nstack: it ran {} bytes into {statics}", -left),
            None => Ok(()),
        }
    }
}
