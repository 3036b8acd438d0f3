//! Safe wrappers for the C shim around mGBA's core. All of the crate's `unsafe` is in this folder.

#![allow(unsafe_code)]

mod state;

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    ops::Range,
    ptr::NonNull,
    sync::Once,
};

pub use self::state::CoreState;
use crate::hardware::{DISPCNT, Screen};

/// What an [`Event`] reports.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(dead_code, reason = "the shim makes the values")]
pub enum Kind {
    /// A halfword went to an I/O register or to video memory.
    Store,
    /// A DMA channel holds the bus for `value` cycles, to move one unit. `address` is 1 for the
    /// first unit of a copy, and `pc` is the instruction that enabled the channel.
    Dma,
    /// The CPU halts.
    Halt,
    /// The CPU runs, in an interrupt unless `value` is 0.
    Run,
    /// The program is in a loop that only waits.
    Spin,
    /// agb's test harness started or stopped its cycle clock.
    Clock,
    /// A sound FIFO played the low byte of `value`.
    Sample,
    /// The instruction at `pc` took `value` cycles.
    Step,
    /// The stack of user and system mode reaches down to `value`.
    Stack,
    /// agb's allocator has moved the end of its heap in IWRAM to `value`.
    HeapEnd,
    /// `value` went to `size` bytes at `address`, in IWRAM below the stack pointer, which is `pc`.
    BelowStack,
    /// The instruction at `pc` leaves only the interrupts in `value` unmasked.
    Mask,
    /// The CPU enters the handler at `pc`, for the interrupts in `value`.
    Interrupt,
    /// The program read the buttons, outside an interrupt. It comes at most once a frame.
    Buttons,
}

/// What starts a DMA transfer, in the order of the hardware's two bits.
#[repr(u8)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[expect(dead_code, reason = "the shim makes the values")]
pub enum Trigger {
    /// The program itself. The CPU's own stores have this too.
    Now,
    VBlank,
    HBlank,
    /// A sound FIFO, or for DMA3 video capture.
    Special,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    pub kind: Kind,
    /// Cycles since power-on. It wraps every 256 seconds.
    pub time: u32,
    pub address: u32,
    pub value: u32,
    pub pc: u32,
    /// The DMA channel or sound FIFO; -1 for the CPU.
    pub channel: i16,
    /// The bits that a store changed, of those that the hardware has.
    pub flipped: u16,
    /// What DISPCNT held before a store.
    pub display: u16,
    pub size: u8,
    /// What started the transfer that made a store.
    pub trigger: Trigger,
}

/// The video hardware as mGBA draws a line.
#[repr(C)]
pub struct Line<'a> {
    pub registers: &'a [u16; 43],
    pub palette: &'a [u16; 512],
    pub oam: &'a [u16; 512],
    pub vram: &'a [u16; 0xC000],
    pub origins: [[i32; 2]; 2],
    pub number: u32,
}

impl Line<'_> {
    pub fn register(&self, address: u32) -> u16 {
        self.registers[(address - DISPCNT) as usize / 2]
    }
}

/// Receives what happens during a frame.
pub trait Listener {
    fn event(&mut self, event: &Event);
    fn line(&mut self, line: &Line);
    fn log(&mut self, time: u32, level: i32, from_rom: bool, text: &CStr);
}

/// Flags for [`Core::run_frame`].
pub mod flag {
    pub const DRAW: u32 = 1;
    pub const SLOW: u32 = 2;
    pub const AUDIO: u32 = 4;
    pub const STEPS: u32 = 8;
}

#[repr(C)]
struct Callbacks {
    user: *mut c_void,
    event: unsafe extern "C" fn(*mut c_void, &Event),
    line: unsafe extern "C" fn(*mut c_void, &Line),
    log: unsafe extern "C" fn(*mut c_void, u32, c_int, bool, *const c_char),
}

type Shim = NonNull<c_void>;
type Pixels = [u32; Screen::WIDTH * Screen::HEIGHT];
type SaveMemory = [u8; 128 << 10];

unsafe extern "C" {
    safe fn rl_init();
    fn rl_is_multiboot(image: *const u8, size: usize) -> bool;
    fn rl_open(cartridge: *const u8, size: usize, bios: *const u8, bios_size: usize) -> Shim;
    fn rl_save_memory(shim: Shim) -> *mut SaveMemory;
    fn rl_save_size(shim: Shim) -> usize;
    fn rl_copy_save(shim: Shim, from: Shim);
    fn rl_set_clock(shim: Shim, seconds: u64);
    fn rl_start(shim: Shim, entry: u32) -> u32;
    fn rl_run_frame(shim: Shim, keys: u32, flags: u32, callbacks: &Callbacks);
    fn rl_watch_stack(shim: Shim, floor: u32, allocator: u32, allocator_end: u32);
    fn rl_stall(shim: Shim, cycles: u32);
    fn rl_pixels(shim: Shim) -> *const Pixels;
    fn rl_read(shim: Shim, address: u32) -> u16;
    fn rl_write(shim: Shim, address: u32, value: u16);
    fn rl_close(shim: Shim);
}

