//! The adapter for games in C. `rasterline-c` is its only user, and it may change in any release.
//!
//! Such a game writes its registers itself and waits for VBlank itself. So each frame *states* the
//! resting value of any unreadable register that an effect claims, and a commit returns at once: the
//! next VBlank's interrupt writes the stated values and changes the effects.

use core::ops::Range;

pub use crate::hw::c::{has_hblank, is_in_handler, is_in_irq_mode, ready_memory};
use crate::{
    Affine, AffineLayer, Error, LineTable, Register, Setup, Span,
    hw::{
        c, engine,
        registers::{address, read_setup},
    },
    lines::{Cells, iwram},
    table::{Kind, Lines, Request, flag},
    value::{EFFECT_COLOUR, sealed::Halfword},
};

/// The engine, in a C game.
pub type Raster = crate::Raster<C>;

/// The halfword registers that cannot be read: eight scrolls, four of the windows', MOSAIC and BLDY.
const UNREADABLE: usize = 14;

/// What the frame has stated.
#[repr(C)] // The counts come first, within reach of Thumb's short offsets.
pub struct C {
    count: u8,
    has_transform: [bool; 2],
    /// What [`read_setup`] found at the last commit's VBlank.
    setup: [u16; 5],
    values: [(Register, u16); UNREADABLE],
    transforms: [Affine; 2],
}

/// The halfword register or palette entry at `address`, if an effect can drive it by itself.
#[inline]
pub fn register_at(address: usize) -> Option<Register> {
    let halfword = (address >> 1 & 0x7F_FFFF) as u16;
    match address {
        _ if address & 1 != 0 => None,
        0x0500_0000..0x0500_0400 => Some(Register::PALETTE.plus(halfword)),
        0x0400_0000..0x0400_0004
        | 0x0400_0008..0x0400_0020
        | 0x0400_0040..0x0400_004E
        | 0x0400_0050..0x0400_0056 => Some(Register(halfword)),
        _ => None,
    }
}

/// Whether the engine has to be told the game's value of `register`.
#[inline]
pub fn is_unreadable(register: Register) -> bool {
    flag::of(register) & flag::READABLE == 0
}

impl Raster {
    /// Starts the engine. Each VBlank's interrupt calls `after_vblank`, which is to call
    /// [`show_committed`](Self::show_committed) if a commit is waiting.
    pub fn new(after_vblank: fn()) -> Self {
        iwram::AFFINE_IS_ALLOWED.set_if(true);
        let nothing = C {
            count: 0,
            has_transform: [false; 2],
            setup: read_setup(),
            values: [(Register::DISPCNT, 0); _],
            transforms: [Affine::IDENTITY; 2],
        };
        Self::with(c::install(after_vblank), nothing)
    }

    /// Ends the engine, and leaves the interrupts to the game's dispatcher.
    pub fn stop(self) {
        c::uninstall(|| drop(self));
    }

    /// Puts the handler back in front, if the game has set its interrupts up again.
    #[inline]
    pub fn keep_interrupts() {
        c::keep_vector();
    }

    /// Sleeps until the next VBlank's interrupt has been served.
    pub fn wait_for_vblank() {
        engine::wait_for_vblank();
    }

    /// Starts a frame. The last commit must have been shown.
    #[inline]
    pub fn begin(&mut self) {
        self.table().clear();
        self.table().store.weaver = None;
        (self.runtime.count, self.runtime.has_transform) = (0, [false; 2]);
    }

    /// The frame's effects.
    #[inline]
    pub fn table(&mut self) -> &mut LineTable {
        self.engine.back()
    }

    /// The first claim of the frame that was refused, if any.
    #[inline]
    pub fn refusal(&self) -> Result<(), Error> {
        self.engine.back_ref().refusal()
    }

    /// The value that the frame has stated for `register`.
    #[inline]
    pub fn stated(&self, register: Register) -> Option<u16> {
        let mut values = self.runtime.values.iter().take(self.runtime.count.into());
        values.find(|it| it.0 == register).map(|it| it.1)
    }

    /// States the value of a register that [is unreadable](is_unreadable), and says whether it could:
    /// not if an effect has been shown on another value.
    pub fn state(&mut self, register: Register, value: u16) -> bool {
        let C { count, values, .. } = &mut self.runtime;
        let mut value = [value];
        if register.is_window_edge() {
            Span::mend(register, &mut value);
        }
        let [value] = value;
        let earlier = values.iter().take((*count).into()).position(|it| it.0 == register);
        let index = match earlier {
            Some(index) if values[index].1 == value => return true,
            Some(_) if self.engine.back_ref().latest_on(register).is_some() => return false,
            Some(index) => index,
            None => core::mem::replace(count, *count + 1).into(),
        };
        values[index] = (register, value);
        true
    }

