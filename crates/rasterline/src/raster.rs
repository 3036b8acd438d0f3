//! The engine as a game sees it, whatever its runtime.

use crate::{
    Backend, Control, Error, Layer, LineTable,
    hw::{
        engine::{self, Engine, wait_for_vblank},
        handler::without_chores,
        registers::{VCOUNT, address},
    },
    table::VISIBLE,
};

/// The lines on which a VBlank still counts as fresh. From the last of them, 61,600 cycles are
/// left before line 0.
const FRESH_VBLANK: core::ops::Range<u16> = 160..178;

/// The engine. Make it with your runtime's adapter: `rasterline::agb::Raster::new()` or
/// `rasterline::gba::Raster::new()`.
///
/// While it lives, its interrupt handler stands in front of the runtime's. The game's own handlers
/// still run, but for HBlank's, which is refused. Dropping it finishes the frame that is being drawn,
/// and leaves the registers and the interrupt vector as it found them.
///
/// It takes FIQ mode's registers, and DMA0 on [`Backend::Dma`]. While the game has no VCount
/// interrupt, it borrows that one to sleep through the lines on which nothing changes.
#[repr(C)] // Bytes come first, within reach of Thumb's short offsets.
pub struct Raster<R> {
    backend: Backend,
    /// The line on which the last frame was ready.
    pub(crate) ready_on: u16,
    pub(crate) engine: Engine,
    /// The count of VBlanks at the last commit, and how far that was from the one before.
    pub(crate) committed_at: u32,
    elapsed: u32,
    pub(crate) runtime: R,
}

impl<R> Raster<R> {
    pub(crate) fn with(engine: Engine, runtime: R) -> Self {
        let committed_at = engine::frames();
        Self { engine, runtime, backend: Backend::default(), ready_on: 0, committed_at, elapsed: 1 }
    }

    /// What writes the rows. It starts as [`Backend::Dma`].
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// Changes the back end, from the next commit on.
    pub fn set_backend(&mut self, backend: Backend) {
        self.backend = backend;
    }

    /// The video frames that passed between the last two commits: 1 while the game keeps up, and
    /// more after lag frames. Frames during which interrupts were off throughout are not counted.
    pub fn elapsed(&self) -> u32 {
        self.elapsed
    }

    /// Runs `work` early in a VBlank: in this one if it has just begun, as it has after a commit,
    /// and otherwise in the next. `work` has 50 lines or more (61,600 cycles) before line 0.
    ///
    /// A DMA copy stops the CPU, and the handler with it, so this is the place for large copies. It is
    /// also the place to take up the VCount interrupt in DISPSTAT. Sound is mixed after `work`.
    #[inline]
    pub fn in_vblank<T>(&self, work: impl FnOnce() -> T) -> T {
        if !FRESH_VBLANK.contains(&VCOUNT.read()) {
            engine::keep_interrupts();
            wait_for_vblank();
        }
        let result = without_chores(work);
        engine::keep_interrupts();
        result
    }

    /// Switches all effects off, which leaves the game's flat picture, or on again. Commits work
    /// either way. Switching them off returns once the frame that is being drawn is finished.
    pub fn set_effects(&mut self, are_on: bool) {
        self.engine.set_effects(are_on);
    }

    /// Whether effects are [on](Self::set_effects), as they are at first.
    pub fn shows_effects(&self) -> bool {
        self.engine.shows_effects()
    }

    /// Where the runtime put a background that was just committed, for a
    /// [`Target<Control>`](crate::Layer::control) or a [`ModeSplit`](crate::effects::ModeSplit).
    /// It is read [in VBlank](Self::in_vblank), when no effect has the register.
    pub fn control(&self, layer: Layer) -> Control {
        self.in_vblank(|| Control::from_bits(address(layer.control().register()).read()))
    }

    /// The table of the last frame committed.
    pub fn shown(&self) -> &LineTable {
        self.engine.front().0
    }

    /// The lines, of a frame's 228, for which the last commit had to wait for VBlank.
    pub fn spare_lines(&self) -> u32 {
        let line = u32::from(self.ready_on);
        if line < 160 { 160 - line } else { 228 + 160 - line }
    }

    /// About how many cycles the back end takes in a frame's last `lines`. With
    /// [`spare_lines`](Self::spare_lines) it makes a CPU meter. It is worked out afresh, for a few
    /// thousand cycles, at each call.
    pub fn streaming_cycles(&self, lines: u32) -> u32 {
        let (table, plan) = self.engine.front();
        let line = VISIBLE.saturating_sub(lines as usize);
        if self.shows_effects() { plan.streaming_cycles(table, line) } else { 0 }
    }

    /// The first half of a commit. Unless it fails, the runtime must then change its picture in a
    /// VBlank that has not begun yet. The effects change in the same one.
    #[inline]
    #[cfg_attr(feature = "c", allow(dead_code, reason = "a game in C does not wait in its commit"))]
    pub(crate) fn announce(&mut self) -> Result<(), Error> {
        engine::keep_interrupts();
        self.engine.announce(self.backend).inspect_err(|_| self.skip())?;
        self.ready_on = VCOUNT.read();
        Ok(())
    }

    /// The second half, once the picture has changed.
    #[inline]
    pub(crate) fn flip(&mut self) {
        self.engine.flip();
        self.count_frames();
    }

    /// A game that carries on after an error keeps its pace.
    #[cold]
    fn skip(&mut self) {
        wait_for_vblank();
        self.count_frames();
    }

    #[inline]
    fn count_frames(&mut self) {
        let now = engine::frames();
        self.elapsed = now.wrapping_sub(self.committed_at);
        self.committed_at = now;
    }
}