/// Whether mGBA takes a raw image for a multiboot program.
pub fn is_multiboot(image: &[u8]) -> bool {
    // SAFETY: the slice is only read, and only during the call.
    unsafe { rl_is_multiboot(image.as_ptr(), image.len()) }
}

/// One emulated console. Its pointer is valid from `new` until `drop`.
pub struct Core(Shim);

// SAFETY: a core shares nothing with others, and the shim's thread-local is set anew each frame.
unsafe impl Send for Core {}

impl Core {
    /// Powers on; an empty `cartridge` means that none is inserted, and an empty `bios` mGBA's own.
    pub fn new(cartridge: &[u8], bios: &[u8]) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| rl_init());
        // SAFETY: the shim copies the slices, and aborts rather than return null.
        Self(unsafe { rl_open(cartridge.as_ptr(), cartridge.len(), bios.as_ptr(), bios.len()) })
    }

    /// Gives the cartridge the save memory of another.
    pub fn copy_save(&mut self, from: &Self) {
        // SAFETY: both cores are live, and the borrows keep them apart.
        unsafe { rl_copy_save(self.0, from.0) }
    }

    /// Fills the start of the save memory, which has room for 128 KiB.
    pub fn load_save(&mut self, bytes: &[u8]) {
        // SAFETY: the buffer lives as long as the core, which is borrowed exclusively.
        let memory = unsafe { &mut *rl_save_memory(self.0) };
        memory[..bytes.len()].copy_from_slice(bytes);
    }

    /// The save memory: as much as the kind that the program has used holds, or `at_least` bytes.
    pub fn save(&self, at_least: usize) -> &[u8] {
        // SAFETY: the buffer lives as long as the core, and changes only through `&mut self`.
        let (memory, size) = unsafe { (&*rl_save_memory(self.0), rl_save_size(self.0)) };
        &memory[..size.max(at_least)]
    }

    /// Sets what the cartridge's clock reads, in seconds since 1970. It does not run by itself.
    pub fn set_clock(&mut self, seconds: u64) {
        // SAFETY: the core is live.
        unsafe { rl_set_clock(self.0, seconds) }
    }

    /// Points the CPU at `entry`, and returns the time at which the first frame will end.
    pub fn start(&mut self, entry: u32) -> u32 {
        // SAFETY: the core is live, and mGBA checks the address.
        unsafe { rl_start(self.0, entry) }
    }

    /// Runs until the next VBlank begins.
    pub fn run_frame<L: Listener>(&mut self, keys: u16, flags: u32, listener: &mut L) {
        unsafe extern "C" fn event<L: Listener>(user: *mut c_void, event: &Event) {
            // SAFETY: `user` is the listener, which `run_frame` borrows exclusively.
            unsafe { &mut *user.cast::<L>() }.event(event);
        }
        unsafe extern "C" fn line<L: Listener>(user: *mut c_void, line: &Line) {
            // SAFETY: as for `event`.
            unsafe { &mut *user.cast::<L>() }.line(line);
        }
        unsafe extern "C" fn log<L: Listener>(
            user: *mut c_void,
            time: u32,
            level: c_int,
            from_rom: bool,
            text: *const c_char,
        ) {
            // SAFETY: as for `event`; `vsnprintf` ended the text with a NUL.
            unsafe { (*user.cast::<L>()).log(time, level, from_rom, CStr::from_ptr(text)) };
        }

        let user = std::ptr::from_mut(listener).cast();
        let callbacks = Callbacks { user, event: event::<L>, line: line::<L>, log: log::<L> };
        // SAFETY: the core is live, and the shim uses the callbacks only during this call.
        unsafe { rl_run_frame(self.0, keys.into(), flags, &callbacks) }
    }

    /// Reports each new depth of a stack in IWRAM, and every use of it below `floor`. It reports a
    /// heap above `floor` too: from the state of agb's `allocator`, or else by the stores to it.
    pub fn watch_stack(&mut self, floor: u32, allocator: Option<Range<u32>>) {
        let allocator = allocator.unwrap_or_default();
        // SAFETY: the core is live.
        unsafe { rl_watch_stack(self.0, floor, allocator.start, allocator.end) }
    }

    /// Makes the next read of the keys take `cycles` longer.
    pub fn stall(&mut self, cycles: u32) {
        // SAFETY: the core is live.
        unsafe { rl_stall(self.0, cycles) }
    }

    /// The last picture drawn, as `0x00BBGGRR`.
    pub fn pixels(&self) -> &Pixels {
        // SAFETY: the buffer lives as long as the core, and changes only through `&mut self`.
        unsafe { &*rl_pixels(self.0) }
    }

    /// Reads the halfword that holds `address`, without side effects.
    pub fn read(&self, address: u32) -> u16 {
        // SAFETY: the core is live, and mGBA checks the address.
        unsafe { rl_read(self.0, address & !1) }
    }

    /// Writes the halfword that holds `address`, unseen by the listener.
    pub fn write(&mut self, address: u32, value: u16) {
        // SAFETY: the core is live, and mGBA checks the address.
        unsafe { rl_write(self.0, address & !1, value) }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        // SAFETY: the core is live, and is not used again.
        unsafe { rl_close(self.0) }
    }
}