    /// Background 2 or 3, if the frame has stated its transform.
    #[inline]
    pub fn affine_layer(&self, index: u8) -> Option<AffineLayer> {
        let (C { has_transform, transforms, .. }, slot) = (&self.runtime, usize::from(index & 1));
        has_transform[slot].then(|| AffineLayer::new(index, transforms[slot]))
    }

    /// As [`state`](Self::state), for an affine layer's transform.
    #[inline]
    pub fn state_transform(&mut self, layer: AffineLayer) -> bool {
        if self.engine.back_ref().latest_on(layer.affine().register()).is_some() {
            return self.affine_layer(layer.index()) == Some(layer);
        }
        let slot = usize::from(layer.index() & 1);
        (self.runtime.has_transform[slot], self.runtime.transforms[slot]) =
            (true, layer.transform());
        true
    }

    /// The game's own windows and blending: as they are now, or as VBlank found them if a frame is running.
    pub fn setup(&self) -> Setup {
        let (was_running, now) = (engine::is_running(), read_setup());
        let is_games = !was_running && !engine::is_running();
        let mut setup = Setup::from_registers(if is_games { now } else { self.runtime.setup });
        for (pane, window) in setup.windows.iter_mut().zip(0..) {
            if let Some(pane) = pane {
                let edges = |first: Register| self.stated(first.plus(window)).map(Span);
                pane.area = edges(Register::WIN0H).zip(edges(Register::WIN0V)).map(Into::into);
            }
        }
        setup
    }

    /// Gives a register the same bits on all of `lines`.
    pub fn hold(&mut self, (register, resting): (Register, u16), lines: Range<i32>, bits: u16) {
        self.claim(register, resting, Lines::held(lines), None, |_, cells, base| {
            cells[0] = bits.wrapping_add(base);
        });
    }

    /// Gives a register one of `bits` on each of `lines`.
    pub fn drive(&mut self, (register, resting): (Register, u16), lines: Range<i32>, bits: &[u16]) {
        let (top, lines) = (lines.start, Lines::all_varying(lines));
        let source =
            (register.is_scroll() || register.is_window_edge()).then_some(&iwram::HALFWORDS);
        self.claim(register, resting, lines, source, |first, cells, base| {
            Cells::<i32>::with_base(first, cells, base).copy(&bits[(first - top) as usize..]);
        });
    }

    /// Gives an affine layer one of `rows` on each of `lines`: PA and PB, PC and PD, X, Y.
    pub fn drive_affine(&mut self, layer: AffineLayer, lines: Range<i32>, rows: &[[u32; 4]]) {
        let top = lines.start;
        layer.affine().fill(self.table(), lines, |first, cells| {
            for (cell, row) in cells.iter_mut().zip(&rows[(first - top) as usize..]) {
                *cell = *row;
            }
        });
    }

    /// As a [`Target`](crate::Target) does for its type of value. A scroll's bits are a position here,
    /// and not an offset, so `write` gets a base that takes the resting value off again.
    #[inline]
    fn claim(
        &mut self,
        register: Register,
        resting: u16,
        lines: Lines,
        source: Option<&'static iwram::Source>,
        write: impl FnOnce(i32, &mut [u16], u16),
    ) {
        let request = Request { kind: Kind::Whole, flags: flag::of(register), resting };
        self.table().fill(register, request, lines, resting, source, |first, cells, base| {
            write(first, cells, base.wrapping_sub(resting));
            if register.is_colour() {
                cells.iter_mut().for_each(|cell| *cell |= EFFECT_COLOUR);
            } else if register.is_window_edge() {
                Span::mend(register, cells);
            }
        });
    }

    /// Lets DMA0 carry neighbouring registers together in this frame, and links the memory for it.
    #[inline]
    pub fn widen_dma(&mut self) {
        self.table().store.weaver = Some(&iwram::WEAVER);
    }

    /// Plans the frame, for the next VBlank to show.
    ///
    /// # Errors
    /// If two effects conflict, or they do not fit. The last good frame then stays on screen.
    #[inline]
    pub fn commit(&mut self) -> Result<(), Error> {
        self.engine.hand_over(self.backend())
    }

    /// Writes the stated values and changes the effects. Call it in the VBlank after a commit.
    #[inline]
    pub fn show_committed(&mut self) {
        engine::Engine::take_mark();
        self.runtime.setup = read_setup();
        let C { count, values, has_transform, transforms, .. } = &self.runtime;
        for &(register, value) in values.iter().take((*count).into()) {
            address(register).write(value);
        }
        for (slot, first) in [Register::BG2PA, Register::BG3PA].into_iter().enumerate() {
            if has_transform[slot] {
                let halfwords: [u16; 8] = bytemuck::must_cast(transforms[slot].to_row());
                for (halfword, offset) in halfwords.into_iter().zip(0..) {
                    address(first.plus(offset)).write(halfword);
                }
            }
        }
        self.flip();
    }
}
