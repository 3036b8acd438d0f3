//! Parts of the control registers.

use core::{marker::PhantomData, ops::Range};

use crate::{
    Control, Display, LineTable, Mode, Register,
    table::{Kind, Lines, Request},
};

/// A few bits of a control register, whose other bits stay as the game set them.
///
/// A field holds one value over a range of lines. It claims its whole register there, so two fields
/// of one register conflict: to set both, drive the register's [`Target`](crate::Target).
///
/// ```
/// use rasterline::{Field, Layer, LineTable, Mode};
///
/// let (mut frame, reeds) = (LineTable::new(), Layer::new(1, (0, 0)));
/// Field::mode().hold(&mut frame, 0..48, Mode::Plain);
/// reeds.priority().hold(&mut frame, 120..160, 0);
/// reeds.mosaic().hold(&mut frame, 0..120, true);
/// assert!(frame.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<V> {
    register: Register,
    value: PhantomData<V>,
}

impl<V> Field<V> {
    pub(super) const fn new(register: Register) -> Self {
        Self { register, value: PhantomData }
    }

    /// The register, as errors name it.
    pub const fn register(&self) -> Register {
        self.register
    }

    #[inline]
    #[track_caller]
    fn set(self, table: &mut LineTable, mask: u16, lines: Range<i32>, bits: u16) {
        let request = Request::new(self.register, Kind::Field, mask);
        table.fill(self.register, request, Lines::held(lines), 0, None, |_, cells, _| {
            cells[0] = bits
        });
    }
}

impl Field<Mode> {
    /// The display mode.
    pub const fn mode() -> Self {
        Self::new(Register::DISPCNT)
    }

    /// Shows `lines` in another mode.
    #[inline]
    #[track_caller]
    pub fn hold(self, frame: &mut impl AsMut<LineTable>, lines: Range<i32>, mode: Mode) {
        self.set(frame.as_mut(), Display::MODE, lines, Display(0).with_mode(mode).0);
    }
}

impl Field<i32> {
    /// Gives the background a priority on `lines`, from 0 (in front) to 3; others are clamped.
    #[inline]
    #[track_caller]
    pub fn hold(self, frame: &mut impl AsMut<LineTable>, lines: Range<i32>, priority: i32) {
        self.set(frame.as_mut(), Control::PRIORITY, lines, Control(0).with_priority(priority).0);
    }
}

impl Field<bool> {
    /// Switches the background's mosaic on or off on `lines`.
    #[inline]
    #[track_caller]
    pub fn hold(self, frame: &mut impl AsMut<LineTable>, lines: Range<i32>, on: bool) {
        self.set(frame.as_mut(), Control::MOSAIC, lines, Control(0).with_mosaic(on).0);
    }
}
