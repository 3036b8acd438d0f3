//! Times the engine's writes on the console itself.
//!
//! Timer 3 has the period of a line, and so gives the beam's cycle. The handler is patched to read
//! it straight after each row's last store. A burst of DMA0 is timed by DMA3, which comes next and
//! copies the timer to a log.

use alloc::boxed::Box;
use core::{arch::global_asm, cell::Cell};

use agb::external::critical_section;
use agb::interrupt::{Interrupt, add_interrupt_handler};
use agb::timer::{Divider, Timer};
use voladdress::{Safe, Unsafe, VolAddress, VolBlock, VolSeries};

use super::{DMA_CONTROL, VCOUNT};

const LINE_CYCLES: u16 = 1232;
/// The last cycle of a line, counted from its HBlank flag.
const DEADLINE: u16 = 224;
/// From a row's last store to the probe's look at the timer, beyond what the look itself takes.
const CALL_CYCLES: u16 = 3;
/// A burst ends this much longer after the flag than it holds DMA3 up.
const DMA_DELAY: u16 = 3;
/// The period of the mixer's timer 0, and how long after a sample its DMA may still be running.
const SAMPLE_CYCLES: u16 = 512;
const SOUND_DMA_CYCLES: u16 = 48;

// SAFETY: these are DISPSTAT with VCOUNT; the timers' counts; and DMA3's source, destination and
// control.
const BEAM: VolAddress<u32, Safe, ()> = unsafe { VolAddress::new(0x0400_0004) };
const TIMERS: VolSeries<u16, Safe, (), 4, 4> = unsafe { VolSeries::new(0x0400_0100) };
const DMA3: VolBlock<u32, Safe, Unsafe, 3> = unsafe { VolBlock::new(0x0400_00D4) };
/// One halfword, from a fixed address, in every HBlank.
const AT_EACH_HBLANK: u32 = 0xA300_0001;

/// The top byte of the `beq` that ends a row, and of the `bl` that replaces it.
const BRANCH_IF_EQUAL: u32 = 0x0A00_0000;
const CALL: u32 = 0xEB00_0000;

global_asm!(include_str!("stopwatch.s"), LINE_CYCLES = const LINE_CYCLES, DEADLINE = const DEADLINE, CALL_CYCLES = const CALL_CYCLES);

/// Addresses in the engine's handler.
#[repr(C)]
struct Handler {
    row_ends: [usize; 3],
    next_step: u32,
}

unsafe extern "C" {
    // SAFETY: the engine's `frame.s` defines it, with this layout.
    #[link_name = "rasterline_row_ends"]
    safe static HANDLER: Handler;
    // SAFETY: `stopwatch.s` defines it, with this many instructions.
    #[link_name = "stopwatch_probe"]
    safe static PROBE_CODE: [u32; 14];
}

#[repr(C)]
struct Probe {
    code: [u32; 14],
    next_step: u32,
    /// The timer's count as HBlank begins.
    flag: Cell<u32>,
    /// The most cycles after that at which a row has ended, or 0 if there has been none.
    latest: Cell<u32>,
    late_rows: Cell<u32>,
}

/// What the stopwatch saw.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub late_rows: u32,
    /// The fewest cycles that a row had to spare, if there was a row. A late one has less than 0.
    pub margin: Option<i32>,
}

pub struct Stopwatch<'a> {
    probe: &'a Probe,
    /// The timer's count after each line's burst, or 0, which it never has.
    log: Box<[Cell<u16>; 160]>,
    /// The cycles from a sample to the flag of the log's first line.
    since_sample: u16,
    latest_burst: u16,
}

