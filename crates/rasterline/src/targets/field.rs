//! Parts of the control registers.

use core::{marker::PhantomData, ops::Range};

use crate::{Control, Display, LineTable, Mode, Register, table::Lines};

/// A few bits of a control register, whose other bits stay as the game set them.
///
/// A field holds one value over a range of lines. It claims its whole register there, so two fields
/// of one register conflict, unless the later one is [`overriding`](Self::overriding).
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
    is_overriding: bool,
    value: PhantomData<V>,
}

impl<V> Field<V> {
    pub(super) const fn new(register: Register) -> Self {
        Self { register, is_overriding: false, value: PhantomData }
    }

    /// The register, as errors name it.
    pub const fn register(&self) -> Register {
        self.register
    }

    /// The same field, which now also sets its bits in the effects shown so far on its register.
    /// Each of those must lie wholly on its lines, or wholly off them.
    #[inline]
    #[must_use]
    pub const fn overriding(self) -> Self {
        Self { is_overriding: true, ..self }
    }

    #[inline]
    #[track_caller]
    fn set(self, table: &mut LineTable, mask: u16, lines: Range<i32>, bits: u16) {
        if self.is_overriding && table.may_claim(self.register) {
            table.fill_field_over(self.register, mask, Lines::held(lines), bits);
        } else {
            table.fill_field(self.register, mask, Lines::held(lines), bits);
        }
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

impl Field<Display> {
    /// Any bits of DISPCNT, such as those that switch a layer or a window on.
    pub const fn display() -> Self {
        Self::new(Register::DISPCNT)
    }

    /// Gives the bits that are in `mask` the values that they have in `bits`, on `lines`.
    #[inline]
    #[track_caller]
    pub fn hold(self, frame: &mut impl AsMut<LineTable>, lines: Range<i32>, mask: u16, bits: u16) {
        self.set(frame.as_mut(), mask, lines, bits & mask);
    }
}
