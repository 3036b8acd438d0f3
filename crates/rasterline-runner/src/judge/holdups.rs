//! Remembers what last kept interrupts waiting, to explain a handler's late write. Times here
//! count from power-on.

use crate::{
    frame::{Holdup, HoldupKind},
    hardware::{HBLANK_START, LINE_CYCLES},
};

/// The interrupts that IE has bits for.
const SOURCES: usize = 14;
/// A delay shorter than this is no more than one slow instruction's.
const SHORTEST: u64 = 16;

/// A holdup, and when it ended.
#[derive(Clone, Copy)]
struct Stretch {
    holdup: Holdup,
    end: u64,
}

#[derive(Clone, Default)]
pub struct Holdups {
    /// Each DMA channel's latest copy.
    copies: [Option<Stretch>; 4],
    /// A bit for each interrupt that the CPU would take now.
    unmasked: u16,
    /// For each interrupt that is masked: since when, by what, and from which address.
    masked_since: [Option<(u64, HoldupKind, u32)>; SOURCES],
    /// For each interrupt, the last masked section to have ended.
    sections: [Option<Stretch>; SOURCES],
    /// That section for the interrupt that was taken last.
    before_handler: Option<Stretch>,
}

impl Holdups {
    /// Takes in that a channel moves one unit, which is the first of a copy if `is_first`.
    pub fn dma(&mut self, channel: u8, time: u64, cycles: u32, is_first: bool, started_at: u32) {
        let copy = &mut self.copies[usize::from(channel)];
        let so_far = copy.filter(|_| !is_first).map_or(0, |copy| copy.holdup.cycles);
        let holdup = Holdup { kind: HoldupKind::Dma(channel), cycles: so_far + cycles, started_at };
        *copy = Some(Stretch { holdup, end: time + u64::from(cycles) });
    }

    /// Takes in that the instruction at `pc` leaves only the interrupts in `unmasked` free to run.
    pub fn mask(&mut self, time: u64, unmasked: u16, pc: u32) {
        self.change_mask(time, unmasked, HoldupKind::Masked, pc);
    }

    /// Takes in that the CPU enters `handler` for the interrupts in `pending`.
    pub fn enter(&mut self, time: u64, pending: u16, handler: u32) {
        self.before_handler =
            self.sections.get(pending.trailing_zeros() as usize).copied().flatten();
        self.change_mask(time, 0, HoldupKind::Handler, handler);
    }

    fn change_mask(&mut self, time: u64, unmasked: u16, kind: HoldupKind, pc: u32) {
        let changed = std::mem::replace(&mut self.unmasked, unmasked) ^ unmasked;
        for source in (0..SOURCES).filter(|source| changed >> source & 1 != 0) {
            if unmasked >> source & 1 == 0 {
                self.masked_since[source] = Some((time, kind, pc));
            } else if let Some((start, kind, started_at)) = self.masked_since[source] {
                let cycles = u32::try_from(time.saturating_sub(start)).unwrap_or(u32::MAX);
                let holdup = Holdup { kind, cycles, started_at };
                self.sections[source] = Some(Stretch { holdup, end: time });
            }
        }
    }

    /// What delayed a handler's write, made at `time` and `late` cycles late. It is whatever took
    /// the most time since the HBlank that the write missed, if that explains half of the lateness.
    pub fn explain(&self, time: u64, late: u32) -> Option<Holdup> {
        let hblank = time.saturating_sub((late + LINE_CYCLES - HBLANK_START).into());
        let delay = |stretch: &Stretch| {
            stretch.end.saturating_sub(hblank).min(stretch.holdup.cycles.into())
        };
        let longest =
            self.copies.into_iter().chain([self.before_handler]).flatten().max_by_key(delay)?;
        (delay(&longest) >= SHORTEST.max(u64::from(late) / 2)).then_some(longest.holdup)
    }
}
