//! Counts video frames, and notes the buttons on each, however busy the main loop is.

use core::cell::Cell;

use agb::external::critical_section::{self, Mutex};
use agb::input::ButtonState;
use agb::interrupt::{Interrupt, InterruptHandler, add_interrupt_handler};

/// Frames remembered: more than the longest load takes on a slow cartridge.
const MEMORY: u32 = 128;

static FRAME: Mutex<Cell<u32>> = Mutex::new(Cell::new(0));
static BUTTONS: Mutex<[Cell<ButtonState>; MEMORY as usize]> =
    Mutex::new([const { Cell::new(ButtonState::empty()) }; MEMORY as usize]);

/// Hands out each video frame once, with the buttons that were down as its VBlank began.
pub struct Clock {
    _handler: InterruptHandler,
    read: u32,
}

impl Clock {
    /// Starts at frame 0. `buttons_on` is called as each frame's VBlank begins, and must not allocate.
    pub fn start(buttons_on: impl Fn(u32) -> ButtonState + Send + Sync + 'static) -> Self {
        // SAFETY: the handler does not allocate.
        let handler = unsafe {
            add_interrupt_handler(Interrupt::VBlank, move |masked| {
                let frame = FRAME.borrow(masked).get().wrapping_add(1);
                FRAME.borrow(masked).set(frame);
                BUTTONS.borrow(masked)[(frame % MEMORY) as usize].set(buttons_on(frame));
            })
        };
        Self { _handler: handler, read: 0 }
    }

    /// The number of the last frame handed out.
    pub fn now(&self) -> u32 {
        self.read
    }

    /// The buttons of the next frame, if it has begun. This masks interrupts for a moment.
    pub fn tick(&mut self) -> Option<ButtonState> {
        critical_section::with(|masked| {
            (self.read != FRAME.borrow(masked).get()).then(|| {
                self.read = self.read.wrapping_add(1);
                BUTTONS.borrow(masked)[(self.read % MEMORY) as usize].get()
            })
        })
    }
}