impl Stopwatch<'_> {
    /// Times every row while `work` runs. No effect may be on screen before or after.
    #[inline(never)] // The probe is on the stack, which is in IWRAM.
    pub fn during<R>(mut timer_3: Timer, work: impl FnOnce(&mut Stopwatch) -> R) -> R {
        let [flag, latest, late_rows] = Default::default();
        let Handler { row_ends, next_step } = HANDLER;
        let probe = Probe { code: PROBE_CODE, next_step, flag, latest, late_rows };
        let log = Box::new([const { Cell::new(0) }; _]);
        let mut stopwatch = Stopwatch { probe: &probe, log, since_sample: 0, latest_burst: 0 };
        // This keeps DMA3 inside the log, and hands it back before the mixer needs it.
        // SAFETY: the handler does not allocate.
        let _stop =
            unsafe { add_interrupt_handler(Interrupt::VBlank, |_| DMA_CONTROL[3].write(0)) };

        // Its first period is half a line, so that it wraps far from every row.
        timer_3.set_divider(Divider::Divider1).set_overflow_amount(LINE_CYCLES / 2);
        wait_for_line(100);
        timer_3.set_enabled(true).set_overflow_amount(LINE_CYCLES);
        stopwatch.find_flag();

        let entry = (&raw const probe).expose_provenance();
        let replaced = row_ends.map(|address| {
            let call = CALL | (entry.wrapping_sub(address + 8) as u32) << 6 >> 8;
            // SAFETY: no row is being written. The probe keeps every register that the handler
            // needs there, does what it replaces, and is taken out again below.
            let was = unsafe { swap(address, call) };
            assert!(
                was & 0xFF00_0000 == BRANCH_IF_EQUAL,
                "the handler's rows do not end where it says"
            );
            (address, was)
        });
        let result = work(&mut stopwatch);
        for (address, was) in replaced {
            // SAFETY: this is the handler's own instruction.
            unsafe { swap(address, was) };
        }
        DMA_CONTROL[3].write(0);
        timer_3.set_enabled(false);
        result
    }

    /// Times the coming frame's bursts, of which it must have some. Call it once the mixer has finished with DMA3.
    pub fn watch_dma(&mut self) {
        // A burst stops the CPU, so a row of the handler's ends after it, and is the one to time.
        if read(&self.probe.latest) == 0 {
            self.read_log();
            self.start_log();
        }
    }

    /// What it has seen since the last call. No effect may be on screen.
    pub fn take(&mut self) -> Timing {
        self.read_log();
        let latest = take(&self.probe.latest).max(core::mem::take(&mut self.latest_burst).into());
        let margin = (latest != 0).then(|| i32::from(DEADLINE) - latest as i32);
        // In mGBA the picture can slip a few cycles against the timers.
        self.find_flag();
        Timing { late_rows: take(&self.probe.late_rows), margin }
    }

    /// Makes one row late, by masking interrupts as it falls due. Rows must be streaming.
    pub fn hold_up_a_row(&self) {
        wait_for_line(79);
        critical_section::with(|_| wait_for_line(80));
    }

    /// Logs a few lines that have no burst.
    fn find_flag(&mut self) {
        wait_for_line(227);
        self.start_log();
        wait_for_line(16);
        DMA_CONTROL[3].write(0);
        let flag = self.log.iter().map(take).filter(|&count| count != 0).min();
        write(&self.probe.flag, flag.unwrap_or(0).into());
    }

    fn start_log(&mut self) {
        self.since_sample = self.next_flag_since_sample();
        let timer_3 = TIMERS.index(3).as_usize() as u32;
        let log = self.log.as_ptr().expose_provenance() as u32;
        for (register, value) in DMA3.iter().zip([timer_3, log, AT_EACH_HBLANK]) {
            // SAFETY: the log has an entry for each HBlank until VBlank stops the copying.
            unsafe { register.write(value) };
        }
    }

    fn read_log(&mut self) {
        DMA_CONTROL[3].write(0);
        let (flag, mut since_sample) = (self.probe.flag.get() as u16, self.since_sample);
        for entry in self.log.iter() {
            let count = take(entry);
            let burst = count.saturating_sub(flag) + DMA_DELAY;
            // Just after a sample, the sound's DMA can come between DMA0 and DMA3.
            let is_alone = (since_sample + burst) % SAMPLE_CYCLES > burst + SOUND_DMA_CYCLES;
            if count != 0 && is_alone {
                self.latest_burst = self.latest_burst.max(burst);
            }
            since_sample = (since_sample + LINE_CYCLES) % SAMPLE_CYCLES;
        }
    }

    /// The cycles from a sample to the flag of the next visible line to have one.
    fn next_flag_since_sample(&self) -> u16 {
        let line_of_next_flag = || {
            let status = BEAM.read();
            (status >> 16) + (status >> 1 & 1)
        };
        let (next_line, sound, beam) = loop {
            let now = (line_of_next_flag(), TIMERS.index(0).read(), TIMERS.index(3).read());
            if now.0 == line_of_next_flag() {
                break now;
            }
        };
        let line = u32::from(LINE_CYCLES);
        let since_flag = (u32::from(beam) + line - self.probe.flag.get()) % line;
        let lines = if next_line < 160 { 1 } else { 1 + 228 - next_line };
        ((u32::from(sound) + lines * line - since_flag) % u32::from(SAMPLE_CYCLES)) as u16
    }
}

fn wait_for_line(line: u16) {
    while VCOUNT.read() == line {}
    while VCOUNT.read() != line {}
}

/// Reads what the probe or DMA writes, behind the compiler's back.
fn read<T: Copy>(cell: &Cell<T>) -> T {
    // SAFETY: the pointer is a reference's.
    unsafe { cell.as_ptr().read_volatile() }
}

fn write<T>(cell: &Cell<T>, value: T) {
    // SAFETY: as for `read`.
    unsafe { cell.as_ptr().write_volatile(value) }
}

fn take<T: Copy + Default>(cell: &Cell<T>) -> T {
    let value = read(cell);
    write(cell, T::default());
    value
}

/// Replaces an instruction in IWRAM, and returns it.
///
/// # Safety
/// The code must stay sound, and must not run meanwhile.
unsafe fn swap(address: usize, instruction: u32) -> u32 {
    let place = address as *mut u32;
    // SAFETY: the caller vouches for it.
    unsafe {
        let was = place.read_volatile();
        place.write_volatile(instruction);
        was
    }
}
