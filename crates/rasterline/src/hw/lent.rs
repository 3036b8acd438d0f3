//! How a [`Frame`] reaches its [`Raster`] while being, in memory, nothing but agb's own frame.
//!
//! agb's commit takes its 208-byte frame by value. Moving that into a larger struct and out again
//! costs 800 cycles a frame.

use core::{
    marker::PhantomData,
    mem::transmute,
    ops::{Deref, DerefMut},
};

use agb::display::{Graphics, GraphicsFrame};

use crate::{
    Error,
    agb::{Frame, Raster},
};

/// A `&mut Raster` of no size.
pub(crate) struct Lent<'a>(PhantomData<&'a mut Raster>);

static mut LENT: *mut Raster = core::ptr::null_mut();

impl Deref for Lent<'_> {
    type Target = Raster;

    #[inline(always)]
    fn deref(&self) -> &Raster {
        // SAFETY: `LENT` is the reference that `Frame::new` was given, which lives as long as `self`.
        unsafe { &*LENT }
    }
}

impl DerefMut for Lent<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Raster {
        // SAFETY: as for `deref`.
        unsafe { &mut *LENT }
    }
}

impl<'a> Frame<'a> {
    #[inline(always)]
    pub(crate) fn new<'gba>(raster: &'a mut Raster, gfx: &'a mut Graphics<'gba>) -> Self {
        // SAFETY: there is only one `Raster`, and it stays on its thread. While the frame borrows
        // it, nothing else can get here.
        unsafe { LENT = raster };
        type Make<'a, 'gba, Made> = fn(&'a mut Graphics<'gba>) -> Made;
        // SAFETY: `Frame` is `repr(transparent)` over `GraphicsFrame`, so they are returned alike.
        let make = unsafe { transmute::<Make<GraphicsFrame<'a>>, Make<Self>>(Graphics::frame) };
        make(gfx)
    }

    /// Runs agb's commit, unless `before` fails.
    #[inline(always)]
    pub(crate) fn commit_between(
        self,
        before: impl FnOnce(&mut Raster) -> Result<(), Error>,
        after: impl FnOnce(&mut Raster),
    ) -> Result<(), Error> {
        // The frame's own is not used again.
        let raster = &mut *Lent::<'a>(PhantomData);
        if let Err(error) = before(raster) {
            discard(self);
            return Err(error);
        }
        // SAFETY: `Frame` is `repr(transparent)` over `GraphicsFrame`, so they are passed alike.
        let commit = unsafe { transmute::<fn(GraphicsFrame<'a>), fn(Self)>(GraphicsFrame::commit) };
        commit(self);
        after(raster);
        Ok(())
    }
}

/// Dropping the frame in place would cost the usual path a copy of it.
#[cold]
#[inline(never)]
fn discard(_: Frame) {}
